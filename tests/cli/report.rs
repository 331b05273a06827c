//! `report` as a command. The browser's tests look at its pages.

use casus::lab::{Archive, Comparison, Course};

use crate::{Desk, QUICK};

fn page(desk: &Desk, arguments: &str) -> String {
    desk.ok(&format!("report {arguments} --out page.html --force"));
    String::from_utf8(desk.read("page.html")).unwrap()
}

#[test]
fn the_commands_for_the_oddest_games_show_the_games_that_hold_the_records() {
    let desk = Desk::new();
    let found = desk.json(&format!("batch {QUICK} --seeds 1-15 --out run"));
    let (page, longest) = (page(&desk, "run"), &found["longest_wars"][0]);
    let record = page.split("<article>").find(|it| it.contains("The longest war")).unwrap();
    let (_, commands) = record.split_once("<pre>").unwrap();
    let commands = commands.split_once("</pre>").unwrap().0.lines();
    let told: String = commands.map(|it| desk.ok(it.strip_prefix("casus ").unwrap())).collect();
    assert!(told.contains(&format!(": {} turns and", longest["length"])), "{told}");
    assert!(desk.path(&format!("seed-{}.html", longest["seed"])).exists());
}

#[test]
fn the_course_of_a_test_ends_where_its_verdict_did() {
    let desk = Desk::new();
    desk.ok(&format!("compare {QUICK} --change economy.settlers=0 --max-games 150 --out run"));
    let archive = Archive::open(&desk.path("run")).unwrap();
    let found: Comparison = archive.findings().unwrap().report;
    let mut course = Course::new(&found, 3);
    archive.for_each_game(|_, rows| course.add(rows)).unwrap();
    let last = course.stages().last().unwrap();
    let ends = [last.effect, found.judgement.effect].map(|it| it.interval.unwrap());
    assert!(
        last.games == found.games && (0..2).all(|it| (ends[0][it] - ends[1][it]).abs() < 1e-12)
    );
}

#[test]
fn the_least_of_runs_have_reports_and_what_is_not_a_whole_run_is_refused() {
    let desk = Desk::new();
    let duel = "duel --turns 2";
    let runs = [
        (format!("batch {duel} --seeds 1"), "No war was declared"),
        (format!("batch {duel} --seeds 1 --shard 1/3"), "shard 1/3"),
        (format!("sweep {duel} --seeds 1 --vary peace.seek=5"), "Response curves"),
        (
            format!(
                "sweep {duel} --seeds 1 --vary peace.policy=might,war_score --vary peace.seek=1..20:1 --metric mean(wars.length)"
            ),
            "no rows",
        ),
        (format!("compare {duel} --change peace.seek=5 --max-games 3"), "UNDECIDED"),
        (format!("tune {duel} --vary peace.seek=5..9 --max-games 400"), "Before"),
    ];
    for (line, mark) in runs {
        desk.ok(&format!("{line} --out run --force"));
        let page = page(&desk, "run");
        assert!(page.contains(mark) && !page.contains("NaN"), "{line}");
    }
    assert!(page(&desk, "run --variant 2").contains("<h3>variant 2 · seats.2.peace.seek="));
    desk.ok(&format!("sweep {duel} --seeds 1-2 --vary peace.seek=5,6 --shard 1/2 --out shard"));
    desk.refuses(&[
        ("report run --out page.html", "--force"),
        ("report run --variant 0 --out b", "has no variant 0"),
        ("report shard --out b", "casus merge"),
        ("report nowhere --out b", "manifest.json"),
    ]);
    std::fs::remove_file(desk.path("run/summary.json")).unwrap();
    assert!(desk.refused("report run --out b").contains("has not finished"));
}
