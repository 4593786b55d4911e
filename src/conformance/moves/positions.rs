//! The seeded positions.
//!
//! Each has material and checks that a game could give, since a right engine may refuse others. All
//! together have under a million leaves, so that an engine in Python is checked in seconds.

use super::question::Question;
use crate::{
    board::{Board, Man, Planes, Setup, Variant},
    random::Random,
    types::{Bitboard, Move, Piece, Side, Square},
};
use alloc::{format, string::String, vec::Vec};

/// One position for each rule, which even the slowest engine is asked. Each is a FEN, in which `Q` is
/// whatever stands for the queen, and then moves. The last is Nenad Petrović's.
const BASIC: &[(&str, &str)] = &[
    ("4k3/8/2n2b2/3q4/1r6/2N2B2/P2Q3P/1R2K3 w", ""),
    ("4k3/8/8/8/8/8/8/R3K3 w", "a1a2"),
    ("r3k3/8/8/8/8/8/8/4K3 b", "a8a7"),
    ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", ""),
    ("4k3/2p1p3/8/3P4/8/8/8/4K3 b", ""),
    ("8/8/8/KPp4r/8/8/8/7k w - c6", ""),
    ("r3k2r/8/8/8/8/8/8/R3K2R w KQkq", ""),
    ("r3k2r/8/8/8/8/8/8/R4RK1 b kq", ""),
    ("4k3/8/8/8/8/8/8/R3K2R w KQ", "h1h2 e8d8 h2h1 d8e8"),
    ("r6K/1P4P1/8/8/8/8/8/4k3 w", ""),
    ("4r2k/8/8/8/8/8/4Q3/4K3 w", ""),
    ("4r2k/8/8/8/8/3n4/R7/1B2K3 w", ""),
    ("7k/8/8/8/r3K3/8/1P6/2R5 w", ""),
    ("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w", ""),
];

const BASIC_960: &[(&str, &str)] =
    &[("4k3/8/8/8/8/8/8/6KR w H", ""), ("4k3/8/8/8/8/8/8/rR2K1N1 w B", "")];

/// The last four are the usual tests of perft.
const COMPOSED: &[(&str, &str)] = &[
    ("k7/2b5/8/4Pp2/8/8/7K/8 w - f6", ""),
    ("1b5k/8/8/3pP3/8/8/7K/8 w - d6", ""),
    ("7k/8/8/3pP3/4K3/8/8/8 w - d6", ""),
    ("4k3/p6p/8/P6P/p6p/8/P6P/4K3 w", ""),
    ("r3k3/8/8/8/8/8/8/1R2K3 b q", ""),
    ("r3k2r/8/8/8/8/8/8/2K1R3 b kq", ""),
    ("rn2k1nr/8/8/8/8/8/8/4K3 b kq", ""),
    ("r3k2r/2P3P1/8/8/8/8/8/4K3 b kq", ""),
    ("r3k2r/8/1N4N1/8/8/8/8/4K3 w kq", ""),
    ("4k3/8/8/8/8/8/8/R3K2R w KQ", "a1a2 e8d8 a2a1 d8e8"),
    ("4k3/8/8/8/8/8/8/R3K2R w KQ", "e1e2 e8d8 e2e1 d8e8"),
    ("1k6/8/8/3b4/8/7R/8/4K2R b K", "d5h1 h3h1 b8a8"),
    ("1n2k2r/P5P1/8/8/8/8/8/4K3 w k", ""),
    ("4k2r/P7/8/8/8/8/8/R3K3 w Qk", ""),
    ("4r2k/8/8/b7/7b/8/3PRB2/r1N1K3 w", ""),
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq", ""),
    ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq", ""),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w", ""),
    ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ", ""),
];

const COMPOSED_960: &[(&str, &str)] = &[
    ("3k4/8/8/8/8/8/8/4RRK1 w E", ""),
    ("4k3/8/8/8/8/8/8/5KR1 w G", ""),
    ("4k3/8/8/8/8/8/8/RK3R2 w FA", ""),
    ("1k6/8/8/8/8/8/8/3RK1RR w GD", ""),
    ("4k3/8/8/8/8/8/8/RK1N4 w A", ""),
];

/// A composed position is asked twice, with up to so many leaves, and with either colour to move.
const SHALLOW: u64 = 300;
const DEEP: u64 = 20_000;
/// The most leaves under a position from a random game.
const RANDOM: u64 = 2_000;

/// Of the positions of random games, so many of each kind are taken.
const EACH: usize = 32;
const KINDS: [fn(&Board) -> bool; 8] = [
    |board| board.en_passant().is_some(),
    |board| board.legal_moves().iter().any(|&mv| board.is_castling(mv)),
    |board| board.legal_moves().iter().any(|mv| mv.promotion().is_some()),
    |board| board.checkers().has_several(),
    |board| board.is_check() && !board.pinned().is_empty(),
    |board| board.is_check(),
    |board| !board.pinned().is_empty(),
    |board| board.key().is_multiple_of(64),
];

/// The basic questions, and the others in the order in which a slow engine should get them.
pub(super) fn seeded(variant: &Variant) -> [Vec<Question>; 2] {
    let queen = Board::start(variant).piece_at(Square::D1);
    let letters = match queen {
        Some(Piece::Officer(queen)) => Variant::CHESS.with_letter('Q', queen).unwrap_or_default(),
        _ => Variant::CHESS,
    };
    // A position that another queen makes illegal is left out.
    let read = |&(fen, moves): &(&str, &str)| {
        let question = Question::new(Setup::from_fen(fen, &letters).ok()?, variant, 1).ok()?;
        let line = moves.split_whitespace().map(|mv| mv.parse().ok()).collect::<Option<_>>()?;
        Some(Question { line, ..question })
    };
    let read_all = |chess: &[_], chess960: &[_]| {
        let chess960 = chess960.iter().filter(|_| variant.chess960);
        let questions = chess.iter().chain(chess960).filter_map(read);
        Vec::from_iter(questions.map(|question| deepened(question, SHALLOW)))
    };
    let (basic, mut shallow) = (read_all(BASIC, BASIC_960), read_all(COMPOSED, COMPOSED_960));
    let mirrors = basic.iter().chain(&shallow).filter_map(|question| swapped(question, variant));
    shallow.extend(Vec::from_iter(mirrors));
    shallow.sort_by_cached_key(Question::leaves);
    let deeper = |question: &Question| {
        Some(deepened(question.clone(), DEEP)).filter(|deep| deep.depth > question.depth)
    };
    let mut rest = Vec::from_iter(basic.iter().chain(&shallow).filter_map(deeper));

    let (mut random, mut taken) = (Random(12), [0; KINDS.len()]);
    for game in 0..4000 {
        let start = match game % 4 {
            0 => Some(*Board::start(variant)),
            1 => Setup::from_fen(&back_ranks(&mut random, variant.chess960), &letters).ok(),
            _ => Some(scattered(&mut random, variant)),
        };
        let start = start.and_then(|start| Question::new(start, variant, 1).ok());
        if let Some(start) = start.filter(|question| !question.start.is_check()) {
            let wanted = |kind: &usize| taken[*kind] < EACH;
            let kind = (0..KINDS.len())
                .cycle()
                .skip(game / 4 % KINDS.len())
                .take(KINDS.len())
                .find(wanted);
            let Some(kind) = kind else { break };
            if let Some(question) = play_until(start, &mut random, KINDS[kind]) {
                taken[kind] += 1;
                rest.push(deepened(question, RANDOM));
            }
        }
    }
    rest.sort_by_cached_key(Question::leaves);
    [basic, [shallow, rest].concat()]
}

fn swapped(question: &Question, variant: &Variant) -> Option<Question> {
    let old = question.setup;
    let setup = Setup::trusting(old.planes.swapped(), !old.turn())
        .with_en_passant(old.en_passant().map(Square::flip_vertical));
    let setup = setup.with_rights(old.castling_rooks().flip_vertical(), old.castles_as_chess960());
    let line = question
        .line
        .iter()
        .map(|mv| Move::new(mv.from().flip_vertical(), mv.to().flip_vertical()));
    Some(Question { line: line.collect(), ..Question::new(setup, variant, question.depth).ok()? })
}

/// The question at the greatest depth that has no more leaves than these.
fn deepened(question: Question, leaves: u64) -> Question {
    let board = question.board();
    Question {
        depth: (2..=5).take_while(|&depth| board.perft(depth) <= leaves).last().unwrap_or(1),
        ..question
    }
}

/// Plays random moves up to a position of a kind. The engine will be given the last few to play.
fn play_until(
    mut question: Question,
    random: &mut Random,
    kind: fn(&Board) -> bool,
) -> Option<Question> {
    let mut board = question.start;
    while question.line.len() < 80 {
        let mv = random.pick(&board.legal_moves())?;
        question.line.push(mv);
        board = board.after(mv);
        if kind(&board) {
            return Some(
                question.skipping(question.line.len().saturating_sub(random.pick(&[0, 0, 1, 8])?)),
            );
        }
    }
    None
}

/// A start with most men gone, in which both sides may castle both ways.
fn back_ranks(random: &mut Random, chess960: bool) -> String {
    let mut files = [0, 4, 7];
    if chess960 {
        let drawn = core::iter::repeat_with(|| [(); 3].map(|()| (random.bits() % 8) as u8));
        files = { drawn }.find(|[a, b, c]| a < b && b < c).unwrap_or(files);
    }
    let mut spare = "QBN11".chars();
    let man = |file| {
        files
            .iter()
            .position(|&own| own == file)
            .map_or_else(|| spare.next().unwrap_or('1'), |i| ['R', 'K', 'R'][i])
    };
    let white = String::from_iter((0..8).map(man));
    let rights = if chess960 { [2, 0].map(|i| char::from(b'A' + files[i])) } else { ['K', 'Q'] };
    let rights = String::from_iter(rights);
    format!(
        "{}/pp1p1ppp/8/8/8/8/PPP1P1PP/{white} w {rights}{}",
        white.to_lowercase(),
        rights.to_lowercase()
    )
}

/// For each side a king, four pawns and three officers, anywhere.
fn scattered(random: &mut Random, variant: &Variant) -> Setup {
    let (officers, mut planes) =
        (Vec::from_iter(variant.promotions().map(Piece::Officer)), Planes::default());
    for side in Side::ALL {
        let men = [Some(Piece::King)].into_iter().chain([Some(Piece::Pawn); 4]);
        for piece in men.chain([(); 3].map(|()| random.pick(&officers))).flatten() {
            let ranks = if piece == Piece::Pawn { !Bitboard::END_RANKS } else { Bitboard::FULL };
            let square = random.pick(&Vec::from_iter(ranks & !planes.occupied()));
            planes.place(Man::new(side, piece), square.into_iter().collect());
        }
    }
    Setup::trusting(planes, Side::White)
}
