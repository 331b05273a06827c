//! Units, and the stacks that they stand and move in.

use bevy_ecs::prelude::*;
use serde::Serialize;
use smallvec::SmallVec;

use super::router::Route;
use super::table::impl_row;
use crate::ids::{CityId, CivId, StackId, TileId, UnitId, UnitKindId};
use crate::model::combat::Fighter;
use crate::scenario::Config;

pub type UnitIds = SmallVec<[UnitId; 8]>;

impl_row!(Unit: UnitId, Stack: StackId);

#[derive(Component, Clone, Copy, Debug, Serialize)]
pub struct Unit {
    pub id: UnitId,
    pub kind: UnitKindId,
    pub owner: CivId,
    pub stack: StackId,
    /// The city that supports it.
    pub home: CityId,
    pub hit_points: i32,
    pub promotions: i32,
    /// A scenario placed it, to stay whether or not its city can pay for it.
    pub permanent: bool,
    /// The last turn on which it moved, attacked or pillaged.
    pub active_turn: i32,
    /// Steps that it spent on that turn.
    pub steps_spent: i32,
}

impl Unit {
    fn spent(&self, turn: i32) -> i32 {
        if self.active_turn == turn { self.steps_spent } else { 0 }
    }

    pub fn spend(&mut self, steps: i32, turn: i32) {
        self.steps_spent = self.spent(turn) + steps;
        self.active_turn = turn;
    }

    /// Wounds slow a unit, down to one move.
    pub fn steps_left(&self, config: &Config, turn: i32) -> i32 {
        let kind = &config[self.kind];
        let moves = if kind.moves == 1 || self.hit_points == kind.hit_points {
            kind.moves
        } else {
            (kind.moves * self.hit_points + kind.hit_points - 1) / kind.hit_points
        };
        (moves * config.scenario.combat.steps_per_move - self.spent(turn)).max(0)
    }

    pub fn fighter(&self, config: &Config, turn: i32) -> Fighter {
        Fighter {
            hit_points: self.hit_points,
            promotions: self.promotions,
            fortified: self.active_turn < turn - 1,
            steps_left: self.steps_left(config, turn),
            ..config[self.kind].recruit(&config.scenario.combat)
        }
    }
}

/// Units that share a tile and orders. Every unit is in exactly one.
///
/// Each city has a garrison for as long as it stands, even an empty one. Any other stack is an
/// army, and ends with its last unit.
#[derive(Component, Clone, Debug, Serialize)]
pub struct Stack {
    pub id: StackId,
    pub owner: CivId,
    pub tile: TileId,
    pub units: UnitIds,
    pub mission: Mission,
    pub route: Route,
    /// Turns that it has spent getting nowhere.
    pub waited: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Mission {
    Garrison,
    /// Waiting for orders.
    Idle,
    Settle(TileId),
    /// Join the garrison of an own city.
    Station(CityId),
    Assault(CityId),
    Intercept(StackId),
}
