use crate::support::{army, check, set};
use amazon_chess::*;

#[test]
fn any_army_matches_the_reference() {
    fn property(king: u8, pieces: Vec<(u8, u8)>) -> bool {
        let army = army(king, &pieces);
        <[Bitboard; 4]>::from(army.classify()) == reference::classify(&army)
    }
    check(3000, property as fn(_, _) -> _);
}

#[test]
fn explanations_agree_with_the_reference() {
    fn property(king: u8, pieces: Vec<(u8, u8)>) {
        let army = army(king, &pieces);
        for (square, status) in Square::ALL
            .into_iter()
            .filter_map(|square| Some((square, reference::status(&army, square)?)))
        {
            let why = army.explain(square);
            assert_eq!(
                status,
                Status::ALL[2 * usize::from(why.attackers().is_empty())
                    + usize::from(!why.moves().is_empty())]
            );
            assert!(why.neighbours().all(|(_, state)| {
                ![Neighbour::Attacked, Neighbour::Defended]
                    .map(|by| by(Bitboard::EMPTY))
                    .contains(&state)
            }));
        }
    }
    check(300, property as fn(_, _));
}

#[test]
fn bitboards_pieces_and_fen_build_the_same_army() {
    fn property(king: u8, pieces: Vec<(u8, u8)>) {
        let army = army(king, &pieces);
        let officers = army.officers().into_iter().map(|square| match army.piece_at(square) {
            Some(Piece::Officer(movement)) => (movement, square.bitboard()),
            other => panic!("{other:?} is no officer"),
        });
        assert_eq!(
            Army::from_bitboards(army.king().into(), army.pawns(), &Vec::from_iter(officers)),
            Ok(army)
        );
        let fen = army.to_string();
        assert_eq!(
            fen.parse(),
            if fen.contains('X') { Err(Error::UnknownLetter('X')) } else { Ok(army) }
        );
    }
    check(1000, property as fn(_, _));
}

#[test]
fn a_fen_may_be_bare_or_full() {
    let bare: Army = "7k/8/8/8/8/8/8/KE6".parse().unwrap();
    assert_eq!(" 7k/8/8/8/8/8/8/KC6 w - - 3 40 ".parse(), Ok(bare));
    assert_eq!(Bitboard::from_fen("r6k/8/8/8/8/8/p7/KA6 w"), Ok(set("a8 h8 a2 a1 b1")));
}

#[test]
fn each_impossible_fen_has_its_error() {
    for (fen, error) in [
        ("8/8/8/8/8/8/8/KZ6", Error::UnknownLetter('Z')),
        ("8/8/8/8/8/8/8/K70", Error::UnknownLetter('0')),
        ("8/8/8/8/8/8/7/K7", Error::RankLength(2, 7)),
        ("8/8/8/8/8/8/8/K7Q", Error::RankLength(1, 9)),
        ("8/8/8/8/8/8/K7", Error::RankCount(7)),
        ("8/8/8/8/8/8/8/8", Error::NoWhiteKing),
        ("8/8/8/8/8/8/8/K6K", Error::SeveralWhiteKings),
        ("k6k/8/8/8/8/8/8/K7", Error::SeveralBlackKings),
        ("P7/8/8/8/8/8/8/K7", Error::PawnOnEndRank(Square::A8)),
        ("8/8/8/8/8/8/8/KP6", Error::PawnOnEndRank(Square::B1)),
        ("q7/8/8/8/8/8/8/K7", Error::BlackPiece(Piece::Officer(Movement::QUEEN), Square::A8)),
        ("8/8/8/8/8/8/8/Kk6", Error::AdjacentKings(Square::A1, Square::B1)),
        ("8/8/8/8/8/8/8/K7 x", Error::BadSide("x".into())),
    ] {
        assert_eq!(fen.parse::<Army>(), Err(error), "{fen}");
    }
}

#[test]
fn each_impossible_bitboard_has_its_error() {
    let build = |king, pawns, pieces: &[_]| {
        Army::from_bitboards(set(king), set(pawns), pieces).unwrap_err()
    };
    assert_eq!(build("", "", &[]), Error::NoWhiteKing);
    assert_eq!(build("a1 a3", "", &[]), Error::SeveralWhiteKings);
    assert_eq!(build("a2", "a2", &[]), Error::Overlap(Square::A2));
    assert_eq!(build("a1", "b2", &[(Movement::ROOK, set("b2"))]), Error::Overlap(Square::B2));
    assert_eq!(
        build("a1", "", &[(Movement::ROOK, set("c3")), (Movement::KNIGHT, set("c3"))]),
        Error::Overlap(Square::C3)
    );
    for movement in [Movement::empty(), Movement::from_bits_retain(0x11)] {
        assert_eq!(build("a1", "", &[(movement, set("c3"))]), Error::NotAPiece(movement));
    }
}

#[test]
fn parsing_and_classifying_allocate_nothing() {
    let heap = allocation_counter::measure(|| {
        let army: Army = "7k/R7/8/1Q6/5C2/2H5/1P4A1/K1B1N3".parse().unwrap();
        assert_eq!(army.classify().status(Square::H8), Some(Status::Checkmate));
    });
    assert_eq!(heap.count_total, 0);
}
