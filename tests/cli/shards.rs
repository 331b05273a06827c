use crate::{Desk, QUICK};

#[test]
fn merged_shards_are_the_bytes_of_one_run() {
    let sweep = format!("sweep {QUICK} --vary peace.seek=100,900,2000 --seeds 1-3,9");
    for command in
        [format!("batch {QUICK} --seeds 1-3,9"), sweep, "batch border_war --seeds 7".to_owned()]
    {
        let desk = Desk::new();
        let whole = desk.json(&format!("{command} --out whole"));
        (1..=5).for_each(|it| drop(desk.ok(&format!("{command} --shard {it}/5 --out {it}"))));
        assert_eq!(desk.json("merge 3 1 5 2 4 --out merged"), whole);
        assert_eq!(desk.files("merged"), desk.files("whole"));
    }
}

#[test]
fn batches_whose_seeds_follow_on_are_merged_too() {
    let desk = Desk::new();
    for (seeds, out) in
        [("1-9", "whole"), ("1-4", "a"), ("5-9 --shard 1/2", "b"), ("5-9 --shard 2/2", "c")]
    {
        desk.ok(&format!("batch duel --turns 3 --seeds {seeds} --out {out}"));
    }
    desk.ok("merge c a b --out merged");
    assert_eq!(desk.files("merged"), desk.files("whole"));
}

#[test]
fn gaps_overlaps_and_mixed_runs_are_refused() {
    let desk = Desk::new();
    for (rest, out) in [
        ("1-9 --shard 1/3", "1"),
        ("1-9 --shard 2/3", "2"),
        ("1-9 --shard 3/3", "3"),
        ("1-9 --shard 1/2", "half"),
        ("1-9 --shard 2/3 --set peace.seek=9", "other"),
        ("1-9 --shard 2/3", "rebuilt"),
        ("1-9 --shard 2/3", "unfinished"),
        ("1-9 --shard 2/3", "edited"),
        ("12-13", "far"),
        ("9-10", "near"),
    ] {
        desk.ok(&format!("batch duel --turns 3 --seeds {rest} --out {out}"));
    }
    let text = |name: &str| String::from_utf8(desk.read(name)).unwrap();
    desk.write("rebuilt/manifest.json", text("2/manifest.json").replace(casus::BUILD, "another"));
    desk.write("edited/civs.csv", text("2/civs.csv").trim_end().trim_end_matches(|it| it != '\n'));
    std::fs::remove_file(desk.path("unfinished/summary.json")).unwrap();
    desk.refuses(&[
        ("merge 1 3 --out out", "shard 2/3 of seeds 1-9 is missing"),
        ("merge 2 3 --out out", "shard 1/3"),
        ("merge 1 2 --out out", "shard 3/3"),
        ("merge 1 2 2 3 --out out", "overlap"),
        ("merge half 2 3 --out out", "`half` and `2` overlap"),
        ("merge 1 2 3 near --out out", "overlap"),
        ("merge 1 2 3 far --out out", "seeds 10 to 11 are missing"),
        ("merge 1 other 3 --out out", "`peace.seek` as 9, not 1500"),
        ("merge 1 rebuilt 3 --out out", "`build` as \"another\""),
        ("merge 1 unfinished 3 --out out", "has not finished"),
        ("merge 1 nowhere --out out", "cannot read"),
        ("merge 1 2 3 --out 1 --force", "of its own"),
    ]);
    assert!(!desk.path("out").exists());
    desk.refuses(&[("merge 1 edited 3 --out out", "1 rows in place for seed 6")]);
}
