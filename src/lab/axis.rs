//! A parameter and the values that it may take, as in `peace.seek=1000,1500` or `peace.seek=500..3000`.

use super::error::{LabError, refusal};
use crate::scenario::{Change, same_name};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Axis {
    /// Its value is the whole text of the choices.
    pub given: Change,
    pub choices: Choices,
    ratio: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Choices {
    Listed(Vec<String>),
    /// Both ends are in it. With no step, any whole number is.
    Range {
        low: i64,
        high: i64,
        step: Option<i64>,
    },
}

impl Axis {
    pub fn parse_all(texts: &[String]) -> Result<Vec<Self>, LabError> {
        let mut axes: Vec<Self> = Vec::new();
        for text in texts {
            let axis = Self::parse(text)?;
            if axes.iter().any(|it| same_name(&it.given.key, &axis.given.key)) {
                return Err(axis.refusal("this key is varied twice", "give all its values at once"));
            }
            axes.push(axis);
        }
        Ok(axes)
    }

    fn parse(text: &str) -> Result<Self, LabError> {
        let given = Change::parse("--vary", text)?;
        let mut axis = Self { choices: Choices::Listed(split(&given.value)), given, ratio: None };
        if let Some((low, rest)) = axis.given.value.split_once("..") {
            let (high, step) = rest.split_once(':').map_or((rest, None), |(a, b)| (a, Some(b)));
            let number = |text: &str| text.trim().parse::<i32>().map(i64::from).ok();
            axis.choices = match (
                number(low),
                number(high.trim_start_matches('=')),
                step.map(number),
            ) {
                (Some(low), Some(high), step @ (None | Some(Some(1..)))) if low < high => {
                    Choices::Range { low, high, step: step.flatten() }
                }
                _ => {
                    let help = "write whole numbers, the lower first: 500..3000, or 500..3000:250 \
                                for steps of 250";
                    return Err(axis.refusal("this is not a range", help));
                }
            };
        }
        if let Choices::Listed(values) = &axis.choices
            && values.iter().any(String::is_empty)
        {
            return Err(axis.refusal("a value is empty", "take out the extra comma"));
        }
        Ok(axis)
    }

    pub fn refusal(&self, problem: &str, help: &str) -> LabError {
        refusal(format!("{}: {problem}", self.given.place), help)
    }

    pub fn count(&self) -> u64 {
        match self.choices {
            Choices::Listed(ref values) => values.len() as u64,
            Choices::Range { low, high, step } => ((high - low) / step.unwrap_or(1)) as u64 + 1,
        }
    }

    pub fn nth(&self, place: u64) -> String {
        match self.choices {
            Choices::Listed(ref values) => values[place as usize].clone(),
            Choices::Range { low, step, .. } => {
                (low + place as i64 * step.unwrap_or(1)).to_string()
            }
        }
    }

    /// The value at a share of the way along it, from 0 to 1.
    pub fn at(&self, share: f64) -> String {
        self.nth(self.place(share))
    }

    /// The share at the middle of that value's stretch.
    pub fn snap(&self, share: f64) -> f64 {
        let even = (self.place(share) as f64 + 0.5) / self.count() as f64;
        self.ratio.map_or(even, |ratio| (1.0 + even * (ratio - 1.0)).log(ratio))
    }

    fn place(&self, share: f64) -> u64 {
        let even = self.ratio.map_or(share, |ratio| (ratio.powf(share) - 1.0) / (ratio - 1.0));
        ((even * self.count() as f64) as u64).min(self.count() - 1)
    }

    /// On a range that spans a factor of ten, each doubling gets an equal stretch, and not each value.
    pub fn by_ratio(self) -> Self {
        let Choices::Range { low, high, .. } = self.choices else { return self };
        Self { ratio: (low > 0 && high >= 10 * low).then(|| high as f64 / low as f64), ..self }
    }

    pub fn change(&self, value: String) -> Change {
        Change { value, ..self.given.clone() }
    }
}

/// At each comma that is outside any brackets and quotes.
fn split(text: &str) -> Vec<String> {
    let (mut depth, mut quoted) = (0, false);
    let is_separator = |letter: char| {
        match letter {
            '"' => quoted = !quoted,
            '(' | '[' | '{' if !quoted => depth += 1,
            ')' | ']' | '}' if !quoted => depth -= 1,
            _ => {}
        }
        letter == ',' && depth == 0 && !quoted
    };
    text.split(is_separator).map(|it| it.trim().to_owned()).collect()
}

/// A parameter's value as a table holds it: a number where it is one.
pub(super) fn cell(value: &str) -> serde_json::Value {
    let flag = || value.to_lowercase().parse::<bool>().map(Into::into);
    value.parse::<i64>().map(Into::into).or_else(|_| flag()).unwrap_or_else(|_| value.into())
}
