use std::path::PathBuf;

use casus::lab::Rows;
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
        let config = &self.scenario.recipe()?.into_config().map_err(Failure::bad_input)?.into();
        let log = match &self.replay {
            None => Log::play(config, self.seed),
            Some(path) => Replay::record_to(config, self.seed, path, self.force)?.log,
        };
        out.print(&Rows::from_log(&log), &log)
    }
}
