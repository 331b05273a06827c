//! Appends games to a folder's tables.

use std::fs::{File, OpenOptions};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use serde_json::{Map, Value as Json};

use crate::lab::columns::{Row, as_text};
use crate::lab::rows::VariantRow;
use crate::lab::{CivRow, Failed, GameRow, Job, LabError, Played, StepRow, WarRow};

pub struct Writer {
    /// In the order of [`super::TABLES`].
    tables: Vec<Table>,
    /// The highest variant that has its row.
    variants: u32,
}

impl Writer {
    /// Cuts each file to its length. Every row begins with its variant if they are `numbered`.
    pub fn open(
        files: [(PathBuf, u64); 6],
        numbered: bool,
        variants: u32,
    ) -> Result<Self, LabError> {
        let headers = [
            GameRow::COLUMNS,
            CivRow::COLUMNS,
            WarRow::COLUMNS,
            StepRow::COLUMNS,
            Failed::COLUMNS,
            VariantRow::COLUMNS,
        ];
        let open = |((path, length), columns): ((PathBuf, u64), &[(&str, _)])| {
            let mut writer = cut(&path, length).map_err(failed(&path))?;
            if length == 0 {
                let names = numbered.then_some("variant").into_iter();
                let header = writer.write_record(names.chain(columns.iter().map(|it| it.0)));
                header.map_err(failed(&path))?;
            }
            Ok(Table { path, writer, numbered })
        };
        let tables = files.into_iter().zip(headers).map(open).collect::<Result<_, LabError>>()?;
        Ok(Self { tables, variants })
    }

    pub fn add(&mut self, Job { variant, .. }: &Job, played: &Played) -> Result<(), LabError> {
        let [games, civs, wars, steps, failures, variants] = &mut self.tables[..] else {
            unreachable!("there are six tables")
        };
        let number = variant.number;
        if number > self.variants && variants.numbered {
            self.variants = number;
            variants.add(number, &[VariantRow { changes: variant.changes.clone() }])?;
        }
        match played {
            Ok(rows) => {
                games.add(number, std::slice::from_ref(&rows.game))?;
                civs.add(number, &rows.civs)?;
                wars.add(number, &rows.wars)?;
                steps.add(number, &rows.steps)
            }
            Err(failed) => failures.add(number, std::slice::from_ref(failed)),
        }
    }

    /// Puts every row on the disk, and gives the files' lengths.
    pub fn sync(&mut self) -> Result<Vec<u64>, LabError> {
        let sync = |table: &mut Table| {
            let flushed = table.writer.flush();
            let mut file = table.writer.get_ref();
            (flushed.and_then(|()| file.sync_data()).and_then(|()| file.stream_position()))
                .map_err(failed(&table.path))
        };
        self.tables.iter_mut().map(sync).collect()
    }
}

fn cut(path: &Path, length: u64) -> io::Result<csv::Writer<File>> {
    let mut file = OpenOptions::new().write(true).create(true).truncate(false).open(path)?;
    file.set_len(length)?;
    file.seek(io::SeekFrom::End(0))?;
    Ok(csv::Writer::from_writer(file))
}

pub fn failed<E: Into<io::Error>>(path: &Path) -> impl Fn(E) -> LabError {
    |error| LabError::Write(path.to_owned(), error.into())
}

struct Table {
    path: PathBuf,
    writer: csv::Writer<File>,
    numbered: bool,
}

impl Table {
    fn add<R: Row>(&mut self, variant: u32, rows: &[R]) -> Result<(), LabError> {
        let mut write = |row: &R| {
            if self.numbered {
                self.writer.write_field(variant.to_string())?;
            }
            for cell in (0..R::COLUMNS.len()).map(|it| row.cell(it)) {
                self.writer.write_field(cell.written().as_bytes())?;
            }
            self.writer.write_record(None::<&[u8]>)
        };
        rows.iter().try_for_each(&mut write).map_err(failed(&self.path))
    }
}

/// A row of a table whose columns a run picks.
pub type Record = Map<String, Json>;

pub fn to_csv(records: &[Record]) -> String {
    let text = |value: &Json| match value {
        Json::Null => String::new(),
        Json::String(text) => as_text(text).into_owned(),
        other => other.to_string(),
    };
    let header = records.first().map(|it| it.keys().map(|it| as_text(it).into_owned()).collect());
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in header.into_iter().chain(records.iter().map(|it| it.values().map(text).collect())) {
        writer.write_record::<Vec<String>, _>(row).expect("the records have the same columns");
    }
    String::from_utf8(writer.into_inner().expect("it writes to memory")).expect("it wrote text")
}
