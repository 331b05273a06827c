//! Many parameter sets on the same seeds: a row for each, and which parameters matter.

mod ranking;
mod sets;
mod sheet;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use ranking::Replicates;
pub use ranking::{Influence, Trend};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use sets::{Set, Sets};

use super::axis::{Axis, cell};
use super::error::{LabError, refusal};
use super::folder::{Command, Manifest, Record, to_csv};
use super::session::Session;
use super::subject::{Subject, seating_named};
use super::{Desk, Findings, Job, Metric, Reading, Rows, Sample, Seeds, Shard, Variant, Workers};
use crate::scenario::{Change, Recipe};

const USUAL_METRICS: [&str; 5] = [
    "mean(games.wars)",
    "mean(wars.length)",
    "mean(games.cities_captured)",
    "sum(civs.production_lost)",
    "sum(civs.tribute_paid)",
];

/// The seeds are dealt into this many blocks, to see how much of a ranking is luck.
const BLOCKS: u64 = 10;

#[derive(Clone, Debug, Deserialize)]
pub struct Sweep {
    /// Each is `KEY=A,B,C`, `KEY=LOW..HIGH` or `KEY=LOW..HIGH:STEP`.
    pub vary: Vec<String>,
    /// Sets in a Latin hypercube, in place of the whole grid.
    pub samples: Option<u64>,
    /// A CSV file of sets, in place of `vary`.
    pub from: Option<PathBuf>,
    /// The sets themselves, each a value for some keys, in place of either.
    pub sets: Option<Vec<IndexMap<String, String>>>,
    pub metrics: Vec<String>,
    pub seeds: Seeds,
    pub shard: Option<Shard>,
}

/// What a sweep found. A shard has only its count of games.
#[derive(Debug, Serialize, Deserialize)]
pub struct Survey {
    pub games: u64,
    pub keys: Vec<String>,
    pub metrics: Vec<Metric>,
    /// A row for each set.
    pub table: Vec<Record>,
    pub ranking: Vec<Influence>,
}

pub(super) struct Plan {
    metrics: Vec<Metric>,
    sets: Sets,
}

impl Sweep {
    pub fn run(
        &self,
        recipe: &Recipe,
        workers: &mut dyn Workers,
        desk: Desk,
    ) -> Result<Findings<Survey>, LabError> {
        let (sets, config) = (self.sets(recipe)?, recipe.config(&[])?.resolved());
        let owners = Subject::owners(&sets.keys, &config);
        let usual =
            owners.iter().filter_map(Subject::win_rate).chain(USUAL_METRICS.map(str::to_owned));
        let texts = if self.metrics.is_empty() { usual.collect() } else { self.metrics.clone() };
        let plan = Plan::new(sets, &texts, &config)?;
        sets::check_size(plan.count(), plan.sets.keys.len() + 3 * plan.metrics.len())?;
        let recipe = &seating_named(recipe, &plan.sets.keys, &plan.metrics, &config);
        let games = Shard::places(self.shard, plan.count() * self.seeds.count());
        let own = games.start / self.seeds.count()..games.end.div_ceil(self.seeds.count());
        for set in &plan.sets.sets[own.start as usize..own.end as usize] {
            recipe.config(&plan.sets.changes(set))?;
            desk.watcher.pulse()?;
        }
        let manifest = Manifest::new(Command::Sweep, recipe, &recipe.config(&[])?, &self.seeds);
        let variant = |number, changes: &[Change]| {
            Variant::new(number, recipe, changes).expect("each set was checked")
        };
        let manifest = manifest.asking(&plan.sets).measuring(&plan.metrics).in_shard(self.shard);
        plan.survey(&manifest, variant, workers, desk)
    }

    fn sets(&self, recipe: &Recipe) -> Result<Sets, LabError> {
        let axes = Axis::parse_all(&self.vary)?;
        match (&axes[..], self.samples, &self.from, &self.sets) {
            ([], None, Some(file), None) => sheet::read(file, recipe),
            ([], None, None, Some(sets)) => Sets::listed(sets),
            ([_, ..], None, None, None) => Sets::grid(&axes),
            ([_, ..], Some(count), None, None) => {
                Sets::hypercube(&axes, count, self.seeds.ends()[0])
            }
            _ => Err(refusal(
                "a sweep takes its sets from one place",
                "give --vary KEY=A,B,C, or --vary KEY=LOW..HIGH with --samples N, or --from FILE.csv",
            )),
        }
    }
}

impl Plan {
    fn new(sets: Sets, texts: &[String], config: &Json) -> Result<Self, LabError> {
        let mut metrics = Vec::new();
        for text in texts {
            let metric = Metric::parse(text, &[config])?;
            if !metrics.contains(&metric) {
                metrics.push(metric);
            }
        }
        Ok(Self { metrics, sets })
    }

    pub fn of(manifest: &Manifest, folder: &Path) -> Result<Self, LabError> {
        let (sets, texts) =
            (Sets::deserialize(&manifest.question), Vec::deserialize(&manifest.measures));
        let is_whole = |it: &Sets| {
            !it.sets.is_empty() && it.sets.iter().all(|set| set.values.len() == it.keys.len())
        };
        let (sets, texts) = sets.ok().filter(is_whole).zip(texts.ok()).ok_or_else(|| {
            refusal(
                format!("the manifest in `{}` is damaged", folder.display()),
                "play that shard again",
            )
        })?;
        Self::new(sets, &texts, &manifest.config)
    }

    pub fn count(&self) -> u64 {
        self.sets.sets.len() as u64
    }

    /// Plays set after set, so that only one or two are in memory.
    pub fn survey(
        &self,
        manifest: &Manifest,
        variant: impl Fn(u32, &[Change]) -> Arc<Variant>,
        workers: &mut dyn Workers,
        desk: Desk,
    ) -> Result<Findings<Survey>, LabError> {
        let (seeds, count) = (&manifest.seeds, manifest.seeds.count());
        let places = Shard::places(manifest.shard, self.count() * count);
        let mut session = Session::open(desk, workers, manifest, Some(places.end - places.start))?;
        let jobs = (places.start / count..places.end.div_ceil(count)).flat_map(|set| {
            let variant =
                variant(set as u32 + 1, &self.sets.changes(&self.sets.sets[set as usize]));
            let own =
                seeds.part(places.start.saturating_sub(set * count)..places.end - set * count);
            own.into_seeds().map(move |seed| Job { variant: variant.clone(), seed })
        });
        let blocks = count.min(BLOCKS);
        let (mut results, mut tally) = (Vec::new(), Tally::new(&self.metrics, blocks));
        let mut close_up_to = |sets: u32, tally: &mut Tally| {
            while results.len() < sets as usize {
                results.push(std::mem::replace(tally, Tally::new(&self.metrics, blocks)).close());
            }
        };
        session.play(jobs, 1, |job, rows, _| {
            close_up_to(job.variant.number - 1, &mut tally);
            tally.add(&self.metrics, &rows[0], seeds.place_of(job.seed) % blocks);
            ControlFlow::Continue(())
        })?;
        close_up_to(self.count() as u32, &mut tally);
        let (games, keys, metrics) = (session.games, self.sets.keys.clone(), self.metrics.clone());
        if manifest.shard.is_some() {
            return session.finish(
                Survey { games, keys, metrics, table: Vec::new(), ranking: Vec::new() },
                &[],
            );
        }
        let rows = (1..).zip(&self.sets.sets).zip(&results);
        let named = self.sets.sets.iter().any(|it| it.name.is_some());
        let table: Vec<_> =
            rows.map(|((number, set), it)| self.record(number, set, named, it)).collect();
        let rank = |(place, metric): (usize, &Metric)| {
            let values: Vec<_> = results.iter().map(|it| it.metrics[place].1.clone()).collect();
            ranking::rank(metric, &self.sets, &values)
        };
        let ranking: Vec<_> = self.metrics.iter().enumerate().flat_map(rank).collect();
        let ranks: Vec<Record> = serde_json::from_value(json!(ranking)).expect("each is an object");
        let files = [("sweep.csv", to_csv(&table)), ("ranking.csv", to_csv(&ranks))];
        session.finish(Survey { games, keys, metrics, table, ranking }, &files)
    }

    fn record(&self, number: u32, set: &Set, named: bool, result: &Measured) -> Record {
        let mut record = Record::from_iter([("variant".to_owned(), number.into())]);
        record.extend(named.then(|| ("name".to_owned(), json!(set.name))));
        let values = set.values.iter().map(|it| it.as_deref().map(cell).unwrap_or_default());
        record.extend(self.sets.keys.iter().cloned().zip(values));
        record.insert("games".to_owned(), result.games.into());
        for (metric, (Reading { value, interval }, _)) in self.metrics.iter().zip(&result.metrics) {
            record.extend([
                (metric.to_string(), json!(value)),
                (format!("{metric} low"), json!(interval.map(|it| it[0]))),
                (format!("{metric} high"), json!(interval.map(|it| it[1]))),
            ]);
        }
        record
    }
}

/// One set's games so far. Each metric has all the seeds, and then all but each block.
struct Tally {
    games: u64,
    samples: Vec<Vec<Sample>>,
}

struct Measured {
    games: u64,
    metrics: Vec<(Reading, Option<Replicates>)>,
}

impl Tally {
    fn new(metrics: &[Metric], blocks: u64) -> Self {
        let copies = if blocks > 1 { blocks as usize + 1 } else { 1 };
        Self { games: 0, samples: metrics.iter().map(|it| vec![Sample::of(it); copies]).collect() }
    }

    fn add(&mut self, metrics: &[Metric], rows: &Rows, block: u64) {
        self.games += 1;
        for (metric, samples) in metrics.iter().zip(&mut self.samples) {
            let mut values = Vec::new();
            metric.gather(rows, None, &mut values);
            let kept = (0..).zip(samples).filter(|(place, _)| *place != block + 1);
            kept.for_each(|(_, it)| it.add_seed(&values));
        }
    }

    fn close(self) -> Measured {
        let close = |it: &Vec<Sample>| (it[0].reading(), it.iter().map(Sample::value).collect());
        Measured { games: self.games, metrics: self.samples.iter().map(close).collect() }
    }
}
