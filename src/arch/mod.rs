//! All code that is particular to a CPU.

mod boards;
mod lanes;
mod x86_64;

pub(crate) use boards::{Boards, Places};
pub(crate) use lanes::{AnyBytes, Lanes, Record, align_stack, slice, unslice};
pub(crate) use x86_64::*;
