//! A whole assault on a city: fought with dice, or forecast exactly.
//!
//! Each attacker attacks once, in order, until no defender is left. The best defender steps up
//! each time, and keeps its wounds and promotions. The city is taken if the garrison dies and a
//! unit that can occupy it lives.

mod alike;
mod walk;

use super::combat::{CombatRules, Fighter, Site};

/// A force at the gates. Every attacker is one that may attack, and none is nuclear.
#[derive(Clone, Copy, Debug)]
pub struct Assault<'a> {
    pub rules: &'a CombatRules,
    pub attackers: &'a [Fighter],
    pub garrison: &'a [Fighter],
    pub site: Site,
}

/// Whether and when the city falls.
#[derive(Clone, Debug, PartialEq)]
pub struct Fall {
    /// For each `k`, the chance that the garrison is dead after exactly `k` attacks.
    pub by_attacks: Vec<f64>,
    /// The chance that it dies and somebody is left to walk in.
    pub taken: f64,
}

impl Fall {
    pub fn garrison_destroyed(&self) -> f64 {
        self.by_attacks.iter().sum::<f64>().min(1.0)
    }
}

/// The city's fall, and each unit's chance to die.
#[derive(Clone, Debug, PartialEq)]
pub struct Toll {
    pub fall: Fall,
    pub attackers_lost: Vec<f64>,
    pub defenders_lost: Vec<f64>,
}

impl Toll {
    /// Nothing has happened yet.
    pub fn before(assault: &Assault) -> Self {
        Self {
            fall: Fall { by_attacks: vec![0.0; assault.attackers.len() + 1], taken: 0.0 },
            attackers_lost: vec![0.0; assault.attackers.len()],
            defenders_lost: vec![0.0; assault.garrison.len()],
        }
    }

    /// Turns the counts from `trials` calls of [`Assault::fight`] into shares.
    pub fn averaged(mut self, trials: u32) -> Self {
        let lists = [&mut self.fall.by_attacks, &mut self.attackers_lost, &mut self.defenders_lost];
        for count in lists.into_iter().flatten().chain([&mut self.fall.taken]) {
            *count /= f64::from(trials);
        }
        self
    }
}

/// The arithmetic that exact forecasts may still do, in multiplications. It stands in for a
/// clock, so that the same question always gets the same answer.
#[derive(Debug)]
pub struct Effort(pub usize);

impl Effort {
    fn spend(&mut self, amount: usize) -> Option<()> {
        self.0 = self.0.checked_sub(amount)?;
        Some(())
    }
}

/// Every way that one battle can leave the defender.
struct Endings {
    killed: f64,
    survivors: Vec<(Fighter, f64)>,
}

impl Assault<'_> {
    /// Fights it out once, and counts what happened in `toll`.
    pub fn fight(&self, mut roll: impl FnMut(u32) -> u32, toll: &mut Toll) {
        let mut standing = self.garrison.to_vec();
        let mut places: Vec<usize> = (0..standing.len()).collect();
        let (mut attacks, mut occupier_won) = (0, false);
        for attacker in self.attackers {
            let Some(best) = self.rules.best_defender(attacker, &standing, self.site) else {
                break;
            };
            let defender = &mut standing[best];
            let duel = self.rules.duel(attacker, defender, self.site);
            let outcome = duel.fight(&mut roll);
            if outcome.attacker_won {
                standing.remove(best);
                toll.defenders_lost[places.remove(best)] += 1.0;
                occupier_won |= attacker.can_occupy();
            } else {
                let promoted =
                    self.rules.can_promote(defender) && duel.promotes(outcome, &mut roll);
                defender.promotions += i32::from(promoted);
                defender.hit_points = outcome.winner_hp;
            }
            toll.attackers_lost[attacks] += attacker_loss(attacker, outcome.attacker_won.into());
            attacks += 1;
        }
        if standing.is_empty() {
            self.count_fall(&mut toll.fall, attacks, occupier_won, 1.0);
        }
    }

    /// The exact toll, unless it would take more than `effort`.
    pub fn exact_toll(&self, effort: &mut Effort) -> Option<Toll> {
        match self.only_attacker() {
            Some(attacker) => alike::toll(self, attacker, effort),
            None => walk::toll(self, effort),
        }
    }

    /// The exact fall alone, which can take much less effort than the toll.
    pub fn exact_fall(&self, effort: &mut Effort) -> Option<Fall> {
        match self.only_attacker() {
            Some(attacker) => alike::fall(self, attacker, effort),
            None => walk::toll(self, effort).map(|it| it.fall),
        }
    }

    /// The chance that the garrison dies before the last unit that can occupy has had to fight.
    pub fn taken_by_a_fresh_unit(&self, fall: &Fall) -> f64 {
        let chances = fall.by_attacks.iter().enumerate();
        let in_time = chances.filter(|&(attacks, _)| self.has_fresh_occupier(attacks));
        in_time.fold(0.0, |sum, (_, chance)| sum + chance).min(fall.taken)
    }

    fn only_attacker(&self) -> Option<&Fighter> {
        self.attackers.first().filter(|&first| self.attackers.iter().all(|it| it == first))
    }

    fn has_fresh_occupier(&self, attacks: usize) -> bool {
        self.attackers[attacks..].iter().any(Fighter::can_occupy)
    }

    fn count_fall(&self, fall: &mut Fall, attacks: usize, occupier_won: bool, chance: f64) {
        fall.by_attacks[attacks] += chance;
        if occupier_won || self.has_fresh_occupier(attacks) {
            fall.taken += chance;
        }
    }

    fn endings(&self, attacker: &Fighter, defender: &Fighter) -> Endings {
        let duel = self.rules.duel(attacker, defender, self.site);
        let promotion =
            if self.rules.can_promote(defender) { duel.promotion_chance(false) } else { 0.0 };
        let mut survivors = Vec::new();
        for (hits, chance) in (0..).zip(duel.deaths_by_rounds_won()) {
            let hit_points = defender.hit_points - hits * duel.attacker_firepower;
            for (earned, share) in [(0, 1.0 - promotion), (1, promotion)] {
                let promotions = defender.promotions + earned;
                survivors.push((Fighter { hit_points, promotions, ..*defender }, chance * share));
            }
        }
        survivors.retain(|&(_, chance)| chance > 0.0);
        Endings { killed: duel.win(), survivors }
    }
}

/// The chance that an attacker who wins with chance `win` is lost. A missile always is.
fn attacker_loss(attacker: &Fighter, win: f64) -> f64 {
    if attacker.abilities.missile { 1.0 } else { 1.0 - win }
}
