//! What events tell of a war, from its plot to its end.

use std::borrow::Cow;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::Position;
use crate::ids::{CityId, CivId, ResourceId, TechId, UnitKindId, WarId};
use crate::model::attitude::{Attitude, Mood};
use crate::model::combat::Domain;
use crate::model::peace::{PolicyName, Stance, Stand};
use crate::model::plotting::WarKind;
use crate::model::talks::{Blocked, Ending};
use crate::model::war_score::{Losses, Score};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Roll,
    RefusedDemand,
    Bribe,
    Pact,
    Script,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plotted {
    pub civ: CivId,
    pub target: CivId,
    pub kind: WarKind,
    pub cause: Cause,
    pub attitude: i32,
    pub mood: Mood,
    pub attitude_terms: Attitude,
    pub no_war_prob: i32,
    /// The share of no-war draws that would have spared the target, after the shift for this kind
    /// of war, and the shifted draw. Only a war roll has them.
    pub holds_back_percent: Option<i32>,
    pub no_war_draw: Option<i32>,
    pub own_power: i64,
    /// The part of `own_power` that belongs to the target's enemies, and to allies that would join in.
    pub allied_power: i64,
    pub target_power: i64,
    /// The part of `target_power` that belongs to the target's allies.
    pub target_allies_power: i64,
    /// A scripted plot passes no gate.
    pub power_ratio_limit: Option<i32>,
    pub border_tiles: i32,
    /// The city that it means to take first.
    pub city: CityId,
    /// Its army must sail there.
    pub by_sea: bool,
}

/// Why a plot came to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Dropped {
    NeverReady,
    Vetoed,
    Attacked,
    TargetGone,
    /// It has made a treaty or a pact with its target.
    Reconciled,
    /// A pact or a script has taken it into a war.
    Diverted,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Declared {
    pub war_id: WarId,
    pub civ: CivId,
    pub target: CivId,
    pub kind: WarKind,
    pub cause: Cause,
    /// The briber, or the ally that it fights for.
    pub urged_by: Option<CivId>,
    /// Before turn 0 for a war that the scenario has under way.
    pub start_turn: i32,
    pub target_already_at_war: bool,
}

/// What kind of unit attacked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Arm {
    Land,
    Sea,
    Air,
    Missile,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Battle {
    pub war_id: WarId,
    pub civ: CivId,
    pub target: CivId,
    pub at: Position,
    pub arm: Arm,
    pub attacker: UnitKindId,
    pub defender: UnitKindId,
    pub attack: f32,
    pub defense: f32,
    pub attacker_hp: i32,
    pub defender_hp: i32,
    pub attacker_firepower: i32,
    pub defender_firepower: i32,
    pub attacker_won: bool,
    pub winner_hp: i32,
    pub promoted: bool,
    /// The loser's: more than one where a stack or a ship's passengers died with it.
    pub units_killed: i32,
    /// The build cost of those.
    pub unit_cost: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NuclearStrike {
    pub war_id: WarId,
    pub civ: CivId,
    pub target: CivId,
    pub at: Position,
    /// The city whose land was hit.
    pub near: Option<CityId>,
    /// The city whose missile defense stopped it.
    pub stopped_by: Option<CityId>,
    /// On both sides.
    pub units_killed: i32,
    pub citizens_killed: i32,
    /// One for each tile that had units.
    pub casualties: Vec<Casualties>,
}

/// The build cost of some units that `civ` has lost, and the war that it counts in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Casualties {
    pub war_id: WarId,
    pub civ: CivId,
    pub unit_cost: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Conquest {
    pub war_id: WarId,
    pub civ: CivId,
    pub from: CivId,
    pub city: CityId,
    /// Its size when the assault began, which is what its loss is scored by.
    pub size: i32,
    pub capital: bool,
    pub plunder: i64,
    /// The build cost of the units that were lost with it.
    pub unit_cost: i64,
    /// How the unit that took it had come: on foot, by ship, or by air.
    pub by: Domain,
}

/// Why a war goes on, from this turn until the next such event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Impasse {
    pub war_id: WarId,
    pub reason: Blocked,
    /// What the payer's best package is worth to the receiver, where that is too little.
    pub best_offer: Option<i64>,
    /// The attacker's first.
    pub sides: [SideReport; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WarEnd {
    pub war_id: WarId,
    pub ending: Ending,
    pub opener: Option<CivId>,
    pub payer: Option<CivId>,
    pub tribute_points: i64,
    pub tribute_value: i64,
    pub gold: i64,
    pub luxuries: Vec<ResourceId>,
    pub cities: Vec<CityId>,
    pub cities_ceded: i32,
    pub tech: Option<TechId>,
    /// Turns for which the treaty binds.
    pub treaty_turns: i32,
    /// The attacker's first.
    pub sides: [SideReport; 2],
}

impl WarEnd {
    /// The payer and the receiver, where there is a tribute.
    pub fn tributaries(&self) -> Option<[CivId; 2]> {
        let (payer, [attacker, defender]) = (self.payer?, self.sides.each_ref().map(|it| it.civ));
        Some([payer, if payer == attacker { defender } else { attacker }])
    }
}

/// The numbers that a side's peace policy goes by.
pub type Figures = IndexMap<Cow<'static, str>, i64>;

/// One side of a war, by its own weights.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SideReport {
    pub civ: CivId,
    pub score: i64,
    pub score_terms: Score,
    pub losses: Losses,
    pub policy: PolicyName,
    pub figures: Figures,
    pub stance: Stance,
    pub stand: Stand,
    pub outgunned: bool,
    pub offense: f64,
    pub defense: f64,
    pub units_in_enemy_lands: i32,
}
