use std::path::PathBuf;

use casus::Config;
use casus::calculator::{Prospects, Rolls};
use casus::explain::describe_talks;
use casus::scenario::war::{TEMPLATE, War, is_war_option, template_json};

use super::chart::percent;
use super::{Failure, Output, ScenarioArgs};

const EXAMPLES: &str = "\
Examples:
  casus peace --template > war.ron
  casus peace war.ron --set peace.policy=might
  casus peace war.ron --set defender.gold=2000 --set defender.peace.seek=1200 --json";

#[derive(clap::Args)]
#[command(
    mut_arg("scenario", ScenarioArgs::as_option),
    mut_arg("turns", |it| it.help("The war's age, in place of the file's")),
    mut_arg("set", |it| it.help("Change a rule or the war, as in peace.seek=1200 or defender.gold=500. Repeatable")),
    after_help = EXAMPLES
)]
pub struct Peace {
    /// A war, in RON or JSON.
    #[arg(required_unless_present = "template")]
    file: Option<PathBuf>,
    /// Print a commented war to start from.
    #[arg(long, conflicts_with_all = ["file", "scenario", "set", "turns"])]
    template: bool,
    #[command(flatten)]
    scenario: ScenarioArgs,
}

impl Peace {
    pub fn execute(self, out: &mut Output) -> Result<(), Failure> {
        let Some(file) = self.file else {
            return out.print(&template_json(), TEMPLATE);
        };
        let (for_war, for_rules): (Vec<_>, Vec<_>) =
            super::options(&self.scenario.set, self.scenario.turns)
                .into_iter()
                .partition(|it| is_war_option(it));
        let war = Config::load(&self.scenario.scenario, &for_rules)
            .and_then(|config| War::load(&file, &for_war, &config));
        let prospects = Prospects::of(&war.map_err(Failure::bad_input)?);
        out.print(&prospects, describe(&prospects))
    }
}

fn describe(prospects: &Prospects) -> String {
    let names = prospects.names.each_ref().map(String::as_str);
    let rolls = prospects.rolls.map(|it| describe_rolls(it, names));
    let assumptions = prospects.assumptions.clone();
    let sections =
        [describe_talks(&prospects.reading, names), rolls.unwrap_or_default(), assumptions];
    let sections = sections.iter().filter(|it| !it.is_empty()).map(|it| it.join("\n"));
    sections.collect::<Vec<_>>().join("\n\n")
}

fn describe_rolls(rolls: Rolls, names: [&str; 2]) -> Vec<String> {
    let openers = names.into_iter().zip(rolls.opens_talks_one_in).filter_map(|(name, one_in)| {
        Some(match one_in? {
            0 => format!("{name} never opens talks."),
            one_in => {
                format!("{name} opens talks on 1 turn in {one_in}; this answer is for such a turn.")
            }
        })
    });
    let walk_away = rolls.opens_talks_one_in[0].map(|_| match rolls.walk_away {
        0.0 => format!("{} cannot walk away from the war as it stands.", names[0]),
        chance => format!(
            "{} may walk away, with no tribute and no treaty: a chance of {} on this turn.",
            names[0],
            percent(chance, 2)
        ),
    });
    let peace = match rolls.peace {
        1.0 => "The war ends on this turn whatever they roll.".to_owned(),
        chance => format!("In all, the chance of peace on this turn is {}.", percent(chance, 2)),
    };
    openers.chain(walk_away).chain([peace]).collect()
}
