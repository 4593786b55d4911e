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
