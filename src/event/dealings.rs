//! What events tell of deals, agreements and scripts.

use serde::{Deserialize, Serialize};

use crate::ids::{CivId, ResourceId, TechId, UnitKindId};
use crate::model::attitude::{Attitude, Mood};
use crate::model::dealings::Refusal;
use crate::scenario::script::Action;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Agreement {
    OpenBorders,
    Pact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StepResult {
    Done,
    /// A gift of less than the step names, since there was no more.
    Short,
    Failed,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scripted {
    pub civ: CivId,
    pub partner: Option<CivId>,
    /// Counts from 1.
    pub step: usize,
    pub action: Action,
    pub result: StepResult,
    pub refusal: Option<Refusal>,
}

/// Why a supply ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lapse {
    Expired,
    TileLost,
    Unpaid,
    /// One of the two no longer wants it.
    Cancelled,
    /// The two are at war, or one is eliminated.
    War,
}

/// What changes hands one way.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Goods {
    pub gold: i64,
    /// For as long as the resources that it pays for are supplied.
    pub gold_per_turn: i64,
    pub techs: Vec<TechId>,
    pub resources: Vec<ResourceId>,
    pub units: Vec<UnitKindId>,
}

/// Nothing changes hands where there is a refusal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deal {
    pub civ: CivId,
    pub partner: CivId,
    pub gives: Goods,
    pub gets: Goods,
    pub refusal: Option<Refusal>,
}

/// `civ` wants `partner` to declare war on `target`. The attitudes are the partner's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hiring {
    pub civ: CivId,
    pub partner: CivId,
    pub target: CivId,
    pub gives: Goods,
    /// What that is worth to the partner, and its price.
    pub value: i64,
    pub price: i64,
    pub mood_to_civ: Mood,
    pub mood_to_target: Mood,
    pub attitude_terms: Attitude,
    pub refusal: Option<Refusal>,
}
