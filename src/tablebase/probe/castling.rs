//! Positions with a right to castle, which no table holds.
//!
//! While a right lasts its king and rook stand still, so few positions can follow. Those are listed
//! and solved one by one, on the tables' values for the moves that end the rights.

use crate::{
    board::Board,
    tablebase::{Tablebase, TablebaseError, Value},
};
use alloc::{collections::BTreeMap, vec, vec::Vec};

type Key = ([u64; 8], u64, u8, Option<crate::types::Square>);

fn key(board: &Board) -> Key {
    (
        board.planes.0.map(u64::from),
        board.castling_rooks().0,
        board.turn() as u8,
        board.en_passant(),
    )
}

/// The tables, and the value of each position with a right that can follow one start.
pub(super) struct Analysis<'a> {
    tables: &'a Tablebase,
    numbers: BTreeMap<Key, u32>,
    values: Vec<Value>,
}

struct Node {
    /// The best move that ends the rights, or with no move at all the position's own value.
    exit: Option<Value>,
    next: Vec<u32>,
}

impl<'a> Analysis<'a> {
    pub(super) fn new(tables: &'a Tablebase, start: &Board) -> Result<Self, TablebaseError> {
        crate::tablebase::Ending::of(start)?;
        let mut boards =
            Vec::from_iter(Some(*start).filter(|start| !start.castling_rooks().is_empty()));
        let (mut numbers, mut nodes) = (BTreeMap::new(), Vec::new());
        numbers.extend(boards.iter().map(|board| (key(board), 0)));
        while let Some(&board) = boards.get(nodes.len()) {
            let moves = board.legal_moves();
            let mut node = Node {
                exit: moves
                    .is_empty()
                    .then(|| if board.is_check() { Value::CHECKMATED } else { Value::DRAW }),
                next: Vec::new(),
            };
            for after in moves.iter().map(|&mv| board.after(mv)) {
                if after.castling_rooks().is_empty() {
                    node.exit = node.exit.max(Some(tables.probe(&after)?.before()));
                } else {
                    node.next.push(*numbers.entry(key(&after)).or_insert_with(|| {
                        boards.push(after);
                        boards.len() as u32 - 1
                    }));
                }
            }
            nodes.push(node);
        }
        Ok(Self { tables, numbers, values: solve(&nodes) })
    }

    pub(super) fn value(&self, board: &Board) -> Result<Value, TablebaseError> {
        match self.numbers.get(&key(board)) {
            Some(&number) => Ok(self.values[number as usize]),
            None => self.tables.probe(board),
        }
    }
}

/// At each distance in turn, a position takes its best move's value if that has the distance. One
/// that is not yet decided counts as a draw, so no loss is found too soon.
fn solve(nodes: &[Node]) -> Vec<Value> {
    let (mut values, mut undecided) =
        (vec![Value::DRAW; nodes.len()], Vec::from_iter(0..nodes.len()));
    let mut last = nodes.iter().filter_map(|node| node.exit).map(|exit| exit.0).max().unwrap_or(0);
    for code in 1..u16::MAX {
        if code > last {
            break;
        }
        undecided.retain(|&i| {
            let best = nodes[i]
                .next
                .iter()
                .map(|&next| values[next as usize].before())
                .max()
                .max(nodes[i].exit);
            if best == Some(Value(code)) {
                (values[i], last) = (Value(code), last.max(code + 1));
            }
            values[i] == Value::DRAW
        });
    }
    values
}
