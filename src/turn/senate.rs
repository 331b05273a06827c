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
    (plot.approved, chance) = vote(realm, id, plot.target, plot.senate_draw);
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
    vote(realm, id, target, draw(realm, id)).0
}

/// The draw for a war first thought of now, so that a senate sits for the whole of a plot or not at all.
pub fn draw(realm: &Realm, id: CivId) -> i32 {
    realm.rules().dice.nth_rolls(Purpose::Senate, realm.turn(), id.index(), 1).below(100) as i32
}

/// This turn's vote, and the chance of consent if the senate sits.
fn vote(realm: &Realm, id: CivId, target: CivId, draw: i32) -> (bool, i32) {
    let (rules, civ) = (realm.rules(), &realm.civs[id]);
    let sits = draw < rules[civ.state.government].senate_percent;
    let chance = rules.scenario.governing.senate_assent(Grounds {
        declarations: realm.civs[target].record.declarations,
        declared_on_us: realm.relation(id, target).memories[Memory::DeclaredOnUs] > 0,
        mandate: civ.means.effects.senate_mandate,
    });
    (!sits || rules.dice.rolls(Purpose::Senate, realm.turn(), id.index()).chance(chance), chance)
}
