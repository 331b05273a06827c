//! Games that are changed part-way.

use super::{Log, Mismatch, NoSuchTurn, Replay};
use crate::event::{Event, Fork};
use crate::scenario::ScenarioError;
use crate::{BUILD, Config, Game, Snapshot};

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum ForkError {
    #[error(transparent)]
    #[diagnostic(transparent)]
    Turn(#[from] NoSuchTurn),
    #[error("it is itself a fork from turn {0}, and an earlier fork would undo that one")]
    #[diagnostic(help("give turn {0} or later, or fork the game that it came from"))]
    Earlier(i32),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Change(#[from] ScenarioError),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Mismatch(#[from] Mismatch),
}

impl Fork {
    fn apply(&self, game: &mut Game) -> Result<(), ScenarioError> {
        let rules = game.rules().to_ron();
        game.amend(
            Config::from_text("the replay's scenario", &rules, &self.changes)?.into(),
            self.seed,
        )
    }
}

/// Applies the forks of the game's next turn, and gives the events that record them.
pub(super) fn take_due(
    game: &mut Game,
    forks: &[(i32, &Fork)],
) -> Result<Vec<Event>, ScenarioError> {
    let (next, mut events) = (game.turn() + 1, Vec::new());
    for &(_, fork) in forks.iter().filter(|(turn, _)| *turn == next) {
        fork.apply(game)?;
        events.extend((*fork != Fork::default()).then(|| Event::Forked(fork.clone().into())));
    }
    Ok(events)
}

impl Log {
    /// Each with the first turn that it holds for.
    pub fn forks(&self) -> Vec<(i32, &Fork)> {
        let forks = self.events().filter_map(|(turn, event)| match event {
            Event::Forked(fork) => Some((turn, &**fork)),
            _ => None,
        });
        forks.collect()
    }
}

impl Replay {
    /// The game that is this one until `turn`, and has the fork's rules and dice from then on.
    ///
    /// ```
    /// use casus::{Config, event::Fork, replay::Replay};
    ///
    /// let replay = Replay::record(&Config::load("border_war", &[])?.into(), 1);
    /// assert_eq!(replay.fork(10, &Fork::default())?, replay);
    /// let reseeded = replay.fork(10, &Fork { changes: Vec::new(), seed: Some(2) })?;
    /// assert_eq!(reseeded.hashes[..10], replay.hashes[..10]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn fork(&self, turn: i32, fork: &Fork) -> Result<Self, ForkError> {
        let (mut forks, config) =
            (self.check_fork(turn)?, self.load_config().map_err(Mismatch::from)?);
        forks.push((turn, fork));
        let forked = Self::record_with(&config, self.log.seed, &forks)?;
        let before = turn as usize - 1;
        if forked.hashes.get(before) != self.hashes.get(before) {
            self.verify().and(Err(self.diverged(before, "the state")))?;
        }
        Ok(forked)
    }

    /// The position that `turn` finds: as it was, and under the fork.
    pub fn fork_position(&self, turn: i32, fork: &Fork) -> Result<[Snapshot; 2], ForkError> {
        self.check_fork(turn)?;
        let mut game = self.game_after(turn - 1)?;
        let unchanged = game.snapshot();
        fork.apply(&mut game)?;
        Ok([unchanged, game.snapshot()])
    }

    /// Gives the forks that it has already.
    fn check_fork(&self, turn: i32) -> Result<Vec<(i32, &Fork)>, ForkError> {
        self.log.check_turn(turn)?;
        // What another build does after the fork would pass for the effect of the change.
        if self.build != BUILD {
            self.verify()?;
        }
        let forks = self.log.forks();
        match forks.last() {
            Some(&(latest, _)) if latest > turn => Err(ForkError::Earlier(latest)),
            _ => Ok(forks),
        }
    }
}
