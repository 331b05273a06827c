use std::path::PathBuf;

use casus::files::Draft;
use casus::scenario::TEMPLATE;

use super::{Failure, Output};

#[derive(clap::Args)]
pub struct New {
    /// Where to write it, such as mine.ron.
    file: PathBuf,
    /// Replace the file if it exists.
    #[arg(long)]
    force: bool,
}

impl New {
    pub fn execute(self, out: &mut Output) -> Result<(), Failure> {
        Draft::begin(&self.file, self.force)?.finish_with(TEMPLATE.as_bytes())?;
        let file = self.file.display().to_string();
        let text = format!("Wrote {file}. Edit it, then give it to `casus run` or `casus batch`.");
        out.print(&serde_json::json!({ "file": file }), text)
    }
}
