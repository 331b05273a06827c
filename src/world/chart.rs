//! Which tiles connect: landmasses, seas, and the coastal waters of each sea.

use super::map::{Map, Ring};
use crate::ids::{Id, TileId};

/// Each list is by tile, and holds the number of a connected body, or 0.
#[derive(Clone, Default)]
pub struct Chart {
    /// Landmasses and seas.
    regions: Vec<u32>,
    /// Water that touches land.
    shelves: Vec<u32>,
    /// By region.
    sizes: Vec<i32>,
    landmasses: i32,
}

/// All the water that a ship can reach from where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Waters {
    hugs_coast: bool,
    /// Seas, or shelves if it hugs the coast. A port can lie on as many as four.
    bodies: [u32; 4],
}

/// Numbers the connected bodies of tiles of one class, and gives their sizes. Class 0 has none.
fn label(map: &Map, classes: &[u8]) -> (Vec<u32>, Vec<i32>) {
    let (mut labels, mut sizes, mut open) = (vec![0; map.capacity()], vec![0], Vec::new());
    for seed in map.all() {
        if classes[seed.index()] == 0 || labels[seed.index()] != 0 {
            continue;
        }
        let (body, mut size) = (sizes.len() as u32, 0);
        labels[seed.index()] = body;
        open.push(seed);
        while let Some(tile) = open.pop() {
            size += 1;
            for next in map.ring(tile, Ring::Neighbours) {
                if labels[next.index()] == 0 && classes[next.index()] == classes[seed.index()] {
                    labels[next.index()] = body;
                    open.push(next);
                }
            }
        }
        sizes.push(size);
    }
    (labels, sizes)
}

impl Chart {
    pub(super) fn of(map: &Map) -> Self {
        let (mut ground, mut coastal) = (vec![0; map.capacity()], vec![0; map.capacity()]);
        for tile in map.all() {
            let is_land = map[tile].is_land();
            ground[tile.index()] = 1 + u8::from(is_land);
            coastal[tile.index()] =
                u8::from(!is_land && map.ring(tile, Ring::Neighbours).any(|it| map[it].is_land()));
        }
        let (regions, sizes) = label(map, &ground);
        let mut is_land = vec![0; sizes.len()];
        map.all()
            .for_each(|it| is_land[regions[it.index()] as usize] = i32::from(map[it].is_land()));
        Self { regions, shelves: label(map, &coastal).0, sizes, landmasses: is_land.iter().sum() }
    }
}

impl Map {
    /// The number of a tile's landmass or sea.
    pub fn region(&self, tile: TileId) -> u32 {
        self.chart.regions[tile.index()]
    }

    pub fn region_size(&self, tile: TileId) -> i32 {
        self.chart.sizes[self.region(tile) as usize]
    }

    pub fn are_joined(&self, a: TileId, b: TileId) -> bool {
        self.region(a) == self.region(b)
    }

    pub fn landmasses(&self) -> i32 {
        self.chart.landmasses
    }

    /// Whether it is water that touches land.
    pub fn is_shelf(&self, tile: TileId) -> bool {
        self.chart.shelves[tile.index()] != 0
    }

    /// The tile if it is water, or else the one beside it that lies in the largest sea.
    pub fn berth(&self, tile: TileId) -> Option<TileId> {
        if !self[tile].is_land() {
            return Some(tile);
        }
        let water = self.ring(tile, Ring::Neighbours).filter(|&it| self.is_shelf(it));
        water.min_by_key(|&it| -self.region_size(it))
    }

    fn bodies(&self, hugs_coast: bool) -> &[u32] {
        if hugs_coast { &self.chart.shelves } else { &self.chart.regions }
    }

    /// Where a ship on `tile` can go. One that is far from land has no coast to hug.
    pub fn waters(&self, tile: TileId, hugs_coast: bool) -> Option<Waters> {
        let berth = self.berth(tile)?;
        let hugs_coast = hugs_coast && self.is_shelf(berth);
        let labels = self.bodies(hugs_coast);
        let mut bodies = [labels[berth.index()]; 4];
        let beside =
            self.ring(tile, Ring::Neighbours).filter(|&it| berth != tile && self.is_shelf(it));
        for body in beside.map(|it| labels[it.index()]) {
            if !bodies.contains(&body) {
                bodies.rotate_right(1);
                bodies[0] = body;
            }
        }
        Some(Waters { hugs_coast, bodies })
    }

    /// Whether a ship in `waters` can come beside `tile`.
    pub fn touches(&self, tile: TileId, waters: Waters) -> bool {
        let labels = self.bodies(waters.hugs_coast);
        self.ring(tile, Ring::Neighbours).any(|it| waters.bodies.contains(&labels[it.index()]))
    }
}
