//! The library's errors as Python exceptions.

use casus::lab::LabError;
use miette::Diagnostic;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::create_exception!(
    casus,
    CasusError,
    PyValueError,
    "Bad input, or a file that cannot be used. The message names the place and the fix."
);

pub fn message(error: &dyn Diagnostic) -> String {
    let help = error.help().map(|it| format!("\nhelp: {it}")).unwrap_or_default();
    format!("{error}{help}")
}

pub fn raise(error: impl Diagnostic) -> PyErr {
    CasusError::new_err(message(&error))
}

/// Carries an exception, such as that of Ctrl-C, out through a run.
pub fn stop(error: PyErr) -> LabError {
    LabError::Stopped(error.into())
}

pub fn raise_from_run(error: LabError) -> PyErr {
    match error {
        LabError::Stopped(cause) => {
            cause.downcast().map_or_else(|cause| raise(LabError::Stopped(cause)), |it| *it)
        }
        other => raise(other),
    }
}
