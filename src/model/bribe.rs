//! Whether a civ can be hired into a war, and for how much. There is no no-war roll.

use super::attitude::Mood;
use super::dealings::Refusal;
use super::parameters::parameters;
use super::percent_of;
use super::personality::Personality;
use super::talks::Empire;

parameters! {
    /// What a civ asks for declaring war, and what it offers another.
    pub struct BribeParams {
        /// Share of a neighbouring target's power that it counts.
        neighbour_power_percent: i32 = 50, 0..=1000;
        /// Price for each city of the target.
        target_city: i32 = 10, 0..=10000;
        /// Price for each citizen of the target.
        target_citizen: i32 = 2, 0..=10000;
        /// Scales those two if it is furious with the target.
        furious_percent: i32 = 100, 0..=10000;
        /// The same if it is annoyed.
        annoyed_percent: i32 = 125, 0..=10000;
        /// The same if it is cautious.
        cautious_percent: i32 = 150, 0..=10000;
        /// The same if it is pleased.
        pleased_percent: i32 = 250, 0..=10000;
        /// The same if it is friendly.
        friendly_percent: i32 = 500, 0..=10000;
        /// Scales them again, with the target's share of both powers added to it.
        risk_percent: i32 = 50, 0..=10000;
        /// Scales them for a target that is no neighbour.
        distant_percent: i32 = 200, 0..=10000;
        /// Scales them for a briber that is not fighting the target.
        bystander_percent: i32 = 300, 0..=10000;
        /// Scales them for one that is, down to two thirds of this as its success mounts.
        comrade_percent: i32 = 150, 0..=10000;
        /// Added to the briber's citizens for the success at which that ends.
        success_padding: i32 = 8, 1..=10000;
        /// Price for each of its own cities.
        own_city: i32 = 20, 0..=10000;
        /// Price for each of its own citizens.
        own_citizen: i32 = 15, 0..=10000;
        /// Discount for each war of a fighting briber that it is pleased with; twice this if friendly.
        discount_percent: i32 = 10, 0..=50;
        /// Most discount; twice this if friendly.
        discount_limit_percent: i32 = 25, 0..=50;
        /// Price for each nuclear missile of the target.
        target_missile: i32 = 250, 0..=100000;
        /// Price for each of its own.
        own_missile: i32 = 150, 0..=100000;
        /// Scales the price for a target that is at peace.
        at_peace_percent: i32 = 200, 0..=10000;
        /// Price for each city of such a target's allies.
        ally_city: i32 = 30, 0..=10000;
        /// Price for each of their citizens.
        ally_citizen: i32 = 20, 0..=10000;
        /// Scales the whole price on turn 0.
        first_turn_percent: i32 = 60, 0..=10000;
        /// Scales it on the last turn; between them the scale moves evenly.
        last_turn_percent: i32 = 200, 0..=10000;
        /// Takes an offer of over this share of the price.
        accept_percent: i32 = 75, 0..=1000;
        /// Seeks help only against an enemy with over this share of its own power.
        worthy_percent: i32 = 60, 0..=100000;
        /// Most techs that it offers in a bribe, beside gold.
        techs: i32 = 2, 0..=256;
        /// Tries to bribe more often while its newest war is younger than this.
        eager_turns: i32 = 10, 1..=10000;
        /// A dogpile that it declared counts as twice as old, and this many turns more.
        dogpile_turns: i32 = 5, 0..=10000;
        /// Tries this many times as often again while the war is younger than this.
        urgent_turns: i32 = 4, 1..=10000;
    }
}

/// A bribe as the hireling sees it.
#[derive(Clone, Copy, Debug)]
pub struct Hire {
    pub hireling: Empire,
    pub briber: Empire,
    pub target: Empire,
    pub mood_to_briber: Mood,
    pub mood_to_target: Mood,
    /// The target, or an ally of the target, is the hireling's neighbour.
    pub neighbour: bool,
    /// The briber's success against the target, if it is fighting it.
    pub briber_success: Option<i64>,
    pub own_missiles: i32,
    pub target_missiles: i32,
    /// Those of the target's partners in pacts.
    pub ally_cities: i32,
    pub ally_citizens: i32,
    pub turn: i32,
    pub last_turn: i32,
}

impl BribeParams {
    /// The first of a leader's own objections to a bribe, at any price.
    pub fn objection(&self, leader: &Personality, hire: &Hire) -> Option<Refusal> {
        let defended = hire.target.power + hire.target.allies_power;
        let feared = if hire.neighbour {
            percent_of(defended, self.neighbour_power_percent)
        } else {
            defended
        };
        if feared > hire.hireling.power + hire.briber_success.map_or(0, |_| hire.briber.power) {
            Some(Refusal::TooStrong)
        } else if !hire.mood_to_briber.is_above(leader.declare_war_refuse_attitude_threshold) {
            Some(Refusal::Attitude)
        } else if hire.mood_to_target.is_above(leader.declare_war_them_refuse_attitude_threshold) {
            Some(Refusal::LikesTarget)
        } else {
            (hire.target_missiles > 0 && hire.briber_success.is_none()).then_some(Refusal::Nuclear)
        }
    }

    /// In gold, in whole tens.
    pub fn price(&self, hire: &Hire) -> i64 {
        let Hire { hireling, briber, target, .. } = hire;
        let times = |count: i32, each: i32| i64::from(count) * i64::from(each);
        let mood_percent = match hire.mood_to_target {
            Mood::Furious => self.furious_percent,
            Mood::Annoyed => self.annoyed_percent,
            Mood::Cautious => self.cautious_percent,
            Mood::Pleased => self.pleased_percent,
            Mood::Friendly => self.friendly_percent,
        };
        let risk = 100 * target.power / (hireling.power + target.power + 1);
        let size =
            times(target.cities, self.target_city) + times(target.population, self.target_citizen);
        let mut price = percent_of(percent_of(size, mood_percent), self.risk_percent + risk as i32);
        if !hire.neighbour {
            price = percent_of(price, self.distant_percent);
        }
        price = match hire.briber_success {
            None => percent_of(price, self.bystander_percent),
            Some(success) => {
                let proven = 100 * success / i64::from(self.success_padding + briber.population);
                price.saturating_mul(self.comrade_percent.into()) / (100 + proven.min(100) / 2)
            }
        };
        price +=
            times(hireling.cities, self.own_city) + times(hireling.population, self.own_citizen);
        if hire.briber_success.is_some() {
            let discount = (self.discount_percent * briber.wars).min(self.discount_limit_percent);
            let bands = (hire.mood_to_briber as i32 - Mood::Cautious as i32).max(0);
            price = percent_of(price, 100 - bands * discount);
        }
        price += times(hire.target_missiles, self.target_missile)
            + times(hire.own_missiles, self.own_missile);
        if target.wars == 0 {
            price = percent_of(price, self.at_peace_percent)
                + times(hire.ally_cities, self.ally_city)
                + times(hire.ally_citizens, self.ally_citizen);
        }
        let rise =
            (self.last_turn_percent - self.first_turn_percent) * hire.turn.min(hire.last_turn);
        percent_of(price, self.first_turn_percent + rise / hire.last_turn.max(1)) / 10 * 10
    }

    /// The smallest offer that it takes at `price`.
    pub fn least(&self, price: i64) -> i64 {
        percent_of(price, self.accept_percent) + 1
    }

    /// A briber whose newest war is `age` turns old tries each civ on one turn in this many.
    pub fn contact_rand(&self, briber: &Personality, age: i32) -> i32 {
        let mut one_in = i64::from(briber.declare_war_trade_rand);
        if one_in > 0 && age < self.eager_turns {
            one_in = one_in * i64::from(age) / i64::from(self.eager_turns) + 1;
            if age < self.urgent_turns {
                one_in = one_in / i64::from(self.urgent_turns) + 1;
            }
        }
        one_in as i32
    }
}
