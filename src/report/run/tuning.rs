//! A search's result, and the points that it tried on the way.

use maud::html;

use super::marks::table;
use super::plot::{Mark, Plot};
use super::{Panel, Section};
use crate::lab::{Archive, LabError, Record, Subject, Tuning};
use crate::report::words::tuning::{check, fresh_seeds, heading, values};

/// The check comes last: any baseline, and then the tuned values once for each way of giving them.
pub fn panels(archive: &Archive, it: &Tuning) -> Vec<Panel> {
    let seats =
        archive.manifest.config["civs"]["count"].as_u64().filter(|_| it.subject == Subject::One);
    let last = archive.last_variant();
    let before = last.saturating_sub(seats.unwrap_or(1) as u32);
    let baseline = it.gain.as_ref().map(|_| (before, "Before".to_owned()));
    baseline.into_iter().chain([(before + 1, "Tuned".to_owned())]).collect()
}

pub fn sections(archive: &Archive, it: &Tuning) -> Result<Vec<Section>, LabError> {
    let (sheet, verdict) = check(it);
    let found = html! {
        p.verdict { (verdict) }
        p { (heading(it, &archive.manifest.scenario)) }
        (table(&values(it)))
        p { (fresh_seeds(it)) }
        (table(&sheet))
    };
    let points = archive.search()?;
    let stages: Vec<_> = points
        .chunk_by(|a, b| ["stage", "number"].iter().all(|&it| a.get(it) == b.get(it)))
        .collect();
    let metrics = it.goal.metrics().into_iter().enumerate().map(|(place, metric)| {
        let target = it.targets.get(place).and_then(|it| it.target).map(|it| ("target", it));
        Plot { is_share: metric.is_share(), ..course(&stages, &metric.to_string(), target) }
    });
    let keys = it
        .values
        .iter()
        .map(|(key, value)| course(&stages, key, value.as_f64().map(|it| ("tuned", it))));
    let charts = html! {
        div.grid { @for plot in metrics { (plot.render()) } }
        h3 { "The values tried" }
        div.grid { @for plot in keys { (plot.render()) } }
    };
    Ok(vec![
        Section { title: "The result", body: found },
        Section { title: "The course of the search", body: charts },
    ])
}

fn course(stages: &[&[Record]], column: &str, level: Option<(&str, f64)>) -> Plot {
    let (mut dots, mut means) = (Vec::new(), Vec::new());
    for (x, points) in (1..).map(f64::from).zip(stages) {
        let values: Vec<f64> = points.iter().filter_map(|it| it.get(column)?.as_f64()).collect();
        dots.extend(values.iter().map(|&y| (x, y)));
        means.extend(
            (!values.is_empty()).then(|| (x, values.iter().sum::<f64>() / values.len() as f64)),
        );
    }
    let layers =
        [Mark::Dots(dots).named("a point tried", 4), Mark::Line(means).named("their mean", 0)];
    let level = level.map(|(name, y)| Mark::Level(y).named(name, 3));
    let x_title = "generation, and then any rounds of aiming".to_owned();
    Plot {
        title: column.to_owned(),
        x_title,
        layers: layers.into_iter().chain(level).collect(),
        ..Plot::default()
    }
}
