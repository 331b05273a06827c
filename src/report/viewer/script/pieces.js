// Cities, armies, battles and arrows. The pen works in pixels, and each sign has a radius of 1.

const star = (points, inner) => {
  const corner = (_, at) => {
    const [angle, reach] = [(Math.PI * at) / points, at % 2 ? inner : 1];
    return `${reach * Math.sin(angle)} ${-reach * Math.cos(angle)}`;
  };
  return `M${Array.from({ length: 2 * points }, corner).join("L")}Z`;
};

const SIGNS = {
  city: "M0 -1A1 1 0 0 0 0 1A1 1 0 0 0 0 -1Z",
  walls: "M-.92 -.92H.92V.92H-.92Z",
  army: "M0 -1.25L1.25 0L0 1.25L-1.25 0Z",
  ship: "M-1.3 -.7H1.3L.75 .75H-.75Z",
  aircraft: "M0 -1.35L1.25 .85H-1.25Z",
  settler: "M-.7 .7V-.1L0 -.8L.7 -.1V.7Z",
  battle: star(8, 0.45),
  blast: star(14, 0.7),
};
const PATHS = Object.fromEntries(Object.entries(SIGNS).map(([it, path]) => [it, new Path2D(path)]));
const CLASH = "#b3122b";
/** A battle fades over this many turns. */
const ECHO_TURNS = 3;

function stamp(pen, sign, [x, y], radius, fillStyle, outline, width) {
  pen.save();
  pen.transform(radius, 0, 0, radius, x, y);
  if (fillStyle) Object.assign(pen, { fillStyle }).fill(PATHS[sign]);
  strokePath(pen, PATHS[sign], outline, width / radius);
  pen.restore();
}

function write(pen, text, [x, y], size, colour, halo) {
  pen.font = `600 ${Math.round(size)}px ${FONT}`;
  if (halo) Object.assign(pen, { strokeStyle: halo, lineWidth: 3.5 }).strokeText(text, x, y);
  Object.assign(pen, { fillStyle: colour }).fillText(text, x, y);
}

const cityRadius = ({ size }, scale) => Math.min(17, scale * (0.4 + 0.075 * Math.sqrt(size)));

function paintCity(pen, view, city) {
  const [civ, at, radius] = [
    civs[city.owner],
    view.centre(city.tile),
    cityRadius(city, view.scale),
  ];
  const sign = city.walls ? "walls" : "city";
  if (city.capital) stamp(pen, sign, at, radius + 2.5, "#fff", INK, 1.5);
  stamp(pen, sign, at, radius, civ.colour, "#fff", Math.min(1.2, radius / 4));
  if (radius >= 5) write(pen, city.size, [at[0], at[1] + 0.5], Math.max(8, 1.15 * radius), civ.ink);
}

function paintStack(pen, view, { tile, owner, units, lead }) {
  const [civ, at] = [civs[owner], view.centre(tile)];
  const radius = Math.min(15, view.scale * Math.min(0.62, 0.22 + 0.09 * Math.sqrt(units)));
  stamp(pen, lead.shape, at, radius, civ.colour, INK, Math.min(1, radius / 4));
  if (radius >= 5 && units > 1)
    write(pen, units, [at[0], at[1] + 0.5], Math.max(8, 1.1 * radius), civ.ink);
}

function paintClashes(pen, view, turn) {
  for (let age = Math.min(turn, ECHO_TURNS - 1); age >= 0; age--) {
    pen.globalAlpha = age ? 0.45 / age : 1;
    for (const [tile, sign] of new Map(game.turns[turn - age].clashes)) {
      const radius = clamp(1.3 * view.scale, 8, 24) * (sign === "blast" ? 1.7 : 1);
      stamp(pen, sign, view.centre(tile), radius, CLASH, "#fff", 1.2);
    }
  }
}

/** It bows to one side, so that two civs' arrows at each other both show. */
function paintArrow(pen, [fromX, fromY], [toX, toY], isWar) {
  const [dx, dy] = [toX - fromX, toY - fromY];
  const [bendX, bendY] = [fromX + dx / 2 + dy / 5, fromY + dy / 2 - dx / 5];
  const short = (x, y) => {
    const share = Math.min(0.5, 14 / Math.hypot(bendX - x, bendY - y));
    return [x + (bendX - x) * share, y + (bendY - y) * share];
  };
  const [start, tip] = [short(fromX, fromY), short(toX, toY)];
  const heading = Math.atan2(tip[1] - bendY, tip[0] - bendX);
  const barb = (turn) => [
    tip[0] - 11 * Math.cos(heading + turn),
    tip[1] - 11 * Math.sin(heading + turn),
  ];
  const shaft = new Path2D(`M${start}Q${bendX} ${bendY} ${tip}`);
  const head = new Path2D(`M${barb(0.45)}L${tip}L${barb(-0.45)}`);
  const [colour, width] = isWar ? [CLASH, 3] : [INK, 1.6];
  for (const path of [shaft, head]) strokePath(pen, path, "#ffffffb0", width + 3);
  strokePath(pen, head, colour, width);
  pen.setLineDash(isWar ? [] : [4, 6]);
  strokePath(pen, shaft, colour, width);
  pen.setLineDash([]);
}

function paintNames(pen, view, cities, isDim) {
  const isClose = view.scale >= 20;
  for (const city of cities.filter((it) => isClose || it.capital)) {
    const [[x, y], gap] = [view.centre(city.tile), cityRadius(city, view.scale) + 11];
    pen.globalAlpha = isDim(city.owner) ? 0.45 : 1;
    if (isClose) write(pen, city.name, [x, y + gap], 11, INK, "#ffffffd0");
    if (city.capital)
      write(
        pen,
        civs[city.owner].name,
        [x, y - gap - 1],
        view.scale < 6 ? 11 : 14,
        INK,
        "#ffffffe0",
      );
  }
  pen.globalAlpha = 1;
}

function paintPieces(pen, view, frame, isDim) {
  Object.assign(pen, {
    textAlign: "center",
    textBaseline: "middle",
    lineCap: "round",
    lineJoin: "round",
  });
  const capitals = frame.capitals();
  const wars = game.wars.filter(
    ({ start, end, civs: [attacker, defender] }) =>
      start <= frame.turn &&
      frame.turn <= end &&
      frame.standings[attacker].enemies.includes(defender),
  );
  const plots = frame.standings.filter((it) => it.plot !== null).map((it) => [it.seat, it.plot]);
  for (const [pair, isWar] of [
    ...plots.map((it) => [it, false]),
    ...wars.map((it) => [it.civs, true]),
  ]) {
    if (!pair.every((it) => capitals.has(it))) continue;
    pen.globalAlpha = pair.some(isDim) ? 0.25 : 0.9;
    paintArrow(pen, ...pair.map((it) => view.centre(capitals.get(it).tile)), isWar);
  }
  paintClashes(pen, view, frame.turn);
  const cities = [...frame.cities.values()].filter((it) => view.shows(it.tile));
  const stacks = [...frame.stacks.values()].filter(
    (it) => view.shows(it.tile) && !frame.cities.has(it.tile),
  );
  for (const [pieces, paint] of [
    [cities, paintCity],
    [stacks, paintStack],
  ]) {
    for (const piece of pieces) {
      pen.globalAlpha = isDim(piece.owner) ? 0.35 : 1;
      paint(pen, view, piece);
    }
  }
  paintNames(pen, view, cities, isDim);
}

function legend() {
  const entry = (name, ...shapes) =>
    element("span", {}, drawing("svg", { viewBox: "-1.5 -1.5 3 3" }, shapes), name);
  const sign = (it, fill = "#9aa0ab", scale = 1) =>
    drawing("path", {
      d: SIGNS[it],
      fill,
      stroke: INK,
      "stroke-width": 0.15,
      transform: `scale(${scale})`,
    });
  const line = (stroke, width, dashes) =>
    drawing("path", {
      d: "M-1.5 0H1.5",
      stroke,
      "stroke-width": width,
      "stroke-dasharray": dashes,
    });
  const shapes = ["army", "settler", "ship", "aircraft"];
  return [
    entry("city", sign("city")),
    entry("walls", sign("walls")),
    entry("capital", sign("city", "#fff", 1.35), sign("city", "#9aa0ab", 0.85)),
    ...shapes
      .filter((it) => game.units.some((unit) => unit.shape === it))
      .map((it) => entry(it, sign(it))),
    entry("battle", sign("battle", CLASH, 1.4)),
    entry("war", line(CLASH, 0.6)),
    entry("plot", line(INK, 0.35, "0.7 0.45")),
  ];
}
