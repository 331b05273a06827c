//! The wonders that act by themselves each turn, bringing techs and upgrading units.

use super::research;
use crate::ids::{CivId, IdSet, UnitKindId};
use crate::model::combat::Domain;
use crate::world::Realm;
use crate::world::unit::Mission;

pub fn work(realm: &mut Realm, id: CivId) {
    let effects = realm.civs[id].means.effects;
    if effects.tech_from_civs > 0 {
        learn_from_others(realm, id, effects.tech_from_civs as usize);
    }
    if effects.upgrades {
        upgrade_units(realm, id);
    }
}

fn learn_from_others(realm: &mut Realm, id: CivId, civs: usize) {
    for tech in realm.annals.techs.without(realm.civs[id].techs).iter() {
        if realm.civs.unordered().filter(|it| it.alive && it.techs.contains(tech)).count() >= civs {
            research::learn(realm, id, tech);
        }
    }
}

fn upgrade_units(realm: &mut Realm, id: CivId) {
    let (rules, civ) = (realm.rules(), &realm.civs[id]);
    let buildable = civ.means.units;
    let upgrade = |kind: UnitKindId| {
        let heirs = std::iter::successors(rules[kind].successor, |&it| rules[it].successor);
        heirs.take(rules.units.len()).find(|&it| buildable.contains(it))
    };
    let owned = civ.unit_kinds.iter();
    let outdated: IdSet<UnitKindId> =
        owned.filter(|&it| civ.has_outgrown(&rules[it]) && upgrade(it).is_some()).collect();
    if outdated.is_empty() {
        return;
    }
    for unit in realm.units.ids_where(|it| it.owner == id && outdated.contains(it.kind)) {
        // A ship or an aircraft waits until it is idle in a city, where it carries nothing.
        let stack = &realm.stacks[realm.units[unit].stack];
        if realm.kind_of(unit).is(Domain::Land)
            || (stack.mission == Mission::Idle && realm.map[stack.tile].centre)
        {
            realm.refit(unit, upgrade(realm.units[unit].kind).expect("it has a successor"));
        }
    }
}
