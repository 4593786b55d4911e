//! Connects a Rust solution to `amazon verify`. Put your own function in place of `solve`.
//!
//! `cargo build --example adapter && amazon verify -- target/debug/examples/adapter`

use std::io::{self, Write};

fn solve(king: &str, amazon: &str) -> Result<[u8; 4], amazon_chess::Error> {
    amazon_chess::amazon_checkmate(king, amazon)
}

fn main() -> io::Result<()> {
    for query in io::stdin().lines() {
        let query = query?;
        let (king, amazon) = query.split_once(' ').unwrap_or((&query, ""));
        match solve(king, amazon) {
            Ok(counts) => writeln!(io::stdout(), "{query} {counts:?}")?,
            Err(error) => writeln!(io::stdout(), "{query} error: {error}")?,
        }
    }
    Ok(())
}
