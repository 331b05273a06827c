// The table of civs, and the two charts of the whole game.

/** It keeps one order through the game, that of the final scores, so that a row can be watched. */
function showStandings({ standings }) {
  const last = standingsOn(LAST_TURN);
  const tie = (kind, words) => (seat) =>
    element("span", { class: `tie ${kind}`, title: `${words} ${civs[seat].name}` }, badge(seat));
  const row = ({ seat, score, power, cities, units, techs, government, plot, enemies, allies }) => {
    const pacts = allies.map((it) => `a pact with ${civs[it].name}`);
    const title = [
      game.governments[government],
      counted(units, "unit"),
      counted(techs, "tech"),
      ...pacts,
    ].join(", ");
    return element(
      "tr",
      { class: cities ? null : "out" },
      element(
        "th",
        { scope: "row", title },
        badge(seat),
        element("span", { class: "name" }, civs[seat].name),
      ),
      [score, power, cities].map((it) => element("td", { class: "number" }, it)),
      element(
        "td",
        {},
        enemies.map(tie("war", "at war with")),
        plot !== null && tie("plot", "plots on")(plot),
      ),
    );
  };
  const order = standings.toSorted((a, b) => last[b.seat].score - last[a.seat].score);
  byId("standings")
    .querySelector("tbody")
    .replaceChildren(...order.map(row));
}

function wholeGameCharts() {
  const turns = game.turns.map((_, turn) => standingsOn(turn));
  const lines = (measure) =>
    civs.map(({ seat, name }) => ({
      name,
      civ: seat,
      role: "civ",
      values: turns.map((it) => it[seat][measure]),
    }));
  return [
    { title: "Power", first: 0, lines: lines("power") },
    { title: "Score", first: 0, lines: lines("score") },
  ];
}
