//! A run's folder, which survives being cut off at any moment.
//!
//! While a run goes on its tables are `.part` files, and `progress` holds how much of each is safe
//! on the disk. A run that resumes reads that much, and cuts off the rest. `summary.json` is
//! written last, and marks the end.

mod manifest;
mod reader;
pub mod replays;
mod writer;

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

pub use manifest::{Command, FORMAT, Manifest};
pub use reader::Reader;
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use writer::{Record, to_csv};
use writer::{Writer, failed};

use super::columns::Row;
use super::error::{LabError, refusal};
use super::rows::VariantRow;
use super::{CivRow, Failed, GameRow, Job, Played, StepRow, WarRow};

const TABLES: [&str; 6] = [
    GameRow::TABLE,
    CivRow::TABLE,
    WarRow::TABLE,
    StepRow::TABLE,
    Failed::TABLE,
    VariantRow::TABLE,
];
pub const SUMMARY: &str = "summary.json";

/// A file that is read in one piece: any but the tables of games.
pub fn read_whole(path: &Path) -> io::Result<Vec<u8>> {
    const MAX_BYTES: u64 = 256 << 20;
    crate::files::read(path, MAX_BYTES)
}

pub fn read_summary<T: DeserializeOwned>(folder: &Path) -> Result<T, LabError> {
    let path = folder.join(SUMMARY);
    let bytes = read_whole(&path).map_err(|error| unreadable(&path, &error))?;
    serde_json::from_slice(&bytes).map_err(|error| unreadable(&path, &error))
}

/// For a file that follows from the tables.
pub fn unreadable(path: &Path, error: &dyn std::fmt::Display) -> LabError {
    refusal(
        format!("`{}` is not as its run wrote it: {error}", path.display()),
        "remove it and give the run's command again, which writes it from the tables",
    )
}

fn table_file(folder: &Path, table: &str) -> PathBuf {
    folder.join(format!("{table}.csv"))
}

fn part(path: &Path) -> PathBuf {
    path.with_added_extension("part")
}

pub struct Folder {
    path: PathBuf,
    command: Command,
    /// The manifest to write at the end, if the folder's games were measured otherwise before.
    remeasured: Option<String>,
    /// Where each table is now, and how much of it was saved before this run.
    files: [(PathBuf, u64); 6],
    reader: Reader,
    /// From the first new game on.
    writer: Option<Writer>,
    progress: Progress,
}

impl Folder {
    pub fn open(path: &Path, manifest: &Manifest, force: bool) -> Result<Self, LabError> {
        fs::create_dir_all(path).map_err(failed(path))?;
        let mut progress = Progress::lock(path)?;
        let remeasured = claim(path, manifest, force, &mut progress)?;
        let (saved, finished) = (progress.lengths(), path.join(SUMMARY).exists());
        let files = std::array::from_fn(|place| {
            let whole = table_file(path, TABLES[place]);
            match whole.metadata() {
                // Even a table with no rows has its header.
                Ok(file) => (whole, file.len().max(1)),
                Err(_) if finished => (whole, u64::MAX),
                Err(_) => (part(&whole), saved.get(place).copied().unwrap_or(0)),
            }
        });
        let (reader, command) = (Reader::open(files.clone())?, manifest.command);
        Ok(Self {
            path: path.to_owned(),
            command,
            remeasured,
            files,
            reader,
            writer: None,
            progress,
        })
    }

    /// The games that it holds, until all of them have been taken.
    pub fn unread(&mut self) -> Option<&mut Reader> {
        Some(&mut self.reader).filter(|it| !it.is_spent())
    }

    pub fn add(&mut self, job: &Job, played: &Played) -> Result<(), LabError> {
        self.writer()?.add(job, played)
    }

    fn writer(&mut self) -> Result<&mut Writer, LabError> {
        if self.writer.is_none() {
            self.reader.check_ended()?;
            self.progress.record(&self.files.each_ref().map(|it| it.1))?;
            remove(&self.path.join(SUMMARY))?;
            for (table, (file, _)) in TABLES.iter().zip(&mut self.files) {
                move_to(file, part(&table_file(&self.path, table)))?;
            }
            let (numbered, variants) = (self.command != Command::Batch, self.reader.last_variant);
            self.writer = Some(Writer::open(self.files.clone(), numbered, variants)?);
        }
        Ok(self.writer.as_mut().expect("it was just opened"))
    }

    pub fn save(&mut self) -> Result<(), LabError> {
        self.writer.as_mut().map_or(Ok(()), |it| self.progress.record(&it.sync()?))
    }

    /// A finished run that is given again leaves every file that it has as it is.
    pub fn finish(
        mut self,
        summary: &impl Serialize,
        files: &[(&str, String)],
    ) -> Result<(), LabError> {
        if !self.reader.is_spent() {
            let problem = format!("`{}` holds more games than this run plays", self.path.display());
            return Err(refusal(problem, "raise --max-games, or pick another folder"));
        }
        if self.files[0].1 == 0 {
            self.writer()?;
        }
        self.save()?;
        self.writer = None;
        for (table, (file, _)) in TABLES.iter().zip(&mut self.files) {
            move_to(file, table_file(&self.path, table))?;
        }
        if let Some(manifest) = &self.remeasured {
            [SUMMARY]
                .iter()
                .chain(self.command.files())
                .try_for_each(|it| remove(&self.path.join(it)))?;
            write_whole(&self.path.join(manifest::FILE), manifest)?;
        }
        for (name, text) in files.iter().chain(&[(SUMMARY, pretty(summary))]) {
            let file = self.path.join(name);
            if !file.exists() {
                write_whole(&file, text)?;
            }
        }
        self.progress.record(&[])
    }
}

/// Makes the folder that of the run, or refuses. Gives the manifest that is left to write at the
/// end, if the folder's games were measured otherwise before.
fn claim(
    path: &Path,
    manifest: &Manifest,
    force: bool,
    progress: &mut Progress,
) -> Result<Option<String>, LabError> {
    let manifest_file = path.join(manifest::FILE);
    let stored = manifest_file.exists().then(|| Manifest::read(path));
    let help = "pick another folder, or pass --force to replace it";
    if force {
        progress.record(&[])?;
        let runs = stored.iter().flatten().chain([manifest]);
        runs.flat_map(|it| owned(path, it)).try_for_each(|it| remove(&it))?;
    } else if let Some(stored) = stored {
        let stored = stored.map_err(|error| refusal(error, help))?;
        if let Some(mismatch) = stored.mismatch_in_full(manifest) {
            return Err(refusal(
                format!("`{}` holds another run: {mismatch}", path.display()),
                help,
            ));
        }
        return Ok((stored.measures != manifest.measures).then(|| pretty(manifest)));
    } else if let Some(taken) = owned(path, manifest).find(|it| it.exists()) {
        return Err(refusal(format!("`{}` exists already", taken.display()), help));
    }
    progress.record(&[])?;
    write_whole(&manifest_file, pretty(manifest)).map(|()| None)
}

/// Every file that a run may leave, with the one that marks its end first.
pub fn owned(
    folder: &Path,
    Manifest { command, seeds, .. }: &Manifest,
) -> impl Iterator<Item = PathBuf> {
    let tables = TABLES.into_iter().map(|it| table_file(folder, it));
    let others = command.files().iter().map(|it| folder.join(it));
    let kept = (*command == Command::Batch).then(|| replays::seeds(folder)).into_iter().flatten();
    let kept = kept.filter(|&seed| seeds.contains(seed)).map(|seed| replays::file(folder, seed));
    let files = [folder.join(SUMMARY)].into_iter().chain(tables).chain(others).chain(kept);
    files.flat_map(|it| [part(&it), it]).chain([folder.join(manifest::FILE)])
}

fn pretty(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("it is plain data") + "\n"
}

fn remove(path: &Path) -> Result<(), LabError> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(failed(path)(error)),
        _ => Ok(()),
    }
}

fn move_to(file: &mut PathBuf, to: PathBuf) -> Result<(), LabError> {
    if *file != to {
        fs::rename(&file, &to).map_err(failed(&to))?;
        *file = to;
    }
    Ok(())
}

/// The draft's name is fixed, so a run that is killed leaves nothing that the next does not replace.
fn write_whole(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), LabError> {
    let write = || {
        let mut draft = File::create(part(path))?;
        draft.write_all(bytes.as_ref())?;
        draft.sync_data()?;
        fs::rename(part(path), path)
    };
    write().map_err(failed(path))
}

/// The saved length of each table. It is also the lock that keeps a second run out.
struct Progress {
    path: PathBuf,
    file: File,
}

impl Progress {
    fn lock(folder: &Path) -> Result<Self, LabError> {
        let path = folder.join("progress.part");
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&path);
        let file = file.map_err(failed(&path))?;
        // Some network file systems have no locks, which is no reason to refuse them.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            let problem = format!("another run is writing to `{}`", folder.display());
            return Err(refusal(problem, "wait for it, or give each run and shard its own folder"));
        }
        Ok(Self { path, file })
    }

    fn lengths(&mut self) -> Vec<u64> {
        let mut text = String::new();
        let read =
            self.file.rewind().and_then(|()| (&self.file).take(1024).read_to_string(&mut text));
        let lengths = text.split_whitespace().map_while(|it| it.parse().ok()).collect();
        Some(lengths)
            .filter(|it: &Vec<_>| read.is_ok() && it.len() == TABLES.len())
            .unwrap_or_default()
    }

    /// One short write of a fixed size, which a disk makes whole and needs no room for.
    fn record(&mut self, lengths: &[u64]) -> Result<(), LabError> {
        let text: String = lengths.iter().map(|it| format!("{it:20}\n")).collect();
        let mut write = || {
            self.file.rewind()?;
            self.file.write_all(text.as_bytes())?;
            self.file.set_len(text.len() as u64)?;
            self.file.sync_data()
        };
        write().map_err(failed(&self.path))
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.lengths().is_empty() {
            // An empty one that stays does no harm.
            let _ = fs::remove_file(&self.path);
        }
    }
}
