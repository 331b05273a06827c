//! Religions are founded, spread from city to city, and are adopted.

use smallvec::{SmallVec, smallvec};

use crate::event::Event;
use crate::ids::{CityId, CivId, Id, ReligionId, numbered};
use crate::model::percent_of;
use crate::world::Realm;
use crate::world::city::City;
use crate::world::dice::{Lot, Lots};

pub fn spread(realm: &mut Realm) {
    let (rules, turn) = (realm.rules(), realm.turn());
    let lots = realm.annals.lots;
    found_religions(realm, lots);
    if realm.annals.holy_cities.is_empty() {
        return;
    }
    let faiths: SmallVec<[_; 16]> = rules.seats().map(|it| realm.civs[it].religion).collect();
    let next_faith = |city: &City| {
        let (rules, key) = (&rules.scenario.religion, city.tile.index());
        let state = faiths[city.owner.index()].filter(|&it| Some(it) != city.religion);
        if state.is_some() && lots.hits(Lot::Conversion, key, rules.conversion_rand) {
            return state.filter(|_| !is_holy(realm, city));
        }
        let looks = city.religion.is_none() && lots.hits(Lot::Spread, key, rules.spread_rand);
        looks.then(|| nearest_faith(realm, city))?
    };
    let converts = realm.cities.unordered().filter_map(|it| Some((it.id, next_faith(it)?)));
    let mut converts: SmallVec<[_; 8]> = converts.collect();
    converts.sort_unstable();
    converts.into_iter().for_each(|(city, religion)| convert(realm, city, religion));
    if turn % rules.scenario.religion.review_turns == 0 {
        realm.in_turn(|_| true).for_each(|civ| review(realm, civ));
    }
}

/// Of several civs that know a religion's tech, one with the fewest holy cities founds it.
fn found_religions(realm: &mut Realm, lots: Lots) {
    for (religion, &tech) in numbered(&realm.rules().religions) {
        if !realm.annals.techs.contains(tech) || realm.annals.holy_cities.contains_key(&religion) {
            continue;
        }
        let claim = |civ: CivId| {
            let holy_cities = realm.cities_of(civ).filter(|it| is_holy(realm, it)).count();
            let luck = lots.word(Lot::Founding, religion.index() << 8 | civ.index());
            Some((holy_cities, luck, largest_city(realm, civ, |_| true)?))
        };
        let knowers = realm.in_turn(|it| it.techs.contains(tech));
        if let Some((.., city)) = knowers.filter_map(claim).min() {
            found(realm, city, religion);
            review(realm, realm.cities[city].owner);
        }
    }
}

pub fn is_holy(realm: &Realm, city: &City) -> bool {
    city.religion.is_some_and(|it| realm.annals.holy_cities.get(&it) == Some(&city.id))
}

/// A civ's largest city that passes `test` and is not holy.
pub fn largest_city(realm: &Realm, civ: CivId, test: impl Fn(&City) -> bool) -> Option<CityId> {
    let cities = realm.cities_of(civ).filter(|it| test(it) && !is_holy(realm, it));
    cities.min_by_key(|it| -it.size).map(|it| it.id)
}

pub fn found(realm: &mut Realm, city: CityId, religion: ReligionId) {
    realm.annals.holy_cities.insert(religion, city);
    realm.cities[city].religion = Some(religion);
    let civ = realm.cities[city].owner;
    realm.journal.record(|| Event::ReligionFounded { civ, city, religion });
}

pub fn convert(realm: &mut Realm, city: CityId, religion: ReligionId) {
    realm.cities[city].religion = Some(religion);
    let civ = realm.cities[city].owner;
    realm.journal.record(|| Event::ReligionSpread { civ, city, religion });
}

pub fn adopt(realm: &mut Realm, civ: CivId, religion: ReligionId) {
    if realm.civs[civ].religion.replace(religion) != Some(religion) {
        realm.journal.record(|| Event::ReligionAdopted { civ, religion });
    }
}

/// The religion of the city whose range reaches farthest past this one.
fn nearest_faith(realm: &Realm, city: &City) -> Option<ReligionId> {
    let (rules, open_to) = (&realm.rules().scenario.religion, realm.civs[city.owner].open_to);
    let farthest =
        percent_of(rules.holy_city_range.max(rules.range), rules.closed_borders_percent.max(100));
    let pull = |source: &City| {
        let religion = source.religion?;
        let distance = i64::from(realm.map.distance(source.tile, city.tile));
        if distance > farthest {
            return None;
        }
        let range = if is_holy(realm, source) { rules.holy_city_range } else { rules.range };
        let is_open = source.owner == city.owner || open_to.contains(source.owner);
        let range = percent_of(range, if is_open { 100 } else { rules.closed_borders_percent });
        let reach = range - distance;
        (reach >= 0).then_some((reach, source.id, religion))
    };
    realm.cities.unordered().filter_map(pull).max().map(|(.., religion)| religion)
}

fn review(realm: &mut Realm, civ: CivId) {
    if realm.civs[civ].devout {
        return;
    }
    let (rules, held) = (realm.rules(), realm.civs[civ].religion);
    let mut citizens: SmallVec<[i32; 8]> = smallvec![0; rules.religions.len()];
    for city in realm.cities_of(civ) {
        if let Some(religion) = city.religion {
            citizens[religion.index()] += city.size;
        }
    }
    let appeal = |(religion, &citizens): (ReligionId, &i32)| {
        let (rules, is_held) = (&rules.scenario.religion, held == Some(religion));
        let is_home = realm.holy_city_owner(religion) == Some(civ);
        let loyal = percent_of(100 * citizens, if is_held { rules.loyalty_percent } else { 100 });
        (percent_of(loyal, if is_home { rules.holy_city_percent } else { 100 }), is_held, religion)
    };
    let followed = numbered(&citizens).filter(|(_, citizens)| **citizens > 0);
    if let Some((.., religion)) = followed.map(appeal).max() {
        adopt(realm, civ, religion);
    }
}
