// Terrain and territory. The pen works in tiles, and `view` says which of them show and how large.

const SIDES = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];
const CORNERS = [
  [1, -1],
  [1, 1],
  [-1, 1],
  [-1, -1],
];
const SHALLOWS = "#dcebf2";

/** Pale, so that the civs' colours stand out. A sign is a path within one tile. */
const LOOKS = {
  water: { colour: "#cde1ec" },
  grass: { colour: "#e3e8cb" },
  plains: { colour: "#eee9cb" },
  desert: { colour: "#f7edd2", sign: "M.2 .4h.12M.6 .3h.12M.42 .7h.12" },
  forest: { colour: "#cfdcbb", sign: "M.5 .85V.68M.28 .68L.5 .2L.72 .68Z" },
  jungle: { colour: "#c3d7b8", sign: "M.5 .85V.42M.22 .48Q.35 .2 .5 .42Q.65 .2 .78 .48" },
  swamp: { colour: "#d2ddcd", sign: "M.2 .7H.8M.5 .7V.36M.36 .7L.28 .46M.64 .7L.72 .46" },
  hills: { colour: "#e3dbc0", sign: "M.12 .7Q.5 .08 .88 .7" },
  mountains: { colour: "#d2cbbf", sign: "M.08 .84L.44 .16L.64 .54L.74 .42L.94 .84" },
  tundra: { colour: "#e6e7e0", sign: "M.2 .4h.2M.55 .66h.22" },
  ice: { colour: "#fafcfd" },
};
for (const look of Object.values(LOOKS)) look.sign &&= new Path2D(look.sign);

const WORK_SIGNS = [
  [WORKS.irrigation, new Path2D("M.08 .8h.24M.08 .9h.24")],
  [WORKS.mine, new Path2D("M.08 .92l.12 -.2l.12 .2Z")],
];
const FORTRESS = new Path2D("M.14 .86V.14h.18v.12h.1v-.12h.16v.12h.1v-.12h.18V.86Z");

function eachTile({ first, last }, visit) {
  for (let y = first[1]; y <= last[1]; y++) {
    for (let x = first[0]; x <= last[0]; x++) visit(y * COLUMNS + x, x, y);
  }
}

const isWater = (tile) => tile !== null && terrainOf(tile).water;
const isLand = (tile) => tile !== null && !terrainOf(tile).water;
const place = (path, sign, x, y) => path.addPath(sign, { e: x, f: y });

function strokePath(pen, path, colour, width) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width });
  pen.stroke(path);
}

/** The side of a tile that faces (dx, dy), moved inward by `inset`. */
function addSide(path, x, y, [dx, dy], inset = 0) {
  const [middleX, middleY] = [x + 0.5 + dx * (0.5 - inset), y + 0.5 + dy * (0.5 - inset)];
  path.moveTo(middleX - dy / 2, middleY - dx / 2);
  path.lineTo(middleX + dy / 2, middleY + dx / 2);
}

/** Half a line to each neighbour that passes `test`. A corner counts only where no side leads to it. */
function addLinks(path, x, y, test) {
  const has = (dx, dy) => test(tileAt(x + dx, y + dy));
  const corners = CORNERS.filter(([dx, dy]) => !has(dx, 0) && !has(0, dy));
  const links = [...SIDES, ...corners].filter(([dx, dy]) => has(dx, dy));
  for (const [dx, dy] of links) {
    path.moveTo(x + 0.5, y + 0.5);
    path.lineTo(x + 0.5 + dx / 2, y + 0.5 + dy / 2);
  }
  return links.length;
}

function paintTerrain(pen, view) {
  const [signs, coasts, streams, finds] = [0, 1, 2, 3].map(() => new Path2D());
  const { pixel } = view;
  eachTile(view, (tile, x, y) => {
    const [look, water] = [LOOKS[terrainOf(tile).look], isWater(tile)];
    const beside = (test) => SIDES.filter(([dx, dy]) => test(tileAt(x + dx, y + dy)));
    pen.fillStyle = look === LOOKS.water && beside(isLand).length ? SHALLOWS : look.colour;
    pen.fillRect(x, y, 1 + pixel, 1 + pixel);
    if (!water) for (const side of beside(isWater)) addSide(coasts, x, y, side);
    if (look.sign && view.scale >= 7) place(signs, look.sign, x, y);
    if (resources.has(tile) && view.scale >= 20) finds.rect(x + 0.74, y + 0.1, 0.14, 0.14);
    if (rivers.has(tile)) {
      const links = addLinks(streams, x, y, (it) => rivers.has(it));
      const [mouth = links ? null : [0.6, 0]] = links < 2 ? beside(isWater) : [];
      if (mouth) {
        streams.moveTo(x + 0.5, y + 0.5);
        streams.lineTo(x + 0.5 + mouth[0] / 2, y + 0.5 + mouth[1] / 2);
      }
    }
  });
  Object.assign(pen, { lineCap: "round", lineJoin: "round" });
  strokePath(pen, signs, "#4c503c60", Math.max(0.8 * pixel, 0.04));
  strokePath(pen, coasts, "#8fa9b8", pixel);
  strokePath(pen, streams, "#7fb0d0", Math.max(pixel, 0.1));
  strokePath(pen, finds, "#6b5a2e", pixel);
}

const patterns = [];

function hatchingOf(pen, { hatching }, pixel) {
  if (!patterns[hatching]) {
    const canvas = new OffscreenCanvas(6, 6);
    const lines = ["M0 6L6 0", "M0 0L6 6", "M0 3H6"].filter((_, bit) => hatching & (1 << bit));
    strokePath(canvas.getContext("2d"), new Path2D(lines.join("")), "#fff", 1.4);
    patterns[hatching] = pen.createPattern(canvas, "repeat");
  }
  patterns[hatching].setTransform({ a: pixel, d: pixel });
  return patterns[hatching];
}

/** `isDim` says which civs stand back. */
function paintTerritory(pen, view, frame, isDim) {
  const shapes = civs.map(() => ({ land: new Path2D(), sea: new Path2D(), edge: new Path2D() }));
  const width = clamp(0.16, 1.2 * view.pixel, 3 * view.pixel);
  let run = 0;
  eachTile(view, (tile, x, y) => {
    const owner = frame.owners[tile];
    if (owner === NOBODY) return;
    // A row of like tiles is one box, which fills far faster than many.
    const next = x < view.last[0] ? tile + 1 : null;
    run++;
    if (frame.owners[next] !== owner || isWater(next) !== isWater(tile)) {
      shapes[owner][isWater(tile) ? "sea" : "land"].rect(x + 1 - run, y, run, 1);
      run = 0;
    }
    for (const side of SIDES) {
      const isEdge = frame.owners[tileAt(x + side[0], y + side[1])] !== owner;
      if (isEdge) addSide(shapes[owner].edge, x, y, side, width / 2);
    }
  });
  pen.lineCap = "butt";
  for (const civ of civs) {
    const [{ land, sea, edge }, strength] = [shapes[civ.seat], isDim(civ.seat) ? 0.25 : 1];
    const coats = [
      [land, civ.colour, civ.wash],
      [sea, civ.colour, civ.wash / 4],
    ];
    if (civ.hatching) coats.push([land, hatchingOf(pen, civ, view.pixel), 0.5]);
    for (const [path, fillStyle, alpha] of coats) {
      Object.assign(pen, { fillStyle, globalAlpha: alpha * strength }).fill(path);
    }
    pen.globalAlpha = 0.9 * strength;
    strokePath(pen, edge, civ.line, width);
  }
  pen.globalAlpha = 1;
}

/** Fortresses always show, and the rest only close up. */
function paintWorks(pen, view, { works }) {
  const [roads, signs, isClose] = [new Path2D(), new Path2D(), view.scale >= 20];
  eachTile(view, (tile, x, y) => {
    if (works[tile] & WORKS.fortress) place(signs, FORTRESS, x, y);
    if (!isClose) return;
    if (works[tile] & WORKS.road) addLinks(roads, x, y, (it) => works[it] & WORKS.road);
    for (const [bit, sign] of WORK_SIGNS) if (works[tile] & bit) place(signs, sign, x, y);
  });
  strokePath(pen, roads, "#ffffff70", view.pixel);
  strokePath(pen, signs, "#22242b80", view.pixel);
}
