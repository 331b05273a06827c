//! Random draws, keyed so that changing one civ leaves unrelated rolls alone.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::ids::{CivId, Id};
use crate::model::hits;

/// What a stream is for. The numbers are part of every game, so they never change.
#[derive(Clone, Copy)]
pub enum Purpose {
    Map = 0,
    Leaders = 1,
    Temperament = 2,
    TurnOrder = 3,
    Plot = 4,
    Research = 5,
    Build = 6,
    Battle = 7,
    Capture = 8,
    Senate = 9,
    Strategy = 10,
    Storm = 11,
    Lots = 12,
    /// No part of a game: for the sets of a sweep, and for shuffling the storage.
    Sampling = 13,
}

/// A seed, from which any stream can be opened at any time. It holds no state of play.
#[derive(Clone)]
pub struct Dice([u8; 32]);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed).get_seed())
    }

    /// The stream for one purpose on one turn. `slot` is a seat or a tile.
    pub fn rolls(&self, purpose: Purpose, turn: i32, slot: usize) -> Rolls {
        self.nth_rolls(purpose, turn, slot, 0)
    }

    pub fn lots(&self, turn: i32) -> Lots {
        Lots(self.rolls(Purpose::Lots, turn, 0).0.next_u64())
    }

    /// The same as [`Dice::rolls`], where one slot needs several streams in a turn.
    pub fn nth_rolls(&self, purpose: Purpose, turn: i32, slot: usize, ordinal: u32) -> Rolls {
        debug_assert!(turn < 1 << 14 && slot < 1 << 20 && ordinal < 1 << 24);
        let mut rng = ChaCha8Rng::from_seed(self.0);
        let key = (purpose as u64) << 58 | (turn as u64) << 44 | (slot as u64) << 24;
        rng.set_stream(key | u64::from(ordinal));
        Rolls(rng)
    }
}

pub struct Rolls(ChaCha8Rng);

impl Rolls {
    pub fn word(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A number below `limit`, or 0 for a limit of 0. It always takes exactly one word, so a
    /// changed limit does not shift later draws; the bias is under `limit` in 2^32.
    pub fn below(&mut self, limit: u32) -> u32 {
        ((u64::from(self.word()) * u64::from(limit)) >> 32) as u32
    }

    pub fn index(&mut self, length: usize) -> usize {
        self.below(length as u32) as usize
    }

    pub fn chance(&mut self, percent: i32) -> bool {
        (self.below(100) as i32) < percent
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for place in 0..items.len() {
            items.swap(place, place + self.index(items.len() - place));
        }
    }
}

/// What a lot decides. The numbers are part of every game, so they never change.
#[derive(Clone, Copy)]
pub enum Lot {
    Memory = 0,
    Founding = 1,
    Spread = 2,
    Conversion = 3,
    Borders = 4,
    Pact = 5,
    Resources = 6,
    Techs = 7,
    Units = 8,
    Help = 9,
    WarPlea = 10,
    Bribe = 11,
    AllyWar = 12,
    Demand = 13,
    Sneak = 14,
    Rebuke = 15,
    Talks = 16,
    WalkAway = 17,
}

/// One turn's draws for each civ, pair and city, which are too many to open a stream apiece.
/// Each is a hash of what it is for, salted by one draw from a stream, so none shifts another.
#[derive(Clone, Copy, Default)]
pub struct Lots(u64);

impl Lots {
    #[inline]
    pub fn word(self, lot: Lot, key: usize) -> u32 {
        xxh3_64_with_seed(&((lot as u64) << 56 | key as u64).to_le_bytes(), self.0) as u32
    }

    #[inline]
    pub fn hits(self, lot: Lot, key: usize, one_in: i32) -> bool {
        hits(self.word(lot, key), one_in)
    }

    pub fn chance(self, lot: Lot, key: usize, percent: i32) -> bool {
        (((u64::from(self.word(lot, key)) * 100) >> 32) as i32) < percent
    }

    /// The key of what one civ does about another. It fits in 16 bits.
    pub fn pair(civ: CivId, other: CivId) -> usize {
        civ.index() << 8 | other.index()
    }
}
