use casus::lab::{self, replays};
use casus::report::words::batch::describe;
use casus::text::counted;

use super::lab::{FolderArgs, SeedArgs, ThreadArgs};
use super::{Failure, Output, PlayArgs};

#[derive(clap::Args)]
pub struct Batch {
    #[command(flatten)]
    scenario: PlayArgs,
    #[command(flatten)]
    games: SeedArgs,
    /// Keep replays in DIR/replays: of `all` games, or of those with a row that meets a condition,
    /// as in 'games.wars>25' or 'wars[length>100,ending=tribute]'. Repeatable: any one will do.
    #[arg(long, alias = "keep-replays", value_name = "WHICH", requires = "out")]
    #[arg(num_args = 0..=1, default_missing_value = "all")]
    replays: Vec<String>,
    #[command(flatten)]
    folder: FolderArgs,
    #[command(flatten)]
    threads: ThreadArgs,
}

impl Batch {
    pub fn execute(self, out: &mut Output) -> Result<(), Failure> {
        let (recipe, mut threads) = (self.scenario.recipe()?, self.threads.start()?);
        let SeedArgs { seeds, shard } = self.games;
        let batch = lab::Batch { seeds, shard, replays: self.replays };
        let findings = self.folder.run(|desk| batch.run(&recipe, &mut threads, desk))?;
        let shard = shard.map(|it| format!("shard {it} of ")).unwrap_or_default();
        let (games, tables) =
            (counted(findings.report.games as i64, "game"), describe(&findings.report));
        let kept =
            self.folder.path().filter(|_| !batch.replays.is_empty()).map(
                |run| match replays::seeds(run).count() {
                    0 => "\nNo game met the conditions for a replay.".to_owned(),
                    count => format!(
                        "\n{} holds {}.",
                        replays::folder_in(run).display(),
                        counted(count as i64, "replay")
                    ),
                },
            );
        let text = format!(
            "Played {games} of {}, {shard}seeds {}.\n\n{tables}{}",
            recipe.scenario,
            batch.seeds,
            kept.unwrap_or_default()
        );
        self.folder.conclude(out, &findings, text)
    }
}
