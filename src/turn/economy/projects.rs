//! What a city may build, and what it chooses to.

use super::arsenal;
use crate::ids::{BuildingId, CityId, Id, UnitKindId};
use crate::model::combat::Domain;
use crate::model::percent_of;
use crate::scenario::Config;
use crate::scenario::ai::AiParams;
use crate::turn::orders::{colonising, forts, garrison, settling};
use crate::world::Realm;
use crate::world::city::{City, Project};
use crate::world::civ::Civ;
use crate::world::dice::{Purpose, Rolls};
use crate::world::output::Pressures;

pub fn is_allowed(realm: &Realm, city: &City, project: Project) -> bool {
    let civ = &realm.civs[city.owner];
    match project {
        Project::Undecided | Project::Idle => true,
        Project::Unit(kind) => {
            civ.means.units.contains(kind)
                && (!realm.rules()[kind].is(Domain::Sea) || realm.map.berth(city.tile).is_some())
        }
        Project::Building(building) => {
            let present = city.buildings.union(civ.means.granted);
            civ.means.buildings.contains(building)
                && !present.union(realm.annals.wonders_built).contains(building)
                && (!realm.rules()[building].palace || civ.capital == Some(city.id))
                && realm.rules()[building].requires.is_none_or(|it| present.contains(it))
        }
    }
}

/// Defence first, then a lost palace, settlers, ships for the army, the arsenal, the army, wonders and buildings.
pub fn choose(realm: &mut Realm, id: CityId) -> Project {
    let (rules, city) = (realm.rules(), &realm.cities[id]);
    let (ai, civ) = (rules.ai(city.owner), &realm.civs[city.owner]);
    let lacks_palace =
        civ.capital == Some(id) && city.buildings.intersection(rules.palaces).is_empty();
    let palace =
        || lacks_palace.then(|| best_building(realm, city, |it| rules[it].palace)).flatten();
    if let Some(project) = defender(realm, city).or_else(palace) {
        return project;
    }
    let settler =
        civ.means.settler.filter(|&it| can_support(realm, city, it) && wants_settler(realm, city));
    if let Some(unit) = settler.and_then(|it| toward_new_city(realm, id, it)) {
        return Project::Unit(unit);
    }
    let city = &realm.cities[id];
    let civ = &realm.civs[city.owner];
    let mut rolls = rules.dice.rolls(Purpose::Build, realm.turn(), city.tile.index());
    let soldier = army_unit(rules, ai, civ, &mut rolls);
    let has_shields = i64::from(city.unit_upkeep(rules))
        <= percent_of(city.output.shields, ai.army.upkeep_limit_percent);
    let unit = (civ.means.defender.filter(|_| forts::unguarded(realm, city).is_some()))
        .or_else(|| arsenal::transport(realm, city))
        .or_else(|| has_shields.then(|| arsenal::unit(realm, city, &mut rolls).or(soldier))?)
        .filter(|&it| can_support(realm, city, it));
    let (at_peace, any_wonder) = (civ.targets().is_empty(), rolls.chance(ai.economy.wonder_prob));
    let is_in_mind =
        |it: BuildingId| rules[it].wonder && at_peace && (any_wonder || ai.buildings.contains(it));
    unit.map(Project::Unit)
        .or_else(|| best_building(realm, city, is_in_mind))
        .or_else(|| best_building(realm, city, |it| !rules[it].wonder))
        .unwrap_or(Project::Idle)
}

/// A settler if there is room on the city's own land, and else what a colony takes.
fn toward_new_city(realm: &mut Realm, id: CityId, settler: UnitKindId) -> Option<UnitKindId> {
    if realm.cities[id].hemmed_in_until <= realm.turn() && settling::has_room(realm, id) {
        return Some(settler);
    }
    colonising::next_unit(realm, id, settler)
}

fn wants_settler(realm: &Realm, city: &City) -> bool {
    let (rules, civ) = (realm.rules(), &realm.civs[city.owner]);
    let can_spare_one =
        city.size > 1 || (city.output.food_surplus > 0 && city.size_limit(rules) > 1);
    let can_feed_it = city.output.unaided_surplus >= city.regime(rules).settler_food;
    if civ.at_war() || !can_spare_one || !can_feed_it {
        return false;
    }
    let being_built = realm.being_built(civ.id, |it| rules[it].settles);
    civ.count_units(rules, |kind| kind.settles) + being_built < rules.ai(civ.id).economy.settlers
}

fn army_unit(config: &Config, ai: &AiParams, civ: &Civ, rolls: &mut Rolls) -> Option<UnitKindId> {
    let at_peace = civ.targets().is_empty();
    let chance = if at_peace { ai.personality.build_unit_prob } else { ai.army.war_unit_prob };
    let (builds, second_choice) =
        (rolls.chance(chance), rolls.chance(ai.army.second_choice_percent));
    if !builds {
        return None;
    }
    let attackers = &civ.means.attackers;
    let kind = *if second_choice { attackers.last() } else { attackers.first() }?;
    let wanted = percent_of(
        civ.cities.len() as i64 * i64::from(ai.army.peace_size),
        ai.personality.build_unit_prob,
    );
    let modern = || civ.count_units(config, |it| it.offensive && !civ.has_outgrown(it));
    (!at_peace || (config[kind].offensive && i64::from(modern()) < wanted)).then_some(kind)
}

/// The building of `choices` that the city wants most, its civ's favourites first.
fn best_building(
    realm: &Realm,
    city: &City,
    choices: impl Fn(BuildingId) -> bool,
) -> Option<Project> {
    let (rules, civ) = (realm.rules(), &realm.civs[city.owner]);
    let ai = rules.ai(civ.id);
    let unbuilt = civ.means.buildings.without(city.buildings).without(realm.annals.wonders_built);
    let mut best = None;
    for id in unbuilt.iter().filter(|&it| rules[it].ai_value > 0 && choices(it)) {
        let merit = Some((ai.buildings.contains(id), rules[id].ai_value, id));
        if merit > best
            && is_allowed(realm, city, Project::Building(id))
            && is_within_means(realm, city, id)
            && is_useful(realm, city, id)
        {
            best = merit;
        }
    }
    best.map(|(.., id)| Project::Building(id))
}

fn is_within_means(realm: &Realm, city: &City, id: BuildingId) -> bool {
    let (rules, civ) = (realm.rules(), &realm.civs[city.owner]);
    let (ai, building) = (rules.ai(civ.id), &rules[id]);
    if building.wonder {
        let in_time =
            city.shields + city.production(rules, ai) * i64::from(ai.economy.wonder_turns) / 100;
        return i64::from(building.cost) <= in_time
            && realm.cities_of(civ.id).all(|it| it.project != Project::Building(id));
    }
    let max_rate = rules[civ.state.government].max_rate;
    let most_tax = percent_of(civ.state.taxable, max_rate);
    civ.state.upkeep <= percent_of(most_tax, ai.budget.upkeep_limit_percent)
        || city.profits_by(building, max_rate)
        || civ.means.upkeep(rules, id) == 0
}

/// Whether the city has the need that the building is for.
fn is_useful(realm: &Realm, city: &City, id: BuildingId) -> bool {
    let (rules, output) = (realm.rules(), &city.output);
    let (building, effects, limit) = (&rules[id], &rules[id].city, city.size_limit(rules));
    let lost = output.corruption + output.waste;
    city.size >= building.ai_min_size
        && arsenal::has_use_for(realm, city, building)
        && (!effects.walls || city.frontier)
        && (effects.size_limit == 0 || (effects.size_limit > limit && city.size + 1 >= limit))
        && (effects.sea_food + effects.sea_shields == 0 || output.works_water)
        && (effects.comfort.content <= 0 || is_restless(city, rules))
        && (effects.field_relief == 0 || city.war_unhappy(rules) > 0)
        && (effects.corruption_cut_percent == 0
            || building.palace
            || lost * effects.corruption_cut_percent > 100 * building.upkeep)
}

/// Whether it would have unhappy citizens with no luxuries and no entertainers.
fn is_restless(city: &City, config: &Config) -> bool {
    let pressures = Pressures { luxury_rate: 0, ..city.situation.pressures };
    city.mood(config, pressures, 0, 0, city.output.clerks).0.unhappy > 0
}

/// A building that would calm a city in disorder.
pub fn remedy_for_unrest(realm: &Realm, city: &City) -> Option<Project> {
    let rules = realm.rules();
    best_building(realm, city, |it| !rules[it].wonder && rules[it].city.comfort.content > 0)
}

/// A defender, if the city is short of them and has none or can support another.
pub fn defender(realm: &Realm, city: &City) -> Option<Project> {
    let kind = realm.civs[city.owner].means.defender?;
    let is_empty = || realm.stacks[city.garrison].units.is_empty();
    (garrison::is_short(realm, city) && (can_support(realm, city, kind) || is_empty()))
        .then_some(Project::Unit(kind))
}

fn can_support(realm: &Realm, city: &City, kind: UnitKindId) -> bool {
    city.can_support_another(realm.rules())
        || realm.civs[city.owner].means.exempt_units.contains(kind)
}
