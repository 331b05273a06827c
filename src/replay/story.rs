//! A game's wars in plain words, from its events alone.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use indexmap::IndexMap;

use super::prose::{Prose, blocked};
use super::{Log, Names};
use crate::event::{Agreement, Event, GameOver, Upheaval, WarEnd};
use crate::ids::{CityId, CivId, Id, WarId};
use crate::model::talks::{Blocked, Ending};
use crate::text::{counted, listed, word};

impl Display for Log {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let civs = self.introductions();
        writeln!(out, "Seed {}: {}.\n", self.seed, listed(&civs))?;
        let mut teller = Teller {
            names: &self.names,
            wars: BTreeMap::new(),
            landings: self.landings(),
            minor_deal: None,
        };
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
    /// The latest deal with its turn, which is told only if a script made it.
    minor_deal: Option<(i32, String)>,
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
            *turns.entry(blocked(reason)).or_default() += i64::from(end) - i64::from(start);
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
        let (names, prose) = (self.names, Prose(self.names));
        match event {
            Event::WarPlotted(plot) => prose.plot(plot),
            Event::PlotDropped { civ, target, reason } => {
                vec![prose.dropped(*civ, *target, *reason)]
            }
            Event::Runaway { civ: Some(civ) } => {
                vec![format!(
                    "{} runs away with the game, and the others draw together.",
                    names.civ(*civ)
                )]
            }
            Event::Agreement { civ, partner, kind: Agreement::Pact, in_force } => {
                let (civ, partner) = (names.civ(*civ), names.civ(*partner));
                vec![match in_force {
                    true => format!("{civ} and {partner} make a defensive pact."),
                    false => format!("The pact between {civ} and {partner} ends."),
                }]
            }
            Event::Demand(deal) => vec![prose.request("demands", "of", deal)],
            Event::Gift(deal) if !deal.gives.units.is_empty() => vec![prose.deal(deal)],
            Event::Trade(deal) | Event::Gift(deal) => self.put_by(turn, prose.deal(deal)),
            Event::Plea(deal) => self.put_by(turn, prose.request("asks for", "from", deal)),
            Event::Bribe(it) => prose.hiring(it),
            Event::WarPlea(it) if it.refusal.is_none() => prose.hiring(it),
            Event::Scripted(it) => {
                let line = prose.step(it);
                let deal = self.minor_deal.take().filter(|(made, _)| *made == turn);
                deal.map(|(_, it)| it).into_iter().chain([line]).collect()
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
            Event::WarDeclared(war) => {
                self.wars
                    .insert(war.war_id, Course { start_turn: war.start_turn, ..Course::default() });
                vec![format!("WAR {}: {}", war.war_id.0, prose.declaration(turn, war))]
            }
            Event::Battle(battle) => {
                self.wars.entry(battle.war_id).or_default().battles += 1;
                Vec::new()
            }
            Event::TalksBlocked(it) => {
                self.wars.entry(it.war_id).or_default().blocks.push((turn, it.reason));
                Vec::new()
            }
            Event::NoRoute { civ } => vec![prose.no_route(*civ)],
            Event::Landing { civ, city, .. } => {
                let units =
                    self.landings.remove(&(turn, *civ, *city)).map(|it| counted(it, "unit"));
                Vec::from_iter(units.map(|it| {
                    format!("{} lands {it} against {}.", names.civ(*civ), names.city(*city))
                }))
            }
            Event::NuclearStrike(strike) => vec![prose.nuclear_strike(strike)],
            Event::Partisans { civ, city, units, .. } => {
                vec![format!(
                    "Around {}, {} raises {}.",
                    names.city(*city),
                    names.civ(*civ),
                    counted((*units).into(), "partisan")
                )]
            }
            Event::CityCaptured(it) => vec![prose.conquest("takes", it)],
            Event::CityDestroyed(it) => vec![prose.conquest("destroys", it)],
            Event::Peace(end) | Event::WarEnded(end) => self.end(turn, end),
            Event::Eliminated { civ } => vec![format!("{} is eliminated.", names.civ(*civ))],
            _ => Vec::new(),
        }
    }

    fn put_by(&mut self, turn: i32, line: String) -> Vec<String> {
        self.minor_deal = Some((turn, line));
        Vec::new()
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
        let prose = Prose(self.names);
        let headline = match end.ending {
            Ending::GameOver => format!("War {id} is still on after {span}."),
            ending if ending.is_peace() => {
                format!("PEACE ends war {id} after {span}: {}.", prose.ending(end))
            }
            _ => format!("War {id} ends after {span}: {}.", prose.ending(end)),
        };
        [headline].into_iter().chain(why).chain(prose.settlement(end)).collect()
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
