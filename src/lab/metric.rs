//! A figure of the result tables, as in `mean(civs.won[leader=Montezuma])`.

use std::cmp::Ordering;
use std::fmt;

use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::columns::{Cell, Kind, Row};
use super::error::{LabError, refusal};
use super::{CivRow, GameRow, Rows, Sample, WarRow};
use crate::event::{Cause, Victory};
use crate::model::peace::PolicyName;
use crate::model::plotting::WarKind;
use crate::model::talks::Ending;
use crate::scenario::{did_you_mean, same_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aggregate {
    Mean,
    Median,
    /// A game's total, averaged over the games.
    Sum,
    /// The rows that a game has, averaged over the games.
    Count,
    /// Of all rows, those that meet the conditions.
    Share,
}

const AGGREGATES: [(&str, Aggregate); 5] = [
    ("mean", Aggregate::Mean),
    ("median", Aggregate::Median),
    ("sum", Aggregate::Sum),
    ("count", Aggregate::Count),
    ("share", Aggregate::Share),
];

type Columns = &'static [(&'static str, Kind)];

const TABLES: [(&str, Columns); 3] = [
    (GameRow::TABLE, GameRow::COLUMNS),
    (CivRow::TABLE, CivRow::COLUMNS),
    (WarRow::TABLE, WarRow::COLUMNS),
];

/// Numbers that only name something.
const LABELS: [&str; 4] = ["seed", "seat", "war_id", "landmass"];

/// Each with the orderings that pass it. None comes after one that it starts with.
const TESTS: [(&str, &[Ordering]); 7] = [
    ("!=", &[Ordering::Less, Ordering::Greater]),
    ("<=", &[Ordering::Less, Ordering::Equal]),
    (">=", &[Ordering::Greater, Ordering::Equal]),
    ("==", &[Ordering::Equal]),
    ("=", &[Ordering::Equal]),
    ("<", &[Ordering::Less]),
    (">", &[Ordering::Greater]),
];

const EXAMPLES: &str = "write a metric as mean(games.wars), median(wars.length), \
    mean(civs.won[leader=Montezuma]) or share(wars[ending=tribute])";

const CONDITIONS: &str = "give `all`, or what a row of the game must meet, as in games.wars>25, \
    wars[length>100,ending=tribute] or civs[leader=Gandhi,won=true]";

#[derive(Clone, Debug, PartialEq, serde_with::DeserializeFromStr, serde_with::SerializeDisplay)]
pub struct Metric {
    pub aggregate: Aggregate,
    table: (&'static str, Columns),
    column: Option<usize>,
    conditions: Vec<Condition>,
}

#[derive(Clone, Debug, PartialEq)]
struct Condition {
    column: usize,
    test: (&'static str, &'static [Ordering]),
    /// As the tables spell it.
    value: String,
    number: Option<i128>,
}

/// A problem and its fix.
type Fault = (String, String);

impl Metric {
    /// `configs` are resolved, and give the names that a condition may use.
    pub fn parse(text: &str, configs: &[&Json]) -> Result<Self, LabError> {
        Self::read(text.trim(), configs)
            .map_err(|(problem, help)| refusal(format!("the metric `{text}`: {problem}"), help))
    }

    /// The count of the rows that meet a condition, as in `wars[length>100]` or `wars.length>100`.
    pub(super) fn of_condition(text: &str, config: &Json) -> Result<Self, LabError> {
        let dotted = text.split_once('.').filter(|(table, _)| !table.contains('['));
        let rows = dotted.map_or(text.to_owned(), |(table, test)| format!("{table}[{test}]"));
        let count =
            match rows.split(['[', '(']).next().is_some_and(|it| rows[it.len()..].starts_with('['))
            {
                true => Self::read(&format!("count({rows})"), &[config]),
                false => Err((
                    "it names no table".to_owned(),
                    in_some_table(text.split(['!', '<', '>', '=']).next().unwrap_or(text))
                        .unwrap_or(CONDITIONS.to_owned()),
                )),
            };
        count.map_err(|(problem, help)| {
            let help = if help == EXAMPLES { CONDITIONS } else { &help };
            refusal(format!("the condition `{text}`: {problem}"), help)
        })
    }

    pub(super) fn known(text: &str) -> Self {
        Self::read(text, &[]).expect("a metric of our own")
    }

    fn read(text: &str, configs: &[&Json]) -> Result<Self, Fault> {
        let malformed = |problem: &str| (problem.to_owned(), EXAMPLES.to_owned());
        let called = text.split_once('(').filter(|(name, _)| !name.contains('['));
        let (name, inner) = match called {
            Some((name, rest)) => {
                (name, rest.strip_suffix(')').ok_or(malformed("it lacks a `)`"))?)
            }
            None => ("mean", text),
        };
        let aggregate = AGGREGATES[find("function", name, AGGREGATES.map(|it| it.0))?].1;
        let (path, conditions) = match inner.trim().split_once('[') {
            Some((path, rest)) => {
                (path, rest.strip_suffix(']').ok_or(malformed("its conditions come last, in [ ]"))?)
            }
            None => (inner, ""),
        };
        let (table, column) = path.split_once('.').map_or((path, None), |(a, b)| (a, Some(b)));
        let table = TABLES[find("table", table, TABLES.map(|it| it.0))
            .map_err(|fault| in_some_table(table).map_or(fault.clone(), |help| (fault.0, help)))?];
        let column = column.map(|it| find_column(table, it)).transpose()?;
        let conditions = conditions.split(',').filter(|it| !it.trim().is_empty());
        let conditions = conditions.map(|it| Condition::read(it, table, configs));
        let metric =
            Self { aggregate, table, column, conditions: conditions.collect::<Result<_, _>>()? };
        metric.check().map(|()| metric)
    }

    fn check(&self) -> Result<(), Fault> {
        let (table, counts_rows) =
            (self.table.0, matches!(self.aggregate, Aggregate::Count | Aggregate::Share));
        let (problem, help) = match self.column.map(|it| self.table.1[it]) {
            None if !counts_rows => ("it names no column".to_owned(), EXAMPLES.to_owned()),
            None if self.aggregate == Aggregate::Share && self.conditions.is_empty() => {
                ("a share needs a condition".to_owned(), EXAMPLES.to_owned())
            }
            Some((name, _)) if counts_rows => (
                "it counts rows, so it takes no column".to_owned(),
                format!("give a condition, as in {table}[{name}=VALUE]"),
            ),
            Some((name, kind)) if kind == Kind::Text || LABELS.contains(&name) => (
                format!("`{name}` is a label, not a quantity"),
                format!("for how often it has some value, write share({table}[{name}=VALUE])"),
            ),
            Some((name, Kind::Flag)) if self.aggregate == Aggregate::Median => (
                format!("`{name}` is only true or false"),
                format!("for how often it is true, write mean({table}.{name})"),
            ),
            _ => return Ok(()),
        };
        Err((problem, help))
    }

    /// Whether it lies between 0 and 1.
    pub fn is_share(&self) -> bool {
        let is_flag = self.column.is_some_and(|it| self.table.1[it].1 == Kind::Flag);
        self.aggregate == Aggregate::Share || (self.aggregate == Aggregate::Mean && is_flag)
    }

    /// Over all civs, the wins of every game come to one.
    pub(super) fn counts_all_wins(&self) -> bool {
        let mut columns = self.column.into_iter().chain(self.conditions.iter().map(|it| it.column));
        self.table.0 == CivRow::TABLE && columns.all(|it| self.table.1[it].0 == "won")
    }

    /// Whether it says itself which civs it is about.
    pub(super) fn picks_civs(&self) -> bool {
        let columns = self.conditions.iter().map(|it| self.table.1[it.column].0);
        columns.into_iter().any(|it| matches!(it, "leader" | "seat" | "attacker" | "defender"))
    }

    /// Those whose rows or wars it asks for.
    pub(super) fn leaders(&self) -> impl Iterator<Item = &str> {
        let asks_for_one = |it: &&Condition| {
            it.test.1 == [Ordering::Equal]
                && !it.value.is_empty()
                && matches!(self.table.1[it.column].0, "leader" | "attacker" | "defender")
        };
        self.conditions.iter().filter(asks_for_one).map(|it| it.value.as_str())
    }

    pub(super) fn is_about_games(&self) -> bool {
        self.table.0 == GameRow::TABLE
    }

    /// Adds what one game gives. With a `civ`, only its row and its wars count.
    pub fn gather(&self, rows: &Rows, civ: Option<&CivRow>, values: &mut Vec<i64>) {
        let fights = |war: &&WarRow| {
            civ.is_none_or(|it| [&war.attacker, &war.defender].contains(&&it.leader))
        };
        match self.table.0 {
            GameRow::TABLE => self.gather_from([&rows.game].into_iter(), values),
            CivRow::TABLE => {
                self.gather_from(civ.map_or(&rows.civs[..], std::slice::from_ref).iter(), values);
            }
            _ => self.gather_from(rows.wars.iter().filter(fights), values),
        }
    }

    /// Its value in one game.
    pub fn of_game(&self, rows: &Rows) -> Option<f64> {
        let (mut sample, mut values) = (Sample::of(self), Vec::new());
        self.gather(rows, None, &mut values);
        sample.add_seed(&values);
        sample.value()
    }

    fn gather_from<'a, R: Row + 'a>(
        &self,
        rows: impl Iterator<Item = &'a R>,
        values: &mut Vec<i64>,
    ) {
        let meets = |row: &R| self.conditions.iter().all(|it| it.holds(row.cell(it.column)));
        if self.aggregate == Aggregate::Share {
            return values.extend(rows.map(|it| i64::from(meets(it))));
        }
        let value = |row: &R| self.column.map_or(Some(1), |it| Some(number(row.cell(it))? as i64));
        let found = rows.filter(|it| meets(it)).filter_map(value);
        match self.aggregate {
            Aggregate::Sum | Aggregate::Count => values.push(found.fold(0, i64::saturating_add)),
            _ => values.extend(found),
        }
    }
}

fn number(cell: Cell) -> Option<i128> {
    match cell {
        Cell::Number(number) => Some(number),
        Cell::Flag(flag) => Some(flag.into()),
        Cell::Absent | Cell::Text(_) => None,
    }
}

fn find<'a>(
    noun: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str> + Clone,
) -> Result<usize, Fault> {
    let unknown =
        || (format!("unknown {noun} `{}`", name.trim()), did_you_mean(name, known.clone()));
    known.clone().into_iter().position(|it| same_name(it, name)).ok_or_else(unknown)
}

fn find_column((_, columns): (&str, Columns), name: &str) -> Result<usize, Fault> {
    find("column", name, columns.iter().map(|it| it.0))
        .map_err(|(problem, help)| (problem, in_some_table(name).unwrap_or(help)))
}

fn in_some_table(name: &str) -> Option<String> {
    TABLES.iter().find_map(|(table, columns)| {
        let (column, _) = columns.iter().find(|it| same_name(it.0, name))?;
        Some(format!("did you mean `{table}.{column}`?"))
    })
}

impl Condition {
    fn read(text: &str, table: (&str, Columns), configs: &[&Json]) -> Result<Self, Fault> {
        let (name, rest) = text.split_at(text.find(['!', '<', '>', '=']).unwrap_or(text.len()));
        let found = TESTS.iter().find_map(|&test| Some((test, rest.strip_prefix(test.0)?)));
        let (test, value) = found.ok_or_else(|| {
            let help = "write a column, one of = != < <= > >=, and a value, as in length>20";
            (format!("`{text}` is not a condition"), help.to_owned())
        })?;
        let (column, value) = (find_column(table, name)?, value.trim().trim_matches(['"', '\'']));
        let (name, kind) = table.1[column];
        let wrong =
            |help: &str| (format!("`{name}` cannot be {} `{value}`", test.0), help.to_owned());
        let is_equality = matches!(test.0, "=" | "==" | "!=");
        let (value, number) = match kind {
            _ if value.is_empty() && is_equality => (String::new(), None),
            Kind::Number => {
                (value.to_owned(), Some(value.parse().map_err(|_| wrong("give a whole number"))?))
            }
            _ if !is_equality => return Err(wrong("test it with = or !=")),
            Kind::Flag => {
                let flag: bool =
                    value.to_lowercase().parse().map_err(|_| wrong("give true or false"))?;
                (flag.to_string(), Some(flag.into()))
            }
            Kind::Text => (spelling(name, value, configs)?, None),
        };
        Ok(Self { column, test, value, number })
    }

    fn holds(&self, cell: Cell) -> bool {
        let ordering = match (cell, number(cell).zip(self.number)) {
            (_, Some((found, wanted))) => found.cmp(&wanted),
            (Cell::Text(text), _) => text.cmp(&self.value),
            (Cell::Absent, _) if self.value.is_empty() => Ordering::Equal,
            _ => return self.test.0 == "!=",
        };
        self.test.1.contains(&ordering)
    }
}

/// How a column of text spells `value`. A slip would otherwise match no row, in silence.
fn spelling(column: &str, value: &str, configs: &[&Json]) -> Result<String, Fault> {
    fn word<T: DeserializeOwned>(value: &str) -> Result<String, Fault> {
        let word = value.to_lowercase().replace([' ', '-'], "_");
        let read = serde_json::from_value::<T>(word.clone().into());
        read.map(|_| word).map_err(|error| (format!("no row has `{value}`"), error.to_string()))
    }
    let (noun, table) = match column {
        "victory" => return word::<Victory>(value),
        "kind" => return word::<WarKind>(value),
        "cause" => return word::<Cause>(value),
        "ending" => return word::<Ending>(value),
        "peace_policy" => return word::<PolicyName>(value),
        _ if configs.is_empty() => return Ok(value.to_owned()),
        "leader" | "winner" | "attacker" | "defender" | "payer" | "urged_by" => {
            ("leader", "leaders")
        }
        "strategy" => (column, "strategies"),
        "difficulty" => (column, "difficulties"),
        "government" => (column, "governments"),
        "religion" => (column, "religions"),
        _ => return Ok(value.to_owned()),
    };
    let rows = configs.iter().filter_map(|it| it[table].as_object());
    let names: Vec<&str> = rows.flat_map(|it| it.keys().map(String::as_str)).collect();
    Ok(names[find(noun, value, names.iter().copied())?].to_owned())
}

impl fmt::Display for Metric {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (table, columns) = self.table;
        let (name, _) =
            AGGREGATES.iter().find(|it| it.1 == self.aggregate).expect("all are listed");
        let column = self.column.map(|it| format!(".{}", columns[it].0)).unwrap_or_default();
        let condition = |it: &Condition| {
            let quote = if it.value.starts_with('=') { "\"" } else { "" };
            format!("{}{}{quote}{}{quote}", columns[it.column].0, it.test.0, it.value)
        };
        let conditions: Vec<_> = self.conditions.iter().map(condition).collect();
        match &conditions[..] {
            [] => write!(out, "{name}({table}{column})"),
            _ => write!(out, "{name}({table}{column}[{}])", conditions.join(",")),
        }
    }
}

/// For one that a run wrote, whose names are spelt as its tables spell them.
impl std::str::FromStr for Metric {
    type Err = LabError;

    fn from_str(text: &str) -> Result<Self, LabError> {
        Self::parse(text, &[])
    }
}
