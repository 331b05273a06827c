//! The checks can fail: each catches a state that has been spoilt on purpose.

use casus::event::Event;
use casus::ids::{CityId, CivId, UnitId, WarId};
use casus::lab::guarded;
use casus::world::Realm;
use casus::world::audit::{self, Books, Invariant};
use casus::{Config, Detail, Game};

const MONTEZUMA: CivId = CivId(0);
const GANDHI: CivId = CivId(1);
const CAESAR: CivId = CivId(2);
const WAR: WarId = WarId(1);

fn game(options: &[String], detail: Detail) -> Game {
    let mut game = Game::new(Config::load("border_war", options).unwrap().into(), 1, detail);
    game.step();
    game
}

/// What breaks if the realm changes with only `events` to tell of it.
fn broken_by(spoil: fn(&mut Realm), events: &[Event]) -> Option<Invariant> {
    let mut game = game(&[], Detail::Story);
    let realm = &mut game.realm();
    let books = Books::open(realm);
    spoil(realm);
    books.close(realm, events).and_then(|()| audit::state(realm)).err().map(|it| it.invariant)
}

fn put_an_army_at(realm: &mut Realm, at: [i32; 2]) {
    realm.move_stack(realm.civs[MONTEZUMA].armies[0], realm.map.id(at));
}

#[test]
fn each_invariant_catches_its_own_kind_of_fault() {
    use Invariant::*;
    type Spoil = fn(&mut Realm);
    let faults: [(Invariant, Spoil); 17] = [
        (Ties, |it| it.relation_mut(GANDHI, MONTEZUMA).war = None),
        (Ties, |it| it.civs[CAESAR].enemies.insert(GANDHI)),
        (Ties, |it| it.civs[CAESAR].allies.insert(GANDHI)),
        (Civs, |it| it.civs[CAESAR].capital = Some(CityId(0))),
        (Units, |it| put_an_army_at(it, [0, 0])),
        (Units, |it| put_an_army_at(it, [12, 12])),
        (Units, |it| it.units[UnitId(0)].hit_points = 0),
        (Gold, |it| it.civs[GANDHI].gold += 1),
        (Gold, |it| {
            (it.civs[GANDHI].gold, it.civs[CAESAR].gold) =
                (it.civs[CAESAR].gold, it.civs[GANDHI].gold)
        }),
        (Cities, |it| it.cities[CityId(1)].owner = GANDHI),
        (WarScore, |it| it.wars[WAR].losses[0].unit_cost += 1),
        (WarScore, |it| it.wars[WAR].outlooks[1].scores[0].time += 1),
        (Caches, |it| it.civs[GANDHI].holdings.land += 1),
        (Caches, |it| it.cities[CityId(0)].output.shields += 1),
        (Caches, |it| it.cities[CityId(0)].supported_units += 1),
        (Caches, |it| it.relation_mut(GANDHI, CAESAR).frontier.border_tiles += 1),
        (Caches, |it| it.map.crowd(it.map.id([6, 12]))),
    ];
    assert_eq!(broken_by(|_| {}, &[]), None);
    assert_eq!(faults.map(|(_, spoil)| broken_by(spoil, &[])), faults.map(|it| Some(it.0)));
}

#[test]
fn an_event_that_did_not_happen_is_caught() {
    let at = Default::default();
    let pillage = Event::Pillaged { war_id: WAR, civ: MONTEZUMA, target: GANDHI, at, gold: 5 };
    assert_eq!(broken_by(|_| {}, std::slice::from_ref(&pillage)), Some(Invariant::Gold));
    let move_the_gold = |it: &mut Realm| {
        it.civs[GANDHI].gold -= 5;
        it.civs[MONTEZUMA].gold += 5;
    };
    assert_eq!(broken_by(move_the_gold, &[pillage]), Some(Invariant::WarScore));
}

#[test]
fn the_checking_mode_stops_a_spoilt_game_whoever_is_reading() {
    for detail in [Detail::Silent, Detail::Story] {
        let next_turn = |options: &[String]| {
            let mut game = game(options, detail);
            assert_eq!(game.events().is_empty(), detail == Detail::Silent);
            game.realm().civs[GANDHI].holdings.land += 1;
            guarded(|| _ = game.step())
        };
        assert_eq!(next_turn(&[]), Ok(()));
        let message = next_turn(&["check_invariants=true".into()]).unwrap_err();
        assert!(
            message.starts_with("on turn 2 the check that caches equal a rebuild failed: Gandhi")
        );
    }
}
