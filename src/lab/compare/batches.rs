//! Pairs the games of two finished batches, such as those of two builds.

use std::path::Path;

use serde_json::json;

use super::{Compare, Comparison, within};
use crate::files::check_apart;
use crate::lab::error::{LabError, refusal};
use crate::lab::folder::{Command, Manifest, Reader};
use crate::lab::merge::Stored;
use crate::lab::session::Session;
use crate::lab::subject::Subject;
use crate::lab::{Desk, Findings, Job, Variant};

impl Compare {
    /// The games are played already, so every seed that both batches hold counts.
    pub fn of_batches(
        &self,
        folders: [&Path; 2],
        desk: Desk,
    ) -> Result<Findings<Comparison>, LabError> {
        desk.out.map_or(Ok(()), |out| check_apart(out, folders))?;
        let ((baseline, first), (candidate, second)) = (open(folders[0])?, open(folders[1])?);
        let named = self.subject.as_ref().map(|it| Subject::named(it, &candidate.config));
        let subject = named.transpose()?.unwrap_or(Subject::All);
        if subject == Subject::One {
            let help = "name the leader that changed with --for, or its seat in the metric, as in \
                        mean(civs.won[seat=1])";
            return Err(refusal("a batch does not say which one civ changed", help));
        }
        let changes = baseline.differences(&candidate).into_iter().map(|it| it.to_string());
        let trial =
            self.trial(changes.collect(), subject, &[&baseline.config, &candidate.config])?;
        let shared = baseline.seeds.shared_with(&candidate.seeds);
        let seeds = shared.and_then(|it| it.shared_with(self.seeds.as_ref().unwrap_or(&it)));
        let seeds = seeds.ok_or_else(|| {
            let problem =
                format!("no seed is left to pair of {} and {}", baseline.seeds, candidate.seeds);
            refusal(problem, "play both batches on the same seeds")
        })?;
        let seeds = within(&seeds, self.max_games.unwrap_or(u64::MAX), 2)?;
        let question = json!({
            "for": trial.subject,
            "candidate": { "build": candidate.build, "config": candidate.config },
        });
        let manifest = baseline
            .recast(Command::Compare, &seeds)
            .asking(&question)
            .measuring(&trial.measures());
        let mut readers = [first, second];
        let mut stored =
            Stored(|job: &Job| readers[job.variant.number as usize - 1].seek((1, job.seed)));
        let session = Session::open(desk, &mut stored, &manifest, Some(2 * seeds.count()))?;
        trial.hold(session, &[1, 2].map(|it| Variant::stored(it, &[])), &seeds, u64::MAX)
    }
}

fn open(folder: &Path) -> Result<(Manifest, Reader), LabError> {
    let (manifest, reader) = Reader::finished(folder)?;
    if manifest.command != Command::Batch || manifest.shard.is_some() {
        let problem = format!("`{}` does not hold a whole batch", folder.display());
        return Err(refusal(
            problem,
            "give a folder from `casus batch`, and merge any shards first",
        ));
    }
    Ok((manifest, reader))
}
