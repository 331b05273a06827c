//! The list of parameters, derived from their definitions.

use serde::Serialize;
use serde_json::Value as Json;

use super::ai::AiParams;
use super::config::{Config, to_map};
use super::schema::Scenario;
use super::shape::{SCHEMA, is_civ_key, type_of};

/// Whether every civ shares a parameter, or each can have its own value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    World,
    Civ,
}

/// One value that `--set` can change.
#[derive(Clone, Debug, Serialize)]
pub struct Parameter {
    pub key: String,
    pub scope: Scope,
    pub value: Json,
    pub min: Option<i64>,
    pub max: Option<i64>,
    /// The words that it can be, where those are fixed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<String>,
    pub doc: String,
}

impl Parameter {
    /// Its limits in words; empty where it is not a number.
    pub fn range(&self) -> String {
        self.min.zip(self.max).map(|(min, max)| format!("{min} to {max}")).unwrap_or_default()
    }
}

/// Every parameter of `config`, with the civ parameters as `ai` has them.
pub fn parameters(config: &Config, ai: &AiParams) -> Vec<Parameter> {
    let mut values = to_map(&config.scenario);
    values.extend(to_map(ai));
    walk(&SCHEMA, &values.into(), "")
}

/// Every value in the rows of `config`'s tables, under the key that sets it.
pub fn row_values(config: &Config) -> Vec<Parameter> {
    let mut found = Vec::new();
    find_values(&SCHEMA, &to_map(&config.scenario).into(), "", &mut found);
    found
}

fn find_values(group: &Json, values: &Json, prefix: &str, found: &mut Vec<Parameter>) {
    for (table, field) in group["properties"].as_object().into_iter().flatten() {
        let Some(schema) = row_of(field) else { continue };
        for (name, row) in values[table].as_object().into_iter().flatten() {
            let prefix = format!("{prefix}{table}.{name}.");
            let given = walk(schema, row, "").into_iter().filter(|it| !it.value.is_null());
            found.extend(given.map(|it| Parameter { key: format!("{prefix}{}", it.key), ..it }));
            find_values(schema, row, &prefix, found);
        }
    }
}

pub(super) fn keys() -> Vec<String> {
    let defaults = to_map(&Scenario::default()).into();
    walk(&SCHEMA, &defaults, "").into_iter().map(|it| it.key).collect()
}

/// The fields of each table's and list's rows with their defaults, under the key that holds them.
pub fn row_fields() -> Vec<(String, Vec<Parameter>)> {
    let mut found = Vec::new();
    find_rows(&SCHEMA, "", &mut found);
    found
}

fn find_rows(group: &Json, prefix: &str, found: &mut Vec<(String, Vec<Parameter>)>) {
    for (name, field) in group["properties"].as_object().into_iter().flatten() {
        let key = format!("{prefix}{name}");
        if let Some(row) = row_of(field) {
            let defaults = row["properties"].as_object().into_iter().flatten();
            let defaults = defaults.map(|(name, it)| (name.clone(), it["default"].clone()));
            let mut fields = walk(row, &Json::Object(defaults.collect()), "");
            fields.retain(|it| {
                it.scope == Scope::World || !matches!(&*key, "leaders" | "seats" | "strategies")
            });
            let required = row["required"].as_array().cloned().unwrap_or_default();
            for field in fields.iter_mut().filter(|it| required.contains(&it.key.clone().into())) {
                field.value = "required".into();
            }
            found.push((key.clone(), fields));
            find_rows(row, &format!("{key}.NAME."), found);
        } else {
            find_rows(field, &format!("{key}."), found);
        }
    }
}

/// The schema of a row, if `field` is a table or a list of groups.
fn row_of(field: &Json) -> Option<&Json> {
    let rows = [&field["additionalProperties"], &field["items"]];
    rows.into_iter().find(|row| row["properties"].is_object())
}

fn walk(group: &Json, values: &Json, prefix: &str) -> Vec<Parameter> {
    let mut found = Vec::new();
    for (name, field) in group["properties"].as_object().into_iter().flatten() {
        let key = format!("{prefix}{name}");
        if row_of(field).is_some() || key == "map.rows" {
            continue;
        }
        if type_of(field) == "object" {
            found.extend(walk(field, &values[name], &format!("{key}.")));
            continue;
        }
        let top = key.split('.').next().unwrap_or_default();
        let for_a_civ = is_civ_key(top);
        found.push(Parameter {
            scope: if for_a_civ { Scope::Civ } else { Scope::World },
            value: values[name].clone(),
            min: field["minimum"].as_i64(),
            max: field["maximum"].as_i64(),
            choices: field["enum"]
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(|it| Some(it.as_str()?.to_owned()))
                .collect(),
            doc: field["description"].as_str().unwrap_or_default().replace('\n', " "),
            key,
        });
    }
    found
}
