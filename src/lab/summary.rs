//! What a batch comes to: its averages, who wins, and how wars end.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use serde::Serialize;

use super::pace::{Pace, PaceReport};
use super::statistics::{ClusteredMean, Estimate, Mean};
use super::{CivRow, Rows, WarRow};
use crate::event::{Cause, StepResult};
use crate::model::talks::Ending;
use crate::text::word;

const ENDINGS: [Ending; 6] = [
    Ending::Even,
    Ending::Tribute,
    Ending::Stalemate,
    Ending::Exhaustion,
    Ending::Elimination,
    Ending::GameOver,
];

const CAUSES: [Cause; 5] =
    [Cause::Roll, Cause::RefusedDemand, Cause::Bribe, Cause::Pact, Cause::Script];

type Measure = (&'static str, fn(&Rows) -> u64);

const MEASURES: [Measure; 27] = [
    ("turns", |it| it.game.turns as u64),
    ("plots", |it| it.game.plots.into()),
    ("wars", |it| it.game.wars.into()),
    ("battles", |it| it.game.battles.into()),
    ("cities_captured", |it| it.game.cities_captured.into()),
    ("cities_founded_overseas", |it| it.game.cities_founded_overseas.into()),
    ("landings", |it| it.game.landings.into()),
    ("cities_captured_from_sea", |it| it.game.cities_captured_from_sea.into()),
    ("sea_battles", |it| it.game.sea_battles.into()),
    ("air_battles", |it| it.game.air_battles.into()),
    ("missile_battles", |it| it.game.missile_battles.into()),
    ("paradrops", |it| it.game.paradrops.into()),
    ("nuclear_strikes", |it| it.game.nuclear_strikes.into()),
    ("resource_deals", |it| it.game.resource_deals.into()),
    ("tech_trades", |it| it.game.tech_trades.into()),
    ("unit_gifts", |it| it.game.unit_gifts.into()),
    ("pacts", |it| it.game.pacts.into()),
    ("demands", |it| it.game.demands.into()),
    ("bribes", |it| it.game.bribes.into()),
    ("production_lost", |it| over_civs(it, |civ| civ.production_lost)),
    ("production_wasted", |it| over_civs(it, |civ| civ.production_wasted)),
    ("civs_eliminated", |it| {
        it.civs.iter().filter(|civ| civ.eliminated_turn.is_some()).count() as u64
    }),
    ("revolutions", |it| over_civs(it, |civ| civ.revolutions.into())),
    ("final_population", |it| over_civs(it, |civ| civ.population.into())),
    ("most_techs", |it| it.civs.iter().map(|civ| civ.techs as u64).max().unwrap_or(0)),
    ("city_turns", |it| it.game.city_turns),
    ("unit_turns", |it| it.game.unit_turns),
];

/// A table's figures can be anything.
fn over_civs(rows: &Rows, figure: fn(&CivRow) -> i64) -> u64 {
    rows.civs.iter().map(figure).fold(0, u64::saturating_add_signed)
}

/// Starts with this many specials or more are counted together.
pub const RICHEST_START: usize = 4;

/// The wins of civs that have something in common. Several may be in one game.
struct Groups<Key>(BTreeMap<Key, ClusteredMean>);

impl<Key> Default for Groups<Key> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<Key: Ord> Groups<Key> {
    fn add_game(&mut self, civs: &[CivRow], key: impl Fn(&CivRow) -> Option<Key>) {
        let mut counts = BTreeMap::<Key, [usize; 2]>::new();
        for (key, civ) in civs.iter().filter_map(|civ| Some((key(civ)?, civ))) {
            let [wins, civs] = counts.entry(key).or_default();
            (*wins, *civs) = (*wins + usize::from(civ.won), *civs + 1);
        }
        for (key, [wins, civs]) in counts {
            self.0.entry(key).or_default().add_hits(wins, civs);
        }
    }

    fn rates(self) -> BTreeMap<Key, GroupRate> {
        let rate = |it: ClusteredMean| {
            Some(GroupRate { civs: it.rows, wins: it.sum as u64, estimate: it.estimate()? })
        };
        self.0.into_iter().filter_map(|(key, it)| Some((key, rate(it)?))).collect()
    }
}

/// Running totals, whose size does not grow with the number of games.
#[derive(Default)]
pub struct Summary {
    games: u64,
    means: [Mean; MEASURES.len()],
    victories: BTreeMap<String, u64>,
    /// Games played and games won.
    leaders: BTreeMap<String, [u64; 2]>,
    seats: BTreeMap<usize, [u64; 2]>,
    strategies: Groups<String>,
    difficulties: Groups<String>,
    peace_policies: Groups<String>,
    starts: Groups<usize>,
    disorder: ClusteredMean,
    endings: [ClusteredMean; ENDINGS.len()],
    causes: [ClusteredMean; CAUSES.len()],
    pace: Pace,
    steps: BTreeMap<usize, StepReport>,
    attacks: BTreeMap<[String; 2], u64>,
    fought: ClusteredMean,
    tributes_with_a_city: u64,
}

#[derive(Debug, Serialize)]
pub struct Report {
    pub games: u64,
    /// For each game.
    pub means: IndexMap<&'static str, f64>,
    /// Empty in a batch too small for them.
    pub mean_intervals: IndexMap<&'static str, [f64; 2]>,
    pub victories: BTreeMap<String, u64>,
    /// The most successful first.
    pub leaders: IndexMap<String, WinRate>,
    pub seats: BTreeMap<usize, WinRate>,
    pub strategies: BTreeMap<String, GroupRate>,
    pub difficulties: BTreeMap<String, GroupRate>,
    pub peace_policies: BTreeMap<String, GroupRate>,
    /// By the specials around the capital, up to [`RICHEST_START`].
    pub start_specials: BTreeMap<usize, GroupRate>,
    pub city_turns_in_disorder: Option<Estimate>,
    pub endings: IndexMap<String, WarShare>,
    pub causes: IndexMap<String, WarShare>,
    #[serde(flatten)]
    pub pace: PaceReport,
    pub script_steps: BTreeMap<usize, StepReport>,
    /// Among the leaders that play in every game, the commonest first.
    pub attacks: Vec<Attacks>,
    /// Of the wars that ended before the game did.
    pub wars_with_a_battle: Option<Estimate>,
    pub tributes_with_a_city: u64,
}

/// What came of one step of the script, in games.
#[derive(Debug, Default, Serialize)]
pub struct StepReport {
    pub action: String,
    pub done: u64,
    pub short: u64,
    /// By the reason.
    pub failed: BTreeMap<String, u64>,
}

/// The games in which one leader declared war on another.
#[derive(Debug, Serialize)]
pub struct Attacks {
    pub attacker: String,
    pub defender: String,
    pub games: u64,
    #[serde(flatten)]
    pub estimate: Estimate,
}

#[derive(Debug, Serialize)]
pub struct WinRate {
    pub games: u64,
    pub wins: u64,
    #[serde(flatten)]
    pub estimate: Estimate,
}

/// The share of a group's civs that won their game.
#[derive(Debug, Serialize)]
pub struct GroupRate {
    pub civs: u64,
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
    pub fn add(&mut self, rows: &Rows) {
        let Rows { game, civs, wars, steps } = rows;
        self.games += 1;
        for (mean, (_, measure)) in self.means.iter_mut().zip(MEASURES) {
            mean.add(measure(rows));
        }
        self.strategies.add_game(civs, |it| it.strategy.clone());
        self.difficulties.add_game(civs, |it| it.difficulty.clone());
        self.peace_policies.add_game(civs, |it| Some(it.peace_policy.clone()));
        self.starts.add_game(civs, |it| Some(it.start_specials.min(RICHEST_START)));
        self.disorder
            .add_hits(game.disorder_turns.min(game.city_turns) as usize, game.city_turns as usize);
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
            share.add_hits(wars.iter().filter(|it| it.ending == ending).count(), wars.len());
        }
        for (share, cause) in self.causes.iter_mut().zip(CAUSES.map(word)) {
            share.add_hits(wars.iter().filter(|it| it.cause == cause).count(), wars.len());
        }
        self.pace.add_game(rows);
        for it in steps {
            let step = self.steps.entry(it.step).or_default();
            step.action.clone_from(&it.action);
            match &it.refusal {
                Some(refusal) => *step.failed.entry(refusal.clone()).or_default() += 1,
                None if it.result == word(StepResult::Short) => step.short += 1,
                None => step.done += 1,
            }
        }
        // Only pairs that play in every game are reported, and most games have none.
        let regulars: Vec<_> = civs
            .iter()
            .map(|it| &it.leader)
            .filter(|&it| self.leaders[it][0] == self.games)
            .collect();
        let pairs = wars.iter().map(|it| [&it.attacker, &it.defender]);
        let pairs: BTreeSet<_> =
            pairs.filter(|pair| pair.iter().all(|it| regulars.contains(it))).collect();
        pairs
            .into_iter()
            .for_each(|it| *self.attacks.entry(it.map(String::clone)).or_default() += 1);
        let unended = word(Ending::GameOver);
        let ended: Vec<&WarRow> = wars.iter().filter(|it| it.ending != unended).collect();
        self.fought.add_hits(ended.iter().filter(|it| it.battles > 0).count(), ended.len());
        self.tributes_with_a_city += wars.iter().filter(|it| it.cities_ceded > 0).count() as u64;
    }

    pub fn report(self) -> Report {
        let rate = |[games, wins]: [u64; 2]| {
            let estimate = Estimate::of_trials(wins as f64 / games as f64, games as f64);
            WinRate { games, wins, estimate }
        };
        let is_regular = |name: &String| {
            self.games > 1 && self.leaders.get(name).is_some_and(|it| it[0] == self.games)
        };
        let regulars = self.attacks.into_iter().filter(|(pair, _)| pair.iter().all(is_regular));
        let attacks = regulars.map(|([attacker, defender], games)| Attacks {
            attacker,
            defender,
            games,
            estimate: rate([self.games, games]).estimate,
        });
        let mut attacks: Vec<_> = attacks.collect();
        attacks.sort_by_key(|it| std::cmp::Reverse(it.games));
        let mut leaders: IndexMap<_, _> =
            self.leaders.into_iter().map(|(name, it)| (name, rate(it))).collect();
        leaders.sort_by(|_, a, _, b| b.estimate.share.total_cmp(&a.estimate.share));
        let means = MEASURES.iter().map(|(name, _)| *name).zip(self.means);
        let share = |(name, share): (String, ClusteredMean)| {
            Some((name, WarShare { wars: share.sum as u64, estimate: share.estimate()? }))
        };
        Report {
            games: self.games,
            means: means.clone().map(|(name, it)| (name, it.value())).collect(),
            mean_intervals: means.filter_map(|(name, it)| Some((name, it.interval()?))).collect(),
            victories: self.victories,
            leaders,
            seats: self.seats.into_iter().map(|(seat, it)| (seat, rate(it))).collect(),
            strategies: self.strategies.rates(),
            difficulties: self.difficulties.rates(),
            peace_policies: self.peace_policies.rates(),
            start_specials: self.starts.rates(),
            city_turns_in_disorder: self.disorder.estimate(),
            endings: ENDINGS.map(word).into_iter().zip(self.endings).filter_map(share).collect(),
            causes: CAUSES.map(word).into_iter().zip(self.causes).filter_map(share).collect(),
            pace: self.pace.report(),
            script_steps: self.steps,
            attacks,
            wars_with_a_battle: self.fought.estimate(),
            tributes_with_a_city: self.tributes_with_a_city,
        }
    }
}
