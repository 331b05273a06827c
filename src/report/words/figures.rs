//! A metric's values as text.

use crate::lab::{Effect, Metric, Reading, SideEffect};
use crate::text::Sheet;

/// How to write the values of one metric: shares in percent, and the rest to like decimals.
pub struct Scale {
    is_share: bool,
    decimals: usize,
}

impl Scale {
    /// It shows three figures of the largest value, and one of the `finest`.
    pub fn of(metric: &Metric, values: impl IntoIterator<Item = f64>, finest: Option<f64>) -> Self {
        let is_share = metric.is_share();
        let decimals_for = |value: f64, figures: f64| {
            let shown = value.abs() * if is_share { 100.0 } else { 1.0 };
            if shown > 0.0 {
                (figures - 1.0 - shown.log10().floor()).clamp(0.0, 4.0) as usize
            } else {
                0
            }
        };
        let largest = values.into_iter().map(f64::abs).fold(0.0, f64::max);
        let decimals = if is_share { 1 } else { decimals_for(largest, 3.0) };
        Self { is_share, decimals: decimals.max(finest.map_or(0, |it| decimals_for(it, 1.0))) }
    }

    pub fn of_effect(metric: &Metric, effect: &Effect) -> Self {
        let nearest_end =
            effect.interval.map(|[low, high]| low.abs().min(high.abs()).max((high - low) / 200.0));
        Self::of(metric, effect.baseline.into_iter().chain(effect.candidate), nearest_end)
    }

    fn digits(&self, value: f64) -> String {
        let digits =
            format!("{:.*}", self.decimals, if self.is_share { 100.0 * value } else { value });
        let is_zero = !digits.contains(|it| matches!(it, '1'..='9'));
        if is_zero { digits.replace('-', "") } else { digits }
    }

    pub fn value(&self, value: Option<f64>) -> String {
        let unit = if self.is_share { "%" } else { "" };
        value.map_or("no rows".to_owned(), |it| self.digits(it) + unit)
    }

    pub fn signed(&self, value: f64) -> String {
        let digits = self.digits(value);
        if digits.starts_with('-') { digits } else { format!("+{digits}") }
    }

    /// A gap between two values, with its unit.
    pub fn gap(&self, value: f64) -> String {
        self.digits(value.abs()) + self.gap_unit()
    }

    pub fn gap_unit(&self) -> &'static str {
        if self.is_share { " points" } else { "" }
    }

    pub fn range(&self, interval: Option<[f64; 2]>) -> String {
        interval.map_or("not yet known".to_owned(), |[low, high]| {
            format!("{} to {}", self.digits(low), self.value(Some(high)))
        })
    }

    /// A value, and any interval in brackets.
    pub fn reading(&self, Reading { value, interval }: Reading) -> String {
        self.value(value)
            + &interval.map(|it| format!(" ({})", self.range(Some(it)))).unwrap_or_default()
    }

    pub fn signed_range(&self, interval: Option<[f64; 2]>) -> String {
        interval
            .map_or("not yet known".to_owned(), |it| it.map(|end| self.signed(end)).join(" to "))
    }
}

pub fn effects<'a>(header: [&str; 5], effects: impl IntoIterator<Item = &'a SideEffect>) -> Sheet {
    let rows = effects.into_iter().map(|SideEffect { metric, effect }| {
        let scale = Scale::of_effect(metric, effect);
        [
            metric.to_string(),
            scale.value(effect.baseline),
            scale.value(effect.candidate),
            effect.difference.map(|it| scale.signed(it)).unwrap_or_default(),
            scale.signed_range(effect.interval),
        ]
    });
    Sheet::new(header, &[1, 2, 3, 4], rows)
}
