//! Why a question cannot be answered, and how to put it right.

/// A fault in the words or numbers given to a calculator.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("{place}: {problem}")]
pub struct InputError {
    place: &'static str,
    problem: String,
    #[help]
    help: String,
}

impl InputError {
    pub(super) fn new(place: &'static str, problem: impl ToString, help: impl ToString) -> Self {
        Self { place, problem: problem.to_string(), help: help.to_string() }
    }
}
