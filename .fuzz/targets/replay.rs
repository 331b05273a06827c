//! A replay: as it is, and as the body of one whose checksum and compression are right. The body
//! is MessagePack, or the same as JSON, in which numbers mutate more freely.
#![no_main]

use std::collections::BTreeMap;
use std::path::Path;

use casus::explain::WarReport;
use casus::lab::Rows;
use casus::replay::{Diff, FORMAT, Replay, State};
use casus_fuzz::{accepted, fixture};
use serde_json::Value as Json;

fn packed(bytes: &[u8]) -> Vec<u8> {
    let from_json = serde_json::from_slice::<Json>(bytes).map(|it| rmp_serde::to_vec(&it).unwrap());
    let body = zstd::bulk::compress(from_json.as_deref().unwrap_or(bytes), 1).unwrap();
    let checksum = xxhash_rust::xxh3::xxh3_64(&body);
    [&b"CASUSRPL"[..], &FORMAT.to_le_bytes(), &checksum.to_le_bytes(), &body].concat()
}

/// A whole replay is too long to mutate well, so each seed keeps a few events of every kind.
fn write_seeds() {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus/replay");
    for (name, file, is_drawn) in
        [("large", "1.casus", false), ("small", "results/1/batch/replays/1.casus", true)]
    {
        let Replay { build, mut log, .. } = Replay::read(&fixture(file)).unwrap();
        let mut kinds = BTreeMap::<_, usize>::new();
        for events in &mut log.turns {
            events.retain(|it| {
                let seen = kinds.entry(log.names.describe(0, it)["event"].to_string()).or_default();
                *seen += 1;
                *seen <= 2 && (is_drawn || !it.is_picture())
            });
        }
        log.turns.retain(|it| !it.is_empty());
        let seed = Replay { build, config: String::new(), log, hashes: vec![1, 2] };
        let plain = rmp_serde::to_vec_named(&seed).unwrap();
        let json = rmp_serde::from_slice::<Json>(&plain).unwrap().to_string().into_bytes();
        for (form, bytes) in [("casus", seed.to_bytes().unwrap()), ("json", json), ("body", plain)]
        {
            std::fs::write(corpus.join(name).with_extension(form), bytes).unwrap();
        }
    }
}

libfuzzer_sys::fuzz_target!(init: write_seeds(), |bytes: &[u8]| {
    let read = Replay::from_bytes(bytes).or_else(|_| Replay::from_bytes(&packed(bytes)));
    let Some(replay) = accepted(read) else { return };
    let (log, mut shorter) = (&replay.log, replay.clone());
    shorter.log.turns.last_mut().unwrap().pop();
    let state = State::before(log, log.last_turn() + 1).unwrap();
    Rows::from_log(log);
    log.events().for_each(|(turn, event)| _ = log.names.describe(turn, event));
    let mut texts =
        vec![log.to_string(), state.to_string(), Diff::between([&replay, &shorter]).to_string()];
    texts.extend(WarReport::all(log).iter().map(WarReport::to_string));
    texts.push(casus::report::viewer(log, Path::new("game")));
    assert!(texts.iter().all(|it| !it.is_empty()));
});
