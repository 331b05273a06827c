use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use casus::explain::AskError;
use casus::lab::Rows;
use casus::replay::{Names, Replay};
use miette::Diagnostic;
use serde::Serialize;

use super::{Failure, Output};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Tell the game's story.
    Show { file: PathBuf },
    /// Print every event as a line of JSON; with --json, as one list.
    Events { file: PathBuf },
    /// Play the game again, and check every turn against the file.
    Verify { file: PathBuf },
    /// Print the game's whole scenario, as a file that can be run.
    Scenario { file: PathBuf },
}

impl Command {
    pub fn execute(self, out: &mut Output) -> Result<(), Failure> {
        let (Self::Show { file }
        | Self::Events { file }
        | Self::Verify { file }
        | Self::Scenario { file }) = &self;
        let replay = read(file)?;
        let log = &replay.log;
        match &self {
            Self::Show { .. } => out.print(&Rows::from_log(log), log),
            Self::Events { .. } => {
                let mut lines = log.events().map(|(turn, event)| log.names.describe(turn, event));
                if out.is_json() {
                    return out.print(&lines.collect::<Vec<_>>(), "");
                }
                Ok(lines.try_for_each(|line| {
                    serde_json::to_writer(&mut *out, &line).map_err(io::Error::from)?;
                    writeln!(out)
                })?)
            }
            Self::Verify { .. } => {
                replay.verify().map_err(|error| Failure::Failed(naming(file, &error)))?;
                let (turns, hash) = (replay.hashes.len() - 1, format!("{:016x}", log.hash));
                out.print(
                    &serde_json::json!({ "verified": true, "turns": turns, "hash": hash }),
                    format!(
                        "{}: all {turns} turns play out as recorded, to hash {hash}.",
                        file.display()
                    ),
                )
            }
            Self::Scenario { .. } => {
                let document = serde_json::json!({ "build": replay.build, "seed": log.seed, "scenario": replay.config });
                out.print(&document, &replay.config)
            }
        }
    }
}

pub fn read(file: &Path) -> Result<Replay, Failure> {
    Replay::read(file).map_err(|error| Failure::BadInput(naming(file, &error)))
}

/// Prints the answer to a question about a replay.
pub fn answer(
    out: &mut Output,
    file: &Path,
    names: &Names,
    answer: Result<impl Serialize + Display, AskError>,
) -> Result<(), Failure> {
    match answer {
        Ok(report) => out.print(&names.to_json(&report), report),
        Err(error @ AskError::Mismatch(_)) => Err(Failure::Failed(naming(file, &error))),
        Err(error) => Err(Failure::BadInput(naming(file, &error))),
    }
}

fn naming(file: &Path, error: &dyn Diagnostic) -> miette::Report {
    let help = error.help().map(|it| it.to_string()).unwrap_or_default();
    miette::miette!(help = help, "{}: {error}", file.display())
}
