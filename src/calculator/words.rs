//! From typed text to words: the scenario's names, and the few that every scenario shares.

use indexmap::IndexMap;

use super::error::InputError;
use crate::scenario::{Config, did_you_mean, same_name};

/// A unit, a terrain or a building is its place in the scenario's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Unit(usize),
    Count(u32),
    State(State),
    Feature(Feature),
}

/// Something about a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Veteran,
    Promotions(u32),
    HitPoints(u32),
    /// Numerator and denominator.
    Moves(u32, u32),
    Fortified,
    Paradropped,
    Aboard,
}

/// Something about the defender's tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Terrain(usize),
    Building(usize),
    River,
    Fortress,
    City,
    Walls,
}

const SHARED: [(&[&str], Word); 8] = [
    (&["veteran", "vet"], Word::State(State::Veteran)),
    (&["fortified", "fortify"], Word::State(State::Fortified)),
    (&["paradropped", "paradrop"], Word::State(State::Paradropped)),
    (&["aboard"], Word::State(State::Aboard)),
    (&["river"], Word::Feature(Feature::River)),
    (&["fortress", "fort"], Word::Feature(Feature::Fortress)),
    (&["city", "port"], Word::Feature(Feature::City)),
    (&["walls", "walled"], Word::Feature(Feature::Walls)),
];
const NUMBERED: [&str; 3] = ["hp=7", "promotions=2", "moves=1/3"];
pub const TIMES: [char; 4] = ['x', 'X', '×', '*'];

/// Every name that a scenario knows.
pub struct Vocabulary<'a>(Vec<(&'a str, Word)>);

impl<'a> Vocabulary<'a> {
    pub fn new(config: &'a Config) -> Self {
        let tables = &config.scenario;
        let units = tables.units.keys().zip((0..).map(Word::Unit));
        let terrain = tables.terrain.keys().zip((0..).map(Feature::Terrain).map(Word::Feature));
        let buildings =
            tables.buildings.keys().zip((0..).map(Feature::Building).map(Word::Feature));
        let shared = SHARED.iter().flat_map(|(names, word)| names.iter().map(|&it| (it, *word)));
        let named = units.chain(terrain).chain(buildings).map(|(name, it)| (name.as_str(), it));
        Self(shared.chain(named).collect())
    }

    /// The words of `text`, each with how it was typed. Commas or spaces part them.
    pub fn read(&self, place: &'static str, text: &str) -> Result<Vec<(String, Word)>, InputError> {
        let mut words = Vec::new();
        for phrase in text.split(',') {
            let (count, rest) = self.split_count(phrase.trim());
            words.extend(count.map(|it| (phrase.trim().to_owned(), Word::Count(it))));
            let parts: Vec<&str> = rest.split_whitespace().collect();
            let mut left = &parts[..];
            while !left.is_empty() {
                let (length, word) =
                    self.longest_word(left).ok_or_else(|| self.unknown(place, &parts, left[0]))?;
                words.push((left[..length].join(" "), word));
                left = &left[length..];
            }
        }
        Ok(words)
    }

    fn longest_word(&self, parts: &[&str]) -> Option<(usize, Word)> {
        const MOST_PARTS: usize = 8;
        let mut lengths = (1..=parts.len().min(MOST_PARTS)).rev();
        lengths.find_map(|length| Some((length, self.word(&parts[..length].join(" "))?)))
    }

    /// Takes `15x`, `15 x` or `15` off the front, unless that is part of a word.
    fn split_count<'t>(&self, phrase: &'t str) -> (Option<u32>, &'t str) {
        let rest = phrase.trim_start_matches(|it: char| it.is_ascii_digit());
        let count = number(&phrase[..phrase.len() - rest.len()]);
        let parts: Vec<&str> = phrase.split_whitespace().collect();
        if count.is_none() || self.longest_word(&parts).is_some() {
            return (None, phrase);
        }
        let rest = rest.trim_start();
        let after_times = rest.strip_prefix(TIMES).filter(|_| self.word(rest).is_none());
        (count, after_times.unwrap_or(rest))
    }

    fn word(&self, text: &str) -> Option<Word> {
        let named = |text: &str| self.0.iter().find(|it| same_name(it.0, text)).map(|it| it.1);
        named(text)
            .or_else(|| numbered(text))
            .or_else(|| other_numbers(text).find_map(|it| named(&it)))
            .or_else(|| self.abbreviated(text))
    }

    /// The one name that `text` is the first word of. A unit wins over a building.
    fn abbreviated(&self, text: &str) -> Option<Word> {
        let found = self.starting_with(text);
        (found.len() == 1).then(|| found[0].1)
    }

    fn starting_with(&self, text: &str) -> Vec<(&'a str, Word)> {
        let starts = |name: &str| name.split_once(' ').is_some_and(|it| same_name(it.0, text));
        let mut found: Vec<_> = self.0.iter().copied().filter(|it| starts(it.0)).collect();
        if found.iter().any(|it| matches!(it.1, Word::Unit(_))) {
            found.retain(|it| matches!(it.1, Word::Unit(_)));
        }
        found
    }

    fn unknown(&self, place: &'static str, phrase: &[&str], part: &str) -> InputError {
        let choices: Vec<&str> = self.starting_with(part).iter().map(|it| it.0).collect();
        if !choices.is_empty() {
            let problem = format!("`{part}` could be {}", choices.join(" or "));
            return InputError::new(place, problem, "give the whole name");
        }
        let names = || self.0.iter().map(|it| it.0);
        let guess = |text: &str| {
            Some(did_you_mean(text, names())).filter(|hint| hint.starts_with("did you mean"))
        };
        let whole = phrase.join(" ");
        let (typed, hint) = match guess(part) {
            None => guess(&whole).map_or((part, None), |hint| (&whole, Some(hint))),
            hint => (part, hint),
        };
        let has_number = part.contains(|it: char| it == '=' || it.is_ascii_digit());
        let help = hint.filter(|_| !has_number).unwrap_or_else(|| {
            let shared: Vec<_> = SHARED.iter().map(|it| it.0[0]).chain(NUMBERED).collect();
            format!(
                "use {}, or a unit, terrain or building from `casus params --rows`",
                shared.join(", ")
            )
        });
        InputError::new(place, format!("unknown word `{typed}`"), help)
    }
}

/// The name of the row that a word stands for.
pub fn name_at<Row>(table: &IndexMap<String, Row>, place: usize) -> &str {
    table.get_index(place).expect("a word is read from its table").0
}

/// Digits too many to fit are simply a number too large, which a range check then refuses.
fn number(digits: &str) -> Option<u32> {
    let is_number = !digits.is_empty() && digits.bytes().all(|it| it.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(u32::MAX))
}

/// A key with its number on either side, as in `hp=7`, `7hp` or `x15`.
fn numbered(text: &str) -> Option<Word> {
    let text = text.to_lowercase();
    let is_numeric = |it: char| it.is_ascii_digit() || it == '/';
    let key = text.trim_matches(is_numeric);
    let value = text.strip_prefix(key).or_else(|| text.strip_suffix(key))?;
    let state = match key.trim_matches([' ', '=', ':']) {
        "hp" => State::HitPoints(number(value)?),
        "promotions" | "promotion" => State::Promotions(number(value)?),
        "moves" | "move" => {
            let (numerator, denominator) = value.split_once('/').unwrap_or((value, "1"));
            State::Moves(number(numerator)?, number(denominator).filter(|&it| it > 0)?)
        }
        key if key.strip_prefix(TIMES) == Some("") => return number(value).map(Word::Count),
        _ => return None,
    };
    Some(Word::State(state))
}

/// What `text` might be in the singular or the plural.
fn other_numbers(text: &str) -> impl Iterator<Item = String> {
    const ENDINGS: [(&str, &str); 4] = [("", "s"), ("", "es"), ("y", "ies"), ("man", "men")];
    let text = text.to_lowercase();
    let swaps = ENDINGS.into_iter().flat_map(|(one, many)| [(one, many), (many, one)]);
    swaps.filter_map(move |(from, to)| Some(format!("{}{to}", text.strip_suffix(from)?)))
}
