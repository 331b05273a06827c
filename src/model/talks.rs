//! Talks between the two sides of a war. Side 0 declared it.
//!
//! A war records raw losses and forces. Each side prices both with its own parameters, so the
//! two may see the same war differently, and each judges it by its own [`Policy`].

use serde::{Deserialize, Serialize};

use super::parameters::parameters;
use super::peace::{Feats, Hears, PeaceParams, Policy, Price, Stance, Stand};
use super::personality::Personality;
use super::plotting::WarKind;
use super::strength::{Balance, Forces, StrengthParams};
use super::tribute::{Assets, Package, TributeParams};
use super::war_score::{Ledger, Losses, Score, WarScoreParams};

parameters! {
    /// The measures of a whole civ that peace and bribes go by.
    #[derive(Copy, Eq)]
    pub struct Empire {
        /// Its military power.
        power: i64 = 0, 0..=1000000000000i64;
        /// The summed power of its partners in defensive pacts.
        allies_power: i64 = 0, 0..=1000000000000i64;
        /// Its cities.
        cities: i32 = 0, 0..=1000000;
        /// Their citizens.
        population: i32 = 0, 0..=100000000;
        /// Its land tiles.
        land: i32 = 0, 0..=1000000;
        /// Its treasury.
        gold: i64 = 0, 0..=1000000000000i64;
        /// The wars that it is in.
        wars: i32 = 1, 0..=1000;
    }
}

/// How one side sees the war. Arrays and indexes go by side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outlook {
    pub scores: [Score; 2],
    pub outgunned: Option<usize>,
    pub turns_higher: [i32; 2],
    pub stance: Stance,
}

/// One side: what it has, what it has lost, and how it judges.
#[derive(Clone, Copy, Debug)]
pub struct Party<'a> {
    /// In a game, [`PeaceParams::chosen_policy`].
    pub policy: &'a dyn Policy,
    pub leader: &'a Personality,
    pub war_score: &'a WarScoreParams,
    pub peace: &'a PeaceParams,
    pub strength: &'a StrengthParams,
    pub tribute: &'a TributeParams,
    pub pursues_domination: bool,
    /// Its era's scale for the three thresholds.
    pub era_percent: i32,
    pub losses: Losses,
    pub forces: Forces,
    pub units_in_enemy_lands: i32,
    pub feats: Feats,
    pub empire: Empire,
    /// This turn's draws, uniform over all of `u32`, for a policy that rolls. At 0 a roll hits.
    pub luck: [u32; 2],
}

/// A war on one turn.
#[derive(Clone, Copy, Debug)]
pub struct Talks<'a> {
    pub parties: [Party<'a>; 2],
    pub kind: WarKind,
    pub turns: i32,
    /// Turns since the last battle, capture or pillage; `None` before the first.
    pub turns_since_fighting: Option<i32>,
    /// Turns since a city was captured, or else since the declaration.
    pub turns_since_capture: i32,
}

/// Why a war goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Blocked {
    /// A leader's refuse-to-talk period has not passed.
    RefusesToTalk,
    /// Neither side considers or seeks peace.
    NobodyWantsPeace,
    /// The side that would answer is pressing, and the opener does not yet seek peace.
    Pressing,
    /// The side that would answer is so much stronger that it hears no offer.
    Overwhelming,
    /// One side demands a tribute that the other, by its own weights, does not owe.
    TermsDisputed,
    /// The payer's best package is worth too little to the receiver.
    TributeTooSmall,
    /// They would agree, but neither leader has happened to open talks.
    NoContact,
}

/// How a war ended. Talks lead to the first four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Even,
    Tribute,
    Stalemate,
    Exhaustion,
    Elimination,
    GameOver,
}

impl Ending {
    pub fn is_peace(self) -> bool {
        !matches!(self, Self::Elimination | Self::GameOver)
    }
}

/// An agreed peace.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settlement {
    pub ending: Ending,
    pub opener: Option<usize>,
    pub payment: Option<Payment>,
    /// False where they merely stop fighting.
    pub treaty: bool,
}

/// A tribute. The points and the value are the receiver's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Payment {
    pub payer: usize,
    pub points: i64,
    pub value: i64,
    pub package: Package,
}

impl Talks<'_> {
    /// How `side` sees the war now, given how it saw it a turn ago.
    pub fn outlook(&self, side: usize, before: &Outlook) -> Outlook {
        let judge = &self.parties[side];
        let offense = [0, 1].map(|it| judge.strength.offense(&self.parties[it].forces));
        let outgunned = judge.war_score.outgunned_side(before.outgunned, offense);
        let turns_higher = [0, 1].map(|it| {
            let was_higher = before.scores[it].total() > before.scores[1 - it].total();
            before.turns_higher[it] + i32::from(was_higher)
        });
        let scores = [0, 1].map(|it| {
            judge.war_score.score(&Ledger {
                losses: self.parties[it].losses,
                turns: self.turns,
                turns_higher: turns_higher[it],
                outgunned: outgunned == Some(it),
                start: self.parties[it].war_score.domination_start
                    * i32::from(self.parties[it].pursues_domination),
            })
        });
        let stance = judge.policy.stance(self, side, &scores, before.stance);
        Outlook { scores, outgunned, turns_higher, stance }
    }

    /// Offense, defense and terms as `side` weighs them.
    pub fn balance(&self, side: usize) -> Balance {
        let (own, other) = (&self.parties[side], &self.parties[1 - side]);
        own.strength.balance(&own.forces, &other.forces)
    }

    /// Turns from the declaration in which a side's leader will not talk.
    pub fn refusal_turns(&self, side: usize) -> i32 {
        let party = &self.parties[side];
        let percent = if side == 0 { party.peace.declarer_refusal_percent } else { 100 };
        (party.leader.refuse_to_talk_war_threshold * percent + 99) / 100
    }

    /// Where each side stands, by its own policy.
    pub fn stands(&self, outlooks: &[Outlook; 2]) -> [Stand; 2] {
        [0, 1].map(|side| self.parties[side].policy.stand(self, side, &outlooks[side]))
    }

    /// Peace, or the rule that blocks it. `assets` is asked only about a side that must pay.
    pub fn negotiate(
        &self,
        outlooks: &[Outlook; 2],
        assets: impl Fn(usize) -> Assets,
    ) -> Result<Settlement, Blocked> {
        let forced = |ending, payment| Settlement { ending, opener: None, payment, treaty: true };
        if self.turns_to_stalemate() == Some(0) {
            return Ok(forced(Ending::Stalemate, None));
        }
        let stands = self.stands(outlooks);
        match self.bargain(&stands, outlooks, &assets) {
            Err(_) if self.turns_to_exhaustion(&stands) == Some(0) => {
                Ok(forced(Ending::Exhaustion, self.best_offer(&stands, outlooks, &assets)))
            }
            result => result,
        }
    }

    fn bargain(
        &self,
        stands: &[Stand; 2],
        outlooks: &[Outlook; 2],
        assets: impl Fn(usize) -> Assets,
    ) -> Result<Settlement, Blocked> {
        if stands.iter().any(|it| self.turns < it.silent_turns) {
            return Err(Blocked::RefusesToTalk);
        }
        let answer = |opener: usize| match stands[1 - opener].hears {
            Hears::Nobody => Err(Blocked::Overwhelming),
            Hears::Suitors if !outlooks[opener].stance.seeks => Err(Blocked::Pressing),
            _ => Ok(opener),
        };
        let opener = (0..2)
            .filter(|&side| stands[side].urge.is_some())
            .max_by_key(|&side| (stands[side].prompted, stands[side].urge))
            .ok_or(Blocked::NobodyWantsPeace);
        let treaty =
            opener.and_then(answer).and_then(|it| self.treaty(it, stands, outlooks, assets));
        treaty.or_else(|blocked| {
            let is_let_go = |side: usize| stands[1 - side].lets_go || stands[1 - side].least() == 0;
            let leaves = |&it: &usize| stands[it].walks_away && is_let_go(it) && answer(it).is_ok();
            let opener = Some((0..2).find(leaves).ok_or(blocked)?);
            Ok(Settlement { ending: Ending::Even, opener, payment: None, treaty: false })
        })
    }

    fn treaty(
        &self,
        opener: usize,
        stands: &[Stand; 2],
        outlooks: &[Outlook; 2],
        assets: impl Fn(usize) -> Assets,
    ) -> Result<Settlement, Blocked> {
        let payer = payer(stands)?;
        let payment = self.best_offer(stands, outlooks, assets);
        let value = payment.as_ref().map_or(0, |it| it.value);
        if payer.is_some_and(|it| value < stands[1 - it].least()) {
            return Err(Blocked::TributeTooSmall);
        }
        if !stands[opener].prompted {
            return Err(Blocked::NoContact);
        }
        let payment = payment.filter(|it| it.value > 0);
        let ending = if payment.is_some() { Ending::Tribute } else { Ending::Even };
        Ok(Settlement { ending, opener: Some(opener), payment, treaty: true })
    }

    /// Quiet turns still needed for a stalemate; `None` where a side has switched that off.
    pub fn turns_to_stalemate(&self) -> Option<i32> {
        let [first, second] = self.parties.map(|party| {
            let left = match self.turns_since_fighting {
                Some(quiet) => party.peace.stalemate_turns - quiet,
                None => party.peace.unfought_stalemate_turns - self.turns,
            };
            (party.peace.stalemate_turns > 0).then_some(left.max(0))
        });
        Some(first?.max(second?))
    }

    /// Turns with no capture still needed for exhaustion. A receiver's patience alone counts,
    /// since it is the one that gives way.
    pub fn turns_to_exhaustion(&self, stands: &[Stand; 2]) -> Option<i32> {
        let left = self.parties.map(|party| {
            let patience = party.peace.exhaustion_turns;
            (patience > 0).then(|| (patience - self.turns_since_capture).max(0))
        });
        match payer(stands) {
            Ok(Some(payer)) => left[1 - payer],
            _ => Some(left[0]?.max(left[1]?)),
        }
    }

    /// The payer's best package, or `None` where nobody pays.
    pub fn best_offer(
        &self,
        stands: &[Stand; 2],
        outlooks: &[Outlook; 2],
        assets: impl Fn(usize) -> Assets,
    ) -> Option<Payment> {
        let payer = payer(stands).ok()??;
        let Price::Offers { points: offered } = stands[payer].price else { return None };
        let points = match stands[1 - payer].price {
            Price::Demands { points, .. } => points,
            _ => offered,
        };
        let (assets, stance) = (assets(payer), outlooks[payer].stance);
        let within = |most: i64| {
            let package = self.parties[payer].policy.package(self, payer, stance, most, &assets);
            let value = self.parties[1 - payer].tribute.value(&package, &assets);
            Payment { payer, points, value, package }
        };
        let (asked, least) = (within(offered.min(points)), stands[1 - payer].least());
        // A city may be worth more than is asked, and still be a price that the payer would pay.
        let dearer = (asked.value < least && offered > points).then(|| within(offered));
        Some(dearer.filter(|it| it.value >= least).map_or(asked, |mut it| {
            let spare = it.package.gold.min(it.value - points).max(0);
            (it.package.gold, it.value) = (it.package.gold - spare, it.value - spare);
            it
        }))
    }
}

/// The side that pays, if the two prices fit together.
fn payer(stands: &[Stand; 2]) -> Result<Option<usize>, Blocked> {
    let pays = |&side: &usize| {
        matches!(stands[side].price, Price::Offers { .. })
            && matches!(stands[1 - side].price, Price::Demands { .. } | Price::Takes)
    };
    match (0..2).find(pays) {
        None if stands.iter().any(|it| it.least() > 0) => Err(Blocked::TermsDisputed),
        payer => Ok(payer),
    }
}
