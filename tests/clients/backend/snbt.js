// Command text: SNBT, NBT paths, and items. Tags are plain values, and a boolean is 0 or 1.
const SUFFIXES = { Slot: 'b', amplifier: 'b', Pos: 'd', Rotation: 'f', XpP: 'f' }

class Scanner {
  constructor (text) {
    this.rest = text
  }

  // The match, or undefined.
  try (pattern) {
    const found = new RegExp(`^(?:${pattern.source})`).exec(this.rest)?.[0]
    if (found !== undefined) this.rest = this.rest.slice(found.length)
    return found
  }

  need (pattern) {
    const found = this.try(pattern)
    if (found === undefined) throw new Error(`expected ${pattern} at "${this.rest}"`)
    return found
  }

  // Up to a space that is outside brackets and quotes.
  word () {
    let [word, depth] = ['', 0]
    while (this.rest && (depth || this.rest[0] !== ' ')) {
      const part = this.need(/"(?:\\.|[^"\\])*"|[^"]/)
      depth += '[{'.includes(part) - ']}'.includes(part)
      word += part
    }
    this.try(/ /)
    return word
  }

  string () {
    return this.rest[0] === '"' ? JSON.parse(this.need(/"(?:\\.|[^"\\])*"/)) : this.need(/[\w+-]+/)
  }

  until (end, read) {
    const entries = []
    while (this.try(end) === undefined) {
      if (entries.length) this.need(/,/)
      entries.push(read())
    }
    return entries
  }

  value () {
    if (this.try(/\{/)) return Object.fromEntries(this.until(/\}/, () => [this.string(), this.need(/:/) && this.value()]))
    if (this.try(/\[(I;)?/)) return this.until(/\]/, () => this.value())
    const simple = this.try(/true|false|-?[\d.]+[bsdfL]?/)
    return simple ? { true: 1, false: 0 }[simple] ?? parseFloat(simple) : this.string()
  }
}

const parse = text => new Scanner(text).value()

function print (value, key) {
  if (Array.isArray(value)) return `[${value.map(each => print(each, key)).join(', ')}]`
  if (typeof value === 'object') return `{${Object.entries(value).map(([key, each]) => `${key}: ${print(each, key)}`).join(', ')}}`
  if (typeof value === 'string') return JSON.stringify(value)
  return 'df'.includes(SUFFIXES[key]) && Number.isInteger(value) ? `${value}.0${SUFFIXES[key]}` : `${value}${SUFFIXES[key] ?? ''}`
}

function matches (pattern, value) {
  if (typeof pattern !== 'object') return pattern === value
  if (Array.isArray(pattern)) return String(pattern) === String(value)
  return typeof value === 'object' && Object.entries(pattern).every(([key, each]) => matches(each, value?.[key]))
}

// Each place that a path leads to, as [parent, key]. With `create`, missing compounds are made.
function locate (root, path, create = false) {
  const scanner = new Scanner(path)
  let places = [[{ root }, 'root']]
  while (scanner.rest) {
    const parents = places.map(([parent, key]) => create ? parent[key] ??= {} : parent[key]).filter(Boolean)
    if (scanner.rest[0] === '{') {
      const wanted = scanner.value()
      places = places.filter(([parent, key]) => matches(wanted, parent[key]))
    } else if (scanner.try(/\[/)) {
      const wanted = scanner.rest[0] === ']' ? {} : scanner.value()
      const isWanted = (entry, index) => typeof wanted === 'number' ? index === wanted : matches(wanted, entry)
      places = parents.flatMap(list => list.flatMap((entry, index) => isWanted(entry, index) ? [[list, index]] : []))
      scanner.need(/\]/)
    } else {
      scanner.try(/\./)
      const key = scanner.string()
      places = parents.map(parent => [parent, key])
    }
  }
  return places.filter(([parent, key]) => create || parent[key] !== undefined)
}

// A test of stacks, such as *[weapon|item_model="minecraft:bow",!tool]. `defaults` gives an item's own components.
function parsePredicate (text, defaults) {
  const scanner = new Scanner(text)
  const id = scanner.try(/\*/) ? undefined : `minecraft:${scanner.need(/\w+/)}`
  const term = () => {
    const [isNegated, key, wanted] = [scanner.try(/!/), `minecraft:${scanner.need(/\w+/)}`, scanner.try(/[=~]/) && scanner.value()]
    return components => (key in components && (wanted === undefined || matches(wanted, components[key]))) === !isNegated
  }
  const alternatives = () => [term(), ...scanner.try(/\|/) ? alternatives() : []]
  const tests = scanner.try(/\[/) ? scanner.until(/\]/, alternatives) : []
  scanner.need(/$/)
  return stack => Boolean(stack) && (id ?? stack.id) === stack.id &&
    tests.every(terms => terms.some(test => test({ ...defaults(stack.id), ...stack.components })))
}

// A stack without a count.
function parseItem (text) {
  const scanner = new Scanner(text)
  const id = { id: `minecraft:${scanner.need(/\w+/)}` }
  const component = () => [`minecraft:${scanner.need(/\w+/)}`, scanner.need(/=/) && scanner.value()]
  const components = scanner.try(/\[/) ? { components: Object.fromEntries(scanner.until(/\]/, component)) } : {}
  scanner.need(/$/)
  return { ...id, ...components }
}

module.exports = { Scanner, locate, matches, parse, parseItem, parsePredicate, print }
