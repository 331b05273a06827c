//! A siege, set up from words, and the report on it.

use serde::Serialize;

use super::battle::NuclearStrike;
use super::bring::{Bring, Search};
use super::error::InputError;
use super::group::{Group, Reader, fighters};
use super::place::Place;
use super::sample::{Chance, Sample, Sampling};
use super::words::{Vocabulary, Word};
use super::{MAX_ATTACKERS, MAX_DEFENDERS};
use crate::model::assault::{Assault, Effort, Fall};
use crate::model::combat::{Fighter, Site};
use crate::scenario::Config;

/// What the exact forecast may take before sampling stands in for it.
const EFFORT: usize = 300_000_000;
/// The dice that a sample may roll, for each trial that was asked for.
const ROLLS_PER_TRIAL: u64 = 10_000;

/// A siege that can be fought.
#[derive(Clone, Debug)]
pub struct Siege<'a> {
    config: &'a Config,
    attackers: Vec<Group>,
    defenders: Vec<Group>,
    site: Site,
    described: String,
}

/// The most that a force can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    TakeCity,
    /// None of the attackers can occupy a city.
    DestroyGarrison,
}

impl Goal {
    pub(super) fn chance(self, fall: &Fall) -> f64 {
        match self {
            Self::TakeCity => fall.taken,
            Self::DestroyGarrison => fall.garrison_destroyed(),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct SiegeOdds {
    /// Whether the chances and losses are exact. Each row of `bring` says so for itself.
    pub exact: bool,
    /// The assaults that were fought, where they are not.
    pub trials: Option<u32>,
    pub seed: u64,
    pub taken: Chance,
    /// Taken, with a unit left to walk in that has not had to fight.
    pub taken_by_a_fresh_unit: Chance,
    pub garrison_destroyed: Chance,
    pub attacker_losses: f64,
    pub defender_losses: f64,
    pub attackers: Vec<Losses>,
    pub defenders: Vec<Losses>,
    pub site: String,
    /// Whether the city loses a citizen with each defender.
    pub costs_citizens: bool,
    /// What `bring` counts for.
    pub goal: Goal,
    pub bring: Vec<Bring>,
}

/// What one group loses on average.
#[derive(Clone, Debug, Serialize)]
pub struct Losses {
    pub name: String,
    pub count: usize,
    pub lost: f64,
    pub shields_lost: f64,
}

impl<'a> Siege<'a> {
    /// Each text is a group such as `15xcavalry,veteran`, or several joined with `+`.
    pub fn named(
        config: &'a Config,
        attackers: &[String],
        defenders: &[String],
        site: &str,
    ) -> Result<Self, InputError> {
        let vocabulary = &Vocabulary::new(config);
        let mut place = Place::city(config);
        let attackers = Reader { config, vocabulary, name: "attackers", place: None }
            .groups(attackers, MAX_ATTACKERS)?;
        let defenders = Reader { config, vocabulary, name: "defenders", place: Some(&mut place) }
            .groups(defenders, MAX_DEFENDERS)?;
        for (typed, word) in vocabulary.read("site", site)? {
            let Word::Feature(feature) = word else {
                let problem = format!("`{typed}` describes units, not a tile");
                return Err(InputError::new("site", problem, "move it to their group"));
            };
            place.add("site", feature)?;
        }
        // Any unit can stand in a city, so one speaks for all.
        let site = place.settle("site", &defenders[0])?;
        for group in &attackers {
            group.check_attack("attackers", &everyone(&defenders), site)?;
            if group.fighter.abilities.nuclear {
                let strike = NuclearStrike::new(group, site, &config.scenario.nuclear);
                return Err(InputError::new("attackers", strike.outcome, "leave it out"));
            }
        }
        Ok(Self { config, attackers, defenders, site, described: place.describe() })
    }

    /// `sampling` is used only for what cannot be worked out exactly.
    pub fn odds(&self, sampling: Sampling) -> SiegeOdds {
        let scenario = &self.config.scenario;
        let (attackers, garrison) = (&everyone(&self.attackers), &everyone(&self.defenders));
        let assault = Assault { rules: &scenario.combat, attackers, garrison, site: self.site };
        let (toll, trials) = match assault.exact_toll(&mut Effort(EFFORT)) {
            Some(toll) => (toll, None),
            None => {
                let (mut sample, trials) =
                    (Sample::new(assault, sampling.dice()), sampling.trials.get());
                sample.grow(trials, ROLLS_PER_TRIAL * u64::from(trials));
                (sample.toll(), Some(sample.trials))
            }
        };
        let can_occupy = attackers.iter().any(Fighter::can_occupy);
        let goal = if can_occupy { Goal::TakeCity } else { Goal::DestroyGarrison };
        let chance = Chance::new(goal.chance(&toll.fall), trials);
        let occupied = |chance| Chance::new(chance, trials.filter(|_| can_occupy));
        SiegeOdds {
            exact: trials.is_none(),
            trials,
            seed: sampling.seed,
            taken: occupied(toll.fall.taken),
            taken_by_a_fresh_unit: occupied(assault.taken_by_a_fresh_unit(&toll.fall)),
            garrison_destroyed: Chance::new(toll.fall.garrison_destroyed(), trials),
            attacker_losses: toll.attackers_lost.iter().sum(),
            defender_losses: toll.defenders_lost.iter().sum(),
            attackers: losses(&self.attackers, &toll.attackers_lost),
            defenders: losses(&self.defenders, &toll.defenders_lost),
            site: self.described.clone(),
            costs_citizens: !self.site.walls && scenario.capture.defenders_cost_citizens,
            goal,
            bring: Search::new(assault, &self.attackers, goal, chance, sampling).run(),
        }
    }
}

fn everyone(groups: &[Group]) -> Vec<Fighter> {
    fighters(groups, groups.iter().map(|it| it.count))
}

fn losses(groups: &[Group], chances: &[f64]) -> Vec<Losses> {
    let mut chances = chances.iter();
    let losses = |group: &Group| {
        let lost: f64 = chances.by_ref().take(group.count).sum();
        let shields_lost = lost * f64::from(group.cost);
        Losses { name: group.label.clone(), count: group.count, lost, shields_lost }
    };
    groups.iter().map(losses).collect()
}
