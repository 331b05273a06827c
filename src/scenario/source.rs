//! Where scenario text comes from: the binary, a file or a `--set` option.

use std::io::ErrorKind;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::error::ScenarioError;
use super::escapes;
use super::limits::MAX_BYTES;
use super::link::did_you_mean;
use super::tree::same_name;

/// The newest scenario format that this build reads.
pub const FORMAT: i64 = 1;

/// The commented scenario that `casus new` writes.
pub const TEMPLATE: &str = include_str!("../../scenarios/template.ron");

macro_rules! shipped {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../scenarios/", $name, ".ron")))),*]
    };
}

const SCENARIOS: [(&str, &str); 12] = shipped!(
    "standard",
    "duel",
    "border_war",
    "continents",
    "archipelago",
    "modern",
    "strategies_2",
    "strategies_3",
    "strategies_7",
    "rich_start",
    "doubled",
    "survivor"
);
const RULES: [(&str, &str); 10] = shipped!(
    "rules/terrain",
    "rules/techs",
    "rules/religions",
    "rules/units",
    "rules/buildings",
    "rules/governments",
    "rules/difficulties",
    "rules/strategies",
    "rules/civilizations",
    "rules/leaders"
);

/// The names of the scenarios built into the binary.
pub fn shipped_scenarios() -> impl Iterator<Item = &'static str> {
    SCENARIOS.iter().map(|(name, _)| *name)
}

#[derive(Debug, PartialEq, Eq)]
pub enum Kind {
    Shipped(&'static str),
    /// By its canonical path.
    File(PathBuf),
    Text,
    Option,
}

#[derive(Debug)]
pub struct Source {
    pub kind: Kind,
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn text(name: &str, text: String) -> Self {
        Self { kind: Kind::Text, name: name.to_owned(), text }
    }

    /// The scenario that a command names.
    pub fn named(scenario: &str) -> Result<Self, ScenarioError> {
        Self::open(scenario, Path::new(""))
            .map_err(|(problem, help)| ScenarioError::new(scenario, problem, help))
    }

    /// The shipped scenario called `name`, or else the file at that path from `folder`.
    /// A failure is a problem and its fix, for the caller to place.
    pub fn open(name: &str, folder: &Path) -> Result<Self, (String, String)> {
        let mut shipped = SCENARIOS.iter().chain(&RULES);
        if let Some((name, text)) = shipped.find(|(it, _)| same_name(it, name)) {
            return Ok(Self {
                kind: Kind::Shipped(name),
                name: format!("{name}.ron (shipped)"),
                text: (*text).to_owned(),
            });
        }
        let path = folder.join(name);
        Self::file(&path, |error| {
            let problem = format!("cannot read the scenario `{}`: {error}", path.display());
            let hint = did_you_mean(name, shipped_scenarios());
            (problem, format!("give a RON file's path or a shipped scenario's name; {hint}"))
        })
    }

    /// The RON or JSON file at `path`.
    pub fn file(
        path: &Path,
        unreadable: impl FnOnce(std::io::Error) -> (String, String),
    ) -> Result<Self, (String, String)> {
        let text = read_text(path, unreadable)?;
        let canonical = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        Ok(Self {
            kind: Kind::File(canonical),
            name: path.display().to_string(),
            // RON wants a comment on the last line to end in a line break.
            text: escapes::json_to_ron(&text) + "\n",
        })
    }

    pub fn is_shipped_rules(&self) -> bool {
        RULES.iter().any(|(name, _)| self.kind == Kind::Shipped(name))
    }

    /// The folder that its `extends` paths start from.
    pub fn folder(&self) -> &Path {
        match self.kind {
            Kind::File(_) => Path::new(&self.name).parent().unwrap_or(Path::new("")),
            _ => Path::new(""),
        }
    }
}

/// A file that a user wrote. A failure is a problem and its fix, for the caller to place.
pub fn read_text(
    path: &Path,
    unreadable: impl FnOnce(std::io::Error) -> (String, String),
) -> Result<String, (String, String)> {
    let bytes = crate::files::read(path, MAX_BYTES as u64).map_err(|error| match error.kind() {
        ErrorKind::FileTooLarge => (
            format!("cannot read `{}`: {error}", path.display()),
            "check the path, or shorten the file".into(),
        ),
        _ => unreadable(error),
    })?;
    let (text, _, damaged) = encoding_rs::UTF_8.decode(&bytes);
    if damaged {
        let line = text.lines().take_while(|it| !it.contains('\u{fffd}')).count() + 1;
        let problem = format!("line {line} of `{}` is not UTF-8 text", path.display());
        let help = "save it as UTF-8 text, which a spreadsheet calls CSV UTF-8; \
                    if it is a replay, use `casus replay show`";
        return Err((problem, help.into()));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Where a key or a value was written.
#[derive(Clone, Debug)]
pub struct Origin {
    pub source: Rc<Source>,
    pub span: Range<usize>,
}

impl Origin {
    pub fn line(&self) -> usize {
        self.source.text[..self.span.start].matches('\n').count() + 1
    }

    pub fn error(&self, problem: impl ToString, help: impl ToString) -> ScenarioError {
        const LONGEST_SHOWN_LINE: usize = 400;
        let Source { kind, name, text } = &*self.source;
        if *kind == Kind::Option || self.source.is_shipped_rules() {
            return ScenarioError::new(name, problem, help);
        }
        let (before, line) = (&text[..self.span.start], self.line());
        let column = before.chars().rev().take_while(|&it| it != '\n').count() + 1;
        let error = ScenarioError::new(format!("{name}:{line}:{column}"), problem, help);
        let rest_of_line = text[self.span.start..].lines().next().unwrap_or("").len();
        // The lines on either side are shown too.
        if text.lines().skip(line.saturating_sub(2)).take(3).any(|it| it.len() > LONGEST_SHOWN_LINE)
        {
            return error;
        }
        let end = self.span.end.min(self.span.start + rest_of_line);
        error.showing(name, text, self.span.start..end)
    }
}
