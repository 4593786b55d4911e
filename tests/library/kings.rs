use crate::{
    scenes::Scene,
    support::{army, check, forms, set},
};
use amazon_chess::*;

fn explained(fen: &str, side: Side, square: Square) -> String {
    fen.parse::<Setup>().unwrap().explain(side, square).unwrap().to_string()
}

#[test]
fn every_form_classifies_either_king_as_the_reference_does() {
    fn property(scene: Scene) {
        for setup in [Some(scene.setup()), scene.board().map(Setup::from)].into_iter().flatten() {
            for side in Side::ALL.into_iter().filter(|&side| setup.king(!side).is_some()) {
                let expected = reference::classify_king(&setup, side);
                for &form in forms() {
                    assert_eq!(
                        setup.classify_with(form, side).map(Into::into),
                        Ok(expected),
                        "{side} {form:?}"
                    );
                }
            }
        }
    }
    check(2000, property as fn(_));
}

#[test]
fn a_lone_king_is_classified_as_against_an_army() {
    fn property(king: u8, pieces: Vec<(u8, u8)>) -> bool {
        let army = army(king, &pieces);
        Setup::from(army).classify(Side::Black) == Ok(army.classify())
    }
    check(1000, property as fn(_, _) -> _);
}

#[test]
fn an_explanation_accounts_for_the_status() {
    fn property(scene: Scene) {
        let setup = scene.setup();
        for why in Square::ALL.into_iter().flat_map(|square| setup.explain(setup.turn(), square)) {
            let Some(status) = why.status() else { continue };
            let can_move = !why.moves().is_empty() || why.defences().next().is_some();
            assert_eq!(
                status,
                Status::ALL[2 * usize::from(why.attackers().is_empty()) + usize::from(can_move)]
            );
            assert!(why.pins().all(|(man, pinner)| {
                setup.en_passant().is_some() || attacks::between(why.square(), pinner).contains(man)
            }));
        }
    }
    check(300, property as fn(_));
}

#[test]
fn a_king_that_gives_check_may_stand_only_in_the_way() {
    let setup: Setup = "r6k/8/8/8/8/8/8/K7 w".parse().unwrap();
    assert_eq!(setup.classify(Side::Black).unwrap().safe(), set("a3 a4 a5 a6 a7"));
    assert_eq!(
        explained("r6k/8/8/8/8/8/8/K7 w", Side::Black, Square::H8),
        "the black king cannot stand on h8: the white king on a1 would be in check from the rook on a8"
    );
    assert_eq!(setup.classify(Side::White).unwrap().counts().check, 12);
    assert_eq!(
        "k7/8/8/8/8/8/8/8".parse::<Setup>().unwrap().classify(Side::Black),
        Err(BoardError::NoKing(Side::White))
    );
}

#[test]
fn en_passant_counts_only_for_the_side_that_had_the_move() {
    let status =
        |fen: &str| fen.parse::<Setup>().unwrap().classify(Side::Black).unwrap().status(Square::H5);
    assert_eq!(status("8/8/5Q2/8/5pP1/7P/5B2/K7 b - g3"), Some(Status::Check));
    assert_eq!(status("8/8/5Q2/8/5pP1/7P/5B2/K7 w - g3"), Some(Status::Checkmate));
}

#[test]
fn an_explanation_names_the_defenders_and_the_pins() {
    assert_eq!(
        explained("R5k1/1q3ppp/8/2b5/8/8/8/K7", Side::Black, Square::G8),
        "g8 is check: attacked by the rook on a8
  the king has no move
  f7, g7, h7 are held by its own side
  f8, h8 are attacked by the rook on a8
  the bishop on c5 can interpose on f8
  the queen on b7 can capture on a8, or interpose on b8, c8"
    );
    assert!(explained("R6k/6bp/8/8/8/8/1B6/K7", Side::Black, Square::H8).ends_with(
        "the bishop on g7 cannot go to f8: it is pinned by the bishop on b2\n  no man can capture or interpose"
    ));
    assert!(
        explained("R5bk/8/6K1/8/8/8/8/8", Side::Black, Square::H8)
            .ends_with("the bishop on g8 is pinned by the rook on a8\n  no other man can move")
    );
    assert!(
        explained("7k/p4Q2/8/8/8/8/8/K7", Side::Black, Square::H8)
            .ends_with("its side can move from a7")
    );
}
