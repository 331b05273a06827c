//! A* over flat arrays that it reuses, since a game makes thousands of short searches.
//!
//! Its estimate is high on purpose: it heads straight for the goal and takes the roads on the way.

use std::cmp::Reverse;

use dary_heap::QuaternaryHeap;

use super::map::Map;
use super::router::Route;
use super::traveller::{Gait, Traveller};
use crate::event::Position;
use crate::ids::{Id, TileId};

/// Weight of the distance left against the steps taken. At 1 a search fans out around every hill.
const HASTE: i32 = 2;
/// Columns and rows to each neighbour.
const WAYS: [(i16, i16); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
/// No key at all.
const NONE: u64 = u64::MAX;

/// Where a search is to end.
pub trait Goal {
    fn is_met_at(&self, tile: TileId, at: Position) -> bool;

    /// The moves left from a place, and how far it is off the straight line.
    fn bearing(&self, from: Position) -> (i32, u64);
}

#[derive(Clone, Copy)]
struct Visit {
    /// [`Search::closed`], or past that by 1 more than the steps taken to get here.
    mark: u64,
    from: TileId,
    /// In moves.
    toll: u8,
}

pub struct Search {
    /// The mark of a tile that this search is done with, or may not enter. Each search's marks
    /// lie below all earlier ones, so nothing is ever cleared, and one comparison says whether a
    /// way to a tile is the best so far.
    closed: u64,
    /// By tile.
    visits: Vec<Visit>,
    open: QuaternaryHeap<Reverse<u64>>,
    start: TileId,
    /// The tile to settle next.
    next: TileId,
    checkpoint: Option<Checkpoint>,
}

/// What it takes to put a search back as it was.
struct Checkpoint {
    open: QuaternaryHeap<Reverse<u64>>,
    next: TileId,
    /// Each visit since, as it was before, oldest first.
    undo: Vec<(TileId, u64, TileId)>,
}

/// Where a search has stopped.
pub enum Halt {
    /// [`Search::route`] says how.
    Found,
    NoWay,
    /// It has settled as many tiles as it was allowed to.
    Paused,
}

impl Search {
    pub fn new(map: &Map) -> Self {
        let visit = Visit { mark: u64::MAX, from: TileId(0), toll: 0 };
        Self {
            closed: u64::MAX,
            visits: vec![visit; map.capacity()],
            open: QuaternaryHeap::new(),
            start: TileId(0),
            next: TileId(0),
            checkpoint: None,
        }
    }

    pub fn toll(&mut self, tile: TileId) -> &mut u8 {
        &mut self.visits[tile.index()].toll
    }

    pub fn begin(&mut self, from: TileId) {
        self.closed -= 1 << 32;
        self.open.clear();
        self.visits[from.index()].mark = self.closed + 1;
        (self.start, self.next, self.checkpoint) = (from, from, None);
    }

    /// Marks the point that [`Search::rewind`] returns to.
    pub fn set_checkpoint(&mut self) {
        self.checkpoint =
            Some(Checkpoint { open: self.open.clone(), next: self.next, undo: Vec::new() });
    }

    pub fn rewind(&mut self) {
        let Checkpoint { open, next, undo } = self.checkpoint.as_mut().expect("one has been set");
        for (tile, mark, from) in undo.drain(..).rev() {
            self.visits[tile.index()] = Visit { mark, from, ..self.visits[tile.index()] };
        }
        self.open.clone_from(open);
        self.next = *next;
    }

    /// Goes on for at most this many `tiles`.
    pub fn run(&mut self, map: &Map, traveller: &Traveller, goal: &impl Goal, tiles: i32) -> Halt {
        // Most searches are marches, which get a loop of their own with no test of the gait.
        match traveller.gait {
            Gait::March => {
                self.settle(map, Traveller { gait: Gait::March, ..*traveller }, goal, tiles)
            }
            _ => self.settle(map, *traveller, goal, tiles),
        }
    }

    #[inline(always)]
    fn settle(&mut self, map: &Map, traveller: Traveller, goal: &impl Goal, tiles: i32) -> Halt {
        // An aircraft's life hangs on the shortest way.
        let haste = traveller.steps_per_move * if traveller.gait == Gait::Fly { 1 } else { HASTE };
        let (closed, visits, open) =
            (self.closed, &mut self.visits[..map.capacity()], &mut self.open);
        let mut undo = self.checkpoint.as_mut().map(|it| &mut it.undo);
        let mut revise = |tile: TileId, visit: &mut Visit, mark: u64| {
            undo.iter_mut().for_each(|it| it.push((tile, visit.mark, visit.from)));
            std::mem::replace(&mut visit.mark, mark)
        };
        let (stride, mut tile) = (map.stride(), self.next);
        let offsets =
            WAYS.map(|(across, down)| (down + 1) as usize * stride + (across + 1) as usize);
        for _ in 0..tiles {
            let at = map.position(tile);
            if goal.is_met_at(tile, at) {
                self.next = tile;
                return Halt::Found;
            }
            // A greedy estimate must not reopen a tile, or roads would make it wander.
            let mark = revise(tile, &mut visits[tile.index()], closed);
            let (here, pinned) = (map.footing(tile), traveller.is_pinned(map, tile));
            let corner = tile.index() - stride - 1;
            let around = &visits[corner..][..2 * stride + 3];
            let mut ways = offsets
                .iter()
                .rfold(0u32, |ways, &it| 2 * ways + u32::from(around[it].mark > mark + 1));
            let mut best = NONE;
            while ways != 0 {
                let way = ways.trailing_zeros() as usize % WAYS.len();
                let next = TileId::new(corner + offsets[way]);
                ways &= ways - 1;
                let (there, visit) = (map.footing(next), &mut visits[next.index()]);
                let cost =
                    traveller.steps(here, there) + i32::from(visit.toll) * traveller.steps_per_move;
                let steps = (mark - closed - 1) as i32 + cost;
                let may_enter = traveller.may_enter(map, next);
                visit.mark = std::hint::select_unpredictable(may_enter, visit.mark, closed);
                if (mark + cost as u64 >= visit.mark) | (steps > traveller.range)
                    || pinned && traveller.is_held(map, next)
                {
                    continue;
                }
                revise(next, visit, mark + cost as u64);
                visit.from = tile;
                // Lowest estimate first, then the straightest way, then by tile: a total order.
                let (left, off_line) =
                    goal.bearing(Position(at.0 + WAYS[way].0, at.1 + WAYS[way].1));
                let key =
                    ((steps + haste * left) as u64) << 32 | off_line << 20 | u64::from(next.0);
                // The best neighbour is mostly the next to be settled, and need not pass through the heap.
                if best != NONE {
                    open.push(Reverse(key.max(best)));
                }
                best = best.min(key);
            }
            if let Some(mut top) = open.peek_mut().filter(|top| top.0 < best && best != NONE) {
                std::mem::swap(&mut top.0, &mut best);
            }
            let tile_of = |key: u64| TileId(key as u32 & 0xf_ffff);
            while best == NONE || visits[tile_of(best).index()].mark == closed {
                let Some(Reverse(key)) = open.pop() else { return Halt::NoWay };
                best = key;
            }
            tile = tile_of(best);
        }
        self.next = tile;
        Halt::Paused
    }

    /// The way to the tile that it has halted on.
    pub fn route(&self) -> Route {
        let back = |tile: &TileId| Some(self.visits[tile.index()].from);
        let mut route = Route::with_capacity(16);
        route.extend(
            std::iter::successors(Some(self.next), back).take_while(|&tile| tile != self.start),
        );
        route
    }
}
