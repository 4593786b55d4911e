//! Positions with a right to castle, which no table holds.
//!
//! While a right lasts its king and rook stand still, so few positions can follow. Those are listed
//! and solved one by one, on the tables' values for the moves that end the rights.

use super::source::Source;
use crate::{
    board::Board,
    tablebase::{TablebaseError, Value, code::Code},
};
use alloc::{collections::BTreeMap, vec, vec::Vec};

/// The positions that are listed between two reports.
const PER_REPORT: usize = 1 << 12;

/// A number that is different for every position of up to five men.
fn key(board: &Board) -> u128 {
    let passed = board.en_passant().map_or(0, |square| square as u64);
    let men =
        board.occupied().into_iter().fold(passed << 1 | board.turn() as u64, |key, square| {
            let has_right = board.castling_rooks().contains(square);
            key << 9 | u64::from(board.planes.man(square).0) << 1 | u64::from(has_right)
        });
    u128::from(board.occupied().0) << 64 | u128::from(men)
}

/// The value of each position with a right that can follow one start.
#[derive(Default)]
pub(super) struct Castlings {
    numbers: BTreeMap<u128, u32>,
    values: Vec<Code>,
}

struct Node {
    /// The best move that ends the rights, or with no move at all the position's own value.
    exit: Option<Code>,
    next: Vec<u32>,
}

impl Castlings {
    pub(super) fn search(start: &Board, source: &mut dyn Source) -> Result<Self, TablebaseError> {
        if start.castling_rooks().is_empty() {
            return Ok(Self::default());
        }
        let (mut boards, mut nodes) = (vec![*start], Vec::new());
        let mut numbers = BTreeMap::from([(key(start), 0)]);
        while let Some(&board) = boards.get(nodes.len()) {
            if nodes.len().is_multiple_of(PER_REPORT) {
                source.searching(nodes.len() as f64 / boards.len() as f64)?;
            }
            let moves = board.legal_moves();
            let mut node = Node {
                exit: moves
                    .is_empty()
                    .then(|| if board.is_check() { Code::CHECKMATED } else { Code::DRAW }),
                next: Vec::new(),
            };
            for after in moves.iter().map(|&mv| board.after(mv)) {
                if after.castling_rooks().is_empty() {
                    node.exit = node.exit.max(Some(source.value(&after)?.0.before()));
                } else {
                    node.next.push(*numbers.entry(key(&after)).or_insert_with(|| {
                        boards.push(after);
                        boards.len() as u32 - 1
                    }));
                }
            }
            nodes.push(node);
        }
        Ok(Self { numbers, values: solve(&nodes, source)? })
    }

    pub(super) fn value(&self, board: &Board) -> Option<Value> {
        if board.castling_rooks().is_empty() {
            return None;
        }
        self.numbers.get(&key(board)).map(|&number| Value(self.values[number as usize]))
    }
}

/// Retrograde analysis, one ply at a time. A position is decided in the round whose distance is that of its
/// best move. Undecided positions count as draws, so none is called lost while it may still have a defence.
fn solve(nodes: &[Node], source: &mut dyn Source) -> Result<Vec<Code>, TablebaseError> {
    let (mut values, mut undecided) =
        (vec![Code::DRAW; nodes.len()], Vec::from_iter(0..nodes.len()));
    let mut last = nodes.iter().filter_map(|node| node.exit).map(|exit| exit.0).max().unwrap_or(0);
    for code in 1..u16::MAX {
        if code > last {
            break;
        }
        source.searching(1.0)?;
        undecided.retain(|&i| {
            let best = nodes[i]
                .next
                .iter()
                .map(|&next| values[next as usize].before())
                .max()
                .max(nodes[i].exit);
            if best == Some(Code(code)) {
                (values[i], last) = (Code(code), last.max(code + 1));
            }
            values[i] == Code::DRAW
        });
    }
    Ok(values)
}
