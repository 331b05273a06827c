//! The bytes of a replay: a header, then MessagePack with field names, compressed by zstd.

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::Replay;
use crate::Config;
use crate::files::{Draft, WriteError};

/// The newest replay format. The list only grows, and each has a fixture in `replays/formats/`.
///
/// 1. The first.
pub const FORMAT: u32 = 1;

const MAGIC: &[u8; 8] = b"CASUSRPL";
const MAX_BYTES: u64 = 256 << 20;
/// The lowest at which the busiest `standard` games stay under 150 kB.
const COMPRESSION_LEVEL: i32 = 6;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum ReadError {
    #[error("it cannot be read: {0}")]
    #[diagnostic(help("check the path; `casus run --replay FILE` writes a replay"))]
    Io(#[from] io::Error),
    #[error("it is not a replay")]
    #[diagnostic(help("`casus run --replay FILE` writes one"))]
    NotAReplay,
    #[error("it is in replay format {0}, and this build reads up to format {FORMAT}")]
    #[diagnostic(help("update casus; if no newer release wrote it, the file is damaged"))]
    Newer(u32),
    #[error("it is damaged: {0}")]
    #[diagnostic(help("copy it again, or play its seed again with `casus run --replay FILE`"))]
    Damaged(String),
}

fn too_large() -> io::Error {
    io::Error::other(format!("a replay holds at most {} MiB uncompressed", MAX_BYTES >> 20))
}

impl Replay {
    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let plain = rmp_serde::to_vec_named(self).map_err(io::Error::other)?;
        if plain.len() as u64 > MAX_BYTES {
            return Err(too_large());
        }
        let body = zstd::bulk::compress(&plain, COMPRESSION_LEVEL)?;
        Ok([&MAGIC[..], &FORMAT.to_le_bytes(), &xxh3_64(&body).to_le_bytes(), &body].concat())
    }

    /// Plays a game and writes its replay. A path that is taken is refused before the game.
    pub fn record_to(
        config: &Arc<Config>,
        seed: u64,
        path: &Path,
        replace: bool,
    ) -> Result<Self, WriteError> {
        let draft = Draft::begin(path, replace)?;
        let replay = Self::record(config, seed);
        replay.write(draft).map(|()| replay)
    }

    pub fn write(&self, draft: Draft) -> Result<(), WriteError> {
        let bytes =
            self.to_bytes().map_err(|error| WriteError::Io(draft.path().to_owned(), error))?;
        draft.finish_with(&bytes)?;
        tracing::info!(bytes = bytes.len(), "wrote the replay");
        Ok(())
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReadError> {
        let damaged = |why: &str| ReadError::Damaged(why.to_owned());
        let rest = bytes.strip_prefix(MAGIC).ok_or(ReadError::NotAReplay)?;
        let (format, rest) = rest.split_first_chunk().ok_or_else(|| damaged("it is cut short"))?;
        match u32::from_le_bytes(*format) {
            0 => return Err(damaged("it names no format")),
            1..=FORMAT => {}
            newer => return Err(ReadError::Newer(newer)),
        }
        let (checksum, body) =
            rest.split_first_chunk().ok_or_else(|| damaged("it is cut short"))?;
        if u64::from_le_bytes(*checksum) != xxh3_64(body) {
            return Err(damaged("its checksum is wrong, so it was cut short or changed"));
        }
        let plain = read_within_limit(zstd::Decoder::with_buffer(body)?)?;
        let replay: Self =
            rmp_serde::from_slice(&plain).map_err(|error| damaged(&error.to_string()))?;
        if replay.log.turns.is_empty() { Err(damaged("it has no turns")) } else { Ok(replay) }
    }

    pub fn read(path: &Path) -> Result<Self, ReadError> {
        // The magic comes first, so that a huge file of another kind is refused unread.
        let mut file = std::fs::File::open(path)?;
        let mut magic = Vec::new();
        file.by_ref().take(MAGIC.len() as u64).read_to_end(&mut magic)?;
        if magic != MAGIC {
            return Err(ReadError::NotAReplay);
        }
        Self::from_bytes(&read_within_limit(magic.chain(file))?)
    }
}

fn read_within_limit(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES { Err(too_large()) } else { Ok(bytes) }
}
