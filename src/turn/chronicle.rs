//! The picture of each turn, as what changed since the last. Only a replay pays for it.

use bevy_ecs::prelude::*;
use bevy_ecs::system::RunSystemOnce;

use crate::event::{
    Borders, Cities, Event, Improvements, Legend, MapPicture, Shape, Stacks, Standings, TerrainKey,
};
use crate::ids::{CivId, Id, TileId, UnitKindId};
use crate::model::combat::Domain;
use crate::model::government::Rates;
use crate::scenario::tables::{Look, TerrainRow};
use crate::scenario::{Config, UnitKind};
use crate::world::map::{self, Map};
use crate::world::storage::Storage;
use crate::world::{Realm, Rules};

/// The picture as the events so far have drawn it.
#[derive(Resource)]
pub struct Canvas {
    tiles: Vec<(Option<CivId>, map::Improvements)>,
    /// By id.
    cities: Vec<Option<(CivId, i32, bool, bool)>>,
    /// In the order of their tiles.
    stacks: Vec<Marker>,
    /// By seat.
    rates: Vec<Rates>,
}

#[derive(Clone, Copy, PartialEq)]
struct Marker {
    tile: TileId,
    owner: CivId,
    units: i32,
    lead: UnitKindId,
}

/// Draws turn 0.
pub fn begin(world: &mut World) {
    let tiles = vec![Default::default(); world.resource::<Map>().capacity()];
    let rates = vec![Rates::default(); world.resource::<Rules>().leaders.len()];
    world.insert_resource(Canvas { tiles, cities: Vec::new(), stacks: Vec::new(), rates });
    let mut map = world.resource_mut::<Map>();
    map.revised = map.all().collect();
    world.run_system_once(draw).expect("genesis adds every resource");
}

pub fn draw(storage: Storage, mut canvas: ResMut<Canvas>) {
    let realm = storage.open();
    let revised = std::mem::take(&mut realm.map.revised);
    let (borders, improvements) = canvas.redraw_tiles(realm.map, revised);
    let (cities, stacks) = (canvas.redraw_cities(&realm), canvas.redraw_stacks(&realm));
    let seats = realm.rules().seats();
    let standings = Standings {
        score: seats.clone().map(|civ| realm.score(civ)).collect(),
        power: seats.map(|civ| realm.power(civ) * i64::from(realm.civs[civ].alive)).collect(),
    };
    let changes = [
        (realm.turn() == 0).then(|| Event::Legend(Box::new(legend(realm.rules())))),
        (realm.turn() == 0).then(|| Event::Map(Box::new(land(realm.map)))),
        (borders != Borders::default()).then(|| Event::Borders(Box::new(borders))),
        (improvements != Improvements::default())
            .then(|| Event::Improvements(Box::new(improvements))),
        (cities != Cities::default()).then(|| Event::Cities(Box::new(cities))),
        (stacks != Stacks::default()).then(|| Event::Stacks(Box::new(stacks))),
        Some(Event::Standings(Box::new(standings))),
    ];
    let mut changes: Vec<Event> = changes.into_iter().flatten().collect();
    for (civ, drawn) in realm.rules().seats().zip(&mut canvas.rates) {
        let rates = realm.civs[civ].state.rates;
        if std::mem::replace(drawn, rates) != rates {
            changes.push(Event::Rates { civ, rates });
        }
    }
    // `game_over` stays a game's last event.
    let events = &mut realm.journal.events;
    let end = events.len() - usize::from(matches!(events.last(), Some(Event::GameOver(_))));
    events.splice(end..end, changes);
}

fn legend(config: &Config) -> Legend {
    let key = |row: &TerrainRow| TerrainKey {
        look: row.look.unwrap_or(match (row.water, row.rough) {
            (true, _) => Look::Water,
            (_, true) => Look::Hills,
            _ => Look::Grass,
        }),
        water: row.water,
        specials: row.specials.keys().cloned().collect(),
    };
    let shape = |kind: &UnitKind| match kind.abilities.domain {
        Domain::Land if kind.settles => Shape::Settler,
        Domain::Land => Shape::Army,
        Domain::Sea => Shape::Ship,
        Domain::Air => Shape::Aircraft,
    };
    Legend {
        terrain: config.terrain.iter().map(key).collect(),
        units: config.units.iter().map(shape).collect(),
    }
}

fn land(map: &Map) -> MapPicture {
    let tiles = || map.all().map(|it| &map[it]);
    MapPicture {
        width: map.width,
        height: map.height,
        terrain: tiles().map(|it| it.ground.terrain).collect(),
        special: tiles()
            .map(|it| it.ground.special.map_or(0, |place| u16::from(place) + 1))
            .collect(),
        rivers: tiles().filter(|it| it.ground.river).map(|it| it.at).collect(),
        resources: tiles().filter_map(|it| Some((it.at, it.ground.resource?))).collect(),
    }
}

impl Canvas {
    fn redraw_tiles(&mut self, map: &Map, mut revised: Vec<TileId>) -> (Borders, Improvements) {
        let (mut borders, mut improvements) = (Borders::default(), Improvements::default());

        revised.sort_unstable();
        for id in revised {
            let (tile, (owner, built)) = (&map[id], &mut self.tiles[id.index()]);
            if *owner != tile.owner {
                *owner = tile.owner;
                borders.at.push(tile.at);
                borders.owner.push(tile.owner);
            }
            if *built != tile.ground.improvements {
                *built = tile.ground.improvements;
                improvements.at.push(tile.at);
                improvements.improvements.push(built.bits());
            }
        }
        (borders, improvements)
    }

    fn redraw_cities(&mut self, realm: &Realm) -> Cities {
        let mut changes = Cities::default();
        for city in realm.cities.in_order() {
            let capital = realm.civs[city.owner].capital == Some(city.id);
            let now = (city.owner, city.size, city.effects.walls, capital);
            self.cities.resize(self.cities.len().max(city.id.index() + 1), None);
            if self.cities[city.id.index()].replace(now) != Some(now) {
                changes.city.push(city.id);
                changes.owner.push(city.owner);
                changes.size.push(city.size);
                changes.walls.push(city.effects.walls);
                changes.capital.push(capital);
            }
        }
        changes
    }

    fn redraw_stacks(&mut self, realm: &Realm) -> Stacks {
        let mut before = std::mem::replace(&mut self.stacks, markers(realm)).into_iter().peekable();
        let mut changes = Stacks::default();
        for marker in &self.stacks {
            while let Some(gone) = before.next_if(|it| it.tile < marker.tile) {
                changes.vacated.push(realm.map[gone.tile].at);
            }
            if before.next_if(|it| it.tile == marker.tile) != Some(*marker) {
                changes.at.push(realm.map[marker.tile].at);
                changes.owner.push(marker.owner);
                changes.units.push(marker.units);
                changes.lead.push(marker.lead);
            }
        }
        changes.vacated.extend(before.map(|it| realm.map[it.tile].at));
        changes
    }
}

/// One for each tile that has units on it, in the order of the tiles.
fn markers(realm: &Realm) -> Vec<Marker> {
    let (rules, map) = (realm.rules(), &*realm.map);
    let marker = |tile: TileId| {
        let mut lead = (0, UnitKindId(0));
        for &stack in map.stacks_at(tile) {
            let kinds = realm.stacks[stack].units.iter().map(|&it| realm.units[it].kind);
            lead = kinds.map(|it| (rules[it].cost, it)).fold(lead, Ord::max);
        }
        let owner = map[tile].occupant.expect("its units stand there");
        Marker { tile, owner, units: map.headcount(tile), lead: lead.1 }
    };
    let mut markers = Vec::with_capacity(realm.stacks.count());
    markers.extend(map.tiles_in(map.strips().all().iter().map(|it| it.manned)).map(marker));
    markers
}
