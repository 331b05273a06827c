//! The pure rules, checked against figures worked out by hand and against brute force.
//!
//! No expected value here was copied from the code's output. When one fails, redo the sum.

mod support;

mod assault;
mod attitude;
mod combat;
mod extremes;
mod government;
mod happiness;
mod matchup;
mod odds;
mod plotting;
mod research;
mod siege;
mod strength;
mod talks;
mod tribute;
mod war_score;
