//! Entities addressed by stable id.

use std::ops::{Index, IndexMut};

use bevy_ecs::change_detection::ContiguousMut;
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;

use super::dice::Rolls;
use crate::ids::Id;

/// A component that knows its own stable id.
pub trait Row: Component<Mutability = Mutable> {
    type Id: Id;

    fn id(&self) -> Self::Id;
}

macro_rules! impl_row {
    ($($component:ty: $id:ty),*) => {$(
        impl $crate::world::table::Row for $component {
            type Id = $id;

            fn id(&self) -> $id {
                self.id
            }
        }
    )*};
}
pub(super) use impl_row;

const GONE: u32 = u32::MAX;

/// Where each id's row is: its place in the ECS's column of `C`, which `unspawned` continues.
///
/// The live rows come first. Entities past them are spare, and the next rows added take them over.
/// A rule must see at once what it has just added, which `Commands` would defer, so with none
/// spare a new row waits here until [`Directory::take_unspawned`].
pub struct Directory<C> {
    places: Vec<u32>,
    live: usize,
    unspawned: Vec<C>,
}

impl<C: Row> Directory<C> {
    pub fn starting_at(first_id: usize) -> Self {
        Self { places: vec![GONE; first_id], live: 0, unspawned: Vec::new() }
    }

    /// The caller must spawn them in this order.
    pub fn take_unspawned(&mut self) -> Vec<C> {
        std::mem::take(&mut self.unspawned)
    }
}

/// A copy of a table, outside any world.
#[derive(Clone)]
pub struct Rows<C> {
    rows: Vec<C>,
    /// Those of rows that are gone too, since no id is used twice.
    ids_used: usize,
}

impl<C: Row> Rows<C> {
    pub fn count(&self) -> usize {
        self.rows.len()
    }

    pub fn shuffle(&mut self, rolls: &mut Rolls) {
        rolls.shuffle(&mut self.rows);
    }

    pub fn into_directory(self) -> Directory<C> {
        let mut places = vec![GONE; self.ids_used];
        (0..).zip(&self.rows).for_each(|(place, row)| places[row.id().index()] = place);
        Directory { places, live: self.rows.len(), unspawned: self.rows }
    }
}

/// All the entities with component `C`. Indexing with an id that is gone is a bug, and panics.
pub struct Table<'w, C> {
    column: &'w mut [C],
    directory: &'w mut Directory<C>,
}

impl<'w, C: Row> Table<'w, C> {
    /// An entity has one component, so the ECS keeps all those of a kind in one column.
    pub(super) fn new(query: Query<'w, '_, &mut C>, directory: &'w mut Directory<C>) -> Self {
        let mut columns = query.contiguous_iter_inner().expect("rows are stored in tables");
        let column = columns.next().map(|it| ContiguousMut::split(it).0).unwrap_or_default();
        assert!(columns.next().is_none(), "any further component must be stored as a sparse set");
        Self { column, directory }
    }

    pub fn add(&mut self, make: impl FnOnce(C::Id) -> C) -> C::Id {
        let Directory { places, live, unspawned } = &mut *self.directory;
        let id = C::Id::new(places.len());
        match self.column.get_mut(*live) {
            Some(spare) => *spare = make(id),
            None => unspawned.push(make(id)),
        }
        places.push(*live as u32);
        *live += 1;
        id
    }

    /// The last live row takes its place.
    pub fn remove(&mut self, id: C::Id) {
        let place = self.directory.places[id.index()];
        assert!(place != GONE, "row {} was removed twice", id.index());
        self.directory.live -= 1;
        let last = self.directory.live;
        let moved = match self.directory.unspawned.pop() {
            Some(row) if place as usize == last => row.id(),
            Some(row) => {
                let moved = row.id();
                self[id] = row;
                moved
            }
            None => {
                self.column.swap(place as usize, last);
                self.column[place as usize].id()
            }
        };
        self.directory.places[moved.index()] = place;
        self.directory.places[id.index()] = GONE;
    }

    #[inline]
    pub fn get(&self, id: C::Id) -> Option<&C> {
        let place = self.directory.places[id.index()] as usize;
        self.column.get(place).or_else(|| self.directory.unspawned.get(place - self.column.len()))
    }

    pub fn count(&self) -> usize {
        self.directory.live
    }

    /// Every row, in no fixed order: for sums, and for collecting ids to sort.
    pub fn unordered(&self) -> impl Iterator<Item = &C> {
        let spawned = self.directory.live.min(self.column.len());
        self.column[..spawned].iter().chain(&self.directory.unspawned)
    }

    /// Every row, in no fixed order: for changes that touch each row alone.
    pub fn unordered_mut(&mut self) -> impl Iterator<Item = &mut C> {
        let spawned = self.directory.live.min(self.column.len());
        self.column[..spawned].iter_mut().chain(&mut self.directory.unspawned)
    }

    /// The ids of the rows that pass `test`, in rising order.
    pub fn ids_where(&self, test: impl Fn(&C) -> bool) -> Vec<C::Id> {
        let mut ids = Vec::new();
        self.unordered().filter(|row| test(row)).for_each(|row| ids.push(row.id()));
        ids.sort_unstable();
        ids
    }

    pub fn copied(&self) -> Rows<C>
    where
        C: Clone,
    {
        Rows { rows: self.unordered().cloned().collect(), ids_used: self.directory.places.len() }
    }

    /// Every row, by rising id.
    pub fn in_order(&self) -> Vec<&C> {
        let mut rows = Vec::with_capacity(self.count());
        let live = self.directory.places.iter().enumerate().filter(|(_, place)| **place != GONE);
        rows.extend(live.map(|(id, _)| &self[C::Id::new(id)]));
        rows
    }
}

impl<C: Row> Index<C::Id> for Table<'_, C> {
    type Output = C;

    #[inline(always)]
    fn index(&self, id: C::Id) -> &C {
        let place = self.directory.places[id.index()] as usize;
        match self.column.get(place) {
            Some(row) => row,
            None => {
                std::hint::cold_path();
                self.directory.unspawned.get(place - self.column.len()).expect("the row is gone")
            }
        }
    }
}

impl<C: Row> IndexMut<C::Id> for Table<'_, C> {
    #[inline(always)]
    fn index_mut(&mut self, id: C::Id) -> &mut C {
        let (place, spawned) = (self.directory.places[id.index()] as usize, self.column.len());
        match self.column.get_mut(place) {
            Some(row) => row,
            None => {
                std::hint::cold_path();
                self.directory.unspawned.get_mut(place - spawned).expect("the row is gone")
            }
        }
    }
}
