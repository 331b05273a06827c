//! A search's values, and how they did on fresh seeds.

use super::comparison::for_whom;
use super::figures::{Scale, effects};
use crate::lab::{Goal, Hit, SideEffect, Tune, Tuning};
use crate::text::Sheet;

pub fn describe(it: &Tuning, scenario: &str) -> String {
    let (check, verdict) = check(it);
    format!(
        "{}\n\n{}\n\n{}\n\n{check}\n\n{verdict}",
        heading(it, scenario),
        values(it),
        fresh_seeds(it)
    )
}

pub(crate) fn heading(it: &Tuning, scenario: &str) -> String {
    let Tuning { games, generations, search_seeds, .. } = it;
    let whom = for_whom(&it.subject);
    format!(
        "Tuned {scenario}{whom}: {games} games, with {generations} generations on seeds {search_seeds}."
    )
}

pub(crate) fn fresh_seeds(it: &Tuning) -> String {
    format!("On seeds {}, which the search never saw:", it.fresh_seeds)
}

pub(crate) fn values(it: &Tuning) -> Sheet {
    Sheet::new(
        ["key", "value"],
        &[1],
        it.values.iter().map(|(key, value)| [key.clone(), value.to_string()]),
    )
}

/// The check on fresh seeds, and its verdict.
pub(crate) fn check(it: &Tuning) -> (Sheet, String) {
    match &it.gain {
        Some(gain) => {
            let header = ["goal", "before", "tuned", "difference", "95% interval"];
            (effects(header, [gain]), gain_in_words(&it.goal, gain).to_owned())
        }
        None => (targets(&it.targets), targets_in_words(&it.targets)),
    }
}

fn targets(hits: &[Hit]) -> Sheet {
    let rows = hits.iter().map(|Hit { metric, target, reading, miss, .. }| {
        let scale = Scale::of(metric, reading.value.into_iter().chain(*target), None);
        let miss = miss.map(|it| format!("{:+.1}%", 100.0 * it)).unwrap_or_default();
        [
            metric.to_string(),
            scale.value(*target),
            scale.value(reading.value),
            scale.range(reading.interval),
            miss,
        ]
    });
    Sheet::new(["metric", "target", "tuned", "95% interval", "off by"], &[1, 2, 3, 4], rows)
}

fn targets_in_words(hits: &[Hit]) -> String {
    let tolerance = 100.0 * Tune::TOLERANCE;
    let may_be_luck = |it: &Hit| {
        it.reading
            .interval
            .zip(it.target)
            .is_some_and(|([low, high], target)| (low..=high).contains(&target))
    };
    let missed: Vec<_> = hits.iter().filter(|it| !it.met).collect();
    let advice = match missed.iter().all(|it| may_be_luck(it)) {
        true => "That may be the luck of the check; more --max-games would tell",
        false => "Try wider ranges, other keys or more --max-games",
    };
    match missed.len() {
        0 => format!("Every target is met within {tolerance}%."),
        count => format!("MISSED by over {tolerance}%: {count} of {}. {advice}.", hits.len()),
    }
}

fn gain_in_words(goal: &Goal, gain: &SideEffect) -> &'static str {
    match gain.effect.interval {
        Some([low, high]) if low > 0.0 || high < 0.0 => {
            match (low > 0.0) == matches!(goal, Goal::Maximize(_)) {
                true => "The tuned values do better than the scenario's own.",
                false => "The tuned values do WORSE than the scenario's own. Keep those.",
            }
        }
        _ => "The tuned values are not clearly better than the scenario's own.",
    }
}
