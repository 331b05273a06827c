//! The war roll, the gates that a target must pass, and the weighing of targets.

use casus::model::attitude::Mood::{self, Annoyed, Cautious, Friendly, Furious, Pleased};
use casus::model::personality::Personality;
use casus::model::plotting::WarKind::{self, Dogpile, Limited, Total};
use casus::model::plotting::{Plotter, PlottingParams, Priority, Rival, Setback, Spared, Target};

use crate::support::MISS;

const KINDS: [WarKind; 3] = [Total, Limited, Dogpile];

/// Passes every gate. It is at war, for a dogpile's sake, but with an enemy of no power.
const PREY: Rival = Rival {
    mood: Furious,
    under_treaty: false,
    allied: false,
    setback: None,
    power: 100,
    allies_power: 0,
    enemies_power: Some(0),
    helpers_power: 0,
    border_tiles: 8,
    capital_nearness_percent: 100,
    closeness: 0,
};

fn leader() -> Personality {
    Personality {
        max_war_rand: 200,
        limited_war_rand: 120,
        dogpile_war_rand: 50,
        no_war_prob_annoyed: 10,
        no_war_prob_cautious: 50,
        no_war_prob_pleased: 90,
        no_war_prob_friendly: 100,
        max_war_nearby_power_ratio: 130,
        max_war_distant_power_ratio: 50,
        limited_war_power_ratio: 110,
        max_war_min_adjacent_land_percent: 4,
        ..Personality::default()
    }
}

/// A civ of power 1,000 and 500 tiles on turn 100, with the draw that spares the fewest.
fn plotter<'a>(leader: &'a Personality, params: &'a PlottingParams, kind: WarKind) -> Plotter<'a> {
    Plotter { leader, params, kind, turn: 100, no_war_draw: 99, power: 1000, land: 500 }
}

fn weigh_with(
    params: &PlottingParams,
    kind: WarKind,
    no_war_draw: i32,
    rival: Rival,
) -> Result<Target, Spared> {
    Plotter { no_war_draw, ..plotter(&leader(), params, kind) }.weigh(&rival)
}

fn weigh(kind: WarKind, rival: Rival) -> Result<Target, Spared> {
    weigh_with(&PlottingParams::default(), kind, 99, rival)
}

/// Of the hundred no-war draws, how many spare a rival.
fn sparing_draws(params: &PlottingParams, kind: WarKind, mood: Mood) -> usize {
    let weighed = (0..100).map(|draw| weigh_with(params, kind, draw, Rival { mood, ..PREY }));
    weighed.filter(|it| *it == Err(Spared::NoWarRoll)).count()
}

/// The least power that keeps a rival safe, having checked that all more does too.
fn safe_power(params: &PlottingParams, kind: WarKind, rival: Rival) -> i64 {
    let weigh = |power| weigh_with(params, kind, 99, Rival { power, ..rival });
    let safe = (0..4000).find(|&it| weigh(it).is_err()).expect("some power is safe");
    assert!((safe..4000).all(|it| weigh(it) == Err(Spared::TooStrong)));
    safe
}

/// Of 12,000 evenly spread draws for one kind of war, how many hit.
fn hits(leader: &Personality, kind: WarKind, offensive_units: i32, cities: i32) -> usize {
    let params = PlottingParams::default();
    let draws = (0..12_000u64).map(|it| (((2 * it + 1) << 31) / 12_000) as u32);
    let rolls = draws.map(|draw| KINDS.map(|it| if it == kind { draw } else { u32::MAX }));
    rolls.filter(|&it| params.war_roll(leader, offensive_units, cities, it) == Some(kind)).count()
}

#[test]
fn with_no_army_each_war_roll_hits_at_the_leaders_odds() {
    assert_eq!(KINDS.map(|kind| hits(&leader(), kind, 0, 5)), [60, 100, 240]);
}

#[test]
fn a_large_army_raises_the_odds_of_total_war_and_of_no_other() {
    let by_army = |kind| [0, 5, 20].map(|units| hits(&leader(), kind, units, 5));
    assert!(by_army(Total).is_sorted_by(|a, b| a < b), "{:?}", by_army(Total));
    assert_eq!([by_army(Limited), by_army(Dogpile)], [[100; 3], [240; 3]]);
}

#[test]
fn the_first_roll_that_hits_decides_the_kind_of_war() {
    let kinds = [[0, 0, 0], [MISS, 0, 0], [MISS, MISS, 0], [MISS; 3]]
        .map(|draws| PlottingParams::default().war_roll(&leader(), 0, 1, draws));
    assert_eq!(kinds, [Some(Total), Some(Limited), Some(Dogpile), None]);
}

#[test]
fn war_odds_of_0_never_hit_however_large_the_army() {
    let dove =
        Personality { max_war_rand: 0, limited_war_rand: 0, dogpile_war_rand: 0, ..leader() };
    assert_eq!(PlottingParams::default().war_roll(&dove, 1000, 1, [0; 3]), None);
}

#[test]
fn a_rival_is_spared_with_the_no_war_probability_for_the_attitude_toward_it() {
    for kind in KINDS {
        let spared = [Furious, Annoyed, Cautious, Pleased, Friendly]
            .map(|mood| sparing_draws(&PlottingParams::default(), kind, mood));
        assert_eq!(spared, [0, 10, 50, 90, 100], "{kind:?}");
    }
}

#[test]
fn no_shift_lets_a_no_war_probability_of_100_pass_or_one_of_0_spare() {
    for shift in [-100, 100] {
        let mut params = PlottingParams::default();
        (params.limited_no_war_shift, params.dogpile_no_war_shift) = (shift, shift);
        for kind in KINDS {
            assert_eq!([Furious, Friendly].map(|it| sparing_draws(&params, kind, it)), [0, 100]);
        }
    }
}

#[test]
fn the_original_games_shifts_spare_10_more_from_limited_war_and_20_from_a_dogpile() {
    let mut params = PlottingParams::default();
    (params.limited_no_war_shift, params.dogpile_no_war_shift) = (-10, -20);
    assert_eq!(KINDS.map(|kind| sparing_draws(&params, kind, Cautious)), [50, 60, 70]);
    assert_eq!(KINDS.map(|kind| sparing_draws(&params, kind, Pleased)), [90, 100, 100]);
}

#[test]
fn a_civ_at_peace_is_safe_from_the_leaders_nearby_distant_or_limited_ratio_up() {
    let (params, near) = (PlottingParams::default(), Rival { enemies_power: None, ..PREY });
    assert_eq!(safe_power(&params, Total, near), 1300);
    assert_eq!(safe_power(&params, Total, Rival { border_tiles: 7, ..near }), 500);
    assert_eq!(safe_power(&params, Limited, near), 1100);
}

#[test]
fn a_dogpile_needs_a_target_below_exactly_two_thirds() {
    let params = PlottingParams::default();
    assert_eq!(safe_power(&params, Dogpile, PREY), 667);
    assert_eq!(safe_power(&params, Dogpile, Rival { enemies_power: Some(2000), ..PREY }), 2000);
}

#[test]
fn how_far_below_the_gate_a_target_is_makes_no_difference() {
    let [feeble, nearly_safe] =
        [1, 1299].map(|power| weigh(Total, Rival { power, ..PREY }).unwrap());
    assert_eq!((feeble.priority, feeble.weight), (nearly_safe.priority, nearly_safe.weight));
}

#[test]
fn a_targets_enemies_add_their_power_to_the_plotters() {
    let (params, beset) = (PlottingParams::default(), Rival { enemies_power: Some(500), ..PREY });
    assert_eq!(KINDS.map(|kind| safe_power(&params, kind, beset)), [1950, 1650, 1000]);
}

#[test]
fn in_the_original_game_only_a_dogpile_counts_the_targets_enemies() {
    let params = PlottingParams { always_count_enemies: false, ..PlottingParams::default() };
    let beset = Rival { enemies_power: Some(500), ..PREY };
    assert_eq!(KINDS.map(|kind| safe_power(&params, kind, beset)), [1300, 1100, 1000]);
}

#[test]
fn in_the_original_game_safety_from_total_war_alone_takes_1_95_times_the_power() {
    let params = PlottingParams { total_war_discount_percent: 150, ..PlottingParams::default() };
    assert_eq!(KINDS.map(|kind| safe_power(&params, kind, PREY)), [1950, 1100, 667]);
}

#[test]
fn a_refusal_for_strength_gives_both_powers_and_the_limit() {
    let rival = Rival { power: 1700, enemies_power: Some(200), ..PREY };
    assert_eq!(weigh(Total, rival), Err(Spared::TooStrong));
    let gate = plotter(&leader(), &PlottingParams::default(), Total).power_gate(&rival);
    assert_eq!((gate.own_power, gate.target_power, gate.limit_percent), (1200, 1700, 130));
}

#[test]
fn a_treaty_shields_from_every_kind_of_war() {
    let shielded = Rival { under_treaty: true, ..PREY };
    assert_eq!(KINDS.map(|kind| weigh(kind, shielded)), [Err(Spared::Treaty); 3]);
}

#[test]
fn only_total_war_looks_past_the_neighbours_who_share_8_tiles_of_border() {
    let spared = |border_tiles| KINDS.map(|it| weigh(it, Rival { border_tiles, ..PREY }).err());
    assert_eq!(spared(7), [None, Some(Spared::NotANeighbour), Some(Spared::NotANeighbour)]);
    assert_eq!(spared(8), [None; 3]);
}

#[test]
fn a_dogpile_needs_a_target_that_is_at_war() {
    assert_eq!(weigh(Dogpile, Rival { enemies_power: None, ..PREY }), Err(Spared::NotAtWar));
}

#[test]
fn total_war_prefers_a_long_border_to_a_short_one_and_that_to_none() {
    use Priority::{Distant, LongBorder, Neighbour};
    // 4% of 500 tiles is 20.
    let priorities = [7, 8, 19, 20]
        .map(|border_tiles| weigh(Total, Rival { border_tiles, ..PREY }).unwrap().priority);
    assert_eq!(priorities, [Distant, Neighbour, Neighbour, LongBorder]);
    assert!(priorities.is_sorted());
}

#[test]
fn each_worse_band_of_attitude_doubles_a_targets_weight() {
    let weights = [Pleased, Cautious, Annoyed, Furious]
        .map(|mood| weigh(Total, Rival { mood, ..PREY }).unwrap().weight);
    assert!(weights[0] > 0);
    assert_eq!(weights, [1, 2, 4, 8].map(|it| it * weights[0]));
}

#[test]
fn a_longer_border_a_nearer_capital_and_closer_cities_each_weigh_more() {
    let weight = |rival| weigh(Total, rival).unwrap().weight;
    // 4 a tile, times 16 for fury.
    assert_eq!(weight(Rival { border_tiles: 9, ..PREY }) - weight(PREY), 64);
    assert!(weight(PREY) > weight(Rival { capital_nearness_percent: 50, ..PREY }));
    let by_distance = [50, 7, 6, 3, 1].map(|distance| {
        weight(Rival { closeness: PlottingParams::default().closeness(distance), ..PREY })
    });
    assert_eq!(by_distance[..2], [weight(PREY); 2], "past six tiles a city adds nothing");
    assert!(by_distance[1..].is_sorted_by(|a, b| a < b), "{by_distance:?}");
}

#[test]
fn total_war_is_prepared_for_10_turns_limited_war_for_5_and_a_dogpile_not_at_all() {
    assert_eq!(KINDS.map(|kind| PlottingParams::default().preparation_turns(kind)), [10, 5, 0]);
}

#[test]
fn after_a_war_that_won_nothing_a_target_is_left_alone_for_40_turns() {
    let spared = |turns_ago: i32| {
        let setback = Some(Setback { turn: 100 - turns_ago, own_power: 1000, their_power: 100 });
        KINDS.map(|kind| weigh(kind, Rival { setback, ..PREY }).err())
    };
    assert_eq!([spared(0), spared(39)], [[Some(Spared::LeftAlone); 3]; 2]);
    assert_eq!(spared(40), [None; 3]);
}

#[test]
fn the_wait_ends_early_once_power_against_that_target_has_grown_by_a_quarter() {
    // The powers are now 1,000 and 400.
    let spared = |own_power, their_power| {
        let setback = Some(Setback { turn: 99, own_power, their_power });
        weigh(Total, Rival { setback, power: 400, ..PREY }).err()
    };
    assert_eq!([spared(800, 400), spared(801, 400)], [None, Some(Spared::LeftAlone)]);
    assert_eq!([spared(1000, 500), spared(1000, 499)], [None, Some(Spared::LeftAlone)]);
    assert_eq!(spared(500, 200), Some(Spared::LeftAlone), "both have doubled");
}

#[test]
fn a_pact_shields_from_every_kind_of_war() {
    assert_eq!(KINDS.map(|it| weigh(it, Rival { allied: true, ..PREY })), [Err(Spared::Ally); 3]);
}

#[test]
fn the_shield_that_is_named_is_a_treaty_before_a_pact_and_that_before_a_setback() {
    let setback = Some(Setback { turn: 99, own_power: 1000, their_power: 100 });
    let shield = |under_treaty, allied, setback| {
        PlottingParams::default().shield(
            100,
            1000,
            &Rival { under_treaty, allied, setback, ..PREY },
        )
    };
    assert_eq!(shield(true, true, setback), Some(Spared::Treaty));
    assert_eq!(shield(false, true, setback), Some(Spared::Ally));
    assert_eq!(shield(false, false, setback), Some(Spared::LeftAlone));
    assert_eq!(shield(false, false, None), None);
}

#[test]
fn a_targets_allies_add_their_power_to_its_own_before_any_discount() {
    let (mut params, backed) = (PlottingParams::default(), Rival { allies_power: 300, ..PREY });
    assert_eq!(KINDS.map(|kind| safe_power(&params, kind, backed)), [1000, 800, 367]);
    params.total_war_discount_percent = 150;
    assert_eq!(safe_power(&params, Total, backed), 1650);
}

#[test]
fn helpers_add_their_power_to_the_plotters_even_where_the_targets_enemies_do_not() {
    let params = PlottingParams { always_count_enemies: false, ..PlottingParams::default() };
    let hunted = Rival { helpers_power: 500, enemies_power: Some(300), ..PREY };
    assert_eq!(KINDS.map(|kind| safe_power(&params, kind, hunted)), [1950, 1650, 1200]);
}

#[test]
fn the_war_odds_count_the_draws_that_hit() {
    let params = PlottingParams { army_odds_percent: 200, ..PlottingParams::default() };
    let odds = |units| params.war_odds(&leader(), units, 5);
    // 2^32 over 200, 120 and 50, rounded up. One offensive unit a city triples the first.
    assert_eq!(odds(0), [21_474_837, 35_791_395, 85_899_346]);
    assert_eq!([odds(5)[0], odds(100_000)[0]], [64_424_510, 1 << 32]);
    let roll = |draw| params.war_roll(&leader(), 0, 5, [draw, MISS, MISS]);
    assert_eq!([21_474_836, 21_474_837].map(roll), [Some(Total), None]);
}

#[test]
fn the_chance_of_holding_back_takes_in_the_original_games_shifts_but_never_spares_from_fury() {
    let (leader, mut params) = (leader(), PlottingParams::default());
    (params.limited_no_war_shift, params.dogpile_no_war_shift) = (-10, -20);
    let chances = KINDS.map(|kind| {
        [Furious, Annoyed, Cautious, Pleased, Friendly]
            .map(|mood| plotter(&leader, &params, kind).holds_back_percent(mood))
    });
    assert_eq!(chances, [[0, 10, 50, 90, 100], [0, 20, 60, 100, 100], [0, 30, 70, 100, 100]]);
}

#[test]
fn valid_targets_are_ranked_by_priority_then_by_weight_then_by_place() {
    let rivals = [
        Rival { border_tiles: 0, closeness: 9000, ..PREY },
        Rival { mood: Cautious, ..PREY },
        Rival { power: 1300, ..PREY },
        PREY,
        Rival { border_tiles: 20, mood: Pleased, ..PREY },
        PREY,
        Rival { allied: true, ..PREY },
    ];
    let ranked = plotter(&leader(), &PlottingParams::default(), Total).ranked(rivals.iter());
    assert_eq!(ranked.iter().map(|it| it.0).collect::<Vec<_>>(), [4, 3, 5, 1, 0]);
}
