//! Casus: a headless, deterministic diplomacy and war simulation.
//!
//! [`model`] holds the rules of war and peace as pure functions, and is all that is left with
//! default features off. With them on, load a `Config`, step a `Game`, and read its events.

pub mod model;

#[cfg(feature = "simulation")]
pub mod calculator;
#[cfg(feature = "simulation")]
pub mod difference;
#[cfg(feature = "simulation")]
pub mod event;
#[cfg(feature = "simulation")]
pub mod explain;
#[cfg(feature = "simulation")]
pub mod files;
#[cfg(feature = "simulation")]
pub mod finding;
#[cfg(feature = "simulation")]
mod game;
#[cfg(feature = "simulation")]
pub mod ids;
#[cfg(feature = "simulation")]
pub mod lab;
#[cfg(feature = "simulation")]
pub mod replay;
#[cfg(feature = "simulation")]
pub mod report;
#[cfg(feature = "simulation")]
pub mod scenario;
#[cfg(feature = "simulation")]
pub mod text;
#[cfg(feature = "simulation")]
mod turn;
#[cfg(feature = "simulation")]
pub mod world;

#[cfg(feature = "simulation")]
pub use {
    game::{BUILD, Detail, Game, Outcome, Snapshot},
    scenario::Config,
};
