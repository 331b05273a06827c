use casus::lab::{self, Seeds};
use casus::report::words::tuning::describe;

use super::lab::{FolderArgs, ThreadArgs};
use super::{Failure, Output, PlayArgs};

const EXAMPLES: &str = "\
Examples:
  casus tune --vary max_war_rand=20..600 --vary refuse_to_talk_war_threshold=2..30 \\
    --target 'mean(games.wars)=10' --target 'median(wars.length)=30' --out calm
  casus tune duel --vary leaders.Shaka.handicap.production_percent=70..130 --even Shaka,Gandhi
  casus tune duel --vary economy.settlers=1..10 --vary army.min_stack=2..12 --for one";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Tune {
    #[command(flatten)]
    scenario: PlayArgs,
    /// A key and the whole numbers that it may take. Repeatable.
    #[arg(long, value_name = "KEY=LOW..HIGH", required = true)]
    vary: Vec<String>,
    /// A value to aim at, as in 'mean(games.wars)=10'. Repeatable.
    #[arg(long, value_name = "METRIC=VALUE")]
    target: Vec<String>,
    /// Aim for these leaders to win equally often. They play in every game.
    #[arg(long, value_name = "LEADERS", value_delimiter = ',')]
    even: Vec<String>,
    /// Make this as high as it goes. With no goal at all, it is the changed civ's win rate.
    #[arg(long, value_name = "METRIC")]
    maximize: Option<String>,
    /// Make this as low as it goes.
    #[arg(long, value_name = "METRIC")]
    minimize: Option<String>,
    /// Who gets the values: one (a civ in each seat in turn), all, or a leader. By default it is
    /// one for a win rate, and else all.
    #[arg(long = "for", value_name = "WHO")]
    subject: Option<String>,
    /// Games to spend, a fifth of them on the check [default: 10000].
    #[arg(long, value_name = "N")]
    max_games: Option<u64>,
    /// Take the seeds from these, in order, as in 5001-9000. By default, from 1 on.
    #[arg(long)]
    seeds: Option<Seeds>,
    #[command(flatten)]
    folder: FolderArgs,
    #[command(flatten)]
    threads: ThreadArgs,
}

impl Tune {
    pub fn execute(self, out: &mut Output) -> Result<(), Failure> {
        let (recipe, mut threads) = (self.scenario.recipe()?, self.threads.start()?);
        let Self {
            vary,
            target: targets,
            even,
            maximize,
            minimize,
            subject,
            max_games,
            seeds,
            folder,
            ..
        } = self;
        let tune = lab::Tune { vary, targets, even, maximize, minimize, subject, max_games, seeds };
        let findings = folder.run(|desk| tune.run(&recipe, &mut threads, desk))?;
        let written = folder
            .path()
            .map(|it| format!("\nThe tuned scenario is {}.", it.join("tuned.ron").display()));
        let text = describe(&findings.report, &recipe.scenario) + &written.unwrap_or_default();
        folder.conclude(out, &findings, text)
    }
}
