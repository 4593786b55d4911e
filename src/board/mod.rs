//! Whole boards.

mod lone_king;
