//! Any bytes are read as games. The result does not depend on how the stream is cut, every move is
//! legal, and a game prints and reads back.
#![no_main]

use amazon_chess::{Move, pgn::Reader, reference};
use std::io::Read;

fn describe(source: impl Read) -> Vec<Result<(u64, String), String>> {
    let records = Reader::new(source).map(|record| record.map_err(|error| error.to_string()));
    records.map(|record| record.map(|record| (record.line(), record.to_string()))).collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (first, second) =
        bytes.split_at(bytes.last().map_or(0, |&cut| usize::from(cut) % bytes.len()));
    assert_eq!(describe(first.chain(second)), describe(bytes));

    for record in Reader::new(bytes).flatten() {
        let (game, text) = (record.game(), record.to_string());
        for (board, mv) in game.boards().zip(game.moves()) {
            assert!(mv == Move::NULL || reference::legal_moves(board).any(|legal| legal == mv));
        }
        let again = Vec::from_iter(Reader::new(text.as_bytes()).map(Result::unwrap));
        assert!(
            again.len() == 1 && again[0].game() == game && again[0].result() == record.result()
        );
    }
});
