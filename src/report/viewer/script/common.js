// The game's data, and how a civ is marked. Text reaches the page only as text nodes.

const byId = (id) => document.getElementById(id);
const game = JSON.parse(byId("game").textContent);
const LAST_TURN = game.turns.length - 1;
const INK = "#22242b";
const FONT = getComputedStyle(document.body).fontFamily;

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value != null) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((it) => it != null && it !== false));
  return node;
}

const element = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

const drawing = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

function brightness(colour) {
  const [red, green, blue] = channels(colour);
  return 0.3 * red + 0.59 * green + 0.11 * blue;
}

/** By colour. Those that a colour-blind eye would take for an earlier one are hatched. */
const HATCHINGS = [0, 0, 0, 1, 0, 2, 0, 3];

/** Colour never stands alone: each civ has two letters of its own, and no two share a hatched colour. */
const civs = [];
for (const [seat, name] of game.civs.entries()) {
  const [first = "", ...rest] = name.match(/[\p{L}\p{N}]/gu) ?? [];
  const tags = rest.map((it) => first.toUpperCase() + it.toLowerCase());
  const tag = tags.find((it) => civs.every((civ) => civ.tag !== it)) ?? `#${seat + 1}`;
  const colour = game.colours[seat % game.colours.length];
  const hatching = (HATCHINGS[seat % HATCHINGS.length] + Math.floor(seat / HATCHINGS.length)) % 8;
  const ink = brightness(colour) > 130 ? INK : "#fff";
  // The palest colour would vanish as a thin line, and the darkest would hide the land under it.
  const line = brightness(colour) > 200 ? `rgb(${channels(colour).map((it) => 0.8 * it)})` : colour;
  const wash = 0.22 + brightness(colour) / 900;
  civs.push({ seat, name, tag, colour, hatching, ink, line, wash });
}

function badge(seat) {
  const { name, tag, colour, ink } = civs[seat];
  const style = `background:${colour};color:${ink}`;
  return element("span", { class: "badge", title: name, style }, tag);
}

/** A headline, and the lines that belong under it. */
const paragraphs = ([headline, ...rest]) => [
  element("p", {}, headline),
  ...rest.map((it) => element("p", { class: "muted" }, it.trim())),
];
