//! A seed fixes a game, and one civ's change leaves the others' luck alone.

use std::collections::BTreeMap;

use casus::event::{Event, Position as Tile};
use casus::ids::CivId;
use casus::replay::{Log, Mismatch, Replay};
use casus::{Detail, Game};

use crate::position::{Position, shipped};

#[test]
fn the_hash_is_the_same_whoever_is_reading() {
    let config = shipped("standard", &["turns=150"]);
    let hashes = [Detail::Silent, Detail::Story, Detail::Picture].map(|detail| {
        let mut game = Game::new(config.clone(), 3, detail);
        while game.outcome().is_none() {
            game.step();
        }
        game.hash()
    });
    assert_eq!(hashes, [hashes[0]; 3]);
}

#[test]
fn the_hash_covers_the_state_and_not_the_config() {
    let hash = |options: &[&str]| Log::play(&shipped("duel", options), 1).hash;
    assert_eq!(hash(&["turns=20"]), hash(&["turns=20", "tribute.luxury=1"]));
    assert_ne!(hash(&["turns=20"]), hash(&["turns=20", "start.gold=51"]));
}

#[test]
fn seating_a_leader_leaves_the_other_seats_and_the_map_alone() {
    let plain = shipped("standard", &[]);
    for option in ["seats.3.leader=Montezuma", "civs.include=Montezuma"] {
        let changed = shipped("standard", &[option]);
        for seed in 1..=40 {
            let [mut a, mut b] =
                [&plain, &changed].map(|it| Game::new(it.clone(), seed, Detail::Silent));
            let was_dealt = a.leaders().iter().any(|&it| plain[it].name == "Montezuma");
            assert!(b.leaders().iter().any(|&it| plain[it].name == "Montezuma"));
            let kept: Vec<u8> =
                (0..8).filter(|&it| a.leaders()[it as usize] == b.leaders()[it as usize]).collect();
            assert!(kept.len() >= if was_dealt { 6 } else { 7 }, "seed {seed}");
            assert_eq!(a.realm().map.hash(), b.realm().map.hash());
            for civ in kept.into_iter().map(CivId) {
                assert_eq!(a.realm().civs[civ].peace_weight, b.realm().civs[civ].peace_weight);
            }
        }
    }
}

#[test]
fn a_new_leader_disturbs_no_game_that_it_does_not_play_in() {
    let configs = [&[][..], &["leaders.Bob.civilization=Rome"]].map(|it| shipped("duel", it));
    for seed in 1..=40 {
        let [a, b] = configs.clone().map(|it| Game::new(it, seed, Detail::Silent));
        assert!(
            a.leaders() == b.leaders() || b.leaders().iter().any(|it| it.0 == 52),
            "seed {seed}"
        );
    }
}

#[test]
fn another_leader_on_an_island_changes_no_roll_of_the_rest() {
    let strait: Vec<_> = (0..9).flat_map(|y| [(23, y), (24, y), (25, y)]).collect();
    let others_events = |islander: &str| {
        let position = Position::at_peace()
            .terrain('~', &strait)
            .set(&format!("start.cities.Isle=(owner: {islander:?}, at: (28, 4), size: 6)"))
            .set("turns=250")
            .set("handicap=(production_percent: 300, science_percent: 300)")
            .set("cities=(food_to_grow: 10, centre_shields: 4)")
            .set("start.techs=Mathematics, Metallurgy, Amphibious Warfare")
            .set("economy.wonder_prob=0")
            .set("max_war_rand=15")
            .set("max_war_distant_power_ratio=300")
            // Religion, rank and running away are how the islander could rightly reach the others.
            .set("religion=(spread_rand: 0, conversion_rand: 0)")
            .set("attitude.holy_city=0")
            .set("different_religion_attitude_change=0")
            .set("different_religion_attitude_change_limit=0")
            .set("runaway.first_turn=10000")
            .set("attitude.underdogs=0")
            .set("worse_rank_difference_attitude_change=0")
            .set("better_rank_difference_attitude_change=0");
        let log = position.log(4);
        let rolled = log.events().filter_map(|(turn, event)| match event {
            Event::WarPlotted(it) => Some(format!("{turn} {:?} {:?}", it.civ, it.no_war_draw)),
            Event::Battle(it) => Some(format!("{turn} {it:?}")),
            Event::TechLearned { civ, tech } if *civ != CivId(2) => {
                Some(format!("{turn} {civ:?} {tech:?}"))
            }
            _ => None,
        });
        rolled.collect::<Vec<_>>()
    };
    let with_asoka = others_events("Asoka");
    assert!(with_asoka.iter().any(|it| it.contains("Battle")));
    assert_eq!(with_asoka, others_events("Genghis Khan"));
}

#[test]
fn a_replay_under_other_rules_names_the_first_turn_that_differs() {
    let mut replay = Replay::record(&shipped("border_war", &[]), 1);
    let first_assault = replay
        .log
        .events()
        .find(|(_, it)| matches!(it, Event::Battle(it) if it.at == Tile(14, 4)))
        .unwrap()
        .0;
    replay.config = shipped("border_war", &["might.city_damage_per_attack=21"]).to_ron();
    let Err(Mismatch::Diverged { turn, .. }) = replay.verify() else { panic!("it verified") };
    assert_eq!(turn as i32, first_assault);
}

#[test]
fn a_replay_with_a_changed_event_or_a_missing_turn_fails() {
    let replay = Replay::record(&shipped("border_war", &["turns=10"]), 1);
    let changes: [fn(&mut Replay); 4] = [
        |it| it.log.turns[4].clear(),
        |it| it.log.turns.truncate(5),
        |it| it.hashes.truncate(5),
        |it| it.log.names.civs.reverse(),
    ];
    for change in changes {
        let mut changed = replay.clone();
        change(&mut changed);
        assert!(changed.verify().is_err());
    }
}

#[test]
fn any_damaged_byte_or_cut_is_refused() {
    let bytes = Replay::record(&shipped("border_war", &["turns=3"]), 1).to_bytes().unwrap();
    for at in (0..40).chain((40..bytes.len()).step_by(97)) {
        let mut flipped = bytes.clone();
        flipped[at] ^= 1;
        assert!(
            Replay::from_bytes(&flipped).is_err() && Replay::from_bytes(&bytes[..at]).is_err(),
            "{at}"
        );
    }
}

#[test]
fn the_events_alone_draw_every_turn() {
    let mut game = Game::new(shipped("standard", &["turns=160"]), 2, Detail::Picture);
    let (mut borders, mut stacks, mut cities) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
    let key = |at: &Tile| (at.0, at.1);
    let mut improvements = BTreeMap::new();
    loop {
        let mut scores = Vec::new();
        for event in game.events() {
            match event {
                Event::Borders(it) => borders.extend(it.at.iter().map(key).zip(it.owner.clone())),
                Event::Improvements(it) => {
                    improvements.extend(it.at.iter().map(key).zip(it.improvements.clone()))
                }
                Event::Stacks(it) => {
                    stacks.extend(
                        it.at.iter().map(key).zip(it.owner.iter().copied().zip(it.units.clone())),
                    );
                    stacks.retain(|at, _| !it.vacated.iter().map(key).any(|it| it == *at));
                }
                Event::Cities(it) => cities.extend(
                    it.city.iter().copied().zip(it.owner.iter().copied().zip(it.size.clone())),
                ),
                Event::CityDestroyed(it) => cities.retain(|city, _| *city != it.city),
                Event::Standings(it) => scores.clone_from(&it.score),
                _ => {}
            }
        }
        let realm = game.realm();
        for tile in realm.map.all() {
            let (at, units) = (key(&realm.map[tile].at), realm.units_at(tile));
            assert_eq!(
                improvements.get(&at).copied().unwrap_or(0),
                realm.map[tile].ground.improvements.bits()
            );
            assert_eq!(borders.get(&at).copied().flatten(), realm.map[tile].owner);
            assert_eq!(
                stacks.get(&at).copied(),
                units.first().map(|&it| (realm.units[it].owner, units.len() as i32))
            );
        }
        assert_eq!(
            cities,
            realm.cities.unordered().map(|it| (it.id, (it.owner, it.size))).collect()
        );
        assert_eq!(scores, realm.rules().seats().map(|it| realm.score(it)).collect::<Vec<_>>());
        if game.outcome().is_some() {
            break;
        }
        game.step();
    }
}

#[test]
fn a_game_restored_from_a_snapshot_at_every_turn_goes_as_the_unbroken_one() {
    for (name, turns) in [("standard", "turns=200"), ("modern", "turns=60")] {
        let config = shipped(name, &[turns]);
        let [mut whole, mut broken] = [(); 2].map(|()| Game::new(config.clone(), 2, Detail::Story));
        while whole.outcome().is_none() {
            broken = Game::restore(broken.snapshot(), Detail::Story);
            assert_eq!(broken.step(), whole.step(), "{name}");
        }
        assert_eq!(broken.hash(), whole.hash());
    }
}

#[test]
fn a_reseeded_snapshot_starts_from_the_same_state_and_goes_another_way() {
    let mut game = Game::new(shipped("duel", &[]), 1, Detail::Silent);
    (0..60).for_each(|_| _ = game.step());
    let hashes = [1, 2].map(|seed| {
        let mut fork = Game::restore(game.snapshot().reseeded(seed), Detail::Silent);
        let before = fork.hash();
        (0..40).for_each(|_| _ = fork.step());
        (before, fork.hash())
    });
    assert_eq!(hashes.map(|it| it.0), [game.hash(); 2]);
    assert_ne!(hashes[0].1, hashes[1].1);
}

#[test]
fn asking_about_a_turn_changes_nothing() {
    for name in ["standard", "continents"] {
        let config = shipped(name, &["turns=180"]);
        let [mut plain, mut asked] = [(); 2].map(|()| Game::new(config.clone(), 2, Detail::Story));
        while plain.outcome().is_none() {
            asked.step_asking_about(CivId((plain.turn() % 8) as u8));
            assert_eq!(plain.step(), asked.events());
        }
        assert_eq!(plain.hash(), asked.hash());
    }
}
