//! What Syzygy files that are made here say, against a naive solver and the rules.

use crate::{scenes::alphabet, tablebase::placed};
use amazon_chess::{syzygy::*, tablebase::*, *};
use quickcheck::Gen;
use std::{collections::HashMap, ops::ControlFlow};
use tempfile::TempDir;

#[expect(unsafe_code, reason = "mapped files are the quickest to probe")]
pub fn made(names: &str, variant: &Variant) -> (Tables, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let endings =
        Vec::from_iter(names.split(' ').map(|name| Ending::parse(name, variant).unwrap()));
    SyzygyProvider::new(folder.path())
        .generate(&endings, &mut |_| ControlFlow::Continue(()))
        .unwrap();
    // SAFETY: nothing else knows the folder.
    (unsafe { Tables::map(folder.path()) }.unwrap(), folder)
}

/// A move's distance, from that of the position that it leads to.
fn before(after: i32, resets: bool, mates: bool) -> i32 {
    match after.abs() {
        1..=100 if resets || mates => -after.signum(),
        101.. if resets => -101 * after.signum(),
        _ => -after - after.signum(),
    }
}

/// The shortest win, or else a draw, or else the longest loss.
fn best_of(board: &Board, moves: impl Iterator<Item = i32>) -> i32 {
    moves.max_by_key(|dtz| (dtz.signum(), -dtz)).unwrap_or(-i32::from(board.is_check()))
}

#[test]
#[ignore = "slow"]
fn three_men_match_a_naive_solver() {
    let (tables, _folder) = made("KPK", &Variant::CHESS);
    // The third man is kept on files a to d. A bishop, a knight or no man at all is a draw.
    let number = |board: &Board| {
        let pieces = [Piece::Officer(Movement::QUEEN), Piece::Officer(Movement::ROOK), Piece::Pawn];
        let man = (0..3).find_map(|i| Some((i, board.pieces(Side::White, pieces[i]).first()?)))?;
        let squares = [man.1, board.king(Side::White), board.king(Side::Black)];
        let flip = man.1.index() / 4 % 2 * 7;
        Some(
            squares
                .iter()
                .fold(2 * man.0 + board.turn() as usize, |n, at| 64 * n + (at.index() ^ flip)),
        )
    };
    let mut known = vec![0; 6 << 18];
    // A pawn on each rank needs those further up.
    let stages = [("KQK", 0..64), ("KRK", 0..64)].into_iter();
    for (name, squares) in stages.chain((1..7).rev().map(|rank| ("KPK", 8 * rank..8 * rank + 4))) {
        let (ending, mut boards) = (name.parse().unwrap(), Vec::new());
        for (man, i) in
            squares.filter(|at| at % 8 < 4).flat_map(|at| (0..8192).map(move |i| (at, i)))
        {
            let squares = [i % 64, i / 64 % 64, man].map(|at| Square::ALL[at]);
            boards.extend(placed(ending, &squares, Side::ALL[i >> 12], &Variant::CHESS));
        }
        let step =
            |after: Board| (number(&after), after.halfmove_clock() == 0, after.is_checkmate());
        let steps = |board: &Board| {
            Vec::from_iter(board.legal_moves().iter().map(|&mv| step(board.after(mv))))
        };
        let mut open = Vec::from_iter(boards.iter().map(|board| (board, steps(board))));
        // Losses in one ply come before wins in one, which may mate.
        for plies in [-1, 1, -1].into_iter().chain((2..34).flat_map(|plies| [plies, -plies])) {
            open.retain(|(board, steps)| {
                let moves = steps.iter().map(|&(next, resets, mates)| {
                    before(next.map_or(0, |next| known[next]), resets, mates)
                });
                let is_found = best_of(board, moves) == plies;
                if is_found {
                    known[number(board).unwrap()] = plies;
                }
                !is_found
            });
        }
        for board in &boards {
            let dtz = tables.probe_dtz(board).unwrap();
            assert_eq!(
                (dtz.plies(), dtz.is_exact()),
                (known[number(board).unwrap()], true),
                "{board}"
            );
        }
    }
}

/// Checks that random positions' values follow from their moves, and that mate tables name the same winner.
pub fn assert_round_trip(tables: &Tables, name: &str, variant: &Variant, count: usize) {
    let (random, ending) =
        (&mut Gen::from_size_and_seed(1, 1), Ending::parse(name, variant).unwrap());
    let mut mates = Tablebase::new();
    mates.generate(ending).unwrap();
    for i in 0..count {
        // The long diagonal has rules of its own, so it gets more than its share.
        let allowed =
            Vec::from_iter(Square::ALL.into_iter().step_by(if i % 5 == 0 { 9 } else { 1 }));
        let squares = [(); 5].map(|()| *random.choose(&allowed).unwrap());
        let Some(start) = placed(ending, &squares, Side::ALL[i % 2], variant) else { continue };
        let passing = start
            .legal_moves()
            .iter()
            .map(|&mv| start.after(mv))
            .find(|next| next.en_passant().is_some());
        for board in [start].into_iter().chain(passing) {
            let moves = reference::legal_moves(&board).map(|mv| board.after(mv)).map(|after| {
                before(
                    tables.probe_dtz(&after).unwrap().plies(),
                    after.halfmove_clock() == 0,
                    after.is_checkmate(),
                )
            });
            let (dtz, fen) =
                (tables.probe_dtz(&board).unwrap(), alphabet().fen(&board).to_string());
            let expected = best_of(&board, moves);
            assert!(
                (dtz.plies() - expected).abs() <= i32::from(expected.abs() > 100),
                "{fen}: {dtz:?}, not {expected}"
            );
            assert_eq!(tables.probe_wdl(&board), Ok(dtz.wdl()), "{fen}");
            let mate = mates.probe(&board).unwrap();
            assert_eq!(
                dtz.plies().signum(),
                i32::from(mate.is_win()) - i32::from(mate.is_loss()),
                "{fen}"
            );
        }
    }
}

#[test]
#[ignore = "slow"]
fn every_kind_of_index_round_trips() {
    let variant = alphabet().with_promotions([Movement::AMAZON]).unwrap();
    let names = "KRKN KRKR KBBK KNPK KPPK KPKP KKAP KAKP";
    let (tables, _folder) = made(names, &variant);
    names.split(' ').for_each(|name| assert_round_trip(&tables, name, &variant, 400));
}

#[test]
fn the_clock_decides_and_the_best_move_keeps_the_win() {
    let (tables, _folder) = made("KBNK", &Variant::CHESS);
    let at = |clock| format!("8/8/6k1/3B4/3K4/4N3/8/8 w - - {clock} 106").parse::<Board>().unwrap();
    assert_eq!(tables.probe_dtz(&at(54)).unwrap().plies(), 47);
    assert_eq!(
        [0, 53, 54].map(|clock| tables.probe_result(&at(clock)).unwrap()),
        [Verdict::Win, Verdict::Win, Verdict::Draw]
    );
    let mut board = at(53);
    while let Some(mv) = tables.best_move(&board).unwrap() {
        assert!(board.halfmove_clock() < 100);
        board = board.after(mv);
    }
    // A mate counts at any clock.
    assert_eq!((board.is_checkmate(), board.halfmove_clock()), (true, 100));
    assert_eq!(tables.probe_result(&board), Ok(Verdict::Loss));
}

#[test]
fn the_best_move_repeats_no_position() {
    let (tables, _folder) = made("KPK", &Variant::CHESS);
    let random = &mut Gen::from_size_and_seed(1, 1);
    for _ in 0..20 {
        let (mut board, mut seen) =
            ("8/8/8/8/2k5/8/4PK2/8 w".parse::<Board>().unwrap(), HashMap::new());
        while let Some(best) = tables.best_move(&board).unwrap() {
            assert!(seen.insert(board.key(), board).is_none() && board.halfmove_clock() < 100);
            board = board.after(if board.turn() == Side::White {
                best
            } else {
                *random.choose(&board.legal_moves()).unwrap()
            });
        }
        assert!(board.is_checkmate() && board.turn() == Side::Black);
    }
}

#[test]
fn statistics_match_the_published_ones() {
    // The figures are Ronald de Man's.
    let [white, black] =
        SyzygyProvider::statistics("KKP".parse().unwrap(), &mut |_| ControlFlow::Continue(()))
            .unwrap();
    assert_eq!(Wdl::ALL.map(|wdl| black.count(wdl)), [0, 0, 38_368, 0, 124_960]);
    assert_eq!(Wdl::ALL.map(|wdl| white.count(wdl)), [97_604, 0, 70_420, 0, 0]);
    let (board, dtz) = white.longest(Wdl::Loss).unwrap();
    assert_eq!((dtz.plies(), made("KPK", &Variant::CHESS).0.probe_dtz(&board)), (-20, Ok(dtz)));
    assert_eq!([white.longest(Wdl::Win), white.longest(Wdl::Draw)], [None, None]);
}

#[test]
#[ignore = "slow"]
fn five_men_with_cursed_wins_round_trip() {
    let (tables, _folder) = made("KBBKN", &Variant::CHESS);
    assert_round_trip(&tables, "KBBKN", &Variant::CHESS, 1500);
    let board = "8/8/8/1B6/8/8/8/1KBk2n1 b - - 0 1".parse().unwrap();
    let dtz = tables.probe_dtz(&board).unwrap();
    assert!(dtz.wdl() == Wdl::BlessedLoss && [-131, -132].contains(&dtz.plies()), "{dtz:?}");
    assert_eq!(tables.probe_result(&board), Ok(Verdict::Draw));
}
