//! A set of seeds, as in `1-1000` or `3,7,20-29`, and a part of a run, as in `2/8`.

use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use serde_with::{DeserializeFromStr, SerializeDisplay};

const MAX_GAMES: u128 = 1_000_000_000;

/// Ranges in rising order, none touching.
#[derive(Clone, Debug, PartialEq, Eq, DeserializeFromStr, SerializeDisplay)]
pub struct Seeds(Vec<RangeInclusive<u64>>);

impl Seeds {
    /// For a run that stops by itself.
    pub fn plenty() -> Self {
        Self(vec![1..=MAX_GAMES as u64])
    }

    pub fn iter(&self) -> impl Iterator<Item = u64> + Clone {
        self.0.iter().cloned().flatten()
    }

    pub fn contains(&self, seed: u64) -> bool {
        self.0.iter().any(|it| it.contains(&seed))
    }

    pub fn into_seeds(self) -> impl Iterator<Item = u64> {
        self.0.into_iter().flatten()
    }

    /// How many come before `seed`.
    pub fn place_of(&self, seed: u64) -> u64 {
        let before = self.0.iter().take_while(|it| *it.start() < seed);
        before.map(|it| (seed - 1).min(*it.end()) - it.start() + 1).sum()
    }

    /// Those at `places` in the order.
    pub fn part(&self, places: Range<u64>) -> Self {
        let mut before = 0;
        let cut = |it: &RangeInclusive<u64>| {
            let [first, end] = [places.start, places.end].map(|place| place.saturating_sub(before));
            let count = it.end() - it.start() + 1;
            before += count;
            (first < end.min(count)).then(|| it.start() + first..=it.start() + (end.min(count) - 1))
        };
        Self(self.0.iter().filter_map(cut).collect())
    }

    /// The seeds that both hold, if any.
    pub fn shared_with(&self, other: &Self) -> Option<Self> {
        let pairs = self.0.iter().flat_map(|a| other.0.iter().map(move |b| (a, b)));
        let overlaps = pairs.map(|(a, b)| *a.start().max(b.start())..=*a.end().min(b.end()));
        Some(Self(overlaps.filter(|it| !it.is_empty()).collect())).filter(|it| !it.0.is_empty())
    }

    pub fn ends(&self) -> [u64; 2] {
        [*self.0[0].start(), *self.0[self.0.len() - 1].end()]
    }

    /// Adds seeds that begin just after these end.
    pub fn extend(&mut self, next: &Self) {
        let last = self.0.pop().expect("there is always a seed");
        self.0.push(*last.start()..=*next.0[0].end());
        self.0.extend_from_slice(&next.0[1..]);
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
        ranges.dedup_by(|next, kept| {
            let follows_on = *kept.end() + 1 == *next.start();
            if follows_on {
                *kept = *kept.start()..=*next.end();
            }
            follows_on
        });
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

/// One of several equal stretches of a run's games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, DeserializeFromStr, SerializeDisplay)]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    /// The places of a shard's games among all of a run's. With no shard it is all of them.
    pub fn places(shard: Option<Self>, games: u64) -> Range<u64> {
        let Self { number, count } = shard.unwrap_or(Self { number: 1, count: 1 });
        let end = |number: u32| (u128::from(games) * u128::from(number) / u128::from(count)) as u64;
        end(number - 1)..end(number)
    }

    /// The shard among as many as this one that holds the game at `place`.
    pub fn holding(self, place: u64, games: u64) -> Self {
        let number = (u128::from(place + 1) * u128::from(self.count)).div_ceil(games.into());
        Self { number: number as u32, ..self }
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text.split_once('/').map(|(a, b)| (a.trim().parse(), b.trim().parse()));
        match parts {
            Some((Ok(number), Ok(count))) if (1..=count).contains(&number) => {
                Ok(Self { number, count })
            }
            _ => Err("write a shard as 2/8, counting from 1/8 to 8/8".to_owned()),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}/{}", self.number, self.count)
    }
}
