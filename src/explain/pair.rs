//! What one civ makes of another on one turn.

use std::fmt::{self, Display, Formatter};

use serde::Serialize;

use super::design::DesignText;
use super::{AskError, describe_talks, inquire, living_civ, misfit};
use crate::event::Event;
use crate::finding::{Design, WarFinding};
use crate::ids::CivId;
use crate::replay::prose::Prose;
use crate::replay::{Names, Replay};
use crate::text::{counted, word};

/// A civ's attitude toward another, its gates to a plot on it, and their talks if they are at war.
#[derive(Serialize)]
pub struct PairReport<'a> {
    #[serde(skip)]
    names: &'a Names,
    pub turn: i32,
    pub about: CivId,
    #[serde(flatten)]
    pub design: Design,
    pub war: Option<WarFinding>,
    /// What it did about the other on this turn.
    #[serde(skip)]
    deeds: Vec<String>,
}

impl<'a> PairReport<'a> {
    /// Civs are given by leader or by seat.
    pub fn new(replay: &'a Replay, turn: i32, civ: &str, about: &str) -> Result<Self, AskError> {
        replay.log.check_turn(turn)?;
        let (names, [civ, about]) =
            (&replay.log.names, [living_civ(replay, civ, turn)?, living_civ(replay, about, turn)?]);
        if civ == about {
            return Err(misfit(
                format!("{} is on both sides", names.civ(civ)),
                "name two different leaders",
            ));
        }
        let (_, findings) = inquire(replay, turn, about)?;
        let design = findings.designs.into_iter().find(|it| it.civ == civ).ok_or_else(|| {
            misfit(
                "the replay's events do not fit its game".to_owned(),
                "`casus replay verify` names the turn",
            )
        })?;
        let (prose, pair) = (Prose(names), [civ, about]);
        let headline = |event| prose.caption(turn, event).into_iter().next();
        let deeds = replay.log.turns[turn as usize].iter().filter_map(|event| match event {
            Event::WarPlotted(it) if [it.civ, it.target] == pair => headline(event),
            Event::Demand(it) if [it.civ, it.partner] == pair => headline(event),
            Event::WarDeclared(it) if [it.civ, it.target] == pair => headline(event),
            Event::WarEnded(it) if it.sides.iter().all(|it| pair.contains(&it.civ)) => {
                Some(format!("War {} ends: {}.", it.war_id.0, prose.ending(it)))
            }
            _ => None,
        });
        let war = findings.wars.into_iter().find(|it| it.civs.contains(&civ));
        Ok(Self { names, turn, about, design, war, deeds: deeds.collect() })
    }
}

impl Display for PairReport<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Self { names, design, turn, .. } = self;
        let (civ, about) = (names.civ(design.civ), names.civ(self.about));
        let text = DesignText { names, design, subject: self.about };
        writeln!(
            out,
            "Turn {turn}: {civ} is {} toward {about}, at {:+}.",
            word(design.mood),
            design.attitude
        )?;
        for (name, value) in design.attitude_terms.terms().into_iter().filter(|(_, it)| *it != 0) {
            writeln!(out, "  {value:>+4}  {name}")?;
        }
        writeln!(out, "  {}\n\nWould it plot on {about}?", text.ties())?;
        text.plotting().iter().try_for_each(|it| writeln!(out, "  {it}"))?;
        self.deeds.iter().try_for_each(|it| writeln!(out, "  On this turn: {it}"))?;
        if let Some(WarFinding { war_id, civs, reading }) = &self.war {
            let sides = civs.map(|it| names.civ(it));
            let age = counted(reading.turns.into(), "turn");
            writeln!(out, "\nWar {}, which {} declared, is {age} old.", war_id.0, sides[0])?;
            describe_talks(reading, sides).iter().try_for_each(|it| writeln!(out, "  {it}"))?;
        }
        Ok(())
    }
}
