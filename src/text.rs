//! Words, lists and columns for people to read.

use comfy_table::{CellAlignment, Table, presets};
use serde::Serialize;

/// A unit enum's value as tables and JSON spell it, such as `game_over`.
pub fn word(value: impl Serialize) -> String {
    match serde_json::to_value(value) {
        Ok(serde_json::Value::String(word)) => word,
        other => unreachable!("not a unit variant: {other:?}"),
    }
}

pub fn counted(count: i64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn listed(items: &[String]) -> String {
    match items {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => items.concat(),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Aligned columns, with those in `right` flush right.
pub fn table<const N: usize>(
    header: [&str; N],
    right: &[usize],
    rows: impl Iterator<Item = [String; N]>,
) -> String {
    Sheet::new(header, right, rows).to_string()
}

/// A table of text, for a terminal or a page.
pub struct Sheet {
    pub header: Vec<String>,
    /// The columns that are flush right.
    pub right: Vec<usize>,
    pub rows: Vec<Vec<String>>,
}

impl Sheet {
    pub fn new<const N: usize>(
        header: [&str; N],
        right: &[usize],
        rows: impl Iterator<Item = [String; N]>,
    ) -> Self {
        Self {
            header: header.map(str::to_owned).into(),
            right: right.into(),
            rows: rows.map(Vec::from).collect(),
        }
    }
}

impl std::fmt::Display for Sheet {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut table = Table::new();
        table.load_style(presets::NOTHING).set_header(&self.header).add_rows(&self.rows);
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_padding((0, 2));
            if self.right.contains(&index) {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        out.write_str(&table.trim_fmt())
    }
}

/// A message without the middle of any huge value that it quotes.
pub fn abridged(message: impl ToString) -> String {
    const KEPT_AT_EACH_END: usize = 1000;
    let text = message.to_string();
    let head = text.floor_char_boundary(KEPT_AT_EACH_END);
    let tail = text.ceil_char_boundary(text.len().saturating_sub(KEPT_AT_EACH_END));
    if head < tail { format!("{} ... {}", &text[..head], &text[tail..]) } else { text }
}
