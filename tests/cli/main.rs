//! The commands, as a user runs them.

mod batch;
mod check;
mod compare;
mod explain;
mod extract;
mod faults;
mod findings;
mod fork;
mod limits;
mod manual;
mod odds;
mod peace;
mod replay;
mod report;
mod resume;
mod scenario;
mod shards;
mod siege;
mod stored;
mod sweep;
mod tune;

use std::collections::BTreeMap;
use std::path::PathBuf;

use assert_cmd::Command;
use serde_json::Value as Json;

const CASUS: &str = env!("CARGO_BIN_EXE_casus");
/// Duels that are over in a moment, and have wars.
const QUICK: &str = "duel --turns 110 --set map.width=24 --set map.height=16 --set max_war_rand=10";

/// An empty folder to run commands in.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    fn table(&self, name: &str) -> Vec<BTreeMap<String, String>> {
        csv::Reader::from_path(self.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    /// Copies a stored file, or the files of a stored folder, from `replays/formats`.
    fn restore(&self, stored: &str, name: &str) {
        let stored = fixture(stored);
        if stored.is_file() {
            return self.write(name, std::fs::read(stored).unwrap());
        }
        std::fs::create_dir_all(self.path(name)).unwrap();
        for file in std::fs::read_dir(stored).unwrap().map(Result::unwrap) {
            let copy = format!("{name}/{}", file.file_name().display());
            self.restore(file.path().to_str().unwrap(), &copy);
        }
    }

    /// Each file in a folder, with a hash of its bytes.
    fn files(&self, folder: &str) -> BTreeMap<String, u64> {
        let names = std::fs::read_dir(self.path(folder)).unwrap();
        let names = names.map(|it| it.unwrap().file_name().into_string().unwrap());
        let hash = |name: &str| xxhash_rust::xxh3::xxh3_64(&self.read(&format!("{folder}/{name}")));
        names.map(|name| (name.clone(), hash(&name))).collect()
    }

    /// Standard output and standard error, given that the command exits with `status`.
    fn run(&self, line: &str, status: i32) -> [String; 2] {
        self.finish(Command::new(CASUS).args(line.split(' ')), status)
    }

    /// As `run`, after a shell has set `limits`. A file that grows past its limit fails to be
    /// written, as on a full disk.
    #[cfg(unix)]
    fn run_within(&self, limits: &str, line: &str, status: i32) -> [String; 2] {
        let script = format!("trap '' XFSZ; ulimit {limits}; exec \"$0\" \"$@\"");
        self.finish(Command::new("sh").args(["-c", &script, CASUS]).args(line.split(' ')), status)
    }

    fn finish(&self, command: &mut Command, status: i32) -> [String; 2] {
        let done = command.current_dir(&self.0).env_remove("RUST_LOG").assert().code(status);
        [&done.get_output().stdout, &done.get_output().stderr]
            .map(|it| String::from_utf8(it.clone()).unwrap())
    }

    fn ok(&self, line: &str) -> String {
        let [out, errors] = self.run(line, 0);
        assert_eq!(errors, "");
        out
    }

    fn json(&self, line: &str) -> Json {
        serde_json::from_str(&self.ok(&format!("{line} --json"))).unwrap()
    }

    fn refused(&self, line: &str) -> String {
        let [out, errors] = self.run(line, 2);
        assert_eq!(out, "");
        errors
    }

    /// Each is a command, and a part of the message that refuses it.
    #[track_caller]
    fn refuses(&self, cases: &[(&str, &str)]) {
        for (line, hint) in cases {
            let errors = self.refused(line);
            assert!(errors.contains(hint), "{line}: no `{hint}` in {errors}");
        }
    }
}

#[track_caller]
fn assert_near(actual: &Json, expected: f64, tolerance: f64) {
    let near = actual.as_f64().is_some_and(|it| (it - expected).abs() <= tolerance);
    assert!(near, "{actual} is not {expected} ± {tolerance}");
}

fn assert_has(value: &Json, fields: &str) {
    for field in fields.split(' ') {
        assert!(value.get(field).is_some(), "no `{field}` in {value}");
    }
}

fn fixture(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("replays/formats").join(path)
}
