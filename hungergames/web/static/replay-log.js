// Reads a replay (docs/hosting/reference/replays.md), and says how things stood at any second.

const FORMAT = 1;
const STEPS_PER_BLOCK = 10;
const DEGREES_PER_STEP = 5;
const TELEPORT_BLOCKS = 12; // between two samples

// Values, each of which holds from its time on.
class Series {
  times = [];
  values = [];

  add(time, value) {
    this.times.push(time);
    this.values.push(value);
  }

  countUpTo(time) {
    let [low, high] = [0, this.times.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.times[middle] <= time) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  at(time) {
    return this.values[this.countUpTo(time) - 1] ?? null;
  }

  between(start, end) {
    return this.values.slice(this.countUpTo(start), this.countUpTo(end));
  }
}

class Player {
  poses = new Series(); // null without a body
  health = new Series();
  held = new Series();
  team = new Series();
  sums = [0, 0, 0, 0];

  constructor(name) {
    this.name = name;
  }

  move(time, steps) {
    const [x, y, z, turn] = (this.sums = this.sums.map((sum, index) => sum + steps[index]));
    this.poses.add(time, { x: x / STEPS_PER_BLOCK, y: y / STEPS_PER_BLOCK, z: z / STEPS_PER_BLOCK, yaw: turn * DEGREES_PER_STEP });
  }

  poseAt(time) {
    const { times, values } = this.poses;
    const next = this.poses.countUpTo(time);
    const [from, to] = [values[next - 1], values[next]];
    if (!from || !to || Math.hypot(to.x - from.x, to.z - from.z) > TELEPORT_BLOCKS) return from ?? null;
    const share = (time - times[next - 1]) / (times[next] - times[next - 1]);
    const mixed = (key) => from[key] + (to[key] - from[key]) * share;
    return { x: mixed("x"), y: mixed("y"), z: mixed("z"), yaw: mixed("yaw") };
  }

  lastPoseAt(time) {
    return this.poseAt(time) ?? this.poses.between(-1, time).findLast(Boolean) ?? this.poses.values.find(Boolean);
  }
}

export class Replay {
  players = [];
  border = new Series();
  mobs = new Series();
  hits = new Series();
  deaths = new Series();
  drops = new Series();
  openedAt = new Map(); // by a chest's place, as text
  seconds = 0;
  isWhole = false;
  #present = [];

  constructor({ format, ticks_per_second, chests, records }) {
    if (format !== FORMAT) throw new Error("a newer release recorded it");
    this.chests = chests;
    for (const [tick, kind, ...fields] of records) this.#read((this.seconds = tick / ticks_per_second), kind, fields);
  }

  #read(time, kind, fields) {
    const [first, second, cause, place] = fields;
    const { players } = this;
    switch (kind) {
      case "player":
        return players.push(new Player(first));
      case "in":
        return (this.#present = [...this.#present, first].sort((a, b) => a - b));
      case "out":
        this.#present = this.#present.filter((number) => number !== first);
        return players[first].poses.add(time, null);
      case "moves":
        return this.#present.forEach((number, index) => players[number].move(time, first.slice(4 * index, 4 * index + 4)));
      case "health":
      case "held":
      case "team":
        return players[first][kind].add(time, second);
      case "border":
      case "mobs":
        return this[kind].add(time, first);
      case "hit":
        return this.hits.add(time, { victim: players[first], attacker: players[second] });
      case "death":
        return this.deaths.add(time, { time, player: players[first], killer: players[second], cause, place });
      case "drop":
        return this.drops.add(time, first);
      case "chest":
        return second.map(String).forEach((half) => this.openedAt.has(half) || this.openedAt.set(half, time));
      case "end":
        this.isWhole = true;
    }
  }
}
