//! The whole state between two turns, as plain data that any number of games can go on from.

use bevy_ecs::prelude::*;

use super::city::City;
use super::civ::Civ;
use super::dice::{Dice, Purpose};
use super::journal::Detail;
use super::map::Map;
use super::relation::{Relation, War};
use super::storage::{self, Directories};
use super::table::Rows;
use super::unit::{Stack, Unit};
use super::{Annals, Realm, Rules};

/// A game between two turns.
#[derive(Clone)]
pub struct Snapshot {
    rules: Rules,
    annals: Annals,
    map: Map,
    civs: Rows<Civ>,
    cities: Rows<City>,
    units: Rows<Unit>,
    stacks: Rows<Stack>,
    relations: Rows<Relation>,
    wars: Rows<War>,
}

impl Snapshot {
    pub(crate) fn of(realm: &Realm) -> Self {
        Self {
            rules: realm.rules().clone(),
            annals: realm.annals.clone(),
            map: realm.map.clone(),
            civs: realm.civs.copied(),
            cities: realm.cities.copied(),
            units: realm.units.copied(),
            stacks: realm.stacks.copied(),
            relations: realm.relations.copied(),
            wars: realm.wars.copied(),
        }
    }

    /// The turn on which the game ends at the latest.
    pub fn turn_limit(&self) -> i32 {
        self.rules.scenario.turns
    }

    /// Its cities, units and stacks, which are what a turn costs.
    pub fn pieces(&self) -> usize {
        self.cities.count() + self.units.count() + self.stacks.count()
    }

    /// The same position, with every roll to come drawn from another seed.
    pub fn reseeded(mut self, seed: u64) -> Self {
        self.rules.dice = Dice::new(seed);
        self
    }

    /// The same game, with its entities spawned in another order. No rule can tell.
    pub fn shuffled(mut self, seed: u64) -> Self {
        let rolls = &mut Dice::new(seed).rolls(Purpose::Sampling, self.annals.turn, 0);
        self.civs.shuffle(rolls);
        self.cities.shuffle(rolls);
        self.units.shuffle(rolls);
        self.stacks.shuffle(rolls);
        self.relations.shuffle(rolls);
        self.wars.shuffle(rolls);
        self
    }

    pub(crate) fn into_world(self, detail: Detail) -> World {
        let directories = Directories {
            civs: self.civs.into_directory(),
            cities: self.cities.into_directory(),
            units: self.units.into_directory(),
            stacks: self.stacks.into_directory(),
            relations: self.relations.into_directory(),
            wars: self.wars.into_directory(),
        };
        storage::new_world(self.rules, self.annals, self.map, directories, detail)
    }
}
