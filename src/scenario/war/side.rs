//! One side of a war file, in the model's terms.

use super::spec::{LossesSpec, SideSpec};
use crate::model::peace::{Feats, PolicyName};
use crate::model::strength::Forces;
use crate::model::talks::{Empire, Party};
use crate::model::tribute::Assets;
use crate::model::war_score::Losses;
use crate::scenario::link::Lookup;
use crate::scenario::tree::Node;
use crate::scenario::{Config, Player, ScenarioError};
use crate::text::capitalised;

#[derive(Debug)]
pub struct Side {
    pub name: String,
    pub player: Player,
    pub assets: Assets,
    /// False where the file leaves its gold out, which then counts as none.
    pub gives_gold: bool,
    era_percent: i32,
    losses: Losses,
    forces: Forces,
    units_in_enemy_lands: i32,
    feats: Feats,
    empire: Empire,
}

impl Side {
    pub(super) fn link(
        spec: &SideSpec,
        role: &str,
        config: &Config,
        tree: &Node,
    ) -> Result<Self, ScenarioError> {
        let scenario = &config.scenario;
        let place = |lookup: Lookup, key: &str, name: &Option<String>| {
            name.as_ref().map(|name| lookup.place(name, &[role, key])).transpose()
        };
        let leader = place(Lookup::new(tree, "leader", &scenario.leaders), "leader", &spec.leader)?;
        let era = place(Lookup::new(tree, "era", &scenario.eras), "era", &spec.era)?;
        let era = &scenario.eras[era.unwrap_or(0)];
        let mut player = config.guest(leader, &spec.ai);
        player.pursues_domination = spec.pursues_domination.unwrap_or(player.pursues_domination);
        let name = spec.name.clone().or(leader.map(|it| config.leaders[it].name.clone()));
        let gold = spec.gold.unwrap_or(0);
        Ok(Self {
            name: name.unwrap_or_else(|| capitalised(role)),
            player,
            assets: Assets {
                gold,
                luxuries: spec.luxuries,
                city_sizes: spec.cities.iter().map(|it| it.size).collect(),
                tech_values: spec.techs.clone(),
            },
            gives_gold: spec.gold.is_some(),
            era_percent: era.peace_percent,
            losses: losses(&spec.losses),
            forces: forces(spec, config, era.city_strength_percent),
            units_in_enemy_lands: spec.forces.units_in_enemy_lands,
            feats: spec.feats,
            empire: Empire {
                power: spec.power.unwrap_or(0),
                allies_power: spec.allies_power,
                cities: spec.all_cities().count() as i32,
                population: spec.all_cities().map(|it| it.size).sum(),
                land: spec.land.unwrap_or(0),
                gold,
                wars: spec.wars.unwrap_or(1),
            },
        })
    }

    pub(super) fn party(&self, luck: [u32; 2]) -> Party<'_> {
        let ai = &self.player;
        Party {
            policy: ai.peace.chosen_policy(),
            leader: &ai.personality,
            war_score: &ai.war_score,
            peace: &ai.peace,
            strength: &ai.strength,
            tribute: &ai.tribute,
            pursues_domination: ai.pursues_domination,
            era_percent: self.era_percent,
            losses: self.losses,
            forces: self.forces,
            units_in_enemy_lands: self.units_in_enemy_lands,
            feats: self.feats,
            empire: self.empire,
            luck,
        }
    }
}

fn losses(spec: &LossesSpec) -> Losses {
    let mut losses = Losses { unit_cost: spec.unit_cost, gold: spec.gold, ..Losses::default() };
    spec.cities.iter().for_each(|&size| losses.add_city(size, false));
    spec.capitals.iter().for_each(|&size| losses.add_city(size, true));
    losses
}

fn hundredths(points: f64) -> i64 {
    (100.0 * points).round() as i64
}

fn forces(side: &SideSpec, config: &Config, era_percent: i32) -> Forces {
    let (spec, rules) = (&side.forces, &config.scenario.might);
    let mut forces = Forces {
        units: spec.units.unwrap_or(0),
        elite_units: spec.elite_units,
        unit_strength: spec.unit_strength.map_or(0, hundredths),
        city_strength: 0,
        far: spec.far,
        rough: spec.rough,
        offense_bonus_percent: spec.offense_bonus_percent,
        defense_bonus_percent: spec.defense_bonus_percent,
    };
    for city in side.all_cities() {
        let unwalled = rules.city_strength(city.size, false, era_percent);
        forces.add_city(
            city.strength.map_or(unwalled, hundredths),
            city.hit_points.unwrap_or(rules.city_hit_points),
        );
    }
    forces
}

/// What the sides leave out of the figures that their policies go by.
pub(super) fn assumptions(given: [&SideSpec; 2], sides: &[Side; 2]) -> Vec<String> {
    let judges_by = |policy| sides.iter().any(|it| it.player.peace.policy == policy);
    let mut found = Vec::new();
    if judges_by(PolicyName::WarSuccess) && given.iter().all(|it| it.feats == Feats::default()) {
        found.push("With no `feats`, neither side has won a battle.".to_owned());
    }
    if !judges_by(PolicyName::WarScore) {
        return found;
    }
    if given.iter().all(|it| it.forces.units.is_none()) {
        found.push("With no `forces`, the two are evenly matched.".to_owned());
        return found;
    }
    let homeless = sides.iter().zip(given).filter(|(_, spec)| !spec.has_cities());
    found.extend(homeless.map(|(Side { name, .. }, _)| {
        format!("With no `capital` or `cities`, only units defend {name}.")
    }));
    found
}
