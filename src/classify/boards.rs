//! Applies the rule to either king of any position.
//!
//! The rule settles every square from which the king can step. Only on the few others are its men
//! asked for a move.

use super::{Classification, Terrain};
use crate::{
    attacks::{between, king_attacks},
    backend::RayScan,
    board::{BoardError, Setup},
    types::{Bitboard, Side, Square},
};

impl Setup {
    /// The status of every square of a side's king.
    ///
    /// That king is lifted, if it is there, and tried on each vacant square with the move. A square
    /// counts unless the other king would then be in check. Any legal move of the side saves it from
    /// checkmate or stalemate, except castling, and en passant if it was not that side's turn.
    ///
    /// ```
    /// use amazon_chess::{Setup, Side, Square, Status};
    ///
    /// let setup: Setup = "R5k1/5ppp/8/8/8/8/8/K7".parse()?;
    /// let sets = setup.classify(Side::Black)?;
    /// assert_eq!(sets.status(Square::G8), Some(Status::Checkmate));
    /// assert_eq!(sets.status(Square::F8), Some(Status::Check));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// ```
    /// use amazon_chess::{Setup, Side, Square};
    ///
    /// let setup: Setup = "R7/5ppp/8/8/8/8/8/K7".parse()?;
    /// assert!(setup.classify(Side::Black)?.checkmate().contains(Square::G8));
    /// # Ok::<(), amazon_chess::FenError>(())
    /// ```
    ///
    /// # Errors
    /// The other side has no king.
    #[inline]
    pub fn classify(&self, side: Side) -> Result<Classification, BoardError> {
        self.classify_with(RayScan::detect(), side)
    }

    /// [`classify`](Self::classify) in a chosen form.
    ///
    /// # Errors
    /// The other side has no king.
    #[inline]
    pub fn classify_with(&self, form: RayScan, side: Side) -> Result<Classification, BoardError> {
        Ok(Lifted::new(self, side)?.classify(form))
    }
}

/// A position with one king off the board, and that king's side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lifted {
    pub(crate) setup: Setup,
    pub(crate) enemy_king: Square,
}

impl Lifted {
    #[inline]
    pub(crate) fn new(setup: &Setup, side: Side) -> Result<Self, BoardError> {
        let enemy_king = setup.king(!side).ok_or(BoardError::NoKing(!side))?;
        Ok(Self { setup: setup.lifting(side), enemy_king })
    }

    pub(crate) fn classify(&self, form: RayScan) -> Classification {
        let terrain = self.terrain(form);
        Classification(terrain.classify_helped(self.setup.helped(form, terrain.stuck())))
    }

    #[inline]
    pub(crate) fn terrain(&self, form: RayScan) -> Terrain {
        let (setup, side) = (&self.setup, self.setup.turn());
        let zone = king_attacks(self.enemy_king) | self.enemy_king.bitboard();
        let mut terrain = Terrain::new(zone, setup.occupied(), setup.attacks_with(form, !side));
        terrain.free &= !setup.men(side);
        // Where the side gives check, its king may stand only in the way.
        for checker in self.checkers() {
            terrain.legal &= between(checker, self.enemy_king);
        }
        terrain
    }

    /// The men that give check to the enemy's king.
    #[inline]
    pub(crate) fn checkers(&self) -> Bitboard {
        self.setup.attackers(self.enemy_king, self.setup.turn())
    }
}
