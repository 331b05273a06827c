//! Lets a scenario remove a tech, building or government that the shipped rules merely mention.
//!
//! A shipped strategy's wish for it, or a shipped building's bonus with it, goes too. What cannot
//! do without the row, and whatever a user wrote, is still reported when names are linked.

use std::collections::BTreeSet;

use super::tree::{Node, Value, plain};

/// The table whose rows mention others, where in a row they do, and the table that they mention.
const MENTIONS: [(&str, &[&str], &str); 7] = [
    ("buildings", &["with_tech"], "techs"),
    ("buildings", &["under_government"], "governments"),
    ("strategies", &["plan", "techs"], "techs"),
    ("strategies", &["plan", "war_techs"], "techs"),
    ("strategies", &["plan", "buildings"], "buildings"),
    ("strategies", &["plan", "governments"], "governments"),
    ("strategies", &["plan", "war_governments"], "governments"),
];

pub fn prune(tree: &mut Node) {
    for (table, path, mentioned) in MENTIONS {
        let rows = tree.child_mut(mentioned).and_then(Node::table_mut);
        let known: BTreeSet<String> = rows.iter().flat_map(|it| it.keys().cloned()).collect();
        let stays = |name: &str, node: &Node| {
            known.contains(&plain(name)) || !node.origin.source.is_shipped_rules()
        };
        for row in tree
            .child_mut(table)
            .and_then(Node::table_mut)
            .into_iter()
            .flat_map(|it| it.values_mut())
        {
            match path
                .iter()
                .try_fold(&mut row.node, |node, key| node.child_mut(key))
                .map(|it| &mut it.value)
            {
                Some(Value::Table(entries)) => entries.retain(|_, it| stays(&it.name, &it.node)),
                Some(Value::List(items)) => {
                    items.retain(|it| !matches!(&it.value, Value::Text(name) if !stays(name, it)));
                }
                _ => {}
            }
        }
    }
}
