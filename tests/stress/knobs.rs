//! Every value that a user can turn, taken from the catalog so that a new one is never missed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use casus::scenario::catalog::{self, Parameter, Scope};
use serde_json::Value as Json;

use crate::RULES;
use crate::draw::Draw;

/// A parameter, or a column of a table.
pub struct Knob {
    /// A column's has `*` for the row.
    pub name: String,
    pub scope: Scope,
    /// The keys that set it, each with its shipped value. A parameter has one.
    pub cells: Vec<(String, String)>,
    /// The ends of its range, or else all that it can be.
    ends: Vec<String>,
    range: Option<[i64; 2]>,
}

pub static PARAMETERS: LazyLock<Vec<Knob>> = LazyLock::new(|| {
    let parameters = catalog::parameters(&RULES, &RULES.scenario.ai);
    parameters.iter().map(|it| Knob::new(it.key.clone(), &[(it.key.clone(), it)])).collect()
});

pub static COLUMNS: LazyLock<Vec<Knob>> = LazyLock::new(|| {
    let (values, tables) = (catalog::row_values(&RULES), RULES.resolved());
    let mut columns = BTreeMap::<_, Vec<_>>::new();
    for value in &values {
        let (column, key) = column_and_key(&value.key, &tables);
        columns.entry(column).or_default().push((key, value));
    }
    columns.into_iter().map(|(name, cells)| Knob::new(name, &cells)).collect()
});

/// The key with `*` for each row's name, and with the dots taken out of those names.
fn column_and_key(key: &str, tables: &Json) -> (String, String) {
    let in_a_row = key.split_once('.').and_then(|(table, rest)| {
        let mut rows = tables[table]
            .as_object()?
            .iter()
            .filter(|it| it.0.starts_with(char::is_uppercase) || table == "strategies");
        rows.find_map(|(name, row)| {
            Some((table, name, row, rest.strip_prefix(&format!("{name}."))?))
        })
    });
    let Some((table, name, row, rest)) = in_a_row else { return (key.to_owned(), key.to_owned()) };
    let (column, key) = column_and_key(rest, row);
    (format!("{table}.*.{column}"), format!("{table}.{}.{key}", name.replace('.', "")))
}

/// What a parameter that takes a name can name.
fn names_for(key: &str) -> Vec<String> {
    let rules = &RULES.scenario;
    let names: Vec<&String> = match key {
        "strategy" => rules.strategies.keys().collect(),
        "difficulty" => rules.difficulties.keys().collect(),
        "civs.include" => rules.leaders.keys().collect(),
        "start.era" => rules.eras.keys().collect(),
        "handicap.start_specials" => {
            rules.terrain.values().flat_map(|it| it.specials.keys()).collect()
        }
        _ if key.contains("government") => rules.governments.keys().collect(),
        _ if key.ends_with("techs") => rules.techs.keys().collect(),
        _ if key.ends_with("buildings") => rules.buildings.keys().collect(),
        _ => panic!("say here what `{key}` can name"),
    };
    names.into_iter().map(|it| format!("{it:?}")).collect()
}

impl Knob {
    fn new(name: String, cells: &[(String, &Parameter)]) -> Self {
        let first = cells[0].1;
        let cells: Vec<_> =
            cells.iter().map(|(key, it)| (key.clone(), it.value.to_string())).collect();
        let range = first.min.zip(first.max).map(<[i64; 2]>::from);
        let ends = match range {
            Some(ends) => ends.map(|it| it.to_string()).into(),
            None if first.value.is_boolean() => vec!["false".into(), "true".into()],
            None if !first.choices.is_empty() => first.choices.clone(),
            None if name.contains('*') => {
                let names = cells.iter().map(|it| it.1.clone());
                Vec::from_iter(BTreeSet::from_iter(names.chain(["None".to_owned()])))
            }
            None => names_for(&name),
        };
        Self { name, scope: first.scope, cells, ends, range }
    }

    /// Mostly an end of its range, and else a number of any magnitude between them.
    pub fn extreme(&self, draw: &mut Draw) -> String {
        match self.range.filter(|_| draw.one_in(4)) {
            Some([min, max]) => {
                let magnitude = 1 << draw.within(0..=(max - min).ilog2().min(30) as usize);
                (min + draw.within(1..=magnitude) as i64).to_string()
            }
            None => draw.among(&self.ends).clone(),
        }
    }
}

/// `count` options, for everyone, for one of the first two seats, or for one row of a table.
pub fn turned(draw: &mut Draw, count: usize, is_free: impl Fn(&str) -> bool) -> Vec<String> {
    let turn = |_| {
        let knobs = if draw.one_in(2) { &PARAMETERS } else { &COLUMNS };
        let knob = &knobs[draw.within(0..=knobs.len() - 1)];
        let (key, _) = draw.among(&knob.cells);
        let seat = match knob.scope == Scope::Civ && !knob.name.contains('*') && draw.one_in(3) {
            true => format!("seats.{}.", draw.within(1..=2)),
            false => String::new(),
        };
        is_free(&knob.name).then(|| format!("{seat}{key}={}", knob.extreme(draw)))
    };
    (0..).filter_map(turn).take(count).collect()
}
