use std::fmt::Write;
use std::path::PathBuf;

use casus::files::WriteError;
use casus::lab::{Estimate, Failed, Folder, Report, Rows, Seeds, Summary, WinRate, play_all};
use indicatif::{ProgressBar, ProgressStyle};

use super::output::table;
use super::{Failure, Output, ScenarioArgs};

#[derive(clap::Args)]
pub struct Batch {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// One game for each seed, as in 1-1000 or 3,7,20-29.
    #[arg(long, default_value = "1-100")]
    seeds: Seeds,
    /// Write games.csv, civs.csv, wars.csv and manifest.json to this folder.
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Games to play at once; by default, one for each core. The results do not depend on it.
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Replace the results in the folder.
    #[arg(long)]
    force: bool,
}

impl Batch {
    pub fn execute(self, out: &mut Output) -> Result<(), Failure> {
        let config = self.scenario.load()?;
        let mut folder =
            self.out.as_ref().map(|path| Folder::begin(path, self.force)).transpose()?;
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .build();
        let pool = pool
            .map_err(|error| Failure::Failed(miette::miette!("cannot start threads: {error}")))?;
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left");
        let progress =
            ProgressBar::new(self.seeds.count()).with_style(style.expect("a valid template"));

        let (mut summary, mut failed) = (Summary::default(), Vec::new());
        let play = |seed| {
            let rows = Rows::play(&config, seed);
            tracing::debug!(seed, winner = rows.game.winner, wars = rows.game.wars, "played");
            progress.inc(1);
            rows
        };
        play_all(&pool, &self.seeds, play, |result| -> Result<(), WriteError> {
            match result {
                Ok(rows) => {
                    summary.add(&rows);
                    folder.as_mut().map_or(Ok(()), |it| it.add(rows))?;
                }
                Err(failure) => failed.push(failure),
            }
            Ok(())
        })?;
        progress.finish_and_clear();
        folder.map_or(Ok(()), |it| it.finish(&config, &self.seeds, &failed))?;

        let report = summary.report();
        let printed = out.print(&report, self.describe(&report));
        failed.first().map_or(printed, |first| Err(self.failure(first, failed.len())))
    }

    fn failure(&self, first: &Failed, count: usize) -> Failure {
        let options = self.scenario.options();
        let mut words = vec!["casus", "run", &self.scenario.scenario];
        words.extend(options.iter().flat_map(|it| ["--set", it]));
        let command = shlex::try_join(words).expect("arguments hold no NUL");
        let Failed { seed, message } = first;
        Failure::Failed(miette::miette!(
            help = format!("this is a bug in casus; to see it again: {command} --seed {seed}"),
            "{count} of {} games failed and are left out, first seed {seed}: {message}",
            self.seeds.count()
        ))
    }

    fn describe(&self, report: &Report) -> String {
        let means =
            report.means.iter().map(|(name, mean)| format!("{mean:.1} {}", name.replace('_', " ")));
        let victories =
            report.victories.iter().map(|(victory, games)| format!("{games} by {victory}"));
        let win_rate = |name: String, it: &WinRate| {
            let [share, interval] = percentages(it.estimate);
            [name, it.games.to_string(), it.wins.to_string(), share, interval]
        };
        let header = |first| [first, "games", "wins", "win rate", "95% interval"];
        let leaders = report.leaders.iter().map(|(name, it)| win_rate(name.clone(), it));
        let seats = report.seats.iter().map(|(seat, it)| win_rate(seat.to_string(), it));
        let endings = report.endings.iter().map(|(ending, it)| {
            let [share, interval] = percentages(it.estimate);
            [ending.clone(), it.wars.to_string(), share, interval]
        });
        let mut text = [
            format!("Played {} of {}, seeds {}.", report.games, self.scenario.scenario, self.seeds),
            table(header("leader"), &[1, 2, 3, 4], leaders),
            table(header("seat"), &[1, 2, 3, 4], seats),
            if report.endings.is_empty() {
                "No war was declared.".to_owned()
            } else {
                table(["war ending", "wars", "share", "95% interval"], &[1, 2, 3], endings)
            },
            format!("A game averages {}.", means.collect::<Vec<_>>().join(", ")),
        ]
        .join("\n\n");
        let mut line = |line: String| write!(text, "\n{line}").expect("a string takes any text");
        line(format!("Victories: {}.", victories.collect::<Vec<_>>().join(", ")));
        if let Some([share, interval]) = report.wars_with_a_battle.map(percentages) {
            line(format!("Wars that ended and saw a battle: {share} ({interval})."));
            line(format!("Tributes that included a city: {}.", report.tributes_with_a_city));
        }
        if let Some(path) = &self.out {
            line(format!("The tables are in {}.", path.display()));
        }
        text
    }
}

fn percentages(Estimate { share, interval: [low, high] }: Estimate) -> [String; 2] {
    [format!("{:.1}%", 100.0 * share), format!("{:.1} to {:.1}%", 100.0 * low, 100.0 * high)]
}
