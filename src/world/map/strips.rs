//! What bars a march, as one bit for each tile, so that a flood can cross 64 tiles at a time.

use crate::event::Position;
use crate::ids::{CivId, CivSet, Id};

/// Up to 64 tiles of a row, the westernmost in the lowest bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Strip {
    pub land: u64,
    pub centres: u64,
    /// Where anyone has a city or a stack.
    pub occupied: u64,
    /// Where anyone has a unit.
    pub manned: u64,
    /// The civs that own any of its tiles.
    pub owners: CivSet,
}

/// One civ's part of a [`Strip`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Share {
    pub owned: u64,
    pub occupied: u64,
}

/// Blank strips surround the map, and no row fills its last one, so every tile has all its neighbours.
#[derive(Clone, Debug)]
pub struct Strips {
    strips: Vec<Strip>,
    /// By strip, and then by seat.
    shares: Vec<Share>,
    seats: usize,
    pub per_row: usize,
    /// It changes whenever any bit does, or the ground on any tile.
    pub edition: u64,
}

/// With the tiles on either side, as far as the strip goes.
pub fn widen(tiles: u64) -> u64 {
    tiles | tiles << 1 | tiles >> 1
}

fn set(bits: &mut u64, bit: u64, to: bool) {
    *bits = if to { *bits | bit } else { *bits & !bit };
}

impl Strips {
    pub(super) fn blank(width: i32, height: i32, seats: usize) -> Self {
        let per_row = width as usize / 64 + 1;
        let count = per_row * (height as usize + 2) + 2;
        Self {
            strips: vec![Strip::default(); count],
            shares: vec![Share::default(); count * seats],
            seats,
            per_row,
            edition: 0,
        }
    }

    pub fn all(&self) -> &[Strip] {
        &self.strips
    }

    pub fn share(&self, strip: usize, civ: CivId) -> Share {
        self.shares[strip * self.seats + civ.index()]
    }

    /// A tile's strip, and its bit in that.
    pub fn locate(&self, Position(x, y): Position) -> (usize, u64) {
        (1 + (y as usize + 1) * self.per_row + x as usize / 64, 1 << (x as usize % 64))
    }

    /// The column and row of a strip's first tile.
    pub fn start(&self, strip: usize) -> [i32; 2] {
        [((strip - 1) % self.per_row * 64) as i32, ((strip - 1) / self.per_row - 1) as i32]
    }

    /// Whether a civ occupies a tile, or any of its neighbours.
    pub fn is_beside(&self, at: Position, civ: CivId) -> bool {
        let (strip, bit) = self.locate(at);
        let band = |it: usize| {
            [it - self.per_row, it, it + self.per_row]
                .iter()
                .fold(0, |all, &it| all | self.share(it, civ).occupied)
        };
        band(strip) & widen(bit) != 0
            || (bit == 1 && band(strip - 1) >> 63 != 0)
            || (bit == 1 << 63 && band(strip + 1) & 1 != 0)
    }

    fn revise(&mut self, at: Position) -> (usize, u64) {
        self.edition += 1;
        self.locate(at)
    }

    pub(super) fn set_land(&mut self, at: Position, to: bool) {
        let (strip, bit) = self.revise(at);
        set(&mut self.strips[strip].land, bit, to);
    }

    pub(super) fn set_centre(&mut self, at: Position, to: bool) {
        let (strip, bit) = self.revise(at);
        set(&mut self.strips[strip].centres, bit, to);
    }

    pub(super) fn set_manned(&mut self, at: Position, to: bool) {
        let (strip, bit) = self.revise(at);
        set(&mut self.strips[strip].manned, bit, to);
    }

    pub(super) fn set_occupied(&mut self, at: Position, civ: CivId, to: bool) {
        let (strip, bit) = self.revise(at);
        set(&mut self.strips[strip].occupied, bit, to);
        set(&mut self.shares[strip * self.seats + civ.index()].occupied, bit, to);
    }

    pub(super) fn set_owned(&mut self, at: Position, civ: CivId, to: bool) {
        let (strip, bit) = self.revise(at);
        let owned = &mut self.shares[strip * self.seats + civ.index()].owned;
        set(owned, bit, to);
        match owned {
            0 => self.strips[strip].owners.remove(civ),
            _ => self.strips[strip].owners.insert(civ),
        }
    }
}
