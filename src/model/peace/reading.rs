//! One turn of a war's talks laid open, by the same functions that decide it.

use serde::Serialize;

use super::{PolicyName, Price, Stance, Stand};
use crate::model::strength::{Forces, in_points};
use crate::model::talks::{Blocked, Ending, Outlook, Talks};
use crate::model::tribute::{Assets, Claim, Package};
use crate::model::war_score::{Losses, Score};

/// Arrays and indexes go by side, and side 0 declared the war.
#[derive(Clone, Debug, Serialize)]
pub struct Reading {
    pub turns: i32,
    pub sides: [SideReading; 2],
    pub tribute: Option<TributeReading>,
    /// Turns still needed for each, if nothing happens; `None` where it is switched off.
    pub turns_to_stalemate: Option<i32>,
    pub turns_to_exhaustion: Option<i32>,
    /// The rule that blocks peace, or else how the war ends and who opened the talks.
    pub blocked: Option<Blocked>,
    pub ending: Option<Ending>,
    pub opener: Option<usize>,
    pub treaty: bool,
}

/// One side, by its own weights. Strengths are held in hundredths, and written out in points.
#[derive(Clone, Debug, Serialize)]
pub struct SideReading {
    pub policy: PolicyName,
    pub losses: Losses,
    pub score: i64,
    pub score_terms: Score,
    pub enemy_score: i64,
    #[serde(serialize_with = "as_map")]
    pub figures: Vec<(&'static str, i64)>,
    pub working: Vec<String>,
    pub stance: Stance,
    pub stand: Stand,
    pub forces: Forces,
    /// The defense bonuses for distance and terrain, which add to those in `forces`.
    pub far_percent: i32,
    pub rough_percent: i32,
    #[serde(serialize_with = "in_points")]
    pub offense: i64,
    #[serde(serialize_with = "in_points")]
    pub defense: i64,
    #[serde(serialize_with = "in_points")]
    pub enemy_offense: i64,
    #[serde(serialize_with = "in_points")]
    pub enemy_defense: i64,
    pub units_in_enemy_lands: i32,
}

/// The tribute that is on the table, whether or not it is paid.
#[derive(Clone, Debug, Serialize)]
pub struct TributeReading {
    pub payer: usize,
    /// What the receiver's points come from, if its policy is `war_score`.
    pub sum: Option<TributeSum>,
    pub points: i64,
    pub least: i64,
    /// The most that the payer would give.
    pub offered: i64,
    pub package: Package,
    /// The sizes of the package's cities.
    pub city_sizes: Vec<i32>,
    pub value: i64,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct TributeSum {
    pub base: i32,
    pub per_invader: i32,
    #[serde(flatten)]
    pub claim: Claim,
}

fn as_map<S: serde::Serializer>(
    figures: &[(&'static str, i64)],
    out: S,
) -> Result<S::Ok, S::Error> {
    out.collect_map(figures.iter().copied())
}

impl Talks<'_> {
    /// What [`Talks::negotiate`] gives, with every number behind it.
    pub fn read(&self, outlooks: &[Outlook; 2], assets: impl Fn(usize) -> Assets) -> Reading {
        let (stands, result) = (self.stands(outlooks), self.negotiate(outlooks, &assets));
        let tribute = self.best_offer(&stands, outlooks, &assets).map(|it| {
            let (payer, receiver) = (it.payer, 1 - it.payer);
            let (party, sizes) = (&self.parties[receiver], assets(payer).city_sizes);
            let sum = (party.peace.policy == PolicyName::WarScore).then(|| TributeSum {
                base: party.tribute.base,
                per_invader: party.tribute.per_invader,
                claim: self.claim(receiver, payer, &outlooks[receiver]),
            });
            TributeReading {
                payer,
                sum,
                points: it.points,
                least: stands[receiver].least(),
                offered: if let Price::Offers { points } = stands[payer].price {
                    points
                } else {
                    0
                },
                city_sizes: it.package.cities.iter().map(|&place| sizes[place]).collect(),
                package: it.package,
                value: it.value,
            }
        });
        Reading {
            turns: self.turns,
            sides: [0, 1].map(|side| self.read_side(side, &outlooks[side], stands[side])),
            tribute,
            turns_to_stalemate: self.turns_to_stalemate(),
            turns_to_exhaustion: self.turns_to_exhaustion(&stands),
            blocked: result.as_ref().err().copied(),
            ending: result.as_ref().ok().map(|it| it.ending),
            opener: result.as_ref().ok().and_then(|it| it.opener),
            treaty: result.is_ok_and(|it| it.treaty),
        }
    }

    fn read_side(&self, side: usize, outlook: &Outlook, stand: Stand) -> SideReading {
        let (party, balance) = (&self.parties[side], self.balance(side));
        SideReading {
            policy: party.peace.policy,
            losses: party.losses,
            score: outlook.scores[side].total(),
            score_terms: outlook.scores[side],
            enemy_score: outlook.scores[1 - side].total(),
            figures: party.policy.figures(self, side, outlook),
            working: party.policy.working(self, side),
            stance: outlook.stance,
            stand,
            forces: party.forces,
            far_percent: i32::from(party.forces.far) * party.strength.far_percent,
            rough_percent: i32::from(party.forces.rough) * party.strength.rough_percent,
            offense: balance.offense[0],
            defense: balance.defense[0],
            enemy_offense: balance.offense[1],
            enemy_defense: balance.defense[1],
            units_in_enemy_lands: party.units_in_enemy_lands,
        }
    }
}
