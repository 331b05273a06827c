//! A set of seeds, as in `1-1000` or `3,7,20-29`.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

const MAX_GAMES: u128 = 1_000_000_000;

/// Ranges in rising order, none overlapping.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seeds(Vec<RangeInclusive<u64>>);

impl Seeds {
    pub fn iter(&self) -> impl Iterator<Item = u64> {
        self.0.iter().cloned().flatten()
    }

    pub fn count(&self) -> u64 {
        self.0.iter().map(|it| it.end() - it.start() + 1).sum()
    }
}

impl FromStr for Seeds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let range = |part: &str| {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            match (first.trim().parse::<u64>(), last.trim().parse::<u64>()) {
                (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
                (Ok(first), Ok(last)) => {
                    Err(format!("`{part}` runs backwards; write {last}-{first}"))
                }
                _ => Err("write seeds as 1-1000, or 3,7,20-29".to_owned()),
            }
        };
        let mut ranges = text.split(',').map(range).collect::<Result<Vec<_>, _>>()?;
        ranges.sort_by_key(|it| *it.start());
        if let Some(pair) = ranges.windows(2).find(|pair| pair[0].end() >= pair[1].start()) {
            return Err(format!("seed {} is given twice; give each once", pair[1].start()));
        }
        if ranges.iter().map(|it| u128::from(it.end() - it.start()) + 1).sum::<u128>() > MAX_GAMES {
            return Err(format!("a batch holds at most {MAX_GAMES} games"));
        }
        Ok(Self(ranges))
    }
}

impl fmt::Display for Seeds {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let part = |it: &RangeInclusive<u64>| match (it.start(), it.end()) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        };
        out.write_str(&self.0.iter().map(part).collect::<Vec<_>>().join(","))
    }
}
