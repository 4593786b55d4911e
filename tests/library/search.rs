//! The calls that an engine's search makes.

use crate::{
    scenes::Scene,
    support::{check, movements, square},
};
use amazon_chess::*;
use std::collections::HashMap;

fn sorted(moves: &[Move]) -> Vec<u16> {
    let mut bits = Vec::from_iter(moves.iter().map(|mv| mv.to_bits()));
    bits.sort();
    bits
}

/// Whether the man on `from` attacks `to`, by the reference.
fn hits(man: (Side, Piece), from: Square, to: Square, occupied: Bitboard) -> bool {
    match man {
        (_, Piece::Officer(moves)) => reference::attacks(moves, from, occupied).contains(to),
        (_, Piece::King) => reference::attacks(Movement::KING, from, occupied).contains(to),
        (side, _) => {
            let north = i16::from(to.rank()) - i16::from(from.rank());
            from.file().abs_diff(to.file()) == 1
                && north == if side == Side::White { 1 } else { -1 }
        }
    }
}

#[test]
fn noisy_and_quiet_moves_divide_the_references_moves() {
    fn property(scene: Scene) {
        let Some(board) = scene.board() else { return };
        let (noisy, quiet): (Vec<_>, Vec<_>) = reference::legal_moves(&board).partition(|&mv| {
            let men = reference::men_after(&board, mv).iter().flatten().count();
            mv.promotion().is_some() || men < board.occupied().count() as usize
        });
        assert_eq!(sorted(&board.legal_noisy_moves()), sorted(&noisy));
        assert_eq!(sorted(&board.legal_quiet_moves()), sorted(&quiet));
        assert_eq!(board.has_legal_move(), noisy.len() + quiet.len() > 0);
    }
    check(20_000, property as fn(_));
}

#[test]
fn a_move_of_any_bits_is_legal_only_if_the_reference_has_it() {
    fn property(scene: Scene) {
        let Some(board) = scene.board() else { return };
        let legal = (0..=u16::MAX).filter(|&bits| board.is_legal(Move::from_bits(bits)));
        assert_eq!(Vec::from_iter(legal), sorted(&Vec::from_iter(reference::legal_moves(&board))));
    }
    check(2000, property as fn(_));
}

#[test]
fn a_moves_check_and_changes_are_those_of_the_reference() {
    fn property(scene: Scene) {
        let Some(board) = scene.board() else { return };
        let (side, king) = (board.turn(), board.king(!board.turn()));
        for mv in reference::legal_moves(&board) {
            let after = reference::men_after(&board, mv);
            let occupied =
                Square::ALL.into_iter().filter(|at| after[at.index()].is_some()).collect();
            let checks = |at: Square| {
                after[at.index()].is_some_and(|man| man.0 == side && hits(man, at, king, occupied))
            };
            assert_eq!(board.gives_check(mv), Square::ALL.into_iter().any(checks), "{mv}");

            let (changes, mut men) = (board.changes(mv), Square::ALL.map(|at| board.man_at(at)));
            for &(side, piece, at) in changes.removed() {
                assert_eq!(men[at.index()].take(), Some((side, piece)), "{mv}");
            }
            for &(side, piece, at) in changes.added() {
                assert_eq!(men[at.index()].replace((side, piece)), None, "{mv}");
            }
            assert_eq!(men, after, "{mv}");
        }
    }
    check(2000, property as fn(_));
}

#[test]
fn attackers_under_any_occupancy_are_the_references() {
    fn property(scene: Scene, target: u8, blockers: Vec<u8>) {
        let Some(board) = scene.board() else { return };
        let (target, occupied) = (square(target), blockers.into_iter().map(square).collect());
        let attacks =
            |&at: &Square| board.man_at(at).is_some_and(|man| hits(man, at, target, occupied));
        assert_eq!(
            board.attackers_through(target, occupied),
            Square::ALL.into_iter().filter(attacks).collect()
        );
    }
    check(5000, property as fn(_, _, _));
}

#[test]
fn a_pawn_key_follows_the_pawns_and_nothing_else() {
    fn property(scene: Scene) {
        let Some(board) = scene.board() else { return };
        let (mut keys, mut structures) = (HashMap::new(), HashMap::new());
        for mv in reference::legal_moves(&board) {
            let pawns =
                reference::men_after(&board, mv).map(|man| man.filter(|man| man.1 == Piece::Pawn));
            let key = board.after(mv).pawn_key();
            assert_eq!(*keys.entry(pawns).or_insert(key), key);
            assert_eq!(*structures.entry(key).or_insert(pawns), pawns);
        }
    }
    check(1000, property as fn(_));
    let key = |fen: &str| fen.parse::<Board>().unwrap().pawn_key();
    assert_ne!(key("7k/8/8/p7/P7/8/8/7K w"), key("7k/8/8/P7/p7/8/8/7K w"));
}

#[test]
fn every_piece_has_its_own_number() {
    let officers = movements().map(Piece::Officer);
    for piece in officers.chain([Piece::Pawn, Piece::King]) {
        assert_eq!(Piece::ALL[piece.index()], piece);
    }
    assert_eq!(String::from_iter(Piece::ALL[..9].iter().map(|piece| piece.letter())), "PNBRQKACH");
    assert!((0..=255).all(|bits| Piece::Officer(Movement::from_bits_retain(bits)).index() < Piece::ALL.len()));
}

#[test]
fn material_is_insufficient_as_counting_the_men_says() {
    fn property(men: Vec<(u8, u8, bool)>) {
        let (mut setup, mut others): (Setup, _) =
            ("k7/8/8/8/8/8/8/K7".parse().unwrap(), HashMap::new());
        for (at, kind, is_white) in men.iter().copied().take(men.len() % 5) {
            let (at, side) = (square(8 + at % 48), Side::ALL[usize::from(is_white)]);
            let piece = [
                Piece::BISHOP,
                Piece::BISHOP,
                Piece::KNIGHT,
                Piece::ALL[usize::from(kind / 4 % 17)],
            ][usize::from(kind % 4)];
            if let Ok(placed) = setup.with_man(at, Some((side, piece))) {
                assert_eq!(
                    (placed.piece_at(at), placed.pieces_of_both(piece).contains(at)),
                    (Some(piece), true)
                );
                setup = placed;
                others.insert(at, piece);
            }
        }
        let bishops_on = |color| {
            others
                .iter()
                .all(|(&at, &piece)| piece == Piece::BISHOP && reference::color(at) == color)
        };
        let expected = others.values().eq([&Piece::KNIGHT])
            || bishops_on(SquareColor::White)
            || bishops_on(SquareColor::Black);
        assert_eq!(setup.is_insufficient_material(), expected, "{setup}");
    }
    check(5000, property as fn(_));
}
