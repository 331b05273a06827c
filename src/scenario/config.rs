//! A checked scenario with its names resolved: all that a game reads, shared between threads.

use std::ops::{Deref, Index};
use std::path::Path;

use serde_json::{Map, Value as Json};

use super::ai::AiParams;
use super::error::ScenarioError;
use super::link::Lookup;
use super::schema::Scenario;
use super::source::{FORMAT, Kind, Source};
use super::start::Start;
use super::tables::{
    BuildingRow, CivilizationRow, EmpireEffects, EraRow, ResourceRow, TechRow, TerrainRow, UnitRow,
};
use super::tree::{Node, same_name};
use super::{layers, shape};
use crate::ids::{
    BuildingId, CivId, CivilizationId, EraId, Id, IdSet, LeaderId, ResourceId, TechId, TerrainId,
    UnitKindId, numbered,
};

/// A scenario that is ready to play.
///
/// ```
/// let config = casus::Config::load("duel", &["peace.seek=1200".into()])?;
/// assert_eq!(config.scenario.ai.peace.seek, 1200);
/// # Ok::<(), casus::scenario::ScenarioError>(())
/// ```
#[derive(Debug)]
pub struct Config {
    pub scenario: Scenario,
    pub terrain: Vec<TerrainRow>,
    pub resources: Vec<Resource>,
    pub techs: Vec<Tech>,
    pub units: Vec<UnitKind>,
    pub buildings: Vec<Building>,
    pub leaders: Vec<Leader>,
    pub start: Start,
}

/// A row with the ids that its names stand for. It derefs to the row.
macro_rules! linked {
    ($($name:ident($row:ty) { $($(#[$meta:meta])* $field:ident: $type:ty,)* })*) => {$(
        #[derive(Debug)]
        pub struct $name {
            pub row: $row,
            $($(#[$meta])* pub $field: $type,)*
        }

        impl Deref for $name {
            type Target = $row;

            fn deref(&self) -> &$row {
                &self.row
            }
        }
    )*};
}

linked! {
    Resource(ResourceRow) {
        terrain: IdSet<TerrainId>,
    }
    Tech(TechRow) {
        era: EraId,
        requires: IdSet<TechId>,
        /// Itself and every tech on the way to it.
        path: IdSet<TechId>,
    }
    UnitKind(UnitRow) {
        tech: Option<TechId>,
        obsoleted_by: Option<TechId>,
        resource: Option<ResourceId>,
    }
    Building(BuildingRow) {
        tech: Option<TechId>,
        obsoleted_by: Option<TechId>,
        requires: Option<BuildingId>,
        grants: Option<BuildingId>,
    }
}

#[derive(Debug)]
pub struct Leader {
    pub name: String,
    pub civilization: CivilizationId,
    pub ai: AiParams,
}

macro_rules! index_by {
    ($($id:ty => $row:ty, $($table:ident).+;)*) => {$(
        impl Index<$id> for Config {
            type Output = $row;

            fn index(&self, id: $id) -> &$row {
                &self.$($table).+[id.index()]
            }
        }
    )*};
}

index_by! {
    TerrainId => TerrainRow, terrain;
    ResourceId => Resource, resources;
    TechId => Tech, techs;
    UnitKindId => UnitKind, units;
    BuildingId => Building, buildings;
    LeaderId => Leader, leaders;
    EraId => EraRow, scenario.eras;
    CivilizationId => CivilizationRow, scenario.civilizations;
}

impl Config {
    /// Loads a shipped scenario by name or a RON file by path, under `KEY=VALUE` options.
    pub fn load(scenario: &str, options: &[String]) -> Result<Self, ScenarioError> {
        let source = Source::open(scenario, Path::new(""))
            .map_err(|(problem, help)| ScenarioError::new(scenario, problem, help))?;
        Self::compile(&layers::layer(source, options)?)
    }

    /// Loads a scenario from RON text. Errors call it `name`.
    pub fn from_text(name: &str, text: &str, options: &[String]) -> Result<Self, ScenarioError> {
        let source = Source { kind: Kind::Text, name: name.to_owned(), text: text.to_owned() };
        Self::compile(&layers::layer(source, options)?)
    }

    /// The whole scenario, defaults included, standing on no other file.
    pub fn resolved(&self) -> Json {
        let mut resolved = serde_json::json!({ "format": FORMAT, "extends": [] });
        overlay(&mut resolved, &to_map(&self.scenario));
        resolved
    }

    /// [`Config::resolved`] as a scenario file.
    pub fn to_ron(&self) -> String {
        let style = ron::ser::PrettyConfig::new().new_line("\n").indentor(" ").depth_limit(3);
        ron::ser::to_string_pretty(&without_nulls(self.resolved()), style)
            .expect("JSON is valid RON")
    }

    /// The parameters that `leader` plays with in `seat`.
    pub fn ai(&self, leader: LeaderId, seat: CivId) -> AiParams {
        let leaders_own = &self[leader].ai;
        match self.start.seats[seat.index()].row {
            Some(row) => layered(leaders_own, &self.scenario.seats[row].ai),
            None => leaders_own.clone(),
        }
    }

    pub fn leader_named(&self, name: &str) -> Option<&Leader> {
        self.leaders.iter().find(|leader| same_name(&leader.name, name))
    }

    fn compile(tree: &Node) -> Result<Self, ScenarioError> {
        let mut scenario: Scenario = serde_json::from_value(shape::check(tree)?)
            .expect("a tree that fits the schema is a scenario");
        let start = Start::link(&mut scenario, tree)?;
        let linker = Linker::new(&scenario, tree);
        Ok(Self {
            terrain: scenario.terrain.values().cloned().collect(),
            resources: linker.resources()?,
            techs: linker.techs()?,
            units: linker.units()?,
            buildings: linker.buildings()?,
            leaders: linker.leaders()?,
            start,
            scenario,
        })
    }
}

pub(super) fn to_map(value: &impl serde::Serialize) -> Map<String, Json> {
    match serde_json::to_value(value) {
        Ok(Json::Object(map)) => map,
        _ => unreachable!("a group of parameters is a JSON object"),
    }
}

/// RON would write a null as `()`. An absent value means the same.
fn without_nulls(value: Json) -> Json {
    match value {
        Json::Object(fields) => {
            let kept = fields.into_iter().filter(|(_, it)| !it.is_null());
            kept.map(|(key, it)| (key, without_nulls(it))).collect()
        }
        Json::Array(items) => items.into_iter().map(without_nulls).collect(),
        other => other,
    }
}

fn overlay(lower: &mut Json, upper: &Map<String, Json>) {
    for (key, value) in upper {
        match (&mut lower[key], value) {
            (group @ Json::Object(_), Json::Object(changes)) => overlay(group, changes),
            (slot, _) => *slot = value.clone(),
        }
    }
}

fn layered(lower: &AiParams, upper: &Map<String, Json>) -> AiParams {
    let mut params = Json::Object(to_map(lower));
    overlay(&mut params, upper);
    serde_json::from_value(params).expect("each layer was checked against the schema")
}

struct Linker<'a> {
    scenario: &'a Scenario,
    tree: &'a Node,
    techs: Lookup<'a>,
}

impl<'a> Linker<'a> {
    fn new(scenario: &'a Scenario, tree: &'a Node) -> Self {
        Self { scenario, tree, techs: Lookup::new(tree, "tech", &scenario.techs) }
    }

    fn resources(&self) -> Result<Vec<Resource>, ScenarioError> {
        let terrain = Lookup::new(self.tree, "terrain", &self.scenario.terrain);
        let link = |(name, row): (&String, &ResourceRow)| {
            let terrain = terrain.set(&row.terrain, &["resources", name, "terrain"])?;
            Ok(Resource { row: row.clone(), terrain })
        };
        self.scenario.resources.iter().map(link).collect()
    }

    fn techs(&self) -> Result<Vec<Tech>, ScenarioError> {
        if self.scenario.eras.is_empty() {
            let help = "extend `standard`, or add `eras: {\"Dawn\": (city_strength_percent: 100)}`";
            return Err(self.tree.origin.error("a scenario needs at least one era", help));
        }
        let eras = Lookup::new(self.tree, "era", &self.scenario.eras);
        let link = |(name, row): (&String, &TechRow)| {
            Ok(Tech {
                row: row.clone(),
                era: eras.id(&row.era, &["techs", name, "era"])?,
                requires: self.techs.set(&row.requires, &["techs", name, "requires"])?,
                path: IdSet::default(),
            })
        };
        let mut techs: Vec<Tech> =
            self.scenario.techs.iter().map(link).collect::<Result<_, _>>()?;
        self.trace_paths(&mut techs)?;
        Ok(techs)
    }

    fn trace_paths(&self, techs: &mut [Tech]) -> Result<(), ScenarioError> {
        let mut open: IdSet<TechId> = numbered(techs).map(|(id, _)| id).collect();
        let waits_for = |tech: &Tech, open: IdSet<TechId>| {
            tech.requires.iter().find(|&earlier| open.contains(earlier))
        };
        while let Some(id) = open.iter().find(|id| waits_for(&techs[id.index()], open).is_none()) {
            let earlier = techs[id.index()].requires.iter().map(|it| techs[it.index()].path);
            techs[id.index()].path = earlier.fold([id].into_iter().collect(), IdSet::union);
            open.remove(id);
        }
        // What is left waits on a circle; walking back far enough ends up inside it.
        let walk =
            std::iter::successors(open.iter().next(), |id| waits_for(&techs[id.index()], open));
        let name = |id: TechId| self.scenario.techs.get_index(id.index()).expect("a tech").0;
        let requires = |id| &self.tree.nearest(&["techs", name(id), "requires"]).origin;
        let circle = walk.skip(techs.len()).take(techs.len());
        match circle.min_by_key(|&id| matches!(requires(id).source.kind, Kind::Shipped(_))) {
            None => Ok(()),
            Some(id) => Err(requires(id).error(
                format!("the tech `{}` ends up requiring itself", name(id)),
                "take one of its requirements away",
            )),
        }
    }

    fn units(&self) -> Result<Vec<UnitKind>, ScenarioError> {
        let resources = Lookup::new(self.tree, "resource", &self.scenario.resources);
        let link = |(name, row): (&String, &UnitRow)| {
            let at = |field| ["units", name, field];
            if row.settles && (row.attack > 0 || row.offensive) {
                let problem = format!("`{name}` settles, so it cannot attack or be offensive");
                return Err(self.tree.error_at(
                    &["units", name],
                    problem,
                    "make it one or the other",
                ));
            }
            Ok(UnitKind {
                row: row.clone(),
                tech: self.techs.optional(&row.tech, &at("tech"))?,
                obsoleted_by: self.techs.optional(&row.obsoleted_by, &at("obsoleted_by"))?,
                resource: resources.optional(&row.resource, &at("resource"))?,
            })
        };
        self.scenario.units.iter().map(link).collect()
    }

    fn buildings(&self) -> Result<Vec<Building>, ScenarioError> {
        let buildings = Lookup::new(self.tree, "building", &self.scenario.buildings);
        let link = |(name, row): (&String, &BuildingRow)| {
            let at = |field| ["buildings", name, field];
            if !row.wonder && (row.grants.is_some() || row.empire != EmpireEffects::default()) {
                let problem = format!("`{name}` has `grants` or `empire`, which only a wonder can");
                return Err(self.tree.error_at(
                    &["buildings", name],
                    problem,
                    "add `wonder: true`, or use `city` effects",
                ));
            }
            Ok(Building {
                row: row.clone(),
                tech: self.techs.optional(&row.tech, &at("tech"))?,
                obsoleted_by: self.techs.optional(&row.obsoleted_by, &at("obsoleted_by"))?,
                requires: buildings.optional(&row.requires, &at("requires"))?,
                grants: buildings.optional(&row.grants, &at("grants"))?,
            })
        };
        self.scenario.buildings.iter().map(link).collect()
    }

    fn leaders(&self) -> Result<Vec<Leader>, ScenarioError> {
        let civilizations = Lookup::new(self.tree, "civilization", &self.scenario.civilizations);
        let leaders = self.scenario.leaders.iter().map(|(name, row)| {
            let path = ["leaders", name, "civilization"];
            Ok(Leader {
                name: name.clone(),
                civilization: civilizations.id(&row.civilization, &path)?,
                ai: layered(&self.scenario.ai, &row.ai),
            })
        });
        leaders.collect()
    }
}
