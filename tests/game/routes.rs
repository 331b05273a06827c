//! The router's short cuts give what a plain walk over the tiles gives.

use casus::ids::{CivSet, Id, TileId};
use casus::world::Realm;
use casus::world::dice::{Dice, Purpose, Rolls};
use casus::world::map::{Map, Ring};
use casus::world::router::Router;
use casus::world::traveller::{Gait, Traveller};
use casus::{Detail, Game};

use crate::position::shipped;

/// By tile, whether there is a way to it.
fn walk(map: &Map, traveller: &Traveller, from: TileId) -> Vec<bool> {
    let (mut reached, mut open) = (vec![false; map.capacity()], vec![from]);
    reached[from.index()] = true;
    while let Some(tile) = open.pop() {
        for next in map.ring(tile, Ring::Neighbours) {
            if !reached[next.index()]
                && traveller.may_step(map, traveller.is_pinned(map, tile), next)
            {
                reached[next.index()] = true;
                open.push(next);
            }
        }
    }
    reached
}

/// Tries a few marches from one stack's tile, and gives how many have no way and how many have one.
fn check_marches(realm: &mut Realm, rolls: &mut Rolls) -> [usize; 2] {
    let (map, stacks) = (&*realm.map, realm.stacks.in_order());
    let ashore: Vec<_> = stacks.into_iter().filter(|it| map[it.tile].is_land()).collect();
    let stack = ashore[rolls.index(ashore.len())];
    let welcome: CivSet = realm.rules().seats().filter(|_| rolls.chance(70)).collect();
    let gait = if rolls.chance(80) { Gait::March } else { Gait::Slip };
    let (traveller, from) =
        (Traveller { gait, ..realm.traveller(stack.owner, welcome) }, stack.tile);
    let (reached, router, mut counts) = (walk(map, &traveller, from), &mut *realm.router, [0; 2]);
    for _ in 0..6 {
        let (goal, slack) = (ashore[rolls.index(ashore.len())].tile, rolls.index(3) as i32);
        let has_way = |slack| map.square(goal, slack).any(|it| reached[it.index()]);
        let route = router.toward(map, &traveller, from, goal, slack);
        assert_eq!(route, Router::new(map).toward(map, &traveller, from, goal, slack));
        assert_eq!(route.is_some(), has_way(slack));
        assert_eq!(router.has_way(map, &traveller, from, goal, slack), has_way(slack));
        assert_eq!(router.nearest(map, &traveller, from, |it| it == goal).is_some(), has_way(0));
        let columns = router.columns(map, &traveller, from, goal, 3);
        let alone = router.toward(map, &traveller, from, goal, 1);
        assert_eq!(columns.map(|it| it[0].clone()), alone);
        counts[usize::from(route.is_some())] += 1;
    }
    router.explore(map, &traveller, from);
    assert!(map.all().all(|it| router.has_reached(map, it) == reached[it.index()]));
    counts
}

#[test]
fn a_flood_and_a_search_reach_the_same_tiles_as_a_walk_at_any_width() {
    let mut counts = [0; 2];
    for (seed, width) in (1..).zip([40, 63, 64, 65, 128, 150]) {
        let options = [
            &format!("map.width={width}"),
            "map.height=24",
            "map.land_percent=80",
            "turns=160",
            "max_war_rand=10",
        ];
        let mut game = Game::new(shipped("standard", &options), seed, Detail::Silent);
        let mut rolls = Dice::new(seed).rolls(Purpose::Sampling, 0, 0);
        while game.outcome().is_none() {
            game.step();
            let [barred, open] = check_marches(&mut game.realm(), &mut rolls);
            counts = [counts[0] + barred, counts[1] + open];
        }
    }
    assert!(counts.iter().all(|&it| it > 500), "{counts:?}");
}
