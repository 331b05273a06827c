//! Keeps the counters and memories behind attitudes. A sum is worked out only when a decision needs it.

use smallvec::SmallVec;

use crate::event::Event;
use crate::ids::CivId;
use crate::model::attitude::{Acquaintance, Attitude, Bonds, Mood};
use crate::model::memory::Memory;
use crate::world::civ::Civ;
use crate::world::dice::{Lot, Lots};
use crate::world::{Realm, Rules};

pub fn take_stock(realm: &mut Realm) {
    rank(realm);
    let rules = realm.rules();
    let lots = realm.annals.lots;
    let living = realm.in_turn(|_| true);
    for own in living.clone().map(|it| &realm.civs[it]) {
        let ai = rules.ai(own.id);
        for other in living.clone().filter(|&it| it != own.id).map(|it| &realm.civs[it]) {
            let relation = &mut realm.relations[rules.relation_id(own.id, other.id)];
            relation.counters.advance(&bonds(rules, own, other), &ai.attitude);
            for kind in relation.memories.held() {
                let key = (kind as usize) << 16 | Lots::pair(own.id, other.id);
                relation.memories[kind] -=
                    i32::from(lots.hits(Lot::Memory, key, kind.decay(&ai.personality)));
            }
        }
    }
}

/// Ranks the civs by score, and says who the runaway leader is.
fn rank(realm: &mut Realm) {
    let rules = realm.rules();
    let mut scores: SmallVec<[_; 16]> = rules.seats().map(|it| (realm.score(it), it)).collect();
    scores.sort_unstable_by_key(|&(score, civ)| (-score, civ));
    for civ in realm.civs.unordered_mut() {
        let (own, _) =
            *scores.iter().find(|(_, it)| *it == civ.id).expect("every seat has a score");
        civ.rank = scores.partition_point(|&(it, _)| it > own) as i32;
    }
    let [(best, leader), (second, _)] = [scores[0], scores[1]];
    let runaway = &rules.scenario.runaway;
    let slack = i32::from(realm.annals.runaway == Some(leader)) * runaway.hysteresis_percent;
    let runs_away = realm.turn() >= runaway.first_turn
        && 100 * best > second * i64::from((runaway.lead_percent - slack).max(100))
        && realm.annals.civs_alive > 2;
    let civ = runs_away.then_some(leader);
    if std::mem::replace(&mut realm.annals.runaway, civ) != civ {
        realm.journal.record(|| Event::Runaway { civ });
    }
}

#[inline(always)]
pub fn bonds(rules: &Rules, own: &Civ, other: &Civ) -> Bonds {
    let government = own.state.government;
    Bonds {
        same_religion: own.religion.zip(other.religion).map(|(a, b)| a == b),
        resources: own.imports.iter().filter(|(from, _)| *from == other.id).count() as i32,
        open_borders: own.open_to.contains(other.id),
        pact: own.allies.contains(other.id),
        common_enemy: !own.enemies.intersection(other.enemies).is_empty()
            && !own.enemies.contains(other.id),
        favorite_government: government == other.state.government
            && rules.ai(own.id).favorite_government == Some(government),
        their_cities: other.cities.len() as i32,
    }
}

/// The success of `civ` in its war with `enemy`, as `judge` counts it.
pub fn war_success(realm: &Realm, judge: CivId, civ: CivId, enemy: CivId) -> Option<i64> {
    let war = &realm.wars[realm.relation(civ, enemy).war?];
    let (side, params) = (war.side_of(civ), &realm.rules().ai(judge).peace.policies.war_success);
    Some(params.success(&war.feats[side], &war.losses[1 - side]))
}

/// What `civ` thinks of `rival`.
pub fn attitude(realm: &Realm, civ: CivId, rival: CivId) -> Attitude {
    let (rules, turn, relation) = (realm.rules(), realm.turn(), realm.relation(civ, rival));
    let (ai, own, other) = (rules.ai(civ), &realm.civs[civ], &realm.civs[rival]);
    let runaway = realm.annals.runaway;
    let facts = Acquaintance {
        own_peace_weight: own.peace_weight,
        their_peace_weight: other.peace_weight,
        their_warmonger_respect: rules.ai(rival).personality.warmonger_respect,
        own_rank: own.rank,
        their_rank: other.rank,
        civs: rules.leaders.len() as i32,
        civs_alive: realm.annals.civs_alive,
        crowding_tiles: relation.frontier.crowding_tiles,
        neighbour: ai.plotting.is_neighbour(relation.frontier.border_tiles),
        turns_known: turn,
        turns: turn - relation.war.map_or(relation.peace_since, |it| realm.wars[it].start_turn),
        at_war: relation.war.is_some(),
        losing: relation.war.is_some()
            && war_success(realm, civ, rival, civ) > war_success(realm, civ, civ, rival),
        holds_holy_city: own.religion.is_some_and(|it| realm.holy_city_owner(it) == Some(civ)),
        their_pacts: other.allies.len() as i32,
        they_run_away: runaway == Some(rival),
        common_threat: runaway.is_some_and(|it| it != civ && it != rival),
        bonds: bonds(rules, own, other),
        counters: relation.counters,
        accounts: relation.accounts,
        memories: relation.memories,
        renown: other.means.effects.renown,
        history: relation.history,
    };
    Attitude::new(&ai.personality, &ai.attitude, &facts)
}

pub fn mood(realm: &Realm, civ: CivId, rival: CivId) -> Mood {
    realm.rules().ai(civ).attitude.mood(attitude(realm, civ, rival).total())
}

/// What ranks a civ's rivals, the least liked first.
fn esteem(realm: &Realm, civ: CivId, rival: CivId) -> (i32, (bool, CivId)) {
    (attitude(realm, civ, rival).total(), realm.rules().seniority(rival))
}

/// The one that a civ likes least, if it is annoyed or furious with it.
pub fn worst_enemy(realm: &Realm, civ: CivId) -> Option<CivId> {
    let rival = realm.in_turn(|it| it.id != civ).min_by_key(|&it| esteem(realm, civ, it))?;
    (mood(realm, civ, rival) <= Mood::Annoyed).then_some(rival)
}

/// The same test, for a rival toward which the civ's mood is known.
pub fn is_worst_enemy(realm: &Realm, civ: CivId, rival: CivId, mood: Mood) -> bool {
    mood <= Mood::Annoyed && realm.civs[rival].alive && {
        let least = esteem(realm, civ, rival);
        realm.in_turn(|it| it.id != civ && it.id != rival).all(|it| esteem(realm, civ, it) > least)
    }
}

pub fn remember(realm: &mut Realm, civ: CivId, about: CivId, kind: Memory) {
    realm.relation_mut(civ, about).memories[kind] += 1;
}
