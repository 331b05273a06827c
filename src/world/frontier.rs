//! Keeps each relation's count of the tiles that press on a civ, as borders move.

use smallvec::SmallVec;

use super::Realm;
use super::map::Ring;
use crate::ids::{CivSet, TileId};

impl Realm<'_> {
    /// Changes who claims some tiles, all of them `centre` or in its `ring`.
    pub(super) fn moving_borders(
        &mut self,
        centre: TileId,
        ring: Ring,
        change: impl FnOnce(&mut Self),
    ) {
        self.tally_borders(centre, ring, -1);
        self.moving_centre(centre, ring, change);
        self.tally_borders(centre, ring, 1);
    }

    /// Makes a change that only the crowding of `centre` and its `ring` depends on.
    pub(super) fn moving_centre(
        &mut self,
        centre: TileId,
        ring: Ring,
        change: impl FnOnce(&mut Self),
    ) {
        self.tally_crowding(centre, ring, -1);
        change(self);
        self.tally_crowding(centre, ring, 1);
    }

    fn tally_borders(&mut self, centre: TileId, ring: Ring, sign: i32) {
        for tile in self.map.square(centre, ring.radius() + 1) {
            let Some(owner) = self.map[tile].owner.filter(|_| self.map[tile].is_land()) else {
                continue;
            };
            let beside = self.map.ring(tile, Ring::Neighbours).map(|it| &self.map[it]);
            let touched: CivSet = beside
                .filter(|it| it.owner != Some(owner) && it.is_land())
                .filter_map(|it| it.owner)
                .collect();
            for civ in touched.iter() {
                self.relation_mut(civ, owner).frontier.border_tiles += sign;
            }
        }
    }

    fn tally_crowding(&mut self, centre: TileId, ring: Ring, sign: i32) {
        let near = self
            .map
            .square(centre, ring.radius() + Ring::Workable.radius())
            .map(|it| &self.map[it]);
        let cities: SmallVec<[_; 16]> =
            near.filter(|it| it.centre).filter_map(|it| Some((it.at, it.owner?))).collect();
        for tile in std::iter::once(centre).chain(self.map.ring_ids(centre, ring)) {
            let Some(owner) = self.map[tile].owner else { continue };
            let at = self.map[tile].at;
            let crowded = cities
                .iter()
                .filter(|&&(city, civ)| civ != owner && Ring::Workable.spans(city, at));
            for civ in crowded.map(|&(_, civ)| civ).collect::<CivSet>().iter() {
                self.relation_mut(civ, owner).frontier.crowding_tiles += sign;
            }
        }
    }
}
