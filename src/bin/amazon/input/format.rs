//! The formats that a file of positions may have.

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum InputFormat {
    /// Loose text, with a position somewhere in each line
    Text,
    /// A table, with commas, semicolons, tabs or bars
    #[value(alias = "tsv")]
    Csv,
    /// An array of rows
    Json,
    /// A row of JSON on each line
    #[value(alias = "ndjson")]
    Jsonl,
    /// Games, with a row for each position of each main line
    Pgn,
}
