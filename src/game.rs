//! One game, from its seed to its result.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemState;

use crate::event::{Event, Victory};
use crate::finding::Findings;
use crate::ids::{CivId, Id, LeaderId};
use crate::scenario::{Config, ScenarioError};
use crate::turn;
pub use crate::world::Snapshot;
use crate::world::dice::Dice;
pub use crate::world::journal::Detail;
use crate::world::journal::Journal;
use crate::world::storage::{self, Storage};
use crate::world::{Annals, Realm, Rules, genesis};

/// The hash of this build's simulation source and shipped rules.
pub const BUILD: &str = env!("CASUS_BUILD");

/// A game in progress. The same config and seed always play out the same way.
///
/// ```
/// use casus::{Config, Detail, Game};
///
/// let mut game = Game::new(Config::load("duel", &[])?.into(), 7, Detail::Story);
/// let mut events = 0;
/// while game.outcome().is_none() {
///     events += game.step().len();
/// }
/// assert!(events > 0 && game.turn() <= 300);
/// # Ok::<(), casus::scenario::ScenarioError>(())
/// ```
pub struct Game {
    world: World,
    schedule: Schedule,
    storage: SystemState<Storage<'static, 'static>>,
}

/// Who won, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub winner: CivId,
    pub victory: Victory,
}

impl Game {
    /// The game at turn 0. Its [`Game::events`] are those of setting it up.
    pub fn new(config: Arc<Config>, seed: u64, detail: Detail) -> Self {
        let (mut world, capitals) = genesis::world(config, seed, detail);
        let mut state = SystemState::<Storage>::new(&mut world);
        let mut realm = state.get_mut(&mut world).expect("genesis adds every resource").open();
        genesis::populate(&mut realm, &capitals);
        turn::open(&mut realm);
        storage::spawn_new_rows(&mut world);
        let schedule = turn::schedule(&mut world, detail);
        Self { world, schedule, storage: state }
    }

    /// A game that goes on from a snapshot, as the game that it was taken of would.
    pub fn restore(snapshot: Snapshot, detail: Detail) -> Self {
        let mut world = snapshot.into_world(detail);
        let storage = SystemState::<Storage>::new(&mut world);
        let schedule = turn::schedule(&mut world, detail);
        Self { world, schedule, storage }
    }

    pub fn snapshot(&mut self) -> Snapshot {
        Snapshot::of(&self.realm())
    }

    /// Goes on from here under other rules, and with the dice of another seed if one is given.
    /// A change that cannot take effect any more is refused.
    pub fn amend(&mut self, config: Arc<Config>, seed: Option<u64>) -> Result<(), ScenarioError> {
        let mut rules = self.realm().next_rules(config)?;
        rules.dice = seed.map_or(rules.dice, Dice::new);
        let before = std::mem::replace(&mut *self.world.resource_mut::<Rules>(), rules);
        self.realm().adopt_rules(&before);
        Ok(())
    }

    pub fn rules(&self) -> &Rules {
        self.world.resource()
    }

    /// Plays one turn just as [`Game::step`] does, and lays open its decisions about one civ.
    pub fn step_asking_about(&mut self, civ: CivId) -> Findings {
        self.world.resource_mut::<Journal>().findings = Some(Findings::about(civ));
        self.step();
        self.world.resource_mut::<Journal>().findings.take().expect("no system takes them")
    }

    /// Plays one turn and gives its events. Once the game is over it does nothing.
    pub fn step(&mut self) -> &[Event] {
        self.world.resource_mut::<Journal>().events.clear();
        if self.outcome().is_none() {
            self.schedule.run(&mut self.world);
        }
        self.events()
    }

    /// The events of the latest turn.
    pub fn events(&self) -> &[Event] {
        &self.world.resource::<Journal>().events
    }

    /// The same, to keep.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.world.resource_mut::<Journal>().events.drain(..).collect()
    }

    /// The latest turn played.
    pub fn turn(&self) -> i32 {
        self.world.resource::<Annals>().turn
    }

    /// The result, once the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        let (winner, victory) = self.world.resource::<Annals>().result?;
        Some(Outcome { winner, victory })
    }

    /// The leader in each seat.
    pub fn leaders(&self) -> &[LeaderId] {
        &self.rules().leaders
    }

    pub fn leader_name(&self, civ: CivId) -> &str {
        let rules = self.rules();
        &rules[rules.leaders[civ.index()]].name
    }

    /// The whole state, to look at. A game changed through it no longer follows from its seed.
    pub fn realm(&mut self) -> Realm<'_> {
        self.storage.get_mut(&mut self.world).expect("genesis adds every resource").open()
    }

    /// The entities, to hang components of your own on. Those must be stored as sparse sets.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// A hash of the state. It does not cover the config, or depend on the [`Detail`].
    pub fn hash(&mut self) -> u64 {
        self.realm().hash()
    }
}
