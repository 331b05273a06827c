//! Why a run cannot start or go on.

use std::io;
use std::path::PathBuf;

use crate::files::WriteError;
use crate::replay::ForkError;
use crate::scenario::ScenarioError;
use crate::text::abridged;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum LabError {
    #[error(transparent)]
    #[diagnostic(transparent)]
    Scenario(#[from] ScenarioError),
    #[error("{problem}")]
    Refused {
        problem: String,
        #[help]
        help: String,
    },
    #[error(transparent)]
    #[diagnostic(transparent)]
    File(#[from] WriteError),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Fork(#[from] ForkError),
    /// A game that is played again is not the one that was stored.
    #[error("{problem}")]
    Unlike {
        problem: String,
        #[help]
        help: String,
    },
    #[error("cannot write `{0}`: {1}")]
    #[diagnostic(help(
        "check the path, and that its disk is writable and has room; the same command then goes \
         on from the last game saved"
    ))]
    Write(PathBuf, io::Error),
    /// By the [`Workers`](super::Workers) or the [`Watcher`](super::Watcher).
    #[error(transparent)]
    Stopped(Box<dyn std::error::Error + Send + Sync>),
}

impl LabError {
    /// Whether a check failed, where the input was fine.
    pub fn is_a_failed_check(&self) -> bool {
        matches!(self, Self::Unlike { .. } | Self::Fork(ForkError::Mismatch(_)))
    }
}

pub(crate) fn refusal(problem: impl ToString, help: impl ToString) -> LabError {
    LabError::Refused { problem: abridged(problem), help: help.to_string() }
}
