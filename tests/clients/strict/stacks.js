// Item stacks: null, or { name, count, components }, with texts flattened and ids named.
const { crc32 } = require('node:zlib')
const { demand, entryAt } = require('./rules')
const { plainText } = require('./text')

const MAX_LORE_LINES = 256
const MAX_CONTAINER_SLOTS = 256
const MAX_ENCHANTMENT_LEVEL = 255

const COMPONENTS = {
  custom_name: plainText,
  item_name: plainText,
  enchantments: readEnchantments,
  stored_enchantments: readEnchantments,

  lore (lines) {
    demand(lines.length <= MAX_LORE_LINES, `${lines.length} lines of lore`)
    return lines.map(plainText)
  },

  item_model: (identifier, { packs }) => packs.checkModel(identifier),
  swing_animation: readSwing,
  attack_animation: readSwing,

  minimum_attack_charge (charge) {
    demand(charge >= 0 && charge <= 1, `an attack charge of ${charge} is out of range`)
    return charge
  },

  custom_data (data) {
    demand(data.constructor === Object, 'custom_data is not a compound')
    return data
  },

  potion_contents ({ potionId }, { version }) {
    return potionId === undefined ? null : entryAt(version.ids.potion, potionId, 'potion')
  },

  max_damage (most) {
    demand(most > 0, `a durability of ${most}`)
    return most
  },

  container ({ contents }, client) {
    demand(contents.length <= MAX_CONTAINER_SLOTS, `${contents.length} slots in an item`)
    return contents.map(slot => slot ? readStack(slot, client) : null)
  },

  charged_projectiles ({ projectiles }, client) {
    return projectiles.map(slot => demand(readStack(slot, client), 'a crossbow is charged with nothing'))
  }
}

function readStack ({ itemId, itemCount, components }, client) {
  if (itemCount <= 0 || itemId === 'air') return null
  const read = ({ type, data }) => [type, COMPONENTS[type] ? COMPONENTS[type](data, client) : data ?? true]
  return { name: itemId, count: itemCount, components: Object.fromEntries(components.map(read)) }
}

function readEnchantments ({ enchantments }, { registries }) {
  return Object.fromEntries(enchantments.map(({ id, level }) => {
    demand(level >= 0 && level <= MAX_ENCHANTMENT_LEVEL, `enchantment level ${level} is out of range`)
    return [registries.entry('enchantment', id).name, level]
  }))
}

function readSwing (swing) {
  demand(swing.duration > 0, `a swing lasts ${swing.duration} ticks`)
  return swing
}

// A stack as a click reports it. The form is vanilla's; the hashes are not its CRC32C of each codec's output.
function hashed (stack) {
  if (!stack) return undefined
  const components = Object.entries(stack.components).map(([type, data]) => ({ type, hash: crc32(String(data)) | 0 }))
  return { itemId: stack.name, itemCount: stack.count, components, removeComponents: [] }
}

module.exports = { hashed, readStack, readSwing }
