//! Games that are changed part-way.

use casus::event::{Cause, Event, Fork};
use casus::explain::PairReport;
use casus::lab::{Rows, Threads, WhatIf};
use casus::replay::{Diff, Replay};
use casus::scenario::shipped_scenarios;

use crate::position::shipped;

fn with(changes: &[&str]) -> Fork {
    Fork { changes: changes.iter().map(|it| (*it).to_owned()).collect(), seed: None }
}

fn duel() -> Replay {
    let options = ["turns=160", "max_war_rand=10", "civs.include=Shaka,Gandhi"];
    Replay::record(&shipped("duel", &options), 3)
}

#[test]
fn a_fork_with_nothing_changed_is_the_original() {
    for name in
        shipped_scenarios().filter(|it| !it.starts_with("strategies_")).chain(["strategies_7"])
    {
        let replay = Replay::record(&shipped(name, &["turns=170"]), 1);
        let turn = replay.log.last_turn() / 2;
        assert!(replay.fork(turn, &Fork::default()).unwrap() == replay, "{name}");
    }
    let replay = duel();
    for turn in [1, 2, 60, replay.log.last_turn()] {
        assert!(replay.fork(turn, &Fork::default()).unwrap() == replay, "turn {turn}");
    }
}

#[test]
fn a_fork_on_the_first_turn_is_the_game_that_had_the_change_from_the_start() {
    let base = ["turns=120", "map.seed=1"];
    let replay = Replay::record(&shipped("duel", &base), 3);
    for change in [
        "max_war_rand=5",
        "seats.2.economy.settlers=1",
        "units.Settlers.cost=20",
        "base_peace_weight=0",
        "tech_cost.base=20",
    ] {
        let whole = Replay::record(&shipped("duel", &[&base[..], &[change]].concat()), 3);
        let fork = replay.fork(1, &with(&[change])).unwrap();
        assert_eq!(fork.hashes[1..], whole.hashes[1..], "{change}");
        assert_ne!(fork.log.hash, replay.log.hash, "{change}");
    }
}

#[test]
fn a_fork_keeps_the_past_and_is_a_replay_like_any_other() {
    let replay = duel();
    let first = replay
        .fork(50, &with(&["terrain.Grassland.food=4", "units.Warriors.hit_points=3"]))
        .unwrap();
    let second = first.fork(80, &Fork { seed: Some(9), ..with(&["turns=130"]) }).unwrap();
    assert_eq!(
        (&first.hashes[..50], &second.hashes[..80]),
        (&replay.hashes[..50], &first.hashes[..80])
    );
    assert_eq!(Diff::between([&replay, &first]).turn, Some(50));
    assert_eq!((second.log.forks().len(), second.log.last_turn()), (2, 130));
    let read = Replay::from_bytes(&second.to_bytes().unwrap()).unwrap();
    read.verify().unwrap();
    for turn in [49, 50, 51, 80, 100] {
        PairReport::new(&read, turn, "Shaka", "Gandhi").unwrap();
    }
    assert!(read.fork(80, &Fork::default()).unwrap() == read);
    assert!(read.fork(79, &Fork::default()).unwrap_err().to_string().contains("fork from turn 80"));
}

#[test]
fn a_fork_can_script_what_never_happened() {
    let replay = Replay::record(&shipped("duel", &["turns=40", "civs.include=Shaka,Gandhi"]), 3);
    let step = r#"script=[(turn: 30, civ: "Gandhi", action: declare_war, target: "Shaka")]"#;
    let fork = replay.fork(30, &with(&[step])).unwrap();
    let is_scripted =
        |it: &Event| matches!(it, Event::WarDeclared(war) if war.cause == Cause::Script);
    assert_eq!(fork.log.events().find(|it| is_scripted(it.1)).unwrap().0, 30);
    let again = fork.fork(35, &with(&["peace.seek=1"])).unwrap();
    assert_eq!(again.log.events().filter(|it| matches!(it.1, Event::Scripted(_))).count(), 1);
}

#[test]
fn a_change_that_could_not_take_effect_is_refused_by_name() {
    let replay = duel();
    let cases = [
        ("map.width=60", "map.width: it only sets a game up"),
        ("start.gold=900", "start.gold: it only sets"),
        ("terrain.Plains.specials.Wheat.per_thousand=1", "Wheat.per_thousand: it only sets"),
        ("handicap.start_specials=Whales", "handicap.start_specials: it only sets"),
        ("civs.count=3", "civs.count"),
        ("civs.include=Asoka", "Asoka: this leader does not play"),
        ("leaders.Asoka.max_war_rand=1", "leaders.Asoka.max_war_rand: it is for no civ"),
        ("leaders.Asoka=(peace: (seek: 1))", "leaders.Asoka.peace.seek: it is for no civ"),
        ("strategies.celebration.army.min_stack=9", "it is for no civ"),
        ("difficulties.Chieftain.production_percent=300", "it is for no civ"),
        ("civilizations.America.traits.offense_percent=9", "it is for no civ"),
        ("units.Trireme.hold=5", "units.Trireme.hold: what is on the map"),
        ("terrain.Desert.water=true", "terrain.Desert.water"),
        ("techs.Magic=(era: \"Ancient\")", "techs: a game that has begun"),
        ("turns=49", "turns: the game is past"),
        (r#"script=[(turn: 49, civ: "Gandhi", action: plot, target: "Shaka")]"#, "script.1"),
    ];
    for (change, hint) in cases {
        let message = replay.fork(50, &with(&[change])).map(drop).unwrap_err().to_string();
        assert!(message.contains(hint), "{change}: {message}");
    }
}

#[test]
fn a_value_that_a_seat_would_hide_is_refused_and_the_value_that_a_civ_has_is_not() {
    let replay = Replay::record(&shipped("border_war", &["turns=9"]), 1);
    let fork = |change| replay.fork(1, &with(&[change])).map(drop);
    assert!(
        fork("leaders.Gandhi.peace.seek=5000")
            .unwrap_err()
            .to_string()
            .contains("has its own value")
    );
    for change in ["seats.2.peace.seek=5000", "leaders.Gandhi.peace.cede=3000", "max_war_rand=9"] {
        fork(change).unwrap();
    }
}

#[test]
fn many_futures_are_the_single_forks_of_their_seeds() {
    let (replay, change) = (duel(), "leaders.Gandhi.handicap.production_percent=400");
    let question = WhatIf {
        turn: 40,
        changes: vec![change.into()],
        metrics: vec!["mean(games.battles)".into()],
    };
    let mut threads = Threads::new(Some(2)).unwrap();
    let found = question
        .many((&replay, "a".as_ref()), &"1-6".parse().unwrap(), &mut threads, &mut ())
        .unwrap()
        .report;
    let [unchanged, changed] = [with(&[]), with(&[change])].map(|fork| {
        let rows = |seed| {
            Rows::from_log(
                &replay.fork(40, &Fork { seed: Some(seed), ..fork.clone() }).unwrap().log,
            )
        };
        (1..=6).map(rows).collect::<Vec<_>>()
    });
    let mean = |games: &[Rows], value: fn(&Rows) -> u32| {
        Some(f64::from(games.iter().map(value).sum::<u32>()) / 6.0)
    };
    let gandhi = found.leaders.iter().find(|it| it.leader == "Gandhi").unwrap();
    let battles = found.metrics.last().unwrap();
    let wins: fn(&Rows) -> u32 = |it| (it.game.winner == "Gandhi").into();
    for (shift, value) in [(&gandhi.wins, wins), (battles, |it| it.game.battles)] {
        assert_eq!(
            [shift.unchanged.value, shift.changed.unwrap().value],
            [mean(&unchanged, value), mean(&changed, value)]
        );
        assert_eq!(shift.original, Some(value(&Rows::from_log(&replay.log)).into()));
    }
    assert_eq!(found.unchanged_games, Some(0.0));
    assert!(gandhi.score.difference > Some(0.0));
    assert_eq!(changed[gandhi.winning_seed.unwrap() as usize - 1].game.winner, "Gandhi");
}
