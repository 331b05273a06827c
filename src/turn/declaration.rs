//! The start of a war, and of those that pacts bring with it.

use super::attitude::{mood, remember};
use super::economy::production;
use super::plotting::drop_plot;
use crate::event::{Agreement, Cause, Declared, Dropped, Event};
use crate::ids::{CivId, WarId};
use crate::model::attitude::Mood;
use crate::model::memory::Memory;
use crate::model::peace::Feats;
use crate::model::plotting::WarKind;
use crate::model::war_score::Losses;
use crate::world::Realm;
use crate::world::relation::War;

/// A war about to begin.
#[derive(Clone, Copy)]
pub struct Declaration {
    pub civ: CivId,
    pub target: CivId,
    pub kind: WarKind,
    pub cause: Cause,
    pub urged_by: Option<CivId>,
}

impl Declaration {
    /// One with no plot behind it, for the sake of a briber or an ally.
    pub fn urged(realm: &Realm, [civ, target, by]: [CivId; 3], cause: Cause) -> Self {
        let kind = if realm.civs[target].at_war() { WarKind::Dogpile } else { WarKind::Limited };
        Self { civ, target, kind, cause, urged_by: Some(by) }
    }

    /// The declarer's pacts end, and the target's are honoured and then end. Those against a
    /// runaway leader stand.
    pub fn make(self, realm: &mut Realm) {
        let (Self { civ, target, .. }, runaway) = (self, realm.annals.runaway);
        for ally in realm.civs[civ].allies.iter().filter(|_| runaway != Some(target)) {
            realm.set_agreement(civ, ally, Agreement::Pact, false);
        }
        self.open_hostilities(realm);
        for ally in realm.in_turn(|it| it.allies.contains(target) && !it.enemies.contains(civ)) {
            if !realm.is_bound(ally, civ) {
                Self::urged(realm, [ally, civ, target], Cause::Pact).open_hostilities(realm);
                realm.set_agreement(ally, target, Agreement::Pact, runaway == Some(civ));
            }
        }
    }

    fn open_hostilities(self, realm: &mut Realm) {
        let Self { civ, target, .. } = self;
        offend_friends(realm, civ, target);
        realm.civs[civ].plot.take_if(|it| it.target == target);
        drop_plot(realm, civ, Dropped::Diverted);
        drop_plot(realm, target, Dropped::Attacked);
        realm.cut_ties(civ, target);
        self.begin(realm, realm.turn());
        if realm.civs[civ].campaign.is_none() {
            realm.civs[civ].retarget_turn = 0;
            production::mobilise(realm, civ);
        }
        production::mobilise(realm, target);
    }

    fn begin(self, realm: &mut Realm, start_turn: i32) -> WarId {
        let Self { civ, target, kind, cause, urged_by } = self;
        let target_already_at_war = realm.civs[target].at_war();
        let war_id = realm.wars.add(|id| War {
            id,
            civs: [civ, target],
            kind,
            start_turn,
            fought_turn: None,
            captured_turn: start_turn,
            losses: Default::default(),
            feats: Default::default(),
            cities_taken: [0; 2],
            forces: Default::default(),
            units_in_enemy_lands: [0; 2],
            outlooks: Default::default(),
            blocked: None,
        });
        for (side, enemy) in [(civ, target), (target, civ)] {
            realm.civs[side].enemies.insert(enemy);
            let relation = realm.relation_mut(side, enemy);
            (relation.war, relation.counters.shared_war) = (Some(war_id), 0);
        }
        realm.civs[civ].record.declarations += 1;
        realm.civs[target].retarget_turn = 0;
        remember(realm, target, civ, Memory::DeclaredOnUs);
        let declared = Declared {
            war_id,
            civ,
            target,
            kind,
            cause,
            urged_by,
            start_turn,
            target_already_at_war,
        };
        realm.journal.record(|| Event::WarDeclared(declared));
        war_id
    }
}

/// Turns a civ's plot into a war, if it has one.
pub fn declare(realm: &mut Realm, civ: CivId) {
    if let Some(plot) = realm.civs[civ].plot.take() {
        Declaration {
            civ,
            target: plot.target,
            kind: plot.kind,
            cause: plot.cause,
            urged_by: None,
        }
        .make(realm);
    }
}

pub fn resume_scripted_wars(realm: &mut Realm) {
    let rules = realm.rules();
    for (spec, leaders) in rules.scenario.start.wars.iter().zip(&rules.start.wars) {
        let [civ, target] = leaders.map(|leader| rules.seat_of(leader));
        let declaration =
            Declaration { civ, target, kind: spec.kind, cause: Cause::Script, urged_by: None };
        let id = declaration.begin(realm, -spec.turns);
        let war = &mut realm.wars[id];
        (war.losses, war.feats) = (spec.losses(), [spec.attacker_feats, spec.defender_feats]);
        // The scenario does not say when the losses came, so they count as fresh.
        if war.losses != [Losses::default(); 2] || war.feats != [Feats::default(); 2] {
            war.fought_turn = Some(0);
        }
        war.cities_taken = [1, 0].map(|it| war.losses[it].cities + war.losses[it].capitals);
        if war.cities_taken != [0; 2] {
            war.captured_turn = 0;
        }
    }
}

fn offend_friends(realm: &mut Realm, civ: CivId, victim: CivId) {
    for onlooker in
        realm.in_turn(|it| it.id != civ && it.id != victim && !it.enemies.contains(victim))
    {
        if mood(realm, onlooker, victim) >= Mood::Pleased {
            remember(realm, onlooker, civ, Memory::DeclaredOnFriend);
        }
    }
}
