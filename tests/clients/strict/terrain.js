// The chunk cache.
const { Vec3 } = require('vec3')
const { readSections } = require('./sections')
const { demand } = require('./rules')
const { plainText } = require('./text')

const CACHE_MARGIN = 3
const LIGHT_BYTES = 2048
const NEIGHBOURS = [-1, 0, 1]

// These are drawn by their block entities alone.
const CHESTS = new Set(['chest', 'trapped_chest', 'ender_chest'])

class Terrain {
  chunks = new Map() // "x,z" -> sections
  lids = new Map() // "x,y,z" -> viewers
  blockEntities = new Map() // "x,z" -> as sent
  grills = new Map() // "x,y,z" -> a campfire's data, as last updated
  signs = new Map() // "x,y,z" -> the lines of its front and back, as last updated
  editedSign = null
  #light = new Map() // "x,z" -> the mask and arrays of the sky, and of blocks
  #client
  #minY
  #height
  #center
  #radius

  constructor (client) {
    this.#client = client
  }

  reset (minY, height) {
    this.#minY = minY
    this.#height = height
    this.#center = { x: 0, z: 0 }
    this.chunks.clear()
    this.lids.clear()
    this.grills.clear()
  }

  // { name, properties }, or null where no chunk is loaded.
  blockAt (point) {
    const { x, y, z } = point.floored()
    const sections = this.#chunk(x >> 4, z >> 4)
    if (!sections) return null
    return this.#client.version.state(sections[(y - this.#minY) >> 4]?.get(x, y, z) ?? 0)
  }

  // Of the sky and of blocks, as the chunk came. A section that was not sent counts as dark.
  lightAt (point) {
    const { x, y, z } = point.floored()
    const cell = (y & 15) << 8 | (z & 15) << 4 | x & 15
    return this.#light.get(`${x >> 4},${z >> 4}`).map(([mask, arrays]) =>
      arrays[setBits(mask).indexOf(((y - this.#minY) >> 4) + 1)]?.[cell >> 1] >> 4 * (cell & 1) & 15)
  }

  // The positions of every loaded block of that name.
  find (name) {
    const wanted = id => this.#client.version.state(id).name === name
    return [...this.chunks].flatMap(([key, sections]) => {
      const [x, z] = key.split(',').map(Number)
      return sections.flatMap((section, index) =>
        section.find(wanted).map(point => point.offset(x * 16, this.#minY + index * 16, z * 16)))
    })
  }

  // A section is first drawn when the eight columns around it are there.
  canDraw (point) {
    const { x, y, z } = point.floored()
    if (y < this.#minY || y >= this.#minY + this.#height) return true
    return NEIGHBOURS.every(dx => NEIGHBOURS.every(dz => this.#chunk((x >> 4) + dx, (z >> 4) + dz)))
  }

  update_view_position ({ chunkX, chunkZ }) {
    this.#center = { x: chunkX, z: chunkZ }
  }

  update_view_distance ({ viewDistance }) {
    this.#radius = Math.max(2, viewDistance) + CACHE_MARGIN
  }

  map_chunk (packet) {
    const { version, registries } = this.#client
    const { x, z, chunkData, heightmaps, blockEntities } = packet
    demand(this.#inCache(x, z), `chunk ${x},${z} is outside the cache around ${this.#center.x},${this.#center.z}`)
    const sections = readSections(chunkData, this.#height / 16, version, registries.size('worldgen/biome'))
    const longs = Math.ceil(256 / Math.floor(64 / Math.ceil(Math.log2(this.#height + 1))))
    for (const { type, data } of heightmaps) demand(data.length === longs, `the heightmap ${type} has ${data.length} longs`)
    this.#checkLight('sky', packet.skyLightMask, packet.emptySkyLightMask, packet.skyLight)
    this.#checkLight('block', packet.blockLightMask, packet.emptyBlockLightMask, packet.blockLight)
    const { skyLightMask, skyLight, blockLightMask, blockLight } = packet
    this.#light.set(`${x},${z}`, [[skyLightMask, skyLight], [blockLightMask, blockLight]])
    this.#checkChests(sections, blockEntities)
    this.chunks.set(`${x},${z}`, sections)
    this.blockEntities.set(`${x},${z}`, blockEntities)
  }

  unload_chunk ({ chunkX, chunkZ }) {
    this.chunks.delete(`${chunkX},${chunkZ}`)
    this.#light.delete(`${chunkX},${chunkZ}`)
  }

  block_change ({ location: { x, y, z }, type }) {
    this.#client.version.state(type)
    this.#chunk(x >> 4, z >> 4)?.[(y - this.#minY) >> 4]?.set(x, y, z, type)
  }

  multi_block_change ({ chunkCoordinates: { x, y, z }, records }) {
    for (const record of records.map(Number)) {
      const location = { x: x * 16 + (record >> 8 & 15), y: y * 16 + (record & 15), z: z * 16 + (record >> 4 & 15) }
      this.block_change({ location, type: Math.floor(record / 4096) })
    }
  }

  block_action ({ location: { x, y, z }, byte1, byte2, blockId }) {
    if (CHESTS.has(blockId) && byte1 === 1) this.lids.set(`${x},${y},${z}`, byte2)
  }

  // The food on a campfire, by its slots.
  grillAt ({ x, y, z }) {
    return this.grills.get(`${x},${y},${z}`).Items.reduce((food, { Slot, id }) => Object.assign(food, { [Slot]: id }), [])
  }

  tile_entity_data ({ location, action: type, nbtData }) {
    if (type === 'campfire') {
      demand(this.blockAt(new Vec3(location.x, location.y, location.z))?.name.endsWith('campfire'), 'there is no campfire there')
      return this.grills.set(`${location.x},${location.y},${location.z}`, nbtData)
    }
    demand(this.#signAt(location) === type, `there is no ${type} there`)
    const [front, back] = [nbtData.front_text, nbtData.back_text].map(side => side.messages.map(plainText))
    demand(front.length === 4 && back.length === 4, 'a side of a sign has four lines')
    this.signs.set(`${location.x},${location.y},${location.z}`, { front, back })
  }

  open_sign_entity (packet) {
    demand(this.#signAt(packet.location), 'there is no sign there')
    this.editedSign = packet
  }

  block_break_animation () {}
  chunk_batch_start () {}

  chunk_batch_finished () {
    this.#client.send('chunk_batch_received', { chunksPerTick: 25 })
  }

  #signAt ({ x, y, z }) {
    return this.blockAt(new Vec3(x, y, z))?.name.match(/(hanging_)?sign$/)?.[0]
  }

  #inCache (x, z) {
    return Math.max(Math.abs(x - this.#center.x), Math.abs(z - this.#center.z)) <= this.#radius
  }

  #chunk (x, z) {
    return this.#inCache(x, z) && this.chunks.get(`${x},${z}`)
  }

  // Light has one more section below the world and one above.
  #checkLight (kind, mask, emptyMask, arrays) {
    const lit = setBits(mask)
    const beyond = [...lit, ...setBits(emptyMask)].find(bit => bit >= this.#height / 16 + 2)
    demand(beyond === undefined, `the ${kind} light mask has bit ${beyond}`)
    demand(lit.length === arrays.length, `${arrays.length} ${kind} light arrays for ${lit.length} sections`)
    for (const { length } of arrays) demand(length === LIGHT_BYTES, `a ${kind} light array has ${length} bytes`)
  }

  #checkChests (sections, blockEntities) {
    const nameOf = id => this.#client.version.state(id).name
    const listed = new Map(blockEntities.map(({ x, y, z, type }) => [`${x},${y},${z}`, type]))
    sections.forEach((section, index) => {
      for (const { x, y, z } of section.find(id => CHESTS.has(nameOf(id)))) {
        const key = `${x},${this.#minY + index * 16 + y},${z}`
        demand(listed.get(key) === nameOf(section.get(x, y, z)), `the chest at ${key} has no block entity`)
      }
    })
  }
}

// A mask is big-endian longs up to 26.2, and bytes from 26.3; the low bits come first in both.
function setBits (mask) {
  const bytes = Array.isArray(mask) ? mask.flatMap(long => [...long].reverse()) : [...mask]
  return Array.from({ length: bytes.length * 8 }, (_, bit) => bit).filter(bit => bytes[bit >> 3] >> (bit & 7) & 1)
}

module.exports = { Terrain }
