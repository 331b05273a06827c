//! Finds ways over land, sea and air.

use std::fmt::Debug;

use bevy_ecs::prelude::*;

use super::audit::Invariant;
use super::flood::Flood;
use super::map::Map;
use super::search::{Goal, Halt, Search};
use super::traveller::Traveller;
use crate::event::Position;
use crate::ids::TileId;

/// A higher toll would send the search over the whole region for a way around.
const MAX_TOLL: u8 = 4;
/// The answers that it keeps.
const REMEMBERED: usize = 8;
/// The last tiles of a march, on which each column looks for a way of its own.
const APPROACH: usize = 2;

/// The tiles still to enter, the next one last.
pub type Route = Vec<TileId>;

/// Any tile within `slack` steps of a place.
#[derive(Clone, Copy)]
struct Near {
    at: Position,
    slack: i32,
    /// The search halts this many steps short, on its way there.
    short_by: i32,
}

impl Goal for Near {
    fn is_met_at(&self, _: TileId, at: Position) -> bool {
        at.distance(self.at) <= self.slack + self.short_by
    }

    #[inline(always)]
    fn bearing(&self, from: Position) -> (i32, u64) {
        let across = i32::from(from.0).abs_diff(self.at.0.into());
        let down = i32::from(from.1).abs_diff(self.at.1.into());
        ((across.max(down) as i32 - self.slack).max(0), (across + down).into())
    }
}

/// Any tile that passes a test.
struct Passing<F>(F);

impl<F: Fn(TileId) -> bool> Goal for Passing<F> {
    fn is_met_at(&self, tile: TileId, _: Position) -> bool {
        self.0(tile)
    }

    fn bearing(&self, _: Position) -> (i32, u64) {
        (0, 0)
    }
}

/// Scratch space. No route depends on what earlier searches have left in it.
#[derive(Resource)]
pub struct Router {
    search: Search,
    flood: Flood,
    /// The latest answers of [`Router::toward`], since columns that stand together ask alike.
    recent: Vec<(Question, Option<Route>)>,
    /// Each answer is held against that of a router that remembers nothing.
    pub(super) is_checked: bool,
}

/// All that a route depends on, the map by its strips' edition.
type Question = (TileId, TileId, i32, u64, Traveller);

impl Router {
    pub fn new(map: &Map) -> Self {
        Self {
            search: Search::new(map),
            flood: Flood::new(map),
            recent: Vec::new(),
            is_checked: false,
        }
    }

    fn vouched<T: PartialEq + Debug>(&mut self, map: &Map, ask: impl Fn(&mut Self) -> T) -> T {
        let answer = ask(self);
        if self.is_checked {
            std::hint::cold_path();
            assert_eq!(
                answer,
                ask(&mut Self::new(map)),
                "the check that {} failed",
                Invariant::Caches
            );
        }
        answer
    }

    /// Finds every tile that a traveller on foot has a way to, for [`Router::has_reached`].
    pub fn explore(&mut self, map: &Map, traveller: &Traveller, from: TileId) {
        self.flood.spread(map, traveller, from);
        if self.is_checked {
            self.vouched(map, |it| {
                it.flood.spread(map, traveller, from);
                Vec::from_iter(it.flood.tiles(map))
            });
        }
    }

    /// Whether [`Router::explore`] got to `tile`. It holds until the next search.
    pub fn has_reached(&self, map: &Map, tile: TileId) -> bool {
        self.flood.covers(map, tile)
    }

    /// Whether [`Router::toward`] would find a route for a traveller on foot.
    pub fn has_way(
        &mut self,
        map: &Map,
        traveller: &Traveller,
        from: TileId,
        goal: TileId,
        slack: i32,
    ) -> bool {
        self.vouched(map, |it| it.flood.reaches(map, traveller, from, goal, slack))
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
        self.vouched(map, |it| it.recall_or_search(map, traveller, from, goal, slack))
    }

    fn recall_or_search(
        &mut self,
        map: &Map,
        traveller: &Traveller,
        from: TileId,
        goal: TileId,
        slack: i32,
    ) -> Option<Route> {
        let question = (from, goal, slack, map.strips().edition, *traveller);
        if let Some((_, route)) = self.recent.iter().find(|(it, _)| *it == question) {
            return route.clone();
        }
        self.search.begin(from);
        let near = Near { at: map[goal].at, slack, short_by: 0 };
        let route = self.close_in(map, traveller, from, goal, near).then(|| self.search.route());
        self.recent.truncate(REMEMBERED - 1);
        self.recent.insert(0, (question, route.clone()));
        route
    }

    /// Routes for `count` columns that end beside `goal`. Each makes its last tiles cost the next
    /// ones a move more, to spread them out. Short of those they all search alike, and so only once.
    pub fn columns(
        &mut self,
        map: &Map,
        traveller: &Traveller,
        from: TileId,
        goal: TileId,
        count: usize,
    ) -> Option<Vec<Route>> {
        self.vouched(map, |it| it.spread_columns(map, traveller, from, goal, count))
    }

    fn spread_columns(
        &mut self,
        map: &Map,
        traveller: &Traveller,
        from: TileId,
        goal: TileId,
        count: usize,
    ) -> Option<Vec<Route>> {
        let beside = Near { at: map[goal].at, slack: 1, short_by: 0 };
        self.search.begin(from);
        if !self.close_in(map, traveller, from, goal, Near { short_by: APPROACH as i32, ..beside })
        {
            return None;
        }
        self.search.set_checkpoint();
        let mut routes = Vec::with_capacity(count);
        while routes.len() < count && self.close_in(map, traveller, from, goal, beside) {
            let route = self.search.route();
            for &tile in route.iter().take(APPROACH) {
                let toll = self.search.toll(tile);
                *toll = MAX_TOLL.min(*toll + 1);
            }
            routes.push(route);
            self.search.rewind();
        }
        routes
            .iter()
            .flat_map(|it| it.iter().take(APPROACH))
            .for_each(|&it| *self.search.toll(it) = 0);
        Some(routes).filter(|it| it.len() == count)
    }

    /// A route to the nearest tile that passes `is_goal`.
    pub fn nearest(
        &mut self,
        map: &Map,
        traveller: &Traveller,
        from: TileId,
        is_goal: impl Fn(TileId) -> bool,
    ) -> Option<Route> {
        let may_succeed = |flood: &mut Flood| {
            flood.spread(map, traveller, from);
            flood.tiles(map).any(&is_goal)
        };
        self.vouched(map, |it| {
            it.search.begin(from);
            it.go_on(map, traveller, &Passing(&is_goal), 0, may_succeed).then(|| it.search.route())
        })
    }

    fn close_in(
        &mut self,
        map: &Map,
        traveller: &Traveller,
        from: TileId,
        goal: TileId,
        near: Near,
    ) -> bool {
        let known = self.flood.is_of(map, traveller) && self.flood.covers(map, from);
        let is_likely = known && self.flood.covers_near(map, goal, near.slack);
        let is_cut_off = known && !is_likely && self.flood.is_complete();
        let may_succeed =
            |flood: &mut Flood| is_likely || flood.reaches(map, traveller, from, goal, near.slack);
        !is_cut_off && self.go_on(map, traveller, &near, map.distance(from, goal), may_succeed)
    }

    /// Whether the search under way gets there. One that fails covers the whole region, so once it has
    /// cost about as much as a flood, beyond what its `distance` needs, it asks that whether it `may_succeed`.
    fn go_on(
        &mut self,
        map: &Map,
        traveller: &Traveller,
        goal: &impl Goal,
        distance: i32,
        may_succeed: impl Fn(&mut Flood) -> bool,
    ) -> bool {
        let can_flood = traveller.is_on_foot() && traveller.range == i32::MAX;
        let faith = 2 * distance + map.strips().all().len() as i32 / 3;
        let mut tiles = if can_flood { faith } else { i32::MAX };
        loop {
            match self.search.run(map, traveller, goal, tiles) {
                Halt::Found => return true,
                Halt::Paused if may_succeed(&mut self.flood) => tiles = i32::MAX,
                _ => return false,
            }
        }
    }
}
