//! The rules of war and peace as pure functions, with no ECS and no I/O.
//!
//! Decisions use integers only, so they come out the same on every platform. Each returns its
//! named terms, or the reason for a refusal, and the simulation acts on nothing else.

pub mod assault;
pub mod attitude;
pub mod combat;
pub mod government;
pub mod happiness;
pub mod matchup;
pub mod odds;
pub(crate) mod parameters;
pub mod personality;
pub mod plotting;
pub mod research;
pub mod siege;
pub mod strength;
pub mod talks;
pub mod tribute;
pub mod war_score;

/// `percent` of `amount`, rounded toward zero. Saturates where extreme parameters would overflow.
pub(crate) fn percent_of(amount: impl Into<i64>, percent: i32) -> i64 {
    amount.into().saturating_mul(percent.into()) / 100
}
