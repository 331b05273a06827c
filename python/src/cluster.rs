//! Games played elsewhere. They go out in tasks that hold all they need, and Dask schedules those.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use casus::lab::{Job, LabError, Played, Rows, Variant, Workers, guarded};
use casus::{BUILD, Config};
use pyo3::prelude::*;

use crate::error::{CasusError, raise, stop};

/// Tasks start with one game, so that a short run reaches every worker, and grow to this.
const MAX_TASK_GAMES: usize = 32;
const TASKS_PER_THREAD: usize = 8;

type Results = Vec<Result<Rows, String>>;

/// The build, the resolved scenario and the seeds.
type Task = (String, String, Vec<u64>);

/// Plays one task on a worker.
#[pyfunction]
pub fn play_task(py: Python, task: Task) -> PyResult<String> {
    static LATEST: Mutex<Option<(String, Arc<Config>)>> = Mutex::new(None);
    let (build, scenario, seeds) = task;
    if build != BUILD {
        return Err(CasusError::new_err(format!(
            "a worker has build {BUILD} of casus, and the client has {build}\n\
             help: install the same one on all of them"
        )));
    }
    py.detach(|| {
        let mut latest = LATEST.lock().unwrap_or_else(|it| it.into_inner());
        let config = match &*latest {
            Some((text, config)) if *text == scenario => config.clone(),
            _ => Arc::new(Config::from_text("the task's scenario", &scenario, &[]).map_err(raise)?),
        };
        *latest = Some((scenario, config.clone()));
        drop(latest);
        let results: Results =
            seeds.iter().map(|&it| guarded(|| Rows::play(&config, it))).collect();
        Ok(serde_json::to_string(&results).expect("rows are plain data"))
    })
}

/// The queue that `casus.cluster.Queue` keeps on a Dask client.
pub struct Cluster {
    queue: Py<PyAny>,
    threads: usize,
    sent: usize,
    /// Sent and not yet collected.
    running: usize,
    /// The task that is being filled: its variant, that variant's scenario, and its seeds.
    filling: Option<(Arc<Variant>, String, Vec<u64>)>,
    ready: VecDeque<Result<Rows, String>>,
}

impl Cluster {
    pub fn new(queue: Py<PyAny>) -> Result<Self, LabError> {
        let mut cluster =
            Self { queue, threads: 1, sent: 0, running: 0, filling: None, ready: VecDeque::new() };
        cluster.count_threads()?;
        Ok(cluster)
    }

    fn count_threads(&mut self) -> Result<(), LabError> {
        let threads =
            Python::attach(|py| self.queue.call_method0(py, "threads")?.extract::<usize>(py));
        self.threads = threads.map_err(stop)?.max(1);
        Ok(())
    }

    fn send(&mut self) -> Result<(), LabError> {
        let Some((_, scenario, seeds)) = self.filling.as_mut().filter(|it| !it.2.is_empty()) else {
            return Ok(());
        };
        let task = (BUILD, scenario.as_str(), std::mem::take(seeds));
        Python::attach(|py| self.queue.call_method1(py, "submit", (task,)).map(drop))
            .map_err(stop)?;
        (self.sent, self.running) = (self.sent + 1, self.running + 1);
        Ok(())
    }

    fn task_games(&self) -> usize {
        MAX_TASK_GAMES.min(1 + self.sent / self.threads)
    }
}

impl Workers for Cluster {
    fn backlog(&self) -> usize {
        TASKS_PER_THREAD * self.task_games() * self.threads
    }

    fn submit(&mut self, job: &Job) -> Result<(), LabError> {
        if !self.filling.as_ref().is_some_and(|it| Arc::ptr_eq(&it.0, &job.variant)) {
            self.send()?;
            self.filling = Some((job.variant.clone(), job.variant.config().to_ron(), Vec::new()));
        }
        let full = self.task_games();
        let (.., seeds) = self.filling.as_mut().expect("it was just begun");
        seeds.push(job.seed);
        if seeds.len() >= full { self.send() } else { Ok(()) }
    }

    fn collect(&mut self, oldest: &Job, patience: Duration) -> Result<Option<Played>, LabError> {
        if self.ready.is_empty() {
            // The last games of a run fill no task, and should not wait for all the others.
            if self.running <= self.threads {
                self.send()?;
            }
            let wait = |py: Python| {
                self.queue.call_method1(py, "collect", (patience.as_secs_f64(),))?.extract(py)
            };
            let Some(text): Option<String> = Python::attach(wait).map_err(stop)? else {
                return Ok(None);
            };
            let results: Results = serde_json::from_str(&text).expect("this build wrote them");
            (self.ready, self.running) = (results.into(), self.running - 1);
            self.count_threads()?;
        }
        Ok(self.ready.pop_front().map(|it| oldest.settle(it)))
    }

    fn clear(&mut self) {
        (self.filling, self.running) = (None, 0);
        self.ready.clear();
        // Dask drops a task that nobody holds a future of, so this cannot fail in a way that matters.
        let _ = Python::attach(|py| self.queue.call_method0(py, "clear").map(drop));
    }
}
