use casus::lab::{self, Seeds, Shard};

use super::lab::{FolderArgs, ThreadArgs};
use super::{Failure, Output, ScenarioArgs, summary};

#[derive(clap::Args)]
pub struct Batch {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// One game for each seed, as in 1-1000 or 3,7,20-29.
    #[arg(long, default_value = "1-100")]
    seeds: Seeds,
    /// Play only this part of the games, as in 2/8, for `casus merge` to join.
    #[arg(long, value_name = "N/COUNT", requires = "out")]
    shard: Option<Shard>,
    #[command(flatten)]
    folder: FolderArgs,
    #[command(flatten)]
    threads: ThreadArgs,
}

impl Batch {
    pub fn execute(self, out: &mut Output) -> Result<(), Failure> {
        let (recipe, mut threads) = (self.scenario.recipe()?, self.threads.start()?);
        let batch = lab::Batch { seeds: self.seeds, shard: self.shard };
        let findings = self.folder.run(|desk| batch.run(&recipe, &mut threads, desk))?;
        let shard = batch.shard.map(|it| format!("shard {it} of ")).unwrap_or_default();
        let (games, tables) = (findings.report.games, summary::describe(&findings.report));
        let text = format!(
            "Played {games} of {}, {shard}seeds {}.\n\n{tables}",
            recipe.scenario, batch.seeds
        );
        self.folder.conclude(out, &findings, text)
    }
}
