// Each rule of the strict client can fail, in every release that has it.
const assert = require('node:assert/strict')
const { test } = require('node:test')
const { generateKeyPairSync } = require('node:crypto')
const { deflateSync } = require('node:zlib')
const { Vec3 } = require('vec3')
const { varint } = require('../strict/codec')
const { RELEASES, versionNamed } = require('../strict/version')
const { OTHER, SELF, Script, packed, single, spawnInfo, stack, success, text } = require('./script')

const HANG_TICKS = 401

function rule (fault, run, since = RELEASES[0]) {
  for (const release of RELEASES.filter(release => versionNamed(release).since(since))) {
    test(`${release}: ${fault.source}`, () => {
      const { faults } = run(release)
      assert.equal(faults.length, 1)
      assert.match(faults[0], fault)
    })
  }
}

// The way in is broken by `edits`.
const joining = (fault, edits, since) => rule(fault, release => new Script(release, edits).join().tick(HANG_TICKS), since)

// All is well until `act`.
function playing (fault, act, since) {
  rule(fault, release => {
    const script = new Script(release).join()
    assert.deepEqual(script.faults, [])
    act(script)
    return script
  }, since)
}

// The login of 26.4 is broken by `act` or `edits`.
const login = (fault, act, edits) => rule(fault, release => {
  const script = new Script(release, edits)
  act(script)
  return script
}, '26.4')

const hex = text => Buffer.from(text.replaceAll(' ', ''), 'hex')
const packet = (fault, name, params, since) => playing(fault, s => s.send(name, params), since)
const chat = (fault, component) => packet(fault, 'system_chat', { content: text(component) })
const chunk = (fault, fields, since) => playing(fault, s => s.send('map_chunk', s.chunk(fields(s))), since)
const ground = (fault, section, since) => chunk(fault, s => ({ ground: s.section(section(s.version)) }), since)
const item = (fault, item) => packet(fault, 'set_cursor_item', { contents: item })
const metadata = (fault, entry) => packet(fault, 'entity_metadata', { entityId: SELF.id, metadata: [entry] })
const onItem = (fault, name, params) => playing(fault, s => { s.spawn('item'); s.send(name, params) })
const frame = (fault, ...parts) => playing(fault, s => s.client.receive(Buffer.concat([varint(Buffer.concat(parts).length), ...parts])))

const withoutRegistry = name => ({ registry_data: ({ id }) => id !== name })
const editRegistry = (name, edit) => ({ registry_data: packet => { if (packet.id === name) packet.entries = edit(packet.entries) } })
const withoutEntry = (name, entry) => editRegistry(name, entries => entries.filter(({ key }) => key !== entry))
const editTags = edit => ({ tags: ({ tags }) => tags.forEach(group => { group.tags = group.tags.flatMap(edit) }) })
const withoutTag = name => editTags(tag => tag.tagName === name ? [] : tag)
const withMembers = (name, entries) => editTags(tag => tag.tagName === name ? { ...tag, entries } : tag)

// Frames and bytes
playing(/1 unread bytes/, s => s.sendBytes(Buffer.concat([s.encode('ping', { id: 1 }), Buffer.alloc(1)])))
playing(/^ping: the packet ends too soon/, s => s.sendBytes(s.encode('ping', { id: 1 }).subarray(0, -1)))
playing(/packet id 999/, s => s.sendBytes(varint(999)))
playing(/a frame claims 2097152 bytes/, s => s.client.receive(varint(1 << 21)))
frame(/may not have 10 bytes/, varint(10), deflateSync(Buffer.alloc(10)))
frame(/inflates to 300 bytes, not 301/, varint(301), deflateSync(Buffer.alloc(300)))
packet(/no rules for it/, 'enter_combat_event', {})
playing(/silent for 30 s/, s => s.tick(600))

// The login of 26.4
const ENCRYPT = { options: { encryption: true } }
const together = (s, ...packets) => s.client.receive(Buffer.concat(packets.map(packet => s.frames.wrap(s.encode(...packet)))))
const compressed = (s, packet) => { s.send('compress', { threshold: 256 }); s.frames.threshold = 256; s.send('success', packet) }
const ed25519 = generateKeyPairSync('ed25519').publicKey.export({ format: 'der', type: 'spki' })
login(/^the server did not wait for options_applied/, s => { s.offerKey(); s.send('apply_options', ENCRYPT); s.send('success', success()) })
login(/^apply_options: the server did not wait/, s => { s.offerKey(); together(s, ['apply_options', ENCRYPT], ['compress', { threshold: 1 }]) })
login(/^the server did not wait for login_acknowledged/, s => { s.send('success', success()); s.sendBytes(hex('00 03')) })
login(/^success: the server did not wait/, s => together(s, ['success', success()], ['compress', { threshold: 1 }]))
login(/a login packet is compressed/, s => compressed(s, success()))
login(/compressed before an options byte/, s => compressed(s, success([{ name: 'textures', value: 'x'.repeat(300) }])))
login(/^success: the packet ends too soon/, s => s.sendBytes(s.encode('success', success()).subarray(0, -1)))
login(/encryption is turned on without keys/, s => s.send('apply_options', ENCRYPT))
login(/apply_options: encryption is turned on/, s => s.encrypt(s.offerKey()()).send('apply_options', ENCRYPT))
login(/encryption was never turned on/, s => { s.offerKey(); s.send('success', success()) })
login(/key: it came twice/, s => { s.offerKey(); s.offerKey() })
login(/server id is too long/, s => s.offerKey(), { key: packet => { packet.serverName = 'x'.repeat(21) } })
login(/is ed25519, not x25519/, s => s.offerKey(), { key: packet => { packet.publicKey = ed25519 } })

// Text
chat(/not modified UTF-8/, '🏹')
chat(/has no text/, { color: 'red' })
chat(/has extra: \[\]/, { text: '', extra: [] })
chat(/has color/, { text: '', color: 'pink' })
chat(/has clickEvent/, { text: '', clickEvent: { action: 'run_command', value: '/hg' } })
chat(/has click_event/, { text: '', click_event: { action: 'open_url', url: 'file:///x' } })
chat(/no translation/, { translate: 'container.chests' })

// Registries and tags
joining(/registry wolf_variant is missing/, withoutRegistry('wolf_variant'))
joining(/registry world_clock is missing/, withoutRegistry('world_clock'), '26.1')
joining(/registry block_transformer is missing/, withoutRegistry('block_transformer'), '26.3')
joining(/damage_type lacks spear/, withoutEntry('damage_type', 'spear'))
joining(/jukebox_song lacks bounce/, withoutEntry('jukebox_song', 'bounce'), '26.2')
joining(/lacks plains/, withoutEntry('worldgen/biome', 'plains'))
joining(/has plains twice/, editRegistry('worldgen/biome', entries => [...entries, { key: 'plains' }]))
joining(/moon has no body/, editRegistry('worldgen/biome', entries => [...entries, { key: 'moon' }]))
joining(/is in no agreed pack/, { select_known_packs: ({ packs }) => { packs[0].version = '1.21.10' } })
joining(/block is not a synchronised registry/, { registry_data: packet => { packet.id = 'block' } })
joining(/timeline tag in_overworld is missing/, withoutTag('in_overworld'))
joining(/in_overworld lacks day/, withMembers('in_overworld', []))
joining(/needs the tag enchantable\/bow/, withoutTag('enchantable/bow'))
joining(/needs the tag sulfur_cube_archetype\/hot/, withoutTag('sulfur_cube_archetype/hot'), '26.2')
joining(/fluid tag water is missing/, withoutTag('water'))
joining(/tag is_fire is missing/, withoutTag('is_fire'), '26.1')
joining(/climbable lacks ladder/, withMembers('climbable', [1]))
joining(/climbable, block 9999 is out of range/, withMembers('climbable', [9999]))
joining(/registry dispense_behavior is missing/, withoutRegistry('dispense_behavior'), '26.4')
joining(/dispense_behavior lacks default/, withoutEntry('dispense_behavior', 'default'), '26.4')
joining(/block_sound_set lacks stone/, withoutEntry('block_sound_set', 'stone'), '26.4')
joining(/block_transformer lacks honeycomb/, withoutEntry('block_transformer', 'honeycomb'), '26.4')
joining(/jukebox_song lacks flurry/, withoutEntry('jukebox_song', 'flurry'), '26.4')
joining(/needs the tag sulfur_cube_archetype\/cold/, withoutTag('sulfur_cube_archetype/cold'), '26.4')
joining(/fluid tag swimmable is missing/, withoutTag('swimmable'), '26.4')
joining(/swimmable lacks water/, withMembers('swimmable', []), '26.4')
joining(/fluid tag water has lava/, withMembers('water', [2, 1]), '26.4')
joining(/tag lava, fluid 4 is out of range/, withMembers('lava', [4, 3]), '26.4')
joining(/block tag sword_efficient is missing/, withoutTag('sword_efficient'), '26.4')
joining(/item tag repairs_iron_armor is missing/, withoutTag('repairs_iron_armor'), '26.4')
joining(/entity_type tag can_equip_saddle is missing/, withoutTag('can_equip_saddle'), '26.4')
rule(/badlands has no body, and is in no agreed pack/, release => new Script(release, {}, { core: 'decline' }).join())
joining(/there are tags of worldgen\/structure/, { tags: ({ tags }) => tags.push({ tagType: 'worldgen/structure', tags: [] }) })

// Joining and respawning
joining(/before login/, { login: () => false })
joining(/entity id 0/, { login: packet => { packet.entityId = 0 } }, '26.2')
joining(/dimension_type 9 is out of range/, { login: packet => { packet.worldState.dimension = 9 } })
joining(/without game event 13/, { game_state_change: () => false })
joining(/without a position/, { position: () => false })
joining(/position is not a number/, { position: packet => { packet.x = NaN } })
joining(/without the chunks/, { map_chunk: ({ x, z }) => x !== 1 || z !== 1 })
playing(/loading screen without game event 13/, s => { s.send('respawn', { worldState: spawnInfo('arena'), copyMetadata: 0 }); s.tick(HANG_TICKS) })
packet(/"Arena" is no identifier/, 'respawn', { worldState: spawnInfo('Arena'), copyMetadata: 0 })
playing(/^respawn: 1 unread bytes/, s => s.sendBytes(hex('55 00 056172656e61 00 00 00 00 00 00 00 00')), '26.4') // with a debug flag
packet(/death screen/, 'update_health', { health: 0, food: 0, foodSaturation: 0 })
packet(/weather level of 2/, 'game_state_change', { reason: 'rain_level_change', gameMode: 2 })
packet(/weather level of NaN/, 'game_state_change', { reason: 'thunder_level_change', gameMode: NaN })
packet(/world_clock 2 is out/, 'update_time', { age: 0n, clockUpdates: [{ id: 2, totalTicks: 0, partialTick: 0, rate: 0 }] }, '26.1')

// Chunks
chunk(/outside the cache/, () => ({ x: 6 }))
chunk(/map_chunk: the data ends too soon/, () => ({ count: 23 }))
chunk(/follow the last section/, () => ({ count: 25 }))
chunk(/has 36 longs/, () => ({ heightmaps: [{ type: 'world_surface', data: Array(36).fill(0n) }] }))
chunk(/1 sky light arrays for 2 sections/, s => ({ skyLightMask: s.mask(1, 2) }))
chunk(/mask has bit 26/, s => ({ skyLightMask: s.mask(26) }))
chunk(/has 2047 bytes/, () => ({ skyLight: [Buffer.alloc(2047)] }))
ground(/claims 0 blocks and has 4096/, () => ({ blocks: single(1) }))
ground(/claims 0 fluids and has 1/, v => ({ solids: 1, blocks: packed(4, [0, v.firstStateOf('oak_fence')], 1) }), '26.1')
ground(/container has 3 bits/, () => ({ blocks: packed(3, [0, 1]) }))
ground(/container has 1[56] bits/, v => ({ blocks: packed(v.since('26.3') ? 15 : 16) }))
ground(/palette index 2/, () => ({ blocks: packed(4, [0, 1], 2) }))
ground(/block id \d+ is out of range/, v => ({ blocks: single(v.stateCount) }))
ground(/biome id 99 is out of range/, () => ({ biomes: single(99) }))
ground(/biome container has 9 bits/, () => ({ biomes: packed(9) }), '26.4')
ground(/^map_chunk: the data ends too soon/, () => ({ biomes: hex(`01 02 00 01 ${'00'.repeat(8)}`) }), '26.4') // 64 biomes
ground(/chest at 0,48,0 has no block entity/, v => ({ solids: 1, blocks: packed(4, [0, v.firstStateOf('chest') + 1], 1) }))
packet(/block state 40000/, 'block_change', { location: { x: 0, y: 0, z: 0 }, type: 40000 })
playing(/never acknowledged/, s => { s.client.act.use(); s.tick(HANG_TICKS) })

for (const [name, act] of [['dig', (act, at) => act.dig(at, 0)], ['placement', (act, at) => act.useOn(at)]]) {
  test(`an unacknowledged ${name}`, async () => {
    const script = new Script('26.3').join()
    act(script.client.act, new Vec3(8, 63, 8))
    script.tick()
    await new Promise(setImmediate)
    script.send('acknowledge_player_digging', { sequenceId: 0 })
    assert.deepEqual(script.tick(HANG_TICKS).faults, ['the block action 1 was never acknowledged'])
  })
}

// Entities
playing(/spawned before its info/, s => s.spawn('player'))
playing(/id 999 is out of range/, s => s.spawn(999))
playing(/id of the player/, s => s.spawn('item', { ...OTHER, id: SELF.id }))
playing(/is here twice/, s => { s.spawn('item'); s.spawn('item', { ...OTHER, id: 3 }) })
playing(/bobber has no owner/, s => s.spawn('fishing_bobber'))
playing(/is too long/, s => s.listPlayer('Seventeen_letters'))
packet(/not in the tab list/, 'player_info', { action: { update_latency: true }, data: [{ uuid: OTHER.uuid, latency: 1 }] })
packet(/removes the player/, 'entity_destroy', { entityIds: [SELF.id] })
metadata(/is a humanoid_arm, not a byte/, { key: 15, type: 'byte', value: 1 })
metadata(/metadata index 21/, { key: 21, type: 'byte', value: 1 })
playing(/the type of frostbite_conversion/, s => {
  s.spawn('zombie_villager')
  s.send('entity_metadata', { entityId: OTHER.id, metadata: [{ key: 19, type: 'boolean', value: true }] })
}, '26.4')
playing(/^rel_entity_move: /, s => s.send('rel_entity_move', { entityId: OTHER.id, steps: hex('03 02 1000 0000 f800') }), '26.4')
playing(/^sync_entity_position: the packet ends too soon/, s => s.sendBytes(hex(`24 02 00 ${'00'.repeat(32)} 01`)), '26.4')
packet(/equipment slot 8/, 'entity_equipment', { entityId: SELF.id, equipments: [{ slot: 8, item: stack('stick') }] })
packet(/damage_type 99/, 'damage_event', { entityId: SELF.id, sourceTypeId: 99, sourceCauseId: 0, sourceDirectId: 0 })
packet(/animation 4 is out/, 'animation', { entityId: SELF.id, animation: 4 }, '26.3')
packet(/event 21 is not for a player/, 'entity_status', { entityId: SELF.id, entityStatus: 21 })
packet(/id 40 is out of range/, 'entity_update_attributes', { entityId: SELF.id, properties: [{ key: 40, value: 1, modifiers: [] }] })
onItem(/has no attributes/, 'entity_update_attributes', { entityId: OTHER.id, properties: [] })
onItem(/cannot pick things up/, 'collect', { collectedEntityId: 3, collectorEntityId: OTHER.id, pickupItemCount: 1 })
onItem(/wears nothing/, 'entity_equipment', { entityId: OTHER.id, equipments: [{ slot: 0, item: stack('stick') }] })
playing(/has no arm/, s => {
  s.spawn('text_display')
  s.send(s.version.since('26.3') ? 'swing_animation' : 'animation', { entityId: OTHER.id, animation: 0, hand: 'main_hand', type: 'whack', duration: 6 })
})
const fieldOf = (kind, fault, entry) => playing(fault, s => { s.spawn(kind); s.send('entity_metadata', { entityId: OTHER.id, metadata: [entry] }) })
fieldOf('text_display', /text of a text_display is a component, not a optional_component/, { key: 23, type: 'optional_component', value: text('') })
fieldOf('text_display', /billboard 4 is out/, { key: 15, type: 'byte', value: 4 })
fieldOf('block_display', /is a block_state, not a component/, { key: 23, type: 'component', value: text('') })
fieldOf('lightning_bolt', /for a lightning_bolt, the metadata index 9/, { key: 9, type: 'float', value: 1 })
packet(/no entity 2 to look through/, 'camera', { cameraId: OTHER.id })
const playback = { soundCategory: 'block', x: 0, y: 0, z: 0, volume: 1, pitch: 1, seed: 0n }
packet(/sound 5000/, 'sound_effect', { sound: { soundId: 5000 }, ...playback })
packet(/no sound block.stone.crack/, 'sound_effect', { sound: { data: { soundName: 'minecraft:block.stone.crack' } }, ...playback })

// Items and windows
item(/id 5000 is out of range/, stack(5000))
item(/enchantment 99/, stack('bow', { enchantments: { enchantments: [{ id: 99, level: 1 }] } }))
item(/level 256/, stack('bow', { enchantments: { enchantments: [{ id: 0, level: 256 }] } }))
item(/potion 99/, stack('potion', { potion_contents: { potionId: 99, customEffects: [] } }))
item(/257 lines of lore/, stack('bow', { lore: Array(257).fill(text('')) }))
item(/set_cursor_item: a string is not modified UTF-8/, stack('bow', { custom_name: text('🏹') }))
item(/no loaded pack has the item model/, stack('stick', { item_model: 'hungergames:knife' }))
item(/attack charge of 2/, stack('stick', { minimum_attack_charge: 2 }))
playing(/swing lasts 0 ticks/, s => {
  const component = s.version.since('26.3') ? 'attack_animation' : 'swing_animation'
  s.send('set_cursor_item', { contents: stack('stick', { [component]: { type: 'stab', duration: 0 } }) })
})
packet(/slot 46 is out/, 'window_items', { windowId: 0, stateId: 0, items: Array(47).fill({ itemCount: 0 }), carriedItem: { itemCount: 0 } })
item(/a durability of 0/, stack('bow', { max_damage: 0 }))
packet(/experience bar is out/, 'experience', { experienceBar: 1.5, level: 0, totalExperience: 0 })
packet(/item 5000 is out/, 'declare_recipes', { recipes: [{ name: 'furnace_input', items: [5000] }], stoneCutterRecipes: [] })
playing(/brewing_stand has no value/, s => {
  s.send('open_window', { windowId: 1, inventoryType: 'brewing_stand', windowTitle: text('') })
  s.send('craft_progress_bar', { windowId: 1, property: s.version.since('26.3') ? 4 : 2, value: 0 })
})
packet(/hotbar slot 9/, 'held_item_slot', { slot: 9 })

// Resource packs
const offer = { uuid: OTHER.uuid, url: 'http://127.0.0.1/pack.zip', hash: '0'.repeat(40), forced: false }
packet(/is no http address/, 'add_resource_pack', { ...offer, url: 'pack.zip' })
packet(/is no SHA-1/, 'add_resource_pack', { ...offer, hash: 'abc' })
packet(/was never offered/, 'remove_resource_pack', { uuid: OTHER.uuid })

// The HUD and commands
const objective = { name: 'side', action: 0, displayText: text(''), type: 0 }
const team = { team: 'all', mode: 'add', name: text(''), prefix: text(''), suffix: text(''), flags: 0, nameTagVisibility: 'always', collisionRule: 'never', formatting: 0, players: [] }
const node = (type, children, name) => ({ flags: { command_node_type: type, has_redirect_node: 0 }, children, extraNodeData: { name } })
const bar = { entityUUID: OTHER.uuid, action: 0, title: text(''), health: 1, color: 0, dividers: 0, flags: 0 }
packet(/no boss bar/, 'boss_bar', { ...bar, action: 2 })
playing(/boss_bar: there is no boss bar/, s => [0, 1, 3].forEach(action => s.send('boss_bar', { ...bar, action })))
packet(/progress of 2 is drawn outside/, 'boss_bar', { ...bar, health: 2 })
packet(/colour 7 is out/, 'boss_bar', { ...bar, color: 7 })
packet(/notch style 5 is out/, 'boss_bar', { ...bar, dividers: 5 })
playing(/objective side exists already/, s => { s.send('scoreboard_objective', objective); s.send('scoreboard_objective', objective) })
packet(/scoreboard_score: there is no objective/, 'scoreboard_score', { itemName: 'a', scoreName: 'side', value: 1 })
packet(/display_objective: there is no objective/, 'scoreboard_display_objective', { position: 1, name: 'side' })
packet(/no team all/, 'teams', { team: 'all', mode: 'join', players: ['Bob'] })
playing(/Bob is not in the team/, s => { s.send('teams', team); s.send('teams', { team: 'all', mode: 'leave', players: ['Bob'] }) })
packet(/node 1 is out of range/, 'declare_commands', { nodes: [node(0, [1])], rootIndex: 0 })
packet(/has a cycle/, 'declare_commands', { nodes: [node(0, [1]), node(1, [1], 'hg')], rootIndex: 0 })
playing(/angle to word, id 63/, s => s.sendBytes(hex('11 02  00 01 01  02 00 0161 3f  00')), '26.4')
playing(/ask_server to post_effects, id 10/, s => s.sendBytes(hex('11 02  00 01 01  12 00 0161 14 0a61736b5f736572766572  00')), '26.4')

// Boats and signs
packet(/set_passengers: there is no entity 999/, 'set_passengers', { entityId: 999, passengers: [] })
packet(/there is no sign there/, 'open_sign_entity', { location: { x: 0, y: 70, z: 0 }, isFrontText: true })
packet(/there is no sign there/, 'tile_entity_data', { location: { x: 0, y: 70, z: 0 }, action: 'sign', nbtData: text('') })
