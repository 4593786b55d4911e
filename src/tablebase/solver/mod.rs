//! Makes tables.

mod generate;
mod pawns;
mod reach;
mod route;
mod sheet;
mod solve;
mod survey;
mod sweep;

pub use generate::Progress;
