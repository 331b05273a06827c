//! One game's rows, tallied from its events.

use std::sync::Arc;

use super::{CivRow, GameRow, Rows, StepRow, WarRow};
use crate::event::{Agreement, Arm, Event, StepResult, WarEnd};
use crate::ids::{Id, WarId};
use crate::model::combat::Domain;
use crate::replay::Log;
use crate::text::word;
use crate::{Config, Detail, Game};

impl Rows {
    /// Plays a game and keeps nothing but its rows.
    pub fn play(config: &Arc<Config>, seed: u64) -> Self {
        let game = Game::new(config.clone(), seed, Detail::Story);
        Self::new(seed, game.leaders().iter().map(|&it| config[it].name.clone())).play_on(game)
    }

    /// Goes on to the end, from the game's latest events.
    pub(super) fn play_on(mut self, mut game: Game) -> Self {
        let scenario = &game.rules().scenario;
        let governments: Vec<String> = scenario.governments.keys().cloned().collect();
        let religions: Vec<String> = scenario.religions.keys().cloned().collect();
        loop {
            for event in game.events() {
                self.tally(game.turn(), event, &governments, &religions);
            }
            if game.outcome().is_some() {
                return self.sealed(game.hash());
            }
            game.step();
        }
    }

    pub fn from_log(log: &Log) -> Self {
        Self::before(log, i32::MAX).sealed(log.hash)
    }

    /// The tally as `turn` begins.
    pub(super) fn before(log: &Log, turn: i32) -> Self {
        let mut rows = Self::new(log.seed, log.names.civs.iter().cloned());
        for (turn, event) in log.events().take_while(|it| it.0 < turn) {
            rows.tally(turn, event, &log.names.governments, &log.names.religions);
        }
        rows
    }

    fn new(seed: u64, leaders: impl Iterator<Item = String>) -> Self {
        let civs = (1..).zip(leaders).map(|(seat, leader)| CivRow {
            seed,
            seat,
            leader,
            ..CivRow::default()
        });
        let civs: Vec<_> = civs.collect();
        let game = GameRow { seed, seats: civs.len(), ..GameRow::default() };
        Self { game, civs, ..Self::default() }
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
                    (Some(it.start_specials.join("|")).filter(|it| !it.is_empty()), it.landmass);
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
                self.steps.push(StepRow {
                    seed: self.game.seed,
                    step: step.step,
                    action: word(step.action),
                    result: word(step.result),
                    refusal: step.refusal.map(word),
                });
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
                let captor = self.civs.get_mut(conquest.civ.index())?;
                let war = self.wars.get_mut(conquest.war_id.index().checked_sub(1)?)?;
                captor.cities_captured += 1;
                war.cities_captured += 1;
                war.attacker_cities_captured += u32::from(war.attacker == captor.leader);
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
                add(&mut civ.tribute_paid, end.tribute_value);
                payer = Some(civ.leader.clone());
            } else {
                add(&mut civ.tribute_received, end.tribute_value);
            }
        }
        let war = self.war(end.war_id)?;
        (war.end_turn, war.length) = (turn, i64::from(turn) - i64::from(war.start_turn));
        (war.ending, war.payer) = (word(end.ending), payer);
        [war.attacker_losses, war.defender_losses] =
            end.sides.each_ref().map(|it| it.score_terms.raw_losses());
        (war.tribute_value, war.cities_ceded) = (end.tribute_value, end.cities_ceded);
        let lost = end.sides.each_ref().map(|it| it.losses.unit_cost);
        [war.attacker_production_lost, war.defender_production_lost] = lost;
        let was_paid = end.payer == Some(end.sides[1].civ) && end.tribute_value > 0;
        war.fruitless = war.attacker_cities_captured == 0 && !was_paid;
        if war.fruitless {
            let attacker = self.civs.get_mut(end.sides[0].civ.index())?;
            attacker.fruitless_wars += 1;
            add(&mut attacker.production_wasted, lost[0]);
        }
        for (side, lost) in end.sides.iter().zip(lost) {
            add(&mut self.civs.get_mut(side.civ.index())?.production_lost, lost);
        }
        Some(())
    }
}

/// A replay's figures can be anything.
fn add(sum: &mut i64, amount: i64) {
    *sum = sum.saturating_add(amount);
}
