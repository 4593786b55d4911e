//! Whether there is enough on the board to mate with.

use super::Setup;
use crate::types::Bitboard;

impl Setup {
    /// Whether neither side has the material to mate. That is so with one knight besides the kings, or
    /// with nothing but bishops that all stand on one colour. This is python-chess's rule, and any fairy
    /// piece is sufficient.
    #[inline]
    pub fn is_insufficient_material(&self) -> bool {
        let [rooks, bishops, knights, steppers] = self.planes.movers();
        let lone_knight = bishops.is_empty() && !knights.has_several();
        let on = |color: Bitboard| (bishops & !color).is_empty();
        let one_color = on(Bitboard::WHITE_SQUARES) || on(Bitboard::BLACK_SQUARES);
        (self.planes.pawns() | rooks | steppers).is_empty()
            && (lone_knight || knights.is_empty() && one_color)
    }
}
