//! The report on one battle.

use std::collections::BTreeMap;

use serde::Serialize;

use super::sample::Sampling;
use crate::lab::Estimate;
use crate::model::combat::{Duel, Strength};
use crate::model::matchup::{Firepower, Modifier};

/// Every figure is exact, but for those in `simulated`.
#[derive(Clone, Debug, Serialize)]
pub struct Odds {
    pub attack: f64,
    pub defense: f64,
    pub round_win: f64,
    pub win: f64,
    pub rule_of_thumb_damage: f64,
    /// Against a defender that neither heals nor is promoted. `None` if it cannot be hurt.
    pub mean_attacks_to_kill: Option<f64>,
    pub mean_rounds: f64,
    pub attacker: Side,
    pub defender: Side,
    pub site: Option<String>,
    pub firepower_rule: Option<Firepower>,
    /// The attacker is a missile, which is destroyed even if it wins.
    pub attacker_spent: bool,
    /// Each way that the attacker dies, with the damage that it dealt.
    pub deaths: Vec<Ending>,
    /// Each way that it wins, with the damage that it took.
    pub wins: Vec<Ending>,
    pub rounds: Vec<Length>,
    pub simulated: Option<Simulated>,
    #[serde(skip)]
    duel: Duel,
}

#[derive(Clone, Debug, Serialize)]
pub struct Side {
    /// `None` in a battle given by numbers.
    pub name: Option<String>,
    pub listed: f64,
    pub modifiers: Vec<Step>,
    pub strength: f64,
    pub faces: u32,
    pub hit_points: i32,
    pub firepower: i32,
    pub rounds_to_win: u32,
    /// Its chance of a promotion if it wins.
    pub promotion: f64,
}

/// A modifier, and the strength once it is applied.
#[derive(Clone, Debug, Serialize)]
pub struct Step {
    pub modifier: Modifier,
    pub label: String,
    pub factor: f64,
    pub strength: f64,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Ending {
    /// The hit points that the winner lost.
    pub damage: u32,
    pub rounds: u32,
    pub chance: f64,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Length {
    pub rounds: u32,
    pub chance: f64,
}

/// What the game's own dice gave.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Simulated {
    pub battles: u32,
    pub seed: u64,
    pub wins: u32,
    pub win: f64,
    /// Wilson's 95% interval of `win`.
    pub interval: [f64; 2],
    pub mean_rounds: f64,
}

impl Odds {
    pub(super) fn of(duel: Duel) -> Self {
        let (to_win, to_lose) = (duel.rounds_to_win(), duel.rounds_to_lose());
        let deaths = endings(duel.deaths_by_rounds_won(), to_lose, duel.attacker_firepower);
        let wins = endings(duel.wins_by_rounds_lost(), to_win, duel.defender_firepower);
        let mut lengths = BTreeMap::new();
        for ending in deaths.iter().chain(&wins) {
            *lengths.entry(ending.rounds).or_insert(0.0) += ending.chance;
        }
        let side = |strength: Strength, hit_points, firepower, rounds_to_win, attacks| Side {
            name: None,
            listed: strength.value().into(),
            modifiers: Vec::new(),
            strength: strength.value().into(),
            faces: strength.faces(),
            hit_points,
            firepower,
            rounds_to_win,
            promotion: duel.promotion_chance(attacks),
        };
        Self {
            attack: duel.attack.value().into(),
            defense: duel.defense.value().into(),
            round_win: duel.round_win(),
            win: duel.win(),
            rule_of_thumb_damage: duel.rule_of_thumb_damage(),
            mean_attacks_to_kill: Some(duel.mean_attacks_to_kill()).filter(|it| it.is_finite()),
            mean_rounds: lengths.iter().map(|(&rounds, chance)| f64::from(rounds) * chance).sum(),
            attacker: side(duel.attack, duel.attacker_hp, duel.attacker_firepower, to_win, true),
            defender: side(duel.defense, duel.defender_hp, duel.defender_firepower, to_lose, false),
            site: None,
            firepower_rule: None,
            attacker_spent: false,
            deaths,
            wins,
            rounds: lengths.into_iter().map(|(rounds, chance)| Length { rounds, chance }).collect(),
            simulated: None,
            duel,
        }
    }

    pub(super) fn simulate(&mut self, sampling: Sampling) {
        let (mut dice, battles) = (sampling.dice(), sampling.trials.get());
        let (mut wins, mut rolls) = (0, 0_u64);
        for _ in 0..battles {
            let outcome = self.duel.fight(|faces| {
                rolls += 1;
                dice.below(faces)
            });
            wins += u32::from(outcome.attacker_won);
        }
        let trials = f64::from(battles);
        let Estimate { share: win, interval } =
            Estimate::of_trials(f64::from(wins) / trials, trials);
        let mean_rounds = rolls as f64 / 2.0 / trials;
        self.simulated =
            Some(Simulated { battles, seed: sampling.seed, wins, win, interval, mean_rounds });
    }
}

/// From the chances that a winner of `rounds_won` rounds takes 0, 1, 2... hits of `firepower`.
fn endings(chances: Vec<f64>, rounds_won: u32, firepower: i32) -> Vec<Ending> {
    let ending = |(hits, chance): (u32, f64)| Ending {
        damage: hits * firepower as u32,
        rounds: rounds_won + hits,
        chance,
    };
    (0..).zip(chances).map(ending).collect()
}
