//! RON as a tree whose every key and value remembers where it was written.
//!
//! `ron::Value` would drop both the places and bare words such as `total`, so each level is read
//! as raw slices of the source instead.

use std::rc::Rc;

use indexmap::IndexMap;
use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value as Json;

use super::error::ScenarioError;
use super::limits::Size;
use super::source::{Origin, Source};

/// Deeper than any scenario goes, and shallow enough that re-reading each level stays cheap.
const MAX_DEPTH: usize = 12;
const MAX_KEY_BYTES: usize = 400;

/// A name without the case and punctuation that never tell two names apart.
pub fn plain(name: &str) -> String {
    letters(name).collect()
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    let counts = |it: &char| !it.is_whitespace() && !matches!(it, '-' | '_' | '.' | '\'' | '’');
    // A capital sigma has two small forms.
    name.chars()
        .filter(counts)
        .flat_map(char::to_lowercase)
        .map(|it| if it == 'ς' { 'σ' } else { it })
}

/// Whether two names match, whatever their case, spaces or hyphens.
pub fn same_name(a: &str, b: &str) -> bool {
    letters(a).eq(letters(b))
}

#[derive(Clone, Debug)]
pub struct Node {
    pub value: Value,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub enum Value {
    None,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Node>),
    Table(Table),
}

/// Entries by their [`plain`] names.
pub type Table = IndexMap<String, Entry>;

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    pub name_origin: Origin,
    pub node: Node,
}

impl Node {
    pub fn parse(source: &Rc<Source>) -> Result<Self, ScenarioError> {
        if source.is_shipped_rules() {
            let rules = ron::from_str(&source.text).expect("the shipped rules are valid RON");
            return Ok(Self::unplaced(rules, &Origin { source: source.clone(), span: 0..0 }));
        }
        Size::default().add(source)?;
        // RON counts a group and its value apart.
        let options = ron::Options::default().with_recursion_limit(2 * MAX_DEPTH);
        let raw = options.from_str::<&RawValue>(&source.text).map_err(|error| {
            let start = offset_of(&source.text, error.span.end);
            let origin = Origin { source: source.clone(), span: start..start };
            if error.code == ron::Error::ExceededRecursionLimit {
                let problem = format!("groups and lists nest at most {MAX_DEPTH} deep");
                return origin
                    .error(problem, "look before this place for brackets that are not closed");
            }
            let help = "look just before this place for a missing comma, colon, quote or bracket. \
                        Write RON, as in `(turns: 200) // a comment`, or JSON";
            origin.error(error.code, help)
        })?;
        Self::read(raw, source)
    }

    /// Every command loads the shipped rules, and users cannot edit their lines, so they are
    /// read in one pass with no places.
    fn unplaced(json: Json, origin: &Origin) -> Self {
        let entry = |(name, json): (String, Json)| {
            let node = Self::unplaced(json, origin);
            (plain(&name), Entry { name, name_origin: origin.clone(), node })
        };
        let value = match json {
            Json::Null => Value::None,
            Json::Bool(value) => Value::Bool(value),
            Json::Number(value) => value.as_f64().map_or(Value::None, Value::Number),
            Json::String(text) => Value::Text(text),
            Json::Array(items) => {
                Value::List(items.into_iter().map(|it| Self::unplaced(it, origin)).collect())
            }
            Json::Object(fields) => Value::Table(fields.into_iter().map(entry).collect()),
        };
        Self { value, origin: origin.clone() }
    }

    fn read(raw: &RawValue, source: &Rc<Source>) -> Result<Self, ScenarioError> {
        let text = raw.trim().get_ron();
        let origin = origin_of(text, source);
        let level = ron::from_str::<Level>(text).map_err(|error| {
            origin.error(error.code, "write a number, a name, a list or a group")
        })?;
        let value = match level {
            Level::Scalar(value) => value,
            Level::Unit if text.starts_with('(') => Value::Table(Table::new()),
            Level::Unit if text == "null" => Value::None,
            Level::Unit => Value::Text(text.to_owned()),
            Level::Some(inner) => return Self::read(inner, source),
            Level::List(items) => {
                let items = items.into_iter().map(|item| Self::read(item, source));
                Value::List(items.collect::<Result<_, _>>()?)
            }
            Level::Table(entries) => Value::Table(read_table(entries, &origin)?),
        };
        Ok(Self { value, origin })
    }

    /// The node at `path`, or the deepest one on the way there.
    pub fn nearest(&self, path: &[&str]) -> &Self {
        let Some((key, rest)) = path.split_first() else {
            return self;
        };
        self.child(key).map_or(self, |child| child.nearest(rest))
    }

    /// An error at the value that `path` leads to, or as near to it as the tree goes.
    pub fn error_at(
        &self,
        path: &[&str],
        problem: impl ToString,
        help: impl ToString,
    ) -> ScenarioError {
        self.nearest(path).origin.error(problem, help)
    }

    pub fn child(&self, key: &str) -> Option<&Self> {
        match &self.value {
            Value::Table(table) => Some(&table.get(&plain(key))?.node),
            Value::List(items) => items.get(key.parse::<usize>().ok()?),
            _ => None,
        }
    }

    pub fn child_mut(&mut self, key: &str) -> Option<&mut Self> {
        Some(&mut self.table_mut()?.get_mut(&plain(key))?.node)
    }

    pub fn table_mut(&mut self) -> Option<&mut Table> {
        match &mut self.value {
            Value::Table(table) => Some(table),
            _ => None,
        }
    }

    /// Lays `upper` over this node: tables merge by name, and anything else is replaced.
    pub fn merge(&mut self, upper: Self) {
        match (&mut self.value, upper.value) {
            (Value::Table(lower), Value::Table(entries)) => {
                for (key, entry) in entries {
                    match lower.get_mut(&key) {
                        Some(existing) => existing.node.merge(entry.node),
                        None => drop(lower.insert(key, entry)),
                    }
                }
            }
            (lower, value) => *lower = value,
        }
        self.origin = upper.origin;
    }
}

fn read_table(entries: Vec<(String, &RawValue)>, within: &Origin) -> Result<Table, ScenarioError> {
    let source = &within.source;
    let mut table = Table::with_capacity(entries.len());
    let mut after = within.span.start;
    for (name, raw) in entries {
        let node = Node::read(raw, source)?;
        if name.len() > MAX_KEY_BYTES {
            return Err(node.origin.error("the key of this value is too long", "shorten it"));
        }
        let name_at = source.text[after..node.origin.span.start].rfind(&name);
        let name_origin = name_at.map_or_else(
            || node.origin.clone(),
            |at| origin_of(&source.text[after + at..][..name.len()], source),
        );
        after = node.origin.span.end;
        if let Some(first) = table.get(&plain(&name)) {
            let problem = format!("`{name}` is given twice, first as `{}`", first.name);
            return Err(name_origin.error(problem, "keep one, or put both in one group"));
        }
        table.insert(plain(&name), Entry { name, name_origin, node });
    }
    Ok(table)
}

/// The place of `slice`, which must borrow from the source's text.
fn origin_of(slice: &str, source: &Rc<Source>) -> Origin {
    let start = slice.as_ptr().addr() - source.text.as_ptr().addr();
    Origin { source: source.clone(), span: start..start + slice.len() }
}

fn offset_of(text: &str, position: ron::error::Position) -> usize {
    let line_start: usize = text.split_inclusive('\n').take(position.line - 1).map(str::len).sum();
    let in_line = text[line_start..].chars().take(position.col.saturating_sub(1));
    line_start + in_line.map(char::len_utf8).sum::<usize>()
}

/// One level of RON, with its children still unread.
enum Level<'a> {
    Scalar(Value),
    /// `()` or a bare word.
    Unit,
    Some(&'a RawValue),
    List(Vec<&'a RawValue>),
    Table(Vec<(String, &'a RawValue)>),
}

impl<'a> Deserialize<'a> for Level<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(LevelVisitor)
    }
}

struct LevelVisitor;

impl<'a> Visitor<'a> for LevelVisitor {
    type Value = Level<'a>;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a number, a name, a list or a group")
    }

    fn visit_bool<E>(self, value: bool) -> Result<Level<'a>, E> {
        Ok(Level::Scalar(Value::Bool(value)))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Level<'a>, E> {
        Ok(Level::Scalar(Value::Number(value as f64)))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Level<'a>, E> {
        Ok(Level::Scalar(Value::Number(value as f64)))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Level<'a>, E> {
        Ok(Level::Scalar(Value::Number(value)))
    }

    fn visit_str<E>(self, value: &str) -> Result<Level<'a>, E> {
        Ok(Level::Scalar(Value::Text(value.to_owned())))
    }

    fn visit_none<E>(self) -> Result<Level<'a>, E> {
        Ok(Level::Scalar(Value::None))
    }

    fn visit_unit<E>(self) -> Result<Level<'a>, E> {
        Ok(Level::Unit)
    }

    fn visit_some<D: Deserializer<'a>>(self, inner: D) -> Result<Level<'a>, D::Error> {
        Deserialize::deserialize(inner).map(Level::Some)
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<Level<'a>, A::Error> {
        let items = std::iter::from_fn(|| items.next_element().transpose());
        items.collect::<Result<_, _>>().map(Level::List)
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Level<'a>, A::Error> {
        let mut entries = Vec::new();
        while let Some((key, raw)) = map.next_entry::<Level, _>()? {
            let name = match key {
                Level::Scalar(Value::Text(name)) => name,
                Level::Scalar(Value::Number(seat)) => seat.to_string(),
                _ => return Err(serde::de::Error::custom("a name between { } needs quotes")),
            };
            entries.push((name, raw));
        }
        Ok(Level::Table(entries))
    }
}
