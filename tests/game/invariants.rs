//! What must hold after every turn, in ordinary games and at the ends of every range.

use casus::ids::{CivSet, Id};
use casus::world::city::City;
use casus::world::map::strips::{Share, Strip};
use std::sync::Arc;

use casus::model::combat::Domain;
use casus::model::government::Rates;
use casus::scenario::catalog::{self, Parameter};
use casus::world::Realm;
use casus::world::civ::Holdings;
use casus::world::dice::{Dice, Purpose};
use casus::world::map::{MAX_CLEARANCE, Ring, Tile};
use casus::world::output::Output;
use casus::world::relation::Frontier;
use casus::world::unit::{Mission, Stack, Transit, Unit};
use casus::{Config, Detail, Game};

use crate::position::shipped;

fn check_units(realm: &Realm) {
    let mut headcounts = vec![0; realm.map.capacity()];
    for stack in realm.stacks.unordered() {
        let (tile, civ) = (&realm.map[stack.tile], &realm.civs[stack.owner]);
        assert_eq!(tile.occupant, Some(stack.owner));
        let is_welcome = tile
            .owner
            .is_none_or(|it| it == stack.owner || civ.enemies.union(civ.open_to).contains(it));
        let listed = match stack.domain {
            Domain::Land => {
                // The game's end closes its wars and leaves the armies where they stand.
                assert!(tile.is_land() && (is_welcome || realm.annals.result.is_some()));
                &civ.armies
            }
            Domain::Sea => {
                assert!(!tile.is_land() || (tile.centre && realm.map.berth(stack.tile).is_some()));
                assert!(realm.stowage(stack).1.is_empty(), "an overloaded fleet");
                &civ.fleets
            }
            Domain::Air => &civ.wings,
        };
        assert!(realm.map.stacks_at(stack.tile).contains(&stack.id));
        assert_eq!(listed.contains(&stack.id), stack.mission != Mission::Garrison);
        assert!(!stack.units.is_empty() || stack.mission == Mission::Garrison);
        stack.units.iter().for_each(|&it| check_unit(realm, &realm.units[it], stack));
        headcounts[stack.tile.index()] += stack.units.len() as i32;
    }
    assert!(realm.map.all().all(|it| realm.map.headcount(it) == headcounts[it.index()]));
    assert_eq!(headcounts.iter().sum::<i32>() as usize, realm.units.count());
}

/// The bits and zones that searches go by say what the tiles do.
fn check_strips(realm: &Realm) {
    let (map, strips) = (&*realm.map, realm.map.strips());
    for id in map.all() {
        let (tile, (strip, bit)) = (&map[id], strips.locate(map[id].at));
        assert_eq!(*map.footing(id), tile.footing());
        let Strip { land, centres, occupied, manned, owners } = strips.all()[strip];
        assert_eq!(
            [land, centres, occupied, manned].map(|it| it & bit != 0),
            [tile.is_land(), tile.centre, tile.occupant.is_some(), map.headcount(id) > 0]
        );
        let beside = map.ring(id, Ring::Neighbours).chain([id]);
        let controlling = beside.clone().filter(|&it| map[it].is_land() && map.headcount(it) > 0);
        assert_eq!(map.zones().over(id), controlling.filter_map(|it| map[it].occupant).collect());
        let near: CivSet = beside.filter_map(|it| map[it].occupant).collect();
        for civ in realm.rules().seats() {
            let Share { owned, occupied } = strips.share(strip, civ);
            assert_eq!(
                [owned, occupied].map(|it| it & bit != 0),
                [tile.owner, tile.occupant].map(|it| it == Some(civ))
            );
            assert_eq!(
                (owners.contains(civ), strips.is_beside(tile.at, civ)),
                (owned != 0, near.contains(civ))
            );
        }
    }
}

fn check_unit(realm: &Realm, unit: &Unit, stack: &Stack) {
    let kind = &realm.rules()[unit.kind];
    assert_eq!((unit.stack, unit.owner), (stack.id, stack.owner));
    assert_eq!(realm.cities[unit.home].owner, unit.owner);
    assert!((1..=kind.hit_points).contains(&unit.hit_points));
    assert_eq!(unit.bonus_moves, realm.civs[unit.owner].means.bonus_moves(kind));
    assert_eq!(unit.transit == Transit::Aboard, !kind.is(stack.domain));
    match unit.transit {
        Transit::Aboard => assert_eq!(stack.domain, Domain::Sea),
        Transit::Aloft(turns) => {
            assert!(stack.units.len() == 1 && (kind.fuel == 0 || turns < kind.fuel))
        }
        _ => assert!(!kind.is(Domain::Air) || realm.map[stack.tile].centre),
    }
}

fn check_wars(realm: &Realm) {
    for a in realm.rules().seats() {
        let civ = &realm.civs[a];
        assert!(civ.gold >= 0 && civ.alive != civ.cities.is_empty());
        assert!(civ.plot.is_none() || !civ.at_war());
        let (regime, Rates { tax, luxury, science }) =
            (&realm.rules()[civ.state.government], civ.state.rates);
        assert!(
            [tax, luxury, science].iter().all(|it| (0..=regime.max_rate).contains(it))
                && tax + luxury + science <= 100
        );
        assert_eq!(regime.anarchy, civ.state.revolution.is_some());
        for b in realm.rules().seats() {
            let relation = realm.relation(a, b);
            assert_eq!(relation.war, realm.relation(b, a).war);
            assert_eq!(relation.war.is_some(), civ.enemies.contains(b));
            assert!(relation.war.is_none() || relation.treaty_until < realm.turn().max(1));
        }
    }
}

fn check_ties(realm: &Realm) {
    let seats = realm.rules().seats();
    assert_eq!(
        seats.clone().filter(|&it| realm.civs[it].alive).count() as i32,
        realm.annals.civs_alive
    );
    for (own, other) in
        seats.clone().flat_map(|a| seats.clone().map(move |b| (&realm.civs[a], &realm.civs[b])))
    {
        assert_eq!(own.open_to.contains(other.id), other.open_to.contains(own.id));
        assert_eq!(own.allies.contains(other.id), other.allies.contains(own.id));
        let sent: Vec<_> =
            own.exports.iter().filter(|it| it.to == other.id).map(|it| it.resource).collect();
        let got: Vec<_> = other.imports.iter().filter(|it| it.0 == own.id).map(|it| it.1).collect();
        assert_eq!(sent.len(), got.len());
        assert!(sent.iter().all(|it| got.contains(it)));
        let has_ties = !sent.is_empty() || own.open_to.union(own.allies).contains(other.id);
        assert!(
            !has_ties
                || (own.alive
                    && other.alive
                    && own.id != other.id
                    && !own.enemies.contains(other.id))
        );
        let is_bound = own.allies.contains(other.id) || realm.is_bound(own.id, other.id);
        assert!(!(own.plots_on(other.id) && is_bound));
    }
}

fn check_frontiers(realm: &Realm) {
    let (map, seats) = (&realm.map, realm.rules().leaders.len());
    let mut frontiers = vec![Frontier::default(); seats * seats];
    for (tile, owner) in map.all().filter_map(|it| Some((it, map[it].owner?))) {
        let owners = |ring, test: fn(&Tile) -> bool| -> CivSet {
            map.ring(tile, ring)
                .map(|it| &map[it])
                .filter(|it| test(it))
                .filter_map(|it| it.owner)
                .filter(|&it| it != owner)
                .collect()
        };
        for civ in owners(Ring::Neighbours, Tile::is_land).iter().filter(|_| map[tile].is_land()) {
            frontiers[civ.index() * seats + owner.index()].border_tiles += 1;
        }
        for civ in owners(Ring::Workable, |it| it.centre).iter() {
            frontiers[civ.index() * seats + owner.index()].crowding_tiles += 1;
        }
    }
    assert_eq!(
        realm.relations.in_order().iter().map(|it| it.frontier).collect::<Vec<_>>(),
        frontiers
    );
}

/// Every kept figure equals one worked out afresh.
fn check_caches(realm: &Realm) {
    let rules = realm.rules();
    let mut clearance = vec![MAX_CLEARANCE; realm.map.capacity()];
    for city in realm.cities.unordered() {
        for tile in realm.map.square(city.tile, MAX_CLEARANCE) {
            let least = &mut clearance[tile.index()];
            *least = realm.map.distance(tile, city.tile).min(*least);
        }
    }
    assert!(realm.map.all().all(|tile| realm.map.clearance(tile) == clearance[tile.index()]));
    for civ in realm.civs.unordered().filter(|it| it.alive) {
        let mut holdings =
            Holdings { tiles_by_resource: vec![0; rules.resources.len()], ..Holdings::default() };
        for tile in realm.map.all().map(|it| &realm.map[it]).filter(|it| it.owner == Some(civ.id)) {
            assert_eq!(realm.cities[tile.claim.unwrap()].owner, civ.id);
            assert_eq!(tile.yields, tile.ground.yields(rules));
            holdings.land += i32::from(tile.is_land());
            holdings.rough_land += i32::from(tile.is_land() && rules[tile.ground.terrain].rough);
            if let Some(resource) = tile.ground.resource {
                holdings.tiles_by_resource[resource.index()] += 1;
            }
        }
        let buildings = realm.cities_of(civ.id).flat_map(|it| it.buildings.iter());
        holdings.wonders = buildings.filter(|&it| rules[it].wonder).collect();
        assert_eq!(civ.holdings, holdings);
        let traits = rules[rules[rules.leaders[civ.id.index()]].civilization].traits;
        assert_eq!(civ.means, civ.reckon_means(rules, traits, realm.annals));
        let mut by_kind = vec![0; rules.units.len()];
        realm
            .units
            .unordered()
            .filter(|it| it.owner == civ.id)
            .for_each(|it| by_kind[it.kind.index()] += 1);
        assert_eq!(civ.units_by_kind, by_kind);
        assert!(
            by_kind
                .iter()
                .enumerate()
                .all(|(kind, &count)| civ.unit_kinds.contains(Id::new(kind)) == (count > 0))
        );
        assert!(civ.cities.contains(&civ.capital.unwrap()));
        for city in realm.cities_of(civ.id) {
            let mut afresh = City { fields: Default::default(), ..city.clone() };
            afresh.reckon_buildings(rules, realm.map, &civ.means, rules.ai(civ.id));
            assert_eq!(
                (city.output, city.effects, city.estate),
                (afresh.output, afresh.effects, afresh.estate)
            );
            let Output { morale, entertainers, clerks, .. } = city.output;
            assert_eq!(
                morale.happy + morale.content + morale.unhappy + entertainers + clerks,
                city.size
            );
            let has_palace = !city.buildings.intersection(rules.palaces).is_empty();
            assert!(!has_palace || civ.capital == Some(city.id));
            assert_eq!(
                city.supported_units as usize,
                realm.units.unordered().filter(|it| it.home == city.id).count()
            );
            assert_eq!(realm.map[city.tile].city(), Some(city.id));
            assert_eq!(city.frontier, realm.has_foreign_city_near(city));
        }
    }
}

/// Half-way, it goes on under the `changes`. Gives whether there were any that it could take.
fn play_checked(config: Arc<Config>, seed: u64, changes: &[String]) -> bool {
    let (mut game, mut is_changed) = (Game::new(config.clone(), seed, Detail::Picture), false);
    loop {
        let realm = game.realm();
        check_units(&realm);
        if realm.turn() % 10 == 0 {
            check_strips(&realm);
        }
        check_wars(&realm);
        check_ties(&realm);
        check_frontiers(&realm);
        check_caches(&realm);
        if game.outcome().is_some() {
            return is_changed;
        }
        if !changes.is_empty() && game.turn() == config.scenario.turns / 2 {
            let next = Config::from_text("the game's", &config.to_ron(), changes);
            is_changed = next.and_then(|it| game.amend(it.into(), None)).is_ok();
        }
        game.step();
    }
}

#[test]
fn shipped_games_keep_every_invariant() {
    for (name, games) in [
        ("standard", 3),
        ("duel", 5),
        ("border_war", 20),
        ("strategies_3", 4),
        ("rich_start", 2),
        ("doubled", 1),
        ("continents", 2),
        ("archipelago", 2),
        ("modern", 3),
        ("survivor", 2),
    ] {
        let config = shipped(name, &[]);
        (1..=games).for_each(|seed| _ = play_checked(config.clone(), seed, &[]));
    }
}

#[test]
fn games_with_extreme_parameters_keep_every_invariant() {
    const CHANGED: usize = 25;
    let cases = std::env::var("CASUS_EXTREME_GAMES").map_or(120, |it| it.parse().unwrap());
    let config = shipped("border_war", &[]);
    let is_free = |key: &str| !["turns", "map.width", "map.height", "civs.count"].contains(&key);
    let ends = |key: String, it: &Parameter| match it.value.is_boolean() {
        true => Some((key, "false".to_owned(), "true".to_owned())),
        false => Some((key, it.min?.to_string(), it.max?.to_string())),
    };
    let mut ranges: Vec<_> = catalog::parameters(&config, &config.scenario.ai)
        .into_iter()
        .filter(|it| is_free(&it.key))
        .filter_map(|it| ends(it.key.clone(), &it))
        .collect();
    let rows = [
        ("units", "Legion"),
        ("units", "Phalanx"),
        ("units", "Settlers"),
        ("units", "Transport"),
        ("units", "Submarine"),
        ("units", "Bomber"),
        ("units", "Fighter"),
        ("buildings", "Barracks"),
        ("buildings", "Palace"),
        ("buildings", "Pyramids"),
        ("terrain", "Grassland"),
        ("governments", "Despotism"),
        ("governments", "Republic"),
        ("difficulties", "Prince"),
    ];
    // Most of a unit's marks belong to one domain, and are refused in another.
    let suits = |row: &str, key: &str| {
        let set = |value| Config::load("duel", &[format!("units.{row}.{key}={value}")]).is_ok();
        set("true") || set("2")
    };
    for (table, fields) in catalog::row_fields() {
        for (_, row) in rows.iter().filter(|(it, _)| *it == table) {
            ranges.extend(
                fields
                    .iter()
                    .filter(|it| *row == "Pyramids" || !it.key.starts_with("empire."))
                    .filter(|it| table != "units" || suits(row, &it.key))
                    .filter_map(|it| ends(format!("{table}.{row}.{}", it.key), it)),
            );
        }
    }
    let (mut played, mut forked) = (0, 0);
    for seed in 0..cases {
        let mut rolls = Dice::new(seed).rolls(Purpose::Map, 0, 0);
        rolls.shuffle(&mut ranges);
        let (name, base): (_, &[&str]) = match seed % 3 {
            0 => (
                "border_war",
                &[
                    "turns=60",
                    "start.cities.Agra.buildings=Pyramids",
                    "start.civs.Gandhi.government=Republic",
                ],
            ),
            1 => (
                "modern",
                &[
                    "turns=70",
                    "map.width=36",
                    "map.height=24",
                    "civs.count=4",
                    "max_war_rand=5",
                    "start.city_count=4",
                    "start.techs=Rocketry,Advanced Flight,Combined Arms,Amphibious Warfare,Guerrilla Warfare,Robotics,Mobile Warfare",
                    "units.Nuclear Missile.wonder=None",
                    "handicap.production_percent=300",
                ],
            ),
            _ => (
                "duel",
                &[
                    "turns=110",
                    "civs.count=5",
                    "max_war_rand=10",
                    "strategy=balanced,celebration,monarchy_rush",
                    "start.techs=Mathematics,Gunpowder,Writing,Literacy,Currency,Leadership",
                    "seats.1.peace.policy=might",
                    "seats.2.peace.policy=war_success",
                    "seats.3.peace.policy=war_success",
                    "contact_rand_demand_tribute=10",
                    "contact_rand_defensive_pact=5",
                    "declare_war_trade_rand=3",
                    "bribes.last_turn_percent=10",
                    "runaway=(first_turn: 20, lead_percent: 110)",
                ],
            ),
        };
        let mut extremes =
            ranges.iter().map(|(key, min, max)| format!("{key}={}", [min, max][rolls.index(2)]));
        let options: Vec<String> =
            base.iter().map(|it| (*it).to_owned()).chain(extremes.by_ref().take(CHANGED)).collect();
        let is_set_up = |it: &String| {
            ["map.", "start.", "difficulties."].iter().any(|group| it.starts_with(group))
        };
        let changes: Vec<String> = extremes.filter(|it| !is_set_up(it)).take(CHANGED).collect();
        // Some of these make no sense together, and are rightly refused.
        if let Ok(config) = Config::load(name, &options) {
            eprintln!("casus run {name} --seed {seed} --set {}", options.join(" --set "));
            eprintln!("and half-way: --set {}", changes.join(" --set "));
            forked += u64::from(play_checked(config.into(), seed, &changes));
            played += 1;
        }
    }
    assert!(played > cases / 2 && forked > cases / 5, "{played} played and {forked} forked");
}
