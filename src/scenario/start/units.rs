//! Checks the units that a scenario places.

use std::collections::BTreeMap;

use super::{DrawnMap, Linker, UnitSpec};
use crate::ids::{Id, LeaderId, UnitKindId};
use crate::model::combat::Domain;
use crate::scenario::error::ScenarioError;
use crate::scenario::link::Lookup;
use crate::scenario::role::Room;
use crate::scenario::tables::UnitRow;

const MAX_PLACED_UNITS: i32 = 5_000;

/// The field at fault, the problem and its fix.
type Fault = (&'static str, String, &'static str);

impl Linker<'_> {
    pub(super) fn units(&mut self) -> Result<(), ScenarioError> {
        let (scenario, tree) = (self.scenario, self.tree);
        let kinds = Lookup::new(tree, "unit", &scenario.units);
        let mut room = BTreeMap::<[i32; 2], Room>::new();
        let mut placed = 0;
        for (index, unit) in scenario.start.units.iter().enumerate() {
            let index = index.to_string();
            let at = |field| ["start", "units", &index, field];
            let owner = self.leader(&unit.owner, &at("owner"))?;
            let kind: UnitKindId = kinds.id(&unit.unit, &at("unit"))?;
            let row = &scenario.units[kind.index()];
            placed += unit.count;
            if let Some((field, problem, help)) = self.fault(unit, owner, row, placed) {
                return Err(tree.error_at(&at(field), problem, help));
            }
            (0..unit.count).for_each(|_| room.entry(unit.at).or_default().add(row));
            self.holders.insert(unit.at, owner);
            self.start.units.push((owner, kind));
        }
        // Only now is every ship known, wherever in the list it stands.
        for (index, (unit, (_, kind))) in
            scenario.start.units.iter().zip(&self.start.units).enumerate()
        {
            let origin = &tree.nearest(&["start", "units", &index.to_string(), "at"]).origin;
            let map = DrawnMap::required(self.start.map.as_ref(), origin)?;
            let is_water = |at| {
                map.terrain_at(at, scenario, origin).map(|it| scenario.terrain[it.index()].water)
            };
            let (row, [x, y], afloat) =
                (&scenario.units[kind.index()], unit.at, is_water(unit.at)?);
            let mut around = (0..9).map(|it| [x + it % 3 - 1, y + it / 3 - 1]);
            let is_port = scenario.start.cities.values().any(|it| it.at == unit.at)
                && around.any(|it| is_water(it).unwrap_or(false));
            let room = room.entry(unit.at).or_default();
            if row.is(Domain::Sea) && !afloat && !is_port {
                let problem = format!("`{}` is a ship, and ({x}, {y}) is land", unit.unit);
                return Err(origin.error(problem, "pick water, or its owner's city on a coast"));
            }
            if row.is(Domain::Land) && afloat && !(0..unit.count).all(|_| room.take(row)) {
                let problem =
                    format!("({x}, {y}) is water, and no ship there has room for `{}`", unit.unit);
                let help = "add ships with a `hold`, or pick a land tile; x counts columns and y rows, both from 0";
                return Err(origin.error(problem, help));
            }
        }
        Ok(())
    }

    fn fault(&self, unit: &UnitSpec, owner: LeaderId, row: &UnitRow, placed: i32) -> Option<Fault> {
        let (full, most) = (row.hit_points, self.scenario.combat.max_promotions);
        if self.holders.get(&unit.at).is_some_and(|&holder| holder != owner) {
            let problem = "another civ has a city or units on this tile".to_owned();
            Some(("at", problem, "place them on the tile beside it"))
        } else if self.start.map.is_some()
            && self.start.cities.iter().all(|(holder, _)| *holder != owner)
        {
            let problem = format!("`{}` has units placed but no city", unit.owner);
            Some(("owner", problem, "give it one in `start.cities`"))
        } else if unit.hit_points.is_some_and(|it| it > full) {
            let problem = format!("`{}` has only {full} hit points when whole", unit.unit);
            Some(("hit_points", problem, "lower it, or leave it out"))
        } else if unit.promotions > most {
            let problem = format!("a unit has at most {most} promotions");
            Some(("promotions", problem, "lower it, or raise `combat.max_promotions`"))
        } else if placed > MAX_PLACED_UNITS {
            let problem = format!("a scenario places at most {MAX_PLACED_UNITS} units");
            Some(("count", problem, "place fewer"))
        } else {
            None
        }
    }
}
