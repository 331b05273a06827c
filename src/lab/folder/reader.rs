//! Reads a folder's tables back, a game at a time.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Take};
use std::path::{Path, PathBuf};

use csv::StringRecord;

use super::{Command, Manifest, SUMMARY, TABLES, read_summary, table_file};
use crate::lab::columns::Row;
use crate::lab::error::{LabError, refusal};
use crate::lab::rows::VariantRow;
use crate::lab::{CivRow, Failed, GameRow, Job, Played, Rows, StepRow, WarRow};

/// A variant's number and a seed.
type Key = (u32, u64);

pub struct Reader {
    games: Table<GameRow>,
    civs: Table<CivRow>,
    wars: Table<WarRow>,
    steps: Table<StepRow>,
    failures: Table<Failed>,
    variants: Table<VariantRow>,
    /// The highest variant taken so far.
    pub(super) last_variant: u32,
    /// The games that the summary counts and that are yet to be read.
    owed: u64,
}

#[derive(serde::Deserialize)]
struct Counts {
    games: u64,
    failed: u64,
}

impl Reader {
    /// Each file is that of one of [`TABLES`], with how much of it to read.
    pub(super) fn open(files: [(PathBuf, u64); 6]) -> Result<Self, LabError> {
        let [games, civs, wars, steps, failures, variants] = files;
        Ok(Self {
            games: Table::open(games)?,
            civs: Table::open(civs)?,
            wars: Table::open(wars)?,
            steps: Table::open(steps)?,
            failures: Table::open(failures)?,
            variants: Table::open(variants)?,
            last_variant: 0,
            owed: 0,
        })
    }

    /// A folder whose run has ended.
    pub fn finished(folder: &Path) -> Result<(Manifest, Self), LabError> {
        let manifest = Manifest::read(folder)?;
        if !folder.join(SUMMARY).exists() {
            let problem = format!("the run in `{}` has not finished", folder.display());
            return Err(refusal(problem, "give its command again, and it goes on to the end"));
        }
        let Counts { games, failed } = read_summary(folder)?;
        // Only a batch leaves the failed ones out of its count.
        let owed =
            games.saturating_sub(if manifest.command == Command::Batch { 0 } else { failed });
        let reader = Self::open(TABLES.map(|it| (table_file(folder, it), u64::MAX)))?;
        Ok((manifest, Self { owed, ..reader }))
    }

    pub fn is_spent(&self) -> bool {
        self.games.head.is_none() && self.failures.head.is_none()
    }

    /// Once its games are read, no row may be left of one that it lacks.
    pub(super) fn check_ended(&self) -> Result<(), LabError> {
        match self.owed > 0 || self.civs.head.is_some() {
            true => Err(self.games.damaged("it lacks some of the run's games")),
            false => Ok(()),
        }
    }

    /// The next game that did not fail, with its variant's number.
    pub fn next_rows(&mut self) -> Result<Option<(u32, Rows)>, LabError> {
        let Some(&(key, _)) = self.games.head.as_ref() else {
            return self.check_ended().map(|()| None);
        };
        self.owed = self.owed.saturating_sub(1);
        let game = self.games.advance()?.expect("it has a head");
        let (civs, wars) = (self.civs.rows_of(key)?, self.wars.rows_of(key)?);
        let steps = self.steps.rows_of(key)?;
        let scripted = [game.script_done, game.script_short, game.script_failed];
        self.civs.check_count(key, civs.len(), game.seats as u64)?;
        self.wars.check_count(key, wars.len(), game.wars.into())?;
        self.steps.check_count(key, steps.len(), scripted.map(u64::from).iter().sum())?;
        Ok(Some((key.0, Rows { game, civs, wars, steps })))
    }

    /// The next `count` of those, or all that are left.
    pub fn next_games(&mut self, count: usize) -> Result<Vec<(u32, Rows)>, LabError> {
        std::iter::from_fn(|| self.next_rows().transpose()).take(count).collect()
    }

    /// Each variant's changes. A batch lists none.
    pub(in crate::lab) fn variants(&mut self) -> Result<BTreeMap<u32, Vec<String>>, LabError> {
        let words = |(number, row): (u32, VariantRow)| {
            (number, shlex::split(&row.changes).unwrap_or_default())
        };
        self.variants.by_variant().map(|it| it.map(words)).collect()
    }

    /// The games of one seed by variant, without reading their other rows.
    pub(in crate::lab) fn games_of(
        mut self,
        seed: u64,
    ) -> Result<BTreeMap<u32, Result<GameRow, Failed>>, LabError> {
        let games =
            self.games.by_variant().filter(|it| it.as_ref().map_or(true, |it| it.1.seed == seed));
        let failures = self
            .failures
            .by_variant()
            .filter(|it| it.as_ref().map_or(true, |it| it.1.seed == seed));
        let games = games.map(|it| it.map(|(variant, row)| (variant, Ok(row))));
        games.chain(failures.map(|it| it.map(|(variant, row)| (variant, Err(row))))).collect()
    }

    /// The next game, which must be that of `job`.
    pub(in crate::lab) fn take(&mut self, job: &Job) -> Result<Played, LabError> {
        let variant = self.variants.rows_of((job.variant.number, 0))?.pop();
        if variant.is_none()
            && self.variants.variant.is_some()
            && job.variant.number > self.last_variant
        {
            return Err(self.variants.damaged(format!("it lacks variant {}", job.variant.number)));
        }
        if let Some(stored) = variant.filter(|it| it.changes != job.variant.changes) {
            let problem = format!("it has `{}`, not `{}`", stored.changes, job.variant.changes);
            return Err(self.variants.damaged(problem));
        }
        self.last_variant = self.last_variant.max(job.variant.number);
        self.take_at((job.variant.number, job.seed))
    }

    /// A game of a batch or a sweep, passing over those before it.
    pub(in crate::lab) fn seek(&mut self, key: Key) -> Result<Played, LabError> {
        while self.games.is_before(key) {
            self.next_rows()?;
        }
        while self.failures.is_before(key) {
            self.failures.advance()?;
        }
        self.take_at(key)
    }

    fn take_at(&mut self, key: Key) -> Result<Played, LabError> {
        if let Some(failed) = self.failures.rows_of(key)?.pop() {
            return Ok(Err(failed));
        }
        let found = self.next_rows()?.filter(|(variant, rows)| (*variant, rows.game.seed) == key);
        let missing = || self.games.damaged(format!("seed {} is missing or out of order", key.1));
        found.map(|(_, rows)| Ok(rows)).ok_or_else(missing)
    }
}

const CUT: &str = "it is cut short";
const MAX_ROW_BYTES: usize = 16 << 20;

/// A table's file, which fails before one row can fill the memory, or where its last has no end.
struct Source {
    file: Take<File>,
    since_last_row: usize,
    last_byte: Option<u8>,
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.since_last_row > MAX_ROW_BYTES {
            return Err(io::Error::other(format!("a row is over {} MiB", MAX_ROW_BYTES >> 20)));
        }
        let count = self.file.read(buffer)?;
        self.since_last_row += count;
        self.last_byte = buffer[..count].last().copied().or(self.last_byte);
        // A number that has lost its last digits would still be read.
        let is_cut = count == 0 && !matches!(self.last_byte, Some(b'\n' | b'\r'));
        if is_cut { Err(io::Error::other(CUT)) } else { Ok(count) }
    }
}

struct Table<R> {
    path: PathBuf,
    /// `None` for a table with nothing saved yet.
    source: Option<csv::Reader<Source>>,
    record: StringRecord,
    /// Where each of the row's columns is in the file.
    places: Vec<usize>,
    variant: Option<usize>,
    seed: Option<usize>,
    head: Option<(Key, R)>,
}

impl<R: Row> Table<R> {
    fn open((path, length): (PathBuf, u64)) -> Result<Self, LabError> {
        let (record, places) = (StringRecord::new(), Vec::new());
        let mut table =
            Self { path, source: None, record, places, variant: None, seed: None, head: None };
        if length == 0 {
            return Ok(table);
        }
        let file = File::open(&table.path).map_err(|error| table.damaged(error))?;
        if length < u64::MAX && file.metadata().is_ok_and(|it| it.len() < length) {
            return Err(table.damaged(CUT));
        }
        let source = Source { file: file.take(length), since_last_row: 0, last_byte: None };
        let mut source = csv::Reader::from_reader(source);
        let header = source.headers().map_err(|error| table.damaged(error))?;
        let place = |name: &str| header.iter().position(|it| it == name);
        for (name, _) in R::COLUMNS {
            let missing = || table.damaged(format!("it has no column `{name}`"));
            table.places.push(place(name).ok_or_else(missing)?);
        }
        (table.variant, table.seed) = (place("variant"), place("seed"));
        table.source = Some(source);
        table.advance()?;
        Ok(table)
    }

    fn advance(&mut self) -> Result<Option<R>, LabError> {
        let more = self.source.as_mut().map_or(Ok(false), |it| {
            it.get_mut().since_last_row = 0;
            it.read_record(&mut self.record)
        });
        let next = more.map_err(|error| self.damaged(error))?.then(|| self.parse()).transpose()?;
        Ok(std::mem::replace(&mut self.head, next).map(|(_, row)| row))
    }

    fn parse(&self) -> Result<(Key, R), LabError> {
        let unreadable = |place: usize| {
            let line = self.record.position().map_or(0, csv::Position::line);
            self.damaged(format!(
                "line {line} has {:?} in column {}",
                &self.record[place],
                place + 1
            ))
        };
        let variant = self.variant.map(|it| self.record[it].parse().map_err(|_| unreadable(it)));
        let seed = self.seed.map(|it| self.record[it].parse().map_err(|_| unreadable(it)));
        let row = R::read(|column| &self.record[self.places[column]]);
        let row = row.map_err(|column| unreadable(self.places[column]))?;
        Ok(((variant.unwrap_or(Ok(1))?, seed.unwrap_or(Ok(0))?), row))
    }

    /// The rest of its rows.
    fn by_variant(&mut self) -> impl Iterator<Item = Result<(u32, R), LabError>> {
        std::iter::from_fn(|| {
            let ((variant, _), _) = *self.head.as_ref()?;
            self.advance().map(|row| row.map(|it| (variant, it))).transpose()
        })
    }

    fn is_before(&self, key: Key) -> bool {
        self.head.as_ref().is_some_and(|(head, _)| *head < key)
    }

    fn rows_of(&mut self, key: Key) -> Result<Vec<R>, LabError> {
        let mut rows = Vec::new();
        while self.head.as_ref().is_some_and(|(head, _)| *head == key) {
            rows.extend(self.advance()?);
        }
        Ok(rows)
    }

    fn check_count(&self, (_, seed): Key, found: usize, expected: u64) -> Result<(), LabError> {
        if found as u64 == expected {
            return Ok(());
        }
        Err(self.damaged(format!("it has {found} rows in place for seed {seed}, not {expected}")))
    }

    fn damaged(&self, problem: impl std::fmt::Display) -> LabError {
        refusal(
            format!("`{}` is not as its run wrote it: {problem}", self.path.display()),
            "put the original back, or play that run again with --force",
        )
    }
}
