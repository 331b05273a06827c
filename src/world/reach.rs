//! Whether a change to a game that has begun reaches any civ. One that does not would pass for a
//! parameter that does not matter.

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::{Value as Json, json};

use super::Rules;
use crate::ids::{CivId, Id};
use crate::scenario::{ScenarioError, same_name};

/// Each value in `after` that `before` does not have, with its JSON pointer.
fn new_values(before: &Json, after: &Json, at: &str) -> Vec<(String, Json)> {
    match after {
        Json::Object(fields) => fields
            .iter()
            .flat_map(|(key, it)| new_values(&before[key], it, &format!("{at}/{key}")))
            .collect(),
        _ if after == before || after.is_null() => Vec::new(),
        _ => vec![(at.to_owned(), after.clone())],
    }
}

impl Rules {
    /// These rules are to follow `before`, for the civs that are `alive`.
    pub(super) fn check_reach(&self, before: &Self, alive: &[CivId]) -> Result<(), ScenarioError> {
        let (old, new) = (&before.scenario, &self.scenario);
        let change = Change { before, after: self, alive };
        let leader = |civ: CivId| &self[self.leaders[civ.index()]];
        let civilization = |civ| new.civilizations.get_index(leader(civ).civilization.index());
        change
            .check("leaders", [&old.leaders, &new.leaders], |civ| Some(leader(civ).name.clone()))?;
        change
            .check("seats", [&old.seats, &new.seats], |civ| Some((civ.index() + 1).to_string()))?;
        change.check("strategies", [&old.strategies, &new.strategies], |civ| {
            self.ai(civ).strategy.first().cloned()
        })?;
        change.check("difficulties", [&old.difficulties, &new.difficulties], |civ| {
            self.ai(civ).difficulty.clone()
        })?;
        change.check("civilizations", [&old.civilizations, &new.civilizations], |civ| {
            civilization(civ).map(|it| it.0.clone())
        })
    }
}

struct Change<'a> {
    before: &'a Rules,
    after: &'a Rules,
    alive: &'a [CivId],
}

impl Change<'_> {
    /// A table as it was and as it is to be, with the row of it that each civ goes by.
    fn check<T: Serialize + PartialEq>(
        &self,
        table: &str,
        [old, new]: [&IndexMap<String, T>; 2],
        row_of: impl Fn(CivId) -> Option<String>,
    ) -> Result<(), ScenarioError> {
        for (name, row) in new.iter().filter(|(name, row)| old.get(*name) != Some(row)) {
            let uses = |civ: &CivId| row_of(*civ).is_some_and(|it| same_name(&it, name));
            let users: Vec<CivId> = self.alive.iter().copied().filter(uses).collect();
            for (pointer, value) in new_values(&json!(old.get(name)), &json!(row), "") {
                let field = pointer.replace('/', ".");
                let key = format!("{table}.{name}{field}");
                let Some(first) = users.first() else {
                    let help = "`casus replay show FILE --turn T` says who is, and \
                                `replay events FILE` how each was seated";
                    return Err(ScenarioError::new(
                        key,
                        "it is for no civ that is in the game by then",
                        help,
                    ));
                };
                if users.iter().all(|&civ| self.is_hidden(civ, &pointer, &value)) {
                    let help = format!("set seats.{}{field} instead", first.index() + 1);
                    return Err(ScenarioError::new(
                        key,
                        "a seat or a strategy has its own value, which wins",
                        help,
                    ));
                }
            }
        }
        Ok(())
    }

    /// Whether a civ's parameter stays at another value than the one that it is given.
    fn is_hidden(&self, civ: CivId, pointer: &str, given: &Json) -> bool {
        let [was, is] =
            [self.before, self.after].map(|it| json!(it.ai(civ).params).pointer(pointer).cloned());
        was == is && is.is_some_and(|it| it != *given)
    }
}
