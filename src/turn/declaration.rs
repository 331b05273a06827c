//! The start of a war.

use super::attitude::{Frontiers, Ranks};
use super::economy::production;
use super::plotting::drop_plot;
use crate::event::{Cause, Declared, Dropped, Event};
use crate::ids::{CivId, WarId};
use crate::model::attitude::Mood;
use crate::model::plotting::WarKind;
use crate::model::war_score::Losses;
use crate::world::Realm;
use crate::world::relation::War;

/// Turns a civ's plot into a war, if it has one.
pub fn declare(realm: &mut Realm, civ: CivId) {
    let Some(plot) = realm.civs[civ].plot.take() else {
        return;
    };
    offend_friends(realm, civ, plot.target);
    drop_plot(realm, plot.target, Dropped::Attacked);
    begin(realm, [civ, plot.target], plot.kind, Cause::Roll, realm.turn());
    production::mobilise(realm, plot.target);
}

pub fn resume_scripted_wars(realm: &mut Realm) {
    let rules = realm.rules();
    for (spec, leaders) in rules.scenario.start.wars.iter().zip(&rules.start.wars) {
        let civs = leaders.map(|leader| rules.seat_of(leader));
        let id = begin(realm, civs, spec.kind, Cause::Script, -spec.turns);
        let war = &mut realm.wars[id];
        war.losses = spec.losses();
        // The scenario does not say when the losses came, so they count as fresh.
        if war.losses != [Losses::default(); 2] {
            war.fought_turn = Some(0);
        }
        war.cities_taken = [1, 0].map(|it| war.losses[it].cities + war.losses[it].capitals);
        if war.cities_taken != [0; 2] {
            war.captured_turn = 0;
        }
    }
}

fn offend_friends(realm: &mut Realm, civ: CivId, victim: CivId) {
    let ranks = Ranks::new(realm);
    for onlooker in
        realm.in_turn(|it| it.id != civ && it.id != victim && !it.enemies.contains(victim))
    {
        let attitude = Frontiers::survey(realm, onlooker).attitude(realm, &ranks, victim);
        if realm.rules().ai(onlooker).attitude.mood(attitude.total()) >= Mood::Pleased {
            realm.relation_mut(onlooker, civ).memories.declared_on_friend += 1;
        }
    }
}

fn begin(
    realm: &mut Realm,
    civs: [CivId; 2],
    kind: WarKind,
    cause: Cause,
    start_turn: i32,
) -> WarId {
    let [civ, target] = civs;
    let target_already_at_war = realm.civs[target].at_war();
    let war_id = realm.wars.add(|id| War {
        id,
        civs,
        start_turn,
        fought_turn: None,
        captured_turn: start_turn,
        losses: Default::default(),
        cities_taken: [0; 2],
        forces: Default::default(),
        units_in_enemy_lands: [0; 2],
        outlooks: Default::default(),
        blocked: None,
    });
    for (side, enemy) in [(civ, target), (target, civ)] {
        realm.civs[side].enemies.insert(enemy);
        let relation = realm.relation_mut(side, enemy);
        (relation.war, relation.shared_war_turns) = (Some(war_id), 0);
    }
    realm.civs[civ].record.declarations += 1;
    realm.civs[target].retarget_turn = 0;
    realm.relation_mut(target, civ).memories.declared_on_us += 1;
    let declared = Declared { war_id, civ, target, kind, cause, start_turn, target_already_at_war };
    realm.journal.record(|| Event::WarDeclared(declared));
    war_id
}
