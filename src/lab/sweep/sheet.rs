//! Parameter sets from a CSV file, as spreadsheets save it.

use std::path::Path;

use miette::Diagnostic;

use super::sets::{MAX_SETS, Set, Sets, check_size};
use crate::lab::error::{LabError, refusal};
use crate::scenario::{Change, Recipe, is_key, read_text, same_name};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// Headings of a column that names the sets, and of those that are only for people.
const NAMES: [&str; 6] = ["name", "label", "id", "set", "variant", ""];
const REMARKS: [&str; 5] = ["note", "notes", "comment", "comments", "description"];
const TOTALS: [&str; 4] = ["total", "totals", "grand total", "sum"];

const MAX_COLUMNS: usize = 1000;
const MAX_TITLES: usize = 100;

const LAYOUT: &str = "give a row of keys such as peace.seek, and under it a row for each set";

/// A row that is not empty, with its line in the file.
type Line = (u64, Vec<String>);

/// Each line ends at its last cell that holds anything, or just past the most that it may have.
fn lines(text: &str, separator: u8) -> impl Iterator<Item = Line> {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.delimiter(separator).has_headers(false).flexible(true);
    let records = reader.from_reader(text.as_bytes()).into_records().flatten();
    records.filter_map(|record| {
        // A cell that was typed as text may keep its apostrophe.
        let cell = |place: usize| record[place].trim().trim_start_matches('\'');
        let last = (0..record.len()).rfind(|&it| !cell(it).is_empty())?;
        let cells = (0..=last.min(MAX_COLUMNS)).map(|it| cell(it).to_owned());
        Some((record.position().map_or(0, csv::Position::line), cells.collect()))
    })
}

/// The separator and the row that give the most keys, or else the most cells. Rows above that one are titles.
fn find_header(text: &str) -> Option<(u8, Line)> {
    let candidates = SEPARATORS.into_iter().flat_map(|separator| {
        lines(text, separator).take(MAX_TITLES + 1).map(move |line| (separator, line))
    });
    candidates.min_by_key(|(_, (_, cells))| {
        let count = |test: fn(&&String) -> bool| cells.iter().filter(test).count();
        std::cmp::Reverse((count(|it| is_key(it)), count(|it| !it.is_empty())))
    })
}

pub fn read(path: &Path, recipe: &Recipe) -> Result<Sets, LabError> {
    let file = path.display();
    let unreadable = |error| (format!("cannot read `{file}`: {error}"), LAYOUT.to_owned());
    let text = read_text(path, unreadable).map_err(|(problem, help)| refusal(problem, help))?;

    let (separator, (header_line, header)) =
        find_header(&text).ok_or_else(|| refusal(format!("`{file}` is empty"), LAYOUT))?;
    let below =
        lines(&text, separator).filter(|(line, cells)| *line > header_line && *cells != header);
    let lines: Vec<Line> = below.take(MAX_SETS as usize + 1).collect();
    if header.len() > MAX_COLUMNS || lines.len() as u64 > MAX_SETS {
        let problem =
            format!("`{file}` has over {MAX_COLUMNS} columns or {MAX_SETS} parameter sets");
        return Err(refusal(problem, "split it, and sweep each part"));
    }
    let has_values =
        |column: usize| lines.iter().any(|(_, it)| it.get(column).is_some_and(|it| !it.is_empty()));
    let used: Vec<usize> =
        (0..header.len()).filter(|&it| has_values(it) || !header[it].is_empty()).collect();
    let columns = key_columns(&header, &used, &format!("{file}:{header_line}"), recipe)?;
    if columns.is_empty() || lines.is_empty() {
        return Err(refusal(format!("`{file}` holds no parameter sets"), LAYOUT));
    }

    check_size(lines.len() as u64, columns.len())?;
    let name =
        NAMES.iter().find_map(|name| used.iter().copied().find(|&it| same_name(&header[it], name)));
    let layout = Layout { separator, header, columns, name };
    let sets = lines.iter().map(|(line, cells)| layout.set(cells, format!("{file}:{line}")));
    let keys = layout.columns.iter().map(|&it| layout.header[it].clone()).collect();
    Ok(Sets { keys, sets: sets.collect::<Result<_, _>>()? })
}

fn is_among(words: &[&str], text: &str) -> bool {
    words.iter().any(|it| same_name(it, text))
}

/// Those of the `used` columns that hold a parameter.
fn key_columns(
    header: &[String],
    used: &[usize],
    place: &str,
    recipe: &Recipe,
) -> Result<Vec<usize>, LabError> {
    let mut columns: Vec<usize> = Vec::new();
    for &column in used {
        let key = &header[column];
        if key.is_empty() && column != used[0] {
            return Err(refusal(format!("{place}: column {} has no key", column + 1), LAYOUT));
        } else if is_among(&NAMES, key) || is_among(&REMARKS, key) {
            continue;
        } else if columns.iter().any(|&it| same_name(&header[it], key)) {
            return Err(refusal(format!("{place}: `{key}` heads two columns"), "keep one"));
        } else if !is_key(key) {
            // The scenario's own check knows what may have been meant.
            let change = Change { key: key.clone(), value: "0".into(), place: place.to_owned() };
            recipe.config(&[change]).map_err(|error| {
                let hint = error.help().map(|it| it.to_string()).unwrap_or_default();
                refusal(error, format!("head it `notes` if it holds no parameter; or else {hint}"))
            })?;
        }
        columns.push(column);
    }
    Ok(columns)
}

struct Layout {
    separator: u8,
    header: Vec<String>,
    /// Those that hold a parameter.
    columns: Vec<usize>,
    name: Option<usize>,
}

impl Layout {
    fn set(&self, cells: &[String], place: String) -> Result<Set, LabError> {
        let refuse = |problem: &str, help: &str| refusal(format!("{place}: {problem}"), help);
        let cell = |column: usize| cells.get(column).filter(|it| !it.is_empty());
        let is_a_row =
            |line: &str| line.split(char::from(self.separator)).count() >= self.header.len();
        if cells.iter().any(|it| it.lines().skip(1).any(is_a_row)) {
            return Err(refuse("a quoted cell takes in the rows below it", "close its quote"));
        }
        if cells.len() > self.header.len() {
            let help =
                "give each column a key, and put quotes around a value that holds the separator";
            return Err(refuse("it has more cells than the header has keys", help));
        }
        let name = self.name.and_then(cell).cloned();
        if name.as_ref().is_some_and(|it| is_among(&TOTALS, it.trim_end_matches(':'))) {
            return Err(refuse(
                "this looks like a row of totals",
                "take it out, or rename the set",
            ));
        }
        let mut values = Vec::new();
        for &column in &self.columns {
            let read = |it: &String| {
                value(it, &self.header[column], self.separator).ok_or_else(|| {
                    let problem = format!("`{it}` may be in thousands or have decimals");
                    refuse(&problem, "write the whole number with no separator")
                })
            };
            values.push(cell(column).map(read).transpose()?);
        }
        Ok(Set { name, values, place: Some(place) })
    }
}

/// A cell as `--set` takes it. Every number in a scenario is whole, which tells the marks of
/// thousands from decimal ones. `None` where it does not.
fn value(cell: &str, key: &str, separator: u8) -> Option<String> {
    let key = key.to_lowercase();
    let in_percent = ["percent", "prob", "odds"].iter().any(|it| key.contains(it));
    let mut text = cell.strip_suffix('%').filter(|_| in_percent).unwrap_or(cell).replace('−', "-");
    text.retain(|it| !it.is_whitespace() && !matches!(it, '\'' | '’'));
    let groups: Vec<&str> = text.split([',', '.']).collect();
    let marks: Vec<char> = text.chars().filter(|it| matches!(it, ',' | '.')).collect();
    let lead = groups[0].trim_start_matches(['-', '+']);
    let is_digits = |it: &str| it.bytes().all(|it| it.is_ascii_digit());
    let is_grouped = (1..=3).contains(&lead.len()) && !lead.starts_with('0') && is_digits(lead);
    let ends_in_decimals = match (&marks[..], groups[groups.len() - 1]) {
        ([], _) => false,
        ([_], last) if !is_grouped || last.len() != 3 || !is_digits(last) => true,
        (&[mark], _) if separator == b',' => mark == '.',
        ([_], "000") => return None,
        ([first, .., last], _) => first != last,
        ([_], _) => false,
    };
    let (whole, decimals) = groups.split_at(groups.len() - usize::from(ends_in_decimals));
    let digits = [whole.concat()].into_iter().chain(decimals.iter().map(|it| (*it).to_owned()));
    let number = digits.collect::<Vec<_>>().join(".").parse::<f64>().ok();
    let number = number.filter(|it| it.fract() == 0.0 && whole[1..].iter().all(|it| it.len() == 3));
    Some(number.map_or(cell.to_owned(), |it| it.to_string()))
}
