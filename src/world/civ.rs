//! A civ: what it owns, how it is governed, and what it is bent on.

use bevy_ecs::prelude::*;
use serde::Serialize;
use smallvec::SmallVec;

use super::means::Means;
use super::table::impl_row;
use crate::event::Cause;
use crate::ids::{
    BuildingId, CityId, CivId, CivSet, EraId, GovernmentId, Id, IdSet, ReligionId, ResourceId,
    StackId, TechId, UnitKindId, numbered,
};
use crate::model::combat::Domain;
use crate::model::government::Rates;
use crate::model::plotting::WarKind;
use crate::scenario::{Config, UnitKind};

pub type CityIds = SmallVec<[CityId; 32]>;
pub type StackIds = SmallVec<[StackId; 32]>;

impl_row!(Civ: CivId);

#[derive(Component, Clone, Debug, Serialize)]
pub struct Civ {
    pub id: CivId,
    pub alive: bool,
    pub peace_weight: i32,
    pub gold: i64,
    /// What taxes have left over of a gold.
    pub gold_hundredths: i64,
    pub state: State,
    pub record: Record,
    pub techs: IdSet<TechId>,
    pub science: i64,
    /// Techs that it has researched or taken, which set the price of the next.
    pub discoveries: i32,
    pub capital: Option<CityId>,
    /// In the order that it gained them.
    pub cities: CityIds,
    /// Its stacks other than garrisons, by domain and oldest first.
    pub armies: StackIds,
    pub fleets: StackIds,
    pub wings: StackIds,
    /// By score as the turn began, from 0. Equals share a rank.
    pub rank: i32,
    pub religion: Option<ReligionId>,
    /// A script chose that, so it keeps it.
    pub devout: bool,
    /// Those that it has open borders with, and a defensive pact with. Both are mutual.
    pub open_to: CivSet,
    pub allies: CivSet,
    pub exports: Vec<Supply>,
    pub plot: Option<Plot>,
    pub campaign: Option<Campaign>,
    /// The turn on which it next picks an objective, unless an army is out.
    pub retarget_turn: i32,
    /// Its latest search for an objective found no way to any.
    pub barred: bool,
    /// The city that its last siege failed at, until it sets out again or makes peace.
    pub repulsed_at: Option<CityId>,
    // The rest follows from the above, or from other entities and the map.
    #[serde(skip)]
    pub imports: Vec<(CivId, ResourceId)>,
    #[serde(skip)]
    pub enemies: CivSet,
    #[serde(skip)]
    pub units_by_kind: Vec<i32>,
    /// The kinds that it has any of.
    #[serde(skip)]
    pub unit_kinds: IdSet<UnitKindId>,
    #[serde(skip)]
    pub holdings: Holdings,
    #[serde(skip)]
    pub means: Means,
}

/// How a civ is governed.
#[derive(Clone, Debug, Default, Serialize)]
pub struct State {
    pub government: GovernmentId,
    /// The turn on which it adopted that.
    pub since: i32,
    pub revolution: Option<Revolution>,
    /// The government that riots last brought down, and the last turn on which it cannot return.
    pub disgraced: Option<(GovernmentId, i32)>,
    /// It wants its governments for war before this turn.
    pub war_footing_until: i32,
    pub rates: Rates,
    /// The turn on which it next reviews the luxury rate.
    pub review_turn: i32,
    // The rest is what its cities reported on the latest turn.
    /// In hundredths: the gold if all trade were taxed, and the upkeep less the tithes.
    pub taxable: i64,
    pub upkeep: i64,
    /// The most turns running that any city in disorder has been so.
    pub longest_disorder: i32,
    /// Citizens that its units in the field upset, for each hundred that it has.
    pub weariness_percent: i32,
}

/// Anarchy, and what it is meant to lead to.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Revolution {
    pub toward: GovernmentId,
    pub ends: i32,
}

/// Counts over the whole game.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Record {
    /// Wars that it has declared.
    pub declarations: i32,
    /// City-turns.
    pub disorder_turns: u64,
    pub celebration_turns: u64,
}

/// One tile's resource, which another civ has the use of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Supply {
    pub resource: ResourceId,
    pub to: CivId,
    /// A sale has none, and runs until a party ends it.
    pub last_turn: Option<i32>,
    pub gold_per_turn: i64,
    /// Its price has been had already, so the supplier may not end it, by war or otherwise.
    pub prepaid: bool,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Plot {
    pub target: CivId,
    pub kind: WarKind,
    pub cause: Cause,
    pub since: i32,
    /// Below 100. A senate sits on this plot if that is under its government's `senate_percent`.
    pub senate_draw: i32,
    /// Its senate has consented, or does not sit.
    pub approved: bool,
    pub vetoes: i32,
}

impl Plot {
    /// Its senate has said no, and has not consented since.
    pub fn is_vetoed(&self) -> bool {
        self.vetoes > 0 && !self.approved
    }
}

/// The city that a civ means to take next, and its own city where the army gathers.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Campaign {
    pub objective: CityId,
    pub rally: CityId,
    /// Where the army must sail from there.
    pub crossing: Option<Crossing>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Crossing {
    /// The units that the objective is thought to need.
    pub berths: i32,
    /// No ship that hugs the coast can make it.
    pub open_sea: bool,
}

/// What lies within a civ's borders.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Holdings {
    pub land: i32,
    pub rough_land: i32,
    pub tiles_by_resource: Vec<i32>,
    pub wonders: IdSet<BuildingId>,
}

impl Civ {
    pub fn new(id: CivId, peace_weight: i32, config: &Config) -> Self {
        Self {
            id,
            alive: true,
            peace_weight,
            gold: config.scenario.start.gold.into(),
            gold_hundredths: 0,
            state: State { government: config.start.government, ..State::default() },
            record: Record::default(),
            techs: config.start.techs,
            science: 0,
            discoveries: config.start.discoveries,
            capital: None,
            cities: CityIds::new(),
            armies: StackIds::new(),
            fleets: StackIds::new(),
            wings: StackIds::new(),
            rank: 0,
            religion: None,
            devout: false,
            open_to: IdSet::default(),
            allies: IdSet::default(),
            exports: Vec::new(),
            imports: Vec::new(),
            plot: None,
            campaign: None,
            retarget_turn: 0,
            barred: false,
            repulsed_at: None,
            enemies: IdSet::default(),
            units_by_kind: vec![0; config.units.len()],
            unit_kinds: IdSet::default(),
            holdings: Holdings {
                tiles_by_resource: vec![0; config.resources.len()],
                ..Holdings::default()
            },
            means: Means::default(),
        }
    }

    pub(super) fn stacks_mut(&mut self, domain: Domain) -> &mut StackIds {
        match domain {
            Domain::Land => &mut self.armies,
            Domain::Sea => &mut self.fleets,
            Domain::Air => &mut self.wings,
        }
    }

    /// The port that its army is to sail from, if it is to.
    pub fn crossing(&self) -> Option<(CityId, Crossing)> {
        self.campaign.and_then(|it| Some((it.rally, it.crossing?)))
    }

    pub fn at_war(&self) -> bool {
        !self.enemies.is_empty()
    }

    /// The civs that it fights or plots on.
    pub fn targets(&self) -> CivSet {
        self.enemies.union(self.plot.iter().map(|plot| plot.target).collect())
    }

    pub fn era(&self) -> EraId {
        self.means.era.unwrap_or(EraId(0))
    }

    pub fn knows(&self, tech: Option<TechId>) -> bool {
        tech.is_none_or(|it| self.techs.contains(it))
    }

    pub fn has_outgrown(&self, kind: &UnitKind) -> bool {
        kind.obsoleted_by.is_some_and(|it| self.techs.contains(it))
    }

    pub fn count_of(&self, kind: UnitKindId) -> i32 {
        self.units_by_kind[kind.index()]
    }

    pub fn count_units(&self, config: &Config, test: impl Fn(&UnitKind) -> bool) -> i32 {
        self.unit_kinds.iter().map(|it| self.count_of(it) * i32::from(test(&config[it]))).sum()
    }

    /// Its tiles with a resource, less those that it supplies to others.
    pub fn stock(&self, resource: ResourceId) -> i32 {
        let exported = self.exports.iter().filter(|it| it.resource == resource).count();
        self.holdings.tiles_by_resource[resource.index()] - exported as i32
    }

    /// The resources of which it has at least `tiles` in stock.
    pub fn resources_with(&self, tiles: i32) -> IdSet<ResourceId> {
        let held = numbered(&self.holdings.tiles_by_resource).filter(|(_, held)| **held >= tiles);
        held.map(|(id, _)| id).filter(|&id| self.stock(id) >= tiles).collect()
    }

    pub fn plots_on(&self, other: CivId) -> bool {
        self.plot.is_some_and(|it| it.target == other)
    }

    pub(super) fn count_in(&mut self, kind: UnitKindId, change: i32) {
        self.units_by_kind[kind.index()] += change;
        match self.count_of(kind) {
            0 => self.unit_kinds.remove(kind),
            _ => self.unit_kinds.insert(kind),
        }
    }
}
