//! A whole assault: both exact methods against sums by hand, each other, and real dice.

use casus::model::assault::{Assault, Effort, Toll};
use casus::model::combat::{Abilities, CombatRules, Domain, Fighter, Site};
use proptest::prelude::*;

use crate::support::*;

const CITY: Site = Site { city: true, ..OPEN };
const AIR: Abilities = Abilities { domain: Domain::Air, ..WARRIORS.abilities };
/// With one hit point a battle is one round, which one of these wins against another 7 times in 16.
const FRAIL: Fighter = unit(1, 1, 1);
const P: f64 = 7.0 / 16.0;

fn exact_under(
    rules: &CombatRules,
    attackers: &[Fighter],
    garrison: &[Fighter],
    site: Site,
) -> Toll {
    Assault { rules, attackers, garrison, site }.exact_toll(&mut Effort(usize::MAX)).unwrap()
}

fn exact(attackers: &[Fighter], garrison: &[Fighter]) -> Toll {
    exact_under(&CombatRules::default(), attackers, garrison, CITY)
}

fn no_promotions() -> CombatRules {
    CombatRules { max_promotions: 0, ..CombatRules::default() }
}

fn figures(toll: &Toll) -> Vec<f64> {
    let lists = [&toll.fall.by_attacks, &toll.attackers_lost, &toll.defenders_lost];
    lists.into_iter().flatten().copied().chain([toll.fall.taken]).collect()
}

#[track_caller]
fn assert_all_near(actual: &[f64], expected: &[f64]) {
    assert_eq!(actual.len(), expected.len());
    actual.iter().zip(expected).for_each(|(&it, &expected)| assert_near(it, expected, 1e-11));
}

#[track_caller]
fn assert_real_dice_agree(attackers: &[Fighter], garrison: &[Fighter], site: Site) {
    const TRIALS: u32 = 20_000;
    let assault = Assault { rules: &CombatRules::default(), attackers, garrison, site };
    let (mut roll, mut counts) = (dice(4), Toll::before(&assault));
    (0..TRIALS).for_each(|_| assault.fight(&mut roll, &mut counts));
    let exact = exact_under(assault.rules, attackers, garrison, site);
    assert!((0.1..0.9).contains(&exact.fall.taken), "{} proves little", exact.fall.taken);
    for (sampled, exact) in figures(&counts.averaged(TRIALS)).into_iter().zip(figures(&exact)) {
        let variance = (exact * (1.0 - exact)).max(0.0) / f64::from(TRIALS);
        assert_near(sampled, exact, 4.0 * variance.sqrt() + 2.0 / f64::from(TRIALS));
    }
}

#[test]
fn one_against_one_is_a_battle() {
    let toll = exact(&[WARRIORS], &[WARRIORS]);
    assert_near(toll.fall.taken, 0.28970048, 5e-9);
    assert_near(toll.attackers_lost[0], 1.0 - 0.28970048, 5e-9);
}

#[test]
fn a_defender_that_wins_may_meet_the_next_attacker_as_a_veteran() {
    // It is promoted 9 times in 16, and then its 12 faces lose a round 7 times in 24.
    let second = 7.0 / 16.0 * P + 9.0 / 16.0 * 7.0 / 24.0;
    let toll = exact(&[FRAIL; 2], &[FRAIL]);
    assert_all_near(&toll.fall.by_attacks, &[0.0, P, (1.0 - P) * second]);
    assert_all_near(&toll.attackers_lost, &[1.0 - P, (1.0 - P) * (1.0 - second)]);
    let unpromoted = exact_under(&no_promotions(), &[FRAIL; 2], &[FRAIL], CITY);
    assert_all_near(&unpromoted.fall.by_attacks, &[0.0, P, (1.0 - P) * P]);
}

#[test]
fn without_promotions_five_musketeers_take_five_times_the_mean_attacks_to_kill() {
    let (attackers, garrison) = ([veteran(CAVALRY); 60], [veteran(MUSKETEERS); 5]);
    let toll = exact_under(&no_promotions(), &attackers, &garrison, WALLED_RIVER);
    let mean: f64 = (0..).zip(&toll.fall.by_attacks).map(|(k, it)| f64::from(k) * it).sum();
    assert_near(mean, 5.0 * 2.9350, 5.0 * 5e-5);
    assert_near(toll.attackers_lost.iter().sum(), mean - 5.0, 1e-9);
}

#[test]
fn the_best_defender_steps_up_and_then_the_last_of_equals() {
    // The middle one's 16 faces lose a round 7 times in 32.
    assert_all_near(
        &exact(&[FRAIL], &[FRAIL, unit(1, 2, 1), FRAIL]).defenders_lost,
        &[0.0, P / 2.0, 0.0],
    );
    assert_all_near(&exact(&[FRAIL], &[FRAIL; 2]).defenders_lost, &[0.0, P]);
}

#[test]
fn a_city_is_taken_only_if_a_unit_that_can_occupy_it_lives() {
    let plane = Fighter { abilities: AIR, ..FRAIL };
    let fall = |attackers: &[_]| exact_under(&no_promotions(), attackers, &[FRAIL], CITY).fall;
    let either = P + (1.0 - P) * P;
    let forces = [[plane, plane], [FRAIL, plane], [plane, FRAIL]];
    assert_all_near(&forces.map(|it| fall(&it).taken), &[0.0, P, either]);
    assert_all_near(&forces.map(|it| fall(&it).garrison_destroyed()), &[either; 3]);
    let fresh = |attackers: [_; 2]| {
        let assault = Assault {
            rules: &no_promotions(),
            attackers: &attackers,
            garrison: &[FRAIL],
            site: CITY,
        };
        assault.taken_by_a_fresh_unit(&fall(&attackers))
    };
    assert_all_near(&forces.map(fresh), &[0.0, 0.0, P]);
}

#[test]
fn a_missile_is_lost_whenever_it_is_fired() {
    let missile = Fighter { abilities: Abilities { missile: true, ..AIR }, ..FRAIL };
    assert_all_near(&exact(&[missile; 2], &[FRAIL]).attackers_lost, &[1.0, 1.0 - P]);
    assert_all_near(&exact(&[missile, FRAIL], &[FRAIL]).attackers_lost[..1], &[1.0]);
}

#[test]
fn attackers_that_cannot_win_a_round_all_die() {
    let toll = exact(&[unit(0, 1, 10); 3], &[PHALANX]);
    assert_eq!((toll.fall.taken, toll.defenders_lost[0]), (0.0, 0.0));
    assert_all_near(&toll.attackers_lost, &[1.0; 3]);
}

#[test]
fn an_exact_forecast_gives_up_when_its_effort_is_spent() {
    for attackers in [[CAVALRY, CAVALRY], [CAVALRY, FANATICS]] {
        let rules = &CombatRules::default();
        let assault = Assault { rules, attackers: &attackers, garrison: &[MUSKETEERS], site: CITY };
        assert_eq!(assault.exact_toll(&mut Effort(1000)), None);
    }
}

#[test]
fn real_dice_agree_where_like_attackers_meet_a_mixed_garrison() {
    let wounded = Fighter { hit_points: 11, ..ALPINE_TROOPS };
    let garrison = [veteran(MUSKETEERS), MUSKETEERS, MUSKETEERS, wounded, PHALANX];
    assert_real_dice_agree(&[veteran(CAVALRY); 10], &garrison, WALLED_RIVER);
}

#[test]
fn real_dice_agree_where_mixed_attackers_meet_a_mixed_garrison() {
    let plane = Fighter { abilities: AIR, firepower: 2, ..unit(2, 1, 10) };
    let attackers = [CRUSADERS, WARRIORS, veteran(CRUSADERS), plane];
    assert_real_dice_agree(&attackers, &[PHALANX, veteran(WARRIORS)], Site { walls: true, ..CITY });
}

fn any_unit() -> impl Strategy<Value = Fighter> {
    (1..=3, 1..=4, 1..=2, 0..=3, 0..=2).prop_map(
        |(strength, health, firepower, promotions, wounds)| {
            let whole = unit(strength, strength, health + wounds);
            Fighter { hit_points: health, firepower, promotions, ..whole }
        },
    )
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_shortcut_for_like_attackers_agrees_with_a_walk_of_every_state(
        attacker in any_unit(),
        count in 2..=7_usize,
        garrison in prop::collection::vec(any_unit(), 1..=4),
    ) {
        let mut attackers = vec![attacker; count];
        let shortcut = exact(&attackers, &garrison);
        // An attacker's defense never counts, but it makes the force a mixed one.
        attackers[0].defense += 1;
        assert_all_near(&figures(&shortcut), &figures(&exact(&attackers, &garrison)));
    }
}
