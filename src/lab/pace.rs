//! When wars come and how long they last, and the signs of wars that never end or keep returning.

use std::collections::BTreeMap;

use serde::Serialize;

use super::statistics::{ClusteredMean, Estimate, Histogram, Mean};
use super::{Rows, WarRow};
use crate::model::talks::Ending;
use crate::text::word;

/// A war is long past this many turns.
pub const LONG_WAR: i64 = 150;
/// A peace relapses if the same two are at war again within this many turns.
pub const RELAPSE_TURNS: i32 = 20;
/// Two civs oscillate from this many wars on in which no city or tribute changed hands.
const FRUITLESS_WARS: usize = 3;
const LISTED: usize = 3;

#[derive(Default)]
pub struct Pace {
    first_war: Mean,
    lengths: Histogram,
    on_a_civ_at_war: ClusteredMean,
    long: ClusteredMean,
    relapses: ClusteredMean,
    oscillating_pairs: u64,
    first_oscillations: Vec<Oscillation>,
    longest: Vec<LongestWar>,
}

#[derive(Clone, Debug, Serialize)]
pub struct LongestWar {
    pub seed: u64,
    pub war_id: u32,
    pub length: i64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Oscillation {
    pub seed: u64,
    pub leaders: [String; 2],
}

#[derive(Debug, Serialize)]
pub struct PaceReport {
    /// The mean over the games that had a war.
    pub first_war_turn: Option<f64>,
    /// Those still on at the game's end count as ending with it.
    pub war_length_quartiles: Option<[f64; 3]>,
    pub wars_on_a_civ_at_war: Option<Estimate>,
    pub long_wars: Option<Estimate>,
    /// Of the peaces that left the game time for a relapse.
    pub peaces_that_relapsed: Option<Estimate>,
    pub oscillating_pairs: u64,
    pub first_oscillations: Vec<Oscillation>,
    pub longest_wars: Vec<LongestWar>,
}

fn pair(war: &WarRow) -> [&str; 2] {
    let mut pair = [war.attacker.as_str(), war.defender.as_str()];
    pair.sort_unstable();
    pair
}

impl Pace {
    pub fn add_game(&mut self, Rows { game, wars, .. }: &Rows) {
        if let Some(first) = wars.iter().map(|it| it.start_turn).min() {
            self.first_war.add(first.max(0) as u64);
        }
        let count = |test: fn(&&WarRow) -> bool| wars.iter().filter(test).count();
        self.on_a_civ_at_war.add_hits(count(|it| it.defender_already_at_war), wars.len());
        self.long.add_hits(count(|it| it.length > LONG_WAR), wars.len());
        self.lengths.add_cluster(wars.iter().map(|it| it.length).collect());
        let mut by_pair = BTreeMap::<_, Vec<&WarRow>>::new();
        for war in wars {
            self.longest.push(LongestWar {
                seed: war.seed,
                war_id: war.war_id,
                length: war.length,
            });
            by_pair.entry(pair(war)).or_default().push(war);
        }
        self.longest.sort_by_key(|it| std::cmp::Reverse(it.length));
        self.longest.truncate(LISTED);

        let unsettled = [Ending::Elimination, Ending::GameOver].map(word);
        let (mut peaces, mut relapses) = (0, 0);
        for (pair, wars) in &by_pair {
            for (place, war) in wars.iter().enumerate() {
                let deadline = war.end_turn.saturating_add(RELAPSE_TURNS);
                if !unsettled.contains(&war.ending) && deadline <= game.turns {
                    peaces += 1;
                    relapses += usize::from(
                        wars.get(place + 1).is_some_and(|it| it.start_turn <= deadline),
                    );
                }
            }
            let took_nothing = |it: &&&WarRow| {
                (it.cities_captured, it.cities_destroyed, it.tribute_value) == (0, 0, 0)
            };
            if wars.iter().filter(took_nothing).count() >= FRUITLESS_WARS {
                self.oscillating_pairs += 1;
                self.first_oscillations
                    .push(Oscillation { seed: game.seed, leaders: pair.map(str::to_owned) });
                self.first_oscillations.truncate(LISTED);
            }
        }
        self.relapses.add_hits(relapses, peaces);
    }

    pub fn report(self) -> PaceReport {
        let [low, median, high] = [0.25, 0.5, 0.75].map(|it| self.lengths.quantile(it));
        PaceReport {
            first_war_turn: median.map(|_| self.first_war.value()),
            war_length_quartiles: low.zip(median).zip(high).map(|((a, b), c)| [a, b, c]),
            wars_on_a_civ_at_war: self.on_a_civ_at_war.estimate(),
            long_wars: self.long.estimate(),
            peaces_that_relapsed: self.relapses.estimate(),
            oscillating_pairs: self.oscillating_pairs,
            first_oscillations: self.first_oscillations,
            longest_wars: self.longest,
        }
    }
}
