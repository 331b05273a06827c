//! Tells each city where it stands as the turn begins: its government, its distance, its units.

use smallvec::SmallVec;

use crate::event::Position;
use crate::ids::{CityId, CivId, GovernmentId};
use crate::model::combat::Domain;
use crate::model::happiness::Order;
use crate::world::city::City;
use crate::world::civ::Civ;
use crate::world::map::Map;
use crate::world::output::{Pressures, Situation};
use crate::world::table::Table;
use crate::world::unit::Stack;
use crate::world::{Realm, Rules};

/// A unit that its home city has to reckon with.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Charge {
    Settler,
    Afield,
    /// The government supports it for nothing.
    Exempt,
}

/// The facts about one civ that its cities share.
pub struct Survey<'r> {
    rules: &'r Rules,
    civ: CivId,
    government: GovernmentId,
    luxury_rate: i32,
    cities: i32,
    palace: Option<Position>,
    /// By home city.
    charges: SmallVec<[(CityId, Charge); 32]>,
}

impl<'r> Survey<'r> {
    pub fn of(realm: &Realm<'r>, id: CivId) -> Self {
        let (rules, civ) = (realm.rules(), &realm.civs[id]);
        let has_palace = |city: &&City| {
            rules.palaces.is_empty() || !city.buildings.intersection(rules.palaces).is_empty()
        };
        let capital = civ.capital.map(|it| &realm.cities[it]).filter(has_palace);
        Self {
            rules,
            civ: id,
            government: civ.state.government,
            luxury_rate: civ.state.rates.luxury,
            cities: civ.cities.len() as i32,
            palace: capital.map(|city| realm.map[city.tile].at),
            charges: charges(realm, civ),
        }
    }

    pub fn all_cities(realm: &mut Realm<'r>, id: CivId) {
        let survey = Self::of(realm, id);
        for (place, &city) in realm.civs[id].cities.iter().enumerate() {
            survey.show(&mut realm.cities[city], place, realm.map, &realm.stacks);
        }
    }

    /// Brings the civ's city at `place` up to date.
    #[inline]
    pub fn show(&self, city: &mut City, place: usize, map: &Map, stacks: &Table<Stack>) {
        let (rules, ai) = (self.rules, self.rules.ai(self.civ));
        let regime = &rules[self.government];
        let born_content = ai.level.content_citizens + ai.handicap.content_citizens
            - regime.overreach(ai.level.empire_size, self.cities, place as i32);
        // A city that would be content one size up has no need to count its garrison.
        let police = match regime.martial_law > 0 && city.size >= born_content {
            true => (stacks[city.garrison].units.len() as i32).min(regime.martial_law_units),
            false => 0,
        };
        let mut counts = [0; 3];
        let from = self.charges.partition_point(|&(home, _)| home < city.id);
        for &(_, charge) in self.charges[from..].iter().take_while(|(home, _)| *home == city.id) {
            counts[charge as usize] += 1;
        }
        let [settlers, afield, exempt] = counts;
        let tiles = self.palace.map(|it| it.distance(map[city.tile].at));
        let now = Situation {
            government: self.government,
            celebrating: city.order == Order::Celebration,
            distance: rules.scenario.governing.distance(regime, tiles, ai.level.despot_distance),
            settlers,
            pressures: Pressures { luxury_rate: self.luxury_rate, born_content, police, afield },
        };
        city.exempt_units = exempt;
        if now != city.situation {
            city.face(now, rules, map, ai);
        }
    }
}

fn charges(realm: &Realm, civ: &Civ) -> SmallVec<[(CityId, Charge); 32]> {
    let (rules, government) = (realm.rules(), civ.state.government);
    let minds_war = rules[government].field_unhappy > 0;
    let mut charges = SmallVec::new();
    for army in civ.armies.iter().map(|&it| &realm.stacks[it]) {
        let afield = minds_war && is_afield(realm, army);
        // A settler travels alone, so the first unit tells what the rest are.
        let units = &army.units[..if afield { army.units.len() } else { 1 }];
        for unit in units.iter().map(|&it| &realm.units[it]) {
            if rules[unit.kind].settles {
                charges.push((unit.home, Charge::Settler));
            } else if afield && rules[unit.kind].attack > 0 {
                charges.push((unit.home, Charge::Afield));
            }
        }
    }
    for craft in civ.fleets.iter().chain(&civ.wings).map(|&it| &realm.stacks[it]) {
        let in_city = realm.map[craft.tile].centre;
        for unit in craft.units.iter().map(|&it| &realm.units[it]) {
            let kind = &rules[unit.kind];
            // Citizens mind bombers and missiles wherever they are, and fighters nowhere.
            let afield = if kind.is(Domain::Air) { !kind.abilities.fighter } else { !in_city };
            if kind.settles {
                charges.push((unit.home, Charge::Settler));
            } else if minds_war && afield && kind.attack > 0 {
                charges.push((unit.home, Charge::Afield));
            }
        }
    }
    let exempt = civ.means.exempt_units;
    if !exempt.intersection(civ.unit_kinds).is_empty() {
        let units =
            realm.units.unordered().filter(|it| it.owner == civ.id && exempt.contains(it.kind));
        charges.extend(units.map(|it| (it.home, Charge::Exempt)));
    }
    charges.sort_unstable();
    charges
}

fn is_afield(realm: &Realm, army: &Stack) -> bool {
    let (tile, range) = (&realm.map[army.tile], realm.rules().scenario.governing.fortress_range);
    let is_near = |city: &City| realm.map.distance(city.tile, army.tile) <= range;
    let in_fortress = tile.ground.improvements.fortress && realm.cities_of(army.owner).any(is_near);
    !tile.centre && !in_fortress
}
