//! Many games at once: batches, sweeps, comparisons and searches, with their tables and statistics.

mod archive;
mod axis;
mod batch;
mod columns;
mod compare;
mod error;
mod folder;
mod keeper;
mod merge;
mod metric;
mod pace;
mod rows;
mod sample;
mod seeds;
mod session;
mod statistics;
mod subject;
mod summary;
mod sweep;
mod tally;
mod tune;
mod what_if;
mod workers;

use std::sync::Arc;

pub use archive::Archive;
pub use batch::Batch;
pub use columns::{Cell, Kind, Row};
pub use compare::course::{Course, Stage};
pub use compare::sequential::{Contrast, Effect, Judgement, MIN_SEEDS, Stopping, Test, Verdict};
pub use compare::{Compare, Comparison, SideEffect};
pub use error::LabError;
pub(crate) use error::refusal;
pub use folder::{Command, FORMAT as RESULT_FORMAT, Manifest, Reader, Record, replays};
pub use merge::{Merged, merge};
pub use metric::{Aggregate, Metric};
pub use pace::{LONG_WAR, LongestWar, Oscillation, PaceReport, RELAPSE_TURNS};
pub use rows::{CivRow, Failed, GameRow, Played, Rows, StepRow, WarRow};
pub use sample::{Reading, Sample};
pub use seeds::{Seeds, Shard};
pub use session::{Desk, Findings, Watcher};
pub use statistics::Estimate;
pub use subject::Subject;
pub use summary::{
    Attacks, GroupRate, RICHEST_START, Report, StepReport, Summary, WarShare, WinRate,
};
pub use sweep::{Influence, Survey, Sweep, Trend};
pub use tune::{Goal, Hit, Tune, Tuning};
pub use what_if::{Forked, LeaderShift, Shift, Shifts, WhatIf};
pub use workers::{Job, Threads, Variant, Workers, command_line, guarded};
use xxhash_rust::xxh3::Xxh3;

use crate::Config;
use crate::scenario::shipped_scenarios;

/// One number for how this build plays: a hash of the tables of the first seeds of every shipped
/// scenario. A commit that changes no behaviour leaves it as it is.
pub fn fingerprint() -> u64 {
    const SEEDS: u64 = 20;
    let mut hash = Xxh3::new();
    for name in shipped_scenarios() {
        let config = Arc::new(Config::load(name, &[]).expect("a shipped scenario is valid"));
        for seed in 1..=SEEDS {
            hash.update(
                &serde_json::to_vec(&Rows::play(&config, seed)).expect("rows are plain data"),
            );
        }
    }
    hash.digest()
}
