use std::path::PathBuf;

use casus::lab::{self, Influence, Metric, Record, Seeds, Shard, Survey};
use casus::text::{counted, table, wide_table, word};
use serde_json::Value as Json;

use super::figures::Scale;
use super::lab::{FolderArgs, ThreadArgs};
use super::{Failure, Output, ScenarioArgs};

const EXAMPLES: &str = "\
Examples:
  casus sweep duel --vary peace.seek=500,1500,3000 --vary max_war_rand=25,100 --out grid
  casus sweep duel --vary peace.seek=500..3000 --vary army.min_stack=2..12 --samples 40
  casus sweep --from sets.csv --metric 'median(wars.length)' --seeds 1-200";

const LISTED_SETS: usize = 40;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Sweep {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// A key and its values, as KEY=A,B,C or KEY=LOW..HIGH:STEP, or KEY=LOW..HIGH with --samples.
    /// Repeatable.
    #[arg(long, value_name = "KEY=VALUES")]
    vary: Vec<String>,
    /// Play a Latin hypercube of this many sets, in place of the whole grid.
    #[arg(long, value_name = "N")]
    samples: Option<u64>,
    /// Take the sets from a CSV file: a row of keys, and under it a row for each set.
    #[arg(long, value_name = "FILE.csv")]
    from: Option<PathBuf>,
    /// What to measure, as in 'median(wars.length)'. Repeatable. By default: wars, their length,
    /// captures, losses and tribute.
    #[arg(long)]
    metric: Vec<String>,
    /// Every set plays these seeds.
    #[arg(long, default_value = "1-100")]
    seeds: Seeds,
    /// Play only this part of the games, as in 2/8, for `casus merge` to join.
    #[arg(long, value_name = "N/COUNT", requires = "out")]
    shard: Option<Shard>,
    #[command(flatten)]
    folder: FolderArgs,
    #[command(flatten)]
    threads: ThreadArgs,
}

impl Sweep {
    pub fn execute(self, out: &mut Output) -> Result<(), Failure> {
        let (recipe, mut threads) = (self.scenario.recipe()?, self.threads.start()?);
        let Self { vary, samples, from, metric: metrics, seeds, shard, folder, .. } = self;
        let sweep = lab::Sweep { vary, samples, from, sets: None, metrics, seeds, shard };
        let findings = folder.run(|desk| sweep.run(&recipe, &mut threads, desk))?;
        let played = format!("Played {} games of {}", findings.report.games, recipe.scenario);
        let text = match shard {
            Some(shard) => format!("{played}, as shard {shard}. `casus merge` joins the shards."),
            None => {
                format!("{played}, on seeds {}.\n\n{}", sweep.seeds, describe(&findings.report))
            }
        };
        folder.conclude(out, &findings, text)
    }
}

pub fn describe(survey: &Survey) -> String {
    let scale = |metric: &Metric| {
        Scale::of(
            metric,
            survey.table.iter().filter_map(|it| it[&metric.to_string()].as_f64()),
            None,
        )
    };
    let rankings = survey.metrics.iter().filter_map(|it| ranking(it, &scale(it), &survey.ranking));
    let sections = [sets(survey, &survey.metrics.iter().map(scale).collect::<Vec<_>>())];
    sections.into_iter().chain(rankings).collect::<Vec<_>>().join("\n\n")
}

fn sets(Survey { keys, metrics, table: records, .. }: &Survey, scales: &[Scale]) -> String {
    let named = records[0].contains_key("name").then(|| "name".to_owned());
    let labels: Vec<String> = named.into_iter().chain(keys.iter().cloned()).collect();
    let row = |record: &Record| {
        let label = |key: &String| match &record[key] {
            Json::Null => String::new(),
            Json::String(text) => text.replace(char::is_control, " "),
            other => other.to_string(),
        };
        let reading = |(metric, scale): (&Metric, &Scale)| {
            let [value, low, high] =
                ["", " low", " high"].map(|it| record[&format!("{metric}{it}")].as_f64());
            let range = low.zip(high).map(|it| format!(" ({})", scale.range(Some(it.into()))));
            scale.value(value) + &range.unwrap_or_default()
        };
        labels.iter().map(label).chain(metrics.iter().zip(scales).map(reading)).collect()
    };
    let header: Vec<_> =
        labels.iter().cloned().chain(metrics.iter().map(Metric::to_string)).collect();
    let right: Vec<usize> = (labels.len() - keys.len()..header.len()).collect();
    let listing = wide_table(header, &right, records.iter().take(LISTED_SETS).map(row));
    let more = records.len().checked_sub(LISTED_SETS).filter(|&it| it > 0);
    let more =
        more.map(|it| format!(" --json and --out give the other {}.", counted(it as i64, "set")));
    format!("{listing}\n\nThe intervals are at 95%.{}", more.unwrap_or_default())
}

fn ranking(metric: &Metric, scale: &Scale, all: &[Influence]) -> Option<String> {
    let mut influences = all.iter().filter(|it| it.metric == *metric).peekable();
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
    Some(table([&title, "of its variance", "swing", "the metric"], &[1, 2], rows))
}
