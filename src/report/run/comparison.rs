//! A comparison's verdict, and the course of its test.

use maud::{Markup, html};

use super::marks::table;
use super::plot::{Mark, Plot};
use super::{Panel, Section};
use crate::lab::{Comparison, Effect, Stage};
use crate::report::words::comparison::{for_whom, level, notes, outcome, side_effects, verdict};

pub fn panels() -> Vec<Panel> {
    vec![(1, "Baseline".to_owned()), (2, "Candidate".to_owned())]
}

pub fn sections(it: &Comparison, stages: &[Stage]) -> Vec<Section> {
    let found = html! {
        p { @for change in &it.changes { code { (change) } " " } (for_whom(&it.subject)) }
        p.verdict { (verdict(it)) }
        p { (outcome(it)) }
        (table(&side_effects(it)))
        p.muted { (notes(it).join(" ")) }
    };
    let course = html! { div.grid { (difference(it, stages)) (arms(it, stages)) } };
    vec![
        Section { title: "The verdict", body: found },
        Section { title: "The course of the test", body: course },
    ]
}

fn line(stages: &[Stage], value: fn(&Effect) -> Option<f64>) -> Mark {
    Mark::Line(stages.iter().filter_map(|it| Some((it.games as f64, value(&it.effect)?))).collect())
}

fn plot(it: &Comparison, title: String) -> Plot {
    Plot {
        title,
        x_title: "games played".to_owned(),
        is_share: it.metric.is_share(),
        ..Plot::default()
    }
}

fn difference(it: &Comparison, stages: &[Stage]) -> Markup {
    let band = stages.iter().filter_map(|it| Some((it.games as f64, it.effect.interval?)));
    let margin = it.judgement.margin;
    // The first intervals are far wider than the last, and would flatten it.
    let y_range = it.judgement.effect.interval.map(|[low, high]| {
        let room = 1.5 * (high - low);
        (low - room).min(-1.2 * margin)..(high + room).max(1.2 * margin)
    });
    let layers = vec![
        Mark::Band(band.collect()).named(level(it), 0),
        Mark::Level(0.0).named("no difference", 6),
        Mark::Level(margin).named("the margin", 3),
        Mark::Level(-margin).named("", 3),
        line(stages, |it| it.difference).named("candidate less baseline", 0),
    ];
    Plot { y_range, layers, ..plot(it, format!("The difference in {}", it.metric)) }.render()
}

fn arms(it: &Comparison, stages: &[Stage]) -> Markup {
    let steady = &stages[stages.iter().position(|it| it.effect.interval.is_some()).unwrap_or(0)..];
    let layers = vec![
        line(steady, |it| it.baseline).named("baseline", 6),
        line(steady, |it| it.candidate).named("candidate", 1),
    ];
    Plot { layers, ..plot(it, it.metric.to_string()) }.render()
}
