//! Reads the SAN that nearly every move of a file is, with almost no branch on its shape.
//!
//! The text names a piece and a target, so a scan from the target finds the man. Whatever is unusual,
//! wrong or in doubt is left to the full parser.

use crate::{
    board::{Board, Variant},
    types::{Bitboard, File, Move, Rank, Square},
};
use core::hint::select_unpredictable;

/// By byte: the squares of the file or rank that it names, or none.
static NAMED: [Bitboard; 256] = {
    let (mut named, mut i) = ([Bitboard::EMPTY; 256], 0);
    while i < 8 {
        named[b'a' as usize + i] = File::ALL[i].bitboard();
        named[b'1' as usize + i] = Rank::ALL[i].bitboard();
        i += 1;
    }
    named
};

impl Variant {
    /// The legal move of a text such as `e4`, `exd5`, `Nf3+` or `Raxd1`, if just one man can go there.
    #[inline(always)]
    pub(crate) fn parse_plain_san(&self, board: &Board, text: &[u8]) -> Option<Move> {
        let last = *text.last()?;
        let text = &text[..text.len() - usize::from((last == b'+') | (last == b'#'))];
        let (&first, &[file, rank]) = (text.first()?, text.last_chunk()?);
        let to = Square::from_coords(file.wrapping_sub(b'a'), rank.wrapping_sub(b'1'))?;

        // A pawn's text starts with its file. Another man may have a file or a rank after its letter.
        let is_pawn = first >= b'a';
        let captures = text[text.len().saturating_sub(3)] == b'x';
        let bare_length = 2 + usize::from(!is_pawn | captures) + usize::from(captures);
        let has_hint = !is_pawn & (text.len() == bare_length + 1);
        let letter = select_unpredictable(is_pawn, b'P', first);
        let named = NAMED[usize::from(text[usize::from(!is_pawn)])];
        let origins = select_unpredictable(is_pawn | has_hint, named, Bitboard::FULL);

        let men = board.planes.like(self.men[usize::from(letter)]) & origins & board.arrivals(to);
        let mv = Move::new(men.first()?, to);
        let is_plain = (text.len() == bare_length + usize::from(has_hint))
            & !men.has_several()
            & (first != b'P')
            & board.promotes_rightly(mv);
        (is_plain && board.exposing(mv).is_empty()).then_some(mv)
    }
}
