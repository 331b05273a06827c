//! Lays a scenario over those that it extends, and `--set` options over them all.

use std::rc::Rc;

use super::error::ScenarioError;
use super::limits::Size;
use super::link::did_you_mean;
use super::source::{FORMAT, Kind, Origin, Source};
use super::tree::{Entry, Node, Table, Value, plain, same_name};
use super::{orphans, shape};

/// Keys that say how a file is layered, and are no part of the game.
pub const DIRECTIVES: [&str; 4] = ["format", "extends", "remove", "replace"];

pub const DEFAULT_BASE: &str = "standard";
/// The tables whose rows come with civ parameters.
const WITH_DEFAULTS: [&str; 2] = ["leaders", "strategies"];
const MAX_FILES: usize = 64;
const MAX_KEY_PARTS: usize = 8;

/// The one tree that `source` and everything it extends add up to.
pub fn layer(source: Source) -> Result<Node, ScenarioError> {
    let source = Rc::new(source);
    let origin = Origin { source: source.clone(), span: 0..0 };
    let mut layers = Layers {
        tree: Node { value: Value::Table(Table::new()), origin },
        open: Vec::new(),
        applied: Vec::new(),
        size: Size::default(),
    };
    layers.apply(source)?;
    Ok(layers.tree)
}

pub fn with_options(mut tree: Node, options: &[String]) -> Result<Node, ScenarioError> {
    let file_origin = tree.origin.clone();
    for option in join_lists(options) {
        let mut layer = parse_option(&option)?;
        change_items(&tree, &mut layer)?;
        lay_over(&mut tree, layer);
    }
    tree.origin = file_origin;
    orphans::prune(&mut tree);
    Ok(tree)
}

/// Turns a change to an item of a list, as in `script.1.turn=60`, into the whole changed list.
fn change_items(lower: &Node, upper: &mut Node) -> Result<(), ScenarioError> {
    let Value::Table(changes) = &mut upper.value else { return Ok(()) };
    match &lower.value {
        Value::Table(table) => changes.iter_mut().try_for_each(|(key, change)| {
            table.get(key).map_or(Ok(()), |it| change_items(&it.node, &mut change.node))
        }),
        Value::List(items) if changes.keys().any(|it| it.parse::<usize>().is_ok()) => {
            let mut changed = items.clone();
            for Entry { name, name_origin, mut node } in std::mem::take(changes).into_values() {
                let place = name.parse::<usize>().ok().and_then(|it| it.checked_sub(1));
                let item = place.and_then(|it| changed.get_mut(it)).ok_or_else(|| {
                    let help = format!("it has {}, numbered from 1", items.len());
                    name_origin.error(format!("the list has no item `{name}`"), help)
                })?;
                change_items(item, &mut node)?;
                item.merge(node);
            }
            upper.value = Value::List(changed);
            Ok(())
        }
        _ => Ok(()),
    }
}

struct Layers {
    tree: Node,
    /// The chain of files now being applied.
    open: Vec<Rc<Source>>,
    applied: Vec<Rc<Source>>,
    size: Size,
}

impl Layers {
    fn apply(&mut self, source: Rc<Source>) -> Result<(), ScenarioError> {
        self.size.add(&source)?;
        let mut node = Node::parse(&source)?;
        let whole = node.origin.clone();
        let Some(table) = node.table_mut() else {
            return Err(whole.error("a scenario is one group of keys", "write `(turns: 200)`"));
        };
        let [format, extends, remove, replace] =
            DIRECTIVES.map(|key| table.shift_remove(key).map(|entry| entry.node));
        format.as_ref().map_or(Ok(()), check_format)?;
        let bases = match &extends {
            Some(extends) => names(extends)?,
            None => vec![(DEFAULT_BASE, &whole)],
        };
        self.open.push(source.clone());
        for (name, origin) in bases {
            let base = Source::open(name, source.folder())
                .map_err(|(problem, help)| origin.error(problem, help))?;
            self.extend(base, origin)?;
        }
        self.open.pop();
        for list in remove.iter().chain(&replace) {
            for (path, origin) in names(list)? {
                remove_path(&mut self.tree, path, origin)?;
            }
        }
        lay_over(&mut self.tree, node);
        self.applied.push(source);
        Ok(())
    }

    /// A base that two files share is applied once, so the second does not undo the first.
    fn extend(&mut self, base: Source, named_at: &Origin) -> Result<(), ScenarioError> {
        if self.open.iter().any(|it| it.kind == base.kind) {
            let problem = format!("`{}` ends up extending itself", base.name);
            return Err(named_at.error(problem, "extend `standard` or another file instead"));
        }
        if self.applied.iter().any(|it| it.kind == base.kind) {
            return Ok(());
        }
        if self.open.len() + self.applied.len() >= MAX_FILES {
            let problem = format!("a scenario is made of at most {MAX_FILES} files");
            return Err(named_at.error(problem, "join some of them"));
        }
        self.apply(Rc::new(base))
    }
}

fn check_format(format: &Node) -> Result<(), ScenarioError> {
    match format.value {
        Value::Number(it) if (1.0..=FORMAT as f64).contains(&it) => Ok(()),
        _ => Err(format.origin.error(
            format!("this build reads scenario format {FORMAT} and no other"),
            "update casus if a newer release wrote this file",
        )),
    }
}

/// The names in a directive, which takes one or a list.
pub fn names(node: &Node) -> Result<Vec<(&str, &Origin)>, ScenarioError> {
    let items = match &node.value {
        Value::None => &[],
        Value::List(items) => items.as_slice(),
        _ => std::slice::from_ref(node),
    };
    let names = items.iter().map(|item| match &item.value {
        Value::Text(name) => Ok((name.as_str(), &item.origin)),
        _ => Err(item.origin.error("expected a name", "write it in double quotes")),
    });
    names.collect()
}

fn remove_path(node: &mut Node, path: &str, origin: &Origin) -> Result<(), ScenarioError> {
    let mut nothing = Table::new();
    let table = node.table_mut().unwrap_or(&mut nothing);
    // A name may hold a dot itself, so the whole path is tried first.
    if table.shift_remove(&plain(path)).is_some() {
        return Ok(());
    }
    let (head, rest) = path.split_once('.').unwrap_or((path, ""));
    if let Some(entry) = table.get_mut(&plain(head)) {
        return remove_path(&mut entry.node, rest, origin);
    }
    let hint = did_you_mean(head, table.values().map(|it| it.name.as_str()));
    Err(origin.error(format!("the extended scenario has no `{head}` to take away"), hint))
}

/// Giving a list's key again adds to it, as in `civs.include=Shaka` and `civs.include=Asoka`.
fn join_lists(options: &[String]) -> Vec<String> {
    let mut joined: Vec<String> = Vec::new();
    for option in options {
        let (key, names) = option.split_once('=').unwrap_or_default();
        let has_key =
            |it: &&mut String| it.split_once('=').is_some_and(|(it, _)| same_name(it, key));
        let adds = !names.contains('[') && shape::is_list_of_names(key);
        match adds.then(|| joined.iter_mut().rfind(has_key)).flatten() {
            Some(earlier) if !earlier.contains('[') => *earlier += &format!(",{names}"),
            _ => joined.push(option.clone()),
        }
    }
    joined
}

/// `a.b=value` as the tree `(a: (b: value))`.
pub fn parse_option(option: &str) -> Result<Node, ScenarioError> {
    let name = format!("--set {option}");
    let parts = option.split_once('=').map(|(key, value)| (key, value.trim()));
    let Some((key, value)) = parts.filter(|(key, value)| {
        !key.is_empty() && !value.is_empty() && key.split('.').count() <= MAX_KEY_PARTS
    }) else {
        let help = "such as `--set peace.seek=1200`; `casus params` lists the keys";
        return Err(ScenarioError::new(name, "expected KEY=VALUE", help));
    };
    let source = Rc::new(Source { kind: Kind::Option, name, text: value.to_owned() });
    Size::default().add(&source)?;
    let origin = Origin { source: source.clone(), span: 0..value.len() };
    // The shell has taken the quotes off a name, so what is not a RON group is plain text.
    let leaf = match Node::parse(&source) {
        Err(_) if !value.starts_with(['(', '[', '{']) => {
            Node { value: Value::Text(value.to_owned()), origin: origin.clone() }
        }
        parsed => parsed?,
    };
    Ok(key.rsplit('.').map(str::trim).fold(leaf, |node, name| {
        let entry = Entry { name: name.to_owned(), name_origin: origin.clone(), node };
        let value = Value::Table(Table::from([(plain(name), entry)]));
        Node { value, origin: origin.clone() }
    }))
}

/// The values that a leader or a strategy is defined with are only its defaults, so a later
/// layer's value for everyone replaces them. Otherwise `--set max_war_rand=25` would change nothing.
fn lay_over(tree: &mut Node, layer: Node) {
    if let Value::Table(given) = &layer.value {
        let given: Vec<_> = given.iter().filter(|(_, it)| shape::is_civ_key(&it.name)).collect();
        for table in WITH_DEFAULTS {
            let rows = tree.child_mut(table).and_then(Node::table_mut);
            for row in rows.into_iter().flat_map(|it| it.values_mut()) {
                give_way(&mut row.node, &row.name_origin.source, &given);
            }
        }
    }
    tree.merge(layer);
}

/// Takes out of `group` each value from `defined_in` that is given for everyone too.
fn give_way(group: &mut Node, defined_in: &Rc<Source>, for_everyone: &[(&String, &Entry)]) {
    let Some(fields) = group.table_mut() else { return };
    for &(key, given) in for_everyone {
        let Some(Entry { node: field, .. }) = fields.get_mut(key) else { continue };
        if let Value::Table(inner) = &given.node.value {
            give_way(field, defined_in, &inner.iter().collect::<Vec<_>>());
        } else if Rc::ptr_eq(&field.origin.source, defined_in) {
            fields.shift_remove(key);
        }
    }
}

/// The paths of the values that a later layer gave to one leader or strategy, and that so do not
/// give way.
pub fn own_values(tree: &Node) -> Vec<String> {
    fn gather(node: &Node, path: String, defined_in: &Rc<Source>, found: &mut Vec<String>) {
        match &node.value {
            Value::Table(fields) => {
                fields.iter().for_each(|(key, it)| {
                    gather(&it.node, format!("{path}.{key}"), defined_in, found)
                });
            }
            _ if Rc::ptr_eq(&node.origin.source, defined_in) => {}
            _ => found.push(path),
        }
    }
    let (Value::Table(tables), mut found) = (&tree.value, Vec::new()) else { return Vec::new() };
    for table in WITH_DEFAULTS {
        let Some(Value::Table(rows)) = tables.get(table).map(|it| &it.node.value) else { continue };
        for (name, row) in rows {
            gather(&row.node, format!("{table}.{name}"), &row.name_origin.source, &mut found);
        }
    }
    found
}

/// Makes those values stand again in a tree that was read from one resolved file.
pub fn mark_own(tree: &mut Node, paths: &[String]) {
    let later = Rc::new(Source::text(&tree.origin.source.name, tree.origin.source.text.clone()));
    for path in paths {
        if let Some(node) = path.split('.').try_fold(&mut *tree, |node, key| node.child_mut(key)) {
            node.origin.source = later.clone();
        }
    }
}
