//! Recorded games, and the pages that show games and runs.

use std::path::{Path, PathBuf};

use casus::files::Draft;
use casus::lab::{Archive, Seeds, Threads, WhatIf};
use casus::replay::{Diff, Replay, State};
use pyo3::prelude::*;
use pythonize::pythonize;
use serde_json::Value as Json;

use crate::error::{CasusError, message, raise, raise_from_run};
use crate::game::Object;
use crate::lab::{Listener, document, read};

/// A file to write, and whether to replace one that is there.
type Out = (PathBuf, bool);

fn open(path: &Path) -> PyResult<Replay> {
    let unreadable =
        |error| CasusError::new_err(format!("{}: {}", path.display(), message(&error)));
    Replay::read(path).map_err(unreadable)
}

fn begin((path, force): Out) -> PyResult<Draft> {
    Draft::begin(&path, force).map_err(raise)
}

fn answer(py: Python<'_>, work: impl FnOnce() -> PyResult<Json> + Send) -> Object<'_> {
    Ok(pythonize(py, &py.detach(work)?)?)
}

#[pyfunction]
pub fn replay_events(py: Python<'_>, path: PathBuf) -> Object<'_> {
    answer(py, || {
        let log = open(&path)?.log;
        Ok(log.events().map(|(turn, event)| log.names.describe(turn, event)).collect())
    })
}

#[pyfunction]
pub fn replay_state(py: Python<'_>, path: PathBuf, turn: i32) -> Object<'_> {
    answer(py, || {
        let log = open(&path)?.log;
        Ok(log.names.to_json(&State::before(&log, turn).map_err(raise)?))
    })
}

#[pyfunction]
pub fn replay_diff(py: Python<'_>, first: PathBuf, second: PathBuf) -> Object<'_> {
    answer(py, || Ok(document(Diff::between([&open(&first)?, &open(&second)?]))))
}

#[pyfunction]
pub fn replay_view(py: Python, path: PathBuf, out: Out) -> PyResult<()> {
    py.detach(|| {
        casus::report::write_viewer(&open(&path)?.log, &path, &out.0, out.1).map_err(raise)
    })
}

#[pyfunction]
pub fn fork_once(
    question: Bound<'_, PyAny>,
    path: PathBuf,
    seed: Option<u64>,
    out: Option<Out>,
) -> Object<'_> {
    let what_if: WhatIf = read(&question)?;
    answer(question.py(), || {
        let (replay, draft) = (open(&path)?, out.map(begin).transpose()?);
        let (fork, forked) = what_if.once(&replay, seed).map_err(raise)?;
        draft.map_or(Ok(()), |it| fork.write(it)).map_err(raise)?;
        Ok(document(forked))
    })
}

#[pyfunction]
pub fn fork_many<'py>(
    question: Bound<'py, PyAny>,
    path: PathBuf,
    seeds: Bound<'py, PyAny>,
    threads: Option<usize>,
) -> Object<'py> {
    let (what_if, seeds): (WhatIf, Seeds) = (read(&question)?, read(&seeds)?);
    answer(question.py(), || {
        let (replay, mut threads) = (open(&path)?, Threads::new(threads).map_err(raise)?);
        let found = what_if.many((&replay, &path), &seeds, &mut threads, &mut Listener::default());
        found.map(document).map_err(raise_from_run)
    })
}

#[pyfunction]
pub fn replay_extract(
    py: Python,
    folder: PathBuf,
    seed: u64,
    variant: Option<u32>,
    out: Out,
) -> PyResult<()> {
    py.detach(|| {
        let archive = Archive::open(&folder).map_err(raise)?;
        let draft = archive.draft(&out.0, out.1).map_err(raise)?;
        archive.extract(seed, variant).map_err(raise)?.write(draft).map_err(raise)
    })
}

#[pyfunction]
pub fn report(py: Python, folder: PathBuf, variants: Vec<u32>, out: Out) -> PyResult<()> {
    py.detach(|| {
        let archive = Archive::open(&folder).map_err(raise)?;
        let draft = archive.draft(&out.0, out.1).map_err(raise)?;
        let page = casus::report::of_run(&archive, &variants).map_err(raise)?;
        draft.finish_with(page.as_bytes()).map_err(raise)
    })
}
