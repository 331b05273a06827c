//! Generated maps and their starts.

use std::collections::BTreeSet;

use casus::event::{Event, Want};
use casus::ids::TileId;
use casus::lab::Rows;
use casus::world::map::Ring;
use casus::{Detail, Game};

use crate::position::shipped;

#[test]
fn a_pangaea_is_one_mass_with_every_terrain_and_resource() {
    let config = shipped("standard", &[]);
    for seed in 1..=20 {
        let mut game = Game::new(config.clone(), seed, Detail::Silent);
        let map = game.realm().map;
        let mut open = vec![map.id([40, 25])];
        let mut mass: BTreeSet<TileId> = open.iter().copied().collect();
        while let Some(tile) = open.pop() {
            open.extend(
                map.ring(tile, Ring::Neighbours).filter(|&it| map[it].is_land() && mass.insert(it)),
            );
        }
        assert_eq!((mass.len(), map.land_tiles), (1600, 1600));
        let grounds = || map.all().map(|it| map[it].ground);
        assert_eq!(grounds().map(|it| it.terrain).collect::<BTreeSet<_>>().len(), 11);
        assert_eq!(grounds().filter_map(|it| it.resource).collect::<BTreeSet<_>>().len(), 10);
        assert!(grounds().any(|it| it.river) && grounds().any(|it| it.special.is_some()));
    }
}

#[test]
fn starts_are_apart_alike_and_near_horses_and_metal() {
    let config = shipped("standard", &[]);
    let mut spreads = Vec::new();
    for seed in 1..=100 {
        let mut game = Game::new(config.clone(), seed, Detail::Silent);
        let realm = game.realm();
        let starts: Vec<TileId> = realm.cities.in_order().iter().map(|it| it.tile).collect();
        for (index, &start) in starts.iter().enumerate() {
            assert!(
                starts[..index].iter().all(|&it| realm.map.distance(it, start) >= 5),
                "seed {seed}"
            );
            let near = realm.map.square(start, 4).filter_map(|it| realm.map[it].ground.resource);
            let strategic: BTreeSet<_> = near.filter(|&it| !config[it].luxury).collect();
            assert_eq!(strategic.len(), 2, "seed {seed}");
        }
        let values = || starts.iter().map(|&it| realm.map.site_value(it));
        spreads.push(100 * values().min().unwrap() / values().max().unwrap());
    }
    spreads.sort_unstable();
    assert!(spreads[50] >= 80, "the poorest start is worth {}% of the richest", spreads[50]);
}

#[test]
fn a_fixed_map_seed_keeps_the_map_while_the_leaders_change() {
    let config = shipped("standard", &["map.seed=5"]);
    let [mut a, mut b] = [1, 2].map(|seed| Game::new(config.clone(), seed, Detail::Silent));
    assert_eq!(a.realm().map.hash(), b.realm().map.hash());
    assert_ne!(a.leaders(), b.leaders());
}

#[test]
fn no_capital_starves_its_first_settlers_or_is_unable_to_grow() {
    for scenario in ["standard", "survivor", "duel", "continents"] {
        let config = shipped(scenario, &[]);
        for seed in 1..=100 {
            let mut game = Game::new(config.clone(), seed, Detail::Story);
            let starves = |it: &Event| matches!(it, Event::UnitDisbanded { want: Want::Food, .. });
            assert!(!game.step().iter().any(starves), "{scenario}, seed {seed}");
        }
    }
    let config = shipped("standard", &["turns=100"]);
    for seed in [6, 28, 77, 89] {
        assert!(Rows::play(&config, seed).civs.iter().all(|it| it.population != 1), "seed {seed}");
    }
}
