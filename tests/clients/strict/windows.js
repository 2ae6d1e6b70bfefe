// The player's inventory, and the one window that may be open over it.
const { bare, demand, entryAt } = require('./rules')
const { hashed, readStack } = require('./stacks')
const { plainText } = require('./text')

const OWN_SLOTS = {
  ...{ generic_9x1: 9, generic_9x2: 18, generic_9x3: 27, generic_9x4: 36, generic_9x5: 45, generic_9x6: 54 },
  ...{ generic_3x3: 9, hopper: 5, shulker_box: 27, crafting: 10, enchantment: 2, anvil: 3, grindstone: 3 },
  ...{ furnace: 3, blast_furnace: 3, smoker: 3, brewing_stand: 5, stonecutter: 2, smithing: 4 }
}
// Vanilla throws at a value that its menu has no place for. A brewing stand has two more from 26.3.
const DATA_VALUES = { enchantment: 10, anvil: 1, furnace: 4, blast_furnace: 4, smoker: 4, brewing_stand: 2, stonecutter: 1, smithing: 1 }
const CLUES = [4, 5, 6]
const [STORAGE, HOTBAR, OFF_HAND, INVENTORY_SIZE] = [9, 36, 45, 46]
const PICK_UP = 0
const QUICK_MOVE = 1

const range = (start, end) => Array.from({ length: end - start }, (_, index) => start + index)

class Windows {
  inventory = Array(INVENTORY_SIZE).fill(null) // in the order of window 0
  open = null // { id, menu, title, slots, data, filled }, where slots are the window's own
  cursor = null
  selected = 0
  recipes = [] // { id, result }, which outlive a respawn
  ghost = null // the result of the recipe that is shown in the grid
  inputs = {} // the items that each kind of slot takes
  cuts = [] // { stone, result }, for the stonecutter's buttons
  #client
  #stateIds = new Map()

  constructor (client) {
    this.#client = client
  }

  reset () {
    this.inventory.fill(null)
    this.#stateIds.clear()
    Object.assign(this, { open: null, cursor: null, selected: 0 })
  }

  get held () {
    return this.inventory[HOTBAR + this.selected]
  }

  get offHand () {
    return this.inventory[OFF_HAND]
  }

  // Selects the hotbar slot with that item.
  hold (name) {
    const slotId = this.inventory.slice(HOTBAR, OFF_HAND).findIndex(stack => stack?.name === name)
    demand(slotId >= 0, `there is no ${name} in the hotbar`)
    this.select(slotId)
  }

  select (slotId) {
    if (slotId !== this.selected) this.#client.send('held_item_slot', { slotId })
    this.selected = slotId
  }

  // Like vanilla it shows its guess at once and reports it; the server must put a wrong one right.
  click (slot, mouseButton = 0, mode = PICK_UP) {
    const windowId = this.open?.id ?? 0
    const cells = this.#cells(windowId)
    const changed = this.#guess(cells, slot, mouseButton, mode)
    const changedSlots = changed.map(location => ({ location, item: hashed(cells[location].stack) }))
    const stateId = this.#stateIds.get(windowId) ?? 0
    this.#client.send('window_click', { windowId, stateId, slot, mouseButton, mode, changedSlots, cursorItem: hashed(this.cursor) })
  }

  guessDrop (wholeStack) {
    const { held } = this
    this.inventory[HOTBAR + this.selected] = held?.count > 1 && !wholeStack ? { ...held, count: held.count - 1 } : null
    return held !== null
  }

  shiftClick (slot) {
    this.click(slot, 0, QUICK_MOVE)
  }

  press (button) {
    this.#client.send('enchant_item', { windowId: this.open.id, enchantment: button })
  }

  rename (name) {
    this.#client.send('name_item', { name })
  }

  // Presses the stonecutter's button for that item.
  cut (name) {
    const offered = this.cuts.filter(({ stone }) => stone.includes(this.open.slots[0]?.name))
    this.press(offered.findIndex(({ result }) => result === name))
  }

  close () {
    this.#client.send('close_window', { windowId: this.open?.id ?? 0 })
    this.close_window()
  }

  open_window ({ windowId, inventoryType: menu, windowTitle }) {
    demand(windowId !== 0, 'window 0 is the inventory')
    const size = demand(OWN_SLOTS[menu], `the strict client does not know the menu ${menu}`)
    const values = menu === 'brewing_stand' && this.#client.version.since('26.3') ? 4 : DATA_VALUES[menu] ?? 0
    const contents = { slots: Array(size).fill(null), data: Array(values).fill(0) }
    this.open = { id: windowId, menu, title: plainText(windowTitle), ...contents, filled: false }
    this.#stateIds.delete(windowId)
  }

  close_window () {
    Object.assign(this, { open: null, cursor: null })
  }

  window_items ({ windowId, stateId, items, carriedItem }) {
    items.forEach((item, slot) => this.set_slot({ windowId, stateId, slot, item }))
    if (windowId === (this.open?.id ?? 0)) this.set_cursor_item({ contents: carriedItem })
    if (windowId === this.open?.id) this.open.filled = true
  }

  set_slot ({ windowId, stateId, slot, item }) {
    const stack = readStack(item, this.#client)
    const cells = this.#cells(windowId)
    if (!cells) return // a window that the player has just closed
    entryAt(cells, slot, 'slot').stack = stack
    this.#stateIds.set(windowId, stateId)
  }

  craft_progress_bar ({ windowId, property, value }) {
    if (windowId !== this.open?.id) return
    const { menu, data } = this.open
    demand(property in data, `a ${menu} has no value ${property}`)
    const isClue = menu === 'enchantment' && CLUES.includes(property) && value >= 0
    data[property] = isClue ? this.#client.registries.entry('enchantment', value).name : value
  }

  declare_recipes ({ recipes, stoneCutterRecipes }) {
    const named = ids => ids.map(id => entryAt(this.#client.version.ids.item, id, 'item'))
    this.inputs = Object.fromEntries(recipes.map(({ name, items }) => [bare(name), named(items)]))
    this.cuts = stoneCutterRecipes.map(({ input: { ids }, slotDisplay }) => {
      demand(ids?.length, 'an ingredient is empty')
      return { stone: named(ids), result: slotDisplay.data.itemId }
    })
  }

  set_cursor_item ({ contents }) {
    this.cursor = readStack(contents, this.#client)
  }

  held_item_slot ({ slot }) {
    demand(slot >= 0 && slot < OFF_HAND - HOTBAR, `hotbar slot ${slot} is out of range`)
    this.selected = slot
  }

  recipe_book_settings () {}

  recipe_book_add ({ entries }) {
    this.recipes = entries.map(({ recipe: { displayId, display, craftingRequirements } }) => {
      for (const { ids } of craftingRequirements) {
        demand(ids?.length, 'an ingredient is empty')
        for (const id of ids) entryAt(this.#client.version.ids.item, id, 'item')
      }
      return { id: displayId, result: this.#resultOf(display) }
    })
  }

  craft_recipe_response ({ recipeDisplay }) {
    this.ghost = this.#resultOf(recipeDisplay)
  }

  // A click in the recipe book.
  layOut (name) {
    const { id } = demand(this.recipes.find(({ result }) => result === name), `the book has no ${name}`)
    this.#client.send('craft_recipe_request', { windowId: this.open?.id ?? 0, recipeId: id, makeAll: false })
  }

  set_cooldown ({ cooldownGroup }) {
    bare(cooldownGroup)
  }

  #resultOf ({ type, data: { width, height, ingredients, result } }) {
    demand(type !== 'crafting_shaped' || width * height === ingredients.length, 'a pattern is not of its size')
    return result.data.itemId
  }

  #cells (windowId) {
    const cellsOf = (stacks, start = 0, end = stacks.length) => range(start, end).map(index => ({
      get stack () { return stacks[index] },
      set stack (stack) { stacks[index] = stack }
    }))
    if (windowId === 0) return cellsOf(this.inventory)
    return windowId === this.open?.id && [...cellsOf(this.open.slots), ...cellsOf(this.inventory, STORAGE, OFF_HAND)]
  }

  // It foresees a left click, a right click that takes half, and a shift click out of a window, but never that stacks merge.
  #guess (cells, slot, mouseButton, mode) {
    const cell = cells[slot]
    if (cell && mode === PICK_UP && mouseButton === 0) {
      [cell.stack, this.cursor] = [this.cursor, cell.stack]
      return [slot]
    }
    if (cell?.stack && mode === PICK_UP && !this.cursor) {
      const { stack } = cell
      this.cursor = { ...stack, count: Math.ceil(stack.count / 2) }
      cell.stack = stack.count > 1 ? { ...stack, count: stack.count - this.cursor.count } : null
      return [slot]
    }
    const target = cells.findLastIndex(({ stack }) => !stack)
    if (cell?.stack && mode === QUICK_MOVE && slot < this.open?.slots.length && target >= this.open.slots.length) {
      [cells[target].stack, cell.stack] = [cell.stack, null]
      return [slot, target]
    }
    return []
  }
}

module.exports = { Windows }
