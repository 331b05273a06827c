//! A batch's report as text.

use casus::lab::{Estimate, GroupRate, RICHEST_START, Report, WinRate};

use super::output::table;

pub fn describe(report: &Report) -> String {
    let starts = report.start_specials.iter().map(|(&count, it)| {
        (format!("{count}{}", if count == RICHEST_START { " or more" } else { "" }), it)
    });
    let sections = [
        Some(win_rates("leader", &report.leaders)),
        Some(win_rates("seat", &report.seats)),
        group_rates("strategy", &report.strategies),
        group_rates("difficulty", &report.difficulties),
        group_rates("specials at the start", starts),
        Some(endings(report)),
        Some(means(report)),
        Some(remarks(report)),
    ];
    sections.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}

fn percentages(Estimate { share, interval: [low, high] }: Estimate) -> [String; 2] {
    [format!("{:.1}%", 100.0 * share), format!("{:.1} to {:.1}%", 100.0 * low, 100.0 * high)]
}

fn rate_row(name: impl ToString, entries: u64, wins: u64, estimate: Estimate) -> [String; 5] {
    let [share, interval] = percentages(estimate);
    [name.to_string(), entries.to_string(), wins.to_string(), share, interval]
}

fn win_rates<'a>(
    title: &str,
    rates: impl IntoIterator<Item = (impl ToString, &'a WinRate)>,
) -> String {
    let rows = rates.into_iter().map(|(name, it)| rate_row(name, it.games, it.wins, it.estimate));
    table([title, "games", "wins", "win rate", "95% interval"], &[1, 2, 3, 4], rows)
}

/// Nothing where every civ is in the same group.
fn group_rates<'a>(
    title: &str,
    rates: impl IntoIterator<Item = (impl ToString, &'a GroupRate)>,
) -> Option<String> {
    let rows = rates.into_iter().map(|(name, it)| rate_row(name, it.civs, it.wins, it.estimate));
    let (rows, header): (Vec<_>, _) =
        (rows.collect(), [title, "civs", "wins", "win rate", "95% interval"]);
    (rows.len() > 1).then(|| table(header, &[1, 2, 3, 4], rows.into_iter()))
}

fn endings(report: &Report) -> String {
    if report.endings.is_empty() {
        return "No war was declared.".to_owned();
    }
    let rows = report.endings.iter().map(|(ending, it)| {
        let [share, interval] = percentages(it.estimate);
        [ending.clone(), it.wars.to_string(), share, interval]
    });
    table(["war ending", "wars", "share", "95% interval"], &[1, 2, 3], rows)
}

fn means(report: &Report) -> String {
    let rows = report.means.iter().map(|(name, mean)| {
        let interval = report.mean_intervals.get(name);
        let interval = interval
            .map_or("too few games".to_owned(), |[low, high]| format!("{low:.1} to {high:.1}"));
        [name.replace('_', " "), format!("{mean:.1}"), interval]
    });
    table(["for each game", "mean", "95% interval"], &[1, 2], rows)
}

fn remarks(report: &Report) -> String {
    let victories = report.victories.iter().map(|(victory, games)| format!("{games} by {victory}"));
    let mut lines = vec![format!("Victories: {}.", victories.collect::<Vec<_>>().join(", "))];
    if let Some([share, interval]) = report.wars_with_a_battle.map(percentages) {
        lines.push(format!("Wars that ended and saw a battle: {share} ({interval})."));
        lines.push(format!("Tributes that included a city: {}.", report.tributes_with_a_city));
    }
    if let Some(Estimate { share, interval: [low, high] }) = report.city_turns_in_disorder {
        let [share, low, high] = [share, low, high].map(|it| 100.0 * it);
        lines.push(format!("City-turns in disorder: {share:.3}% ({low:.3} to {high:.3}%)."));
    }
    lines.join("\n")
}
