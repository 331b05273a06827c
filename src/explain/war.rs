//! One war from its cause to its end, from a replay's events alone.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};

use indexmap::IndexMap;
use serde::Serialize;

use super::talks::impasse;
use super::{AskError, misfit};
use crate::event::{Cause, Declared, Event, Impasse, WarEnd};
use crate::ids::WarId;
use crate::model::peace::PolicyName;
use crate::model::talks::{Blocked, Ending};
use crate::replay::prose::{Prose, blocked};
use crate::replay::{Log, Names};
use crate::text::{capitalised, counted, listed, word};

#[derive(Clone, Copy, Serialize)]
pub struct Dated<'a> {
    pub turn: i32,
    #[serde(flatten)]
    pub event: &'a Event,
}

/// Turns on which one rule blocked peace. The numbers are those of the first.
#[derive(Serialize)]
pub struct Span<'a> {
    pub first_turn: i32,
    pub last_turn: i32,
    pub battles: usize,
    #[serde(flatten)]
    pub impasse: &'a Impasse,
}

#[derive(Serialize)]
pub struct WarReport<'a> {
    #[serde(skip)]
    names: &'a Names,
    #[serde(flatten)]
    pub declared: &'a Declared,
    pub end_turn: i32,
    pub length: i64,
    pub battles: usize,
    /// What led to it, the declaration last.
    pub origins: Vec<Dated<'a>>,
    pub spans: Vec<Span<'a>>,
    /// The cities that either side lost, to anyone, and the turns on which one found no way to its enemies.
    pub turning_points: Vec<Dated<'a>>,
    pub end: &'a WarEnd,
}

impl<'a> WarReport<'a> {
    pub fn new(log: &'a Log, id: u32) -> Result<Self, AskError> {
        let (id, events) = (
            WarId(id),
            log.events().map(|(turn, event)| Dated { turn, event }).collect::<Vec<_>>(),
        );
        let begins = events.iter().enumerate().find_map(|(place, it)| match it.event {
            Event::WarDeclared(war) if war.war_id == id => Some((place, war)),
            _ => None,
        });
        let ends = events.iter().enumerate().find_map(|(place, it)| match it.event {
            Event::Peace(end) | Event::WarEnded(end) if end.war_id == id => Some((place, &**end)),
            _ => None,
        });
        let Some(((first, declared), (last, end))) = begins.zip(ends).filter(|(a, b)| a.0 < b.0)
        else {
            let help = match events
                .iter()
                .filter(|it| matches!(it.event, Event::WarDeclared(_)))
                .count()
            {
                0 => "no war was declared in it".to_owned(),
                wars => format!("give one from 1 to {wars}; `casus replay show` tells them"),
            };
            return Err(misfit(format!("this game has no war {}", id.0), help));
        };
        let (course, end_turn) = (&events[first..last], events[last].turn);
        let battle_turns =
            course.iter().filter(|it| matches!(it.event, Event::Battle(it) if it.war_id == id));
        let battle_turns: Vec<i32> = battle_turns.map(|it| it.turn).collect();
        let impasses = course.iter().filter_map(|it| match it.event {
            Event::TalksBlocked(impasse) if impasse.war_id == id => Some((it.turn, &**impasse)),
            _ => None,
        });
        // Talks were held on the game's last turn too, and failed.
        let after_last = end_turn + i32::from(end.ending == Ending::GameOver);
        let next_turns = impasses.clone().skip(1).map(|(turn, _)| turn).chain([after_last]);
        let spans = impasses.zip(next_turns).map(|((first_turn, impasse), next)| Span {
            first_turn,
            last_turn: next - 1,
            battles: battle_turns.iter().filter(|it| (first_turn..next).contains(it)).count(),
            impasse,
        });
        let is_turning_point = |it: &&Dated| match it.event {
            Event::CityCaptured(it) | Event::CityDestroyed(it) => {
                [declared.civ, declared.target].contains(&it.from)
            }
            Event::NoRoute { civ } => [declared.civ, declared.target].contains(civ),
            _ => false,
        };
        Ok(Self {
            names: &log.names,
            declared,
            end_turn,
            length: i64::from(end_turn) - i64::from(declared.start_turn),
            battles: battle_turns.len(),
            origins: origins(&events[..=first], declared),
            spans: spans.collect(),
            turning_points: course.iter().filter(is_turning_point).copied().collect(),
            end,
        })
    }

    /// Each rule that blocked peace, the one that did so longest first.
    fn summary(&self) -> Option<String> {
        let mut turns = IndexMap::<_, i64>::new();
        for span in &self.spans {
            *turns.entry(blocked(span.impasse.reason)).or_default() +=
                i64::from(span.last_turn - span.first_turn + 1);
        }
        turns.sort_by(|_, a, _, b| b.cmp(a));
        let reasons: Vec<_> = turns
            .iter()
            .map(|(words, &turns)| format!("{words} for {}", counted(turns, "turn")))
            .collect();
        (!reasons.is_empty()).then(|| format!("Peace was blocked because {}.", listed(&reasons)))
    }

    fn tell(&self, Dated { turn, event }: Dated) -> Vec<String> {
        let prose = Prose(self.names);
        match event {
            Event::Demand(it) => vec![prose.request("demands", "of", it)],
            Event::WarPlotted(it) => prose.plot(it),
            Event::Bribe(it) | Event::WarPlea(it) => prose.hiring(it),
            Event::WarDeclared(it) => vec![prose.declaration(turn, it)],
            Event::CityCaptured(it) => vec![prose.conquest("takes", it)],
            Event::CityDestroyed(it) => vec![prose.conquest("destroys", it)],
            Event::NoRoute { civ } => vec![prose.no_route(*civ)],
            _ => Vec::new(),
        }
    }
}

/// The events that led to the declaration with which `events` end.
fn origins<'a>(events: &[Dated<'a>], war: &Declared) -> Vec<Dated<'a>> {
    let (declaration, before) = events.split_last().expect("the declaration is there");
    let pair = [war.civ, war.target];
    let latest = |test: &dyn Fn(&Event) -> bool| before.iter().rposition(|it| test(it.event));
    // A plot is behind it only if the civ has neither dropped that nor acted on it since.
    let plot = latest(&|event| match event {
        Event::WarPlotted(it) => it.civ == war.civ,
        Event::PlotDropped { civ, .. } | Event::WarDeclared(Declared { civ, .. }) => {
            *civ == war.civ
        }
        _ => false,
    });
    let plot = plot
        .filter(|&it| matches!(before[it].event, Event::WarPlotted(it) if it.target == war.target));
    let prompt = latest(&|event| match (war.cause, event) {
        (Cause::RefusedDemand, Event::Demand(it)) => {
            [it.civ, it.partner] == pair && it.refusal.is_some()
        }
        (Cause::Bribe, Event::Bribe(it) | Event::WarPlea(it)) => [it.partner, it.target] == pair,
        (Cause::Pact, Event::WarDeclared(it)) => {
            [it.civ, it.target].contains(&war.target)
                && [Some(it.civ), Some(it.target)].contains(&war.urged_by)
        }
        _ => false,
    });
    let places: BTreeSet<usize> = prompt.into_iter().chain(plot).collect();
    places.into_iter().map(|it| before[it]).chain([*declaration]).collect()
}

fn dated(out: &mut Formatter, turn: i32, lines: &[String]) -> fmt::Result {
    lines.iter().enumerate().try_for_each(|(index, line)| {
        let margin = if index == 0 { format!("Turn {turn:>3}") } else { String::new() };
        writeln!(out, "  {margin:<8}  {line}")
    })
}

impl Display for WarReport<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let (prose, Declared { war_id, kind, start_turn, .. }) =
            (Prose(self.names), *self.declared);
        let sides = [self.declared.civ, self.declared.target].map(|it| self.names.civ(it));
        let [turns, battles] =
            [counted(self.length, "turn"), counted(self.battles as i64, "battle")];
        writeln!(
            out,
            "War {}: {} against {}, {}, turns {start_turn} to {}: {turns} and {battles}.",
            war_id.0,
            sides[0],
            sides[1],
            word(kind),
            self.end_turn
        )?;
        self.summary().iter().try_for_each(|it| writeln!(out, "{it}"))?;
        writeln!(out, "\nWhy it began")?;
        self.origins.iter().try_for_each(|&it| dated(out, it.turn, &self.tell(it)))?;
        let mut turning_points = self.turning_points.iter().peekable();
        for Span { first_turn, last_turn, battles, impasse: it } in &self.spans {
            let stands = it.sides.each_ref().map(|it| it.stand);
            let why = impasse(
                it.reason,
                sides,
                stands,
                first_turn.saturating_sub(start_turn),
                it.best_offer,
            );
            let shifts = it.reason == Blocked::RefusesToTalk
                && it.sides.iter().any(|it| it.policy == PolicyName::WarSuccess);
            let why = if shifts { why + ", which shifts with each side's success" } else { why };
            let turns = if first_turn == last_turn {
                format!("Turn {first_turn}")
            } else {
                format!("Turns {first_turn} to {last_turn}")
            };
            writeln!(
                out,
                "\n{turns}, {}: `{}`",
                counted(*battles as i64, "battle"),
                word(it.reason)
            )?;
            let sides = it.sides.iter().map(|it| prose.side(it) + &prose.thresholds(it));
            dated(
                out,
                *first_turn,
                &[capitalised(&why) + "."].into_iter().chain(sides).collect::<Vec<_>>(),
            )?;
            while let Some(&point) = turning_points.next_if(|it| it.turn <= *last_turn) {
                dated(out, point.turn, &self.tell(point))?;
            }
        }
        writeln!(out, "\nHow it ended: `{}`", word(self.end.ending))?;
        turning_points.try_for_each(|&it| dated(out, it.turn, &self.tell(it)))?;
        let ending = [capitalised(&prose.ending(self.end)) + "."]
            .into_iter()
            .chain(prose.settlement(self.end));
        dated(out, self.end_turn, &ending.collect::<Vec<_>>())
    }
}
