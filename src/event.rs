//! Everything that can happen. Replays, tables and stories all derive from these.

use std::borrow::Cow;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::ids::{
    BuildingId, CityId, CivId, GovernmentId, ReligionId, ResourceId, TechId, TerrainId, UnitKindId,
    WarId,
};
use crate::model::attitude::{Attitude, Mood};
use crate::model::combat::Domain;
use crate::model::dealings::Refusal;
use crate::model::government::Rates;
use crate::model::happiness::Order;
use crate::model::peace::{PolicyName, Stance, Stand};
use crate::model::plotting::WarKind;
use crate::model::talks::{Blocked, Ending};
use crate::model::war_score::Score;
use crate::scenario::script::Action;

/// Column and row, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position(pub i16, pub i16);

impl Position {
    /// Steps between two tiles; a diagonal is one step.
    pub fn distance(self, other: Self) -> i32 {
        i32::from((self.0 - other.0).abs().max((self.1 - other.1).abs()))
    }
}

/// `civ` is always the one that acts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Seated(Box<Seated>),
    CityFounded {
        civ: CivId,
        city: CityId,
        at: Position,
        /// On another landmass than its capital.
        overseas: bool,
    },
    TechLearned {
        civ: CivId,
        tech: TechId,
    },
    WonderBuilt {
        civ: CivId,
        city: CityId,
        wonder: BuildingId,
    },
    /// A city has gone into or come out of disorder or celebration.
    CityOrder {
        civ: CivId,
        city: CityId,
        order: Order,
    },
    Revolution {
        civ: CivId,
        from: GovernmentId,
        toward: GovernmentId,
        cause: Upheaval,
    },
    GovernmentAdopted {
        civ: CivId,
        government: GovernmentId,
    },
    /// `city` could not support it.
    UnitDisbanded {
        civ: CivId,
        city: CityId,
        unit: UnitKindId,
        want: Want,
    },
    BuildingSold {
        civ: CivId,
        city: CityId,
        building: BuildingId,
    },
    ReligionFounded {
        civ: CivId,
        city: CityId,
        religion: ReligionId,
    },
    /// `civ` is the city's owner.
    ReligionSpread {
        civ: CivId,
        city: CityId,
        religion: ReligionId,
    },
    ReligionAdopted {
        civ: CivId,
        religion: ReligionId,
    },
    /// Who the runaway leader is from now on.
    Runaway {
        civ: Option<CivId>,
    },
    /// An agreement begins or ends.
    Agreement {
        civ: CivId,
        partner: CivId,
        kind: Agreement,
        in_force: bool,
    },
    Trade(Box<Deal>),
    Gift(Box<Deal>),
    Demand(Box<Deal>),
    /// `civ` asks a friend for help.
    Plea(Box<Deal>),
    /// `civ` stops supplying a resource.
    SupplyEnded {
        civ: CivId,
        partner: CivId,
        resource: ResourceId,
        reason: Lapse,
    },
    Bribe(Box<Hiring>),
    /// `civ` asks a friend to join its war for nothing.
    WarPlea(Box<Hiring>),
    /// What came of a step of the scenario's script.
    Scripted(Scripted),
    WarPlotted(Box<Plotted>),
    PlotDropped {
        civ: CivId,
        target: CivId,
        reason: Dropped,
    },
    /// `chance` is that of consent, in percent, and `vetoes` counts those on this plot.
    SenateVeto {
        civ: CivId,
        target: CivId,
        chance: i32,
        vetoes: i32,
    },
    WarDeclared(Declared),
    /// A civ that plots or fights has no way to any city of its targets.
    NoRoute {
        civ: CivId,
    },
    /// `units` have gone ashore from a fleet, against `city`.
    Landing {
        war_id: WarId,
        civ: CivId,
        city: CityId,
        at: Position,
        units: i32,
    },
    Paradrop {
        war_id: WarId,
        civ: CivId,
        city: CityId,
        at: Position,
        unit: UnitKindId,
    },
    Battle(Battle),
    NuclearStrike(NuclearStrike),
    /// `units` have risen for the civ that has lost `city`.
    Partisans {
        war_id: WarId,
        civ: CivId,
        city: CityId,
        units: i32,
    },
    UnitLost {
        civ: CivId,
        unit: UnitKindId,
        at: Position,
        cause: Peril,
    },
    Pillaged {
        war_id: WarId,
        civ: CivId,
        at: Position,
        gold: i64,
    },
    CityCaptured(Conquest),
    CityDestroyed(Conquest),
    TalksBlocked(Box<Impasse>),
    /// A war ended by talks.
    Peace(Box<WarEnd>),
    /// A war ended by elimination, or with the game.
    WarEnded(Box<WarEnd>),
    Eliminated {
        civ: CivId,
    },
    GameOver(Box<GameOver>),

    // The picture: only a replay asks for these. Each holds what changed since the last.
    Map(Box<MapPicture>),
    Borders(Box<Borders>),
    Improvements(Box<Improvements>),
    Cities(Box<Cities>),
    Stacks(Box<Stacks>),
    Standings(Box<Standings>),
    Rates {
        civ: CivId,
        rates: Rates,
    },
    /// Each side's score by its own weights, the attacker's first.
    WarScore {
        war_id: WarId,
        scores: [i64; 2],
    },
}

/// What a civ begins with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seated {
    pub civ: CivId,
    pub strategy: Option<String>,
    pub difficulty: Option<String>,
    pub peace_policy: PolicyName,
    pub government: GovernmentId,
    /// The number of its capital's landmass.
    pub landmass: u32,
    /// The weighted food, shields and trade of the 21 tiles of its capital.
    pub start_value: i32,
    /// The specials on those tiles, but for the common ones.
    pub start_specials: Vec<String>,
}

/// What brings on a revolution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Upheaval {
    /// The civ can have a government that it likes better.
    Choice,
    /// Its war weighs too much on its cities.
    War,
    Senate,
    Disorder,
}

/// What took a unit that no enemy killed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Peril {
    Fuel,
    OpenSea,
    /// Its port was ceded, and it had nowhere to go.
    NoPort,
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

/// What a city lacked to keep a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Want {
    Shields,
    Food,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Roll,
    RefusedDemand,
    Bribe,
    Pact,
    Script,
}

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
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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

/// One side of a war, by its own weights.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SideReport {
    pub civ: CivId,
    pub score: i64,
    pub score_terms: Score,
    pub policy: PolicyName,
    /// The numbers that its policy goes by.
    pub figures: IndexMap<Cow<'static, str>, i64>,
    pub stance: Stance,
    pub stand: Stand,
    pub outgunned: bool,
    pub offense: f64,
    pub defense: f64,
    pub units_in_enemy_lands: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Victory {
    Conquest,
    Domination,
    Score,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameOver {
    pub winner: CivId,
    pub victory: Victory,
    pub city_turns: u64,
    pub unit_turns: u64,
    /// By seat.
    pub civs: Vec<FinalStanding>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FinalStanding {
    pub civ: CivId,
    pub score: i64,
    pub cities: i32,
    pub population: i32,
    pub techs: i32,
    pub government: GovernmentId,
    /// City-turns.
    pub disorder_turns: u64,
    pub celebration_turns: u64,
}

/// The land as the game begins. Tile lists run row by row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MapPicture {
    pub width: i32,
    pub height: i32,
    /// Places in the scenario's terrain table.
    pub terrain: Vec<TerrainId>,
    /// 0 for none, else the place among its terrain's specials, from 1.
    pub special: Vec<u16>,
    pub rivers: Vec<Position>,
    pub resources: Vec<(Position, ResourceId)>,
}

/// The picture's lists are columns of equal length, which compress far better than rows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Borders {
    pub at: Vec<Position>,
    pub owner: Vec<Option<CivId>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Improvements {
    pub at: Vec<Position>,
    /// The sum of 1 for a road, 2 for irrigation, 4 for a mine and 8 for a fortress.
    pub improvements: Vec<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cities {
    pub city: Vec<CityId>,
    pub owner: Vec<CivId>,
    pub size: Vec<i32>,
    pub walls: Vec<bool>,
    pub capital: Vec<bool>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stacks {
    pub at: Vec<Position>,
    pub owner: Vec<CivId>,
    pub units: Vec<i32>,
    /// The costliest unit on the tile.
    pub lead: Vec<UnitKindId>,
    /// Tiles that no longer hold any unit.
    pub vacated: Vec<Position>,
}

/// By seat.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standings {
    pub score: Vec<i64>,
    pub power: Vec<i64>,
}
