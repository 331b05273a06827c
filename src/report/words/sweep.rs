//! A sweep's sets, and which parameters matter.

use serde_json::Value as Json;

use super::figures::Scale;
use crate::lab::{Metric, Reading, Record, Survey};
use crate::text::{Sheet, counted, word};

const LISTED_SETS: usize = 40;

pub fn describe(survey: &Survey) -> String {
    let more = survey.table.len().checked_sub(LISTED_SETS).filter(|&it| it > 0);
    let more =
        more.map(|it| format!(" --json and --out give the other {}.", counted(it as i64, "set")));
    let sets = format!(
        "{}\n\nThe intervals are at 95%.{}",
        sets(survey, LISTED_SETS),
        more.unwrap_or_default()
    );
    let rankings = survey.metrics.iter().filter_map(|it| Some(ranking(survey, it)?.to_string()));
    [sets].into_iter().chain(rankings).collect::<Vec<_>>().join("\n\n")
}

pub(crate) fn reading(set: &Record, metric: &Metric) -> Reading {
    let [value, low, high] =
        ["", " low", " high"].map(|it| set.get(&format!("{metric}{it}"))?.as_f64());
    Reading { value, interval: low.zip(high).map(Into::into) }
}

/// Empty where the set leaves the scenario's value.
pub(crate) fn label(set: &Record, key: &str) -> String {
    match set.get(key) {
        None | Some(Json::Null) => String::new(),
        Some(Json::String(text)) => text.replace(char::is_control, " "),
        Some(other) => other.to_string(),
    }
}

pub(crate) fn scale(survey: &Survey, metric: &Metric) -> Scale {
    Scale::of(metric, survey.table.iter().filter_map(|it| reading(it, metric).value), None)
}

pub(crate) fn sets(survey @ Survey { keys, metrics, table, .. }: &Survey, most: usize) -> Sheet {
    let named = table.iter().any(|it| it.contains_key("name")).then(|| "name".to_owned());
    let labels: Vec<String> = named.into_iter().chain(keys.iter().cloned()).collect();
    let scales: Vec<_> = metrics.iter().map(|it| scale(survey, it)).collect();
    let row = |set: &Record| {
        let readings =
            metrics.iter().zip(&scales).map(|(it, scale)| scale.reading(reading(set, it)));
        labels.iter().map(|it| label(set, it)).chain(readings).collect()
    };
    let header: Vec<_> =
        labels.iter().cloned().chain(metrics.iter().map(Metric::to_string)).collect();
    let right = (labels.len() - keys.len()..header.len()).collect();
    Sheet { header, right, rows: table.iter().take(most).map(row).collect() }
}

pub(crate) fn ranking(survey: &Survey, metric: &Metric) -> Option<Sheet> {
    let (mut influences, scale) =
        (survey.ranking.iter().filter(|it| it.metric == *metric).peekable(), scale(survey, metric));
    influences.peek()?;
    let rows = influences.map(|it| {
        let effect = match (it.share, it.trend) {
            (None, _) => "these sets cannot tell it from the others".to_owned(),
            _ if !it.clear => "not clear of the noise".to_owned(),
            (_, Some(trend)) => word(trend),
            (_, None) => "differs".to_owned(),
        };
        let share = it.share.map(|it| format!("{:.0}%", 100.0 * it)).unwrap_or_default();
        [it.key.clone(), share, it.swing.map(|it| scale.gap(it)).unwrap_or_default(), effect]
    });
    let title = format!("what moves {metric}");
    Some(Sheet::new([&title, "of its variance", "swing", "the metric"], &[1, 2], rows))
}
