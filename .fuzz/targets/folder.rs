//! A stored result folder with one file replaced. The first line names it, as in `sweep/games.csv`.
#![no_main]

use std::fs;

use casus::lab::{Archive, Compare, Desk, merge};
use casus_fuzz::{accepted, fixture, scratch};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(2, |&it| it == b'\n');
    let name = String::from_utf8_lossy(parts.next().unwrap_or_default());
    let content = parts.next();
    let Some((run, name)) = name.split_once('/') else { return };
    if !["batch", "sweep", "compare", "tune"].contains(&run) {
        return;
    }
    let (stored, folder) = (fixture("results/1").join(run), scratch(run));
    fs::create_dir_all(&folder).unwrap();
    for file in fs::read_dir(&stored).unwrap().flatten().filter(|it| it.path().is_file()) {
        let replaced = content.filter(|_| file.file_name() == name);
        let bytes = replaced.map_or_else(|| fs::read(file.path()).unwrap(), Vec::from);
        fs::write(folder.join(file.file_name()), bytes).unwrap();
    }
    if let Some(archive) = accepted(Archive::open(&folder)) {
        accepted(casus::report::of_run(&archive, &[]));
    }
    let (compare, watcher) =
        (Compare { metric: Some("games.battles".into()), ..Compare::default() }, &mut ());
    accepted(compare.of_batches([&stored, &folder], Desk { out: None, force: false, watcher }));
    accepted(merge(&[folder], Desk { out: None, force: false, watcher }));
});
