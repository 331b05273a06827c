//! Raising, moving and losing units, with every index kept in step.

use smallvec::SmallVec;

use super::Realm;
use super::civ::StackIds;
use super::router::{Route, Traveller};
use super::unit::{Mission, Stack, Unit, UnitIds};
use crate::ids::{CityId, CivId, StackId, TileId, UnitId, UnitKindId};
use crate::model::combat::{Fighter, Site};

pub type Fighters = SmallVec<[Fighter; 16]>;

impl Realm<'_, '_> {
    /// An empty stack, which the caller must fill unless it is a garrison.
    pub fn open_stack(&mut self, owner: CivId, tile: TileId, mission: Mission) -> StackId {
        let (units, route) = (UnitIds::new(), Route::new());
        let id = self.stacks.add(|id| Stack { id, owner, tile, units, mission, route, waited: 0 });
        self.map.enter(tile, id, owner);
        if mission != Mission::Garrison {
            self.civs[owner].armies.push(id);
        }
        id
    }

    pub(super) fn close_stack(&mut self, id: StackId) {
        let Stack { owner, tile, .. } = self.stacks[id];
        self.map.leave(tile, id);
        self.civs[owner].armies.retain(|it| *it != id);
        self.stacks.remove(id);
    }

    /// A new unit in `stack`, supported by `home`.
    pub fn raise(&mut self, kind: UnitKindId, home: CityId, stack: StackId) -> UnitId {
        let (rules, city) = (self.rules(), &mut self.cities[home]);
        let civ = &mut self.civs[city.owner];
        let veteran = (city.effects.veterans || civ.means.effects.veterans) && !rules[kind].settles;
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
        });
        city.supported_units += 1;
        civ.count_in(kind, 1);
        self.stacks[stack].units.push(id);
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

    /// Takes a unit out of the game, and gives its build cost.
    pub fn disband(&mut self, id: UnitId) -> i64 {
        let Unit { kind, owner, stack, home, .. } = self.units[id];
        self.leave_stack(id, stack);
        self.cities[home].supported_units -= 1;
        self.civs[owner].count_in(kind, -1);
        self.units.remove(id);
        self.rules()[kind].cost.into()
    }

    fn leave_stack(&mut self, unit: UnitId, id: StackId) {
        let stack = &mut self.stacks[id];
        stack.units.retain(|it| *it != unit);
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
    }

    /// Forms an army from some of a stack's units.
    pub fn detach(&mut self, units: &[UnitId], mission: Mission, route: Route) {
        let Stack { owner, tile, .. } = self.stacks[self.units[units[0]].stack];
        let army = self.open_stack(owner, tile, mission);
        self.stacks[army].route = route;
        self.transfer(units, army);
    }

    /// Only an assault may cross into the lands of a civ that is still just plotted on.
    pub fn traveller_on(&self, army: &Stack) -> Traveller {
        let civ = &self.civs[army.owner];
        let assault = matches!(army.mission, Mission::Assault(_));
        self.traveller(civ.id, if assault { civ.targets() } else { civ.enemies })
    }

    pub fn move_stack(&mut self, id: StackId, to: TileId) {
        let stack = &mut self.stacks[id];
        self.map.leave(std::mem::replace(&mut stack.tile, to), id);
        self.map.enter(to, id, stack.owner);
    }

    pub fn join_garrison(&mut self, stack: StackId, city: CityId) {
        let units = self.stacks[stack].units.clone();
        self.transfer(&units, self.cities[city].garrison);
    }

    /// Puts a stack's units straight into their owner's nearest city, as a treaty does.
    pub fn send_home(&mut self, id: StackId) {
        let (turn, stack) = (self.turn(), &self.stacks[id]);
        let city = self.nearest_city(stack.owner, stack.tile).expect("a civ with units has a city");
        for &unit in &stack.units {
            self.units[unit].spend(0, turn);
        }
        if self.rules()[self.units[stack.units[0]].kind].settles {
            self.stacks[id].mission = Mission::Idle;
            self.move_stack(id, self.cities[city].tile);
        } else {
            self.join_garrison(id, city);
        }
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
        let enemies = self.civs[civ].enemies.iter();
        enemies.flat_map(|enemy| self.civs[enemy].armies.iter().copied()).collect()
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
