//! Each war for the viewer: its words, and the lines of its charts.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use serde_json::{Value as Json, json};

use crate::event::{Event, Figures};
use crate::explain::WarReport;
use crate::ids::WarId;
use crate::model::peace::PolicyName;
use crate::replay::Log;
use crate::text::{counted, word};

/// How a war stood in one turn's talks.
struct Reading<'a> {
    turn: i32,
    scores: [i64; 2],
    figures: &'a [Figures; 2],
}

pub fn of(log: &Log) -> Json {
    let mut readings = BTreeMap::<WarId, Vec<Reading>>::new();
    for (turn, event) in log.events() {
        if let Event::WarScore { war_id, scores, figures } = event {
            readings.entry(*war_id).or_default().push(Reading { turn, scores: *scores, figures });
        }
    }
    let war = |report: WarReport| {
        let it = report.declared;
        let origins = report.origins.iter().map(|&it| {
            let terms = match it.event {
                Event::WarPlotted(plot) => Some(plot.attitude_terms),
                Event::Bribe(hiring) | Event::WarPlea(hiring) => Some(hiring.attitude_terms),
                _ => None,
            };
            let terms: Vec<_> =
                terms.iter().flat_map(|it| it.terms()).filter(|it| it.1 != 0).collect();
            json!({ "turn": it.turn, "lines": report.tell(it), "terms": terms })
        });
        let spans = report.spans.iter().map(|it| (it.first_turn, report.tell_span(it)));
        let points = report.turning_points.iter().map(|&it| (it.turn, report.tell(it)));
        let mut course: Vec<_> = points.chain(spans).collect();
        course.sort_by_key(|it| it.0);
        let course =
            course.into_iter().map(|(turn, lines)| json!({ "turn": turn, "lines": lines }));
        let (turns, battles) =
            (counted(report.length, "turn"), counted(report.battles as i64, "battle"));
        json!({
            "id": it.war_id,
            "civs": [it.civ.0, it.target.0],
            "start": it.start_turn,
            "end": report.end_turn,
            "ending": word(report.end.ending).replace('_', " "),
            "facts": format!("{}, {turns}, {battles}", word(it.kind)),
            "summary": report.summary(),
            "origins": origins.collect::<Json>(),
            "course": course.collect::<Json>(),
            "terms": [{ "turn": report.end_turn, "lines": report.tell_end() }],
            "charts": charts(log, &report, &readings.remove(&it.war_id).unwrap_or_default()),
        })
    };
    WarReport::all(log).into_iter().map(war).collect()
}

/// One for each side, with the numbers that its policy goes by. The scores have their own where
/// neither side goes by those.
fn charts(log: &Log, report: &WarReport, readings: &[Reading]) -> Vec<Json> {
    let Some(first) = readings.first() else { return Vec::new() };
    let sides = &report.end.sides;
    let score = |side: usize, role: &str| {
        let (civ, values) = (sides[side].civ, readings.iter().map(|it| it.scores[side]));
        json!({ "name": log.names.civ(civ), "civ": civ.0, "role": role, "values": values.collect::<Json>() })
    };
    let chart = |title: String, lines: Vec<Json>| json!({ "title": title, "first": first.turn, "lines": lines });
    let of_side = |side: usize| {
        let names: IndexSet<_> = readings.iter().flat_map(|it| it.figures[side].keys()).collect();
        // It is a width around the thresholds, and not one itself.
        let figures = names.into_iter().filter(|it| *it != "hysteresis").map(|name| {
            let values: Json =
                readings.iter().map(|it| it.figures[side].get(name).copied()).collect();
            json!({ "name": name.replace('_', " "), "role": "figure", "values": values })
        });
        let name = log.names.civ(sides[side].civ);
        match sides[side].policy {
            PolicyName::WarScore => {
                let scores = [score(1 - side, "other"), score(side, "own")];
                chart(format!("{name}'s war score and thresholds"), figures.chain(scores).collect())
            }
            policy => chart(format!("{name}, by the policy {}", word(policy)), figures.collect()),
        }
    };
    let go_by_score = sides.iter().any(|it| it.policy == PolicyName::WarScore);
    let scores = (!go_by_score)
        .then(|| chart("War scores".to_owned(), vec![score(0, "own"), score(1, "own")]));
    scores.into_iter().chain([0, 1].map(of_side)).collect()
}
