//! The starting position: who sits where, and what a scenario places by hand.

mod drawn_map;
mod spec;
mod steps;
mod units;

use std::collections::{BTreeMap, BTreeSet};

pub use drawn_map::{DrawnMap, DrawnTile, MAX_SIDE};
pub use spec::{CitySpec, RelationSpec, StartSpec, TileSpec, UnitSpec, WarSpec};

use super::error::ScenarioError;
use super::link::Lookup;
use super::schema::Scenario;
use super::script::Step;
use super::source::Kind;
use super::tree::Node;
use crate::ids::{BuildingId, GovernmentId, Id, IdSet, LeaderId, TechId, UnitKindId};
use crate::model::war_score::Losses;

/// A checked starting position. Each list runs beside its spec in [`Scenario::start`].
#[derive(Debug, Default)]
pub struct Start {
    pub map: Option<DrawnMap>,
    pub seats: Vec<Seating>,
    /// Every leader that the scenario names, and so must play.
    pub named: IdSet<LeaderId>,
    pub techs: IdSet<TechId>,
    /// Those of them that belong to the eras before play begins.
    pub discoveries: i32,
    pub government: GovernmentId,
    pub buildings: IdSet<BuildingId>,
    pub civs: Vec<(LeaderId, IdSet<TechId>, GovernmentId)>,
    pub cities: Vec<(LeaderId, IdSet<BuildingId>)>,
    pub units: Vec<(LeaderId, UnitKindId)>,
    pub relations: Vec<[LeaderId; 2]>,
    pub wars: Vec<[LeaderId; 2]>,
    /// Beside [`Scenario::script`].
    pub script: Vec<Step>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Seating {
    pub leader: Option<LeaderId>,
    /// Its place in [`Scenario::seats`].
    pub row: Option<usize>,
}

impl Start {
    /// Checks the position, and fills in the map size and civ count that it implies.
    pub(super) fn link(scenario: &mut Scenario, tree: &Node) -> Result<Self, ScenarioError> {
        let map = DrawnMap::link(scenario, tree)?;
        let mut linker = Linker {
            scenario,
            tree,
            leaders: Lookup::new(tree, "leader", &scenario.leaders),
            holders: BTreeMap::new(),
            start: Self { map, ..Self::default() },
        };
        linker.civs()?;
        linker.head_start()?;
        linker.cities()?;
        linker.units()?;
        linker.wars()?;
        linker.relations()?;
        linker.script()?;
        linker.seats()?;
        linker.check_room()?;
        let start = linker.start;
        scenario.civs.count = start.seats.len() as i32;
        Ok(start)
    }
}

struct Linker<'a> {
    scenario: &'a Scenario,
    tree: &'a Node,
    leaders: Lookup<'a>,
    /// Who has a city or units on each tile.
    holders: BTreeMap<[i32; 2], LeaderId>,
    start: Start,
}

impl Linker<'_> {
    fn leader(&mut self, name: &str, path: &[&str]) -> Result<LeaderId, ScenarioError> {
        let leader = self.leaders.id(name, path)?;
        self.start.named.insert(leader);
        Ok(leader)
    }

    fn civs(&mut self) -> Result<(), ScenarioError> {
        let Scenario { civs, start, techs, .. } = self.scenario;
        self.start.named = self.leaders.set(&civs.include, &["civs", "include"])?;
        let techs = Lookup::new(self.tree, "tech", techs);
        self.start.techs = techs.set(&start.techs, &["start", "techs"])?;
        let (scenario, table) = (self.scenario, &self.scenario.governments);
        let governments = Lookup::new(self.tree, "government", table);
        let government = |name: &Option<String>, path: &[&str]| {
            name.as_ref().map(|it| governments.lasting_government(it, path, scenario)).transpose()
        };
        let Some(first) = table.values().position(|it| !it.regime.anarchy) else {
            let help = "add one without `anarchy: true`";
            return Err(self.tree.error_at(&["governments"], "no government lasts", help));
        };
        self.start.government = government(&start.government, &["start", "government"])?
            .unwrap_or(GovernmentId::new(first));
        for (name, civ) in &start.civs {
            let leader = self.leader(name, &["start", "civs", name])?;
            let known = techs.set(&civ.techs, &["start", "civs", name, "techs"])?;
            let own = government(&civ.government, &["start", "civs", name, "government"])?;
            self.start.civs.push((leader, known, own.unwrap_or(self.start.government)));
        }
        Ok(())
    }

    fn head_start(&mut self) -> Result<(), ScenarioError> {
        let Scenario { start, eras, techs, buildings, .. } = self.scenario;
        if let Some(era) = &start.era {
            let eras = Lookup::new(self.tree, "era", eras);
            let first = eras.place(era, &["start", "era"])?;
            for (place, (name, tech)) in techs.iter().enumerate() {
                if eras.place(&tech.era, &["techs", name, "era"])? < first {
                    self.start.techs.insert(TechId::new(place));
                    self.start.discoveries += 1;
                }
            }
        }
        let path = ["start", "buildings"];
        self.start.buildings =
            Lookup::new(self.tree, "building", buildings).set(&start.buildings, &path)?;
        let mut listed =
            self.start.buildings.iter().filter_map(|it| buildings.get_index(it.index()));
        listed.find(|(_, it)| it.wonder || it.palace).map_or(Ok(()), |(name, _)| {
            let problem = format!("not every city can have `{name}`");
            Err(self.tree.error_at(&path, problem, "put it in one of `start.cities`"))
        })
    }

    fn cities(&mut self) -> Result<(), ScenarioError> {
        let table = &self.scenario.buildings;
        let buildings = Lookup::new(self.tree, "building", table);
        let mut wonders = IdSet::<BuildingId>::default();
        for (name, city) in &self.scenario.start.cities {
            let at = |field| ["start", "cities", name, field];
            let owner = self.leader(&city.owner, &at("owner"))?;
            let origin = &self.tree.nearest(&at("at")).origin;
            DrawnMap::required(self.start.map.as_ref(), origin)?.land_at(
                city.at,
                self.scenario,
                origin,
            )?;
            if self.holders.insert(city.at, owner).is_some() {
                let problem = format!("`{name}` stands on another city");
                return Err(self.tree.error_at(&at("at"), problem, "move one of them"));
            }
            let built: IdSet<BuildingId> = buildings.set(&city.buildings, &at("buildings"))?;
            for wonder in built.iter().filter(|it| table[it.index()].wonder) {
                if wonders.contains(wonder) {
                    let problem = format!("`{name}` has a wonder that an earlier city has too");
                    return Err(self.tree.error_at(
                        &at("buildings"),
                        problem,
                        "keep it in one city",
                    ));
                }
                wonders.insert(wonder);
            }
            let is_capital = self.start.cities.iter().all(|(holder, _)| *holder != owner);
            if !is_capital && built.iter().any(|it| table[it.index()].palace) {
                let problem = format!("`{name}` has a palace, but is not its civ's first city");
                let help = "write it first: a civ's first city is its capital, and has the palace";
                return Err(self.tree.error_at(&at("buildings"), problem, help));
            }
            self.start.cities.push((owner, built));
        }
        Ok(())
    }

    fn pair(
        &mut self,
        row: [&str; 3],
        fields: [(&str, &str); 2],
    ) -> Result<[LeaderId; 2], ScenarioError> {
        let [first, second] =
            fields.map(|(field, name)| self.leader(name, &[&row[..], &[field]].concat()));
        let pair = [first?, second?];
        if pair[0] == pair[1] {
            let problem = format!("`{}` is on both sides", fields[0].1);
            return Err(self.tree.error_at(&row, problem, "name two different leaders"));
        }
        Ok(pair)
    }

    fn at_war(&self, [a, b]: [LeaderId; 2]) -> bool {
        self.start.wars.iter().any(|&war| war == [a, b] || war == [b, a])
    }

    fn wars(&mut self) -> Result<(), ScenarioError> {
        for (index, war) in self.scenario.start.wars.iter().enumerate() {
            let row = ["start", "wars", &index.to_string()];
            let pair =
                self.pair(row, [("attacker", &war.attacker), ("defender", &war.defender)])?;
            if self.at_war(pair) {
                return Err(self.tree.error_at(
                    &row,
                    "these two are at war already",
                    "keep one war",
                ));
            }
            self.start.wars.push(pair);
        }
        Ok(())
    }

    fn relations(&mut self) -> Result<(), ScenarioError> {
        let mut seen = BTreeSet::new();
        for (index, relation) in self.scenario.start.relations.iter().enumerate() {
            let row = ["start", "relations", &index.to_string()];
            let pair = self.pair(row, [("civ", &relation.civ), ("toward", &relation.toward)])?;
            if !seen.insert(pair) {
                return Err(self.tree.error_at(
                    &row,
                    "this relation is given twice",
                    "join the two",
                ));
            }
            if relation.treaty_turns > 0 && self.at_war(pair) {
                let problem = "these two have both a treaty and a war";
                return Err(self.tree.error_at(&row, problem, "take one of them away"));
            }
            self.start.relations.push(pair);
        }
        Ok(())
    }

    fn seats(&mut self) -> Result<(), ScenarioError> {
        let mut seatings = BTreeMap::new();
        for (row, (number, seat)) in self.scenario.seats.iter().enumerate() {
            let path = ["seats", number, "leader"];
            let leader = seat.leader.as_ref().map(|it| self.leader(it, &path)).transpose()?;
            if leader.is_some() && seatings.values().any(|it: &Seating| it.leader == leader) {
                let help = "civs are named by leader: add a copy to `leaders` under another name";
                return Err(self.tree.error_at(&path, "this leader has a seat already", help));
            }
            seatings.insert(number, Seating { leader, row: Some(row) });
        }
        let count = self.civ_count()?;
        self.start.seats = (1..=count)
            .map(|number| seatings.remove(&number.to_string()).unwrap_or_default())
            .collect();
        match seatings.keys().next() {
            None => Ok(()),
            Some(number) => Err(self.tree.error_at(
                &["seats", number],
                format!("there is no seat `{number}`"),
                format!("seats are numbered 1 to {count}; `civs.count` adds more"),
            )),
        }
    }

    /// A position with cities in it holds only the leaders that it names, unless it asks for more.
    fn civ_count(&self) -> Result<usize, ScenarioError> {
        let (named, known) = (self.start.named.len(), self.scenario.leaders.len());
        let stated = self.tree.child("civs").and_then(|civs| civs.child("count"));
        let inherited = stated.is_none_or(|it| matches!(it.origin.source.kind, Kind::Shipped(_)));
        let count = if inherited && !self.start.cities.is_empty() {
            named.clamp(2, 64)
        } else {
            self.scenario.civs.count as usize
        };
        let (problem, help) = if named > count {
            (format!("the scenario names {named} leaders"), "raise `civs.count`, or name fewer")
        } else if known < count {
            (format!("there are only {known} leaders"), "lower `civs.count`, or add to `leaders`")
        } else {
            return Ok(count);
        };
        let problem = format!("`civs.count` is {count}, but {problem}");
        Err(self.blame(&[&["civs", "count"], &["civs", "include"], &["leaders"]], problem, help))
    }

    /// Each city rules out a square of sites, so this much land always leaves room for a start.
    fn check_room(&self) -> Result<(), ScenarioError> {
        let owners: IdSet<LeaderId> = self.start.cities.iter().map(|(owner, _)| *owner).collect();
        let unplaced = self.start.seats.len() - owners.len();
        let square = (2 * self.scenario.cities.min_distance as usize - 1).pow(2);
        let cities = self.start.cities.len();
        let needed = (unplaced + cities - 1) * square + (self.holders.len() - cities) + 1;
        let land = match &self.start.map {
            Some(map) => map.land_tiles(self.scenario),
            None => self.scenario.map.land_tiles(),
        };
        if unplaced == 0 || land >= needed {
            return Ok(());
        }
        let suspects: [&[&str]; 6] = [
            &["civs", "count"],
            &["map", "rows"],
            &["map", "width"],
            &["map", "height"],
            &["map", "land_percent"],
            &["cities", "min_distance"],
        ];
        let homeless = self.start.named.without(owners).iter().filter(|_| cities > 0);
        let names = homeless.filter_map(|it| self.scenario.leaders.get_index(it.index()));
        let names: String = names.map(|(name, _)| format!("; `{name}` has no city")).collect();
        Err(self.blame(
            &suspects,
            format!("the map has {land} land tiles, and takes {needed} to be sure of a start for every civ{names}"),
            "enlarge the map, lower `civs.count`, or place each civ's cities on a drawn map",
        ))
    }

    /// An error at the first of `suspects` that the user wrote.
    fn blame(&self, suspects: &[&[&str]], problem: String, help: &str) -> ScenarioError {
        let written = suspects
            .iter()
            .filter_map(|path| path.iter().try_fold(self.tree, |node, key| node.child(key)))
            .find(|node| !matches!(node.origin.source.kind, Kind::Shipped(_)));
        written.unwrap_or(self.tree).origin.error(problem, help)
    }
}

impl WarSpec {
    pub fn losses(&self) -> [Losses; 2] {
        [self.attacker_losses, self.defender_losses]
    }
}
