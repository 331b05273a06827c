//! All that one civ plays by: its parameters, layered, with the names in them resolved.

use std::ops::Deref;
use std::sync::{Arc, PoisonError};

use indexmap::IndexMap;
use serde_json::{Map, Value as Json};

use super::ai::AiParams;
use super::config::{Config, overlay, to_map};
use super::error::ScenarioError;
use super::link::Lookup;
use super::schema::Scenario;
use super::tables::{DifficultyRow, SpecialId};
use super::tree::{Node, same_name};
use crate::ids::{BuildingId, CivId, GovernmentId, Id, IdSet, LeaderId, TechId};
use crate::model::percent_of;
use crate::model::research::TechCosts;

type Layer = Map<String, Json>;

/// A leader in a seat, with a strategy and a difficulty. It derefs to its parameters.
#[derive(Clone, Debug)]
pub struct Player {
    /// `strategy` names only the one that it was dealt.
    pub params: AiParams,
    pub pursues_domination: bool,
    pub level: DifficultyRow,
    pub tech_cost: TechCosts,
    pub techs: Vec<TechId>,
    pub war_techs: IdSet<TechId>,
    pub buildings: IdSet<BuildingId>,
    pub governments: Vec<GovernmentId>,
    pub war_governments: Vec<GovernmentId>,
    pub favorite_government: Option<GovernmentId>,
    pub start_specials: Vec<SpecialId>,
}

impl Deref for Player {
    type Target = AiParams;

    fn deref(&self) -> &AiParams {
        &self.params
    }
}

impl Config {
    /// The places in `strategies` of those that `leader` may be dealt, in `seat` if one is given.
    pub fn strategies_of(&self, leader: LeaderId, seat: Option<CivId>) -> Vec<usize> {
        let (own, seat) = self.layers(leader, seat);
        self.strategies_in(own, seat)
    }

    fn strategies_in(&self, own: &Layer, seat: Option<&Layer>) -> Vec<usize> {
        let given = seat.into_iter().chain([own]).find_map(|it| it.get("strategy"));
        let listed = names(given.unwrap_or(&self.for_everyone["strategy"]));
        listed.into_iter().map(|name| place(&self.scenario.strategies, name)).collect()
    }

    fn layers(&self, leader: LeaderId, seat: Option<CivId>) -> (&Layer, Option<&Layer>) {
        let row = seat.and_then(|it| self.start.seats[it.index()].row);
        (&self.scenario.leaders[leader.index()].ai, row.map(|it| &self.scenario.seats[it].ai))
    }

    /// How `leader` plays when it is dealt the one at `deal` among [`Config::strategies_of`].
    pub fn player(&self, leader: LeaderId, seat: Option<CivId>, deal: usize) -> Arc<Player> {
        let (own, changes) = self.layers(leader, seat);
        let mut players = self.players.lock().unwrap_or_else(PoisonError::into_inner);
        let known = players.entry((leader, changes.and(seat), deal));
        known.or_insert_with(|| self.layered_player(own, changes, deal).into()).clone()
    }

    /// A civ from outside any game, whose `changes` take the place of a seat's.
    pub(super) fn guest(&self, leader: Option<usize>, changes: &Layer) -> Player {
        let nobody = Layer::new();
        let own = leader.map_or(&nobody, |it| &self.scenario.leaders[it].ai);
        self.layered_player(own, Some(changes), 0)
    }

    fn layered_player(&self, own: &Layer, seat: Option<&Layer>, deal: usize) -> Player {
        let scenario = &self.scenario;
        let dealt = self.strategies_in(own, seat).get(deal).copied();
        let strategy = dealt.and_then(|it| scenario.strategies.get_index(it));

        // A strategy overrides a leader's character, but not what else was set for that leader.
        let mut layered = self.for_everyone.clone();
        overlay(&mut layered, own);
        if let Some((_, strategy)) = strategy {
            overlay(&mut layered, &strategy.ai);
            overlay(&mut layered, own.iter().filter(|(_, it)| it.is_object()));
        }
        overlay(&mut layered, seat.into_iter().flatten());
        let mut params: AiParams =
            serde_json::from_value(layered).expect("each layer was checked against the schema");

        params.strategy = strategy.iter().map(|(name, _)| (*name).clone()).collect();
        let pursues_domination = strategy.is_some_and(|(_, it)| it.pursues_domination);
        if pursues_domination {
            params.personality = params.plotting.bent_on_domination(&params.personality);
        }
        let level = params.difficulty.as_ref().map(|name| row(&scenario.difficulties, name));
        params.difficulty = level.map(|(name, _)| name.clone());
        let level = level.map(|(_, it)| it.clone()).unwrap_or_default();
        let base = percent_of(scenario.tech_cost.base, level.tech_cost_percent).max(1) as i32;
        let (plan, specials) = (&params.plan, scenario.specials());
        Player {
            pursues_domination,
            tech_cost: TechCosts { base, ..scenario.tech_cost.clone() },
            level,
            techs: ids(&scenario.techs, &plan.techs),
            war_techs: ids(&scenario.techs, &plan.war_techs),
            buildings: ids(&scenario.buildings, &plan.buildings),
            governments: ids(&scenario.governments, &plan.governments),
            war_governments: ids(&scenario.governments, &plan.war_governments),
            favorite_government: params
                .personality
                .favorite_government
                .as_ref()
                .map(|it| GovernmentId::new(place(&scenario.governments, it))),
            start_specials: params
                .handicap
                .start_specials
                .iter()
                .map(|it| *row(&specials, it).1)
                .collect(),
            params,
        }
    }
}

/// Every game looks its names up, and most are spelt as their rows are.
fn place<T>(table: &IndexMap<String, T>, name: &str) -> usize {
    let alike = || table.keys().position(|it| same_name(it, name));
    table.get_index_of(name).or_else(alike).expect("the names were checked")
}

fn row<'a, T>(table: &'a IndexMap<String, T>, name: &str) -> (&'a String, &'a T) {
    table.get_index(place(table, name)).expect("a place in the table")
}

fn ids<T, I: Id, C: FromIterator<I>>(table: &IndexMap<String, T>, names: &[String]) -> C {
    names.iter().map(|name| I::new(place(table, name))).collect()
}

fn names(value: &Json) -> Vec<&str> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    items.iter().filter_map(Json::as_str).collect()
}

/// Checks the names in every layer of civ parameters, whether or not a game will use it.
pub(super) fn check_names(scenario: &Scenario, tree: &Node) -> Result<(), ScenarioError> {
    let specials = scenario.specials();
    let techs = Lookup::new(tree, "tech", &scenario.techs);
    let governments = Lookup::new(tree, "government", &scenario.governments);
    let keys: [(&[&str], &Lookup); 9] = [
        (&["favorite_government"], &governments),
        (&["strategy"], &Lookup::new(tree, "strategy", &scenario.strategies)),
        (&["difficulty"], &Lookup::new(tree, "difficulty", &scenario.difficulties)),
        (&["plan", "techs"], &techs),
        (&["plan", "war_techs"], &techs),
        (&["plan", "buildings"], &Lookup::new(tree, "building", &scenario.buildings)),
        (&["plan", "governments"], &governments),
        (&["plan", "war_governments"], &governments),
        (&["handicap", "start_specials"], &Lookup::new(tree, "special", &specials)),
    ];
    let check = |at: &[&str], layer: &Layer| {
        for (key, lookup) in keys {
            let given = key[1..].iter().fold(layer.get(key[0]), |it, name| it?.get(name));
            for (index, name) in given.map(names).unwrap_or_default().into_iter().enumerate() {
                let index = index.to_string();
                let path = [at, key, &[&index]].concat();
                if std::ptr::eq(lookup, &governments) {
                    lookup.lasting_government(name, &path, scenario)?;
                } else {
                    lookup.place(name, &path)?;
                }
            }
        }
        Ok(())
    };
    check(&[], &to_map(&scenario.ai))?;
    for (name, strategy) in &scenario.strategies {
        if strategy.ai.contains_key("strategy") {
            let problem = format!("the strategy `{name}` names a strategy");
            let help = "take `strategy` out of it; a strategy does not build on another";
            return Err(tree.error_at(&["strategies", name, "strategy"], problem, help));
        }
        check(&["strategies", name], &strategy.ai)?;
    }
    scenario.leaders.iter().try_for_each(|(name, it)| check(&["leaders", name], &it.ai))?;
    scenario.seats.iter().try_for_each(|(name, it)| check(&["seats", name], &it.ai))
}
