// The weather and the time of day, as the game's ClientPacketListener and ClientClockManager keep them.
const { demand } = require('./rules')

const DAY_TICKS = 24000

class Sky {
  rain = 0
  #thunder = 0
  #clock = { ticks: 0, rate: 1 } // the overworld's, which runs until it is stopped
  #client

  constructor (client) {
    this.#client = client
  }

  get thunder () { return this.#thunder * this.rain }
  get time () { return (Math.floor(this.#clock.ticks) % DAY_TICKS + DAY_TICKS) % DAY_TICKS }

  // A new level. From 26.1 the clocks belong to the connection.
  reset () {
    this.rain = this.#thunder = 0
    if (!this.#client.version.since('26.1')) this.#clock = { ticks: 0, rate: 1 }
  }

  tick () {
    this.#clock.ticks += this.#clock.rate
  }

  // The start and the stop set the level from which a server would fade, so alone each does the opposite.
  gameEvent (reason, value) {
    if (reason === 'start_raining') this.rain = 0
    if (reason === 'stop_raining') this.rain = 1
    if (reason === 'rain_level_change') this.rain = checkedLevel(value)
    if (reason === 'thunder_level_change') this.#thunder = checkedLevel(value)
  }

  update_time ({ time, tickDayTime, clockUpdates }) {
    if (!clockUpdates) this.#clock = { ticks: Number(time), rate: Number(tickDayTime) }
    for (const { id, totalTicks, partialTick, rate } of clockUpdates ?? []) {
      const { name } = this.#client.registries.entry('world_clock', id)
      if (name === 'overworld') this.#clock = { ticks: totalTicks + partialTick, rate }
    }
  }
}

function checkedLevel (level) {
  demand(level >= 0 && level <= 1, `a weather level of ${level} is out of range`)
  return level
}

module.exports = { Sky }
