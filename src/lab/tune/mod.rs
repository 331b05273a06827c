//! Searches parameters toward a goal, and checks the result on seeds that the search never saw.

mod aim;
mod bench;
mod budget;
mod goal;
mod hunt;
mod search;

use bench::Bench;
use budget::{Budget, Shape};
pub use goal::{Goal, Hit};
use hunt::Hunt;
use search::{Point, Search};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::axis::{Axis, Choices};
use super::error::{LabError, refusal};
use super::folder::{Command, Manifest, Record, to_csv};
use super::session::Session;
use super::subject::{Subject, seating, seating_named};
use super::{Desk, Findings, Metric, Seeds, SideEffect, Workers};
use crate::scenario::Recipe;

const MAX_KEYS: usize = 64;

/// The question. With no goal it is one civ's win rate.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Tune {
    /// Each is `KEY=LOW..HIGH`.
    pub vary: Vec<String>,
    /// Each is `METRIC=VALUE`.
    pub targets: Vec<String>,
    /// Leaders that should win equally often.
    pub even: Vec<String>,
    pub maximize: Option<String>,
    pub minimize: Option<String>,
    /// `one`, `all` or a leader.
    pub subject: Option<String>,
    pub max_games: Option<u64>,
    pub seeds: Option<Seeds>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Tuning {
    /// By key.
    pub values: Record,
    #[serde(rename = "for")]
    pub subject: Subject,
    pub goal: Goal,
    /// Whether every target is within [`Tune::TOLERANCE`]. `None` where there are none.
    pub met: Option<bool>,
    pub targets: Vec<Hit>,
    /// Against the scenario as it was, for a goal that is not a target.
    pub gain: Option<SideEffect>,
    pub games: u64,
    pub generations: usize,
    pub search_seeds: Seeds,
    pub fresh_seeds: Seeds,
}

impl Tune {
    pub const MAX_GAMES: u64 = 10_000;
    /// A target is met within this share of it.
    pub const TOLERANCE: f64 = 0.05;

    pub fn run(
        &self,
        recipe: &Recipe,
        workers: &mut dyn Workers,
        desk: Desk,
    ) -> Result<Findings<Tuning>, LabError> {
        let (bench, goal) = self.check(recipe)?;
        let (seeds, keys) = (self.seeds.clone().unwrap_or_else(Seeds::plenty), bench.axes.len());
        let search = Search::new(keys, seeds.ends()[0]);
        let shape = Shape {
            keys: keys as u64,
            population: search.population() as u64,
            ways: bench.ways(&Point::zeros(keys))?.len() as u64,
            has_targets: matches!(goal, Goal::Targets(_)),
        };
        let max_games = self.max_games.unwrap_or(Self::MAX_GAMES);
        let budget = Budget::new(max_games, &seeds, &shape)?;
        let vary: Vec<_> = bench.axes.iter().map(|it| it.given.option()).collect();
        let question =
            json!({ "vary": vary, "for": bench.subject, "goal": goal, "max_games": max_games });
        let manifest =
            Manifest::new(Command::Tune, &bench.recipe, &bench.recipe.config(&[])?, &seeds);
        let session =
            Session::open(desk, workers, &manifest.asking(&question), Some(budget.games))?;

        let mut hunt = Hunt { bench, goal, session, course: Vec::new(), known: Vec::new() };
        let (found, slopes) = hunt.evolve(search, &budget.generations)?;
        let best = hunt.aim(found, slopes, &budget.rounds)?;
        let Hunt { mut bench, goal, mut session, course, .. } = hunt;
        session.watcher.status(&|| "checking on fresh seeds".to_owned());
        let (targets, gain) = if shape.has_targets {
            let measured =
                bench.measure(&mut session, std::slice::from_ref(&best), &budget.fresh)?;
            (goal.hits(&measured[0].samples), None)
        } else {
            (Vec::new(), Some(bench.gain(&mut session, &best, &budget.fresh)?))
        };
        let [scenario, changes] = bench.scenarios(&best)?;
        let tuning = Tuning {
            values: bench.values(&best),
            subject: bench.subject,
            goal,
            met: shape.has_targets.then(|| targets.iter().all(|it| it.met)),
            targets,
            gain,
            games: session.games,
            generations: budget.generations.len(),
            search_seeds: budget.seen,
            fresh_seeds: budget.fresh,
        };
        let files =
            [("search.csv", to_csv(&course)), ("tuned.ron", scenario), ("changes.ron", changes)];
        session.finish(tuning, &files)
    }

    fn check(&self, recipe: &Recipe) -> Result<(Bench, Goal), LabError> {
        let axes: Vec<_> = Axis::parse_all(&self.vary)?.into_iter().map(Axis::by_ratio).collect();
        if !(1..=MAX_KEYS).contains(&axes.len()) {
            let problem = format!("a search varies 1 to {MAX_KEYS} keys");
            return Err(refusal(problem, "give each as --vary KEY=LOW..HIGH"));
        }
        if let Some(axis) = axes.iter().find(|it| matches!(it.choices, Choices::Listed(_))) {
            let help = "write KEY=LOW..HIGH; to try a list of values, use `casus sweep`";
            return Err(axis.refusal("a search needs a range", help));
        }
        let config = recipe.config(&[])?.resolved();
        let corner = |share: f64| axes.iter().map(|it| it.change(it.at(share))).collect::<Vec<_>>();
        recipe.config(&corner(0.0))?;
        recipe.config(&corner(1.0))?;
        let (goal, leaders) = self.goal(&config)?;
        let metrics = goal.metrics();
        let subject = match &self.subject {
            Some(name) => Subject::named(name, &config)?,
            None if metrics.iter().any(Metric::counts_all_wins) => {
                Subject::implied(&corner(0.0), &config)
            }
            None => Subject::All,
        };
        metrics.iter().try_for_each(|it| subject.check_can_move(it))?;
        if !leaders.is_empty() && subject == Subject::One {
            let help =
                "vary each leader's own keys, as in leaders.Shaka.handicap.production_percent";
            return Err(refusal(
                "--even cannot go with --for one, which looks at one civ alone",
                help,
            ));
        }
        let recipe = seating(recipe, leaders.iter().map(String::as_str).chain(subject.leader()))?;
        let recipe = seating_named(&recipe, axes.iter().map(|it| &it.given.key), &metrics, &config);
        Ok((Bench { recipe, config, axes, subject, metrics, variants: 0 }, goal))
    }
}
