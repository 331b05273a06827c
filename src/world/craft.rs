//! Fleets: their ships, their passengers, and the waters and ports open to them.

use super::Realm;
use super::chart::Waters;
use super::map::Ring;
use super::unit::{Mission, Stack, Transit, UnitIds};
use crate::event::{Event, Peril};
use crate::ids::{CityId, CivId, StackId, TileId, UnitId};
use crate::model::combat::Domain;
use crate::scenario::UnitKind;
use crate::scenario::role::Room;

impl Realm<'_> {
    /// A stack's units of one domain. In a fleet, all but the ships are passengers.
    pub fn members(&self, stack: &Stack, domain: Domain) -> UnitIds {
        stack.units.iter().copied().filter(|&it| self.kind_of(it).is(domain)).collect()
    }

    pub fn is_unladen(&self, fleet: &Stack) -> bool {
        fleet.units.iter().all(|&it| self.kind_of(it).is(Domain::Sea))
    }

    /// The places that a fleet has free, and the passengers that it has none for.
    pub fn stowage(&self, fleet: &Stack) -> (Room, UnitIds) {
        let mut room = Room::default();
        fleet.units.iter().for_each(|&it| room.add(self.kind_of(it)));
        let passengers =
            fleet.units.iter().copied().filter(|&it| !self.kind_of(it).is(Domain::Sea));
        let excess = passengers.filter(|&it| !room.take(self.kind_of(it))).collect();
        (room, excess)
    }

    pub fn embark(&mut self, units: &[UnitId], fleet: StackId) {
        self.transfer(units, fleet);
        units.iter().for_each(|&unit| self.units[unit].transit = Transit::Aboard);
    }

    /// After ships are lost, those that they carried go ashore in a port and drown at sea.
    pub(super) fn shed_cargo(&mut self, id: StackId) -> i64 {
        let Some(fleet) = self.stacks.get(id) else { return 0 };
        let (_, excess) = self.stowage(fleet);
        if let Some(port) = self.map[fleet.tile].city() {
            self.quarter(&excess, port);
            return 0;
        }
        excess.iter().map(|&unit| self.remove_unit(unit)).sum()
    }

    pub fn keeps_to_coast(&self, fleet: &Stack) -> bool {
        let means = &self.civs[fleet.owner].means;
        (self.map[fleet.tile].centre || self.map.is_shelf(fleet.tile))
            && fleet.units.iter().any(|&it| means.fears_open_sea(self.kind_of(it)))
    }

    pub fn waters_of(&self, fleet: &Stack) -> Waters {
        self.map
            .waters(fleet.tile, self.keeps_to_coast(fleet))
            .expect("a fleet is afloat or in a port")
    }

    /// Where one of a civ's ships could go from `tile`.
    pub fn waters_for(&self, civ: CivId, ship: &UnitKind, tile: TileId) -> Option<Waters> {
        self.map.waters(tile, self.civs[civ].means.fears_open_sea(ship))
    }

    pub fn nearest_port(&self, fleet: &Stack) -> Option<CityId> {
        let waters = self.waters_of(fleet);
        let ports = self.cities_of(fleet.owner).filter(|it| self.map.touches(it.tile, waters));
        ports.min_by_key(|it| self.map.distance(it.tile, fleet.tile)).map(|it| it.id)
    }

    /// Ships in a city that is ceded go to a port on the same sea, or else lie off the city.
    pub(super) fn turn_out_of_port(&mut self, id: StackId) {
        let fleet = &self.stacks[id];
        let is_free = |&it: &_| {
            self.map.is_shelf(it) && self.map[it].occupant.is_none_or(|it| it == fleet.owner)
        };
        let roads = self
            .map
            .ring(fleet.tile, Ring::Neighbours)
            .filter(is_free)
            .min_by_key(|&it| -self.map.region_size(it));
        match (self.nearest_port(fleet), roads) {
            (Some(port), _) => self.quarter_stack(id, port),
            (None, Some(tile)) => {
                self.move_stack(id, tile);
                (self.stacks[id].mission, self.stacks[id].route) = (Mission::Idle, Vec::new());
            }
            (None, None) => self.lose(&fleet.units.clone(), Peril::NoPort),
        }
    }

    /// Takes units out of the game that no enemy has killed.
    pub fn lose(&mut self, units: &[UnitId], cause: Peril) {
        for &id in units {
            let (civ, unit, at) =
                (self.units[id].owner, self.units[id].kind, self.map[self.tile_of(id)].at);
            self.journal.record(|| Event::UnitLost { civ, unit, at, cause });
        }
        self.disband(units);
    }
}
