//! Who is given a change, and the games that show what it does for them.

use std::fmt;
use std::sync::Arc;

use indexmap::IndexSet;
use serde_json::Value as Json;

use super::error::{LabError, refusal};
use super::{CivRow, Job, Metric, Rows, Variant};
use crate::scenario::{Change, Recipe, did_you_mean, is_civ_key, same_name};

#[derive(
    Clone, Debug, PartialEq, Eq, Hash, serde_with::DeserializeFromStr, serde_with::SerializeDisplay,
)]
pub enum Subject {
    /// One civ, in each seat in turn.
    One,
    All,
    Leader(String),
    Seat(usize),
}

impl fmt::Display for Subject {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::One => out.write_str("one"),
            Self::All => out.write_str("all"),
            Self::Leader(name) => out.write_str(name),
            Self::Seat(number) => write!(out, "seat {number}"),
        }
    }
}

impl std::str::FromStr for Subject {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let seat = text.strip_prefix("seat ").and_then(|it| it.parse().ok());
        Ok(match text {
            "one" => Self::One,
            "all" => Self::All,
            name => seat.map_or_else(|| Self::Leader(name.to_owned()), Self::Seat),
        })
    }
}

fn is_for_a_civ(key: &str) -> bool {
    is_civ_key(key.split('.').next().unwrap_or_default())
}

impl Subject {
    /// Reads `one`, `all` or the name of a leader in a resolved config.
    pub(super) fn named(name: &str, config: &Json) -> Result<Self, LabError> {
        let leaders = config["leaders"].as_object().into_iter().flat_map(|it| it.keys());
        let all: Vec<_> =
            [Self::One, Self::All].into_iter().chain(leaders.cloned().map(Self::Leader)).collect();
        let names: Vec<_> = all.iter().map(Self::to_string).collect();
        all.into_iter().find(|it| same_name(&it.to_string(), name)).ok_or_else(|| {
            let hint = did_you_mean(name, names.iter().map(String::as_str));
            refusal(format!("--for: `{name}` is not `one`, `all` or a leader"), hint)
        })
    }

    /// The leader or the seat whose own value a key sets.
    fn owning(key: &str, config: &Json) -> Option<Self> {
        let [table, row, _] = key.splitn(3, '.').collect::<Vec<_>>()[..] else { return None };
        if same_name(table, "seats") {
            return row.trim().parse().ok().map(Self::Seat);
        }
        Self::named(row, config)
            .ok()
            .filter(|it| same_name(table, "leaders") && matches!(it, Self::Leader(_)))
    }

    pub(super) fn owners<'a>(
        keys: impl IntoIterator<Item = &'a String>,
        config: &Json,
    ) -> IndexSet<Self> {
        keys.into_iter().filter_map(|it| Self::owning(it, config)).collect()
    }

    /// One civ if each key can be a civ's own, or the leader or seat that all of them name.
    pub(super) fn implied(changes: &[Change], config: &Json) -> Self {
        let of = |it: &Change| match is_for_a_civ(&it.key) {
            true => Self::One,
            false => Self::owning(&it.key, config).unwrap_or(Self::All),
        };
        changes
            .iter()
            .map(of)
            .reduce(|a, b| if a == b { a } else { Self::All })
            .unwrap_or(Self::All)
    }

    /// Its win rate among all the rows of a run.
    pub(super) fn win_rate(&self) -> Option<String> {
        match self {
            Self::One | Self::All => None,
            Self::Leader(name) => Some(format!("mean(civs.won[leader={name}])")),
            Self::Seat(number) => Some(format!("mean(civs.won[seat={number}])")),
        }
    }

    pub(super) fn check_can_move(&self, metric: &Metric) -> Result<(), LabError> {
        if *self == Self::All && metric.counts_all_wins() {
            return Err(refusal(
                "the win rate cannot change when everyone does: each game has one winner",
                "give a --metric about one civ, such as 'mean(civs.won[leader=Montezuma])', or about \
                 the whole game, such as 'mean(games.wars)'",
            ));
        }
        Ok(())
    }

    /// Each way of giving it the changes: for one civ there is one for each seat.
    pub(super) fn given(
        &self,
        changes: &[Change],
        config: &Json,
    ) -> Result<Vec<Vec<Change>>, LabError> {
        let seats = config["civs"]["count"].as_u64().unwrap_or_default();
        let prefixes = match self {
            Self::All | Self::Seat(_) => return Ok(vec![changes.to_vec()]),
            Self::One => (1..=seats).map(|seat| format!("seats.{seat}.")).collect(),
            Self::Leader(name) => vec![format!("leaders.{}.", name.replace('.', ""))],
        };
        let nest = |prefix: &str, it: &Change| {
            if is_for_a_civ(&it.key) {
                return Ok(Change { key: format!("{prefix}{}", it.key), ..it.clone() });
            }
            (Self::owning(&it.key, config).as_ref() == Some(self)).then(|| it.clone()).ok_or_else(|| {
                refusal(
                    format!("{}: `{}` is not a key that any civ can have for itself", it.place, it.key),
                    "leave out --for to change the whole game; `casus params` marks the civ keys",
                )
            })
        };
        prefixes.iter().map(|prefix| changes.iter().map(|it| nest(prefix, it)).collect()).collect()
    }

    /// Adds what a game gives for a metric, where the changes were given in the way at `way`.
    pub(super) fn gather(&self, metric: &Metric, rows: &Rows, way: usize, values: &mut Vec<i64>) {
        let is_it = |civ: &&CivRow| match self {
            Self::Leader(name) => civ.leader == *name,
            Self::Seat(number) => civ.seat == *number,
            Self::One | Self::All => civ.seat == way + 1,
        };
        if !self.narrows(metric) {
            metric.gather(rows, None, values);
        } else if let Some(civ) = rows.civs.iter().find(is_it) {
            metric.gather(rows, Some(civ), values);
        }
    }

    /// Whether a metric counts only the changed civ's row, or its wars.
    pub fn narrows(&self, metric: &Metric) -> bool {
        match self {
            _ if metric.is_about_games() => false,
            Self::All => false,
            Self::One => true,
            Self::Leader(_) | Self::Seat(_) => !metric.picks_civs(),
        }
    }

    pub(super) fn leader(&self) -> Option<&str> {
        if let Self::Leader(name) = self { Some(name) } else { None }
    }
}

/// The scenario with these leaders in every game.
pub(super) fn seating<'a>(
    recipe: &Recipe,
    leaders: impl IntoIterator<Item = &'a str>,
) -> Result<Recipe, LabError> {
    let config = recipe.config(&[])?;
    let plays =
        |name: &&str| config.leader_named(name).is_some_and(|it| config.start.named.contains(it));
    let absent: Vec<_> = leaders.into_iter().filter(|it| !plays(it)).map(str::to_owned).collect();
    let mut seated = recipe.clone();
    if !absent.is_empty() {
        let value = Json::from([&config.scenario.civs.include[..], &absent].concat()).to_string();
        let place = format!("to seat {} in every game", absent.join(", "));
        let change = [Change { key: "civs.include".to_owned(), value, place }];
        recipe.config(&change)?;
        seated.options = recipe.options_with(&change);
    }
    Ok(seated)
}

/// A game that a leader is not in says nothing of its values or its figures. So those that a key
/// or a metric names all play, if there are seats enough.
pub(super) fn seating_named<'a>(
    recipe: &Recipe,
    keys: impl IntoIterator<Item = &'a String>,
    metrics: &[Metric],
    config: &Json,
) -> Recipe {
    let owners = Subject::owners(keys, config);
    let named =
        owners.iter().filter_map(Subject::leader).chain(metrics.iter().flat_map(Metric::leaders));
    seating(recipe, named.collect::<IndexSet<_>>()).unwrap_or_else(|_| recipe.clone())
}

/// Each variant on each seed, a seed at a time.
pub(super) fn seed_by_seed(
    variants: &[Arc<Variant>],
    seeds: impl Iterator<Item = u64>,
) -> impl Iterator<Item = Job> {
    seeds.flat_map(|seed| variants.iter().map(move |it| Job { variant: it.clone(), seed }))
}
