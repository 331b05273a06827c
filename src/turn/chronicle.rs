//! The picture of each turn, as what changed since the last. Only a replay pays for it.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use bevy_ecs::system::RunSystemOnce;

use crate::event::{
    Borders, Cities, Event, Improvements, Legend, MapPicture, Shape, Stacks, Standings, TerrainKey,
};
use crate::ids::{CityId, CivId, Id, TileId, UnitKindId};
use crate::model::combat::Domain;
use crate::model::government::Rates;
use crate::scenario::tables::{Look, TerrainRow};
use crate::scenario::{Config, UnitKind};
use crate::world::map::{self, Map};
use crate::world::{Realm, Rules};

/// The picture as the events so far have drawn it.
#[derive(Resource)]
pub struct Canvas {
    tiles: Vec<(Option<CivId>, map::Improvements)>,
    cities: BTreeMap<CityId, (CivId, i32, bool, bool)>,
    /// By tile.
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
    world.insert_resource(Canvas { tiles, cities: BTreeMap::new(), stacks: Vec::new(), rates });
    world.run_system_once(draw).expect("genesis adds every resource");
}

pub fn draw(mut realm: Realm, mut canvas: ResMut<Canvas>) {
    let (borders, improvements) = canvas.redraw_tiles(&realm.map);
    let (cities, stacks) = (canvas.redraw_cities(&realm), canvas.redraw_stacks(&realm));
    let seats = realm.rules().seats();
    let standings = Standings {
        score: seats.clone().map(|civ| realm.score(civ)).collect(),
        power: seats.map(|civ| realm.power(civ) * i64::from(realm.civs[civ].alive)).collect(),
    };
    let changes = [
        (realm.turn() == 0).then(|| Event::Legend(Box::new(legend(realm.rules())))),
        (realm.turn() == 0).then(|| Event::Map(Box::new(land(&realm.map)))),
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
    fn redraw_tiles(&mut self, map: &Map) -> (Borders, Improvements) {
        let (mut borders, mut improvements) = (Borders::default(), Improvements::default());
        for (index, (owner, built)) in self.tiles.iter_mut().enumerate() {
            let tile = &map[TileId::new(index)];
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
            if self.cities.insert(city.id, now) != Some(now) {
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
        let rules = realm.rules();
        let mut tiles: Vec<TileId> = realm.stacks.unordered().map(|it| it.tile).collect();
        tiles.sort_unstable();
        tiles.dedup();
        let marker = |tile: TileId| {
            let units = realm.units_at(tile);
            let lead = units
                .iter()
                .map(|&it| &realm.units[it])
                .max_by_key(|it| (rules[it.kind].cost, it.kind))?;
            Some(Marker { tile, owner: lead.owner, units: units.len() as i32, lead: lead.kind })
        };
        let before =
            std::mem::replace(&mut self.stacks, tiles.into_iter().filter_map(marker).collect());
        let on = |markers: &[Marker], tile| {
            markers.binary_search_by_key(&tile, |it| it.tile).ok().map(|it| markers[it])
        };
        let mut changes = Stacks::default();
        for marker in self.stacks.iter().filter(|&&it| on(&before, it.tile) != Some(it)) {
            changes.at.push(realm.map[marker.tile].at);
            changes.owner.push(marker.owner);
            changes.units.push(marker.units);
            changes.lead.push(marker.lead);
        }
        let vacated = before.iter().filter(|it| on(&self.stacks, it.tile).is_none());
        changes.vacated = vacated.map(|it| realm.map[it.tile].at).collect();
        changes
    }
}
