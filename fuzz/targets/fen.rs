//! Any text is refused with a message, or is a position that prints and reads back.
#![no_main]

use amazon_chess::{Army, Bitboard, Board, Setup, Side, Variant, reference, text::Fen};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = (text.parse::<Army>(), Bitboard::from_fen(text));
    for variant in
        [Variant::UNNAMED, Variant::CHESS.for_problems(), Variant::AMAZON.with_chess960(true)]
    {
        if let Ok(fen) = Fen::read(text, &variant) {
            assert_eq!(Setup::from_fen(&fen.text, &variant), Ok(fen.setup));
        }
        let line = Setup::from_line(text, &variant).map_err(|error| error.to_string());
        assert!(Setup::from_fen(text, &variant).ok().is_none_or(|setup| line == Ok(setup)));
        let setup = match Setup::from_fen_prefix(text, &variant) {
            Ok((setup, rest)) => {
                assert_eq!(Setup::from_fen(text, &variant).is_ok(), rest.is_empty());
                setup
            }
            Err(error) => return assert!(!error.to_string().is_empty()),
        };
        assert_eq!(Setup::from_fen(&variant.fen(&setup).to_string(), &variant), Ok(setup));
        let _ = Side::ALL.map(|side| setup.classify(side));
        if let Ok(board) = Board::new(setup, &variant) {
            assert_eq!(board.legal_moves().len(), reference::legal_moves(&board).count());
        }
    }
});
