//! What follows from a civ's techs, resources, wonders and government.

use smallvec::SmallVec;

use super::Annals;
use super::civ::Civ;
use crate::ids::{
    BuildingId, EraId, GovernmentId, IdSet, ResourceId, TechId, UnitKindId, numbered,
};
use crate::model::combat::Domain;
use crate::model::happiness::Comfort;
use crate::scenario::effects::EmpireEffects;
use crate::scenario::{Config, UnitKind};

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
    pub transport: Option<UnitKindId>,
    /// Its two best offensive units, or else its best unit that can attack at all.
    pub attackers: SmallVec<[UnitKindId; 2]>,
    pub buildings: IdSet<BuildingId>,
    pub obsolete_buildings: IdSet<BuildingId>,
    /// Buildings that every city counts as having.
    pub granted: IdSet<BuildingId>,
    /// Buildings whose comfort counts twice.
    pub doubled: IdSet<BuildingId>,
    /// The techs that it knows of those that change a building's comfort.
    pub comfort_techs: IdSet<TechId>,
    pub government: GovernmentId,
    /// The kinds of unit that its government supports for nothing.
    pub exempt_units: IdSet<UnitKindId>,
    pub effects: EmpireEffects,
}

impl Means {
    /// The part that its cities' buildings depend on.
    pub(super) fn for_buildings(&self) -> impl PartialEq + use<> {
        let buildings = (self.granted, self.obsolete_buildings, self.doubled);
        (buildings, self.comfort_techs, self.government, self.effects)
    }

    /// What a building does for the mood of a city of this civ's.
    pub fn comfort(&self, config: &Config, id: BuildingId) -> Comfort {
        let (building, mut comfort) = (&config[id], config[id].city.comfort);
        let by_tech = building.with_tech.iter().filter(|(it, _)| self.comfort_techs.contains(*it));
        let by_rule = building.under_government.iter().filter(|(it, _)| *it == self.government);
        by_tech.map(|it| it.1).chain(by_rule.map(|it| it.1)).for_each(|more| comfort += more);
        if self.doubled.contains(id) {
            comfort += comfort;
        }
        comfort
    }

    pub fn bonus_moves(&self, kind: &UnitKind) -> i32 {
        if kind.is(Domain::Sea) { self.effects.sea_moves } else { 0 }
    }

    /// Whether a ship of this kind would be in danger away from land.
    pub fn fears_open_sea(&self, kind: &UnitKind) -> bool {
        kind.coastal && !self.effects.safe_seas
    }

    /// What a building costs this civ each turn.
    pub fn upkeep(&self, config: &Config, id: BuildingId) -> i32 {
        let pays_tithes = config[self.government].tithe > 0 && self.comfort(config, id).content > 0;
        let upkeep = config[id].upkeep;
        if pays_tithes || upkeep <= self.effects.free_upkeep { 0 } else { upkeep }
    }
}

impl Civ {
    /// Works its means out afresh.
    pub fn reckon_means(&self, config: &Config, traits: EmpireEffects, annals: &Annals) -> Means {
        let resources = self.resources_with(1).union(self.imports.iter().map(|it| it.1).collect());
        let mut means = Means {
            resources,
            luxuries: resources.iter().filter(|&it| config[it].luxury).count() as i32,
            comfort_techs: self.techs.intersection(config.comfort_techs),
            government: self.state.government,
            effects: traits,
            ..Means::default()
        };
        for tech in self.techs.iter() {
            means.era = means.era.max(Some(config[tech].era));
            means.tech_power += i64::from(config[tech].power);
        }
        for (id, building) in numbered(&config.buildings) {
            let ended_by = if building.wonder { annals.techs } else { self.techs };
            if building.obsoleted_by.is_some_and(|it| ended_by.contains(it)) {
                means.obsolete_buildings.insert(id);
            } else if self.knows(building.tech) {
                means.buildings.insert(id);
            }
        }
        for wonder in self.holdings.wonders.without(means.obsolete_buildings).iter() {
            means.effects.add(&config[wonder].empire);
            means.granted = means.granted.union(config[wonder].grants.into_iter().collect());
            means.doubled = means.doubled.union(config[wonder].doubles.into_iter().collect());
        }
        self.reckon_units(config, annals.wonders_built, &mut means);
        means
    }

    fn reckon_units(&self, config: &Config, wonders: IdSet<BuildingId>, means: &mut Means) {
        let allowed = numbered(&config.units).filter(|(_, kind)| {
            kind.buildable
                && kind.wonder.is_none_or(|it| wonders.contains(it))
                && self.knows(kind.tech)
                && !self.has_outgrown(kind)
                && kind.government.is_none_or(|it| it == means.government)
                && kind.resource.is_none_or(|it| means.resources.contains(it))
        });
        let units: IdSet<UnitKindId> = allowed.map(|(id, _)| id).collect();
        let best = |merit: &dyn Fn(UnitKindId) -> i64| {
            let merits = units.iter().map(|id| (merit(id), -config[id].cost, id));
            merits.filter(|(merit, ..)| *merit > 0).max().map(|(.., id)| id)
        };
        let punch = |id: UnitKindId| config[id].attack_worth();
        let offensive = |id: UnitKindId| punch(id) * i64::from(config[id].offensive);
        let soldier =
            |id: UnitKindId| i64::from(!config[id].settles && config[id].is(Domain::Land));
        let first = best(&offensive).or_else(|| best(&|id| punch(id) * soldier(id)));
        let second = best(&|id| offensive(id) * i64::from(Some(id) != first));
        means.attackers = first.into_iter().chain(second).collect();
        means.settler = best(&|id| i64::from(config[id].moves) * i64::from(config[id].settles));
        let lift = |id: UnitKindId| i64::from(config[id].hold);
        means.transport =
            best(&|id| lift(id) * i64::from(!config[id].coastal)).or_else(|| best(&lift));
        let guard = |id: UnitKindId| config[id].defense_worth() * soldier(id);
        means.defender =
            best(&|id| guard(id) * i64::from(!config[id].offensive)).or_else(|| best(&guard));
        means.offensive_types = units.iter().filter(|&id| config[id].offensive).count() as i32;
        let exempt =
            numbered(&config.units).filter(|(_, it)| it.government == Some(means.government));
        means.exempt_units = exempt.map(|(id, _)| id).collect();
        means.units = units;
    }
}
