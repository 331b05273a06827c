//! Finds ways over land, sea and air.
//!
//! The search is A* over flat arrays that it reuses, since a game makes thousands of short ones.
//! Its estimate is high on purpose: it heads straight for the goal and takes the roads on the way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bevy_ecs::prelude::*;

use super::map::{Map, Ring};
use super::traveller::{Gait, Traveller};
use crate::ids::{Id, TileId};

/// Weight of the distance left against the steps taken. At 1 a search fans out around every hill.
const HASTE: i32 = 2;

/// A higher toll would send the search over the whole region for a way around.
const MAX_TOLL: u8 = 4;

/// The tiles still to enter, the next one last.
pub type Route = Vec<TileId>;

#[derive(Clone, Copy, Default)]
struct Visit {
    search: u32,
    steps: i32,
    from: u32,
}

/// Scratch space. Nothing in it outlives one civ's orders.
#[derive(Resource)]
pub struct Router {
    visits: Vec<Visit>,
    search: u32,
    open: BinaryHeap<Reverse<u64>>,
    tolls: Vec<u8>,
    tolled: Vec<TileId>,
}

impl Router {
    pub fn new(map: &Map) -> Self {
        Self {
            visits: vec![Visit::default(); map.capacity()],
            search: 0,
            open: BinaryHeap::new(),
            tolls: vec![0; map.capacity()],
            tolled: Vec::new(),
        }
    }

    /// Makes `tile` cost a move more until [`Router::lift_tolls`], to spread columns out.
    pub fn toll(&mut self, tile: TileId) {
        self.tolls[tile.index()] = MAX_TOLL.min(self.tolls[tile.index()] + 1);
        self.tolled.push(tile);
    }

    pub fn lift_tolls(&mut self) {
        self.tolled.drain(..).for_each(|tile| self.tolls[tile.index()] = 0);
    }

    /// Whether the latest search got to `tile`. One that failed got everywhere that it could.
    pub fn has_reached(&self, tile: TileId) -> bool {
        self.visits[tile.index()].search == self.search
    }

    /// A route that ends within `slack` steps of `goal`.
    pub fn toward(
        &mut self,
        map: &Map,
        traveller: &Traveller,
        from: TileId,
        goal: TileId,
        slack: i32,
    ) -> Option<Route> {
        let goal = map[goal].at;
        let bearing = |tile: TileId| {
            let at = map[tile].at;
            let off_line = (at.0 - goal.0).abs() + (at.1 - goal.1).abs();
            ((at.distance(goal) - slack).max(0), off_line as u64)
        };
        self.search(map, traveller, from, |tile| bearing(tile).0 == 0, bearing)
    }

    /// A route to the nearest tile that passes `is_goal`.
    pub fn nearest(
        &mut self,
        map: &Map,
        traveller: &Traveller,
        from: TileId,
        is_goal: impl Fn(TileId) -> bool,
    ) -> Option<Route> {
        self.search(map, traveller, from, is_goal, |_| (0, 0))
    }

    /// `bearing` gives the moves left from a tile, and how far it is off the straight line.
    fn search(
        &mut self,
        map: &Map,
        traveller: &Traveller,
        from: TileId,
        is_goal: impl Fn(TileId) -> bool,
        bearing: impl Fn(TileId) -> (i32, u64),
    ) -> Option<Route> {
        // An aircraft's life hangs on the shortest way.
        let haste = if traveller.gait == Gait::Fly { 1 } else { HASTE };
        // Lowest estimate first, then the straightest way, then by tile: a total order.
        let key = |tile: TileId, steps: i32| {
            let (left, off_line) = bearing(tile);
            let estimate = (steps + haste * left * traveller.steps_per_move) as u64;
            Reverse(estimate << 32 | off_line << 20 | u64::from(tile.0))
        };
        self.search += 1;
        self.open.clear();
        self.visits[from.index()] = Visit { search: self.search, steps: 0, from: from.0 };
        self.open.push(key(from, 0));
        while let Some(entry) = self.open.pop() {
            let tile = TileId(entry.0 as u32 & 0xf_ffff);
            let steps = self.visits[tile.index()].steps;
            if entry != key(tile, steps) {
                continue;
            }
            if is_goal(tile) {
                return Some(self.trace(from, tile));
            }
            // Settled: a greedy estimate must not reopen a tile, or roads would make it wander.
            self.visits[tile.index()].steps = -1;
            let pinned = traveller.is_pinned(map, tile);
            for next in map.ring(tile, Ring::Neighbours) {
                let visit = &mut self.visits[next.index()];
                let seen = visit.search == self.search;
                if (seen && visit.steps <= steps) || !traveller.may_step(map, pinned, next) {
                    continue;
                }
                let toll = i32::from(self.tolls[next.index()]) * traveller.steps_per_move;
                let steps = steps + traveller.steps(&map[tile], &map[next]) + toll;
                if (!seen || steps < visit.steps) && steps <= traveller.range {
                    *visit = Visit { search: self.search, steps, from: tile.0 };
                    self.open.push(key(next, steps));
                }
            }
        }
        None
    }

    fn trace(&self, from: TileId, goal: TileId) -> Route {
        let back = |tile: &TileId| Some(TileId(self.visits[tile.index()].from));
        let mut route = Route::with_capacity(16);
        route.extend(std::iter::successors(Some(goal), back).take_while(|&tile| tile != from));
        route
    }
}
