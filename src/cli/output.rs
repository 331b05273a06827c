//! Results go to standard output, failures to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use miette::{Diagnostic, MietteHandlerOpts, Report};
use serde::Serialize;

pub struct Output {
    stdout: BufWriter<StdoutLock<'static>>,
    json: bool,
}

impl Output {
    pub fn new(json: bool) -> Self {
        Self { stdout: BufWriter::new(io::stdout().lock()), json }
    }

    /// Prints a command's result, as `document` or as `text`.
    pub fn print(&mut self, document: &impl Serialize, text: impl Display) -> Result<(), Failure> {
        if self.json {
            serde_json::to_writer_pretty(&mut self.stdout, document).map_err(io::Error::from)?;
            Ok(writeln!(self)?)
        } else {
            Ok(writeln!(self, "{}", text.to_string().trim_end())?)
        }
    }

    /// Says what a command has written, and where.
    pub fn wrote(&mut self, what: &str, file: &Path) -> Result<(), Failure> {
        let file = file.to_string_lossy();
        self.print(&serde_json::json!({ "file": file }), format!("Wrote {what} to {file}."))
    }

    pub fn is_json(&self) -> bool {
        self.json
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stdout.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush()
    }
}

pub enum Failure {
    /// A check or a game failed.
    Failed(Report),
    /// A check failed, and the results have said how.
    Told,
    BadInput(Report),
    Stdout(io::Error),
}

impl Failure {
    pub fn bad_input(error: impl Diagnostic + Send + Sync + 'static) -> Self {
        Self::BadInput(Report::new(error))
    }

    /// Something has panicked, and `command` shows it again.
    pub fn bug(problem: &str, command: &str) -> Self {
        let help = format!("this is a bug in casus; to see it again: {command}");
        Self::Failed(miette::miette!(help = help, "{problem}"))
    }

    pub fn report(self) -> ExitCode {
        let (status, report) = match self {
            Self::Stdout(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::Told => return ExitCode::FAILURE,
            Self::Stdout(error) => (1, miette::miette!("cannot write the results: {error}")),
            Self::Failed(report) => (1, report),
            Self::BadInput(report) => (2, report),
        };
        // Unwrapped, so that a path or a command can be copied from it.
        let handler = MietteHandlerOpts::new().wrap_lines(false).build();
        let text =
            std::fmt::from_fn(|out| miette::ReportHandler::debug(&handler, report.as_ref(), out));
        // If standard error is closed too, the status is all that is left to give.
        let _ = write!(io::stderr(), "{text}");
        ExitCode::from(status)
    }
}

/// The one file that a command writes.
#[derive(clap::Args)]
pub struct FileArgs {
    /// The file to write.
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// Replace it if it exists.
    #[arg(long)]
    pub force: bool,
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Stdout(error)
    }
}

impl From<casus::files::WriteError> for Failure {
    fn from(error: casus::files::WriteError) -> Self {
        Self::bad_input(error)
    }
}

impl From<casus::lab::LabError> for Failure {
    fn from(error: casus::lab::LabError) -> Self {
        if error.is_a_failed_check() {
            Self::Failed(Report::new(error))
        } else {
            Self::bad_input(error)
        }
    }
}
