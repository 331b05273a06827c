//! Finds ways over land.
//!
//! The search is A* over flat arrays that it reuses, since a game makes thousands of short ones.
//! Its estimate assumes no roads, so it heads straight for the goal and takes the roads on the way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bevy_ecs::prelude::*;

use super::map::{Map, Ring, Tile};
use crate::ids::{CivId, Id, IdSet, TileId};

/// The tiles still to enter, the next one last.
pub type Route = Vec<TileId>;

/// Who is moving, and where they may go.
#[derive(Clone, Copy)]
pub struct Traveller {
    pub civ: CivId,
    /// The civs whose lands it may enter, its own included.
    pub lands: IdSet<CivId>,
    pub steps_per_move: i32,
    pub foreign_roads: bool,
}

impl Traveller {
    pub fn may_enter(&self, tile: &Tile) -> bool {
        tile.is_land()
            && tile.occupant.is_none_or(|it| it == self.civ)
            && tile.owner.is_none_or(|it| self.lands.contains(it))
    }

    pub fn steps(&self, from: &Tile, to: &Tile) -> i32 {
        let usable = self.foreign_roads || to.owner.is_none_or(|it| it == self.civ);
        if usable && from.ground.improvements.road && to.ground.improvements.road {
            1
        } else {
            i32::from(to.move_cost) * self.steps_per_move
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Visit {
    search: u32,
    steps: i32,
    from: u32,
}

/// Scratch space. Nothing in it outlives a search, but for the tolls of one launch.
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
        self.tolls[tile.index()] = self.tolls[tile.index()].saturating_add(1);
        self.tolled.push(tile);
    }

    pub fn lift_tolls(&mut self) {
        self.tolled.drain(..).for_each(|tile| self.tolls[tile.index()] = 0);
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
        let moves_left = |tile: TileId| (map[tile].at.distance(goal) - slack).max(0);
        self.search(map, traveller, from, |tile| moves_left(tile) == 0, moves_left)
    }

    /// A route to the nearest tile that passes `is_goal`.
    pub fn nearest(
        &mut self,
        map: &Map,
        traveller: &Traveller,
        from: TileId,
        is_goal: impl Fn(TileId) -> bool,
    ) -> Option<Route> {
        self.search(map, traveller, from, is_goal, |_| 0)
    }

    fn search(
        &mut self,
        map: &Map,
        traveller: &Traveller,
        from: TileId,
        is_goal: impl Fn(TileId) -> bool,
        moves_left: impl Fn(TileId) -> i32,
    ) -> Option<Route> {
        // Lowest estimate first, then nearest the goal, then by tile: a total order.
        let key = |tile: TileId, steps: i32| {
            let left = moves_left(tile);
            let estimate = (steps + left * traveller.steps_per_move) as u64;
            Reverse(estimate << 32 | (left as u64) << 20 | u64::from(tile.0))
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
            for next in map.ring(tile, Ring::Neighbours) {
                let visit = &mut self.visits[next.index()];
                let seen = visit.search == self.search;
                if (seen && visit.steps <= steps) || !traveller.may_enter(&map[next]) {
                    continue;
                }
                let toll = i32::from(self.tolls[next.index()]) * traveller.steps_per_move;
                let steps = steps + traveller.steps(&map[tile], &map[next]) + toll;
                if !seen || steps < visit.steps {
                    *visit = Visit { search: self.search, steps, from: tile.0 };
                    self.open.push(key(next, steps));
                }
            }
        }
        None
    }

    fn trace(&self, from: TileId, goal: TileId) -> Route {
        let back = |tile: &TileId| Some(TileId(self.visits[tile.index()].from));
        std::iter::successors(Some(goal), back).take_while(|&tile| tile != from).collect()
    }
}
