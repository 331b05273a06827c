//! Trades, agreements, demands and pleas: who says no, and why.

use serde::{Deserialize, Serialize};

use super::attitude::{Mood, Threshold};
use super::parameters::parameters;
use super::percent_of;
use super::personality::Personality;

parameters! {
    /// How a civ trades, gives, and answers those who ask.
    pub struct DealingParams {
        /// Thinks over resources with each civ on one turn in this many; 0 is never.
        resource_rand: i32 = 30, 0..=1000000;
        /// Trades no luxury with a civ that it likes this much or less.
        luxury_threshold: Threshold = Threshold::Annoyed;
        /// Supplies no other resource to a civ that it likes this much or less.
        strategic_threshold: Threshold = Threshold::Cautious;
        /// Gold a turn that it asks for a resource, and the most that it pays for one.
        resource_price: i32 = 2, 0..=100000;
        /// Turns of supply that a resource is valued at, and that it keeps the gold for before it buys one.
        resource_turns: i32 = 30, 1..=10000;
        /// Offers each civ a swap of techs on one turn in this many; 0 is never.
        tech_rand: i32 = 150, 0..=1000000;
        /// The same for an ally.
        ally_tech_rand: i32 = 4, 0..=1000000;
        /// Trades no tech with a civ that it likes this much or less.
        tech_threshold: Threshold = Threshold::Annoyed;
        /// Swaps a tech only once this share of the others know it, except with an ally.
        tech_known_percent: i32 = 30, 0..=100;
        /// A neighbour with over this share of its own power is dangerous: it gets resources for nothing, and its worst enemy gets units.
        danger_percent: i32 = 130, 0..=100000;
        /// Thinks of giving units on one turn in this many; 0 is never.
        unit_gift_rand: i32 = 20, 0..=1000000;
        /// Most units in one gift.
        gift_units: i32 = 2, 1..=1000;
        /// Accepts a trade that brings it this share of the value that it gives.
        accept_percent: i32 = 100, 0..=10000;
        /// Share of a civ's gold that it demands.
        demand_gold_percent: i32 = 33, 0..=100;
        /// Most demands that it holds against one civ.
        demands_remembered: i32 = 10, 0..=10000;
        /// Refuses any demand from a civ with under this share of its own power, unless it is pleased.
        defiance_percent: i32 = 75, 0..=100000;
        /// Value that it would give one civ in all, for each turn of the game, at equal power.
        allowance_per_turn: i32 = 2, 0..=100000;
        /// Turns added to the game's for that sum.
        allowance_turns: i32 = 50, 0..=10000;
        /// Scales that sum for a neighbour.
        allowance_neighbour_percent: i32 = 300, 0..=10000;
        /// Added to both powers, whose ratio scales that sum.
        allowance_padding: i32 = 100, 1..=100000;
        /// Thinks of joining an ally's war on the runaway leader on one turn in this many; 0 is never.
        ally_war_rand: i32 = 3, 0..=1000000;
        /// Bands by which it lowers its standard for a pact while a third civ is the runaway leader.
        runaway_pact_bands: i32 = 1, 0..=5;
    }
}

/// Why a civ says no, or why a deal cannot be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    Eliminated,
    GameOver,
    /// The two are at war, or for a pact one of them is.
    AtWar,
    /// The goods, or the religion, are not to be had.
    NothingToDeal,
    Attitude,
    WorstEnemy,
    /// It plots on the one that asks.
    Plotting,
    TooCheap,
    TooMuch,
    AskedRecently,
    /// It is too strong to be bullied.
    Defiant,
    /// It has a war or a plot of its own.
    Busy,
    NoMeans,
    Treaty,
    /// The target has a pact with it, or with the briber.
    Ally,
    LeftAlone,
    TooStrong,
    LikesTarget,
    Nuclear,
    NoRoute,
    Senate,
}

/// A demand or a plea, as the civ that is asked sees it.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub turn: i32,
    /// Toward the asker.
    pub mood: Mood,
    pub asked_recently: bool,
    pub own_power: i64,
    pub askers_power: i64,
    pub neighbour: bool,
    /// The value that it has given the asker before.
    pub given: i64,
}

impl DealingParams {
    /// It grants a request that is worth less than this.
    pub fn allowance(&self, request: &Request) -> i64 {
        let base =
            i64::from(self.allowance_per_turn) * i64::from(request.turn + self.allowance_turns);
        let base = if request.neighbour {
            percent_of(base, self.allowance_neighbour_percent)
        } else {
            base
        };
        let padded = |power: i64| i128::from(power) + i128::from(self.allowance_padding);
        let scaled = i128::from(base) * padded(request.askers_power) / padded(request.own_power);
        i64::try_from(scaled).unwrap_or(i64::MAX) - request.given
    }

    pub fn answer_demand(&self, request: &Request, value: i64) -> Result<(), Refusal> {
        let is_stronger = 100 * i128::from(request.askers_power)
            < i128::from(request.own_power) * i128::from(self.defiance_percent);
        if request.asked_recently {
            Err(Refusal::AskedRecently)
        } else if request.mood < Mood::Pleased && is_stronger {
            Err(Refusal::Defiant)
        } else if value >= self.allowance(request) {
            Err(Refusal::TooMuch)
        } else {
            Ok(())
        }
    }

    pub fn answer_plea(
        &self,
        leader: &Personality,
        request: &Request,
        value: i64,
    ) -> Result<(), Refusal> {
        if !request.mood.is_above(leader.no_give_help_attitude_threshold) {
            return Err(Refusal::Attitude);
        }
        self.answer_demand(request, value)
    }

    pub fn is_dangerous(&self, own_power: i64, their_power: i64) -> bool {
        their_power > percent_of(own_power, self.danger_percent)
    }
}

impl Personality {
    /// Whether a refused demand can make it plot on a civ: what it would never do, it still never does.
    pub fn avenges_refusal(&self, mood: Mood) -> bool {
        self.no_war_prob(mood) < 100
    }
}
