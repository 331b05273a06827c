use std::path::PathBuf;

use casus::files::{Draft, WriteError};
use casus::lab::Rows;
use casus::replay::{Log, Replay};

use super::{Failure, Output, ScenarioArgs};

#[derive(clap::Args)]
pub struct Run {
    #[command(flatten)]
    scenario: ScenarioArgs,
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
        let config = self.scenario.load()?;
        let log = match self.replay {
            None => Log::play(&config, self.seed),
            Some(path) => {
                let draft = Draft::begin(&path, self.force)?;
                let replay = Replay::record(&config, self.seed);
                let bytes = replay.to_bytes().map_err(|error| WriteError::Io(path, error))?;
                draft.finish_with(&bytes)?;
                tracing::info!(bytes = bytes.len(), "wrote the replay");
                replay.log
            }
        };
        out.print(&Rows::from_log(&log), &log)
    }
}
