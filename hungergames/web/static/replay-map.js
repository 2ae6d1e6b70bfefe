// Draws one moment of a replay. A view is the block in its middle, and how many blocks it spans.

const HIT_SECONDS = 0.5;
const FULL_HEALTH = 20;
const COLORS = { dark: "#0e1014", red: "#ff5449", gold: "#f5b83d", blue: "#6fdcff", green: "#5fd38d" };

export class ReplayMap {
  #teams = [];

  // `picture` is an image with its west and north edge, or null.
  constructor(canvas, replay, picture) {
    Object.assign(this, { canvas, replay, picture, pen: canvas.getContext("2d") });
  }

  draw(time, view, followed) {
    const { canvas, pen, replay } = this;
    const size = canvas.clientWidth;
    canvas.width = canvas.height = Math.round(size * devicePixelRatio);
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(this, { size, view, scale: size / view.span });
    this.#ground();
    this.#border(replay.border.at(time));
    for (const chest of replay.chests) this.#chest(chest, time, COLORS.gold, 5);
    for (const drop of replay.drops.between(-1, time)) this.#chest(drop, time, COLORS.blue, 9);
    for (const places of Object.values(replay.mobs.at(time) ?? {})) {
      for (let at = 0; at < places.length; at += 2) this.#disc(this.#spot(places[at] + 0.5, places[at + 1] + 0.5), 3, "#b36bff");
    }
    for (const { place } of replay.deaths.between(-1, time)) this.#cross(this.#spot(place[0], place[2]));
    this.#players(time, followed);
  }

  // Whoever was last drawn nearest to this point of the canvas.
  playerAt(x, y) {
    const distance = ([, spot]) => Math.hypot(spot.x - x, spot.y - y);
    return [...this.spots].filter((each) => distance(each) < 24).sort((a, b) => distance(a) - distance(b))[0]?.[0];
  }

  #spot(x, z) {
    return { x: (x - this.view.x) * this.scale + this.size / 2, y: (z - this.view.z) * this.scale + this.size / 2 };
  }

  #ground() {
    if (!this.picture?.image.naturalWidth) return;
    const { image, west, north } = this.picture;
    const { x, y } = this.#spot(west, north);
    Object.assign(this.pen, { imageSmoothingEnabled: false, globalAlpha: 0.7 });
    this.pen.drawImage(image, x, y, image.naturalWidth * this.scale, image.naturalHeight * this.scale);
    this.pen.globalAlpha = 1;
  }

  #border(border) {
    if (!border) return;
    const [x, z, width] = border;
    const corner = this.#spot(x - width / 2, z - width / 2);
    const inside = new Path2D();
    inside.rect(corner.x, corner.y, width * this.scale, width * this.scale);
    const outside = new Path2D(inside);
    outside.rect(0, 0, this.size, this.size);
    Object.assign(this.pen, { fillStyle: "#0e101499", strokeStyle: COLORS.blue, lineWidth: 2 });
    this.pen.fill(outside, "evenodd");
    this.pen.stroke(inside);
  }

  #chest(place, time, color, least) {
    const { x, y } = this.#spot(place[0] + 0.5, place[2] + 0.5);
    const side = Math.max(least, this.scale);
    const isOpened = this.replay.openedAt.get(String(place)) <= time;
    Object.assign(this.pen, { fillStyle: isOpened ? "#3a4150" : color, strokeStyle: COLORS.dark, lineWidth: 1 });
    this.pen.fillRect(x - side / 2, y - side / 2, side, side);
    this.pen.strokeRect(x - side / 2, y - side / 2, side, side);
  }

  #players(time, followed) {
    const poses = new Map(this.replay.players.map((each) => [each, each.poseAt(time)]).filter(([, pose]) => pose));
    const spots = (this.spots = new Map([...poses].map(([each, { x, z }]) => [each, this.#spot(x, z)])));
    for (const { victim, attacker } of this.replay.hits.between(time - HIT_SECONDS, time)) {
      if (spots.has(victim)) this.#disc(spots.get(victim), 13, "#ff544988", "transparent");
      if (spots.has(victim) && spots.has(attacker)) this.#line(spots.get(attacker), spots.get(victim), COLORS.red, 2);
    }
    for (const [player, spot] of spots) {
      const angle = (poses.get(player).yaw * Math.PI) / 180; // 0 is south, and 90 west
      this.#line(spot, { x: spot.x - 12 * Math.sin(angle), y: spot.y + 12 * Math.cos(angle) }, "#fff", 2);
      this.#disc(spot, player === followed ? 7 : 5.5, this.#color(player.team.at(time)), player === followed ? COLORS.gold : COLORS.dark);
    }
    const taken = [];
    for (const player of new Set([followed, ...spots.keys()])) {
      if (spots.has(player)) this.#label(player, spots.get(player), time, taken);
    }
  }

  // It is left out if it would cover another.
  #label(player, { x, y }, time, taken) {
    const { pen } = this;
    Object.assign(pen, { font: "600 12px system-ui, sans-serif", textAlign: "center", lineJoin: "round" });
    const half = pen.measureText(player.name).width / 2;
    if (taken.some((other) => Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < 18)) return;
    taken.push({ x, y, half });
    Object.assign(pen, { strokeStyle: COLORS.dark, lineWidth: 3, fillStyle: "#fff" });
    pen.strokeText(player.name, x, y - 17);
    pen.fillText(player.name, x, y - 17);
    const share = Math.min(player.health.at(time) / FULL_HEALTH, 1);
    const left = { x: x - 12, y: y - 12 };
    this.#line(left, { ...left, x: x + 12 }, COLORS.dark, 4);
    this.#line(left, { ...left, x: left.x + 24 * share }, share > 0.3 ? COLORS.green : COLORS.red, 3);
  }

  #color(team) {
    if (team === null) return "#fff";
    if (!this.#teams.includes(team)) this.#teams.push(team);
    return `hsl(${200 + 137.5 * this.#teams.indexOf(team)} 90% 65%)`;
  }

  #cross({ x, y }) {
    for (const [color, width] of [[COLORS.dark, 4], [COLORS.red, 2]]) {
      for (const side of [-4, 4]) this.#line({ x: x - 4, y: y - side }, { x: x + 4, y: y + side }, color, width);
    }
  }

  #disc({ x, y }, radius, fillStyle, strokeStyle = COLORS.dark) {
    const disc = new Path2D();
    disc.arc(x, y, radius, 0, 2 * Math.PI);
    Object.assign(this.pen, { fillStyle, strokeStyle, lineWidth: radius / 3 });
    this.pen.fill(disc);
    this.pen.stroke(disc);
  }

  #line(from, to, strokeStyle, lineWidth) {
    Object.assign(this.pen, { strokeStyle, lineWidth });
    this.pen.stroke(new Path2D(`M${from.x} ${from.y}L${to.x} ${to.y}`));
  }
}
