//! Input past each stated limit is refused, within 1 GB of memory.
#![cfg(target_os = "linux")]

use std::io::Read;

use crate::Desk;

/// Each is a command, and a part of the message that refuses it.
#[track_caller]
fn refuses(desk: &Desk, line: &str, hint: &str) {
    let [_, errors] = desk.run_within("-v 1000000", line, 2);
    assert!(
        errors.contains(hint) && errors.len() < 10_000,
        "{line}: no `{hint}` in {errors:.2000}"
    );
}

/// It takes no room on the disk.
fn grow_to_3_gib(desk: &Desk, name: &str) {
    let file = std::fs::File::options().append(true).create(true).open(desk.path(name));
    file.unwrap().set_len(3 << 30).unwrap();
}

#[test]
fn a_world_past_its_limits() {
    let desk = Desk::new();
    desk.ok("check standard --set map.width=500 --set map.height=500 --turns 10000");
    for (option, hint) in [
        ("map.width=501", "500"),
        ("map.height=2000000000", "500"),
        ("civs.count=65", "64"),
        ("turns=10001", "10000"),
        ("turns=99999999999999999999999", "turns"),
    ] {
        refuses(&desk, &format!("run --set {option}"), hint);
    }
    refuses(&desk, "batch --seeds 1-1000000001", "1000000000");
    refuses(&desk, "sweep --vary turns=1..9 --samples 100001", "100000");
}

#[test]
fn a_scenario_past_its_limits() {
    let desk = Desk::new();
    let nested = |depth| format!("(turns: {}1{})", "[".repeat(depth), "]".repeat(depth));
    let rows = |count, row: fn(usize) -> String| String::from_iter((0..count).map(row));
    for (text, hint) in [
        (nested(12), "nest at most 12 deep"),
        (nested(1_000_000), "nest at most 12 deep"),
        ("(a:".repeat(1_000_000), "nest at most 12 deep"),
        (format!("(turns: [{}])", "1,".repeat(100_001)), "100000 values"),
        (format!("({}: 1)", "k".repeat(4_000_000)), "too long"),
        (format!("(map: (rows: [\"{}\"]))", "g".repeat(4_000_000)), "500"),
        (format!("(techs: {{{}}})", rows(257, |it| format!("\"T{it}\": (era: Ancient),"))), "256"),
        (format!("(// {}\nturns 5)", "long ".repeat(500_000)), "large.ron:2"),
        (" ".repeat((4 << 20) + 1), "over 4 MiB"),
    ] {
        desk.write("large.ron", text);
        refuses(&desk, "check large.ron", hint);
    }
    desk.write("deep.ron", nested(11));
    refuses(&desk, "check deep.ron", "whole number");
    for number in 0..=64 {
        let padding = " ".repeat(usize::from(number > 62) * (3 << 20));
        desk.write(&format!("{number}.ron"), format!("({padding}extends: \"{}.ron\")", number + 1));
    }
    refuses(&desk, "check 63.ron", "4 MiB in all");
    desk.write("63.ron", "(extends: \"64.ron\")");
    refuses(&desk, "check 0.ron", "64 files");
    grow_to_3_gib(&desk, "huge");
    for command in ["check", "peace", "compare --change-file", "sweep --from"] {
        refuses(&desk, &format!("{command} huge"), "over 4 MiB");
    }
}

#[test]
fn a_sheet_past_its_limits() {
    let desk = Desk::new();
    for text in [
        format!("turns\n{}", "1\n".repeat(2_000_000)),
        format!("{}\n1\n", "turns,".repeat(600_000)),
    ] {
        desk.write("sets.csv", text);
        refuses(&desk, "sweep --from sets.csv", "over 1000 columns or 100000 parameter sets");
    }
    let keys = Vec::from_iter((1..=41).map(|seat| format!("seats.{seat}.peace.seek"))).join(",");
    desk.write("sets.csv", format!("{keys}\n{}", "500\n".repeat(100_000)));
    refuses(
        &desk,
        "sweep --from sets.csv --set civs.count=41 --set map.width=200",
        "4000000 cells",
    );
}

#[test]
fn a_replay_past_its_limits() {
    let desk = Desk::new();
    let refuses_body = |body: Vec<u8>, hint| {
        let checksum = xxhash_rust::xxh3::xxh3_64(&body).to_le_bytes();
        desk.write("game", [&b"CASUSRPL\x01\0\0\0"[..], &checksum, &body].concat());
        refuses(&desk, "replay show game", hint);
    };
    let zeros = zstd::encode_all(std::io::repeat(0).take(16 << 20), 1).unwrap();
    refuses_body(zeros.repeat(1000), "over 256 MiB");
    // In MessagePack: the path to a list, its length of 60 million, and as many empty items.
    for (path, item, hint) in [
        (&b"\x81\xa3log\x81\xa5turns"[..], 0x90, "at most 10001"),
        (b"\x81\xa3log\x81\xa5names\x81\xa4civs", 0xa0, "at most 64"),
    ] {
        let head = [path, b"\xdd", &60_000_000_u32.to_be_bytes()].concat();
        let plain = head.chain(std::io::repeat(item).take(60_000_000));
        refuses_body(zstd::encode_all(plain, 1).unwrap(), hint);
    }
    grow_to_3_gib(&desk, "game");
    refuses(&desk, "replay show game", "over 256 MiB");
}

#[test]
fn a_result_folder_past_its_limits() {
    for (name, hint) in [("games.csv", "a row is over 16 MiB"), ("manifest.json", "over 256 MiB")] {
        let desk = Desk::new();
        desk.restore("results/1/batch", "batch");
        grow_to_3_gib(&desk, &format!("batch/{name}"));
        refuses(&desk, "report batch --out page", hint);
    }
}
