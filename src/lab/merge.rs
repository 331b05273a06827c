//! Joins shards into the folder that one run would have written.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;

use super::error::{LabError, refusal};
use super::folder::{Command, Manifest, Reader, replays};
use super::sweep::Plan;
use super::{Desk, Findings, Job, Played, Report, Seeds, Shard, Survey, Variant, Workers, batch};
use crate::files::check_apart;

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Merged {
    Batch(Box<Findings<Report>>),
    Sweep(Findings<Survey>),
}

/// Games that are looked up, not played.
pub(super) struct Stored<F>(pub F);

impl<F: FnMut(&Job) -> Result<Played, LabError>> Workers for Stored<F> {
    fn backlog(&self) -> usize {
        1
    }

    fn submit(&mut self, _: &Job) -> Result<(), LabError> {
        Ok(())
    }

    fn collect(&mut self, oldest: &Job, _: Duration) -> Result<Option<Played>, LabError> {
        self.0(oldest).map(Some)
    }

    fn clear(&mut self) {}
}

/// One of the folders to join.
struct Piece<'a> {
    folder: &'a Path,
    seeds: Seeds,
    shard: Option<Shard>,
    /// Among the games of the run that it is a shard of.
    places: Range<u64>,
}

impl Piece<'_> {
    /// The variant and the seed of its last game.
    fn last_game(&self) -> (u32, u64) {
        let (place, count) = (self.places.end - 1, self.seeds.count());
        ((place / count) as u32 + 1, self.seeds.part(place % count..place % count + 1).ends()[0])
    }
}

/// Takes the shards of a batch or a sweep, or batches whose seeds follow on from one another.
pub fn merge(folders: &[PathBuf], desk: Desk) -> Result<Merged, LabError> {
    desk.out.map_or(Ok(()), |out| check_apart(out, folders))?;
    let first =
        folders.first().ok_or_else(|| refusal("there is nothing to merge", "name the folders"))?;
    let manifest = Manifest::read(first)?;
    let plan = match manifest.command {
        Command::Batch => None,
        Command::Sweep => Some(Plan::of(&manifest, first)?),
        Command::Compare | Command::Tune => {
            let problem = format!("`{}` holds neither a batch nor a sweep", first.display());
            return Err(refusal(problem, "only those two have shards"));
        }
    };
    let sets = plan.as_ref().map_or(1, Plan::count);
    let mut pieces = Vec::new();
    for folder in folders {
        let (own, _) = Reader::finished(folder)?;
        let other_seeds = (plan.is_some() && own.seeds != manifest.seeds)
            .then(|| format!("it plays seeds {}, not {}", own.seeds, manifest.seeds));
        let other_metrics =
            (own.measures != manifest.measures).then(|| "it has other metrics".to_owned());
        if let Some(mismatch) = own.mismatch(&manifest).or(other_seeds).or(other_metrics) {
            let problem = format!(
                "`{}` does not go with `{}`: {mismatch}",
                folder.display(),
                first.display()
            );
            return Err(refusal(problem, "play every shard with one build and one command"));
        }
        let places = Shard::places(own.shard, sets * own.seeds.count());
        pieces.push(Piece { folder, seeds: own.seeds, shard: own.shard, places });
    }
    pieces.sort_by_key(|it| (it.seeds.ends(), it.places.start, it.places.end));
    let whole = manifest.recast(manifest.command, &covered(&pieces, sets)?);

    let mut pieces =
        pieces.iter().filter(|it| !it.places.is_empty()).map(|it| (it.last_game(), it.folder));
    let mut open: Option<((u32, u64), &Path, Reader)> = None;
    let out = desk.out;
    let mut stored = Stored(|job: &Job| {
        let key = (job.variant.number, job.seed);
        if open.as_ref().is_none_or(|(last, ..)| *last < key) {
            let (last, folder) = pieces.find(|(last, _)| *last >= key).expect("they cover the run");
            open = Some((last, folder, Reader::finished(folder)?.1));
        }
        let (_, folder, reader) = open.as_mut().expect("it was just opened");
        out.filter(|_| plan.is_none())
            .map_or(Ok(()), |out| replays::copy(folder, out, job.seed))?;
        reader.seek(key)
    });
    match &plan {
        None => batch::sum_up(&whole, Variant::stored(1, &[]), &mut stored, desk, |_| {})
            .map(|it| Merged::Batch(it.into())),
        Some(plan) => plan.survey(&whole, Variant::stored, &mut stored, desk).map(Merged::Sweep),
    }
}

/// The seeds of sorted pieces, if they hold each game once.
fn covered(pieces: &[Piece], sets: u64) -> Result<Seeds, LabError> {
    let overlap = |a: &Piece, b: &Piece| {
        let problem = format!("`{}` and `{}` overlap", a.folder.display(), b.folder.display());
        refusal(problem, "give each game once")
    };
    let gap = |missing: String| {
        refusal(format!("there is a gap: {missing}"), "play those games, and give their folder too")
    };
    let runs: Vec<&[Piece]> = pieces.chunk_by(|a, b| a.seeds == b.seeds).collect();
    for run in &runs {
        let games = sets * run[0].seeds.count();
        let missing = |beside: &Piece, place: u64| {
            let shard = beside.shard.expect("a whole run has no gap").holding(place, games);
            gap(format!("shard {shard} of seeds {} is missing", beside.seeds))
        };
        let mut end = 0;
        for (place, piece) in run.iter().enumerate() {
            match piece.places.start.cmp(&end) {
                std::cmp::Ordering::Less => return Err(overlap(&run[place - 1], piece)),
                std::cmp::Ordering::Greater => return Err(missing(piece, end)),
                std::cmp::Ordering::Equal => end = piece.places.end,
            }
        }
        if end < games {
            return Err(missing(&run[run.len() - 1], end));
        }
    }
    let mut seeds = pieces[0].seeds.clone();
    for [before, after] in runs.array_windows().map(|runs| runs.map(|it| &it[0])) {
        let (last, first) = (before.seeds.ends()[1], after.seeds.ends()[0]);
        match first.checked_sub(last) {
            None | Some(0) => return Err(overlap(before, after)),
            Some(1) => seeds.extend(&after.seeds),
            Some(_) => return Err(gap(format!("seeds {} to {} are missing", last + 1, first - 1))),
        }
    }
    Ok(seeds)
}
