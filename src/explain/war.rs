//! One war from its cause to its end, from a replay's events alone.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display, Formatter};

use indexmap::IndexMap;
use serde::Serialize;

use super::talks::impasse;
use super::{AskError, misfit};
use crate::event::{Cause, Declared, Event, Impasse, WarEnd};
use crate::ids::WarId;
use crate::model::peace::PolicyName;
use crate::model::talks::{Blocked, Ending};
use crate::replay::prose::{Prose, blocked, dated};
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
        let wars = Self::all(log);
        let help = match wars.len() {
            0 => "no war was declared in it".to_owned(),
            wars => format!("give one from 1 to {wars}; `casus replay show` tells them"),
        };
        let found = wars.into_iter().find(|it| it.declared.war_id == WarId(id));
        found.ok_or_else(|| misfit(format!("this game has no war {id}"), help))
    }

    /// In the order that they were declared.
    pub fn all(log: &'a Log) -> Vec<Self> {
        let told = log.events().filter(|(_, it)| !it.is_picture());
        let events: Vec<_> = told.map(|(turn, event)| Dated { turn, event }).collect();
        let (mut begun, mut wars) = (BTreeMap::new(), BTreeMap::new());
        for (place, it) in events.iter().enumerate() {
            match it.event {
                Event::WarDeclared(war) => _ = begun.insert(war.war_id, (place, war)),
                Event::Peace(end) | Event::WarEnded(end) => {
                    let report = |start| {
                        (end.war_id, Self::between(&log.names, &events, start, (place, end)))
                    };
                    wars.extend(begun.remove(&end.war_id).map(report));
                }
                _ => {}
            }
        }
        wars.into_values().collect()
    }

    /// The declaration and the end each come with their place in `events`.
    fn between(
        names: &'a Names,
        events: &[Dated<'a>],
        (first, declared): (usize, &'a Declared),
        (last, end): (usize, &'a WarEnd),
    ) -> Self {
        let id = declared.war_id;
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
        Self {
            names,
            declared,
            end_turn,
            length: i64::from(end_turn) - i64::from(declared.start_turn),
            battles: battle_turns.len(),
            origins: origins(&events[..=first], declared),
            spans: spans.collect(),
            turning_points: course.iter().filter(is_turning_point).copied().collect(),
            end,
        }
    }

    /// Each rule that blocked peace, the one that did so longest first.
    pub fn summary(&self) -> Option<String> {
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

    pub fn tell(&self, Dated { turn, event }: Dated) -> Vec<String> {
        Prose(self.names).caption(turn, event)
    }

    /// The rule that blocked peace in a span, and then how each side stood.
    pub fn tell_span(&self, Span { first_turn, impasse: it, .. }: &Span) -> Vec<String> {
        let (prose, stands) = (Prose(self.names), it.sides.each_ref().map(|it| it.stand));
        let turns = first_turn.saturating_sub(self.declared.start_turn);
        let why = impasse(it.reason, self.sides(), stands, turns, it.best_offer);
        let shifts = it.reason == Blocked::RefusesToTalk
            && it.sides.iter().any(|it| it.policy == PolicyName::WarSuccess);
        let why = if shifts { why + ", which shifts with each side's success" } else { why };
        let sides = it.sides.iter().map(|it| prose.side(it) + &prose.thresholds(it));
        [capitalised(&why) + "."].into_iter().chain(sides).collect()
    }

    /// How it ended, and on what terms.
    pub fn tell_end(&self) -> Vec<String> {
        let prose = Prose(self.names);
        [capitalised(&prose.ending(self.end)) + "."]
            .into_iter()
            .chain(prose.settlement(self.end))
            .collect()
    }

    fn sides(&self) -> [&str; 2] {
        [self.declared.civ, self.declared.target].map(|it| self.names.civ(it))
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
    let prompts = |event: &Event| match (war.cause, event) {
        (Cause::RefusedDemand, Event::Demand(it)) => {
            [it.civ, it.partner] == pair && it.refusal.is_some()
        }
        (Cause::Bribe, Event::Bribe(it) | Event::WarPlea(it)) => [it.partner, it.target] == pair,
        (Cause::Pact, Event::WarDeclared(it)) => {
            [it.civ, it.target].contains(&war.target)
                && [Some(it.civ), Some(it.target)].contains(&war.urged_by)
        }
        _ => false,
    };
    let is_prompted = matches!(war.cause, Cause::RefusedDemand | Cause::Bribe | Cause::Pact);
    let prompt = is_prompted.then(|| latest(&prompts)).flatten();
    let places: BTreeSet<usize> = prompt.into_iter().chain(plot).collect();
    places.into_iter().map(|it| before[it]).chain([*declaration]).collect()
}

impl Display for WarReport<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let (sides, Declared { war_id, kind, start_turn, .. }) = (self.sides(), *self.declared);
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
        self.origins.iter().try_for_each(|&it| dated(out, "  ", it.turn, &self.tell(it)))?;
        let mut turning_points = self.turning_points.iter().peekable();
        for span @ Span { first_turn, last_turn, battles, impasse: it } in &self.spans {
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
            dated(out, "  ", *first_turn, &self.tell_span(span))?;
            while let Some(&point) = turning_points.next_if(|it| it.turn <= *last_turn) {
                dated(out, "  ", point.turn, &self.tell(point))?;
            }
        }
        writeln!(out, "\nHow it ended: `{}`", word(self.end.ending))?;
        turning_points.try_for_each(|&it| dated(out, "  ", it.turn, &self.tell(it)))?;
        dated(out, "  ", self.end_turn, &self.tell_end())
    }
}
