//! One game for each seed.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::folder::{Command, Manifest};
use super::session::Session;
use super::subject::seed_by_seed;
use super::{Desk, Findings, LabError, Report, Seeds, Shard, Summary, Variant, Workers};
use crate::scenario::Recipe;

/// ```
/// use casus::lab::{Batch, Desk, Threads};
///
/// let recipe = casus::scenario::Recipe::load("duel", &["turns=20".into()])?;
/// let desk = Desk { out: None, force: false, watcher: &mut () };
/// let batch = Batch { seeds: "1-4".parse()?, shard: None };
/// assert_eq!(batch.run(&recipe, &mut Threads::new(None)?, desk)?.report.games, 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, serde::Deserialize)]
pub struct Batch {
    pub seeds: Seeds,
    pub shard: Option<Shard>,
}

impl Batch {
    pub fn run(
        &self,
        recipe: &Recipe,
        workers: &mut dyn Workers,
        desk: Desk,
    ) -> Result<Findings<Report>, LabError> {
        let manifest = Manifest::new(Command::Batch, recipe, &recipe.config(&[])?, &self.seeds);
        sum_up(&manifest.in_shard(self.shard), Variant::new(1, recipe, &[])?, workers, desk)
    }
}

pub(super) fn sum_up(
    manifest: &Manifest,
    variant: Arc<Variant>,
    workers: &mut dyn Workers,
    desk: Desk,
) -> Result<Findings<Report>, LabError> {
    let seeds = manifest.seeds.part(Shard::places(manifest.shard, manifest.seeds.count()));
    let mut session = Session::open(desk, workers, manifest, Some(seeds.count()))?;
    let mut summary = Summary::default();
    session.play(seed_by_seed(&[variant], seeds.iter()), 1, |_, rows, _| {
        summary.add(&rows[0]);
        ControlFlow::Continue(())
    })?;
    session.finish(summary.report(), &[])
}
