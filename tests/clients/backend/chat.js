// One player's chat and commands, with vanilla's counts of the messages seen and signed.
const { text } = require('../selftest/script')

// Like a real one, it covers the text and the message's place in the chain, and no addressee.
function signatureOf (index, message) {
  return Buffer.alloc(256, `${index} ${message}\0`)
}

class Chat {
  typed = [] // the commands that reached us
  unacknowledged = 0 // signed messages of others
  hasSession = false
  #player
  #nextIndex = 0 // NaN once the chain is broken

  constructor (player) {
    this.#player = player
  }

  on_chat_session_update () {
    if (this.#player.isForwarded) this.hasSession = true
    else this.#player.kick('Invalid signature for profile public key')
  }

  on_message_acknowledgement ({ count }) {
    if ((this.unacknowledged -= count) < 0) this.#player.kick('Chat message validation failure')
  }

  on_chat_message ({ message, signature, offset }) {
    const { world, name } = this.#player
    this.on_message_acknowledgement({ count: offset })
    if (this.#accepts(message, signature)) world.broadcast('system_chat', { content: text(`<${name}> ${message}`) })
  }

  on_chat_command ({ command }) {
    this.#run(command, undefined)
  }

  on_chat_command_signed ({ command, argumentSignatures, messageCount }) {
    this.on_message_acknowledgement({ count: messageCount })
    this.#run(command, argumentSignatures.find(({ argumentName }) => argumentName === 'message')?.signature)
  }

  // On Paper, a plugin has taken the plain /msg, and its version has no signed argument.
  #run (command, signature) {
    const { world, name } = this.#player
    const whisper = world.backend.options.paper ? /^minecraft:msg (\S+) (.*)/ : /^msg (\S+) (.*)/
    const [, target, message] = whisper.exec(command) ?? []
    this.typed.push(command)
    if (!target && signature) this.#nextIndex = NaN
    if (!target || !this.#accepts(message, signature)) return
    const addressee = world.players.get(target)
    if (addressee) addressee.send('system_chat', { content: text(`${name} whispers to you: ${message}`) })
    else this.#tell('No player was found (argument.entity.notfound.player)')
  }

  #accepts (message, signature) {
    if (!this.hasSession && !this.#player.world.backend.options.secureChat) return true
    if (!this.hasSession || !signature) return this.#tell('Chat disabled due to missing profile public key')
    if (signature.equals(signatureOf(this.#nextIndex++, message))) return true
    this.#nextIndex = NaN
    return this.#tell('Chat disabled due to broken chain')
  }

  #tell (line) {
    this.#player.send('system_chat', { content: text(line) })
  }
}

module.exports = { Chat, signatureOf }
