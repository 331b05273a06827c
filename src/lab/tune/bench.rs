//! Turns points of the unit cube into scenarios, and plays them.

use std::ops::ControlFlow;
use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::search::Point;
use crate::lab::axis::{Axis, cell};
use crate::lab::compare::sequential::{Contrast, Stopping};
use crate::lab::compare::{SideEffect, paired};
use crate::lab::session::Session;
use crate::lab::subject::{Subject, seed_by_seed};
use crate::lab::{LabError, Metric, Record, Sample, Seeds, Variant};
use crate::scenario::{Change, Recipe};

/// A checked question.
pub struct Bench {
    pub recipe: Recipe,
    /// The recipe, resolved.
    pub config: Json,
    pub axes: Vec<Axis>,
    pub subject: Subject,
    pub metrics: Vec<Metric>,
    /// How many it has played.
    pub variants: u32,
}

impl Bench {
    fn changes(&self, point: &Point) -> Vec<Change> {
        self.axes.iter().zip(point).map(|(axis, &share)| axis.change(axis.at(share))).collect()
    }

    /// Where the values that a point stands for lie.
    pub fn snapped(&self, point: &Point) -> Point {
        point.map_with_location(|key, _, share| self.axes[key].snap(share))
    }

    pub fn values(&self, point: &Point) -> Record {
        self.changes(point).into_iter().map(|it| (it.key, cell(&it.value))).collect()
    }

    pub fn ways(&self, point: &Point) -> Result<Vec<Vec<Change>>, LabError> {
        self.subject.given(&self.changes(point), &self.config)
    }

    fn variants(&mut self, ways: &[Vec<Change>]) -> Result<Vec<Arc<Variant>>, LabError> {
        let variant = |changes: &Vec<Change>| {
            self.variants += 1;
            Variant::new(self.variants, &self.recipe, changes)
        };
        Ok(ways.iter().map(variant).collect::<Result<_, _>>()?)
    }

    /// Each metric at each point, all on the same seeds.
    pub fn measure(
        &mut self,
        session: &mut Session,
        points: &[Point],
        seeds: &Seeds,
    ) -> Result<Vec<Vec<Sample>>, LabError> {
        let ways: Vec<_> = points.iter().map(|it| self.ways(it)).collect::<Result<_, _>>()?;
        let variants = self.variants(&ways.concat())?;
        let mut samples =
            vec![self.metrics.iter().map(Sample::of).collect::<Vec<_>>(); points.len()];
        session.play(seed_by_seed(&variants, seeds.iter()), variants.len(), |_, games, _| {
            for (samples, games) in samples.iter_mut().zip(games.chunks(ways[0].len())) {
                for (sample, metric) in samples.iter_mut().zip(&self.metrics) {
                    let mut values = Vec::new();
                    (0..)
                        .zip(games)
                        .for_each(|(way, it)| self.subject.gather(metric, it, way, &mut values));
                    sample.add_seed(&values);
                }
            }
            ControlFlow::Continue(())
        })?;
        Ok(samples)
    }

    pub fn gain(
        &mut self,
        session: &mut Session,
        point: &Point,
        seeds: &Seeds,
    ) -> Result<SideEffect, LabError> {
        let variants = self.variants(&[vec![Vec::new()], self.ways(point)?].concat())?;
        let metric = self.metrics[0].clone();
        let mut contrast = Contrast::of(&metric);
        session.play(seed_by_seed(&variants, seeds.iter()), variants.len(), |_, games, _| {
            let [baseline, candidate] = paired(&self.subject, &metric, games).map(|it| it.concat());
            contrast.add_seed([&baseline, &candidate]);
            ControlFlow::Continue(())
        })?;
        Ok(SideEffect { metric, effect: contrast.effect(Stopping::Fixed) })
    }

    /// The whole tuned scenario, in which one civ is the first seat, and the tuned values alone.
    pub fn scenarios(&self, point: &Point) -> Result<[String; 2], LabError> {
        let given = self.ways(point)?.swap_remove(0);
        let listed: String =
            given.iter().map(|it| format!("//   {}\n", it.option().escape_debug())).collect();
        let whole = format!(
            "// A whole scenario, with these tuned values:\n{listed}{}\n",
            self.recipe.config(&given)?.to_ron()
        );
        let mut tree = json!({});
        for Change { key, value, .. } in self.changes(point) {
            *key.split('.').fold(&mut tree, |group, name| &mut group[name.trim()]) = cell(&value);
        }
        let alone = ron::ser::to_string_pretty(&tree, ron::ser::PrettyConfig::new().new_line("\n"))
            .expect("JSON is valid RON");
        Ok([whole, format!("// The tuned values, for `casus compare --change-file`.\n{alone}\n")])
    }
}
