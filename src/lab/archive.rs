//! A finished run's folder, for whoever looks at it afterwards.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::error::{LabError, refusal};
use super::folder::{
    Command, Manifest, Reader, Record, owned, read_summary, read_whole, replays, unreadable,
};
use super::{Findings, GameRow, Rows, command_line};
use crate::BUILD;
use crate::files::{Draft, WriteError, check_apart};
use crate::replay::Replay;
use crate::scenario::{Change, Recipe};

pub struct Archive {
    pub folder: PathBuf,
    pub manifest: Manifest,
    /// The changes that each number stands for, each as `KEY=VALUE`. A batch lists none.
    pub variants: BTreeMap<u32, Vec<String>>,
}

impl Archive {
    pub fn open(folder: &Path) -> Result<Self, LabError> {
        let (manifest, mut reader) = Reader::finished(folder)?;
        Ok(Self { folder: folder.to_owned(), manifest, variants: reader.variants()? })
    }

    /// A file to write what comes of the run to. It cannot be one of the run's own.
    pub fn draft(&self, path: &Path, replace: bool) -> Result<Draft, WriteError> {
        check_apart(path, owned(&self.folder, &self.manifest))?;
        Draft::begin(path, replace)
    }

    pub fn last_variant(&self) -> u32 {
        self.variants.keys().next_back().copied().unwrap_or(1)
    }

    fn changes(&self, variant: u32) -> Result<&[String], LabError> {
        let listed = self.variants.get(&variant).map(Vec::as_slice);
        listed.or((self.manifest.command == Command::Batch).then_some(&[])).ok_or_else(|| {
            let file = self.folder.join("variants.csv");
            refusal(
                format!("`{}` lacks variant {variant}", file.display()),
                "put the original back, or play that run again with --force",
            )
        })
    }

    fn reader(&self) -> Result<Reader, LabError> {
        Ok(Reader::finished(&self.folder)?.1)
    }

    /// Hands `take` each game that did not fail, in order, with its variant's number. The next
    /// games are read meanwhile.
    pub fn for_each_game(&self, mut take: impl FnMut(u32, &Rows) + Send) -> Result<(), LabError> {
        const AT_ONCE: usize = 32;
        let mut reader = self.reader()?;
        let mut games = reader.next_games(AT_ONCE)?;
        while !games.is_empty() {
            games.iter().try_for_each(|(variant, _)| self.changes(*variant).map(drop))?;
            games = rayon::in_place_scope(|scope| {
                scope.spawn(|_| games.iter().for_each(|(variant, rows)| take(*variant, rows)));
                reader.next_games(AT_ONCE)
            })?;
        }
        Ok(())
    }

    /// What the run found.
    pub fn findings<T: DeserializeOwned>(&self) -> Result<Findings<T>, LabError> {
        read_summary(&self.folder)
    }

    /// The points that a search tried, in order.
    pub fn search(&self) -> Result<Vec<Record>, LabError> {
        let path = self.folder.join("search.csv");
        let bytes = read_whole(&path).map_err(|error| unreadable(&path, &error))?;
        let rows: Result<_, _> = csv::Reader::from_reader(&*bytes).into_deserialize().collect();
        rows.map_err(|error| unreadable(&path, &error))
    }

    /// The replay of one game: the one that was kept, or else the game played again.
    /// The variant can be left out if only one played the seed.
    pub fn extract(&self, seed: u64, variant: Option<u32>) -> Result<Replay, LabError> {
        let (variant, row) = self.find(seed, variant)?;
        // Two games that went otherwise can end in one state, so the hash is not enough.
        let is_the_game = |it: &Replay| Rows::from_log(&it.log).game == row;
        if let Some(kept) =
            Replay::read(&replays::file(&self.folder, seed)).ok().filter(is_the_game)
        {
            return Ok(kept);
        }
        // Two batches that were compared each have a build and a config of their own.
        let (manifest, other) = (&self.manifest, &self.manifest.question["candidate"]);
        let (build, config) = match other["build"].as_str().filter(|_| variant == 2) {
            Some(build) => (build, &other["config"]),
            None => (manifest.build.as_str(), &manifest.config),
        };
        let words = self.changes(variant)?;
        let changes = words.iter().map(|it| Change::parse("variants.csv:", it));
        let recipe = Recipe::stored("the folder's scenario", config, &manifest.own_values)?;
        let config = recipe.config(&changes.collect::<Result<Vec<_>, _>>()?)?;
        let replay = Some(Replay::record(&config.into(), seed)).filter(is_the_game);
        replay.ok_or_else(|| self.unlike(seed, build, words))
    }

    fn unlike(&self, seed: u64, build: &str, changes: &[String]) -> LabError {
        let Manifest { scenario, set, .. } = &self.manifest;
        let help = match build == BUILD {
            true => format!(
                "if the folder is as its run wrote it, this plays the game from the original \
                 files: {} --seed {seed} --replay FILE",
                command_line(&["run", scenario], &[set, changes].concat())
            ),
            false => format!(
                "build {} played it and this is build {BUILD}; extract it with that one, or keep \
                 replays with `batch --replays`",
                build.escape_debug()
            ),
        };
        LabError::Unlike { problem: format!("seed {seed} does not play out as its row says"), help }
    }

    fn find(&self, seed: u64, variant: Option<u32>) -> Result<(u32, GameRow), LabError> {
        let (folder, mut games) = (self.folder.display(), self.reader()?.games_of(seed)?);
        let Some((&first, &last)) = games.keys().next().zip(games.keys().next_back()) else {
            return Err(refusal(
                format!("`{folder}` has no game with seed {seed}"),
                "games.csv lists its seeds",
            ));
        };
        let choices = match first == last {
            true => "leave out --variant".to_owned(),
            false => {
                format!("give --variant, from {first} to {last}; variants.csv says what each is")
            }
        };
        let variant = variant.or((first == last).then_some(first)).ok_or_else(|| {
            refusal(format!("{} variants in `{folder}` played seed {seed}", games.len()), &choices)
        })?;
        match games.remove(&variant) {
            Some(Ok(row)) => Ok((variant, row)),
            Some(Err(failed)) => Err(refusal(
                format!("the game of seed {seed} failed, so it has no replay: {}", failed.message),
                format!("to see that again: {}", failed.command),
            )),
            None => Err(refusal(
                format!("variant {variant} did not play seed {seed} in `{folder}`"),
                choices,
            )),
        }
    }
}
