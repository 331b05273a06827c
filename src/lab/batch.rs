//! Plays many games on many threads, and hands their rows over in seed order.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rayon::ThreadPool;
use rayon::prelude::*;
use serde::Serialize;

use super::Seeds;

/// Games for each thread between hand-overs: enough that the wait for the last is slight, and
/// few enough that memory stays flat.
const GAMES_PER_THREAD: usize = 128;

/// A game that panicked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Failed {
    pub seed: u64,
    pub message: String,
}

/// Calls `play` for every seed on `pool`, and `take` with each result in seed order.
/// A game that panics costs only itself.
pub fn play_all<T: Send, E>(
    pool: &ThreadPool,
    seeds: &Seeds,
    play: impl Fn(u64) -> T + Sync,
    mut take: impl FnMut(Result<T, Failed>) -> Result<(), E>,
) -> Result<(), E> {
    let guarded = |&seed: &u64| {
        catch_unwind(AssertUnwindSafe(|| play(seed))).map_err(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let message = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
            Failed { seed, message: message.to_owned() }
        })
    };
    let mut seeds = seeds.iter();
    loop {
        let chunk: Vec<u64> =
            seeds.by_ref().take(GAMES_PER_THREAD * pool.current_num_threads()).collect();
        if chunk.is_empty() {
            return Ok(());
        }
        let results: Vec<_> =
            pool.install(|| chunk.par_iter().with_max_len(1).map(guarded).collect());
        results.into_iter().try_for_each(&mut take)?;
    }
}
