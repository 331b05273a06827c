//! How a recorded game's outcomes shift if it goes on otherwise from some turn.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::session::Session;
use super::subject::seed_by_seed;
use super::workers::Manner;
use super::{
    Contrast, Effect, Findings, GameRow, LabError, Metric, Reading, Rows, Seeds, Stopping, Threads,
    Variant, Watcher, command_line,
};
use crate::event::Fork;
use crate::replay::{Diff, Replay};
use crate::{Detail, Game, Snapshot};

const USUAL_METRICS: [&str; 6] = [
    "mean(games.wars)",
    "mean(wars.length)",
    "mean(games.cities_captured)",
    "count(civs[eliminated_turn>0])",
    "sum(civs.production_lost)",
    "sum(civs.tribute_paid)",
];

/// The question.
#[derive(Clone, Debug, Deserialize)]
pub struct WhatIf {
    /// The first that is played again.
    pub turn: i32,
    /// Each is `KEY=VALUE`.
    pub changes: Vec<String>,
    /// More to report, beside the usual.
    pub metrics: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Shifts {
    pub turn: i32,
    pub changes: Vec<String>,
    /// The seeds that it went on with.
    pub futures: u64,
    /// The share of them in which the changes made no difference to any row.
    pub unchanged_games: Option<f64>,
    /// The likeliest winner first.
    pub leaders: Vec<LeaderShift>,
    pub metrics: Vec<Shift>,
}

#[derive(Debug, Serialize)]
pub struct LeaderShift {
    pub leader: String,
    pub wins: Shift,
    pub score: Shift,
    /// Of the first future in which it wins, under any changes.
    pub winning_seed: Option<u64>,
}

/// A metric over whole games, the turns before the fork included.
#[derive(Debug, Serialize)]
pub struct Shift {
    pub metric: Metric,
    /// In the replay.
    pub original: Option<f64>,
    pub unchanged: Reading,
    /// These three are `None` where only the dice differ.
    pub changed: Option<Reading>,
    pub difference: Option<f64>,
    pub interval: Option<[f64; 2]>,
}

/// One fork: its rows, and how they differ from the original's.
#[derive(Debug, Serialize)]
pub struct Forked {
    #[serde(flatten)]
    pub rows: Rows,
    pub fork_seed: Option<u64>,
    pub original: GameRow,
    /// As in a [`Diff`].
    pub same: bool,
    /// The first turn on which the state differs.
    pub parts_on: Option<i32>,
    #[serde(flatten)]
    pub shifts: Shifts,
}

/// A position that many games go on from, with the rows of the turns before it.
pub(super) struct Opening {
    snapshot: Snapshot,
    rows: Rows,
}

impl Opening {
    pub fn play(&self, seed: u64) -> Rows {
        self.rows
            .clone()
            .play_on(Game::restore(self.snapshot.clone().reseeded(seed), Detail::Story))
    }
}

impl WhatIf {
    /// Goes on once, with the game's own dice unless a `seed` is given.
    pub fn once(&self, replay: &Replay, seed: Option<u64>) -> Result<(Replay, Forked), LabError> {
        let mut tally = Tally::new(self, replay)?;
        let fork = replay.fork(self.turn, &Fork { changes: self.changes.clone(), seed })?;
        let (rows, original, diff) =
            (Rows::from_log(&fork.log), tally.original.clone(), Diff::between([replay, &fork]));
        tally.add([&original, &rows], seed);
        let forked = Forked {
            rows,
            fork_seed: seed,
            original: original.game,
            same: diff.same,
            parts_on: diff.turn.filter(|_| diff.states_differ),
            shifts: tally.close(self, true),
        };
        Ok((fork, forked))
    }

    /// Goes on with the dice of each seed: as the game was, and again with any changes.
    /// `file` is the replay's, for the command that shows a failed game again.
    pub fn many(
        &self,
        (replay, file): (&Replay, &Path),
        seeds: &Seeds,
        threads: &mut Threads,
        watcher: &mut dyn Watcher,
    ) -> Result<Findings<Shifts>, LabError> {
        let mut tally = Tally::new(self, replay)?;
        let positions =
            replay.fork_position(self.turn, &Fork { changes: self.changes.clone(), seed: None })?;
        let is_checked = replay.scenario()["check_invariants"] == true;
        let variant = |(number, (snapshot, changes)): (u32, (Snapshot, &[String]))| {
            let opening = Opening { snapshot, rows: Rows::before(&replay.log, self.turn) };
            let command = command_line(
                &["replay", "fork", &file.to_string_lossy(), "--turn", &self.turn.to_string()],
                changes,
            ) + if is_checked { " --check" } else { "" };
            Arc::new(Variant {
                number,
                manner: Manner::From(opening.into()),
                command,
                changes: changes.join(" "),
            })
        };
        let arms = if self.changes.is_empty() { 1 } else { 2 };
        let variants = (1..).zip(positions.into_iter().zip([&[][..], &self.changes])).take(arms);
        let variants: Vec<_> = variants.map(variant).collect();
        let mut session = Session::unrecorded(watcher, threads, Some(seeds.count() * arms as u64));
        session.play(seed_by_seed(&variants, seeds.iter()), arms, |job, games, _| {
            tally.add([&games[0], &games[arms - 1]], Some(job.seed));
            ControlFlow::Continue(())
        })?;
        session.finish(tally.close(self, arms == 2), &[])
    }
}

struct Tally {
    original: Rows,
    /// Each seat's wins and score, and then the rest.
    metrics: Vec<(Metric, Contrast)>,
    /// By seat.
    winning_seeds: Vec<Option<u64>>,
    futures: u64,
    unchanged: u64,
}

impl Tally {
    fn new(question: &WhatIf, replay: &Replay) -> Result<Self, LabError> {
        let (original, config) = (Rows::from_log(&replay.log), replay.scenario());
        let of_seat = |seat: usize| {
            ["won", "score"].map(|it| Metric::known(&format!("mean(civs.{it}[seat={seat}])")))
        };
        let mut others = Vec::from(USUAL_METRICS.map(Metric::known));
        for text in &question.metrics {
            let metric = Metric::parse(text, &[&config])?;
            others.extend((!others.contains(&metric)).then_some(metric));
        }
        let seats = original.civs.len();
        let metrics =
            (1..=seats).flat_map(of_seat).chain(others).map(|it| (it.clone(), Contrast::of(&it)));
        Ok(Self {
            original,
            metrics: metrics.collect(),
            winning_seeds: vec![None; seats],
            futures: 0,
            unchanged: 0,
        })
    }

    /// The game without the changes, and with them.
    fn add(&mut self, games: [&Rows; 2], seed: Option<u64>) {
        self.futures += 1;
        self.unchanged += u64::from(games[0] == games[1]);
        for (metric, contrast) in &mut self.metrics {
            let mut values = [Vec::new(), Vec::new()];
            games.iter().zip(&mut values).for_each(|(rows, it)| metric.gather(rows, None, it));
            contrast.add_seed([&values[0], &values[1]]);
        }
        for (first, _) in self.winning_seeds.iter_mut().zip(&games[1].civs).filter(|it| it.1.won) {
            *first = first.or(seed);
        }
    }

    fn close(self, question: &WhatIf, is_paired: bool) -> Shifts {
        let mut shifts = self.metrics.into_iter().map(|(metric, contrast)| {
            let [unchanged, changed] = contrast.readings();
            let effect =
                if is_paired { contrast.effect(Stopping::Fixed) } else { Effect::default() };
            Shift {
                original: metric.of_game(&self.original),
                metric,
                unchanged,
                changed: is_paired.then_some(changed),
                difference: effect.difference,
                interval: effect.interval,
            }
        });
        let leaders =
            self.original.civs.iter().zip(self.winning_seeds).filter_map(|(civ, winning_seed)| {
                Some(LeaderShift {
                    leader: civ.leader.clone(),
                    wins: shifts.next()?,
                    score: shifts.next()?,
                    winning_seed,
                })
            });
        let mut leaders: Vec<_> = leaders.collect();
        let prospects = |it: &LeaderShift| {
            [&it.wins, &it.score].map(|it| it.changed.unwrap_or(it.unchanged).value)
        };
        leaders.sort_by(|a, b| prospects(b).partial_cmp(&prospects(a)).expect("means are numbers"));
        Shifts {
            turn: question.turn,
            changes: question.changes.clone(),
            futures: self.futures,
            unchanged_games: is_paired.then(|| self.unchanged as f64 / self.futures as f64),
            leaders,
            metrics: shifts.collect(),
        }
    }
}
