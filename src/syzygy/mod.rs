//! Syzygy tables, which give the true result of an ending under the fifty-move rule.

mod material;
mod value;

mod error;

pub(crate) mod format;

mod read;

pub use error::SyzygyError;
pub use material::{FileKind, Material};
pub use read::Tables;
pub use value::{Dtz, Verdict, Wdl};
