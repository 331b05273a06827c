//! The checking mode, on the shipped scenarios and on random ones with extreme parameters.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use casus::event::Fork;
use casus::lab::{Rows, Seeds, command_line, guarded};
use casus::replay::Replay;
use casus::scenario::shipped_scenarios;
use casus::world::unit::Unit;
use casus::world::{city::City, civ::Civ};
use casus::{Config, Detail, Game};
use rayon::prelude::*;

use crate::draw::Draw;
use crate::{BASE, configured, knobs, worlds};

const CHECK: &str = "check_invariants=true";
/// The scenario's own choices of these keep a game quick.
const SIZES: [&str; 5] = ["turns", "map.width", "map.height", "civs.count", "check_invariants"];

#[test]
fn the_shipped_scenarios_keep_every_invariant_and_checking_changes_no_game() {
    Vec::from_iter(shipped_scenarios()).into_par_iter().for_each(|name| {
        let play = |options: &[String]| Rows::play(&Config::load(name, options).unwrap().into(), 1);
        assert_eq!(play(&[CHECK.to_owned()]), play(&[]), "{name}");
    });
}

/// `CASUS_STRESS_SEEDS=1-100000` plays more.
#[test]
fn random_scenarios_with_extreme_parameters_keep_every_invariant() {
    let seeds: Seeds =
        std::env::var("CASUS_STRESS_SEEDS").as_deref().unwrap_or("1-400").parse().unwrap();
    let play = |seed| {
        let case = Case::new(seed);
        guarded(|| case.play()).unwrap_or_else(|message| {
            eprintln!("case {seed} failed: {message}\nto see it again: {}", case.command());
            Census::from([("failed", 1)])
        })
    };
    let census = seeds.into_seeds().par_bridge().map(play).reduce(Census::new, |mut all, more| {
        more.into_iter().for_each(|(what, count)| *all.entry(what).or_default() += count);
        all
    });
    eprintln!("{census:?}");
    assert_eq!(census.get("failed"), None);
    // A generator that has gone dull would pass anything.
    assert!(census["games"] < 400 || census.values().all(|&it| it > 0));
}

/// How much the games have exercised.
type Census = BTreeMap<&'static str, u64>;

struct Case {
    seed: u64,
    options: Vec<String>,
    config: Arc<Config>,
    /// One case in 32 is recorded, and goes on from a turn with further changes.
    fork: Option<(i32, Vec<String>)>,
}

impl Case {
    /// It is drawn again until it is valid.
    fn new(seed: u64) -> Self {
        let draw = &mut Draw::new(seed);
        loop {
            let (mut options, count) = (worlds::world(draw), draw.among([0, 5, 15, 30, 30, 60]));
            options.extend(knobs::turned(draw, count, |it| !SIZES.contains(&it)));
            options.push(CHECK.to_owned());
            let Some(config) = mended(&mut options) else { continue };
            let is_a_rule = |it: &str| {
                !SIZES.contains(&it)
                    && !it.contains('*')
                    && !["map.", "start.", "civs.", "handicap.start"]
                        .iter()
                        .any(|key| it.starts_with(key))
            };
            let fork = (seed % 32 == 1)
                .then(|| (draw.within(1..=30) as i32, knobs::turned(draw, 15, is_a_rule)));
            return Self { seed, options, config, fork };
        }
    }

    fn command(&self) -> String {
        let seed = self.seed;
        let run = format!("{} --seed {seed}", command_line(&["run", BASE], &self.options));
        let test = format!("CASUS_STRESS_SEEDS={seed} cargo test --test stress extreme");
        let fork = self.fork.as_ref().map(|(turn, changes)| {
            let fork = command_line(
                &["replay", "fork", "game.casus", "--turn", &turn.to_string()],
                changes,
            );
            format!(" --replay game.casus && {fork}")
        });
        format!("{test}\nor as a user: {run}{}", fork.unwrap_or_default())
    }

    fn play(&self) -> Census {
        let mut forks = 0;
        let Rows { game, wars, .. } = match &self.fork {
            None => Rows::play(&self.config, self.seed),
            Some((turn, changes)) => {
                let replay = Replay::record(&self.config, self.seed);
                // Some changes make no sense together or come too late, and are rightly refused.
                let fork = replay.fork(*turn, &Fork { changes: changes.clone(), seed: None });
                forks = u64::from(fork.is_ok());
                check_the_replay(&fork.unwrap_or(replay))
            }
        };
        let is_restored = self.seed % 8 == 2;
        if is_restored {
            self.check_that_storage_never_matters();
        }
        Census::from([
            ("games", 1),
            ("forked", forks),
            ("restored each turn", is_restored.into()),
            ("turns", game.turns as u64),
            ("wars", game.wars.into()),
            ("battles", game.battles.into()),
            ("sea battles", game.sea_battles.into()),
            ("nuclear strikes", game.nuclear_strikes.into()),
            ("landings", game.landings.into()),
            ("captures", game.cities_captured.into()),
            ("cities ceded", wars.iter().map(|it| it.cities_ceded as u64).sum()),
            ("bribes", game.bribes.into()),
            ("demands", game.demands.into()),
            ("script steps done", game.script_done.into()),
        ])
    }

    /// One game is left alone. The other is rebuilt for every turn from a snapshot, with its
    /// entities spawned in a new order and some given a component that nothing reads.
    fn check_that_storage_never_matters(&self) {
        #[derive(Component)]
        #[component(storage = "SparseSet")]
        struct Unused;

        let unchecked = configured(&self.options[..self.options.len() - 1]).unwrap();
        let [mut whole, mut broken] =
            [(); 2].map(|()| Game::new(unchecked.clone(), self.seed, Detail::Story));
        while whole.outcome().is_none() {
            broken = Game::restore(broken.snapshot().shuffled(self.seed), Detail::Story);
            let world = broken.world_mut();
            let mut pieces =
                world.query_filtered::<Entity, Or<(With<Civ>, With<City>, With<Unit>)>>();
            for entity in Vec::from_iter(pieces.iter(world).step_by(2)) {
                world.entity_mut(entity).insert(Unused);
            }
            assert_eq!(broken.step(), whole.step());
            assert_eq!(broken.hash(), whole.hash(), "turn {}", whole.turn());
        }
    }
}

/// Takes out each option that is refused. `None` if the fault lies with none of them.
fn mended(options: &mut Vec<String>) -> Option<Arc<Config>> {
    loop {
        match configured(options) {
            Ok(config) => return Some(config),
            Err(error) => {
                let (error, sets_the_size) =
                    (error.to_string(), |it: &str| SIZES.iter().any(|key| it.starts_with(key)));
                let place = options.iter().rposition(|it| {
                    error.starts_with(&format!("--set {it}: ")) && !sets_the_size(it)
                })?;
                options.remove(place);
            }
        }
    }
}

/// It is read back whole, and can be told and drawn.
fn check_the_replay(replay: &Replay) -> Rows {
    let read = Replay::from_bytes(&replay.to_bytes().unwrap()).unwrap();
    assert!(read == *replay);
    let rows = Rows::from_log(&read.log);
    assert!(read.log.to_string().contains(&rows.game.winner));
    assert!(casus::report::viewer(&read.log, Path::new("game")).contains(&rows.game.winner));
    rows
}
