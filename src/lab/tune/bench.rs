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

pub struct Measured {
    /// None for a point that cannot be played.
    pub variants: Vec<Arc<Variant>>,
    pub samples: Vec<Sample>,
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

    /// Values that are each in range may not go together, such as many civs on a small map.
    pub fn can_play(&self, point: &Point) -> bool {
        self.ways(point).is_ok_and(|ways| ways.iter().all(|it| self.recipe.config(it).is_ok()))
    }

    fn variants(&mut self, ways: &[Vec<Change>]) -> Result<Vec<Arc<Variant>>, LabError> {
        let numbered = (self.variants + 1..).zip(ways);
        let variants = numbered.map(|(number, it)| Variant::new(number, &self.recipe, it));
        let variants: Vec<_> = variants.collect::<Result<_, _>>()?;
        self.variants += variants.len() as u32;
        Ok(variants)
    }

    /// Each metric at each point, all on the same seeds.
    pub fn measure(
        &mut self,
        session: &mut Session,
        points: &[Point],
        seeds: &Seeds,
    ) -> Result<Vec<Measured>, LabError> {
        let mut measured = Vec::new();
        for point in points {
            let variants = self.variants(&self.ways(point)?).unwrap_or_default();
            measured.push(Measured {
                variants,
                samples: self.metrics.iter().map(Sample::of).collect(),
            });
        }
        let variants: Vec<_> = measured.iter().flat_map(|it| it.variants.clone()).collect();
        session.play(
            seed_by_seed(&variants, seeds.iter()),
            variants.len(),
            |_, mut games, _| {
                for Measured { variants, samples } in &mut measured {
                    let own = games.split_off(..variants.len()).expect("a game for each variant");
                    for (sample, metric) in samples.iter_mut().zip(&self.metrics) {
                        let mut values = Vec::new();
                        for (way, rows) in own.iter().enumerate() {
                            self.subject.gather(metric, rows, way, &mut values);
                        }
                        sample.add_seed(&values);
                    }
                }
                ControlFlow::Continue(())
            },
        )?;
        Ok(measured)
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
        let mut unchecked = self.recipe.config(&given)?;
        unchecked.scenario.check_invariants = false;
        let whole = format!(
            "// A whole scenario, with these tuned values:\n{listed}{}\n",
            unchecked.to_ron()
        );
        let mut tree = json!({});
        for Change { key, value, .. } in self.changes(point) {
            *key.split('.').fold(&mut tree, |group, name| &mut group[name.trim()]) = cell(&value);
        }
        let alone = ron::ser::to_string_pretty(&tree, ron::ser::PrettyConfig::new().new_line("\n"))
            .expect("JSON is valid RON");
        let who = match &self.subject {
            Subject::Seat(_) => String::new(),
            subject => format!(" --for {:?}", subject.to_string()),
        };
        Ok([
            whole,
            format!("// The tuned values, for: casus compare --change-file FILE{who}\n{alone}\n"),
        ])
    }
}
