//! Whole games and hand-placed positions, through the library.

mod armies;
mod battles;
mod conquest;
mod determinism;
mod economy;
mod golden;
mod invariants;
mod lab;
mod maps;
mod peace;
mod plots;
mod position;
mod scenarios;
mod standard;
