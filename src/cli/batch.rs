use std::path::PathBuf;

use casus::files::WriteError;
use casus::lab::{Failed, Folder, Rows, Seeds, Summary, play_all};
use indicatif::{ProgressBar, ProgressStyle};

use super::{Failure, Output, ScenarioArgs, summary};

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
        let played =
            format!("Played {} of {}, seeds {}.", report.games, self.scenario.scenario, self.seeds);
        let saved =
            self.out.as_ref().map(|path| format!("\nThe tables are in {}.", path.display()));
        let text =
            format!("{played}\n\n{}{}", summary::describe(&report), saved.unwrap_or_default());
        let printed = out.print(&report, text);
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
}
