//! Zones of control: the tiles beside those that a civ's units stand on.

use crate::ids::{CivId, CivSet, Id, TileId};

/// Lists go by tile.
#[derive(Clone)]
pub struct Zones {
    /// The civ whose units stand on it, if it is land.
    controllers: Vec<CivSet>,
    /// The controllers of itself and of its neighbours.
    near: Vec<CivSet>,
    stride: usize,
}

impl Zones {
    pub(super) fn new(tiles: usize, stride: usize) -> Self {
        Self {
            controllers: vec![CivSet::default(); tiles],
            near: vec![CivSet::default(); tiles],
            stride,
        }
    }

    /// The civs that have land units on a tile or beside it.
    #[inline(always)]
    pub fn over(&self, tile: TileId) -> CivSet {
        self.near[tile.index()]
    }

    pub(super) fn take(&mut self, tile: TileId, civ: CivId) {
        self.controllers[tile.index()] = CivSet::of(civ);
        for row in [tile.index() - self.stride, tile.index(), tile.index() + self.stride] {
            self.near[row - 1..][..3].iter_mut().for_each(|it| it.insert(civ));
        }
    }

    pub(super) fn release(&mut self, tile: TileId) {
        self.controllers[tile.index()] = CivSet::default();
        let row_start = |row: usize| tile.index() + row * self.stride - 2 * self.stride - 2;
        let across: [[CivSet; 3]; 5] = std::array::from_fn(|row| {
            let five = &self.controllers[row_start(row)..][..5];
            std::array::from_fn(|it| five[it].union(five[it + 1]).union(five[it + 2]))
        });
        for row in 0..3 {
            let near: [CivSet; 3] = std::array::from_fn(|it| {
                across[row][it].union(across[row + 1][it]).union(across[row + 2][it])
            });
            self.near[row_start(row + 1) + 1..][..3].copy_from_slice(&near);
        }
    }
}
