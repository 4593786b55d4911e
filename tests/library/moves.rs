use crate::{
    scenes::Scene,
    support::{check, forms, movement, set, square},
};
use amazon_chess::*;
use quickcheck::{Arbitrary, Gen};
use std::collections::HashMap;

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

fn board(fen: &str) -> Board {
    fen.parse().unwrap()
}

fn sorted(moves: impl IntoIterator<Item = Move>) -> Vec<Move> {
    let mut moves = Vec::from_iter(moves);
    moves.sort_by_key(|mv| mv.to_bits());
    moves
}

fn played(start: Board, moves: &str) -> Board {
    moves.split_whitespace().fold(start, |board, text| board.after(board.parse_uci(text).unwrap()))
}

#[test]
fn the_scenes_hold_every_kind_of_move() {
    let random = &mut Gen::from_size_and_seed(24, 1);
    let boards = Vec::from_iter((0..2000).filter_map(|_| Scene::arbitrary(random).board()));
    let with = |test: fn(&Board, Move) -> bool| {
        boards.iter().filter(|board| board.legal_moves().iter().any(|&mv| test(board, mv))).count()
    };
    let counts = [
        with(|board, mv| board.is_castling(mv) && board.castles_as_chess960()),
        with(|board, mv| board.is_castling(mv) && !board.castles_as_chess960()),
        with(Board::is_en_passant),
        with(|_, mv| mv.promotion().is_some()),
        with(|board, mv| board.pinned().contains(mv.from())),
        with(|board, _| board.checkers().count() > 1),
    ];
    assert!(counts.iter().all(|&count| count >= 15), "{counts:?}");
}

#[test]
fn every_form_lists_and_counts_the_references_moves() {
    fn property(scene: Scene) {
        let Some(board) = scene.board() else { return };
        let (expected, usual) = (sorted(reference::legal_moves(&board)), board.legal_moves());
        assert_eq!(sorted(usual.iter().copied()), expected);
        for &form in forms() {
            assert_eq!(*board.legal_moves_with(form), *usual, "{form:?}");
            assert_eq!(board.count_moves_with(form) as usize, expected.len(), "{form:?}");
        }
        let captures = expected.iter().copied().filter(|&mv| {
            reference::men_after(&board, mv).iter().flatten().count()
                < board.occupied().count() as usize
        });
        assert_eq!(sorted(board.legal_captures().iter().copied()), sorted(captures.clone()));
        assert!(captures.eq(expected.iter().copied().filter(|&mv| board.captured(mv).is_some())));
        assert_eq!(board.is_checkmate() || board.is_stalemate(), expected.is_empty());
    }
    check(20_000, property as fn(_));
}

#[test]
fn every_form_counts_the_references_perft() {
    fn property(scene: Scene) {
        let Some(board) = scene.board() else { return };
        let depth = if board.occupied().count() < 10 { 3 } else { 2 };
        let expected = reference::perft(&board, depth);
        for &form in forms() {
            assert_eq!(board.perft_with(form, depth), expected, "{form:?}");
        }
    }
    check(1000, property as fn(_));
}

#[test]
fn a_move_leaves_the_men_where_the_reference_does() {
    fn property(scene: Scene) {
        let Some(board) = scene.board() else { return };
        for &mv in &board.legal_moves() {
            let after = board.after(mv);
            assert_eq!(
                Square::ALL.map(|at| after.man_at(at)),
                reference::men_after(&board, mv),
                "{mv}"
            );
        }
    }
    check(3000, property as fn(_));
}

#[test]
fn attackers_attacks_and_pins_agree_with_one_another() {
    fn property(scene: Scene) {
        let Some(board) = scene.board() else { return };
        for side in Side::ALL {
            let attacked =
                Square::ALL.into_iter().filter(|&at| !board.attackers(at, side).is_empty());
            assert_eq!(board.attacks(side), attacked.collect());
        }
        let (king, enemy) = (board.king(board.turn()), !board.turn());
        let shields = |&man: &Square| {
            [Movement::ROOK, Movement::BISHOP].into_iter().any(|slider| {
                let seen = |occupied| {
                    reference::attacks(slider, king, occupied) & board.movers(enemy, slider)
                };
                seen(board.occupied() ^ man.bitboard()) != seen(board.occupied())
            })
        };
        assert_eq!(board.pinned(), board.men(board.turn()).into_iter().filter(shields).collect());
    }
    check(1000, property as fn(_));
}

/// The counts are python-chess's and Fairy-Stockfish's.
#[test]
fn positions_that_other_programs_got_wrong() {
    for (rule, fen, count) in [
        ("castling would uncover a check", "4k3/8/8/8/8/8/8/rR2K1N1 w B - 0 1", 11),
        ("the other rook bars castling", "3k4/8/8/8/8/8/8/4RRK1 w F - 0 1", 22),
        ("the king castles without moving", "4k3/8/8/8/8/8/8/6KR w H - 0 1", 12),
        ("an attack on b8 does not bar castling", "r3k3/8/8/8/8/8/8/1R2K3 b q - 0 1", 16),
        ("en passant would uncover a check", "8/8/8/KPp4r/8/8/8/7k w - c6 0 1", 4),
        ("no list overflows", "knAAAAAA/pp5A/A6A/A6A/A6A/A6A/A6A/KAAAAAAA w - - 0 1", 333),
        ("three men may give check", "4r2k/8/8/b7/8/5n2/8/4K3 w - - 0 1", 3),
        ("a side may have over 16 men", "7k/8/8/8/PPPPPPPP/PPPPPPPP/PPPPPPPP/K7 w - - 0 1", 9),
        ("a right with no rook is dropped", "4k3/8/8/8/8/8/8/4K3 w KQkq - 0 1", 5),
        ("en passant with no pawn is dropped", "4k3/8/8/3P4/8/8/8/4K3 w - e6 0 1", 6),
        ("a pinned amazon slides but does not leap", "4r2k/8/8/8/8/8/4A3/4K3 w - - 0 1", 10),
    ] {
        let board =
            Board::from_fen(fen, &Variant::CHESS).unwrap_or_else(|error| panic!("{rule}: {error}"));
        assert_eq!(
            (board.legal_moves().len(), board.count_moves() as usize),
            (count, count),
            "{rule}"
        );
    }
}

/// As it was reported, that position has Black in check with White to move. Programs that take it
/// count the capture of the king among its 22 moves.
#[test]
fn the_reported_position_of_the_barred_castling_is_no_board() {
    let fen = "4k3/8/8/8/8/8/8/4RRK1 w F - 0 1";
    assert_eq!(
        fen.parse::<Board>(),
        Err(BoardError::WaitingInCheck(Side::Black, Square::E8).into())
    );
    assert_eq!(fen.parse::<Setup>().unwrap().castling_rooks(), set("f1"));
}

/// The counts are from the Chess Programming Wiki, and for Amazon chess from Fairy-Stockfish.
#[test]
fn perft_gives_the_published_counts() {
    for (board, depth, leaves) in [
        (Board::default(), 5, 4_865_609),
        (board(KIWIPETE), 4, 4_085_603),
        (board("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1"), 5, 674_624),
        (board("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1"), 4, 422_333),
        (Board::start(&Variant::AMAZON), 5, 9_319_911),
    ] {
        forms()
            .iter()
            .for_each(|&form| assert_eq!(board.perft_with(form, depth), leaves, "{board}"));
    }
    assert_eq!(
        [0, Board::MAX_PERFT_DEPTH + 1].map(|depth| Board::default().perft(depth)),
        [1, u64::MAX]
    );
}

#[test]
fn clocks_rights_and_en_passant_follow_the_moves() {
    let fields = |board: Board| board.to_string().split_once(' ').unwrap().1.to_owned();
    assert_eq!(fields(played(Board::default(), "e2e4")), "b KQkq - 0 1");
    assert_eq!(fields(played(Board::default(), "e2e4 g8f6 e4e5 d7d5")), "w KQkq d6 0 3");
    assert_eq!(fields(played(board(KIWIPETE), "e1g1 a8b8")), "w k - 2 2");
    assert_eq!(fields(played(board(KIWIPETE), "a1b1 h3g2 e2d3 g2h1q")), "w kq - 0 3");
    assert_eq!(fields(played(board("4k3/8/8/8/8/8/8/6KR w H - 7 9"), "g1h1")), "b - - 8 9");
    assert_eq!(
        fields(played(board("k7/8/8/8/8/8/8/7K b - - 4294967295 4294967295"), "a8a7")),
        "w - - 4294967295 4294967295"
    );
}

#[test]
fn a_null_move_passes_unless_in_check() {
    let passed = played(Board::default(), "e2e4 g8f6 e4e5 d7d5").null_move().unwrap();
    assert_eq!((passed.turn(), passed.en_passant()), (Side::Black, None));
    let checked = board("4r2k/8/8/8/8/8/8/4K3 w");
    assert_eq!((checked.null_move(), checked.checkers()), (None, set("e8")));
}

#[test]
fn a_key_tells_positions_apart_and_ignores_the_clocks() {
    fn walk(board: Board, depth: u32, seen: &mut HashMap<u64, Setup>) {
        let position = board.with_clocks(0, 1);
        assert_eq!(*seen.entry(board.key()).or_insert(position), position);
        if depth > 0 {
            board.legal_moves().iter().for_each(|&mv| walk(board.after(mv), depth - 1, seen));
        }
    }
    let mut seen = HashMap::new();
    walk(Board::default(), 4, &mut seen);
    // Half a key must do as well as random bits, since hash tables index by it.
    walk(board(KIWIPETE), 3, &mut seen);
    for shift in [0, 32] {
        let halves: std::collections::HashSet<_> =
            seen.keys().map(|key| (key >> shift) as u32).collect();
        assert!(seen.len() - halves.len() < 12, "about three collisions are to be expected");
    }
    assert_eq!(played(Board::default(), "g1f3 g8f6 f3g1 f6g8").key(), Board::default().key());
    let pinned = |square| board(&format!("8/8/8/KPp4r/8/8/8/7k w - {square}")).key();
    assert_eq!(pinned("c6"), pinned("-"));
    assert_eq!(
        Board::default().key(),
        16_026_770_621_384_477_155,
        "a key is the same on every CPU"
    );
}

#[test]
fn an_illegal_move_is_refused_with_its_cause() {
    for (fen, mv, cause) in [
        (KIWIPETE, "e7e6", "White is to move, and has no man on e7"),
        (KIWIPETE, "a1a3", "the rook on a1 cannot go to a3"),
        (KIWIPETE, "a2a3q", "only a pawn on the last rank promotes"),
        ("4r2k/8/8/8/8/8/4A3/4K3 w", "e2f4", "the king would be in check from e8"),
        ("7k/P7/8/8/8/8/8/K7 w", "a7a8", "name the new piece"),
        ("7k/P7/8/8/8/8/8/K7 w", "a7a8a", "one of the variant's pieces"),
        ("4k3/8/8/8/8/8/8/R3K2R w Q", "e1g1", "no right to castle"),
        ("4k3/8/8/8/8/8/8/RN2K2R w Q", "e1c1", "the man on b1 is in the way"),
        ("3rk3/8/8/8/8/8/8/R3K2R w Q", "e1c1", "through or into check"),
    ] {
        let message = board(fen).play(mv.parse().unwrap()).unwrap_err().to_string();
        assert!(message.starts_with(mv) && message.contains(cause), "{message}");
    }
}

#[test]
fn a_move_from_outside_is_played_only_if_the_reference_has_it() {
    fn property(scene: Scene, promotion: u8) {
        let Some(board) = scene.board() else { return };
        let legal = Vec::from_iter(reference::legal_moves(&board));
        let origins = board.men(board.turn()) | square(promotion).bitboard();
        let plain = origins.into_iter().flat_map(|from| Square::ALL.map(|to| Move::new(from, to)));
        for mv in plain.flat_map(|mv| [mv, mv.promoting(movement(promotion))]) {
            let expected = legal.contains(&mv).then(|| reference::men_after(&board, mv));
            let men = board.play(mv).ok().map(|after| Square::ALL.map(|at| after.man_at(at)));
            assert_eq!((men, board.is_legal(mv)), (expected, expected.is_some()), "{mv}");
        }
    }
    check(1000, property as fn(_, _));
}

#[test]
fn no_sequence_of_wrong_moves_makes_a_board_panic() {
    fn property(scene: Scene, moves: Vec<(u8, u8)>) {
        let Some(mut board) = scene.board() else { return };
        for mv in
            moves.into_iter().map(|(low, high)| Move::from_bits(u16::from_le_bytes([low, high])))
        {
            let _ = (
                board.play(mv),
                board.san(mv).to_string(),
                board.to_string(),
                board.perft(2),
                board.classify(Side::White),
            );
            board = board.after(mv);
        }
    }
    check(1000, property as fn(_, _));
}

#[test]
fn a_search_allocates_nothing() {
    let heap = allocation_counter::measure(|| {
        let board = board(KIWIPETE);
        assert_eq!(
            board.legal_moves().iter().map(|&mv| board.after(mv).perft(2)).sum::<u64>(),
            97_862
        );
    });
    assert_eq!(heap.count_total, 0);
}
