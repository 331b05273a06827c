//! From a war file and the options about it to a tree that fits the schema.

use std::path::Path;
use std::rc::Rc;
use std::sync::LazyLock;

use serde_json::Value as Json;

use super::spec::{ROLES, WarSpec};
use crate::scenario::error::ScenarioError;
use crate::scenario::layers::parse_option;
use crate::scenario::link::{closest, did_you_mean, is_misspelling};
use crate::scenario::shape::{conform, is_civ_key, joined, schema_of};
use crate::scenario::source::{Kind, Source};
use crate::scenario::tree::{Entry, Node, Value, same_name};

/// A commented war to start from.
pub const TEMPLATE: &str = include_str!("../../../examples/war.ron");

/// The civ parameters that talks read. A side may set no other, since it would change nothing.
const CIV_KEYS: [&str; 7] = [
    "peace",
    "war_score",
    "strength",
    "tribute",
    "refuse_to_talk_war_threshold",
    "contact_rand_peace_treaty",
    "make_peace_rand",
];

/// The search for the best package slows with each city.
const MAX_LIST_ITEMS: usize = 200;

static SCHEMA: LazyLock<Json> = LazyLock::new(|| {
    let mut schema = schema_of::<WarSpec>();
    for role in ROLES {
        let fields = schema["properties"][role]["properties"].as_object_mut().expect("a group");
        fields.retain(|key, _| !is_civ_key(key) || CIV_KEYS.contains(&key.as_str()));
    }
    schema
});

/// Whether a `KEY=VALUE` option changes the war, and not the scenario.
pub fn is_war_option(option: &str) -> bool {
    let top = option.split(['.', '=']).next().unwrap_or_default();
    fields(&SCHEMA).any(|(name, _)| same_name(name, top))
        || ROLES.iter().any(|role| is_misspelling(top, role))
}

/// The template's war, without its comments.
pub fn template_json() -> Json {
    let source = Source { kind: Kind::Text, name: "war.ron".into(), text: TEMPLATE.into() };
    parse(source, &[]).expect("the template is a valid war").1
}

/// The war, with the tree that says where each value was written.
pub fn read(path: &Path, options: &[String]) -> Result<(Node, WarSpec), ScenarioError> {
    let unreadable = |error| {
        let help = "give a RON or JSON file; `casus peace --template` prints one to start from";
        (format!("cannot read the war: {error}"), help.to_owned())
    };
    let source = Source::file(path, unreadable)
        .map_err(|(problem, help)| ScenarioError::new(path.display(), problem, help))?;
    let (tree, json) = parse(source, options)?;
    Ok((tree, serde_json::from_value(json).expect("a tree that fits the schema is a war")))
}

fn parse(source: Source, options: &[String]) -> Result<(Node, Json), ScenarioError> {
    let mut tree = Node::parse(&Rc::new(source))?;
    let file = tree.origin.clone();
    if tree.table_mut().is_none() {
        let help = "write `(turns: 20)`, or start from `casus peace --template`";
        return Err(file.error("a war is one group of keys", help));
    }
    for option in options {
        tree.merge(parse_option(option)?);
    }
    tree.origin = file;
    tidy(&mut tree, &SCHEMA, "")?;
    if tree.child("turns").is_none() {
        let help = "add the turns since it was declared, as in `turns: 20`";
        return Err(tree.origin.error("a war needs `turns`, its age", help));
    }
    let json = conform(&tree, &SCHEMA, "")?;
    Ok((tree, json))
}

fn fields(group: &Json) -> impl Iterator<Item = (&str, &Json)> + Clone {
    group["properties"].as_object().into_iter().flatten().map(|(name, it)| (name.as_str(), it))
}

/// Drops each null, which is how programs save a value that they lack. It refuses unknown keys
/// too, since the schema check would suggest a scenario's keys for them.
fn tidy(node: &mut Node, schema: &Json, key: &str) -> Result<(), ScenarioError> {
    match &mut node.value {
        Value::List(items) if items.len() > MAX_LIST_ITEMS => {
            let problem = format!("`{key}` has more than {MAX_LIST_ITEMS} items");
            Err(node.origin.error(problem, "remove some"))
        }
        Value::List(items) => items.iter_mut().try_for_each(|it| tidy(it, &schema["items"], key)),
        Value::Table(table) if schema["properties"].is_object() => {
            for entry in table.values_mut() {
                let (name, field) = fields(schema)
                    .find(|(name, _)| same_name(name, &entry.name))
                    .ok_or_else(|| unknown_key(entry, schema, key))?;
                tidy(&mut entry.node, field, &joined(key, name))?;
            }
            table.retain(|_, it| !matches!(it.node.value, Value::None));
            Ok(())
        }
        _ => Ok(()),
    }
}

fn unknown_key(entry: &Entry, group: &Json, key: &str) -> ScenarioError {
    let (name, known) = (entry.name.as_str(), fields(group).map(|(name, _)| name));
    let role = ROLES.into_iter().find(|it| key.starts_with(it)).unwrap_or(ROLES[0]);
    let meant = find_key(name, group, key)
        .or_else(|| find_key(name, &SCHEMA["properties"][role], role))
        .or_else(|| find_key(name, &SCHEMA, ""))
        .or_else(|| closest(name, known.clone()).map(|it| joined(key, it)));
    let help = match meant {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if same_name(name, "population") => {
            "leave it out: it is the sum of the sizes in `capital` and `cities`".to_owned()
        }
        None => format!("{}; `casus peace --template` shows them all", did_you_mean(name, known)),
    };
    entry.name_origin.error(format!("unknown key `{}`", joined(key, name)), help)
}

/// The full key of a field called `name`, in `group` or else deeper.
fn find_key(name: &str, group: &Json, key: &str) -> Option<String> {
    let here = fields(group).find(|(it, _)| same_name(it, name)).map(|(it, _)| joined(key, it));
    here.or_else(|| fields(group).find_map(|(it, inner)| find_key(name, inner, &joined(key, it))))
}
