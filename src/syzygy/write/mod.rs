//! Compresses values into a file. It knows nothing of where they come from.
//!
//! A part starts as [`Cells`]. Many of those are *don't-cares*, shown here as `?`: illegal positions, and
//! positions that a prober settles by a capture. Take this part, with `W` for a win and `D` for a draw:
//!
//! ```text
//! cells     W W ? W D W ? W W D ? W
//! symbols   a = W    b = D    c = a a    d = c c
//! spelling  d . . . b d . . . b c .
//! codes     d = 1    b = 01   c = 00     so the block has the bits 1 01 1 01 00
//! ```
//!
//! 1. [`dictionary`] chooses the symbols on samples. Each is a single value or a pair of other symbols.
//! 2. [`matcher`] spells the whole part in one pass, with the longest symbol that fits at each place. That
//!    is what fills in the don't-cares.
//! 3. [`huffman`] gives the commoner symbols the shorter codes.
//! 4. [`blocks`] packs the codes into blocks of equal size, so that a probe decodes only one of them.

// Each group of modules uses only those above it.
mod blocks;
mod cells;
mod huffman;
mod walk;

mod matcher;

mod dictionary;

mod part;

mod file;

pub(crate) use cells::{Cells, FREE};
pub(crate) use file::{Part, file};
pub(crate) use part::Compressed;
