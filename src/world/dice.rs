//! Random draws, keyed so that changing one civ leaves unrelated rolls alone.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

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

    /// The same, where one slot needs several streams in a turn.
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
