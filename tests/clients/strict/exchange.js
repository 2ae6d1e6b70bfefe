// The key exchange of 26.4, for either side. After the game's SessionKeyExchange, SessionKeys and
// StreamCryptoUtils in snapshot 9, with which Velocity agrees.
const crypto = require('node:crypto')
const { demand } = require('./rules')

const FIXED_SALT = Buffer.from('2c57d311d9daf28773382f892c0a48fc5e4ac355533c9a90', 'hex')
const SERVER_ID_BYTES = 25
const DER = { format: 'der', type: 'spki' }

class KeyPair {
  #privateKey

  constructor (privateKey = crypto.generateKeyPairSync('x25519').privateKey) {
    this.#privateKey = privateKey
    this.publicKey = crypto.createPublicKey(privateKey).export(DER)
  }

  secretWith (theirs) {
    const publicKey = crypto.createPublicKey({ key: theirs, ...DER })
    demand(publicKey.asymmetricKeyType === 'x25519', `the public key is ${publicKey.asymmetricKeyType}, not x25519`)
    return crypto.diffieHellman({ privateKey: this.#privateKey, publicKey })
  }
}

// `server` and `player` are { name, publicKey }, and `salt` is a BigInt.
// Gives { toClient, toServer, signature, serverId }, where each direction is { key, iv }.
function sessionOf (secret, { protocol, salt, shouldAuthenticate, server, player }) {
  const numbers = Buffer.alloc(12)
  numbers.writeInt32BE(protocol)
  numbers.writeBigInt64BE(salt, 4)
  const [protocolBytes, saltBytes] = [numbers.subarray(0, 4), numbers.subarray(4)]
  const derive = (info, size) => Buffer.from(crypto.hkdfSync('sha256', secret, Buffer.concat([saltBytes, FIXED_SALT]), info, size))
  const names = `a=${server.name};b=${player.name}`

  const signature = sign(derive(`verify;${names}`, 32), [
    protocolBytes, saltBytes, Buffer.of(shouldAuthenticate ? 1 : 2), server.name, server.publicKey, player.name, player.publicKey
  ])
  const serverId = sign(derive(`authenticate;${names}`, 32), [server.publicKey, player.publicKey])
  const ivs = javaRandomBytes(javaHashCode(signature), 32)
  return {
    toClient: { key: derive(`a_to_b;${names};protocol=${protocol}`, 16), iv: ivs.subarray(0, 16) },
    toServer: { key: derive(`b_to_a;${names};protocol=${protocol}`, 16), iv: ivs.subarray(16) },
    signature,
    serverId: base32hex(serverId.subarray(0, SERVER_ID_BYTES))
  }
}

function sign (key, [first, ...others]) {
  return others.reduce((mac, part) => mac.update('+').update(part), crypto.createHmac('sha256', key).update(first)).digest()
}

// For whole groups of five bytes.
function base32hex (bytes) {
  return BigInt(`0x${bytes.toString('hex')}`).toString(32).toUpperCase().padStart(bytes.length * 8 / 5, '0')
}

// Arrays.hashCode
function javaHashCode (bytes) {
  return Int8Array.from(bytes).reduce((hash, byte) => Math.imul(hash, 31) + byte | 0, 1)
}

// new Random(seed).nextBytes
function javaRandomBytes (seed, size) {
  const multiplier = 0x5deece66dn
  const bytes = Buffer.alloc(size)
  let state = BigInt(seed) ^ multiplier
  for (let offset = 0; offset < size; offset += 4) {
    state = BigInt.asUintN(48, state * multiplier + 11n)
    bytes.writeUInt32LE(Number(state >> 16n), offset)
  }
  return bytes
}

module.exports = { KeyPair, sessionOf }
