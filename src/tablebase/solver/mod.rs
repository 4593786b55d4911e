//! Makes tables by retrograde analysis, on whole bitboards.
//!
//! # The method
//!
//! The solver starts from the checkmates and works outward, one ply in each *step*.
//!
//! - An odd step finds wins. A position is won if some move leads to one that was just found lost.
//! - An even step finds losses. A position is lost if all its moves lead to won positions.
//!
//! What is undecided when a step finds nothing is a draw. No move is ever generated: one bitboard
//! stands for the 64 positions that differ only in the black king's square, and each step asks
//! which positions of a set have a move into another set.
//!
//! That gives the distance to mate. The same steps give the distance to zeroing, which the fifty-move
//! rule needs: [`measure`](super::measure) says how.
//!
//! # The words
//!
//! An *officer* is a man that is neither a pawn nor a king. Take king, rook, bishop and pawn
//! against king:
//!
//! ```text
//!                    the rook's square
//!                  a1  b1  c1  ..  h8
//!                +---+---+---+---+---+
//!             a1 |   |   | * |   |   |   * a row: one bitboard of black-king squares
//! the bishop's   +---+---+---+---+---+
//!    square   b1 | = | = | = | = | = |   = a strip: 64 rows
//!                +---+---+---+---+---+
//!             .. |   |   |   |   |   |   The whole grid is a sheet: 64 strips.
//!                +---+---+---+---+---+   There is one for each square of the white king,
//!             h8 |   |   |   |   |   |   and those 64 make the slice of one pawn square.
//!                +---+---+---+---+---+
//! ```
//!
//! The two men whose squares are a sheet's *axes* are the first two officers, or the white king
//! where they run out. The other men are *fixed* in it. A sheet's bitboards take 32 KiB, so it is
//! solved while it is in the cache. A small ending has sheets of a single strip.
//!
//! # The moves
//!
//! | A move by | Goes | And is found by |
//! |---|---|---|
//! | The black king | Within a row | Shifts of the bitboard |
//! | A man on an axis | Along that axis | A [`sweep`] of the sheet |
//! | A fixed officer, or a fixed white king | To another sheet: a *crossing* | Reading that sheet |
//! | A pawn | To another slice or table | A lookup, in [`pawns`] |
//!
//! Pawns never go back, so [`slices`] solves the slices with the most advanced pawns first. A
//! capture needs no rule of its own: it lands in a position with two men on one square, which
//! takes its value from the smaller ending.
//!
//! So all that leaves a slice has a known value. [`survey`] looks those values up through a
//! [`route`], and *schedules* each for the step at which it comes to matter. Then [`steps`] runs
//! them all. Each [`step`] has [`reach`] search the sheets, and writes what is found into the table.

mod known;
mod pawns;
mod reach;
mod route;
mod sheet;
mod slices;
mod step;
mod steps;
mod survey;
mod sweep;

#[cfg(feature = "table-files")]
pub(super) use known::Solved;
pub(super) use slices::{ROWS_PER_TASK, solve};
