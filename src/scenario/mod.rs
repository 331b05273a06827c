//! From RON files and `--set` options to one immutable [`Config`].
//!
//! Each source is parsed into a tree whose values remember where they were written (`tree`).
//! The trees are layered (`layers`), checked against the schema (`shape`), and their names
//! resolved to ids (`linker`, `start`, `player`). A fault found at any stage points at its file and line.

pub mod ai;
mod amendment;
pub mod arms;
pub mod catalog;
mod config;
pub mod effects;
mod error;
mod escapes;
mod layers;
mod limits;
mod link;
mod linker;
mod orphans;
pub mod plan;
mod player;
mod recipe;
pub mod role;
pub mod rules;
mod schema;
pub mod script;
mod shape;
mod source;
pub mod start;
pub mod tables;
mod tree;
pub mod war;

pub use config::{Building, Config, Government, Leader, Licences, Resource, Tech, UnitKind};
pub use error::ScenarioError;
pub use link::did_you_mean;
pub use player::Player;
pub use recipe::{Change, Recipe};
pub use schema::{MapSpec, Scenario, Seat};
pub use shape::{is_civ_key, is_key};
pub use source::{FORMAT, TEMPLATE, read_text, shipped_scenarios};
pub use tree::same_name;
