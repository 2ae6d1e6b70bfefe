// Who rides what, and the boat that the player drives. It is rowed on the level, and meets nothing.
const { Vec3 } = require('vec3')
const { demand } = require('./rules')

const [GLIDE, GRIP, PADDLING] = [0.9, 0.6, 0.04]
const RADIANS = Math.PI / 180

class Vehicles {
  corrections = 0
  #client

  constructor (client) {
    this.#client = client
  }

  get ridden () {
    const { byId, self } = this.#client.entities
    return [...byId.values()].find(({ passengers }) => passengers?.includes(self.id))
  }

  get driven () {
    return this.ridden?.passengers[0] === this.#client.entity.id ? this.ridden : undefined
  }

  // Vanilla passes over an entity that it does not have, and would never see it seated.
  set_passengers ({ entityId, passengers }) {
    const { byId } = this.#client.entities
    for (const id of [entityId, ...passengers]) demand(byId.has(id), `there is no entity ${id}`)
    byId.get(entityId).passengers = passengers
    if (this.driven?.id === entityId) this.driven.driven ??= this.driven.position.clone()
    else delete byId.get(entityId).driven
  }

  vehicle_move ({ x, y, z, yaw }) {
    const boat = this.driven
    if (!boat) return
    this.corrections++
    Object.assign(boat, { driven: new Vec3(x, y, z), heading: yaw })
    this.#report(boat)
  }

  tick () {
    const client = this.#client
    const { entity, movement: { keys } } = client
    const boat = this.driven
    client.send('look', { yaw: entity.yaw, pitch: entity.pitch, flags: {} })
    if (boat) {
      const turn = (boat.heading ??= boat.yaw) * RADIANS
      const thrust = new Vec3(-Math.sin(turn), 0, Math.cos(turn)).scaled(keys.forward ? PADDLING : 0)
      const drag = client.terrain.blockAt(boat.driven)?.hasFluid ? GLIDE : GRIP
      boat.velocity.update(boat.velocity.scaled(drag).plus(thrust))
      boat.driven.add(boat.velocity)
      client.send('steer_boat', { leftPaddle: keys.forward, rightPaddle: keys.forward })
      this.#report(boat)
    }
    entity.position.update(boat?.driven ?? this.ridden.position)
  }

  #report ({ driven, heading }) {
    this.#client.send('vehicle_move', { ...driven, yaw: heading, pitch: 0, onGround: false })
  }
}

module.exports = { Vehicles }
