//! The forecast of a battle, against known figures, brute force and real dice.

use casus::model::combat::{Duel, Fighter, Outcome, Strength};
use proptest::prelude::*;

use crate::support::*;

/// Half a unit in the last place of a figure given to nine decimals.
const NINE_DECIMALS: f64 = 5e-10;

fn from_sides(eighths: [u64; 2], hit_points: [i32; 2], firepower: [i32; 2]) -> Duel {
    Duel {
        attack: Strength::from_eighths(eighths[0]),
        defense: Strength::from_eighths(eighths[1]),
        attacker_hp: hit_points[0],
        defender_hp: hit_points[1],
        attacker_firepower: firepower[0],
        defender_firepower: firepower[1],
    }
}

/// Cavalry against Musketeers and Alpine Troops, then Fanatics against Musketeers.
fn veteran_assaults() -> [Duel; 3] {
    [(CAVALRY, MUSKETEERS), (CAVALRY, ALPINE_TROOPS), (FANATICS, MUSKETEERS)]
        .map(|(attacker, defender)| duel(veteran(attacker), veteran(defender), WALLED_RIVER))
}

/// Counts the defender's faces that each of the attacker's beats.
fn counted_round_win(duel: &Duel) -> f64 {
    let (attack, defense) = (duel.attack.faces(), duel.defense.faces());
    let beaten: f64 = (0..attack).map(|roll| f64::from(roll.min(defense))).sum();
    beaten / f64::from(attack) / f64::from(defense)
}

/// Walks every pair of hit points, with no formula in common with the forecast.
fn walked_win(duel: &Duel) -> f64 {
    let round = counted_round_win(duel);
    let [own, theirs, dealt, taken] =
        [duel.attacker_hp, duel.defender_hp, duel.attacker_firepower, duel.defender_firepower]
            .map(|it| it as usize);
    let mut win = vec![vec![0.0; theirs + 1]; own + 1];
    for a in 1..=own {
        win[a][0] = 1.0;
        for d in 1..=theirs {
            win[a][d] = round * win[a][d.saturating_sub(dealt)]
                + (1.0 - round) * win[a.saturating_sub(taken)][d];
        }
    }
    win[own][theirs]
}

/// Both closed forms, one a sum of wins and one of deaths, and the fixed point.
#[track_caller]
fn assert_agrees_with_the_walk(duel: &Duel) {
    let expected = walked_win(duel);
    assert_near(duel.win(), expected, 1e-9);
    assert_near(1.0 - duel.deaths_by_rounds_won().iter().sum::<f64>(), expected, 1e-9);
    assert_near(duel.win_millionths() as f64, 1e6 * expected, 1.0);
}

#[track_caller]
fn assert_mean_of_10_000_is_within_4_standard_errors(
    forecast: f64,
    mut sample: impl FnMut() -> f64,
) {
    let samples: Vec<f64> = (0..10_000).map(|_| sample()).collect();
    let mean = samples.iter().sum::<f64>() / 1e4;
    let variance = samples.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / (1e4 - 1.0);
    assert_near(mean, forecast, 4.0 * (variance / 1e4).sqrt());
}

#[test]
fn warriors_win_7_rounds_in_16_and_29_percent_of_battles_against_warriors() {
    let duel = duel(WARRIORS, WARRIORS, OPEN);
    assert_eq!(duel.round_win(), 7.0 / 16.0);
    assert_near(duel.win(), 0.28970048, 5e-9);
    assert_near(1.0 - duel.deaths_by_rounds_won().iter().sum::<f64>(), 0.28970048, 5e-9);
    assert_eq!(duel.win_millionths(), 289_700);
}

#[test]
fn every_way_that_warriors_against_warriors_can_end_has_its_known_chance() {
    // Row k: the attacker dies having dealt k damage, and it wins in round 10 + k.
    let table = [
        (0.003171212, 0.000256910),
        (0.013874052, 0.001445117),
        (0.033384438, 0.004470832),
        (0.058422767, 0.010059371),
        (0.083069872, 0.018389788),
        (0.101760593, 0.028963916),
        (0.111300648, 0.040730507),
        (0.111300648, 0.052367795),
        (0.103474821, 0.062595880),
        (0.090540469, 0.070420365),
    ];
    let duel = duel(WARRIORS, WARRIORS, OPEN);
    let (deaths, wins) = (duel.deaths_by_rounds_won(), duel.wins_by_rounds_lost());
    assert_eq!((deaths.len(), wins.len()), (10, 10));
    for (k, (death, win)) in table.into_iter().enumerate() {
        assert_near(deaths[k], death, NINE_DECIMALS);
        assert_near(wins[k], win, NINE_DECIMALS);
    }
}

#[test]
fn veterans_storming_walls_on_a_river_win_few_rounds() {
    let expected = [0.293209877, 0.175925926, 0.145061728];
    for (duel, round) in veteran_assaults().iter().zip(expected) {
        assert_near(duel.round_win(), round, NINE_DECIMALS);
    }
}

#[test]
fn veteran_cavalry_beat_musketeers_behind_walls_on_a_river_3_times_in_1000() {
    let [duel, ..] = veteran_assaults();
    assert_near(duel.win(), 0.003, 0.0005);
    assert_near(duel.win_millionths() as f64, 3000.0, 500.0);
}

#[test]
fn by_the_rule_of_thumb_those_veterans_deal_8_30_and_4_27_and_3_39() {
    assert_eq!(veteran_assaults().map(|it| it.damage_hundredths()), [830, 427, 339]);
}

#[test]
fn the_mean_attacks_to_kill_one_defender_count_the_attacker_that_wins() {
    for (duel, attacks) in veteran_assaults().iter().zip([2.9350, 5.2092, 6.4186]) {
        assert_near(duel.mean_attacks_to_kill(), attacks, 5e-5);
    }
}

#[test]
fn crusaders_roll_40_faces_against_a_phalanxs_16() {
    let duel = duel(CRUSADERS, PHALANX, OPEN);
    assert_eq!((duel.attack.faces(), duel.defense.faces()), (40, 16));
    assert_near(duel.round_win(), 0.7875, NINE_DECIMALS);
}

#[test]
fn the_rounds_needed_are_hit_points_over_the_enemys_firepower_rounded_up() {
    let duel = from_sides([8, 8], [10, 20], [3, 2]);
    assert_eq!((duel.rounds_to_win(), duel.rounds_to_lose()), (7, 5));
}

#[test]
fn the_rule_of_thumb_counts_both_firepowers() {
    // 5 rounds to die x 7/9 hits for each x firepower 3 is 11.67.
    assert_eq!(from_sides([8, 8], [10, 20], [3, 2]).damage_hundredths(), 1167);
    assert_near(from_sides([8, 8], [10, 20], [3, 2]).rule_of_thumb_damage(), 35.0 / 3.0, 1e-12);
}

#[test]
fn the_chance_of_promotion_is_the_share_of_rolls_that_promote() {
    for (eighths, attacker_won) in [([96, 162], true), ([96, 162], false), ([0, 8], true)] {
        let duel = from_sides(eighths, [10, 10], [1, 1]);
        let faces = duel.attack.faces() + duel.defense.faces();
        let outcome = Outcome { attacker_won, winner_hp: 1 };
        let promoting = (0..faces).filter(|&roll| duel.promotes(outcome, |_| roll)).count();
        assert_eq!(duel.promotion_chance(attacker_won), promoting as f64 / f64::from(faces));
    }
}

#[test]
fn a_unit_with_no_attack_can_never_win_or_wound() {
    let duel = duel(unit(0, 1, 40), unit(0, 0, 1), OPEN);
    assert_eq!((duel.win(), duel.win_millionths(), duel.damage_hundredths()), (0.0, 0, 0));
    assert_eq!(duel.mean_attacks_to_kill(), f64::INFINITY);
}

#[test]
fn the_forecast_holds_at_1000_hit_points_with_the_smallest_and_the_largest_dice() {
    const HUGE: u64 = 1 << 19;
    for eighths in [[9, 8], [2, 1], [HUGE, HUGE], [HUGE, 1], [2, HUGE]] {
        for hit_points in [[1000, 1000], [1000, 1], [1, 1000]] {
            assert_agrees_with_the_walk(&from_sides(eighths, hit_points, [1, 1]));
        }
    }
}

#[test]
fn real_dice_win_as_often_as_forecast() {
    let mut roll = dice(1);
    for duel in [
        duel(WARRIORS, WARRIORS, OPEN),
        duel(CRUSADERS, veteran(MUSKETEERS), OPEN),
        duel(Fighter { firepower: 3, ..PHALANX }, Fighter { firepower: 2, ..WARRIORS }, OPEN),
        veteran_assaults()[0],
    ] {
        let forecast = duel.win_millionths() as f64 / 1e6;
        assert_mean_of_10_000_is_within_4_standard_errors(forecast, || {
            f64::from(duel.fight(&mut roll).attacker_won)
        });
    }
}

#[test]
fn real_dice_deal_the_rule_of_thumb_damage_to_a_defender_that_cannot_fall() {
    let mut roll = dice(2);
    for duel in veteran_assaults().map(|it| Duel { defender_hp: 1000, ..it }) {
        let forecast = duel.damage_hundredths() as f64 / 100.0;
        assert_mean_of_10_000_is_within_4_standard_errors(forecast, || {
            f64::from(1000 - duel.fight(&mut roll).winner_hp)
        });
    }
}

#[test]
fn real_dice_need_as_many_attackers_as_forecast() {
    let mut roll = dice(3);
    for fresh in veteran_assaults() {
        assert_mean_of_10_000_is_within_4_standard_errors(fresh.mean_attacks_to_kill(), || {
            let (mut attacks, mut outcome) = (1.0, fresh.fight(&mut roll));
            while !outcome.attacker_won {
                attacks += 1.0;
                outcome = Duel { defender_hp: outcome.winner_hp, ..fresh }.fight(&mut roll);
            }
            attacks
        });
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn the_forecast_agrees_with_a_walk_of_every_state(
        eighths in [0..300u64, 0..300u64],
        hit_points in [1..=40, 1..=40],
        firepower in [1..=4, 1..=4],
    ) {
        let duel = from_sides(eighths, hit_points, firepower);
        assert_near(duel.round_win(), counted_round_win(&duel), 1e-12);
        assert_agrees_with_the_walk(&duel);
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn the_forecast_agrees_with_the_walk_in_long_close_battles(
        // Unless the sides are close, a long battle is all but certain and would prove little.
        eighths in [200..220u64, 200..220u64],
        hit_points in [900..=1000, 900..=1000],
        firepower in 1..=3,
    ) {
        assert_agrees_with_the_walk(&from_sides(eighths, hit_points, [firepower; 2]));
    }

    #[test]
    fn the_forecast_agrees_with_the_walk_at_any_hit_points_up_to_1000(
        eighths in [0..2000u64, 0..2000u64],
        hit_points in [1..=1000, 1..=1000],
        firepower in [1..=4, 1..=4],
    ) {
        let duel = from_sides(eighths, hit_points, firepower);
        assert_agrees_with_the_walk(&duel);
        assert!(duel.mean_attacks_to_kill() >= 1.0);
    }
}
