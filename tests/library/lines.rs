//! A FEN with whatever follows it, and what is made of the fields that it leaves out.

use amazon_chess::{text::Fen, *};

const PASSED: &str = "8/8/8/8/Pp6/8/7k/K7 b";

fn read(fields: &str) -> Result<String, String> {
    let setup = Setup::from_line(&format!("{PASSED} {fields}"), &Variant::CHESS);
    setup
        .map(|setup| setup.to_string().replace(PASSED, "").trim().into())
        .map_err(|error| error.to_string())
}

#[test]
fn a_line_keeps_every_field_that_it_gives() {
    for (fields, clean) in [
        ("– a3 0 7", "- a3 0 7"),
        ("— – 5 7", "- - 5 7"),
        ("- a3 - -", "- a3 0 1"),
        ("- - - 9", "- - 0 9"),
        ("- - hmvc 54; fmvn 106;", "- - 54 106"),
        ("- a3 bm bxa3; c0 \"hmvc 9;\"; fmvn 3;", "- a3 0 3"),
        ("- - 12.0 30.0", "- - 12 30"),
        ("- a3 0 7 a remark", "- a3 0 7"),
        ("# a remark", "- - 0 1"),
    ] {
        assert_eq!(read(fields).as_deref(), Ok(clean), "{fields}");
    }
}

#[test]
fn a_damaged_field_is_refused_by_name() {
    for (fields, named) in [
        ("? a3 0 1", "?"),
        ("- a9 0 1", "a9"),
        ("- \u{fffd} 0 1", "\u{fffd}"),
        ("- a3 5x 1", "5x"),
        ("- a3 O 1", "O"),
        ("- a3 0 1l", "1l"),
        ("- - hmvc many;", "many"),
        ("- - 0 1 8/8/8/8/8/2k5/8/3K1R2 w", "8/8"),
    ] {
        assert!(
            read(fields).is_err_and(|message| message.contains(named)),
            "{fields}: {:?}",
            read(fields)
        );
    }
}

#[test]
fn a_board_is_refused_where_its_rules_would_be_a_guess() {
    let refusal = |fen: &str| {
        assert!(fen.parse::<Setup>().unwrap().classify(Side::Black).is_ok());
        fen.parse::<Board>().err()
    };
    let (fairy, shuffled) = ("4k3/P7/8/8/8/8/8/A3K3 w", "4k2r/8/8/8/8/8/8/4K1R1 w Kk - 0 1");
    assert_eq!(refusal(fairy), Some(BoardError::UnnamedPromotions(Movement::AMAZON).into()));
    assert_eq!(refusal(shuffled), Some(BoardError::UnnamedChess960(Square::G1).into()));
    assert_eq!(["4k3/P7/8/8/8/8/8/Q3K3 w", "4k3/8/8/8/8/8/8/A3K3 w"].map(refusal), [None; 2]);
    assert!(
        Board::from_fen(fairy, &Variant::CHESS).is_ok()
            && "KAKP".parse::<tablebase::Ending>().is_err()
    );
    assert!(Board::from_fen(shuffled, &Variant::UNNAMED.with_chess960(true)).is_ok());
    assert_eq!(shuffled.parse::<Setup>().unwrap().to_string(), shuffled);
    // These rights are valid in neither game.
    let board: Board = "4k2r/8/8/8/8/8/8/4K1R1 w KQk".parse().unwrap();
    assert_eq!(board.castling_rooks(), Square::H8.bitboard());
}

#[test]
fn a_problem_may_castle_unless_it_says_otherwise() {
    let read = |fields: &str| {
        let text = format!("r3k3/8/8/8/8/8/8/R3K1R1 {fields}");
        let fen = Fen::read(&text, &Variant::UNNAMED.for_problems()).unwrap();
        (fen.gives_turn(), fen.assumes_castling(), fen.setup.castling_rooks().count())
    };
    assert_eq!(["", "#2", "; mate in 2"].map(read), [(false, true, 2); 3]);
    assert_eq!(["w", "w #2", "Black to move", "w 0 1"].map(read), [(true, true, 2); 4]);
    assert_eq!(["w -", "w q"].map(read), [(true, false, 0), (true, false, 1)]);
}

#[test]
fn only_a_direct_mate_is_taken_as_a_problem() {
    let passes = |text| Variant::CHESS.for_problems().check_stipulation(text).is_ok();
    for text in ["h#2", "(S#3)", "r#2;", "hs#3.5", "h=2", "=2", "ser-h#9", "h# 2", "Helpmate in 2"]
    {
        assert!(!passes(text) && Variant::CHESS.check_stipulation(text).is_ok(), "{text}");
    }
    for text in
        ["#2", "# 2", "bm #2; ce=2;", "1. Rh8# 1-0", "a8=Q 2. b8=R#", "from Helpmate Monthly"]
    {
        assert!(passes(text), "{text}");
    }
}
