//! Cross-checks a move generator by perft, and finds the position and the move that it gets wrong.

mod hunt;
mod positions;
mod question;
mod report;
mod rules;

pub use question::{Divide, Perft};
pub use report::{MoveFault, MoveReport};

use crate::board::{Board, BoardError, Setup, Variant};
use alloc::{string::String, vec::Vec};
use hunt::{Hunt, Stopped};
use question::Question;

/// The check ends after so many wrong positions, since each is traced to its cause.
const MOST_WRONG: usize = 8;

/// Checks a move generator on a variant's seeded positions. `divide` gives each legal move in UCI,
/// with the leaves under it.
///
/// ```
/// use amazon_chess::{Board, Variant, conformance};
///
/// let report = conformance::moves(&Variant::CHESS, |perft| {
///     // Your engine here.
///     let mut board: Board = perft.fen.parse().unwrap();
///     for mv in &perft.moves {
///         board = board.after(board.parse_uci(mv).unwrap());
///     }
///     let count = |&mv| (format!("{mv}"), board.after(mv).perft(perft.depth - 1));
///     board.legal_moves().iter().map(count).collect()
/// });
/// assert!(report.passed(), "{report}");
/// ```
pub fn moves(
    variant: &Variant,
    mut divide: impl FnMut(&Perft) -> Vec<(String, u64)>,
) -> MoveReport {
    MoveSuite::new(variant).check(|perft| Divide::Counts(divide(perft)))
}

/// The positions that a move generator is checked on.
#[derive(Clone, Debug)]
pub struct MoveSuite {
    variant: Variant,
    questions: Vec<Question>,
    /// How many of them were added. Those come first.
    added: usize,
}

impl MoveSuite {
    /// The seeded positions, with a variant's pieces. Those of Chess960 are among them if it
    /// [castles so](Variant::with_chess960).
    pub fn new(variant: &Variant) -> Self {
        Self { variant: *variant, questions: positions::seeded(variant), added: 0 }
    }

    /// Adds a position of your own. The depth is kept from 1 to [`Board::MAX_PERFT_DEPTH`].
    ///
    /// # Errors
    /// It is no legal board.
    pub fn add(&mut self, setup: Setup, depth: u32) -> Result<(), BoardError> {
        let depth = depth.clamp(1, Board::MAX_PERFT_DEPTH);
        self.questions.insert(self.added, Question::new(setup, &self.variant, depth)?);
        self.added += 1;
        Ok(())
    }

    /// The number of positions.
    pub fn count(&self) -> usize {
        self.questions.len()
    }

    /// Puts each position to an engine, and asks it more about those that it gets wrong.
    pub fn check(&self, mut engine: impl FnMut(&Perft) -> Divide) -> MoveReport {
        let mut hunt = Hunt { variant: &self.variant, engine: &mut engine };
        let mut report = MoveReport {
            total: self.count(),
            right: 0,
            wrong: 0,
            leaves: 0,
            faults: Vec::new(),
            unanswered: None,
        };
        for question in &self.questions {
            match hunt.ask(question) {
                Ok(Ok(leaves)) => {
                    report.right += 1;
                    report.leaves = report.leaves.saturating_add(leaves);
                }
                Ok(Err(symptom)) => {
                    report.wrong += 1;
                    match hunt.trace(question.clone(), symptom) {
                        Ok(fault) => report.note(fault),
                        Err(Stopped(perft)) => report.unanswered = Some(perft),
                    }
                }
                Err(Stopped(perft)) => report.unanswered = Some(perft),
            }
            if report.wrong == MOST_WRONG || report.unanswered.is_some() {
                break;
            }
        }
        report
    }
}
