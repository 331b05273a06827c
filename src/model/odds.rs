//! The exact odds of a [`Duel`]: in fixed point for decisions, in floats for reports.

use super::combat::Duel;

/// Certainty, in the fixed point of [`Duel::win_millionths`].
pub const MILLION: i64 = 1_000_000;

impl Duel {
    /// The attacker's chance to win one round, as odds for and against.
    fn round_odds(&self) -> (u64, u64) {
        let (a, d) = (u64::from(self.attack.faces()), u64::from(self.defense.faces()));
        if d >= a { (a - 1, 2 * d - (a - 1)) } else { (2 * a - (d + 1), d + 1) }
    }

    /// Rounds that the attacker must win.
    pub fn rounds_to_win(&self) -> u32 {
        (self.defender_hp as u32).div_ceil(self.attacker_firepower as u32)
    }

    /// Rounds whose loss kills the attacker.
    pub fn rounds_to_lose(&self) -> u32 {
        (self.attacker_hp as u32).div_ceil(self.defender_firepower as u32)
    }

    /// The attacker's chance to win the battle, in millionths, for up to 1,000 hit points a side.
    ///
    /// Winning is taking enough of the most rounds that a battle can last, which is a binomial
    /// tail. Summing outward from the likeliest count keeps every term within range.
    pub fn win_millionths(&self) -> i64 {
        const LIKELIEST: u64 = 1 << 32;
        let (wins, losses) = self.round_odds();
        let needed = u64::from(self.rounds_to_win());
        let rounds = needed + u64::from(self.rounds_to_lose()) - 1;
        let mode = (rounds + 1) * wins / (wins + losses);
        let (mut won, mut total) = (0, 0);
        let mut count = |rounds_won: u64, weight: u64| {
            total += weight;
            won += if rounds_won >= needed { weight } else { 0 };
        };
        count(mode, LIKELIEST);
        let mut weight = LIKELIEST;
        for k in mode..rounds {
            weight = weight * ((rounds - k) * wins) / ((k + 1) * losses);
            count(k + 1, weight);
        }
        weight = LIKELIEST;
        for k in (0..mode).rev() {
            weight = weight * ((k + 1) * losses) / ((rounds - k) * wins);
            count(k, weight);
        }
        ((won * MILLION as u64 + total / 2) / total) as i64
    }

    /// The rule of thumb for a siege: hundredths of a hit point that the attacker deals before it
    /// dies, were the defender never to fall.
    pub fn damage_hundredths(&self) -> i64 {
        let (wins, losses) = self.round_odds();
        let dealt = u64::from(self.rounds_to_lose()) * wins * self.attacker_firepower as u64;
        ((100 * dealt + losses / 2) / losses) as i64
    }

    /// [`Duel::damage_hundredths`] in hit points, unrounded.
    pub fn rule_of_thumb_damage(&self) -> f64 {
        let (wins, losses) = self.round_odds();
        let hits = f64::from(self.rounds_to_lose()) * wins as f64 / losses as f64;
        hits * f64::from(self.attacker_firepower)
    }

    /// The chance that [`Duel::promotes`] gives the winner.
    pub fn promotion_chance(&self, attacker_won: bool) -> f64 {
        let loser = if attacker_won { self.defense } else { self.attack };
        f64::from(loser.faces() + 1) / f64::from(self.attack.faces() + self.defense.faces())
    }

    /// The attacker's chance to win one round.
    pub fn round_win(&self) -> f64 {
        let (wins, losses) = self.round_odds();
        wins as f64 / (wins + losses) as f64
    }

    /// For each `k`, the chance that the attacker dies having won exactly `k` rounds.
    pub fn deaths_by_rounds_won(&self) -> Vec<f64> {
        race(self.rounds_to_lose(), self.rounds_to_win(), 1.0 - self.round_win())
    }

    /// For each `k`, the chance that the attacker wins having lost exactly `k` rounds.
    pub fn wins_by_rounds_lost(&self) -> Vec<f64> {
        race(self.rounds_to_win(), self.rounds_to_lose(), self.round_win())
    }

    /// The attacker's chance to win the battle.
    pub fn win(&self) -> f64 {
        self.wins_by_rounds_lost().iter().sum::<f64>().min(1.0)
    }

    /// How many such attackers it takes on average to kill this defender, the winner included.
    /// Infinite where the attacker cannot win a round.
    pub fn mean_attacks_to_kill(&self) -> f64 {
        let deaths = self.deaths_by_rounds_won();
        // attacks[n] is the mean against a defender that n + 1 lost rounds would kill.
        let mut attacks: Vec<f64> = Vec::with_capacity(deaths.len());
        for _ in 0..deaths.len() {
            let after_a_wound = deaths[1..].iter().zip(attacks.iter().rev());
            let later: f64 = after_a_wound
                .filter(|(chance, _)| **chance > 0.0)
                .map(|(chance, mean)| chance * mean)
                .sum();
            attacks.push((1.0 + later) / (1.0 - deaths[0]));
        }
        attacks[deaths.len() - 1]
    }
}

/// For each `k` below `limit`, the chance of reaching `goal` successes after exactly `k` failures.
/// It works in logarithms, since `success` to the power of `goal` can underflow.
fn race(goal: u32, limit: u32, success: f64) -> Vec<f64> {
    let mut log_chance = f64::from(goal) * success.ln();
    (0..limit)
        .map(|k| {
            let chance = log_chance.exp();
            log_chance += ((1.0 - success) * f64::from(goal + k) / f64::from(k + 1)).ln();
            chance
        })
        .collect()
}
