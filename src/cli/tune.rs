use casus::lab::{self, Goal, Hit, Seeds, SideEffect, Tuning};
use casus::text::table;

use super::compare::for_whom;
use super::figures::{Scale, effects};
use super::lab::{FolderArgs, ThreadArgs};
use super::{Failure, Output, ScenarioArgs};

const EXAMPLES: &str = "\
Examples:
  casus tune --vary max_war_rand=20..600 --vary refuse_to_talk_war_threshold=2..30 \\
    --target 'mean(games.wars)=10' --target 'median(wars.length)=30' --out calm
  casus tune duel --vary leaders.Shaka.handicap.production_percent=70..130 --even Shaka,Gandhi
  casus tune duel --vary economy.settlers=1..10 --vary army.min_stack=2..12 --for one";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Tune {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// A key and the whole numbers that it may take. Repeatable.
    #[arg(long, value_name = "KEY=LOW..HIGH", required = true)]
    vary: Vec<String>,
    /// A value to aim at, as in 'mean(games.wars)=10'. Repeatable.
    #[arg(long, value_name = "METRIC=VALUE")]
    target: Vec<String>,
    /// Aim for these leaders to win equally often. They play in every game.
    #[arg(long, value_name = "LEADERS", value_delimiter = ',')]
    even: Vec<String>,
    /// Make this as high as it goes. With no goal at all, it is the changed civ's win rate.
    #[arg(long, value_name = "METRIC")]
    maximize: Option<String>,
    /// Make this as low as it goes.
    #[arg(long, value_name = "METRIC")]
    minimize: Option<String>,
    /// Who gets the values: one (a civ in each seat in turn), all, or a leader. By default it is
    /// one for a win rate, and else all.
    #[arg(long = "for", value_name = "WHO")]
    subject: Option<String>,
    /// Games to spend, a fifth of them on the check [default: 10000].
    #[arg(long, value_name = "N")]
    max_games: Option<u64>,
    /// Take the seeds from these, in order, as in 5001-9000. By default, from 1 on.
    #[arg(long)]
    seeds: Option<Seeds>,
    #[command(flatten)]
    folder: FolderArgs,
    #[command(flatten)]
    threads: ThreadArgs,
}

impl Tune {
    pub fn execute(self, out: &mut Output) -> Result<(), Failure> {
        let (recipe, mut threads) = (self.scenario.recipe()?, self.threads.start()?);
        let Self {
            vary,
            target: targets,
            even,
            maximize,
            minimize,
            subject,
            max_games,
            seeds,
            folder,
            ..
        } = self;
        let tune = lab::Tune { vary, targets, even, maximize, minimize, subject, max_games, seeds };
        let findings = folder.run(|desk| tune.run(&recipe, &mut threads, desk))?;
        let written =
            folder.file("tuned.ron").map(|it| format!("\nThe tuned scenario is {}.", it.display()));
        let text = describe(&findings.report, &recipe.scenario) + &written.unwrap_or_default();
        folder.conclude(out, &findings, text)
    }
}

fn describe(it: &Tuning, scenario: &str) -> String {
    let values = it.values.iter().map(|(key, value)| [key.clone(), value.to_string()]);
    let (check, verdict) = match &it.gain {
        Some(gain) => {
            let header = ["goal", "before", "tuned", "difference", "95% interval"];
            (effects(header, [gain]), gain_in_words(&it.goal, gain).to_owned())
        }
        None => (targets(&it.targets), targets_in_words(&it.targets)),
    };
    format!(
        "Tuned {scenario}{}: {} games, with {} generations on seeds {}.\n\n{}\n\n\
         On seeds {}, which the search never saw:\n\n{check}\n\n{verdict}",
        for_whom(&it.subject),
        it.games,
        it.generations,
        it.search_seeds,
        table(["key", "value"], &[1], values),
        it.fresh_seeds,
    )
}

fn targets(hits: &[Hit]) -> String {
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
    table(["metric", "target", "tuned", "95% interval", "off by"], &[1, 2, 3, 4], rows)
}

fn targets_in_words(hits: &[Hit]) -> String {
    let tolerance = 100.0 * lab::Tune::TOLERANCE;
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
