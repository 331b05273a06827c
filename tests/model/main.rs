//! The pure rules, checked against figures worked out by hand and against brute force.
//!
//! No expected value here was copied from the code's output. When one fails, redo the sum.

mod ranges;
mod support;

mod assault;
mod attitude;
mod bonds;
mod bribe;
mod combat;
mod dealings;
mod extremes;
mod fourth_policy;
mod government;
mod happiness;
mod matchup;
mod memory;
mod might;
mod mixed_policies;
mod odds;
mod offers;
mod plotting;
mod reading;
mod research;
mod siege;
mod strength;
mod talks;
mod tribute;
mod war_score;
mod war_success;
mod wobble;
