// RCON as vanilla has it: one read of at most 1,460 bytes must be exactly one packet.
const MAX_READ = 1460
const PIECE = 4096
const [REPLY, COMMAND, LOGIN] = [0, 2, 3]

function serveRcon (backend, socket) {
  let isAdmitted = false
  const send = (id, type, text) => {
    const packet = Buffer.concat([Buffer.alloc(12), Buffer.from(`${text}\0\0`)])
    ;[packet.length - 4, id, type].forEach((value, index) => packet.writeInt32LE(value, 4 * index))
    socket.write(packet)
  }
  socket.on('data', data => backend.guard(() => {
    if (data.length < 14 || data.length > MAX_READ || data.readInt32LE(0) !== data.length - 4) {
      socket.destroy()
      throw new Error(`a read of ${data.length} bytes is not one RCON packet`)
    }
    const [id, type, text] = [data.readInt32LE(4), data.readInt32LE(8), data.subarray(12, -2).toString()]
    if (type === LOGIN) isAdmitted = text === backend.options.password
    if (type === LOGIN || !isAdmitted) return send(isAdmitted ? id : -1, COMMAND, '')
    if (type !== COMMAND) return send(id, REPLY, `Unknown request ${type.toString(16)}`)
    backend.commands.push(text)
    const reply = backend.garble(backend.intercept(text) ?? backend.command(text), text)
    for (let start = 0; start < (reply.length || 1); start += PIECE) send(id, REPLY, reply.slice(start, start + PIECE))
  }))
}

module.exports = { serveRcon }
