//! Traces a wrong count to one position and one move, with as few men as will do.

use super::{
    Divide, MoveFault, Perft,
    question::{MANY, Question, Symptom},
};
use crate::{
    board::{Setup, Variant},
    types::Bitboard,
};
use alloc::vec::Vec;

/// The engine gave no answer to this, and can be asked no more.
pub(super) struct Stopped(pub(super) Perft);

pub(super) struct Hunt<'a> {
    pub(super) variant: &'a Variant,
    pub(super) engine: &'a mut dyn FnMut(&Perft) -> Divide,
}

impl Hunt<'_> {
    /// The leaves, or what is wrong with the engine's.
    pub(super) fn ask(&mut self, question: &Question) -> Result<Result<u64, Symptom>, Stopped> {
        let perft = question.perft(self.variant);
        match (self.engine)(&perft) {
            Divide::Counts(counts) => Ok(question.judge(self.variant, &counts)),
            Divide::Crash => Ok(Err(Symptom::Crash)),
            Divide::Stop => Err(Stopped(perft)),
        }
    }

    pub(super) fn trace(
        &mut self,
        mut question: Question,
        mut symptom: Symptom,
    ) -> Result<MoveFault, Stopped> {
        while let Some(deeper) = self.descend(&question, &symptom)? {
            (question, symptom) = deeper;
        }
        // The last position from which the fault still shows is the one before the move that causes it.
        for played in (1..=question.line.len()).rev() {
            if self.keeps(&question.skipping(played), &mut symptom)? {
                question = question.skipping(played);
                break;
            }
        }
        while let Some(simpler) = self.simplify(&question, &mut symptom)? {
            question = simpler;
        }
        Ok(MoveFault::new(&question, &symptom, self.variant))
    }

    /// A shallower question under this one, which the engine gets wrong too.
    fn descend(
        &mut self,
        question: &Question,
        symptom: &Symptom,
    ) -> Result<Option<(Question, Symptom)>, Stopped> {
        let mut suspects =
            Vec::from_iter((1..question.depth).map(|depth| Question { depth, ..question.clone() }));
        match *symptom {
            _ if question.depth == 1 => {}
            Symptom::Miscounted { mv, .. } => suspects.insert(0, question.under(mv)),
            Symptom::Crash => {
                suspects.extend(question.board().legal_moves().iter().map(|&mv| question.under(mv)))
            }
            _ => {}
        }
        for suspect in suspects {
            if let Err(symptom) = self.ask(&suspect)? {
                return Ok(Some((suspect, symptom)));
            }
        }
        Ok(None)
    }

    /// Whether another question has the same fault. If so, `symptom` becomes its own.
    fn keeps(&mut self, question: &Question, symptom: &mut Symptom) -> Result<bool, Stopped> {
        let Err(found) = self.ask(question)? else { return Ok(false) };
        let is_same = match (&found, &*symptom) {
            (Symptom::Miscounted { .. }, Symptom::Miscounted { .. }) => true,
            (Symptom::Missing(_), Symptom::Missing(_)) if question.board().count_moves() > MANY => {
                true
            }
            _ => found == *symptom,
        };
        if is_same {
            *symptom = found;
        }
        Ok(is_same)
    }

    /// The question with a man or a right fewer, if the fault stays.
    fn simplify(
        &mut self,
        question: &Question,
        symptom: &mut Symptom,
    ) -> Result<Option<Question>, Stopped> {
        let old = question.setup;
        let fewer_men = (old.occupied() & !old.planes.kings())
            .into_iter()
            .map(|square| without(old, square.bitboard(), Bitboard::EMPTY));
        let fewer_rights = old
            .castling_rooks()
            .into_iter()
            .map(|rook| without(old, Bitboard::EMPTY, rook.bitboard()));
        let others = [old.with_en_passant(None), old.with_clocks(0, 1)];
        for setup in fewer_men.chain(fewer_rights).chain(others).filter(|&setup| setup != old) {
            let Ok(fresh) = Question::new(setup, self.variant, question.depth) else { continue };
            // An uncovered check might be one that no game has, on which a right engine may fail.
            let is_fair = (fresh.start.checkers() & !question.start.checkers()).is_empty();
            let simpler = Question { line: question.line.clone(), ..fresh };
            let is_legal =
                simpler.line.iter().try_fold(simpler.start, |board, &mv| board.play(mv)).is_ok();
            if is_fair && is_legal && self.keeps(&simpler, symptom)? {
                return Ok(Some(simpler));
            }
        }
        Ok(None)
    }
}

/// A position less some men and some rights to castle, and less the rights that needed those men.
fn without(mut setup: Setup, men: Bitboard, rights: Bitboard) -> Setup {
    setup.planes.clear(men);
    let rooks = setup.castling_rooks() & !rights;
    setup.with_en_passant(setup.en_passant()).with_rights(rooks, setup.castles_as_chess960())
}
