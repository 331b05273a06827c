//! What runs found, as the sentences and tables that both a terminal and a page show.

pub mod batch;
pub mod comparison;
pub mod figures;
pub mod shifts;
pub mod sweep;
pub mod tuning;
