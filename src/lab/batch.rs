//! One game for each seed.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::folder::{Command, Manifest};
use super::keeper::Keeper;
use super::session::Session;
use super::subject::seed_by_seed;
use super::workers::Manner;
use super::{
    Desk, Findings, LabError, Report, Rows, Seeds, Shard, Summary, Threads, Variant, Workers,
};
use crate::scenario::Recipe;

/// ```
/// use casus::lab::{Batch, Desk, Threads};
///
/// let recipe = casus::scenario::Recipe::load("duel", &["turns=20".into()])?;
/// let desk = Desk { out: None, force: false, watcher: &mut () };
/// let batch = Batch { seeds: "1-4".parse()?, shard: None, replays: Vec::new() };
/// assert_eq!(batch.run(&recipe, &mut Threads::new(None)?, desk)?.report.games, 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, serde::Deserialize)]
pub struct Batch {
    pub seeds: Seeds,
    pub shard: Option<Shard>,
    /// The games whose replays the folder keeps: `all`, or conditions such as `wars[length>100]`.
    pub replays: Vec<String>,
}

impl Batch {
    pub fn run(
        &self,
        recipe: &Recipe,
        workers: &mut dyn Workers,
        desk: Desk,
    ) -> Result<Findings<Report>, LabError> {
        let config = Arc::new(recipe.config(&[])?);
        let manifest =
            Manifest::new(Command::Batch, recipe, &config, &self.seeds).in_shard(self.shard);
        let keeper = Keeper::new(&self.replays, desk.out, &manifest.config)?;
        let variant =
            |keeper| Variant::whole(1, recipe, &[], Manner::Whole(config.clone(), keeper));
        let Some(keeper) = keeper else {
            return sum_up(&manifest, variant(None), workers, desk, |_| {});
        };
        let (mut missing, watcher) = (Vec::new(), &mut *desk.watcher);
        let note = |rows: &Rows| missing.extend(keeper.lacks(rows).then_some(rows.game.seed));
        let desk = Desk { watcher, ..desk };
        let findings = sum_up(&manifest, variant(Some(keeper.clone())), workers, desk, note)?;
        // Games that the folder held already, or that another machine played.
        let all = variant(Some(keeper.clone().of_all()));
        let mut threads = Threads::new(workers.local_threads())?;
        let mut session = Session::unrecorded(watcher, &mut threads, Some(missing.len() as u64));
        session.play(seed_by_seed(&[all], missing.iter().copied()), 1, |_, _, _| {
            ControlFlow::Continue(())
        })?;
        missing.into_iter().try_for_each(|seed| keeper.insist(&config, seed))?;
        Ok(findings)
    }
}

pub(super) fn sum_up(
    manifest: &Manifest,
    variant: Arc<Variant>,
    workers: &mut dyn Workers,
    desk: Desk,
    mut also: impl FnMut(&Rows),
) -> Result<Findings<Report>, LabError> {
    let seeds = manifest.seeds.part(Shard::places(manifest.shard, manifest.seeds.count()));
    let mut session = Session::open(desk, workers, manifest, Some(seeds.count()))?;
    let mut summary = Summary::default();
    session.play(seed_by_seed(&[variant], seeds.iter()), 1, |_, rows, _| {
        summary.add(&rows[0]);
        also(&rows[0]);
        ControlFlow::Continue(())
    })?;
    session.finish(summary.report(), &[])
}
