// What the player does with the mouse, in each version's form.
const { demand } = require('./rules')

const DIG_ACTIONS = ['start', 'abort', 'finish', 'drop_stack', 'drop_item', 'release', 'swap_hands']
const DIG_ACTIONS_26_3 = DIG_ACTIONS.toSpliced(1, 0, 'change_face')
const DIG_ACTIONS_26_4 = DIG_ACTIONS_26_3.toSpliced(7, 0, 'cancel_use')
const HANDS = { main_hand: 0, off_hand: 1 }
const [INTERACT, ATTACK, INTERACT_AT] = [0, 1, 2]
const WITHOUT_HITBOX = ['block_display', 'item_display', 'text_display', 'lightning_bolt']
const TOP = 1
const NOWHERE = { x: 0, y: 0, z: 0 }

// Until its acknowledgement, vanilla shows its own guess at a block and hides the server's.
const ACKNOWLEDGEMENT_TICKS = 20 * 20

class Actions {
  #client
  #sequence = 0
  #unacknowledged = new Map() // sequence -> tick

  constructor (client) {
    this.#client = client
  }

  // Each level counts from the start.
  reset () {
    this.#sequence = 0
    this.#unacknowledged.clear()
  }

  tick () {
    for (const [sequence, tick] of this.#unacknowledged) {
      demand(this.#client.ticks - tick < ACKNOWLEDGEMENT_TICKS, `the block action ${sequence} was never acknowledged`)
    }
  }

  swing () {
    if (this.#client.version.since('26.3')) this.#client.send('punch')
    else this.#client.send('arm_animation', { hand: HANDS.main_hand })
  }

  async attack ({ id, kind, position }) {
    const client = this.#client
    await this.#aimAt(kind, position)
    if (client.version.since('26.1')) client.send('attack', { entityId: id })
    else client.send('use_entity', { target: id, mouse: ATTACK, sneaking: client.movement.keys.shift })
    this.swing()
  }

  // As the game's Minecraft.startUseItem, when it foresees no outcome: each hand in turn is tried on
  // the entity, and then its item is used.
  async interact ({ id, kind, position }) {
    const { version, windows, movement } = this.#client
    await this.#aimAt(kind, position)
    const click = { target: id, sneaking: movement.keys.shift }
    const point = { x: 0, y: 1, z: 0 }
    const uses = []
    for (const [hand, stack] of [['main_hand', windows.held], ['off_hand', windows.offHand]]) {
      if (version.since('26.1')) {
        this.#client.send('use_entity', { ...click, hand, location: point })
      } else {
        for (const mouse of [INTERACT_AT, INTERACT]) this.#client.send('use_entity', { ...click, mouse, hand: HANDS[hand], ...point })
      }
      if (stack) uses.push(this.use(hand))
    }
    await Promise.all(uses)
  }

  // Holds the button on a block's top for so many ticks; 0 for a block that breaks at once.
  async dig (location, ticks) {
    await this.#client.movement.lookAt(location.offset(0.5, 1, 0.5))
    await this.#predict('block_dig', { status: this.#digStatus('start'), location, face: TOP })
    this.swing()
    for (let tick = 0; tick < ticks; tick++) {
      await this.#client.wait(1)
      this.swing()
    }
    if (ticks) await this.#predict('block_dig', { status: this.#digStatus('finish'), location, face: TOP })
  }

  // Right-clicks a block's top: opens it, or places the held block on it.
  async useOn (location, hand = 'main_hand') {
    await this.#client.movement.lookAt(location.offset(0.5, 1, 0.5))
    const hit = { direction: TOP, cursorX: 0.5, cursorY: 1, cursorZ: 0.5, insideBlock: false, worldBorderHit: false }
    await this.#predict('block_place', { hand: HANDS[hand], location, ...hit })
  }

  async open (location) {
    await this.useOn(location)
    return this.#client.when(() => this.#client.windows.open?.filled && this.#client.windows.open)
  }

  use (hand = 'main_hand') {
    const { yaw, pitch } = this.#client.entity
    return this.#predict('use_item', { hand: HANDS[hand], rotation: { x: yaw, y: pitch } })
  }

  // Closes the editor of a sign.
  write ([text1, text2, text3, text4]) {
    const { terrain } = this.#client
    this.#client.send('update_sign', { ...demand(terrain.editedSign, 'no sign is open'), text1, text2, text3, text4 })
    terrain.editedSign = null
  }

  // Q, or Ctrl+Q. Like vanilla it takes the items out of the hand at once.
  drop (wholeStack = false) {
    const hadAny = this.#client.windows.guessDrop(wholeStack)
    this.press(wholeStack ? 'drop_stack' : 'drop_item')
    if (hadAny && !this.#client.version.since('26.3')) this.swing()
  }

  // drop_stack, drop_item, release, swap_hands or, from 26.4, cancel_use: pausing the game in mid-use
  press (action) {
    this.#client.send('block_dig', { status: this.#digStatus(action), location: NOWHERE, face: 0, sequence: 0 })
  }

  acknowledge_player_digging ({ sequenceId }) {
    for (const sequence of this.#unacknowledged.keys()) {
      if (sequence <= sequenceId) this.#unacknowledged.delete(sequence)
    }
  }

  #aimAt (kind, position) {
    demand(!WITHOUT_HITBOX.includes(kind), `a ${kind} cannot be clicked`)
    return this.#client.movement.lookAt(position.offset(0, 1, 0))
  }

  #digStatus (action) {
    const { version } = this.#client
    const actions = version.since('26.4') ? DIG_ACTIONS_26_4 : version.since('26.3') ? DIG_ACTIONS_26_3 : DIG_ACTIONS
    demand(actions.includes(action), `there is no action ${action}`)
    return actions.indexOf(action)
  }

  #predict (name, params) {
    const sequence = ++this.#sequence
    this.#unacknowledged.set(sequence, this.#client.ticks)
    this.#client.send(name, { ...params, sequence })
    return this.#client.when(() => !this.#unacknowledged.has(sequence))
  }
}

module.exports = { Actions }
