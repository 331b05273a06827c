//! A civ, and what follows from its techs, resources and wonders.

use bevy_ecs::prelude::*;
use serde::Serialize;
use smallvec::SmallVec;

use super::table::impl_row;
use crate::ids::{
    BuildingId, CityId, CivId, EraId, Id, IdSet, ResourceId, StackId, TechId, UnitKindId, numbered,
};
use crate::model::plotting::WarKind;
use crate::scenario::tables::EmpireEffects;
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
    pub techs: IdSet<TechId>,
    pub science: i64,
    /// Techs that it has researched or taken, which set the price of the next.
    pub discoveries: i32,
    pub capital: Option<CityId>,
    /// In the order that it gained them.
    pub cities: CityIds,
    /// Its stacks other than garrisons, oldest first.
    pub armies: StackIds,
    pub loans: Vec<Loan>,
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
    pub enemies: IdSet<CivId>,
    #[serde(skip)]
    pub units_by_kind: Vec<i32>,
    #[serde(skip)]
    pub holdings: Holdings,
    #[serde(skip)]
    pub means: Means,
}

/// A luxury paid in tribute, as one of the two parties has it.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Loan {
    pub resource: ResourceId,
    pub last_turn: i32,
    pub received: bool,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Plot {
    pub target: CivId,
    pub kind: WarKind,
    pub since: i32,
}

/// The city that a civ means to take next, and its own city where the army gathers.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Campaign {
    pub objective: CityId,
    pub rally: CityId,
}

/// What lies within a civ's borders.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Holdings {
    pub land: i32,
    pub rough_land: i32,
    pub tiles_by_resource: Vec<i32>,
    pub wonders: IdSet<BuildingId>,
}

/// What a civ can build and what it benefits from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Means {
    pub era: Option<EraId>,
    pub tech_power: i64,
    pub resources: IdSet<ResourceId>,
    pub luxuries: i32,
    pub units: IdSet<UnitKindId>,
    pub offensive_types: i32,
    pub settler: Option<UnitKindId>,
    pub defender: Option<UnitKindId>,
    /// Its two best offensive units, or else its best unit that can attack at all.
    pub attackers: SmallVec<[UnitKindId; 2]>,
    pub buildings: IdSet<BuildingId>,
    pub obsolete_buildings: IdSet<BuildingId>,
    /// Buildings that every city counts as having.
    pub granted: IdSet<BuildingId>,
    pub effects: EmpireEffects,
}

impl Civ {
    pub fn new(id: CivId, peace_weight: i32, config: &Config) -> Self {
        Self {
            id,
            alive: true,
            peace_weight,
            gold: config.scenario.start.gold.into(),
            techs: config.start.techs,
            science: 0,
            discoveries: 0,
            capital: None,
            cities: CityIds::new(),
            armies: StackIds::new(),
            loans: Vec::new(),
            plot: None,
            campaign: None,
            retarget_turn: 0,
            barred: false,
            repulsed_at: None,
            enemies: IdSet::default(),
            units_by_kind: vec![0; config.units.len()],
            holdings: Holdings {
                tiles_by_resource: vec![0; config.resources.len()],
                ..Holdings::default()
            },
            means: Means::default(),
        }
    }

    pub fn at_war(&self) -> bool {
        !self.enemies.is_empty()
    }

    /// The civs that it fights or plots on.
    pub fn targets(&self) -> IdSet<CivId> {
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

    pub fn count_units(&self, config: &Config, test: impl Fn(&UnitKind) -> bool) -> i32 {
        let kinds = config.units.iter().zip(&self.units_by_kind);
        kinds.filter(|&(kind, &count)| count > 0 && test(kind)).map(|(_, count)| count).sum()
    }

    /// The resources in its borders that it has not lent out.
    pub fn own_resources(&self) -> IdSet<ResourceId> {
        let held = numbered(&self.holdings.tiles_by_resource).filter(|(_, tiles)| **tiles > 0);
        held.map(|(id, _)| id).collect::<IdSet<_>>().without(self.loaned(false))
    }

    fn loaned(&self, received: bool) -> IdSet<ResourceId> {
        self.loans.iter().filter(|it| it.received == received).map(|it| it.resource).collect()
    }

    /// Works its means out afresh. `world_techs` are those that anyone knows.
    pub fn reckon_means(
        &self,
        config: &Config,
        traits: EmpireEffects,
        world_techs: IdSet<TechId>,
    ) -> Means {
        let resources = self.own_resources().union(self.loaned(true));
        let mut means = Means {
            resources,
            luxuries: resources.iter().filter(|&it| config[it].luxury).count() as i32,
            effects: traits,
            ..Means::default()
        };
        for tech in self.techs.iter() {
            means.era = means.era.max(Some(config[tech].era));
            means.tech_power += i64::from(config[tech].power);
        }
        for (id, building) in numbered(&config.buildings) {
            let ended_by = if building.wonder { world_techs } else { self.techs };
            if building.obsoleted_by.is_some_and(|it| ended_by.contains(it)) {
                means.obsolete_buildings.insert(id);
            } else if self.knows(building.tech) {
                means.buildings.insert(id);
            }
        }
        for wonder in self.holdings.wonders.without(means.obsolete_buildings).iter() {
            means.effects.add(&config[wonder].empire);
            means.granted = means.granted.union(config[wonder].grants.into_iter().collect());
        }
        self.reckon_units(config, &mut means);
        means
    }

    fn reckon_units(&self, config: &Config, means: &mut Means) {
        let allowed = numbered(&config.units).filter(|(_, kind)| {
            kind.buildable
                && self.knows(kind.tech)
                && !self.has_outgrown(kind)
                && kind.resource.is_none_or(|it| means.resources.contains(it))
        });
        let units: IdSet<UnitKindId> = allowed.map(|(id, _)| id).collect();
        let best = |merit: &dyn Fn(UnitKindId) -> i64| {
            let merits = units.iter().map(|id| (merit(id), -config[id].cost, id));
            merits.filter(|(merit, ..)| *merit > 0).max().map(|(.., id)| id)
        };
        let punch = |id: UnitKindId| config[id].attack_worth();
        let offensive = |id: UnitKindId| punch(id) * i64::from(config[id].offensive);
        let soldier = |id: UnitKindId| i64::from(!config[id].settles);
        let first = best(&offensive).or_else(|| best(&|id| punch(id) * soldier(id)));
        let second = best(&|id| offensive(id) * i64::from(Some(id) != first));
        means.attackers = first.into_iter().chain(second).collect();
        means.settler = best(&|id| i64::from(config[id].moves) * (1 - soldier(id)));
        let guard = |id: UnitKindId| config[id].defense_worth() * soldier(id);
        means.defender =
            best(&|id| guard(id) * i64::from(!config[id].offensive)).or_else(|| best(&guard));
        means.offensive_types = units.iter().filter(|&id| config[id].offensive).count() as i32;
        means.units = units;
    }

    pub(super) fn count_in(&mut self, kind: UnitKindId, change: i32) {
        self.units_by_kind[kind.index()] += change;
    }
}
