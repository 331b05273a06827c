//! The state of a game: components, resources, and the changes that must keep them consistent.
//!
//! Civs, cities, units, stacks, relations and wars are entities. They refer to one another by
//! stable id, and systems reach them through a [`Realm`].

mod amendment;
pub mod audit;
pub mod chart;
pub mod city;
pub mod civ;
mod craft;
pub mod dice;
mod digest;
pub mod fields;
mod flood;
mod forces;
mod frontier;
pub mod genesis;
pub mod journal;
pub mod map;
pub mod means;
pub mod output;
mod reach;
mod realm;

pub mod relation;
pub mod router;
mod search;
mod snapshot;
pub(crate) mod storage;

pub mod table;
mod territory;
mod ties;
pub mod traveller;
pub mod unit;

pub use forces::Fighters;
pub use realm::{Annals, Realm, Rules};
pub use snapshot::Snapshot;
