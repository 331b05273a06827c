//! A batch's folder: three tables and a manifest.

use std::io;
use std::marker::PhantomData;
use std::path::Path;

use serde::Serialize;

use super::{CivRow, Failed, GameRow, Rows, Seeds, WarRow};
use crate::files::{Draft, WriteError};
use crate::{BUILD, Config};

const FORMAT: u32 = 1;

/// A result folder being written. Its files appear only on [`Folder::finish`].
pub struct Folder {
    games: Table<GameRow>,
    civs: Table<CivRow>,
    wars: Table<WarRow>,
    manifest: Draft,
}

impl Folder {
    pub fn begin(path: &Path, replace: bool) -> Result<Self, WriteError> {
        std::fs::create_dir_all(path).map_err(|error| WriteError::Io(path.to_owned(), error))?;
        Ok(Self {
            manifest: Draft::begin(&path.join("manifest.json"), replace)?,
            games: Table::begin(&path.join("games.csv"), replace)?,
            civs: Table::begin(&path.join("civs.csv"), replace)?,
            wars: Table::begin(&path.join("wars.csv"), replace)?,
        })
    }

    pub fn add(&mut self, mut rows: Rows) -> Result<(), WriteError> {
        keep_as_text(&mut rows.game.winner);
        self.games.add(&rows.game)?;
        for civ in &mut rows.civs {
            let names = [&mut civ.leader, &mut civ.government, &mut civ.start_special_names];
            names
                .into_iter()
                .chain(&mut civ.strategy)
                .chain(&mut civ.difficulty)
                .for_each(keep_as_text);
            self.civs.add(civ)?;
        }
        for war in &mut rows.wars {
            [&mut war.attacker, &mut war.defender]
                .into_iter()
                .chain(&mut war.payer)
                .for_each(keep_as_text);
            self.wars.add(war)?;
        }
        Ok(())
    }

    pub fn finish(
        self,
        config: &Config,
        seeds: &Seeds,
        failed: &[Failed],
    ) -> Result<(), WriteError> {
        let manifest = serde_json::json!({
            "format": FORMAT,
            "build": BUILD,
            "version": env!("CARGO_PKG_VERSION"),
            "seeds": seeds.to_string(),
            "failed": failed,
            "config": config.resolved(),
        });
        let drafts = [self.games.flushed()?, self.civs.flushed()?, self.wars.flushed()?];
        drafts.into_iter().try_for_each(Draft::finish)?;
        self.manifest.finish_with(format!("{manifest:#}\n").as_bytes())
    }
}

/// A spreadsheet would run a name that starts like a formula.
fn keep_as_text(name: &mut String) {
    if name.trim_start().starts_with(['=', '+', '-', '@']) {
        name.insert(0, '\'');
    }
}

struct Table<Row> {
    writer: csv::Writer<Draft>,
    rows: PhantomData<Row>,
}

impl<Row: Serialize + Default> Table<Row> {
    /// The header is written here, so that a table with no rows still has one.
    fn begin(path: &Path, replace: bool) -> Result<Self, WriteError> {
        let writer =
            csv::WriterBuilder::new().has_headers(false).from_writer(Draft::begin(path, replace)?);
        let mut table = Self { writer, rows: PhantomData };
        let blank = serde_json::to_value(Row::default()).expect("a row is plain data");
        let columns = blank.as_object().into_iter().flat_map(|row| row.keys());
        table.writer.write_record(columns).map_err(|error| table.failed(error.into()))?;
        Ok(table)
    }

    fn add(&mut self, row: &Row) -> Result<(), WriteError> {
        self.writer.serialize(row).map_err(|error| self.failed(error.into()))
    }

    fn flushed(self) -> Result<Draft, WriteError> {
        let path = self.writer.get_ref().path().to_owned();
        self.writer.into_inner().map_err(|error| WriteError::Io(path, error.into_error()))
    }

    fn failed(&self, error: io::Error) -> WriteError {
        WriteError::Io(self.writer.get_ref().path().to_owned(), error)
    }
}
