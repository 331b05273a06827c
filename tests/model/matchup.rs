//! Battles at sea and in the air: modifiers, firepower, who defends, and what is barred.

use casus::model::combat::{Abilities, CombatRules, Domain, Fighter, Site};
use casus::model::matchup::{Barred, Firepower, Modifier};

use crate::support::*;

const LAND: Abilities = WARRIORS.abilities;
const SEA: Abilities = Abilities { domain: Domain::Sea, ..LAND };
const AIR: Abilities = Abilities { domain: Domain::Air, ..LAND };
const MISSILE: Abilities = Abilities { missile: true, ..AIR };

const fn armed(plain: Fighter, firepower: i32, abilities: Abilities) -> Fighter {
    Fighter { firepower, abilities, ..plain }
}

const RIFLEMEN: Fighter = unit(5, 4, 20);
const MARINES: Fighter = armed(unit(8, 5, 20), 1, Abilities { amphibious: true, ..LAND });
const ARTILLERY: Fighter = armed(unit(10, 1, 20), 2, LAND);
const FIGHTER: Fighter = armed(unit(4, 3, 20), 2, Abilities { fighter: true, ..AIR });
const BOMBER: Fighter = armed(unit(12, 1, 20), 2, AIR);
const HELICOPTER: Fighter = armed(unit(10, 3, 20), 2, Abilities { helicopter: true, ..AIR });
const CRUISE_MISSILE: Fighter = armed(unit(18, 0, 10), 3, MISSILE);
const NUKE: Fighter = armed(unit(99, 0, 10), 1, Abilities { nuclear: true, ..MISSILE });
const CRUISER: Fighter = armed(unit(6, 6, 30), 2, SEA);
const AEGIS: Fighter = armed(unit(8, 8, 30), 2, Abilities { anti_air: true, ..SEA });
const BATTLESHIP: Fighter = armed(unit(12, 12, 40), 2, SEA);
const SUBMARINE: Fighter = armed(unit(10, 2, 30), 2, Abilities { submarine: true, ..SEA });
const TRANSPORT: Fighter = armed(unit(0, 3, 30), 1, SEA);

const OCEAN: Site = Site { water: true, ..OPEN };
const CITY: Site = Site { city: true, ..OPEN };
const SAM: Site = Site { air_defense: true, ..CITY };

fn defense(attacker: Fighter, defender: Fighter, site: Site) -> f32 {
    duel(attacker, defender, site).defense.value()
}

fn firepower(attacker: Fighter, defender: Fighter, site: Site) -> [i32; 2] {
    let duel = duel(attacker, defender, site);
    [duel.attacker_firepower, duel.defender_firepower]
}

fn steps_up(attacker: Fighter, stack: &[Fighter], site: Site) -> Option<usize> {
    CombatRules::default().best_defender(&attacker, stack, site)
}

fn aboard(fighter: Fighter) -> Fighter {
    Fighter { aboard: true, ..fighter }
}

#[test]
fn a_paradrop_adds_half_after_veteran_and_before_tiredness() {
    let dropped = Fighter { paradropped: true, ..unit(6, 4, 20) };
    let attack = |attacker| duel(attacker, RIFLEMEN, OPEN).attack.value();
    assert_eq!([dropped, veteran(dropped)].map(attack), [9.0, 13.5]);
    // 8 eighths, then 12, then 4. Tiredness first would leave 3.
    assert_eq!(attack(Fighter { attack: 1, steps_left: 1, ..dropped }), 0.5);
}

#[test]
fn the_ground_counts_for_ships_and_aircraft_too() {
    let hills = Site { terrain_percent: 200, river: true, ..CITY };
    assert_eq!([CRUISER, HELICOPTER].map(|it| defense(RIFLEMEN, it, hills)), [15.0, 7.5]);
}

#[test]
fn walls_count_only_between_land_units() {
    let walls = Site { walls: true, ..CITY };
    let attackers = [MARINES, CRUISER, BOMBER, HELICOPTER];
    assert_eq!(attackers.map(|it| defense(it, RIFLEMEN, walls)), [12.0, 4.0, 4.0, 4.0]);
    assert_eq!([CRUISER, FIGHTER].map(|it| defense(MARINES, it, walls)), [6.0, 3.0]);
}

#[test]
fn a_fortress_counts_against_ships_but_not_aircraft_and_only_for_land_units() {
    let fortress = Site { fortress: true, ..OPEN };
    let attackers = [CRUISER, BOMBER, HELICOPTER];
    assert_eq!(attackers.map(|it| defense(it, RIFLEMEN, fortress)), [8.0, 4.0, 4.0]);
    assert_eq!(defense(RIFLEMEN, HELICOPTER, fortress), 3.0);
}

#[test]
fn fortifying_helps_a_land_unit_where_walls_do_not_and_never_a_ship() {
    let fortified = |it| Fighter { fortified: true, ..it };
    let walls = Site { walls: true, ..CITY };
    assert_eq!([BOMBER, CRUISER].map(|it| defense(it, fortified(RIFLEMEN), walls)), [6.0, 6.0]);
    assert_eq!(defense(CRUISER, fortified(CRUISER), OCEAN), 6.0);
}

#[test]
fn a_fighter_in_a_city_has_x4_against_bombers_and_helicopters_and_x2_against_fighters() {
    let attackers = [BOMBER, HELICOPTER, FIGHTER, CRUISE_MISSILE, RIFLEMEN];
    assert_eq!(attackers.map(|it| defense(it, FIGHTER, CITY)), [12.0, 12.0, 6.0, 3.0, 3.0]);
    assert_eq!(defense(FIGHTER, FIGHTER, OPEN), 3.0);
}

#[test]
fn a_fighter_that_takes_off_has_no_help_from_a_sam() {
    let attackers = [BOMBER, FIGHTER, CRUISE_MISSILE];
    assert_eq!(attackers.map(|it| defense(it, FIGHTER, SAM)), [12.0, 6.0, 6.0]);
}

#[test]
fn an_aegis_has_x3_against_aircraft_and_x5_against_missiles() {
    let attackers = [BOMBER, HELICOPTER, CRUISE_MISSILE, BATTLESHIP];
    assert_eq!(attackers.map(|it| defense(it, AEGIS, OCEAN)), [24.0, 24.0, 40.0, 8.0]);
}

#[test]
fn a_coastal_fortress_doubles_all_but_ships_against_ships() {
    let coast = Site { coastal_defense: true, ..CITY };
    let defenders = [RIFLEMEN, FIGHTER, CRUISER];
    assert_eq!(defenders.map(|it| defense(BATTLESHIP, it, coast)), [8.0, 6.0, 6.0]);
    assert_eq!(defense(aboard(MARINES), RIFLEMEN, coast), 4.0);
}

#[test]
fn a_sam_doubles_against_all_that_flies_and_sdi_again_against_missiles() {
    let against = |site| [BOMBER, CRUISE_MISSILE, CRUISER].map(|it| defense(it, RIFLEMEN, site));
    assert_eq!(against(SAM), [8.0, 8.0, 4.0]);
    assert_eq!(against(Site { missile_defense: true, ..CITY }), [4.0, 8.0, 4.0]);
    assert_eq!(against(Site { missile_defense: true, ..SAM }), [8.0, 16.0, 4.0]);
}

#[test]
fn a_fighter_halves_a_helicopters_defense_and_cuts_its_firepower_to_1() {
    assert_eq!([FIGHTER, BOMBER].map(|it| defense(it, HELICOPTER, OPEN)), [1.5, 3.0]);
    assert_eq!([FIGHTER, BOMBER].map(|it| firepower(it, HELICOPTER, OPEN)), [[2, 1], [2, 2]]);
}

#[test]
fn a_ship_and_the_land_unit_that_it_attacks_both_have_firepower_1() {
    assert_eq!(firepower(BATTLESHIP, ARTILLERY, OPEN), [1, 1]);
    assert_eq!(firepower(BATTLESHIP, CRUISER, OCEAN), [2, 2]);
    assert_eq!(firepower(BATTLESHIP, FIGHTER, CITY), [2, 2]);
}

#[test]
fn a_ship_caught_in_port_by_land_or_air_has_firepower_1_against_double() {
    let attackers = [ARTILLERY, CRUISE_MISSILE, CRUISER];
    assert_eq!(attackers.map(|it| firepower(it, BATTLESHIP, CITY)), [[4, 1], [6, 1], [2, 2]]);
    assert_eq!(firepower(BOMBER, BATTLESHIP, OCEAN), [2, 2]);
}

#[test]
fn a_submarine_has_firepower_1_only_when_it_defends() {
    assert_eq!(firepower(CRUISER, SUBMARINE, OCEAN), [2, 1]);
    assert_eq!(firepower(SUBMARINE, CRUISER, OCEAN), [2, 2]);
}

#[test]
fn an_explanation_lists_each_modifier_in_order_and_ends_at_the_duel() {
    let site = Site { terrain_percent: 150, missile_defense: true, ..SAM };
    let explained = CombatRules::default().explain(&CRUISE_MISSILE, &veteran(AEGIS), site);
    let chain: Vec<_> =
        explained.defense.iter().map(|it| (it.modifier, it.strength.value())).collect();
    let expected = [
        (Modifier::Ground, 12.0),
        (Modifier::Veteran, 18.0),
        (Modifier::AntiAir, 90.0),
        (Modifier::AirDefense, 180.0),
        (Modifier::MissileDefense, 360.0),
    ];
    assert_eq!(chain, expected);
    assert_eq!(explained.duel.defense.value(), 360.0);
    assert_eq!(explained.firepower, Some(Firepower::CaughtInPort));
}

#[test]
fn an_aegis_steps_up_before_a_battleship_only_against_the_air() {
    let choice = |attacker| steps_up(attacker, &[AEGIS, BATTLESHIP], OCEAN);
    assert_eq!([BOMBER, CRUISER].map(choice), [Some(0), Some(1)]);
    // At a third of its health it ranks 8 against a bomber and 13.3 against a missile.
    let stack = [Fighter { hit_points: 10, ..AEGIS }, BATTLESHIP];
    assert_eq!([BOMBER, CRUISE_MISSILE].map(|it| steps_up(it, &stack, OCEAN)), [Some(1), Some(0)]);
}

#[test]
fn a_fighter_ranks_double_against_a_fighter() {
    // Its 3, doubled in a city and doubled again, ranks above 11 and below 13.
    let choice = |defense| steps_up(FIGHTER, &[FIGHTER, unit(1, defense, 10)], CITY);
    assert_eq!([11, 13].map(choice), [Some(0), Some(1)]);
}

#[test]
fn a_ship_in_port_ranks_half_but_double_against_the_air_where_there_is_no_sam() {
    let choice =
        |attacker, defense, site| steps_up(attacker, &[CRUISER, unit(1, defense, 10)], site);
    for (attacker, site) in [(MARINES, CITY), (BATTLESHIP, CITY), (BOMBER, SAM)] {
        assert_eq!([2, 4].map(|it| choice(attacker, it, site)), [Some(0), Some(1)]);
    }
    assert_eq!([11, 13].map(|it| choice(BOMBER, it, CITY)), [Some(0), Some(1)]);
}

#[test]
fn a_passenger_never_defends() {
    assert_eq!(steps_up(CRUISER, &[TRANSPORT, aboard(MARINES)], OCEAN), Some(0));
}

#[test]
fn an_attack_needs_a_strength_and_a_move() {
    assert_eq!(TRANSPORT.barred_from(&[CRUISER], OCEAN), Some(Barred::NoAttack));
    let tired = |steps_left| Fighter { steps_left, ..CRUISER }.barred_from(&[CRUISER], OCEAN);
    assert_eq!([0, 1].map(tired), [Some(Barred::NoMoves), None]);
}

#[test]
fn only_amphibious_land_units_attack_from_a_ship_and_none_attacks_the_water() {
    let landing = |it| aboard(it).barred_from(&[RIFLEMEN], CITY);
    assert_eq!([RIFLEMEN, MARINES, BOMBER].map(landing), [Some(Barred::FromShip), None, None]);
    assert_eq!(aboard(MARINES).barred_from(&[CRUISER], OCEAN), Some(Barred::LandAgainstWater));
}

#[test]
fn a_submarine_cannot_attack_the_land_even_a_ship_in_port() {
    assert_eq!(SUBMARINE.barred_from(&[CRUISER], CITY), Some(Barred::SubmarineAgainstLand));
    assert_eq!(SUBMARINE.barred_from(&[CRUISER], OCEAN), None);
}

#[test]
fn only_a_fighter_attacks_a_tile_with_a_bomber_in_flight() {
    for attacker in [RIFLEMEN, CRUISER, BOMBER, HELICOPTER, CRUISE_MISSILE, NUKE] {
        assert_eq!(attacker.barred_from(&[RIFLEMEN, BOMBER], OPEN), Some(Barred::Aloft));
    }
    assert_eq!(FIGHTER.barred_from(&[RIFLEMEN, BOMBER], OPEN), None);
}

#[test]
fn anyone_attacks_a_helicopter_or_a_bomber_that_has_landed() {
    assert_eq!(RIFLEMEN.barred_from(&[HELICOPTER], OPEN), None);
    assert_eq!(RIFLEMEN.barred_from(&[BOMBER], CITY), None);
    assert_eq!(CRUISER.barred_from(&[TRANSPORT, aboard(BOMBER)], OCEAN), None);
}

#[test]
fn only_land_units_and_helicopters_occupy_cities() {
    let units = [RIFLEMEN, HELICOPTER, BOMBER, CRUISER];
    assert_eq!(units.map(|it| it.can_occupy()), [true, true, false, false]);
}

#[test]
fn missiles_and_units_with_every_promotion_earn_no_more() {
    let winners = [veteran(BOMBER), Fighter { promotions: 3, ..BOMBER }, CRUISE_MISSILE];
    assert_eq!(winners.map(|it| CombatRules::default().can_promote(&it)), [true, false, false]);
}
