use crate::support::{pair, set};
use amazon_chess::{
    Army, Movement, Setup, Side, Square, Variant, diagram::Diagram, tablebase::Tablebase,
};

#[test]
fn each_status_has_its_own_sign_without_colour() {
    let text = Diagram::classification(pair("a3", "e4")).to_string();
    // The legend has one more of each.
    assert_eq!(['×', '+', '□', '○'].map(|sign| text.matches(sign).count() - 1), [1, 32, 1, 23]);
    assert!(!text.contains('\x1b'));
    assert!(
        Diagram::classification(pair("a3", "e4")).ansi().contains("\x1b[1;38;5;160m  ×\x1b[0m")
    );
}

#[test]
fn knight_moves_are_circles_and_queen_moves_are_crosses() {
    let text = Diagram::attacks(Movement::AMAZON, Square::A1, set("a3 b2 h8")).to_string();
    assert!(text.ends_with("3 @×  ○  ·  ·  ·  ·  ·  ·\n2  × @×  ○  ·  ·  ·  ·  ·\n1  A  ×  ×  ×  ×  ×  ×  ×\n   a  b  c  d  e  f  g  h"), "{text}");
}

#[test]
fn svg_needs_no_chess_font() {
    let position: Army = "7k/R7/8/1Q6/5C2/2H5/1P4A1/K1B1N3".parse().unwrap();
    let svg = Diagram::classification(position).svg();
    assert!(
        svg.is_ascii() && svg.contains(">white archbishop<") && svg.contains(">checkmate: 27<")
    );
    assert_eq!(svg.matches("<g ").count(), svg.matches("</g>").count());
}

#[test]
fn a_mate_map_counts_whites_moves() {
    let mut tables = Tablebase::new();
    tables.generate("KAK".parse().unwrap()).unwrap();
    let text = Diagram::mates(&tables, &pair("d3", "e4").into(), Side::Black, &Variant::CHESS)
        .unwrap()
        .to_string();
    assert!(text.contains("5  2  2  2  ×  ×  ×  1  1"), "{text}");
}

#[test]
fn both_sides_are_drawn_in_a_variants_letters() {
    let variant = Variant::CHESS.with_letter('M', Movement::AMAZON).unwrap();
    let setup = Setup::from_fen("1m4k1/5ppp/8/8/8/8/8/K2R4", &variant).unwrap();
    let diagram = Diagram::king_squares(&setup, Side::White, &variant).unwrap();
    let text = diagram.to_string();
    assert!(
        text.starts_with("8  +  m  +  +  +  ·  k  ·    K white king")
            && text.contains("m black amazon"),
        "{text}"
    );
    assert!(diagram.svg().contains(">black pawn<"));
}
