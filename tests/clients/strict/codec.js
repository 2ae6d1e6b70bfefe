// minecraft-protocol's codec, with the types that are more forgiving than vanilla replaced.
const minecraftTypes = require('minecraft-protocol/src/datatypes/compiler-minecraft')
const { Compiler: { ProtoDefCompiler }, types: { varint: [readVarint, writeVarint, sizeOfVarint] } } = require('protodef')
require('../lazy_codecs')
const { layoutsOf } = require('./layouts')
const { readNbt } = require('./nbt')
const { demand, entryAt } = require('./rules')

const codecs = new Map()

// `direction` is toClient or toServer.
function codecOf (version, state, direction) {
  const key = `${version.name} ${state} ${direction}`
  if (!codecs.has(key)) codecs.set(key, new Codec(layoutsOf(version), state, direction))
  return codecs.get(key)
}

class Codec {
  #compiled
  #names

  constructor (layouts, state, direction) {
    const compiler = new ProtoDefCompiler()
    compiler.addProtocol(layouts, [state, direction])
    compiler.addTypes(minecraftTypes)
    compiler.addTypes(STRICT_TYPES)
    this.#compiled = compiler.compileProtoDefSync()
    this.#names = namesById(layouts[state][direction].types.packet[1][0].type[1].mappings)
  }

  encode (name, params) {
    demand(this.#names.includes(name), `there is no packet ${name}`)
    return this.#compiled.createPacketBuffer('packet', { name, params })
  }

  nameOf (buffer) {
    return entryAt(this.#names, readVarint(buffer, 0).value, 'packet id')
  }

  decode (buffer) {
    const { value, size } = this.#compiled.read(buffer, 0, 'packet')
    demand(size <= buffer.length, 'the packet ends too soon')
    demand(size === buffer.length, `${buffer.length - size} unread bytes`)
    return value.params
  }
}

// protodef hands back the number when a mapping lacks it.
function strictMapper (compiler, { type, mappings }) {
  const names = namesById(mappings)
  const native = `mapper${Object.keys(compiler.native).length}`
  compiler.native[native] = id => entryAt(names, id, `among ${names[0]} to ${names.at(-1)}, id`)
  return compiler.wrapCode(`const { value, size } = ${compiler.callType(type)}
return { value: native.${native}(value), size }`)
}

function namesById (mappings) {
  const names = []
  for (const [id, name] of Object.entries(mappings)) names[Number(id)] = name
  return names
}

// minecraft-protocol reads a varlong as a varint.
function readVarlong (buffer, offset) {
  let value = 0n
  for (let size = 0; size < 10; size++) {
    const byte = buffer.readUInt8(offset + size)
    value |= BigInt(byte & 0x7f) << BigInt(7 * size)
    if (byte < 0x80) return { value: Number(BigInt.asIntN(64, value)), size: size + 1 }
  }
  throw new Error('a varlong is too long')
}

// A move in 26.3: the on-ground bit and a count of timed steps, or no count and one untimed step.
// From 26.4 a boolean, whether to start at once, comes before timed steps.
function readEntitySteps (buffer, offset, hasStartFlag = false) {
  let { value: header, size } = readVarint(buffer, offset)
  const count = header >> 1
  if (count && hasStartFlag) size++
  const steps = Array.from({ length: count || 1 }, () => {
    if (count) size += readVarint(buffer, offset + size).size
    const [dX, dY, dZ] = [0, 2, 4].map(at => buffer.readInt16BE(offset + size + at))
    size += 6
    return { dX, dY, dZ }
  })
  return { value: steps, size }
}

// Only the client's own tests write these, and they give the bytes.
const RAW = {
  anonymousNbt: readNbt,
  anonOptionalNbt: readOptionalNbt,
  entitySteps: (buffer, offset) => readEntitySteps(buffer, offset),
  flaggedEntitySteps: (buffer, offset) => readEntitySteps(buffer, offset, true)
}
const eachRaw = make => Object.fromEntries(Object.entries(RAW).map(([name, read]) => [name, ['native', make(read)]]))

function readOptionalNbt (buffer, offset) {
  return buffer[offset] === 0 ? { value: undefined, size: 1 } : readNbt(buffer, offset)
}

const STRICT_TYPES = {
  Read: { ...eachRaw(read => read), varlong: ['native', readVarlong], mapper: ['parametrizable', strictMapper] },
  Write: eachRaw(() => (bytes, buffer, offset) => offset + bytes.copy(buffer, offset)),
  SizeOf: eachRaw(() => bytes => bytes.length)
}

function varint (value) {
  const bytes = Buffer.alloc(sizeOfVarint(value))
  writeVarint(value, bytes, 0)
  return bytes
}

module.exports = { codecOf, readVarint, varint }
