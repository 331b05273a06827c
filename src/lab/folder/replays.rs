//! A batch's replays, each named by its seed.

use std::fs;
use std::path::{Path, PathBuf};

use super::{failed, read_whole, write_whole};
use crate::lab::{LabError, refusal};
use crate::replay::{ReadError, Replay};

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
    put(run, seed, &replay.to_bytes().map_err(failed(&file(run, seed)))?)
}

/// Does nothing where `from` has kept none for the seed.
pub(in crate::lab) fn copy(from: &Path, to: &Path, seed: u64) -> Result<(), LabError> {
    if !file(from, seed).exists() {
        return Ok(());
    }
    let read = || -> Result<_, ReadError> {
        let bytes = read_whole(&file(from, seed))?;
        Replay::from_bytes(&bytes).map(|_| bytes)
    };
    let bytes = read().map_err(|error| {
        refusal(
            format!("{}: {error}", file(from, seed).display()),
            "put the original back, or remove it",
        )
    })?;
    put(to, seed, &bytes)
}

fn put(run: &Path, seed: u64, bytes: &[u8]) -> Result<(), LabError> {
    fs::create_dir_all(folder_in(run)).map_err(failed(&folder_in(run)))?;
    write_whole(&file(run, seed), bytes)
}
