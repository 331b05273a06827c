//! The `war_score` policy: losses say when to stop, and strength says who pays.

use super::{Hears, PeaceParams, Policy, Price, Stance, Stand};
use crate::model::percent_of;
use crate::model::strength::Terms;
use crate::model::talks::{Outlook, Talks};
use crate::model::tribute::{Assets, Claim, Package};
use crate::model::war_score::Score;

impl PeaceParams {
    /// The scores at which a side considers peace, seeks it and cedes cities, in an era.
    pub fn thresholds(&self, era_percent: i32) -> [i64; 3] {
        [self.consider, self.seek, self.cede].map(|it| percent_of(it, era_percent))
    }

    /// The stance that follows `before`, for a side's own score and its enemy's.
    pub fn stance_at(&self, before: Stance, own: i64, other: i64, era_percent: i32) -> Stance {
        let [consider, seek, cede] = self.thresholds(era_percent);
        let slack = i64::from(self.hysteresis);
        let considers_by = own - other - consider;
        let exceeds = |by: i64, before: bool| by > 0 || (before && slack > 0 && by >= -slack);
        Stance {
            considers: considers_by >= 0 || (before.considers && considers_by >= -slack),
            seeks: exceeds(own - seek.max(other), before.seeks),
            cedes: exceeds(own - cede, before.cedes),
            refuses: false,
        }
    }
}

impl Talks<'_> {
    /// The facts behind what `judge` thinks that `payer` owes.
    pub fn claim(&self, judge: usize, payer: usize, outlook: &Outlook) -> Claim {
        let balance = self.balance(judge);
        let payers_place = usize::from(judge != payer);
        Claim {
            lead: outlook.scores[payer].without_outgunned()
                - outlook.scores[1 - payer].without_outgunned(),
            receiver_offense: balance.offense[1 - payers_place],
            payer_defense: balance.defense[payers_place],
            invaders: self.parties[1 - payer].units_in_enemy_lands,
        }
    }
}

impl Policy for PeaceParams {
    fn stance(&self, talks: &Talks, side: usize, scores: &[Score; 2], before: Stance) -> Stance {
        let [own, other] = [side, 1 - side].map(|it| scores[it].total());
        self.stance_at(before, own, other, talks.parties[side].era_percent)
    }

    fn stand(&self, talks: &Talks, side: usize, outlook: &Outlook) -> Stand {
        let tribute = talks.parties[side].tribute;
        let owed_by = |payer| tribute.points(&talks.claim(side, payer, outlook));
        let price = match talks.balance(side).terms {
            Terms::Demand => match owed_by(1 - side) {
                0 => Price::Even,
                points => Price::Demands { points, least: tribute.least(points) },
            },
            Terms::Even => Price::Even,
            Terms::Offer => Price::Offers { points: owed_by(side) },
        };
        let [own, other] = [side, 1 - side].map(|it| outlook.scores[it]);
        let is_pressing = outlook.outgunned != Some(side) && own.raw_losses() <= other.raw_losses();
        Stand {
            urge: outlook.stance.wants_peace().then(|| own.total()),
            hears: if is_pressing { Hears::Suitors } else { Hears::Anyone },
            ..Stand::at(price, talks, side)
        }
    }

    fn package(
        &self,
        talks: &Talks,
        side: usize,
        stance: Stance,
        points: i64,
        assets: &Assets,
    ) -> Package {
        let city_sizes = if stance.cedes { assets.city_sizes.clone() } else { Vec::new() };
        let on_the_table = Assets { city_sizes, tech_values: Vec::new(), ..*assets };
        talks.parties[side].tribute.best_package(points, &on_the_table)
    }

    fn figures(&self, talks: &Talks, side: usize, outlook: &Outlook) -> Vec<(&'static str, i64)> {
        let [consider, seek, cede] = self.thresholds(talks.parties[side].era_percent);
        let other = outlook.scores[1 - side].total();
        vec![
            ("considers_peace_at", other + consider),
            ("seeks_peace_above", seek.max(other)),
            ("cedes_cities_above", cede),
            ("hysteresis", self.hysteresis.into()),
        ]
    }

    fn learns_from_setbacks(&self) -> bool {
        true
    }
}
