//! What one civ thinks of another, as a sum of named terms.

use serde::{Deserialize, Serialize};

use super::memory::{Memories, Memory};
use super::parameters::parameters;
use super::personality::Personality;

parameters! {
    /// The parts of attitude that the shipped leaders have in common.
    pub struct AttitudeParams {
        /// Added to the leader's base attitude toward every rival.
        rivalry: i32 = -1, -100..=100;
        /// Attitude between equal peace weights; each point of difference takes one off.
        peace_weight_match: i32 = 4, -100..=100;
        /// Attitude between two civs that both rank in the bottom half.
        underdogs: i32 = 1, -100..=100;
        /// Share of the close-borders term for each rival tile within reach of this civ's cities.
        crowding_percent_per_tile: i32 = 3, 0..=100;
        /// Most of the close-borders term that such tiles give.
        crowding_percent_limit: i32 = 60, 0..=100;
        /// Share of the close-borders term for being a neighbour.
        neighbour_percent: i32 = 40, 0..=100;
        /// Attitude toward an enemy, before the turns of war.
        at_war: i32 = -3, -100..=100;
        /// While it holds its religion's holy city, it likes believers this much more and others this much less.
        holy_city: i32 = 1, -100..=100;
        /// With no resource coming, what they earned fades by 1 a turn, and by 1 more for this many of the giver's cities.
        resource_fade_cities: i32 = 4, 1..=10000;
        /// Attitude toward a civ that has pacts with all the others, but not with this one.
        rival_pacts: i32 = -4, -100..=100;
        /// Value given for each turn of the game that earns a point of attitude.
        fair_trade_value: i32 = 5, 1..=1000000;
        /// Value given to its worst enemy for each turn of the game that costs a point.
        enemy_trade_value: i32 = 10, 1..=1000000;
        /// Value traded with its worst enemy that counts as one given.
        enemy_trade_divisor: i32 = 3, 1..=1000;
        /// Most attitude that each of those two earns or costs.
        trade_limit: i32 = 4, 0..=100;
        /// Attitude toward a runaway leader.
        runaway: i32 = -2, -100..=100;
        /// Attitude toward the others while there is one.
        common_threat: i32 = 2, -100..=100;
        /// Furious at this attitude or below.
        furious: i32 = -10, -100..=100;
        /// Annoyed at this attitude or below.
        annoyed: i32 = -3, -100..=100;
        /// Pleased at this attitude or above.
        pleased: i32 = 3, -100..=100;
        /// Friendly at this attitude or above.
        friendly: i32 = 10, -100..=100;
    }
}

/// The five bands of attitude.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mood {
    Furious,
    Annoyed,
    Cautious,
    Pleased,
    Friendly,
}

impl AttitudeParams {
    pub fn mood(&self, attitude: i32) -> Mood {
        match attitude {
            it if it <= self.furious => Mood::Furious,
            it if it <= self.annoyed => Mood::Annoyed,
            it if it >= self.friendly => Mood::Friendly,
            it if it >= self.pleased => Mood::Pleased,
            _ => Mood::Cautious,
        }
    }
}

/// A mood that parts those who get one answer from those who get the other. `never` is below all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "simulation", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Threshold {
    Never,
    Furious,
    Annoyed,
    Cautious,
    Pleased,
    Friendly,
}

impl Mood {
    /// Bands by which it is better than `threshold`: 0 at it, and below 0 if it is worse.
    pub fn bands_above(self, threshold: Threshold) -> i32 {
        self as i32 + 1 - threshold as i32
    }

    pub fn is_above(self, threshold: Threshold) -> bool {
        self.bands_above(threshold) > 0
    }
}

/// What holds between a civ and a rival on one turn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bonds {
    /// Whether their religions are the same; `None` unless both have one.
    pub same_religion: Option<bool>,
    /// Resources that it gets from the rival.
    pub resources: i32,
    pub open_borders: bool,
    pub pact: bool,
    pub common_enemy: bool,
    /// Both are under its favourite government.
    pub favorite_government: bool,
    pub their_cities: i32,
}

/// How long each of the [`Bonds`] has held, less what has faded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counters {
    pub same_religion: i32,
    pub different_religion: i32,
    pub resources: i32,
    pub open_borders: i32,
    pub pact: i32,
    pub shared_war: i32,
    pub favorite_government: i32,
}

impl Counters {
    /// One turn passes.
    #[inline]
    pub fn advance(&mut self, bonds: &Bonds, params: &AttitudeParams) {
        let follow = |counter: &mut i32, holds: bool| {
            *counter = if holds { *counter + 1 } else { (*counter - 1).max(0) };
        };
        follow(&mut self.same_religion, bonds.same_religion == Some(true));
        follow(&mut self.different_religion, bonds.same_religion == Some(false));
        follow(&mut self.pact, bonds.pact);
        follow(&mut self.favorite_government, bonds.favorite_government);
        self.open_borders += i32::from(bonds.open_borders);
        self.shared_war += i32::from(bonds.common_enemy);
        if bonds.resources > 0 {
            self.resources += bonds.resources;
        } else if self.resources > 0 {
            let faded = 1 + bonds.their_cities / params.resource_fade_cities;
            self.resources = (self.resources - faded).max(0);
        }
    }
}

/// The value of what a rival has handed over in peace, in gold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Accounts {
    /// To this civ: gifts, and what it gave beyond what it got in trades.
    pub given: i64,
    /// To whoever was this civ's worst enemy at the time.
    pub given_to_enemy: i64,
    pub traded_with_enemy: i64,
}

/// What a civ knows about a rival. Ranks count from 0, the best.
#[derive(Clone, Copy, Debug, Default)]
pub struct Acquaintance {
    pub own_peace_weight: i32,
    pub their_peace_weight: i32,
    pub their_warmonger_respect: i32,
    pub own_rank: i32,
    pub their_rank: i32,
    pub civs: i32,
    pub civs_alive: i32,
    /// Their tiles that this civ's cities could otherwise work.
    pub crowding_tiles: i32,
    pub neighbour: bool,
    pub turns_known: i32,
    /// Turns of their war while they are at war, and otherwise of their peace.
    pub turns: i32,
    pub at_war: bool,
    /// They have had more success in the war.
    pub losing: bool,
    pub holds_holy_city: bool,
    pub their_pacts: i32,
    pub they_run_away: bool,
    /// A third civ is the runaway leader.
    pub common_threat: bool,
    pub bonds: Bonds,
    pub counters: Counters,
    pub accounts: Accounts,
    pub memories: Memories,
    /// What their wonders and traits earn them from everyone.
    pub renown: i32,
    /// What the scenario gave this relation to begin with.
    pub history: i32,
}

macro_rules! terms {
    ($($term:ident $words:literal,)*) => {
        /// Attitude, term by term.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(default)]
        pub struct Attitude {
            $(pub $term: i32,)*
        }

        impl Attitude {
            /// Each term in words, with its value.
            pub fn terms(&self) -> [(&'static str, i32); [$($words),*].len()] {
                [$(($words, self.$term),)*]
            }

            pub fn sum(&self) -> i64 {
                0 $(+ i64::from(self.$term))*
            }
        }
    };
}

terms! {
    base "base",
    peace_weight "peace weight",
    warmonger_respect "warmonger respect",
    rank "rank",
    close_borders "close borders",
    years_of_peace "years of peace",
    at_war "at war",
    losing "losing the war",
    same_religion "same religion",
    different_religion "different religion",
    resources "resources",
    open_borders "open borders",
    defensive_pact "defensive pact",
    rival_pacts "rival pacts",
    shared_war "shared war",
    favorite_government "favourite government",
    fair_trade "fair trade",
    worst_enemy_trade "traded with our worst enemy",
    runaway "runaway leader",
    common_threat "common threat",
    declared_on_us "declared on us",
    declared_on_friend "declared on a friend",
    hired_war_ally "hired an ally against us",
    razed_city "razed our city",
    nuked_us "nuked us",
    gave_help "gave help",
    refused_help "refused help",
    paid_demand "paid our demand",
    refused_demand "refused our demand",
    made_demand "made a demand",
    asked_recently "asked recently",
    joined_war "joined our war",
    refused_war "would not join our war",
    renown "renown",
    history "history",
}

impl Attitude {
    pub const LIMIT: i32 = 100;

    pub fn new(leader: &Personality, params: &AttitudeParams, rival: &Acquaintance) -> Self {
        let Acquaintance { bonds, counters, accounts, memories, .. } = rival;
        let crowding = (rival.crowding_tiles * params.crowding_percent_per_tile)
            .min(params.crowding_percent_limit);
        let pressure = crowding + i32::from(rival.neighbour) * params.neighbour_percent;
        let ramp = |counter: i32, divisor: i32, limit: i32| {
            (counter / divisor).clamp(-limit.abs(), limit.abs())
        };
        let when = |holds: bool, value: i32| if holds { value } else { 0 };
        let (at_peace, holy_city) = (!rival.at_war, when(rival.holds_holy_city, params.holy_city));
        let for_value = |value: i64, each_turn: i32| {
            let each = i64::from(each_turn) * i64::from(rival.turns_known + 1);
            (value / each).clamp(0, params.trade_limit.into()) as i32
        };
        let to_enemy = accounts
            .given_to_enemy
            .saturating_add(accounts.traded_with_enemy / i64::from(params.enemy_trade_divisor));
        let memory = |kind| memories.attitude(kind, leader);
        Self {
            base: leader.base_attitude + params.rivalry,
            peace_weight: params.peace_weight_match
                - (rival.own_peace_weight - rival.their_peace_weight).abs(),
            warmonger_respect: leader.warmonger_respect.min(rival.their_warmonger_respect),
            rank: rank_term(leader, params, rival),
            close_borders: leader.close_borders_attitude_change * pressure / 100,
            years_of_peace: when(
                at_peace,
                ramp(
                    rival.turns,
                    leader.at_peace_attitude_divisor,
                    leader.at_peace_attitude_change_limit,
                ),
            ),
            at_war: when(
                rival.at_war,
                params.at_war
                    + ramp(
                        rival.turns,
                        leader.at_war_attitude_divisor,
                        leader.at_war_attitude_change_limit,
                    ),
            ),
            losing: when(rival.losing, leader.lost_war_attitude_change),
            same_religion: when(
                bonds.same_religion == Some(true),
                leader.same_religion_attitude_change
                    + holy_city
                    + ramp(
                        counters.same_religion,
                        leader.same_religion_attitude_divisor,
                        leader.same_religion_attitude_change_limit,
                    ),
            ),
            different_religion: when(
                bonds.same_religion == Some(false),
                leader.different_religion_attitude_change - holy_city
                    + ramp(
                        counters.different_religion,
                        leader.different_religion_attitude_divisor,
                        leader.different_religion_attitude_change_limit,
                    ),
            ),
            resources: when(
                at_peace,
                ramp(
                    counters.resources,
                    leader.bonus_trade_attitude_divisor,
                    leader.bonus_trade_attitude_change_limit,
                ),
            ),
            open_borders: when(
                at_peace,
                ramp(
                    counters.open_borders,
                    leader.open_borders_attitude_divisor,
                    leader.open_borders_attitude_change_limit,
                ),
            ),
            defensive_pact: when(
                at_peace,
                ramp(
                    counters.pact,
                    leader.defensive_pact_attitude_divisor,
                    leader.defensive_pact_attitude_change_limit,
                ),
            ),
            rival_pacts: when(
                !bonds.pact,
                params.rival_pacts * rival.their_pacts / (rival.civs_alive - 2).max(1),
            ),
            shared_war: when(
                at_peace,
                when(bonds.common_enemy, leader.share_war_attitude_change)
                    + ramp(
                        counters.shared_war,
                        leader.share_war_attitude_divisor,
                        leader.share_war_attitude_change_limit,
                    ),
            ),
            favorite_government: when(
                bonds.favorite_government,
                leader.favorite_civic_attitude_change
                    + ramp(
                        counters.favorite_government,
                        leader.favorite_civic_attitude_divisor,
                        leader.favorite_civic_attitude_change_limit,
                    ),
            ),
            fair_trade: for_value(accounts.given, params.fair_trade_value),
            worst_enemy_trade: -for_value(to_enemy, params.enemy_trade_value),
            runaway: when(rival.they_run_away, params.runaway),
            common_threat: when(rival.common_threat && at_peace, params.common_threat),
            declared_on_us: memory(Memory::DeclaredOnUs),
            declared_on_friend: memory(Memory::DeclaredOnFriend),
            hired_war_ally: memory(Memory::HiredWarAlly),
            razed_city: memory(Memory::RazedCity),
            nuked_us: memory(Memory::NukedUs),
            gave_help: memory(Memory::GaveHelp),
            refused_help: memory(Memory::RefusedHelp),
            paid_demand: memory(Memory::PaidDemand),
            refused_demand: memory(Memory::RefusedDemand),
            made_demand: memory(Memory::MadeDemand),
            asked_recently: memory(Memory::AskedRecently),
            joined_war: memory(Memory::JoinedWar),
            refused_war: memory(Memory::RefusedWar),
            renown: rival.renown,
            history: rival.history,
        }
    }

    pub fn total(&self) -> i32 {
        self.sum().clamp((-Self::LIMIT).into(), Self::LIMIT.into()) as i32
    }
}

fn rank_term(leader: &Personality, params: &AttitudeParams, rival: &Acquaintance) -> i32 {
    let gap = rival.own_rank - rival.their_rank;
    let change = if gap > 0 {
        leader.worse_rank_difference_attitude_change
    } else {
        leader.better_rank_difference_attitude_change
    };
    let both_behind = rival.own_rank.min(rival.their_rank) >= rival.civs / 2;
    gap.abs() * change / (rival.civs + 1) + i32::from(both_behind) * params.underdogs
}
