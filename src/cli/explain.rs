use std::path::PathBuf;

use casus::explain::{PairReport, WarReport};

use super::replay::{answer, read};
use super::{Failure, Output};

#[derive(clap::Args)]
#[command(
    override_usage = "casus explain <FILE> --turn <T> --civ <A> --about <B>\n       casus explain <FILE> --war <ID>"
)]
pub struct Explain {
    /// A replay, from `casus run --replay FILE`.
    file: PathBuf,
    /// The turn whose decisions to lay open.
    #[arg(long, value_name = "T", required_unless_present = "war")]
    turn: Option<i32>,
    /// The leader, or the number of the seat, that decides.
    #[arg(long, value_name = "A", required_unless_present = "war")]
    civ: Option<String>,
    /// The leader or seat that it decides about.
    #[arg(long, value_name = "B", required_unless_present = "war")]
    about: Option<String>,
    /// Tell this war from its cause to its end, with what blocked peace when.
    #[arg(long, value_name = "ID", conflicts_with_all = ["turn", "civ", "about"])]
    war: Option<u32>,
}

impl Explain {
    pub fn execute(self, out: &mut Output) -> Result<(), Failure> {
        let (file, replay) = (&self.file, read(&self.file)?);
        let names = &replay.log.names;
        match (self.war, self.turn, &self.civ, &self.about) {
            (Some(id), ..) => answer(out, file, names, WarReport::new(&replay.log, id)),
            (_, Some(turn), Some(civ), Some(about)) => {
                answer(out, file, names, PairReport::new(&replay, turn, civ, about))
            }
            _ => unreachable!("clap requires one form or the other"),
        }
    }
}
