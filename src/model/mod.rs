//! The rules of war and peace as pure functions, with no ECS and no I/O.
//!
//! Decisions use integers only, so they come out the same on every platform. Each returns its
//! named terms, or the reason for a refusal, and the simulation acts on nothing else.

pub mod assault;
pub mod attitude;
pub mod bribe;
pub mod combat;
pub mod dealings;
pub mod government;
pub mod happiness;
pub mod matchup;
pub mod memory;
pub mod odds;
pub(crate) mod parameters;
pub mod peace;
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

/// Whether a roll of one in `one_in` hits, for a `draw` that is uniform over `u32`. At 0 it never does.
pub fn hits(draw: u32, one_in: i32) -> bool {
    one_in > 0 && (u64::from(draw) * one_in as u64) >> 32 == 0
}
