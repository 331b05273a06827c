//! Finishing a city's project, and switching to another.

use super::{arsenal, buying, projects, research};
use crate::event::Event;
use crate::ids::{BuildingId, CityId, CivId, UnitKindId};
use crate::model::combat::Domain;
use crate::model::happiness::Order;
use crate::model::percent_of;
use crate::turn::orders::{forts, garrison};
use crate::world::Realm;
use crate::world::city::Project;
use crate::world::civ::CityIds;

/// Finishes the city's project if it is paid for, and chooses the next.
pub fn advance(realm: &mut Realm, id: CityId) {
    let in_need = meet_need(realm, id);
    buying::consider(realm, id, in_need);
    let (rules, city) = (realm.rules(), &realm.cities[id]);
    let (project, cost) = (city.project, city.project.cost(rules));
    if city.shields < cost {
        return;
    }
    if !projects::is_allowed(realm, city, project) {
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

fn reconsider(realm: &mut Realm, id: CityId) {
    // What it was building must not count as being built while it chooses.
    let before = std::mem::replace(&mut realm.cities[id].project, Project::Undecided);
    let project = projects::choose(realm, id);
    realm.cities[id].project = before;
    switch(realm, id, project);
}

/// Switching among units, buildings and wonders costs part of the stock.
fn switch(realm: &mut Realm, id: CityId, project: Project) {
    let rules = realm.rules();
    let class = |project| match project {
        Project::Undecided | Project::Idle => None,
        Project::Unit(_) => Some(0),
        Project::Building(it) => Some(1 + u8::from(rules[it].wonder)),
    };
    let city = &mut realm.cities[id];
    let changes_class = class(city.project).zip(class(project)).is_some_and(|(a, b)| a != b);
    if changes_class && !rules.ai(city.owner).level.free_switching {
        city.shields -= percent_of(city.shields, rules.scenario.cities.switch_loss_percent);
    }
    city.project = project;
}

/// On the eve of war, cities drop what they have hardly begun.
pub fn mobilise(realm: &mut Realm, civ: CivId) {
    let rules = realm.rules();
    for id in CityIds::from_slice(&realm.civs[civ].cities) {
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

/// A city in danger or in disorder turns to what would mend that, and says whether it has.
fn meet_need(realm: &mut Realm, id: CityId) -> bool {
    let city = &realm.cities[id];
    let remedy = match city.order {
        Order::Disorder => projects::remedy_for_unrest(realm, city),
        _ if city.is_threatened(realm.turn()) => projects::defender(realm, city),
        _ => None,
    };
    remedy.inspect(|&project| switch(realm, id, project)).is_some()
}

fn finish_unit(realm: &mut Realm, id: CityId, kind: UnitKindId) {
    let (row, city) = (&realm.rules()[kind], &realm.cities[id]);
    let is_guard =
        realm.civs[city.owner].means.defender == Some(kind) && !garrison::is_short(realm, city);
    let post = is_guard.then(|| forts::unguarded(realm, city)).flatten();
    if row.settles {
        realm.resize(id, city.size - 1);
    } else if !row.is(Domain::Land) {
        arsenal::scrap_outgrown(realm, city.owner, row);
    } else if post.is_none() {
        garrison::retire_outdated(realm, id, kind);
    }
    let stack = realm.quarters(row, id);
    let unit = realm.raise(kind, id, stack);
    if let Some(fortress) = post {
        forts::post_guard(realm, unit, fortress);
    }
}

fn finish_building(realm: &mut Realm, city: CityId, building: BuildingId) {
    realm.add_building(city, building);
    let civ = realm.cities[city].owner;
    if realm.rules()[building].wonder {
        realm.journal.record(|| Event::WonderBuilt { civ, city, wonder: building });
    }
    for _ in 0..realm.rules()[building].free_techs {
        research::discover(realm, civ);
    }
}
