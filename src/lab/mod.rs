//! Many games at once: batches, their tables and their statistics.

mod batch;
mod folder;
mod pace;
mod rows;
mod seeds;
mod statistics;
mod summary;

use std::sync::Arc;

pub use batch::{Failed, play_all};
pub use folder::Folder;
pub use pace::{LONG_WAR, LongestWar, Oscillation, PaceReport, RELAPSE_TURNS};
pub use rows::{CivRow, GameRow, Rows, WarRow};
pub use seeds::Seeds;
pub use statistics::Estimate;
pub use summary::{
    Attacks, GroupRate, RICHEST_START, Report, StepReport, Summary, WarShare, WinRate,
};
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
