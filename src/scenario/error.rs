//! A fault in a scenario, with the place where it was written and a way to fix it.

use std::ops::Range;

use miette::{Diagnostic, LabeledSpan, NamedSource, SourceCode};

use crate::text::abridged;

/// Why a scenario cannot be played.
#[derive(Debug, thiserror::Error)]
#[error("{}: {}", .0.place, .0.problem)]
pub struct ScenarioError(Box<Fault>);

#[derive(Debug)]
struct Fault {
    place: String,
    problem: String,
    help: String,
    excerpt: Option<(NamedSource<String>, Range<usize>)>,
}

impl ScenarioError {
    pub(crate) fn new(place: impl ToString, problem: impl ToString, help: impl ToString) -> Self {
        Self(Box::new(Fault {
            place: place.to_string(),
            problem: abridged(problem),
            help: abridged(help),
            excerpt: None,
        }))
    }

    /// The same fault at `place`, if it lies in the `--set` option given.
    pub(super) fn moved(mut self, option: &str, place: &str) -> Self {
        if self.0.place.strip_prefix("--set ") == Some(option) {
            self.0.place = place.to_owned();
        }
        self
    }

    pub(super) fn showing(mut self, name: &str, text: &str, span: Range<usize>) -> Self {
        self.0.excerpt = Some((NamedSource::new(name, text.to_owned()), span));
        self
    }
}

impl Diagnostic for ScenarioError {
    fn help(&self) -> Option<Box<dyn std::fmt::Display + '_>> {
        Some(Box::new(&self.0.help))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.0.excerpt.as_ref()?.0)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let span = self.0.excerpt.as_ref()?.1.clone();
        Some(Box::new(std::iter::once(LabeledSpan::underline(span))))
    }
}
