//! What a scenario has civs do on given turns, as users write it and with its names resolved.

use serde::{Deserialize, Serialize};

use crate::ids::{IdSet, LeaderId, ReligionId, ResourceId, TechId};
use crate::model::parameters::parameters;
use crate::model::plotting::WarKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Give,
    Trade,
    Demand,
    AskForHelp,
    StopSupplies,
    OpenBorders,
    CloseBorders,
    MakePact,
    EndPact,
    Convert,
    SpreadReligion,
    Bribe,
    Plot,
    DeclareWar,
}

parameters! {
    /// One thing that a civ does on a given turn.
    #[schemars(extend("required" = ["turn", "civ", "action"]))]
    pub struct StepSpec {
        /// The turn on which it acts.
        turn: i32 = 1, 1..=10000;
        /// If it cannot act then, it tries on each turn up to this one.
        until: Option<i32> = None, 1..=10000;
        /// The leader that acts.
        civ: String = String::new();
        /// `give`, `trade`, `demand`, `ask_for_help`, `stop_supplies`, `open_borders`, `close_borders`, `make_pact`, `end_pact`, `convert`, `spread_religion`, `bribe`, `plot` or `declare_war`.
        action: Action = Action::Give;
        /// The leader that it deals with.
        partner: Option<String> = None;
        /// The leader that a bribe, a plot or a war is against.
        target: Option<String> = None;
        give: GoodsSpec = GoodsSpec::default();
        take: GoodsSpec = GoodsSpec::default();
        /// Turns for which resources are supplied: by default a gift's to the end, and others for `dealings.resource_turns`.
        turns: Option<i32> = None, 1..=10000;
        /// The religion that it converts to, in place of its partner's.
        religion: Option<String> = None;
        /// The kind of war: `total` by default, `limited` or `dogpile`.
        kind: Option<WarKind> = None;
        /// The partner agrees, whatever it thinks.
        force: bool = false;
    }
}

parameters! {
    /// What one civ hands another.
    pub struct GoodsSpec {
        /// Gold.
        gold: i32 = 0, 0..=100000000;
        /// This many luxuries: first those that the other lacks and that it can spare.
        luxuries: i32 = 0, 0..=256;
        /// This many more resources, the luxuries first. `resource_names` asks for certain ones.
        resources: i32 = 0, 0..=256;
        /// These resources.
        resource_names: Vec<String> = Vec::new();
        /// This many techs of the other's choice. `tech_names` asks for certain ones.
        techs: i32 = 0, 0..=256;
        /// These techs.
        tech_names: Vec<String> = Vec::new();
        /// This many of the units that its cities can spare.
        units: i32 = 0, 0..=1000;
    }
}

/// The ids that a step's names stand for.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub civ: LeaderId,
    pub partner: Option<LeaderId>,
    pub target: Option<LeaderId>,
    pub give: NamedGoods,
    pub take: NamedGoods,
    pub religion: Option<ReligionId>,
}

#[derive(Clone, Copy, Debug)]
pub struct NamedGoods {
    pub resources: IdSet<ResourceId>,
    pub techs: IdSet<TechId>,
}

impl Action {
    /// The fields that a step needs, and those that it may have beside them.
    pub(super) fn fields(self) -> [&'static [&'static str]; 2] {
        match self {
            Self::Give => [&["partner", "give"], &["turns"]],
            Self::Trade => [&["partner", "give", "take"], &["turns", "force"]],
            Self::Demand | Self::AskForHelp => [&["partner", "take"], &["turns", "force"]],
            Self::OpenBorders | Self::MakePact => [&["partner"], &["force"]],
            Self::StopSupplies | Self::CloseBorders | Self::EndPact | Self::SpreadReligion => {
                [&["partner"], &[]]
            }
            Self::Convert => [&[], &["partner", "religion"]],
            Self::Bribe => [&["partner", "target"], &["give", "turns", "force"]],
            Self::Plot | Self::DeclareWar => [&["target"], &["kind"]],
        }
    }
}

impl GoodsSpec {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl StepSpec {
    pub fn last_turn(&self) -> i32 {
        self.until.unwrap_or(self.turn)
    }

    /// Each field that not every action takes, and whether this step has it.
    pub(super) fn given_fields(&self) -> [(&'static str, bool); 8] {
        [
            ("partner", self.partner.is_some()),
            ("target", self.target.is_some()),
            ("give", !self.give.is_empty()),
            ("take", !self.take.is_empty()),
            ("turns", self.turns.is_some()),
            ("religion", self.religion.is_some()),
            ("kind", self.kind.is_some()),
            ("force", self.force),
        ]
    }
}
