//! Chances as text: percentages, and small bar charts that stand side by side.

const MOST_ROWS: usize = 10;
const BAR_WIDTH: usize = 11;

/// A chance that is neither impossible nor certain never shows as 0% or 100%.
pub fn percent(chance: f64, decimals: usize) -> String {
    let least = 0.1_f64.powi(decimals as i32);
    match 100.0 * chance {
        0.0 => "0%".to_owned(),
        it if it < least => format!("<{least:.decimals$}%"),
        it if it > 100.0 - least => format!(">{:.decimals$}%", 100.0 - least),
        it => format!("{it:.decimals$}%"),
    }
}

/// A distribution, gathered into a few rows.
pub struct Chart {
    title: String,
    rows: Vec<(String, f64)>,
}

impl Chart {
    /// `chances` are in rising order of their values.
    pub fn new(title: &str, chances: impl Iterator<Item = (u32, f64)>) -> Self {
        let chances: Vec<(u32, f64)> = chances.filter(|it| it.1 > 0.0).collect();
        // Tails too thin to see join the rows at the ends, which leaves the rows for the body.
        let visible = chances.iter().map(|it| it.1).fold(0.0, f64::max) / 1000.0;
        let first = chances.iter().position(|it| it.1 >= visible).unwrap_or(0);
        let last = chances.iter().rposition(|it| it.1 >= visible).unwrap_or(0);
        let (first, last) =
            if chances.len() <= MOST_ROWS { (0, chances.len().max(1) - 1) } else { (first, last) };
        let per_row = (last + 1 - first).div_ceil(MOST_ROWS);
        let row_of = |index: usize| (index.clamp(first, last) - first) / per_row;
        let indexes: Vec<usize> = (0..chances.len()).collect();
        let rows = indexes.chunk_by(|&a, &b| row_of(a) == row_of(b)).map(|row| {
            let (low, high) = (chances[row[0]].0, chances[row[row.len() - 1]].0);
            let label = if low == high { low.to_string() } else { format!("{low}-{high}") };
            (label, row.iter().map(|&it| chances[it].1).sum())
        });
        Self { title: title.to_owned(), rows: rows.collect() }
    }

    fn lines(&self, longest: f64) -> Vec<String> {
        let width = self.rows.iter().map(|it| it.0.len()).max().unwrap_or(0);
        let rows = self.rows.iter().map(|(label, chance)| {
            format!("{label:>width$} {:>6} {}", percent(*chance, 1), bar(chance / longest))
        });
        [self.title.clone()].into_iter().chain(rows).collect()
    }
}

fn bar(share: f64) -> String {
    const PARTS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (share * (8 * BAR_WIDTH) as f64).round() as usize;
    "█".repeat(eighths / 8) + PARTS[eighths % 8]
}

/// The charts that have any rows, on one scale.
pub fn side_by_side(charts: &[Chart]) -> String {
    let longest = charts.iter().flat_map(|it| &it.rows).map(|it| it.1).fold(0.0, f64::max);
    let drawn = charts.iter().filter(|it| !it.rows.is_empty());
    let columns: Vec<Vec<String>> = drawn.map(|it| it.lines(longest)).collect();
    let mut lines = vec![String::new(); columns.iter().map(Vec::len).max().unwrap_or(0)];
    for column in &columns {
        let width = column.iter().map(|it| it.chars().count()).max().unwrap_or(0) + 3;
        for (row, line) in lines.iter_mut().enumerate() {
            *line += &format!("{:width$}", column.get(row).map_or("", String::as_str));
        }
    }
    lines.iter().map(|it| it.trim_end()).collect::<Vec<_>>().join("\n")
}
