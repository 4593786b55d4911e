//! The library's tests, through its public API.

mod army;
mod attacks;
mod backends;
mod batch;
mod bench;
mod classify;
mod conformance;
mod diagram;
mod mate;
mod support;
mod types;
