// On a good stream the strict client has no fault, keeps a true model and answers as vanilla does.
const assert = require('node:assert/strict')
const { test } = require('node:test')
const { Vec3 } = require('vec3')
const { RELEASES, versionNamed } = require('../strict/version')
const { OTHER, SELF, Script, packed, spawnInfo, stack } = require('./script')

function eachRelease (name, check, since = RELEASES[0]) {
  for (const release of RELEASES.slice(RELEASES.indexOf(since))) {
    test(`${release}: ${name}`, async () => {
      const script = new Script(release).join()
      await check(script, script.client, release)
      assert.deepEqual(script.faults, [])
    })
  }
}

const hex = text => Buffer.from(text.replaceAll(' ', ''), 'hex')
const sent = (script, wanted) => script.sent.filter(({ name }) => name === wanted)

eachRelease('joins with the core pack, loads once and ends each tick', (script, client, release) => {
  script.tick(499)
  assert.deepEqual(sent(script, 'select_known_packs')[0].params.packs, [{ namespace: 'minecraft', id: 'core', version: release }])
  assert.equal(sent(script, 'player_loaded').length, 1)
  assert.equal(sent(script, 'tick_end').length, 500)
  assert.equal(sent(script, 'teleport_confirm')[0].packet.length, script.version.since('26.3') ? 34 : 2)
  assert.deepEqual(client.entity.position, new Vec3(8.5, 64, 8.5))
})

eachRelease('forgets the level on a respawn into another', (script, client) => {
  script.spawn('item')
  script.send('respawn', { worldState: spawnInfo('arena'), copyMetadata: 0 })
  assert.deepEqual([client.ready, client.terrain.chunks.size, client.entities.ofKind('item')], [false, 0, []])
  script.showTerrain()
  assert.equal(sent(script.tick(), 'player_loaded').length, 2)
})

eachRelease('reads blocks at the global width', (script, client) => {
  const blocks = packed(script.version.since('26.3') ? 16 : 15, null, script.version.stateCount - 1)
  script.send('map_chunk', script.chunk({ ground: script.section({ solids: 1, blocks }) }))
  assert.deepEqual(client.terrain.find('firefly_bush'), [new Vec3(0, 48, 0)])
})

eachRelease('reads an emoji in modified UTF-8', (script, client) => {
  script.send('system_chat', { content: Buffer.from('080008eda0bcedbfb9c3a9', 'hex') })
  assert.deepEqual(client.heard, ['🏹é'])
})

eachRelease('reads a border time beyond 32 bits', (script, client) => {
  const fields = { x: 0, z: 0, oldDiameter: 2, newDiameter: 1, speed: 0, portalTeleportBoundary: 0, warningBlocks: 0, warningTime: 0 }
  const head = script.encode('initialize_world_border', fields).subarray(0, -4)
  script.sendBytes(Buffer.concat([head, Buffer.from('808080808001000000', 'hex')]))
  assert.equal(client.level.border.ticks, 2 ** 35)
})

eachRelease('follows a player who moves', (script, client) => {
  script.listPlayer()
  script.spawn('player')
  const steps = Buffer.from(script.version.since('26.4') ? '03000210000000f800' : '030210000000f800', 'hex')
  script.send('rel_entity_move', { entityId: OTHER.id, dX: 4096, dY: 0, dZ: -2048, steps })
  assert.deepEqual(client.entities.player('Bob').position, new Vec3(1, 0, -0.5))
})

eachRelease('starts to sprint with action 1', (script, client) => {
  client.movement.keys.sprint = true
  assert.equal(sent(script.tick(), 'entity_action')[0].packet[2], 1)
})

eachRelease('attacks and drops in its own form', async (script, client, release) => {
  const attack = client.act.attack({ id: 2, position: new Vec3(0, 0, 0) })
  script.tick()
  await attack
  client.act.press('drop_item')
  const [hit, swing, drop] = script.sent.slice(-3)
  const expected = { '1.21.11': ['use_entity', 'arm_animation', 4], 26.3: ['attack', 'punch', 5], 26.4: ['attack', 'punch', 5] }
  assert.deepEqual([hit.name, swing.name, drop.params.status], expected[release] ?? ['attack', 'arm_animation', 4])
})

eachRelease('clicks with hashed stacks', (script, client) => {
  script.send('set_slot', { windowId: 0, stateId: 7, slot: 36, item: stack('bow', { damage: 3 }) })
  client.windows.click(36)
  const { stateId, changedSlots, cursorItem } = sent(script, 'window_click')[0].params
  assert.deepEqual([stateId, changedSlots], [7, [{ location: 36, item: undefined }]])
  assert.deepEqual([cursorItem.itemId, cursorItem.components.map(({ type }) => type)], ['bow', ['damage']])
})

eachRelease('takes half with a right click', (script, client) => {
  script.send('set_slot', { windowId: 0, stateId: 7, slot: 36, item: { ...stack('arrow'), itemCount: 5 } })
  client.windows.click(36, 1)
  const { changedSlots, cursorItem } = script.last('window_click')
  assert.deepEqual([changedSlots[0].item.itemCount, cursorItem.itemCount], [2, 3])
})

eachRelease('tries a right click with each hand, and with what it holds', async (script, client) => {
  script.send('set_slot', { windowId: 0, stateId: 0, slot: 36, item: stack('stick') })
  client.act.interact({ id: 2, kind: 'zombie', position: new Vec3(0, 0, 0) })
  script.tick()
  await new Promise(setImmediate)
  const clicks = script.sent.filter(({ name }) => name.startsWith('use_')).map(({ name, params }) => `${params.mouse ?? name} ${params.hand}`)
  const expected = script.version.since('26.1') ? 'use_entity main_hand, use_item main_hand, use_entity off_hand' : '2 0, 0 0, use_item 0, 2 1, 0 1'
  assert.equal(clicks.join(', '), expected)
  await assert.rejects(client.act.interact({ id: 2, kind: 'text_display' }), /cannot be clicked/)
})

eachRelease('lets the sun run until it is stopped, and starts each level dry', (script, client) => {
  assert.equal(script.tick(9).client.view.time, 10)
  script.send('update_time', { age: 0n, time: 42000n, tickDayTime: false, clockUpdates: [{ id: 0, totalTicks: 42000, partialTick: 0, rate: 0 }] })
  script.send('game_state_change', { reason: 'stop_raining', gameMode: 0 })
  assert.deepEqual([script.tick(9).client.view.time, client.view.rain], [18000, 1])
  script.send('respawn', { worldState: spawnInfo('arena'), copyMetadata: 0 })
  assert.deepEqual([client.view.time, client.view.rain], [script.version.since('26.1') ? 18000 : 0, 0])
})

eachRelease('reports no moves while it looks through another, until a respawn', (script, client) => {
  script.spawn('zombie')
  script.send('camera', { cameraId: OTHER.id })
  assert.deepEqual([sent(script.tick(50), 'position').length, client.view.camera], [0, OTHER.id])
  script.send('respawn', { worldState: spawnInfo('lobby'), copyMetadata: 0 })
  assert.equal(client.view.camera, null)
})

eachRelease('swaps hands with its own number', (script, client, release) => {
  client.act.press('swap_hands')
  assert.equal(script.last('block_dig').status, { 26.3: 7, 26.4: 8 }[release] ?? 6)
})

// The bytes below are written by hand from the game's codecs, so that they do not depend on the layouts.
eachRelease('respawns with no seed and no debug flag', (script, client) => {
  script.sendBytes(hex('55 00 056172656e61 02 00 00 00 00 3f 00'))
  assert.deepEqual([client.level.name, client.level.gameMode], ['arena', 'adventure'])
}, '26.4')

eachRelease('adds the knockback of an explosion to its motion', (script, client) => {
  script.send('entity_velocity', { entityId: SELF.id, velocity: { x: 1, y: 0, z: 0 } })
  script.sendBytes(hex(`25 ${'00'.repeat(24)} 40800000 00000000 00 01 f603 00`))
  script.sendBytes(hex('02 01 f9ff 7ffffff9'))
  assert.deepEqual([client.level.sounds, client.level.particles], [['entity.generic.explode'], []])
  assert.deepEqual(client.entity.velocity, new Vec3(1, 1, 0))
}, '26.4')

eachRelease('reads an untimed move, and a position with the head', (script, client) => {
  script.spawn('frostbite')
  script.sendBytes(hex(`24 02 00 ${'00'.repeat(24)} 3f800000 40000000 40400000 01`))
  script.sendBytes(hex('37 02 01 1000 0000 0000'))
  const { position, yaw, pitch, headYaw } = client.entities.byId.get(OTHER.id)
  assert.deepEqual([position, yaw, pitch, headYaw], [new Vec3(1, 0, 0), 1, 2, 3])
}, '26.4')

eachRelease('reads a biome for each block', (script, client) => {
  script.send('map_chunk', script.chunk({ ground: script.section({ biomes: packed(5, [0, 67], 1) }) }))
  assert.equal(client.terrain.blockAt(new Vec3(0, 63, 0)).name, 'air')
}, '26.4')

eachRelease('reads the changed components', (script, client) => {
  // A stick with tooltip_display, then a consumable with no sound, then stored_enchantments.
  const head = script.encode('set_cursor_item', { contents: stack('stick') }).subarray(0, -2)
  script.sendBytes(Buffer.concat([head, hex('03 00  12 01 00 00  18 3f800000 01 00 01 00  2e 00')]))
  const { tooltip_display: tooltip, consumable, stored_enchantments: stored } = client.windows.cursor.components
  assert.deepEqual([tooltip.splitLines, consumable.sound, consumable.makes_particles, stored], [true, undefined, true, {}])
}, '26.4')

// The root; hg; and a greedy string, for which the server is asked.
const TREE = '03  00 01 01  01 01 02 026867  12 00 0161 14 00  00'

eachRelease('asks the server about a greedy string', async (script, client) => {
  script.sendBytes(hex(`11 ${TREE}`))
  const completion = client.commands.complete('/hg s')
  script.send('tab_complete', { transactionId: 0, start: 4, length: 1, matches: [{ match: 'start' }] })
  assert.deepEqual(await completion, ['start'])
}, '26.4')

test('26.4: takes the command tree during configuration', async () => {
  const script = new Script('26.4', { finish_configuration: () => script.sendBytes(hex(`15 ${TREE}`)) })
  assert.deepEqual(await script.join().client.commands.complete('/h'), ['hg'])
})

test("26.4: has the ids of BungeeOxide's lists", () => {
  const version = versionNamed('26.4')
  const { item, sound_event: sounds, entity_type: entities, menu } = version.ids
  assert.deepEqual([item.length, sounds.length, entities.length, version.stateCount], [1686, 2049, 163, 37840])
  assert.deepEqual([item[427], entities[161], menu[13]], ['snow_brick_slab', 'player', 'crafting'])
  assert.deepEqual([sounds[561], sounds[1417], sounds[2037]], ['ui.hud.bubble_pop', 'block.wood.break', 'block.resin.fall'])
  assert.deepEqual(['jukebox', 'brittle_ice', 'icicle'].map(name => version.firstStateOf(name)), [9044, 17651, 35643])
})
