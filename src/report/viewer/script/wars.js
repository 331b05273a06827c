// The list of wars, their marks on the timeline, and one war laid open.

const along = (turn) => `${(100 * Math.max(0, turn)) / Math.max(1, LAST_TURN)}%`;

function span({ start, end, civs: [attacker] }) {
  return `left:${along(start)};width:${along(end - Math.max(0, start))};background:${civs[attacker].colour}`;
}

const sideOf = (seat) => [badge(seat), element("span", { class: "name" }, civs[seat].name)];
const sidesOf = ({ civs: [attacker, defender] }) => [
  ...sideOf(attacker),
  element("span", { class: "muted" }, "attacks"),
  ...sideOf(defender),
];

function listWars(onPick) {
  const row = (war) =>
    element(
      "button",
      { class: "row", click: () => onPick(war) },
      element("span", { class: "when" }, war.id),
      element("span", { class: "sides" }, sidesOf(war)),
      element("span", { class: "muted" }, `Turns ${war.start} to ${war.end} · ${war.ending}`),
      element("span", { class: "reach" }, element("i", { style: span(war) })),
    );
  const rows = game.wars.map(row);
  byId("wars").append(
    ...(rows.length ? rows : [element("p", { class: "muted" }, "No war is declared.")]),
  );
  byId("wars-tab").append(` (${rows.length})`);

  // Wars that overlap take different lanes.
  const ends = [];
  const lanes = game.wars.map((war) => {
    const lane = ends.findIndex((end) => end < war.start);
    ends[lane < 0 ? ends.length : lane] = war.end;
    return lane < 0 ? ends.length - 1 : lane;
  });
  const height = 100 / Math.max(4, ends.length);
  byId("war-marks").append(
    ...game.wars.map((war, at) =>
      element("i", {
        style: `${span(war)};bottom:${lanes[at] * height}%;height:${0.75 * height}%`,
        title: `War ${war.id}: ${war.civs.map((it) => civs[it].name).join(" attacks ")}`,
        click: () => onPick(war),
      }),
    ),
  );
}

/** An attitude's terms, as bars to either side of 0. */
function termBars(terms) {
  const widest = Math.max(4, ...terms.map(([, value]) => Math.abs(value)));
  const bar = ([name, value]) => [
    element("span", {}, name),
    element("span", { class: "number" }, value > 0 ? `+${value}` : value),
    element(
      "span",
      {},
      element("i", {
        class: value < 0 ? "against" : "for",
        style: `width:${(50 * Math.abs(value)) / widest}%`,
      }),
    ),
  ];
  return element("div", { class: "terms" }, terms.flatMap(bar));
}

function describeWar(war, goTo, close) {
  const moment = ({ turn, lines, terms }) =>
    element(
      "div",
      { class: "moment" },
      element("button", { class: "when", title: "Go to this turn", click: () => goTo(turn) }, turn),
      element("div", {}, paragraphs(lines), terms?.length > 0 && termBars(terms)),
    );
  const part = (id, title, moments, lead) =>
    element(
      "section",
      { id },
      element("h3", {}, title),
      lead && element("p", {}, lead),
      moments.map(moment),
    );
  byId("war").replaceChildren(
    element(
      "h2",
      {},
      `War ${war.id}`,
      element("button", { class: "plain", click: close }, "Close"),
    ),
    element("div", { class: "sides" }, sidesOf(war)),
    element("p", { class: "muted" }, `Turns ${war.start} to ${war.end}: ${war.facts}`),
    part("why", "Why it began", war.origins),
    part("terms", `How it ended: ${war.ending}`, war.terms),
    part("course", "Why it lasted", war.course, war.summary),
  );
  byId("war").scrollTop = 0;
}
