//! `--check` reaches the games, and changes nothing that a command finds.

use crate::{Desk, QUICK};

#[test]
fn a_checked_command_finds_the_same() {
    let desk = Desk::new();
    desk.ok(&format!("run {QUICK} --replay game"));
    for command in [
        format!("run {QUICK}"),
        format!("batch {QUICK} --seeds 1-3"),
        format!("sweep {QUICK} --vary peace.seek=500,3000 --seeds 1-2"),
        format!("compare {QUICK} --change peace.seek=500 --max-games 6"),
        "replay fork game --turn 50 --seeds 1-3".to_owned(),
        "replay fork game --turn 50 --set peace.seek=500".to_owned(),
    ] {
        assert_eq!(desk.ok(&format!("{command} --check")), desk.ok(&command));
    }
    desk.ok("replay fork game --turn 50 --check --replay fork");
    assert!(desk.ok("replay scenario fork").contains("\"check_invariants\": true"));
}

#[test]
fn a_checked_search_does_not_leave_the_check_on_in_the_scenario_that_it_writes() {
    let desk = Desk::new();
    desk.ok("tune duel --turns 2 --vary start.gold=1..9 --target games.wars=1 --max-games 60 --check --out out");
    for (file, is_on) in [("out/manifest.json", true), ("out/tuned.ron", false)] {
        let text = String::from_utf8(desk.read(file)).unwrap();
        assert!(text.contains(&format!("\"check_invariants\": {is_on}")), "{file}");
    }
}
