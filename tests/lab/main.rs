//! The lab's statistics and runs, through the library.

mod failures;
mod metrics;
mod sequential;
mod summary;
mod waste;

use casus::lab::{Desk, Metric};

fn metric(text: &str) -> Metric {
    let config = serde_json::json!({ "leaders": { "Shaka": {}, "Mao Zedong": {} } });
    Metric::parse(text, &[&config]).unwrap()
}

fn desk<'a>(out: Option<&'a std::path::Path>) -> Desk<'a> {
    Desk { out, force: false, watcher: Box::leak(Box::new(())) }
}
