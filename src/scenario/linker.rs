//! Links each row of the rules tables to the rows that it names.

use indexmap::IndexMap;

use super::config::{Building, Government, Leader, Licences, Resource, Tech, UnitKind};
use super::effects::EmpireEffects;
use super::error::ScenarioError;
use super::link::Lookup;
use super::schema::Scenario;
use super::source::Kind;
use super::tables::{
    BuildingRow, GovernmentRow, ResourceRow, TechRow, TerrainRow, UnitRow, Yields,
};
use super::tree::Node;
use crate::ids::{BuildingId, Id, IdSet, TechId, numbered};
use crate::model::combat::Domain;
use crate::model::happiness::Comfort;

pub struct Linker<'a> {
    scenario: &'a Scenario,
    tree: &'a Node,
    techs: Lookup<'a>,
    governments: Lookup<'a>,
}

impl<'a> Linker<'a> {
    pub fn new(scenario: &'a Scenario, tree: &'a Node) -> Self {
        Self {
            scenario,
            tree,
            techs: Lookup::new(tree, "tech", &scenario.techs),
            governments: Lookup::new(tree, "government", &scenario.governments),
        }
    }

    pub fn terrain(&self) -> Vec<TerrainRow> {
        let mut terrain: Vec<TerrainRow> = self.scenario.terrain.values().cloned().collect();
        for row in terrain.iter_mut().filter(|_| self.scenario.options.double_production) {
            let specials = row.specials.values_mut().map(|it| &mut it.yields);
            for it in specials.chain([&mut row.yields]) {
                *it = Yields { food: 2 * it.food, shields: 2 * it.shields, trade: 2 * it.trade };
            }
        }
        terrain
    }

    pub fn governments(&self) -> Result<Vec<Government>, ScenarioError> {
        let link = |(name, row): (&String, &GovernmentRow)| {
            let tech = self.techs.optional(&row.tech, &["governments", name, "tech"])?;
            Ok(Government { row: row.regime.clone(), tech })
        };
        self.scenario.governments.iter().map(link).collect()
    }

    pub fn resources(&self) -> Result<Vec<Resource>, ScenarioError> {
        let terrain = Lookup::new(self.tree, "terrain", &self.scenario.terrain);
        let link = |(name, row): (&String, &ResourceRow)| {
            let terrain = terrain.set(&row.terrain, &["resources", name, "terrain"])?;
            Ok(Resource { row: row.clone(), terrain })
        };
        self.scenario.resources.iter().map(link).collect()
    }

    pub fn techs(&self) -> Result<Vec<Tech>, ScenarioError> {
        if self.scenario.eras.is_empty() {
            let help = "extend `standard`, or add `eras: {\"Dawn\": (city_strength_percent: 100)}`";
            return Err(self.tree.origin.error("a scenario needs at least one era", help));
        }
        let eras = Lookup::new(self.tree, "era", &self.scenario.eras);
        let link = |(name, row): (&String, &TechRow)| {
            Ok(Tech {
                row: row.clone(),
                era: eras.id(&row.era, &["techs", name, "era"])?,
                requires: self.techs.set(&row.requires, &["techs", name, "requires"])?,
                path: IdSet::default(),
            })
        };
        let mut techs: Vec<Tech> =
            self.scenario.techs.iter().map(link).collect::<Result<_, _>>()?;
        self.trace_paths(&mut techs)?;
        Ok(techs)
    }

    pub fn religions(&self) -> Result<Vec<TechId>, ScenarioError> {
        let religions = self.scenario.religions.iter();
        religions
            .map(|(name, row)| self.techs.id(&row.tech, &["religions", name, "tech"]))
            .collect()
    }

    pub fn licences(&self) -> Licences {
        let marked = |mark: fn(&TechRow) -> bool| {
            let rows = self.scenario.techs.values().enumerate();
            rows.filter(|(_, row)| mark(row)).map(|(place, _)| TechId::new(place)).collect()
        };
        Licences {
            open_borders: marked(|it| it.open_borders),
            pacts: marked(|it| it.pacts),
            tech_trade: marked(|it| it.tech_trade),
            resource_trade: marked(|it| it.resource_trade),
        }
    }

    fn trace_paths(&self, techs: &mut [Tech]) -> Result<(), ScenarioError> {
        let mut open: IdSet<TechId> = numbered(techs).map(|(id, _)| id).collect();
        let waits_for = |tech: &Tech, open: IdSet<TechId>| {
            tech.requires.iter().find(|&earlier| open.contains(earlier))
        };
        while let Some(id) = open.iter().find(|id| waits_for(&techs[id.index()], open).is_none()) {
            let earlier = techs[id.index()].requires.iter().map(|it| techs[it.index()].path);
            techs[id.index()].path = earlier.fold([id].into_iter().collect(), IdSet::union);
            open.remove(id);
        }
        // What is left waits on a circle; walking back far enough ends up inside it.
        let walk =
            std::iter::successors(open.iter().next(), |id| waits_for(&techs[id.index()], open));
        let name = |id: TechId| self.scenario.techs.get_index(id.index()).expect("a tech").0;
        let requires = |id| &self.tree.nearest(&["techs", name(id), "requires"]).origin;
        let circle = walk.skip(techs.len()).take(techs.len());
        match circle.min_by_key(|&id| matches!(requires(id).source.kind, Kind::Shipped(_))) {
            None => Ok(()),
            Some(id) => Err(requires(id).error(
                format!("the tech `{}` ends up requiring itself", name(id)),
                "take one of its requirements away",
            )),
        }
    }

    pub fn units(&self) -> Result<Vec<UnitKind>, ScenarioError> {
        let resources = Lookup::new(self.tree, "resource", &self.scenario.resources);
        let buildings = Lookup::new(self.tree, "building", &self.scenario.buildings);
        let link = |(name, row): (&String, &UnitRow)| {
            let at = |field| ["units", name, field];
            if let Some((field, need)) = row.idle_field() {
                let problem = format!("`{name}` has `{field}`, which needs {need}");
                return Err(self.tree.error_at(
                    &["units", name],
                    problem,
                    format!("give it that, or take `{field}` away"),
                ));
            }
            let wonder: Option<BuildingId> = buildings.optional(&row.wonder, &at("wonder"))?;
            if wonder.is_some_and(|it| !self.scenario.buildings[it.index()].wonder) {
                let problem = format!("the `wonder` of `{name}` is an ordinary building");
                return Err(self.tree.error_at(
                    &at("wonder"),
                    problem,
                    "name one with `wonder: true`",
                ));
            }
            let doubled = self.scenario.options.double_moves && row.is(Domain::Land);
            let moves = row.moves * (1 + i32::from(doubled));
            Ok(UnitKind {
                row: UnitRow { moves, ..row.clone() },
                government: self.governments.optional(&row.government, &at("government"))?,
                successor: None,
                wonder,
                role: row.role(),
                rises_with: self.techs.set(&row.rises_with, &at("rises_with"))?,
                tech: self.techs.optional(&row.tech, &at("tech"))?,
                obsoleted_by: self.techs.optional(&row.obsoleted_by, &at("obsoleted_by"))?,
                resource: resources.optional(&row.resource, &at("resource"))?,
            })
        };
        let mut units: Vec<UnitKind> =
            self.scenario.units.iter().map(link).collect::<Result<_, _>>()?;
        for place in 0..units.len() {
            let old = &units[place];
            let heirs = numbered(&units).filter(|(_, it)| {
                let alike = match old.abilities.domain {
                    Domain::Land => it.is(Domain::Land) && it.settles == old.settles,
                    _ => it.role == old.role,
                };
                it.tech.is_some() && it.tech == old.obsoleted_by && alike
            });
            let heir =
                heirs.min_by_key(|(_, it)| (it.offensive != old.offensive, it.siege != old.siege));
            units[place].successor = heir.map(|(id, _)| id);
        }
        Ok(units)
    }

    pub fn buildings(&self) -> Result<Vec<Building>, ScenarioError> {
        let buildings = Lookup::new(self.tree, "building", &self.scenario.buildings);
        let link = |(name, row): (&String, &BuildingRow)| {
            let at = |field| ["buildings", name, field];
            let reaches_empire = row.grants.is_some()
                || row.doubles.is_some()
                || row.empire != EmpireEffects::default();
            if row.wonder && row.palace {
                let problem = format!("`{name}` is a palace, which every civ has, and a wonder");
                return Err(self.tree.error_at(
                    &["buildings", name],
                    problem,
                    "make it one or the other",
                ));
            }
            if !row.wonder && reaches_empire {
                let problem = format!(
                    "`{name}` has `grants`, `doubles` or `empire`, which only a wonder can"
                );
                return Err(self.tree.error_at(
                    &["buildings", name],
                    problem,
                    "add `wonder: true`, or use `city` effects",
                ));
            }
            Ok(Building {
                row: row.clone(),
                tech: self.techs.optional(&row.tech, &at("tech"))?,
                obsoleted_by: self.techs.optional(&row.obsoleted_by, &at("obsoleted_by"))?,
                requires: buildings.optional(&row.requires, &at("requires"))?,
                grants: buildings.optional(&row.grants, &at("grants"))?,
                doubles: buildings.optional(&row.doubles, &at("doubles"))?,
                with_tech: comforts(&self.techs, &row.with_tech, &at("with_tech"))?,
                under_government: comforts(
                    &self.governments,
                    &row.under_government,
                    &at("under_government"),
                )?,
            })
        };
        self.scenario.buildings.iter().map(link).collect()
    }

    pub fn leaders(&self) -> Result<Vec<Leader>, ScenarioError> {
        let civilizations = Lookup::new(self.tree, "civilization", &self.scenario.civilizations);
        let leaders = self.scenario.leaders.iter().map(|(name, row)| {
            let path = ["leaders", name, "civilization"];
            Ok(Leader {
                name: name.clone(),
                civilization: civilizations.id(&row.civilization, &path)?,
            })
        });
        leaders.collect()
    }
}

fn comforts<I: Id>(
    lookup: &Lookup,
    table: &IndexMap<String, Comfort>,
    path: &[&str],
) -> Result<Vec<(I, Comfort)>, ScenarioError> {
    table.iter().map(|(name, &comfort)| Ok((lookup.id(name, path)?, comfort))).collect()
}
