//! What the solver counts, and how a table keeps it in a byte.
//!
//! # Distance to zeroing
//!
//! Under the fifty-move rule, the count starts afresh at each capture or pawn's move. Those are the
//! *zeroing* moves. Each leads to a table or a slice that is solved already, and only its result matters.
//!
//! For distance to mate, an odd distance is a win and an even one a loss. That no longer holds: a side is
//! lost in one ply if all its moves are zeroing moves that lose. So each distance `d` gets two steps. Step
//! `2d` finds the losses, and step `2d + 1` the wins.
//!
//! | Step | Finds | From |
//! |---|---|---|
//! | 0 | Checkmates | |
//! | 1 | Wins by a zeroing move, which have the distance 1 | The other tables |
//! | 2 | Losses in 1 | The other tables |
//! | 3 | Wins in 1 by mate | Step 0 |
//! | 4 | Losses in 2 | Steps 1 and 3 |
//! | 5 | Wins in 2 | Step 2 |
//!
//! Take a queen that can capture an undefended rook. That position is won at step 1. The position before it,
//! in which every move of the rook's side leaves it so, is lost in 2, at step 4. A quiet move of the queen
//! that leads there wins in 3, at step 7.
//!
//! The solver thus differs from distance to mate in four ways:
//!
//! 1. A step normally acts on what the step just before it found. Here a loss at step `2d` makes wins at
//!    step `2d + 3`, and a win at step 1 makes losses at step 4. So the even steps and step 1 *hold back*
//!    what they find for two steps.
//! 2. A lookup after a zeroing move gives only a result. A win or a loss enters at step 1 or 2. One that the
//!    rule makes a draw is called *cursed*, and enters as the 101st ply.
//! 3. Step 1 tells wins by a capture from wins by a pawn's push. A prober tries the captures itself, so a
//!    file may hold anything for the first kind, but must hold the win for the second.
//! 4. For the same reason, the draws that a capture holds are marked after the last step.

use super::code::Code;

/// The byte of a distance to mate that is too long for one.
const LONG: u8 = u8::MAX;

/// The bytes of distance to zeroing that are not simply a code. There, 0 is an illegal position.
pub(crate) mod byte {
    pub(crate) const LONG_LOSS: u8 = 249;
    pub(crate) const LONG_WIN: u8 = 250;
    pub(crate) const DRAW: u8 = 251;
    /// A win by a pawn's push, where no capture wins.
    pub(crate) const WIN_BY_PUSH: u8 = 252;
    /// A draw that some capture holds.
    pub(crate) const DRAW_BY_CAPTURE: u8 = 253;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Measure {
    /// The plies until mate.
    Mate,
    /// The plies until the next capture, pawn move or mate.
    Zeroing,
}

impl Measure {
    #[inline(always)]
    pub(crate) fn is_zeroing(self) -> bool {
        self != Self::Mate
    }

    /// The distance that a step has reached.
    pub(crate) fn plies(self, step: u16) -> u16 {
        if self.is_zeroing() { step / 2 } else { step }
    }

    /// Whether what a step finds is announced only two steps later.
    pub(crate) fn holds_back(self, step: u16) -> bool {
        self.is_zeroing() && (step == 1 || step.is_multiple_of(2))
    }

    pub(crate) fn byte(self, value: Code) -> u8 {
        let long = if value.is_win() { byte::LONG_WIN } else { byte::LONG_LOSS };
        value.0.min(if self.is_zeroing() { long } else { LONG }.into()) as u8
    }

    /// The value of a byte that is not [long](Self::is_long).
    #[inline(always)]
    pub(crate) fn value(self, byte: u8) -> Code {
        match byte {
            byte::DRAW | byte::DRAW_BY_CAPTURE if self.is_zeroing() => Code::DRAW,
            byte::WIN_BY_PUSH if self.is_zeroing() => Code::ZEROING_WIN,
            code => Code(code.into()),
        }
    }

    /// Whether a byte stands for a code that is too long for it, and that the table's statistics list.
    #[inline(always)]
    pub(crate) fn is_long(self, byte: u8) -> bool {
        if self.is_zeroing() {
            matches!(byte, byte::LONG_LOSS | byte::LONG_WIN)
        } else {
            byte == LONG
        }
    }

    /// The value of a position whose clock has just been reset. `value` is one that a lookup gives, or one
    /// move before that.
    pub(crate) fn after_reset(self, value: Code) -> Code {
        match self.is_zeroing() {
            true => Code::zeroed(value.is_win(), value.is_loss(), value.0 >= CURSED),
            false => value,
        }
    }
}

/// The code from which a move leads to a loss in 101 plies.
const CURSED: u16 = 202;

impl Code {
    /// A win by a capture or a pawn's move.
    pub(crate) const ZEROING_WIN: Self = Self(2);

    /// What a lookup of distance to zeroing gives. Only the result counts, as the clock is at zero.
    #[inline(always)]
    pub(crate) fn zeroed(is_won: bool, is_lost: bool, is_cursed: bool) -> Self {
        let (win, loss) = if is_cursed { (CURSED, CURSED + 1) } else { (2, 1) };
        Self(u16::from(is_won) * win + u16::from(is_lost) * loss)
    }
}

/// What a code of distance to zeroing says in Syzygy's terms.
#[cfg(feature = "table-files")]
impl Code {
    pub(crate) fn dtz(self) -> i32 {
        let plies = i32::from(self.0.saturating_sub(1) / 2).max(1);
        plies * (i32::from(self.is_win()) - i32::from(self.is_loss()))
    }

    pub(crate) fn wdl(self) -> crate::syzygy::Wdl {
        crate::syzygy::Dtz::exact(self.dtz()).wdl()
    }
}
