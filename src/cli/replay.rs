use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use casus::explain::AskError;
use casus::lab::{Archive, Rows};
use casus::replay::{Diff, Log, Names, Replay, State};
use miette::Diagnostic;
use serde::Serialize;

use super::fork::Fork;
use super::output::FileArgs;
use super::{Failure, Output};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Tell the game's story, or give its state on one turn.
    Show {
        file: PathBuf,
        /// Give the state that this turn's decisions saw.
        #[arg(long, value_name = "T", allow_negative_numbers = true)]
        turn: Option<i32>,
    },
    /// Write a page that plays the game on its map, offline.
    View {
        file: PathBuf,
        #[command(flatten)]
        page: FileArgs,
    },
    /// Print every event as a line of JSON; with --json, as one list.
    Events { file: PathBuf },
    /// Play the game again, and check every turn against the file.
    Verify { file: PathBuf },
    /// Name the first turn and event where two games part. The status is 1 if they do.
    Diff {
        /// A replay.
        first: PathBuf,
        /// The replay to hold it against.
        second: PathBuf,
    },
    /// Go on from a turn with other parameters or dice, and say how the outcomes shift.
    Fork(Fork),
    /// Write the replay of one game of a batch, a sweep, a comparison or a search.
    Extract {
        /// A folder that `--out` wrote.
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// The row's `seed`.
        #[arg(long, value_name = "N")]
        seed: u64,
        /// The row's `variant`, where several played that seed.
        #[arg(long, value_name = "N")]
        variant: Option<u32>,
        #[command(flatten)]
        replay: FileArgs,
    },
    /// Print the game's whole scenario, as a file that can be run.
    Scenario { file: PathBuf },
}

impl Command {
    pub fn execute(self, out: &mut Output) -> Result<(), Failure> {
        match self {
            Self::Show { file, turn: None } => {
                let log = read(&file)?.log;
                out.print(&Rows::from_log(&log), &log)
            }
            Self::Show { file, turn: Some(turn) } => {
                let log = read(&file)?.log;
                answer(out, &file, &log.names, State::before(&log, turn).map_err(AskError::from))
            }
            Self::View { file, page } => {
                casus::report::write_viewer(&read(&file)?.log, &file, &page.out, page.force)?;
                out.wrote("the viewer", &page.out)
            }
            Self::Events { file } => events(out, &read(&file)?.log),
            Self::Verify { file } => verify(out, &file),
            Self::Diff { first, second } => {
                let diff = Diff::between([&read(&first)?, &read(&second)?]);
                out.print(&diff, &diff)?;
                if diff.same { Ok(()) } else { Err(Failure::Told) }
            }
            Self::Fork(fork) => fork.execute(out),
            Self::Extract { folder, seed, variant, replay } => {
                let archive = Archive::open(&folder)?;
                let draft = archive.draft(&replay.out, replay.force)?;
                archive.extract(seed, variant)?.write(draft)?;
                out.wrote(&format!("the game of seed {seed}"), &replay.out)
            }
            Self::Scenario { file } => scenario(out, &read(&file)?),
        }
    }
}

fn events(out: &mut Output, log: &Log) -> Result<(), Failure> {
    let mut lines = log.events().map(|(turn, event)| log.names.describe(turn, event));
    if out.is_json() {
        return out.print(&lines.collect::<Vec<_>>(), "");
    }
    Ok(lines.try_for_each(|line| {
        serde_json::to_writer(&mut *out, &line).map_err(io::Error::from)?;
        writeln!(out)
    })?)
}

fn verify(out: &mut Output, file: &Path) -> Result<(), Failure> {
    let replay = read(file)?;
    replay.verify().map_err(|error| Failure::Failed(naming(file, &error)))?;
    let (turns, hash) = (replay.log.last_turn(), format!("{:016x}", replay.log.hash));
    out.print(
        &serde_json::json!({ "verified": true, "turns": turns, "hash": hash }),
        format!("{}: all {turns} turns play out as recorded, to hash {hash}.", file.display()),
    )
}

fn scenario(out: &mut Output, Replay { build, config, log, .. }: &Replay) -> Result<(), Failure> {
    let forks = log.forks().into_iter().map(|(turn, it)| format!("from turn {turn} with {it}"));
    let notes = forks.map(|it| format!("// The recorded game was forked {}.\n", it.escape_debug()));
    let text = notes.collect::<String>() + config;
    out.print(&serde_json::json!({ "build": build, "seed": log.seed, "scenario": text }), &text)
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

pub fn naming(file: &Path, error: &dyn Diagnostic) -> miette::Report {
    let help = error.help().map(|it| it.to_string()).unwrap_or_default();
    miette::miette!(help = help, "{}: {error}", file.display())
}
