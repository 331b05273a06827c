//! The counts behind the charts of one variant's games, in memory that does not grow with them.

use indexmap::{IndexMap, IndexSet};

use super::histogram::Tallies;
use crate::lab::{Rows, Summary};

/// One leader toward another.
#[derive(Clone, Copy, Default)]
pub struct Meetings {
    pub games: u64,
    /// Those of them in which it declared war.
    pub attacks: u64,
}

#[derive(Default)]
pub struct Leader {
    pub games: u64,
    pub wars_declared: u64,
    /// By the other's place among the leaders.
    pub toward: Vec<Meetings>,
}

#[derive(Default)]
pub struct Census {
    pub summary: Summary,
    pub leaders: IndexMap<String, Leader>,
    /// By how the war ended.
    pub lengths: Tallies,
    /// By its cause.
    pub start_turns: Tallies,
}

impl Census {
    pub fn add(&mut self, rows: &Rows) {
        self.summary.add(rows);
        let mut place = |name: &String| {
            self.leaders
                .get_index_of(name)
                .unwrap_or_else(|| self.leaders.insert_full(name.clone(), Leader::default()).0)
        };
        let places: Vec<usize> = rows.civs.iter().map(|it| place(&it.leader)).collect();
        let known = self.leaders.len();
        for (civ, &own) in rows.civs.iter().zip(&places) {
            let leader = &mut self.leaders[own];
            leader.games += 1;
            leader.wars_declared += u64::from(civ.wars_declared);
            leader.toward.resize(known, Meetings::default());
            places.iter().filter(|&&it| it != own).for_each(|&it| leader.toward[it].games += 1);
        }
        let seated =
            |name: &String| Some(places[rows.civs.iter().position(|it| it.leader == *name)?]);
        let pairs: IndexSet<_> = rows
            .wars
            .iter()
            .filter_map(|it| seated(&it.attacker).zip(seated(&it.defender)))
            .collect();
        pairs.into_iter().for_each(|(own, other)| self.leaders[own].toward[other].attacks += 1);
        for war in &rows.wars {
            self.lengths.add(&war.ending, war.length);
            self.start_turns.add(&war.cause, war.start_turn.into());
        }
    }
}
