//! The games that hold a run's records, and the commands that show them.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use maud::html;

use super::Section;
use crate::lab::{Archive, Rows, WarRow, command_line};
use crate::text::counted;

/// What one game comes to in some respect.
#[derive(Clone, Copy)]
struct Mark<'a> {
    value: i64,
    war: Option<&'a WarRow>,
}

struct Contest {
    title: &'static str,
    unit: &'static str,
    /// 1 where the highest holds the record, and -1 where the lowest does.
    sign: i64,
    mark: fn(&Rows) -> Option<Mark<'_>>,
}

fn of_game<'a>(value: impl TryInto<i64>) -> Option<Mark<'a>> {
    Some(Mark { value: value.try_into().ok()?, war: None })
}

fn of_wars(rows: &Rows, value: impl Fn(&WarRow) -> i64) -> Option<Mark<'_>> {
    rows.wars.iter().map(|it| Mark { value: value(it), war: Some(it) }).max_by_key(|it| it.value)
}

fn feud(rows: &Rows) -> Option<Mark<'_>> {
    let mut wars: Vec<_> = rows
        .wars
        .iter()
        .map(|it| ((&it.attacker).min(&it.defender), (&it.attacker).max(&it.defender), it))
        .collect();
    wars.sort_by_key(|it| (it.0, it.1));
    let longest = wars.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).max_by_key(|it| it.len())?;
    Some(Mark { value: longest.len() as i64, war: Some(longest.last()?.2) })
}

fn lead(rows: &Rows) -> Option<Mark<'_>> {
    let best = |won: bool| rows.civs.iter().filter(|it| it.won == won).map(|it| it.score).max();
    of_game(best(true)?.saturating_sub(best(false)?))
}

const CONTESTS: [Contest; 11] = [
    Contest { title: "The most wars", unit: "war", sign: 1, mark: |it| of_game(it.game.wars) },
    Contest { title: "The fewest wars", unit: "war", sign: -1, mark: |it| of_game(it.game.wars) },
    Contest {
        title: "The most fighting",
        unit: "battle",
        sign: 1,
        mark: |it| of_game(it.game.battles),
    },
    Contest {
        title: "The most cities taken",
        unit: "capture",
        sign: 1,
        mark: |it| of_game(it.game.cities_captured),
    },
    Contest {
        title: "The most civs eliminated",
        unit: "civ",
        sign: 1,
        mark: |it| of_game(it.civs.iter().filter_map(|civ| civ.eliminated_turn).count()),
    },
    Contest {
        title: "The quickest victory",
        unit: "turn",
        sign: -1,
        mark: |it| of_game(it.game.turns),
    },
    Contest { title: "The winner's widest lead", unit: "point", sign: 1, mark: lead },
    Contest {
        title: "The longest war",
        unit: "turn",
        sign: 1,
        mark: |it| of_wars(it, |war| war.length),
    },
    Contest {
        title: "The largest tribute",
        unit: "point",
        sign: 1,
        mark: |it| of_wars(it, |war| war.tribute_value),
    },
    Contest {
        title: "The costliest war that won nothing",
        unit: "shield",
        sign: 1,
        mark: |it| of_wars(it, |war| war.attacker_production_lost * i64::from(war.fruitless)),
    },
    Contest { title: "The most wars between one pair", unit: "war", sign: 1, mark: feud },
];

struct Holder {
    /// Its variant and its seed.
    game: (u32, u64),
    value: i64,
    war: Option<WarRow>,
}

#[derive(Default)]
struct Standing {
    /// The games, and the sums of their marks and of the squares of those.
    sums: [f64; 3],
    holder: Option<Holder>,
}

impl Standing {
    fn mean(&self) -> f64 {
        self.sums[1] / self.sums[0]
    }

    /// The record's distance from the mean, in standard deviations. `None` if all games are alike.
    fn oddness(&self) -> Option<f64> {
        let spread = (self.sums[2] / self.sums[0] - self.mean().powi(2)).sqrt();
        Some((self.holder.as_ref()?.value as f64 - self.mean()).abs() / spread)
            .filter(|it| it.is_finite() && *it > 0.0)
    }
}

#[derive(Default)]
pub struct Oddities([Standing; CONTESTS.len()]);

impl Oddities {
    pub fn add(&mut self, variant: u32, rows: &Rows) {
        for (Standing { sums, holder }, contest) in self.0.iter_mut().zip(&CONTESTS) {
            let Some(Mark { value, war }) = (contest.mark)(rows) else { continue };
            *sums = std::array::from_fn(|it| sums[it] + (value as f64).powi(it as i32));
            if holder.as_ref().is_none_or(|it| {
                value.saturating_mul(contest.sign) > it.value.saturating_mul(contest.sign)
            }) {
                *holder =
                    Some(Holder { game: (variant, rows.game.seed), value, war: war.cloned() });
            }
        }
    }

    /// The oddest first, each game once.
    pub fn section(&self, archive: &Archive) -> Option<Section> {
        let records = self.0.iter().zip(&CONTESTS);
        let mut records: Vec<_> = records
            .filter_map(|(it, contest)| {
                Some((it.oddness()?, contest, it.holder.as_ref()?, it.mean()))
            })
            .collect();
        records.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut games = IndexMap::<_, Vec<_>>::new();
        records.into_iter().for_each(|(_, contest, holder, mean)| {
            games.entry(holder.game).or_default().push((contest, holder, mean))
        });
        let body = html! {
            div.grid { @for (&(variant, seed), records) in &games { article {
                h3 {
                    "Seed " (seed)
                    @if let Some(changes) = archive.variants.get(&variant) {
                        span.muted { " · variant " (variant) " " (changes.join(", ")) }
                    }
                }
                ul { @for (contest, holder, mean) in records { li {
                    b { (contest.title) } ": " (counted(holder.value, contest.unit))
                    @if let Some(war) = &holder.war { ", " (war.attacker) " against " (war.defender) }
                    span.muted { " (a game's mean is " (format!("{mean:.1}")) ")" }
                } } }
                @let wars = records.iter().filter_map(|it| it.1.war.as_ref());
                pre { (commands(archive, (variant, seed), wars)) }
            } } }
        };
        (!games.is_empty()).then_some(Section { title: "The oddest games", body })
    }
}

fn commands<'a>(
    archive: &Archive,
    (variant, seed): (u32, u64),
    wars: impl Iterator<Item = &'a WarRow>,
) -> String {
    let (name, option) = match archive.variants.is_empty() {
        true => (format!("seed-{seed}"), String::new()),
        false => (format!("seed-{seed}-{variant}"), format!(" --variant {variant}")),
    };
    let extract = command_line(&["replay", "extract", &archive.folder.to_string_lossy()], &[]);
    let wars: BTreeSet<u32> = wars.map(|it| it.war_id).collect();
    let explain: String =
        wars.iter().map(|it| format!("\ncasus explain {name}.casus --war {it}")).collect();
    format!(
        "{extract} --seed {seed}{option} --out {name}.casus\n\
         casus replay view {name}.casus --out {name}.html{explain}"
    )
}
