//! The games of a run, and whoever plays them.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Arc, Weak};
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::error::{LabError, refusal};
use super::keeper::Keeper;
use super::what_if::Opening;
use super::{Failed, Played, Rows};
use crate::Config;
use crate::scenario::{Change, Recipe, ScenarioError};

/// One of the forms of a scenario that a run plays.
pub struct Variant {
    /// From 1. A batch has only one.
    pub number: u32,
    pub(super) manner: Manner,
    /// With `--seed N`, it plays one of the games again.
    pub(super) command: String,
    /// What sets it apart from the run's scenario, as `KEY=VALUE` words.
    pub changes: String,
}

/// How a variant's games come about.
pub(super) enum Manner {
    /// They are only read from a folder.
    Stored,
    Whole(Arc<Config>, Option<Keeper>),
    From(Box<Opening>),
}

impl Variant {
    pub(super) fn new(
        number: u32,
        recipe: &Recipe,
        changes: &[Change],
    ) -> Result<Arc<Self>, ScenarioError> {
        let manner = Manner::Whole(Arc::new(recipe.config(changes)?), None);
        Ok(Self::whole(number, recipe, changes, manner))
    }

    pub(super) fn whole(
        number: u32,
        recipe: &Recipe,
        changes: &[Change],
        manner: Manner,
    ) -> Arc<Self> {
        let command = command_line(&["run", &recipe.scenario], &recipe.options_with(changes));
        Arc::new(Self { number, manner, command, changes: in_words(changes) })
    }

    pub(super) fn stored(number: u32, changes: &[Change]) -> Arc<Self> {
        let (manner, command) = (Manner::Stored, String::new());
        Arc::new(Self { number, manner, command, changes: in_words(changes) })
    }

    pub fn config(&self) -> &Arc<Config> {
        match &self.manner {
            Manner::Whole(config, _) => config,
            _ => panic!("only whole games are played from a config"),
        }
    }
}

/// A command with a `--set` for each option, as a shell takes it.
pub fn command_line(words: &[&str], options: &[String]) -> String {
    let options = options.iter().flat_map(|it| ["--set", it]);
    quoted(["casus"].iter().chain(words).copied().chain(options))
}

fn in_words(changes: &[Change]) -> String {
    quoted(changes.iter().map(Change::option).collect::<Vec<_>>().iter().map(String::as_str))
}

fn quoted<'a>(words: impl Iterator<Item = &'a str>) -> String {
    shlex::Quoter::new().allow_nul(true).join(words).expect("only a NUL cannot be quoted")
}

/// One game to play.
#[derive(Clone)]
pub struct Job {
    pub variant: Arc<Variant>,
    pub seed: u64,
}

impl Job {
    /// Plays it on this machine.
    pub fn play(&self) -> Rows {
        match &self.variant.manner {
            Manner::From(opening) => opening.play(self.seed),
            Manner::Whole(config, Some(keeper)) => keeper.play(config, self.seed),
            _ => Rows::play(self.variant.config(), self.seed),
        }
    }

    /// The game's rows, or its panic's message with the command that shows it again.
    pub fn settle(&self, result: Result<Rows, String>) -> Played {
        let Self { variant, seed } = self;
        result.map_err(|message| {
            let command = format!("{} --seed {seed}", variant.command);
            Failed { seed: *seed, message, command }
        })
    }
}

/// Plays a game so that a panic costs only that game.
pub fn guarded<T>(play: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(play)).map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic").to_owned()
    })
}

/// A queue of games, which come out in the order that they went in.
pub trait Workers {
    /// How many games it takes to keep them all busy.
    fn backlog(&self) -> usize;

    fn submit(&mut self, job: &Job) -> Result<(), LabError>;

    /// The result of `oldest`, or `None` if it takes longer than `patience`.
    fn collect(&mut self, oldest: &Job, patience: Duration) -> Result<Option<Played>, LabError>;

    /// Forgets every game in the queue.
    fn clear(&mut self);

    /// The threads that may be used on this machine, if not one for each core.
    fn local_threads(&self) -> Option<usize> {
        None
    }
}

/// The cores of this machine.
pub struct Threads {
    pool: ThreadPool,
    play: fn(&Job) -> Rows,
    queue: VecDeque<Queued>,
}

struct Queued {
    /// A game that has not begun when its ticket is dropped is never played.
    _ticket: Arc<()>,
    result: Receiver<Result<Rows, String>>,
}

impl Threads {
    pub const MAX: usize = 1024;

    /// By default, one for each core.
    pub fn new(count: Option<usize>) -> Result<Self, LabError> {
        Self::playing(count, Job::play)
    }

    pub fn playing(count: Option<usize>, play: fn(&Job) -> Rows) -> Result<Self, LabError> {
        let help = format!("give 1 to {} threads, as many as there are cores", Self::MAX);
        if let Some(count) = count.filter(|it| !(1..=Self::MAX).contains(it)) {
            return Err(refusal(format!("cannot play on {count} threads"), help));
        }
        let pool = ThreadPoolBuilder::new().num_threads(count.unwrap_or(0)).build();
        let pool = pool.map_err(|error| refusal(format!("cannot start threads: {error}"), help))?;
        Ok(Self { pool, play, queue: VecDeque::new() })
    }
}

impl Workers for Threads {
    fn backlog(&self) -> usize {
        64 * self.pool.current_num_threads()
    }

    fn submit(&mut self, job: &Job) -> Result<(), LabError> {
        let (play, job) = (self.play, job.clone());
        let (ticket, (sender, receiver)) = (Arc::new(()), sync_channel(1));
        let wanted: Weak<()> = Arc::downgrade(&ticket);
        self.pool.spawn_fifo(move || {
            if wanted.strong_count() > 0 {
                // The run may have ended meanwhile.
                let _ = sender.send(guarded(|| play(&job)));
            }
        });
        self.queue.push_back(Queued { _ticket: ticket, result: receiver });
        Ok(())
    }

    fn collect(&mut self, oldest: &Job, patience: Duration) -> Result<Option<Played>, LabError> {
        let result = self.queue[0].result.recv_timeout(patience).ok();
        self.queue.drain(..usize::from(result.is_some()));
        Ok(result.map(|it| oldest.settle(it)))
    }

    fn clear(&mut self) {
        self.queue.clear();
    }

    fn local_threads(&self) -> Option<usize> {
        Some(self.pool.current_num_threads())
    }
}
