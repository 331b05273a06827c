//! The `war_success` policy, after Civilization IV: each side puts a worth on peace, and the one
//! to which it is worth more pays toward the gap.

use super::{Policy, Price, Stance, Stand};
use crate::model::parameters::parameters;
use crate::model::plotting::WarKind;
use crate::model::talks::{Outlook, Talks};
use crate::model::tribute::{Assets, Package};
use crate::model::war_score::{Losses, Score};
use crate::model::{hits, percent_of};

parameters! {
    /// What one side has won since the declaration, beside the cities that its enemy has lost.
    #[derive(Copy, Eq)]
    pub struct Feats {
        /// Battles won as the attacker.
        attacks_won: i32 = 0, 0..=1000000;
        /// Battles won as the defender.
        defences_won: i32 = 0, 0..=1000000;
        /// Nuclear missiles that went off.
        nuclear_strikes: i32 = 0, 0..=1000000;
    }
}

parameters! {
    /// What peace is worth, from the enemy's success and power.
    pub struct WarSuccess {
        /// Success for an attack won.
        attack: i32 = 4, 0..=1000;
        /// Success for a defence won.
        defence: i32 = 3, 0..=1000;
        /// Success for a city taken or destroyed.
        city: i32 = 10, 0..=1000;
        /// Success for a nuclear strike.
        nuclear_strike: i32 = 10, 0..=1000;
        /// What peace is worth before any other term.
        base: i32 = 100, 0..=100000;
        /// Its worth for each city of the two sides.
        per_city: i32 = 3, 0..=1000;
        /// Its worth for each citizen of the two sides.
        per_citizen: i32 = 1, 0..=1000;
        /// Its worth for each point of the enemy's success.
        per_success: i32 = 20, 0..=1000;
        /// Added to the enemy's power when the sum is scaled by the enemy's share of both powers.
        power_padding: i32 = 10, 1..=100000;
        /// A side with over this share of the enemy's power and land wants peace less.
        lead_percent: i32 = 120, 0..=10000;
        /// Scales the worth to such a side, which is also divided by its lead in land.
        leading_percent: i32 = 90, 0..=1000;
        /// Scales the worth in a total war.
        total_percent: i32 = 200, 0..=1000;
        /// Scales the worth in a dogpile on a civ with several wars.
        dogpile_percent: i32 = 150, 0..=1000;
        /// Its refusal to talk shortens once the enemy has over this share of its own success.
        beaten_percent: i32 = 200, 1..=10000;
        /// The share of the refusal that is left when it is beaten utterly.
        least_refusal_percent: i32 = 20, 0..=100;
        /// Makes no treaty until a war is older than this.
        treaty_age: i32 = 10, 0..=10000;
        /// Signs if what it gets from peace is over this share of what the enemy gets.
        accept_percent: i32 = 60, 0..=100;
        /// Goes on suing until that test is passed by this share.
        hysteresis_percent: i32 = 10, 0..=100;
        /// Walks away from a dogpile older than this, if it is the victim's last enemy.
        dogpile_age: i32 = 20, 0..=10000;
        /// Walks away from a war that it declared, older than this, that is fairly even.
        walk_away_age: i32 = 30, 0..=10000;
        /// The same for a total war.
        total_walk_away_age: i32 = 40, 0..=10000;
        /// A war is fairly even if peace is worth over this share to each side of its worth to the other.
        even_percent: i32 = 50, 0..=100;
    }
}

impl WarSuccess {
    /// A side's success, from what it has won and what its enemy has lost.
    pub fn success(&self, feats: &Feats, enemy_losses: &Losses) -> i64 {
        let terms = [
            (feats.attacks_won, self.attack),
            (feats.defences_won, self.defence),
            (enemy_losses.cities + enemy_losses.capitals, self.city),
            (feats.nuclear_strikes, self.nuclear_strike),
        ];
        terms.iter().map(|&(count, each)| i64::from(count) * i64::from(each)).sum()
    }

    fn success_of(&self, talks: &Talks, side: usize) -> i64 {
        self.success(&talks.parties[side].feats, &talks.parties[1 - side].losses)
    }

    fn stakes(&self, talks: &Talks, side: usize) -> i64 {
        let (own, other) = (&talks.parties[side].empire, &talks.parties[1 - side].empire);
        i64::from(self.base)
            + i64::from(self.per_city) * i64::from(own.cities + other.cities)
            + i64::from(self.per_citizen) * i64::from(own.population + other.population)
            + i64::from(self.per_success) * self.success_of(talks, 1 - side)
    }

    /// What peace is worth to `side` before the scales that come in steps.
    fn plain_worth(&self, talks: &Talks, side: usize) -> i64 {
        let (own, other) = (&talks.parties[side].empire, &talks.parties[1 - side].empire);
        let padded = i128::from(other.power + other.allies_power) + i128::from(self.power_padding);
        (i128::from(self.stakes(talks, side)) * padded / (i128::from(own.power) + padded)) as i64
    }

    /// What peace is worth to `side`, in whole tens.
    pub fn worth(&self, talks: &Talks, side: usize) -> i64 {
        let (own, other) = (&talks.parties[side].empire, &talks.parties[1 - side].empire);
        let mut worth = self.plain_worth(talks, side);
        let leads = |own: i64, other: i64| own > percent_of(other, self.lead_percent);
        if leads(own.power, other.power + other.allies_power)
            && leads(own.land.into(), other.land.into())
        {
            worth = percent_of(worth, self.leading_percent).saturating_mul(other.land.into())
                / i64::from(own.land);
        }
        let kind_percent = match talks.kind {
            WarKind::Total => self.total_percent,
            WarKind::Dogpile if talks.parties[1].empire.wars > 1 => self.dogpile_percent,
            _ => 100,
        };
        percent_of(worth, kind_percent) / 10 * 10
    }

    fn worths(&self, talks: &Talks, side: usize) -> [i64; 2] {
        [side, 1 - side].map(|it| self.worth(talks, it))
    }

    fn silent_turns(&self, talks: &Talks, side: usize) -> i32 {
        let [own, other] = [side, 1 - side].map(|it| 1 + self.success_of(talks, it));
        let beaten_at = percent_of(100 * own, self.beaten_percent);
        let least = i64::from(self.least_refusal_percent);
        let left_percent = (least + (100 - least) * beaten_at / (100 * other)).min(100);
        (percent_of(talks.refusal_turns(side), left_percent as i32) as i32).max(self.treaty_age + 1)
    }

    fn would_walk_away(&self, talks: &Talks, [own, other]: [i64; 2]) -> bool {
        let age = match talks.kind {
            WarKind::Total => self.total_walk_away_age,
            _ => self.walk_away_age,
        };
        let is_even = own.min(other) > percent_of(own.max(other), self.even_percent);
        let is_left_alone = talks.kind == WarKind::Dogpile && talks.parties[1].empire.wars == 1;
        (talks.turns > age && is_even) || (talks.turns > self.dogpile_age && is_left_alone)
    }
}

impl Policy for WarSuccess {
    fn stance(&self, talks: &Talks, side: usize, _: &[Score; 2], before: Stance) -> Stance {
        // A step in the worth would be wider than any slack, and make the stance flicker.
        let [own, other] = [side, 1 - side].map(|it| i128::from(self.plain_worth(talks, it)));
        let slack = i32::from(before.seeks) * self.hysteresis_percent;
        Stance {
            considers: talks.turns > self.treaty_age,
            seeks: own * i128::from(self.accept_percent * (100 + slack)) > other * 10_000,
            cedes: true,
            refuses: false,
        }
    }

    fn stand(&self, talks: &Talks, side: usize, outlook: &Outlook) -> Stand {
        let ([own, other], party) = (self.worths(talks, side), &talks.parties[side]);
        let price = match own - other {
            0 => Price::Even,
            points @ 1.. => Price::Offers { points },
            gap => {
                let least = (percent_of(other, self.accept_percent) + 1 - own).clamp(0, -gap);
                Price::Demands { points: -gap, least }
            }
        };
        let [contact, whim] = party.luck;
        let is_ripe = self.would_walk_away(talks, [own, other]);
        Stand {
            silent_turns: self.silent_turns(talks, side),
            urge: outlook.stance.wants_peace().then_some(own),
            prompted: hits(contact, party.leader.contact_rand_peace_treaty),
            walks_away: is_ripe && side == 0 && hits(whim, party.leader.make_peace_rand),
            lets_go: is_ripe,
            ..Stand::at(price, talks, side)
        }
    }

    /// The dearest tech within the points, then gold, then the first city within what is left.
    fn package(
        &self,
        talks: &Talks,
        side: usize,
        _: Stance,
        points: i64,
        assets: &Assets,
    ) -> Package {
        let values = assets.tech_values.iter().copied().enumerate();
        let tech = values.filter(|&(_, it)| it <= points).min_by_key(|&(_, it)| -it);
        let left = points - tech.map_or(0, |(_, value)| value);
        let gold = left.min(assets.gold);
        let fits = |&size: &i32| talks.parties[side].tribute.city_value(size) <= left - gold;
        let cities = assets.city_sizes.iter().position(fits).into_iter().collect();
        Package { gold, luxuries: 0, cities, tech: tech.map(|(place, _)| place) }
    }

    fn working(&self, talks: &Talks, side: usize) -> Vec<String> {
        let [own, other] = self.worths(talks, side);
        let (empire, enemy) = (&talks.parties[side].empire, &talks.parties[1 - side].empire);
        let (stakes, plain, success) = (
            self.stakes(talks, side),
            self.plain_worth(talks, side),
            self.success_of(talks, 1 - side),
        );
        let powers = format!("{} to {}", enemy.power + enemy.allies_power, empire.power);
        vec![
            format!(
                "The stakes are {stakes}, with the enemy's success of {success}. By the enemy's share of power, at {powers}, that is {plain}."
            ),
            format!(
                "For this kind of war and any lead in land, peace is worth {own} to it and {other} to the enemy."
            ),
            format!(
                "The gap of {} is the price, and the lower must come to over {}% of the higher.",
                (own - other).abs(),
                self.accept_percent
            ),
        ]
    }

    fn figures(&self, talks: &Talks, side: usize, _: &Outlook) -> Vec<(&'static str, i64)> {
        vec![
            ("success", self.success_of(talks, side)),
            ("power", talks.parties[side].empire.power),
            ("peace_worth", self.worth(talks, side)),
        ]
    }
}
