//! Resources, techs and units that change hands, and what they earn.

use casus::ids::CityId;
use casus::model::memory::Memory;

use crate::position::{DELHI, GANDHI, Position, SHAKA, THIRD};

const FOUR: [(&str, (i32, i32)); 4] =
    [("Tea", (21, 4)), ("Dyes", (19, 4)), ("Amber", (20, 3)), ("Sugar", (20, 5))];

fn giving(resources: i32) -> Position {
    let step = format!(
        "turn: 1, civ: Gandhi, action: give, partner: Shaka, give: (resources: {resources})"
    );
    Position::at_peace().set("turns=200").resources(&FOUR).script(&[&step])
}

fn thanks(position: &Position, turn: i32) -> i32 {
    position.design(SHAKA, GANDHI, turn).attitude_terms.resources
}

#[test]
fn one_resource_earns_1_in_50_turns_and_four_earn_2_in_25() {
    assert_eq!([50, 51, 101, 200].map(|turn| thanks(&giving(1), turn)), [0, 1, 2, 2]);
    assert_eq!([13, 14, 25, 26].map(|turn| thanks(&giving(4), turn)), [0, 1, 1, 2]);
}

#[test]
fn a_gift_of_25_turns_earns_its_2_and_then_fades() {
    let position = giving(4).script(&[
        "turn: 1, civ: Gandhi, action: give, partner: Shaka, give: (resources: 4), turns: 25",
    ]);
    assert_eq!([26, 27, 76, 77].map(|turn| thanks(&position, turn)), [2, 1, 1, 0]);
    let luxuries = |turns| [SHAKA, GANDHI].map(|civ| position.civ(civ, turns).means.luxuries);
    assert_eq!([25, 26].map(luxuries), [[4, 0], [0, 4]]);
}

/// Gandhi has two Tea, and the two get on.
fn market() -> Position {
    Position::at_peace()
        .resources(&[("Tea", (21, 4)), ("Tea", (19, 4))])
        .feeling(&[("Shaka", "Gandhi", 10), ("Gandhi", "Shaka", 10)])
        .set("dealings.resource_rand=1")
        .set("start=(techs: [Currency], civs: {\"Shaka\": (gold: 60)})")
        .set("terrain.Grassland.road_trade=0")
        .set("budget.treasury_per_city=1000")
}

#[test]
fn a_spare_resource_is_sold_for_gold_each_turn_until_the_buyer_cannot_pay() {
    assert_eq!(
        market().told("trade", "turn civ gives.resources gets.gold_per_turn"),
        ["1 Gandhi [Tea] 2"]
    );
    assert_eq!(
        [SHAKA, GANDHI].map(|civ| market().civ(civ, 11)).map(|it| (it.gold, it.means.luxuries)),
        [(40, 1), (20, 1)]
    );
    assert_eq!(market().told("supply_ended", "turn civ partner"), ["32 Gandhi Shaka"]);
}

#[test]
fn no_sale_is_made_of_a_last_tile_to_a_disliked_civ_or_before_the_tech() {
    let cases = [
        market().resources(&[("Tea", (21, 4))]),
        market().feeling(&[("Shaka", "Gandhi", 10), ("Gandhi", "Shaka", -10)]),
        market().set("start.techs=[]"),
    ];
    assert!(cases.iter().all(|it| it.told("trade", "turn").is_empty()));
}

#[test]
fn a_dangerous_neighbour_gets_a_resource_for_nothing() {
    let position = market().feeling(&[]).set("plotting.neighbour_tiles=0").units(&[(
        "Shaka",
        "Legion",
        (3, 4),
        "count: 5",
    )]);
    assert_eq!(position.told("gift", "turn civ gives.resources")[0], "1 Gandhi [Tea]");
}

#[test]
fn war_ends_every_supply_and_open_borders() {
    let position = market().script(&[
        "turn: 1, civ: Shaka, action: open_borders, partner: Gandhi",
        "turn: 5, civ: Shaka, action: declare_war, target: Gandhi",
    ]);
    assert_eq!(position.told("supply_ended", "turn")[0], "5");
    assert_eq!(position.told("agreement", "turn in_force"), ["1 true", "5 false"]);
}

#[test]
fn a_lump_sum_bought_with_instalments_cannot_be_kept_by_declaring_war_or_stopping_them() {
    let position = Position::at_peace().resources(&FOUR).set("start.civs.Shaka.gold=100").script(&[
        "turn: 1, civ: Gandhi, action: trade, partner: Shaka, give: (resources: 2), take: (gold: 100), turns: 25",
        "turn: 2, civ: Gandhi, action: stop_supplies, partner: Shaka",
        "turn: 2, until: 60, civ: Gandhi, action: declare_war, target: Shaka",
    ]);
    let position = position.feeling(&[("Shaka", "Gandhi", 10)]);
    assert_eq!(
        position.told("scripted", "turn result refusal"),
        ["1 done null", "2 failed treaty", "26 done null"]
    );
    assert_eq!(position.told("supply_ended", "turn"), ["26", "26"]);
}

fn scholars() -> Position {
    Position::at_peace()
        .with_third("Asoka")
        .feeling(&[("Shaka", "Gandhi", 10), ("Gandhi", "Shaka", 10)])
        .set("dealings.tech_rand=1")
        .set("seats.3.dealings=(tech_rand: 0, tech_threshold: friendly)")
        .set(r#"start=(techs: [Literacy], civs: {"Shaka": (techs: [Pottery]), "Gandhi": (techs: [Masonry])})"#)
}

#[test]
fn techs_are_swapped_once_others_know_them_or_between_allies() {
    assert!(scholars().told("trade", "turn").is_empty());
    let swapped = |position: Position| {
        let mut learned = position.told("tech_learned", "civ tech");
        learned.sort();
        learned == ["Gandhi Pottery", "Shaka Masonry"]
    };
    assert!(swapped(scholars().set("start.civs.Asoka.techs=Pottery,Masonry")));
    let pact = "turn: 1, civ: Shaka, action: make_pact, partner: Gandhi, force: true";
    assert!(swapped(scholars().set("dealings.ally_tech_rand=1").script(&[pact])));
}

#[test]
fn a_gift_earns_thanks_that_thin_with_time_and_vexes_the_receivers_worst_enemy() {
    let position = Position::at_peace()
        .with_third("Asoka")
        .feeling(&[("Asoka", "Shaka", -50)])
        .set("start.civs.Gandhi.gold=300")
        .script(&["turn: 9, civ: Gandhi, action: give, partner: Shaka, give: (gold: 300)"]);
    // 300 over 5 and over 10 for each of 10, 30 and 60 turns.
    assert_eq!(
        [9, 29, 59].map(|turn| position.design(SHAKA, GANDHI, turn).attitude_terms.fair_trade),
        [4, 2, 1]
    );
    assert_eq!(
        [9, 29, 59]
            .map(|turn| position.design(THIRD, GANDHI, turn).attitude_terms.worst_enemy_trade),
        [-3, -1, 0]
    );
    assert_eq!(position.design(THIRD, GANDHI, 1).worst_enemy, Some(SHAKA));
}

#[test]
fn a_civ_arms_the_worst_enemy_of_a_dangerous_neighbour() {
    let position = Position::at_war()
        .with_third("Asoka")
        .feeling(&[("Shaka", "Gandhi", -50), ("Asoka", "Gandhi", 5)])
        .set("dealings.unit_gift_rand=1")
        .set("army.min_stack=1000")
        .units(&[
            ("Shaka", "Legion", (3, 4), "count: 20"),
            ("Asoka", "Catapult", (27, 4), "count: 3, promotions: 2"),
        ]);
    assert_eq!(
        position.told("gift", "turn civ partner gives.units"),
        ["1 Asoka Gandhi [Catapult,Catapult]"]
    );
    let catapults: Vec<_> = position
        .all("Catapult", 1)
        .into_iter()
        .map(|(it, _)| (it.owner, it.promotions, it.home))
        .collect();
    assert_eq!(catapults, [(THIRD, 2, CityId(3)), (GANDHI, 2, DELHI), (GANDHI, 2, DELHI)]);
    assert!(position.set("dealings.danger_percent=100000").told("gift", "turn").is_empty());
}

#[test]
fn a_memory_fades_at_its_rate_and_a_decay_of_0_is_never() {
    let config = Position::at_peace()
        .set("start.civs.Gandhi.gold=10")
        .set("memory_decay_accept_demand=20")
        .script(&[
            "turn: 1, civ: Shaka, action: demand, partner: Gandhi, take: (gold: 10), force: true",
        ])
        .config();
    let kept = crate::position::for_seeds(1..=400, |seed| {
        let mut game = casus::Game::new(config.clone(), seed, casus::Detail::Silent);
        (0..21).for_each(|_| _ = game.step());
        let realm = game.realm();
        assert_eq!(realm.relation(GANDHI, SHAKA).memories[Memory::MadeDemand], 1);
        realm.relation(SHAKA, GANDHI).memories[Memory::PaidDemand]
    });
    // 400 x 0.95^20 is 143, with a standard error of 9.6.
    assert!((105..=181).contains(&kept.iter().sum::<i32>()));
}

#[test]
fn a_supply_binds_only_its_giver_and_is_valued_no_farther_than_the_judge_looks() {
    let trade = |gold: i32| {
        let step = format!(
            "turn: 1, civ: Gandhi, action: trade, partner: Shaka, give: (resources: 1), take: (gold: {gold}), turns: 10000"
        );
        let position = Position::at_peace()
            .resources(&FOUR)
            .set("start.civs.Shaka.gold=100")
            .feeling(&[("Shaka", "Gandhi", 10)]);
        position
            .script(&[&step, "turn: 2, civ: Shaka, action: declare_war, target: Gandhi"])
            .told("scripted", "refusal")
    };
    // Thirty turns at 2 gold.
    assert_eq!(trade(60), ["null", "null"]);
    assert_eq!(trade(61), ["too_cheap", "null"]);
}

#[test]
fn a_promise_outlasts_a_sale_of_the_same_resource() {
    let position = market()
        .with_third("Asoka")
        .resources(&[("Tea", (21, 4)), ("Tea", (11, 4))])
        .feeling(&[("Shaka", "Gandhi", 10), ("Gandhi", "Shaka", 10), ("Gandhi", "Asoka", -10)])
        .script(&[
            "turn: 2, civ: Gandhi, action: give, partner: Asoka, give: (resource_names: [Tea])",
        ]);
    assert_eq!(position.told("supply_ended", "turn partner reason"), ["3 Shaka tile_lost"]);
}
