//! Raising, moving and losing units, with every index kept in step.

use smallvec::{Array, SmallVec};

use super::Realm;
use super::civ::StackIds;
use super::router::Route;
use super::unit::{Mission, Stack, Transit, Unit, UnitIds};
use crate::ids::{CityId, CivId, StackId, TileId, UnitId, UnitKindId};
use crate::model::combat::{Domain, Fighter, Site};
use crate::scenario::UnitKind;

pub type Fighters = SmallVec<[Fighter; 16]>;

/// Takes an id out of a list that has it at most once, and keeps the order of the rest.
fn strike_out<A: Array<Item: PartialEq>>(list: &mut SmallVec<A>, id: A::Item) {
    if let Some(place) = list.iter().position(|it| *it == id) {
        list.remove(place);
    }
}

impl<'w> Realm<'w> {
    pub fn kind_of(&self, unit: UnitId) -> &'w UnitKind {
        &self.rules()[self.units[unit].kind]
    }

    pub fn tile_of(&self, unit: UnitId) -> TileId {
        self.stacks[self.units[unit].stack].tile
    }

    /// An empty stack, which the caller must fill unless it is a garrison.
    pub fn open_stack(
        &mut self,
        owner: CivId,
        tile: TileId,
        domain: Domain,
        mission: Mission,
    ) -> StackId {
        let (units, route) = (UnitIds::new(), Route::new());
        let id = self.stacks.add(|id| Stack {
            id,
            owner,
            tile,
            domain,
            units,
            mission,
            route,
            waited: 0,
        });
        self.map.enter(tile, id, owner);
        if mission != Mission::Garrison {
            self.civs[owner].stacks_mut(domain).push(id);
        }
        id
    }

    pub(super) fn close_stack(&mut self, id: StackId) {
        let Stack { owner, tile, domain, .. } = self.stacks[id];
        self.map.leave(tile, id);
        strike_out(self.civs[owner].stacks_mut(domain), id);
        self.stacks.remove(id);
    }

    /// A new unit in `stack`, supported by `home`.
    pub fn raise(&mut self, kind: UnitKindId, home: CityId, stack: StackId) -> UnitId {
        let (rules, city) = (self.rules(), &mut self.cities[home]);
        let civ = &mut self.civs[city.owner];
        let (local, empire) = (&city.effects, &civ.means.effects);
        let veteran = match rules[kind].abilities.domain {
            Domain::Land => (local.veterans || empire.veterans) && !rules[kind].settles,
            Domain::Sea => local.dockyard || empire.sea_veterans,
            Domain::Air => local.airfield,
        };
        let id = self.units.add(|id| Unit {
            id,
            kind,
            owner: civ.id,
            stack,
            home,
            hit_points: rules[kind].hit_points,
            promotions: i32::from(veteran).min(rules.scenario.combat.max_promotions),
            permanent: false,
            active_turn: self.annals.turn,
            steps_spent: 0,
            transit: Transit::None,
            bonus_moves: civ.means.bonus_moves(&rules[kind]),
        });
        city.supported_units += 1;
        civ.count_in(kind, 1);
        self.stacks[stack].units.push(id);
        self.map.count_in(self.stacks[stack].tile, 1);
        id
    }

    /// Makes a unit one of another kind, as healthy as it was but with no promotions.
    pub fn refit(&mut self, id: UnitId, kind: UnitKindId) {
        let (rules, unit) = (self.rules(), &mut self.units[id]);
        let before = std::mem::replace(&mut unit.kind, kind);
        unit.hit_points =
            (unit.hit_points * rules[kind].hit_points / rules[before].hit_points).max(1);
        unit.promotions = 0;
        self.civs[unit.owner].count_in(before, -1);
        self.civs[unit.owner].count_in(kind, 1);
    }

    /// Takes units out of the game, with the passengers that go down with them, and gives the
    /// build cost of all.
    pub fn disband(&mut self, units: &[UnitId]) -> i64 {
        let ships = units.iter().filter(|&&it| self.kind_of(it).is(Domain::Sea));
        let fleets: StackIds = ships.map(|&it| self.units[it].stack).collect();
        let lost: i64 = units.iter().map(|&unit| self.remove_unit(unit)).sum();
        lost + fleets.into_iter().map(|fleet| self.shed_cargo(fleet)).sum::<i64>()
    }

    pub(super) fn remove_unit(&mut self, id: UnitId) -> i64 {
        let Unit { kind, owner, stack, home, .. } = self.units[id];
        self.leave_stack(id, stack);
        self.cities[home].supported_units -= 1;
        self.civs[owner].count_in(kind, -1);
        self.units.remove(id);
        self.rules()[kind].cost.into()
    }

    fn leave_stack(&mut self, unit: UnitId, id: StackId) {
        let stack = &mut self.stacks[id];
        strike_out(&mut stack.units, unit);
        self.map.count_in(stack.tile, -1);
        if stack.units.is_empty() && stack.mission != Mission::Garrison {
            self.close_stack(id);
        }
    }

    /// Moves units into `stack`, wherever it stands.
    pub fn transfer(&mut self, units: &[UnitId], stack: StackId) {
        for &unit in units {
            let before = std::mem::replace(&mut self.units[unit].stack, stack);
            self.leave_stack(unit, before);
        }
        self.stacks[stack].units.extend_from_slice(units);
        self.map.count_in(self.stacks[stack].tile, units.len() as i32);
    }

    /// Forms a stack from some of another's units.
    pub fn detach(&mut self, units: &[UnitId], mission: Mission, route: Route) -> StackId {
        let stack = self.set_down(units, self.tile_of(units[0]), mission);
        self.stacks[stack].route = route;
        stack
    }

    /// Forms a stack on `tile` from units that are elsewhere.
    pub fn set_down(&mut self, units: &[UnitId], tile: TileId, mission: Mission) -> StackId {
        let (owner, domain) = (self.units[units[0]].owner, self.kind_of(units[0]).abilities.domain);
        let stack = self.open_stack(owner, tile, domain, mission);
        self.transfer(units, stack);
        stack
    }

    pub fn move_stack(&mut self, id: StackId, to: TileId) {
        let stack = &mut self.stacks[id];
        let (from, units) = (std::mem::replace(&mut stack.tile, to), stack.units.len() as i32);
        self.map.leave(from, id);
        self.map.count_in(from, -units);
        self.map.enter(to, id, stack.owner);
        self.map.count_in(to, units);
    }

    /// The stack in which a unit of `kind` waits in a city, which the caller must put one in.
    pub fn quarters(&mut self, kind: &UnitKind, city: CityId) -> StackId {
        let (city, domain) = (&self.cities[city], kind.abilities.domain);
        let is_waiting = |it: &StackId| {
            let stack = &self.stacks[*it];
            stack.domain == domain && stack.mission == Mission::Idle
        };
        let shared = match domain {
            Domain::Land => Some(city.garrison).filter(|_| !kind.settles),
            _ => self.map.stacks_at(city.tile).iter().copied().find(is_waiting),
        };
        let (owner, tile) = (city.owner, city.tile);
        shared.unwrap_or_else(|| self.open_stack(owner, tile, domain, Mission::Idle))
    }

    /// Puts units in a city, wherever they stand.
    pub fn quarter(&mut self, units: &[UnitId], city: CityId) {
        for &unit in units {
            let stack = self.quarters(self.kind_of(unit), city);
            self.units[unit].transit = Transit::None;
            if self.units[unit].stack != stack {
                self.transfer(&[unit], stack);
            }
        }
    }

    pub fn quarter_stack(&mut self, id: StackId, city: CityId) {
        self.quarter(&UnitIds::from_slice(&self.stacks[id].units), city);
    }

    /// Puts a stack's units straight into their owner's nearest city, as a treaty does.
    pub fn send_home(&mut self, id: StackId) {
        let (turn, stack) = (self.turn(), &self.stacks[id]);
        let units = stack.units.clone();
        units.iter().for_each(|&unit| self.units[unit].spend(0, turn));
        if stack.domain == Domain::Sea {
            return self.turn_out_of_port(id);
        }
        let city = self.nearest_city(stack.owner, stack.tile).expect("a civ with units has a city");
        self.quarter(&units, city);
    }

    pub fn rehome(&mut self, unit: UnitId, city: CityId) {
        let before = std::mem::replace(&mut self.units[unit].home, city);
        self.cities[before].supported_units -= 1;
        self.cities[city].supported_units += 1;
    }

    /// Every unit on a tile, stack by stack from the oldest.
    pub fn units_at(&self, tile: TileId) -> UnitIds {
        let mut units = UnitIds::new();
        for &stack in self.map.stacks_at(tile) {
            units.extend_from_slice(&self.stacks[stack].units);
        }
        units
    }

    pub fn enemy_armies(&self, civ: CivId) -> StackIds {
        let mut armies = StackIds::new();
        self.civs[civ]
            .enemies
            .iter()
            .for_each(|it| armies.extend_from_slice(&self.civs[it].armies));
        armies
    }

    /// Whether a civ that `civ` is at war with has a city or units on the tile.
    pub fn is_hostile(&self, civ: CivId, tile: TileId) -> bool {
        self.map[tile].occupant.is_some_and(|it| self.civs[civ].enemies.contains(it))
    }

    /// The city that this unit alone defends, if there is one.
    pub fn defended_alone_by(&self, unit: UnitId) -> Option<CityId> {
        let stack = &self.stacks[self.units[unit].stack];
        let alone = stack.mission == Mission::Garrison && stack.units.len() == 1;
        self.map[stack.tile].city().filter(|_| alone)
    }

    pub fn fighters(&self, units: &[UnitId]) -> Fighters {
        let (rules, turn) = (self.rules(), self.turn());
        units.iter().map(|&unit| self.units[unit].fighter(rules, turn)).collect()
    }

    /// A tile as its defenders have it.
    pub fn site(&self, id: TileId) -> Site {
        let tile = &self.map[id];
        let ground = Site {
            terrain_percent: self.rules()[tile.ground.terrain].defense_percent,
            river: tile.ground.river,
            water: !tile.is_land(),
            fortress: tile.ground.improvements.fortress,
            ..Site::OPEN
        };
        tile.city().map_or(ground, |city| self.cities[city].effects.shelter(ground))
    }
}
