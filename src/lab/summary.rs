//! What a batch comes to: its averages, who wins, and how wars end.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::Serialize;

use super::statistics::{ClusteredShare, Estimate};
use super::{GameRow, Rows, WarRow};
use crate::event::word;
use crate::model::talks::Ending;

const ENDINGS: [Ending; 6] = [
    Ending::Even,
    Ending::Tribute,
    Ending::Stalemate,
    Ending::Exhaustion,
    Ending::Elimination,
    Ending::GameOver,
];

type Measure = (&'static str, fn(&GameRow) -> u64);

const MEASURES: [Measure; 7] = [
    ("turns", |game| game.turns as u64),
    ("plots", |game| game.plots.into()),
    ("wars", |game| game.wars.into()),
    ("battles", |game| game.battles.into()),
    ("cities_captured", |game| game.cities_captured.into()),
    ("city_turns", |game| game.city_turns),
    ("unit_turns", |game| game.unit_turns),
];

/// Running totals, whose size does not grow with the number of games.
#[derive(Default)]
pub struct Summary {
    games: u64,
    sums: [u64; MEASURES.len()],
    victories: BTreeMap<String, u64>,
    /// Games played and games won.
    leaders: BTreeMap<String, [u64; 2]>,
    seats: BTreeMap<usize, [u64; 2]>,
    endings: [ClusteredShare; ENDINGS.len()],
    fought: ClusteredShare,
    tributes_with_a_city: u64,
}

#[derive(Debug, Serialize)]
pub struct Report {
    pub games: u64,
    /// For each game.
    pub means: IndexMap<&'static str, f64>,
    pub victories: BTreeMap<String, u64>,
    /// The most successful first.
    pub leaders: IndexMap<String, WinRate>,
    pub seats: BTreeMap<usize, WinRate>,
    pub endings: IndexMap<String, WarShare>,
    /// Of the wars that ended before the game did.
    pub wars_with_a_battle: Option<Estimate>,
    pub tributes_with_a_city: u64,
}

#[derive(Debug, Serialize)]
pub struct WinRate {
    pub games: u64,
    pub wins: u64,
    #[serde(flatten)]
    pub estimate: Estimate,
}

#[derive(Debug, Serialize)]
pub struct WarShare {
    pub wars: u64,
    #[serde(flatten)]
    pub estimate: Estimate,
}

impl Summary {
    pub fn add(&mut self, Rows { game, civs, wars }: &Rows) {
        self.games += 1;
        for (sum, (_, measure)) in self.sums.iter_mut().zip(MEASURES) {
            *sum += measure(game);
        }
        *self.victories.entry(game.victory.clone()).or_default() += 1;
        for civ in civs {
            for [games, wins] in [
                self.leaders.entry(civ.leader.clone()).or_default(),
                self.seats.entry(civ.seat).or_default(),
            ] {
                *games += 1;
                *wins += u64::from(civ.won);
            }
        }
        for (share, ending) in self.endings.iter_mut().zip(ENDINGS.map(word)) {
            share.add_cluster(wars.iter().filter(|it| it.ending == ending).count(), wars.len());
        }
        let unended = word(Ending::GameOver);
        let ended: Vec<&WarRow> = wars.iter().filter(|it| it.ending != unended).collect();
        self.fought.add_cluster(ended.iter().filter(|it| it.battles > 0).count(), ended.len());
        self.tributes_with_a_city += wars.iter().filter(|it| it.cities_ceded > 0).count() as u64;
    }

    pub fn report(self) -> Report {
        let rate = |[games, wins]: [u64; 2]| {
            let estimate = Estimate::of_trials(wins as f64 / games as f64, games as f64);
            WinRate { games, wins, estimate }
        };
        let mut leaders: IndexMap<_, _> =
            self.leaders.into_iter().map(|(name, it)| (name, rate(it))).collect();
        leaders.sort_by(|_, a, _, b| b.estimate.share.total_cmp(&a.estimate.share));
        let means = MEASURES
            .iter()
            .zip(self.sums)
            .map(|((name, _), sum)| (*name, sum as f64 / self.games.max(1) as f64));
        let endings = ENDINGS.into_iter().zip(self.endings).filter_map(|(ending, share)| {
            Some((word(ending), WarShare { wars: share.hits, estimate: share.estimate()? }))
        });
        Report {
            games: self.games,
            means: means.collect(),
            victories: self.victories,
            leaders,
            seats: self.seats.into_iter().map(|(seat, it)| (seat, rate(it))).collect(),
            endings: endings.collect(),
            wars_with_a_battle: self.fought.estimate(),
            tributes_with_a_city: self.tributes_with_a_city,
        }
    }
}
