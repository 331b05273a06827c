use std::path::{Path, PathBuf};

use casus::lab::{self, Comparison, Seeds};
use casus::report::words::comparison::{describe, for_whom};

use super::lab::{FolderArgs, ThreadArgs};
use super::{Failure, Output, PlayArgs};

const EXAMPLES: &str = "\
Examples:
  casus compare duel --change army.min_stack=8
  casus compare --change max_war_rand=25 --for Montezuma
  casus compare --change peace.seek=800 --for all --metric 'mean(wars.length)' --lower-is-better
  casus compare --baseline old --candidate new --for Shaka";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Compare {
    #[command(flatten)]
    scenario: PlayArgs,
    /// A value that the candidate has and the baseline does not. Repeatable.
    #[arg(long, value_name = "KEY=VALUE")]
    change: Vec<String>,
    /// A scenario file that holds only such values.
    #[arg(long, value_name = "FILE")]
    change_file: Option<PathBuf>,
    /// Who gets the change: one (a civ in each seat in turn), all, or a leader. By default it is
    /// one, where the keys allow.
    #[arg(long = "for", value_name = "WHO")]
    subject: Option<String>,
    /// What to judge by, as in 'mean(games.wars)'. By default, the changed civ's win rate.
    #[arg(long)]
    metric: Option<String>,
    /// One more side effect to report. Repeatable.
    #[arg(long, value_name = "METRIC")]
    also: Vec<String>,
    /// Count a fall in the metric as better.
    #[arg(long)]
    lower_is_better: bool,
    /// The least difference that matters. By default 0.02 for a share, or else 5% of the baseline.
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    margin: Option<f64>,
    /// The chance of a wrong verdict [default: 0.05].
    #[arg(long, value_name = "CHANCE")]
    error_rate: Option<f64>,
    /// Play at least this many games, for narrower intervals than a verdict needs.
    #[arg(long, value_name = "N", conflicts_with = "baseline")]
    min_games: Option<u64>,
    /// Stop undecided after this many games [default: 100000].
    #[arg(long, value_name = "N")]
    max_games: Option<u64>,
    /// Take the seeds from these, in order, as in 5001-9000. By default, from 1 on.
    #[arg(long)]
    seeds: Option<Seeds>,
    /// Pair two finished batches, such as those of two builds: the one without the change.
    #[arg(long, value_name = "DIR", requires = "candidate")]
    #[arg(conflicts_with_all = ["scenario", "set", "turns", "check", "change", "change_file", "threads"])]
    baseline: Option<PathBuf>,
    /// The batch with the change.
    #[arg(long, value_name = "DIR", requires = "baseline")]
    candidate: Option<PathBuf>,
    #[command(flatten)]
    folder: FolderArgs,
    #[command(flatten)]
    threads: ThreadArgs,
}

impl Compare {
    pub fn execute(self, out: &mut Output) -> Result<(), Failure> {
        let compare = lab::Compare {
            changes: self.change,
            change_file: self.change_file,
            subject: self.subject,
            metric: self.metric,
            also: self.also,
            lower_is_better: self.lower_is_better,
            margin: self.margin,
            error_rate: self.error_rate,
            min_games: self.min_games,
            max_games: self.max_games,
            seeds: self.seeds,
        };
        let (findings, heading) = if let Some((old, new)) = self.baseline.zip(self.candidate) {
            let findings = self.folder.run(|desk| compare.of_batches([&old, &new], desk))?;
            let heading = between(&old, &new, &findings.report.changes);
            (findings, heading)
        } else {
            let (recipe, mut threads) = (self.scenario.recipe()?, self.threads.start()?);
            let findings = self.folder.run(|desk| compare.run(&recipe, &mut threads, desk))?;
            let Comparison { changes, subject, .. } = &findings.report;
            let heading =
                format!("{}{}, in {}.", changes.join(", "), for_whom(subject), recipe.scenario);
            (findings, heading)
        };
        let text = format!("{heading}\n\n{}", describe(&findings.report));
        self.folder.conclude(out, &findings, text)
    }
}

fn between(old: &Path, new: &Path, changes: &[String]) -> String {
    const LISTED: usize = 6;
    let mut lines: Vec<_> = changes.iter().take(LISTED).map(|it| format!("{it:.100}")).collect();
    match changes.len() {
        0 => lines.push("nothing in the build or the scenario".to_owned()),
        1..=LISTED => {}
        count => lines.push(format!("and {} more, which --json lists", count - LISTED)),
    }
    format!("From {} to {}, this changed:\n  {}", old.display(), new.display(), lines.join("\n  "))
}
