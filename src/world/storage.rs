//! How the state lies in the ECS, and how a system opens it as a [`Realm`].

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::city::City;
use super::civ::Civ;
use super::journal::{Detail, Journal};
use super::map::Map;
use super::relation::{Relation, War};
use super::router::Router;
use super::table::{Directory, Table};
use super::unit::{Stack, Unit};
use super::{Annals, Realm, Rules};

#[derive(Resource)]
pub(super) struct Directories {
    pub civs: Directory<Civ>,
    pub cities: Directory<City>,
    pub units: Directory<Unit>,
    pub stacks: Directory<Stack>,
    pub relations: Directory<Relation>,
    pub wars: Directory<War>,
}

impl Directories {
    pub fn empty() -> Self {
        Self {
            civs: Directory::starting_at(0),
            cities: Directory::starting_at(0),
            units: Directory::starting_at(0),
            stacks: Directory::starting_at(0),
            relations: Directory::starting_at(0),
            wars: Directory::starting_at(1),
        }
    }
}

/// What a system asks the ECS for.
#[derive(SystemParam)]
pub struct Storage<'w, 's> {
    rules: Res<'w, Rules>,
    annals: ResMut<'w, Annals>,
    map: ResMut<'w, Map>,
    router: ResMut<'w, Router>,
    journal: ResMut<'w, Journal>,
    directories: ResMut<'w, Directories>,
    civs: Query<'w, 's, &'static mut Civ>,
    cities: Query<'w, 's, &'static mut City>,
    units: Query<'w, 's, &'static mut Unit>,
    stacks: Query<'w, 's, &'static mut Stack>,
    relations: Query<'w, 's, &'static mut Relation>,
    wars: Query<'w, 's, &'static mut War>,
}

impl<'w> Storage<'w, '_> {
    pub fn open(self) -> Realm<'w> {
        let directories = self.directories.into_inner();
        Realm {
            rules: self.rules.into_inner(),
            annals: self.annals.into_inner(),
            map: self.map.into_inner(),
            router: self.router.into_inner(),
            journal: self.journal.into_inner(),
            civs: Table::new(self.civs, &mut directories.civs),
            cities: Table::new(self.cities, &mut directories.cities),
            units: Table::new(self.units, &mut directories.units),
            stacks: Table::new(self.stacks, &mut directories.stacks),
            relations: Table::new(self.relations, &mut directories.relations),
            wars: Table::new(self.wars, &mut directories.wars),
        }
    }
}

pub(super) fn new_world(
    rules: Rules,
    annals: Annals,
    map: Map,
    directories: Directories,
    detail: Detail,
) -> World {
    let mut world = World::new();
    world.insert_resource(rules);
    world.insert_resource(annals);
    world.insert_resource(Router::new(&map));
    world.insert_resource(map);
    world.insert_resource(Journal { detail, events: Vec::new(), findings: None, books: None });
    world.insert_resource(directories);
    spawn_new_rows(&mut world);
    world
}

/// Gives an entity to each row that the rules have added and had none spare for.
pub fn spawn_new_rows(world: &mut World) {
    fn spawn(world: &mut World, rows: Vec<impl Component>) {
        rows.into_iter().for_each(|row| _ = world.spawn(row));
    }
    let it = world.resource_mut::<Directories>().into_inner();
    let (civs, cities) = (it.civs.take_unspawned(), it.cities.take_unspawned());
    let (units, stacks) = (it.units.take_unspawned(), it.stacks.take_unspawned());
    let (relations, wars) = (it.relations.take_unspawned(), it.wars.take_unspawned());
    spawn(world, civs);
    spawn(world, cities);
    spawn(world, units);
    spawn(world, stacks);
    spawn(world, relations);
    spawn(world, wars);
}
