//! How a sweep's metrics respond to its keys.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::marks::{Heat, HeatMap, table};
use super::plot::{Mark, Plot};
use super::{Panel, Section};
use crate::lab::{Metric, Reading, Survey};
use crate::report::words::sweep::{label, ranking, reading, scale, sets};
use crate::text::counted;

/// A key with more numbers than this is cut into [`STRETCHES`].
const MOST_LEVELS: usize = 12;
const STRETCHES: usize = 6;
/// For each metric, the weightiest first.
const MOST_CURVES: usize = 12;
const KEYS_IN_PAIRS: usize = 3;
const MOST_DOTS: usize = 600;
const MOST_WHISKERS: usize = 40;
const LISTED_SETS: usize = 200;

/// The sets at which the first metric is lowest and highest.
pub fn panels(survey: &Survey) -> Vec<Panel> {
    let Some(metric) = survey.metrics.first() else { return Vec::new() };
    let values = (1..)
        .zip(&survey.table)
        .filter_map(|(number, it)| Some((number, reading(it, metric).value?)));
    let by_value = |a: &(u32, f64), b: &(u32, f64)| a.1.total_cmp(&b.1);
    match values.clone().min_by(by_value).zip(values.max_by(by_value)) {
        Some(((low, _), (high, _))) if low != high => {
            vec![(low, format!("Lowest {metric}")), (high, format!("Highest {metric}"))]
        }
        _ => vec![(1, String::new())],
    }
}

/// One key's values, in groups that are few enough to chart.
struct Levels<'a> {
    key: &'a str,
    names: Vec<String>,
    /// By set: its place in `names`.
    places: Vec<usize>,
    /// By set, where the groups are stretches of numbers.
    numbers: Option<Vec<f64>>,
}

impl<'a> Levels<'a> {
    fn of(survey: &Survey, key: &'a str) -> Self {
        let value = |set| {
            let label = label(set, key);
            (label.parse::<i64>().ok(), if label.is_empty() { "unset".to_owned() } else { label })
        };
        let values: Vec<_> = survey.table.iter().map(value).collect();
        let mut distinct: Vec<_> = values.iter().collect();
        distinct.sort_unstable();
        distinct.dedup();
        let numbers: Option<Vec<f64>> = values.iter().map(|it| Some(it.0? as f64)).collect();
        let is_cut = distinct.len() > MOST_LEVELS;
        let groups = if numbers.is_some() { STRETCHES } else { MOST_LEVELS };
        let stretch = if is_cut { distinct.len().div_ceil(groups) } else { 1 };
        let name = |group: &[&(_, String)]| match group {
            [first, .., last] => format!("{} to {}", first.1, last.1),
            _ => group[0].1.clone(),
        };
        Self {
            key,
            names: distinct.chunks(stretch).map(name).collect(),
            places: values
                .iter()
                .map(|it| distinct.partition_point(|other| *other < it) / stretch)
                .collect(),
            numbers: numbers.filter(|_| is_cut),
        }
    }
}

/// The mean of the values that share a key, and how many they are.
fn means<K: Ord>(values: impl Iterator<Item = (K, f64)>) -> BTreeMap<K, (f64, i64)> {
    let mut sums = BTreeMap::<K, (f64, i64)>::new();
    for (key, value) in values {
        let (sum, count) = sums.entry(key).or_default();
        (*sum, *count) = (*sum + value, *count + 1);
    }
    sums.into_iter().map(|(key, (sum, count))| (key, (sum / count as f64, count))).collect()
}

/// One metric, with its reading in each set.
struct Response<'a> {
    survey: &'a Survey,
    metric: &'a Metric,
    readings: Vec<Reading>,
    /// Those that vary, the weightiest first.
    keys: Vec<&'a Levels<'a>>,
}

pub fn sections(survey: &Survey) -> Vec<Section> {
    let levels: Vec<Levels> = survey.keys.iter().map(|it| Levels::of(survey, it)).collect();
    let responses: Vec<Response> =
        survey.metrics.iter().map(|it| Response::new(survey, it, &levels)).collect();
    let curves = html! {
        @for it in &responses {
            h3 { (it.metric) }
            @if let Some(ranking) = ranking(survey, it.metric) { (table(&ranking)) }
            div.grid { @for key in it.keys.iter().take(MOST_CURVES) { (it.curve(key)) } }
        }
    };
    let maps: Vec<Markup> = responses.iter().flat_map(Response::heat_maps).collect();
    let mut listed = sets(survey, LISTED_SETS);
    listed.header.insert(0, "variant".to_owned());
    listed.right.iter_mut().for_each(|it| *it += 1);
    (1..)
        .zip(&mut listed.rows)
        .for_each(|(number, row): (u32, _)| row.insert(0, number.to_string()));
    let listing = html! {
        p.muted {
            "The intervals are at 95%."
            @if survey.table.len() > LISTED_SETS {
                " These are the first " (LISTED_SETS) "; sweep.csv has all " (survey.table.len()) "."
            }
        }
        div.tall { (table(&listed)) }
    };
    let sections = [
        Some(Section { title: "Response curves", body: curves }),
        (!maps.is_empty()).then(|| Section {
            title: "Heat maps",
            body: html! { div.grid { @for it in &maps { (it) } } },
        }),
        Some(Section { title: "The sets", body: listing }),
    ];
    sections.into_iter().flatten().collect()
}

impl<'a> Response<'a> {
    fn new(survey: &'a Survey, metric: &'a Metric, levels: &'a [Levels]) -> Self {
        let mut keys: Vec<_> = levels.iter().filter(|it| it.names.len() > 1).collect();
        keys.sort_by_cached_key(|levels| {
            survey.ranking.iter().position(|it| it.metric == *metric && it.key == levels.key)
        });
        Self {
            survey,
            metric,
            readings: survey.table.iter().map(|it| reading(it, metric)).collect(),
            keys,
        }
    }

    /// Each set that has a value, by its place.
    fn values(&self) -> impl Iterator<Item = (usize, f64)> {
        self.readings.iter().enumerate().filter_map(|(set, it)| Some((set, it.value?)))
    }

    fn curve(&self, levels: &Levels) -> Markup {
        let (count, sets) =
            (self.readings.len(), means(self.values().map(|(set, it)| (levels.places[set], it))));
        let is_shared = sets.values().any(|it| it.1 > 1);
        // Sets with one value stand a little apart, so that each can be seen.
        let mut seen = vec![0.0; levels.names.len()];
        let mut x_of = |set: usize| {
            let place = levels.places[set];
            seen[place] += 1.0;
            let nudge = 0.4 * ((seen[place] - 0.5) / sets[&place].1 as f64 - 0.5);
            levels.numbers.as_ref().map_or(place as f64 + nudge, |it| it[set])
        };
        let placed: Vec<_> = self.values().map(|(set, y)| (set, x_of(set), y)).collect();
        let middles = means(placed.iter().map(|&(set, x, _)| (levels.places[set], x)));
        let line = middles.values().zip(sets.values()).map(|(x, y)| (x.0, y.0));
        let whiskers = placed
            .iter()
            .filter(|_| count <= MOST_WHISKERS)
            .filter_map(|&(set, x, _)| Some((x, self.readings[set].interval?)));
        // A stride would keep to a few rows of a grid, and this keeps to none.
        let is_shown = |set: usize| {
            (set as f64 * std::f64::consts::GOLDEN_RATIO).fract() * count as f64 <= MOST_DOTS as f64
        };
        let dots = placed.iter().filter(|it| is_shown(it.0)).map(|&(_, x, y)| (x, y));
        let layers = vec![
            Mark::Whiskers(whiskers.collect())
                .named(if count <= MOST_WHISKERS { "95% interval" } else { "" }, 0),
            Mark::Dots(dots.collect()).named("a set", 0),
            Mark::Line(line.collect())
                .named(if is_shared { "the mean of the sets" } else { "" }, 3),
        ];
        let x_names = if levels.numbers.is_some() { Vec::new() } else { levels.names.clone() };
        let (title, is_share) =
            (format!("{} by {}", self.metric, levels.key), self.metric.is_share());
        Plot { title, x_title: levels.key.to_owned(), x_names, is_share, y_range: None, layers }
            .render()
    }

    fn heat_maps(&self) -> Vec<Markup> {
        let keys = &self.keys[..self.keys.len().min(KEYS_IN_PAIRS)];
        let pairs = keys
            .iter()
            .enumerate()
            .flat_map(|(place, a)| keys[place + 1..].iter().map(move |b| (a, b)));
        pairs.map(|(rows, columns)| self.heat_map(rows, columns).render()).collect()
    }

    fn heat_map(&self, rows: &Levels, columns: &Levels) -> HeatMap {
        let (scale, mut cells) = (
            scale(self.survey, self.metric),
            vec![vec![None; columns.names.len()]; rows.names.len()],
        );
        for ((row, column), (value, sets)) in
            means(self.values().map(|(set, it)| ((rows.places[set], columns.places[set]), it)))
        {
            let note = format!("the mean of {}", counted(sets, "set"));
            cells[row][column] =
                Some(Heat { value, figure: scale.value(Some(value)), note, is_faint: false });
        }
        let axes = [rows.key, columns.key].map(str::to_owned);
        HeatMap {
            title: self.metric.to_string(),
            axes,
            faint: String::new(),
            rows: rows.names.clone(),
            columns: columns.names.clone(),
            cells,
        }
    }
}
