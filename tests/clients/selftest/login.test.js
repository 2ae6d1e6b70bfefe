// The strict client's side of a login, and its options.
const assert = require('node:assert/strict')
const crypto = require('node:crypto')
const { once } = require('node:events')
const http = require('node:http')
const { json } = require('node:stream/consumers')
const { test } = require('node:test')
const { setTimeout: sleep } = require('node:timers/promises')
const { KeyPair, sessionOf } = require('../strict/exchange')
const { RELEASES } = require('../strict/version')
const { SELF, Script, success } = require('./script')

const hex = text => Buffer.from(text, 'hex')
const names = script => script.sent.map(({ name, params }) => params.channel ?? name)

function keyPair (raw) {
  const key = hex(`302e020100300506032b656e04220420${raw}`)
  return new KeyPair(crypto.createPrivateKey({ key, format: 'der', type: 'pkcs8' }))
}

test("both sides of the key exchange give BungeeOxide's test vector", () => {
  const server = keyPair('01080f161d242b323940474e555c636a71787f868d949ba2a9b0b7bec5ccd3da')
  const player = keyPair('40474e555c636a71787f868d949ba2a9b0b7bec5ccd3dae1e8eff6fd040b1219')
  const terms = {
    protocol: 1073742172,
    salt: -5047293836101632921n,
    shouldAuthenticate: true,
    server: { name: 'server', publicKey: server.publicKey },
    player: { name: 'Notch', publicKey: player.publicKey }
  }
  for (const secret of [server.secretWith(player.publicKey), player.secretWith(server.publicKey)]) {
    assert.deepEqual(sessionOf(secret, terms), {
      toClient: { key: hex('e2662a9cce27090e02a3bd6388233922'), iv: hex('2f77d24e029db42c8a79cd80ff5b3091') },
      toServer: { key: hex('47b7204337d1896d706dd295be2a0861'), iv: hex('4afb9e547469152e42a893a6a00f3f24') },
      signature: hex('05f2b5a41911d28b8066cb8a962883e80e5015e284b72832b02795b7db1d5fee'),
      serverId: 'A60GK4BNBBF9HE1FAVJ4G0P061GRH1L5CRHTO7PG'
    })
  }
})

test('26.4: joins the session server, signs, and plays encrypted', async t => {
  const joins = []
  const sessions = http.createServer(async (request, response) => {
    joins.push(await json(request))
    response.writeHead(204, { Connection: 'close' }).end()
  })
  await once(sessions.listen(0, '127.0.0.1'), 'listening')
  t.after(() => sessions.close())
  const script = new Script('26.4', {}, { account: { uuid: SELF.uuid, token: 't', port: sessions.address().port } })
  const session = script.offerKey(true)
  while (!script.last('key') && !script.faults.length) await sleep(1)
  assert.deepEqual([joins[0].serverId, script.last('key').signature], [session().serverId, session().signature])
  const { client, faults } = script.encrypt(session()).join()
  assert.deepEqual([faults, client.login.encrypted, client.ready], [[], true, true])
  assert.deepEqual(names(script).slice(2, 8), ['key', 'options_applied', 'login_acknowledged', 'minecraft:brand', 'minecraft:mod_list', 'settings'])
  assert.deepEqual(script.sent[6].params.data, Buffer.of(0))
})

test('26.4: answers as Velocity between the threshold and compression', () => {
  const script = new Script('26.4', {}, { velocity: { secret: 's', address: '192.0.2.1', uuid: SELF.uuid, skin: 'x' } })
  script.send('compress', { threshold: 0 })
  script.send('login_plugin_request', { messageId: 7, channel: 'velocity:player_info', data: Buffer.of(4) })
  assert.equal(script.last('login_plugin_response').data[32], 4)
  assert.deepEqual([script.join().faults, script.client.ready], [[], true])
})

test('26.4: a threshold alone does not start compression', () => {
  const script = new Script('26.4', { success: packet => { packet.options = {} } })
  const sent = []
  script.client.send = name => sent.push(name)
  script.send('compress', { threshold: 256 })
  script.send('success', success())
  script.tick()
  assert.deepEqual([sent[0], script.client.frames.threshold], ['login_acknowledged', -1])
})

test('26.4: sends a wrong signature when told to', () => {
  const script = new Script('26.4', {}, { signature: 'wrong' })
  const { signature } = script.offerKey()()
  assert.notDeepEqual(script.last('key').signature, signature)
  assert.deepEqual(script.last('key').signature.subarray(0, 31), signature.subarray(0, 31))
})

for (const release of RELEASES) {
  test(`${release}: sends its own host, or the one that it is given`, () => {
    const host = `example.net\x00192.0.2.1\x00${'0'.repeat(32)}\x00[]`
    const hosts = [{}, { host }].map(options => new Script(release, {}, options).last('set_protocol').serverHost)
    assert.deepEqual(hosts, [release === '26.4' ? '127.0.0.1?_id=strict' : '127.0.0.1', host])
  })

  test(`${release}: declines the core pack when told to`, () => {
    assert.deepEqual(new Script(release, {}, { core: 'decline' }).join().last('select_known_packs').packs, [])
  })
}
