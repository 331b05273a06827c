//! A batch's replays, each named by its seed.

use std::fs;
use std::path::{Path, PathBuf};

use super::{failed, write_whole};
use crate::lab::{LabError, refusal};
use crate::replay::Replay;

pub fn folder_in(run: &Path) -> PathBuf {
    run.join("replays")
}

pub fn file(run: &Path, seed: u64) -> PathBuf {
    folder_in(run).join(format!("{seed}.casus"))
}

/// The seeds that have a replay, or the draft of one.
pub fn seeds(run: &Path) -> impl Iterator<Item = u64> + use<> {
    let entries = fs::read_dir(folder_in(run)).into_iter().flatten().flatten();
    entries.filter_map(|entry| {
        let name = entry.file_name().into_string().ok()?;
        name.trim_end_matches(".part").strip_suffix(".casus")?.parse().ok()
    })
}

pub(in crate::lab) fn write(run: &Path, replay: &Replay) -> Result<(), LabError> {
    let seed = replay.log.seed;
    let bytes = replay.to_bytes().map_err(failed(&file(run, seed)))?;
    fs::create_dir_all(folder_in(run)).map_err(failed(&folder_in(run)))?;
    write_whole(&file(run, seed), bytes)
}

/// Does nothing where `from` has kept none for the seed.
pub(in crate::lab) fn copy(from: &Path, to: &Path, seed: u64) -> Result<(), LabError> {
    if !file(from, seed).exists() {
        return Ok(());
    }
    let replay = Replay::read(&file(from, seed)).map_err(|error| {
        refusal(
            format!("{}: {error}", file(from, seed).display()),
            "put the original back, or remove it",
        )
    })?;
    write(to, &replay)
}
