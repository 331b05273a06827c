//! A scenario that is read once and then varied, so that editing its file cannot disturb a long run.

use std::path::Path;
use std::rc::Rc;

use serde_json::Value as Json;

use super::config::{Config, as_ron};
use super::error::ScenarioError;
use super::layers::{self, DEFAULT_BASE};
use super::source::Source;
use super::tree::{Entry, Node, Value, same_name};

/// A scenario's files and its `--set` options.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub scenario: String,
    pub options: Vec<String>,
    files: Node,
}

/// One value to lay over a [`Recipe`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    pub key: String,
    /// RON or plain text, as `--set` takes it.
    pub value: String,
    /// Where the user wrote it.
    pub place: String,
}

impl Change {
    /// Reads the `KEY=VALUE` that follows `flag`.
    pub fn parse(flag: &str, text: &str) -> Result<Self, ScenarioError> {
        let place = format!("{flag} {text}");
        match text.split_once('=').map(|(key, value)| (key.trim(), value.trim())) {
            Some((key, value)) if !key.is_empty() && !value.is_empty() => {
                Ok(Self { key: key.to_owned(), value: value.to_owned(), place })
            }
            _ => Err(ScenarioError::new(
                place,
                "expected a key, `=` and a value",
                "`casus params` lists the keys",
            )),
        }
    }

    pub fn option(&self) -> String {
        format!("{}={}", self.key, self.value)
    }
}

impl Recipe {
    pub fn load(scenario: &str, options: &[String]) -> Result<Self, ScenarioError> {
        let files = layers::layer(Source::named(scenario)?)?;
        Ok(Self { scenario: scenario.to_owned(), options: options.to_vec(), files })
    }

    /// One that varies as the recipe did from which `config` and `own_values` were taken.
    pub fn stored(name: &str, config: &Json, own_values: &[String]) -> Result<Self, ScenarioError> {
        let mut files = layers::layer(Source::text(name, as_ron(config.clone())))?;
        layers::mark_own(&mut files, own_values);
        Ok(Self { scenario: name.to_owned(), options: Vec::new(), files })
    }

    /// The keys that were set for one leader or strategy, which a value for everyone leaves alone.
    pub fn own_values(&self) -> Vec<String> {
        let tree = layers::with_options(self.files.clone(), &self.options);
        tree.map(|it| layers::own_values(&it)).unwrap_or_default()
    }

    /// The `--set` options that give the scenario with `changes`. A change takes the place of an
    /// option with its key, where a second `--set` would add to a list.
    pub fn options_with(&self, changes: &[Change]) -> Vec<String> {
        let stands = |option: &&String| {
            let key = option.split('=').next().unwrap_or_default();
            changes.iter().all(|it| !same_name(&it.key, key))
        };
        let standing = self.options.iter().filter(stands).cloned();
        standing.chain(changes.iter().map(Change::option)).collect()
    }

    pub fn into_config(self) -> Result<Config, ScenarioError> {
        Config::compile(self.files, &self.options)
    }

    pub fn config(&self, changes: &[Change]) -> Result<Config, ScenarioError> {
        Config::compile(self.files.clone(), &self.options_with(changes)).map_err(|error| {
            changes.iter().fold(error, |error, it| error.moved(&it.option(), &it.place))
        })
    }

    /// Each value in a scenario file that states only changes to this one.
    pub fn changes_in(&self, path: &Path) -> Result<Vec<Change>, ScenarioError> {
        let unreadable =
            |error| (format!("cannot read the changes: {error}"), "give a RON file".to_owned());
        let source = Source::file(path, unreadable)
            .map_err(|(problem, help)| ScenarioError::new(path.display(), problem, help))?;
        let node = Node::parse(&Rc::new(source))?;
        let Value::Table(table) = &node.value else {
            let help = "write `(peace: (seek: 1200))`";
            return Err(node.origin.error("changes are one group of keys", help));
        };
        let is_base =
            |name: &str| [DEFAULT_BASE, &self.scenario].iter().any(|it| same_name(it, name));
        let mut changes = Vec::new();
        for (key, entry) in table {
            match key.as_str() {
                "format" => {}
                "extends" if layers::names(&entry.node)?.iter().all(|it| is_base(it.0)) => {}
                "extends" | "remove" | "replace" => {
                    return Err(entry.name_origin.error(
                        format!("a file of changes holds only values, and no `{key}` of its own"),
                        "to compare two whole scenarios, play a batch of each, and give their \
                         folders as --baseline and --candidate",
                    ));
                }
                _ => gather(entry, "", &mut changes),
            }
        }
        Ok(changes)
    }
}

fn gather(Entry { name, node, .. }: &Entry, prefix: &str, changes: &mut Vec<Change>) {
    let key = format!("{prefix}{name}");
    let fits_a_key = |it: &Entry| !it.name.contains(['.', '=']);
    match &node.value {
        Value::Table(table) if table.values().all(fits_a_key) => {
            table.values().for_each(|it| gather(it, &format!("{key}."), changes));
        }
        _ => {
            let source = &node.origin.source;
            let place = format!("{}:{}", source.name, node.origin.line());
            changes.push(Change {
                key,
                value: source.text[node.origin.span.clone()].into(),
                place,
            });
        }
    }
}
