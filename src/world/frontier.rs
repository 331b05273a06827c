//! Keeps each relation's count of the tiles that press on a civ, as borders move.

use smallvec::SmallVec;

use super::Realm;
use super::map::Ring;
use crate::ids::{CivId, TileId};

/// A city's widest borders reach three tiles, and a tile's count depends on its neighbours.
const REACH: i32 = 4;

impl Realm<'_, '_> {
    /// Makes a change to the city on `centre` or to the tiles that it claims.
    pub(super) fn moving_borders(&mut self, centre: TileId, change: impl FnOnce(&mut Self)) {
        self.tally_frontier(centre, -1);
        change(self);
        self.tally_frontier(centre, 1);
    }

    fn tally_frontier(&mut self, centre: TileId, sign: i32) {
        for id in self.map.square(centre, REACH) {
            let Some(owner) = self.map[id].owner else { continue };
            let (mut touched, mut crowded) =
                (SmallVec::<[CivId; 8]>::new(), SmallVec::<[CivId; 8]>::new());
            for (place, near) in self.map.ring(id, Ring::Workable).enumerate() {
                let near = &self.map[near];
                let Some(other) = near.owner.filter(|&it| it != owner) else { continue };
                let touches =
                    place < Ring::Neighbours as usize && near.is_land() && self.map[id].is_land();
                if touches && !touched.contains(&other) {
                    touched.push(other);
                }
                if near.centre && !crowded.contains(&other) {
                    crowded.push(other);
                }
            }
            for civ in touched {
                self.relation_mut(civ, owner).frontier.border_tiles += sign;
            }
            for civ in crowded {
                self.relation_mut(civ, owner).frontier.crowding_tiles += sign;
            }
        }
    }
}
