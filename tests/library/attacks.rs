use crate::support::{Occupancy, check, movement, set, square};
use amazon_chess::{Bitboard, Movement, Side, Square, attacks::*, reference};

#[test]
fn every_piece_matches_the_reference_under_random_occupancy() {
    fn property(at: u8, kind: u8, Occupancy(occupied): Occupancy) {
        let at = square(at);
        let expected = |movement| reference::attacks(movement, at, occupied);
        assert_eq!(
            [rook_attacks, portable::rook_attacks].map(|f| f(at, occupied)),
            [expected(Movement::ROOK); 2]
        );
        assert_eq!(
            [bishop_attacks, portable::bishop_attacks].map(|f| f(at, occupied)),
            [expected(Movement::BISHOP); 2]
        );
        assert_eq!(
            [queen_attacks, portable::queen_attacks].map(|f| f(at, occupied)),
            [expected(Movement::QUEEN); 2]
        );
        assert_eq!(
            [amazon_attacks, portable::amazon_attacks].map(|f| f(at, occupied)),
            [expected(Movement::AMAZON); 2]
        );
        assert_eq!(piece_attacks(movement(kind), at, occupied), expected(movement(kind)));
    }
    check(5000, property as fn(_, _, _));
}

#[test]
fn leapers_never_wrap_round_an_edge() {
    for at in Square::ALL {
        assert_eq!(knight_attacks(at), reference::attacks(Movement::KNIGHT, at, Bitboard::FULL));
        assert_eq!(king_attacks(at), reference::attacks(Movement::KING, at, Bitboard::FULL));
        for (side, ahead) in [(Side::White, 1), (Side::Black, -1)] {
            let captures = |to: &Square| {
                to.file().abs_diff(at.file()) == 1 && to.rank() as i8 - at.rank() as i8 == ahead
            };
            assert_eq!(pawn_attacks(side, at), Square::ALL.into_iter().filter(captures).collect());
        }
    }
}

#[test]
fn a_set_attacks_what_its_pieces_do() {
    fn property(kind: u8, Occupancy(pieces): Occupancy, Occupancy(occupied): Occupancy) {
        let each =
            pieces.into_iter().flat_map(|at| reference::attacks(movement(kind), at, occupied));
        assert_eq!(set_attacks(movement(kind), pieces, occupied), each.collect());
        for side in [Side::White, Side::Black] {
            assert_eq!(
                pawn_set_attacks(side, pieces),
                pieces.into_iter().flat_map(|at| pawn_attacks(side, at)).collect()
            );
        }
    }
    check(1000, property as fn(_, _, _));
}

#[test]
fn between_and_line_match_the_reference_for_all_pairs() {
    for (a, b) in Square::ALL.into_iter().flat_map(|a| Square::ALL.map(|b| (a, b))) {
        let (mut expected_between, mut expected_line) = (Bitboard::EMPTY, Bitboard::EMPTY);
        let ends = a.bitboard() | b.bitboard();
        for slider in [Movement::ROOK, Movement::BISHOP] {
            let shared = |occupied| {
                reference::attacks(slider, a, occupied) & reference::attacks(slider, b, occupied)
            };
            if reference::attacks(slider, a, Bitboard::EMPTY).contains(b) {
                (expected_between, expected_line) = (shared(ends), shared(Bitboard::EMPTY) | ends);
            }
        }
        assert_eq!((between(a, b), line(a, b)), (expected_between, expected_line), "{a} {b}");
    }
}

#[test]
fn attacks_can_be_constants() {
    const HEMMED_IN: Bitboard = portable::amazon_attacks(Square::A1, Bitboard::FULL);
    const LEAPERS: u64 = knight_attacks(Square::A1).0
        | king_attacks(Square::A1).0
        | pawn_attacks(Side::White, Square::A1).0;
    assert_eq!([HEMMED_IN, Bitboard(LEAPERS)], [set("a2 b1 b2 b3 c2"); 2]);
}
