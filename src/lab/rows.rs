//! One game's rows in the three result tables, tallied from its events.

use std::sync::Arc;

use serde::Serialize;

use crate::event::{Agreement, Arm, Event, Scripted, StepResult, WarEnd};
use crate::ids::{Id, WarId};
use crate::model::combat::Domain;
use crate::replay::Log;
use crate::text::word;
use crate::{Config, Detail, Game};

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct GameRow {
    pub seed: u64,
    pub turns: i32,
    pub winner: String,
    pub victory: String,
    pub wars: u32,
    pub battles: u32,
    pub cities_captured: u32,
    pub city_turns: u64,
    pub unit_turns: u64,
    pub hash: String,
    pub plots: u32,
    pub cities_destroyed: u32,
    pub disorder_turns: u64,
    pub cities_founded_overseas: u32,
    pub landings: u32,
    pub cities_captured_from_sea: u32,
    pub sea_battles: u32,
    pub air_battles: u32,
    pub missile_battles: u32,
    pub paradrops: u32,
    pub nuclear_strikes: u32,
    pub resource_deals: u32,
    pub tech_trades: u32,
    pub unit_gifts: u32,
    pub open_borders: u32,
    pub pacts: u32,
    pub demands: u32,
    pub demands_refused: u32,
    pub bribes: u32,
    pub script_done: u32,
    pub script_short: u32,
    pub script_failed: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct CivRow {
    pub seed: u64,
    pub seat: usize,
    pub leader: String,
    pub won: bool,
    pub score: i64,
    pub eliminated_turn: Option<i32>,
    pub wars_declared: u32,
    pub wars_suffered: u32,
    pub tribute_paid: i64,
    pub tribute_received: i64,
    pub plots: u32,
    pub cities_captured: u32,
    pub cities: i32,
    pub population: i32,
    pub techs: i32,
    pub strategy: Option<String>,
    pub difficulty: Option<String>,
    pub start_value: i32,
    pub start_specials: usize,
    pub start_special_names: String,
    pub government: String,
    pub revolutions: u32,
    pub disorder_turns: u64,
    pub celebration_turns: u64,
    pub landmass: u32,
    pub peace_policy: String,
    pub religion: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct WarRow {
    pub seed: u64,
    pub war_id: u32,
    pub attacker: String,
    pub defender: String,
    pub kind: String,
    pub cause: String,
    pub start_turn: i32,
    pub end_turn: i32,
    pub length: i64,
    pub ending: String,
    pub battles: u32,
    pub cities_captured: u32,
    pub attacker_losses: i64,
    pub defender_losses: i64,
    pub tribute_value: i64,
    pub defender_already_at_war: bool,
    pub payer: Option<String>,
    pub cities_ceded: i32,
    pub cities_destroyed: u32,
    pub landings: u32,
    pub urged_by: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Rows {
    #[serde(flatten)]
    pub game: GameRow,
    pub civs: Vec<CivRow>,
    #[serde(rename = "war_list")]
    pub wars: Vec<WarRow>,
    /// For the summary. The tables only count them.
    #[serde(skip)]
    pub steps: Vec<Scripted>,
}

impl Rows {
    /// Plays a game and keeps nothing but its rows.
    pub fn play(config: &Arc<Config>, seed: u64) -> Self {
        let mut game = Game::new(config.clone(), seed, Detail::Story);
        let mut rows = Self::new(seed, game.leaders().iter().map(|&it| config[it].name.clone()));
        let governments: Vec<String> = config.scenario.governments.keys().cloned().collect();
        let religions: Vec<String> = config.scenario.religions.keys().cloned().collect();
        loop {
            for event in game.events() {
                rows.tally(game.turn(), event, &governments, &religions);
            }
            if game.outcome().is_some() {
                return rows.sealed(game.hash());
            }
            game.step();
        }
    }

    pub fn from_log(log: &Log) -> Self {
        let mut rows = Self::new(log.seed, log.names.civs.iter().cloned());
        for (turn, event) in log.events() {
            rows.tally(turn, event, &log.names.governments, &log.names.religions);
        }
        rows.sealed(log.hash)
    }

    fn new(seed: u64, leaders: impl Iterator<Item = String>) -> Self {
        let civs = (1..).zip(leaders).map(|(seat, leader)| CivRow {
            seed,
            seat,
            leader,
            ..CivRow::default()
        });
        Self {
            game: GameRow { seed, ..GameRow::default() },
            civs: civs.collect(),
            wars: Vec::new(),
            steps: Vec::new(),
        }
    }

    fn sealed(mut self, hash: u64) -> Self {
        self.game.hash = format!("{hash:016x}");
        self
    }

    /// `None` where an event refers to a civ or a war that the game does not have.
    fn tally(
        &mut self,
        turn: i32,
        event: &Event,
        governments: &[String],
        religions: &[String],
    ) -> Option<()> {
        match event {
            Event::Seated(it) => {
                let row = self.civs.get_mut(it.civ.index())?;
                (row.strategy, row.difficulty) = (it.strategy.clone(), it.difficulty.clone());
                row.peace_policy = word(it.peace_policy);
                (row.start_value, row.start_specials) = (it.start_value, it.start_specials.len());
                (row.start_special_names, row.landmass) =
                    (it.start_specials.join("|"), it.landmass);
            }
            Event::Revolution { civ, .. } => self.civs.get_mut(civ.index())?.revolutions += 1,
            Event::ReligionAdopted { civ, religion } => {
                self.civs.get_mut(civ.index())?.religion = religions.get(religion.index()).cloned();
            }
            Event::Trade(deal) | Event::Gift(deal) => {
                let ways = [&deal.gives, &deal.gets];
                self.game.resource_deals +=
                    u32::from(ways.iter().any(|it| !it.resources.is_empty()));
                self.game.tech_trades += u32::from(ways.iter().any(|it| !it.techs.is_empty()));
                self.game.unit_gifts += u32::from(ways.iter().any(|it| !it.units.is_empty()));
            }
            Event::Agreement { kind, in_force: true, .. } => match kind {
                Agreement::OpenBorders => self.game.open_borders += 1,
                Agreement::Pact => self.game.pacts += 1,
            },
            Event::Demand(deal) => {
                self.game.demands += 1;
                self.game.demands_refused += u32::from(deal.refusal.is_some());
            }
            Event::Bribe(_) => self.game.bribes += 1,
            Event::Scripted(step) => {
                match step.result {
                    StepResult::Done => self.game.script_done += 1,
                    StepResult::Short => self.game.script_short += 1,
                    StepResult::Failed => self.game.script_failed += 1,
                }
                self.steps.push(*step);
            }
            Event::WarPlotted(plot) => {
                self.game.plots += 1;
                self.civs.get_mut(plot.civ.index())?.plots += 1;
            }
            Event::WarDeclared(war) => {
                self.game.wars += 1;
                self.civs.get_mut(war.civ.index())?.wars_declared += 1;
                self.civs.get_mut(war.target.index())?.wars_suffered += 1;
                self.wars.push(WarRow {
                    seed: self.game.seed,
                    war_id: war.war_id.0,
                    attacker: self.civs[war.civ.index()].leader.clone(),
                    defender: self.civs[war.target.index()].leader.clone(),
                    kind: word(war.kind),
                    cause: word(war.cause),
                    start_turn: war.start_turn,
                    defender_already_at_war: war.target_already_at_war,
                    urged_by: war
                        .urged_by
                        .and_then(|it| Some(self.civs.get(it.index())?.leader.clone())),
                    ..WarRow::default()
                });
            }
            Event::Battle(battle) => {
                self.game.battles += 1;
                match battle.arm {
                    Arm::Land => {}
                    Arm::Sea => self.game.sea_battles += 1,
                    Arm::Air => self.game.air_battles += 1,
                    Arm::Missile => self.game.missile_battles += 1,
                }
                self.war(battle.war_id)?.battles += 1;
            }
            Event::CityFounded { overseas: true, .. } => self.game.cities_founded_overseas += 1,
            Event::Landing { war_id, .. } => {
                self.game.landings += 1;
                self.war(*war_id)?.landings += 1;
            }
            Event::Paradrop { .. } => self.game.paradrops += 1,
            Event::NuclearStrike(_) => self.game.nuclear_strikes += 1,
            Event::CityCaptured(conquest) => {
                self.game.cities_captured += 1;
                self.game.cities_captured_from_sea += u32::from(conquest.by == Domain::Sea);
                self.civs.get_mut(conquest.civ.index())?.cities_captured += 1;
                self.war(conquest.war_id)?.cities_captured += 1;
            }
            Event::CityDestroyed(conquest) => {
                self.game.cities_destroyed += 1;
                self.war(conquest.war_id)?.cities_destroyed += 1;
            }
            Event::Peace(end) | Event::WarEnded(end) => self.end_war(turn, end)?,
            Event::Eliminated { civ } => {
                self.civs.get_mut(civ.index())?.eliminated_turn = Some(turn)
            }
            Event::GameOver(over) => {
                for (row, it) in self.civs.iter_mut().zip(&over.civs) {
                    (row.won, row.score) = (it.civ == over.winner, it.score);
                    (row.cities, row.population, row.techs) = (it.cities, it.population, it.techs);
                    (row.disorder_turns, row.celebration_turns) =
                        (it.disorder_turns, it.celebration_turns);
                    row.government = governments.get(it.government.index())?.clone();
                    self.game.disorder_turns =
                        self.game.disorder_turns.saturating_add(it.disorder_turns);
                }
                self.game.winner = self.civs.get(over.winner.index())?.leader.clone();
                (self.game.turns, self.game.victory) = (turn, word(over.victory));
                (self.game.city_turns, self.game.unit_turns) = (over.city_turns, over.unit_turns);
            }
            _ => {}
        }
        Some(())
    }

    fn war(&mut self, id: WarId) -> Option<&mut WarRow> {
        self.wars.get_mut(id.index().checked_sub(1)?)
    }

    fn end_war(&mut self, turn: i32, end: &WarEnd) -> Option<()> {
        let mut payer = None;
        for side in end.sides.iter().filter(|_| end.payer.is_some()) {
            let civ = self.civs.get_mut(side.civ.index())?;
            if end.payer == Some(side.civ) {
                civ.tribute_paid += end.tribute_value;
                payer = Some(civ.leader.clone());
            } else {
                civ.tribute_received += end.tribute_value;
            }
        }
        let war = self.war(end.war_id)?;
        (war.end_turn, war.length) = (turn, i64::from(turn) - i64::from(war.start_turn));
        (war.ending, war.payer) = (word(end.ending), payer);
        [war.attacker_losses, war.defender_losses] =
            end.sides.each_ref().map(|it| it.score_terms.raw_losses());
        (war.tribute_value, war.cities_ceded) = (end.tribute_value, end.cities_ceded);
        Some(())
    }
}
