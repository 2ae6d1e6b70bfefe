// What is drawn over the world: chat, titles, boss bars and the scoreboard. It outlives a respawn.
const { demand, entryAt } = require('./rules')
const { plainText } = require('./text')

const OBJECTIVE_ACTIONS = ['add', 'remove', 'change']
const BOSS_BAR_ACTIONS = ['add', 'remove', 'progress', 'title', 'style', 'flags']
const BOSS_BAR_COLORS = ['pink', 'blue', 'red', 'green', 'yellow', 'purple', 'white']
const BOSS_BAR_NOTCHES = ['none', '6', '10', '12', '20']
const NUMBER_FORMATS = ['blank', 'styled', 'fixed']
const SIDEBAR = 1
const SIDEBAR_LINES = 15

class Hud {
  chat = []
  actionBars = []
  titles = []
  subtitles = []
  bossBars = new Map() // uuid -> { title, progress, color }
  teamsByName = new Map() // { collisionRule, members }
  #objectives = new Map()
  #displayed = new Map()

  // { title, lines } from the top down, or null.
  get sidebar () {
    const objective = this.#displayed.get(SIDEBAR)
    if (!objective || this.#objectives.get(objective.name) !== objective) return null
    const scores = [...objective.scores.values()].filter(({ owner }) => !owner.startsWith('#'))
    scores.sort((a, b) => b.value - a.value || a.owner.localeCompare(b.owner))
    return { title: objective.title, lines: scores.slice(0, SIDEBAR_LINES).map(({ text }) => text) }
  }

  system_chat ({ content, isActionBar }) {
    (isActionBar ? this.actionBars : this.chat).push(plainText(content))
  }

  action_bar ({ text }) { this.actionBars.push(plainText(text)) }
  set_title_text ({ text }) { this.titles.push(plainText(text)) }
  set_title_subtitle ({ text }) { this.subtitles.push(plainText(text)) }
  set_title_time () {}
  clear_titles () {}

  boss_bar ({ entityUUID: uuid, action: code, title, health: progress, color, dividers }) {
    const action = entryAt(BOSS_BAR_ACTIONS, code, 'action')
    if (action === 'remove') return this.bossBars.delete(uuid)
    if (action === 'add') this.bossBars.set(uuid, {})
    const bar = demand(this.bossBars.get(uuid), `there is no boss bar ${uuid}`)
    if (title !== undefined) bar.title = plainText(title)
    if (progress !== undefined) {
      demand(progress >= 0 && progress <= 1, `a progress of ${progress} is drawn outside the bar`)
      bar.progress = progress
    }
    if (color !== undefined) {
      bar.color = entryAt(BOSS_BAR_COLORS, color, 'colour')
      entryAt(BOSS_BAR_NOTCHES, dividers, 'notch style')
    }
  }

  scoreboard_objective ({ name, action: code, displayText, ...format }) {
    const action = entryAt(OBJECTIVE_ACTIONS, code, 'action')
    if (action === 'add') {
      demand(!this.#objectives.has(name), `the objective ${name} exists already`)
      this.#objectives.set(name, { name, scores: new Map() })
    }
    const objective = this.#objective(name)
    if (action === 'remove') return this.#objectives.delete(name)
    checkNumberFormat(format)
    objective.title = plainText(displayText)
  }

  scoreboard_display_objective ({ position, name }) {
    this.#displayed.set(position, name && this.#objective(name))
  }

  scoreboard_score ({ itemName: owner, scoreName, value, display_name: shown, ...format }) {
    checkNumberFormat(format)
    this.#objective(scoreName).scores.set(owner, { owner, value, text: plainText(shown ?? owner) })
  }

  reset_score ({ entity_name: owner, objective_name: name }) {
    for (const { scores } of name ? [this.#objective(name)] : this.#objectives.values()) scores.delete(owner)
  }

  teams ({ team: name, mode, players = [], ...look }) {
    if (mode === 'add') {
      demand(!this.teamsByName.has(name), `the team ${name} exists already`)
      this.teamsByName.set(name, { members: new Set() })
    }
    const team = demand(this.teamsByName.get(name), `there is no team ${name}`)
    if (mode === 'remove') this.teamsByName.delete(name)
    if (mode === 'add' || mode === 'change') {
      team.prefix = [look.name, look.prefix, look.suffix].map(plainText)[1]
      team.collisionRule = look.collisionRule
    }
    for (const player of players) {
      if (mode === 'leave') {
        demand(team.members.delete(player), `${player} is not in the team ${name}`)
      } else {
        for (const { members } of this.teamsByName.values()) members.delete(player)
        team.members.add(player)
      }
    }
  }

  #objective (name) {
    return demand(this.#objectives.get(name), `there is no objective ${name}`)
  }
}

function checkNumberFormat ({ number_format: format, styling }) {
  if (format !== undefined && entryAt(NUMBER_FORMATS, format, 'number format') === 'fixed') plainText(styling)
}

module.exports = { Hud }
