//! Puts questions to an engine, in the form that it has been found to understand.

use super::{
    question::{Divide, Perft, Question},
    symptom::{Judgement, judge},
};
use crate::board::Variant;
use alloc::string::{String, ToString};

/// The engine gave no answer to this, and can be asked no more.
pub(super) struct Stopped(pub(super) Perft);

pub(super) struct Asker<'a> {
    pub(super) variant: &'a Variant,
    engine: &'a mut dyn FnMut(&Perft) -> Divide,
    /// Whether it writes castling as `e1h1`, once that is known.
    takes_rook: Option<bool>,
    /// Whether the engine can be given moves to play. If not, each position is sent as a FEN alone, so that
    /// one bug does not hide all others.
    pub(super) plays_moves: bool,
}

impl<'a> Asker<'a> {
    pub(super) fn new(variant: &'a Variant, engine: &'a mut dyn FnMut(&Perft) -> Divide) -> Self {
        Self { variant, engine, takes_rook: None, plays_moves: true }
    }

    pub(super) fn perft(&self, question: &Question) -> Perft {
        self.spell(question, self.takes_rook == Some(true))
    }

    fn spell(&self, question: &Question, takes_rook: bool) -> Perft {
        match self.plays_moves {
            true => question.perft(self.variant, takes_rook),
            false => question.flattened().perft(self.variant, takes_rook),
        }
    }

    pub(super) fn ask(&mut self, question: &Question) -> Result<Judgement, Stopped> {
        let judgement = self.put(question, self.perft(question))?;
        // An engine that gives only totals never shows how it writes castling. So after a wrong answer, the
        // other spelling is tried.
        if judgement.is_err() && self.takes_rook.is_none() {
            let other = self.spell(question, true);
            if other != self.perft(question)
                && let Ok(leaves) = self.put(question, other)?
            {
                self.takes_rook = Some(true);
                return Ok(Ok(leaves));
            }
        }
        Ok(judgement)
    }

    fn put(&mut self, question: &Question, perft: Perft) -> Result<Judgement, Stopped> {
        let answer = (self.engine)(&perft);
        if let (Divide::Counts(counts), None, false) = (&answer, self.takes_rook, perft.chess960) {
            let board = question.board();
            let spelling = |(text, _): &(String, u64)| {
                let mv = self.variant.parse_uci(&board, text).ok()?;
                board.is_castling(mv).then(|| !text.eq_ignore_ascii_case(&mv.to_string()))
            };
            self.takes_rook = counts.iter().find_map(spelling);
        }
        judge(question, self.variant, &answer).ok_or(Stopped(perft))
    }
}
