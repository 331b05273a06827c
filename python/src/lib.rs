//! The native half of the `casus` module. It converts arguments and results, and holds no rule.

mod cluster;
mod error;
mod game;
mod lab;
mod replay;
mod results;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        cluster::play_task,
        error::CasusError,
        game::{Game, odds_by_names, odds_by_numbers, run},
        lab::{compare_batches, merge, play},
        replay::{
            fork_many, fork_once, replay_diff, replay_events, replay_extract, replay_state,
            replay_view, report,
        },
        results::Games,
    };

    #[pymodule_export]
    const BUILD: &str = casus::BUILD;
}
