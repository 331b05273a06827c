//! The replays that a batch keeps. Whoever plays a game writes its replay, before its rows are saved.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value as Json;

use super::error::{LabError, refusal};
use super::folder::replays;
use super::{Metric, Rows};
use crate::Config;
use crate::replay::Replay;
use crate::scenario::same_name;

#[derive(Clone)]
pub(super) struct Keeper {
    folder: PathBuf,
    /// Counts of rows, of which a game must have some. With none, every game is kept.
    conditions: Vec<Metric>,
}

impl Keeper {
    /// `None` if nothing is wished for.
    pub fn new(
        wishes: &[String],
        out: Option<&Path>,
        config: &Json,
    ) -> Result<Option<Self>, LabError> {
        if wishes.is_empty() {
            return Ok(None);
        }
        let folder = out.ok_or_else(|| {
            refusal("there is nowhere to keep the replays", "give a folder with --out")
        })?;
        let (all, others): (Vec<_>, Vec<_>) = wishes.iter().partition(|it| same_name(it, "all"));
        let conditions =
            others.iter().map(|it| Metric::of_condition(it, config)).collect::<Result<_, _>>()?;
        let keeper = Self { folder: folder.to_owned(), conditions };
        Ok(Some(if all.is_empty() { keeper } else { keeper.of_all() }))
    }

    pub fn of_all(self) -> Self {
        Self { conditions: Vec::new(), ..self }
    }

    /// Whether it wants the game's replay, and does not have it.
    pub fn lacks(&self, rows: &Rows) -> bool {
        let holds = |count: &Metric| count.of_game(rows) > Some(0.0);
        (self.conditions.is_empty() || self.conditions.iter().any(holds))
            && !replays::file(&self.folder, rows.game.seed).exists()
    }

    pub fn play(&self, config: &Arc<Config>, seed: u64) -> Rows {
        let plain = (!self.conditions.is_empty()).then(|| Rows::play(config, seed));
        plain.filter(|it| !self.lacks(it)).unwrap_or_else(|| {
            let replay = Replay::record(config, seed);
            // The run finds that it is missing, and `insist` then says why.
            let _ = replays::write(&self.folder, &replay);
            Rows::from_log(&replay.log)
        })
    }

    pub fn insist(&self, config: &Arc<Config>, seed: u64) -> Result<(), LabError> {
        if replays::file(&self.folder, seed).exists() {
            return Ok(());
        }
        replays::write(&self.folder, &Replay::record(config, seed))
    }
}
