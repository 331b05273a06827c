//! A recorded game that stands alone: it can be told and drawn with no rules at hand.

mod file;
mod names;
pub(crate) mod prose;
mod story;

use std::sync::Arc;

pub use file::{FORMAT, ReadError};
pub use names::Names;
use serde::{Deserialize, Serialize};

use crate::event::Event;
use crate::scenario::ScenarioError;
use crate::{BUILD, Config, Detail, Game};

/// What happened in one game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Log {
    pub seed: u64,
    pub names: Names,
    /// The events of each turn, from turn 0.
    pub turns: Vec<Vec<Event>>,
    /// The hash of the final state.
    pub hash: u64,
}

impl Log {
    /// Plays a game for its story.
    pub fn play(config: &Arc<Config>, seed: u64) -> Self {
        Self::play_watched(config, seed, Detail::Story, |_| {})
    }

    fn play_watched(
        config: &Arc<Config>,
        seed: u64,
        detail: Detail,
        mut after_turn: impl FnMut(&mut Game),
    ) -> Self {
        let mut game = Game::new(config.clone(), seed, detail);
        let mut turns = vec![game.events().to_vec()];
        after_turn(&mut game);
        while game.outcome().is_none() {
            turns.push(game.step().to_vec());
            after_turn(&mut game);
        }
        let names = Names::new(config, game.leaders(), turns.iter().flatten());
        Self { seed, names, turns, hash: game.hash() }
    }

    /// Every event with its turn.
    pub fn events(&self) -> impl Iterator<Item = (i32, &Event)> {
        (0..).zip(&self.turns).flat_map(|(turn, events)| events.iter().map(move |it| (turn, it)))
    }
}

/// A game's log with all that is needed to play it again.
///
/// ```
/// use casus::{Config, replay::Replay};
///
/// let replay = Replay::record(&Config::load("border_war", &[])?.into(), 1);
/// Replay::from_bytes(&replay.to_bytes()?)?.verify()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    /// The identity of the build that played it.
    pub build: String,
    /// The resolved scenario, as RON.
    pub config: String,
    pub log: Log,
    /// The hash of the state after each turn, from turn 0.
    pub hashes: Vec<u64>,
}

/// Why a replay is not the game that this build plays.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum Mismatch {
    #[error(transparent)]
    #[diagnostic(transparent)]
    Config(#[from] ScenarioError),
    #[error("this build plays the game differently: {what} first differs on turn {turn}")]
    Diverged {
        turn: usize,
        what: &'static str,
        #[help]
        cause: String,
    },
}

impl Replay {
    pub fn record(config: &Arc<Config>, seed: u64) -> Self {
        let mut hashes = Vec::new();
        let log = Log::play_watched(config, seed, Detail::Picture, |game| hashes.push(game.hash()));
        Self { build: BUILD.to_owned(), config: config.to_ron(), log, hashes }
    }

    /// Plays the game again from its own config and seed, and compares every turn.
    pub fn verify(&self) -> Result<(), Mismatch> {
        let again = Self::record(&self.load_config()?, self.log.seed);
        let turns = self.hashes.len().max(self.log.turns.len()).max(again.hashes.len());
        for turn in 0..turns {
            if self.hashes.get(turn) != again.hashes.get(turn) {
                return Err(self.diverged(turn, "the state"));
            }
            if self.log.turns.get(turn) != again.log.turns.get(turn) {
                return Err(self.diverged(turn, "an event"));
            }
        }
        if self.log != again.log {
            return Err(self.diverged(turns - 1, "the result"));
        }
        Ok(())
    }

    fn load_config(&self) -> Result<Arc<Config>, ScenarioError> {
        Config::from_text("the replay's scenario", &self.config, &[]).map(Arc::new)
    }

    /// The game as it stood after `turn`, played again in silence.
    pub fn game_after(&self, turn: i32) -> Result<Game, Mismatch> {
        let mut game = Game::new(self.load_config()?, self.log.seed, Detail::Silent);
        while game.turn() < turn && game.outcome().is_none() {
            game.step();
        }
        self.check(&mut game, turn).map(|()| game)
    }

    /// Whether a game is where this one was after `turn`. Hashing every turn would cost as much as
    /// playing it, so that is done only to name the turn of a difference.
    pub fn check(&self, game: &mut Game, turn: i32) -> Result<(), Mismatch> {
        if self.hashes.get(turn as usize) == Some(&game.hash()) {
            return Ok(());
        }
        self.verify().and(Err(self.diverged(turn as usize, "the state")))
    }

    fn diverged(&self, turn: usize, what: &'static str) -> Mismatch {
        let cause = if self.build == BUILD {
            "this very build recorded it, so the file was altered afterwards".to_owned()
        } else {
            format!(
                "build {} recorded it and this is build {BUILD}; `replay show` and \
                 `replay events` still give the game as it was played",
                self.build.escape_debug()
            )
        };
        Mismatch::Diverged { turn, what, cause }
    }
}
