//! Fair, separated starts: each near the heart of an equal region, on ground of like value.

use std::collections::{BTreeMap, BTreeSet};

use crate::ids::TileId;
use crate::scenario::Config;
use crate::world::dice::Rolls;
use crate::world::fields::first_surplus;
use crate::world::map::Map;

/// A start for each of `civs`, in shuffled order and clear of what is placed by hand.
pub fn choose(map: &mut Map, config: &Config, civs: usize, rolls: &mut Rolls) -> Vec<TileId> {
    if civs == 0 {
        return Vec::new();
    }
    let (spec, min_distance) = (&config.scenario.map, config.scenario.cities.min_distance);
    let mut taken: Vec<TileId> =
        config.scenario.start.cities.values().map(|it| map.id(it.at)).collect();
    taken.iter().for_each(|&city| map.crowd(city));
    let camps: BTreeSet<TileId> =
        config.scenario.start.units.iter().map(|it| map.id(it.at)).collect();
    let is_open = |map: &Map, tile: TileId| {
        map[tile].is_land() && map.clearance(tile) >= min_distance && !camps.contains(&tile)
    };
    let land: Vec<TileId> = map.all().filter(|&it| is_open(map, it)).collect();
    let homelands = homelands(map, &land, civs);
    let mut hearts: Vec<TileId> =
        homelands.iter().flat_map(|(land, civs)| hearts(map, land, *civs, rolls)).collect();
    rolls.shuffle(&mut hearts);

    let best_near =
        |heart| map.square(heart, spec.start_leeway).map(|tile| map.site_value(tile)).max();
    let fair_value = hearts.iter().filter_map(|&heart| best_near(heart)).min().unwrap_or(0);
    for heart in hearts {
        let open = |&tile: &TileId| is_open(map, tile);
        let unfairness = |&tile: &TileId| {
            let crowding =
                taken.iter().map(|&it| (2 * min_distance - map.distance(it, tile)).max(0));
            (map.site_value(tile) - fair_value).abs()
                + map.distance(tile, heart)
                + spec.start_crowding_cost * crowding.sum::<i32>()
        };
        let near = || map.square(heart, spec.start_leeway).filter(open);
        let anywhere = || land.iter().copied().filter(open);
        let joined = |&tile: &TileId| map.are_joined(tile, heart);
        let fed = |&tile: &TileId| joined(&tile) && can_grow(map, config, tile);
        let start = (near().filter(fed).min_by_key(unfairness))
            .or_else(|| anywhere().filter(fed).min_by_key(unfairness))
            .or_else(|| near().filter(joined).min_by_key(unfairness))
            .or_else(|| anywhere().filter(joined).min_by_key(unfairness))
            .or_else(|| anywhere().min_by_key(unfairness))
            .expect("the scenario was checked for room");
        map.crowd(start);
        taken.push(start);
    }
    // An earlier pick has more choice, which must not go with the seat.
    let mut starts = taken.split_off(taken.len() - civs);
    rolls.shuffle(&mut starts);
    starts
}

/// A site can be rich in shields and trade, yet starve its settlers and never grow. A start has
/// food to spare for them, up to what a second citizen would eat.
fn can_grow(map: &Map, config: &Config, site: TileId) -> bool {
    let (scenario, regime) = (&config.scenario, &config[config.start.government]);
    let eaten = scenario.start.settlers * regime.settler_food;
    first_surplus(map, site, regime, config) >= eaten.min(scenario.cities.food_per_citizen).max(1)
}

/// The landmasses that civs start on, each with its number of them. Each civ in turn goes where it
/// would have the most land.
fn homelands(map: &Map, land: &[TileId], civs: usize) -> Vec<(Vec<TileId>, usize)> {
    let mut masses = BTreeMap::<u32, (Vec<TileId>, usize)>::new();
    land.iter().for_each(|&it| masses.entry(map.region(it)).or_default().0.push(it));
    for _ in 0..civs {
        let roomiest = masses.values_mut().max_by_key(|(land, civs)| land.len() / (civs + 1));
        roomiest.expect("some land").1 += 1;
    }
    masses.into_values().filter(|(_, civs)| *civs > 0).collect()
}

/// The middles of `count` regions that share the land evenly, by Lloyd's method.
fn hearts(map: &Map, land: &[TileId], count: usize, rolls: &mut Rolls) -> Vec<TileId> {
    const ROUNDS: usize = 6;
    const SAMPLES_PER_REGION: usize = 40;
    let point = |tile: &TileId| [map[*tile].at.0, map[*tile].at.1].map(i32::from);
    let apart = |a: [i32; 2], b: [i32; 2]| (a[0] - b[0]).pow(2) + (a[1] - b[1]).pow(2);
    let stride = (land.len() / (count * SAMPLES_PER_REGION)).max(1);
    let samples: Vec<[i32; 2]> = land.iter().step_by(stride).map(point).collect();

    let mut hearts = vec![samples[rolls.index(samples.len())]];
    while hearts.len() < count {
        let clearance = |at: &&[i32; 2]| hearts.iter().map(|&heart| apart(**at, heart)).min();
        hearts.push(*samples.iter().max_by_key(clearance).expect("some land"));
    }
    for _ in 0..ROUNDS {
        let mut sums = vec![[0; 3]; count];
        for &at in &samples {
            let region = (0..count).min_by_key(|&it| apart(at, hearts[it])).expect("a region");
            let [x, y, tiles] = sums[region];
            sums[region] = [x + at[0], y + at[1], tiles + 1];
        }
        for (heart, [x, y, tiles]) in hearts.iter_mut().zip(sums).filter(|(_, sum)| sum[2] > 0) {
            *heart = [x, y].map(|sum| (sum + tiles / 2) / tiles);
        }
    }
    let ashore = |heart| *samples.iter().min_by_key(|&&at| apart(at, heart)).expect("some land");
    hearts.into_iter().map(|heart| map.id(ashore(heart))).collect()
}
