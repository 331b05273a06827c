//! Who stands on each tile.

use super::Map;
use super::zones::Zones;
use crate::ids::{CivId, Id, StackId, TileId};

impl Map {
    pub fn stacks_at(&self, id: TileId) -> &[StackId] {
        &self.stacks[id.index()]
    }

    pub fn headcount(&self, id: TileId) -> i32 {
        self.headcounts[id.index()]
    }

    pub fn zones(&self) -> &Zones {
        &self.zones
    }

    #[inline]
    pub(in crate::world) fn count_in(&mut self, id: TileId, units: i32) {
        let (tile, before) = (&self.tiles[id.index()], self.headcounts[id.index()]);
        self.headcounts[id.index()] += units;
        let manned = before + units > 0;
        if manned != (before > 0) {
            match tile.occupant.filter(|_| manned && tile.is_land()) {
                Some(civ) => self.zones.take(id, civ),
                None => self.zones.release(id),
            }
            self.strips.set_manned(tile.at, manned);
        }
    }

    #[inline]
    pub(in crate::world) fn enter(&mut self, id: TileId, stack: StackId, owner: CivId) {
        debug_assert!(
            self.tiles[id.index()].occupant.is_none_or(|it| it == owner),
            "two civs on one tile"
        );
        // By id, since the order of arrival is no part of the state.
        let stacks = &mut self.stacks[id.index()];
        stacks.insert(stacks.partition_point(|&it| it < stack), stack);
        if self.tiles[id.index()].occupant.replace(owner).is_none() {
            self.footings[id.index()].occupant = Some(owner);
            self.strips.set_occupied(self[id].at, owner, true);
        }
    }

    #[inline]
    pub(in crate::world) fn leave(&mut self, id: TileId, stack: StackId) {
        let stacks = &mut self.stacks[id.index()];
        if stacks.len() > 1 {
            return stacks.retain(|it| *it != stack);
        }
        stacks.pop();
        let owner = self.tiles[id.index()].occupant.take().expect("the stack stood there");
        self.footings[id.index()].occupant = None;
        self.strips.set_occupied(self[id].at, owner, false);
    }
}
