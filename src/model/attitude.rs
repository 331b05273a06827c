//! What one civ thinks of another, as a sum of named terms.

use serde::{Deserialize, Serialize};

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

/// How often a rival has done each thing that is never forgotten.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Memories {
    pub declared_on_us: i32,
    pub declared_on_friend: i32,
    pub razed_city: i32,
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
    /// Their tiles that this civ's cities could otherwise work.
    pub crowding_tiles: i32,
    pub neighbour: bool,
    pub turns_of_peace: i32,
    pub common_enemy: bool,
    pub shared_war_turns: i32,
    pub memories: Memories,
    /// What their wonders and traits earn them from everyone.
    pub renown: i32,
    /// What the scenario gave this relation to begin with.
    pub history: i32,
}

/// Attitude, term by term.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Attitude {
    pub base: i32,
    pub peace_weight: i32,
    pub warmonger_respect: i32,
    pub rank: i32,
    pub close_borders: i32,
    pub years_of_peace: i32,
    pub shared_war: i32,
    pub declared_on_us: i32,
    pub declared_on_friend: i32,
    pub razed_city: i32,
    pub renown: i32,
    pub history: i32,
}

impl Attitude {
    const LIMIT: i32 = 100;

    pub fn new(leader: &Personality, params: &AttitudeParams, rival: &Acquaintance) -> Self {
        let crowding = (rival.crowding_tiles * params.crowding_percent_per_tile)
            .min(params.crowding_percent_limit);
        let pressure = crowding + i32::from(rival.neighbour) * params.neighbour_percent;
        let shared_wars = (rival.shared_war_turns / leader.share_war_attitude_divisor)
            .min(leader.share_war_attitude_change_limit);
        let memories = rival.memories;
        Self {
            base: leader.base_attitude + params.rivalry,
            peace_weight: params.peace_weight_match
                - (rival.own_peace_weight - rival.their_peace_weight).abs(),
            warmonger_respect: leader.warmonger_respect.min(rival.their_warmonger_respect),
            rank: rank_term(leader, params, rival),
            close_borders: leader.close_borders_attitude_change * pressure / 100,
            years_of_peace: (rival.turns_of_peace / leader.at_peace_attitude_divisor)
                .min(leader.at_peace_attitude_change_limit),
            shared_war: shared_wars
                + i32::from(rival.common_enemy) * leader.share_war_attitude_change,
            declared_on_us: memories.declared_on_us * leader.memory_attitude_percent_declared_war
                / 100,
            declared_on_friend: memories.declared_on_friend
                * leader.memory_attitude_percent_declared_war_on_friend
                / 100,
            razed_city: memories.razed_city * leader.memory_attitude_percent_razed_city / 100,
            renown: rival.renown,
            history: rival.history,
        }
    }

    pub fn terms(&self) -> [(&'static str, i32); 12] {
        [
            ("base", self.base),
            ("peace weight", self.peace_weight),
            ("warmonger respect", self.warmonger_respect),
            ("rank", self.rank),
            ("close borders", self.close_borders),
            ("years of peace", self.years_of_peace),
            ("shared war", self.shared_war),
            ("declared on us", self.declared_on_us),
            ("declared on a friend", self.declared_on_friend),
            ("razed our city", self.razed_city),
            ("renown", self.renown),
            ("history", self.history),
        ]
    }

    pub fn total(&self) -> i32 {
        let sum: i32 = self.terms().iter().map(|(_, value)| value).sum();
        sum.clamp(-Self::LIMIT, Self::LIMIT)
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
