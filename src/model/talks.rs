//! Talks between the two sides of a war. Side 0 declared it.
//!
//! A war records raw losses and forces. Each side prices both with its own parameters, so the
//! two may see the same war differently.

use serde::{Deserialize, Serialize};

use super::strength::{Balance, Forces, StrengthParams, Terms};
use super::tribute::{Assets, Claim, Package, TributeParams};
use super::war_score::{Ledger, Losses, PeaceParams, Score, Stance, WarScoreParams};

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
    pub war_score: &'a WarScoreParams,
    pub peace: &'a PeaceParams,
    pub strength: &'a StrengthParams,
    pub tribute: &'a TributeParams,
    pub refuse_to_talk_turns: i32,
    pub pursues_domination: bool,
    /// Its era's scale for the three thresholds.
    pub era_percent: i32,
    pub losses: Losses,
    pub forces: Forces,
    pub units_in_enemy_lands: i32,
}

/// A war on one turn.
#[derive(Clone, Copy, Debug)]
pub struct Talks<'a> {
    pub parties: [Party<'a>; 2],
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
    /// One side demands a tribute that the other, by its own weights, does not owe.
    TermsDisputed,
    /// The payer's best package is worth too little to the receiver.
    TributeTooSmall,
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

/// An agreed peace.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settlement {
    pub ending: Ending,
    pub opener: Option<usize>,
    pub payment: Option<Payment>,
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
        let (own, other) = (scores[side].total(), scores[1 - side].total());
        let stance = judge.peace.stance(before.stance, own, other, judge.era_percent);
        Outlook { scores, outgunned, turns_higher, stance }
    }

    /// Offense, defense and terms as `side` weighs them.
    pub fn balance(&self, side: usize) -> Balance {
        let (own, other) = (&self.parties[side], &self.parties[1 - side]);
        own.strength.balance(&own.forces, &other.forces)
    }

    /// Peace, or the rule that blocks it. `assets` is asked only about a side that must pay.
    pub fn negotiate(
        &self,
        outlooks: &[Outlook; 2],
        assets: impl Fn(usize) -> Assets,
    ) -> Result<Settlement, Blocked> {
        if self.is_stalemate() {
            return Ok(Settlement { ending: Ending::Stalemate, opener: None, payment: None });
        }
        match self.bargain(outlooks, &assets) {
            Err(_) if self.is_exhausted() => {
                let payer = self.payer().ok().flatten();
                let payment = payer.and_then(|it| self.payment(it, outlooks, &assets));
                Ok(Settlement { ending: Ending::Exhaustion, opener: None, payment })
            }
            result => result,
        }
    }

    fn bargain(
        &self,
        outlooks: &[Outlook; 2],
        assets: impl Fn(usize) -> Assets,
    ) -> Result<Settlement, Blocked> {
        if (0..2).any(|side| self.refuses_to_talk(side)) {
            return Err(Blocked::RefusesToTalk);
        }
        let opener = (0..2)
            .filter(|&side| outlooks[side].stance.wants_peace())
            .max_by_key(|&side| outlooks[side].scores[side].total())
            .ok_or(Blocked::NobodyWantsPeace)?;
        if is_pressing(1 - opener, &outlooks[1 - opener]) && !outlooks[opener].stance.seeks {
            return Err(Blocked::Pressing);
        }
        let payment = self.payer()?.and_then(|it| self.payment(it, outlooks, assets));
        let ending = match &payment {
            None => Ending::Even,
            Some(it) if self.parties[1 - it.payer].tribute.accepts(it.value, it.points) => {
                Ending::Tribute
            }
            Some(_) => return Err(Blocked::TributeTooSmall),
        };
        Ok(Settlement { ending, opener: Some(opener), payment })
    }

    fn refuses_to_talk(&self, side: usize) -> bool {
        let party = &self.parties[side];
        let percent = if side == 0 { party.peace.declarer_refusal_percent } else { 100 };
        self.turns * 100 < party.refuse_to_talk_turns * percent
    }

    fn is_stalemate(&self) -> bool {
        self.parties.iter().all(|party| {
            party.peace.stalemate_turns > 0
                && match self.turns_since_fighting {
                    Some(quiet) => quiet >= party.peace.stalemate_turns,
                    None => self.turns >= party.peace.unfought_stalemate_turns,
                }
        })
    }

    /// A receiver's patience alone counts, since it is the one that gives way.
    fn is_exhausted(&self) -> bool {
        let tired = [0, 1].map(|side| {
            let patience = self.parties[side].peace.exhaustion_turns;
            patience > 0 && self.turns_since_capture >= patience
        });
        match tired {
            [false, false] => false,
            [true, true] => true,
            _ => self.payer().is_ok_and(|payer| payer.is_some_and(|it| tired[1 - it])),
        }
    }

    fn payer(&self) -> Result<Option<usize>, Blocked> {
        match [0, 1].map(|side| self.balance(side).terms) {
            [Terms::Offer, Terms::Demand] => Ok(Some(0)),
            [Terms::Demand, Terms::Offer] => Ok(Some(1)),
            [Terms::Demand, _] | [_, Terms::Demand] => Err(Blocked::TermsDisputed),
            _ => Ok(None),
        }
    }

    /// What `judge` thinks that `payer` owes.
    fn points(&self, judge: usize, payer: usize, outlook: &Outlook) -> i64 {
        let balance = self.balance(judge);
        let payers_place = usize::from(judge != payer);
        self.parties[judge].tribute.points(&Claim {
            lead: outlook.scores[payer].without_outgunned()
                - outlook.scores[1 - payer].without_outgunned(),
            receiver_offense: balance.offense[1 - payers_place],
            payer_defense: balance.defense[payers_place],
            invaders: self.parties[1 - payer].units_in_enemy_lands,
        })
    }

    /// The payer's best package, or `None` where the receiver asks for nothing.
    fn payment(
        &self,
        payer: usize,
        outlooks: &[Outlook; 2],
        assets: impl Fn(usize) -> Assets,
    ) -> Option<Payment> {
        let receiver = 1 - payer;
        let points = self.points(receiver, payer, &outlooks[receiver]);
        if points == 0 {
            return None;
        }
        let mut assets = assets(payer);
        if !outlooks[payer].stance.cedes {
            assets.city_sizes.clear();
        }
        let owed = self.points(payer, payer, &outlooks[payer]).min(points);
        let package = self.parties[payer].tribute.best_package(owed, &assets);
        let value = self.parties[receiver].tribute.value(&package, &assets);
        Some(Payment { payer, points, value, package })
    }
}

fn is_pressing(side: usize, outlook: &Outlook) -> bool {
    outlook.outgunned != Some(side)
        && outlook.scores[side].raw_losses() <= outlook.scores[1 - side].raw_losses()
}
