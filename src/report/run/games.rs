//! Who wins, who attacks whom, and how wars go, for each variant that is charted.

use indexmap::IndexMap;
use maud::{Markup, html};

use super::census::{Census, Leader};
use super::histogram::{Tallies, histogram};
use super::marks::{Heat, HeatMap, interval_bars, table};
use super::{Panel, Section};
use crate::lab::{Archive, Report, WarShare};
use crate::report::words::batch::{Rates, means, remarks, steps, win_rates};
use crate::text::counted;

/// Two leaders that met in fewer games than this show little.
const FEW_GAMES: u64 = 10;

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
    html! {
        div.leaders { @if let Some(leaders) = groupings.next() { (leaders) } }
        div { @for it in groupings { (it) } }
    }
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
        title: "The share of their games together in which one declared on the other".to_owned(),
        axes: ["the attacker, and its declarations a game", "its target"].map(str::to_owned),
        faint: format!("under {FEW_GAMES} games"),
        rows: order.iter().map(|&it| format!("{} {:.1}", names[it], appetite(it))).collect(),
        columns: order.iter().map(|&it| names[it].clone()).collect(),
        cells: order
            .iter()
            .map(|&own| order.iter().map(|&other| cell(own, other)).collect())
            .collect(),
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
        div {
            (histogram(["Wars by length and ending", "turns"], lengths, report.endings.keys()))
            (bars("ending", &report.endings))
        }
        div {
            (histogram(["Wars by first turn and cause", "turn"], start_turns, report.causes.keys()))
            (bars("cause", &report.causes))
        }
    }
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
