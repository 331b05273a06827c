use super::{Failure, Output, ScenarioArgs};

#[derive(clap::Args)]
#[command(mut_arg("scenario", |it| it.required(true).default_value(None).value_name("FILE")))]
pub struct Check {
    #[command(flatten)]
    scenario: ScenarioArgs,
}

impl Check {
    pub fn execute(self, out: &mut Output) -> Result<(), Failure> {
        let config = self.scenario.load()?;
        let scenario = &config.scenario;
        let (civs, turns) = (scenario.civs.count, scenario.turns);
        let (width, height) = (scenario.map.width, scenario.map.height);
        let map = if config.start.map.is_some() { "drawn" } else { "generated" };
        out.print(
            &serde_json::json!({ "valid": true, "civs": civs, "turns": turns, "map": map, "width": width, "height": height }),
            format!("{} is valid: {civs} civs on a {map} {width}x{height} map, to turn {turns}.", self.scenario.scenario),
        )
    }
}
