// The entities in view, the player's own included. Like vanilla, it skips packets about others.
const { Vec3 } = require('vec3')
const { bare, demand, entryAt } = require('./rules')
const { readStack, readSwing } = require('./stacks')
const { plainText } = require('./text')

const SLOTS = ['main_hand', 'off_hand', 'feet', 'legs', 'chest', 'head', 'body', 'saddle']
const POSES = ['standing', 'fall_flying', 'sleeping', 'swimming', 'spin_attack', 'crouching', 'long_jumping', 'dying']
const ANIMATIONS = { 0: 'swing main_hand', 2: 'wake', 3: 'swing off_hand', 4: 'critical', 5: 'magic critical' }
const ANIMATIONS_26_3 = ['wake', 'critical', 'magic critical']
const SIDES = ['down', 'up', 'north', 'south', 'west', 'east']
const BILLBOARDS = ['fixed', 'vertical', 'horizontal', 'center']
const WHACK = { type: 'whack', duration: 6 }
const CASTING_EVENTS = { 21: 'guardian', 63: 'sniffer' }
const STEPS_PER_BLOCK = 4096

// minecraft-data names each kind's fields but not their types, which are from Pumpkin's tracked data.
const FIELD_TYPES = Object.fromEntries(Object.entries({
  byte: 'shared_flags living_entity_flags player_mode_customisation flags pierce_level loyalty mob_flags billboard_render_constraints client_flags item_display text_opacity style_flags',
  int: 'rotation brightness_override line_width background_color hurt hurtdir air_supply ticks_frozen arrow_count stinger_count score effect_color value fuse hooked_entity pos_rot_interpolation_duration',
  float: 'view_range radius damage health player_absorption',
  boolean: 'waiting shot_at_angle paddle_left paddle_right custom_name_visible silent no_gravity effect_ambience in_ground foil biting baby',
  component: 'text',
  optional_component: 'custom_name description',
  resolvable_profile: 'profile',
  pose: 'pose',
  direction: 'direction',
  painting_variant: 'painting_variant',
  rotations: 'head_pose body_pose left_arm_pose right_arm_pose left_leg_pose right_leg_pose',
  quaternion: 'left_rotation right_rotation',
  vector3: 'translation scale',
  particle: 'particle',
  particles: 'effect_particles',
  humanoid_arm: 'player_main_hand',
  item_stack: 'item item_stack fireworks_item',
  block_state: 'block_state'
}).flatMap(([type, fields]) => fields.split(' ').map(field => [field, type])))

class Entities {
  byId = new Map()
  self = null
  watched = null // the entity through whose eyes the player looks
  #client

  constructor (client) {
    this.#client = client
  }

  reset () {
    this.byId.clear()
  }

  spawnSelf (id) {
    const { uuid, name } = this.#client.login.profile
    this.self = this.#add({ id, uuid, name, kind: 'player' })
    this.watched = null
  }

  player (wanted) {
    return this.ofKind('player').find(({ name }) => name === wanted)
  }

  ofKind (wanted) {
    return [...this.byId.values()].filter(({ kind }) => kind === wanted)
  }

  spawn_entity ({ entityId, objectUUID: uuid, type: kind, x, y, z, velocity, yaw, headPitch: headYaw, objectData }) {
    demand(entityId !== this.self.id, 'it has the id of the player')
    demand(![...this.byId.values()].some(other => other.uuid === uuid && other.id !== entityId), `${uuid} is here twice`)
    const info = this.#client.tabList.players.get(uuid)
    demand(kind !== 'player' || info, `the player ${uuid} was spawned before its info`)
    demand(kind !== 'fishing_bobber' || this.byId.get(objectData)?.kind === 'player', 'a bobber has no owner')
    demand(kind !== 'painting' || SIDES.indexOf('north') <= objectData, 'a painting is on a floor or a ceiling')
    const entity = this.#add({ id: entityId, uuid, kind, name: info?.name })
    if (kind === 'falling_block') entity.data.block = this.#client.version.state(objectData).name
    this.#place(entity, { x, y, z })
    entity.velocity.update(velocity)
    Object.assign(entity, { yaw: degrees(yaw), headYaw: degrees(headYaw) })
  }

  camera ({ cameraId }) {
    const entity = demand(this.byId.get(cameraId), `there is no entity ${cameraId} to look through`)
    this.watched = entity === this.self ? null : entity
  }

  entity_destroy ({ entityIds }) {
    demand(!entityIds.includes(this.self.id), 'it removes the player')
    for (const id of entityIds) this.byId.delete(id)
  }

  rel_entity_move (packet) {
    const position = this.byId.get(packet.entityId)?.position
    const moved = (from, delta) => delta ? (Math.round(from * STEPS_PER_BLOCK) + delta) / STEPS_PER_BLOCK : from
    for (const { dX, dY, dZ } of packet.steps ?? [packet]) {
      position?.set(moved(position.x, dX), moved(position.y, dY), moved(position.z, dZ))
    }
  }

  entity_move_look (packet) {
    this.rel_entity_move(packet)
    this.entity_look(packet)
  }

  entity_look ({ entityId, yaw, pitch }) {
    this.#with(entityId, entity => Object.assign(entity, { yaw: degrees(yaw), pitch: degrees(pitch) }))
  }

  entity_head_rotation ({ entityId, headYaw }) {
    this.#with(entityId, entity => { entity.headYaw = degrees(headYaw) })
  }

  sync_entity_position ({ entityId, yaw, pitch, headYaw, ...point }) {
    this.#with(entityId, entity => this.#place(Object.assign(entity, { yaw, pitch, headYaw: headYaw ?? entity.headYaw }), point))
  }

  entity_velocity ({ entityId, velocity }) {
    this.byId.get(entityId)?.velocity.update(velocity)
  }

  add_entity_motion ({ entityId, impulse }) {
    this.byId.get(entityId)?.velocity.add(impulse)
  }

  entity_metadata ({ entityId, metadata }) {
    this.#with(entityId, entity => {
      for (const { key, type, value } of metadata) {
        const field = entryAt(this.#fieldsOf(entity), key, `for a ${entity.kind}, the metadata index`)
        const wanted = demand(FIELD_TYPES[field], `the strict client does not know the type of ${field}`)
        demand(type === wanted, `${field} of a ${entity.kind} is a ${wanted}, not a ${type}`)
        entity.data[field] = field === 'billboard_render_constraints' ? entryAt(BILLBOARDS, value, 'billboard') : this.#readField(type, value)
      }
    })
  }

  entity_equipment ({ entityId, equipments }) {
    this.#demandLiving(entityId, 'wears nothing')
    for (const { slot, item } of equipments) {
      const worn = { [entryAt(SLOTS, slot, 'equipment slot')]: readStack(item, this.#client) }
      this.#with(entityId, entity => Object.assign(entity.equipment, worn))
    }
  }

  entity_update_attributes ({ entityId, properties }) {
    this.#demandLiving(entityId, 'has no attributes')
    this.#with(entityId, entity => {
      for (const { key, value, modifiers } of properties) {
        const ids = modifiers.map(({ uuid }) => bare(uuid))
        demand(new Set(ids).size === ids.length, `${key} has a modifier twice`)
        entity.attributes[key] = { value, modifiers }
      }
    })
  }

  entity_effect ({ entityId, effectId, amplifier, duration }) {
    this.#with(entityId, entity => { entity.effects[effectId] = { amplifier, duration } })
  }

  remove_entity_effect ({ entityId, effectId }) {
    this.#with(entityId, entity => delete entity.effects[effectId])
  }

  animation ({ entityId, animation }) {
    const name = entryAt(this.#client.version.since('26.3') ? ANIMATIONS_26_3 : ANIMATIONS, animation, 'animation')
    if (name.startsWith('swing')) this.#demandLiving(entityId, 'has no arm to swing')
    if (name === 'swing main_hand') {
      this.#with(entityId, entity => { entity.lastSwing = entity.equipment.main_hand?.components.swing_animation ?? WHACK })
    }
    this.#record(entityId, name)
  }

  swing_animation ({ entityId, hand, type, duration }) {
    this.#demandLiving(entityId, 'has no arm to swing')
    this.#with(entityId, entity => { entity.lastSwing = readSwing({ type, duration }) })
    this.#record(entityId, `swing ${hand}`)
  }

  damage_event ({ entityId, sourceTypeId }) {
    this.#record(entityId, `damage ${this.#client.registries.entry('damage_type', sourceTypeId).name}`)
  }

  hurt_animation ({ entityId }) {
    this.#record(entityId, 'hurt')
  }

  entity_status ({ entityId, entityStatus: code }) {
    this.#with(entityId, ({ kind }) => demand(kind === (CASTING_EVENTS[code] ?? kind), `event ${code} is not for a ${kind}`))
    this.#record(entityId, `event ${code}`)
  }

  collect ({ collectedEntityId, collectorEntityId, pickupItemCount }) {
    this.#demandLiving(collectorEntityId, 'cannot pick things up')
    const stack = this.byId.get(collectedEntityId)?.data.item
    if (!stack || (stack.count -= pickupItemCount) <= 0) this.byId.delete(collectedEntityId)
  }

  #add (identity) {
    demand(identity.id !== 0 || !this.#client.version.since('26.2'), 'entity id 0 is invalid')
    const motion = { position: new Vec3(0, 0, 0), velocity: new Vec3(0, 0, 0), yaw: 0, pitch: 0 }
    const entity = { ...identity, ...motion, data: {}, equipment: {}, attributes: {}, effects: {}, events: [] }
    this.byId.set(identity.id, entity)
    return entity
  }

  #place (entity, { x, y, z }) {
    demand([x, y, z].every(Number.isFinite), `a ${entity.kind} is nowhere`)
    entity.position.set(x, y, z)
  }

  #with (id, action) {
    if (this.byId.has(id)) action(this.byId.get(id))
  }

  #record (id, event) {
    this.byId.get(id)?.events.push(event)
  }

  #fieldsOf ({ kind }) {
    return this.#client.version.entityFields[kind]
  }

  #demandLiving (id, complaint) {
    this.#with(id, entity => demand(this.#fieldsOf(entity).includes('health'), `a ${entity.kind} ${complaint}`))
  }

  #readField (type, value) {
    switch (type) {
      case 'item_stack': return readStack(value, this.#client)
      case 'direction': return entryAt(SIDES, value, 'direction')
      case 'painting_variant': return this.#client.registries.entry(type, value.variantId).name
      case 'pose': return entryAt(POSES, value, 'pose')
      case 'block_state': return this.#client.version.state(value).name
      case 'component': return plainText(value)
      case 'optional_component': return value === undefined ? null : plainText(value)
      default: return value
    }
  }
}

const degrees = byte => byte * 360 / 256

module.exports = { Entities }
