//! How a search spends its games, and on which seeds. No seed serves twice.

use crate::lab::Seeds;
use crate::lab::error::{LabError, refusal};

/// Each round of aiming has twice the seeds of the one before.
const ROUNDS: u32 = 3;
const FEWEST_GENERATIONS: u64 = 4;

pub struct Budget {
    /// Later ones get more seeds, to tell nearer points apart.
    pub generations: Vec<Seeds>,
    /// Only for targets.
    pub rounds: Vec<Seeds>,
    /// All of those.
    pub seen: Seeds,
    pub fresh: Seeds,
    pub games: u64,
}

/// The size of a search.
pub struct Shape {
    pub keys: u64,
    pub population: u64,
    /// The games that one point takes on one seed.
    pub ways: u64,
    pub has_targets: bool,
}

impl Budget {
    /// A fifth of the games go to the check. With targets, two fifths go to aiming.
    pub fn new(max_games: u64, seeds: &Seeds, shape: &Shape) -> Result<Self, LabError> {
        let &Shape { keys, population, ways, has_targets } = shape;
        let (fifths, costs) = match has_targets {
            true => ([2, 2, 1], [population * ways, ways, ways]),
            false => ([4, 0, 1], [population * ways, ways, ways + 1]),
        };
        let counts @ [searched, aimed, fresh]: [u64; 3] =
            std::array::from_fn(|it| max_games / 5 * fifths[it] / costs[it]);
        if searched < FEWEST_GENERATIONS {
            let least = 5 * (FEWEST_GENERATIONS * costs[0]).div_ceil(fifths[0]);
            let help = format!("give at least {least}; a sound search takes thousands");
            return Err(refusal(format!("--max-games {max_games} is too few for a search"), help));
        }
        let (seen, all) = (searched + aimed, searched + aimed + fresh);
        if seeds.count() < all {
            let problem =
                format!("{max_games} games take {all} seeds, and there are {}", seeds.count());
            return Err(refusal(problem, "give more --seeds, or fewer games"));
        }
        let count = searched.min(16 + 2 * keys);
        let generation_end =
            |done: u64| done + (searched - count) * done * (done + 1) / (count * (count + 1));
        let round_end =
            |done: u32| searched + aimed * (2_u64.pow(done) - 1) / (2_u64.pow(ROUNDS) - 1);
        let rounds = (0..ROUNDS)
            .filter(|_| has_targets)
            .map(|it| seeds.part(round_end(it)..round_end(it + 1)));
        Ok(Self {
            generations: (0..count)
                .map(|it| seeds.part(generation_end(it)..generation_end(it + 1)))
                .collect(),
            rounds: rounds.collect(),
            seen: seeds.part(0..seen),
            fresh: seeds.part(seen..all),
            games: counts.iter().zip(costs).map(|(count, cost)| count * cost).sum(),
        })
    }
}
