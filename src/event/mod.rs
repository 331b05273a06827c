//! Everything that can happen. Replays, tables and stories all derive from these.

mod dealings;
mod hops;
mod picture;
mod war;

pub use dealings::{Agreement, Deal, Goods, Hiring, Lapse, Scripted, StepResult};
pub use picture::{
    Borders, Cities, Improvements, Legend, MapPicture, Shape, Stacks, Standings, TerrainKey,
};
use serde::{Deserialize, Serialize};
pub use war::{
    Arm, Battle, Casualties, Cause, Conquest, Declared, Dropped, Figures, Impasse, NuclearStrike,
    Plotted, SideReport, WarEnd,
};

use crate::ids::{
    BuildingId, CityId, CivId, GovernmentId, ReligionId, ResourceId, TechId, UnitKindId, WarId,
};
use crate::model::government::Rates;
use crate::model::happiness::Order;
use crate::model::peace::PolicyName;

/// Column and row, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position(pub i16, pub i16);

impl Position {
    /// Steps between two tiles; a diagonal is one step.
    pub fn distance(self, other: Self) -> i32 {
        i32::from((self.0 - other.0).abs().max((self.1 - other.1).abs()))
    }

    /// The square of the straight line between two tiles.
    pub fn squared_distance(self, other: Self) -> i32 {
        i32::from(self.0 - other.0).pow(2) + i32::from(self.1 - other.1).pow(2)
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
    NuclearStrike(Box<NuclearStrike>),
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
        target: CivId,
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
    /// No system emits it: a replay has it first in the turn from which the game was changed.
    Forked(Box<Fork>),

    // The picture: only a replay asks for these. Each holds what changed since the last.
    Legend(Box<Legend>),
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
    /// Each side's score by its own weights and the numbers that its policy goes by, the
    /// attacker's first.
    WarScore {
        war_id: WarId,
        scores: [i64; 2],
        figures: Box<[Figures; 2]>,
    },
}

impl Event {
    /// Whether it only draws the turn.
    pub fn is_picture(&self) -> bool {
        matches!(
            self,
            Self::Legend(_)
                | Self::Map(_)
                | Self::Borders(_)
                | Self::Improvements(_)
                | Self::Cities(_)
                | Self::Stacks(_)
                | Self::Standings(_)
                | Self::Rates { .. }
                | Self::WarScore { .. }
        )
    }
}

/// How a game was changed part-way.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fork {
    /// Each is `KEY=VALUE`, laid over the rules that held until then.
    pub changes: Vec<String>,
    /// Of every roll from then on, if not the same as before.
    pub seed: Option<u64>,
}

/// What a civ begins with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seated {
    pub civ: CivId,
    pub strategy: Option<String>,
    pub difficulty: Option<String>,
    pub peace_policy: PolicyName,
    pub government: GovernmentId,
    pub techs: Vec<TechId>,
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

/// What a city lacked to keep a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Want {
    Shields,
    Food,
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
