//! Derives the build's identity from all that decides its games and their tables.

use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3;

const SIMULATION: [&str; 9] = [
    "scenarios",
    "src/event",
    "src/game.rs",
    "src/ids.rs",
    "src/lab",
    "src/model",
    "src/scenario",
    "src/turn",
    "src/world",
];

fn main() -> std::io::Result<()> {
    let mut identity = Xxh3::new();
    for root in SIMULATION {
        println!("cargo::rerun-if-changed={root}");
        for entry in WalkDir::new(root).sort_by_file_name() {
            let path = entry?.into_path();
            if path.extension().is_some_and(|it| it == "rs" || it == "ron") {
                identity.update(&std::fs::read(path)?);
            }
        }
    }
    println!("cargo::rustc-env=CASUS_BUILD={:016x}", identity.digest());
    Ok(())
}
