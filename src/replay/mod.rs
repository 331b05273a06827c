//! A recorded game that stands alone: it can be told and drawn with no rules at hand.

mod caption;
mod diff;
mod file;
mod fork;
mod names;
pub(crate) mod prose;
pub mod state;
mod story;

use std::sync::Arc;

pub use diff::{Diff, Parting};
pub use file::{FORMAT, ReadError};
pub use fork::ForkError;
pub use names::Names;
use serde::{Deserialize, Serialize};
pub use state::State;
pub use story::Story;

use crate::event::{Event, Fork};
use crate::scenario::ScenarioError;
use crate::{BUILD, Config, Detail, Game};

const ITS_SCENARIO: &str = "the replay's scenario";

/// What happened in one game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Log {
    pub seed: u64,
    pub names: Names,
    /// The events of each turn, from turn 0.
    #[serde(deserialize_with = "file::at_most::<10_001, _, _>")]
    pub turns: Vec<Vec<Event>>,
    /// The hash of the final state.
    pub hash: u64,
}

impl Log {
    /// Plays a game for its story.
    pub fn play(config: &Arc<Config>, seed: u64) -> Self {
        Self::play_watched(config, seed, Detail::Story, &[], |_| {}).expect("only a fork can fail")
    }

    fn play_watched(
        config: &Arc<Config>,
        seed: u64,
        detail: Detail,
        forks: &[(i32, &Fork)],
        mut after_turn: impl FnMut(&mut Game),
    ) -> Result<Self, ScenarioError> {
        let mut game = Game::new(config.clone(), seed, detail);
        let mut turns = vec![game.take_events()];
        after_turn(&mut game);
        while game.outcome().is_none() {
            let mut events = fork::take_due(&mut game, forks)?;
            game.step();
            events.append(&mut game.take_events());
            turns.push(events);
            after_turn(&mut game);
        }
        let names = Names::new(config, game.leaders(), turns.iter().flatten());
        Ok(Self { seed, names, turns, hash: game.hash() })
    }

    pub fn last_turn(&self) -> i32 {
        self.turns.len() as i32 - 1
    }

    /// Whether decisions were made on `turn`.
    pub fn check_turn(&self, turn: i32) -> Result<(), NoSuchTurn> {
        NoSuchTurn::check(turn, self.last_turn())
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
    /// The resolved scenario that it began with, as RON.
    pub config: String,
    pub log: Log,
    /// The hash of the state after each turn, from turn 0.
    #[serde(deserialize_with = "file::at_most::<10_001, _, _>")]
    pub hashes: Vec<u64>,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("this game has no turn {turn}")]
#[diagnostic(help("give one from 1 to {last}"))]
pub struct NoSuchTurn {
    turn: i32,
    last: i32,
}

impl NoSuchTurn {
    fn check(turn: i32, last: i32) -> Result<(), Self> {
        if (1..=last).contains(&turn) { Ok(()) } else { Err(Self { turn, last }) }
    }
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
        Self::record_with(config, seed, &[]).expect("only a fork can fail")
    }

    fn record_with(
        config: &Arc<Config>,
        seed: u64,
        forks: &[(i32, &Fork)],
    ) -> Result<Self, ScenarioError> {
        let mut hashes = Vec::new();
        let hash = |game: &mut Game| hashes.push(game.hash());
        let log = Log::play_watched(config, seed, Detail::Picture, forks, hash)?;
        Ok(Self { build: BUILD.to_owned(), config: config.to_ron(), log, hashes })
    }

    /// Plays the game again from its own config and seed, and compares every turn.
    pub fn verify(&self) -> Result<(), Mismatch> {
        let again = Self::record_with(&self.load_config()?, self.log.seed, &self.log.forks())?;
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

    /// As plain data, since this build may not know its keys.
    pub fn scenario(&self) -> serde_json::Value {
        ron::from_str(&self.config).unwrap_or_default()
    }

    /// The same game, which has its invariants checked wherever it is played again.
    pub fn checked(self) -> Result<Self, Mismatch> {
        let mut config = Config::from_text(ITS_SCENARIO, &self.config, &[])?;
        config.scenario.check_invariants = true;
        Ok(Self { config: config.to_ron(), ..self })
    }

    fn load_config(&self) -> Result<Arc<Config>, ScenarioError> {
        Config::from_text(ITS_SCENARIO, &self.config, &[]).map(Arc::new)
    }

    /// The game as the turn after `turn` finds it, played again in silence.
    pub fn game_after(&self, turn: i32) -> Result<Game, Mismatch> {
        let (mut game, forks) =
            (Game::new(self.load_config()?, self.log.seed, Detail::Silent), self.log.forks());
        while game.turn() < turn && game.outcome().is_none() {
            fork::take_due(&mut game, &forks)?;
            game.step();
        }
        self.check(&mut game, turn)?;
        fork::take_due(&mut game, &forks)?;
        Ok(game)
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
                "build {} recorded it and this is build {BUILD}; `replay show`, `view` \
                 and `events` still give the game as it was played",
                self.build.escape_debug()
            )
        };
        Mismatch::Diverged { turn, what, cause }
    }
}
