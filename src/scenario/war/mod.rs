//! A war from someone else's game: read from a file (`read`, `spec`), given a scenario's rules
//! (`side`), and checked for sense (`checks`).

mod checks;
mod read;
mod side;
mod spec;

use std::path::Path;

pub use read::{TEMPLATE, is_war_option, template_json};
pub use side::Side;
pub use spec::ROLES;

use super::{Config, ScenarioError};
use crate::model::plotting::WarKind;
use crate::model::talks::{Outlook, Talks};

/// One turn of a war, with every default filled in. Arrays go by side, as in [`ROLES`].
#[derive(Debug)]
pub struct War {
    pub sides: [Side; 2],
    /// How both saw it a turn ago.
    pub before: [Outlook; 2],
    /// What was taken for granted where the file is silent, and may be wrong.
    pub assumptions: Vec<String>,
    kind: WarKind,
    turns: i32,
    turns_since_fighting: Option<i32>,
    turns_since_capture: i32,
}

impl War {
    /// Loads a RON or JSON file under `KEY=VALUE` options, such as `attacker.gold=500`.
    pub fn load(path: &Path, options: &[String], config: &Config) -> Result<Self, ScenarioError> {
        let (tree, spec) = read::read(path, options)?;
        let given = spec.sides();
        let link = |side: usize| Side::link(given[side], ROLES[side], config, &tree);
        let sides = [link(0)?, link(1)?];
        checks::check(&spec, &sides, &tree)?;

        let has_captured = given.iter().any(|it| it.has_lost_a_city());
        let has_fought = given.iter().any(|it| it.has_fought())
            || spec.turns_since_capture.is_some_and(|it| it < spec.turns);
        let turns_since_fighting = spec.turns_since_fighting.or(has_fought.then_some(0));
        let last_capture = turns_since_fighting.filter(|_| has_captured).unwrap_or(spec.turns);
        let assumptions = [
            (spec.turns_since_fighting.is_none() && has_fought)
                .then_some("With no `turns_since_fighting`, they fought on this turn."),
            (turns_since_fighting.is_none())
                .then_some("With no losses and no `turns_since_fighting`, they have not fought."),
            (spec.turns_since_capture.is_none() && has_captured)
                .then_some("With no `turns_since_capture`, a city fell in the last fighting."),
        ];
        let mut assumptions: Vec<_> = assumptions.into_iter().flatten().map(Into::into).collect();
        assumptions.extend(side::assumptions(given, &sides));
        Ok(Self {
            before: given.map(|side| Outlook {
                stance: side.before.stance(),
                outgunned: given.iter().position(|it| it.before.outgunned),
                turns_higher: given.map(|it| it.turns_higher.unwrap_or(0)),
                ..Outlook::default()
            }),
            sides,
            assumptions,
            kind: spec.kind,
            turns: spec.turns,
            turns_since_fighting,
            turns_since_capture: spec.turns_since_capture.unwrap_or(last_capture),
        })
    }

    /// The war as the model sees it, on a turn with these draws for each side.
    pub fn talks(&self, luck: [[u32; 2]; 2]) -> Talks<'_> {
        Talks {
            parties: [0, 1].map(|side| self.sides[side].party(luck[side])),
            kind: self.kind,
            turns: self.turns,
            turns_since_fighting: self.turns_since_fighting,
            turns_since_capture: self.turns_since_capture,
        }
    }
}
