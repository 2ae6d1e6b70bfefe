// The sections of a chunk packet, after ViaVersion's ChunkSectionType26_1 and PaletteType1_21_5.
const { Vec3 } = require('vec3')
const { Cursor } = require('./nbt')
const { demand, entryAt } = require('./rules')

const BLOCKS = { what: 'block', length: 4096, minBits: 4, maxBits: 8 }
const BIOMES = { what: 'biome', length: 64, minBits: 1, maxBits: 3 }
// One for each block: the game's Strategy.createForBiomes.
const BIOMES_26_4 = { what: 'biome', length: 4096, minBits: 1, maxBits: 8 }

function readSections (bytes, count, version, biomeCount) {
  const cursor = new Cursor(bytes)
  const sections = Array.from({ length: count }, () => {
    const solids = cursor.short()
    const fluids = version.since('26.1') ? cursor.short() : null
    const section = new Section(readContainer(cursor, BLOCKS, version.stateCount))
    readContainer(cursor, version.since('26.4') ? BIOMES_26_4 : BIOMES, biomeCount)
    const realSolids = section.count(id => !version.state(id).isAir)
    const realFluids = section.count(id => version.state(id).hasFluid)
    demand(solids === realSolids, `a section claims ${solids} blocks and has ${realSolids}`)
    demand(fluids === null || fluids === realFluids, `a section claims ${fluids} fluids and has ${realFluids}`)
    return section
  })
  demand(cursor.offset === bytes.length, `${bytes.length - cursor.offset} bytes follow the last section`)
  return sections
}

// One id if all are alike, otherwise an array.
function readContainer (cursor, { what, length, minBits, maxBits }, idCount) {
  const checked = id => {
    demand(id >= 0 && id < idCount, `${what} id ${id} is out of range`)
    return id
  }
  const bits = cursor.byte()
  if (bits === 0) return checked(cursor.varint())
  const direct = bits > maxBits
  demand(direct ? bits === Math.ceil(Math.log2(idCount)) : bits >= minBits, `a ${what} container has ${bits} bits`)
  const size = direct ? 0 : cursor.varint()
  demand(size <= 1 << bits, `a palette of ${size} does not fit ${bits} bits`)
  const palette = Array.from({ length: size }, () => checked(cursor.varint()))
  const perLong = Math.floor(64 / bits)
  const longs = cursor.take(8 * Math.ceil(length / perLong))
  const ids = new Uint16Array(length)
  for (let offset = 0, index = 0; index < length; offset += 8) {
    const high = longs.readInt32BE(offset)
    const low = longs.readInt32BE(offset + 4)
    for (let nth = 0; nth < perLong && index < length; nth++) {
      const value = bitsOf(high, low, nth * bits, bits)
      ids[index++] = direct ? checked(value) : palette[value] ?? entryAt(palette, value, 'palette index')
    }
  }
  return ids
}

function bitsOf (high, low, shift, bits) {
  const shifted = shift >= 32 ? high >>> (shift - 32) : low >>> shift | (shift && high << (32 - shift))
  return shifted & ((1 << bits) - 1)
}

class Section {
  #ids

  constructor (ids) {
    this.#ids = ids
  }

  get (x, y, z) {
    return this.#uniform ? this.#ids : this.#ids[indexOf(x, y, z)]
  }

  set (x, y, z, id) {
    this.#ids = this.#array()
    this.#ids[indexOf(x, y, z)] = id
  }

  count (wanted) {
    if (this.#uniform) return wanted(this.#ids) ? BLOCKS.length : 0
    const ids = this.#ids
    let count = 0
    for (let at = 0, isWanted; at < ids.length; at++) {
      if (at === 0 || ids[at] !== ids[at - 1]) isWanted = wanted(ids[at])
      if (isWanted) count++
    }
    return count
  }

  find (wanted) {
    if (!this.count(wanted)) return []
    return [...this.#array()].flatMap((id, at) => wanted(id) ? [new Vec3(at & 15, at >> 8, at >> 4 & 15)] : [])
  }

  get #uniform () {
    return typeof this.#ids === 'number'
  }

  #array () {
    return this.#uniform ? new Uint16Array(BLOCKS.length).fill(this.#ids) : this.#ids
  }
}

const indexOf = (x, y, z) => (y & 15) << 8 | (z & 15) << 4 | x & 15

module.exports = { readSections }
