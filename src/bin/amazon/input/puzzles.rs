//! The rows of lichess's puzzles. Such a row's FEN is the position before the opponent's last move, and
//! the puzzle starts after the first of its moves.

use super::{
    columns::{ID, LICHESS, MOVES},
    record::Record,
};
use amazon_chess::{
    Move,
    text::words::{DELIMITERS, bare},
};

pub struct Puzzle<'a> {
    pub id: Option<&'a str>,
    pub first_move: &'a str,
}

impl<'a> Puzzle<'a> {
    /// The puzzle of a row under lichess's header, or of a line that was cut from its file.
    #[inline]
    pub fn of(record: Record<'a>) -> Option<Self> {
        let (id, moves) = match record {
            Record::Text(line) if line.contains("lichess.org/") => {
                let mut cells = line.split(DELIMITERS.map(char::from)).map(bare);
                (cells.next().filter(|id| id.len() == 5), cells.nth(1)?)
            }
            _ => {
                let header = record.header()?;
                header.column(ID).or(header.column(LICHESS))?;
                (record.cell(ID), record.cell(MOVES)?)
            }
        };
        let is_named = id.is_some() || record.header().is_some();
        Some(Self { id, first_move: first_move(moves).filter(|_| is_named)? })
    }
}

/// The first word of a cell, if it is a move in UCI.
pub fn first_move(moves: &str) -> Option<&str> {
    moves.split([' ', ',', '"', '\'']).next().filter(|word| word.parse::<Move>().is_ok())
}
