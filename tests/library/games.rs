use crate::{scenes::Scene, support::check};
use amazon_chess::{
    game::{Game, Outcome},
    *,
};

fn played(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(fen.parse().unwrap());
    for san in moves.split_whitespace() {
        game.play(game.parse_san(san, &Variant::CHESS).unwrap()).unwrap();
    }
    game
}

const ROOK: &str = "7k/8/6K1/8/8/8/8/R7 w - -";

#[test]
fn each_rule_ends_a_game() {
    let shuffle = "Rb1 Kg8 Ra1 Kh8 ";
    let mate = Some(Outcome::Checkmate { winner: Side::White });
    for (clock, moves, outcome, claim) in [
        (0, "Ra8#", mate, None),
        (149, "Ra8#", mate, None),
        (0, "Kh6 -- Rg1", Some(Outcome::Stalemate), None),
        (0, "Kh6 -- Rg1 -- Rg8+ Kxg8", Some(Outcome::InsufficientMaterial), None),
        (97, "Rb1", None, None),
        (98, "Rb1", None, Some(Outcome::FiftyMoves)),
        (149, "Rb1", Some(Outcome::SeventyFiveMoves), Some(Outcome::FiftyMoves)),
        (0, &format!("{shuffle} Rb1 Kg8"), None, None),
        (0, &format!("{shuffle} Rb1 Kg8 Ra1"), None, Some(Outcome::ThreefoldRepetition)),
        (0, &shuffle.repeat(3), None, Some(Outcome::ThreefoldRepetition)),
        (
            0,
            &shuffle.repeat(4),
            Some(Outcome::FivefoldRepetition),
            Some(Outcome::ThreefoldRepetition),
        ),
    ] {
        let game = played(&format!("{ROOK} {clock} 1"), moves);
        assert_eq!((game.outcome(), game.claimable_draw()), (outcome, claim), "{clock} {moves}");
    }
    assert_eq!(
        mate.map(|mate| (mate.result(), mate.to_string())),
        Some(("1-0", "checkmate".into()))
    );
}

#[test]
fn en_passant_tells_positions_apart_only_where_it_is_legal() {
    let twice_more =
        |fen| played(fen, &format!("c5 {}", "Ka6 Kg1 Ka5 Kh1 ".repeat(2))).repetitions();
    assert_eq!(twice_more("8/2p5/8/KP5r/8/8/8/7k b"), 3);
    assert_eq!(twice_more("8/2p5/8/KP6/8/8/8/7k b"), 2);
}

#[test]
fn a_null_move_is_taken_only_by_a_game_and_not_in_check() {
    for text in ["--", "Z0", "0000"] {
        let game = played(ROOK, text);
        assert_eq!((game.board().turn(), game.moves().next()), (Side::Black, Some(Move::NULL)));
        assert!(game.start().parse_san(text).is_err() && !game.start().is_legal(Move::NULL));
    }
    assert_eq!((Move::NULL.to_bits(), Move::NULL.to_string().parse()), (0, Ok(Move::NULL)));
    assert_eq!(played(ROOK, "Rh1+").play(Move::NULL), Err(MoveError::Null));
}

#[test]
fn repetitions_are_counted_over_the_whole_game_and_moves_are_taken_back() {
    fn property(scene: Scene, choices: Vec<u8>) {
        let Some(start) = scene.board() else { return };
        let mut game = Game::new(start);
        for choice in choices.into_iter().map(usize::from) {
            let moves = game.board().legal_moves();
            let back = game.moves().nth_back(1).map(|mv| Move::new(mv.to(), mv.from()));
            let any = moves.get(choice % (moves.len() + 1)).copied().unwrap_or(Move::NULL);
            let _ = game.play(back.filter(|_| choice % 4 > 0).unwrap_or(any));
            let is_same =
                |board: &&Board| board.with_clocks(0, 1) == game.board().with_clocks(0, 1);
            assert_eq!(game.repetitions(), game.boards().filter(is_same).count());
        }
        while game.undo().is_some() {}
        assert_eq!(game, Game::new(start));
    }
    check(2000, property as fn(_, _));
}
