//! Entities addressed by stable id.

use std::ops::{Index, IndexMut};

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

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

#[derive(Clone, Copy, PartialEq)]
enum Slot {
    Spawned(Entity),
    /// Its place in [`Directory::unspawned`].
    Unspawned(u32),
    Gone,
}

/// Where each id's row is. A rule must see at once what it has just added or removed, which
/// `Commands` would defer, so new rows wait here until [`Directory::settle`] spawns them.
#[derive(Resource)]
pub struct Directory<C: Row> {
    slots: Vec<Slot>,
    unspawned: Vec<C>,
    to_despawn: Vec<Entity>,
    live: usize,
}

impl<C: Row> Directory<C> {
    pub fn starting_at(first_id: usize) -> Self {
        Self {
            slots: vec![Slot::Gone; first_id],
            unspawned: Vec::new(),
            to_despawn: Vec::new(),
            live: 0,
        }
    }

    /// Spawns the rows added since the last call, and despawns those removed.
    pub fn settle(world: &mut World) {
        let mut directory = world.resource_mut::<Self>();
        if directory.unspawned.is_empty() && directory.to_despawn.is_empty() {
            return;
        }
        let mut taken = std::mem::replace(&mut *directory, Self::starting_at(0));
        for entity in taken.to_despawn.drain(..) {
            world.despawn(entity);
        }
        for row in taken.unspawned.drain(..) {
            let slot = &mut taken.slots[row.id().index()];
            if *slot != Slot::Gone {
                *slot = Slot::Spawned(world.spawn(row).id());
            }
        }
        *world.resource_mut::<Self>() = taken;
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

    pub fn spawn(self, world: &mut World) {
        let mut directory =
            Directory { live: self.rows.len(), ..Directory::<C>::starting_at(self.ids_used) };
        for row in self.rows {
            let place = row.id().index();
            directory.slots[place] = Slot::Spawned(world.spawn(row).id());
        }
        world.insert_resource(directory);
    }
}

/// All the entities with component `C`. Indexing with an id that is gone is a bug, and panics.
#[derive(SystemParam)]
pub struct Table<'w, 's, C: Row> {
    rows: Query<'w, 's, &'static mut C>,
    directory: ResMut<'w, Directory<C>>,
}

impl<C: Row> Table<'_, '_, C> {
    pub fn add(&mut self, make: impl FnOnce(C::Id) -> C) -> C::Id {
        let directory = &mut *self.directory;
        let id = C::Id::new(directory.slots.len());
        directory.slots.push(Slot::Unspawned(directory.unspawned.len() as u32));
        directory.unspawned.push(make(id));
        directory.live += 1;
        id
    }

    pub fn remove(&mut self, id: C::Id) {
        match std::mem::replace(&mut self.directory.slots[id.index()], Slot::Gone) {
            Slot::Spawned(entity) => self.directory.to_despawn.push(entity),
            Slot::Unspawned(_) => {}
            Slot::Gone => panic!("row {} was removed twice", id.index()),
        }
        self.directory.live -= 1;
    }

    #[inline]
    pub fn get(&self, id: C::Id) -> Option<&C> {
        match self.directory.slots[id.index()] {
            Slot::Spawned(entity) => self.rows.get(entity).ok(),
            Slot::Unspawned(place) => Some(&self.directory.unspawned[place as usize]),
            Slot::Gone => None,
        }
    }

    pub fn count(&self) -> usize {
        self.directory.live
    }

    /// Every row, in no fixed order: for sums, and for collecting ids to sort.
    pub fn unordered(&self) -> impl Iterator<Item = &C> {
        let Directory { slots, unspawned, .. } = &*self.directory;
        let rows = self.rows.iter().chain(unspawned);
        rows.filter(|row| slots[row.id().index()] != Slot::Gone)
    }

    /// Every row, in no fixed order: for changes that touch each row alone.
    pub fn unordered_mut(&mut self) -> impl Iterator<Item = &mut C> {
        let Directory { slots, unspawned, .. } = &mut *self.directory;
        let rows = self.rows.iter_mut().map(Mut::into_inner).chain(unspawned);
        rows.filter(|row| slots[row.id().index()] != Slot::Gone)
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
        Rows { rows: self.unordered().cloned().collect(), ids_used: self.directory.slots.len() }
    }

    /// Every row, by rising id.
    pub fn in_order(&self) -> Vec<&C> {
        let mut rows: Vec<&C> = self.unordered().collect();
        rows.sort_unstable_by_key(|row| row.id());
        rows
    }
}

impl<C: Row> Index<C::Id> for Table<'_, '_, C> {
    type Output = C;

    #[inline]
    fn index(&self, id: C::Id) -> &C {
        self.get(id).expect("the row is gone")
    }
}

impl<C: Row> IndexMut<C::Id> for Table<'_, '_, C> {
    #[inline]
    fn index_mut(&mut self, id: C::Id) -> &mut C {
        match self.directory.slots[id.index()] {
            Slot::Spawned(entity) => self.rows.get_mut(entity).expect("a live entity").into_inner(),
            Slot::Unspawned(place) => &mut self.directory.unspawned[place as usize],
            Slot::Gone => panic!("the row is gone"),
        }
    }
}
