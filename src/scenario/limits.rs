//! How much text a scenario may be. It is measured before it is parsed, so a refusal is quick.

use super::error::ScenarioError;
use super::source::{Kind, Source};

pub const MAX_BYTES: usize = 4 << 20;
const MAX_VALUES: usize = 100_000;
/// The text in a replay or a result folder has every default written out.
const RESOLVED_GROWTH: usize = 8;

/// What the sources of one scenario add up to.
#[derive(Default)]
pub struct Size {
    bytes: usize,
    values: usize,
}

impl Size {
    pub fn add(&mut self, source: &Source) -> Result<(), ScenarioError> {
        let scale = match source.kind {
            Kind::Shipped(_) => return Ok(()),
            Kind::Text => RESOLVED_GROWTH,
            Kind::File(_) | Kind::Option => 1,
        };
        // Reading a file has added a line break.
        self.bytes += source.text.trim_end().len();
        self.values += source.text.matches(',').count();
        let problem = if self.bytes > scale * MAX_BYTES {
            format!("a scenario's files hold at most {} MiB in all", (scale * MAX_BYTES) >> 20)
        } else if self.values > scale * MAX_VALUES {
            format!("a scenario holds at most {} values, counted by its commas", scale * MAX_VALUES)
        } else {
            return Ok(());
        };
        Err(ScenarioError::new(&source.name, problem, "shorten its longest lists"))
    }
}
