use crate::support::{check, pair, set, square, transformed};
use amazon_chess::*;
use quickcheck::TestResult;

/// The test cases published with the CodeSignal and Codewars puzzle.
#[test]
fn the_nine_published_cases_pass() {
    for (king, amazon, counts) in [
        ("d3", "e4", [5, 21, 0, 29]),
        ("a1", "g5", [0, 29, 1, 29]),
        ("a3", "e4", [1, 32, 1, 23]),
        ("f3", "f2", [6, 11, 0, 38]),
        ("b7", "a8", [0, 10, 0, 45]),
        ("f7", "d3", [4, 28, 1, 21]),
        ("g2", "c3", [9, 21, 0, 24]),
        ("f3", "c1", [4, 18, 0, 32]),
        ("d4", "h8", [0, 18, 0, 36]),
    ] {
        assert_eq!(amazon_checkmate(king, amazon), Ok(counts));
    }
}

#[test]
fn all_4032_pairs_match_the_reference() {
    let mut totals = [0; 4];
    for pair in KingAndAmazon::all() {
        let (sets, army) = (pair.classify(), Army::from(pair));
        assert_eq!(
            [sets.checkmate(), sets.check(), sets.stalemate(), sets.safe()],
            reference::classify(&army),
            "{pair:?}"
        );
        assert!(
            Square::ALL
                .into_iter()
                .all(|square| sets.status(square) == reference::status(&army, square))
        );
        assert_eq!(army.classify(), sets);
        totals
            .iter_mut()
            .zip(<[u8; 4]>::from(sets.counts()))
            .for_each(|(total, count)| *total += u32::from(count));
    }
    // Counted from Fairy-Stockfish 11.1's legal moves.
    assert_eq!(totals, [7_604, 90_280, 704, 125_356]);
}

#[test]
fn king_cannot_retreat_along_the_checking_ray() {
    assert_eq!(amazon_checkmate("a1", "a2"), Ok([2, 19, 0, 39]));
}

#[test]
fn white_king_hides_only_the_squares_straight_behind_it() {
    assert_eq!(amazon_checkmate("b1", "a6"), Ok([2, 21, 0, 34]));
    assert_eq!(amazon_checkmate("a2", "f1"), Ok([2, 21, 0, 34]));
    assert_eq!(amazon_checkmate("c7", "d7"), Ok([3, 17, 0, 35]));
}

#[test]
fn king_takes_only_an_undefended_amazon() {
    assert_eq!(pair("a1", "e4").explain(Square::E5).moves(), set("e4"));
    assert_eq!(pair("d3", "e4").explain(Square::E5).moves(), Bitboard::EMPTY);
}

#[test]
fn two_pieces_cannot_share_a_square() {
    assert_eq!(amazon_checkmate("e4", "E4"), Err(Error::Overlap(Square::E4)));
}

#[test]
fn classification_turns_with_the_board() {
    fn property(king: u8, amazon: u8, symmetry: u8) -> TestResult {
        let turn = |square| transformed(square, symmetry);
        let Ok(pair) = KingAndAmazon::new(square(king), square(amazon)) else {
            return TestResult::discard();
        };
        let turned = KingAndAmazon::new(turn(pair.king()), turn(pair.amazon())).unwrap().classify();
        TestResult::from_bool(
            Square::ALL.into_iter().all(|at| pair.classify().status(at) == turned.status(turn(at))),
        )
    }
    check(2000, property as fn(_, _, _) -> _);
}

#[test]
fn an_explanation_gives_a_reason_for_each_closed_neighbour() {
    let why = pair("d3", "e4").explain(Square::E5);
    assert_eq!(
        why.to_string(),
        "e5 is checkmate: attacked by the amazon on e4
  the king has no move
  d4 is next to the king on d3
  e4 is defended by the king on d3
  f4, d5, f5, d6, e6, f6 are attacked by the amazon on e4"
    );
    let states: Vec<_> = why.neighbours().map(|(_, state)| state).take(3).collect();
    assert_eq!(
        states,
        [Neighbour::NextToKing, Neighbour::Defended(set("d3")), Neighbour::Attacked(set("e4"))]
    );
    assert!(
        pair("d3", "e4")
            .explain(Square::D4)
            .to_string()
            .ends_with("it is next to the white king on d3")
    );
    assert!(
        pair("d3", "e4").explain(Square::E4).to_string().ends_with("the white amazon is there")
    );
}
