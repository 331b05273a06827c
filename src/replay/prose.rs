//! Single events in plain words, for stories and explanations.

use std::fmt::{self, Formatter};

use indexmap::IndexMap;

use super::Names;
use crate::event::{
    Cause, Conquest, Deal, Declared, Dropped, Goods, Hiring, NuclearStrike, Plotted, Scripted,
    SideReport, StepResult, WarEnd,
};
use crate::ids::{CityId, CivId};
use crate::model::attitude::Attitude;
use crate::model::combat::Domain;
use crate::model::dealings::Refusal;
use crate::model::peace::PolicyName;
use crate::model::plotting::WarKind;
use crate::model::talks::{Blocked, Ending};
use crate::model::war_score::Score;
use crate::text::{counted, listed, word};

/// A line that belongs to the one before it starts with two spaces.
#[derive(Clone, Copy)]
pub struct Prose<'a>(pub &'a Names);

impl Prose<'_> {
    pub(super) fn plot(&self, plot: &Plotted) -> Vec<String> {
        let (civ, target) = (self.0.civ(plot.civ), self.0.civ(plot.target));
        let motive = match plot.cause {
            Cause::RefusedDemand => ", for refusing its demand",
            Cause::Script => ", as scripted",
            _ => "",
        };
        let (kind, city, by_sea) =
            (a_war(plot.kind), self.0.city(plot.city), if plot.by_sea { " by sea" } else { "" });
        let mut lines = vec![
            format!("{civ} plots {kind} on {target}, aiming at {city}{by_sea}{motive}."),
            format!("  {civ} is {} at {}.", word(plot.mood), attitude(&plot.attitude_terms)),
        ];
        if let Some(limit) = plot.power_ratio_limit {
            let counting = |power: i64, whose: String| match power {
                0 => String::new(),
                _ => format!(" ({power} of it from {whose})"),
            };
            let theirs = counting(plot.target_allies_power, "allies".to_owned());
            let ours = counting(plot.allied_power, format!("others against {target}"));
            let restraint = plot
                .holds_back_percent
                .map(|it| format!("In that mood it holds back {it}% of the time. "));
            let Plotted { target_power, own_power, .. } = plot;
            lines.push(format!(
                "  {}{target}'s power of {target_power}{theirs} is under {limit}% of {civ}'s {own_power}{ours}.",
                restraint.unwrap_or_default()
            ));
        }
        lines
    }

    pub(super) fn dropped(&self, civ: CivId, target: CivId, reason: Dropped) -> String {
        let why = match reason {
            Dropped::NeverReady => "the army never grew strong enough",
            Dropped::Vetoed => "the senate never consented",
            Dropped::Attacked => "it has a war of its own now",
            Dropped::TargetGone => "there is nobody left to attack",
            Dropped::Reconciled => "the two have come to terms",
            Dropped::Diverted => "it is called to another war",
        };
        format!("{} drops the plot on {}: {why}.", self.0.civ(civ), self.0.civ(target))
    }

    pub(super) fn declaration(&self, turn: i32, war: &Declared) -> String {
        let (civ, target) = (self.0.civ(war.civ), self.0.civ(war.target));
        let verb = if turn == 0 { "is waging" } else { "declares" };
        let sake = match (war.cause, war.urged_by.map(|it| self.0.civ(it))) {
            (Cause::Pact, Some(ally)) => format!(", for its ally {ally},"),
            (_, Some(briber)) => format!(", at the bidding of {briber},"),
            _ => String::new(),
        };
        let already = if war.target_already_at_war && sake.is_empty() {
            ", who is at war already"
        } else {
            ""
        };
        format!("{civ}{sake} {verb} war on {target}{already}.")
    }

    pub(super) fn step(&self, it: &Scripted) -> String {
        use Refusal::{AtWar, Eliminated, GameOver, NothingToDeal, Treaty};
        let outcome = match (it.refusal, it.partner) {
            (None, _) if it.result == StepResult::Short => {
                "is done with less than it names".to_owned()
            }
            (None, _) => "is done".to_owned(),
            (Some(why @ (Eliminated | GameOver | AtWar | NothingToDeal | Treaty)), _)
            | (Some(why), None) => {
                format!("fails: {}", refused(why))
            }
            (Some(why), Some(partner)) => {
                format!("is refused by {}: {}", self.0.civ(partner), refused(why))
            }
        };
        format!(
            "Step {} of the script, {}'s `{}`, {outcome}.",
            it.step,
            self.0.civ(it.civ),
            word(it.action)
        )
    }

    fn goods(&self, goods: &Goods) -> String {
        let mut units = IndexMap::<_, i64>::new();
        goods.units.iter().for_each(|&it| *units.entry(self.0.unit(it)).or_default() += 1);
        let named = goods
            .techs
            .iter()
            .map(|&it| self.0.tech(it))
            .chain(goods.resources.iter().map(|&it| self.0.resource(it)));
        let gold = (goods.gold > 0).then(|| format!("{} gold", goods.gold));
        let rent =
            (goods.gold_per_turn > 0).then(|| format!("{} gold a turn", goods.gold_per_turn));
        let units = units.iter().map(|(kind, count)| format!("{count} x {kind}"));
        listed(&named.map(str::to_owned).chain(units).chain(gold).chain(rent).collect::<Vec<_>>())
    }

    /// A trade or a gift.
    pub(super) fn deal(&self, deal: &Deal) -> String {
        let (civ, partner, gets) =
            (self.0.civ(deal.civ), self.0.civ(deal.partner), self.goods(&deal.gets));
        let in_return = if gets.is_empty() { gets } else { format!(" for {gets}") };
        format!("{civ} gives {partner} {}{in_return}.", self.goods(&deal.gives))
    }

    /// A demand or a plea.
    pub(super) fn request(&self, verb: &str, preposition: &str, deal: &Deal) -> String {
        let (civ, partner) = (self.0.civ(deal.civ), self.0.civ(deal.partner));
        let answer =
            deal.refusal.map_or("gives in".to_owned(), |it| format!("refuses: {}", refused(it)));
        format!("{civ} {verb} {} {preposition} {partner}, who {answer}.", self.goods(&deal.gets))
    }

    /// A bribe, or a plea to join a war.
    pub(super) fn hiring(&self, it: &Hiring) -> Vec<String> {
        let [civ, partner, target] = [it.civ, it.partner, it.target].map(|it| self.0.civ(it));
        let (goods, Hiring { value, price, .. }) = (self.goods(&it.gives), it);
        let headline = match (it.refusal, goods.is_empty()) {
            (Some(why), _) => {
                format!(
                    "{civ} asks {partner} to fight {target}, and {partner} refuses: {}.",
                    refused(why)
                )
            }
            (None, true) => format!(
                "{civ} asks {partner} to fight {target}, and {partner} waives its price of {price}."
            ),
            (None, false) => format!(
                "{civ} bribes {partner} against {target} with {goods}, worth {value} of the {price} asked."
            ),
        };
        let [to_civ, to_target] = [it.mood_to_civ, it.mood_to_target].map(word);
        let terms = attitude(&it.attitude_terms);
        vec![
            headline,
            format!(
                "  {partner} is {to_civ} toward {civ}, and {to_target} toward {target} at {terms}."
            ),
        ]
    }

    pub(super) fn conquest(&self, verb: &str, it: &Conquest) -> String {
        let (civ, from, city) = (self.0.civ(it.civ), self.0.civ(it.from), self.0.city(it.city));
        let rank = if it.capital { "capital" } else { "city" };
        let plunder = match it.plunder {
            0 => String::new(),
            gold => format!(", and plunders {gold} gold"),
        };
        let by = match it.by {
            Domain::Land => "",
            Domain::Sea => ", from the sea",
            Domain::Air => ", from the air",
        };
        format!("{civ} {verb} {from}'s {rank} {city}, size {}{by}{plunder}.", it.size)
    }

    pub(super) fn landing(&self, civ: CivId, city: CityId, units: i64) -> String {
        format!(
            "{} lands {} against {}.",
            self.0.civ(civ),
            counted(units, "unit"),
            self.0.city(city)
        )
    }

    pub(super) fn nuclear_strike(&self, it: &NuclearStrike) -> String {
        let (civ, target) = (self.0.civ(it.civ), self.0.civ(it.target));
        let result = match it.stopped_by {
            Some(city) => format!("the defenses of {} stop it", self.0.city(city)),
            None => format!(
                "it kills {} and {}",
                counted(it.units_killed.into(), "unit"),
                counted(it.citizens_killed.into(), "citizen")
            ),
        };
        let place = it.near.map(|city| format!(" near {}", self.0.city(city))).unwrap_or_default();
        format!("{civ} fires a nuclear missile at {target}{place}: {result}.")
    }

    pub fn ending(&self, end: &WarEnd) -> String {
        let opener = end.opener.map_or("", |it| self.0.civ(it));
        let walked_away =
            end.sides.iter().any(|it| Some(it.civ) == end.opener && it.stand.walks_away);
        match end.ending {
            Ending::Even if walked_away && end.treaty_turns == 0 => {
                format!("{opener} walks away, with no treaty")
            }
            Ending::Even | Ending::Tribute => format!("{opener} opens talks"),
            Ending::Stalemate => "it is a stalemate".to_owned(),
            Ending::Exhaustion => "both are exhausted".to_owned(),
            Ending::Elimination => "one side has no city left".to_owned(),
            Ending::GameOver => "the game is over".to_owned(),
        }
    }

    /// How the two sides stood at the end, and what was paid.
    pub fn settlement(&self, end: &WarEnd) -> Vec<String> {
        end.sides
            .iter()
            .map(|it| self.side(it))
            .chain(end.ending.is_peace().then(|| self.tribute(end)))
            .collect()
    }

    pub fn side(&self, side: &SideReport) -> String {
        let (civ, SideReport { offense, defense, .. }) = (self.0.civ(side.civ), side);
        match side.policy {
            PolicyName::WarScore => {
                format!(
                    "  {civ}: war score {}; offense {offense:.0}, defense {defense:.0}.",
                    score(&side.score_terms)
                )
            }
            policy => format!(
                "  {civ}, by `{}`: {}.",
                word(policy),
                figures(side.figures.iter().map(|(name, &it)| (&**name, it)))
            ),
        }
    }

    /// What a side's war score is measured against, as a sentence to follow [`Prose::side`].
    pub fn thresholds(&self, side: &SideReport) -> String {
        match side.policy {
            PolicyName::WarScore => {
                format!(" It {}.", figures(side.figures.iter().map(|(name, &it)| (&**name, it))))
            }
            _ => String::new(),
        }
    }

    pub(super) fn no_route(&self, civ: CivId) -> String {
        format!("{} has no way to an enemy city.", self.0.civ(civ))
    }

    fn tribute(&self, end: &WarEnd) -> String {
        let Some(payer) = end.payer else {
            let [a, b] = &end.sides;
            let by_strength = end.sides.iter().all(|it| it.policy == PolicyName::WarScore);
            let why = match (a.offense > b.defense, b.offense > a.defense) {
                _ if end.ending == Ending::Stalemate || !by_strength => "",
                (false, false) => ": neither side's offense beats the other's defense",
                (true, true) => ": each side's offense beats the other's defense",
                _ => ": the stronger side claims none",
            };
            return format!("  No tribute is paid{why}.");
        };
        let cities = end.cities.iter().map(|&it| format!("the city of {}", self.0.city(it)));
        let luxuries = end.luxuries.iter().map(|&it| self.0.resource(it).to_owned());
        let gold = (end.gold > 0).then(|| format!("{} gold", end.gold));
        let goods: Vec<String> = cities
            .chain(end.tech.map(|it| self.0.tech(it).to_owned()))
            .chain(luxuries)
            .chain(gold)
            .collect();
        let goods = if goods.is_empty() { "nothing".to_owned() } else { listed(&goods) };
        let WarEnd { tribute_value, tribute_points, .. } = end;
        format!(
            "  {} pays {goods}, worth {tribute_value} of the {tribute_points} asked.",
            self.0.civ(payer)
        )
    }
}

/// A sum with those of its terms that are not 0.
fn itemised(sum: String, terms: impl Iterator<Item = String>) -> String {
    let terms: Vec<String> = terms.collect();
    if terms.is_empty() { sum } else { format!("{sum} ({})", terms.join(", ")) }
}

pub fn attitude(attitude: &Attitude) -> String {
    let terms = attitude.terms().into_iter().filter(|(_, value)| *value != 0);
    itemised(
        format!("{:+}", attitude.total()),
        terms.map(|(name, value)| format!("{name} {value:+}")),
    )
}

pub fn score(score: &Score) -> String {
    let terms = score.terms().into_iter().filter(|(_, value)| *value != 0);
    itemised(score.total().to_string(), terms.map(|(name, value)| format!("{name} {value}")))
}

/// A peace policy's numbers.
pub fn figures<'a>(figures: impl Iterator<Item = (&'a str, i64)>) -> String {
    figures
        .map(|(name, it)| format!("{} {it}", name.replace('_', " ")))
        .collect::<Vec<_>>()
        .join(", ")
}

pub fn blocked(reason: Blocked) -> &'static str {
    match reason {
        Blocked::RefusesToTalk => "a leader would not talk",
        Blocked::NobodyWantsPeace => "neither wanted peace",
        Blocked::Pressing => "the side that was ahead pressed on",
        Blocked::Overwhelming => "the far stronger side heard no offer",
        Blocked::TermsDisputed => "they disputed who should pay",
        Blocked::TributeTooSmall => "the loser could not pay enough",
        Blocked::NoContact => "neither happened to open talks",
    }
}

/// `It` is the civ that would have had to agree.
pub fn refused(refusal: Refusal) -> &'static str {
    match refusal {
        Refusal::Eliminated => "a party to it is out of the game",
        Refusal::GameOver => "the game ends first",
        Refusal::AtWar => "a war stands in the way",
        Refusal::NothingToDeal => "the goods or the religion are not to be had",
        Refusal::Attitude => "it does not like the asker enough",
        Refusal::WorstEnemy => "the asker is its worst enemy",
        Refusal::Plotting => "it plots on the asker",
        Refusal::TooCheap => "the offer is too small",
        Refusal::TooMuch => "that is more than it would give",
        Refusal::AskedRecently => "it was asked not long ago",
        Refusal::Defiant => "it is too strong to be bullied",
        Refusal::Busy => "it has a war or a plot of its own",
        Refusal::NoMeans => "it lacks the means for war",
        Refusal::Treaty => "a treaty or a deal forbids it",
        Refusal::Ally => "the target is an ally",
        Refusal::LeftAlone => "its last war on the target won it nothing",
        Refusal::TooStrong => "the target is too strong",
        Refusal::LikesTarget => "it likes the target too well",
        Refusal::Nuclear => "the target has nuclear missiles",
        Refusal::NoRoute => "it has no way to the target",
        Refusal::Senate => "its senate forbids it",
    }
}

pub fn a_war(kind: WarKind) -> &'static str {
    match kind {
        WarKind::Total => "total war",
        WarKind::Limited => "a limited war",
        WarKind::Dogpile => "a dogpile",
    }
}

/// Writes lines with their turn in the margin of the first.
pub fn dated(out: &mut Formatter, indent: &str, turn: i32, lines: &[String]) -> fmt::Result {
    lines.iter().enumerate().try_for_each(|(index, line)| {
        let margin = if index == 0 { format!("Turn {turn:>3}") } else { String::new() };
        writeln!(out, "{indent}{margin:<8}  {line}")
    })
}
