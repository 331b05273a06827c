//! What a replay's events say of each turn is what the game held.

use casus::ids::CivSet;
use std::collections::BTreeSet;
use std::sync::Arc;

use casus::event::Event;
use casus::model::talks::Ending;
use casus::replay::{Replay, State};
use casus::report::viewer;
use casus::scenario::shipped_scenarios;
use casus::world::Realm;
use casus::{Config, Detail, Game};

use crate::position::shipped;

fn check_civs(state: &State, realm: &Realm) {
    let set = |civs: CivSet| civs.iter().collect::<BTreeSet<_>>();
    for (shown, civ) in state.civs.iter().zip(realm.civs.in_order()) {
        assert_eq!(shown.eliminated_turn.is_none(), civ.alive);
        assert_eq!(
            [&shown.allies, &shown.open_borders],
            [civ.allies, civ.open_to].map(set).each_ref()
        );
        assert!(shown.enemies == set(civ.enemies) || realm.annals.result.is_some());
        let units = realm.units.unordered().filter(|it| it.owner == civ.id).count();
        assert_eq!(
            [shown.score, shown.cities, shown.population, shown.units, shown.land],
            [
                realm.score(civ.id),
                civ.cities.len() as i64,
                realm.population(civ.id).into(),
                units as i64,
                civ.holdings.land.into()
            ]
        );
        assert_eq!(
            (shown.techs, shown.government, shown.religion, shown.rates),
            (civ.techs.len(), civ.state.government, civ.religion, civ.state.rates)
        );
        if civ.alive {
            assert_eq!(shown.power, realm.power(civ.id));
            assert_eq!(
                shown.plot.map(|it| (it.target, it.kind, it.since)),
                civ.plot.map(|it| (it.target, it.kind, it.since))
            );
        }
    }
    assert_eq!(state.runaway, realm.annals.runaway);
}

fn check_map(state: &State, realm: &Realm) {
    assert_eq!(state.cities.len(), realm.cities.count());
    for (shown, city) in state.cities.values().zip(realm.cities.in_order()) {
        assert_eq!(
            (
                shown.city,
                shown.owner,
                shown.at,
                shown.size,
                shown.walls,
                shown.religion,
                shown.order
            ),
            (
                city.id,
                city.owner,
                realm.map[city.tile].at,
                city.size,
                city.effects.walls,
                city.religion,
                city.order
            )
        );
    }
    for id in realm.map.all() {
        let tile = &realm.map[id];
        assert_eq!(state.owners.get(&tile.at), tile.owner.as_ref());
        assert_eq!(state.stacks.get(&tile.at).map_or(0, |it| it.units), realm.map.headcount(id));
    }
    // The game closes the wars that outlast it, and its last state shows them.
    let closed = realm.journal.events.iter().filter_map(|it| match it {
        Event::WarEnded(end) if end.ending == Ending::GameOver => Some(&end.war_id),
        _ => None,
    });
    assert!(state.wars.keys().eq(realm.wars.in_order().iter().map(|it| &it.id).chain(closed)));
}

#[test]
fn the_state_from_the_events_is_the_games_on_every_turn() {
    let hive = Arc::new(
        Config::from_text("hive", include_str!("../../replays/formats/scenario/1/hive.ron"), &[])
            .unwrap(),
    );
    for config in shipped_scenarios()
        .filter(|it| !it.starts_with("strategies"))
        .map(|it| shipped(it, &[]))
        .chain([hive])
    {
        let (log, mut game) = (Replay::record(&config, 2).log, Game::new(config, 2, Detail::Story));
        let mut state = State::blank(&log);
        for _ in &log.turns {
            state.advance();
            check_civs(&state, &game.realm());
            check_map(&state, &game.realm());
            game.step();
        }
    }
}

#[test]
fn a_log_whose_events_refer_to_nothing_shows_and_views_without_a_panic() {
    let whole = Replay::record(&shipped("border_war", &[]), 1).log;
    let (mut no_set_up, mut no_names) = (whole.clone(), whole.clone());
    no_set_up.turns[0].clear();
    (no_names.names.civs, no_names.names.cities) = Default::default();
    for (log, mark) in [(no_set_up, "Gandhi"), (no_names, "(unnamed)")] {
        assert!(State::before(&log, 20).unwrap().to_string().contains(mark));
        assert!(viewer(&log, "odd".as_ref()).contains(mark));
    }
}
