//! Turns the names in a scenario into ids, and suggests the right name for a wrong one.

use indexmap::IndexMap;

use super::error::ScenarioError;
use super::schema::Scenario;
use super::tree::{Node, plain};
use crate::ids::{GovernmentId, Id, IdSet};

/// The known name most like `name`, if any is much like it.
pub fn closest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    const ALIKE: f64 = 0.6;
    const LONGEST_COMPARED: usize = 80;
    let name: String = plain(name).chars().take(LONGEST_COMPARED).collect();
    let likeness = |other: &str| {
        let other = plain(other);
        let is_part = name.len() > 3 && other.contains(&name);
        strsim::normalized_damerau_levenshtein(&name, &other).max(if is_part { ALIKE } else { 0.0 })
    };
    let alike = known.map(|it| (likeness(it), it)).filter(|(score, _)| *score >= ALIKE);
    alike.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, it)| it)
}

/// Whether `name` is a slip of the keys away from `known`, and not a copy such as `Shaka 2`.
pub fn is_misspelling(name: &str, known: &str) -> bool {
    let suffix = name.strip_prefix(known);
    let is_copy = suffix.is_some_and(|it| !it.starts_with(char::is_alphabetic));
    let (name, known) = (plain(name), plain(known));
    !is_copy && known.len() > 4 && strsim::damerau_levenshtein(&name, &known) <= 1 + known.len() / 8
}

/// A hint for an unknown `name`: the closest known one, or else the choices.
pub fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LISTED: usize = 16;
    let known: Vec<&str> = known.into_iter().collect();
    match closest(name, known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None if known.is_empty() => "there are none to choose from".to_owned(),
        None if known.len() <= LISTED => format!("the choices are {}", known.join(", ")),
        None => format!("the choices include {}", known[..LISTED].join(", ")),
    }
}

/// The rows of one table, to look names up in.
pub struct Lookup<'a> {
    tree: &'a Node,
    noun: &'static str,
    names: IndexMap<String, &'a str>,
}

impl<'a> Lookup<'a> {
    pub fn new<T>(tree: &'a Node, noun: &'static str, table: &'a IndexMap<String, T>) -> Self {
        let names = table.keys().map(|name| (plain(name), name.as_str())).collect();
        Self { tree, noun, names }
    }

    /// The id of `name`, which was written at `path`.
    pub fn id<I: Id>(&self, name: &str, path: &[&str]) -> Result<I, ScenarioError> {
        self.place(name, path).map(I::new)
    }

    /// The same for a government that a civ can choose or start with.
    pub fn lasting_government(
        &self,
        name: &str,
        path: &[&str],
        scenario: &Scenario,
    ) -> Result<GovernmentId, ScenarioError> {
        let place = self.place(name, path)?;
        if scenario.governments[place].regime.anarchy {
            let problem = format!("`{}` names `{name}`, which only a revolution brings", key(path));
            return Err(self.tree.error_at(path, problem, "name a government that lasts"));
        }
        Ok(GovernmentId::new(place))
    }

    pub fn place(&self, name: &str, path: &[&str]) -> Result<usize, ScenarioError> {
        self.names.get_index_of(&plain(name)).ok_or_else(|| {
            let problem = format!("`{}` names an unknown {} `{name}`", key(path), self.noun);
            let hint = did_you_mean(name, self.names.values().copied());
            let origin = &self.tree.nearest(path).origin;
            if !origin.source.is_shipped_rules() {
                return origin.error(problem, hint);
            }
            // The shipped rules are whole, so the user's scenario took the row away.
            let row = key(&path[..path.len().min(2)]);
            let help = format!(
                "your scenario removes or replaces `{name}`, so change `{row}` or remove it too"
            );
            self.tree.origin.error(problem, help)
        })
    }

    pub fn optional<I: Id>(
        &self,
        name: &Option<String>,
        path: &[&str],
    ) -> Result<Option<I>, ScenarioError> {
        name.as_ref().map(|name| self.id(name, path)).transpose()
    }

    pub fn set<I: Id>(&self, names: &[String], path: &[&str]) -> Result<IdSet<I>, ScenarioError> {
        let id = |(index, name): (usize, &String)| {
            self.id(name, &[path, &[&index.to_string()]].concat())
        };
        names.iter().enumerate().map(id).collect()
    }
}

/// A path as users write it, without positions in lists.
fn key(path: &[&str]) -> String {
    let is_seat = |place: usize| place == 1 && path[0] == "seats";
    let named = path
        .iter()
        .enumerate()
        .filter(|&(place, it)| is_seat(place) || it.parse::<usize>().is_err());
    named.map(|(_, it)| *it).collect::<Vec<_>>().join(".")
}
