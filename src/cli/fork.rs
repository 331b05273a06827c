use std::path::PathBuf;

use casus::event;
use casus::files::Draft;
use casus::lab::{LabError, Seeds, WhatIf};
use casus::replay::{ForkError, Replay, Story};
use casus::report::words::shifts::{describe_many, describe_one};
use casus::text::counted;

use super::lab::{Bar, ThreadArgs, conclude};
use super::replay::{naming, read};
use super::{Failure, Output};

const EXAMPLES: &str = "\
Examples:
  casus replay fork game.casus --turn 120 --set peace.seek=600 --replay other.casus
  casus replay fork game.casus --turn 120 --seeds 1-1000
  casus replay fork game.casus --turn 120 --set leaders.Napoleon.max_war_rand=25 --seeds 1-1000";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("threads", |it| it.requires("seeds")))]
pub struct Fork {
    file: PathBuf,
    /// The first turn to play again.
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    turn: i32,
    /// Change a value from then on, as in peace.seek=1200. Repeatable.
    #[arg(long, alias = "change", value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// The last turn, in place of the game's.
    #[arg(long, value_name = "N")]
    turns: Option<u32>,
    /// Check the simulation's invariants after every turn. It is slow, and changes no game.
    #[arg(long)]
    check: bool,
    /// Go on once with the dice of this seed. By default the game keeps its own.
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Go on with the dice of each of these seeds, as in 1-1000: as the game was, and with the changes.
    #[arg(long, conflicts_with_all = ["seed", "replay"])]
    seeds: Option<Seeds>,
    /// One more outcome to report, as in 'mean(games.battles)'. Repeatable.
    #[arg(long)]
    metric: Vec<String>,
    /// Record the forked game in this file.
    #[arg(long, visible_alias = "out", value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Replace that file if it exists.
    #[arg(long, requires = "replay")]
    force: bool,
    #[command(flatten)]
    threads: ThreadArgs,
}

impl Fork {
    pub fn execute(self, out: &mut Output) -> Result<(), Failure> {
        let (mut replay, changes) = (read(&self.file)?, super::options(&self.set, self.turns));
        if self.check {
            replay = replay.checked().map_err(|it| Failure::Failed(naming(&self.file, &it)))?;
        }
        let question = WhatIf { turn: self.turn, changes, metrics: self.metric.clone() };
        match &self.seeds {
            Some(seeds) => self.many(out, &replay, &question, seeds),
            None => self.once(out, &replay, &question),
        }
    }

    fn once(&self, out: &mut Output, replay: &Replay, question: &WhatIf) -> Result<(), Failure> {
        let draft = self.replay.as_ref().map(|it| Draft::begin(it, self.force)).transpose()?;
        let (fork, forked) = question.once(replay, self.seed).map_err(|it| self.failure(it))?;
        draft.map_or(Ok(()), |it| fork.write(it))?;
        let story = Story { log: &fork.log, from: self.turn };
        out.print(
            &forked,
            format!("{}.\n\n{story}\n{}", self.heading(question), describe_one(&forked)),
        )
    }

    fn many(
        &self,
        out: &mut Output,
        replay: &Replay,
        question: &WhatIf,
        seeds: &Seeds,
    ) -> Result<(), Failure> {
        let mut threads = self.threads.start()?;
        let findings = question.many((replay, &self.file), seeds, &mut threads, &mut Bar::new());
        let findings = findings.map_err(|it| self.failure(it))?;
        let (futures, tables) =
            (counted(findings.report.futures as i64, "future"), describe_many(&findings.report));
        let pairs =
            if question.changes.is_empty() { "" } else { ", each played without the changes too" };
        conclude(
            out,
            &findings,
            format!(
                "{}: {futures}, on the dice of seeds {seeds}{pairs}.\n\n{tables}",
                self.heading(question)
            ),
        )
    }

    fn heading(&self, question: &WhatIf) -> String {
        let fork = event::Fork { changes: question.changes.clone(), seed: self.seed };
        format!("{} from turn {}, with {fork}", self.file.display(), self.turn)
    }

    fn failure(&self, error: LabError) -> Failure {
        match &error {
            _ if error.is_a_failed_check() => Failure::Failed(naming(&self.file, &error)),
            LabError::Fork(ForkError::Turn(_) | ForkError::Earlier(_)) => {
                Failure::BadInput(naming(&self.file, &error))
            }
            _ => error.into(),
        }
    }
}
