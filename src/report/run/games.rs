//! Who wins, who attacks whom, and how wars go, for each variant that is charted.

use indexmap::IndexMap;
use maud::{Markup, html};

use super::census::{Census, Leader, Tallies};
use super::marks::{Heat, HeatMap, interval_bars, table};
use super::plot::{Mark, Plot};
use super::{Panel, Section};
use crate::lab::{Archive, Report, WarShare};
use crate::report::page::COLOURS;
use crate::report::words::batch::{Rates, means, remarks, steps, win_rates};
use crate::text::counted;

/// Two leaders that met in fewer games than this show little.
const FEW_GAMES: u64 = 10;
const MOST_BINS: i64 = 40;
/// A histogram's last bar takes in this share of the longest wars, so that they do not squash the rest.
const TAIL: f64 = 0.005;

struct Charted {
    heading: Option<String>,
    report: Report,
    leaders: IndexMap<String, Leader>,
    lengths: Tallies,
    start_turns: Tallies,
}

pub fn sections(archive: &Archive, censuses: Vec<(Panel, Census)>) -> Vec<Section> {
    let close =
        |((number, role), Census { summary, leaders, lengths, start_turns }): (Panel, Census)| {
            let report = summary.report();
            let heading = archive.variants.get(&number).map(|changes| {
                let parts = [
                    role,
                    format!("variant {number}"),
                    changes.join(", "),
                    counted(report.games as i64, "game"),
                ];
                parts.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" · ")
            });
            Charted { heading, report, leaders, lengths, start_turns }
        };
    let panels: Vec<Charted> = censuses.into_iter().map(close).collect();
    let section = |title, chart: fn(&Charted) -> Markup| Section {
        title,
        body: html! {
            div.panels { @for it in &panels { div {
                @if let Some(heading) = &it.heading { h3 { (heading) } }
                div.grid { (chart(it)) }
            } } }
        },
    };
    vec![
        section("Who wins", wins),
        section("Who attacks whom", attacks),
        section("How wars go", wars),
        section("The average game", averages),
    ]
}

fn wins(it: &Charted) -> Markup {
    let bars = |Rates { title, entries, rows }: Rates| {
        let shares: Vec<_> =
            rows.into_iter().map(|it| (it.name, it.entries, it.estimate)).collect();
        interval_bars([title, entries, "wins"], &shares)
    };
    let mut groupings = win_rates(&it.report).into_iter().map(bars);
    html! { div.leaders { @if let Some(leaders) = groupings.next() { (leaders) } } div { @for it in groupings { (it) } } }
}

fn attacks(Charted { leaders, .. }: &Charted) -> Markup {
    let appetite = |place: usize| leaders[place].wars_declared as f64 / leaders[place].games as f64;
    let mut order: Vec<usize> = (0..leaders.len()).collect();
    order.sort_by(|&a, &b| appetite(b).total_cmp(&appetite(a)));
    let names: Vec<&String> = leaders.keys().collect();
    let cell = |own: usize, other: usize| {
        let met = leaders[own].toward.get(other).filter(|it| it.games > 0)?;
        let (value, games) =
            (met.attacks as f64 / met.games as f64, counted(met.games as i64, "game"));
        let note = format!(
            "{} declared on {} in {} of their {games}",
            names[own], names[other], met.attacks
        );
        Some(Heat {
            value,
            figure: format!("{:.0}%", 100.0 * value),
            note,
            is_faint: met.games < FEW_GAMES,
        })
    };
    let map = HeatMap {
        title: "Of the games that two leaders were both in, the share in which one declared on the other".to_owned(),
        axes: ["the attacker, with the wars that it declares in a game", "its target"].map(str::to_owned),
        faint: format!("under {FEW_GAMES} games"),
        rows: order.iter().map(|&it| format!("{} {:.1}", names[it], appetite(it))).collect(),
        columns: order.iter().map(|&it| names[it].clone()).collect(),
        cells: order.iter().map(|&own| order.iter().map(|&other| cell(own, other)).collect()).collect(),
    };
    map.render()
}

fn wars(Charted { report, lengths, start_turns, .. }: &Charted) -> Markup {
    if lengths.0.is_empty() {
        return html! { p { "No war was declared." } };
    }
    let bars = |title, shares: &IndexMap<String, WarShare>| {
        let shares = shares
            .iter()
            .filter(|(_, it)| it.wars > 0)
            .map(|(name, it)| (name.clone(), it.wars, it.estimate));
        interval_bars([title, "wars", "share"], &shares.collect::<Vec<_>>())
    };
    html! {
        div { (histogram(["Wars by length and ending", "turns"], lengths, &report.endings)) (bars("ending", &report.endings)) }
        div { (histogram(["Wars by first turn and cause", "turn"], start_turns, &report.causes)) (bars("cause", &report.causes)) }
    }
}

/// Stacked in the order of `kinds`, which also fixes their colours.
fn histogram(
    [title, x_title]: [&str; 2],
    tallies: &Tallies,
    kinds: &IndexMap<String, WarShare>,
) -> Markup {
    let mut counts: Vec<(i64, u64)> =
        tallies.0.values().flatten().map(|(&value, &count)| (value, count)).collect();
    counts.sort_unstable();
    let (least, most, total) =
        (counts[0].0.min(0), counts[counts.len() - 1].0, counts.iter().map(|it| it.1).sum::<u64>());
    let beyond = counts.iter().rev().scan(0, |sum, &(value, count)| {
        *sum += count;
        Some((value, *sum))
    });
    let usual = beyond
        .take_while(|&(_, sum)| sum as f64 <= TAIL * total as f64)
        .last()
        .map_or(most, |it| it.0);
    let last = if most / 2 > usual { usual } else { most };
    let steps = std::iter::successors(Some(1i64), |it| it.checked_mul(10))
        .flat_map(|it| [it, it.saturating_mul(2), it.saturating_mul(5)]);
    let width = steps.into_iter().find(|it| last / it - least / it < MOST_BINS).unwrap_or(i64::MAX);
    let bin = |value: i64| (value.min(last).div_euclid(width) - least.div_euclid(width)) as usize;
    let (mut tops, mut layers) = (vec![0; bin(last) + 1], Vec::new());
    for (colour, (name, counts)) in kinds
        .keys()
        .enumerate()
        .filter_map(|(place, it)| Some((place, tallies.0.get_key_value(it)?)))
    {
        let bottoms = tops.clone();
        counts.iter().for_each(|(&value, count)| tops[bin(value)] += count);
        let edge = |bin: usize| (bin as f64 + least.div_euclid(width) as f64) * width as f64;
        let boxes = (0..tops.len())
            .filter(|&it| tops[it] > bottoms[it])
            .map(|it| [(edge(it), tops[it] as f64), (edge(it + 1), bottoms[it] as f64)]);
        layers.push(Mark::Boxes(boxes.collect()).named(name, colour % COLOURS.len()));
    }
    let tallest = tops.into_iter().max().unwrap_or(1) as f64;
    let x_title = if last < most {
        format!("{x_title}; the last bar holds all up to {most}")
    } else {
        x_title.to_owned()
    };
    Plot {
        title: title.to_owned(),
        x_title,
        y_range: Some(0.0..(1.05 * tallest).max(5.0)),
        layers,
        ..Plot::default()
    }
    .render()
}

fn averages(Charted { report, .. }: &Charted) -> Markup {
    let mut means = means(report);
    let mut values = report.means.values();
    means.rows.retain(|_| values.next().is_some_and(|&it| it > 0.0));
    html! {
        (table(&means))
        div {
            ul { @for line in remarks(report) { li { (line) } } }
            @if let Some(steps) = steps(report) { (table(&steps)) }
        }
    }
}
