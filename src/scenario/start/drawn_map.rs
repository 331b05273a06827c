//! A map that a scenario draws, and the checks on a terrain table.

use crate::ids::{Id, ResourceId, TerrainId};
use crate::scenario::error::ScenarioError;
use crate::scenario::link::{Lookup, did_you_mean};
use crate::scenario::schema::{MapSpec, Scenario};
use crate::scenario::source::{Kind, Origin};
use crate::scenario::tree::Node;

pub const MAX_SIDE: usize = 500;

#[derive(Debug)]
pub struct DrawnMap {
    /// Row by row.
    pub terrain: Vec<TerrainId>,
    /// Beside [`MapSpec::tiles`].
    pub tiles: Vec<DrawnTile>,
}

#[derive(Clone, Copy, Debug)]
pub struct DrawnTile {
    /// Its place among the terrain's specials.
    pub special: Option<u8>,
    pub resource: Option<ResourceId>,
}

impl MapSpec {
    /// The land on a generated map.
    pub fn land_tiles(&self) -> usize {
        (self.width * self.height * self.land_percent / 100) as usize
    }
}

impl DrawnMap {
    /// The drawn map, if there is one. Its size becomes the scenario's.
    pub(super) fn link(
        scenario: &mut Scenario,
        tree: &Node,
    ) -> Result<Option<Self>, ScenarioError> {
        let symbols = symbols(scenario, tree)?;
        if scenario.map.rows.is_empty() {
            if !scenario.map.tiles.is_empty() {
                Self::required(None, &tree.nearest(&["map", "tiles"]).origin)?;
            }
            return check_generator(scenario, tree).map(|()| None);
        }
        let terrain = read_rows(&scenario.map.rows, &symbols, tree)?;
        let height = scenario.map.rows.len() as i32;
        let size = [terrain.len() as i32 / height, height];
        check_no_generator_options(&scenario.map, size, tree)?;
        [scenario.map.width, scenario.map.height] = size;
        let mut map = Self { terrain, tiles: Vec::new() };
        map.tiles = map.link_tiles(scenario, tree)?;
        Ok(Some(map))
    }

    pub(super) fn required<'a>(
        map: Option<&'a Self>,
        origin: &Origin,
    ) -> Result<&'a Self, ScenarioError> {
        let help = "draw the map in `map.rows`: on a generated one, any tile may be sea";
        map.ok_or_else(|| origin.error("a position needs a drawn map", help))
    }

    pub(super) fn land_tiles(&self, scenario: &Scenario) -> usize {
        self.terrain.iter().filter(|it| !scenario.terrain[it.index()].water).count()
    }

    pub(super) fn terrain_at(
        &self,
        [x, y]: [i32; 2],
        scenario: &Scenario,
        origin: &Origin,
    ) -> Result<TerrainId, ScenarioError> {
        let MapSpec { width, height, .. } = scenario.map;
        if (0..width).contains(&x) && (0..height).contains(&y) {
            return Ok(self.terrain[(y * width + x) as usize]);
        }
        let help = format!("x runs from 0 to {} and y from 0 to {}", width - 1, height - 1);
        Err(origin.error(format!("({x}, {y}) is off the map"), help))
    }

    pub(super) fn land_at(
        &self,
        at: [i32; 2],
        scenario: &Scenario,
        origin: &Origin,
    ) -> Result<(), ScenarioError> {
        if scenario.terrain[self.terrain_at(at, scenario, origin)?.index()].water {
            let help = "pick a land tile; x counts columns and y rows, both from 0";
            return Err(origin.error(format!("({}, {}) is water", at[0], at[1]), help));
        }
        Ok(())
    }

    fn link_tiles(
        &self,
        scenario: &Scenario,
        tree: &Node,
    ) -> Result<Vec<DrawnTile>, ScenarioError> {
        let resources = Lookup::new(tree, "resource", &scenario.resources);
        let tiles = scenario.map.tiles.iter().enumerate().map(|(index, tile)| {
            let index = index.to_string();
            let at = |field| ["map", "tiles", &index, field];
            let origin = &tree.nearest(&at("at")).origin;
            let terrain = &scenario.terrain[self.terrain_at(tile.at, scenario, origin)?.index()];
            if tile.river || tile.road || tile.irrigation || tile.mine || tile.fortress {
                self.land_at(tile.at, scenario, origin)?;
            }
            if tile.irrigation && tile.mine {
                return Err(origin.error("a tile has both irrigation and a mine", "keep one"));
            }
            let specials = Lookup::new(tree, "special for its terrain", &terrain.specials);
            let special: Option<TerrainId> = specials.optional(&tile.special, &at("special"))?;
            Ok(DrawnTile {
                special: special.map(|it| it.0),
                resource: resources.optional(&tile.resource, &at("resource"))?,
            })
        });
        tiles.collect()
    }
}

/// Each terrain's symbol, which must be one character of its own.
fn symbols(scenario: &Scenario, tree: &Node) -> Result<Vec<char>, ScenarioError> {
    let mut symbols = Vec::new();
    for (name, terrain) in &scenario.terrain {
        match terrain.symbol.parse::<char>() {
            Ok(symbol) if !symbols.contains(&symbol) => symbols.push(symbol),
            _ => {
                return Err(tree.error_at(
                    &["terrain", name, "symbol"],
                    format!("`{name}` cannot have the symbol {:?}", terrain.symbol),
                    "give it one character that no other terrain has",
                ));
            }
        }
    }
    Ok(symbols)
}

fn check_generator(scenario: &Scenario, tree: &Node) -> Result<(), ScenarioError> {
    let terrain = || scenario.terrain.values();
    if terrain().any(|it| it.water) && terrain().any(|it| !it.water && it.share > 0) {
        return Ok(());
    }
    Err(tree.error_at(
        &["terrain"],
        "a generated map needs a water terrain, and a land terrain with a `share` above 0",
        "extend `standard`, add them to `terrain`, or draw the map in `map.rows`",
    ))
}

/// A drawn map inherits the generator's settings unused, but one given by `--set` was meant to act.
fn check_no_generator_options(
    map: &MapSpec,
    size: [i32; 2],
    tree: &Node,
) -> Result<(), ScenarioError> {
    let resized = [("width", map.width != size[0]), ("height", map.height != size[1])];
    let generator = [
        "land_percent",
        "continents",
        "islands",
        "island_percent",
        "strait",
        "raggedness_percent",
        "rivers_per_thousand",
        "start_resource_range",
    ];
    let idle =
        resized.into_iter().filter(|(_, differs)| *differs).map(|(key, _)| key).chain(generator);
    let mut stated = idle.filter_map(|key| tree.nearest(&["map"]).child(key));
    stated.find(|it| it.origin.source.kind == Kind::Option).map_or(Ok(()), |option| {
        Err(option
            .origin
            .error("this map is drawn, not generated", "redraw `map.rows` to change it"))
    })
}

fn read_rows(
    rows: &[String],
    symbols: &[char],
    tree: &Node,
) -> Result<Vec<TerrainId>, ScenarioError> {
    let width = rows[0].chars().count();
    if !(1..=MAX_SIDE).contains(&width) || rows.len() > MAX_SIDE {
        let problem = format!("the map is {width} by {} tiles", rows.len());
        let help = format!("each side takes 1 to {MAX_SIDE}");
        return Err(tree.error_at(&["map", "rows"], problem, help));
    }
    let mut terrain = Vec::with_capacity(width * rows.len());
    for (y, row) in rows.iter().enumerate() {
        let origin = &tree.nearest(&["map", "rows", &y.to_string()]).origin;
        let length = row.chars().count();
        if length != width {
            let problem = format!("row {y} has {length} tiles, and the first row has {width}");
            return Err(origin.error(problem, "make every row the same length"));
        }
        for (x, symbol) in row.chars().enumerate() {
            let exact = symbols.iter().position(|&it| it == symbol);
            let found =
                exact.or_else(|| symbols.iter().position(|it| it.eq_ignore_ascii_case(&symbol)));
            terrain.push(found.map(TerrainId::new).ok_or_else(|| {
                let known: Vec<String> = symbols.iter().map(char::to_string).collect();
                let hint = did_you_mean("?", known.iter().map(String::as_str));
                origin.error(format!("no terrain has the symbol {symbol:?} at ({x}, {y})"), hint)
            })?);
        }
    }
    Ok(terrain)
}
