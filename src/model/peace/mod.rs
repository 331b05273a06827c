//! Peace policies: how a civ decides whether to end a war, and on what terms.
//!
//! A [`Policy`] speaks for one side only, and [`Talks`] brings the two together, so any two can
//! meet in one war. To add one, write a file with a group of parameters that implements the
//! trait, and name it in `policies!` below.

mod by_score;
mod might;
mod reading;
mod war_success;

pub use reading::{Reading, SideReading, TributeReading, TributeSum};
use serde::{Deserialize, Serialize};
pub use war_success::Feats;

use super::parameters::parameters;
use super::talks::{Outlook, Talks};
use super::tribute::{Assets, Package};
use super::war_score::Score;

/// One side's way of judging a war. `side` is its own place in [`Talks::parties`].
pub trait Policy: std::fmt::Debug {
    /// What it is willing to do now, given both scores by its weights and its stance a turn ago.
    fn stance(&self, talks: &Talks, side: usize, scores: &[Score; 2], before: Stance) -> Stance;

    /// Where it stands in this turn's talks.
    fn stand(&self, talks: &Talks, side: usize, outlook: &Outlook) -> Stand;

    /// What it puts up for a tribute of `points`.
    fn package(
        &self,
        talks: &Talks,
        side: usize,
        stance: Stance,
        points: i64,
        assets: &Assets,
    ) -> Package;

    /// The numbers that it goes by, for explanations.
    fn figures(&self, talks: &Talks, side: usize, outlook: &Outlook) -> Vec<(&'static str, i64)>;

    /// How it comes by its price, in sentences.
    fn working(&self, _talks: &Talks, _side: usize) -> Vec<String> {
        Vec::new()
    }

    /// Whether its civ leaves an enemy alone after a war that won it nothing.
    fn learns_from_setbacks(&self) -> bool {
        false
    }
}

/// Gives each policy its name in `peace.policy`, and its parameters a group under `peace`.
macro_rules! policies {
    ($($module:ident::$policy:ident),*) => {
        $(pub use $module::$policy;)*

        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[cfg_attr(feature = "simulation", derive(schemars::JsonSchema))]
        #[serde(rename_all = "snake_case")]
        pub enum PolicyName {
            WarScore,
            $($policy,)*
        }

        parameters! {
            /// The parameters of each policy but `war_score`.
            pub struct Policies {
                $($module: $policy = $policy::default();)*
            }
        }

        impl PeaceParams {
            pub fn chosen_policy(&self) -> &dyn Policy {
                match self.policy {
                    PolicyName::WarScore => self,
                    $(PolicyName::$policy => &self.policies.$module,)*
                }
            }
        }
    };
}

policies!(might::Might, war_success::WarSuccess);

parameters! {
    /// When a civ wants peace, and when a war ends regardless.
    pub struct PeaceParams {
        /// How it judges a war: `war_score`, `might` or `war_success`.
        policy: PolicyName = PolicyName::WarScore;
        /// Under `war_score`, will talk once its score is this far above the enemy's.
        consider: i32 = 500, 0..=100000000;
        /// Under `war_score`, sues for peace once its score is above both this and the enemy's.
        seek: i32 = 1500, 0..=100000000;
        /// Under `war_score`, may give up cities once its score is above this.
        cede: i32 = 3000, 0..=100000000;
        /// Keeps each of those three stances until its test fails by more than this.
        hysteresis: i32 = 100, 0..=100000000;
        /// Scales the refuse-to-talk period in a war that this civ declared.
        declarer_refusal_percent: i32 = 200, 0..=10000;
        /// Turns with no battle, capture or pillage that end a war evenly; 0 is never.
        stalemate_turns: i32 = 20, 0..=10000;
        /// The stalemate's turns in a war with no fighting yet.
        unfought_stalemate_turns: i32 = 40, 1..=10000;
        /// Turns with no city captured after which it takes any tribute; 0 is never.
        exhaustion_turns: i32 = 50, 0..=10000;
        #[serde(flatten)]
        policies: Policies = Policies::default();
    }
}

/// What a side is willing to do. It carries over from turn to turn, so that it need not flicker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Stance {
    pub considers: bool,
    pub seeks: bool,
    pub cedes: bool,
    /// It is so far ahead that it hears no offer.
    pub refuses: bool,
}

impl Stance {
    pub fn wants_peace(self) -> bool {
        self.considers || self.seeks
    }
}

/// One side's part in a turn's talks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stand {
    /// It does not talk until the war is this many turns old.
    pub silent_turns: i32,
    /// It would open talks. Of two that would, the higher urge does.
    pub urge: Option<i64>,
    /// False on a turn when it would open talks, but its leader happens not to.
    pub prompted: bool,
    pub hears: Hears,
    pub price: Price,
    /// It proposes just to stop fighting, with no payment and no treaty.
    pub walks_away: bool,
    /// It agrees to that from an enemy, whatever its price.
    pub lets_go: bool,
}

/// Whose opening a side answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hears {
    Anyone,
    /// Only an enemy that seeks peace.
    Suitors,
    Nobody,
}

/// What a side wants for peace, or would give for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "terms", rename_all = "snake_case")]
pub enum Price {
    /// It asks for `points`, and settles for `least`.
    Demands {
        points: i64,
        least: i64,
    },
    /// It asks for nothing, and takes whatever is offered.
    Takes,
    Even,
    /// It pays up to `points`.
    Offers {
        points: i64,
    },
}

impl Stand {
    /// A side that opens no talks, and answers anyone once its leader will talk.
    pub fn at(price: Price, talks: &Talks, side: usize) -> Self {
        Self {
            silent_turns: talks.refusal_turns(side),
            urge: None,
            prompted: true,
            hears: Hears::Anyone,
            price,
            walks_away: false,
            lets_go: false,
        }
    }

    /// The least tribute that it makes peace for.
    pub fn least(&self) -> i64 {
        match self.price {
            Price::Demands { least, .. } => least,
            _ => 0,
        }
    }
}
