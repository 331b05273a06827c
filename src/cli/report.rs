use std::path::PathBuf;

use casus::lab::Archive;

use super::output::FileArgs;
use super::{Failure, Output};

#[derive(clap::Args)]
pub struct Report {
    /// The folder of a finished batch, sweep, comparison or search.
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Chart the wins and wars of this variant, in place of the usual ones. Repeatable.
    #[arg(long, value_name = "N")]
    variant: Vec<u32>,
    #[command(flatten)]
    page: FileArgs,
}

impl Report {
    pub fn execute(self, out: &mut Output) -> Result<(), Failure> {
        let archive = Archive::open(&self.folder)?;
        let draft = archive.draft(&self.page.out, self.page.force)?;
        draft.finish_with(casus::report::of_run(&archive, &self.variant)?.as_bytes())?;
        out.wrote("the report", &self.page.out)
    }
}
