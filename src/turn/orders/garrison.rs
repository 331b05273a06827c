//! Which units a city keeps, and which it can spare.

use std::cmp::Reverse;

use smallvec::SmallVec;

use crate::ids::{CityId, UnitId, UnitKindId};
use crate::model::percent_of;
use crate::world::Realm;
use crate::world::city::City;
use crate::world::unit::UnitIds;

fn wanted(realm: &Realm, city: &City) -> usize {
    let army = &realm.rules().ai(city.owner).army;
    let needs = [
        army.garrison,
        army.police_garrison.min(city.output.police_needed),
        i32::from(city.frontier) * army.frontier_garrison,
        i32::from(city.is_threatened(realm.turn())) * army.threatened_garrison,
    ];
    needs.into_iter().max().unwrap_or(0) as usize
}

pub fn has_surplus(realm: &Realm, city: &City) -> bool {
    realm.stacks[city.garrison].units.len() > wanted(realm, city)
}

fn defensive_worth(realm: &Realm, unit: UnitId) -> i64 {
    realm.rules()[realm.units[unit].kind].defense_worth()
}

/// The least that a defender of this city's civ must be worth.
fn standard(realm: &Realm, city: &City) -> i64 {
    let rules = realm.rules();
    let best = realm.civs[city.owner].means.defender.map_or(0, |it| rules[it].defense_worth());
    percent_of(100 * best, rules.ai(city.owner).army.outdated_percent)
}

/// Whether it lacks up-to-date defenders. Units that will march off with the army do not count.
pub fn is_short(realm: &Realm, city: &City) -> bool {
    let (standard, civ) = (standard(realm, city), &realm.civs[city.owner]);
    let defends = |&&unit: &&UnitId| {
        let kind = realm.units[unit].kind;
        Some(kind) == civ.means.defender
            || (!realm.rules()[kind].offensive
                && realm.rules()[kind].paradrop == 0
                && 100 * defensive_worth(realm, unit) >= standard)
    };
    realm.stacks[city.garrison].units.iter().filter(defends).count() < wanted(realm, city)
}

/// The units that a city can send to war, the hardest hitters first: the offensive ones, and any
/// surplus defenders whose attack is not outdated.
pub fn spare(realm: &Realm, city: &City) -> UnitIds {
    let (rules, present) = (realm.rules(), &realm.stacks[city.garrison].units);
    let wanted = wanted(realm, city);
    if present.len() <= wanted {
        return UnitIds::new();
    }
    let punch = |kind: UnitKindId| rules[kind].attack_worth();
    let best = realm.civs[city.owner].means.attackers.first().map_or(0, |&it| punch(it));
    let standard = percent_of(best, rules.ai(city.owner).army.outdated_percent).max(1);
    let mut ranked = SmallVec::<[_; 16]>::new();
    let mut defenders = 0;
    for unit in present.iter().map(|&it| &realm.units[it]) {
        let kind = &rules[unit.kind];
        defenders += usize::from(!kind.offensive);
        if punch(unit.kind) >= if kind.offensive { 1 } else { standard } {
            let force = i64::from(kind.attack * kind.firepower) * i64::from(unit.hit_points);
            ranked.push((Reverse(force), unit.id, kind.offensive));
        }
    }
    ranked.sort_unstable();
    let mut surplus_defenders = wanted..defenders;
    ranked.retain(|(.., offensive)| *offensive || surplus_defenders.next().is_some());
    ranked.into_iter().take(present.len() - wanted).map(|(_, unit, _)| unit).collect()
}

/// Makes room for a new unit of `kind` by disbanding one that it supersedes.
pub fn retire_outdated(realm: &mut Realm, id: CityId, kind: UnitKindId) {
    let (rules, city) = (realm.rules(), &realm.cities[id]);
    let (civ, present) = (&realm.civs[city.owner], &realm.stacks[city.garrison].units);
    if !civ.targets().is_empty() || present.len() < wanted(realm, city) {
        return;
    }
    let standard = standard(realm, city);
    let superseded = present.iter().copied().find(|&unit| {
        let old = &rules[realm.units[unit].kind];
        match (rules[kind].offensive, old.offensive) {
            (true, true) => civ.has_outgrown(old),
            (false, false) => 100 * defensive_worth(realm, unit) < standard,
            _ => false,
        }
    });
    if let Some(unit) = superseded {
        realm.disband(&[unit]);
    }
}
