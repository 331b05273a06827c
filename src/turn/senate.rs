//! The vote that a civ with a senate needs before its army sets out to start a war.

use crate::event::Event;
use crate::ids::{CivId, Id};
use crate::model::government::Grounds;
use crate::world::Realm;
use crate::world::dice::Purpose;

/// Whether the civ may act on its plot now. Once given, consent stands.
pub fn consents(realm: &mut Realm, id: CivId) -> bool {
    let (rules, civ) = (realm.rules(), &realm.civs[id]);
    let Some(mut plot) = civ.plot.filter(|it| !it.approved) else {
        return true;
    };
    // Keyed by the plot's first turn, so that a senate sits for the whole of a plot or not at all.
    let mut sitting = rules.dice.nth_rolls(Purpose::Senate, plot.since, id.index(), 1);
    let sits = sitting.chance(rules[civ.state.government].senate_percent);
    let chance = rules.scenario.governing.senate_assent(Grounds {
        declarations: realm.civs[plot.target].record.declarations,
        declared_on_us: realm.relation(id, plot.target).memories.declared_on_us > 0,
        mandate: civ.means.effects.senate_mandate,
    });
    plot.approved =
        !sits || rules.dice.rolls(Purpose::Senate, realm.turn(), id.index()).chance(chance);
    if !plot.approved {
        plot.vetoes += 1;
        let (target, vetoes) = (plot.target, plot.vetoes);
        realm.journal.record(|| Event::SenateVeto { civ: id, target, chance, vetoes });
    }
    realm.civs[id].plot = Some(plot);
    plot.approved
}
