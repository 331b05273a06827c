//! The names behind the ids in events. A game itself handles no text.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::file::at_most;
use crate::Config;
use crate::event::Event;
use crate::ids::{
    BuildingId, CityId, CivId, CivilizationId, GovernmentId, Id, LeaderId, MAX_ROWS, ReligionId,
    ResourceId, TechId, UnitKindId,
};

/// Each list is indexed by the matching id.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Names {
    #[serde(deserialize_with = "at_most::<64, _, _>")]
    pub civs: Vec<String>,
    pub cities: Vec<String>,
    #[serde(deserialize_with = "at_most::<MAX_ROWS, _, _>")]
    pub units: Vec<String>,
    #[serde(deserialize_with = "at_most::<MAX_ROWS, _, _>")]
    pub buildings: Vec<String>,
    #[serde(deserialize_with = "at_most::<MAX_ROWS, _, _>")]
    pub techs: Vec<String>,
    #[serde(deserialize_with = "at_most::<MAX_ROWS, _, _>")]
    pub resources: Vec<String>,
    #[serde(deserialize_with = "at_most::<MAX_ROWS, _, _>")]
    pub religions: Vec<String>,
    #[serde(deserialize_with = "at_most::<MAX_ROWS, _, _>")]
    pub governments: Vec<String>,
    #[serde(deserialize_with = "at_most::<MAX_ROWS, _, _>")]
    pub terrain: Vec<String>,
}

impl Names {
    /// Cities are named as they are founded, so `events` must hold each founding so far.
    pub fn new<'a>(
        config: &Config,
        leaders: &[LeaderId],
        events: impl Iterator<Item = &'a Event>,
    ) -> Self {
        let scenario = &config.scenario;
        let founders = events.filter_map(|event| match event {
            Event::CityFounded { civ, .. } => Some(*civ),
            _ => None,
        });
        Self {
            civs: leaders.iter().map(|&it| config[it].name.clone()).collect(),
            cities: name_cities(config, leaders, founders),
            units: scenario.units.keys().cloned().collect(),
            buildings: scenario.buildings.keys().cloned().collect(),
            techs: scenario.techs.keys().cloned().collect(),
            resources: scenario.resources.keys().cloned().collect(),
            religions: scenario.religions.keys().cloned().collect(),
            governments: scenario.governments.keys().cloned().collect(),
            terrain: scenario.terrain.keys().cloned().collect(),
        }
    }

    pub fn civ(&self, id: CivId) -> &str {
        name_at(&self.civs, id.index())
    }

    pub fn city(&self, id: CityId) -> &str {
        name_at(&self.cities, id.index())
    }

    pub fn building(&self, id: BuildingId) -> &str {
        name_at(&self.buildings, id.index())
    }

    pub fn resource(&self, id: ResourceId) -> &str {
        name_at(&self.resources, id.index())
    }

    pub fn tech(&self, id: TechId) -> &str {
        name_at(&self.techs, id.index())
    }

    pub fn unit(&self, id: UnitKindId) -> &str {
        name_at(&self.units, id.index())
    }

    pub fn religion(&self, id: ReligionId) -> &str {
        name_at(&self.religions, id.index())
    }

    pub fn government(&self, id: GovernmentId) -> &str {
        name_at(&self.governments, id.index())
    }

    /// An event as a JSON object, with its turn first and names in place of ids.
    pub fn describe(&self, turn: i32, event: &Event) -> Json {
        #[derive(Serialize)]
        struct Line<'a> {
            turn: i32,
            #[serde(flatten)]
            event: &'a Event,
        }
        self.to_json(&Line { turn, event })
    }

    /// Anything that holds ids, with names in their place.
    pub fn to_json(&self, value: &impl Serialize) -> Json {
        let mut json = serde_json::to_value(value).expect("it is plain data");
        self.resolve(&mut json);
        json
    }

    /// Ids write themselves into JSON as references, such as `{"$civs": 3}`.
    fn resolve(&self, value: &mut Json) {
        if let Some(name) = self.referred_to(value) {
            *value = name.into();
        } else if let Json::Object(fields) = value {
            fields.values_mut().for_each(|it| self.resolve(it));
        } else if let Json::Array(items) = value {
            items.iter_mut().for_each(|it| self.resolve(it));
        }
    }

    fn referred_to(&self, value: &Json) -> Option<&str> {
        let (table, index) = value.as_object()?.iter().next()?;
        let names = match table.as_str() {
            "$civs" => &self.civs,
            "$cities" => &self.cities,
            "$units" => &self.units,
            "$buildings" => &self.buildings,
            "$techs" => &self.techs,
            "$resources" => &self.resources,
            "$religions" => &self.religions,
            "$governments" => &self.governments,
            _ => return None,
        };
        Some(name_at(names, index.as_u64()? as usize))
    }
}

/// A file can hold any id, so one with no name is not a panic.
fn name_at(names: &[String], index: usize) -> &str {
    names.get(index).map_or("(unnamed)", String::as_str)
}

/// Placed cities are founded first and keep their names. No two cities share one.
fn name_cities(
    config: &Config,
    leaders: &[LeaderId],
    founders: impl Iterator<Item = CivId>,
) -> Vec<String> {
    let mut names: Vec<String> = config.scenario.start.cities.keys().cloned().collect();
    let mut taken: BTreeSet<String> = names.iter().cloned().collect();
    let is_absent = |&id: &CivilizationId| leaders.iter().all(|&it| config[it].civilization != id);
    let absent: Vec<_> = (0..config.scenario.civilizations.len())
        .map(CivilizationId::new)
        .filter(is_absent)
        .collect();
    let supply = |&leader: &LeaderId| {
        let own = &config[config[leader].civilization].cities;
        let borrowed = absent.iter().flat_map(|&it| config[it].cities.iter().rev());
        let numbered = (1..).map(move |it| format!("{} {it}", config[leader].name));
        own.iter().chain(borrowed).cloned().chain(numbered)
    };
    let mut supplies: Vec<_> = leaders.iter().map(supply).collect();
    for founder in founders.skip(names.len()) {
        names.extend(supplies[founder.index()].find(|name| taken.insert(name.clone())));
    }
    names
}
