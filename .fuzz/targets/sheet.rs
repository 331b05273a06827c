//! The CSV file of `sweep --from`.
#![no_main]

use casus::lab::Sweep;
use casus_fuzz::{plan, sweep, written};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    plan(&Sweep { from: Some(written("sets.csv", bytes)), ..sweep() });
});
