//! Takes occupancies from a file of FENs.

use crate::{
    input::{self, Positions, Sink, Source, Verdict},
    output::console::{Console, note},
};
use amazon_chess::{Bitboard, Board, Variant, bench::Inputs, text::Fen};
use anyhow::{Context, Result, ensure};

const MOST_BOARDS: usize = 1_000_000;

/// The most that a move generator is replayed on.
const MOST_POSITIONS: usize = 20_000;

/// Every row's occupancy, and the first rows that are legal positions.
struct Boards(Vec<Bitboard>, Vec<Board>);

impl Sink for Boards {
    fn fen(&mut self, text: &str, _: &mut Console) -> Verdict {
        ensure!(
            self.0.len() < MOST_BOARDS,
            "the file has over {MOST_BOARDS} positions: give a sample of it"
        );
        if self.1.len() < MOST_POSITIONS
            && let Ok(Fen { setup, .. }) = Fen::from_line(text, &Variant::CHESS)
        {
            self.1.extend(Board::new(setup, &Variant::CHESS));
        }
        Ok(occupied(text).map(|board| self.0.push(board)).map_err(Into::into))
    }
}

/// Any letter is a blocker, whatever piece it stands for in the file.
fn occupied(text: &str) -> Result<Bitboard> {
    if text.starts_with("startpos") || text.contains(" moves ") {
        return Ok(Fen::from_line(text, &Variant::CHESS)?.setup.occupied());
    }
    let placement = text.split([' ', '[']).next().unwrap_or(text);
    Ok(Bitboard::from_fen(&placement.replace(|c: char| c.is_ascii_alphabetic(), "P"))?)
}

pub fn read(source: Source, seed: u64, console: &mut Console) -> Result<Inputs> {
    let mut boards = Boards(Vec::new(), Vec::new());
    input::read(source, &mut Positions::new(&mut boards), console)?;
    if (1..1000).contains(&boards.0.len()) {
        note(format_args!(
            "note: with only {} positions, the large tables will seem to fit the cache",
            boards.0.len()
        ));
    }
    let inputs =
        Inputs::from_boards(seed, &boards.0).context("the input has no FEN with a piece in it")?;
    Ok(inputs.with_positions(&boards.1))
}
