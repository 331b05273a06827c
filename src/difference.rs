//! Where two documents differ, such as two scenarios or two events.

use std::fmt;

use serde::Serialize;
use serde_json::Value as Json;

#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    /// Names and places in lists, from 1, joined by dots.
    pub key: String,
    #[serde(rename = "first")]
    pub own: String,
    #[serde(rename = "second")]
    pub other: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} from {} to {}", self.key, self.own, self.other)
    }
}

pub fn differences(own: &Json, other: &Json) -> Vec<Difference> {
    let mut found = Vec::new();
    differ("", own, other, &mut found);
    found
}

/// Tables differ in their order too, since a row's place is its id.
fn differ(key: &str, a: &Json, b: &Json, found: &mut Vec<Difference>) {
    let before = found.len();
    let mut within = |name: &dyn fmt::Display, a, b| {
        differ(format!("{key}.{name}").trim_start_matches('.'), a, b, found);
    };
    let [own, other] = match (a, b) {
        (Json::Object(own), Json::Object(others)) => {
            let names = own.keys().chain(others.keys().filter(|it| !own.contains_key(*it)));
            names.for_each(|name| within(name, &a[name], &b[name]));
            let is_table = own.values().all(Json::is_object);
            if found.len() > before || !is_table || own.keys().eq(others.keys()) {
                return;
            }
            ["one order", "another"].map(str::to_owned)
        }
        (Json::Array(own), Json::Array(others)) if own.len() == others.len() => {
            return (1..)
                .zip(own.iter().zip(others))
                .for_each(|(place, (a, b))| within(&place, a, b));
        }
        (Json::Array(own), Json::Array(others)) => {
            [own, others].map(|it| format!("a list of {}", it.len()))
        }
        _ if a == b => return,
        _ => [a, b].map(|it| if it.is_null() { "unset".to_owned() } else { it.to_string() }),
    };
    found.push(Difference { key: key.to_owned(), own, other });
}
