//! Batches on bytes. `batch.py` makes them from arrays and back, so that NumPy is no part of the build.

use crate::arguments::OrRaise;
use amazon_chess_common::{self as common, batch};
use pyo3::prelude::*;

fn masks(
    py: Python<'_>,
    work: impl FnOnce() -> common::Result<Vec<u64>> + Send,
) -> PyResult<Vec<u8>> {
    py.detach(|| Ok::<_, common::Error>(work()?.into_iter().flat_map(u64::to_ne_bytes).collect()))
        .or_raise()
}

#[pyfunction]
pub fn batch_amazon_attacks(py: Python<'_>, squares: &[u8], occupied: &[u8]) -> PyResult<Vec<u8>> {
    let occupied = occupied.as_chunks().0.iter().copied().map(u64::from_ne_bytes);
    masks(py, || batch::amazon_attacks(squares, occupied))
}

#[pyfunction]
pub fn batch_counts(py: Python<'_>, kings: &[u8], amazons: &[u8]) -> PyResult<Vec<u8>> {
    py.detach(|| batch::counts(kings, amazons)).or_raise()
}

#[pyfunction]
pub fn batch_classify(py: Python<'_>, kings: &[u8], amazons: &[u8]) -> PyResult<Vec<u8>> {
    masks(py, || batch::classify(kings, amazons))
}
