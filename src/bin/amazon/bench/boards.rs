//! Takes occupancies from a file of FENs.

use crate::{
    console::{Console, note},
    input::{self, BadRow, Row, Sink, Wanted},
};
use amazon_chess::{Bitboard, bench::Inputs};
use anyhow::{Context, Result, ensure};
use std::path::Path;

const MOST_BOARDS: usize = 1_000_000;

struct Boards(Vec<Bitboard>);

impl Sink for Boards {
    fn row(&mut self, row: Row<'_>, _: &mut Console) -> Result<Result<(), BadRow>> {
        let Row::Fen(fen) = row else { return Ok(Err("this row is not a FEN".into())) };
        ensure!(
            self.0.len() < MOST_BOARDS,
            "the file has over {MOST_BOARDS} positions: give a sample of it"
        );
        Ok(Bitboard::from_fen(fen).map(|board| self.0.push(board)).map_err(BadRow::from))
    }
}

pub fn read(path: &Path, seed: u64, console: &mut Console) -> Result<Inputs> {
    let mut boards = Boards(Vec::new());
    input::read(input::open(path)?, Wanted::Fens, &mut boards, console)?;
    if (1..1000).contains(&boards.0.len()) {
        note(format_args!(
            "note: with only {} positions, the large tables will seem to fit the cache",
            boards.0.len()
        ));
    }
    Inputs::from_boards(seed, &boards.0)
        .with_context(|| format!("{} has no FEN with a piece in it", path.display()))
}
