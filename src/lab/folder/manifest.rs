//! What a result folder is a run of. It is written first, and never changes.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::lab::error::{LabError, refusal};
use crate::lab::{Seeds, Shard};
use crate::scenario::Recipe;
use crate::text::word;
use crate::{BUILD, Config};

const FORMAT: u32 = 1;
pub const FILE: &str = "manifest.json";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Batch,
    Sweep,
    Compare,
    Tune,
}

impl Command {
    /// The files that it writes beside the tables and the summary.
    pub fn files(self) -> &'static [&'static str] {
        match self {
            Self::Batch | Self::Compare => &[],
            Self::Sweep => &["sweep.csv", "ranking.csv"],
            Self::Tune => &["search.csv", "tuned.ron", "changes.ron"],
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    format: u32,
    pub build: String,
    version: String,
    pub command: Command,
    /// These two are as the user gave them, and `config` is what they came to.
    pub scenario: String,
    set: Vec<String>,
    pub seeds: Seeds,
    pub shard: Option<Shard>,
    /// The rest of what the command was asked.
    pub question: Json,
    pub config: Json,
}

impl Manifest {
    pub fn new(command: Command, recipe: &Recipe, config: &Config, seeds: &Seeds) -> Self {
        Self {
            format: FORMAT,
            build: BUILD.to_owned(),
            version: env!("CARGO_PKG_VERSION").to_owned(),
            command,
            scenario: recipe.scenario.clone(),
            set: recipe.options.clone(),
            seeds: seeds.clone(),
            shard: None,
            question: Json::Null,
            config: config.resolved(),
        }
    }

    pub fn asking(self, question: &impl Serialize) -> Self {
        Self { question: serde_json::to_value(question).expect("it is plain data"), ..self }
    }

    /// For a run that takes its games from this one.
    pub fn recast(&self, command: Command, seeds: &Seeds) -> Self {
        Self { format: FORMAT, command, seeds: seeds.clone(), shard: None, ..self.clone() }
    }

    pub fn in_shard(self, shard: Option<Shard>) -> Self {
        Self { shard, ..self }
    }

    pub fn read(folder: &Path) -> Result<Self, LabError> {
        let path = folder.join(FILE);
        let unreadable = |error: &dyn std::fmt::Display| {
            let help = "give a folder that `--out` wrote";
            refusal(format!("cannot read `{}`: {error}", path.display()), help)
        };
        let bytes = std::fs::read(&path).map_err(|error| unreadable(&error))?;
        let json: Json = serde_json::from_slice(&bytes).map_err(|error| unreadable(&error))?;
        if let Some(format) = json["format"].as_u64().filter(|&it| it > FORMAT.into()) {
            let problem = format!("`{}` is in result format {format}", folder.display());
            return Err(refusal(problem, format!("update casus; this build reads up to {FORMAT}")));
        }
        serde_json::from_value(json).map_err(|error| unreadable(&error))
    }

    /// How its games differ from those of `other`, whatever their seeds.
    pub fn mismatch(&self, other: &Self) -> Option<String> {
        if self.command != other.command {
            return Some(format!("it is a {}, not a {}", word(self.command), word(other.command)));
        }
        if self.build != other.build {
            return Some(format!("build {} played it, not {}", self.build, other.build));
        }
        first_difference("", &self.config, &other.config)
            .map(|it| format!("its config has {it}"))
            .or_else(|| {
                first_difference("", &self.question, &other.question)
                    .map(|it| format!("it has {it}"))
            })
    }

    /// The same, with the seeds.
    pub fn mismatch_in_full(&self, other: &Self) -> Option<String> {
        let games = |it: &Self| match it.shard {
            Some(shard) => format!("shard {shard} of seeds {}", it.seeds),
            None => format!("seeds {}", it.seeds),
        };
        let [own, others] = [self, other].map(games);
        self.mismatch(other).or((own != others).then(|| format!("it plays {own}, not {others}")))
    }
}

/// Tables differ in their order too, since a row's place is its id.
fn first_difference(key: &str, a: &Json, b: &Json) -> Option<String> {
    let within = |name: &dyn std::fmt::Display, a, b| {
        first_difference(format!("{key}.{name}").trim_start_matches('.'), a, b)
    };
    match (a, b) {
        (Json::Object(own), Json::Object(others)) => {
            let is_table = own.values().all(Json::is_object);
            let reordered = is_table && !own.keys().eq(others.keys());
            let mut names = own.keys().chain(others.keys());
            (names.find_map(|name| within(name, &a[name], &b[name])))
                .or(reordered.then(|| format!("`{key}` in another order")))
        }
        (Json::Array(own), Json::Array(others)) if own.len() == others.len() => {
            (1..).zip(own.iter().zip(others)).find_map(|(place, (a, b))| within(&place, a, b))
        }
        _ if a == b => None,
        _ => Some(format!("`{key}` as {:.80}, not {:.80}", a.to_string(), b.to_string())),
    }
}
