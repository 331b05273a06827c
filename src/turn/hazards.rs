//! What ending a turn in the air, or far from land, costs.

use crate::event::Peril;
use crate::ids::{Id, StackId};
use crate::model::percent_of;
use crate::world::Realm;
use crate::world::civ::StackIds;
use crate::world::dice::Purpose;
use crate::world::unit::Transit;

pub fn take_toll(realm: &mut Realm) {
    for civ in realm.in_turn(|it| !it.wings.is_empty() || !it.fleets.is_empty()) {
        for wing in StackIds::from_slice(&realm.civs[civ].wings) {
            stay_aloft(realm, wing);
        }
        for fleet in StackIds::from_slice(&realm.civs[civ].fleets) {
            brave_open_sea(realm, fleet);
        }
    }
}

/// An aircraft in flight is alone in its wing.
fn stay_aloft(realm: &mut Realm, wing: StackId) {
    let (rules, turn, id) = (realm.rules(), realm.turn(), realm.stacks[wing].units[0]);
    let (kind, unit) = (realm.kind_of(id), &mut realm.units[id]);
    let Transit::Aloft(turns) = unit.transit else { return };
    unit.transit = Transit::Aloft(turns + 1);
    if kind.abilities.helicopter && unit.active_turn == turn {
        let wear = percent_of(kind.hit_points, rules.scenario.hazards.helicopter_wear_percent);
        unit.hit_points = (unit.hit_points - wear as i32).max(1);
    }
    if turns + 1 == kind.fuel {
        realm.lose(&[id], Peril::Fuel);
    }
}

fn brave_open_sea(realm: &mut Realm, id: StackId) {
    let (rules, fleet) = (realm.rules(), &realm.stacks[id]);
    let civ = &realm.civs[fleet.owner];
    if realm.map[fleet.tile].centre || realm.map.is_shelf(fleet.tile) {
        return;
    }
    let mut sunk = fleet.units.clone();
    sunk.retain(|it| civ.means.fears_open_sea(realm.kind_of(*it)));
    if sunk.is_empty() {
        return;
    }
    let halvings = civ.techs.iter().filter(|&it| rules[it].seamanship).count().min(20);
    let mut rolls =
        rules.dice.nth_rolls(Purpose::Storm, realm.turn(), fleet.tile.index(), id.0 % (1 << 24));
    sunk.retain(|_| (rolls.below(100 << halvings) as i32) < rules.scenario.hazards.sink_percent);
    realm.lose(&sunk, Peril::OpenSea);
}
