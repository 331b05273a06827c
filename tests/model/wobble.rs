//! An input that wobbles by 2% round a threshold for 20 turns flips a stance at most once.

use casus::model::peace::PolicyName::{self, Might, WarScore, WarSuccess};

use crate::support::{Side, War, dice, forces};

/// The most that either side's stance changes, as `set` gives side 0 each value in turn.
fn flips(mut war: War, values: impl Iterator<Item = i64>, set: fn(&mut Side, i64)) -> usize {
    let mut outlooks = Default::default();
    let stances: Vec<_> = values
        .map(|value| {
            set(&mut war.sides[0], value);
            outlooks = war.outlooks_after(&outlooks);
            outlooks.map(|it| it.stance)
        })
        .collect();
    let flips = |side: usize| stances.windows(2).filter(|it| it[0][side] != it[1][side]).count();
    flips(0).max(flips(1))
}

/// Without hysteresis the same swing must flip every turn, which proves that this is a threshold.
#[track_caller]
fn assert_steady(policy: PolicyName, threshold: i64, set: fn(&mut Side, i64)) {
    let mut war = War::between_equals().under([policy; 2]);
    let swing = |ends: [i64; 2]| ends.into_iter().cycle().take(20).map(|it| threshold * it / 100);
    for ends in [[98, 102], [102, 98]] {
        assert!(flips(war.clone(), swing(ends), set) <= 1, "{ends:?}% of {threshold}");
    }
    for seed in 0..32 {
        let mut roll = dice(seed);
        let wobble = (0..20).map(|_| threshold * (980 + i64::from(roll(41))) / 1000);
        assert!(flips(war.clone(), wobble, set) <= 1, "round {threshold} with seed {seed}");
    }
    for side in &mut war.sides {
        (side.peace.hysteresis, side.war_score.outgunned_margin_percent) = (0, 0);
        side.peace.policies.might.hysteresis_percent = 0;
        side.peace.policies.war_success.hysteresis_percent = 0;
    }
    assert_eq!(flips(war, swing([98, 102]), set), 19, "{threshold} is no threshold");
}

fn set_power(side: &mut Side, power: i64) {
    side.empire.power = power;
}

#[test]
fn under_war_score_the_stance_is_steady_round_considering_seeking_and_ceding() {
    for score in [900, 1500, 3000] {
        // Time gives each side 400.
        assert_steady(WarScore, score, |side, score| side.losses.unit_cost = score - 400);
    }
}

#[test]
fn under_war_score_the_stance_is_steady_round_being_outgunned() {
    let set = |side: &mut Side, offense| side.forces = forces(offense, 2000);
    // From dead level, one side or the other becomes outgunned once and stays so.
    assert_steady(WarScore, 1000, set);
}

#[test]
fn under_might_the_stance_is_steady_round_either_sides_suing_and_refusing() {
    // Half, three quarters, four thirds and twice the enemy's 490.
    for power in [245, 367, 653, 980] {
        assert_steady(Might, power, set_power);
    }
}

#[test]
fn under_war_success_the_stance_is_steady_round_either_sides_three_fifths() {
    // With 10 added, each is three fifths or five thirds of the enemy's 490.
    for power in [290, 823] {
        assert_steady(WarSuccess, power, set_power);
    }
}

#[test]
fn under_war_success_no_step_in_the_worth_of_peace_makes_the_stance_flicker() {
    for (cities, population, land) in [(10, 120, 100), (5, 30, 100), (10, 120, 200)] {
        let mut war = War::between_equals().under([WarSuccess; 2]);
        war.sides
            .iter_mut()
            .for_each(|it| (it.empire.cities, it.empire.population) = (cities, population));
        war.sides[0].empire.land = land;
        for power in 100..2000 {
            let swing = [98, 102].into_iter().cycle().take(20).map(|it| power * it / 100);
            assert!(flips(war.clone(), swing, set_power) <= 1, "{cities} cities, power {power}");
        }
    }
}
