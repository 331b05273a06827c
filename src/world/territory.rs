//! Founding, handing over and destroying cities, with borders and every index kept in step.

use smallvec::SmallVec;

use super::Realm;
use super::city::{City, Project};
use super::civ::CityIds;
use super::map::{Improvements, Ring};
use super::output::Situation;
use super::unit::Mission;
use crate::event::Event;
use crate::ids::{BuildingId, CityId, CivId, Id, IdSet, TileId};
use crate::model::combat::Domain;
use crate::model::happiness::Order;

impl Realm<'_> {
    pub fn found_city(&mut self, owner: CivId, tile: TileId) -> CityId {
        let rules = self.rules();
        let garrison = self.open_stack(owner, tile, Domain::Land, Mission::Garrison);
        let id = self.cities.add(|id| City::new(id, owner, tile, garrison, rules));
        self.map.lay(tile, rules, |ground| {
            let mine = ground.improvements.mine;
            ground.improvements = Improvements { road: true, mine, ..Improvements::default() };
        });
        self.map.crowd(tile);
        self.claim_tiles(id);
        self.moving_centre(tile, Ring::Workable, |realm| realm.map.set_centre(tile, true));
        self.enrol(id, owner);
        // Until its own first turn, it stands as the capital does.
        let capital = self.civs[owner].capital.expect("it has a city now");
        self.cities[id].situation = Situation { settlers: 0, ..self.cities[capital].situation };
        self.reckon_buildings(id);
        self.resize(id, 1);
        let at = self.map[tile].at;
        let overseas = !self.map.are_joined(tile, self.cities[capital].tile);
        self.journal.record(|| Event::CityFounded { civ: owner, city: id, at, overseas });
        id
    }

    /// Takes its own tile, the free ones around it, and those that it is nearer to than
    /// another city of its civ is.
    pub fn claim_tiles(&mut self, id: CityId) {
        let City { owner, tile: centre, .. } = self.cities[id];
        let ring = self.map.ring(centre, self.cities[id].borders());
        let mut losers = SmallVec::<[CityId; 8]>::new();
        let mut taken = SmallVec::<[TileId; 40]>::new();
        let mut resources_changed = false;
        for tile in std::iter::once(centre).chain(ring) {
            let held = &self.map[tile];
            let takes = match held.claim {
                None => held.on_map,
                Some(holder) if holder == id => false,
                Some(_) if tile == centre => true,
                Some(holder) => {
                    let reach = |from: TileId| self.map[from].at.squared_distance(held.at);
                    held.owner == Some(owner) && reach(centre) < reach(self.cities[holder].tile)
                }
            };
            if takes {
                losers.extend(held.claim.filter(|it| !losers.contains(it)));
                resources_changed |= held.ground.resource.is_some();
                taken.push(tile);
            }
        }
        if !taken.is_empty() {
            self.set_claims(id, &taken, Some(owner));
        }
        for loser in losers {
            self.reckon_citizens(loser);
            if resources_changed && self.cities[loser].owner != owner {
                self.reckon_means(self.cities[loser].owner);
            }
        }
        if resources_changed {
            self.reckon_means(owner);
        }
    }

    /// Gives tiles within its borders to a city of `owner`, or to nobody.
    fn set_claims(&mut self, id: CityId, tiles: &[TileId], owner: Option<CivId>) {
        let (city, claim) = (&self.cities[id], owner.map(|it| (id, it)));
        self.moving_borders(city.tile, city.borders(), |realm| {
            tiles.iter().for_each(|&it| realm.set_claim(it, claim))
        });
    }

    fn set_claim(&mut self, id: TileId, claim: Option<(CityId, CivId)>) {
        let before = self.map[id].owner;
        self.map.set_claim(id, claim);
        let (rules, tile) = (self.rules(), &self.map[id]);
        let rough = tile.is_land() && rules[tile.ground.terrain].rough;
        for (civ, change) in [(before, -1), (tile.owner, 1)] {
            let Some(civ) = civ else { continue };
            let holdings = &mut self.civs[civ].holdings;
            holdings.land += change * i32::from(tile.is_land());
            holdings.rough_land += change * i32::from(rough);
            if let Some(resource) = tile.ground.resource {
                holdings.tiles_by_resource[resource.index()] += change;
            }
        }
    }

    fn reassign_tiles(&mut self, id: CityId, owner: Option<CivId>) {
        let centre = self.cities[id].tile;
        let around = std::iter::once(centre).chain(self.map.ring(centre, Ring::Wide));
        let tiles: SmallVec<[_; 40]> =
            around.filter(|&it| self.map[it].claim == Some(id)).collect();
        self.set_claims(id, &tiles, owner);
    }

    fn wonders_in(&self, id: CityId) -> IdSet<BuildingId> {
        self.cities[id].buildings.iter().filter(|&it| self.rules()[it].wonder).collect()
    }

    /// The cities within `range` of a tile, any on the tile itself included.
    pub fn cities_near(&self, tile: TileId, range: i32) -> impl Iterator<Item = CityId> {
        self.map.square(tile, range).filter_map(|it| self.map[it].city())
    }

    pub fn has_foreign_city_near(&self, city: &City) -> bool {
        let range = self.rules().scenario.cities.frontier_distance;
        self.cities_near(city.tile, range).any(|it| self.cities[it].owner != city.owner)
    }

    /// Says afresh which cities are on the frontier, around a tile whose city has changed.
    fn redraw_frontier(&mut self, tile: TileId) {
        let range = self.rules().scenario.cities.frontier_distance;
        for id in self.cities_near(tile, range).collect::<CityIds>() {
            self.cities[id].frontier = self.has_foreign_city_near(&self.cities[id]);
        }
    }

    fn enrol(&mut self, id: CityId, owner: CivId) {
        let wonders = self.wonders_in(id);
        let civ = &mut self.civs[owner];
        civ.cities.push(id);
        civ.capital.get_or_insert(id);
        civ.holdings.wonders = civ.holdings.wonders.union(wonders);
        self.redraw_frontier(self.cities[id].tile);
    }

    /// Strikes a city off its owner's rolls. A lost capital moves to the largest city left.
    pub fn strike_off(&mut self, id: CityId) {
        let (owner, wonders) = (self.cities[id].owner, self.wonders_in(id));
        let civ = &mut self.civs[owner];
        civ.cities.retain(|it| *it != id);
        civ.holdings.wonders = civ.holdings.wonders.without(wonders);
        if civ.capital == Some(id) {
            let largest = self.cities_of(owner).min_by_key(|city| -city.size);
            self.civs[owner].capital = largest.map(|city| city.id);
        }
    }

    /// Gives away a city that has been struck off, and that holds and supports no units.
    pub fn hand_over(&mut self, id: CityId, to: CivId) {
        let city = &mut self.cities[id];
        debug_assert_eq!(city.supported_units, 0);
        let (from, tile, garrison) = (city.owner, city.tile, city.garrison);
        (city.owner, city.previous_owner) = (to, Some(from));
        (city.project, city.shields, city.threatened_until) = (Project::Undecided, 0, -1);
        (city.order, city.order_turns) = (Order::Calm, 0);
        self.map.leave(tile, garrison);
        self.map.enter(tile, garrison, to);
        self.stacks[garrison].owner = to;
        self.enrol(id, to);
        self.reassign_tiles(id, Some(to));
        self.reckon_means(from);
        self.reckon_means(to);
        self.reckon_buildings(id);
    }

    /// Removes a city that has been struck off, and that holds and supports no units.
    pub fn destroy_city(&mut self, id: CityId) {
        /// Two cities' widest borders can meet at this distance.
        const OVERLAP: i32 = 6;
        let City { owner, tile, garrison, .. } = self.cities[id];
        self.reassign_tiles(id, None);
        self.map.set_centre(tile, false);
        self.map.uncrowd(tile);
        self.close_stack(garrison);
        self.cities.remove(id);
        self.reckon_means(owner);
        self.redraw_frontier(tile);
        let mut heirs: CityIds = self.cities_near(tile, OVERLAP).collect();
        heirs.sort_by_key(|&it| self.map.distance(self.cities[it].tile, tile));
        for neighbour in heirs {
            self.claim_tiles(neighbour);
            self.reckon_citizens(neighbour);
        }
    }

    pub fn add_building(&mut self, id: CityId, building: BuildingId) {
        let city = &mut self.cities[id];
        city.buildings.insert(building);
        let owner = city.owner;
        if self.rules()[building].wonder {
            self.annals.wonders_built.insert(building);
            self.civs[owner].holdings.wonders.insert(building);
            let arms_all = self.rules().units.iter().any(|it| it.wonder == Some(building));
            for civ in self.in_turn(|it| arms_all || it.id == owner) {
                self.reckon_means(civ);
            }
        }
        self.reckon_buildings(id);
    }

    /// Leaves only these improvements on a tile, for the city that claims it to rebuild.
    pub fn lay_waste(&mut self, tile: TileId, left: Improvements) {
        let rules = self.rules();
        self.map.lay(tile, rules, |ground| ground.improvements = left);
        if let Some(city) = self.map[tile].claim {
            self.resize(city, self.cities[city].size);
        }
    }

    /// Sets a city's size, which may widen its borders and give its workers more to do.
    pub fn resize(&mut self, id: CityId, size: i32) {
        let (rules, city) = (self.rules(), &mut self.cities[id]);
        city.size = size;
        city.look_for_work();
        if !city.wide_borders && size >= rules.scenario.cities.wide_borders_size {
            city.wide_borders = true;
            self.claim_tiles(id);
        }
        self.reckon_citizens(id);
    }
}
