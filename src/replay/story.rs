//! A game's wars in plain words, from its events alone.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use indexmap::IndexMap;

use super::prose::{Prose, blocked, dated};
use super::{Log, Names};
use crate::event::{Agreement, Event, GameOver, Upheaval, WarEnd};
use crate::ids::{CityId, CivId, Id, WarId};
use crate::model::talks::{Blocked, Ending};
use crate::text::{counted, listed, word};

/// A game's story from a turn on.
pub struct Story<'a> {
    pub log: &'a Log,
    pub from: i32,
}

impl Display for Log {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        writeln!(out, "Seed {}: {}.\n", self.seed, listed(&self.introductions()))?;
        Story { log: self, from: 0 }.fmt(out)
    }
}

impl Display for Story<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let (log, civs) = (self.log, self.log.introductions());
        let mut teller = Teller {
            names: &log.names,
            wars: BTreeMap::new(),
            landings: log.landings(),
            minor_deal: None,
        };
        for (turn, event) in log.events() {
            if let Event::GameOver(over) = event {
                teller.close(out, &log.result(), over, &civs)?;
            }
            let lines = teller.tell(turn, event);
            if turn >= self.from {
                dated(out, "", turn, &lines)?;
            }
        }
        writeln!(out, "\nHash {:016x}", log.hash)
    }
}

/// The units that a civ's fleets land against a city on one turn.
type Landings = BTreeMap<(i32, CivId, CityId), i64>;

impl Log {
    /// Who wins, how and when.
    pub fn result(&self) -> String {
        match self.turns.last().and_then(|it| it.last()) {
            Some(Event::GameOver(it)) => {
                format!(
                    "{} wins by {} on turn {}",
                    self.names.civ(it.winner),
                    word(it.victory),
                    self.last_turn()
                )
            }
            _ => "the game has no end".to_owned(),
        }
    }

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
    minor_deal: Option<(i32, Vec<String>)>,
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
        let prose = Prose(self.names);
        let caption = || prose.caption(turn, event);
        match event {
            Event::Gift(deal) if !deal.gives.units.is_empty() => caption(),
            Event::Trade(_) | Event::Gift(_) | Event::Plea(_) => {
                self.minor_deal = Some((turn, caption()));
                Vec::new()
            }
            Event::Scripted(_) => {
                let deal = self.minor_deal.take().filter(|(made, _)| *made == turn);
                [deal.map(|(_, it)| it).unwrap_or_default(), caption()].concat()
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
            &Event::Landing { civ, city, .. } => {
                let units = self.landings.remove(&(turn, civ, city));
                Vec::from_iter(units.map(|it| prose.landing(civ, city, it)))
            }
            Event::Peace(end) | Event::WarEnded(end) => self.end(turn, end),
            Event::WarPlea(it) if it.refusal.is_some() => Vec::new(),
            Event::Revolution { cause: Upheaval::Choice, .. } => Vec::new(),
            Event::WarPlotted(_)
            | Event::PlotDropped { .. }
            | Event::Runaway { civ: Some(_) }
            | Event::Agreement { kind: Agreement::Pact, .. }
            | Event::Demand(_)
            | Event::Bribe(_)
            | Event::WarPlea(_)
            | Event::SenateVeto { vetoes: 1, .. }
            | Event::Revolution { .. }
            | Event::NoRoute { .. }
            | Event::NuclearStrike(_)
            | Event::Partisans { .. }
            | Event::CityCaptured(_)
            | Event::CityDestroyed(_)
            | Event::Eliminated { .. }
            | Event::Forked(_) => caption(),
            _ => Vec::new(),
        }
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
        result: &str,
        over: &GameOver,
        civs: &[String],
    ) -> fmt::Result {
        if self.wars.is_empty() {
            writeln!(out, "No war is declared.")?;
        }
        writeln!(out, "\n{result}.\n")?;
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
