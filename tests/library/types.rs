use crate::support::{check, set};
use amazon_chess::*;

#[test]
fn all_64_names_round_trip_in_either_case() {
    for (index, square) in (0..).zip(Square::ALL) {
        let name = format!("{}{}", char::from(b'a' + index % 8), 1 + index / 8);
        assert_eq!(square.to_string(), name);
        assert_eq!((name.parse(), name.to_uppercase().parse()), (Ok(square), Ok(square)));
        assert_eq!(
            (Square::from_index(index), Square::from_coords(index % 8, index / 8)),
            (Some(square), Some(square))
        );
        assert_eq!(square.bitboard().0, 1 << index);
    }
}

#[test]
fn numbers_off_the_board_are_no_square() {
    assert!((64..=255).all(|index| Square::from_index(index).is_none()));
    assert!(
        (8..=255)
            .all(|n| Square::from_coords(n, 0).is_none() && Square::from_coords(0, n).is_none())
    );
}

#[test]
fn short_long_and_foreign_text_is_an_error() {
    for text in ["", "e", "é", "aé", "♔", "a10", "e44", "e4 ", "4e", "a0", "i1", "`1"] {
        assert!(text.parse::<Square>().is_err(), "{text:?}");
    }
}

#[test]
fn an_error_names_the_input_and_the_cause() {
    let message = |text: &str| text.parse::<Square>().unwrap_err().to_string();
    assert_eq!(message("i9"), "\"i9\" is not a square: files run a to h");
    assert_eq!(message("a10"), "\"a10\" is not a square: ranks run 1 to 8");
    assert!(message(&"é".repeat(1000)).starts_with("\"éééééééééé\"... is not"));
    assert!(message("\x1b[2J").starts_with("\"\\u{1b}[2J\""));
}

#[test]
fn a1_is_black() {
    assert_eq!(
        ["a1", "c3", "c7", "h3"].map(square_is_white),
        [Ok(false), Ok(false), Ok(false), Ok(true)]
    );
    assert_eq!(Square::A1.color().to_string(), "black");
    let black: Bitboard =
        Square::ALL.into_iter().filter(|square| square.color() == SquareColor::Black).collect();
    assert_eq!(black.0, 0xAA55_AA55_AA55_AA55);
    assert_eq!((Bitboard::BLACK_SQUARES, Bitboard::WHITE_SQUARES), (black, !black));
}

#[test]
fn all_4096_colour_pairs_match_the_reference() {
    for a in Square::ALL {
        assert_eq!(BoardSize::STANDARD.color(a.name()), Ok(reference::color(a)));
        for b in Square::ALL {
            assert_eq!(
                same_color(a.name(), b.name()),
                Ok(reference::color(a) == reference::color(b))
            );
        }
    }
}

#[test]
fn files_go_on_past_z() {
    let board: BoardSize = "703x10".parse().unwrap();
    let colors = ["j10", "z1", "aa1", "AB1", "aaa1"].map(|name| board.color(name).unwrap().name());
    assert_eq!(colors, ["black", "white", "black", "white", "black"]);
    for name in ["aab1", "a11", "a0", "zzzzzzzzzzzzzzzzzzzz1", "a99999999999999999999999"] {
        assert!(
            board
                .color(name)
                .unwrap_err()
                .to_string()
                .ends_with("off the 703x10 board: squares run a1 to aaa10"),
            "{name}"
        );
    }
    assert!(
        ["a", "1", "a+1", "a1a"]
            .iter()
            .all(|name| matches!(board.color(name), Err(Error::NotASquare(_))))
    );
    assert!(
        ["0x8", "8", "8x", "-1x8", "8x8x8"].iter().all(|size| size.parse::<BoardSize>().is_err())
    );
}

#[test]
fn a_bitboard_is_a_set_of_squares() {
    assert_eq!(Bitboard::EMPTY.first(), None);
    assert_eq!(Vec::from_iter(set("h8 a1 e4")), [Square::A1, Square::E4, Square::H8]);
    assert_eq!(Bitboard::FULL.into_iter().len(), 64);
    assert_eq!(set("a1 h4").neighbours(), set("a2 b1 b2 g3 g4 g5 h3 h5"));
    assert_eq!(
        (set("a1") << 9, set("h8") >> 8, Bitboard::FULL << 64),
        (set("b2"), set("h7"), Bitboard::EMPTY)
    );
    assert!(format!("{:#?}", set("b1")).ends_with("1 . X . . . . . .\n  a b c d e f g h"));
}

#[test]
fn parsers_never_panic_and_accept_only_what_round_trips() {
    fn holds(text: &str) -> bool {
        let board = BoardSize::new(u64::MAX, u64::MAX).unwrap();
        let errors = [
            text.parse::<BoardSize>().err(),
            board.color(text).err(),
            Bitboard::from_fen(text).err(),
        ];
        errors.iter().flatten().all(|error| !error.to_string().is_empty())
            && text
                .parse::<Square>()
                .map_or(true, |square| square.name().eq_ignore_ascii_case(text))
            && text
                .parse::<Army>()
                .map_or(true, |position| position.to_string().parse() == Ok(position))
    }
    check(2000, (|text| holds(&text)) as fn(String) -> bool);

    // Random text is never near a FEN, so valid ones are damaged too.
    fn damaged(edits: Vec<(u8, u8)>) -> bool {
        let mut fen: Vec<char> = "7k/R7/8/1Q6/5C2/2H5/1P4A1/K1B1N3 w - - 0 1".chars().collect();
        let letters: Vec<char> = "0123456789/ kKPpAEXwé".chars().collect();
        for &(at, letter) in edits.iter().take(2) {
            let at = usize::from(at) % fen.len();
            fen[at] = letters[usize::from(letter) % letters.len()];
        }
        holds(&String::from_iter(fen))
    }
    check(5000, damaged as fn(_) -> _);
}

#[test]
fn files_ranks_shifts_and_flips_agree_with_coordinates() {
    for square in Square::ALL {
        let (file, rank) = (File::of(square), Rank::of(square));
        assert_eq!(
            (Square::new(file, rank), format!("{file}{rank}")),
            (square, square.to_string())
        );
        assert_eq!(file.bitboard() & rank.bitboard(), square.bitboard());
        assert_eq!(
            (File::from_char(file.char()), Rank::from_char(rank.char())),
            (Some(file), Some(rank))
        );

        let (x, y, set) = (square.file(), square.rank(), square.bitboard());
        for (moved, x, y) in [
            (set.north(), x, y + 1),
            (set.south(), x, y.wrapping_sub(1)),
            (set.east(), x + 1, y),
            (set.west(), x.wrapping_sub(1), y),
            (set.flip_vertical(), x, 7 - y),
            (set.flip_horizontal(), 7 - x, y),
            (set.flip_diagonal(), y, x),
        ] {
            assert_eq!(moved, Bitboard::from_iter(Square::from_coords(x, y)));
        }
    }
    assert_eq!((File::from_char('i'), Rank::from_char('0')), (None, None));
}
