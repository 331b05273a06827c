//! Difficulty levels, other handicaps, and the rule options.

use casus::ids::{StackId, UnitId, UnitKindId};
use casus::lab::Rows;
use casus::world::city::Project;

use crate::position::{AGRA, DELHI, GANDHI, Position, SHAKA, ULUNDI, shipped};

const LEVELS: [&str; 6] = ["Chieftain", "Warlord", "Prince", "King", "Emperor", "Deity"];

fn on_each<T>(position: &Position, measure: impl Fn(Position) -> T) -> [T; 6] {
    LEVELS.map(|it| measure(position.clone().set(&format!("difficulty={it}"))))
}

#[test]
fn each_level_has_one_content_citizen_fewer() {
    let content =
        on_each(&Position::at_peace().restless(8), |it| it.city(ULUNDI, 0).output.morale.content);
    assert_eq!(content, [6, 5, 4, 3, 2, 1]);
}

#[test]
fn each_level_sets_the_cost_of_techs() {
    let base =
        on_each(&Position::at_peace(), |it| it.after(0).realm().rules().ai(SHAKA).tech_cost.base);
    assert_eq!(base, [6, 8, 10, 12, 14, 14]);
    let first_tech = |level| {
        let position = Position::at_peace().working().set(&format!("seats.1.difficulty={level}"));
        position.events(1, "tech_learned").iter().find(|it| it["civ"] == "Shaka").unwrap()["turn"]
            .clone()
    };
    // Costs of 4, 7 and 10, at 0.7 a turn.
    assert_eq!(["Chieftain", "Prince", "Deity"].map(first_tech), [6, 10, 15]);
}

#[test]
fn each_level_scales_production_with_no_fraction_lost() {
    let position = Position::at_peace().working().set("units.Warriors.cost=1000").set("turns=100");
    assert_eq!(on_each(&position, |it| it.city(ULUNDI, 100).shields), [125, 108, 100, 83, 75, 67]);
}

#[test]
fn each_level_adds_a_tile_to_a_despots_distances() {
    let distance = |government| {
        on_each(&Position::at_peace().under(government), |it| it.city(AGRA, 0).situation.distance)
    };
    assert_eq!(["Despotism", "Monarchy"].map(distance), [[10, 11, 12, 13, 14, 15], [10; 6]]);
}

#[test]
fn only_chieftain_switches_projects_for_nothing() {
    // It has 10 shields in a unit when riots turn it to a Temple.
    let position = Position::at_peace()
        .restless(9)
        .set("start.techs=Ceremonial Burial")
        .set("economy.settlers=0");
    let shields = on_each(&position, |it| {
        let mut game = it.after(0);
        let mut realm = game.realm();
        let city = &mut realm.cities[ULUNDI];
        (city.project, city.shields) = (Project::Unit(UnitKindId(0)), 10);
        game.step();
        game.realm().cities[ULUNDI].shields
    });
    assert_eq!(shields, [10, 5, 5, 5, 5, 5]);
}

#[test]
fn a_level_belongs_to_one_civ_and_its_handicap_adds_to_it() {
    let position = Position::at_peace()
        .working()
        .set("handicap.content_citizens=1")
        .set("cities.centre_shields=4")
        .set("leaders.Gandhi.difficulty=emperor")
        .set("leaders.Gandhi.handicap.production_percent=200");
    let state = |city| {
        let city = position.city(city, 1);
        (city.situation.pressures.born_content, city.shields)
    };
    assert_eq!([ULUNDI, DELHI].map(state), [(5, 4), (3, 6)]);
    assert_eq!(
        Rows::play(&position.config(), 1).civs[GANDHI.0 as usize].difficulty.as_deref(),
        Some("Emperor")
    );
}

#[test]
fn doubled_moves_carry_a_unit_twice_as_far() {
    let column_after_a_turn = |doubled: bool| {
        let position = Position::at_peace().set(&format!("options.double_moves={doubled}"));
        let mut game = position
            .set("start.cities.Ulundi.at=(0, 0)")
            .units(&[("Shaka", "Warriors", (9, 0), "")])
            .after(1);
        let realm = game.realm();
        let stack: StackId = realm.units[UnitId(0)].stack;
        realm.map[realm.stacks[stack].tile].at.0
    };
    assert_eq!([false, true].map(column_after_a_turn), [8, 7]);
}

#[test]
fn doubled_production_doubles_the_terrain_but_not_its_improvements() {
    let position = Position::at_peace()
        .set("options.double_production=true")
        .set("start.cities.Ulundi.size=1")
        .terrain('~', &[(2, 4)])
        .set(r#"map.tiles=[(at: (2, 4), special: "Whales")]"#);
    // The centre gives 4 food and 1 for irrigation, its least of 1 shield, and 1 trade for its road.
    let output = position.city(ULUNDI, 0).output;
    assert_eq!((output.food_surplus, output.shields, output.trade), (5 + 4 - 2, 1 + 4, 1 + 6));
}

#[test]
fn a_start_is_measured_by_its_tiles_and_its_uncommon_specials() {
    let position = Position::at_peace().terrain('~', &[(2, 4), (1, 4), (0, 4)]).set(
        r#"map.tiles=[(at: (2, 4), special: "Whales"), (at: (1, 4), special: "Fish"),
            (at: (0, 4), special: "Whales"), (at: (4, 4), special: "Rich Soil")]"#,
    );
    let civs = Rows::play(&position.config(), 1).civs;
    let starts: Vec<_> = civs
        .iter()
        .map(|it| (it.start_value, it.start_specials, it.start_special_names.as_deref()))
        .collect();
    assert_eq!(starts, [(18 * 4 + 9 + 8 + 5, 2, Some("Fish|Whales")), (21 * 4, 0, None)]);
}

#[test]
fn a_handicap_puts_specials_by_one_capital_and_leaves_the_other_start_alone() {
    let [plain, rich] = ["duel", "rich_start"].map(|it| shipped(it, &["turns=1"]));
    for seed in 1..=20 {
        let [before, after] = [&plain, &rich].map(|it| Rows::play(it, seed).civs);
        let whales =
            |names: &Option<String>| names.iter().flat_map(|it| it.matches("Whales")).count();
        assert_eq!(
            whales(&after[0].start_special_names),
            whales(&before[0].start_special_names) + 2
        );
        assert_eq!(
            (&after[1].leader, after[1].start_value),
            (&before[1].leader, before[1].start_value)
        );
    }
}
