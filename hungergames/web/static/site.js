// Every page reads well without this. It adds local times, refreshing, and pointing at the map.

const REFRESH_MS = 2000;
const PATIENCE_MS = 5000;
const STORED_EVERY = 10; // refreshes
const TIME_FORMAT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

let pressedAt = -Infinity;
let isLoadingStored = false;

function localiseTimes(page) {
  for (const time of page.querySelectorAll("time")) time.textContent = TIME_FORMAT.format(new Date(time.dateTime));
}

async function load(path, patience = PATIENCE_MS) {
  const response = await fetch(path, { signal: AbortSignal.timeout(patience) });
  if (!response.ok) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  localiseTimes(page);
  // A link must not move away between the press and the release.
  while (performance.now() - pressedAt < PATIENCE_MS) await new Promise((resume) => setTimeout(resume, 100));
  return { page, rounds: response.headers.get("X-Live-Rounds") };
}

function keyOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const link = node.matches("li, tr") ? node.querySelector("a") : node;
  return `${node.nodeName} ${node.id} ${link?.getAttribute("href") ?? ""}`;
}

// Keeps the nodes that are still wanted, and with them the focus, the selection and the scrolling.
function update(node, wanted) {
  if (node.isEqualNode(wanted)) return;
  if (!(node instanceof Element)) return void (node.nodeValue = wanted.nodeValue);
  for (const name of node.getAttributeNames()) if (!wanted.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of wanted.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  updateChildren(node, wanted);
}

function updateChildren(parent, wanted) {
  const spare = [...parent.childNodes].map((node) => [keyOf(node), node]);
  const children = [...wanted.childNodes].map((child) => {
    const key = keyOf(child);
    const index = spare.findIndex((each) => each[0] === key);
    if (index < 0) return child;
    const [[, kept]] = spare.splice(index, 1);
    update(kept, child);
    return kept;
  });
  const focused = document.activeElement;
  for (const [, node] of spare) node.remove();
  children.forEach((child, index) => {
    if (parent.childNodes[index] !== child) parent.insertBefore(child, parent.childNodes[index] ?? null);
  });
  if (document.activeElement !== focused) focused.focus({ preventScroll: true }); // it has moved
}

async function refreshHome(count) {
  const stored = document.getElementById("stored");
  const { page, rounds } = await load("/live");
  const isDue = rounds !== stored.dataset.rounds || count % STORED_EVERY === 0;
  updateChildren(document.getElementById("live"), page.body);
  if (!isDue || isLoadingStored) return;
  // A database that hangs must not hold up the live round.
  isLoadingStored = true;
  load("/", 6 * PATIENCE_MS)
    .then((home) => update(stored, home.page.getElementById("stored")), () => {})
    .finally(() => (isLoadingStored = false));
}

async function refreshPage() {
  const { page } = await load(location.pathname + location.search);
  document.title = page.title;
  update(document.querySelector("main"), page.querySelector("main"));
  document.dispatchEvent(new Event("refreshed"));
}

async function keepFresh(count) {
  const refresh = document.getElementById("live") ? refreshHome : document.querySelector("main.running") && refreshPage;
  if (!refresh) return;
  if (count && !document.hidden) {
    const hasFailed = await refresh(count).then(() => false, () => true);
    document.body.classList.toggle("offline", hasFailed);
  }
  setTimeout(keepFresh, document.querySelector(".dot.countdown") ? REFRESH_MS / 2 : REFRESH_MS, count + 1);
}

function pointAt(event) {
  const player = event.target.closest("[data-player]")?.dataset.player;
  if (!player && event.pointerType === "touch" && event.type !== "click") return; // only scrolling
  for (const mark of document.querySelectorAll("[data-player]")) {
    mark.classList.toggle("pointed", mark.dataset.player === player);
  }
}

function showOnMap(event) {
  if (event.target.closest("a") || !event.target.closest("[data-player]")) return;
  if (!document.querySelector(".arena .pointed")) return;
  document.dispatchEvent(new Event("pointed"));
  document.querySelector(".stage").scrollIntoView({ block: "nearest" });
}

localiseTimes(document);
document.addEventListener("pointermove", pointAt);
document.addEventListener("click", pointAt);
document.addEventListener("click", showOnMap);
document.addEventListener("pointerdown", () => (pressedAt = performance.now()));
for (const end of ["pointerup", "pointercancel"]) document.addEventListener(end, () => (pressedAt = -Infinity));
keepFresh(0);
