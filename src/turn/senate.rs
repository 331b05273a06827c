//! The vote that a civ with a senate needs before its army sets out to start a war.

use crate::event::Event;
use crate::ids::{CivId, Id};
use crate::model::government::Grounds;
use crate::model::memory::Memory;
use crate::world::Realm;
use crate::world::dice::Purpose;

/// Whether the civ may act on its plot now. Once given, consent stands.
pub fn consents(realm: &mut Realm, id: CivId) -> bool {
    let Some(mut plot) = realm.civs[id].plot.filter(|it| !it.approved) else {
        return true;
    };
    let chance;
    (plot.approved, chance) = vote(realm, id, plot.target, plot.since);
    if !plot.approved {
        plot.vetoes += 1;
        let (target, vetoes) = (plot.target, plot.vetoes);
        realm.journal.record(|| Event::SenateVeto { civ: id, target, chance, vetoes });
    }
    realm.civs[id].plot = Some(plot);
    plot.approved
}

/// Whether the civ may go to war at once for another's sake.
pub fn allows(realm: &Realm, id: CivId, target: CivId) -> bool {
    vote(realm, id, target, realm.turn()).0
}

/// This turn's vote on a war first thought of on turn `since`, and the chance of consent if it sits.
fn vote(realm: &Realm, id: CivId, target: CivId, since: i32) -> (bool, i32) {
    let (rules, civ) = (realm.rules(), &realm.civs[id]);
    // Keyed by the plot's first turn, so that a senate sits for the whole of a plot or not at all.
    let mut sitting = rules.dice.nth_rolls(Purpose::Senate, since, id.index(), 1);
    let sits = sitting.chance(rules[civ.state.government].senate_percent);
    let chance = rules.scenario.governing.senate_assent(Grounds {
        declarations: realm.civs[target].record.declarations,
        declared_on_us: realm.relation(id, target).memories[Memory::DeclaredOnUs] > 0,
        mandate: civ.means.effects.senate_mandate,
    });
    (!sits || rules.dice.rolls(Purpose::Senate, realm.turn(), id.index()).chance(chance), chance)
}
