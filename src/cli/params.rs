use casus::scenario::{catalog, did_you_mean};
use casus::text::{table, word};

use super::{Failure, Output, ScenarioArgs};

#[derive(clap::Args)]
pub struct Params {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Show the civ parameters as this leader plays with them, under its strategy.
    #[arg(long, value_name = "NAME")]
    leader: Option<String>,
    /// Also list the values of every unit, building, government, strategy, leader and other row.
    #[arg(long)]
    rows: bool,
}

impl Params {
    pub fn execute(self, out: &mut Output) -> Result<(), Failure> {
        let config = self.scenario.load()?;
        let ai = match &self.leader {
            None => config.scenario.ai.clone(),
            Some(name) => config
                .leader_named(name)
                .map(|it| config.player(it, None, 0).params.clone())
                .ok_or_else(|| {
                    let help = did_you_mean(name, config.leaders.iter().map(|it| it.name.as_str()));
                    Failure::BadInput(miette::miette!(
                        help = help,
                        "--leader: unknown leader `{name}`"
                    ))
                })?,
        };
        let mut parameters = catalog::parameters(&config, &ai);
        if self.rows {
            parameters.extend(catalog::row_values(&config));
        }
        let rows = parameters.iter().map(|it| {
            let value = if it.value.is_null() { "None".to_owned() } else { it.value.to_string() };
            [it.key.clone(), word(it.scope), value, it.range(), it.doc.clone()]
        });
        let listing = table(["key", "scope", "value", "range", "meaning"], &[2], rows);
        let note = "Set any with --set KEY=VALUE. For one civ alone, put leaders.NAME. or seats.N. \
                    before a civ key.\nA strategy sets some civ keys; --leader shows them, \
                    under the first strategy where several are dealt.";
        out.print(&parameters, format!("{listing}\n\n{note}"))
    }
}
