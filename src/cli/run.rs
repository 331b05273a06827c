use std::path::PathBuf;

use casus::lab::{Rows, command_line, guarded};
use casus::replay::{Log, Replay};

use super::{Failure, Output, PlayArgs};

#[derive(clap::Args)]
pub struct Run {
    #[command(flatten)]
    scenario: PlayArgs,
    /// The same seed always gives the same game.
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Record the game in this file.
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Replace the replay file if it exists.
    #[arg(long)]
    force: bool,
}

impl Run {
    pub fn execute(self, out: &mut Output) -> Result<(), Failure> {
        let (recipe, seed) = (self.scenario.recipe()?, self.seed);
        let command = command_line(&["run", &recipe.scenario], &recipe.options);
        let config = &recipe.into_config().map_err(Failure::bad_input)?.into();
        let played = guarded(|| match &self.replay {
            None => Ok(Log::play(config, seed)),
            Some(path) => Replay::record_to(config, seed, path, self.force).map(|it| it.log),
        });
        let log = played.map_err(|message| {
            Failure::bug(
                &format!("the game failed: {message}"),
                &format!("{command} --seed {seed}"),
            )
        })??;
        out.print(&Rows::from_log(&log), &log)
    }
}
