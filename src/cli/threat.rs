use std::path::PathBuf;

use casus::explain::{Forecast, ThreatReport};
use clap::value_parser;

use super::replay::{answer, read};
use super::{Failure, Output};

#[derive(clap::Args)]
pub struct Threat {
    /// A replay, from `casus run --replay FILE`.
    file: PathBuf,
    /// The turn to look ahead from.
    #[arg(long, value_name = "T")]
    turn: i32,
    /// The leader, or the number of the seat, that may be attacked.
    #[arg(long, value_name = "A")]
    civ: String,
    /// Turns to look ahead, that one included.
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(i32).range(1..=10_000))]
    horizon: i32,
    /// Times to play those turns again with new luck. By default, from 50 to 500 by the size of the game.
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    continuations: Option<u32>,
}

impl Threat {
    pub fn execute(self, out: &mut Output) -> Result<(), Failure> {
        let replay = read(&self.file)?;
        let forecast = Forecast { horizon: self.horizon, continuations: self.continuations };
        answer(
            out,
            &self.file,
            &replay.log.names,
            ThreatReport::new(&replay, self.turn, &self.civ, forecast),
        )
    }
}
