//! A checked scenario with its names resolved: all that a game reads, shared between threads.

use std::collections::BTreeMap;
use std::ops::{Deref, Index};
use std::sync::{Arc, Mutex, OnceLock};

use serde_json::{Map, Value as Json};

use super::error::ScenarioError;
use super::linker::Linker;
use super::player::Player;
use super::recipe::Recipe;
use super::role::Role;
use super::schema::Scenario;
use super::source::{FORMAT, Source};
use super::start::Start;
use super::tables::{
    BuildingRow, CivilizationRow, EraRow, GovernmentRow, ResourceRow, TechRow, TerrainRow, UnitRow,
};
use super::tree::{Node, same_name};
use super::{layers, player, shape};
use crate::ids::{
    BuildingId, CivId, CivilizationId, EraId, GovernmentId, Id, IdSet, LeaderId, ResourceId,
    TechId, TerrainId, UnitKindId, numbered,
};
use crate::model::government::Regime;
use crate::model::happiness::Comfort;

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
    /// The tech that founds each.
    pub religions: Vec<TechId>,
    pub licences: Licences,
    pub units: Vec<UnitKind>,
    pub buildings: Vec<Building>,
    pub governments: Vec<Government>,
    pub leaders: Vec<Leader>,
    pub start: Start,
    /// The buildings marked `palace`.
    pub palaces: IdSet<BuildingId>,
    /// The techs that some building's `with_tech` names.
    pub comfort_techs: IdSet<TechId>,
    /// The lowest layer of civ parameters.
    pub(super) for_everyone: Json,
    /// Those that games have asked for so far, since layering them takes longer than a turn.
    pub(super) players: Mutex<BTreeMap<Casting, Arc<Player>>>,
    /// Every replay holds it, and writing it takes a fifth as long as a game.
    ron: OnceLock<String>,
}

/// A leader, its seat if that has changes of its own, and the strategy that it is dealt.
type Casting = (LeaderId, Option<CivId>, usize);

/// The techs that allow each kind of dealing. Where there are none, none is needed.
#[derive(Debug)]
pub struct Licences {
    pub open_borders: IdSet<TechId>,
    pub pacts: IdSet<TechId>,
    pub tech_trade: IdSet<TechId>,
    pub resource_trade: IdSet<TechId>,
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
        government: Option<GovernmentId>,
        wonder: Option<BuildingId>,
        rises_with: IdSet<TechId>,
        role: Role,
        /// The most similar kind among those that come with the tech that ends it.
        successor: Option<UnitKindId>,
    }
    Government(Regime) {
        tech: Option<TechId>,
    }
    Building(BuildingRow) {
        tech: Option<TechId>,
        obsoleted_by: Option<TechId>,
        requires: Option<BuildingId>,
        grants: Option<BuildingId>,
        doubles: Option<BuildingId>,
        with_tech: Vec<(TechId, Comfort)>,
        under_government: Vec<(GovernmentId, Comfort)>,
    }
}

#[derive(Debug)]
pub struct Leader {
    pub name: String,
    pub civilization: CivilizationId,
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
    GovernmentId => Government, governments;
    LeaderId => Leader, leaders;
    EraId => EraRow, scenario.eras;
    CivilizationId => CivilizationRow, scenario.civilizations;
}

impl Config {
    /// Loads a shipped scenario by name or a RON file by path, under `KEY=VALUE` options.
    pub fn load(scenario: &str, options: &[String]) -> Result<Self, ScenarioError> {
        Recipe::load(scenario, options)?.into_config()
    }

    /// Loads a scenario from RON text. Errors call it `name`.
    pub fn from_text(name: &str, text: &str, options: &[String]) -> Result<Self, ScenarioError> {
        Self::compile(layers::layer(Source::text(name, text.to_owned()))?, options)
    }

    /// The whole scenario, defaults included, standing on no other file.
    pub fn resolved(&self) -> Json {
        let mut resolved = serde_json::json!({ "format": FORMAT, "extends": [] });
        overlay(&mut resolved, &to_map(&self.scenario));
        resolved
    }

    /// [`Config::resolved`] as a scenario file.
    pub fn to_ron(&self) -> String {
        self.ron.get_or_init(|| as_ron(self.resolved())).clone()
    }

    pub fn leader_named(&self, name: &str) -> Option<LeaderId> {
        numbered(&self.leaders).find(|(_, it)| same_name(&it.name, name)).map(|(id, _)| id)
    }

    pub(super) fn compile(files: Node, options: &[String]) -> Result<Self, ScenarioError> {
        let tree = &layers::with_options(files, options)?;
        let mut scenario: Scenario = serde_json::from_value(shape::check(tree)?)
            .expect("a tree that fits the schema is a scenario");
        if scenario.governments.is_empty() {
            // Rules that have no governments have no corruption or unhappiness either.
            let regime = Regime { always_content: true, ..Regime::default() };
            scenario
                .governments
                .insert("Government".to_owned(), GovernmentRow { tech: None, regime });
        }
        let start = Start::link(&mut scenario, tree)?;
        let linker = Linker::new(&scenario, tree);
        let (resources, techs, units) = (linker.resources()?, linker.techs()?, linker.units()?);
        let (buildings, governments) = (linker.buildings()?, linker.governments()?);
        player::check_names(&scenario, tree)?;
        Ok(Self {
            terrain: linker.terrain(),
            leaders: linker.leaders()?,
            religions: linker.religions()?,
            licences: linker.licences(),
            palaces: numbered(&buildings).filter(|(_, it)| it.palace).map(|(id, _)| id).collect(),
            comfort_techs: buildings.iter().flat_map(|it| &it.with_tech).map(|it| it.0).collect(),
            for_everyone: to_map(&scenario.ai).into(),
            players: Mutex::default(),
            ron: OnceLock::new(),
            resources,
            techs,
            units,
            buildings,
            governments,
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

pub(super) fn as_ron(resolved: Json) -> String {
    let style = ron::ser::PrettyConfig::new().new_line("\n").indentor(" ").depth_limit(3);
    ron::ser::to_string_pretty(&without_nulls(resolved), style).expect("JSON is valid RON")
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

pub(super) fn overlay<'a>(
    lower: &mut Json,
    upper: impl IntoIterator<Item = (&'a String, &'a Json)>,
) {
    for (key, value) in upper {
        match (&mut lower[key], value) {
            (group @ Json::Object(_), Json::Object(changes)) => overlay(group, changes),
            (slot, _) => *slot = value.clone(),
        }
    }
}
