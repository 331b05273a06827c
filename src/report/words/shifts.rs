//! How a fork's outcomes differ from the game's.

use super::comparison::unchanged;
use super::figures::Scale;
use crate::lab::{Forked, GameRow, LeaderShift, Shift, Shifts};
use crate::text::{Sheet, table};

fn scale(shift: &Shift) -> Scale {
    let values = [shift.original, shift.unchanged.value, shift.changed.and_then(|it| it.value)];
    Scale::of(&shift.metric, values.into_iter().flatten(), None)
}

/// One fork beside the replay.
pub fn describe_one(Forked { rows, original, parts_on, shifts, .. }: &Forked) -> String {
    let Some(turn) = parts_on else {
        return "Every turn ends in the same state as in the replay.".to_owned();
    };
    if shifts.unchanged_games == Some(1.0) {
        return format!(
            "Its state parts from the replay's on turn {turn}, but it comes to the very same results."
        );
    }
    let result =
        |it: &GameRow| format!("{} wins by {} on turn {}", it.winner, it.victory, it.turns);
    let row = |name: String, shift: &Shift| {
        let (scale, changed) = (scale(shift), shift.changed.and_then(|it| it.value));
        [
            name,
            scale.value(shift.original),
            scale.value(changed),
            shift.difference.map(|it| scale.signed(it)).unwrap_or_default(),
        ]
    };
    let scores = shifts.leaders.iter().map(|it| row(it.leader.clone(), &it.score));
    let metrics = shifts.metrics.iter().map(|it| row(it.metric.to_string(), it));
    format!(
        "It parts from the replay on turn {turn}. There {}, and here {}.\n\n{}\n\n{}",
        result(original),
        result(&rows.game),
        table(["final score", "replay", "fork", "difference"], &[1, 2, 3], scores),
        table(["whole game", "replay", "fork", "difference"], &[1, 2, 3], metrics),
    )
}

/// Many futures beside the replay.
pub fn describe_many(it: &Shifts) -> String {
    let by_leader = |title, pick: fn(&LeaderShift) -> &Shift| {
        sheet(title, it, it.leaders.iter().map(|it| (it.leader.clone(), pick(it))))
    };
    let mut wins = by_leader("wins", |it| &it.wins);
    wins.right.push(wins.header.len());
    wins.header.push("a seed that it wins".to_owned());
    for (row, leader) in wins.rows.iter_mut().zip(&it.leaders) {
        row[1] = if leader.wins.original == Some(1.0) { "won" } else { "" }.to_owned();
        row.push(leader.winning_seed.map(|it| it.to_string()).unwrap_or_default());
    }
    let metrics = sheet("whole game", it, it.metrics.iter().map(|it| (it.metric.to_string(), it)));
    let tables = [wins, by_leader("final score", |it| &it.score), metrics].map(|it| it.to_string());
    tables.into_iter().chain(unchanged(it.unchanged_games)).collect::<Vec<_>>().join("\n\n")
}

fn sheet<'a>(
    title: &str,
    all: &Shifts,
    shifts: impl Iterator<Item = (String, &'a Shift)>,
) -> Sheet {
    let row = |(name, it): (String, &Shift)| {
        let scale = scale(it);
        let rest = match it.changed {
            Some(changed) => vec![
                scale.value(changed.value),
                it.difference.map(|it| scale.signed(it)).unwrap_or_default(),
                scale.signed_range(it.interval),
            ],
            None => vec![scale.range(it.unchanged.interval)],
        };
        [vec![name, scale.value(it.original), scale.value(it.unchanged.value)], rest].concat()
    };
    let columns: &[&str] =
        if all.changes.is_empty() { &["futures"] } else { &["unchanged", "changed", "difference"] };
    let header: Vec<_> = [&[title, "replay"], columns, &["95% interval"]]
        .concat()
        .into_iter()
        .map(str::to_owned)
        .collect();
    Sheet { right: (1..header.len()).collect(), header, rows: shifts.map(row).collect() }
}
