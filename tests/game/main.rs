//! Whole games and hand-placed positions, through the library.

mod armies;
mod battles;
mod conquest;
mod determinism;
mod economy;
mod golden;
mod governments;
mod handicaps;
mod happiness;
mod invariants;
mod lab;
mod maps;
mod peace;
mod plots;
mod position;
mod scenarios;
mod senate;
mod standard;
mod strategies;
mod treasury;
mod wonders;
