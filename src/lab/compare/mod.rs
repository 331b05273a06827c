//! Is a change better? Baseline and candidate play the same seeds until a test can say.

mod batches;
pub mod course;
pub mod sequential;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use sequential::{Contrast, Effect, Judgement, MIN_SEEDS, Test};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::error::{LabError, refusal};
use super::folder::{Command, Manifest};
use super::sample::total;
use super::session::Session;
use super::statistics::ClusteredMean;
use super::subject::{Subject, seating, seating_named, seed_by_seed};
use super::{Aggregate, Desk, Findings, Metric, Rows, Seeds, Variant, Workers};
use crate::scenario::{Change, Recipe};

pub(super) const WIN_RATE: &str = "mean(civs.won)";

const SIDE_EFFECTS: [&str; 8] = [
    WIN_RATE,
    "mean(games.wars)",
    "sum(civs.wars_declared)",
    "mean(wars.length)",
    "sum(civs.production_lost)",
    "sum(civs.production_wasted)",
    "sum(civs.tribute_paid)",
    "sum(civs.tribute_received)",
];

/// A metric that has had no row by this many games is taken to have none.
pub(super) const GAMES_TO_FIND_A_ROW: u64 = 2000;

/// The question. What is left out takes its default.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Compare {
    /// Each is `KEY=VALUE`.
    pub changes: Vec<String>,
    pub change_file: Option<PathBuf>,
    /// `one`, `all` or a leader.
    pub subject: Option<String>,
    pub metric: Option<String>,
    /// More side effects to report.
    pub also: Vec<String>,
    pub lower_is_better: bool,
    pub margin: Option<f64>,
    pub error_rate: Option<f64>,
    /// Go on this far even with a verdict, for narrower intervals.
    pub min_games: Option<u64>,
    pub max_games: Option<u64>,
    pub seeds: Option<Seeds>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Comparison {
    #[serde(flatten)]
    pub judgement: Judgement,
    pub games: u64,
    /// Those whose games all came to an end.
    pub seeds: u64,
    pub metric: Metric,
    #[serde(rename = "for")]
    pub subject: Subject,
    pub changes: Vec<String>,
    pub lower_is_better: bool,
    pub error_rate: f64,
    pub side_effects: Vec<SideEffect>,
    /// The share of the candidate's games that ended in the very state of the baseline's.
    pub unchanged_games: Option<f64>,
    /// How many times the games two unrelated samples would take for as narrow an interval.
    pub pairing_saving: Option<f64>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct SideEffect {
    pub metric: Metric,
    #[serde(flatten)]
    pub effect: Effect,
}

/// A checked question.
struct Trial {
    changes: Vec<String>,
    subject: Subject,
    /// The one that is tested, and then the side effects.
    metrics: Vec<Metric>,
    test: Test,
}

impl Compare {
    pub const MAX_GAMES: u64 = 100_000;

    pub fn run(
        &self,
        recipe: &Recipe,
        workers: &mut dyn Workers,
        desk: Desk,
    ) -> Result<Findings<Comparison>, LabError> {
        let mut changes =
            self.change_file.as_ref().map_or(Ok(Vec::new()), |it| recipe.changes_in(it))?;
        for text in &self.changes {
            changes.push(Change::parse("--change", text)?);
        }
        if changes.is_empty() {
            let help = "give --change KEY=VALUE, a --change-file with values in it, or two batches \
                        as --baseline and --candidate";
            return Err(refusal("there is no change to compare", help));
        }
        let (before, after) = (recipe.config(&[])?.resolved(), recipe.config(&changes)?.resolved());
        let named = self.subject.as_ref().map(|it| Subject::named(it, &before)).transpose()?;
        let subject = named.unwrap_or_else(|| Subject::implied(&changes, &before));
        let ways = subject.given(&changes, &before)?;
        let recipe = seating(recipe, subject.leader())?;
        let trial =
            self.trial(changes.iter().map(Change::option).collect(), subject, &[&before, &after])?;
        let recipe =
            &seating_named(&recipe, changes.iter().map(|it| &it.key), &trial.metrics, &before);
        let variants = (1..).zip([Vec::new()].into_iter().chain(ways));
        let variants: Vec<_> = variants
            .map(|(number, it)| Variant::new(number, recipe, &it))
            .collect::<Result<_, _>>()?;
        let seeds = self.seeds.clone().unwrap_or_else(Seeds::plenty);
        let manifest = Manifest::new(Command::Compare, recipe, variants[0].config(), &seeds);
        let seeds = within(&seeds, self.max_games.unwrap_or(Self::MAX_GAMES), variants.len())?;
        let question = json!({ "changes": trial.changes, "for": trial.subject });
        let manifest = manifest.asking(&question).measuring(&trial.measures());
        let session = Session::open(desk, workers, &manifest, None)?;
        trial.hold(session, &variants, &seeds, self.min_games.unwrap_or(0))
    }

    fn trial(
        &self,
        changes: Vec<String>,
        subject: Subject,
        configs: &[&Json],
    ) -> Result<Trial, LabError> {
        let error_rate = self.error_rate.unwrap_or(Test::default().error_rate);
        if !(1e-9..0.5).contains(&error_rate) {
            let help = "give a chance above 0 and under 0.5, such as 0.05 for 5%";
            return Err(refusal(format!("--error-rate cannot be {error_rate}"), help));
        }
        let mut metrics = vec![Metric::parse(self.metric.as_deref().unwrap_or(WIN_RATE), configs)?];
        subject.check_can_move(&metrics[0])?;
        let limit = if metrics[0].is_share() { 1.0 } else { f64::INFINITY };
        if let Some(margin) = self.margin.filter(|&it| !(it > 0.0 && it < limit)) {
            let help = "give the least difference that matters, in the metric's own units: 0.02 \
                        is two points of a win rate";
            return Err(refusal(format!("--margin cannot be {margin}"), help));
        }
        let usual = SIDE_EFFECTS.map(Metric::known).into_iter();
        // Over all civs, these two repeat another.
        let is_repeat = |it: &Metric| {
            subject == Subject::All
                && [SIDE_EFFECTS[2], SIDE_EFFECTS[7]].contains(&&*it.to_string())
        };
        let usual = usual.filter(|it| subject.check_can_move(it).is_ok() && !is_repeat(it));
        for metric in usual.map(Ok).chain(self.also.iter().map(|it| Metric::parse(it, configs))) {
            let metric = metric?;
            if !metrics.contains(&metric) {
                metrics.push(metric);
            }
        }
        let test = Test { error_rate, margin: self.margin, lower_is_better: self.lower_is_better };
        Ok(Trial { changes, subject, metrics, test })
    }
}

/// The first seeds, as many as fit in `max_games`.
fn within(seeds: &Seeds, max_games: u64, games_per_seed: usize) -> Result<Seeds, LabError> {
    match max_games / games_per_seed as u64 {
        0 => Err(refusal(
            format!("--max-games {max_games} is less than one seed's {games_per_seed} games"),
            format!("a verdict takes {} games or more", MIN_SEEDS * games_per_seed as u64),
        )),
        count => Ok(seeds.part(0..count)),
    }
}

/// One seed's values for a metric: from the baseline's game, and from the candidate's that follow it.
pub(super) fn paired(subject: &Subject, metric: &Metric, games: &[Rows]) -> [Vec<Vec<i64>>; 2] {
    let values = |rows: &Rows, way: usize| {
        let mut values = Vec::new();
        subject.gather(metric, rows, way, &mut values);
        values
    };
    let ways = || games[1..].iter().enumerate();
    [
        ways().map(|(way, _)| values(&games[0], way)).collect(),
        ways().map(|(way, it)| values(it, way)).collect(),
    ]
}

impl Trial {
    fn measures(&self) -> Json {
        json!({ "metrics": self.metrics, "test": self.test })
    }

    /// The first variant is the baseline.
    fn hold(
        self,
        mut session: Session,
        variants: &[Arc<Variant>],
        seeds: &Seeds,
        min_games: u64,
    ) -> Result<Findings<Comparison>, LabError> {
        let Self { changes, subject, mut metrics, test } = self;
        let mut contrasts: Vec<_> = metrics.iter().map(Contrast::of).collect();
        let (mut unpaired, mut unchanged) =
            ([ClusteredMean::default(); 2], ClusteredMean::default());
        let lacks_rows = |it: &Contrast, effect: Effect| {
            effect.difference.is_none() && it.seeds() * variants.len() as u64 >= GAMES_TO_FIND_A_ROW
        };
        session.play(
            seed_by_seed(variants, seeds.iter()),
            variants.len(),
            |_, games, watcher| {
                for (place, (metric, contrast)) in metrics.iter().zip(&mut contrasts).enumerate() {
                    let arms = paired(&subject, metric, games);
                    contrast.add_seed([&arms[0].concat(), &arms[1].concat()]);
                    for (arm, games) in unpaired.iter_mut().zip(&arms).filter(|_| place == 0) {
                        games.iter().for_each(|it| arm.add_cluster(total(it), it.len()));
                    }
                }
                let same = games[1..].iter().filter(|it| it.game.hash == games[0].game.hash);
                unchanged.add_hits(same.count(), games.len() - 1);
                let judgement @ Judgement { effect, .. } = test.judge(&contrasts[0]);
                if let Some([low, high]) = effect.interval {
                    watcher
                        .status(&|| format!("the difference is between {low:+.3} and {high:+.3}"));
                }
                let has_enough = contrasts[0].seeds() * games.len() as u64 >= min_games;
                match (has_enough && judgement.is_settled()) || lacks_rows(&contrasts[0], effect) {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                }
            },
        )?;
        let (metric, contrast) = (metrics.remove(0), contrasts.remove(0));
        let judgement = test.judge(&contrast);
        if lacks_rows(&contrast, judgement.effect) {
            let arm = if judgement.effect.baseline.is_none() { "baseline" } else { "candidate" };
            let problem = format!("in {} games, the {arm} had no row for {metric}", session.games);
            return Err(refusal(
                problem,
                "loosen its conditions, or count the rows with count(...)",
            ));
        }
        // Unrelated samples would put half of the games in each arm.
        let saving = || {
            let games_per_way = variants.len() as f64 / (variants.len() - 1) as f64;
            let unrelated =
                (unpaired[0].variance()? + unpaired[1].variance()?) * 2.0 / games_per_way;
            let paired = contrast.variance().filter(|&it| it > 1e-9 * unrelated)?;
            (metric.aggregate != Aggregate::Median).then_some(unrelated / paired)
        };
        let side_effect = |(metric, it): (Metric, &Contrast)| SideEffect {
            metric,
            effect: it.effect(test.stopping()),
        };
        let comparison = Comparison {
            judgement,
            games: session.games,
            seeds: contrast.seeds(),
            pairing_saving: saving(),
            metric,
            subject,
            changes,
            lower_is_better: test.lower_is_better,
            error_rate: test.error_rate,
            side_effects: metrics.into_iter().zip(&contrasts).map(side_effect).collect(),
            unchanged_games: unchanged.value(),
        };
        session.finish(comparison, &[])
    }
}
