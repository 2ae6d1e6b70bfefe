// The level that the player is in: joining, respawning, the loading screen, the border and effects.
const { bare, demand, entryAt } = require('./rules')

const GAME_MODES = ['survival', 'creative', 'adventure', 'spectator']
const BLOCK_BROKEN = 2001
const BLOCK_PARTICLES = ['block', 'block_marker', 'block_crumble', 'dust_pillar', 'falling_dust']

// Vanilla gives up on the terrain after 30 s; this is less, so that a test names the cause.
const LOADING_TICKS = 20 * 20

class Level {
  name = null
  loaded = false
  gameMode = null
  onlineMode = null // not sent before 26.2
  health = 20
  food = 20
  xp = { level: 0, progress: 0 }
  flying = false
  paused = false
  border = null // { x, z, size, target, ticks }, as last sent
  sounds = []
  particles = []
  #client
  #loadingSince = 0
  #awaitingTerrain = false

  constructor (client) {
    this.#client = client
  }

  tick () {
    if (this.loaded) return
    const missing = this.#missing()
    if (missing) {
      demand(this.#client.ticks - this.#loadingSince < LOADING_TICKS, `stuck on the loading screen without ${missing}`)
    } else {
      this.loaded = true
      this.#client.send('player_loaded')
    }
  }

  login ({ entityId, worldNames, viewDistance, worldState, onlineMode = null }) {
    demand(!this.name, 'it came twice')
    worldNames.forEach(bare)
    this.onlineMode = onlineMode
    this.#client.terrain.update_view_distance({ viewDistance })
    this.#enter(worldState, entityId)
  }

  respawn ({ worldState }) {
    this.#enter(worldState, this.#client.entity.id)
  }

  game_state_change ({ reason, gameMode }) {
    if (reason === 'level_chunks_load_start') this.#awaitingTerrain = true
    if (reason === 'change_game_mode') this.#setGameMode(entryAt(GAME_MODES, gameMode, 'game mode'))
    this.#client.sky.gameEvent(reason, gameMode)
  }

  set_ticking_state ({ is_frozen: isFrozen }) {
    this.paused = isFrozen
  }

  abilities ({ flags }) {
    this.flying = Boolean(flags & 0x02)
  }

  update_health ({ health, food }) {
    demand(health > 0, 'the death screen is up, and nothing here leaves it')
    Object.assign(this, { health, food })
  }

  spawn_position ({ globalPos }) {
    bare(globalPos.dimensionName)
  }

  initialize_world_border ({ x, z, oldDiameter, newDiameter, speed }) {
    demand(oldDiameter > 0 && newDiameter > 0 && speed >= 0, 'the border is inside out')
    this.border = { x, z, size: speed ? oldDiameter : newDiameter, target: newDiameter, ticks: speed }
  }

  world_border_center ({ x, z }) {
    Object.assign(demand(this.border, 'there is no border yet'), { x, z })
  }

  world_border_size ({ diameter }) {
    this.world_border_lerp_size({ oldDiameter: diameter, newDiameter: diameter, speed: 0 })
  }

  world_border_lerp_size (packet) {
    this.initialize_world_border({ ...demand(this.border, 'there is no border yet'), ...packet })
  }

  sound_effect ({ sound: { soundId, data } }) {
    const known = this.#client.version.ids.sound_event
    const name = data ? bare(data.soundName) : entryAt(known, soundId, 'sound')
    // A name in another namespace may be a resource pack's.
    demand(name.includes(':') || known.includes(name), `there is no sound ${name}`)
    this.sounds.push(name)
  }

  world_particles ({ particle: { type, data } }) {
    if (BLOCK_PARTICLES.includes(type)) this.#client.version.state(data)
    this.particles.push(type)
  }

  world_event ({ effectId, data }) {
    if (effectId === BLOCK_BROKEN) this.particles.push(`broken ${this.#client.version.state(data).name}`)
  }

  // From 26.4 the knockback comes in add_entity_motion.
  explosion ({ explosionParticle, sound, playerKnockback }) {
    if (explosionParticle) this.world_particles({ particle: explosionParticle })
    if (sound) this.sound_effect({ sound })
    if (playerKnockback) this.#client.entity.velocity.add(playerKnockback)
  }

  experience ({ experienceBar: progress, level }) {
    demand(progress >= 0 && progress < 1 && level >= 0, 'the experience bar is out of range')
    this.xp = { level, progress }
  }

  difficulty () {}
  statistics () {}
  simulation_distance () {}

  // The player is always new. The chunks, the entities, the weather and the border are new only in another level.
  #enter ({ dimension, name, gamemode }, entityId) {
    const { registries, sky, terrain, entities, windows, movement, act, ticks } = this.#client
    const type = registries.entry('dimension_type', dimension).body
    if (bare(name) !== this.name) {
      this.name = bare(name)
      this.border = null
      this.paused = false
      terrain.reset(type.min_y, type.height)
      sky.reset()
      entities.reset()
      act.reset()
    }
    entities.spawnSelf(entityId)
    windows.reset()
    movement.reset()
    this.#setGameMode(gamemode)
    Object.assign(this, { loaded: false, health: 20, food: 20, xp: { level: 0, progress: 0 } })
    this.#loadingSince = ticks
    this.#awaitingTerrain = false
  }

  #setGameMode (mode) {
    this.gameMode = mode
    if (mode !== 'creative') this.flying = mode === 'spectator'
  }

  #missing () {
    const { movement, terrain, entity } = this.#client
    if (!this.#awaitingTerrain) return 'game event 13'
    if (!movement.placed) return 'a position'
    if (this.gameMode !== 'spectator' && !terrain.canDraw(entity.position)) return 'the chunks around the player'
    return null
  }
}

module.exports = { GAME_MODES, Level }
