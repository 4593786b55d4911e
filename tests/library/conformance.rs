use crate::support::check;
use amazon_chess::conformance::{self, Answer, Checker, Query, Report, Suite};
use amazon_chess::*;

type Place = (i8, i8);

/// A puzzle solution on coordinates, as people write them, with the named bugs.
fn solution(bugs: &str, king: Square, amazon: Square) -> [u8; 4] {
    let has = |bug| bugs.contains(bug);
    let place = |square: Square| (square.file() as i8, square.rank() as i8);
    let (king, amazon) = if has("swapped-arguments") {
        (place(amazon), place(king))
    } else {
        (place(king), place(amazon))
    };
    let near = |a: Place, b: Place| (a.0 - b.0).abs() <= 1 && (a.1 - b.1).abs() <= 1;
    let attacked = |to: Place, black: Place| {
        let (x, y) = (to.0 - amazon.0, to.1 - amazon.1);
        let blocks =
            |at| at == king && !has("rays-through-king") || at == black && has("retreat-along-ray");
        let clear = (1..x.abs().max(y.abs()))
            .all(|n| !blocks((amazon.0 + n * x.signum(), amazon.1 + n * y.signum())));
        (x * y).abs() == 2 || to != amazon && (x * y == 0 || x.abs() == y.abs()) && clear
    };
    let mut counts = [0; 4];
    for black in
        Square::ALL.map(place).into_iter().filter(|&black| black != amazon && !near(black, king))
    {
        let open = |to: Place| match to {
            _ if to == black => false,
            _ if to == amazon => {
                !has("no-capture") && (has("capture-of-defended") || !near(to, king))
            }
            (0..8, 0..8) => !near(to, king) && !attacked(to, black),
            _ => has("steps-off-board") && !near(to, king) && !attacked(to, black),
        };
        let can_move = (0..9).any(|i| open((black.0 + i % 3 - 1, black.1 + i / 3 - 1)));
        counts[2 * usize::from(!attacked(black, black)) + usize::from(can_move)] += 1;
    }
    if has("count-order") {
        counts.swap(1, 2);
    }
    counts
}

fn ids(report: &Report) -> String {
    report.mistakes.iter().map(|mistake| mistake.id).collect::<Vec<_>>().join(" ")
}

fn sets(king: Square, amazon: Square) -> [Bitboard; 4] {
    KingAndAmazon::new(king, amazon).unwrap().classify().into()
}

#[test]
fn right_implementations_pass_every_suite() {
    let reports = [
        conformance::checkmate(|king, amazon| solution("", king, amazon)),
        conformance::classification(sets),
        conformance::attacks(attacks::amazon_attacks),
        conformance::color(|square| reference::color(square).is_white()),
        conformance::same_color(|a, b| reference::color(a) == reference::color(b)),
    ];
    assert_eq!(reports.each_ref().map(|report| report.right), [4032, 4032, 107_648, 64, 4096]);
    assert!(
        reports.iter().all(|report| report.passed()
            && report.findings.is_empty()
            && report.simplest.is_none())
    );
}

#[test]
fn each_known_mistake_is_named_alone_and_in_pairs() {
    let singles = [
        "rays-through-king",
        "retreat-along-ray",
        "no-capture",
        "capture-of-defended",
        "steps-off-board",
        "count-order",
        "swapped-arguments",
    ];
    for bugs in singles.into_iter().chain([
        "no-capture steps-off-board",
        "rays-through-king count-order",
        "retreat-along-ray capture-of-defended",
    ]) {
        let report = conformance::checkmate(|king, amazon| solution(bugs, king, amazon));
        assert_eq!(ids(&report), bugs);
        assert!(!report.simplest.unwrap().differences.is_empty());
    }
}

#[test]
fn a_mistake_made_in_only_some_positions_says_so() {
    let report = conformance::checkmate(|king, amazon| {
        solution(if king.file() == 0 { "" } else { "no-capture" }, king, amazon)
    });
    assert!(
        report.mistakes[0].description.ends_with("others, which have the white king on file a)"),
        "{report}"
    );
}

#[test]
fn an_unknown_mistake_gets_a_pattern_and_no_name() {
    let report = conformance::checkmate(|king, amazon| {
        let mut counts = solution("", king, amazon);
        counts[3] += u8::from(
            king.rank() == amazon.rank() && king.file() < amazon.file() && king.rank() > 0,
        );
        counts
    });
    assert_eq!(ids(&report), "");
    assert_eq!(
        report.findings[0],
        "all 196 have the white king due west of the amazon; 28 such positions passed"
    );
    assert!(
        report.findings[1].ends_with("safe is 1 too high")
            && report.findings[2].contains("wrong total")
    );
}

#[test]
fn masks_are_compared_square_by_square() {
    let report = conformance::classification(|king, amazon| {
        sets(king, amazon).map(|set| Bitboard(set.0.swap_bytes()))
    });
    assert_eq!(ids(&report), "square-numbering");
    assert!(report.simplest.unwrap().differences[0].1.contains("was counted as"));
}

#[test]
fn attack_mistakes_are_named() {
    let flip = |set: Bitboard| Bitboard(set.0.swap_bytes());
    let wrapping_knight = |at: Square| {
        [6, 10, 15, 17]
            .into_iter()
            .flat_map(|n| at.bitboard() << n | at.bitboard() >> n)
            .collect::<Bitboard>()
    };
    assert_eq!(
        ids(&conformance::attacks(|at, board| attacks::amazon_attacks(at, board) & !board)),
        "blockers-left-out"
    );
    assert_eq!(
        ids(&conformance::attacks(|at, _| attacks::amazon_attacks(at, Bitboard::EMPTY))),
        "blockers-ignored"
    );
    assert_eq!(
        ids(&conformance::attacks(
            |at, board| attacks::queen_attacks(at, board) | wrapping_knight(at)
        )),
        "wrap-around"
    );
    assert_eq!(
        ids(&conformance::attacks(|at, board| flip(attacks::amazon_attacks(at, flip(board))))),
        "square-numbering"
    );
}

#[test]
fn a_failing_occupancy_shrinks_to_the_fewest_blockers() {
    let needed = Bitboard::from_iter([Square::B2, Square::C7, Square::H5]);
    let report = conformance::attacks(|at, board| {
        attacks::amazon_attacks(at, board) ^ Bitboard(u64::from(board & needed == needed))
    });
    assert!(matches!(report.simplest.unwrap().query, Query::Attacks(_, board) if board == needed));
}

#[test]
fn only_a_full_reversal_is_called_reversed_colours() {
    assert_eq!(ids(&conformance::color(|square| !square.color().is_white())), "reversed-colors");
    assert_eq!(ids(&conformance::color(|square| square.index() % 2 == 1)), "");
}

#[test]
fn lines_are_sorted_into_their_kinds() {
    let mut checker = Checker::new(Suite::Checkmate);
    let right = [
        "D3 E4 [5, 21, 0, 29]",
        "a1,g5,0,29,1,29",
        "a3 e4 thinking",
        "a3 e4 {1, 32, 1, 23}",
        "a3 e4 1 32 1 23",
    ];
    let others = [
        "f3 f2 -1 11 0 38",
        "b7 a8 error: boom",
        "f7 d3 4 28 1",
        "g2 c3 9 21 0 24",
        "g2 c3 9 21 0 25",
        "hello",
        "",
        "e4 e4 0 0 0 0",
    ];
    right.into_iter().chain(others).for_each(|line| checker.read_line(line));
    let report = checker.finish();
    assert_eq!(
        [report.right, report.wrong, report.unreadable, report.contradictory, report.missing],
        [3, 2, 1, 1, 4025]
    );
    assert_eq!((report.ignored_lines, report.passed()), (3, false));
    assert!(report.to_string().contains("b7 a8, with error: boom"));
}

#[test]
fn no_answers_is_no_pass() {
    assert!(Suite::ALL.iter().all(|&suite| !Checker::new(suite).finish().passed()));
}

#[test]
fn colours_may_be_words_or_booleans() {
    for line in ["a1 black", "A1 BLACK", "a1 false", "a1,False"] {
        assert_eq!(
            Suite::Color.read_reply(line),
            Some((Query::Color(Square::A1), Some(Answer::Color(SquareColor::Black))))
        );
    }
}

#[test]
fn no_reply_makes_the_checker_panic() {
    fn property(text: String, counts: (i64, i64, i64, i64), mask: u64) -> bool {
        let mut checker = Checker::new(Suite::Checkmate);
        let lines = [
            text.clone(),
            format!("a1 a2 {text}"),
            format!("a1 a3 {counts:?}"),
            format!("a1 a4 {counts:?} {mask} 0 {mask:#x} 0"),
        ];
        lines.iter().for_each(|line| checker.read_line(line));
        checker.finish().to_string().contains("of 4032 right")
    }
    check(300, property as fn(_, _, _) -> _);
}

fn piece_report(suite: Suite, spoil: impl Fn(Square, Bitboard, Bitboard) -> Bitboard) -> Report {
    conformance::piece_attacks(suite, |square, occupied| {
        spoil(square, occupied, attacks::piece_attacks(suite.piece().unwrap(), square, occupied))
    })
}

#[test]
fn each_piece_has_a_suite() {
    for (suite, total) in [
        (Suite::Rook, 102_400),
        (Suite::Bishop, 5248),
        (Suite::Queen, 107_648),
        (Suite::Knight, 256),
        (Suite::King, 256),
    ] {
        let report = piece_report(suite, |_, _, right| right);
        assert_eq!((report.passed(), report.total()), (true, total), "{report}");
    }
    let top = Suite::King.read_answer("-9223372036854775808");
    assert_eq!(
        (top, Suite::King.read_answer("-9223372036854775809")),
        (Some(Answer::Attacks(Square::H8.bitboard())), None)
    );
}

#[test]
fn a_fault_on_one_square_is_reported_as_that_squares() {
    let report = piece_report(Suite::Bishop, |square, occupied, right| {
        if square == Square::D4 && occupied.contains(Square::F6) {
            right | Square::G7.bitboard()
        } else {
            right
        }
    });
    let text = report.to_string();
    assert!(
        text.contains("confined to d4")
            && text.contains("the bishop on d4")
            && !text.contains("amazon"),
        "{text}"
    );
}

#[test]
fn one_move_that_wraps_is_called_wrapping() {
    for (suite, offset, name) in [
        (Suite::Knight, 10, "leap by +10"),
        (Suite::King, 1, "step by +1"),
        (Suite::Bishop, 9, "ray by +9"),
    ] {
        let report =
            piece_report(suite, |square, _, right| right | Bitboard(square.bitboard().0 << offset));
        assert!(
            report.mistakes[0].id == "wrap-around" && report.mistakes[0].description.contains(name),
            "{report}"
        );
    }
}

#[test]
fn a_misjudged_shield_is_modelled_and_its_squares_are_named() {
    let far = |a: Square, b: Square| a.file().abs_diff(b.file()).max(a.rank().abs_diff(b.rank()));
    // Given the king, the amazon and a square: whether it is out of check, and whether it is a refuge.
    let bugs: [&dyn Fn(Square, Square, Square) -> [bool; 2]; 5] = [
        &|k, a, s| [attacks::line(k, a).contains(s) && far(s, k) < far(s, a); 2],
        &|k, a, s| [attacks::between(a, s).contains(k), false],
        &|k, a, s| [attacks::line(k, a).contains(s); 2],
        // One wrong test for ranks and files, and another for diagonals.
        &|k, a, s| match a.file() == s.file() || a.rank() == s.rank() {
            true => [attacks::line(k, a).contains(s) && far(s, k) < far(s, a); 2],
            false => [attacks::between(a, s).contains(k) && k.rank() > a.rank(); 2],
        },
        &|k, a, s| {
            [attacks::between(a, s).contains(k)
                || attacks::knight_attacks(a).contains(s) && far(k, s) == 2; 2]
        },
    ];
    for bug in bugs {
        let report = conformance::checkmate(|king, amazon| {
            let reach = attacks::amazon_attacks(amazon, Bitboard::EMPTY);
            let is_clear = |at: Square, i: usize| !reach.contains(at) || bug(king, amazon, at)[i];
            let mut counts = [0; 4];
            for black in Square::ALL.into_iter().filter(|&at| at != amazon && far(at, king) > 1) {
                let can_move = attacks::king_attacks(black)
                    .into_iter()
                    .any(|to| far(to, king) > 1 && is_clear(to, 1));
                counts[2 * usize::from(is_clear(black, 0)) + usize::from(can_move)] += 1;
            }
            counts
        });
        assert!(
            report.mistakes.iter().map(|mistake| mistake.id).eq(["wrong-shielding"]),
            "{report}"
        );
        assert!(
            report.to_string().contains("the squares misjudged are")
                && !report.simplest.unwrap().differences.is_empty()
        );
    }
}

#[test]
fn a_failure_that_fits_no_model_gets_its_suspect_squares() {
    let report = conformance::checkmate(|king, amazon| match (king, amazon) {
        (Square::D3, Square::E4) => [4, 21, 1, 29],
        _ => solution("", king, amazon),
    });
    let suspects = report.findings.last().unwrap();
    assert!(
        report.mistakes.is_empty() && suspects.contains("misjudging 1 of these squares"),
        "{report}"
    );
    assert!(suspects.contains("e5") && !suspects.contains("h7"), "{report}");
}

#[test]
fn answers_that_are_all_zero_point_to_the_tables() {
    assert_eq!(ids(&piece_report(Suite::Bishop, |_, _, _| Bitboard::EMPTY)), "empty-tables");
}
