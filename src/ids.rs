//! Stable ids. Rules see only these, never an `Entity`, so storage order cannot reach a game.

use std::marker::PhantomData;

use serde::{Deserialize, Serialize, Serializer};

/// A position in a table.
pub trait Id: Copy + Ord {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! ids {
    ($($(#[$meta:meta])* $name:ident($int:ty) $(named $table:literal)?;)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
        $(#[$meta])*
        #[serde(transparent)]
        pub struct $name(pub $int);

        impl Id for $name {
            fn new(index: usize) -> Self {
                Self(index as $int)
            }

            fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                // Text formats get a reference, for `Names` to replace with the name.
                $(if serializer.is_human_readable() {
                    return serializer.collect_map([($table, self.0)]);
                })?
                self.0.serialize(serializer)
            }
        }
    )*};
}

ids! {
    /// A civ, by its seat, counting from 0.
    CivId(u8) named "$civs";
    CityId(u32) named "$cities";
    UnitId(u32);
    StackId(u32);
    /// One civ's relation toward another.
    RelationId(u16);
    /// Counts from 1, as users see it.
    WarId(u32);
    TileId(u32);
    UnitKindId(u8) named "$units";
    BuildingId(u8) named "$buildings";
    TechId(u8) named "$techs";
    ResourceId(u8) named "$resources";
    ReligionId(u8) named "$religions";
    #[derive(Default)]
    GovernmentId(u8) named "$governments";
    TerrainId(u8);
    EraId(u8);
    LeaderId(u8);
    CivilizationId(u8);
}

/// The most rows that a rules table can have.
pub const MAX_ROWS: usize = 256;

/// A set of ids below 64 times `WORDS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IdSet<T, const WORDS: usize = { MAX_ROWS / 64 }>([u64; WORDS], PhantomData<T>);

/// A game has at most 64 seats.
pub type CivSet = IdSet<CivId, 1>;

impl<T, const WORDS: usize> Default for IdSet<T, WORDS> {
    fn default() -> Self {
        Self([0; _], PhantomData)
    }
}

/// At the full width, so that a state's hash does not depend on how its sets are stored.
impl<T, const WORDS: usize> Serialize for IdSet<T, WORDS> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let words: [u64; MAX_ROWS / 64] = std::array::from_fn(|it| *self.0.get(it).unwrap_or(&0));
        words.serialize(serializer)
    }
}

impl<T: Id, const WORDS: usize> IdSet<T, WORDS> {
    pub fn of(id: T) -> Self {
        let mut set = Self::default();
        set.insert(id);
        set
    }

    fn word(id: T) -> usize {
        debug_assert!(id.index() < 64 * WORDS);
        id.index() / 64 % WORDS
    }

    pub fn contains(&self, id: T) -> bool {
        self.0[Self::word(id)] >> (id.index() % 64) & 1 == 1
    }

    pub fn insert(&mut self, id: T) {
        self.0[Self::word(id)] |= 1 << (id.index() % 64);
    }

    pub fn remove(&mut self, id: T) {
        self.0[Self::word(id)] &= !(1 << (id.index() % 64));
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|it| self.0[it] | other.0[it]), PhantomData)
    }

    pub fn intersection(self, other: Self) -> Self {
        Self(std::array::from_fn(|it| self.0[it] & other.0[it]), PhantomData)
    }

    pub fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|it| self.0[it] & !other.0[it]), PhantomData)
    }

    /// The ids in rising order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = T> + Clone {
        let (mut word, mut at) = (self.0[0], 0);
        std::iter::from_fn(move || {
            while word == 0 {
                at += 1;
                word = *self.0.get(at)?;
            }
            let bit = word.trailing_zeros() as usize;
            word &= word - 1;
            Some(T::new(at * 64 + bit))
        })
    }
}

impl<T: Id, const WORDS: usize> FromIterator<T> for IdSet<T, WORDS> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(ids: I) -> Self {
        let mut set = Self::default();
        ids.into_iter().for_each(|id| set.insert(id));
        set
    }
}

impl CivSet {
    #[inline(always)]
    pub fn of_any(civ: Option<CivId>) -> Self {
        Self([u64::from(civ.is_some()) << (civ.map_or(0, |it| it.0) % 64)], PhantomData)
    }

    /// In seat order from `first` on, and then round from the first seat.
    pub fn round_from(self, first: CivId) -> Round {
        Round { left: self.0[0].rotate_right(first.0.into()), first: first.0 }
    }
}

/// Some civs, each in its turn.
#[derive(Clone)]
pub struct Round {
    left: u64,
    first: u8,
}

impl Iterator for Round {
    type Item = CivId;

    fn next(&mut self) -> Option<CivId> {
        let next = (self.left != 0)
            .then(|| CivId((self.left.trailing_zeros() as u8 + self.first) % 64))?;
        self.left &= self.left - 1;
        Some(next)
    }
}

/// The rows of a table with their ids.
pub fn numbered<I: Id, T>(rows: &[T]) -> impl DoubleEndedIterator<Item = (I, &T)> + Clone {
    rows.iter().enumerate().map(|(index, row)| (I::new(index), row))
}
