//! A generated map: its terrain, rivers, specials and resources.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::landmasses;
use super::noise::{AMPLITUDE, field};
use crate::ids::{Id, ResourceId, TerrainId, TileId, numbered};
use crate::scenario::Config;
use crate::world::dice::Rolls;
use crate::world::map::{Ground, Map, Ring};

/// Tiles across the features of height, warmth and wetness.
const CLIMATE_SIZES: [i32; 2] = [6, 2];

pub fn generate(config: &Config, rolls: &mut Rolls) -> Map {
    let spec = &config.scenario.map;
    let mut map = Map::blank(config);
    let (sea, _) = numbered(&config.terrain).find(|(_, it)| it.water).expect("a water terrain");
    let land = landmasses::raise(&map, spec, config.start.seats.len(), rolls);
    let terrain = assign_terrain(&map, config, land.clone(), rolls);
    for tile in map.all() {
        map.lay(tile, config, |ground| {
            *ground = Ground::bare(terrain[tile.index()].unwrap_or(sea));
            let mut draw = rolls.below(1000) as i32;
            let specials = config[ground.terrain].specials.values();
            let mut passed = specials.map(|special| {
                draw -= special.per_thousand;
                draw
            });
            ground.special = passed.position(|left| left < 0).map(|it| it as u8);
        });
    }
    run_rivers(&mut map, config, &land, rolls);
    map
}

/// Each terrain takes its share of the tiles that suit it best, the rarest choosing first.
fn assign_terrain(
    map: &Map,
    config: &Config,
    land: Vec<TileId>,
    rolls: &mut Rolls,
) -> Vec<Option<TerrainId>> {
    let mut assigned = vec![None; map.capacity()];
    let [height, heat, wetness] = [(); 3].map(|()| field(map, &CLIMATE_SIZES, rolls));
    let mut terrains: Vec<(TerrainId, _)> =
        numbered(&config.terrain).filter(|(_, it)| !it.water && it.share > 0).collect();
    terrains.sort_by_key(|(_, terrain)| terrain.share);
    let mut shares: usize = terrains.iter().map(|(_, it)| it.share as usize).sum();
    let warmth_of_row: Vec<i32> = (0..map.height)
        .map(|y| AMPLITUDE - 2 * AMPLITUDE * (2 * y + 1 - map.height).abs() / map.height)
        .collect();
    let mut left: Vec<(i32, TileId)> = land.into_iter().map(|tile| (0, tile)).collect();
    for (id, terrain) in terrains {
        for (fit, tile) in &mut left {
            let warmth = warmth_of_row[map[*tile].at.1 as usize] + heat[tile.index()] / 2;
            *fit = terrain.height * height[tile.index()]
                + terrain.warmth * warmth
                + terrain.wetness * wetness[tile.index()];
        }
        let kept = left.len() - left.len() * terrain.share as usize / shares;
        if kept < left.len() {
            left.select_nth_unstable(kept);
        }
        left.drain(kept..).for_each(|(_, tile)| assigned[tile.index()] = Some(id));
        shares -= terrain.share as usize;
    }
    assigned
}

/// Each river rises inland and runs toward the nearest water, or into another river.
fn run_rivers(map: &mut Map, config: &Config, land: &[TileId], rolls: &mut Rolls) {
    let beside = |map: &Map, tile| -> [TileId; 4] {
        let mut sides = map.ring(tile, Ring::Neighbours);
        std::array::from_fn(|_| sides.next().expect("four sides"))
    };
    let mut inland = vec![0; map.capacity()];
    let is_coast = |&tile: &TileId| beside(map, tile).iter().any(|&it| !map[it].is_land());
    let mut front: VecDeque<TileId> = land.iter().copied().filter(is_coast).collect();
    front.iter().for_each(|tile| inland[tile.index()] = 1);
    while let Some(tile) = front.pop_front() {
        for next in beside(map, tile) {
            if map[next].is_land() && inland[next.index()] == 0 {
                inland[next.index()] = inland[tile.index()] + 1;
                front.push_back(next);
            }
        }
    }
    for _ in 0..land.len() * config.scenario.map.rivers_per_thousand as usize / 1000 {
        let mut tile = land[rolls.index(land.len())];
        while map[tile].is_land() && !map[tile].ground.river {
            map.lay(tile, config, |ground| ground.river = true);
            let ways =
                beside(map, tile).map(|next| (Reverse(inland[next.index()]), rolls.word(), next));
            tile = ways.into_iter().max().expect("four sides").2;
        }
    }
}

pub fn scatter_resources(map: &mut Map, config: &Config, starts: &[TileId], rolls: &mut Rolls) {
    let land: Vec<TileId> = map.all().filter(|&tile| map[tile].is_land()).collect();
    let range = config.scenario.map.start_resource_range;
    for (id, resource) in numbered::<ResourceId, _>(&config.resources) {
        let is_free =
            |map: &Map, tile: TileId| map[tile].is_land() && map[tile].ground.resource.is_none();
        let suits = |map: &Map, tile: TileId| {
            let terrain = map[tile].ground.terrain;
            is_free(map, tile)
                && (resource.terrain.is_empty() || resource.terrain.contains(terrain))
        };
        for &start in starts.iter().filter(|_| resource.near_starts) {
            let free = map.square(start, range).filter(|&tile| is_free(map, tile));
            if let Some(tile) = free.max_by_key(|&tile| (suits(map, tile), rolls.word())) {
                map.lay(tile, config, |ground| ground.resource = Some(id));
            }
        }
        let mut sites: Vec<TileId> = land.iter().copied().filter(|&it| suits(map, it)).collect();
        for _ in 0..sites.len().min(land.len() * resource.per_thousand as usize / 1000) {
            let tile = sites.swap_remove(rolls.index(sites.len()));
            map.lay(tile, config, |ground| ground.resource = Some(id));
        }
    }
}
