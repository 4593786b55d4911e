//! Slices in, slices out. Each call picks the CPU form once, and takes any length.
//!
//! ```
//! use amazon_chess::{Counts, KingAndAmazon, batch};
//!
//! let positions: Vec<_> = KingAndAmazon::all().collect();
//! let mut counts = vec![Counts::default(); positions.len()];
//! batch::counts(&positions, &mut counts)?;
//! assert_eq!(counts.iter().map(|c| u32::from(c.checkmate)).sum::<u32>(), 7604);
//! # Ok::<(), batch::LengthMismatch>(())
//! ```

mod answer;
mod sliced;

pub use crate::backend::LengthMismatch;

use crate::{
    arch::dispatch,
    backend::{Backend, RayScan},
    classify::{Classification, Counts},
    types::{Bitboard, KingAndAmazon, Square, SquareColor},
};
use answer::Answer;

/// An amazon's attacks for each square and occupancy.
/// To force a form, call [`Backend::batch_amazon_attacks`].
///
/// # Errors
/// The slices differ in length.
pub fn amazon_attacks(
    squares: &[Square],
    occupied: &[Bitboard],
    out: &mut [Bitboard],
) -> Result<(), LengthMismatch> {
    RayScan::detect().batch_amazon_attacks(squares, occupied, out)
}

/// The four counts of each position.
///
/// # Errors
/// The slices differ in length.
pub fn counts(positions: &[KingAndAmazon], out: &mut [Counts]) -> Result<(), LengthMismatch> {
    counts_with(RayScan::detect(), positions, out)
}

/// The four sets of each position.
///
/// # Errors
/// The slices differ in length.
pub fn classify(
    positions: &[KingAndAmazon],
    out: &mut [Classification],
) -> Result<(), LengthMismatch> {
    classify_with(RayScan::detect(), positions, out)
}

/// The colour of each square.
///
/// # Errors
/// The slices differ in length.
pub fn colors(squares: &[Square], out: &mut [SquareColor]) -> Result<(), LengthMismatch> {
    LengthMismatch::check(squares.len(), &[out.len()])?;
    for (square, slot) in squares.iter().zip(out) {
        *slot = square.color();
    }
    Ok(())
}

/// [`counts`] in a chosen form.
///
/// # Errors
/// The slices differ in length.
pub fn counts_with(
    form: RayScan,
    positions: &[KingAndAmazon],
    out: &mut [Counts],
) -> Result<(), LengthMismatch> {
    answer(form, positions, out)
}

/// [`classify`] in a chosen form.
///
/// # Errors
/// The slices differ in length.
pub fn classify_with(
    form: RayScan,
    positions: &[KingAndAmazon],
    out: &mut [Classification],
) -> Result<(), LengthMismatch> {
    answer(form, positions, out)
}

/// Answers whole vectors of positions, if the form has vectors, and then the rest one by one.
fn answer<T: Answer>(
    form: RayScan,
    positions: &[KingAndAmazon],
    out: &mut [T],
) -> Result<(), LengthMismatch> {
    LengthMismatch::check(positions.len(), &[out.len()])?;
    let done = dispatch!(form.level(), cpu => sliced::answer(cpu, positions, out), else _ => 0);
    for (position, slot) in positions.iter().zip(out).skip(done) {
        *slot = T::of(position.classify());
    }
    Ok(())
}
