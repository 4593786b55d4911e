//! Tables of five men. They take a minute to make, so only `cargo test -- --ignored` does.

use crate::tablebase::{assert_follows, placed};
use amazon_chess::{tablebase::*, *};
use quickcheck::Gen;

/// KPPKP leads to endings with no pawn, with one, and with pawns on both sides. All are read back
/// from their files.
#[test]
#[ignore = "slow"]
fn five_man_values_follow_from_their_successors() {
    let variant = Variant::CHESS.with_promotion_letters("Q").unwrap();
    let ending = |name| Ending::parse(name, &variant).unwrap();
    let (folder, random) = (tempfile::tempdir().unwrap(), &mut Gen::from_size_and_seed(1, 5));
    let mut tables = Tablebase::in_folder(folder.path());
    tables.generate(ending("KPPKP")).unwrap();

    let mut en_passant = 0;
    for name in ["KQQKQ", "KQPKQ", "KQKQP", "KQPKP", "KPPKP", "KPKPP"] {
        for i in 0..3000 {
            let squares = [(); 5].map(|()| *random.choose(&Square::ALL).unwrap());
            let Some(board) = placed(ending(name), &squares, Side::ALL[i % 2], &variant) else {
                continue;
            };
            assert_follows(&tables, &board);
            for next in board.legal_moves().iter().map(|&mv| board.after(mv)) {
                if next.en_passant().is_some() {
                    assert_follows(&tables, &next);
                    en_passant += 1;
                }
            }
        }
        tables.forget_blocks();
    }
    assert!(en_passant > 10, "{en_passant}");

    // From 254 plies on, a distance does not fit a table's byte.
    let mut board = tables.longest(ending("KPPKP"), Side::Black).unwrap().unwrap();
    let plies = tables.probe(&board).unwrap().plies().unwrap();
    assert!(plies >= 254, "{plies}");
    for (mv, left) in tables.line(&board).unwrap().into_iter().zip((1..=plies).rev()) {
        assert_eq!(tables.probe(&board).unwrap().plies(), Some(left));
        assert_follows(&tables, &board);
        board = board.after(mv);
    }
    assert!(board.is_checkmate());
}
