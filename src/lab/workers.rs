//! The games of a run, and whoever plays them.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Arc, Weak};
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::error::{LabError, refusal};
use super::{Failed, Played, Rows};
use crate::Config;
use crate::scenario::{Change, Recipe, ScenarioError};

/// One of the forms of a scenario that a run plays.
#[derive(Debug)]
pub struct Variant {
    /// From 1. A batch has only one.
    pub number: u32,
    /// `None` for games that are only read from a folder.
    pub config: Option<Arc<Config>>,
    /// The arguments of `casus run` that give it.
    pub arguments: String,
    /// What sets it apart from the run's scenario, as `KEY=VALUE` words.
    pub changes: String,
}

impl Variant {
    pub(super) fn new(
        number: u32,
        recipe: &Recipe,
        changes: &[Change],
    ) -> Result<Arc<Self>, ScenarioError> {
        let config = Some(Arc::new(recipe.config(changes)?));
        let options = recipe.options_with(changes);
        let options = options.iter().flat_map(|it| ["--set", it]);
        let arguments = quoted([recipe.scenario.as_str()].into_iter().chain(options));
        Ok(Arc::new(Self { number, config, arguments, changes: in_words(changes) }))
    }

    pub(super) fn stored(number: u32, changes: &[Change]) -> Arc<Self> {
        Arc::new(Self {
            number,
            config: None,
            arguments: String::new(),
            changes: in_words(changes),
        })
    }
}

fn in_words(changes: &[Change]) -> String {
    quoted(changes.iter().map(Change::option).collect::<Vec<_>>().iter().map(String::as_str))
}

fn quoted<'a>(words: impl Iterator<Item = &'a str>) -> String {
    shlex::Quoter::new().allow_nul(true).join(words).expect("only a NUL cannot be quoted")
}

/// One game to play.
#[derive(Clone, Debug)]
pub struct Job {
    pub variant: Arc<Variant>,
    pub seed: u64,
}

impl Job {
    pub fn config(&self) -> &Arc<Config> {
        self.variant.config.as_ref().expect("stored games are never played")
    }

    /// The game's rows, or its panic's message with the command that shows it again.
    pub fn settle(&self, result: Result<Rows, String>) -> Played {
        let Self { variant, seed } = self;
        result.map_err(|message| {
            let command = format!("casus run {} --seed {seed}", variant.arguments);
            Failed { seed: *seed, message, command }
        })
    }
}

/// Plays a game so that a panic costs only that game.
pub fn guarded(play: impl FnOnce() -> Rows) -> Result<Rows, String> {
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
}

/// The cores of this machine.
pub struct Threads {
    pool: ThreadPool,
    play: fn(&Arc<Config>, u64) -> Rows,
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
        Self::playing(count, Rows::play)
    }

    pub fn playing(
        count: Option<usize>,
        play: fn(&Arc<Config>, u64) -> Rows,
    ) -> Result<Self, LabError> {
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
        let (play, config, seed) = (self.play, job.config().clone(), job.seed);
        let (ticket, (sender, receiver)) = (Arc::new(()), sync_channel(1));
        let wanted: Weak<()> = Arc::downgrade(&ticket);
        self.pool.spawn_fifo(move || {
            if wanted.strong_count() > 0 {
                // The run may have ended meanwhile.
                let _ = sender.send(guarded(|| play(&config, seed)));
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
}
