//! Files that are read within a limit, and written whole or not at all, never over another without leave.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum WriteError {
    #[error("`{0}` exists already")]
    #[diagnostic(help("pick another path, or pass --force to replace it"))]
    Exists(PathBuf),
    #[error("`{0}` is both read and written")]
    #[diagnostic(help("give the output a path of its own"))]
    Input(PathBuf),
    #[error("cannot write `{0}`: {1}")]
    #[diagnostic(help("check the path, and that its folder exists, is writable and has room"))]
    Io(PathBuf, io::Error),
}

pub fn too_large(most_bytes: u64) -> io::Error {
    io::Error::new(io::ErrorKind::FileTooLarge, format!("it is over {} MiB", most_bytes >> 20))
}

pub fn read_within(source: impl Read, most_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(most_bytes + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > most_bytes { Err(too_large(most_bytes)) } else { Ok(bytes) }
}

/// A file that is known to be too large is refused unread.
pub fn read(path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > most_bytes {
        return Err(too_large(most_bytes));
    }
    read_within(file, most_bytes)
}

/// Even `--force` may not put a command's output in the place of what it reads.
pub fn check_apart(
    out: &Path,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<(), WriteError> {
    let Ok(out) = out.canonicalize() else { return Ok(()) };
    let same = inputs.into_iter().find(|it| it.as_ref().canonicalize().is_ok_and(|it| it == out));
    same.map_or(Ok(()), |it| Err(WriteError::Input(it.as_ref().to_owned())))
}

/// A file in the making. Dropping it leaves nothing behind.
pub struct Draft {
    file: NamedTempFile,
    path: PathBuf,
    replace: bool,
}

impl Draft {
    /// Fails at once if `path` is taken, so that no work is done for nothing.
    pub fn begin(path: &Path, replace: bool) -> Result<Self, WriteError> {
        if !replace && path.symlink_metadata().is_ok() {
            return Err(WriteError::Exists(path.to_owned()));
        }
        let failed = |error| WriteError::Io(path.to_owned(), error);
        if path.exists() && !path.is_file() {
            return Err(failed(io::Error::other("it is not a plain file")));
        }
        // Opened by hand to get ordinary permissions; a temporary file's are private.
        let folder = path.parent().unwrap_or(Path::new(""));
        let file = tempfile::Builder::new().make_in(folder, |it| File::create_new(it));
        Ok(Self { file: file.map_err(failed)?, path: path.to_owned(), replace })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn finish_with(self, bytes: &[u8]) -> Result<(), WriteError> {
        let Self { mut file, path, replace } = self;
        // Otherwise a power cut could leave the new name on a file with nothing in it yet.
        let written = file.write_all(bytes).and_then(|()| file.as_file().sync_data());
        written.map_err(|error| WriteError::Io(path.clone(), error))?;
        let placed = if replace { file.persist(&path) } else { file.persist_noclobber(&path) };
        placed.map(drop).map_err(|failed| WriteError::Io(path, failed.error))
    }
}
