//! A game's wars in plain words, from its events alone.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use indexmap::IndexMap;

use super::{Log, Names};
use crate::event::{
    Cause, Conquest, Declared, Dropped, Event, GameOver, NuclearStrike, Plotted, SideReport,
    Upheaval, WarEnd, word,
};
use crate::ids::{CityId, CivId, Id, WarId};
use crate::model::combat::Domain;
use crate::model::plotting::WarKind;
use crate::model::talks::{Blocked, Ending};

impl Display for Log {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let civs = self.introductions();
        writeln!(out, "Seed {}: {}.\n", self.seed, listed(&civs))?;
        let mut teller =
            Teller { names: &self.names, wars: BTreeMap::new(), landings: self.landings() };
        for (turn, event) in self.events() {
            if let Event::GameOver(over) = event {
                teller.close(out, turn, over, &civs)?;
            }
            for (index, line) in teller.tell(turn, event).iter().enumerate() {
                let margin = if index == 0 { format!("Turn {turn:>3}") } else { String::new() };
                writeln!(out, "{margin:<8}  {line}")?;
            }
        }
        writeln!(out, "\nHash {:016x}", self.hash)
    }
}

/// The units that a civ's fleets land against a city on one turn.
type Landings = BTreeMap<(i32, CivId, CityId), i64>;

impl Log {
    fn landings(&self) -> Landings {
        let mut landings = Landings::new();
        for (turn, event) in self.events() {
            if let Event::Landing { civ, city, units, .. } = *event {
                *landings.entry((turn, civ, city)).or_default() += i64::from(units);
            }
        }
        landings
    }

    /// Each leader, with its strategy and its difficulty where the civs differ in those.
    fn introductions(&self) -> Vec<String> {
        let seated = self.turns.iter().take(1).flatten().filter_map(|event| match event {
            Event::Seated(it) => Some((it.civ, [&it.strategy, &it.difficulty])),
            _ => None,
        });
        let seated: Vec<_> = seated.collect();
        let differs = |&it: &usize| seated.windows(2).any(|pair| pair[0].1[it] != pair[1].1[it]);
        let telling: Vec<usize> = (0..2).filter(differs).collect();
        let introduce = |&(civ, traits): &(CivId, [&Option<String>; 2])| {
            let traits: Vec<&str> =
                telling.iter().filter_map(|&it| traits[it].as_deref()).collect();
            match traits.is_empty() {
                true => self.names.civ(civ).to_owned(),
                false => format!("{} ({})", self.names.civ(civ), traits.join(", ")),
            }
        };
        seated.iter().map(introduce).collect()
    }
}

struct Teller<'a> {
    names: &'a Names,
    wars: BTreeMap<WarId, Course>,
    /// Those not yet told.
    landings: Landings,
}

/// A war so far.
#[derive(Default)]
struct Course {
    start_turn: i32,
    battles: i64,
    /// What has blocked peace, each from its first turn.
    blocks: Vec<(i32, Blocked)>,
}

impl Course {
    fn why_it_lasted(&self, end_turn: i32) -> Option<String> {
        let ends = self.blocks.iter().skip(1).map(|(turn, _)| *turn).chain([end_turn]);
        let mut turns = IndexMap::<_, i64>::new();
        for (&(start, reason), end) in self.blocks.iter().zip(ends) {
            let words = match reason {
                Blocked::RefusesToTalk => "a leader would not talk",
                Blocked::NobodyWantsPeace => "neither wanted peace",
                Blocked::Pressing => "the side that was ahead pressed on",
                Blocked::TermsDisputed => "they disputed who should pay",
                Blocked::TributeTooSmall => "the loser could not pay enough",
            };
            *turns.entry(words).or_default() += i64::from(end) - i64::from(start);
        }
        let spans = turns.iter().filter(|(_, turns)| **turns > 0);
        let spans: Vec<_> = spans
            .map(|(words, &turns)| format!("{words} for {}", counted(turns, "turn")))
            .collect();
        (!spans.is_empty()).then(|| format!("  Until then, {}.", listed(&spans)))
    }
}

impl Teller<'_> {
    fn tell(&mut self, turn: i32, event: &Event) -> Vec<String> {
        let names = self.names;
        match event {
            Event::WarPlotted(plot) => self.plot(plot),
            Event::PlotDropped { civ, target, reason } => {
                let why = match reason {
                    Dropped::NeverReady => "the army never grew strong enough",
                    Dropped::Vetoed => "the senate never consented",
                    Dropped::Attacked => "it has a war of its own now",
                    Dropped::TargetGone => "there is nobody left to attack",
                };
                vec![format!(
                    "{} drops the plot on {}: {why}.",
                    names.civ(*civ),
                    names.civ(*target)
                )]
            }
            Event::SenateVeto { civ, target, chance, vetoes: 1 } => {
                let (civ, target) = (names.civ(*civ), names.civ(*target));
                let outlook = match chance {
                    0 => "it sees no grounds for one".to_owned(),
                    _ => format!("it has a {chance}% chance a turn to relent"),
                };
                vec![format!("{civ}'s senate vetoes the war on {target}: {outlook}.")]
            }
            Event::Revolution { civ, from, toward, cause } => {
                let civ = names.civ(*civ);
                let [from, toward] = [from, toward].map(|it| names.government(*it));
                let overthrow = format!("{civ}, under {from}, starts a revolution for {toward}");
                match cause {
                    Upheaval::Choice => Vec::new(),
                    Upheaval::War => vec![format!("{overthrow}, to bear the war.")],
                    Upheaval::Senate => vec![format!("{overthrow}, to be rid of the senate.")],
                    Upheaval::Disorder => vec![format!("Riots bring down {civ}'s {from}.")],
                }
            }
            Event::WarDeclared(war) => vec![self.declaration(war)],
            Event::Battle(battle) => {
                self.wars.entry(battle.war_id).or_default().battles += 1;
                Vec::new()
            }
            Event::TalksBlocked { war_id, reason } => {
                self.wars.entry(*war_id).or_default().blocks.push((turn, *reason));
                Vec::new()
            }
            Event::NoRoute { civ } => {
                vec![format!("{} has no way to an enemy city.", names.civ(*civ))]
            }
            Event::Landing { civ, city, .. } => {
                let units =
                    self.landings.remove(&(turn, *civ, *city)).map(|it| counted(it, "unit"));
                Vec::from_iter(units.map(|it| {
                    format!("{} lands {it} against {}.", names.civ(*civ), names.city(*city))
                }))
            }
            Event::NuclearStrike(strike) => vec![self.nuclear_strike(strike)],
            Event::Partisans { civ, city, units, .. } => {
                vec![format!(
                    "Around {}, {} raises {}.",
                    names.city(*city),
                    names.civ(*civ),
                    counted((*units).into(), "partisan")
                )]
            }
            Event::CityCaptured(it) => vec![self.conquest("takes", it)],
            Event::CityDestroyed(it) => vec![self.conquest("destroys", it)],
            Event::Peace(end) | Event::WarEnded(end) => self.end(turn, end),
            Event::Eliminated { civ } => vec![format!("{} is eliminated.", names.civ(*civ))],
            _ => Vec::new(),
        }
    }

    fn plot(&self, plot: &Plotted) -> Vec<String> {
        let (civ, target) = (self.names.civ(plot.civ), self.names.civ(plot.target));
        let terms = plot.attitude_terms.terms().into_iter().filter(|(_, value)| *value != 0);
        let terms: Vec<String> = terms.map(|(name, value)| format!("{name} {value:+}")).collect();
        let terms =
            if terms.is_empty() { String::new() } else { format!(" ({})", terms.join(", ")) };
        let allies = match plot.allied_power {
            0 => String::new(),
            power => format!(", counting {power} from {target}'s enemies"),
        };
        let Plotted { attitude, no_war_prob, .. } = plot;
        let Plotted { target_power, power_ratio_limit, own_power, .. } = plot;
        vec![
            format!(
                "{civ} plots {} on {target}, aiming at {}{}.",
                a_war(plot.kind),
                self.names.city(plot.city),
                if plot.by_sea { " by sea" } else { "" }
            ),
            format!("  {civ} is {} at {attitude:+}{terms}.", word(plot.mood)),
            format!(
                "  In that mood it holds back {no_war_prob}% of the time. {target}'s power of \
                 {target_power} is under {power_ratio_limit}% of {civ}'s {own_power}{allies}."
            ),
        ]
    }

    fn declaration(&mut self, war: &Declared) -> String {
        self.wars.insert(war.war_id, Course { start_turn: war.start_turn, ..Course::default() });
        let (civ, target) = (self.names.civ(war.civ), self.names.civ(war.target));
        let verb = if war.cause == Cause::Script { "is waging" } else { "declares" };
        let already = if war.target_already_at_war { ", who is at war already" } else { "" };
        format!("WAR {}: {civ} {verb} war on {target}{already}.", war.war_id.0)
    }

    fn conquest(&self, verb: &str, it: &Conquest) -> String {
        let (civ, from, city) =
            (self.names.civ(it.civ), self.names.civ(it.from), self.names.city(it.city));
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

    fn nuclear_strike(&self, it: &NuclearStrike) -> String {
        let (civ, target) = (self.names.civ(it.civ), self.names.civ(it.target));
        let result = match it.stopped_by {
            Some(city) => format!("the defenses of {} stop it", self.names.city(city)),
            None => format!(
                "it kills {} and {}",
                counted(it.units_killed.into(), "unit"),
                counted(it.citizens_killed.into(), "citizen")
            ),
        };
        let place =
            it.near.map(|city| format!(" near {}", self.names.city(city))).unwrap_or_default();
        format!("{civ} fires a nuclear missile at {target}{place}: {result}.")
    }

    fn end(&mut self, turn: i32, end: &WarEnd) -> Vec<String> {
        let course = self.wars.entry(end.war_id).or_default();
        let (start, battles, why) = (course.start_turn, course.battles, course.why_it_lasted(turn));
        let span = format!(
            "{} and {}",
            counted(i64::from(turn) - i64::from(start), "turn"),
            counted(battles, "battle")
        );
        let id = end.war_id.0;
        let opener = end.opener.map_or("", |it| self.names.civ(it));
        let headline = match end.ending {
            Ending::Even | Ending::Tribute => {
                format!("PEACE ends war {id} after {span}: {opener} opens talks.")
            }
            Ending::Stalemate => {
                format!("PEACE ends war {id} after {span}: it is a stalemate.")
            }
            Ending::Exhaustion => format!("PEACE ends war {id} after {span}: both are exhausted."),
            Ending::Elimination => {
                format!("War {id} ends after {span}: one side has no city left.")
            }
            Ending::GameOver => format!("War {id} is still on after {span}."),
        };
        let mut lines: Vec<String> = [headline].into_iter().chain(why).collect();
        lines.extend(end.sides.iter().map(|it| self.side(it)));
        if !matches!(end.ending, Ending::Elimination | Ending::GameOver) {
            lines.push(self.tribute(end));
        }
        lines
    }

    fn side(&self, side: &SideReport) -> String {
        let it = side.score_terms;
        let terms = [
            ("cities", it.cities),
            ("units", it.units),
            ("gold", it.gold),
            ("time", it.time),
            ("outgunned", it.outgunned),
            ("start", it.start),
        ];
        let terms: Vec<String> = terms
            .iter()
            .filter(|(_, value)| *value != 0)
            .map(|(name, value)| format!("{name} {value}"))
            .collect();
        let SideReport { score, offense, defense, .. } = side;
        format!(
            "  {}: war score {score} ({}); offense {offense:.0}, defense {defense:.0}.",
            self.names.civ(side.civ),
            terms.join(", ")
        )
    }

    fn tribute(&self, end: &WarEnd) -> String {
        let Some(payer) = end.payer else {
            let [a, b] = end.sides;
            let why = match (a.offense > b.defense, b.offense > a.defense) {
                _ if end.ending == Ending::Stalemate => "",
                (false, false) => ": neither side's offense beats the other's defense",
                (true, true) => ": each side's offense beats the other's defense",
                _ => ": the stronger side claims none",
            };
            return format!("  No tribute is paid{why}.");
        };
        let cities = end.cities.iter().map(|&it| format!("the city of {}", self.names.city(it)));
        let luxuries = end.luxuries.iter().map(|&it| self.names.resource(it).to_owned());
        let gold = (end.gold > 0).then(|| format!("{} gold", end.gold));
        let goods: Vec<String> = cities.chain(luxuries).chain(gold).collect();
        let goods = if goods.is_empty() { "nothing".to_owned() } else { listed(&goods) };
        let WarEnd { tribute_value, tribute_points, .. } = end;
        format!(
            "  {} pays {goods}, worth {tribute_value} of the {tribute_points} asked.",
            self.names.civ(payer)
        )
    }

    fn close(
        &self,
        out: &mut Formatter,
        turn: i32,
        over: &GameOver,
        civs: &[String],
    ) -> fmt::Result {
        if self.wars.is_empty() {
            writeln!(out, "No war is declared.")?;
        }
        let how = word(over.victory);
        writeln!(out, "\n{} wins by {how} on turn {turn}.\n", self.names.civ(over.winner))?;
        let width = civs.iter().map(|it| it.chars().count()).max().unwrap_or(0).min(200);
        writeln!(out, "{:width$}  score  cities  citizens  techs  government", "")?;
        let mut standings = over.civs.clone();
        standings.sort_by_key(|it| std::cmp::Reverse(it.score));
        for it in standings {
            let name = civs.get(it.civ.index()).map_or(self.names.civ(it.civ), String::as_str);
            writeln!(
                out,
                "{name:width$}  {:>5}  {:>6}  {:>8}  {:>5}  {}",
                it.score,
                it.cities,
                it.population,
                it.techs,
                self.names.government(it.government)
            )?;
        }
        Ok(())
    }
}

fn a_war(kind: WarKind) -> &'static str {
    match kind {
        WarKind::Total => "total war",
        WarKind::Limited => "a limited war",
        WarKind::Dogpile => "a dogpile",
    }
}

fn counted(count: i64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn listed(items: &[String]) -> String {
    match items {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => items.concat(),
    }
}
