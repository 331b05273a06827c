//! Checks a scenario's script, and seats the leaders that it names.

use super::Linker;
use crate::scenario::error::ScenarioError;
use crate::scenario::link::Lookup;
use crate::scenario::script::{Action, GoodsSpec, NamedGoods, Step, StepSpec};
use crate::text::word;

const MAX_STEPS: usize = 1000;

impl Linker<'_> {
    pub(super) fn script(&mut self) -> Result<(), ScenarioError> {
        let scenario = self.scenario;
        if scenario.script.len() > MAX_STEPS {
            let problem = format!("`script` has more than {MAX_STEPS} steps");
            return Err(self.tree.error_at(&["script"], problem, "remove some"));
        }
        let resources = Lookup::new(self.tree, "resource", &scenario.resources);
        let techs = Lookup::new(self.tree, "tech", &scenario.techs);
        let religions = Lookup::new(self.tree, "religion", &scenario.religions);
        for (index, spec) in scenario.script.iter().enumerate() {
            let index = index.to_string();
            self.check_fields(spec, &index)?;
            let goods = |field, it: &GoodsSpec| {
                Ok::<_, ScenarioError>(NamedGoods {
                    resources: resources
                        .set(&it.resource_names, &["script", &index, field, "resource_names"])?,
                    techs: techs.set(&it.tech_names, &["script", &index, field, "tech_names"])?,
                })
            };
            let civ = self.leader(&spec.civ, &["script", &index, "civ"])?;
            let mut other = |field, name: &Option<String>| {
                name.as_ref().map(|it| self.leader(it, &["script", &index, field])).transpose()
            };
            let (partner, target) =
                (other("partner", &spec.partner)?, other("target", &spec.target)?);
            if [partner, target].contains(&Some(civ)) || (partner.is_some() && partner == target) {
                let problem = "this step names one leader twice";
                return Err(self.tree.error_at(
                    &["script", &index],
                    problem,
                    "name different leaders",
                ));
            }
            self.start.script.push(Step {
                civ,
                partner,
                target,
                give: goods("give", &spec.give)?,
                take: goods("take", &spec.take)?,
                religion: religions.optional(&spec.religion, &["script", &index, "religion"])?,
            });
        }
        Ok(())
    }

    fn check_fields(&self, spec: &StepSpec, index: &str) -> Result<(), ScenarioError> {
        let (action, [needed, allowed]) = (word(spec.action), spec.action.fields());
        let fault = |field, problem: String, help: String| {
            Err(self.tree.error_at(&["script", index, field], problem, help))
        };
        let fields = format!("`{action}` takes `{}`", [needed, allowed].concat().join("`, `"));
        let given = spec.given_fields();
        let is_taken = |field| needed.contains(field) || allowed.contains(field);
        if let Some((field, _)) = given.iter().find(|(field, has)| *has && !is_taken(field)) {
            return fault(field, format!("`{field}` means nothing to `{action}`"), fields);
        }
        if let Some((field, _)) = given.iter().find(|(field, has)| !has && needed.contains(field)) {
            return fault(field, format!("`{action}` needs something in `{field}`"), fields);
        }
        if spec.action == Action::Convert && spec.partner.is_some() == spec.religion.is_some() {
            let help = "give a `religion`, or a `partner` whose religion it takes, and not both";
            return fault("action", "`convert` needs one religion".into(), help.into());
        }
        let has_resources =
            |it: &GoodsSpec| it.luxuries + it.resources > 0 || !it.resource_names.is_empty();
        if spec.turns.is_some() && !has_resources(&spec.give) && !has_resources(&spec.take) {
            let problem = "`turns` is the length of a supply, and this step has no resources";
            return fault(
                "turns",
                problem.into(),
                "take it out, or use `until` to keep trying".into(),
            );
        }
        if spec.last_turn() < spec.turn {
            let help = format!("give a turn from {} on", spec.turn);
            return fault("until", "`until` is before `turn`".into(), help);
        }
        Ok(())
    }
}
