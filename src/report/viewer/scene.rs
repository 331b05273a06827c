//! A game as the page's script reads it. A tile is its place in the map's lists, a civ is its seat
//! from 0, and null is none.

use serde_json::{Value as Json, json};

use super::entries::{self, Topic};
use super::wars;
use crate::event::{Event, Position};
use crate::replay::state::CivState;
use crate::replay::{Log, State};
use crate::report::page::{COLOURS, css_colour};

pub fn of(log: &Log) -> Json {
    let (mut state, names) = (State::blank(log), &log.names);
    let (mut turns, mut entries, mut sites) =
        (Vec::new(), Vec::new(), vec![None; names.cities.len()]);
    for (turn, events) in (0..).zip(&log.turns) {
        state.advance();
        for event in events {
            if let Event::CityFounded { city, at, .. } = *event
                && let Some(site) = sites.get_mut(city.0 as usize)
            {
                *site = state.place(at);
            }
        }
        entries.extend(entries::of_turn(&state, &sites, turn, events));
        turns.push(changes(&state, events));
    }
    let cities =
        names.cities.iter().zip(&sites).map(|(name, tile)| json!({ "name": name, "tile": tile }));
    let shapes = state.legend.iter().flat_map(|it| &it.units);
    let units =
        names.units.iter().zip(shapes).map(|(name, it)| json!({ "name": name, "shape": it }));
    json!({
        "colours": COLOURS.map(css_colour),
        "civs": names.civs,
        "governments": names.governments,
        "units": units.collect::<Json>(),
        "cities": cities.collect::<Json>(),
        "map": land(&state),
        "turns": turns,
        "topics": Topic::ALL,
        "events": entries,
        "wars": wars::of(log),
    })
}

fn land(state: &State) -> Json {
    let names = state.names();
    let Some((map, legend)) = state
        .map
        .zip(state.legend)
        .filter(|(it, _)| i64::from(it.width) * i64::from(it.height) == it.terrain.len() as i64)
    else {
        return json!({ "width": 0, "height": 0 });
    };
    let terrains = names.terrain.iter().zip(&legend.terrain);
    let terrains = terrains.map(|(name, it)| {
        json!({ "name": name, "look": it.look, "water": it.water, "specials": it.specials })
    });
    let resources =
        map.resources.iter().map(|&(at, it)| json!([map.place(at), names.resource(it)]));
    json!({
        "width": map.width,
        "height": map.height,
        "terrains": terrains.collect::<Json>(),
        "terrain": map.terrain,
        "special": map.special,
        "rivers": map.rivers.iter().map(|&at| map.place(at)).collect::<Json>(),
        "resources": resources.collect::<Json>(),
    })
}

/// What changed on the map in one turn, and how the civs stand after it. Rows are lists, which
/// `frame.js` names.
fn changes(state: &State, events: &[Event]) -> Json {
    let tile = |at: &Position| state.place(*at);
    let [mut borders, mut works, mut cities, mut stacks, mut clashes] = [const { Vec::new() }; 5];
    for event in events {
        match event {
            Event::Borders(it) => {
                borders.extend(
                    it.at
                        .iter()
                        .zip(&it.owner)
                        .map(|(at, owner)| json!([tile(at), owner.map(|it| it.0)])),
                );
            }
            Event::Improvements(it) => works.extend(
                it.at.iter().zip(&it.improvements).map(|(at, bits)| json!([tile(at), bits])),
            ),
            Event::Cities(it) => {
                let changed = it.city.iter().filter_map(|it| state.cities.get(it));
                cities.extend(changed.map(|it| {
                    json!([
                        it.city.0,
                        it.owner.0,
                        it.size,
                        u8::from(it.walls),
                        u8::from(it.capital)
                    ])
                }));
            }
            Event::Stacks(it) => {
                stacks.extend(it.vacated.iter().map(|at| json!([tile(at)])));
                let changed = it.at.iter().filter_map(|at| state.stacks.get(at));
                stacks.extend(
                    changed.map(|it| json!([tile(&it.at), it.owner.0, it.units, it.lead.0])),
                );
            }
            Event::CityDestroyed(it) => cities.push(json!([it.city.0])),
            Event::Battle(it) => clashes.push(json!([tile(&it.at), "battle"])),
            Event::NuclearStrike(it) => clashes.push(json!([tile(&it.at), "blast"])),
            _ => {}
        }
    }
    let civ = |it: &CivState| {
        let [enemies, allies] =
            [&it.enemies, &it.allies].map(|civs| civs.iter().map(|it| it.0).collect::<Json>());
        let CivState { score, power, cities, units, techs, government, plot, .. } = it;
        json!([
            score,
            power,
            cities,
            units,
            techs,
            government.0,
            plot.map(|it| it.target.0),
            enemies,
            allies
        ])
    };
    let civs: Json = state.civs.iter().map(civ).collect();
    json!({
        "borders": borders, "works": works, "cities": cities, "stacks": stacks,
        "clashes": clashes, "civs": civs,
    })
}
