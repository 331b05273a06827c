//! A run's games, as columns.

use std::path::PathBuf;

use casus::lab::{Cell, CivRow, GameRow, Manifest, Metric, Reader, Row, Rows, Sample, WarRow};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::error::{CasusError, raise_from_run};

pub enum Source {
    /// Each game has its variant's number.
    Memory(Vec<(u32, Rows)>),
    Folder(PathBuf),
}

#[pyclass(frozen, module = "casus._native")]
pub struct Games {
    pub manifest: Manifest,
    pub source: Source,
}

impl Games {
    fn for_each(
        &self,
        py: Python,
        mut take: impl FnMut(u32, &Rows) -> PyResult<()>,
    ) -> PyResult<()> {
        const READ_AT_ONCE: usize = 256;
        let mut take_all = |games: &[(u32, Rows)]| {
            games.iter().try_for_each(|(variant, rows)| take(*variant, rows))?;
            py.check_signals()
        };
        match &self.source {
            Source::Memory(games) => games.chunks(READ_AT_ONCE).try_for_each(take_all),
            Source::Folder(path) => {
                let (stored, mut reader) = Reader::finished(path).map_err(raise_from_run)?;
                if let Some(mismatch) = stored.mismatch_in_full(&self.manifest) {
                    return Err(CasusError::new_err(format!(
                        "`{}` now holds another run: {mismatch}\nhelp: give each run its own folder",
                        path.display()
                    )));
                }
                loop {
                    let games =
                        py.detach(|| reader.next_games(READ_AT_ONCE)).map_err(raise_from_run)?;
                    if games.is_empty() {
                        return Ok(());
                    }
                    take_all(&games)?;
                }
            }
        }
    }

    fn columns<'py, R: Row>(
        &self,
        py: Python<'py>,
        numbered: bool,
        rows_of: fn(&Rows) -> &[R],
    ) -> PyResult<Bound<'py, PyDict>> {
        let (variants, columns) =
            (PyList::empty(py), R::COLUMNS.iter().map(|_| PyList::empty(py)).collect::<Vec<_>>());
        self.for_each(py, |variant, rows| {
            for row in rows_of(rows) {
                variants.append(variant)?;
                for (place, column) in columns.iter().enumerate() {
                    match row.cell(place) {
                        Cell::Absent => column.append(py.None()),
                        Cell::Flag(flag) => column.append(flag),
                        Cell::Number(number) => i64::try_from(number)
                            .map_or_else(|_| column.append(number), |it| column.append(it)),
                        Cell::Text(text) => column.append(text),
                    }?;
                }
            }
            Ok(())
        })?;
        let (table, names) = (PyDict::new(py), R::COLUMNS.iter().map(|it| it.0));
        let mut all =
            numbered.then_some(("variant", variants)).into_iter().chain(names.zip(columns));
        all.try_for_each(|(name, column)| table.set_item(name, column))?;
        Ok(table)
    }
}

#[pymethods]
impl Games {
    #[new]
    fn in_folder(path: PathBuf) -> PyResult<Self> {
        let (manifest, _) = Reader::finished(&path).map_err(raise_from_run)?;
        Ok(Self { manifest, source: Source::Folder(std::path::absolute(path)?) })
    }

    fn games<'py>(&self, py: Python<'py>, numbered: bool) -> PyResult<Bound<'py, PyDict>> {
        self.columns::<GameRow>(py, numbered, |it| std::slice::from_ref(&it.game))
    }

    fn civs<'py>(&self, py: Python<'py>, numbered: bool) -> PyResult<Bound<'py, PyDict>> {
        self.columns::<CivRow>(py, numbered, |it| &it.civs)
    }

    fn wars<'py>(&self, py: Python<'py>, numbered: bool) -> PyResult<Bound<'py, PyDict>> {
        self.columns::<WarRow>(py, numbered, |it| &it.wars)
    }

    /// Of one variant, so that each game is a seed.
    fn metric<'py>(
        &self,
        py: Python<'py>,
        text: &str,
        variant: u32,
    ) -> PyResult<Bound<'py, PyAny>> {
        let metric = Metric::parse(text, &[&self.manifest.config]).map_err(raise_from_run)?;
        let mut sample = Sample::of(&metric);
        self.for_each(py, |number, rows| {
            if number == variant {
                let mut values = Vec::new();
                metric.gather(rows, None, &mut values);
                sample.add_seed(&values);
            }
            Ok(())
        })?;
        Ok(pythonize::pythonize(py, &sample.reading())?)
    }
}
