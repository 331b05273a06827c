//! Why a civ does what it does in a recorded game, and what it may do next.

mod design;
mod pair;
mod talks;
mod threat;
mod war;

pub use pair::PairReport;
pub use talks::describe_talks;
pub use threat::{Forecast, ThreatReport};
pub use war::WarReport;

use crate::Snapshot;
use crate::event::Event;
use crate::finding::Findings;
use crate::ids::{CivId, Id};
use crate::replay::{Mismatch, NoSuchTurn, Replay};
use crate::scenario::{did_you_mean, same_name};

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum AskError {
    /// The question does not fit the game.
    #[error("{problem}")]
    Question {
        problem: String,
        #[help]
        help: String,
    },
    #[error(transparent)]
    #[diagnostic(transparent)]
    Turn(#[from] NoSuchTurn),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Mismatch(#[from] Mismatch),
}

fn misfit(problem: String, help: impl ToString) -> AskError {
    AskError::Question { problem, help: help.to_string() }
}

/// The civ that a leader's name or a seat's number stands for, if it is there to decide on `turn`.
fn living_civ(replay: &Replay, name: &str, turn: i32) -> Result<CivId, AskError> {
    let names = &replay.log.names.civs;
    let seat = || name.trim().parse::<usize>().ok()?.checked_sub(1).filter(|&it| it < names.len());
    let civ =
        names.iter().position(|it| same_name(it, name)).or_else(seat).map(CivId::new).ok_or_else(
            || {
                let hint = did_you_mean(name, names.iter().map(String::as_str));
                misfit(format!("`{name}` does not play in this game"), hint)
            },
        )?;
    match replay.log.events().find(|(_, it)| **it == Event::Eliminated { civ }) {
        Some((end, _)) if end < turn => Err(misfit(
            format!("{} was eliminated on turn {end}", names[civ.index()]),
            format!("give a turn from 1 to {end}"),
        )),
        _ => Ok(civ),
    }
}

/// The game as `turn` began, and that turn's decisions about one civ.
fn inquire(replay: &Replay, turn: i32, subject: CivId) -> Result<(Snapshot, Findings), Mismatch> {
    let mut game = replay.game_after(turn - 1)?;
    let (before, findings) = (game.snapshot(), game.step_asking_about(subject));
    replay.check(&mut game, turn).map(|()| (before, findings))
}

/// A chance, with enough digits to tell a small one from none and a large one from certainty.
fn percent(chance: f64) -> String {
    let percent = 100.0 * chance;
    match percent {
        0.0 | 100.0 => format!("{percent}%"),
        ..0.005 => "under 0.01%".to_owned(),
        ..10.0 => format!("{percent:.2}%"),
        99.95.. => "over 99.9%".to_owned(),
        _ => format!("{percent:.1}%"),
    }
}
