//! Inputs on which a fuzz target panicked or hung.

use std::time::Duration;

use assert_cmd::Command;
use casus::event::Event;
use casus::replay::Replay;

use crate::{CASUS, Desk};

#[test]
fn a_replay_with_the_largest_losses_is_told() {
    let desk = Desk::new();
    let mut replay = Replay::read(&crate::fixture("1.casus")).unwrap();
    for event in replay.log.turns.iter_mut().flatten() {
        let (Event::Peace(end) | Event::WarEnded(end)) = event else { continue };
        end.tribute_value = i64::MAX;
        for side in &mut end.sides {
            (side.score_terms.cities, side.losses.unit_cost) = (i64::MAX, i64::MAX);
        }
    }
    desk.write("game", replay.to_bytes().unwrap());
    assert_eq!(desk.json("replay show game")["war_list"][0]["attacker_losses"], i64::MAX);
    assert!(desk.ok("explain game --war 1").contains(&i64::MAX.to_string()));
}

#[test]
fn a_table_of_wars_with_the_largest_numbers_is_summed_up() {
    let desk = Desk::new();
    desk.restore("results/1/batch", "batch");
    let mut wars = desk.table("batch/wars.csv");
    for (column, value) in [
        ("end_turn", i32::MAX.into()),
        ("length", i64::MIN),
        ("cities_captured", u32::MAX.into()),
        ("cities_destroyed", 1),
    ] {
        wars[0].insert(column.to_owned(), value.to_string());
    }
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(wars[0].keys()).unwrap();
    wars.iter().for_each(|it| table.write_record(it.values()).unwrap());
    desk.write("batch/wars.csv", table.into_inner().unwrap());
    assert_eq!(desk.json("merge batch --out merged")["games"], 3);
    desk.ok("report batch --out page");
}

#[test]
fn a_comparison_with_the_largest_margin_is_charted() {
    let desk = Desk::new();
    desk.restore("scenario/1", ".");
    desk.ok(
        "compare raid.ron --change peace.seek=9 --metric games.battles --margin 1e308 --out out",
    );
    let mut report = Command::new(CASUS);
    desk.finish(
        report.args(["report", "out", "--out", "page"]).timeout(Duration::from_secs(60)),
        0,
    );
    assert!(String::from_utf8(desk.read("page")).unwrap().contains("the margin"));
}
