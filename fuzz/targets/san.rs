//! The first line is a FEN, and each other line a move. A move that is read is legal, and prints and
//! reads back.
#![no_main]

use amazon_chess::{Board, Variant, reference};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut lines = text.lines();
    let mut board: Board =
        lines.next().and_then(|fen| Board::from_fen(fen, &Variant::CHESS).ok()).unwrap_or_default();
    for line in lines {
        match board.parse_san(line).or_else(|error| board.parse_uci(line).or(Err(error))) {
            Ok(mv) => {
                assert!(reference::legal_moves(&board).any(|legal| legal == mv));
                assert_eq!(board.parse_san(&board.san(mv).to_string()), Ok(mv));
                assert_eq!(board.parse_uci(&mv.to_string()), Ok(mv));
                board = board.after(mv);
            }
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
});
