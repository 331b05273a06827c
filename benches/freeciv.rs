//! CPU time for one game, side by side: Freeciv's all-AI game and `standard`.
//!
//! `cargo bench --bench freeciv [-- SEED...]`. Each Freeciv seed takes two to three minutes.
//! It needs `freeciv-server` on the PATH or in /usr/games, or named by `FREECIV_SERVER`.
#![expect(clippy::print_stdout, reason = "the figures are this program's output")]

use std::collections::BTreeMap;
use std::error::Error;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use wait4::Wait4;

type Fallible<T> = Result<T, Box<dyn Error>>;

/// Seeds that no default was chosen on.
const CASUS_SEEDS: &str = "500001-500300";

/// Eight hard AIs on the civ2 rules, with the map size, land share and turns of `standard`.
const SETTINGS: [(&str, &str); 11] = [
    ("aifill", "8"),
    ("minplayers", "0"),
    ("mapsize", "XYSIZE"),
    ("xsize", "80"),
    ("ysize", "50"),
    ("topology", "WRAPX"),
    ("landmass", "40"),
    ("endturn", "300"),
    ("timeout", "-1"),
    ("autosaves", "\"\""),
    ("scorelog", "enabled"),
];

/// Totals over some games.
#[derive(Default)]
struct Work {
    games: f64,
    cpu_seconds: f64,
    city_turns: f64,
    unit_turns: f64,
}

impl Work {
    fn milliseconds_per_game(&self) -> f64 {
        1000.0 * self.cpu_seconds / self.games
    }

    fn print(&self, name: &str) {
        let (cities, units) = (self.city_turns / self.games, self.unit_turns / self.games);
        let cpu = self.milliseconds_per_game();
        println!("{name:<8} {:>6} {cpu:>12.1} {cities:>11.0} {units:>11.0}", self.games);
    }
}

fn main() -> Fallible<()> {
    let given = env::args().skip(1).filter(|it| it != "--bench").map(|it| it.parse());
    let mut seeds = given.collect::<Result<Vec<u32>, _>>()?;
    if seeds.is_empty() {
        seeds.push(1);
    }
    let server = find_server()?;
    let mut freeciv = Work::default();
    for seed in seeds {
        eprintln!("Freeciv is playing seed {seed}");
        play_freeciv(&server, seed, &mut freeciv)?;
    }
    let casus = play_casus()?;
    println!(
        "{:<8} {:>6} {:>12} {:>11} {:>11}",
        "", "games", "CPU ms/game", "city-turns", "unit-turns"
    );
    freeciv.print("Freeciv");
    casus.print("Casus");
    let ratio = freeciv.milliseconds_per_game() / casus.milliseconds_per_game();
    println!("Casus takes {ratio:.0} times less CPU for a game.");
    Ok(())
}

/// User and system time, start-up included.
fn cpu_seconds(command: &mut Command) -> Fallible<f64> {
    let used = command.stdin(Stdio::null()).stdout(Stdio::null()).spawn()?.wait4()?;
    if !used.status.success() {
        return Err(format!("{command:?} ended with {}", used.status).into());
    }
    Ok((used.rusage.utime + used.rusage.stime).as_secs_f64())
}

fn play_casus() -> Fallible<Work> {
    let folder = tempfile::tempdir()?;
    let mut batch = Command::new(env!("CARGO_BIN_EXE_casus"));
    batch.args(["batch", "standard", "--threads", "1", "--seeds", CASUS_SEEDS, "--out"]);
    let mut work = Work { cpu_seconds: cpu_seconds(batch.arg(folder.path()))?, ..Work::default() };
    for game in csv::Reader::from_path(folder.path().join("games.csv"))?.deserialize() {
        let game: BTreeMap<String, String> = game?;
        work.games += 1.0;
        work.city_turns += game["city_turns"].parse::<f64>()?;
        work.unit_turns += game["unit_turns"].parse::<f64>()?;
    }
    Ok(work)
}

fn find_server() -> Fallible<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path).chain([PathBuf::from("/usr/games")]);
    let found = folders.map(|it| it.join("freeciv-server")).find(|it| it.is_file());
    let hint = "freeciv-server is missing: apt-get install --no-install-recommends freeciv-server";
    Ok(env::var_os("FREECIV_SERVER").map(PathBuf::from).or(found).ok_or(hint)?)
}

fn play_freeciv(server: &Path, seed: u32, work: &mut Work) -> Fallible<()> {
    let folder = tempfile::tempdir()?;
    let settings = SETTINGS.map(|(name, value)| format!("set {name} {value}\n")).concat();
    let script = format!(
        "rulesetdir civ2\nset mapseed {seed}\nset gameseed {seed}\n{settings}hard\nstart\n"
    );
    fs::write(folder.path().join("bench.serv"), script)?;
    let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port().to_string();
    let mut command = Command::new(server);
    command.args(["--read", "bench.serv", "--exit-on-end", "--Announce", "none"]);
    command.args(["--bind", "127.0.0.1", "--port", &port]);
    command.current_dir(&folder).env_clear().env("HOME", folder.path()).stderr(Stdio::null());
    #[cfg(unix)]
    step_down_from_root(&mut command, folder.path())?;
    work.cpu_seconds += cpu_seconds(&mut command)?;
    work.games += 1.0;
    let log = fs::read_to_string(folder.path().join("freeciv-score.log"))?;
    work.city_turns += logged_total(&log, "cities")?;
    work.unit_turns += logged_total(&log, "munits")? + logged_total(&log, "settlers")?;
    Ok(())
}

/// The server will not run as root.
#[cfg(unix)]
fn step_down_from_root(command: &mut Command, folder: &Path) -> Fallible<()> {
    use std::os::unix::fs::{MetadataExt, chown};
    use std::os::unix::process::CommandExt;
    const NOBODY: u32 = 65534;
    if folder.metadata()?.uid() == 0 {
        chown(folder, Some(NOBODY), Some(NOBODY))?;
        command.uid(NOBODY).gid(NOBODY);
    }
    Ok(())
}

/// One measure, summed over turns and players. The log names each in a line `tag ID NAME`, and
/// gives its values in lines `data TURN ID PLAYER VALUE`.
fn logged_total(log: &str, measure: &str) -> Fallible<f64> {
    let id = log
        .lines()
        .find_map(|line| line.strip_prefix("tag ")?.strip_suffix(measure)?.strip_suffix(' '));
    let id = id.ok_or(format!("the score log has no `{measure}`"))?;
    let mut total = 0.0;
    for line in log.lines() {
        if let ["data", _, tag, _, value] = line.split(' ').collect::<Vec<_>>()[..]
            && tag == id
        {
            total += value.parse::<f64>()?;
        }
    }
    Ok(total)
}
