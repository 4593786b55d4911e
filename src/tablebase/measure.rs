//! What the solver counts, and how a table keeps it in a byte.
//!
//! # Distance to zeroing
//!
//! Under the fifty-move rule the count starts afresh at each capture or pawn move. A side may then be
//! lost in one ply, if all its moves reset the clock, so a distance no longer tells who wins. Each
//! distance `d` gets two steps instead: `2d` finds the losses, and `2d + 1` the wins. As always, a
//! value's code is one more than its step.
//!
//! | Step | Finds | From |
//! |---|---|---|
//! | 0 | Checkmates | |
//! | 1 | Wins by a capture or a pawn's move, which have the distance 1 | The other tables |
//! | 2 | Losses in 1 | The other tables |
//! | 3 | Wins in 1 by mate | Step 0 |
//! | 4 | Losses in 2 | Steps 1 and 3 |
//! | 5 | Wins in 2 | Step 2 |
//!
//! So step 1 and the even steps keep their news back for two steps, and that is the whole difference.
//! A move into a cursed result enters as the 101st ply.

use super::code::Code;

/// The byte of a distance to mate that is too long for one.
const LONG: u8 = u8::MAX;

/// The bytes of distance to zeroing that are not simply a code. There, 0 is an illegal position.
pub(crate) mod byte {
    pub(crate) const LONG_LOSS: u8 = 249;
    pub(crate) const LONG_WIN: u8 = 250;
    pub(crate) const DRAW: u8 = 251;
    /// What step 1 finds where no capture wins.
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

    /// Whether a byte leaves its value to the table's census.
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
