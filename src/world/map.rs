//! The tiles, and what is indexed by tile.

use std::ops::Index;

use bevy_ecs::prelude::*;
use smallvec::SmallVec;

use super::chart::Chart;
use super::rectangle::Rectangle;
use super::strips::Strips;
use super::zones::Zones;
use crate::event::Position;
use crate::ids::{CityId, CivId, Id, ResourceId, StackId, TerrainId, TileId};
use crate::scenario::Config;
use crate::scenario::ai::EconomyParams;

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
        i32::from(a.0 - b.0).pow(2) + i32::from(a.1 - b.1).pow(2) <= self.radius().pow(2) + 1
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Improvements {
    pub road: bool,
    pub irrigation: bool,
    pub mine: bool,
    pub fortress: bool,
}

impl Improvements {
    /// The sum of 1 for a road, 2 for irrigation, 4 for a mine and 8 for a fortress.
    pub fn bits(self) -> u8 {
        let Self { road, irrigation, mine, fortress } = self;
        u8::from(road) | u8::from(irrigation) << 1 | u8::from(mine) << 2 | u8::from(fortress) << 3
    }
}

/// What lies on a tile, whoever holds it.
#[derive(Clone, Copy, Debug)]
pub struct Ground {
    pub terrain: TerrainId,
    pub special: Option<u8>,
    pub resource: Option<ResourceId>,
    pub river: bool,
    pub improvements: Improvements,
}

impl Ground {
    pub fn bare(terrain: TerrainId) -> Self {
        let improvements = Improvements::default();
        Self { terrain, special: None, resource: None, river: false, improvements }
    }

    /// Food, shields and trade.
    pub fn yields(&self, config: &Config) -> [u8; 3] {
        let terrain = &config[self.terrain];
        let base = self.special.map_or(terrain.yields, |it| terrain.specials[it as usize].yields);
        let Improvements { road, irrigation, mine, .. } = self.improvements;
        let river_trade = i32::from(self.river) * config.scenario.cities.river_trade;
        [
            base.food + i32::from(irrigation) * terrain.irrigation_food,
            base.shields + i32::from(mine) * terrain.mine_shields,
            base.trade + i32::from(road) * terrain.road_trade + river_trade,
        ]
        .map(|it| it as u8)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Tile {
    pub ground: Ground,
    /// The city whose borders it lies in, and that city's owner.
    pub claim: Option<CityId>,
    pub owner: Option<CivId>,
    /// The city that claims it stands on it.
    pub centre: bool,
    // The rest follows from the above, or from the entities.
    pub at: Position,
    pub on_map: bool,
    /// Moves to enter it; 0 for water and the margin.
    pub move_cost: u8,
    pub yields: [u8; 3],
    /// Whose city or units stand here. Two civs never share a tile.
    pub occupant: Option<CivId>,
}

impl Tile {
    pub fn is_land(&self) -> bool {
        self.move_cost > 0
    }

    pub fn city(&self) -> Option<CityId> {
        self.claim.filter(|_| self.centre)
    }

    /// Its state in a fixed form. A replay hashes every tile each turn, which serde is too slow for.
    fn packed(&self) -> [u8; 8] {
        let Ground { terrain, special, resource, river, improvements } = self.ground;
        let present = u8::from(special.is_some()) << 6 | u8::from(resource.is_some()) << 7;
        let flags =
            improvements.bits() | u8::from(river) << 4 | u8::from(self.centre) << 5 | present;
        let [a, b, c, d] = self.claim.map_or(u32::MAX, |it| it.0).to_le_bytes();
        [terrain.0, special.unwrap_or(0), resource.map_or(0, |it| it.0), flags, a, b, c, d]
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
    zones: Zones,
    /// By city.
    editions: Vec<u32>,
    /// Each tile's [`Tile::packed`].
    packed: Vec<[u8; 8]>,
    /// The tiles whose ground or claim has changed this turn, some more than once.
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
        self.revised.push(id);
        if let Some(city) = self[id].claim {
            self.editions.resize(self.editions.len().max(city.index() + 1), 0);
            self.editions[city.index()] += 1;
        }
    }

    /// Puts a tile within the borders of a city and its owner, or of none.
    pub(super) fn set_claim(&mut self, id: TileId, claim: Option<(CityId, CivId)>) {
        self.revise(id);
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

    pub fn strips(&self) -> &Strips {
        &self.strips
    }

    /// Charts the coasts and values every site, once the ground is laid.
    pub fn survey(&mut self, config: &Config) {
        self.chart = Chart::of(self);
        self.surveyed = self.tiles.iter().map(|it| it.ground.improvements).collect();
        self.value_sites(config);
    }

    /// By the land as it was surveyed, whatever has been built on it since.
    pub(super) fn value_sites(&mut self, config: &Config) {
        let worth = |(tile, &improvements): (&Tile, &Improvements)| {
            let [food, shields, trade] =
                Ground { improvements, ..tile.ground }.yields(config).map(u16::from);
            u16::from(tile.on_map)
                * (config.scenario.cities.site_food_weight as u16 * food + shields + trade)
        };
        let worth: Vec<u16> = self.tiles.iter().zip(&self.surveyed).map(worth).collect();
        for id in self.all() {
            let around = || self.ring(id, Ring::Workable).map(|it| worth[it.index()]).sum::<u16>();
            let habitable = self[id].is_land() && config[self[id].ground.terrain].habitable;
            self.site_values[id.index()] = if habitable { worth[id.index()] + around() } else { 0 };
        }
    }

    pub fn site_value(&self, id: TileId) -> i32 {
        self.site_values[id.index()].into()
    }

    /// A site's value to a civ, less the journey there.
    pub fn site_merit(&self, site: TileId, from: TileId, ai: &EconomyParams) -> i32 {
        self.site_value(site) - ai.settle_distance_cost * self.distance(from, site)
    }

    pub fn clearance(&self, id: TileId) -> i32 {
        self.clearance[id.index()].into()
    }

    /// Counts a city in the clearance of the tiles around it.
    pub fn crowd(&mut self, city: TileId) {
        const REACH: i32 = MAX_CLEARANCE - 1;
        let Position(x, y) = self[city].at;
        let ([left, top], [right, bottom]) = self.corners(city, REACH);
        let across: [u8; 2 * REACH as usize + 1] =
            std::array::from_fn(|it| (left + it as i32).abs_diff(x.into()) as u8);
        for row in top..=bottom {
            let (down, [first, last]) =
                (row.abs_diff(y.into()) as u8, [left, right].map(|it| self.id([it, row]).index()));
            for (clearance, across) in self.clearance[first..=last].iter_mut().zip(across) {
                *clearance = (*clearance).min(across.max(down));
            }
        }
    }

    /// Works the clearance out afresh around a tile whose city is gone.
    pub fn uncrowd(&mut self, site: TileId) {
        for id in self.square(site, MAX_CLEARANCE - 1) {
            self.clearance[id.index()] = MAX_CLEARANCE as u8;
        }
        for id in self.square(site, 2 * (MAX_CLEARANCE - 1)) {
            if self[id].centre {
                self.crowd(id);
            }
        }
    }

    pub fn hash(&self) -> u64 {
        debug_assert!(self.tiles.iter().map(Tile::packed).eq(self.packed.iter().copied()));
        xxhash_rust::xxh3::xxh3_64(self.packed.as_flattened())
    }

    /// The size of a list indexed by [`TileId`].
    pub fn capacity(&self) -> usize {
        self.tiles.len()
    }

    pub fn id(&self, [x, y]: [i32; 2]) -> TileId {
        TileId(((y + MARGIN) * (self.width + 2 * MARGIN) + x + MARGIN) as u32)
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

    pub fn stacks_at(&self, id: TileId) -> &[StackId] {
        &self.stacks[id.index()]
    }

    pub fn headcount(&self, id: TileId) -> i32 {
        self.headcounts[id.index()]
    }

    #[inline]
    pub(super) fn count_in(&mut self, id: TileId, units: i32) {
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

    pub fn zones(&self) -> &Zones {
        &self.zones
    }

    /// How far apart the ids of two tiles are that lie one above the other.
    pub(super) fn stride(&self) -> usize {
        (self.width + 2 * MARGIN) as usize
    }

    #[inline]
    pub(super) fn enter(&mut self, id: TileId, stack: StackId, owner: CivId) {
        debug_assert!(
            self.tiles[id.index()].occupant.is_none_or(|it| it == owner),
            "two civs on one tile"
        );
        // By id, since the order of arrival is no part of the state.
        let stacks = &mut self.stacks[id.index()];
        stacks.push(stack);
        let mut place = stacks.len() - 1;
        while place > 0 && stacks[place - 1] > stack {
            stacks.swap(place - 1, place);
            place -= 1;
        }
        if self.tiles[id.index()].occupant.replace(owner).is_none() {
            self.strips.set_occupied(self[id].at, owner, true);
        }
    }

    #[inline]
    pub(super) fn leave(&mut self, id: TileId, stack: StackId) {
        let stacks = &mut self.stacks[id.index()];
        if stacks.len() > 1 {
            return stacks.retain(|it| *it != stack);
        }
        stacks.pop();
        let owner = self.tiles[id.index()].occupant.take().expect("the stack stood there");
        self.strips.set_occupied(self[id].at, owner, false);
    }
}

impl Index<TileId> for Map {
    type Output = Tile;

    fn index(&self, id: TileId) -> &Tile {
        &self.tiles[id.index()]
    }
}
