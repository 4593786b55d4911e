//! The C functions that an engine's search calls.

use super::{
    arguments::{Checked, answer, to_ref, to_square},
    boards::{AmazonBoard, AmazonMove, list, to_side},
    text::Explained,
    types::{AmazonResult, AmazonResult::*},
};
use crate::{Bitboard, Board, Move, MoveError, Piece, Side, Square};

/// The kinds of piece. They are numbered from 0: pawn, knight, bishop, rook, queen, king, amazon,
/// chancellor and archbishop, and then the compounds that have a king's step, in the order of their
/// movements' bits.
pub const AMAZON_PIECE_COUNT: u32 = 17;

static_assertions::const_assert_eq!(AMAZON_PIECE_COUNT as usize, Piece::ALL.len());

/// A man on a square. `piece` is its number, which is under `AMAZON_PIECE_COUNT`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct AmazonMan {
    pub piece: u8,
    pub square: u8,
    pub white: bool,
}

/// The one or two men that a move removes, and those that it adds. The man that moves comes first.
#[derive(Default)]
#[repr(C)]
pub struct AmazonChanges {
    pub removed: [AmazonMan; 2],
    pub added: [AmazonMan; 2],
    pub removed_count: u8,
    pub added_count: u8,
}

/// # Safety
/// `board` is null or valid.
unsafe fn to_legal<'a>(board: *const AmazonBoard, mv: AmazonMove) -> Checked<(&'a Board, Move)> {
    // SAFETY: the caller's promise.
    let AmazonBoard(board) = unsafe { to_ref(board) }?;
    Ok((board, board.check(Move::from_bits(mv)).explained()?))
}

fn changes((board, mv): (&Board, Move)) -> AmazonChanges {
    let fill = |slots: &mut [AmazonMan; 2], men: &[(Side, Piece, Square)]| {
        for (slot, &(side, piece, square)) in slots.iter_mut().zip(men) {
            *slot = AmazonMan {
                piece: piece.index() as u8,
                square: square as u8,
                white: side == Side::White,
            };
        }
        men.len() as u8
    };
    let (changes, mut out) = (board.changes(mv), AmazonChanges::default());
    out.removed_count = fill(&mut out.removed, changes.removed());
    out.added_count = fill(&mut out.added, changes.added());
    out
}

/// The legal moves that capture or promote, as `amazon_board_moves` gives them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_board_noisy_moves(
    board: *const AmazonBoard,
    out: *mut AmazonMove,
    capacity: usize,
    count: *mut usize,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe { list(board, Board::legal_noisy_moves, out, capacity, count) }
}

/// The legal moves that neither capture nor promote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_board_quiet_moves(
    board: *const AmazonBoard,
    out: *mut AmazonMove,
    capacity: usize,
    count: *mut usize,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe { list(board, Board::legal_quiet_moves, out, capacity, count) }
}

/// Whether a move is legal. It may have any bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_board_is_legal(
    board: *const AmazonBoard,
    mv: AmazonMove,
    out: *mut bool,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe { answer(out, || Ok(to_ref(board)?.0.is_legal(Move::from_bits(mv)))) }
}

/// Whether the side to move has any legal move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_board_has_legal_move(
    board: *const AmazonBoard,
    out: *mut bool,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe { answer(out, || Ok(to_ref(board)?.0.has_legal_move())) }
}

/// Whether a move gives check. An illegal one is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_board_gives_check(
    board: *const AmazonBoard,
    mv: AmazonMove,
    out: *mut bool,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe { answer(out, || to_legal(board, mv).map(|(board, mv)| board.gives_check(mv))) }
}

/// The men that a move removes and adds. An illegal one is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_board_changes(
    board: *const AmazonBoard,
    mv: AmazonMove,
    out: *mut AmazonChanges,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe { answer(out, || to_legal(board, mv).map(changes)) }
}

/// Sets `out` to the board with the other side to move. In check, that is `AMAZON_ERROR_BAD_MOVE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_board_null_move(
    board: *const AmazonBoard,
    out: *mut AmazonBoard,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe {
        answer(out, || {
            to_ref(board)?.0.null_move().ok_or(MoveError::Null).explained().map(AmazonBoard)
        })
    }
}

/// Both sides' men that attack a square, if only the `occupied` squares block their way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_board_attackers_through(
    board: *const AmazonBoard,
    square: u32,
    occupied: u64,
    out: *mut u64,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe {
        answer(out, || {
            Ok(to_ref(board)?.0.attackers_through(to_square(square)?, Bitboard(occupied)).0)
        })
    }
}

/// A key that covers only where each side's pawns stand.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_board_pawn_key(
    board: *const AmazonBoard,
    out: *mut u64,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe { answer(out, || Ok(to_ref(board)?.0.pawn_key())) }
}

/// Whether neither side has the material to mate. Any fairy piece is sufficient.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_board_is_insufficient_material(
    board: *const AmazonBoard,
    out: *mut bool,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe { answer(out, || Ok(to_ref(board)?.0.is_insufficient_material())) }
}

/// Whether White is to move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_board_white_to_move(
    board: *const AmazonBoard,
    out: *mut bool,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe { answer(out, || Ok(to_ref(board)?.0.turn() == Side::White)) }
}

/// The plies since the last capture or pawn's move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_board_halfmove_clock(
    board: *const AmazonBoard,
    out: *mut u32,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe { answer(out, || Ok(to_ref(board)?.0.halfmove_clock())) }
}

/// All the men of a side.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_board_men(
    board: *const AmazonBoard,
    white: bool,
    out: *mut u64,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe { answer(out, || Ok(to_ref(board)?.0.men(to_side(white)).0)) }
}

/// Both sides' men that are the piece with this number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_board_pieces(
    board: *const AmazonBoard,
    piece: u32,
    out: *mut u64,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe {
        answer(out, || {
            Ok(to_ref(board)?
                .0
                .pieces_of_both(*Piece::ALL.get(piece as usize).ok_or(AmazonErrorBadMovement)?)
                .0)
        })
    }
}

/// The number of the piece on a square, or -1 if it is vacant.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_board_piece_at(
    board: *const AmazonBoard,
    square: u32,
    out: *mut i32,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe {
        answer(out, || {
            Ok(to_ref(board)?
                .0
                .piece_at(to_square(square)?)
                .map_or(-1, |piece| piece.index() as i32))
        })
    }
}
