//! Gathers the facts behind an attitude. It is worked out only when a decision needs it.

use smallvec::SmallVec;

use crate::ids::{CivId, Id, TileId};
use crate::model::attitude::{Acquaintance, Attitude};
use crate::world::Realm;
use crate::world::map::Ring;

/// The one part of attitude that has to be counted turn by turn.
pub fn count_shared_wars(mut realm: Realm) {
    if realm.wars.count() < 2 {
        return;
    }
    let fighting = realm.in_turn(|civ| civ.at_war());
    for &of in &fighting {
        for &toward in &fighting {
            if of != toward && have_common_enemy(&realm, of, toward) {
                realm.relation_mut(of, toward).shared_war_turns += 1;
            }
        }
    }
}

fn have_common_enemy(realm: &Realm, a: CivId, b: CivId) -> bool {
    let (ours, theirs) = (realm.civs[a].enemies, realm.civs[b].enemies);
    !ours.contains(b) && ours.without(theirs) != ours
}

/// Each seat's rank by score, from 0. Equals share a rank.
pub struct Ranks(SmallVec<[i32; 16]>);

impl Ranks {
    pub fn new(realm: &Realm) -> Self {
        let scores: SmallVec<[i64; 16]> = realm.rules().seats().map(|it| realm.score(it)).collect();
        Self(scores.iter().map(|own| scores.iter().filter(|it| *it > own).count() as i32).collect())
    }
}

/// How each rival's land presses on one civ, by seat.
pub struct Frontiers {
    civ: CivId,
    border_tiles: SmallVec<[i32; 16]>,
    crowding_tiles: SmallVec<[i32; 16]>,
}

impl Frontiers {
    pub fn survey(realm: &Realm, civ: CivId) -> Self {
        let map = &realm.map;
        let is_foreign = |&tile: &TileId| map[tile].owner.is_some_and(|it| it != civ);
        let (mut border, mut crowding) = (Vec::new(), Vec::new());
        for city in realm.cities_of(civ) {
            crowding.extend(map.ring(city.tile, Ring::Workable).filter(is_foreign));
            for tile in std::iter::once(city.tile).chain(map.ring(city.tile, Ring::Wide)) {
                if map[tile].claim == Some(city.id) && map[tile].is_land() {
                    let foreign = map.ring(tile, Ring::Neighbours).filter(is_foreign);
                    border.extend(foreign.filter(|&it| map[it].is_land()));
                }
            }
        }
        let by_owner = |mut tiles: Vec<TileId>| {
            tiles.sort_unstable();
            tiles.dedup();
            let mut counts = SmallVec::from_elem(0, realm.rules().leaders.len());
            tiles
                .iter()
                .filter_map(|&it| map[it].owner)
                .for_each(|owner| counts[owner.index()] += 1);
            counts
        };
        Self { civ, border_tiles: by_owner(border), crowding_tiles: by_owner(crowding) }
    }

    /// The rival's land tiles that touch this civ's land.
    pub fn border_tiles(&self, rival: CivId) -> i32 {
        self.border_tiles[rival.index()]
    }

    /// This civ's attitude toward a rival that it is not at war with.
    pub fn attitude(&self, realm: &Realm, ranks: &Ranks, rival: CivId) -> Attitude {
        let (rules, relation) = (realm.rules(), realm.relation(self.civ, rival));
        let ai = rules.ai(self.civ);
        let facts = Acquaintance {
            own_peace_weight: realm.civs[self.civ].peace_weight,
            their_peace_weight: realm.civs[rival].peace_weight,
            their_warmonger_respect: rules.ai(rival).personality.warmonger_respect,
            own_rank: ranks.0[self.civ.index()],
            their_rank: ranks.0[rival.index()],
            civs: rules.leaders.len() as i32,
            crowding_tiles: self.crowding_tiles[rival.index()],
            neighbour: ai.plotting.is_neighbour(self.border_tiles(rival)),
            turns_of_peace: realm.turn() - relation.peace_since,
            common_enemy: have_common_enemy(realm, self.civ, rival),
            shared_war_turns: relation.shared_war_turns,
            memories: relation.memories,
            renown: realm.civs[rival].means.effects.renown,
            history: relation.history,
        };
        Attitude::new(&ai.personality, &ai.attitude, &facts)
    }
}
