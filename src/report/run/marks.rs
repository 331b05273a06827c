//! Tables, and the charts that are tables too: interval bars and heat maps.

use maud::{Markup, html};

use crate::lab::Estimate;
use crate::report::page::css_colour;
use crate::report::words::batch::percentages;
use crate::text::Sheet;

/// A heat map with more columns than this has no room for figures.
const ROOMY: usize = 16;
/// And one with more than this takes the page's whole width.
const NARROW: usize = 8;

pub fn table(sheet: &Sheet) -> Markup {
    let is_right = |column: usize| sheet.right.contains(&column);
    html! {
        div.scroll { table.sheet {
            thead { tr { @for (column, it) in sheet.header.iter().enumerate() {
                th.number[is_right(column)] { (it) }
            } } }
            tbody { @for row in &sheet.rows {
                tr { @for (column, it) in row.iter().enumerate() { td.number[is_right(column)] { (it) } } }
            } }
        } }
    }
}

/// Each share has its name, and the count that it is out of or comes to.
pub fn interval_bars(
    [title, counted, measure]: [&str; 3],
    shares: &[(String, u64, Estimate)],
) -> Markup {
    let widest = shares.iter().map(|it| it.2.interval[1]).fold(0.01, f64::max);
    let along = |share: f64| format!("{:.1}%", 100.0 * share / widest);
    html! {
        table.bars {
            thead { tr {
                th { (title) } th.number { (counted) } th.number { (measure) }
                th {} th.number { "95% interval" }
            } }
            tbody { @for (name, count, estimate @ Estimate { share, interval: [low, high] }) in shares {
                @let [figure, interval] = percentages(*estimate);
                tr {
                    td { (name) }
                    td.number.muted { (count) }
                    td.number { (figure) }
                    td.track { div {
                        b style={ "width:" (along(*share)) } {}
                        i style={ "left:" (along(*low)) ";width:" (along(high - low)) } {}
                    } }
                    td.number.muted { (interval) }
                }
            } }
        }
    }
}

pub struct HeatMap {
    pub title: String,
    /// What the rows are, and the columns.
    pub axes: [String; 2],
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// What makes a cell faint.
    pub faint: String,
    /// Row by row.
    pub cells: Vec<Vec<Option<Heat>>>,
}

#[derive(Clone)]
pub struct Heat {
    pub value: f64,
    pub figure: String,
    pub note: String,
    /// It rests on little. It is drawn small, and sets the scale only if all do.
    pub is_faint: bool,
}

/// From pale to dark, so that it reads without any sense of hue.
fn shade(share: f64) -> String {
    const STOPS: [[f64; 3]; 3] =
        [[247.0, 247.0, 232.0], [104.0, 176.0, 200.0], [12.0, 44.0, 104.0]];
    let (place, along) = if share < 0.5 { (0, 2.0 * share) } else { (1, 2.0 * share - 1.0) };
    css_colour(std::array::from_fn(|it| {
        (STOPS[place][it] + along * (STOPS[place + 1][it] - STOPS[place][it])) as u8
    }))
}

impl HeatMap {
    pub fn render(&self) -> Markup {
        let all = || self.cells.iter().flatten().flatten();
        let are_all_faint = all().all(|it| it.is_faint);
        let cells = || all().filter(|it| are_all_faint || !it.is_faint);
        let by_value = |a: &&Heat, b: &&Heat| a.value.total_cmp(&b.value);
        let Some((least, most)) = cells().min_by(by_value).zip(cells().max_by(by_value)) else {
            return html! {};
        };
        let span = (most.value - least.value).max(f64::MIN_POSITIVE);
        let share = |it: &Heat| ((it.value - least.value) / span).clamp(0.0, 1.0);
        let is_dense = self.columns.len() > ROOMY;
        let ramp =
            format!("background:linear-gradient(90deg,{})", [0.0, 0.5, 1.0].map(shade).join(","));
        html! {
            figure.wide[self.columns.len() > NARROW] {
                figcaption { (self.title) }
                div.legend {
                    span { "rows: " (self.axes[0]) } span { "columns: " (self.axes[1]) }
                    span { (least.figure) i.ramp style=(ramp) {} (most.figure) }
                    @if all().any(|it| it.is_faint) { span { "small: " (self.faint) } }
                }
                div.scroll { table.heat.dense[is_dense] {
                    thead { tr { td {} @for it in &self.columns { th scope="col" { span { (it) } } } } }
                    tbody { @for (name, row) in self.rows.iter().zip(&self.cells) { tr {
                        th scope="row" { (name) }
                        @for cell in row { @match cell {
                            Some(it) => td.dark[share(it) > 0.62].faint[it.is_faint]
                                style={ "background:" (shade(share(it))) } title=(it.note) {
                                @if !is_dense { (it.figure) }
                            },
                            None => td {},
                        } }
                    } } }
                } }
            }
        }
    }
}
