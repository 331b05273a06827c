//! Refuses a war whose figures contradict one another, or lack one that its policies go by.

use super::Side;
use super::spec::{ROLES, SideSpec, WarSpec};
use crate::model::peace::PolicyName;
use crate::model::plotting::WarKind;
use crate::scenario::error::ScenarioError;
use crate::scenario::tree::{Node, Value};
use crate::text::word;

type Checked = Result<(), ScenarioError>;

pub fn check(war: &WarSpec, sides: &[Side; 2], tree: &Node) -> Checked {
    check_turns(war, tree)?;
    for (role, side) in ROLES.into_iter().zip(war.sides()) {
        check_forces(side, role, tree)?;
    }
    if war.sides().iter().all(|it| it.before.outgunned) {
        let path = ["defender", "before", "outgunned"];
        return Err(tree.error_at(&path, "both sides were outgunned", "only one can be"));
    }
    if let Some(side) = sides.iter().position(|it| it.name.trim().is_empty()) {
        let problem = format!("`{}.name` is empty", ROLES[side]);
        return Err(tree.error_at(&[ROLES[side], "name"], problem, "fill it in, or leave it out"));
    }
    if sides[0].name == sides[1].name {
        let problem = format!("both sides are called `{}`", sides[0].name);
        return Err(tree.error_at(&["defender", "name"], problem, "give one another `name`"));
    }
    sides.iter().try_for_each(|judge| check_needs(war, judge, tree))
}

fn check_turns(war: &WarSpec, tree: &Node) -> Checked {
    let at_most = |path: &[&str], value: Option<i32>, limit: i32, what: &str| match value {
        Some(value) if value > limit => {
            let problem = format!("`{}` is {value}, but {what}", path.join("."));
            Err(tree.error_at(path, problem, format!("write {limit} or less")))
        }
        _ => Ok(()),
    };
    let age = format!("`turns` is only {}", war.turns);
    at_most(&["turns_since_capture"], war.turns_since_capture, war.turns, &age)?;
    at_most(&["turns_since_fighting"], war.turns_since_fighting, war.turns, &age)?;
    if let Some(turns) = war.turns_since_capture {
        let capture = "a capture came later, and counts as fighting";
        at_most(&["turns_since_fighting"], war.turns_since_fighting, turns, capture)?;
    }
    at_most(&["attacker", "turns_higher"], war.attacker.turns_higher, war.turns, &age)?;
    let left = war.turns - war.attacker.turns_higher.unwrap_or(0);
    let shared = format!("{age} for both sides together");
    at_most(&["defender", "turns_higher"], war.defender.turns_higher, left, &shared)
}

fn check_forces(side: &SideSpec, role: &str, tree: &Node) -> Checked {
    let (forces, units) = (&side.forces, side.forces.units.unwrap_or(0));
    let parts = [
        ("elite_units", forces.elite_units),
        ("units_in_enemy_lands", forces.units_in_enemy_lands),
    ];
    if let Some((part, count)) = parts.into_iter().find(|&(_, count)| count > units) {
        let problem = format!("`{role}.forces.{part}` is {count}, but it has {units} `units`");
        let help = "give `units`, which counts these too";
        return Err(tree.error_at(&[role, "forces", part], problem, help));
    }
    let (missing, help) = match forces.unit_strength {
        None if units > 0 => ("unit_strength", "add the sum of its units' strengths"),
        Some(strength) if strength > 0.0 && units == 0 => {
            ("units", "add how many units share its `unit_strength`")
        }
        _ => return Ok(()),
    };
    Err(tree.error_at(&[role, "forces"], format!("`{role}.forces` needs `{missing}`"), help))
}

/// Whether both sides give what `judge` goes by, since it weighs its enemy as well as itself.
fn check_needs(war: &WarSpec, judge: &Side, tree: &Node) -> Checked {
    let policy = judge.player.peace.policy;
    let [by_score, by_success] =
        [PolicyName::WarScore, PolicyName::WarSuccess].map(|it| policy == it);
    let any = |gives: fn(&SideSpec) -> bool| war.sides().into_iter().any(gives);
    let weighs_forces = by_score && any(|it| it.forces.units.is_some() || it.has_cities());
    let counts_turns_higher = by_score && judge.player.war_score.higher_side_extra_per_turn > 0;
    for (role, side) in ROLES.into_iter().zip(war.sides()) {
        let is_piled_on = war.kind == WarKind::Dogpile && role == ROLES[1];
        let needs = [
            (!by_score && side.power.is_none(), "`power: 100`, on any one scale for both sides"),
            (by_success && side.land.is_none(), "`land: 80`, its land tiles"),
            (by_success && !side.has_cities(), "`capital: (size: 8)` and its other `cities`"),
            (
                by_success && is_piled_on && side.wars.is_none(),
                "`wars: 2`, the wars that the victim of this dogpile is in",
            ),
            (
                weighs_forces && side.forces.units.is_none(),
                "`forces: (units: 10, unit_strength: 80)`, or `(units: 0)` if it has none",
            ),
            (
                counts_turns_higher && side.turns_higher.is_none(),
                "`turns_higher: 0`, the turns on which its score was the higher, \
                 for `war_score.higher_side_extra_per_turn`",
            ),
        ];
        let missing: Vec<_> = needs.iter().filter(|it| it.0).map(|it| it.1).collect();
        if !missing.is_empty() {
            let (name, policy) = (&judge.name, word(policy));
            let problem = format!("`{role}` lacks what {name} goes by under `{policy}`");
            let help = format!("give `{role}` {}", missing.join("; and "));
            // An option that changes a side is not where the side was written.
            let written = match &tree.value {
                Value::Table(table) => table.get(role),
                _ => None,
            };
            return Err(written.map_or(&tree.origin, |it| &it.name_origin).error(problem, help));
        }
    }
    Ok(())
}
