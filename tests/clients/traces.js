// Runs mineflayer's physics through the courses on standard input, for tests/world/courses.py.
// Writes where the player is after each tick, as [x, y, z, onGround].
const { readFileSync } = require('node:fs')
const { Physics } = require('prismarine-physics')
const { Vec3 } = require('vec3')
const { exactBody } = require('./body')

const VERSION = '1.21.11'
const data = require('minecraft-data')(VERSION)
const Block = require('prismarine-block')(VERSION)
const physics = exactBody(Physics(data))
const NO_KEYS = { forward: false, back: false, left: false, right: false, jump: false, sprint: false, sneak: false }

function trace ({ blocks, ground, start, ticks }) {
  const states = new Map()
  const seen = new Map()
  const put = ([x, y, z, name, properties]) => {
    states.set(`${x},${y},${z}`, Block.fromProperties(name, properties, 0).stateId)
    seen.delete(`${x},${y},${z}`)
  }
  blocks.forEach(put)
  const getBlock = point => {
    const position = point.floored()
    const key = `${position.x},${position.y},${position.z}`
    if (!seen.has(key)) {
      const id = states.get(key) ?? data.blocksByName[position.y < ground ? 'stone' : 'air'].defaultState
      seen.set(key, Object.assign(Block.fromStateId(id, 0), { position }))
    }
    return seen.get(key)
  }
  const body = { pos: new Vec3(...start), vel: new Vec3(0, 0, 0), onGround: false, pitch: 0, jumpTicks: 0, levitation: 0, dolphinsGrace: 0, depthStrider: 0 }
  return ticks.map(({ keys, yaw = 0, push, shown = [], shove, launch, speed = 0, jump_boost: jumpBoost = 0, slow_falling: slowFalling = 0 }) => {
    if (push) body.vel.set(...push)
    // This physics has no pistons, so a course says what vanilla's do to the client.
    shown.forEach(put)
    if (shove) body.pos.translate(...shove)
    if (launch) Object.assign(body.vel, launch)
    physics.simulatePlayer(Object.assign(body, {
      jumpBoost,
      slowFalling,
      yaw: Math.PI - yaw * Math.PI / 180,
      control: { ...NO_KEYS, ...Object.fromEntries(keys.map(key => [key, true])) },
      attributes: { [physics.movementSpeedAttribute]: { value: 0.1 * (1 + 0.2 * speed), modifiers: [] } }
    }), { getBlock })
    return [...body.pos.toArray(), body.onGround]
  })
}

process.stdout.write(JSON.stringify(JSON.parse(readFileSync(0, 'utf8')).map(trace)))
