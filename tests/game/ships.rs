//! Ships: how they move, fight, carry and sink.

use casus::event::Arm;

use crate::position::{AGRA, Position, SHAKA, ULUNDI, battles, first_battle, reckless};

fn shelling(ship: &str, defender: &str) -> Position {
    reckless().sea(4..=9).units(&[("Shaka", ship, (9, 4), ""), ("Gandhi", defender, (10, 4), "")])
}

#[test]
fn a_ship_bombards_the_shore_at_firepower_1_and_walls_do_not_count() {
    let position = shelling("Battleship", "Artillery").with_buildings("Agra", "City Walls");
    let battle = first_battle(&position);
    assert_eq!((battle.arm, battle.defense), (Arm::Sea, 1.5));
    assert_eq!((battle.attacker_firepower, battle.defender_firepower), (1, 1));
}

#[test]
fn a_bombardment_kills_no_citizens_and_takes_no_city() {
    let position = shelling("Battleship", "Warriors");
    assert!(first_battle(&position).attacker_won);
    let agra = position.city(AGRA, 3);
    assert_eq!((agra.size, agra.previous_owner), (3, None));
}

#[test]
fn a_coastal_fortress_doubles_the_defense_of_all_but_ships() {
    let defense = |defender| {
        first_battle(&shelling("Cruiser", defender).with_upkept("Agra", "Coastal Fortress")).defense
    };
    assert_eq!(["Riflemen", "Ironclad"].map(defense), [12.0, 4.0]);
}

#[test]
fn a_ship_caught_in_port_fights_at_firepower_1_against_double() {
    let position = reckless().sea(4..=9).units(&[
        ("Shaka", "Artillery", (11, 4), ""),
        ("Gandhi", "Battleship", (10, 4), "hit_points: 20"),
    ]);
    let battle = first_battle(&position);
    assert_eq!((battle.attacker_firepower, battle.defender_firepower), (4, 1));
}

#[test]
fn a_submarine_attacks_ships_but_not_the_land_and_defends_at_firepower_1() {
    assert!(battles(shelling("Submarine", "Warriors").game(1).step()).is_empty());
    let duel = |ours, theirs| {
        first_battle(
            &reckless()
                .sea(4..=9)
                .units(&[("Shaka", ours, (6, 1), ""), ("Gandhi", theirs, (7, 1), "")])
                .set("seats.2.navy.standoff=100"),
        )
    };
    assert_eq!(duel("Submarine", "Cruiser").attacker_firepower, 2);
    assert_eq!(duel("Cruiser", "Submarine").defender_firepower, 1);
}

#[test]
fn passengers_never_defend_and_go_down_with_their_ship() {
    let position = reckless().sea(4..=9).set("units.Galleon.moves=1").units(&[
        ("Shaka", "Battleship", (5, 1), ""),
        ("Gandhi", "Mechanized Infantry", (7, 1), "count: 3"),
        ("Gandhi", "Galleon", (7, 1), ""),
    ]);
    let battle = first_battle(&position);
    assert_eq!((battle.defense, battle.attacker_won, battle.units_killed), (2.0, true, 4));
}

#[test]
fn no_land_unit_attacks_a_ship_at_sea() {
    let position = reckless()
        .sea(4..=9)
        .set("seats.2.navy.standoff=100")
        .units(&[("Shaka", "Armor", (3, 4), "count: 3"), ("Gandhi", "Trireme", (4, 4), "")]);
    assert!(battles(position.game(1).step()).is_empty());
}

/// How far a ship gets in a turn on its way home from x = 9.
fn sails(position: Position, ship: &str, fields: &str) -> i16 {
    9 - position.sea(4..=9).units(&[("Shaka", ship, (9, 4), fields)]).tiles_of(ship, 1)[0].0
}

#[test]
fn wounds_slow_a_ship_to_two_moves_and_wonders_speed_it() {
    assert_eq!(sails(Position::at_peace(), "Battleship", ""), 4);
    assert_eq!(sails(Position::at_peace(), "Battleship", "hit_points: 1"), 2);
    assert_eq!(
        sails(
            Position::at_peace().with_buildings("Ulundi", "Magellan's Expedition"),
            "Caravel",
            ""
        ),
        5
    );
    assert_eq!(sails(Position::at_peace().set("options.double_moves=true"), "Caravel", ""), 3);
}

#[test]
fn a_trireme_keeps_to_the_coast_unless_its_civ_has_the_lighthouse() {
    assert_eq!(sails(Position::at_peace(), "Trireme", ""), 0);
    assert_eq!(
        sails(Position::at_peace().with_buildings("Ulundi", "Lighthouse"), "Trireme", ""),
        4
    );
}

#[test]
fn a_trireme_far_from_land_sinks_one_time_in_two_four_or_eight() {
    let sunk = |techs: &str| {
        let position = Position::at_peace()
            .sea(5..=9)
            .set(&format!("start.techs={techs}"))
            .units(&[("Shaka", "Trireme", (7, 1), "count: 800")]);
        800 - position.all("Trireme", 1).len() as i32
    };
    let sunk = ["Pottery", "Seafaring", "Seafaring,Navigation"].map(sunk);
    assert!(
        sunk.iter().zip([400, 200, 100]).all(|(sunk, mean)| (sunk - mean).abs() < 45),
        "{sunk:?}"
    );
}

#[test]
fn a_port_facility_heals_ships_in_full_and_barracks_do_not() {
    let healed = |building| {
        let position = Position::at_peace().sea(4..=9).with_upkept("Ulundi", building);
        position.units(&[("Shaka", "Cruiser", (3, 4), "hit_points: 1")]).all("Cruiser", 1)[0]
            .0
            .hit_points
    };
    assert_eq!(["Barracks", "Port Facility"].map(healed), [7, 30]);
}

#[test]
fn only_a_port_builds_ships_and_a_port_facility_makes_them_veterans() {
    let promotions = |sea, building| {
        let position = Position::at_peace()
            .sea(sea)
            .with_upkept("Ulundi", building)
            .set("start.techs=Steam Engine")
            .set("economy.settlers=0")
            .set("arsenal.warships=100")
            .set("arsenal.build_prob=100")
            .set("cities.centre_shields=10")
            .set("seats.1.handicap.production_percent=1000");
        position.all("Ironclad", 10).iter().map(|(it, _)| it.promotions).collect::<Vec<_>>()
    };
    assert_eq!(promotions(5..=9, "Port Facility"), [0; 0]);
    assert_eq!(promotions(4..=9, "Barracks"), [0]);
    assert_eq!(promotions(4..=9, "Port Facility"), [1]);
}

#[test]
fn ships_at_sea_and_bombers_anywhere_upset_a_democracy() {
    let afield = |kind, at| {
        let position =
            Position::at_peace().under("Democracy").sea(4..=9).units(&[("Shaka", kind, at, "")]);
        position.city(ULUNDI, 0).situation.pressures.afield
    };
    let counts = [
        afield("Cruiser", (3, 4)),
        afield("Cruiser", (4, 4)),
        afield("Transport", (4, 4)),
        afield("Bomber", (3, 4)),
        afield("Fighter", (3, 4)),
    ];
    assert_eq!(counts, [0, 1, 0, 1, 0]);
}

/// Gandhi has to give up Agra, where his Galleon lies.
fn ceding_a_port(water: &[(usize, usize)]) -> Position {
    let position = Position::at_war()
        .terrain('~', water)
        .set(r#"start.wars=[(attacker: "Shaka", defender: "Gandhi", turns: 100, defender_losses: (unit_cost: 5000))]"#)
        .set("seats.1.army.min_stack=1000")
        .units(&[("Shaka", "Armor", (3, 4), "count: 20"), ("Gandhi", "Galleon", (10, 4), "")]);
    assert_eq!(position.events(1, "peace")[0]["cities"][0], "Agra");
    position
}

#[test]
fn the_ships_of_a_ceded_port_stay_on_their_sea() {
    assert_eq!(ceding_a_port(&[(11, 4), (12, 4), (21, 4)]).tiles_of("Galleon", 5), [(11, 4)]);
}

#[test]
fn the_ships_of_a_ceded_port_leave_by_the_water_that_leads_home_and_not_by_its_lake() {
    for lake in [(9, 3), (9, 4), (9, 5)] {
        let water = Vec::from_iter((11..=19).map(|x| (x, 4)).chain([lake]));
        assert_eq!(ceding_a_port(&water).tiles_of("Galleon", 10), [(20, 4)], "{lake:?}");
    }
}

#[test]
fn a_ship_never_enters_a_landlocked_city_beside_its_port() {
    let position = reckless()
        .sea(4..=9)
        .set(r#"start.cities.Nobamba=(owner: "Shaka", at: (2, 4))"#)
        .units(&[("Shaka", "Cruiser", (3, 4), "")]);
    let mut game = position.game(1);
    let realm = game.realm();
    let sailor = realm.traveller_on(&realm.stacks[realm.civs[SHAKA].fleets[0]]);
    assert_eq!([3, 2].map(|x| sailor.may_enter(realm.map, realm.map.id([x, 4]))), [true, false]);
}

#[test]
fn fleets_that_block_each_other_get_home_in_the_end() {
    let position = Position::at_peace()
        .terrain('~', &[4, 5, 6, 7, 8, 9].map(|x| (x, 4)))
        .units(&[("Shaka", "Galleon", (7, 4), ""), ("Gandhi", "Frigate", (6, 4), "")]);
    assert_eq!(position.tiles_of("Galleon", 3), [(7, 4)]);
    assert_eq!(["Galleon", "Frigate"].map(|it| position.tiles_of(it, 10)), [[(3, 4)], [(10, 4)]]);
}

#[test]
fn the_passengers_of_a_fleet_with_no_port_are_sent_home() {
    let position = Position::at_peace()
        .sea(5..=8)
        .units(&[("Shaka", "Galleon", (6, 4), ""), ("Shaka", "Legion", (6, 4), "")]);
    assert_eq!(["Galleon", "Legion"].map(|it| position.tiles_of(it, 10)), [[(6, 4)], [(3, 4)]]);
}
