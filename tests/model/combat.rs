//! Final strengths, the choice of defender, the rounds and promotion.

use casus::model::combat::{Abilities, CombatRules, Duel, Fighter, Outcome, Site, Strength};

use crate::support::*;

const PLAIN: Abilities = WARRIORS.abilities;
const HORSEMEN: Fighter =
    Fighter { abilities: Abilities { mounted: true, ..PLAIN }, ..unit(2, 1, 10) };
const PIKEMEN: Fighter =
    Fighter { abilities: Abilities { anti_mounted: true, ..PLAIN }, ..unit(1, 2, 10) };
const HOWITZER: Fighter = Fighter {
    firepower: 2,
    abilities: Abilities { ignores_walls: true, ..PLAIN },
    ..unit(12, 2, 30)
};
const PARTISANS: Fighter =
    Fighter { abilities: Abilities { raider: true, ..PLAIN }, ..unit(4, 4, 20) };
const SETTLERS: Fighter = unit(0, 1, 20);

const WALLS: Site = Site { walls: true, ..OPEN };
const FORTRESS: Site = Site { fortress: true, ..OPEN };

fn attack(attacker: Fighter, defender: Fighter) -> f32 {
    duel(attacker, defender, OPEN).attack.value()
}

fn defense(attacker: Fighter, defender: Fighter, site: Site) -> f32 {
    duel(attacker, defender, site).defense.value()
}

fn fortified(fighter: Fighter) -> Fighter {
    Fighter { fortified: true, ..fighter }
}

fn wounded(fighter: Fighter, hit_points: i32) -> Fighter {
    Fighter { hit_points, ..fighter }
}

fn tired(fighter: Fighter, steps_left: i32) -> Fighter {
    Fighter { steps_left, ..fighter }
}

fn steps_up(stack: &[Fighter]) -> Option<usize> {
    CombatRules::default().best_defender(&WARRIORS, stack, OPEN)
}

/// Plays out `rounds` of (attacker's roll, defender's roll), which must end the battle exactly.
fn fight(duel: Duel, rounds: &[[u32; 2]]) -> Outcome {
    let mut rolls = rounds.iter().flatten();
    let outcome = duel.fight(|_| *rolls.next().expect("the battle should be over"));
    assert_eq!(rolls.next(), None, "the battle ended early");
    outcome
}

#[test]
fn the_attacker_uses_only_its_attack_and_the_defender_only_its_defense() {
    let duel = duel(CAVALRY, CRUSADERS, OPEN);
    assert_eq!((duel.attack.value(), duel.defense.value()), (8.0, 1.0));
}

#[test]
fn a_die_has_eight_faces_for_each_point_of_strength_and_at_least_one() {
    assert_eq!([0, 1, 2, 5].map(|it| Strength::whole(it).faces()), [1, 8, 16, 40]);
}

#[test]
fn veteran_cavalry_attack_at_12_and_veteran_fanatics_at_6() {
    assert_eq!(attack(veteran(CAVALRY), WARRIORS), 12.0);
    assert_eq!(attack(veteran(FANATICS), WARRIORS), 6.0);
}

#[test]
fn behind_walls_on_a_river_veterans_defend_at_20_25_and_33_75_fortified_or_not() {
    for (defender, strength, faces) in [(MUSKETEERS, 20.25, 162), (ALPINE_TROOPS, 33.75, 270)] {
        for defender in [veteran(defender), fortified(veteran(defender))] {
            let defense = duel(CAVALRY, defender, WALLED_RIVER).defense;
            assert_eq!((defense.value(), defense.faces()), (strength, faces));
        }
    }
}

#[test]
fn each_later_promotion_multiplies_again_and_rounds_down() {
    let rules = CombatRules { promotion_percent: 110, ..CombatRules::default() };
    let eighths = [0, 1, 2, 3].map(|promotions| {
        let fighter = Fighter { promotions, ..unit(8, 8, 10) };
        let duel = rules.duel(&fighter, &fighter, OPEN);
        [duel.attack.faces(), duel.defense.faces()]
    });
    // Rounded once at the end, the last would be 116.
    assert_eq!(eighths, [[64; 2], [96; 2], [105; 2], [115; 2]]);
}

#[test]
fn less_than_a_move_left_cuts_an_attack_to_thirds_and_more_adds_nothing() {
    let attacks = [1, 2, 3, 6].map(|steps| attack(tired(MUSKETEERS, steps), WARRIORS));
    assert_eq!(attacks, [1.0, 2.0, 3.0, 3.0]);
    assert_eq!(defense(WARRIORS, tired(MUSKETEERS, 0), OPEN), 3.0);
}

#[test]
fn a_raider_attacks_eight_times_as_hard_only_against_a_unit_with_no_attack() {
    assert_eq!(attack(PARTISANS, SETTLERS), 32.0);
    assert_eq!(attack(PARTISANS, WARRIORS), 4.0);
    assert_eq!(attack(FANATICS, SETTLERS), 4.0);
}

#[test]
fn attack_rounds_down_after_veteran_then_tiredness_then_raiding() {
    // In eighths 8, 12, 8. Tiredness first would give 8, 5, 7.
    assert_eq!(attack(tired(veteran(WARRIORS), 2), WARRIORS), 1.0);
    // In eighths 32, 10, 80. Raiding first would give 32, 256, 85.
    assert_eq!(attack(tired(PARTISANS, 1), SETTLERS), 10.0);
}

#[test]
fn terrain_multiplies_defense_and_a_river_adds_half_to_its_factor() {
    let on = |river| {
        [100, 150, 200, 300].map(|terrain_percent| {
            defense(WARRIORS, PHALANX, Site { terrain_percent, river, ..OPEN })
        })
    };
    assert_eq!(on(false), [2.0, 3.0, 4.0, 6.0]);
    assert_eq!(on(true), [3.0, 4.0, 5.0, 7.0]);
}

#[test]
fn the_site_does_nothing_for_the_attacker() {
    let stronghold = Site { terrain_percent: 300, fortress: true, ..WALLED_RIVER };
    assert_eq!(duel(fortified(CAVALRY), PHALANX, stronghold).attack.value(), 8.0);
}

#[test]
fn walls_triple_defense_a_fortress_doubles_it_and_fortifying_adds_half() {
    assert_eq!(defense(WARRIORS, PHALANX, WALLS), 6.0);
    assert_eq!(defense(WARRIORS, PHALANX, FORTRESS), 4.0);
    assert_eq!(defense(WARRIORS, fortified(PHALANX), OPEN), 3.0);
}

#[test]
fn only_the_best_position_bonus_counts() {
    assert_eq!(defense(WARRIORS, fortified(PHALANX), Site { fortress: true, ..WALLS }), 6.0);
    assert_eq!(defense(WARRIORS, fortified(PHALANX), FORTRESS), 4.0);
}

#[test]
fn a_howitzer_ignores_walls_and_fortresses_but_not_fortifying_or_the_ground() {
    for site in [WALLS, FORTRESS] {
        assert_eq!(defense(HOWITZER, PHALANX, site), 2.0);
        assert_eq!(defense(HOWITZER, fortified(PHALANX), site), 3.0);
        assert_eq!(defense(HOWITZER, PHALANX, Site { terrain_percent: 200, ..site }), 4.0);
    }
}

#[test]
fn pikemen_gain_half_against_mounted_units_alone_on_top_of_their_position() {
    assert_eq!(defense(HORSEMEN, PIKEMEN, OPEN), 3.0);
    assert_eq!(defense(HORSEMEN, PIKEMEN, WALLS), 9.0);
    assert_eq!(defense(WARRIORS, PIKEMEN, OPEN), 2.0);
    assert_eq!(defense(HORSEMEN, PHALANX, OPEN), 2.0);
}

#[test]
fn defense_rounds_down_after_ground_then_position_then_veteran_then_specials() {
    // In eighths 8, 8, 10, 24, 27. No other order of these four factors ends on 27.
    let rules = CombatRules {
        fortified_percent: 125,
        veteran_percent: 240,
        anti_mounted_percent: 115,
        ..CombatRules::default()
    };
    let defender = fortified(veteran(Fighter { defense: 1, ..PIKEMEN }));
    let site = Site { terrain_percent: 110, ..OPEN };
    assert_eq!(rules.duel(&HORSEMEN, &defender, site).defense.faces(), 27);
}

#[test]
fn wounds_cost_hit_points_but_no_strength() {
    let expected = Duel {
        attack: Strength::whole(12),
        defense: Strength::whole(3),
        attacker_hp: 7,
        defender_hp: 4,
        attacker_firepower: 2,
        defender_firepower: 1,
    };
    assert_eq!(duel(wounded(HOWITZER, 7), wounded(MUSKETEERS, 4), OPEN), expected);
}

#[test]
fn the_highest_defense_steps_up_counting_veterans_and_fortifying() {
    assert_eq!(steps_up(&[PHALANX, MUSKETEERS, CRUSADERS]), Some(1));
    assert_eq!(steps_up(&[veteran(MUSKETEERS), FANATICS]), Some(0));
    assert_eq!(steps_up(&[fortified(MUSKETEERS), FANATICS]), Some(0));
    assert_eq!(steps_up(&[]), None);
}

#[test]
fn behind_walls_fortifying_decides_who_defends_only_against_a_howitzer() {
    let stack = [fortified(MUSKETEERS), FANATICS];
    let rules = CombatRules::default();
    assert_eq!(rules.best_defender(&CAVALRY, &stack, WALLS), Some(1));
    assert_eq!(rules.best_defender(&HOWITZER, &stack, WALLS), Some(0));
}

#[test]
fn a_defender_is_ranked_by_its_share_of_health() {
    assert_eq!(steps_up(&[wounded(FANATICS, 11), PHALANX]), Some(0));
    assert_eq!(steps_up(&[PHALANX, wounded(FANATICS, 9)]), Some(0));
}

#[test]
fn the_last_of_equal_defenders_steps_up_whatever_its_firepower_and_hit_points() {
    assert_eq!(steps_up(&[HOWITZER, PHALANX]), Some(1));
    assert_eq!(steps_up(&[PHALANX, HOWITZER]), Some(1));
}

#[test]
fn pikemen_rank_an_eighth_higher_and_no_more_even_against_a_horse() {
    assert_eq!(steps_up(&[PIKEMEN, PHALANX]), Some(0));
    // Both rank at 17 eighths, so the last steps up, though the Pikemen would fight at 24.
    let stack = [PIKEMEN, wounded(unit(3, 3, 24), 17)];
    assert_eq!(CombatRules::default().best_defender(&HORSEMEN, &stack, OPEN), Some(1));
}

#[test]
fn the_higher_roll_wins_a_round_and_a_tie_goes_to_the_defender() {
    let duel = duel(wounded(WARRIORS, 1), wounded(WARRIORS, 1), OPEN);
    let won = [[4, 3], [3, 3], [2, 3]].map(|round| fight(duel, &[round]).attacker_won);
    assert_eq!(won, [true, false, false]);
}

#[test]
fn the_loser_of_a_round_loses_the_winners_firepower_until_one_is_dead() {
    const HIT: [u32; 2] = [1, 0];
    const MISS: [u32; 2] = [0, 1];
    let defender = Fighter { firepower: 3, ..wounded(PHALANX, 5) };
    let duel = duel(wounded(HOWITZER, 7), defender, OPEN);
    assert_eq!(fight(duel, &[HIT, MISS, HIT, HIT]), Outcome { attacker_won: true, winner_hp: 4 });
    assert_eq!(
        fight(duel, &[MISS, HIT, MISS, MISS]),
        Outcome { attacker_won: false, winner_hp: 3 }
    );
}

#[test]
fn the_chance_of_promotion_is_the_losers_eighths_plus_one_out_of_both_sides_eighths() {
    let duel = duel(CRUSADERS, PHALANX, OPEN);
    let promoting_rolls = |attacker_won| {
        let promotes = |&roll: &u32| {
            duel.promotes(Outcome { attacker_won, winner_hp: 1 }, |faces| {
                assert_eq!(faces, 40 + 16);
                roll
            })
        };
        (0..56).filter(promotes).count()
    };
    assert_eq!((promoting_rolls(true), promoting_rolls(false)), (17, 41));
}
