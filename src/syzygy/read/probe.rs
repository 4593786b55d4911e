//! A position's result and distance, from what the files hold and what they leave out.
//!
//! The files are small because they leave out all that a short search finds:
//!
//! - Where a capture is best, the file of results may hold any result that is no better. So a position's
//!   result is the best of its captures' and the file's.
//! - No position has en passant, which is just one more capture.
//! - The file of distances may hold anything for a draw, and for a win by a capture or a pawn's move.
//! - That file has one side to move. For the other, each move is tried.

use super::Tables;
use crate::{
    board::Board,
    material::MOST_MEN,
    syzygy::{Dtz, FileKind, Material, SyzygyError, Verdict, Wdl},
    types::Move,
};

impl Material {
    /// That of a board.
    ///
    /// # Errors
    /// No table can hold the board, as it has more than seven men or a right to castle.
    pub fn of(board: &Board) -> Result<Self, SyzygyError> {
        check(board).map(|()| Self::of_few(board))
    }
}

impl Tables {
    /// The result for the side to move, as if the clock were at zero.
    ///
    /// # Errors
    /// The position has more than seven men or a right to castle, or a file that it needs is missing,
    /// damaged or unreadable.
    pub fn probe_wdl(&self, board: &Board) -> Result<Wdl, SyzygyError> {
        check(board)?;
        self.wdl(board, Wdl::Loss, Wdl::Win)
    }

    /// The distance to the next capture, pawn move or mate. It is slower than a WDL probe, so engines use
    /// it only at the root.
    ///
    /// # Errors
    /// As for [`probe_wdl`](Self::probe_wdl).
    pub fn probe_dtz(&self, board: &Board) -> Result<Dtz, SyzygyError> {
        check(board)?;
        self.dtz(board)
    }

    /// The result with the position's own clock. A checkmate counts at any clock, and so does a mate in
    /// one. With the clock at zero, only the files of results are read.
    ///
    /// # Errors
    /// As for [`probe_wdl`](Self::probe_wdl).
    pub fn probe_result(&self, board: &Board) -> Result<Verdict, SyzygyError> {
        let (wdl, clock) = (self.probe_wdl(board)?, board.halfmove_clock());
        if clock == 0 || !matches!(wdl, Wdl::Win | Wdl::Loss) {
            return Ok(Dtz::zeroing(wdl).verdict(0));
        }
        let dtz = self.dtz(board)?;
        let is_mate = match dtz.plies {
            1 => board.legal_moves().iter().any(|&mv| board.after(mv).is_checkmate()),
            _ => board.is_checkmate(),
        };
        Ok(dtz.verdict(if is_mate { 0 } else { clock }))
    }

    /// The result, if it is between two bounds. If not, it is some result that is as far out as the bound.
    pub(super) fn wdl(&self, board: &Board, floor: Wdl, ceiling: Wdl) -> Result<Wdl, SyzygyError> {
        if board.en_passant().is_some() {
            return Ok(self.wdl_and_capture(board)?.0);
        }
        let best = self.best_of(board, &board.legal_captures(), floor, ceiling)?;
        if best >= ceiling { Ok(best) } else { Ok(best.max(self.stored_wdl(board)?)) }
    }

    /// The best result of some moves that reset the clock, within bounds as for [`wdl`](Self::wdl).
    #[inline(always)]
    fn best_of(
        &self,
        board: &Board,
        moves: &[Move],
        floor: Wdl,
        ceiling: Wdl,
    ) -> Result<Wdl, SyzygyError> {
        let mut best = floor;
        for &mv in moves {
            best = best.max(-self.wdl(&board.after(mv), -ceiling, -best)?);
            if best >= ceiling {
                break;
            }
        }
        Ok(best)
    }

    #[inline]
    fn stored_wdl(&self, board: &Board) -> Result<Wdl, SyzygyError> {
        if board.occupied() == board.planes.kings() {
            return Ok(Wdl::Draw);
        }
        self.read(board, FileKind::Wdl, |table, swaps| table.wdl(board, swaps))
    }

    /// The result, and whether a capture settles the distance too, so that its file must not be read.
    fn wdl_and_capture(&self, board: &Board) -> Result<(Wdl, bool), SyzygyError> {
        let captures = board.legal_captures();
        let [mut plain, mut passing] = [Wdl::Loss; 2];
        for mv in captures.iter() {
            let best = if board.is_en_passant(*mv) { &mut passing } else { &mut plain };
            *best = self.best_of(board, &[*mv], *best, Wdl::Win)?;
            if *best == Wdl::Win {
                return Ok((Wdl::Win, true));
            }
        }
        let best = plain.max(passing);
        // The file might hold a stalemate that en passant lifts.
        if board.en_passant().is_some() && captures.len() == board.count_moves() as usize {
            return Ok((best, true));
        }
        let without = plain.max(self.stored_wdl(board)?);
        Ok((best.max(without), passing > without || best >= without.max(Wdl::CursedWin)))
    }

    pub(super) fn dtz(&self, board: &Board) -> Result<Dtz, SyzygyError> {
        match self.wdl_and_capture(board)? {
            (wdl, true) | (wdl @ Wdl::Draw, _) => Ok(Dtz::zeroing(wdl)),
            (wdl, false) => self.dtz_without_capture(board, wdl),
        }
    }

    /// The distance of a position that is won or lost, and that no capture settles.
    fn dtz_without_capture(&self, board: &Board, wdl: Wdl) -> Result<Dtz, SyzygyError> {
        let pawns = board.planes.pawns() & board.men(board.turn());
        if wdl > Wdl::Draw && !pawns.is_empty() {
            let below = Wdl::ALL[wdl.index() - 1];
            for &mv in board.legal_moves().iter().filter(|mv| pawns.contains(mv.from())) {
                if board.captured(mv).is_none() && self.best_of(board, &[mv], below, wdl)? >= wdl {
                    return Ok(Dtz::zeroing(wdl));
                }
            }
        }
        let stored =
            self.read(board, FileKind::Dtz, |table, swaps| table.dtz(board, swaps, wdl))?;
        stored.map_or_else(|| self.dtz_of_moves(board, wdl), Ok)
    }

    /// The same from the moves that do not reset the clock, which lead to the side that the file has.
    fn dtz_of_moves(&self, board: &Board, wdl: Wdl) -> Result<Dtz, SyzygyError> {
        // Either side wants the lowest number, so this keeps the lowest that each reading may stand for,
        // as it reads and if it is one ply short. A loser with no such move is mated, or resets the clock.
        let mut least = [if wdl > Wdl::Draw { i32::MAX } else { Dtz::zeroing(wdl).plies }; 2];
        for &mv in
            board.legal_quiet_moves().iter().filter(|mv| !board.planes.pawns().contains(mv.from()))
        {
            let after = board.after(mv);
            // Where the reply's result is known, most of its probes are spared.
            let reply = match wdl {
                Wdl::Win if self.wdl(&after, Wdl::Loss, Wdl::BlessedLoss)? > Wdl::Loss => continue,
                Wdl::Win if after.is_checkmate() => return Ok(Dtz::zeroing(wdl)),
                Wdl::Loss
                    if self.best_of(
                        &after,
                        &after.legal_captures(),
                        Wdl::CursedWin,
                        Wdl::Win,
                    )? == Wdl::Win =>
                {
                    Dtz::zeroing(Wdl::Win)
                }
                Wdl::Win | Wdl::Loss => self.dtz_without_capture(&after, -wdl)?,
                _ => self.dtz(&after)?,
            };
            let Dtz { plies, is_exact } = reply.before();
            if plies.signum() == (wdl as i32).signum() {
                least = [
                    least[0].min(plies),
                    least[1].min(plies + plies.signum() * i32::from(!is_exact)),
                ];
            }
        }
        if least[0] == i32::MAX {
            let fault = crate::syzygy::error::Fault::Damaged("it holds a win that no move keeps");
            return self.read(board, FileKind::Wdl, |_, _| Err(fault));
        }
        Ok(Dtz { plies: least[0], is_exact: least[0] == least[1] })
    }
}

#[inline]
pub(super) fn check(board: &Board) -> Result<(), SyzygyError> {
    match board.occupied().count() as usize {
        count if count > MOST_MEN => Err(SyzygyError::TooManyMen(count)),
        _ if board.castling_rooks().is_empty() => Ok(()),
        _ => Err(SyzygyError::Castling),
    }
}
