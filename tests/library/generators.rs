//! Move generators with planted bugs, each of which must be found and named.

use amazon_chess::{conformance::*, *};

/// The legal moves, as an engine with a bug lists them.
fn list(bug: &str, setup: &Setup, variant: &Variant) -> Vec<Move> {
    let Ok(board) = Board::new(*setup, variant) else { return Vec::new() };
    let (side, king) = (board.turn(), board.king(board.turn()));
    let mut moves = board.legal_moves().to_vec();
    let is_rook_attacked = |mv: Move| {
        let beside = Square::ALL[king.index() / 8 * 8 + 1];
        mv.to().file() == 2 && !board.attackers(beside, !side).is_empty()
    };
    moves.retain(|&mv| match bug {
        "no en passant" => !board.is_en_passant(mv),
        "only queens" => mv.promotion().is_none_or(|piece| piece == Movement::QUEEN),
        "b1 bars castling" => !(board.is_castling(mv) && is_rook_attacked(mv)),
        "king must move to castle" => {
            !(board.is_castling(mv) && king.file() == 6 && mv.to() > king)
        }
        "pinned men are frozen" => !board.pinned().contains(mv.from()),
        _ => true,
    });
    let candidates =
        board.men(side).into_iter().flat_map(|from| Square::ALL.map(|to| Move::new(from, to)));
    let is_let_through = |&mv: &Move| match (bug, board.play(mv)) {
        ("en passant uncovers", Err(_)) => {
            setup.en_passant() == Some(mv.to())
                && board.piece_at(mv.from()) == Some(Piece::Pawn)
                && attacks::pawn_attacks(side, mv.from()).contains(mv.to())
                && !board.is_check()
                && !board.pinned().contains(mv.from())
        }
        ("castles through check", Err(MoveError::CastlingInCheck(_))) => true,
        ("castling uncovers", Err(MoveError::CastlingInCheck(_))) => {
            !board.is_check() && king.file() == 4 && mv.to().file() == 1
        }
        ("pinned amazon leaps", Err(MoveError::KingInCheck(..))) => {
            !board.is_check()
                && board.piece_at(mv.from()) == Some(Piece::Officer(Movement::AMAZON))
                && attacks::knight_attacks(mv.from()).contains(mv.to())
        }
        ("retreats along ray", Err(MoveError::KingInCheck(..))) => {
            mv.from() == king && board.attackers(mv.to(), !side).is_empty()
        }
        ("double check is single", Err(MoveError::KingInCheck(..))) => {
            board.checkers().count() == 2 && mv.from() != king && board.checkers().contains(mv.to())
        }
        _ => false,
    };
    // That costs a move list for each candidate, so it is asked only where it may matter.
    let may_matter = match bug {
        "en passant uncovers" => setup.en_passant().is_some(),
        "castles through check" | "castling uncovers" => {
            !(board.castling_rooks() & board.men(side)).is_empty()
        }
        "pinned amazon leaps" => !board.pinned().is_empty(),
        "retreats along ray" | "double check is single" => board.is_check(),
        _ => false,
    };
    moves.extend(candidates.take_while(|_| may_matter).filter(is_let_through));
    moves.truncate(if bug == "short list" { 128 } else { usize::MAX });
    moves
}

/// The position after a move, as that engine plays it.
fn play(bug: &str, setup: &Setup, mv: Move, variant: &Variant) -> Setup {
    let board = Board::new(*setup, variant).unwrap();
    let after = Setup::from(board.after(mv));
    let passed = attacks::between(mv.from(), mv.to()).first();
    let after =
        after.with_en_passant(passed.filter(|_| board.piece_at(mv.from()) == Some(Piece::Pawn)));
    match bug {
        "no en passant square" => after.with_en_passant(None),
        "victim stays" if board.is_en_passant(mv) => {
            let victim = Square::ALL[mv.from().index() / 8 * 8 + usize::from(mv.to().file())];
            let men = Vec::from_iter(
                after
                    .occupied()
                    .into_iter()
                    .map(|at| (after.piece_at(at).unwrap(), at.bitboard()))
                    .chain([(Piece::Pawn, victim.bitboard())]),
            );
            let [white, black] =
                Side::ALL.map(|side| after.men(side) | setup.men(side) & victim.bitboard());
            Setup::from_bitboards(white, black, &men, after.turn())
                .unwrap()
                .with_castling(after.castling_rooks())
        }
        "rights return"
            if board.piece_at(mv.from()) == Some(Piece::Officer(Movement::ROOK))
                && mv.to() == Square::H1
                && mv.from() == Square::H2 =>
        {
            after.with_castling(after.castling_rooks() | Square::H1.bitboard())
        }
        _ => after,
    }
}

fn leaves(bug: &str, setup: &Setup, depth: u32, variant: &Variant) -> u64 {
    let under = |mv| leaves(bug, &play(bug, setup, mv, variant), depth - 1, variant);
    match depth {
        0 => 1,
        1 => list(bug, setup, variant).len() as u64,
        _ => list(bug, setup, variant).into_iter().map(under).sum(),
    }
}

fn divide(bug: &str, perft: &Perft, variant: &Variant) -> Vec<(String, u64)> {
    let start = Setup::from_fen(&perft.fen, variant).unwrap();
    let setup =
        perft.moves.iter().fold(start, |setup, mv| play(bug, &setup, mv.parse().unwrap(), variant));
    let count = |mv| {
        let stale = u64::from(bug == "stale hash" && perft.depth == 3);
        (
            variant.uci(mv).to_string(),
            stale + leaves(bug, &play(bug, &setup, mv, variant), perft.depth - 1, variant),
        )
    };
    list(bug, &setup, variant).into_iter().map(count).collect()
}

#[test]
fn a_right_generator_passes_in_every_variant() {
    for variant in [Variant::CHESS, Variant::AMAZON.with_chess960(true), Variant::ALMOST] {
        let report = conformance::moves(&variant, |perft| divide("", perft, &variant));
        assert!(report.passed() && report.total > 300 && report.leaves < 1_500_000, "{report}");
    }
}

#[test]
fn each_planted_bug_is_found_and_named() {
    let (chess, chess960) = (Variant::CHESS, Variant::CHESS.with_chess960(true));
    for (bug, variant, kind, words, most_men) in [
        ("no en passant", chess, "list", "e5d6 is missing: en passant", 4),
        (
            "en passant uncovers",
            chess,
            "list",
            "b5c6 is illegal: en passant would uncover a check",
            5,
        ),
        ("only queens", chess, "list", "is missing: promotion to the", 3),
        (
            "b1 bars castling",
            chess,
            "list",
            "is missing: castling, which only attacks on the king's path bar",
            4,
        ),
        (
            "castles through check",
            chess,
            "list",
            "is illegal: castling out of, through or into check",
            4,
        ),
        ("king must move to castle", chess960, "list", "g1h1 is missing: castling", 3),
        ("castling uncovers", chess960, "list", "e1b1 is illegal: castling", 4),
        ("pinned men are frozen", chess, "list", "may move along its pin", 4),
        ("pinned amazon leaps", Variant::AMAZON, "list", "does not leap", 4),
        ("retreats along ray", chess, "list", "cannot retreat along the checking ray", 3),
        ("double check is single", chess, "list", "only the king may move in a double check", 5),
        ("short list", chess, "list", "a list may overflow", 12),
        (
            "no en passant square",
            chess,
            "play",
            "is played wrongly: a double step allows en passant",
            4,
        ),
        ("victim stays", chess, "play", "e5d6 is played wrongly: en passant removes the pawn", 4),
        ("rights return", chess, "play", "h2h1 is played wrongly", 3),
        ("stale hash", chess, "search", "only within a deeper count", 2),
    ] {
        let report = conformance::moves(&variant, |perft| divide(bug, perft, &variant));
        let fault = report.faults.first().unwrap_or_else(|| panic!("{bug}: {report}"));
        let men = fault.perft.fen.split(' ').next().unwrap().matches(char::is_alphabetic).count();
        assert!(
            !report.passed()
                && fault.kind == kind
                && fault.description.contains(words)
                && men <= most_men,
            "{bug}: {report}"
        );
    }
}

#[test]
fn a_crash_is_traced_and_a_stop_is_no_pass() {
    let mut suite = MoveSuite::new(&Variant::CHESS);
    suite.add("8/8/8/1P6/8/8/8/K6k w".parse().unwrap(), 5).unwrap();
    let report = suite.check(|perft| {
        match perft.fen.starts_with("8/8/8/1P6") || perft.fen.starts_with("8/8/1P6") {
            true if perft.depth as usize + perft.moves.len() > 1 => Divide::Crash,
            _ => Divide::Counts(divide("", perft, &Variant::CHESS)),
        }
    });
    assert!(
        report.wrong > 0 && report.faults[0].kind == "crash" && report.faults[0].perft.depth == 1,
        "{report}"
    );

    let report = suite.check(|_| Divide::Stop);
    assert!(!report.passed() && report.unanswered.unwrap().depth == 5);
}
