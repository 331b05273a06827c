//! Results for people to look at: the replay viewer, a run's report, and their words.
//!
//! Each page is one HTML file that asks nothing of the network.

mod page;
mod run;
mod viewer;
pub mod words;

pub use run::of_run;
pub use viewer::{viewer, write_viewer};
