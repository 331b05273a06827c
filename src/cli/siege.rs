use std::num::NonZeroU32;

use casus::calculator::{self, Bring, Chance, Goal, Losses, MAX_ATTACKERS, Sampling, SiegeOdds};
use casus::text::table;
use clap::builder::TypedValueParser;
use clap::value_parser;

use super::chart::percent;
use super::{Failure, Output, ScenarioArgs};

const EXAMPLES: &str = "\
Each attacker attacks once, in the order given. The city is taken if its last defender dies and a
land unit or a helicopter is alive to walk in.

Examples:
  casus siege --attackers 15xcavalry,veteran --defenders 5xmusketeers,veteran --site walls,river
  casus siege --attackers 6xbomber+8xarmor --defenders 3xriflemen+fighter --site hills,sam";

#[derive(clap::Args)]
#[command(mut_arg("scenario", ScenarioArgs::as_option), after_help = EXAMPLES)]
pub struct Siege {
    /// A count, a unit and its words, as in 15xcavalry,veteran. Repeat it, or join groups with +.
    #[arg(long, value_name = "GROUP", required = true, num_args = 1..)]
    attackers: Vec<String>,
    /// The garrison, written the same way.
    #[arg(long, value_name = "GROUP", required = true, num_args = 1..)]
    defenders: Vec<String>,
    /// The city's tile and buildings: a terrain, river, walls, a building.
    #[arg(long, value_name = "WORDS", num_args = 1..)]
    site: Vec<String>,
    /// The assaults to fight where the exact answer is out of reach.
    #[arg(long, value_name = "N", default_value = "10000")]
    #[arg(value_parser = value_parser!(u32).range(100..=1_000_000).try_map(NonZeroU32::try_from))]
    trials: NonZeroU32,
    /// The seed of those assaults.
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    scenario: ScenarioArgs,
}

impl Siege {
    pub fn execute(self, out: &mut Output) -> Result<(), Failure> {
        let (config, site) = (self.scenario.load()?, self.site.join(" "));
        let siege = calculator::Siege::named(&config, &self.attackers, &self.defenders, &site)
            .map_err(Failure::bad_input)?;
        let odds = siege.odds(Sampling { trials: self.trials, seed: self.seed });
        out.print(&odds, [verdict(&odds), losses(&odds), bring(&odds), remarks(&odds)].join("\n\n"))
    }
}

fn chance(Chance { chance, interval }: Chance) -> String {
    match interval.map(|it| it.map(|bound| 100.0 * bound)) {
        None => percent(chance, 2),
        Some([low, high]) => format!("{:.2}% ({low:.2} to {high:.2}%)", 100.0 * chance),
    }
}

fn verdict(odds: &SiegeOdds) -> String {
    let [attackers, defenders] =
        [&odds.attackers, &odds.defenders].map(|it| it.iter().map(|it| it.count).sum::<usize>());
    let mut lines = vec![format!("{attackers} against {defenders} {}.", odds.site), String::new()];
    let destroyed = format!("Chance to destroy the garrison: {}", chance(odds.garrison_destroyed));
    match odds.goal {
        Goal::DestroyGarrison => lines.extend([
            "The city cannot be taken: only a land unit or a helicopter can walk in.".to_owned(),
            destroyed,
        ]),
        Goal::TakeCity => {
            lines.push(format!("Chance to take the city: {}", chance(odds.taken)));
            let fresh = chance(odds.taken_by_a_fresh_unit);
            lines.push(format!("With a fresh unit left to walk in at once: {fresh}"));
            if chance(odds.garrison_destroyed) != chance(odds.taken) {
                lines.push(destroyed);
            }
        }
    }
    lines.join("\n")
}

fn losses(odds: &SiegeOdds) -> String {
    let rows = |side: &'static str, groups: &[Losses]| {
        let total = (groups.len() > 1).then(|| Losses {
            name: "in all".to_owned(),
            count: groups.iter().map(|it| it.count).sum(),
            lost: groups.iter().map(|it| it.lost).sum(),
            shields_lost: groups.iter().map(|it| it.shields_lost).sum(),
        });
        let sides = [side].into_iter().chain(std::iter::repeat(""));
        let rows = sides.zip(groups.iter().cloned().chain(total)).map(|(side, it)| {
            let (lost, shields) = (format!("{:.2}", it.lost), format!("{:.0}", it.shields_lost));
            [side.to_owned(), it.name, it.count.to_string(), lost, shields]
        });
        rows.collect::<Vec<_>>()
    };
    let rows = [rows("attackers", &odds.attackers), rows("defenders", &odds.defenders)];
    table(["", "", "units", "mean lost", "in shields"], &[2, 3, 4], rows.into_iter().flatten())
}

fn bring(odds: &SiegeOdds) -> String {
    let row = |it: &Bring| {
        let counts: Vec<String> = it.counts.iter().map(usize::to_string).collect();
        let force = match it.attackers {
            None => format!("over {MAX_ATTACKERS}"),
            Some(size) if counts.len() > 1 => format!("{size} = {}", counts.join(" + ")),
            Some(size) => size.to_string(),
        };
        let reached = it.attackers.map(|_| chance(it.chance)).unwrap_or_default();
        [format!("{:.0}%", 100.0 * it.target), force, reached]
    };
    let goal = if odds.goal == Goal::TakeCity { "to take it" } else { "to destroy it" };
    let force = if odds.attackers.len() > 1 { "bring, in this mix" } else { "bring" };
    table([goal, force, "chance"], &[0], odds.bring.iter().map(row))
}

fn remarks(odds: &SiegeOdds) -> String {
    let seed = odds.seed;
    let method = match odds.trials {
        Some(trials) => {
            format!("Sampled from {trials} assaults with seed {seed}, with 95% intervals.")
        }
        None if odds.bring.iter().all(|it| it.chance.interval.is_none()) => "Exact.".to_owned(),
        None => format!(
            "Exact, but for how many to bring: sampled with seed {seed}, with 95% intervals."
        ),
    };
    let mut lines = vec![method, "Each attacker attacks once, in the order given.".to_owned()];
    if odds.costs_citizens {
        let note = "With no walls a defender's death can cost a citizen, and destroy a small city.";
        lines.push(note.to_owned());
    }
    lines.join("\n")
}
