//! Whole boards, beside cozy-chess and shakmaty. Every contender must reach the same totals.

#[allow(dead_code, reason = "the peers' lookups are for the other benchmarks")]
mod common;

use amazon_chess::{Board, Move, Variant, backend::RayScan, game::Game, pgn};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use std::hint::black_box;

/// The usual perft positions of the Chess Programming Wiki, each with a depth.
const ROOTS: [(&str, u32); 6] = [
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 5),
    ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 4),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 5),
    ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 4),
    ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 4),
    ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 4),
];

trait Contender: Sized {
    fn read(fen: &str) -> Self;
    fn leaves(&self, depth: u32) -> u64;
    /// The four counts for the king of the side to move, for those that are timed on it.
    const CLASSIFY: Option<fn(&Self) -> [u8; 4]> = None;
}

impl Contender for Board {
    fn read(fen: &str) -> Self {
        fen.parse().expect("the FEN is legal")
    }

    fn leaves(&self, depth: u32) -> u64 {
        self.perft(depth)
    }

    const CLASSIFY: Option<fn(&Self) -> [u8; 4]> =
        Some(|board| board.classify(board.turn()).expect("a board has kings").counts().into());
}

#[cfg(peers)]
mod peers {
    use super::Contender;
    use cozy_chess::{BoardBuilder, Piece};
    use shakmaty::{CastlingMode, Chess, fen::Fen};

    impl Contender for cozy_chess::Board {
        fn read(fen: &str) -> Self {
            Self::from_fen(fen, false).expect("the FEN is legal")
        }

        fn leaves(&self, depth: u32) -> u64 {
            let mut leaves = 0;
            self.generate_moves(|moves| {
                leaves += match depth {
                    1 => moves.len() as u64,
                    _ => moves.into_iter().map(|mv| after(self, mv).leaves(depth - 1)).sum(),
                };
                false
            });
            leaves
        }

        /// Tries the king on each square, and stops at the first legal move.
        const CLASSIFY: Option<fn(&Self) -> [u8; 4]> = Some(|board| {
            let (side, mut counts) = (board.side_to_move(), [0; 4]);
            let mut builder = BoardBuilder::from_board(board);
            *builder.castle_rights_mut(side) = cozy_chess::CastleRights::EMPTY;
            *builder.square_mut(board.king(side)) = None;
            let barred = cozy_chess::get_king_moves(board.king(!side));
            for square in (!board.occupied() | board.king(side).bitboard()) & !barred {
                *builder.square_mut(square) = Some((Piece::King, side));
                if let Ok(tried) = builder.build() {
                    let can_move = tried.generate_moves(|_| true);
                    counts[2 * usize::from(tried.checkers().is_empty()) + usize::from(can_move)] +=
                        1;
                }
                *builder.square_mut(square) = None;
            }
            counts
        });
    }

    #[inline(always)]
    fn after(board: &cozy_chess::Board, mv: cozy_chess::Move) -> cozy_chess::Board {
        let mut next = board.clone();
        next.play_unchecked(mv);
        next
    }

    impl Contender for Chess {
        fn read(fen: &str) -> Self {
            let fen: Fen = fen.parse().expect("the FEN is well formed");
            fen.into_position(CastlingMode::Standard).expect("the FEN is legal")
        }

        fn leaves(&self, depth: u32) -> u64 {
            shakmaty::perft(self, depth)
        }
    }
}

/// The positions of seeded random games from the roots.
fn games() -> Vec<Board> {
    let random = &mut quickcheck::Gen::from_size_and_seed(1, 1);
    let mut boards = Vec::new();
    for (root, _) in ROOTS.iter().cycle().take(120) {
        let next = |board: &Board| random.choose(&board.legal_moves()).map(|&mv| board.after(mv));
        boards.extend(std::iter::successors(Some(Board::read(root)), next).skip(1).take(60));
    }
    boards
}

fn time(
    c: &mut Criterion,
    [group, name]: [&str; 2],
    items: u64,
    expected: u64,
    work: impl Fn() -> u64,
) {
    assert_eq!(work(), expected, "{group}: {name} has another total");
    let mut group = c.benchmark_group(group);
    group.sample_size(10).throughput(Throughput::Elements(items));
    group.bench_function(name, |b| b.iter(&work));
}

fn contend<C: Contender>(c: &mut Criterion, name: &str, ours: &[Board]) {
    let roots = ROOTS.map(|(fen, depth)| (C::read(fen), depth));
    let leaves = ROOTS.iter().map(|&(fen, depth)| Board::read(fen).perft(depth)).sum();
    time(c, ["perft", name], leaves, leaves, || {
        black_box(&roots).iter().map(|(b, depth)| b.leaves(*depth)).sum()
    });

    let fens = Vec::from_iter(ours.iter().map(Board::to_string));
    let (boards, count) = (Vec::from_iter(fens.iter().map(|fen| C::read(fen))), fens.len() as u64);
    time(c, ["read-fen", name], count, count, || {
        fens.iter().map(|fen| black_box(C::read(fen))).map(|_| 1).sum()
    });

    let (Some(classify), Some(our_way)) = (C::CLASSIFY, Board::CLASSIFY) else { return };
    // cozy-chess refuses three checkers, and a check that en passant rules out. It leaves out such
    // squares, so its counts are compared only where there are none.
    for (theirs, board) in boards.iter().zip(ours) {
        let three =
            |at| board.explain(board.turn(), at).is_ok_and(|why| why.attackers().count() > 2);
        if board.en_passant().is_none() && !(!board.occupied()).into_iter().any(three) {
            assert_eq!(classify(theirs), our_way(board), "{board}");
        }
    }
    time(c, ["classify-board", name], count, count, || {
        boards.iter().map(|board| black_box(classify(black_box(board)))).map(|_| 1).sum()
    });
}

/// Each call that a search makes, on every board with one of its moves.
fn calls(c: &mut Criterion, boards: &[Board]) {
    fn call<T>(
        c: &mut Criterion,
        name: &str,
        cases: &[(Board, Move)],
        call: impl Fn(&Board, Move) -> T,
    ) {
        let count = cases.len() as u64;
        time(c, ["call", name], count, count, || {
            cases
                .iter()
                .map(|(board, mv)| _ = black_box(&call(black_box(board), *mv)))
                .map(|()| 1)
                .sum()
        });
    }
    let with_move = |(i, board): (usize, &Board)| {
        Some((*board, *board.legal_moves().iter().cycle().nth(i % 64)?))
    };
    let cases = &Vec::from_iter(boards.iter().enumerate().filter_map(with_move));
    call(c, "legal_moves", cases, |board, _| board.legal_moves());
    call(c, "legal_noisy_moves", cases, |board, _| board.legal_noisy_moves());
    call(c, "legal_quiet_moves", cases, |board, _| board.legal_quiet_moves());
    call(c, "has_legal_move", cases, |board, _| board.has_legal_move());
    call(c, "is_legal", cases, Board::is_legal);
    call(c, "gives_check", cases, Board::gives_check);
    call(c, "after", cases, Board::after);
}

/// Reads and replays random games.
fn read_pgn(c: &mut Criterion) {
    let random = &mut quickcheck::Gen::from_size_and_seed(1, 1);
    let (mut text, mut plies) = (String::new(), 0);
    for _ in 0..500 {
        let mut game = Game::default();
        while game.moves().len() < 80
            && let Some(&mv) = random.choose(&game.board().legal_moves())
        {
            game.play(mv).expect("the move is legal");
            plies += 1;
        }
        text += &format!("{}\n", pgn::Record::new(game));
    }
    time(c, ["read-pgn", "amazon-chess"], plies, plies, || {
        let records = pgn::Reader::new(text.as_bytes()).flatten();
        records.map(|record| record.game().moves().len() as u64).sum()
    });
}

fn boards(c: &mut Criterion) {
    let games = games();
    calls(c, &games);
    read_pgn(c);
    contend::<Board>(c, "amazon-chess", &games);
    #[cfg(peers)]
    {
        contend::<cozy_chess::Board>(c, "cozy-chess", &games);
        contend::<shakmaty::Chess>(c, "shakmaty", &games);
    }
    let start = Board::start(&Variant::AMAZON);
    for (name, form) in
        [("best", RayScan::detect()), ("scalar", RayScan::Scalar(Default::default()))]
    {
        time(c, ["amazon-perft", name], 9_319_911, 9_319_911, || {
            black_box(&start).perft_with(form, 5)
        });
    }
}

criterion_group! { name = benches; config = common::criterion(); targets = boards }
criterion_main!(benches);
