//! The exact toll where all attackers are alike, without following the garrison's joint state.
//!
//! What an attack does to a defender then depends on that defender alone. So the attacks that kill
//! the garrison are a sum of independent counts, in whatever order the defenders step up.
//!
//! The order decides only who is dead when the attackers run out. A defender dies after its own
//! attacks, and those that bring each of the others below the lowest readiness at which it
//! fought. For a given lowest readiness, these counts are independent too.

use std::collections::BTreeMap;

use super::{Assault, Effort, Endings, Fall, Toll, attacker_loss};
use crate::model::combat::Fighter;

/// The effort of working out one ending of a battle, against that of one multiplication.
const EFFORT_PER_ENDING: usize = 100;
/// A chance too small to change a sum near 1.
const NEGLIGIBLE: f64 = 1e-18;

/// For each number of attacks, a chance. Those past the end are 0.
type Counts = Vec<f64>;

/// A defender with some wounds and promotions, and where the next attack can leave it.
struct Condition {
    readiness: i64,
    killed: f64,
    next: Vec<(usize, f64)>,
}

/// Every condition that one defender can come to, from the one that it starts in.
struct Ordeal(Vec<Condition>);

/// How a defender's run of battles ends.
struct Stint {
    dead: Counts,
    dead_or_relieved: Counts,
}

impl Ordeal {
    fn new(
        assault: &Assault,
        attacker: &Fighter,
        defender: &Fighter,
        effort: &mut Effort,
    ) -> Option<Self> {
        let mut found = vec![*defender];
        let mut places = BTreeMap::from([((defender.hit_points, defender.promotions), 0)]);
        let mut conditions = Vec::new();
        while let Some(&fighter) = found.get(conditions.len()) {
            let Endings { killed, survivors } = assault.endings(attacker, &fighter);
            effort.spend(EFFORT_PER_ENDING * (survivors.len() + attacker.hit_points as usize))?;
            let next = survivors.into_iter().map(|(it, chance)| {
                let place = places.entry((it.hit_points, it.promotions)).or_insert_with(|| {
                    found.push(it);
                    found.len() - 1
                });
                (*place, chance)
            });
            let readiness = assault.rules.readiness(attacker, &fighter, assault.site);
            conditions.push(Condition { readiness, killed, next: next.collect() });
        }
        Some(Self(conditions))
    }

    /// Each readiness that it can have, the highest first.
    fn levels(&self) -> Vec<i64> {
        let mut levels: Vec<i64> = self.0.iter().map(|it| it.readiness).collect();
        levels.sort_unstable_by(|a, b| b.cmp(a));
        levels.dedup();
        levels
    }

    /// It meets up to `attacks` attacks, for as long as its readiness is at least `level`.
    fn stint(&self, level: i64, attacks: usize, effort: &mut Effort) -> Option<Stint> {
        let mut chances = vec![0.0; self.0.len()];
        chances[0] = 1.0;
        let (mut dead, mut dead_or_relieved, mut killed) = (Vec::new(), Vec::new(), 0.0);
        while dead.len() <= attacks {
            let mut after = vec![0.0; chances.len()];
            let (mut relieved, mut fighting, mut killed_next) = (0.0, 0.0, 0.0);
            for (condition, &chance) in self.0.iter().zip(&chances) {
                if condition.readiness < level {
                    relieved += chance;
                } else if chance > 0.0 {
                    effort.spend(condition.next.len())?;
                    fighting += chance;
                    killed_next += chance * condition.killed;
                    condition.next.iter().for_each(|&(to, share)| after[to] += chance * share);
                }
            }
            dead.push(killed);
            dead_or_relieved.push(killed + relieved);
            if fighting < NEGLIGIBLE {
                break;
            }
            (chances, killed) = (after, killed_next);
        }
        Some(Stint { dead, dead_or_relieved })
    }
}

/// The sum of two independent counts, up to `attacks`.
fn convolve(a: &[f64], b: &[f64], attacks: usize, effort: &mut Effort) -> Option<Counts> {
    let mut sum = vec![0.0; (a.len() + b.len() - 1).min(attacks + 1)];
    for (first, &chance) in a.iter().enumerate().filter(|&(_, &it)| it > 0.0) {
        effort.spend(b.len().min(sum.len() - first))?;
        sum[first..].iter_mut().zip(b).for_each(|(total, other)| *total += chance * other);
    }
    Some(sum)
}

/// `work` done once for each run of equal defenders, and for each defender the index of its run.
fn for_each_run<T>(
    garrison: &[Fighter],
    mut work: impl FnMut(&Fighter) -> Option<T>,
) -> Option<(Vec<T>, Vec<usize>)> {
    let (mut results, mut runs) = (Vec::new(), Vec::new());
    for run in garrison.chunk_by(|a, b| a == b) {
        runs.extend(run.iter().map(|_| results.len()));
        results.push(work(&run[0])?);
    }
    Some((results, runs))
}

pub fn fall(assault: &Assault, attacker: &Fighter, effort: &mut Effort) -> Option<Fall> {
    let attacks = assault.attackers.len();
    let (stints, runs) = for_each_run(assault.garrison, |defender| {
        Ordeal::new(assault, attacker, defender, effort)?.stint(i64::MIN, attacks, effort)
    })?;
    let all_dead = (runs.iter())
        .try_fold(vec![1.0], |sum, &run| convolve(&sum, &stints[run].dead, attacks, effort))?;
    let mut fall = Toll::before(assault).fall;
    for (attacks, chance) in all_dead.into_iter().enumerate() {
        assault.count_fall(&mut fall, attacks, attacker.can_occupy(), chance);
    }
    fall.taken = fall.taken.min(1.0);
    Some(fall)
}

/// A defender's stints: first the one in which it never fights, then one for each of its levels.
struct Stints {
    levels: Vec<i64>,
    stints: Vec<Stint>,
}

impl Stints {
    fn new(ordeal: &Ordeal, attacks: usize, effort: &mut Effort) -> Option<Self> {
        let levels = ordeal.levels();
        let stints = [i64::MAX].iter().chain(&levels).map(|&it| ordeal.stint(it, attacks, effort));
        Some(Self { stints: stints.collect::<Option<_>>()?, levels })
    }

    fn down_to(&self, level: i64) -> &Stint {
        &self.stints[self.levels.partition_point(|&it| it >= level)]
    }

    /// Its own attacks, where it dies and `level` is the lowest readiness at which it fought.
    fn death_at(&self, level: i64) -> Counts {
        let mut dead = self.down_to(level).dead.clone();
        let higher = &self.down_to(level + 1).dead;
        dead.iter_mut().zip(higher).for_each(|(it, higher)| *it = (*it - higher).max(0.0));
        dead
    }
}

pub fn toll(assault: &Assault, attacker: &Fighter, effort: &mut Effort) -> Option<Toll> {
    let attacks = assault.attackers.len();
    let mut toll = Toll { fall: fall(assault, attacker, effort)?, ..Toll::before(assault) };
    let (stints, runs) = for_each_run(assault.garrison, |defender| {
        Stints::new(&Ordeal::new(assault, attacker, defender, effort)?, attacks, effort)
    })?;
    let mut kills = vec![0.0; attacks + 1];
    for (place, &run) in runs.iter().enumerate() {
        for &level in &stints[run].levels {
            let mut death = stints[run].death_at(level);
            for (other, &run) in runs.iter().enumerate().filter(|&(other, _)| other != place) {
                // The last of equals steps up, so an earlier one is relieved a level sooner.
                let stint = stints[run].down_to(level + i64::from(other < place));
                death = convolve(&death, &stint.dead_or_relieved, attacks, effort)?;
            }
            toll.defenders_lost[place] += death.iter().sum::<f64>();
            kills.iter_mut().zip(death).for_each(|(total, chance)| *total += chance);
        }
    }
    let mut fights = 1.0;
    for (place, lost) in toll.attackers_lost.iter_mut().enumerate() {
        fights -= toll.fall.by_attacks[place];
        if fights > 0.0 {
            *lost = fights * attacker_loss(attacker, (kills[place + 1] / fights).min(1.0));
        }
    }
    Some(toll)
}
