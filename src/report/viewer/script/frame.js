// The map and the civs at the end of one turn: every change up to it, laid one on another.

const { width: COLUMNS, height: ROWS } = game.map;
const NOBODY = -1;
const WORKS = { road: 1, irrigation: 2, mine: 4, fortress: 8 };

const columnOf = (tile) => tile % COLUMNS;
const rowOf = (tile) => Math.floor(tile / COLUMNS);
const tileAt = (x, y) => (x >= 0 && x < COLUMNS && y >= 0 && y < ROWS ? y * COLUMNS + x : null);
const terrainOf = (tile) => game.map.terrains[game.map.terrain[tile]];
const rivers = new Set(game.map.rivers);
const resources = new Map(game.map.resources);

function standingsOn(turn) {
  return game.turns[turn].civs.map(
    ([score, power, cities, units, techs, government, plot, enemies, allies], seat) => ({
      seat,
      score,
      power,
      cities,
      units,
      techs,
      government,
      plot,
      enemies,
      allies,
    }),
  );
}

class Frame {
  owners = new Int16Array(COLUMNS * ROWS);
  works = new Uint8Array(COLUMNS * ROWS);
  /** These two go by tile. */
  cities = new Map();
  stacks = new Map();
  turn = Infinity;
  standings = [];

  seek(turn) {
    if (turn < this.turn) {
      this.owners.fill(NOBODY);
      this.works.fill(0);
      this.cities.clear();
      this.stacks.clear();
      this.turn = -1;
    }
    while (this.turn < turn) this.#apply(game.turns[++this.turn]);
    this.standings = standingsOn(turn);
  }

  #apply({ borders, works, cities, stacks }) {
    for (const [tile, owner] of borders) this.owners[tile] = owner ?? NOBODY;
    for (const [tile, bits] of works) this.works[tile] = bits;
    for (const [id, owner, size, walls, capital] of cities) {
      const { name, tile } = game.cities[id];
      if (owner === undefined) this.cities.delete(tile);
      else this.cities.set(tile, { name, tile, owner, size, walls, capital });
    }
    for (const [tile, owner, units, lead] of stacks) {
      if (owner === undefined) this.stacks.delete(tile);
      else this.stacks.set(tile, { tile, owner, units, lead: game.units[lead] });
    }
  }

  /** By seat. */
  capitals() {
    return new Map(
      [...this.cities.values()].filter((it) => it.capital).map((it) => [it.owner, it]),
    );
  }

  /** All that is on a tile, as lines of text. */
  describe(tile) {
    const [terrain, owner] = [terrainOf(tile), civs[this.owners[tile]]];
    const [city, stack] = [this.cities.get(tile), this.stacks.get(tile)];
    const listed = (items) => items.filter(Boolean).join(", ");
    const ground = [
      terrain.name,
      terrain.specials[game.map.special[tile] - 1],
      resources.get(tile),
      rivers.has(tile) && "river",
      ...Object.keys(WORKS).filter((it) => this.works[tile] & WORKS[it]),
    ];
    const battles = game.turns[this.turn].clashes.filter(([at]) => at === tile).length;
    return [
      `${columnOf(tile)},${rowOf(tile)}${owner ? ` · ${owner.name}` : ""}`,
      city &&
        listed([city.name, `size ${city.size}`, city.capital && "capital", city.walls && "walls"]),
      stack &&
        `${civs[stack.owner].name}: ${counted(stack.units, "unit")}, led by ${stack.lead.name}`,
      battles && `${counted(battles, "attack")} on this turn`,
      listed(ground),
    ].filter(Boolean);
  }
}
