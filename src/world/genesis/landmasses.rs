//! Which tiles of a generated map are land: continents and islands, with straits between them.

use std::collections::BinaryHeap;

use super::noise::{AMPLITUDE, field};
use crate::event::Position;
use crate::ids::{Id, TileId};
use crate::scenario::MapSpec;
use crate::world::dice::Rolls;
use crate::world::map::{Map, Ring};

/// Which landmasses lie within a strait of a tile.
#[derive(Clone, Copy, PartialEq)]
enum Near {
    None,
    One(usize),
    Several,
}

/// A landmass that grows from its heart, always onto the highest tile beside it.
struct Mass {
    heart: TileId,
    /// The columns and rows of the ellipse that it tends to fill.
    extent: [i32; 2],
    /// Tiles that it gains in each round.
    pace: usize,
    shore: BinaryHeap<(i32, TileId)>,
}

struct Rising<'a> {
    map: &'a Map,
    spec: &'a MapSpec,
    relief: Vec<i32>,
    masses: Vec<Mass>,
    near: Vec<Near>,
    /// The latest mass that had the tile on its shore.
    offered: Vec<usize>,
    is_land: Vec<bool>,
    tiles: usize,
}

pub fn raise(map: &Map, spec: &MapSpec, civs: usize, rolls: &mut Rolls) -> Vec<TileId> {
    let side = map.width.min(map.height);
    let mut rising = Rising {
        map,
        spec,
        relief: field(map, &[side / 4, side / 8, 3], rolls),
        masses: Vec::new(),
        near: vec![Near::None; map.capacity()],
        offered: vec![usize::MAX; map.capacity()],
        is_land: vec![false; map.capacity()],
        tiles: 0,
    };
    let land = spec.land_tiles();
    let in_islands = if spec.islands > 0 { land * spec.island_percent as usize / 100 } else { 0 };
    rising.seed_continents(civs, rolls);
    rising.grow(0, land - in_islands);
    let continents = rising.masses.len();
    rising.seed_islands(in_islands, rolls);
    rising.grow(continents, land);
    rising.grow(0, land);
    rising.fill_straits(land);
    map.all().filter(|it| rising.is_land[it.index()]).collect()
}

impl Rising<'_> {
    fn seed(&mut self, heart: TileId, extent: [i32; 2]) {
        let extent = extent.map(|it| it.max(1));
        self.masses.push(Mass { heart, extent, pace: 1, shore: BinaryHeap::from([(0, heart)]) });
    }

    /// One in each cell of a grid. With several, each strays from the middle of its cell, and
    /// grows by the number of civs that it is to hold.
    fn seed_continents(&mut self, civs: usize, rolls: &mut Rolls) {
        let (count, Map { width, height, .. }) = (self.spec.continents, self.map);
        let rows =
            (1..=count).min_by_key(|it| (it * it * width - count * height).abs()).unwrap_or(1);
        for row in 0..rows {
            let columns = (count + row) / rows;
            let extent = [width / columns, height / rows];
            for column in 0..columns {
                let mut along = |cell: i32, cells: i32, side: i32| {
                    let leeway = if count > 1 { side / cells / 6 } else { 0 };
                    let stray = rolls.below(2 * leeway as u32 + 1) as i32 - leeway;
                    (2 * cell + 1) * side / (2 * cells) + stray
                };
                let heart = [along(column, columns, *width), along(row, rows, *height)];
                self.seed(self.map.id(heart), extent);
            }
        }
        let count = self.masses.len();
        let first = if count > 1 { rolls.index(count) } else { 0 };
        for (place, mass) in self.masses.iter_mut().enumerate() {
            mass.pace = ((civs + (first + place) % count) / count).max(1);
        }
    }

    fn seed_islands(&mut self, tiles: usize, rolls: &mut Rolls) {
        let count = self.spec.islands as usize;
        let mut open: Vec<TileId> =
            self.map.all().filter(|it| count > 0 && self.near[it.index()] == Near::None).collect();
        for _ in 0..count.min(open.len()) {
            let heart = open.swap_remove(rolls.index(open.len()));
            self.seed(heart, [3 * (tiles / count).isqrt() as i32; 2]);
        }
    }

    /// The masses from `first` on grow in turn, until there are `tiles` or no room.
    fn grow(&mut self, first: usize, tiles: usize) {
        let mut growing: Vec<usize> = (first..self.masses.len()).collect();
        while self.tiles < tiles && !growing.is_empty() {
            growing.retain(|&mass| {
                (0..self.masses[mass].pace).all(|_| self.tiles >= tiles || self.extend(mass))
            });
        }
    }

    fn extend(&mut self, id: usize) -> bool {
        let (map, alone) = (self.map, self.spec.continents + self.spec.islands == 1);
        let mass = &mut self.masses[id];
        let is_open = |tile: &TileId| {
            !self.is_land[tile.index()]
                && [Near::None, Near::One(id)].contains(&self.near[tile.index()])
        };
        let Some(tile) = std::iter::from_fn(|| Some(mass.shore.pop()?.1)).find(is_open) else {
            return false;
        };
        self.is_land[tile.index()] = true;
        self.tiles += 1;
        for it in map.square(tile, if alone { 0 } else { self.spec.strait }) {
            let near = &mut self.near[it.index()];
            *near = if [Near::None, Near::One(id)].contains(near) {
                Near::One(id)
            } else {
                Near::Several
            };
        }
        let Position(x, y) = map[mass.heart].at;
        for next in map.ring(tile, Ring::Neighbours).take(4).filter(|&it| map[it].on_map) {
            if std::mem::replace(&mut self.offered[next.index()], id) != id {
                let out = |tiles: i16, extent: i32| {
                    i64::from((2 * i32::from(tiles) + 1) * AMPLITUDE / extent).pow(2)
                };
                let at = map[next].at;
                let from_heart = (out(at.0 - x, mass.extent[0]) + out(at.1 - y, mass.extent[1]))
                    / i64::from(AMPLITUDE);
                let relief = self.relief[next.index()] * self.spec.raggedness_percent / 100;
                mass.shore.push((relief - from_heart.min(i32::MAX as i64 / 2) as i32, next));
            }
        }
        true
    }

    /// A map too full to keep its landmasses apart still gets all its land.
    fn fill_straits(&mut self, tiles: usize) {
        let is_short = self.tiles < tiles;
        let mut water: Vec<TileId> =
            self.map.all().filter(|it| is_short && !self.is_land[it.index()]).collect();
        water.sort_by_key(|it| (self.near[it.index()] == Near::Several, -self.relief[it.index()]));
        water.iter().take(tiles - self.tiles).for_each(|it| self.is_land[it.index()] = true);
    }
}
