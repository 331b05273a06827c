//! What a result folder is a run of. It is written first.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use crate::difference::{Difference, differences};
use crate::lab::error::{LabError, refusal};
use crate::lab::{Seeds, Shard};
use crate::scenario::Recipe;
use crate::text::word;
use crate::{BUILD, Config};

/// The newest result format. The list only grows, and each has a fixture in `replays/formats/results/`.
pub const FORMAT: u32 = 1;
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
    pub set: Vec<String>,
    pub seeds: Seeds,
    pub shard: Option<Shard>,
    /// What else decides which games it plays.
    pub question: Json,
    /// What it makes of them. A run that differs only in this can use the same games.
    pub measures: Json,
    /// See [`Recipe::own_values`].
    pub own_values: Vec<String>,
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
            measures: Json::Null,
            own_values: recipe.own_values(),
            config: config.resolved(),
        }
    }

    pub fn asking(self, question: &impl Serialize) -> Self {
        Self { question: serde_json::to_value(question).expect("it is plain data"), ..self }
    }

    pub fn measuring(self, measures: &impl Serialize) -> Self {
        Self { measures: serde_json::to_value(measures).expect("it is plain data"), ..self }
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
        let bytes = super::read_whole(&path).map_err(|error| unreadable(&error))?;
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
        let Difference { key, own, other } = self.differences(other).into_iter().next()?;
        Some(format!("it has `{key}` as {own:.80}, not {other:.80}"))
    }

    /// In the build, the config and the question.
    pub fn differences(&self, other: &Self) -> Vec<Difference> {
        let builds = [self, other].map(|it| json!({ "build": it.build }));
        [builds.each_ref(), [&self.config, &other.config], [&self.question, &other.question]]
            .into_iter()
            .flat_map(|[own, other]| differences(own, other))
            .collect()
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
