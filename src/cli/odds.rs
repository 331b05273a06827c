use std::num::NonZeroU32;

use casus::calculator::{self, Answer, Battle, Numbers, Sampling, Side};
use casus::model::matchup::Firepower;
use casus::text::table;
use clap::value_parser;

use super::chart::{Chart, percent, side_by_side};
use super::{Failure, Output, ScenarioArgs};

const EXAMPLES: &str = "\
Examples:
  casus odds cavalry,veteran musketeers,veteran,walls,river
  casus odds bomber,hp=12 riflemen,fortified,hills --simulate 100000
  casus odds --attack 12 --defense 20.25 --attacker-hp 20 --defender-hp 20";

#[derive(clap::Args)]
#[command(mut_arg("scenario", ScenarioArgs::as_option), after_help = EXAMPLES)]
pub struct Odds {
    /// A unit, with any of: veteran, promotions=2, hp=7, moves=1/3, paradropped, aboard.
    #[arg(requires = "defender", required_unless_present = "ByNumbers")]
    attacker: Option<String>,
    /// A unit, with any of: veteran, promotions=2, hp=7, fortified, a terrain, river, fortress,
    /// city, walls, a building.
    defender: Option<String>,
    /// Also fight this many battles with the game's own dice.
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000_000))]
    simulate: Option<u32>,
    /// The seed of --simulate.
    #[arg(long, value_name = "N", default_value_t = 1, requires = "simulate")]
    seed: u64,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    numbers: ByNumbers,
}

#[derive(clap::Args)]
#[command(next_help_heading = "By numbers", allow_negative_numbers = true)]
#[group(conflicts_with_all = ["attacker", "scenario", "set", "turns"], requires_all = ["attack", "defense"])]
struct ByNumbers {
    /// The attacker's strength after every multiplier.
    #[arg(long, value_name = "STRENGTH")]
    attack: Option<f64>,
    /// The defender's strength after every multiplier.
    #[arg(long, value_name = "STRENGTH")]
    defense: Option<f64>,
    /// The attacker's hit points.
    #[arg(long, value_name = "N", default_value_t = 10)]
    attacker_hp: i64,
    /// The defender's hit points.
    #[arg(long, value_name = "N", default_value_t = 10)]
    defender_hp: i64,
    /// The damage that the attacker deals for each round won.
    #[arg(long, value_name = "N", default_value_t = 1)]
    attacker_firepower: i64,
    /// The damage that the defender deals for each round won.
    #[arg(long, value_name = "N", default_value_t = 1)]
    defender_firepower: i64,
}

impl Odds {
    pub fn execute(self, out: &mut Output) -> Result<(), Failure> {
        let numbers = self.numbers;
        let battle = match (self.attacker.zip(self.defender), numbers.attack.zip(numbers.defense)) {
            (Some((attacker, defender)), _) => {
                Battle::named(&*self.scenario.load()?, &attacker, &defender)
            }
            (None, Some(strengths)) => Battle::numbered(Numbers {
                strengths: strengths.into(),
                hit_points: [numbers.attacker_hp, numbers.defender_hp],
                firepower: [numbers.attacker_firepower, numbers.defender_firepower],
            }),
            (None, None) => unreachable!("clap requires both names or both strengths"),
        };
        let trials = self.simulate.and_then(NonZeroU32::new);
        let sampling = trials.map(|trials| Sampling { trials, seed: self.seed });
        let answer = battle.map_err(Failure::bad_input)?.answer(sampling);
        let text = match &answer {
            Answer::Odds(odds) => describe(odds),
            Answer::NuclearStrike(strike) => format!("{}.", strike.outcome),
        };
        out.print(&answer, text)
    }
}

fn describe(odds: &calculator::Odds) -> String {
    let chances = format!(
        "{} against {}: the attacker wins {} of rounds and {} of battles.",
        odds.attack,
        odds.defense,
        percent(odds.round_win, 2),
        percent(odds.win, 2)
    );
    let summary: Vec<String> = [Some(chances), simulated(odds)].into_iter().flatten().collect();
    let charts = (odds.round_win > 0.0).then(|| charts(odds));
    let sections = [chains(odds), Some(summary.join("\n")), Some(sides(odds)), charts];
    let sections: Vec<String> = sections.into_iter().flatten().chain([remarks(odds)]).collect();
    sections.join("\n\n")
}

fn simulated(odds: &calculator::Odds) -> Option<String> {
    let it = odds.simulated?;
    let [win, low, high] = [it.win, it.interval[0], it.interval[1]].map(|it| 100.0 * it);
    Some(format!(
        "Simulated with seed {}: it won {} of {}, or {win:.2}% (95% interval {low:.2} to {high:.2}%).",
        it.seed, it.wins, it.battles
    ))
}

/// Each side's way from its listed strength to its final one. A battle by numbers has none.
fn chains(odds: &calculator::Odds) -> Option<String> {
    let chain = |heading: String, listed: &str, side: &Side| {
        let steps = side.modifiers.iter().map(|it| {
            let factor = format!("x{}", (100.0 * it.factor).round() / 100.0);
            format!("  {:<26} {factor:>5} {:>8}", it.label, it.strength)
        });
        let lines = [heading, format!("  {listed:<32} {:>8}", side.listed)];
        lines.into_iter().chain(steps).collect::<Vec<_>>().join("\n")
    };
    let attacker = format!("Attacker: {}", odds.attacker.name.as_ref()?);
    let defender = format!("Defender: {} {}", odds.defender.name.as_ref()?, odds.site.as_ref()?);
    let (attack, defense) =
        (chain(attacker, "attack", &odds.attacker), chain(defender, "defense", &odds.defender));
    Some(format!("{attack}\n{defense}"))
}

fn sides(odds: &calculator::Odds) -> String {
    let row = |(name, side): (&str, &Side)| {
        [
            name.to_owned(),
            side.faces.to_string(),
            side.hit_points.to_string(),
            side.firepower.to_string(),
            side.rounds_to_win.to_string(),
            format!("{:.1}%", 100.0 * side.promotion),
        ]
    };
    let header = ["", "die faces", "hit points", "firepower", "rounds to win", "promoted by a win"];
    let rows = [("attacker", &odds.attacker), ("defender", &odds.defender)].into_iter().map(row);
    table(header, &[1, 2, 3, 4, 5], rows)
}

fn charts(odds: &calculator::Odds) -> String {
    side_by_side(&[
        Chart::new("loses: damage dealt", odds.deaths.iter().map(|it| (it.damage, it.chance))),
        Chart::new("wins: damage taken", odds.wins.iter().map(|it| (it.damage, it.chance))),
        Chart::new(
            &format!("rounds (mean {:.1})", odds.mean_rounds),
            odds.rounds.iter().map(|it| (it.rounds, it.chance)),
        ),
    ])
}

fn remarks(odds: &calculator::Odds) -> String {
    let firepower = odds.firepower_rule.map(|rule| match rule {
        Firepower::ShoreBombardment => "A ship against a land unit: both have firepower 1.",
        Firepower::CaughtInPort => "A ship caught in port has firepower 1, and its attacker more.",
        Firepower::HelicopterAgainstFighter => "A helicopter has firepower 1 against a fighter.",
        Firepower::SubmarineDefending => "A submarine defends with firepower 1.",
    });
    let spent = odds.attacker_spent.then_some("A missile is destroyed even if it wins.");
    let attrition = match odds.mean_attacks_to_kill {
        None => "The attacker can never win a round, so no number of attacks kills.".to_owned(),
        Some(mean) => format!(
            "Rule of thumb: each attacker deals {:.2} damage before it dies.\n\
             Mean attacks to kill: {mean:.4}, if the defender neither heals nor is promoted.",
            odds.rule_of_thumb_damage
        ),
    };
    [firepower, spent, Some(&attrition)].into_iter().flatten().collect::<Vec<_>>().join("\n")
}
