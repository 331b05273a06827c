//! The report of a batch, a sweep, a comparison or a search.

mod census;
mod comparison;
mod games;
mod histogram;
mod marks;
mod oddities;
mod plot;
mod sweep;
mod tuning;

use std::collections::BTreeMap;

use census::Census;
use maud::{Markup, html};
use oddities::Oddities;
use serde::de::IgnoredAny;

use super::page::page;
use crate::lab::{Archive, Command, Course, Failed, Findings, LabError, Rows, refusal};
use crate::text::{counted, word};

/// The most variants whose wins and wars are charted side by side.
const MAX_PANELS: usize = 8;

struct Section {
    title: &'static str,
    body: Markup,
}

/// A variant's number, and what it is to the run.
type Panel = (u32, String);

/// What every kind of run reports of its games.
struct Games {
    count: u64,
    censuses: Vec<(Panel, Census)>,
    oddities: Oddities,
}

/// The page for a finished run. It charts the wins and wars of `variants`, or else of those that
/// say most: a comparison's two arms, a search's result, or a sweep's extremes.
pub fn of_run(archive: &Archive, variants: &[u32]) -> Result<String, LabError> {
    let read = |usual: Vec<Panel>, also: &mut (dyn FnMut(&Rows) + Send)| {
        Games::read(archive, chosen(archive, variants, usual)?, also)
    };
    let (mut sections, games) = match archive.manifest.command {
        Command::Batch => (Vec::new(), read(vec![(1, String::new())], &mut |_| {})?),
        Command::Compare => {
            let found = archive.findings()?.report;
            let mut course = Course::new(&found, archive.variants.len());
            let games = read(comparison::panels(), &mut |rows| course.add(rows))?;
            (comparison::sections(&found, course.stages()), games)
        }
        Command::Sweep if archive.manifest.shard.is_some() => {
            let problem = format!("`{}` holds only a shard of a sweep", archive.folder.display());
            return Err(refusal(problem, "join the shards with `casus merge` first"));
        }
        Command::Sweep => {
            let found = archive.findings()?.report;
            (sweep::sections(&found), read(sweep::panels(&found), &mut |_| {})?)
        }
        Command::Tune => {
            let found = archive.findings()?.report;
            (
                tuning::sections(archive, &found)?,
                read(tuning::panels(archive, &found), &mut |_| {})?,
            )
        }
    };
    sections.extend(games::sections(archive, games.censuses));
    sections.extend(games.oddities.section(archive));
    Ok(frame(archive, games.count, &archive.findings()?, &sections))
}

fn chosen(archive: &Archive, variants: &[u32], usual: Vec<Panel>) -> Result<Vec<Panel>, LabError> {
    let last = archive.last_variant();
    if let Some(variant) = variants.iter().find(|it| !(1..=last).contains(it)) {
        let problem = format!("`{}` has no variant {variant}", archive.folder.display());
        return Err(refusal(
            problem,
            format!("give one from 1 to {last}; variants.csv says what each is"),
        ));
    }
    if variants.len() > MAX_PANELS {
        let problem = format!("a report charts at most {MAX_PANELS} variants");
        return Err(refusal(problem, "write another for the rest"));
    }
    let named = |&number: &u32| {
        usual.iter().find(|it| it.0 == number).cloned().unwrap_or((number, String::new()))
    };
    Ok(if variants.is_empty() { usual } else { variants.iter().map(named).collect() })
}

impl Games {
    fn read(
        archive: &Archive,
        panels: Vec<Panel>,
        also: &mut (dyn FnMut(&Rows) + Send),
    ) -> Result<Self, LabError> {
        let censuses = panels.into_iter().map(|it| (it, Census::default())).collect();
        let mut games = Self { count: 0, censuses, oddities: Oddities::default() };
        archive.for_each_game(|variant, rows| {
            games.count += 1;
            let own = games.censuses.iter_mut().filter(|(panel, _)| panel.0 == variant);
            own.for_each(|(_, census)| census.add(rows));
            games.oddities.add(variant, rows);
            also(rows);
        })?;
        Ok(games)
    }
}

fn frame(
    archive: &Archive,
    games: u64,
    findings: &Findings<BTreeMap<String, IgnoredAny>>,
    sections: &[Section],
) -> String {
    let manifest = &archive.manifest;
    let kind = match manifest.command {
        Command::Batch => "A batch",
        Command::Sweep => "A sweep",
        Command::Compare => "A comparison",
        Command::Tune => "A search",
    };
    let title = format!("{kind} of {}", manifest.scenario);
    let anchor = |it: &Section| it.title.to_lowercase().replace(' ', "-");
    let body = html! {
        header {
            div.brand { "CASUS " (word(manifest.command).to_uppercase()) }
            h1 { (title) }
            p.muted {
                (counted(games as i64, "game"))
                @if matches!(manifest.command, Command::Batch | Command::Sweep) {
                    " · seeds " (manifest.seeds)
                }
                @if let Some(shard) = manifest.shard { " · shard " (shard) }
                " · build " (manifest.build)
                @for option in &manifest.set { " · " code { (option) } }
            }
            @if let Some(Failed { seed, message, command }) = &findings.first_failure {
                p.warning {
                    (counted(findings.failed as i64, "game")) " failed and went uncounted, first on seed "
                    (seed) ": " (message) br; code { (command) }
                }
            }
            nav { @for it in sections { a href={ "#" (anchor(it)) } { (it.title) } } }
        }
        main { @for it in sections { section id=(anchor(it)) { h2 { (it.title) } (it.body) } } }
    };
    page(&title, include_str!("report.css"), body)
}
