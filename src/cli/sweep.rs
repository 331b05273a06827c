use std::path::PathBuf;

use casus::lab;
use casus::report::words::sweep::describe;

use super::lab::{FolderArgs, SeedArgs, ThreadArgs};
use super::{Failure, Output, PlayArgs};

const EXAMPLES: &str = "\
Examples:
  casus sweep duel --vary peace.seek=500,1500,3000 --vary max_war_rand=25,100 --out grid
  casus sweep duel --vary peace.seek=500..3000 --vary army.min_stack=2..12 --samples 40
  casus sweep --from sets.csv --metric 'median(wars.length)' --seeds 1-200";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Sweep {
    #[command(flatten)]
    scenario: PlayArgs,
    /// A key and its values, as KEY=A,B,C or KEY=LOW..HIGH:STEP, or KEY=LOW..HIGH with --samples.
    /// Repeatable.
    #[arg(long, value_name = "KEY=VALUES")]
    vary: Vec<String>,
    /// Play a Latin hypercube of this many sets, in place of the whole grid.
    #[arg(long, value_name = "N")]
    samples: Option<u64>,
    /// Take the sets from a CSV file: a row of keys, and under it a row for each set.
    #[arg(long, value_name = "FILE.csv")]
    from: Option<PathBuf>,
    /// What to measure, as in 'median(wars.length)'. Repeatable. By default: wars, their length,
    /// captures, losses and tribute.
    #[arg(long)]
    metric: Vec<String>,
    #[command(flatten)]
    games: SeedArgs,
    #[command(flatten)]
    folder: FolderArgs,
    #[command(flatten)]
    threads: ThreadArgs,
}

impl Sweep {
    pub fn execute(self, out: &mut Output) -> Result<(), Failure> {
        let (recipe, mut threads) = (self.scenario.recipe()?, self.threads.start()?);
        let Self {
            vary,
            samples,
            from,
            metric: metrics,
            games: SeedArgs { seeds, shard },
            folder,
            ..
        } = self;
        let sweep = lab::Sweep { vary, samples, from, sets: None, metrics, seeds, shard };
        let findings = folder.run(|desk| sweep.run(&recipe, &mut threads, desk))?;
        let played = format!("Played {} games of {}", findings.report.games, recipe.scenario);
        let text = match shard {
            Some(shard) => format!("{played}, as shard {shard}. `casus merge` joins the shards."),
            None => {
                format!("{played}, on seeds {}.\n\n{}", sweep.seeds, describe(&findings.report))
            }
        };
        folder.conclude(out, &findings, text)
    }
}
