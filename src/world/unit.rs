//! Units, and the stacks that they stand and move in.

use bevy_ecs::prelude::*;
use serde::Serialize;
use smallvec::SmallVec;

use super::Rules;
use super::router::Route;
use super::table::impl_row;
use crate::ids::{CityId, CivId, StackId, TileId, UnitId, UnitKindId};
use crate::model::combat::{Domain, Fighter};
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
    pub transit: Transit,
    /// What its civ's wonders add to its moves.
    #[serde(skip)]
    pub bonus_moves: i32,
}

/// How a unit has travelled since it was last in a city.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Transit {
    None,
    /// The ships of its stack carry it.
    Aboard,
    /// It came ashore from a ship.
    Landed,
    /// It came down by parachute on this turn.
    Dropped(i32),
    /// It has ended this many turns in the air.
    Aloft(i32),
}

impl Unit {
    fn spent(&self, turn: i32) -> i32 {
        if self.active_turn == turn { self.steps_spent } else { 0 }
    }

    pub fn spend(&mut self, steps: i32, turn: i32) {
        self.steps_spent = self.spent(turn) + steps;
        self.active_turn = turn;
    }

    pub fn end_turn(&mut self, config: &Config, turn: i32) {
        self.spend(self.steps_left(config, turn), turn);
    }

    /// Wounds slow any unit but an aircraft.
    #[inline]
    pub fn steps_left(&self, config: &Config, turn: i32) -> i32 {
        let kind = &config[self.kind];
        let mut moves = kind.moves + self.bonus_moves;
        if moves > 1 && self.hit_points < kind.hit_points {
            let fewest = match kind.abilities.domain {
                Domain::Land => 1,
                Domain::Sea => config.scenario.hazards.wounded_ship_moves.min(moves),
                Domain::Air => moves,
            };
            moves = fewest.max((moves * self.hit_points + kind.hit_points - 1) / kind.hit_points);
        }
        (moves * config.scenario.combat.steps_per_move - self.spent(turn)).max(0)
    }

    /// Whether its civ thinks it healthy enough to set out.
    pub fn is_fit(&self, rules: &Rules) -> bool {
        100 * self.hit_points >= rules.ai(self.owner).army.fit_percent * rules[self.kind].hit_points
    }

    pub fn fighter(&self, config: &Config, turn: i32) -> Fighter {
        Fighter {
            hit_points: self.hit_points,
            promotions: self.promotions,
            fortified: self.active_turn < turn - 1,
            steps_left: self.steps_left(config, turn),
            paradropped: self.transit == Transit::Dropped(turn),
            aboard: self.transit == Transit::Aboard,
            ..config[self.kind].recruit(&config.scenario.combat)
        }
    }
}

/// Units that share a tile and orders. Every unit is in exactly one.
///
/// Each city has a garrison for as long as it stands, even an empty one. Any other stack is an
/// army, a fleet with its passengers or a wing of aircraft, and ends with its last unit.
#[derive(Component, Clone, Debug, Serialize)]
pub struct Stack {
    pub id: StackId,
    pub owner: CivId,
    pub tile: TileId,
    pub domain: Domain,
    pub units: UnitIds,
    pub mission: Mission,
    pub route: Route,
    /// Turns that it has spent getting nowhere.
    pub waited: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Mission {
    Garrison,
    /// Waiting for orders, as ships and aircraft in a city do.
    Idle,
    Settle(TileId),
    /// Go to an own city, and stay there.
    Station(CityId),
    Assault(CityId),
    Intercept(StackId),
    /// Stay on a tile, as the guard of a fortress or a partisan does.
    Hold,
    /// Put the passengers ashore against a city. The beach is the city where they storm it from the ships.
    Invade {
        city: CityId,
        beach: TileId,
    },
    /// Strike at whatever is worth it, as a warship or an aircraft in flight does.
    Hunt,
}
