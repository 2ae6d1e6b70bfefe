// Packets to bytes and back: length prefixes, compression and encryption.
const { createCipheriv, createDecipheriv } = require('node:crypto')
const { deflateSync, inflateSync } = require('node:zlib')
const { readVarint, varint } = require('./codec')
const { demand } = require('./rules')

const MAX_LENGTH_BYTES = 3
const MAX_INFLATED = 8 * 1024 * 1024

class Frames {
  threshold = -1
  #pending = Buffer.alloc(0)
  #cipher
  #decipher

  // Received, and not yet part of a packet that was handed out.
  get unread () {
    return this.#pending.length
  }

  // Up to 26.3, one secret is the key and the IV of both directions.
  encrypt (secret) {
    const both = { key: secret, iv: secret }
    this.encryptEach({ outbound: both, inbound: both })
  }

  encryptEach ({ outbound, inbound }) {
    this.#cipher = createCipheriv('aes-128-cfb8', outbound.key, outbound.iv)
    this.#decipher = createDecipheriv('aes-128-cfb8', inbound.key, inbound.iv)
  }

  wrap (packet) {
    const body = this.threshold < 0 ? packet : this.#deflated(packet)
    const frame = Buffer.concat([varint(body.length), body])
    return this.#cipher?.update(frame) ?? frame
  }

  // Lazy, since a packet may turn compression on for the next.
  * unwrap (bytes) {
    this.#pending = Buffer.concat([this.#pending, this.#decipher?.update(bytes) ?? bytes])
    while (this.#pending.some(byte => byte < 0x80)) {
      const { value: length, size } = readVarint(this.#pending, 0)
      demand(size <= MAX_LENGTH_BYTES && length > 0, `a frame claims ${length} bytes`)
      if (this.#pending.length < size + length) return
      const body = this.#pending.subarray(size, size + length)
      this.#pending = this.#pending.subarray(size + length)
      yield this.threshold < 0 ? body : this.#inflated(body)
    }
  }

  #deflated (packet) {
    const large = packet.length >= this.threshold
    return Buffer.concat(large ? [varint(packet.length), deflateSync(packet)] : [varint(0), packet])
  }

  #inflated (body) {
    const { value: length, size } = readVarint(body, 0)
    if (length === 0) return body.subarray(size)
    demand(length >= this.threshold && length <= MAX_INFLATED, `a compressed packet may not have ${length} bytes`)
    const packet = inflateSync(body.subarray(size))
    demand(packet.length === length, `a packet inflates to ${packet.length} bytes, not ${length}`)
    return packet
  }
}

module.exports = { Frames }
