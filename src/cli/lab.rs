//! What the commands that play many games share: their options, their progress bar and their end.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use casus::lab::{Desk, Failed, Findings, Job, LabError, Rows, Seeds, Shard, Threads, Watcher};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use super::{Failure, Output};

#[derive(clap::Args)]
pub struct ThreadArgs {
    /// Games to play at once; by default, one for each core. The results do not depend on it.
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
}

impl ThreadArgs {
    pub fn start(&self) -> Result<Threads, LabError> {
        Threads::new(self.threads)
    }
}

#[derive(clap::Args)]
pub struct SeedArgs {
    /// The seeds to play, as in 1-1000 or 3,7,20-29.
    #[arg(long, default_value = "1-100")]
    pub seeds: Seeds,
    /// Play only this part of the games, as in 2/8, for `casus merge` to join.
    #[arg(long, value_name = "N/COUNT", requires = "out")]
    pub shard: Option<Shard>,
}

#[derive(clap::Args)]
pub struct FolderArgs {
    /// Keep every game's rows in this folder. The same command again goes on where it stopped.
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Start afresh, in place of the run that the folder holds.
    #[arg(long, requires = "out")]
    force: bool,
}

impl FolderArgs {
    /// Runs `work` under a progress bar.
    pub fn run<T>(&self, work: impl FnOnce(Desk) -> Result<T, LabError>) -> Result<T, Failure> {
        Ok(work(Desk { out: self.out.as_deref(), force: self.force, watcher: &mut Bar::new() })?)
    }

    /// [`conclude`], with the place of the tables.
    pub fn conclude(
        &self,
        out: &mut Output,
        findings: &Findings<impl Serialize>,
        text: impl Display,
    ) -> Result<(), Failure> {
        let saved =
            self.out.as_ref().map(|path| format!("\nThe tables are in {}.", path.display()));
        conclude(out, findings, format!("{text}{}", saved.unwrap_or_default()))
    }

    pub fn path(&self) -> Option<&Path> {
        self.out.as_deref()
    }
}

/// Prints what a run found, and then fails if any of its games did.
pub fn conclude(
    out: &mut Output,
    findings: &Findings<impl Serialize>,
    text: impl Display,
) -> Result<(), Failure> {
    let printed = out.print(findings, text);
    let Some(Failed { seed, message, command }) = &findings.first_failure else {
        return printed;
    };
    let games = casus::text::counted(findings.failed as i64, "game");
    Err(Failure::bug(
        &format!("{games} failed and went uncounted, first on seed {seed}: {message}"),
        command,
    ))
}

pub struct Bar(ProgressBar);

impl Bar {
    pub fn new() -> Self {
        Self(ProgressBar::no_length().with_finish(ProgressFinish::AndClear))
    }
}

impl Watcher for Bar {
    fn begin(&mut self, games: Option<u64>) {
        let template = match games {
            Some(_) => "{wide_bar} {pos}/{len} games, {eta} left {msg}",
            None => "{spinner} {pos} games in {elapsed} {wide_msg}",
        };
        self.0.set_style(ProgressStyle::with_template(template).expect("a valid template"));
        self.0.reset();
        self.0.set_length(games.unwrap_or(0));
    }

    fn game(&mut self, _: &Job, _: Option<&Rows>, stored: bool) {
        self.0.inc(1);
        if stored {
            self.0.reset_eta();
        }
    }

    fn status(&mut self, words: &dyn Fn() -> String) {
        if !self.0.is_hidden() {
            self.0.set_message(format!("({})", words()));
        }
    }
}
