// minecraft-data's packet layouts, corrected, and carried forward to 26.2, 26.3 and 26.4.
// Packets keep minecraft-data's names. Built-in ids are decoded to their names.
const { edited } = require('./version')

// From 26.4, in the order of the game's SerializableArgumentTypes.
const ARGUMENT_TYPES = `angle block_pos block_predicate block_state bool column_pos component context_float_provider
  context_int_provider dialog dimension double entity entity_anchor feature float float_range function game_profile
  gamemode greedy_string heightmap hex_color int_range integer item_predicate item_slot item_slots item_stack long
  loot_modifier loot_predicate loot_table message nbt_compound_tag nbt_path nbt_tag objective objective_criteria
  operation particle pattern quoted_string resource resource_location resource_or_tag resource_selector rotation
  score_holder scoreboard_slot slot_source style swing_animation swizzle team team_color template_mirror
  template_rotation time uuid vec2 vec3 word`.split(/\s+/)

function layoutsOf (version) {
  const protocol = structuredClone(version.base.protocol)
  correct(protocol)
  if (version.since('26.2')) upTo26_2(protocol)
  if (version.since('26.3')) upTo26_3(protocol)
  if (version.since('26.4')) upTo26_4(protocol)
  nameIds(protocol, version.ids)
  return protocol
}

function correct ({ types, play: { toClient: { types: inbound } } }) {
  // A varlong: ViaVersion's 1.21.11 step, and Hyperion's layouts extracted from the 26.2 server.
  retype(inbound.packet_initialize_world_border, { speed: 'varlong' })
  retype(inbound.packet_world_border_lerp_size, { speed: 'varlong' })

  // Minestom's PlayerInfoUpdatePacket: 0x40 is the list order and 0x80 the hat; "listed" is a boolean.
  const info = inbound.packet_player_info
  field(info, 'action').type[1].flags.splice(6, 2, 'update_list_order', 'update_hat')
  field(field(info, 'data').type[1].type, 'listed').type[1].fields.true = 'bool'

  // Minestom's MultiBlockChangePacket.
  retype(inbound.packet_multi_block_change, { records: list('varlong') })

  // The same bytes, in a form that is quicker to read.
  for (const packet of [inbound.packet_map_chunk, inbound.packet_update_light]) {
    retypeMasks(packet, list(['buffer', { count: 8 }]))
    retype(packet, { skyLight: list('ByteArray'), blockLight: list('ByteArray') })
  }

  // Parsers from 55 on move in 26.3, and none of them is needed to describe a command.
  const { mappings } = field(field(types.command_node, 'extraNodeData').type[1].fields[2], 'parser').type[1]
  for (const id of Object.keys(mappings)) if (id >= 55) delete mappings[id]
}

// From ViaVersion's Protocol26_1To26_2 and EntityPacketRewriter26_2.
function upTo26_2 ({ types, login, play }) {
  const inbound = play.toClient.types
  append(login.toClient.types.packet_success, { sessionId: 'UUID' })
  inbound.packet_login[1].splice(-1, 0, { name: 'onlineMode', type: 'bool' })

  const { fields } = inbound.packet_teams[1].find(({ anon }) => anon).type[1]
  fields.add = fields.change = record({
    ...pick(fields.add, 'name', 'prefix', 'suffix', 'nameTagVisibility', 'collisionRule'),
    formatting: ['option', mapper(Array.from({ length: 16 }, (_, color) => String(color)))],
    flags: 'u8'
  })
  field(types.SlotComponent, 'data').type[1].fields.sulfur_cube_content = 'ItemStackTemplate'
}

// From ViaVersion's Protocol26_2To26_3 and its rewriters, with packet ids as in minecraft-data's
// data/pc/26.3. At 50f2c11 that still has 26.1's teams, entity_look and explosion; Via is followed.
function upTo26_3 ({ types, configuration, play }) {
  // mcstructs' ItemComponents_v26_3: swing_animation became two components with its layout.
  const components = field(types.SlotComponent, 'data').type[1].fields
  components.attack_animation = components.interact_animation = components.swing_animation

  const inbound = play.toClient.types
  const outbound = play.toServer.types
  const postEffects = { post_effects: record({ effects: list('string') }) }
  addPackets(configuration.toClient.types, { add_resource_pack: postEffects })
  addPackets(inbound, {
    explosion: { add_transient_block: record({ location: 'position', type: 'varint' }) },
    add_resource_pack: postEffects,
    store_cookie: {
      swing_animation: record({
        entityId: 'varint',
        hand: mapper(['main_hand', 'off_hand']),
        type: mapper(['none', 'whack', 'stab']),
        duration: 'varint'
      })
    }
  })
  addPackets(outbound, { pong: { punch: record({}) } }, ['arm_animation'])

  field(inbound.SpawnInfo, 'gamemode').type[1].type = 'varint'
  retype(inbound.SpawnInfo, { previousGamemode: mapper(['none', 'survival', 'creative', 'adventure', 'spectator']) })
  // The game's ServerboundSignUpdatePacket: the side comes last, as an enum whose bytes are a bool's.
  outbound.packet_update_sign[1].push(...outbound.packet_update_sign[1].splice(1, 1))
  append(outbound.packet_teleport_confirm, { x: 'f64', y: 'f64', z: 'f64', yaw: 'f32', pitch: 'f32' })

  const angles = { yaw: 'i8', pitch: 'i8' }
  const point = { x: 'f64', y: 'f64', z: 'f64' }
  inbound.packet_rel_entity_move = record({ entityId: 'varint', steps: 'entitySteps' })
  inbound.packet_entity_move_look = record({ entityId: 'varint', steps: 'entitySteps', ...angles })
  inbound.packet_entity_look = record({ entityId: 'varint', onGround: 'bool', ...angles })
  inbound.packet_sync_entity_position = record({
    entityId: 'varint', path: mapper(['linear']), ...point, yaw: 'f32', pitch: 'f32', onGround: 'bool'
  })

  inbound.packet_world_particles = record({
    ...pick(inbound.packet_world_particles, 'particle', 'longDistance', 'alwaysShow'),
    ...point,
    spread: 'vec3f',
    speed: 'vec3f',
    amount: 'varint',
    randomization: mapper(['default', 'alternative', 'alternative_with_speed'])
  })
  append(inbound.packet_explosion, { playSound: 'bool' })
  retypeMasks(inbound.packet_map_chunk, 'ByteArray')
  retypeMasks(inbound.packet_update_light, 'ByteArray')
}

// From the decompiled game up to pre-release 1, and BungeeOxide's migration from 26.3 to snapshot 10.
function upTo26_4 ({ types, login, configuration, play }) {
  loginOf26_4(login.toClient.types, login.toServer.types)
  argumentsOf26_4(field(types.command_node, 'extraNodeData').type[1].fields[2])

  const components = field(types.SlotComponent, 'data').type[1].fields
  const optionalSound = ['option', 'ItemSoundHolder']
  components.dispense_behavior = 'anonymousNbt'
  components.tooltip_display[1].unshift({ name: 'splitLines', type: 'bool' })
  retype(components.consumable, { sound: optionalSound })
  retype(components.equippable, { sound: optionalSound, shearingSound: optionalSound })
  Object.assign(field(types.Particle, 'data').type[1].fields, { bubble_column_up: 'f32', current_down: 'f32' })
  append(types.packet_common_transfer, { properties: list(record({ key: 'string', value: 'string' })) })

  const inbound = play.toClient.types
  addPackets(configuration.toClient.types, { code_of_conduct: { declare_commands: inbound.packet_declare_commands } })
  addPackets(inbound, { spawn_entity: { add_entity_motion: record({ entityId: 'varint', impulse: 'lpVec3' }) } })

  drop(inbound.SpawnInfo, 'hashedSeed', 'isDebug')
  drop(inbound.packet_explosion, 'playerKnockback', 'playSound')
  retype(inbound.packet_explosion, { explosionParticle: ['option', 'Particle'], sound: optionalSound })
  retype(inbound.packet_rel_entity_move, { steps: 'flaggedEntitySteps' })
  retype(inbound.packet_entity_move_look, { steps: 'flaggedEntitySteps' })
  inbound.packet_sync_entity_position[1].splice(-1, 0, { name: 'headYaw', type: 'f32' })
}

// `key` is the game's name for what was encryption_begin.
function loginOf26_4 (inbound, outbound) {
  const options = ['bitflags', { type: 'u8', flags: ['encryption', 'compression'] }]
  const serverKey = record({ salt: 'i64', serverName: 'string', publicKey: 'ByteArray', shouldAuthenticate: 'bool' })
  const clientKey = record({ publicKey: 'ByteArray', signature: ['buffer', { count: 32 }] })
  addPackets(inbound, { disconnect: { key: serverKey }, cookie_request: { apply_options: record({ options }) } }, ['encryption_begin'])
  addPackets(outbound, { login_start: { key: clientKey }, cookie_response: { options_applied: record({}) } }, ['encryption_begin'])
  append(inbound.packet_success, { options })
}

// The argument type `pattern` and the suggestion type `literal` are left out: their fields were not read.
function argumentsOf26_4 (argument) {
  const before = field(argument, 'properties').type[1].fields
  const same = (namespace, ...names) => Object.fromEntries(names.map(name => [name, before[`${namespace}:${name}`]]))
  const withContext = ARGUMENT_TYPES.filter(name => /^(context_|loot_|slot_source)/.test(name))
  const fields = {
    ...same('brigadier', 'double', 'float', 'integer', 'long'),
    ...same('minecraft', 'entity', 'resource', 'resource_or_tag', 'resource_selector', 'score_holder'),
    ...Object.fromEntries(withContext.map(name => [name, 'varint'])),
    time: before['brigadier:integer'],
    vec2: 'bool',
    vec3: 'bool'
  }
  const parser = mapper(ARGUMENT_TYPES)
  delete parser[1].mappings[ARGUMENT_TYPES.indexOf('pattern')]
  retype(argument, { parser, properties: ['switch', { compareTo: 'parser', fields, default: 'void' }] })
  field(argument, 'suggestionType').type[1].fields[1] = mapper(['ask_server', 'available_sounds', 'summonable_entities', 'post_effects'])
}

// This also replaces minecraft-data's attribute names, which vanilla dropped in 1.21.2.
function nameIds ({ types, play: { toClient: { types: inbound } } }, ids) {
  for (const [registry, names] of Object.entries(ids)) types[`${registry}_id`] = mapper(names)
  types.SlotComponentType = 'data_component_type_id'
  retype(types.Slot[1][1].type[1].default, { itemId: 'item_id' })
  retype(types.HashedSlot, { itemId: 'item_id' })
  if (types.ItemStackTemplate) retype(types.ItemStackTemplate, { itemId: 'item_id' })
  retype(types.Particle, { type: 'particle_type_id' })
  retype(types.chunkBlockEntity, { type: 'block_entity_type_id' })
  retype(inbound.packet_tile_entity_data, { action: 'block_entity_type_id' })
  retype(inbound.packet_spawn_entity, { type: 'entity_type_id' })
  retype(inbound.packet_block_action, { blockId: 'block_id' })
  retype(inbound.packet_open_window, { inventoryType: 'menu_id' })
  retype(inbound.packet_entity_effect, { effectId: 'mob_effect_id' })
  retype(inbound.packet_remove_entity_effect, { effectId: 'mob_effect_id' })
  retype(field(inbound.packet_entity_update_attributes, 'properties').type[1].type, { key: 'attribute_id' })
}

// `after` is { existing packet: { new packet: layout } }.
function addPackets (types, after, remove = []) {
  const [name, params] = types.packet[1]
  const anchors = Object.fromEntries(Object.entries(after).map(([anchor, added]) => [anchor, Object.keys(added)]))
  name.type = mapper(edited(Object.values(name.type[1].mappings), { after: anchors, remove }))
  Object.assign(params.type[1].fields, ...Object.values(after))
}

function retypeMasks (packet, type) {
  for (const each of packet[1]) if (each.name.endsWith('Mask')) each.type = type
}

function retype (container, types) {
  for (const [name, type] of Object.entries(types)) field(container, name).type = type
}

function drop (container, ...names) {
  container[1] = container[1].filter(({ name }) => !names.includes(name))
}

const field = (container, wanted) => container[1].find(({ name }) => name === wanted)
const pick = (container, ...names) => Object.fromEntries(names.map(name => [name, field(container, name).type]))
const append = (container, types) => container[1].push(...record(types)[1])
const record = types => ['container', Object.entries(types).map(([name, type]) => ({ name, type }))]
const list = type => ['array', { countType: 'varint', type }]
const mapper = names => ['mapper', { type: 'varint', mappings: { ...names } }]

module.exports = { layoutsOf }
