//! The command line: a file for each command, which parses, calls the library and prints.

mod batch;
mod chart;
mod check;
mod compare;
mod explain;
mod fingerprint;
mod fork;
mod lab;
mod merge;
mod new;
mod odds;
mod output;
mod params;
mod peace;
mod replay;
mod report;
mod run;
mod siege;
mod sweep;
mod threat;
mod tune;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::Arc;

use casus::Config;
use casus::lab::{command_line, guarded};
use casus::scenario::Recipe;
use clap::{Arg, ArgAction, Args, CommandFactory, Parser, Subcommand};
use output::{Failure, Output};
use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::LevelFilter;

/// Plays seeded games of diplomacy and war between AI civs, and says why each war began and ended.
#[derive(Parser)]
#[command(name = "casus", version = concat!(env!("CARGO_PKG_VERSION"), " (build ", env!("CASUS_BUILD"), ")"))]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON document in place of text.
    #[arg(long, global = true)]
    json: bool,
    /// Log to standard error; twice for more. RUST_LOG works too.
    #[arg(short, long, global = true, action = ArgAction::Count)]
    verbose: u8,
}

#[derive(Subcommand)]
enum Command {
    /// Play one game and tell its wars.
    Run(run::Run),
    /// Play many games on all cores, and sum up who wins and how wars end.
    Batch(batch::Batch),
    /// Say whether a change is better, from as few paired games as will settle it.
    Compare(compare::Compare),
    /// Play many parameter sets on the same seeds, and rank which parameters matter.
    Sweep(sweep::Sweep),
    /// Search parameters toward design targets or a win rate, and check them on fresh seeds.
    Tune(tune::Tune),
    /// Join the shards of a batch or a sweep.
    Merge(merge::Merge),
    /// Write a page of charts for a batch, a sweep, a comparison or a search.
    Report(report::Report),
    /// Read, watch, check or fork a recorded game.
    #[command(subcommand)]
    Replay(replay::Command),
    /// Say what one civ makes of another in a recorded game, or why a war lasted.
    Explain(explain::Explain),
    /// Say who may attack a civ in a recorded game, how likely that is, and what would stop it.
    Threat(threat::Threat),
    /// Give the exact odds of one battle, by unit names or by numbers.
    Odds(odds::Odds),
    /// Give the chance to take a city, the losses, and how many to bring.
    Siege(siege::Siege),
    /// Give stances, terms and tribute for a war described in RON or JSON, without playing a game.
    Peace(peace::Peace),
    /// List every parameter with its value, range and meaning.
    Params(params::Params),
    /// Check a scenario without playing it.
    Check(check::Check),
    /// Write a commented scenario to start from.
    New(new::New),
    /// Print one number that changes when this build plays differently.
    Fingerprint,
    /// Print a script that completes commands and options in a shell.
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
struct ScenarioArgs {
    /// A RON file, or a shipped scenario such as standard, duel, continents or modern.
    #[arg(default_value = "standard")]
    scenario: String,
    /// The last turn, in place of the scenario's.
    #[arg(long, value_name = "N")]
    turns: Option<u32>,
    /// Change a value, as in peace.seek=1200 or leaders.Montezuma.max_war_rand=25. Repeatable.
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

/// The scenario of a command that plays it.
#[derive(Args)]
struct PlayArgs {
    #[command(flatten)]
    rules: ScenarioArgs,
    /// Check the simulation's invariants after every turn. It is slow, and changes no game.
    #[arg(long)]
    check: bool,
}

impl PlayArgs {
    fn recipe(&self) -> Result<Recipe, Failure> {
        let mut recipe = self.rules.recipe()?;
        recipe.options.extend(self.check.then(|| "check_invariants=true".to_owned()));
        Ok(recipe)
    }
}

impl ScenarioArgs {
    /// Turns the positional scenario into `--scenario`, for a command that is about something else.
    fn as_option(scenario: Arg) -> Arg {
        let help = "Take the rules from this RON file or shipped scenario";
        scenario.long("scenario").help(help).display_order(0)
    }

    fn recipe(&self) -> Result<Recipe, Failure> {
        let recipe = Recipe::load(&self.scenario, &options(&self.set, self.turns))
            .map_err(Failure::bad_input)?;
        tracing::info!(scenario = self.scenario, build = casus::BUILD, "loaded");
        Ok(recipe)
    }

    fn load(&self) -> Result<Arc<Config>, Failure> {
        self.recipe()?.into_config().map(Arc::new).map_err(Failure::bad_input)
    }
}

/// `--turns` is short for one more `--set`.
fn options(set: &[String], turns: Option<u32>) -> Vec<String> {
    set.iter().cloned().chain(turns.map(|it| format!("turns={it}"))).collect()
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    start_logging(cli.verbose);
    let mut out = Output::new(cli.json);
    let result = guarded(|| execute(cli.command, &mut out)).unwrap_or_else(|message| {
        let words = Vec::from_iter(std::env::args_os().skip(1).map(|it| it.display().to_string()));
        Err(Failure::bug(
            &message,
            &command_line(&Vec::from_iter(words.iter().map(|it| &**it)), &[]),
        ))
    });
    let flushed = out.flush().map_err(Failure::from);
    result.and(flushed).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn execute(command: Command, out: &mut Output) -> Result<(), Failure> {
    match command {
        Command::Run(it) => it.execute(out),
        Command::Batch(it) => it.execute(out),
        Command::Compare(it) => it.execute(out),
        Command::Sweep(it) => it.execute(out),
        Command::Tune(it) => it.execute(out),
        Command::Merge(it) => it.execute(out),
        Command::Report(it) => it.execute(out),
        Command::Replay(it) => it.execute(out),
        Command::Explain(it) => it.execute(out),
        Command::Threat(it) => it.execute(out),
        Command::Odds(it) => it.execute(out),
        Command::Siege(it) => it.execute(out),
        Command::Peace(it) => it.execute(out),
        Command::Params(it) => it.execute(out),
        Command::Check(it) => it.execute(out),
        Command::New(it) => it.execute(out),
        Command::Fingerprint => fingerprint::execute(out),
        Command::Completions { shell } => complete(shell, out),
    }
}

fn complete(shell: clap_complete::Shell, out: &mut Output) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "casus", &mut script);
    let script = String::from_utf8_lossy(&script);
    out.print(&serde_json::json!({ "script": script }), &script)
}

fn start_logging(verbose: u8) {
    let level = match verbose {
        0 => LevelFilter::WARN,
        1 => LevelFilter::INFO,
        _ => LevelFilter::DEBUG,
    };
    let filter = EnvFilter::builder().with_default_directive(level.into()).from_env_lossy();
    let logger = tracing_subscriber::fmt().with_env_filter(filter).with_writer(io::stderr);
    logger.with_ansi(io::stderr().is_terminal()).init();
}
