//! The exact toll of any assault, by following every state that the garrison can be in.

use std::collections::BTreeMap;

use super::{Assault, Effort, Toll, attacker_loss};
use crate::model::combat::Fighter;

/// The effort of filing one state, against that of one multiplication.
const EFFORT_PER_STATE: usize = 250;

/// A living defender.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Standing {
    place: usize,
    hit_points: i32,
    promotions: i32,
}

impl Standing {
    fn new(place: usize, fighter: &Fighter) -> Self {
        Self { place, hit_points: fighter.hit_points, promotions: fighter.promotions }
    }

    fn fighter(&self, garrison: &[Fighter]) -> Fighter {
        Fighter { hit_points: self.hit_points, promotions: self.promotions, ..garrison[self.place] }
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    defenders: Vec<Standing>,
    occupier_won: bool,
}

pub fn toll(assault: &Assault, effort: &mut Effort) -> Option<Toll> {
    let mut toll = Toll::before(assault);
    let defenders = assault.garrison.iter().enumerate().map(|(place, it)| Standing::new(place, it));
    let start = State { defenders: defenders.collect(), occupier_won: false };
    let mut states = BTreeMap::from([(start, 1.0)]);
    for attacks in 0..=assault.attackers.len() {
        for (state, chance) in states.extract_if(.., |it, _| it.defenders.is_empty()) {
            assault.count_fall(&mut toll.fall, attacks, state.occupier_won, chance);
        }
        if attacks < assault.attackers.len() {
            states = attack(assault, attacks, states, &mut toll, effort)?;
        }
    }
    toll.fall.taken = toll.fall.taken.min(1.0);
    Some(toll)
}

/// The states after the attack of the attacker at `place`.
fn attack(
    assault: &Assault,
    place: usize,
    states: BTreeMap<State, f64>,
    toll: &mut Toll,
    effort: &mut Effort,
) -> Option<BTreeMap<State, f64>> {
    let attacker = &assault.attackers[place];
    // Later attacks have no fewer states to follow, so a hopeless walk can stop early.
    let mut fair_share = Effort(effort.0 / (assault.attackers.len() - place));
    let (mut next, mut known) = (BTreeMap::new(), BTreeMap::new());
    let mut file = |state: &State, chance: f64| match next.get_mut(state) {
        Some(sum) => *sum += chance,
        None => drop(next.insert(state.clone(), chance)),
    };
    for (mut state, chance) in states {
        let stack: Vec<_> = state.defenders.iter().map(|it| it.fighter(assault.garrison)).collect();
        let best = assault.rules.best_defender(attacker, &stack, assault.site)?;
        let defender = state.defenders[best];
        let endings =
            known.entry(defender).or_insert_with(|| assault.endings(attacker, &stack[best]));
        let cost = EFFORT_PER_STATE * (endings.survivors.len() + stack.len());
        fair_share.spend(cost)?;
        effort.spend(cost)?;
        for (survivor, share) in &endings.survivors {
            state.defenders[best] = Standing::new(defender.place, survivor);
            file(&state, chance * share);
        }
        state.defenders.remove(best);
        state.occupier_won |= attacker.can_occupy();
        file(&state, chance * endings.killed);
        toll.defenders_lost[defender.place] += chance * endings.killed;
        toll.attackers_lost[place] += chance * attacker_loss(attacker, endings.killed);
    }
    Some(next)
}
