// What is shown and picked, and the controls that change it.

const frame = new Frame();
frame.seek(0);
const map = new MapView(frame);
const events = new EventList(pickEvent);
const scrub = (turn) => (pause(), release(), goTo(turn));
const usualCharts = wholeGameCharts().map((it) => new Chart(it, scrub));
let charts = usualCharts;
let pickedWar = null;
let tab = "events";
let playing = null;

function goTo(turn) {
  frame.seek(clamp(turn, 0, LAST_TURN));
  // The list measures itself, which is free only before the page is changed.
  events.show(frame.turn);
  byId("turn").value = byId("now").value = frame.turn;
  showStandings(frame);
  for (const chart of charts) chart.show(frame.turn);
  map.paint();
}

function showPanes() {
  byId("events-pane").hidden = pickedWar || tab !== "events";
  byId("wars").hidden = pickedWar || tab !== "wars";
  byId("war").hidden = !pickedWar;
  for (const it of ["events", "wars"]) byId(`${it}-tab`).ariaSelected = it === tab;
}

/** Lays a war open, or none. */
function openWar(war) {
  pickedWar = war;
  map.lit = war?.civs;
  if (war) describeWar(war, scrub, close);
  charts = war?.charts.length ? war.charts.map((it) => new Chart(it, scrub)) : usualCharts;
  byId("charts").replaceChildren(...charts.map((it) => it.node));
  showPanes();
}

function pickWar(war) {
  openWar(war);
  scrub(war.end);
}

function pickEvent(event) {
  pause();
  events.select(event);
  map.mark(event.tile);
  openWar(game.wars.find((it) => it.id === event.war) ?? null);
  goTo(event.turn);
}

function release() {
  events.select(null);
  map.mark(null);
}

function close() {
  if (!pickedWar) release();
  openWar(null);
  goTo(frame.turn);
}

function pause() {
  cancelAnimationFrame(playing);
  playing = null;
  byId("play").textContent = "Play";
}

/** Turns are skipped where drawing cannot keep up, but not for the time that the tab was hidden. */
function play() {
  scrub(frame.turn === LAST_TURN ? 0 : frame.turn);
  let [before, due] = [performance.now(), 0];
  const tick = (now) => {
    due += (clamp(now - before, 0, 250) / 1000) * byId("speed").value;
    if (due >= 1) goTo(frame.turn + Math.floor(due));
    [before, due] = [now, due % 1];
    if (frame.turn === LAST_TURN) pause();
    else playing = requestAnimationFrame(tick);
  };
  playing = requestAnimationFrame(tick);
  byId("play").textContent = "Pause";
}

function showTab(name) {
  tab = name;
  openWar(null);
  goTo(frame.turn);
}

/** An address that ends in #war=3 or #turn=120 opens there. */
function followAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const war = game.wars.find((it) => it.id === Number(asked.get("war"))) ?? null;
  openWar(war);
  const turn = parseInt(asked.get("turn"));
  scrub(Number.isNaN(turn) ? (war?.end ?? LAST_TURN) : turn);
}

const toggle = () => (playing === null ? play() : pause());
const stepBy = (turns) => (event) => scrub(frame.turn + turns * (event.shiftKey ? 10 : 1));
const KEYS = {
  " ": toggle,
  ArrowLeft: stepBy(-1),
  ArrowRight: stepBy(1),
  Home: () => scrub(0),
  End: () => scrub(LAST_TURN),
  "[": () => events.step(-1),
  "]": () => events.step(1),
  "+": () => map.zoomBy(1.5),
  "=": () => map.zoomBy(1.5),
  "-": () => map.zoomBy(1 / 1.5),
  0: () => map.zoomBy(0),
  "/": () => (showTab("events"), byId("search").focus()),
  "?": () => byId("keys").togglePopover(),
  Escape: () => (byId("keys").matches(":popover-open") ? byId("keys").hidePopover() : close()),
};
const BUTTONS = {
  play: " ",
  back: "ArrowLeft",
  forward: "ArrowRight",
  "zoom-in": "+",
  "zoom-out": "-",
  "zoom-fit": 0,
};

for (const [id, key] of Object.entries(BUTTONS)) byId(id).onclick = KEYS[key];
for (const it of ["events", "wars"]) byId(`${it}-tab`).onclick = () => showTab(it);
byId("turn").oninput = ({ target }) => scrub(target.valueAsNumber);
addEventListener("hashchange", followAddress);
// A control that has the focus keeps its own keys, so the pointer leaves none with it.
addEventListener("click", ({ detail, target }) => detail && target.closest("button")?.blur());
addEventListener("keydown", (event) => {
  const isShortcut =
    event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph"));
  if (event.target.matches(event.key === " " ? "button, select, #search" : "select, #search")) {
    if (event.key === "Escape") event.target.blur();
  } else if (Object.hasOwn(KEYS, event.key) && !isShortcut) {
    event.preventDefault();
    KEYS[event.key](event);
  }
});

listWars(pickWar);
followAddress();
