//! Games that panic.

use casus::lab::{Batch, Compare, Failed, Job, Merged, Threads, merge};
use casus::scenario::Recipe;

use crate::desk;

fn breaking() -> Threads {
    let play = |job: &Job| match job.seed {
        42 => panic!("seed 42 broke"),
        _ => job.play(),
    };
    Threads::playing(Some(2), play).unwrap()
}

fn recipe() -> Recipe {
    Recipe::load("duel", &["turns=2".into(), "civs.include=Mao Zedong".into()]).unwrap()
}

#[test]
fn one_game_in_a_hundred_that_panics_costs_only_itself_and_gives_its_command() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, merged] = ["whole", "merged"].map(|it| folder.path().join(it));
    let batch = Batch { seeds: "1-100".parse().unwrap(), shard: None, replays: Vec::new() };
    let command = "casus run duel --set 'turns=2' --set 'civs.include=Mao Zedong' --seed 42";
    let failure = Failed { seed: 42, message: "seed 42 broke".into(), command: command.into() };
    let played = batch.run(&recipe(), &mut breaking(), desk(Some(&whole))).unwrap();
    let read = batch.run(&recipe(), &mut Threads::new(None).unwrap(), desk(Some(&whole))).unwrap();
    let Merged::Batch(joined) = merge(&[whole], desk(Some(&merged))).unwrap() else { panic!() };
    for findings in [played, read, *joined] {
        assert_eq!((findings.report.games, findings.failed), (99, 1));
        assert_eq!(findings.first_failure.as_ref(), Some(&failure));
    }
}

#[test]
fn a_comparison_leaves_out_the_whole_seed_of_a_game_that_panics() {
    let changes = vec!["peace.seek=1500".to_owned()];
    let compare = Compare { changes, max_games: Some(150), ..Compare::default() };
    let findings = compare.run(&recipe(), &mut breaking(), desk(None)).unwrap();
    assert_eq!((findings.report.games, findings.report.seeds, findings.failed), (150, 49, 3));
}
