//! Where two recorded games part, from the files alone.

use std::fmt::{self, Display, Formatter};

use serde::Serialize;
use serde_json::{Value as Json, json};

use super::prose::Prose;
use super::{Log, Replay};
use crate::difference::{Difference, differences};
use crate::event::Event;

/// The most differences of one kind that the text lists.
const LISTED: usize = 8;

/// Each pair has the first game's part, and then the second's.
#[derive(Debug, Serialize)]
pub struct Diff {
    /// Every turn has the same state and the same events.
    pub same: bool,
    /// The first on which the states differ, or else the events.
    pub turn: Option<i32>,
    pub states_differ: bool,
    /// In the seed, the build, the forks and the scenario.
    pub setup: Vec<Difference>,
    /// The first event that differs, from that turn on.
    pub event: Option<Parting>,
    /// The first plot, declaration, conquest, peace or victory that only one of them has.
    pub war: Option<Parting>,
    pub results: [String; 2],
}

#[derive(Debug, Serialize)]
pub struct Parting {
    pub turn: i32,
    /// Null for a game that has no such event.
    pub events: [Json; 2],
    pub captions: [Option<String>; 2],
    /// Where both events are of one kind.
    pub fields: Vec<Difference>,
}

type Kind = fn(&Event) -> bool;

fn is_told(event: &Event) -> bool {
    !event.is_picture() && !matches!(event, Event::Forked(_))
}

fn is_a_turning_point(event: &Event) -> bool {
    matches!(
        event,
        Event::WarPlotted(_)
            | Event::WarDeclared(_)
            | Event::CityCaptured(_)
            | Event::CityDestroyed(_)
            | Event::Peace(_)
            | Event::WarEnded(_)
            | Event::GameOver(_)
    )
}

impl Diff {
    pub fn between(games: [&Replay; 2]) -> Self {
        let logs = games.map(|it| &it.log);
        let turns = 0..logs[0].turns.len().max(logs[1].turns.len());
        let state_turn =
            turns.clone().find(|&it| games[0].hashes.get(it) != games[1].hashes.get(it));
        let first_event = |turn| {
            [is_told as Kind, Event::is_picture]
                .into_iter()
                .find_map(|kind| Parting::on(logs, turn, kind, |it| it.0))
        };
        let event = (state_turn.unwrap_or(0)..turns.end).find_map(first_event);
        let war = turns
            .into_iter()
            .find_map(|it| Parting::on(logs, it, is_a_turning_point, |it| it.1.into()));
        let turn = state_turn.map(|it| it as i32).or(event.as_ref().map(|it| it.turn));
        let [first, second] = games.map(setup);
        Self {
            same: turn.is_none(),
            turn,
            states_differ: state_turn.is_some(),
            setup: first.iter().zip(&second).flat_map(|(a, b)| differences(a, b)).collect(),
            event,
            war,
            results: logs.map(Log::result),
        }
    }
}

fn setup(replay: &Replay) -> [Json; 2] {
    let forks = replay.log.forks().into_iter().map(|(turn, it)| format!("turn {turn}: {it}"));
    let forks = forks.reduce(|all, it| format!("{all}; {it}"));
    [json!({ "seed": replay.log.seed, "build": replay.build, "forks": forks }), replay.scenario()]
}

/// An event with names in place of its ids, which other rules number otherwise, and its headline.
type Described = (Json, Option<String>);

impl Parting {
    /// The first place at which one turn's events of a kind differ in some `aspect`.
    fn on(logs: [&Log; 2], turn: usize, kind: Kind, aspect: fn(Described) -> Json) -> Option<Self> {
        let events =
            logs.map(|log| log.turns.get(turn).into_iter().flatten().filter(|it| kind(it)));
        if logs[0].names == logs[1].names && events[0].clone().eq(events[1].clone()) {
            return None;
        }
        let [first, second] = [0, 1].map(|game| {
            let (names, turn) = (&logs[game].names, turn as i32);
            let describe =
                |it| (names.describe(turn, it), Prose(names).caption(turn, it).into_iter().next());
            events[game].clone().map(describe).collect::<Vec<Described>>()
        });
        let aspects =
            [&first, &second].map(|it| it.iter().cloned().map(aspect).collect::<Vec<_>>());
        let place = (0..first.len().max(second.len()))
            .find(|&it| aspects[0].get(it) != aspects[1].get(it))?;
        // An event that only one game has would otherwise be paired with an unrelated one.
        let comes_later = |own: usize| {
            aspects[own]
                .get(place)
                .is_some_and(|it| aspects[1 - own].iter().skip(place + 1).any(|later| later == it))
        };
        let skipped = (0..2).find(|&it| comes_later(it));
        let [(a, a_caption), (b, b_caption)] = [(0, first), (1, second)].map(|(game, all)| {
            all.into_iter().nth(place).filter(|_| skipped != Some(game)).unwrap_or_default()
        });
        let fields = if a["event"] == b["event"] { differences(&a, &b) } else { Vec::new() };
        Some(Self { turn: turn as i32, events: [a, b], captions: [a_caption, b_caption], fields })
    }

    fn write(&self, out: &mut Formatter, title: &str, with_fields: bool) -> fmt::Result {
        writeln!(out, "\n{title}, on turn {}:", self.turn)?;
        for ((name, event), caption) in
            ["first: ", "second:"].iter().zip(&self.events).zip(&self.captions)
        {
            match event["event"].as_str() {
                Some(kind) => writeln!(
                    out,
                    "  {name} `{kind}` {}",
                    caption.as_deref().unwrap_or("(a part of the picture)")
                )?,
                None => writeln!(out, "  {name} no such event")?,
            }
        }
        if with_fields { list(out, &self.fields) } else { Ok(()) }
    }
}

fn list(out: &mut Formatter, all: &[Difference]) -> fmt::Result {
    for Difference { key, own, other } in all.iter().take(LISTED) {
        writeln!(out, "  {key}: {own:.100} in the first, {other:.100} in the second")?;
    }
    match all.len().saturating_sub(LISTED) {
        0 => Ok(()),
        more => writeln!(out, "  and {more} more, which --json lists"),
    }
}

impl Display for Diff {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match (self.turn, self.states_differ) {
            (None, _) => writeln!(out, "The games are the same, in every turn and event.")?,
            (Some(turn), true) => writeln!(out, "The games part on turn {turn}.")?,
            (Some(turn), false) => writeln!(
                out,
                "The games take the same course, but their events give other names or figures \
                 from turn {turn}."
            )?,
        }
        if !self.setup.is_empty() {
            writeln!(out, "\nHow they were set up:")?;
            list(out, &self.setup)?;
        }
        self.event.iter().try_for_each(|it| it.write(out, "The first event that differs", true))?;
        let is_news = |war: &&Parting| self.event.as_ref().is_none_or(|it| it.events != war.events);
        self.war
            .iter()
            .filter(is_news)
            .try_for_each(|it| it.write(out, "Their wars first differ", false))?;
        match &self.results {
            [first, second] if first == second => writeln!(out, "\nIn both, {first}."),
            [first, second] => writeln!(out, "\nIn the first, {first}. In the second, {second}."),
        }
    }
}
