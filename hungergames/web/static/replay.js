// The replay's controls. Until one is used, the map of deaths stays in the replay's place.

import { Replay } from "./replay-log.js";
import { ReplayMap } from "./replay-map.js";

const LEAD_SECONDS = 5; // before a death
const FOLLOWING_SPAN = 64; // blocks
const LEAST_SPAN = 16;
const DRAG_PIXELS = 6;

function clock(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const two = (number) => String(number).padStart(2, "0");
  return hours ? `${hours}:${two(minutes)}:${two(rest)}` : `${minutes}:${two(rest)}`;
}

const words = (id) => id.split(":").at(-1).replaceAll("_", " ");

class Controls {
  time = 0;
  followed = null;
  #frame = null; // the request for the next one, while it plays

  constructor(form, replay) {
    this.stage = document.querySelector(".stage");
    Object.assign(this, { form, replay, fields: form.elements, canvas: this.stage.querySelector("canvas") });
    this.map = new ReplayMap(this.canvas, replay, this.#picture());
    this.whole = this.#wholeView();
    this.view = { ...this.whole };
    this.#fillIn();
    this.#listen();
    this.#listenToMap();
    this.#goToLink();
  }

  #picture() {
    const { picture, west, north } = this.form.dataset;
    if (!picture) return null;
    const image = Object.assign(new Image(), { src: picture, onload: () => this.#draw() });
    return { image, west: Number(west), north: Number(north) };
  }

  #wholeView() {
    const { picture, x, z, span } = this.form.dataset;
    if (picture) return { x: Number(x), z: Number(z), span: Number(span) };
    const poses = this.replay.players.flatMap((each) => each.poses.values).filter(Boolean);
    const range = (key) => [Math.min, Math.max].map((pick) => poses.reduce((most, pose) => pick(most, pose[key]), poses[0]?.[key] ?? 0));
    const [[west, east], [north, south]] = [range("x"), range("z")];
    return { x: (west + east) / 2, z: (north + south) / 2, span: Math.max(east - west, south - north) + LEAST_SPAN };
  }

  #fillIn() {
    const { fields, replay } = this;
    fields.time.max = replay.seconds;
    const names = replay.players.map((each) => each.name).sort(new Intl.Collator().compare);
    fields.follow.append(...names.map((name) => new Option(name, name)));
    replay.deaths.values.forEach(({ time, player, killer, cause }, index) => {
      fields.death.append(new Option(`${clock(time)} ${player.name}, ${killer ? `by ${killer.name}` : words(cause)}`, index));
    });
    fields.death.hidden = !replay.deaths.values.length;
    fields.all.disabled = false;
    if (!document.querySelector(".arena image, .arena .death")) this.#seek(0);
    this.#draw();
  }

  #listen() {
    const { fields, replay } = this;
    fields.play.onclick = () => (this.#frame ? this.#pause() : this.#play());
    fields.time.oninput = () => this.#seek(Number(fields.time.value));
    fields.follow.onchange = () => this.#follow(fields.follow.value);
    fields.death.onchange = () => {
      const { time, player } = replay.deaths.values[fields.death.value];
      fields.death.value = "";
      this.#watch(time, player.name);
    };
    fields.back.onclick = () => this.#leave();
    this.form.querySelector("a").onclick = (event) => {
      event.preventDefault();
      this.#pause();
      history.replaceState(null, "", event.target.href);
      const say = (text) => (fields.status.value = text);
      Promise.resolve()
        .then(() => navigator.clipboard.writeText(location.href)) // which only HTTPS may use
        .then(() => say("The link is copied."), () => say("The link is in the address bar."));
    };
    document.addEventListener("click", (event) => {
      const link = event.target.closest("a.at");
      if (!link) return;
      event.preventDefault();
      const moment = new URLSearchParams(link.hash.slice(1));
      this.#watch(Number(moment.get("t")), moment.get("p"));
      this.stage.scrollIntoView();
    });
    document.addEventListener("pointed", () => this.#leave());
    addEventListener("hashchange", () => this.#goToLink());
    new ResizeObserver(() => this.#draw()).observe(this.canvas);
  }

  #listenToMap() {
    const { canvas } = this;
    let grip = null;
    for (const button of this.stage.querySelectorAll("[data-zoom]")) button.onclick = () => this.#zoom(Number(button.dataset.zoom));
    canvas.onpointerdown = (event) => {
      grip = { x: event.clientX, y: event.clientY, view: { ...this.view }, hasMoved: false };
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = ({ clientX, clientY }) => {
      if (!grip || !(grip.hasMoved ||= Math.hypot(clientX - grip.x, clientY - grip.y) > DRAG_PIXELS)) return;
      if (this.view.span >= this.whole.span) return;
      const blocks = this.view.span / canvas.clientWidth;
      Object.assign(this.view, { x: grip.view.x - (clientX - grip.x) * blocks, z: grip.view.z - (clientY - grip.y) * blocks });
      [this.followed, this.fields.follow.value] = [null, ""];
      this.#draw();
    };
    canvas.onpointerup = ({ offsetX, offsetY }) => {
      const tapped = grip && !grip.hasMoved && this.map.playerAt(offsetX, offsetY);
      if (tapped) this.#follow(tapped.name);
      grip = null;
    };
    canvas.onpointercancel = () => (grip = null);
  }

  #goToLink() {
    const link = new URLSearchParams(location.hash.slice(1));
    if (!link.has("t") && !link.has("p")) return;
    this.#pause();
    this.#follow(link.get("p") ?? "");
    this.#seek(Number(link.get("t")) || 0);
    this.stage.scrollIntoView();
  }

  #watch(time, name) {
    this.#follow(name);
    this.#seek(time - LEAD_SECONDS);
    this.#play();
  }

  #follow(name) {
    this.followed = this.replay.players.find((each) => each.name.toLowerCase() === name.toLowerCase()) ?? null;
    this.fields.follow.value = this.followed?.name ?? "";
    this.view = this.followed ? { ...this.view, span: Math.min(this.view.span, FOLLOWING_SPAN) } : { ...this.whole };
    this.#seek(this.time);
  }

  #zoom(factor) {
    const span = Math.max(this.view.span * factor, LEAST_SPAN);
    this.view = span < this.whole.span ? { ...this.view, span } : { ...this.whole };
    this.#draw();
  }

  #play() {
    this.#pause();
    this.#seek(this.time < this.replay.seconds ? this.time : 0);
    this.fields.play.textContent = "Pause";
    let before = null;
    const step = (now) => {
      const passed = Math.min(now - (before ?? now), 250) / 1000; // a hidden tab gets no frames
      before = now;
      this.#frame = requestAnimationFrame(step);
      this.#seek(this.time + passed * Number(this.fields.speed.value));
      if (this.time >= this.replay.seconds) this.#pause();
    };
    this.#frame = requestAnimationFrame(step);
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = null;
    this.fields.play.textContent = "Play";
  }

  #leave() {
    this.#pause();
    this.stage.parentElement.classList.remove("replaying");
  }

  #seek(time) {
    this.time = Math.min(Math.max(time, 0), this.replay.seconds);
    this.stage.parentElement.classList.add("replaying");
    this.#draw();
  }

  #draw() {
    const { fields, time, followed, view, replay } = this;
    const isZoomed = view.span < this.whole.span;
    const pose = followed?.lastPoseAt(time);
    if (pose && isZoomed) Object.assign(view, { x: pose.x, z: pose.z });
    this.canvas.classList.toggle("zoomed", isZoomed);
    if (this.canvas.clientWidth) this.map.draw(time, view, followed);
    fields.time.value = time;
    fields.time.ariaValueText = clock(time);
    fields.clock.value = `${clock(time)} / ${clock(replay.seconds)}`;
    fields.status.value = this.#status();
    const link = new URLSearchParams({ t: Number(time.toFixed(2)), ...(followed && { p: followed.name }) });
    this.form.querySelector("a").href = `#${link}`;
  }

  #status() {
    const { time, followed, replay } = this;
    if (time >= replay.seconds && !replay.isWhole) return "The recording stops here, before the round did.";
    if (!followed) return `${replay.players.filter((each) => each.poseAt(time)).length} in the arena`;
    const pose = followed.poseAt(time);
    if (!pose) return `${followed.name} is not in the arena`;
    const [held, place] = [followed.held.at(time), [pose.x, pose.y, pose.z].map(Math.floor).join(", ")];
    const facts = [followed.team.at(time), `${followed.health.at(time)} health`, held ? words(held) : "empty hand", `at ${place}`];
    return `${followed.name}: ${facts.filter(Boolean).join(" · ")}`;
  }
}

async function start() {
  const form = document.querySelector("form.replay");
  if (!form) return;
  document.removeEventListener("refreshed", start);
  try {
    const response = await fetch(form.dataset.source);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    new Controls(form, new Replay(await response.json()));
  } catch (error) {
    form.elements.status.value = `The replay cannot be played: ${error.message}.`;
  }
}

document.addEventListener("refreshed", start); // a running round's page gets its replay later
start();
