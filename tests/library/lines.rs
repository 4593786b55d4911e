//! A FEN with whatever follows it, and the doubts that it may raise.

use amazon_chess::{Doubt, Movement, Setup, Square, Variant};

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
fn a_guess_at_the_rules_raises_a_doubt() {
    let promotions =
        |fen: &str| Doubt::about_promotions(fen.parse::<Setup>().unwrap().all_pieces());
    assert_eq!(promotions("4k3/P7/8/8/8/8/8/A3K3 w"), Some(Doubt::Promotions(Movement::AMAZON)));
    assert_eq!(["4k3/P7/8/8/8/8/8/Q3K3 w", "4k3/8/8/8/8/8/8/A3K3 w"].map(promotions), [None; 2]);

    let castling = |fen| Doubt::about_castling(fen, &Variant::CHESS);
    assert_eq!(castling("4k3/8/8/8/8/8/8/4K1R1 w K -"), Some(Doubt::Castling(Square::G1)));
    assert_eq!(
        ["4k3/8/8/8/8/8/8/4K2R w K -", "4k3/8/8/8/8/8/8/4K3 w K -"].map(castling),
        [None; 2]
    );
}
