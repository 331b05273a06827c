//! A run that is cut off goes on, and ends with the same bytes.

use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::{CASUS, Desk};

const TINY: &str = "duel --turns 4 --set map.width=20 --set map.height=12";

fn start(desk: &Desk, line: &str) -> Child {
    let mut command = Command::new(CASUS);
    command.args(line.split(' ')).current_dir(desk.path("")).stdout(Stdio::null()).spawn().unwrap()
}

fn is_saved(desk: &Desk) -> bool {
    std::fs::metadata(desk.path("out/progress.part")).is_ok_and(|it| it.len() > 0)
        && !desk.read("out/progress.part").starts_with(format!("{:20}", 0).as_bytes())
}

#[test]
#[cfg(unix)]
fn after_a_kill_or_an_interrupt_the_saved_games_are_not_played_again() {
    // A shell's background job ignores INT, which the program otherwise takes just as it does TERM.
    for signal in ["KILL", "TERM"] {
        let desk = Desk::new();
        let command = format!("compare {TINY} --change peace.seek=9 --margin 1e-9");
        let mut run =
            start(&desk, &format!("{command} --max-games 900000000 --threads 1 --out out"));
        while !is_saved(&desk) {
            assert!(run.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(10));
        }
        desk.refuses(&[(&format!("{command} --out out --force"), "another run is writing")]);
        Command::new("kill").args(["-s", signal, &run.id().to_string()]).status().unwrap();
        assert!(!run.wait().unwrap().success());
        assert!(!desk.path("out/games.csv").exists());
        let written = desk.read("out/games.csv.part").iter().filter(|&&it| it == b'\n').count();
        let command = format!("{command} --max-games {}", written + 30);
        let [summary, log] = desk.run(&format!("{command} -vv --json --out out"), 0);
        assert!(log.contains("stored=true") && log.contains("stored=false"));
        assert_eq!(summary, desk.ok(&format!("{command} --json --out whole")));
        assert_eq!(desk.files("out"), desk.files("whole"));
    }
}

/// A limit on the size of files fails a write halfway, as a full disk does.
#[test]
#[cfg(unix)]
fn after_a_full_disk_each_kind_of_run_ends_with_the_same_bytes() {
    let crowded = "--turns 1 --set map.width=40 --set map.height=30 --set civs.count=16";
    for command in [
        format!("batch {crowded} --seeds 1-400"),
        format!("sweep {crowded} --vary peace.seek=1,2 --seeds 1-200"),
        format!(
            "tune {crowded} --vary start.settlers=0..3 --target games.unit_turns=40 --max-games 400"
        ),
    ] {
        let desk = Desk::new();
        for blocks in [1, 900] {
            let [_, errors] =
                desk.run_within(&format!("-f {blocks}"), &format!("{command} --out out"), 2);
            assert!(errors.contains("has room"), "{errors}");
        }
        assert_eq!(
            desk.json(&format!("{command} --out out")),
            desk.json(&format!("{command} --out whole"))
        );
        assert_eq!(desk.files("out"), desk.files("whole"));
    }
}

#[test]
fn a_cut_at_any_step_of_finishing_loses_nothing() {
    let desk = Desk::new();
    let command = format!("sweep {TINY} --vary peace.seek=1,2 --seeds 1-3 --out out");
    let (summary, whole) = (desk.json(&command), desk.files("out"));
    let tables = ["games", "civs", "wars", "steps", "failures", "variants"]
        .map(|it| format!("out/{it}.csv"));
    for renamed in 0..=tables.len() {
        let lengths = tables.iter().map(|it| format!("{:20}\n", desk.read(it).len()));
        desk.write("out/progress.part", lengths.collect::<String>());
        for table in &tables[renamed..] {
            std::fs::rename(desk.path(table), desk.path(&format!("{table}.part"))).unwrap();
        }
        std::fs::rename(desk.path("out/summary.json"), desk.path("out/summary.json.part")).unwrap();
        assert_eq!((desk.json(&command), desk.files("out")), (summary.clone(), whole.clone()));
    }
}

#[test]
fn a_folder_from_another_config_or_build_is_refused_and_left_as_it_is() {
    let desk = Desk::new();
    let command = format!("batch {TINY} --seeds 1-3 --out out");
    desk.ok(&command);
    desk.write("out/notes.txt", "mine");
    let before = desk.files("out");
    desk.ok(&format!("{command} --set peace.seek=1500"));
    desk.refuses(&[
        (&format!("{command} --set leaders.Shaka.max_war_rand=1"), "leaders.Shaka.max_war_rand"),
        (&format!("{command} --shard 1/2"), "not shard 1/2"),
        (&format!("sweep {TINY} --vary peace.seek=1 --out out"), "it is a batch"),
    ]);
    assert_eq!(desk.files("out"), before);
    let manifest = String::from_utf8(desk.read("out/manifest.json")).unwrap();
    desk.write("out/manifest.json", manifest.replace(casus::BUILD, "another"));
    desk.refuses(&[(&command, "`build` as \"another\"")]);
    desk.write("out/manifest.json", manifest.replacen("\"format\": 1", "\"format\": 99", 1));
    desk.refuses(&[(&command, "format 99")]);
    desk.ok(&format!("{command} --force"));
    assert_eq!(desk.files("out"), before);
    std::fs::remove_file(desk.path("out/manifest.json")).unwrap();
    desk.refuses(&[(&command, "exists already")]);
}

#[test]
#[cfg(unix)]
fn a_file_that_cannot_be_written_whole_leaves_nothing_and_spares_the_old_one() {
    let desk = Desk::new();
    desk.ok(&format!("run {TINY} --replay game"));
    desk.ok(&format!("batch {TINY} --seeds 1-2 --out out"));
    std::fs::create_dir(desk.path("files")).unwrap();
    desk.write("files/old", "precious");
    let before = desk.files("files");
    for command in [
        "new",
        &format!("run {TINY} --replay"),
        "replay fork game --turn 2 --replay",
        "replay view game --out",
        "replay extract out --seed 1 --out",
        "report out --out",
    ] {
        for file in ["files/new", "files/old --force"] {
            let [_, errors] = desk.run_within("-f 1", &format!("{command} {file}"), 2);
            assert!(errors.contains("cannot write"), "{errors}");
            assert_eq!(desk.files("files"), before, "{command}");
        }
    }
}
