//! Which tiles a traveller on foot can get to at all, which is far quicker to find than a route.
//!
//! It applies [`Traveller::may_step`] to a strip of 64 tiles at once.

use super::map::Map;
use super::map::strips::{Strips, widen};
use super::traveller::{Gait, Traveller};
use crate::ids::TileId;

/// A strip as one traveller finds it.
#[derive(Clone, Copy, Default)]
struct Passage {
    /// The [`Flood::survey`] that it dates from.
    survey: u64,
    open: u64,
    pinned: u64,
    /// Open even from a tile that is pinned.
    free: u64,
}

impl Passage {
    fn of(strip: usize, strips: &Strips, traveller: &Traveller, survey: u64) -> Self {
        let all = strips.all();
        let foreign = |it: usize| all[it].occupied & !strips.share(it, traveller.civ).occupied;
        let closed = all[strip].owners.without(traveller.lands).iter();
        let barred = closed.fold(foreign(strip), |all, civ| all | strips.share(strip, civ).owned);
        let land = all[strip].land;
        let open = land & !barred;
        let mut pinned = 0;
        if traveller.gait == Gait::March && land != 0 {
            let controls = |it: usize| foreign(it) & all[it].manned & all[it].land;
            let band = |it: usize| {
                controls(it - strips.per_row) | controls(it) | controls(it + strips.per_row)
            };
            let west = if land & 1 != 0 { band(strip - 1) >> 63 } else { 0 };
            let east = if land >> 63 != 0 { band(strip + 1) << 63 } else { 0 };
            pinned = (widen(band(strip)) | west | east) & !all[strip].centres;
        }
        Self { survey, open, pinned, free: open & (!pinned | all[strip].manned) }
    }

    /// `tiles`, and all that lead on from them without leaving the strip.
    fn fill(self, tiles: u64) -> u64 {
        let mut eastward = self.free | self.open & !(self.pinned << 1);
        let mut westward = self.free | self.open & !(self.pinned >> 1);
        let (mut east, mut west) = (tiles, tiles);
        for leap in [1, 2, 4, 8, 16, 32] {
            (east, eastward) = (east | eastward & east << leap, eastward & eastward << leap);
            (west, westward) = (west | westward & west >> leap, westward & westward >> leap);
        }
        east | west
    }
}

pub struct Flood {
    /// Whom the latest flood was for, and on which edition of the strips.
    subject: Option<(Traveller, u64)>,
    /// Counts the subjects.
    survey: u64,
    from: TileId,
    /// By strip, as is `covered`.
    passages: Vec<Passage>,
    covered: Vec<u64>,
    /// Those of them that have yet to be spread from.
    fronts: Vec<u64>,
    /// The strips that have any such.
    waiting: Vec<usize>,
}

impl Flood {
    pub fn new(map: &Map) -> Self {
        let count = map.strips().all().len();
        Self {
            subject: None,
            survey: 0,
            from: TileId(0),
            passages: vec![Passage::default(); count],
            covered: vec![0; count],
            fronts: vec![0; count],
            waiting: Vec::new(),
        }
    }

    pub fn covers(&self, map: &Map, tile: TileId) -> bool {
        let covers = |(strip, bit): (usize, u64)| self.covered[strip] & bit != 0;
        map[tile].on_map && covers(map.strips().locate(map[tile].at))
    }

    /// Whether it covers any tile within `slack` steps of `goal`.
    pub fn covers_near(&self, map: &Map, goal: TileId, slack: i32) -> bool {
        map.square(goal, slack).any(|it| self.covers(map, it))
    }

    /// Every tile that it covers.
    pub fn tiles(&self, map: &Map) -> impl Iterator<Item = TileId> {
        map.tiles_in(self.covered.iter().copied())
    }

    /// Whether the latest flood was for this traveller, on the map as it is.
    pub fn is_of(&self, map: &Map, traveller: &Traveller) -> bool {
        self.subject == Some((*traveller, map.strips().edition))
    }

    /// Whether it has run its course, so that no way from a tile that it covers leads outside it.
    pub fn is_complete(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Covers every tile that there is a way to.
    pub fn spread(&mut self, map: &Map, traveller: &Traveller, from: TileId) {
        self.begin(map, traveller, from);
        while self.advance(map.strips(), traveller, 0).is_some() {}
    }

    /// Whether there is a way to within `slack` steps of `goal`. It spreads no further than it must.
    pub fn reaches(
        &mut self,
        map: &Map,
        traveller: &Traveller,
        from: TileId,
        goal: TileId,
        slack: i32,
    ) -> bool {
        self.begin(map, traveller, from);
        let (strips, target) = (map.strips(), map.strips().locate(map[goal].at).0);
        let near = (slack as usize + 1) * strips.per_row + 1;
        if self.covers_near(map, goal, slack) {
            return true;
        }
        while let Some(strip) = self.advance(strips, traveller, target) {
            if strip.abs_diff(target) <= near && self.covers_near(map, goal, slack) {
                return true;
            }
        }
        false
    }

    /// It goes on with the latest flood if that was the same.
    fn begin(&mut self, map: &Map, traveller: &Traveller, from: TileId) {
        debug_assert!(traveller.is_on_foot() && traveller.range == i32::MAX);
        let subject = Some((*traveller, map.strips().edition));
        if self.subject != subject {
            (self.subject, self.survey) = (subject, self.survey + 1);
        } else if self.from == from {
            return;
        }
        let (strip, bit) = map.strips().locate(map[from].at);
        self.from = from;
        self.covered.fill(0);
        self.covered[strip] = bit;
        self.waiting.drain(..).for_each(|it| self.fronts[it] = 0);
        self.fronts[strip] = bit;
        self.waiting.push(strip);
    }

    #[inline(always)]
    fn passage(&mut self, strips: &Strips, traveller: &Traveller, strip: usize) -> Passage {
        if self.passages[strip].survey != self.survey {
            self.passages[strip] = Passage::of(strip, strips, traveller, self.survey);
        }
        self.passages[strip]
    }

    /// Spreads from the latest front, in a way that tries the side of `target` next. Gives its strip.
    fn advance(&mut self, strips: &Strips, traveller: &Traveller, target: usize) -> Option<usize> {
        let strip = self.waiting.pop()?;
        let front = std::mem::take(&mut self.fronts[strip]);
        let here = self.passage(strips, traveller, strip);
        let tiles = here.fill(front) & (front | !self.covered[strip]);
        self.covered[strip] |= tiles;
        let unpinned = tiles & !here.pinned;
        let [away, toward] = match target > strip {
            true => [strip - strips.per_row, strip + strips.per_row],
            false => [strip + strips.per_row, strip - strips.per_row],
        };
        let mut enter = |strip: usize, [any, unpinned]: [u64; 2]| {
            if any & !self.covered[strip] & strips.all()[strip].land != 0 {
                self.enter(strips, traveller, strip, any, unpinned);
            }
        };
        let edge = [tiles, unpinned];
        if tiles << 63 != 0 {
            [away, strip, toward].iter().for_each(|row| enter(row - 1, edge.map(|it| it << 63)));
        }
        if tiles >> 63 != 0 {
            [away, strip, toward].iter().for_each(|row| enter(row + 1, edge.map(|it| it >> 63)));
        }
        enter(away, edge.map(widen));
        enter(toward, edge.map(widen));
        Some(strip)
    }

    /// Covers what it can of the tiles that lie beside `any` new ones, or beside `unpinned` ones.
    fn enter(
        &mut self,
        strips: &Strips,
        traveller: &Traveller,
        strip: usize,
        any: u64,
        unpinned: u64,
    ) {
        let there = self.passage(strips, traveller, strip);
        let new = (any & there.free | unpinned & there.open) & !self.covered[strip];
        if new != 0 && self.fronts[strip] == 0 {
            self.waiting.push(strip);
        }
        self.covered[strip] |= new;
        self.fronts[strip] |= new;
    }
}
