//! How a game stands between two turns, from its events alone.

mod text;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Serialize, Serializer};

use super::{Log, Names, NoSuchTurn};
use crate::event::{Agreement, Cause, Declared, Event, Figures, Legend, MapPicture, Position};
use crate::ids::{CityId, CivId, GovernmentId, Id, ReligionId, UnitKindId, WarId};
use crate::model::government::Rates;
use crate::model::happiness::Order;
use crate::model::plotting::WarKind;
use crate::model::talks::{Blocked, Ending};

#[derive(Serialize)]
pub struct State<'a> {
    #[serde(skip)]
    log: &'a Log,
    /// The turn that is about to be played. After the last, the game is over.
    pub turn: i32,
    pub runaway: Option<CivId>,
    /// By seat.
    pub civs: Vec<CivState>,
    #[serde(serialize_with = "as_list")]
    pub wars: BTreeMap<WarId, WarState<'a>>,
    #[serde(serialize_with = "as_list")]
    pub cities: BTreeMap<CityId, CityState>,
    #[serde(serialize_with = "as_list")]
    pub stacks: BTreeMap<Position, StackState>,
    #[serde(skip)]
    pub owners: BTreeMap<Position, CivId>,
    #[serde(skip)]
    pub legend: Option<&'a Legend>,
    #[serde(skip)]
    pub map: Option<&'a MapPicture>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct CivState {
    pub leader: String,
    pub seat: usize,
    pub eliminated_turn: Option<i32>,
    pub score: i64,
    pub power: i64,
    pub cities: i64,
    pub population: i64,
    pub units: i64,
    pub land: i64,
    pub techs: usize,
    pub government: GovernmentId,
    pub religion: Option<ReligionId>,
    pub rates: Rates,
    pub plot: Option<PlotState>,
    pub enemies: BTreeSet<CivId>,
    pub allies: BTreeSet<CivId>,
    pub open_borders: BTreeSet<CivId>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct PlotState {
    pub target: CivId,
    pub kind: WarKind,
    pub cause: Cause,
    pub since: i32,
}

#[derive(Clone, Debug, Serialize)]
pub struct WarState<'a> {
    #[serde(flatten)]
    pub declared: &'a Declared,
    pub battles: u64,
    /// The attacker's first, as the latest talks saw them.
    pub scores: Option<[i64; 2]>,
    pub figures: Option<&'a [Figures; 2]>,
    pub blocked: Option<Blocked>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct CityState {
    pub city: CityId,
    pub owner: CivId,
    pub at: Position,
    pub size: i32,
    pub walls: bool,
    pub capital: bool,
    pub religion: Option<ReligionId>,
    pub order: Order,
}

/// All the units on one tile.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct StackState {
    pub at: Position,
    pub owner: CivId,
    pub units: i32,
    pub lead: UnitKindId,
}

fn as_list<S: Serializer>(
    rows: &BTreeMap<impl Ord, impl Serialize>,
    out: S,
) -> Result<S::Ok, S::Error> {
    out.collect_seq(rows.values())
}

fn set_membership(set: &mut BTreeSet<CivId>, civ: CivId, is_member: bool) {
    match is_member {
        true => set.insert(civ),
        false => set.remove(&civ),
    };
}

impl<'a> State<'a> {
    /// Before the set-up.
    pub fn blank(log: &'a Log) -> Self {
        let civ = |(seat, leader): (usize, &String)| CivState {
            leader: leader.clone(),
            seat,
            ..CivState::default()
        };
        Self {
            log,
            turn: 0,
            runaway: None,
            civs: (1..).zip(&log.names.civs).map(civ).collect(),
            wars: BTreeMap::new(),
            cities: BTreeMap::new(),
            stacks: BTreeMap::new(),
            owners: BTreeMap::new(),
            legend: None,
            map: None,
        }
    }

    /// What the decisions of `turn` saw. The turn after the last gives the game's end.
    pub fn before(log: &'a Log, turn: i32) -> Result<Self, NoSuchTurn> {
        NoSuchTurn::check(turn, log.last_turn() + 1)?;
        let mut state = Self::blank(log);
        (0..turn).for_each(|_| state.advance());
        Ok(state)
    }

    pub fn names(&self) -> &'a Names {
        &self.log.names
    }

    /// Where a tile is in the map's lists.
    pub fn place(&self, at: Position) -> Option<usize> {
        self.map?.place(at)
    }

    /// Takes in the events of one more turn.
    pub fn advance(&mut self) {
        for event in self.log.turns.get(self.turn as usize).into_iter().flatten() {
            self.follow_civs(event);
            self.follow_wars(event);
            self.follow_map(event);
        }
        self.turn += 1;
        self.count();
    }

    // Each of these gives `None` where a file refers to something that its game does not have.

    fn civ(&mut self, id: CivId) -> Option<&mut CivState> {
        self.civs.get_mut(id.index())
    }

    fn follow_civs(&mut self, event: &Event) -> Option<()> {
        match *event {
            Event::Seated(ref it) => {
                let civ = self.civ(it.civ)?;
                (civ.government, civ.techs) = (it.government, it.techs.len());
            }
            Event::TechLearned { civ, .. } => self.civ(civ)?.techs += 1,
            Event::GovernmentAdopted { civ, government } => self.civ(civ)?.government = government,
            Event::ReligionAdopted { civ, religion } => self.civ(civ)?.religion = Some(religion),
            Event::Rates { civ, rates } => self.civ(civ)?.rates = rates,
            Event::Runaway { civ } => self.runaway = civ,
            Event::Agreement { civ, partner, kind, in_force } => {
                for (own, other) in [(civ, partner), (partner, civ)] {
                    let own = self.civ(own)?;
                    let partners = match kind {
                        Agreement::OpenBorders => &mut own.open_borders,
                        Agreement::Pact => &mut own.allies,
                    };
                    set_membership(partners, other, in_force);
                }
            }
            Event::Eliminated { civ } => {
                let (turn, civ) = (self.turn, self.civ(civ)?);
                (civ.eliminated_turn, civ.plot) = (Some(turn), None);
            }
            Event::Standings(ref it) => {
                for (civ, (&score, &power)) in
                    self.civs.iter_mut().zip(it.score.iter().zip(&it.power))
                {
                    (civ.score, civ.power) = (score, power);
                }
            }
            _ => {}
        }
        Some(())
    }

    fn follow_wars(&mut self, event: &'a Event) -> Option<()> {
        match event {
            Event::WarPlotted(it) => {
                let plot = PlotState {
                    target: it.target,
                    kind: it.kind,
                    cause: it.cause,
                    since: self.turn,
                };
                self.civ(it.civ)?.plot = Some(plot);
            }
            Event::PlotDropped { civ, .. } => self.civ(*civ)?.plot = None,
            Event::WarDeclared(declared) => {
                self.civ(declared.civ)?.plot = None;
                let war =
                    WarState { declared, battles: 0, scores: None, figures: None, blocked: None };
                self.wars.insert(declared.war_id, war);
                self.set_enmity([declared.civ, declared.target], true)?;
            }
            Event::Battle(it) => self.wars.get_mut(&it.war_id)?.battles += 1,
            Event::WarScore { war_id, scores, figures } => {
                let war = self.wars.get_mut(war_id)?;
                (war.scores, war.figures) = (Some(*scores), Some(&**figures));
            }
            Event::TalksBlocked(it) => self.wars.get_mut(&it.war_id)?.blocked = Some(it.reason),
            Event::Peace(end) | Event::WarEnded(end) if end.ending != Ending::GameOver => {
                self.wars.remove(&end.war_id);
                self.set_enmity(end.sides.each_ref().map(|it| it.civ), false)?;
            }
            _ => {}
        }
        Some(())
    }

    fn set_enmity(&mut self, [a, b]: [CivId; 2], at_war: bool) -> Option<()> {
        set_membership(&mut self.civ(a)?.enemies, b, at_war);
        set_membership(&mut self.civ(b)?.enemies, a, at_war);
        Some(())
    }

    fn follow_map(&mut self, event: &'a Event) -> Option<()> {
        match *event {
            Event::Legend(ref legend) => self.legend = Some(legend),
            Event::Map(ref map) => self.map = Some(map),
            Event::CityFounded { civ: owner, city, at, .. } => {
                let (size, walls, capital, religion, order) = (1, false, false, None, Order::Calm);
                self.cities.insert(
                    city,
                    CityState { city, owner, at, size, walls, capital, religion, order },
                );
            }
            Event::CityCaptured(it) => self.hand_over(it.city)?,
            Event::Peace(ref it) => it.cities.iter().try_for_each(|&city| self.hand_over(city))?,
            Event::CityDestroyed(it) => _ = self.cities.remove(&it.city),
            Event::CityOrder { city, order, .. } => self.cities.get_mut(&city)?.order = order,
            Event::ReligionFounded { city, religion, .. }
            | Event::ReligionSpread { city, religion, .. } => {
                self.cities.get_mut(&city)?.religion = Some(religion);
            }
            Event::Cities(ref it) => {
                for (place, city) in it.city.iter().enumerate() {
                    let city = self.cities.get_mut(city)?;
                    (city.owner, city.size) = (*it.owner.get(place)?, *it.size.get(place)?);
                    (city.walls, city.capital) = (*it.walls.get(place)?, *it.capital.get(place)?);
                }
            }
            Event::Stacks(ref it) => {
                it.vacated.iter().for_each(|at| _ = self.stacks.remove(at));
                for (((&at, &owner), &units), &lead) in
                    it.at.iter().zip(&it.owner).zip(&it.units).zip(&it.lead)
                {
                    self.stacks.insert(at, StackState { at, owner, units, lead });
                }
            }
            Event::Borders(ref it) => {
                it.at.iter().zip(&it.owner).try_for_each(|(&at, &owner)| self.claim(at, owner))?;
            }
            _ => {}
        }
        Some(())
    }

    /// The turn's picture gives the new owner.
    fn hand_over(&mut self, city: CityId) -> Option<()> {
        self.cities.get_mut(&city).map(|it| it.order = Order::Calm)
    }

    fn claim(&mut self, at: Position, owner: Option<CivId>) -> Option<()> {
        let map = self.map?;
        let terrain = map.terrain.get(map.place(at)?)?;
        let land = i64::from(!self.legend?.terrain.get(terrain.index())?.water);
        if let Some(before) = self.owners.remove(&at) {
            self.civ(before)?.land -= land;
        }
        if let Some(owner) = owner {
            self.civ(owner)?.land += land;
            self.owners.insert(at, owner);
        }
        Some(())
    }

    fn count(&mut self) {
        self.civs.iter_mut().for_each(|it| (it.cities, it.population, it.units) = (0, 0, 0));
        for city in self.cities.values() {
            if let Some(civ) = self.civs.get_mut(city.owner.index()) {
                (civ.cities, civ.population) =
                    (civ.cities + 1, civ.population + i64::from(city.size));
            }
        }
        for stack in self.stacks.values() {
            if let Some(civ) = self.civs.get_mut(stack.owner.index()) {
                civ.units += i64::from(stack.units);
            }
        }
    }
}
