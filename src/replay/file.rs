//! The bytes of a replay: a header, then MessagePack with field names, compressed by zstd.

use std::marker::PhantomData;
use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};
use xxhash_rust::xxh3::xxh3_64;

use super::{Log, Replay};
use crate::Config;
use crate::event::{Event, MapPicture};
use crate::files::{self, Draft, WriteError};
use crate::scenario::start::MAX_SIDE;
use crate::text::abridged;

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

/// A list that is refused by its stated length, before any of it is read.
pub(super) fn at_most<'de, const MOST: usize, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    struct List<T>(usize, PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
        type Value = Vec<T>;

        fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
            write!(out, "a list of at most {}", self.0)
        }

        fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Vec<T>, A::Error> {
            match items.size_hint() {
                Some(length) if length > self.0 => Err(de::Error::invalid_length(length, &self)),
                _ => Vec::deserialize(SeqAccessDeserializer::new(items)),
            }
        }
    }

    deserializer.deserialize_seq(List(MOST, PhantomData))
}

impl Replay {
    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let plain = rmp_serde::to_vec_named(self).map_err(io::Error::other)?;
        if plain.len() as u64 > MAX_BYTES {
            return Err(files::too_large(MAX_BYTES));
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
        let damaged = |why: &str| ReadError::Damaged(abridged(why));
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
        let plain = files::read_within(zstd::Decoder::with_buffer(body)?, MAX_BYTES);
        let plain = plain.map_err(|error| damaged(&format!("uncompressed, {error}")))?;
        let replay: Self =
            rmp_serde::from_slice(&plain).map_err(|error| damaged(&error.to_string()))?;
        replay.log.flaw().map_or(Ok(replay), |it| Err(damaged(it)))
    }

    pub fn read(path: &Path) -> Result<Self, ReadError> {
        Self::from_bytes(&files::read(path, MAX_BYTES)?)
    }
}

impl Log {
    /// What no game could have left, and its readers count on.
    fn flaw(&self) -> Option<&'static str> {
        let is_whole = |map: &MapPicture| {
            [map.width, map.height].iter().all(|&it| (1..=MAX_SIDE as i32).contains(&it))
                && [map.terrain.len(), map.special.len()] == [(map.width * map.height) as usize; 2]
        };
        if self.turns.is_empty() {
            return Some("it has no turns");
        }
        let is_torn = self.events().any(|(_, it)| matches!(it, Event::Map(map) if !is_whole(map)));
        is_torn.then_some("its map is not of the size that it states")
    }
}
