//! The formats that answers are printed in.

use clap::ValueEnum;
use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
    Svg,
}

impl Format {
    /// The format that was given, or else CSV for a file and text for one position.
    pub fn or_usual(given: Option<Self>, input: &Option<PathBuf>) -> Self {
        given.unwrap_or(if input.is_some() { Self::Csv } else { Self::Text })
    }

    /// Refuses a format that cannot hold the answers to a file.
    pub fn check_for_many(self) -> anyhow::Result<()> {
        anyhow::ensure!(
            self != Self::Svg,
            "an SVG shows one position: with --input, use --format csv, json or text"
        );
        Ok(())
    }
}
