//! Open borders and defensive pacts.

use super::is_licensed;
use crate::event::Agreement;
use crate::ids::CivId;
use crate::model::dealings::Refusal;
use crate::turn::attitude::{bonds, is_worst_enemy, mood};
use crate::turn::plotting::reconcile;
use crate::world::Realm;
use crate::world::relation::Topic;

fn topic(kind: Agreement) -> Topic {
    match kind {
        Agreement::OpenBorders => Topic::Borders,
        Agreement::Pact => Topic::Pact,
    }
}

/// A civ ends an agreement that it has come to dislike, or makes one that both want.
pub fn review(realm: &mut Realm, civ: CivId, other: CivId, kind: Agreement) {
    if !realm.relation(civ, other).may_raise(topic(kind), realm.turn()) {
        return;
    }
    if realm.civs[civ].partners(kind).contains(other) {
        // It bears one band more than it would sign at, so that an agreement does not flicker.
        if dislike(realm, civ, other, kind, 1).is_some() {
            set(realm, civ, other, kind, false);
        }
        return;
    }
    let licences = &realm.rules().licences;
    let techs = if kind == Agreement::Pact { licences.pacts } else { licences.open_borders };
    if is_licensed(realm, [civ, other], techs)
        && objection(realm, civ, other, kind).is_none()
        && objection(realm, other, civ, kind).is_none()
    {
        set(realm, civ, other, kind, true);
    }
}

/// Why `civ` would not sign with `other`.
pub fn objection(realm: &Realm, civ: CivId, other: CivId, kind: Agreement) -> Option<Refusal> {
    let runaway = realm.annals.runaway.into_iter().collect();
    let has_own_war = |it| !realm.civs[it].enemies.without(runaway).is_empty();
    if kind == Agreement::Pact && (has_own_war(civ) || has_own_war(other)) {
        Some(Refusal::AtWar)
    } else if realm.civs[civ].plots_on(other) {
        Some(Refusal::Plotting)
    } else if kind == Agreement::Pact && !realm.civs[civ].targets().without(runaway).is_empty() {
        // Its own declaration would end the pact.
        Some(Refusal::Busy)
    } else {
        dislike(realm, civ, other, kind, 0)
    }
}

fn dislike(
    realm: &Realm,
    civ: CivId,
    other: CivId,
    kind: Agreement,
    slack: i32,
) -> Option<Refusal> {
    let (rules, mood) = (realm.rules(), mood(realm, civ, other));
    let (ai, threatened) =
        (rules.ai(civ), realm.annals.runaway.is_some_and(|it| it != civ && it != other));
    let bands = match kind {
        Agreement::OpenBorders => {
            mood.bands_above(ai.personality.open_borders_refuse_attitude_threshold)
        }
        Agreement::Pact => {
            mood.bands_above(ai.personality.defensive_pact_refuse_attitude_threshold)
                + i32::from(threatened) * ai.dealings.runaway_pact_bands
        }
    };
    if bands + slack <= 0 {
        return Some(Refusal::Attitude);
    }
    let needs_passage = kind == Agreement::OpenBorders
        && bonds(rules, &realm.civs[civ], &realm.civs[other]).common_enemy;
    (!needs_passage && is_worst_enemy(realm, civ, other, mood)).then_some(Refusal::WorstEnemy)
}

/// Makes or ends an agreement, which both then leave so for a while.
pub fn set(realm: &mut Realm, civ: CivId, other: CivId, kind: Agreement, in_force: bool) {
    for (own, partner) in [(civ, other), (other, civ)] {
        let leader = &realm.rules().ai(own).personality;
        let delay = match kind {
            Agreement::OpenBorders => leader.contact_delay_open_borders,
            Agreement::Pact => leader.contact_delay_defensive_pact,
        };
        let next = realm.turn() + delay;
        realm.relation_mut(own, partner).shelve(topic(kind), next);
    }
    if in_force && kind == Agreement::Pact {
        reconcile(realm, civ, other);
    }
    realm.set_agreement(civ, other, kind, in_force);
}
