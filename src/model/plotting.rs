//! Whether a civ starts plotting a war, and on whom.

use serde::{Deserialize, Serialize};

use super::attitude::Mood;
use super::parameters::parameters;
use super::percent_of;
use super::personality::Personality;

parameters! {
    /// The gates of a plot, and the weighing of targets.
    pub struct PlottingParams {
        /// Offensive unit types that a civ must be able to build before it plots.
        offensive_types: i32 = 2, 0..=256;
        /// How much each offensive unit per city raises the odds of total war.
        army_odds_percent: i32 = 400, 0..=10000;
        /// Rival land tiles touching this civ's land that make the rival a neighbour.
        neighbour_tiles: i32 = 8, 0..=10000;
        /// Total war divides a target's power by this; at 150 it counts two thirds.
        total_war_discount_percent: i32 = 100, 1..=1000;
        /// A dogpile needs the plotter's side above this percentage of the target's power.
        dogpile_lead_percent: i32 = 150, 1..=10000;
        /// Whether a target's enemies count for every kind of war, and not just a dogpile.
        always_count_enemies: bool = true;
        /// Added to the no-war draw for a limited war.
        limited_no_war_shift: i32 = 0, -100..=100;
        /// Added to the no-war draw for a dogpile.
        dogpile_no_war_shift: i32 = 0, -100..=100;
        /// A target's weight for each tile of shared border.
        border_weight: i32 = 4, 0..=1000;
        /// A target's weight for having the nearest capital; farther ones get less.
        capital_weight: i32 = 100, 0..=10000;
        /// A target's weight for each of its cities next to one of this civ's; less with distance.
        city_weight: i32 = 30, 0..=10000;
        /// Tiles within which a rival city adds to a target's weight.
        city_range: i32 = 6, 0..=100;
        /// Multiplies a target's weight for each band of attitude below friendly.
        dislike_percent: i32 = 200, 1..=1000;
        /// Turns of preparation for total war.
        total_preparation_turns: i32 = 10, 0..=10000;
        /// Turns of preparation for a limited war.
        limited_preparation_turns: i32 = 5, 0..=10000;
        /// Turns past its preparation after which a plot with no army out is dropped.
        give_up_turns: i32 = 20, 1..=10000;
        /// Turns for which a civ leaves a target alone after a war that won it nothing.
        leave_alone_turns: i32 = 40, 0..=10000;
        /// Growth of its power against that target which ends the wait early.
        leave_alone_growth_percent: i32 = 25, 0..=10000;
        /// Scales the odds of each war roll, if its strategy pursues domination.
        domination_odds_percent: i32 = 1000, 100..=100000;
        /// Scales each no-war probability that is below 100, if its strategy pursues domination.
        domination_no_war_percent: i32 = 25, 0..=100;
    }
}

/// How much a civ means to stake on a war.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "simulation", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum WarKind {
    Total,
    Limited,
    Dogpile,
}

impl WarKind {
    /// In the order that they are rolled for.
    pub const ALL: [Self; 3] = [Self::Total, Self::Limited, Self::Dogpile];
}

/// The two powers as they stood when a war that won the civ nothing ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setback {
    pub turn: i32,
    pub own_power: i64,
    pub their_power: i64,
}

/// A civ whose war roll has hit.
#[derive(Clone, Copy, Debug)]
pub struct Plotter<'a> {
    pub leader: &'a Personality,
    pub params: &'a PlottingParams,
    pub kind: WarKind,
    pub turn: i32,
    /// The one draw, from 0 to 99, that every rival faces.
    pub no_war_draw: i32,
    pub power: i64,
    pub land: i32,
}

/// A possible target.
#[derive(Clone, Copy, Debug)]
pub struct Rival {
    pub mood: Mood,
    pub under_treaty: bool,
    /// The two have a defensive pact.
    pub allied: bool,
    pub setback: Option<Setback>,
    pub power: i64,
    /// The summed power of its partners in defensive pacts, which the gates add to its own.
    pub allies_power: i64,
    /// The summed power of those it is at war with; `None` at peace.
    pub enemies_power: Option<i64>,
    /// The summed power of the plotter's allies that would join in, against a runaway leader.
    pub helpers_power: i64,
    /// Its land tiles that touch the plotter's land.
    pub border_tiles: i32,
    /// The nearest rival capital's distance as a percentage of this one's.
    pub capital_nearness_percent: i32,
    /// The sum of [`PlottingParams::closeness`] over the plotter's cities.
    pub closeness: i32,
}

/// Why a rival is not a valid target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Spared {
    Treaty,
    Ally,
    LeftAlone,
    NoWarRoll,
    NotANeighbour,
    NotAtWar,
    TooStrong,
}

/// The power test, with both powers as it counted them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct PowerGate {
    pub own_power: i64,
    pub target_power: i64,
    /// Rounded to a whole percent; the test itself is exact.
    pub limit_percent: i32,
    pub passes: bool,
}

/// A valid target. The plotter takes the highest `(priority, weight)` that it can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub priority: Priority,
    pub weight: i64,
    pub no_war_prob: i32,
    pub gate: PowerGate,
}

/// Total war looks at nearer kinds of rival first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    Distant,
    Neighbour,
    LongBorder,
}

impl Personality {
    pub fn no_war_prob(&self, mood: Mood) -> i32 {
        match mood {
            Mood::Furious => self.no_war_prob_furious,
            Mood::Annoyed => self.no_war_prob_annoyed,
            Mood::Cautious => self.no_war_prob_cautious,
            Mood::Pleased => self.no_war_prob_pleased,
            Mood::Friendly => self.no_war_prob_friendly,
        }
    }
}

impl PlottingParams {
    /// For each of [`WarKind::ALL`], how many of the 2^32 draws hit its roll.
    pub fn war_odds(&self, leader: &Personality, offensive_units: i32, cities: i32) -> [u64; 3] {
        let army = i64::from(offensive_units) * i64::from(self.army_odds_percent);
        let rolls = [
            (leader.max_war_rand, 100 + army / i64::from(cities.max(1))),
            (leader.limited_war_rand, 100),
            (leader.dogpile_war_rand, 100),
        ];
        rolls.map(|(one_in, odds_percent)| match 100 * one_in as u64 {
            0 => 0,
            out_of => ((odds_percent as u64).min(out_of) << 32).div_ceil(out_of),
        })
    }

    /// The first kind of war whose roll hits. `draws` are uniform over all of `u32`.
    pub fn war_roll(
        &self,
        leader: &Personality,
        offensive_units: i32,
        cities: i32,
        draws: [u32; 3],
    ) -> Option<WarKind> {
        let odds = self.war_odds(leader, offensive_units, cities);
        (0..3).find(|&it| u64::from(draws[it]) < odds[it]).map(|it| WarKind::ALL[it])
    }

    /// Whether a civ with `power` on `turn` still leaves a rival alone after a war that won it nothing.
    pub fn leaves_alone(&self, turn: i32, power: i64, rival: &Rival) -> bool {
        rival.setback.is_some_and(|then| {
            let needed = i128::from(100 + self.leave_alone_growth_percent);
            let grown = i128::from(power) * i128::from(then.their_power) * 100
                >= i128::from(then.own_power) * i128::from(rival.power) * needed;
            turn - then.turn < self.leave_alone_turns && !grown
        })
    }

    /// What keeps such a civ from any war on a rival, whoever or whatever urges it.
    pub fn shield(&self, turn: i32, power: i64, rival: &Rival) -> Option<Spared> {
        if rival.under_treaty {
            Some(Spared::Treaty)
        } else if rival.allied {
            Some(Spared::Ally)
        } else {
            self.leaves_alone(turn, power, rival).then_some(Spared::LeftAlone)
        }
    }

    /// A leader's character under a strategy that pursues domination. What it would never do, it
    /// still never does.
    pub fn bent_on_domination(&self, leader: &Personality) -> Personality {
        let mut bent = leader.clone();
        for one_in in
            [&mut bent.max_war_rand, &mut bent.limited_war_rand, &mut bent.dogpile_war_rand]
        {
            *one_in = (100 * *one_in / self.domination_odds_percent).max(one_in.signum());
        }
        let holds_back = [
            &mut bent.no_war_prob_furious,
            &mut bent.no_war_prob_annoyed,
            &mut bent.no_war_prob_cautious,
            &mut bent.no_war_prob_pleased,
            &mut bent.no_war_prob_friendly,
        ];
        for chance in holds_back.into_iter().filter(|it| **it < 100) {
            *chance = *chance * self.domination_no_war_percent / 100;
        }
        bent
    }

    pub fn preparation_turns(&self, kind: WarKind) -> i32 {
        match kind {
            WarKind::Total => self.total_preparation_turns,
            WarKind::Limited => self.limited_preparation_turns,
            WarKind::Dogpile => 0,
        }
    }

    /// What a rival city at `distance` from one of this civ's adds to the rival's weight.
    pub fn closeness(&self, distance: i32) -> i32 {
        self.city_weight * (self.city_range + 1 - distance).max(0) / (self.city_range + 1)
    }

    pub fn is_neighbour(&self, border_tiles: i32) -> bool {
        border_tiles >= self.neighbour_tiles
    }
}

impl Plotter<'_> {
    /// The no-war draw after the shift for this kind of war.
    pub fn shifted_draw(&self) -> i32 {
        let shift = match self.kind {
            WarKind::Total => 0,
            WarKind::Limited => self.params.limited_no_war_shift,
            WarKind::Dogpile => self.params.dogpile_no_war_shift,
        };
        (self.no_war_draw + shift).clamp(0, 99)
    }

    /// How many of the 100 no-war draws spare a rival in this mood, after the shift.
    pub fn holds_back_percent(&self, mood: Mood) -> i32 {
        let spares = |&no_war_draw: &i32| Self { no_war_draw, ..*self }.is_held_back(mood);
        (0..100).filter(spares).count() as i32
    }

    fn is_held_back(&self, mood: Mood) -> bool {
        self.shifted_draw() < self.leader.no_war_prob(mood)
    }

    /// Takes a rival through every gate.
    pub fn weigh(&self, rival: &Rival) -> Result<Target, Spared> {
        if let Some(shield) = self.params.shield(self.turn, self.power, rival) {
            return Err(shield);
        }
        if self.is_held_back(rival.mood) {
            return Err(Spared::NoWarRoll);
        }
        let (priority, gate) = (self.priority(rival)?, self.power_gate(rival));
        if !gate.passes {
            return Err(Spared::TooStrong);
        }
        let no_war_prob = self.leader.no_war_prob(rival.mood);
        Ok(Target { priority, weight: self.weight(rival), no_war_prob, gate })
    }

    /// The valid targets with their places among `rivals`, the first choice first.
    pub fn ranked<'r>(&self, rivals: impl Iterator<Item = &'r Rival>) -> Vec<(usize, Target)> {
        let weighed =
            rivals.enumerate().filter_map(|(place, it)| Some((place, self.weigh(it).ok()?)));
        let mut valid: Vec<_> = weighed.collect();
        valid.sort_by_key(|(_, it)| std::cmp::Reverse((it.priority, it.weight)));
        valid
    }

    /// Whether the rival is in the right place for this kind of war.
    pub fn priority(&self, rival: &Rival) -> Result<Priority, Spared> {
        let neighbour = self.params.is_neighbour(rival.border_tiles);
        let long_border = percent_of(self.land, self.leader.max_war_min_adjacent_land_percent);
        match self.kind {
            WarKind::Total if !neighbour => Ok(Priority::Distant),
            WarKind::Total if i64::from(rival.border_tiles) >= long_border => {
                Ok(Priority::LongBorder)
            }
            _ if !neighbour => Err(Spared::NotANeighbour),
            WarKind::Dogpile if rival.enemies_power.is_none() => Err(Spared::NotAtWar),
            _ => Ok(Priority::Neighbour),
        }
    }

    pub fn power_gate(&self, rival: &Rival) -> PowerGate {
        let counts_enemies = self.params.always_count_enemies || self.kind == WarKind::Dogpile;
        let own_power = self.power
            + rival.helpers_power
            + rival.enemies_power.filter(|_| counts_enemies).unwrap_or(0);
        let defended = rival.power + rival.allies_power;
        let target_power = match self.kind {
            WarKind::Total => 100 * defended / i64::from(self.params.total_war_discount_percent),
            _ => defended,
        };
        let (limit, out_of) = match (self.kind, self.params.is_neighbour(rival.border_tiles)) {
            (WarKind::Dogpile, _) => (100, self.params.dogpile_lead_percent),
            (WarKind::Limited, _) => (self.leader.limited_war_power_ratio, 100),
            (WarKind::Total, false) => (self.leader.max_war_distant_power_ratio, 100),
            (WarKind::Total, true) => (self.leader.max_war_nearby_power_ratio, 100),
        };
        PowerGate {
            own_power,
            target_power,
            limit_percent: (100 * limit + out_of / 2) / out_of,
            passes: target_power * i64::from(out_of) < own_power * i64::from(limit),
        }
    }

    fn weight(&self, rival: &Rival) -> i64 {
        let nearness = i64::from(self.params.border_weight) * i64::from(rival.border_tiles)
            + percent_of(self.params.capital_weight, rival.capital_nearness_percent)
            + i64::from(rival.closeness);
        (rival.mood as u8..Mood::Friendly as u8)
            .fold(nearness, |it, _| percent_of(it, self.params.dislike_percent))
    }
}
