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

/// A set of one-byte ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct IdSet<T>([u64; MAX_ROWS / 64], #[serde(skip)] PhantomData<T>);

impl<T> Default for IdSet<T> {
    fn default() -> Self {
        Self([0; _], PhantomData)
    }
}

impl<T: Id> IdSet<T> {
    pub fn contains(&self, id: T) -> bool {
        self.0[id.index() / 64] >> (id.index() % 64) & 1 == 1
    }

    pub fn insert(&mut self, id: T) {
        self.0[id.index() / 64] |= 1 << (id.index() % 64);
    }

    pub fn remove(&mut self, id: T) {
        self.0[id.index() / 64] &= !(1 << (id.index() % 64));
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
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
    pub fn iter(self) -> impl Iterator<Item = T> {
        let (mut words, mut at) = (self.0, 0);
        std::iter::from_fn(move || {
            while *words.get(at)? == 0 {
                at += 1;
            }
            let bit = words[at].trailing_zeros() as usize;
            words[at] &= words[at] - 1;
            Some(T::new(at * 64 + bit))
        })
    }
}

impl<T: Id> FromIterator<T> for IdSet<T> {
    fn from_iter<I: IntoIterator<Item = T>>(ids: I) -> Self {
        let mut set = Self::default();
        ids.into_iter().for_each(|id| set.insert(id));
        set
    }
}

/// The rows of a table with their ids.
pub fn numbered<I: Id, T>(rows: &[T]) -> impl DoubleEndedIterator<Item = (I, &T)> + Clone {
    rows.iter().enumerate().map(|(index, row)| (I::new(index), row))
}
