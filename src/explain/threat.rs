//! Who may attack a civ, how likely that is, and what would stop it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;

use rayon::prelude::*;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::design::DesignText;
use super::{AskError, inquire, living_civ, percent};
use crate::event::{Cause, Event};
use crate::finding::Design;
use crate::ids::CivId;
use crate::lab::Estimate;
use crate::replay::prose::attitude;
use crate::replay::{Names, Replay};
use crate::text::{counted, table, word};
use crate::{Detail, Game, Snapshot};

/// How far to look ahead, and how many times.
#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    pub horizon: i32,
    /// Without a number, as many as take about as long as for any other position.
    pub continuations: Option<u32>,
}

/// The turns of cities, units and stacks that all continuations may play between them.
const WORK: usize = 5_000_000;
const CONTINUATIONS: RangeInclusive<usize> = 50..=500;

#[derive(Serialize)]
pub struct ThreatReport<'a> {
    #[serde(skip)]
    names: &'a Names,
    pub turn: i32,
    pub civ: CivId,
    pub horizon: i32,
    pub continuations: u32,
    /// The last turn looked at, which the game's end may bring forward.
    pub last_turn: i32,
    /// The chance that anyone declares war on the civ by then.
    pub declaration: Estimate,
    /// The likeliest to declare first.
    pub rivals: Vec<Threat>,
}

#[derive(Serialize)]
pub struct Threat {
    #[serde(flatten)]
    pub design: Design,
    pub declaration: Estimate,
    /// The share of continuations in which its first declaration has each cause.
    pub causes: BTreeMap<Cause, f64>,
}

impl<'a> ThreatReport<'a> {
    /// The civ is given by leader or by seat. The continuations run on rayon's threads.
    pub fn new(
        replay: &'a Replay,
        turn: i32,
        civ: &str,
        forecast: Forecast,
    ) -> Result<Self, AskError> {
        replay.log.check_turn(turn)?;
        let civ = living_civ(replay, civ, turn)?;
        let (before, findings) = inquire(replay, turn, civ)?;
        let last_turn = (turn - 1).saturating_add(forecast.horizon).min(before.turn_limit());
        let affordable = WORK / (before.pieces() * (last_turn - turn + 1).max(1) as usize);
        let affordable = affordable.clamp(*CONTINUATIONS.start(), *CONTINUATIONS.end()) / 10 * 10;
        let (horizon, continuations) =
            (forecast.horizon, forecast.continuations.unwrap_or(affordable as u32));
        let attackers: Vec<Attackers> = (0..continuations)
            .into_par_iter()
            .map(|nth| {
                let seed = xxh3_64_with_seed(&nth.to_le_bytes(), replay.log.seed);
                attackers(before.clone().reseeded(seed), civ, last_turn)
            })
            .collect();
        let share = |test: &dyn Fn(&Attackers) -> bool| {
            let trials = attackers.len() as f64;
            Estimate::of_trials(
                attackers.iter().filter(|it| test(it)).count() as f64 / trials,
                trials,
            )
        };
        let threat = |design: Design| {
            let causes =
                attackers.iter().filter_map(|it| it.get(&design.civ)).collect::<BTreeSet<_>>();
            let with_share =
                |cause: &Cause| (*cause, share(&|it| it.get(&design.civ) == Some(cause)).share);
            Threat {
                declaration: share(&|it| it.contains_key(&design.civ)),
                causes: causes.into_iter().map(with_share).collect(),
                design,
            }
        };
        let mut rivals: Vec<Threat> = findings.designs.into_iter().map(threat).collect();
        rivals.sort_by(|a, b| {
            let by_chance = b.declaration.share.total_cmp(&a.declaration.share);
            by_chance
                .then(b.design.plot_chance.total_cmp(&a.design.plot_chance))
                .then(a.design.civ.cmp(&b.design.civ))
        });
        let declaration = share(&|it| !it.is_empty());
        Ok(Self {
            names: &replay.log.names,
            turn,
            civ,
            horizon,
            continuations,
            last_turn,
            declaration,
            rivals,
        })
    }
}

/// Those that declare war on a civ in one continuation, and why each first does.
type Attackers = BTreeMap<CivId, Cause>;

fn attackers(from: Snapshot, civ: CivId, last_turn: i32) -> Attackers {
    let (mut game, mut attackers) = (Game::restore(from, Detail::Story), Attackers::new());
    while game.turn() < last_turn && game.outcome().is_none() {
        for event in game.step() {
            if let Event::WarDeclared(war) = event
                && war.target == civ
            {
                attackers.entry(war.civ).or_insert(war.cause);
            }
        }
    }
    attackers
}

fn with_interval(Estimate { share, interval: [low, high] }: Estimate) -> String {
    format!("{:.1}% ({:.1} to {:.1}%)", 100.0 * share, 100.0 * low, 100.0 * high)
}

impl Display for ThreatReport<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Self { names, turn, last_turn, .. } = self;
        let continuations = counted(self.continuations.into(), "continuation");
        let (civ, chance) = (names.civ(self.civ), with_interval(self.declaration));
        writeln!(
            out,
            "Chance of a declaration on {civ} in turns {turn} to {last_turn}: {chance}."
        )?;
        writeln!(
            out,
            "That is from {continuations} of the game with new luck, with a 95% interval.\n"
        )?;
        let texts = || {
            self.rivals
                .iter()
                .map(|it| (it, DesignText { names, design: &it.design, subject: self.civ }))
        };
        let header = [
            "rival",
            "attitude",
            "now",
            "new plot a turn",
            "declares",
            "to be safe from a new plot",
        ];
        let rows = texts().map(|(Threat { design, declaration, .. }, text)| {
            [
                names.civ(design.civ).to_owned(),
                format!("{} {:+}", word(design.mood), design.attitude),
                text.state(),
                percent(design.plot_chance),
                with_interval(*declaration),
                text.remedy().filter(|_| design.ties.war.is_none()).unwrap_or_default(),
            ]
        });
        writeln!(out, "{}", table(header, &[3, 4], rows))?;
        for (Threat { design, causes, .. }, text) in texts() {
            writeln!(
                out,
                "\n{} is {} at {}.",
                names.civ(design.civ),
                word(design.mood),
                attitude(&design.attitude_terms)
            )?;
            if !causes.is_empty() {
                let causes: Vec<_> = causes
                    .iter()
                    .map(|(cause, share)| format!("`{}` {:.1}%", word(cause), 100.0 * share))
                    .collect();
                writeln!(
                    out,
                    "  Its declarations in the continuations, by cause: {}.",
                    causes.join(", ")
                )?;
            }
            text.plotting().iter().try_for_each(|it| writeln!(out, "  {it}"))?;
        }
        Ok(())
    }
}
