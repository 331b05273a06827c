//! Lets a scenario remove a tech, building or government that the shipped rules merely mention.
//!
//! A shipped strategy's wish for it, a leader's liking for it, a building's bonus with it, or the
//! religion that it founds goes too. What cannot do without the row, and whatever a user wrote, is
//! still reported when names are linked.

use std::collections::BTreeSet;

use super::tree::{Node, Value, plain};

/// The table whose rows mention others, where in a row they do, and the table that they mention.
const MENTIONS: [(&str, &[&str], &str); 9] = [
    ("religions", &["tech"], "techs"),
    ("leaders", &["favorite_government"], "governments"),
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
        let Some(rows) = tree.child_mut(table).and_then(Node::table_mut) else { continue };
        rows.retain(|_, row| {
            let mention = path.iter().try_fold(&mut row.node, |node, key| node.child_mut(key));
            let Some(mention) = mention else { return true };
            let is_gone = |it: &Node| matches!(&it.value, Value::Text(name) if !stays(name, it));
            if is_gone(mention) {
                mention.value = Value::None;
                return table != "religions";
            }
            match &mut mention.value {
                Value::Table(entries) => entries.retain(|_, it| stays(&it.name, &it.node)),
                Value::List(items) => items.retain(|it| !is_gone(it)),
                _ => {}
            }
            true
        });
    }
}
