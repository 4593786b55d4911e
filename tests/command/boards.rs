use crate::support::{amazon, amazon_reading, command, finish};
use serde_json::json;

const GAME: &str = "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3";

#[test]
fn either_king_of_a_real_game_is_classified() {
    let json = amazon(&format!("classify --king to-move --format json --fen {GAME}")).json();
    assert_eq!(
        [&json["fen"], &json["color"], &json["square"], &json["status"]],
        [GAME, "white", "e1", "checkmate"]
    );
    let rows = amazon_reading("classify --input - --king white", format!("{GAME}\n")).ok();
    assert!(
        rows.starts_with("fen,color,checkmate_mask,") && rows.ends_with(",e1,checkmate\n"),
        "{rows}"
    );
    amazon("classify d3 e4 --king white").refused("there is no black king");
}

#[test]
fn a_check_on_the_other_king_is_pointed_out() {
    let single = amazon(&format!("classify --fen {GAME}"));
    assert!(single.status == 0 && single.err.contains("--king white"), "{single:?}");
    assert!(single.out.ends_with("black king on e8: not counted, as the white king is in check\n"));
    let file = amazon_reading("classify --input -", format!("{GAME}\n{GAME}\n"));
    assert!(file.status == 0 && file.err.contains("in 2 of the positions"), "{file:?}");
}

#[test]
fn an_explanation_lists_defences_and_pins() {
    let json = amazon("classify --fen R6k/3n2bp/8/8/8/8/1B6/K7 --explain h8 --format json").json();
    assert_eq!(json["explanation"]["defences"], json!(["d7b8", "d7f8"]));
    assert_eq!(json["explanation"]["pins"], json!([{"square": "g7", "by": "b2"}]));
}

#[test]
fn moves_come_in_uci_and_san() {
    assert_eq!(amazon("moves --fen 7k/8/8/8/8/8/r7/K7 w").ok(), "uci,san\na1a2,Kxa2\na1b1,Kb1\n");
    assert!(
        amazon(&format!("moves --format text --fen {GAME}"))
            .ok()
            .ends_with("white is checkmated\n")
    );
    let dragon = amazon(
        "moves --letter D=rook+king --promotions D --format json --fen 7k/P7/8/8/8/8/8/K7 w",
    );
    assert_eq!(dragon.json()[3], json!({"uci": "a7a8d", "san": "a8=D+"}));
}

#[test]
fn perft_prints_the_total_or_divides_as_stockfish_does() {
    assert_eq!(
        [amazon("perft 0").ok(), amazon("perft 6 --threads 2").ok()],
        ["1\n", "119060324\n"]
    );
    assert_eq!(amazon("perft 5 --variant amazon --threads 1").ok(), "9319911\n");
    let fen = "7k/8/8/8/8/8/r7/K7 w";
    let divided = finish(&mut command(&["perft", "--divide", "--fen", fen, "2"])).ok();
    assert_eq!(divided, "a1b1: 17\na1a2: 3\n\nNodes searched: 20\n");
}

#[test]
fn a_right_that_only_chess960_keeps_is_refused_without_it() {
    let fen = "4k3/8/8/8/8/8/8/1R2K3 w Q";
    amazon(&format!("moves --fen {fen}")).refused("--chess960");
    amazon(&format!("classify --fen {fen}")).ok();
    assert!(amazon(&format!("moves --chess960 --fen {fen}")).ok().contains("e1b1,O-O-O"));
    amazon("moves --fen 4k3/8/8/8/8/8/8/4K3 w KQkq").ok();
}

#[test]
fn nothing_is_guessed_about_a_board() {
    for (words, cause) in [
        ("moves --fen 7k/P7/8/8/8/8/8/KA6 w", "give --variant"),
        ("perft 1 --fen 7k/8/8/8/8/8/8/K6R w", "in check with White to move"),
        ("perft 1 --fen 8/8/8/8/8/8/8/K6R w", "no black king"),
        ("perft 33", "a depth from 0 to 32"),
        ("perft", "give a depth"),
        ("perft 1 --threads 0", "--threads"),
        ("moves --variant shogi", "not a variant"),
        ("moves --promotions QK", "cannot promote to 'K'"),
        ("moves --letter K=rook", "except K and P"),
        ("moves --letter A", "as in A=archbishop"),
        ("moves --variant amazon --letter A=archbishop", "has lost its letter"),
    ] {
        amazon(words).refused(cause);
    }
    amazon("classify --fen 7k/P7/8/8/8/8/8/KA6 w").ok();
}
