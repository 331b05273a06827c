//! Every kind of run is a fixed order of games and a fold over their rows. A session supplies the
//! rows: first those that its folder holds, then new ones. So a run that resumes ends as an
//! unbroken one does, whoever plays its games.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::folder::{Folder, Manifest};
use super::{Failed, Job, LabError, Rows, Workers};

const PULSE: Duration = Duration::from_millis(100);
const SAVE_EVERY: Duration = Duration::from_secs(1);

/// Follows a run as it goes.
pub trait Watcher {
    /// What the run is, before any game.
    fn open(&mut self, _manifest: &Manifest) {}

    /// The next stretch of work is of `games`, where that is known.
    fn begin(&mut self, _games: Option<u64>) {}

    /// One more game is in, and was `stored` already or has just been played.
    fn game(&mut self, _job: &Job, _rows: Option<&Rows>, _stored: bool) {}

    /// How things stand, in a few words.
    fn status(&mut self, _words: &dyn Fn() -> String) {}

    /// Called about ten times a second. An error stops the run.
    fn pulse(&mut self) -> Result<(), LabError> {
        Ok(())
    }
}

impl Watcher for () {}

/// Where a run's results go, and who is told of them.
pub struct Desk<'a> {
    pub out: Option<&'a Path>,
    /// Start afresh, in place of whatever run the folder holds.
    pub force: bool,
    pub watcher: &'a mut dyn Watcher,
}

/// What a run found, and the games that it could not use.
#[derive(Debug, Serialize, Deserialize)]
pub struct Findings<T> {
    #[serde(flatten)]
    pub report: T,
    pub failed: u64,
    pub first_failure: Option<Failed>,
}

pub(super) struct Session<'a> {
    workers: &'a mut dyn Workers,
    pub watcher: &'a mut dyn Watcher,
    folder: Option<Folder>,
    /// Played or read so far, the failed ones too.
    pub games: u64,
    failed: u64,
    first_failure: Option<Failed>,
    pulsed: Instant,
    saved: Instant,
}

#[expect(clippy::disallowed_methods, reason = "it times saves and pulses, and reaches no result")]
fn now() -> Instant {
    Instant::now()
}

impl<'a> Session<'a> {
    pub fn open<'desk: 'a>(
        desk: Desk<'desk>,
        workers: &'a mut dyn Workers,
        manifest: &Manifest,
        games: Option<u64>,
    ) -> Result<Self, LabError> {
        let folder = desk.out.map(|it| Folder::open(it, manifest, desk.force)).transpose()?;
        desk.watcher.open(manifest);
        Ok(Self { folder, ..Self::unrecorded(desk.watcher, workers, games) })
    }

    pub fn unrecorded(
        watcher: &'a mut dyn Watcher,
        workers: &'a mut dyn Workers,
        games: Option<u64>,
    ) -> Self {
        watcher.begin(games);
        Self {
            workers,
            watcher,
            folder: None,
            games: 0,
            failed: 0,
            first_failure: None,
            pulsed: now(),
            saved: now(),
        }
    }

    /// Hands `take` the rows of each `size` jobs in turn, with the last of those jobs, until it
    /// breaks and the folder has no more. A group with a failed game is left out.
    pub fn play(
        &mut self,
        jobs: impl Iterator<Item = Job>,
        size: usize,
        mut take: impl FnMut(&Job, &[Rows], &mut dyn Watcher) -> ControlFlow<()>,
    ) -> Result<(), LabError> {
        let (mut jobs, mut queue) = (jobs.fuse(), VecDeque::new());
        let mut group = Vec::with_capacity(size);
        let mut play_all = || {
            for place in (1..=size).cycle() {
                let Some((job, rows)) = self.next(&mut jobs, &mut queue)? else { break };
                group.extend(rows);
                if place == size {
                    let is_done =
                        group.len() == size && take(&job, &group, self.watcher).is_break();
                    if is_done && self.folder.as_mut().and_then(Folder::unread).is_none() {
                        break;
                    }
                    group.clear();
                }
            }
            Ok(())
        };
        let result = play_all();
        self.workers.clear();
        if let Err(LabError::Stopped(_)) = result {
            self.save()?;
        }
        result
    }

    fn next(
        &mut self,
        jobs: &mut impl Iterator<Item = Job>,
        queue: &mut VecDeque<Job>,
    ) -> Result<Option<(Job, Option<Rows>)>, LabError> {
        self.keep_time()?;
        let reader = self.folder.as_mut().and_then(Folder::unread);
        let stored = reader.is_some();
        let (job, played) = if let Some(reader) = reader {
            let Some(job) = jobs.next() else { return Ok(None) };
            let played = reader.take(&job)?;
            (job, played)
        } else {
            for job in jobs.take(self.workers.backlog().saturating_sub(queue.len())) {
                self.workers.submit(&job)?;
                queue.push_back(job);
            }
            let Some(job) = queue.pop_front() else { return Ok(None) };
            let played = loop {
                match self.workers.collect(&job, PULSE)? {
                    Some(played) => break played,
                    None => self.keep_time()?,
                }
            };
            self.folder.as_mut().map_or(Ok(()), |it| it.add(&job, &played))?;
            (job, played)
        };
        self.games += 1;
        tracing::debug!(job.seed, variant = job.variant.number, stored, "a game is in");
        self.watcher.game(&job, played.as_ref().ok(), stored);
        let rows = played.map_err(|failed| {
            self.failed += 1;
            self.first_failure.get_or_insert(failed);
        });
        Ok(Some((job, rows.ok())))
    }

    fn keep_time(&mut self) -> Result<(), LabError> {
        if self.pulsed.elapsed() >= PULSE {
            self.pulsed = now();
            self.watcher.pulse()?;
        }
        if self.saved.elapsed() >= SAVE_EVERY { self.save() } else { Ok(()) }
    }

    fn save(&mut self) -> Result<(), LabError> {
        self.folder.as_mut().map_or(Ok(()), Folder::save)?;
        self.saved = now();
        Ok(())
    }

    /// Ends the run. The folder gets the report as `summary.json`, and `files` by their names.
    pub fn finish<T: Serialize>(
        self,
        report: T,
        files: &[(&str, String)],
    ) -> Result<Findings<T>, LabError> {
        let findings = Findings { report, failed: self.failed, first_failure: self.first_failure };
        self.folder.map_or(Ok(()), |it| it.finish(&findings, files))?;
        Ok(findings)
    }
}
