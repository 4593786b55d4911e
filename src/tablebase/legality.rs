//! Which squares of the black king make a legal position.

use crate::{
    backend::RayScan,
    board::{Planes, Setup},
    classify::Lifted,
    types::{Bitboard, Side},
};

/// For some men with no black king, by side to move: that king's squares.
pub(super) struct Legality {
    /// Where the waiting side is not in check.
    pub(super) legal: [Bitboard; 2],
    /// Those where the side to move is.
    pub(super) checked: [Bitboard; 2],
}

impl Legality {
    #[inline]
    pub(super) fn of(planes: &Planes) -> Self {
        let Ok(lifted) = Lifted::new(&Setup::trusting(*planes, Side::Black), Side::Black) else {
            return Self { legal: [Bitboard::EMPTY; 2], checked: [Bitboard::EMPTY; 2] };
        };
        let terrain = lifted.terrain(RayScan::detect());
        let unattacked = terrain.free & !planes.occupied();
        Self {
            legal: [unattacked, terrain.legal],
            checked: [unattacked & !terrain.legal, terrain.legal & terrain.attacked],
        }
    }
}
