//! Checks a tree against the schema, and yields it as JSON with every key spelt the schema's way.

use std::rc::Rc;
use std::sync::LazyLock;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value as Json};

use super::catalog;
use super::error::ScenarioError;
use super::layers::DIRECTIVES;
use super::link::{closest, did_you_mean, is_misspelling};
use super::schema::Scenario;
use super::tree::{Entry, Node, Table, Value, plain, same_name};
use crate::ids::MAX_ROWS;

const MAX_NAME_CHARS: usize = 60;

pub static SCHEMA: LazyLock<Json> = LazyLock::new(schema_of::<Scenario>);

/// A JSON Schema with no references left in it.
pub fn schema_of<T: JsonSchema>() -> Json {
    let settings = SchemaSettings::default().with(|it| it.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<T>().to_value()
}

pub fn check(tree: &Node) -> Result<Json, ScenarioError> {
    conform(tree, &SCHEMA, "")
}

/// A schema's type, leaving aside that an optional value may be null.
pub fn type_of(schema: &Json) -> &str {
    let declared = &schema["type"];
    declared.as_str().or(declared[0].as_str()).unwrap_or_default()
}

/// Whether a top-level key is one that each civ can have its own value for.
pub fn is_civ_key(name: &str) -> bool {
    static KEYS: LazyLock<Vec<String>> = LazyLock::new(|| {
        let seat = SCHEMA["properties"]["seats"]["additionalProperties"]["properties"].as_object();
        seat.into_iter().flatten().map(|(key, _)| plain(key)).filter(|it| it != "leader").collect()
    });
    KEYS.contains(&plain(name))
}

/// The schema of what a dotted key sets; null if there is no such key.
fn field_at(key: &str) -> &'static Json {
    key.split('.').fold(&*SCHEMA, |group, name| {
        let mut fields = group["properties"].as_object().into_iter().flatten();
        let rows = if type_of(group) == "array" { "items" } else { "additionalProperties" };
        // It may be a whole line of a file, mostly padding.
        let name = plain(name);
        fields.find(|(it, _)| same_name(it, &name)).map_or(&group[rows], |(_, field)| field)
    })
}

/// Whether `--set` takes this key, given that the rows which it names exist.
pub fn is_key(key: &str) -> bool {
    field_at(key).is_object()
}

pub fn is_list_of_names(key: &str) -> bool {
    type_of(&field_at(key)["items"]) == "string"
}

pub fn conform(node: &Node, schema: &Json, key: &str) -> Result<Json, ScenarioError> {
    match (type_of(schema), &node.value) {
        (_, Value::None) if schema["type"].is_array() => Ok(Json::Null),
        ("boolean", Value::Bool(value)) => Ok(Json::Bool(*value)),
        ("boolean", Value::Text(word)) if same_name(word, "true") => Ok(Json::Bool(true)),
        ("boolean", Value::Text(word)) if same_name(word, "false") => Ok(Json::Bool(false)),
        ("integer", Value::Number(value)) if fits(*value, schema) => Ok((*value as i64).into()),
        ("number", Value::Number(value)) if is_in_range(*value, schema) => Ok((*value).into()),
        ("string", Value::Text(text)) => word(node, text, schema, key),
        ("array", Value::List(items)) => list(node, items, schema, key),
        ("array", Value::Text(text)) => {
            let item = |it: &str| Node {
                value: Value::Text(it.trim().to_owned()),
                origin: node.origin.clone(),
            };
            list(node, &text.split(',').map(item).collect::<Vec<_>>(), schema, key)
        }
        ("object", Value::Table(table)) if schema["properties"].is_object() => {
            group(node, table, schema, key)
        }
        ("object", Value::Table(table)) => rows(table, &schema["additionalProperties"], key),
        _ => Err(mismatch(node, schema, key)),
    }
}

fn bounds(schema: &Json) -> (i64, i64) {
    let bound = |name: &str, otherwise: i32| schema[name].as_i64().unwrap_or(otherwise.into());
    (bound("minimum", i32::MIN), bound("maximum", i32::MAX))
}

fn fits(value: f64, schema: &Json) -> bool {
    value.fract() == 0.0 && is_in_range(value, schema)
}

fn is_in_range(value: f64, schema: &Json) -> bool {
    let (min, max) = bounds(schema);
    (min as f64..=max as f64).contains(&value)
}

fn mismatch(node: &Node, schema: &Json, key: &str) -> ScenarioError {
    let (min, max) = bounds(schema);
    let expected = match (type_of(schema), schema["properties"].as_object()) {
        ("boolean", _) => "true or false".to_owned(),
        ("integer", _) => format!("a whole number from {min} to {max}"),
        ("number", _) => format!("a number from {min} to {max}"),
        ("string", _) => "a name in double quotes".to_owned(),
        ("array", _) if schema["maxItems"] == 2 => "a position such as (3, 4)".to_owned(),
        ("array", _) => "a list in [ ]".to_owned(),
        (_, Some(keys)) => {
            let some: Vec<&str> = keys.keys().take(3).map(String::as_str).collect();
            format!("a group with keys such as `{}`", some.join("`, `"))
        }
        _ => "named rows, as in { \"Name\": (...) }".to_owned(),
    };
    let found = match &node.value {
        Value::None => "None".to_owned(),
        Value::Bool(value) => value.to_string(),
        Value::Number(value) => value.to_string(),
        Value::Text(text) => format!("the text {text:?}"),
        Value::List(items) => format!("a list of {}", items.len()),
        Value::Table(_) => "a group".to_owned(),
    };
    let meaning = schema["description"].as_str().unwrap_or_default().replace('\n', " ");
    let help = format!("write {expected}. {meaning}");
    node.origin.error(format!("`{key}` cannot be {found}"), help.trim_end())
}

fn word(node: &Node, text: &str, schema: &Json, key: &str) -> Result<Json, ScenarioError> {
    let Some(choices) = schema["enum"].as_array() else {
        if text.chars().any(char::is_control) {
            let problem = format!("`{key}` holds a tab, a line break or another control character");
            return Err(node.origin.error(problem, "take it out"));
        }
        return Ok(text.into());
    };
    let choices = choices.iter().filter_map(Json::as_str);
    let chosen = choices.clone().find(|it| same_name(it, text));
    chosen.map(Json::from).ok_or_else(|| {
        node.origin.error(format!("`{key}` cannot be `{text}`"), did_you_mean(text, choices))
    })
}

fn list(node: &Node, items: &[Node], schema: &Json, key: &str) -> Result<Json, ScenarioError> {
    if schema["maxItems"].as_u64().is_some_and(|count| count != items.len() as u64) {
        return Err(mismatch(node, schema, key));
    }
    items.iter().map(|item| conform(item, &schema["items"], key)).collect()
}

pub fn joined(key: &str, name: &str) -> String {
    if key.is_empty() { name.to_owned() } else { format!("{key}.{name}") }
}

/// A group of fixed keys.
fn group(node: &Node, table: &Table, schema: &Json, key: &str) -> Result<Json, ScenarioError> {
    let fields = schema["properties"].as_object().expect("a group has properties");
    let mut checked = Map::new();
    for (plain_name, entry) in table {
        let (name, field) = fields
            .get_key_value(&entry.name)
            .or_else(|| fields.iter().find(|(name, _)| plain(name) == *plain_name))
            .ok_or_else(|| unknown_key(entry, fields, key))?;
        checked.insert(name.clone(), conform(&entry.node, field, &joined(key, name))?);
    }
    match missing_field(table, schema) {
        Some(name) => Err(node.origin.error(format!("`{key}` needs `{name}`"), "add it")),
        None => Ok(checked.into()),
    }
}

fn missing_field<'a>(table: &Table, schema: &'a Json) -> Option<&'a str> {
    let mut required = schema["required"].as_array()?.iter().filter_map(Json::as_str);
    required.find(|name| !table.contains_key(&plain(name)))
}

fn unknown_key(entry: &Entry, fields: &Map<String, Json>, key: &str) -> ScenarioError {
    let name = entry.name.as_str();
    let directives = DIRECTIVES.into_iter().filter(|it| key.is_empty() && !same_name(it, name));
    let known = fields.keys().map(String::as_str).chain(directives);
    let is_named = |full: &&String| full.rsplit('.').next().is_some_and(|it| same_name(it, name));
    let (keys, rows) = (catalog::keys(), catalog::row_fields());
    let has_field = |table: &str| {
        let mut fields = rows.iter().filter(|(it, _)| it == table).flat_map(|(_, fields)| fields);
        fields.any(|it| same_name(&it.key, name))
    };
    let in_a_civ = ["leaders.", "seats.", "strategies."].iter().any(|it| key.starts_with(it));
    let help = if in_a_civ && SCHEMA["properties"].get(name).is_some() {
        format!("`{name}` is shared by every civ, so set it at the top level")
    } else if let Some(leader) = key.strip_prefix("start.civs.").filter(|_| is_civ_key(name)) {
        format!("did you mean `leaders.{leader}.{name}`?")
    } else if in_a_civ && has_field("start.civs") {
        format!("did you mean `start.civs.LEADER.{name}`?")
    } else if let Some(near) = closest(name, known.clone()) {
        format!("did you mean `{}`?", joined(key, near))
    } else if let Some(outer) = key.rsplit_once('.').map(|it| it.0).filter(|it| has_field(it)) {
        format!("`{name}` belongs one level up, in `{outer}`")
    } else if let Some(elsewhere) = keys.iter().find(is_named) {
        format!("did you mean `{elsewhere}`?")
    } else if let Some((table, _)) =
        rows.iter().find(|(table, _)| key.is_empty() && has_field(table))
    {
        format!("did you mean `{table}.NAME.{name}`?")
    } else {
        format!("{}; `casus params` lists the parameters", did_you_mean(name, known))
    };
    entry.name_origin.error(format!("unknown key `{}`", joined(key, name)), help)
}

/// A table whose rows the user names.
fn rows(table: &Table, row: &Json, key: &str) -> Result<Json, ScenarioError> {
    let mut checked = Map::new();
    for (index, (plain_name, entry)) in table.iter().enumerate() {
        let Entry { name, name_origin, node } = entry;
        if index >= MAX_ROWS && key != "start.cities" {
            let problem = format!("`{key}` has more than {MAX_ROWS} rows");
            return Err(name_origin.error(problem, "remove some"));
        }
        let too_long = name.chars().count() > MAX_NAME_CHARS;
        if plain_name.is_empty() || too_long || name.chars().any(char::is_control) {
            let help = format!("use 1 to {MAX_NAME_CHARS} printable characters");
            return Err(name_origin.error(format!("{name:?} cannot be a name"), help));
        }
        if let Value::Table(fields) = &node.value
            && let Some(field) = missing_field(fields, row)
            && fields.values().all(|it| row["properties"].get(&it.name).is_some())
        {
            // A misspelt change to a row looks like a new row with too little in it.
            let others = table.values().map(|it| it.name.as_str()).filter(|it| it != name);
            let hint = closest(name, others).map(|it| format!("did you mean `{it}`? Otherwise "));
            return Err(name_origin.error(
                format!("`{key}` has no `{name}` to change, and a new one needs `{field}`"),
                format!("{}give it `{field}`", hint.unwrap_or_default()),
            ));
        }
        check_not_misspelt(entry, table.values().take(index), row, key)?;
        checked.insert(name.clone(), conform(node, row, &joined(key, name))?);
    }
    Ok(checked.into())
}

/// A misspelt change to a row's one required field would pass for a whole new row.
fn check_not_misspelt<'a>(
    entry: &Entry,
    earlier: impl Iterator<Item = &'a Entry>,
    row: &Json,
    key: &str,
) -> Result<(), ScenarioError> {
    let Entry { name, name_origin, node } = entry;
    let is_bare = matches!(&node.value, Value::Table(fields) if fields.len() == 1);
    if !is_bare || !row["required"].is_array() || name_origin.source.is_shipped_rules() {
        return Ok(());
    }
    let mut inherited =
        earlier.filter(|it| !Rc::ptr_eq(&it.name_origin.source, &name_origin.source));
    inherited.find(|it| is_misspelling(name, &it.name)).map_or(Ok(()), |meant| {
        let help = format!("did you mean `{}`? For a new row, give it a second field", meant.name);
        Err(name_origin.error(format!("`{key}` has no `{name}` to change"), help))
    })
}
