//! The numbers behind one turn's decisions about one civ, taken as each was made.

use serde::Serialize;

use crate::event::Cause;
use crate::ids::{CityId, CivId, ReligionId, TechId, WarId};
use crate::model::attitude::{Attitude, Mood};
use crate::model::dealings::Refusal;
use crate::model::peace::Reading;
use crate::model::plotting::{PowerGate, Spared, WarKind};

#[derive(Clone, Debug)]
pub struct Findings {
    pub subject: CivId,
    /// One for each living rival.
    pub designs: Vec<Design>,
    /// The subject's wars that held talks on the turn.
    pub wars: Vec<WarFinding>,
}

impl Findings {
    pub fn about(subject: CivId) -> Self {
        Self { subject, designs: Vec::new(), wars: Vec::new() }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct WarFinding {
    pub war_id: WarId,
    /// The attacker first.
    pub civs: [CivId; 2],
    #[serde(flatten)]
    pub reading: Reading,
}

/// What a rival thinks of the subject, and how near it is to plotting on it.
#[derive(Clone, Debug, Serialize)]
pub struct Design {
    pub civ: CivId,
    pub attitude: i32,
    pub mood: Mood,
    pub attitude_terms: Attitude,
    pub worst_enemy: Option<CivId>,
    pub ties: Ties,
    /// Those that it is at war with.
    pub enemies: Vec<CivId>,
    pub allies: Vec<CivId>,
    /// The ally whose war on the subject, the runaway leader, it is about to join.
    pub called_by: Option<CivId>,
    /// Its plot under way, on anyone.
    pub plot: Option<PlotUnderWay>,
    pub means: MeansGate,
    /// What keeps it from rolling for war at all.
    pub hindrance: Option<Hindrance>,
    /// What keeps it from any war on the subject, and the last turn on which that can hold.
    pub shield: Option<Spared>,
    pub shield_until: Option<i32>,
    /// Its army has a way to a city of the subject.
    pub reachable: bool,
    pub border_tiles: i32,
    pub neighbour_tiles: i32,
    pub power: i64,
    pub subject_power: i64,
    /// The power that gates may add: of the subject's allies, its enemies, and this civ's allies that would join in.
    pub subject_allies_power: i64,
    pub subject_enemies_power: i64,
    pub helpers_power: i64,
    pub gates: [Gate; 3],
    pub demand: DemandGate,
    /// The chance of a new plot on the subject in any way: if nothing hindered it, and on this turn.
    pub plot_chance_if_free: f64,
    pub plot_chance: f64,
    /// `None` where attitude and power already rule a plot out, or there is no way to the subject.
    pub remedies: Option<Remedies>,
    pub bribers: Vec<Briber>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Ties {
    pub war: Option<WarId>,
    /// That began earlier on this very turn.
    pub just_declared: bool,
    pub open_borders: bool,
    pub pact: bool,
    /// Its own, and the subject's.
    pub religions: [Option<ReligionId>; 2],
    /// How many it gets from the subject.
    pub resources: i32,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct PlotUnderWay {
    pub target: CivId,
    pub kind: WarKind,
    pub cause: Cause,
    pub since: i32,
    /// The first turn on which its army may set out.
    pub ready_turn: i32,
    pub city: Option<CityId>,
    pub army_out: bool,
    /// Its senate has vetoed the war, and not yet relented.
    pub vetoed: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct MeansGate {
    pub offensive_types: i32,
    pub needed: i32,
    /// Those that its strategy waits for.
    pub missing_techs: Vec<TechId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Hindrance {
    AtWar,
    Plotting,
    NoMeans,
}

/// The gates of one kind of war.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Gate {
    pub kind: WarKind,
    /// The chance that this is the first war roll to hit, on a turn when it rolls.
    pub roll_chance: f64,
    pub no_war_prob: i32,
    /// The share of no-war draws that spare the subject, after this kind's shift.
    pub holds_back_percent: i32,
    /// Why the subject is in the wrong place for it.
    pub misplaced: Option<Spared>,
    #[serde(flatten)]
    pub power: PowerGate,
    /// The target that it takes instead, on the most draws that would not spare the subject.
    pub prefers: Option<CivId>,
    /// The chance of a plot of this kind on the subject, if nothing hindered it.
    pub chance_if_free: f64,
}

/// The gates of a plot over a refused demand.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct DemandGate {
    /// The chance that it thinks of a demand, on a turn when its war roll starts no plot.
    pub roll_chance: f64,
    /// The chance that it lets a refusal pass.
    pub holds_back_chance: f64,
    pub prospect: DemandProspect,
    #[serde(flatten)]
    pub power: PowerGate,
    pub chance_if_free: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum DemandProspect {
    TooWellLiked,
    /// It has made one lately, likes another civ less, or finds nothing to ask for.
    NoneInMind,
    WouldPay,
    WouldRefuse,
}

/// The smallest changes after which it could start no plot on the subject. Either is enough.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Remedies {
    pub attitude: Option<AttitudeRemedy>,
    pub power: i64,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct AttitudeRemedy {
    pub mood: Mood,
    pub points: i64,
}

/// What would come of a third civ's trying to hire it against the subject.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Briber {
    pub civ: CivId,
    /// It would try by itself, as it does only against an enemy that is a match for it.
    pub tries: bool,
    pub price: i64,
    /// The smallest offer that would be taken, and the best that it could make up to the price.
    pub least: i64,
    pub offer: i64,
    pub refusal: Option<Refusal>,
}
