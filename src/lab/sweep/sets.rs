//! The parameter sets that a sweep plays.

use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};

use crate::lab::axis::{Axis, Choices};
use crate::lab::error::{LabError, refusal};
use crate::scenario::Change;
use crate::world::dice::{Dice, Purpose};

pub const MAX_SETS: u64 = 100_000;
const MAX_CELLS: u64 = 4_000_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sets {
    pub keys: Vec<String>,
    pub sets: Vec<Set>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Set {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// One for each key. `None` leaves the scenario's.
    pub values: Vec<Option<String>>,
    /// Where the user wrote it, unless in `--vary`.
    #[serde(skip)]
    pub place: Option<String>,
}

/// The sweep's table has a row for each of `count` sets.
pub fn check_size(count: u64, columns: usize) -> Result<(), LabError> {
    if !(1..=MAX_SETS).contains(&count) {
        let help = "sample a large grid with --samples N";
        return Err(refusal(
            format!("a sweep has 1 to {MAX_SETS} parameter sets, not {count}"),
            help,
        ));
    }
    if count * columns as u64 > MAX_CELLS {
        let problem =
            format!("a sweep's table has at most {MAX_CELLS} cells, not {count} by {columns}");
        return Err(refusal(
            problem,
            "give fewer sets, keys or metrics; a metric takes three columns",
        ));
    }
    Ok(())
}

impl Sets {
    /// Every combination, with the last axis changing fastest.
    pub fn grid(axes: &[Axis]) -> Result<Self, LabError> {
        if let Some(axis) =
            axes.iter().find(|it| matches!(it.choices, Choices::Range { step: None, .. }))
        {
            let help = "give it a step, as in 500..3000:250, or sample it with --samples N";
            return Err(axis.refusal("a grid needs single values", help));
        }
        let count = axes.iter().map(Axis::count).fold(1, u64::saturating_mul);
        check_size(count, axes.len())?;
        let mut stride = count;
        let column = |axis: &Axis| {
            stride /= axis.count();
            (0..count).map(|it| axis.nth(it / stride % axis.count())).collect()
        };
        Ok(Self::of_columns(axes, axes.iter().map(column).collect()))
    }

    /// A Latin hypercube: each axis is cut into `count` equal stretches, and the middle of each is
    /// used once.
    pub fn hypercube(axes: &[Axis], count: u64, seed: u64) -> Result<Self, LabError> {
        check_size(count, axes.len())?;
        let column = |(slot, axis): (usize, &Axis)| {
            let mut column: Vec<_> =
                (0..count).map(|it| axis.at((it as f64 + 0.5) / count as f64)).collect();
            Dice::new(seed).rolls(Purpose::Sampling, 0, slot).shuffle(&mut column);
            column
        };
        Ok(Self::of_columns(axes, axes.iter().enumerate().map(column).collect()))
    }

    /// A set's `name` is no key.
    pub fn listed(sets: &[IndexMap<String, String>]) -> Result<Self, LabError> {
        let keys: IndexSet<_> =
            sets.iter().flat_map(IndexMap::keys).filter(|it| *it != "name").collect();
        check_size(sets.len() as u64, keys.len())?;
        let set = |(place, set): (usize, &IndexMap<_, String>)| Set {
            name: set.get("name").cloned(),
            values: keys.iter().map(|&it| set.get(it).cloned()).collect(),
            place: Some(format!("sets[{place}]")),
        };
        let sets = sets.iter().enumerate().map(set).collect();
        Ok(Self { keys: keys.into_iter().cloned().collect(), sets })
    }

    fn of_columns(axes: &[Axis], columns: Vec<Vec<String>>) -> Self {
        let set = |row: usize| Set {
            values: columns.iter().map(|it| Some(it[row].clone())).collect(),
            ..Set::default()
        };
        let sets = (0..columns[0].len()).map(set).collect();
        Self { keys: axes.iter().map(|it| it.given.key.clone()).collect(), sets }
    }

    pub fn changes(&self, set: &Set) -> Vec<Change> {
        let change = |(key, value): (&String, &Option<String>)| {
            let value = value.clone()?;
            let place = set.place.clone().unwrap_or_else(|| format!("--vary {key}={value}"));
            Some(Change { key: key.clone(), value, place })
        };
        self.keys.iter().zip(&set.values).filter_map(change).collect()
    }
}
