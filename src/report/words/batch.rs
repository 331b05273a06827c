//! A batch's report as text.

use crate::lab::{
    Estimate, GroupRate, LONG_WAR, PaceReport, RELAPSE_TURNS, RICHEST_START, Report, WarShare,
    WinRate,
};
use crate::text::{Sheet, table};

pub fn describe(report: &Report) -> String {
    let rates = win_rates(report).into_iter().map(|Rates { title, entries, rows }| {
        let rows = rows.into_iter().map(|it| {
            let [share, interval] = percentages(it.estimate);
            [it.name, it.entries.to_string(), it.wins.to_string(), share, interval]
        });
        table([title, entries, "wins", "win rate", "95% interval"], &[1, 2, 3, 4], rows)
    });
    let sections = [
        war_shares("cause of war", report.causes.iter().filter(|(_, it)| it.wars > 0)),
        war_shares("war ending", report.endings.iter()).or(Some("No war was declared.".to_owned())),
        attacks(report),
        steps(report).map(|it| it.to_string()),
        Some(means(report).to_string()),
        Some(remarks(report).join("\n")),
    ];
    rates.chain(sections.into_iter().flatten()).collect::<Vec<_>>().join("\n\n")
}

pub(crate) fn percentages(Estimate { share, interval: [low, high] }: Estimate) -> [String; 2] {
    [format!("{:.1}%", 100.0 * share), format!("{:.1} to {:.1}%", 100.0 * low, 100.0 * high)]
}

/// The wins of the civs, grouped in one way.
pub(crate) struct Rates {
    pub title: &'static str,
    /// What was counted: games or civs.
    pub entries: &'static str,
    pub rows: Vec<Rate>,
}

pub(crate) struct Rate {
    pub name: String,
    pub entries: u64,
    pub wins: u64,
    pub estimate: Estimate,
}

/// A grouping is left out where every civ is in the same group.
pub(crate) fn win_rates(report: &Report) -> Vec<Rates> {
    fn of_games<'a>(
        title: &'static str,
        rates: impl IntoIterator<Item = (impl ToString, &'a WinRate)>,
    ) -> Rates {
        let rows = rates.into_iter().map(|(name, it)| Rate {
            name: name.to_string(),
            entries: it.games,
            wins: it.wins,
            estimate: it.estimate,
        });
        Rates { title, entries: "games", rows: rows.collect() }
    }
    fn of_civs<'a>(
        title: &'static str,
        rates: impl IntoIterator<Item = (impl ToString, &'a GroupRate)>,
    ) -> Rates {
        let rows = rates.into_iter().map(|(name, it)| Rate {
            name: name.to_string(),
            entries: it.civs,
            wins: it.wins,
            estimate: it.estimate,
        });
        Rates { title, entries: "civs", rows: rows.collect() }
    }
    let starts = report.start_specials.iter().map(|(&count, it)| {
        (format!("{count}{}", if count == RICHEST_START { " or more" } else { "" }), it)
    });
    let all = [
        of_games("leader", &report.leaders),
        of_games("seat", &report.seats),
        of_civs("strategy", &report.strategies),
        of_civs("difficulty", &report.difficulties),
        of_civs("peace policy", &report.peace_policies),
        of_civs("specials at the start", starts),
    ];
    all.into_iter().filter(|it| it.rows.len() > 1).collect()
}

fn war_shares<'a>(
    title: &str,
    shares: impl Iterator<Item = (&'a String, &'a WarShare)>,
) -> Option<String> {
    let mut rows = shares.peekable();
    rows.peek()?;
    let rows = rows.map(|(name, it)| {
        let [share, interval] = percentages(it.estimate);
        [name.clone(), it.wars.to_string(), share, interval]
    });
    Some(table([title, "wars", "share", "95% interval"], &[1, 2, 3], rows))
}

fn attacks(report: &Report) -> Option<String> {
    const LISTED: usize = 12;
    let rows = report.attacks.iter().take(LISTED).map(|it| {
        let [share, interval] = percentages(it.estimate);
        [it.attacker.clone(), it.defender.clone(), it.games.to_string(), share, interval]
    });
    (!report.attacks.is_empty()).then(|| {
        table(["leader", "declares on", "games", "share", "95% interval"], &[2, 3, 4], rows)
    })
}

pub(crate) fn steps(report: &Report) -> Option<Sheet> {
    let rows = report.script_steps.iter().map(|(step, it)| {
        let reasons: Vec<_> =
            it.failed.iter().map(|(why, games)| format!("{why} {games}")).collect();
        let [done, short, failed] =
            [it.done, it.short, it.failed.values().sum()].map(|it| it.to_string());
        [format!("{step} {}", it.action), done, short, failed, reasons.join(", ")]
    });
    (!report.script_steps.is_empty())
        .then(|| Sheet::new(["scripted step", "done", "short", "failed", "why"], &[1, 2, 3], rows))
}

fn pace(pace: &PaceReport) -> Vec<String> {
    let Some((first, [low, median, high])) = pace.first_war_turn.zip(pace.war_length_quartiles)
    else {
        return Vec::new();
    };
    let longest = pace
        .longest_wars
        .iter()
        .map(|it| format!("{} turns (seed {}, war {})", it.length, it.seed, it.war_id));
    let mut lines = vec![
        format!("The first war comes on turn {first:.0} on average."),
        format!("The median war lasts {median} turns, with quartiles of {low} and {high}."),
        format!("The longest: {}.", longest.collect::<Vec<_>>().join(", ")),
    ];
    let shares = [
        (format!("Wars of over {LONG_WAR} turns"), pace.long_wars),
        ("Wars declared on a civ already at war".to_owned(), pace.wars_on_a_civ_at_war),
        (
            format!("Peaces after which the two fought again within {RELAPSE_TURNS} turns"),
            pace.peaces_that_relapsed,
        ),
    ];
    for (name, share) in shares {
        lines.extend(
            share
                .map(percentages)
                .map(|[share, interval]| format!("{name}: {share} ({interval}).")),
        );
    }
    let pairs = pace
        .first_oscillations
        .iter()
        .map(|it| format!("; {} in seed {}", it.leaders.join(" and "), it.seed));
    lines.push(format!(
        "Pairs that fought three or more wars that took nothing: {}{}.",
        pace.oscillating_pairs,
        pairs.collect::<String>()
    ));
    lines
}

pub(crate) fn means(report: &Report) -> Sheet {
    let rows = report.means.iter().map(|(name, mean)| {
        let interval = report.mean_intervals.get(name);
        let interval = interval
            .map_or("too few games".to_owned(), |[low, high]| format!("{low:.1} to {high:.1}"));
        [name.replace('_', " "), format!("{mean:.1}"), interval]
    });
    Sheet::new(["for each game", "mean", "95% interval"], &[1, 2], rows)
}

pub(crate) fn remarks(report: &Report) -> Vec<String> {
    let victories = report.victories.iter().map(|(victory, games)| format!("{games} by {victory}"));
    let mut lines = vec![format!("Victories: {}.", victories.collect::<Vec<_>>().join(", "))];
    lines.extend(pace(&report.pace));
    if let Some([share, interval]) = report.wars_with_a_battle.map(percentages) {
        lines.push(format!("Wars that ended and saw a battle: {share} ({interval})."));
        lines.push(format!("Tributes that included a city: {}.", report.tributes_with_a_city));
    }
    if let Some(Estimate { share, interval: [low, high] }) = report.city_turns_in_disorder {
        let [share, low, high] = [share, low, high].map(|it| 100.0 * it);
        lines.push(format!("City-turns in disorder: {share:.3}% ({low:.3} to {high:.3}%)."));
    }
    lines
}
