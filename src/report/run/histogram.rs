//! Stacked histograms of wars.

use std::collections::BTreeMap;

use maud::Markup;

use super::plot::{Mark, Plot};
use crate::report::page::COLOURS;

const MOST_BINS: i64 = 40;
/// The last bar takes in this share of the highest values, where they would squash the rest.
const TAIL: f64 = 0.005;

/// How often each value came, for each name.
#[derive(Default)]
pub struct Tallies(pub BTreeMap<String, BTreeMap<i64, u64>>);

impl Tallies {
    pub fn add(&mut self, name: &str, value: i64) {
        let counts = match self.0.get_mut(name) {
            Some(counts) => counts,
            None => self.0.entry(name.to_owned()).or_default(),
        };
        *counts.entry(value).or_default() += 1;
    }
}

/// Stretches of a round width, from 0 or the least value.
struct Bins {
    width: i64,
    /// In widths.
    first: i64,
    /// Any value above this counts as this.
    cap: i64,
    most: i64,
}

impl Bins {
    fn of(tallies: &Tallies) -> Self {
        let mut counts: Vec<(i64, u64)> =
            tallies.0.values().flatten().map(|(&value, &count)| (value, count)).collect();
        counts.sort_unstable();
        let [least, most] = [counts.first(), counts.last()].map(|it| it.map_or(0, |it| it.0));
        let mut spare = TAIL * counts.iter().map(|it| it.1 as f64).sum::<f64>();
        let is_past_the_tail = |it: &&(i64, u64)| {
            spare -= it.1 as f64;
            spare < 0.0
        };
        let usual = counts.iter().rev().find(is_past_the_tail).map_or(most, |it| it.0);
        let (least, cap) = (least.min(0), if most / 2 > usual { usual } else { most });
        let tens = std::iter::successors(Some(1i64), |it| it.checked_mul(10));
        let mut widths = tens.flat_map(|ten| [1, 2, 5].map(|it| ten.saturating_mul(it)));
        let width =
            widths.find(|it| (cap / it).saturating_sub(least / it) < MOST_BINS).unwrap_or(i64::MAX);
        Self { width, first: least.div_euclid(width), cap, most }
    }

    fn place(&self, value: i64) -> usize {
        (value.min(self.cap).div_euclid(self.width) - self.first) as usize
    }

    fn edge(&self, place: usize) -> f64 {
        (place as f64 + self.first as f64) * self.width as f64
    }
}

/// Stacked in the order of `names`, which also fixes their colours.
pub fn histogram<'a>(
    [title, x_title]: [&str; 2],
    tallies: &Tallies,
    names: impl Iterator<Item = &'a String>,
) -> Markup {
    let bins = Bins::of(tallies);
    let (mut tops, mut layers) = (vec![0.0; bins.place(bins.cap) + 1], Vec::new());
    for (colour, name) in names.enumerate() {
        let Some(counts) = tallies.0.get(name) else { continue };
        let bottoms = tops.clone();
        counts.iter().for_each(|(&value, &count)| tops[bins.place(value)] += count as f64);
        let filled = (0..tops.len()).filter(|&it| tops[it] > bottoms[it]);
        let boxes = filled.map(|it| [(bins.edge(it), tops[it]), (bins.edge(it + 1), bottoms[it])]);
        layers.push(Mark::Boxes(boxes.collect()).named(name, colour % COLOURS.len()));
    }
    let x_title = match bins.cap < bins.most {
        true => format!("{x_title}; the last bar holds all up to {}", bins.most),
        false => x_title.to_owned(),
    };
    let y_range = Some(0.0..1.05 * tops.into_iter().fold(5.0, f64::max));
    Plot { title: title.to_owned(), x_title, y_range, layers, ..Plot::default() }.render()
}
