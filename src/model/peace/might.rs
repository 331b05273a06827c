//! The `might` policy looks only at military power, never at losses.

use super::{Hears, Policy, Price, Stance, Stand};
use crate::model::parameters::parameters;
use crate::model::percent_of;
use crate::model::talks::{Outlook, Talks};
use crate::model::tribute::{Assets, Package};
use crate::model::war_score::Score;

parameters! {
    /// The weaker side sues for peace, and a much stronger one refuses it.
    pub struct Might {
        /// Sues for peace while its power is under this share of its enemy's.
        sue_percent: i32 = 75, 0..=10000;
        /// Refuses peace while its power is over this share of its enemy's.
        refuse_percent: i32 = 200, 0..=100000;
        /// Scales the share of its gold that it offers, which is the share by which its power falls short.
        offer_percent: i32 = 100, 0..=1000;
        /// Goes on suing or refusing until the threshold is missed by this share of it.
        hysteresis_percent: i32 = 5, 0..=100;
    }
}

/// A side's own power and its enemy's.
fn powers(talks: &Talks, side: usize) -> [i64; 2] {
    [side, 1 - side].map(|it| talks.parties[it].empire.power)
}

impl Might {
    fn gold_share_percent(&self, [own, other]: [i64; 2]) -> i64 {
        let gap_percent = 100 * (other - own).max(0) / other.max(1);
        percent_of(gap_percent, self.offer_percent).min(100)
    }
}

impl Policy for Might {
    fn stance(&self, talks: &Talks, side: usize, _: &[Score; 2], before: Stance) -> Stance {
        let [own, other] = powers(talks, side).map(i128::from);
        let against = |percent: i32, slack: i32| {
            own * 10_000 - other * i128::from(percent) * i128::from(100 + slack)
        };
        let slack = |held: bool| i32::from(held) * self.hysteresis_percent;
        let seeks = against(self.sue_percent, slack(before.seeks)) < 0;
        let refuses = !seeks && against(self.refuse_percent, -slack(before.refuses)) > 0;
        Stance { considers: seeks, seeks, cedes: false, refuses }
    }

    fn stand(&self, talks: &Talks, side: usize, outlook: &Outlook) -> Stand {
        let Stance { seeks, refuses, .. } = outlook.stance;
        let share = self.gold_share_percent(powers(talks, side));
        let points = percent_of(talks.parties[side].empire.gold, share as i32);
        Stand {
            urge: seeks.then_some(share),
            hears: if refuses { Hears::Nobody } else { Hears::Anyone },
            ..Stand::at(if seeks { Price::Offers { points } } else { Price::Takes }, talks, side)
        }
    }

    fn package(&self, _: &Talks, _: usize, _: Stance, points: i64, assets: &Assets) -> Package {
        Package { gold: points.min(assets.gold), ..Package::default() }
    }

    fn working(&self, talks: &Talks, side: usize) -> Vec<String> {
        let ([own, other], gold) = (powers(talks, side), talks.parties[side].empire.gold);
        let share = self.gold_share_percent([own, other]);
        let offer = (share > 0).then(|| {
            format!("At {own} power to {other}, suing would cost it {share}% of its {gold} gold.")
        });
        offer.into_iter().collect()
    }

    fn figures(&self, talks: &Talks, side: usize, _: &Outlook) -> Vec<(&'static str, i64)> {
        let [own, other] = powers(talks, side);
        vec![
            ("power", own),
            ("sues_under", (other * i64::from(self.sue_percent) + 99) / 100),
            ("refuses_over", percent_of(other, self.refuse_percent)),
        ]
    }
}
