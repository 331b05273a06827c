use std::path::PathBuf;

use casus::lab::{self, Merged};
use casus::report::words::{batch, sweep};

use super::lab::FolderArgs;
use super::{Failure, Output};

#[derive(clap::Args)]
#[command(mut_arg("out", |it| it.required(true).help("The folder to write")))]
pub struct Merge {
    /// The shards of a batch or a sweep, or batches whose seeds follow on, in any order.
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    #[command(flatten)]
    folder: FolderArgs,
}

impl Merge {
    pub fn execute(self, out: &mut Output) -> Result<(), Failure> {
        let heading = |games: u64, tables: String| format!("Merged {games} games.\n\n{tables}");
        match self.folder.run(|desk| lab::merge(&self.folders, desk))? {
            Merged::Batch(it) => self.folder.conclude(
                out,
                &it,
                heading(it.report.games, batch::describe(&it.report)),
            ),
            Merged::Sweep(it) => self.folder.conclude(
                out,
                &it,
                heading(it.report.games, sweep::describe(&it.report)),
            ),
        }
    }
}
