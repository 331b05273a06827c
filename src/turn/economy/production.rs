//! What a city builds.

use crate::event::Event;
use crate::ids::{BuildingId, CityId, CivId, Id, UnitKindId};
use crate::model::percent_of;
use crate::scenario::Config;
use crate::scenario::ai::AiParams;
use crate::turn::orders::{garrison, settling};
use crate::world::Realm;
use crate::world::city::{City, Project};
use crate::world::civ::Civ;
use crate::world::dice::{Purpose, Rolls};
use crate::world::unit::Mission;

/// Finishes the city's project if it is paid for, and chooses the next.
pub fn advance(realm: &mut Realm, id: CityId) {
    buy_defender(realm, id);
    let (rules, city) = (realm.rules(), &realm.cities[id]);
    let (project, cost) = (city.project, city.project.cost(rules));
    if city.shields < cost {
        return;
    }
    if !is_allowed(realm, city, project) {
        return reconsider(realm, id);
    }
    match project {
        Project::Unit(kind) if rules[kind].settles && city.size == 1 => {
            // A settler takes a citizen, so it waits for the city to grow, if it ever will.
            let stuck = city.output.food_surplus <= 0 || city.size_limit(rules) == 1;
            realm.cities[id].shields = cost;
            if stuck {
                reconsider(realm, id);
            }
            return;
        }
        Project::Unit(kind) => finish_unit(realm, id, kind),
        Project::Building(building) => finish_building(realm, id, building),
        Project::Idle => {
            let gold = percent_of(city.shields, rules.scenario.cities.idle_gold_percent);
            realm.civs[city.owner].gold += gold;
            realm.cities[id].shields = cost;
        }
        Project::Undecided => {}
    }
    let city = &mut realm.cities[id];
    (city.shields, city.project) = (city.shields - cost, Project::Undecided);
    reconsider(realm, id);
}

/// Chooses afresh. Switching among units, buildings and wonders costs part of the stock.
pub fn reconsider(realm: &mut Realm, id: CityId) {
    let rules = realm.rules();
    let before = std::mem::replace(&mut realm.cities[id].project, Project::Undecided);
    let project = choose(realm, id);
    let class = |project| match project {
        Project::Undecided | Project::Idle => None,
        Project::Unit(_) => Some(0),
        Project::Building(it) => Some(1 + u8::from(rules[it].wonder)),
    };
    let city = &mut realm.cities[id];
    if class(before).zip(class(project)).is_some_and(|(a, b)| a != b) {
        city.shields -= percent_of(city.shields, rules.scenario.cities.switch_loss_percent);
    }
    city.project = project;
}

/// On the eve of war, cities drop what they have hardly begun.
pub fn mobilise(realm: &mut Realm, civ: CivId) {
    let rules = realm.rules();
    for id in realm.civs[civ].cities.clone() {
        let city = &realm.cities[id];
        let hardly_begun = city.shields
            < percent_of(city.project.cost(rules), rules.ai(civ).army.mobilise_percent);
        if city.project == Project::Idle
            || (matches!(city.project, Project::Building(_)) && hardly_begun)
        {
            reconsider(realm, id);
        }
    }
}

/// A threatened city that is short of defenders turns to one, and buys it if it can.
fn buy_defender(realm: &mut Realm, id: CityId) {
    let (rules, city) = (realm.rules(), &realm.cities[id]);
    let in_need =
        |_: &UnitKindId| city.is_threatened(realm.turn()) && garrison::is_short(realm, city);
    let Some(defender) = realm.civs[city.owner].means.defender.filter(in_need) else {
        return;
    };
    if city.project != Project::Unit(defender) {
        reconsider(realm, id);
    }
    let (city, prices) = (&realm.cities[id], &rules.scenario.cities);
    let missing = (city.project.cost(rules) - city.shields).max(0);
    let price = missing * i64::from(prices.buy_gold_per_shield)
        + missing * missing / i64::from(prices.buy_unit_divisor);
    let price = percent_of(price, if city.shields == 0 { prices.empty_box_percent } else { 100 });
    let civ = &mut realm.civs[city.owner];
    if civ.gold >= price {
        civ.gold -= price;
        realm.cities[id].shields += missing;
    }
}

fn is_allowed(realm: &Realm, city: &City, project: Project) -> bool {
    let civ = &realm.civs[city.owner];
    match project {
        Project::Undecided | Project::Idle => true,
        Project::Unit(kind) => civ.means.units.contains(kind),
        Project::Building(building) => {
            let present = city.buildings.union(civ.means.granted);
            civ.means.buildings.contains(building)
                && !present.union(realm.annals.wonders_built).contains(building)
                && realm.rules()[building].requires.is_none_or(|it| present.contains(it))
        }
    }
}

fn finish_unit(realm: &mut Realm, id: CityId, kind: UnitKindId) {
    let City { owner, tile, garrison, size, .. } = realm.cities[id];
    if realm.rules()[kind].settles {
        realm.resize(id, size - 1);
        let party = realm.open_stack(owner, tile, Mission::Idle);
        realm.raise(kind, id, party);
    } else {
        garrison::retire_outdated(realm, id, kind);
        realm.raise(kind, id, garrison);
    }
}

fn finish_building(realm: &mut Realm, city: CityId, building: BuildingId) {
    realm.add_building(city, building);
    if realm.rules()[building].wonder {
        let civ = realm.cities[city].owner;
        realm.journal.record(|| Event::WonderBuilt { civ, city, wonder: building });
    }
}

/// Defence first, then settlers, the army, wonders and buildings.
fn choose(realm: &mut Realm, id: CityId) -> Project {
    let (rules, city) = (realm.rules(), &realm.cities[id]);
    let means = &realm.civs[city.owner].means;
    if let Some(defender) = means.defender.filter(|_| garrison::is_short(realm, city)) {
        return Project::Unit(defender);
    }
    if let Some(settler) = means.settler.filter(|_| wants_settler(realm, city))
        && settling::has_room(realm, id)
    {
        return Project::Unit(settler);
    }
    let city = &realm.cities[id];
    let civ = &realm.civs[city.owner];
    let mut rolls = rules.dice.rolls(Purpose::Build, realm.turn(), city.tile.index());
    let unit = army_unit(rules, rules.ai(civ.id), civ, city, &mut rolls).map(Project::Unit);
    let wonders = civ.targets().is_empty() && rolls.chance(rules.ai(civ.id).economy.wonder_prob);
    unit.or_else(|| wonders.then(|| best_building(realm, city, true)).flatten())
        .or_else(|| best_building(realm, city, false))
        .unwrap_or(Project::Idle)
}

fn wants_settler(realm: &Realm, city: &City) -> bool {
    let (rules, civ) = (realm.rules(), &realm.civs[city.owner]);
    let can_spare_one =
        city.size > 1 || (city.output.food_surplus > 0 && city.size_limit(rules) > 1);
    if civ.at_war() || !can_spare_one || city.hemmed_in_until > realm.turn() {
        return false;
    }
    let is_settler = |it: &&City| matches!(it.project, Project::Unit(kind) if rules[kind].settles);
    let being_built = realm.cities_of(civ.id).filter(is_settler).count() as i32;
    civ.count_units(rules, |kind| kind.settles) + being_built < rules.ai(civ.id).economy.settlers
}

fn army_unit(
    config: &Config,
    ai: &AiParams,
    civ: &Civ,
    city: &City,
    rolls: &mut Rolls,
) -> Option<UnitKindId> {
    let at_peace = civ.targets().is_empty();
    let chance = if at_peace { ai.personality.build_unit_prob } else { ai.army.war_unit_prob };
    let (builds, second_choice) =
        (rolls.chance(chance), rolls.chance(ai.army.second_choice_percent));
    if !builds
        || city.unit_upkeep(config) > percent_of(city.output.shields, ai.army.upkeep_limit_percent)
    {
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

fn best_building(realm: &Realm, city: &City, wonder: bool) -> Option<Project> {
    let (rules, civ) = (realm.rules(), &realm.civs[city.owner]);
    let budget =
        city.shields + city.net_shields(rules) * i64::from(rules.ai(civ.id).economy.wonder_turns);
    let is_useful = |&id: &BuildingId| {
        let (building, effects) = (&rules[id], &rules[id].city);
        let limit = city.size_limit(rules);
        building.wonder == wonder
            && building.ai_value > 0
            && city.size >= building.ai_min_size
            && (!effects.walls || city.frontier)
            && (effects.size_limit == 0 || (effects.size_limit > limit && city.size + 1 >= limit))
            && (effects.sea_food + effects.sea_shields == 0 || city.output.works_water)
            && is_allowed(realm, city, Project::Building(id))
            && (!wonder
                || (i64::from(building.cost) <= budget
                    && realm.cities_of(civ.id).all(|it| it.project != Project::Building(id))))
    };
    let unbuilt = civ.means.buildings.without(city.buildings).without(realm.annals.wonders_built);
    unbuilt.iter().filter(is_useful).max_by_key(|&id| rules[id].ai_value).map(Project::Building)
}
