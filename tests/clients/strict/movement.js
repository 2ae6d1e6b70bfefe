// The player's own motion: prismarine-physics, reported in the packets that vanilla sends.
const loadBlock = require('prismarine-block')
const { Physics } = require('prismarine-physics')
const { Vec3 } = require('vec3')
const { exactBody } = require('../body')
const { demand } = require('./rules')

const EYE_HEIGHT = 1.62
const POSITION_REMINDER_TICKS = 20
const SMALLEST_MOVE = 2e-4
const RADIANS = Math.PI / 180
const NO_KEYS = { forward: false, jump: false, shift: false, sprint: false }

const engines = new Map()

class Movement {
  keys = { ...NO_KEYS }
  placed = false
  teleports = 0
  #client
  #body
  #sent

  constructor (client) {
    this.#client = client
  }

  reset () {
    this.placed = false
    this.keys = { ...NO_KEYS }
    this.#body = { onGround: false, jumpTicks: 0, jumpBoost: 0, levitation: 0, slowFalling: 0, dolphinsGrace: 0, depthStrider: 0 }
    this.#sent = { position: new Vec3(0, 0, 0), keys: NO_KEYS, tick: this.#client.ticks }
  }

  get onGround () {
    return this.#body.onGround
  }

  // Resolves once the server has been told.
  lookAt (point) {
    this.#face(point)
    return this.#client.wait(1)
  }

  // Walks in a straight line, jumping at whatever is in the way.
  async walkTo (point, within = 0.5) {
    await this.#client.when(() => {
      const arrived = this.#client.entity.position.xzDistanceTo(point) <= within
      if (!arrived) this.#face(point)
      this.keys.forward = !arrived
      this.keys.jump = !arrived && Boolean(this.#body.isCollidedHorizontally)
      return arrived
    })
    await this.#client.when(() => this.onGround && this.#client.entity.velocity.xzDistanceTo(new Vec3(0, 0, 0)) === 0)
  }

  tick () {
    const { level, terrain, entity } = this.#client
    if (!level.loaded) return
    if (this.#client.vehicles.ridden) {
      this.#sendKeys()
      return this.#client.vehicles.tick()
    }
    if (level.flying) this.#body.onGround = false
    else if (terrain.blockAt(entity.position)) this.#simulate()
    this.#sendKeys()
    if (!this.#client.entities.watched) this.#sendMotion()
  }

  position (packet) {
    const client = this.#client
    const { entity } = client
    const { flags, teleportId } = packet
    const value = (key, current) => packet[key] + (flags[key] ? current : 0)
    const { position: { x, y, z }, velocity } = entity
    const pose = { x: value('x', x), y: value('y', y), z: value('z', z), yaw: value('yaw', entity.yaw), pitch: value('pitch', entity.pitch) }
    demand(Object.values(pose).every(Number.isFinite), 'the position is not a number')
    demand(!client.vehicles.ridden, 'a player who rides ignores it')
    entity.position.update(pose)
    velocity.set(value('dx', velocity.x), value('dy', velocity.y), value('dz', velocity.z))
    Object.assign(entity, { yaw: pose.yaw, pitch: pose.pitch })
    this.placed = true
    this.teleports++
    client.send('teleport_confirm', { teleportId, ...pose })
    if (!client.version.since('26.3')) client.send('position_look', { ...pose, flags: {} })
  }

  #face (point) {
    const { entity } = this.#client
    const { x, y, z } = point.minus(entity.position.offset(0, EYE_HEIGHT, 0))
    entity.yaw = Math.atan2(-x, z) / RADIANS
    entity.pitch = Math.atan2(-y, Math.hypot(x, z)) / RADIANS
  }

  #simulate () {
    const { entity, terrain, version } = this.#client
    const { physics, Block } = engineOf(version.base)
    const getBlock = point => {
      const state = terrain.blockAt(point)
      return state && Object.assign(Block.fromStateId(state.baseId, 0), { position: point.floored() })
    }
    // The physics adds a sprint modifier of its own.
    const speed = entity.attributes.movement_speed
    const modifiers = speed?.modifiers.filter(({ uuid }) => !uuid.endsWith('sprinting'))
    physics.simulatePlayer(Object.assign(this.#body, {
      pos: entity.position,
      vel: entity.velocity,
      yaw: Math.PI - entity.yaw * RADIANS,
      pitch: -entity.pitch * RADIANS,
      control: { ...this.keys, back: false, left: false, right: false, sneak: this.keys.shift },
      attributes: speed && { [physics.movementSpeedAttribute]: { value: speed.value, modifiers } }
    }), { getBlock })
  }

  #sendKeys () {
    const client = this.#client
    const keys = { ...this.keys }
    const before = this.#sent.keys
    if (Object.keys(keys).some(key => keys[key] !== before[key])) client.send('player_input', { inputs: keys })
    if (keys.sprint !== before.sprint) {
      const actionId = keys.sprint ? 'start_sprinting' : 'stop_sprinting'
      client.send('entity_action', { entityId: client.entity.id, actionId, jumpBoost: 0 })
    }
    this.#sent.keys = keys
  }

  #sendMotion () {
    const { entity: { position, yaw, pitch }, ticks } = this.#client
    const { onGround, isCollidedHorizontally: hasHorizontalCollision } = this.#body
    const sent = this.#sent
    const moved = position.distanceTo(sent.position) > SMALLEST_MOVE || ticks - sent.tick >= POSITION_REMINDER_TICKS
    const turned = yaw !== sent.yaw || pitch !== sent.pitch
    const packet = { ...position, yaw, pitch, flags: { onGround, hasHorizontalCollision } }
    if (moved) this.#client.send(turned ? 'position_look' : 'position', packet)
    else if (turned) this.#client.send('look', packet)
    else if (onGround !== sent.onGround) this.#client.send('flying', packet)
    Object.assign(sent, { yaw, pitch, onGround }, moved && { position: position.clone(), tick: ticks })
  }
}

function engineOf (data) {
  if (!engines.has(data)) engines.set(data, { physics: exactBody(Physics(data)), Block: loadBlock(data.version.minecraftVersion) })
  return engines.get(data)
}

module.exports = { Movement }
