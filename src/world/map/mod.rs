//! The tiles, and what is indexed by tile.

mod occupancy;
pub mod rectangle;
mod sites;
pub mod strips;
mod tile;
pub mod zones;

use std::ops::Index;

use bevy_ecs::prelude::*;
use smallvec::SmallVec;

use self::rectangle::Rectangle;
use self::strips::Strips;
pub use self::tile::{Footing, Ground, Improvements, Tile};
use self::zones::Zones;
use super::chart::Chart;
use crate::event::Position;
use crate::ids::{CityId, CivId, Id, StackId, TerrainId, TileId};
use crate::scenario::Config;

/// Blank tiles around the map, so that no ring of [`Map::ring`] needs a bounds test.
const MARGIN: i32 = 3;

/// The widest that cities can be asked to stand apart.
pub const MAX_CLEARANCE: i32 = 10;

/// Sets of tiles around a centre. Each holds the one before; the number is its size.
#[derive(Clone, Copy)]
pub enum Ring {
    Neighbours = 8,
    /// What a city can work.
    Workable = 20,
    /// A grown city's borders.
    Wide = 36,
}

impl Ring {
    /// Whether one tile lies in this ring of another, or is that one.
    pub fn spans(self, a: Position, b: Position) -> bool {
        a.squared_distance(b) <= self.radius().pow(2) + 1
    }

    /// Steps from the centre to its farthest tiles.
    pub fn radius(self) -> i32 {
        match self {
            Self::Neighbours => 1,
            Self::Workable => 2,
            Self::Wide => 3,
        }
    }
}

#[derive(Resource, Clone)]
pub struct Map {
    pub width: i32,
    pub height: i32,
    tiles: Vec<Tile>,
    offsets: [i32; Ring::Wide as usize],
    stacks: Vec<SmallVec<[StackId; 4]>>,
    /// The units on each tile.
    headcounts: Vec<i32>,
    footings: Vec<Footing>,
    zones: Zones,
    /// By city.
    editions: Vec<u32>,
    /// Each tile's [`Tile::packed`].
    packed: Vec<[u8; 8]>,
    /// The tiles whose ground or claim has changed since the last picture, some more than once.
    pub revised: Vec<TileId>,
    strips: Strips,
    pub(super) chart: Chart,
    /// What a city would have to work with on each tile; 0 where none can stand.
    site_values: Vec<u16>,
    /// What was built on each tile when the map was set up.
    surveyed: Vec<Improvements>,
    /// Tiles from each tile to the nearest city, up to [`MAX_CLEARANCE`].
    clearance: Vec<u8>,
    pub land_tiles: i32,
}

impl Map {
    /// A map with nothing on it, for [`Map::lay`] to fill.
    pub fn blank(config: &Config) -> Self {
        let (width, height) = (config.scenario.map.width, config.scenario.map.height);
        let stride = width + 2 * MARGIN;
        let tile = |x: i32, y: i32| Tile {
            ground: Ground::bare(TerrainId(0)),
            claim: None,
            owner: None,
            centre: false,
            at: Position(x as i16, y as i16),
            on_map: (0..width).contains(&x) && (0..height).contains(&y),
            move_cost: 0,
            yields: [0; 3],
            occupant: None,
        };
        let mut tiles = Vec::with_capacity((stride * (height + 2 * MARGIN)) as usize);
        for y in -MARGIN..height + MARGIN {
            tiles.extend((-MARGIN..width + MARGIN).map(|x| tile(x, y)));
        }
        let span = || -MARGIN..=MARGIN;
        let mut steps: Vec<_> = span().flat_map(|y| span().map(move |x| (x, y))).collect();
        steps.sort_by_key(|(x, y)| x * x + y * y);
        Self {
            width,
            height,
            offsets: std::array::from_fn(|it| steps[it + 1].1 * stride + steps[it + 1].0),
            stacks: vec![SmallVec::new(); tiles.len()],
            headcounts: vec![0; tiles.len()],
            zones: Zones::new(tiles.len(), stride as usize),
            strips: Strips::blank(width, height, config.start.seats.len()),
            editions: Vec::new(),
            footings: tiles.iter().map(Tile::footing).collect(),
            packed: tiles.iter().map(Tile::packed).collect(),
            revised: Vec::new(),
            chart: Chart::default(),
            site_values: vec![0; tiles.len()],
            surveyed: Vec::new(),
            clearance: vec![MAX_CLEARANCE as u8; tiles.len()],
            land_tiles: 0,
            tiles,
        }
    }

    /// Changes what lies on a tile.
    pub fn lay(&mut self, id: TileId, config: &Config, change: impl FnOnce(&mut Ground)) {
        let tile = &mut self.tiles[id.index()];
        change(&mut tile.ground);
        let terrain = &config[tile.ground.terrain];
        self.land_tiles += i32::from(!terrain.water) - i32::from(tile.is_land());
        tile.move_cost = if terrain.water { 0 } else { terrain.move_cost as u8 };
        tile.yields = tile.ground.yields(config);
        self.strips.set_land(tile.at, tile.is_land());
        self.revise(id);
    }

    /// A number that changes whenever any tile that a city claims does, or which those are.
    pub fn edition_of(&self, city: CityId) -> u32 {
        self.editions.get(city.index()).copied().unwrap_or(0)
    }

    fn revise(&mut self, id: TileId) {
        self.packed[id.index()] = self[id].packed();
        self.footings[id.index()] = self[id].footing();
        self.revised.push(id);
        self.tell_claimant(id);
    }

    fn tell_claimant(&mut self, id: TileId) {
        if let Some(city) = self[id].claim {
            self.editions.resize(self.editions.len().max(city.index() + 1), 0);
            self.editions[city.index()] += 1;
        }
    }

    /// Puts a tile within the borders of a city and its owner, or of none.
    pub(super) fn set_claim(&mut self, id: TileId, claim: Option<(CityId, CivId)>) {
        self.tell_claimant(id);
        let tile = &mut self.tiles[id.index()];
        tile.owner.into_iter().for_each(|it| self.strips.set_owned(tile.at, it, false));
        (tile.claim, tile.owner) = claim.unzip();
        tile.owner.into_iter().for_each(|it| self.strips.set_owned(tile.at, it, true));
        self.revise(id);
    }

    pub(super) fn set_centre(&mut self, id: TileId, centre: bool) {
        self.tiles[id.index()].centre = centre;
        self.revise(id);
        self.strips.set_centre(self[id].at, centre);
    }

    /// The tiles that are set in `bits`, which has a word for each of the [`Strips`].
    pub fn tiles_in(&self, bits: impl Iterator<Item = u64>) -> impl Iterator<Item = TileId> {
        bits.enumerate().filter(|(_, bits)| *bits != 0).flat_map(|(strip, bits)| {
            let first = self.id(self.strips.start(strip)).0;
            let rest =
                std::iter::successors(Some(bits), |it| Some(it & (it - 1)).filter(|&it| it != 0));
            rest.map(move |it| TileId(first + it.trailing_zeros()))
        })
    }

    #[inline(always)]
    pub fn footing(&self, id: TileId) -> &Footing {
        &self.footings[id.index()]
    }

    pub fn strips(&self) -> &Strips {
        &self.strips
    }

    pub(super) fn is_packed_aright(&self, id: TileId) -> bool {
        self.packed[id.index()] == self[id].packed()
    }

    pub fn hash(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(self.packed.as_flattened())
    }

    /// The size of a list indexed by [`TileId`].
    pub fn capacity(&self) -> usize {
        self.tiles.len()
    }

    pub fn id(&self, [x, y]: [i32; 2]) -> TileId {
        TileId(((y + MARGIN) * (self.width + 2 * MARGIN) + x + MARGIN) as u32)
    }

    /// [`Tile::at`] without a read of the tile.
    #[inline(always)]
    pub fn position(&self, id: TileId) -> Position {
        let stride = self.stride() as u32;
        Position((id.0 % stride) as i16 - MARGIN as i16, (id.0 / stride) as i16 - MARGIN as i16)
    }

    pub fn distance(&self, a: TileId, b: TileId) -> i32 {
        self[a].at.distance(self[b].at)
    }

    /// Every tile on the map, row by row.
    pub fn all(&self) -> Rectangle {
        self.rectangle(([0, 0], [self.width - 1, self.height - 1]))
    }

    /// The tiles on the map within `radius` steps of `centre`, itself included.
    pub fn square(&self, centre: TileId, radius: i32) -> Rectangle {
        self.rectangle(self.corners(centre, radius))
    }

    fn corners(&self, centre: TileId, radius: i32) -> ([i32; 2], [i32; 2]) {
        let (x, y) = (i32::from(self[centre].at.0), i32::from(self[centre].at.1));
        let last = [(x + radius).min(self.width - 1), (y + radius).min(self.height - 1)];
        ([(x - radius).max(0), (y - radius).max(0)], last)
    }

    fn rectangle(&self, (first, last): ([i32; 2], [i32; 2])) -> Rectangle {
        Rectangle::new(
            self.id(first),
            self.id(last),
            (last[0] - first[0] + 1) as u32,
            self.stride() as u32,
        )
    }

    /// The tiles around `centre`, nearest first. Some may lie in the margin.
    #[inline]
    pub fn ring(&self, centre: TileId, ring: Ring) -> impl Iterator<Item = TileId> + Clone {
        let offsets = self.offsets[..ring as usize].iter();
        offsets.map(move |&offset| TileId(centre.0.wrapping_add_signed(offset)))
    }

    /// [`Map::ring`], for a loop that changes the map.
    pub fn ring_ids(&self, centre: TileId, ring: Ring) -> SmallVec<[TileId; Ring::Wide as usize]> {
        self.ring(centre, ring).collect()
    }

    /// How far apart the ids of two tiles are that lie one above the other.
    pub(super) fn stride(&self) -> usize {
        (self.width + 2 * MARGIN) as usize
    }
}

impl Index<TileId> for Map {
    type Output = Tile;

    fn index(&self, id: TileId) -> &Tile {
        &self.tiles[id.index()]
    }
}
