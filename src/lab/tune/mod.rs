//! Searches parameters toward a goal, and checks the result on seeds that the search never saw.

mod aim;
mod bench;
mod budget;
mod goal;
mod search;

use aim::{Observed, Slopes};
use bench::Bench;
use budget::{Budget, Shape};
pub use goal::{Goal, Hit};
use search::{Point, Search};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::axis::{Axis, Choices};
use super::error::{LabError, refusal};
use super::folder::{Command, Manifest, Record, to_csv};
use super::session::Session;
use super::subject::{Subject, seating, seating_owners};
use super::{Desk, Findings, Metric, Sample, Seeds, SideEffect, Workers};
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

#[derive(Debug, Serialize)]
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

/// A search under way.
struct Hunt<'a> {
    bench: Bench,
    goal: Goal,
    session: Session<'a>,
    /// A row for each point tried.
    course: Vec<Record>,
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

        let mut hunt = Hunt { bench, goal, session, course: Vec::new() };
        let (found, slopes) = hunt.evolve(search, &budget.generations)?;
        let best = hunt.aim(found, slopes, &budget.rounds)?;
        let Hunt { mut bench, goal, mut session, course } = hunt;
        session.watcher.status(&|| "checking on fresh seeds".to_owned());
        let (targets, gain) = if shape.has_targets {
            let samples =
                bench.measure(&mut session, std::slice::from_ref(&best), &budget.fresh)?;
            (goal.hits(&samples[0]), None)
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
        let recipe = seating(recipe, leaders.iter().map(String::as_str).chain(subject.leader()))?;
        let recipe =
            seating_owners(&recipe, &Subject::owners(axes.iter().map(|it| &it.given.key), &config));
        Ok((Bench { recipe, config, axes, subject, metrics, variants: 0 }, goal))
    }
}

impl Hunt<'_> {
    /// Each generation's centre has the luck of its seeds in it, so the result is the mean of the
    /// later ones.
    fn evolve(
        &mut self,
        mut search: Search,
        generations: &[Seeds],
    ) -> Result<(Point, Option<Slopes>), LabError> {
        let mut generation = search.ask();
        let (mut later, mut sum, mut weight) = (Vec::new(), &generation.centre * 0.0, 0.0);
        for (done, seeds) in generations.iter().enumerate() {
            let tried = self.try_points(("generation", done + 1), &generation.points, seeds)?;
            let loss = |it: &Observed| self.goal.loss(it.values.as_slice());
            search.tell(tried.iter().map(|it| it.as_ref().map_or(f64::MAX, loss)));
            generation = search.ask();
            if done >= generations.len() / 4 {
                later.push(tried.into_iter().flatten().collect());
            }
            if done >= generations.len() / 2 {
                sum += &generation.centre * seeds.count() as f64;
                weight += seeds.count() as f64;
            }
        }
        Ok((self.bench.snapped(&(sum / weight)), Slopes::fit(&later)))
    }

    fn aim(
        &mut self,
        mut best: Point,
        slopes: Option<Slopes>,
        rounds: &[Seeds],
    ) -> Result<Point, LabError> {
        let mut seen = Vec::new();
        for (number, seeds) in (1..).zip(rounds) {
            seen.extend(self.try_points(("round", number), std::slice::from_ref(&best), seeds)?);
            if let Some((slopes, known)) =
                slopes.as_ref().zip(Observed::mean(seen.iter().flatten()))
            {
                let snap = |key: usize, share: f64| self.bench.axes[key].snap(share);
                best = slopes.step(&best, &known, snap, |it| self.goal.loss(it));
            }
        }
        Ok(best)
    }

    /// `None` for a point at which some metric had no rows.
    fn try_points(
        &mut self,
        (stage, number): (&str, usize),
        points: &[Point],
        seeds: &Seeds,
    ) -> Result<Vec<Option<Observed>>, LabError> {
        self.session.watcher.status(&|| format!("{stage} {number}"));
        let before = self.bench.variants as usize;
        let samples = self.bench.measure(&mut self.session, points, seeds)?;
        let ways = (self.bench.variants as usize - before) / points.len();
        let observe = |(place, (point, samples)): (usize, (&Point, &Vec<Sample>))| {
            let values: Option<Vec<f64>> = samples.iter().map(Sample::value).collect();
            let labels = [
                ("stage", json!(stage)),
                ("number", json!(number)),
                ("variant", json!(before + place * ways + 1)),
            ];
            let mut record: Record =
                labels.into_iter().map(|(name, it)| (name.to_owned(), it)).collect();
            record.extend(self.bench.values(point));
            record.insert("games".into(), json!(seeds.count() * ways as u64));
            record.extend(
                self.bench
                    .metrics
                    .iter()
                    .zip(samples)
                    .map(|(metric, it)| (metric.to_string(), json!(it.value()))),
            );
            record.insert("loss".into(), json!(values.as_ref().map(|it| self.goal.loss(it))));
            self.course.push(record);
            Some(Observed {
                point: self.bench.snapped(point),
                values: values?.into(),
                seeds: seeds.count() as f64,
            })
        };
        Ok(points.iter().zip(&samples).enumerate().map(observe).collect())
    }
}
