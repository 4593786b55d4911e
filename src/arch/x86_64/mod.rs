//! x86-64.

mod avx2;
mod avx512;
mod detect;

pub(crate) use avx2::Lanes256;
pub(crate) use avx512::Lanes512;
pub(crate) use detect::*;
