//! Counts legal move sequences (perft) on this crate's attacks, for chess and for Amazon chess.
//!
//! `cargo run --release --example perft -- amazon 5`, or `start` or `kiwipete` in place of
//! `amazon`.

use amazon_chess::attacks::{between, pawn_attacks, piece_attacks};
use amazon_chess::{Bitboard, Movement, Piece, Side, Square};
use std::process::ExitCode;

const GAMES: [(&str, &str); 3] = [
    ("start", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"),
    ("kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R"),
    ("amazon", "rnbakbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBAKBNR"),
];

#[derive(Clone, Copy)]
struct Board {
    pieces: [Option<Piece>; 64],
    /// The squares of the side to move, and of the other.
    us: Bitboard,
    them: Bitboard,
    side: Side,
    /// Kings and rooks that may still castle are among these.
    unmoved: Bitboard,
    en_passant: Bitboard,
    /// What a pawn may become besides a rook, a bishop or a knight.
    strongest: Movement,
}

impl Board {
    /// White is to move, and both sides may castle.
    fn new(placement: &str) -> Self {
        let strongest = if placement.contains('A') { Movement::AMAZON } else { Movement::QUEEN };
        let [us, them, en_passant] = [Bitboard::EMPTY; 3];
        let mut board = Self {
            pieces: [None; 64],
            us,
            them,
            side: Side::White,
            unmoved: Bitboard::FULL,
            en_passant,
            strongest,
        };
        let letters = placement.rsplit('/').flat_map(str::chars);
        let letters =
            letters.flat_map(|c| std::iter::repeat_n(c, c.to_digit(10).unwrap_or(1) as usize));
        for (square, letter) in
            Square::ALL.into_iter().zip(letters).filter(|(_, letter)| letter.is_alphabetic())
        {
            board.pieces[square.index()] = Piece::from_letter(letter.to_ascii_uppercase());
            *(if letter.is_uppercase() { &mut board.us } else { &mut board.them }) |=
                square.bitboard();
        }
        board
    }

    fn attacks(&self, side: Side, from: Square) -> Bitboard {
        match self.pieces[from.index()] {
            Some(Piece::Pawn) => pawn_attacks(side, from),
            Some(Piece::Officer(movement)) => piece_attacks(movement, from, self.us | self.them),
            _ => piece_attacks(Movement::KING, from, Bitboard::EMPTY),
        }
    }

    fn attacked_by(&self, side: Side) -> Bitboard {
        let army = if side == self.side { self.us } else { self.them };
        army.into_iter().fold(Bitboard::EMPTY, |all, from| all | self.attacks(side, from))
    }

    fn ahead(&self, squares: Bitboard) -> Bitboard {
        if self.side == Side::White { squares << 8 } else { squares >> 8 }
    }

    /// Where a piece can go, before the question of check.
    fn targets(&self, from: Square) -> Bitboard {
        let (attacks, empty) = (self.attacks(self.side, from), !(self.us | self.them));
        let unmoved = self.unmoved.contains(from);
        match self.pieces[from.index()] {
            Some(Piece::Pawn) => {
                let step = self.ahead(from.bitboard()) & empty;
                let at_home = from.rank() == if self.side == Side::White { 1 } else { 6 };
                attacks & (self.them | self.en_passant)
                    | step
                    | self.ahead(if at_home { step } else { Bitboard::EMPTY }) & empty
            }
            Some(Piece::King) if unmoved => {
                let castle = |(rook, to): (usize, usize)| {
                    let [rook, to] = [rook, to].map(|file| Square::ALL[from.index() - 4 + file]);
                    let clear =
                        self.unmoved.contains(rook) && (between(from, rook) & !empty).is_empty();
                    (clear
                        && (self.attacked_by(!self.side) & (between(from, to) | from.bitboard()))
                            .is_empty())
                    .then_some(to)
                };
                attacks & !self.us | [(0, 2), (7, 6)].into_iter().filter_map(castle).collect()
            }
            _ => attacks & !self.us,
        }
    }

    fn relocate(&mut self, from: Square, to: Square) {
        self.pieces[to.index()] = self.pieces[from.index()].take();
        self.us ^= from.bitboard() | to.bitboard();
        self.them &= !to.bitboard();
        self.unmoved &= !(from.bitboard() | to.bitboard());
    }

    /// The board after a move, unless that leaves the mover in check.
    fn play(mut self, from: Square, to: Square) -> Option<Self> {
        let beside = |file: u8| Square::ALL[usize::from(8 * from.rank() + file)];
        let passed = std::mem::take(&mut self.en_passant);
        match self.pieces[from.index()] {
            Some(Piece::Pawn) if passed.contains(to) => self.them ^= beside(to.file()).bitboard(),
            Some(Piece::Pawn) => self.en_passant = between(from, to),
            Some(Piece::King) if from.file().abs_diff(to.file()) == 2 => {
                self.relocate(
                    beside(if to.file() == 2 { 0 } else { 7 }),
                    beside((from.file() + to.file()) / 2),
                );
            }
            _ => {}
        }
        self.relocate(from, to);
        let king =
            self.us.into_iter().find(|square| self.pieces[square.index()] == Some(Piece::King))?;
        (!self.attacked_by(!self.side).contains(king)).then_some(Self {
            us: self.them,
            them: self.us,
            side: !self.side,
            ..self
        })
    }

    fn perft(&self, depth: u8) -> u64 {
        let Some(depth) = depth.checked_sub(1) else { return 1 };
        let mut total = 0;
        for (from, to) in self
            .us
            .into_iter()
            .flat_map(|from| self.targets(from).into_iter().map(move |to| (from, to)))
        {
            let Some(mut next) = self.play(from, to) else { continue };
            if next.pieces[to.index()] != Some(Piece::Pawn) || (1..7).contains(&to.rank()) {
                total += next.perft(depth);
                continue;
            }
            for promotion in [self.strongest, Movement::ROOK, Movement::BISHOP, Movement::KNIGHT] {
                next.pieces[to.index()] = Some(Piece::Officer(promotion));
                total += next.perft(depth);
            }
        }
        total
    }
}

fn perft(game: &str, depth: u8) -> Option<u64> {
    GAMES
        .iter()
        .find(|(name, _)| *name == game)
        .map(|(_, placement)| Board::new(placement).perft(depth))
}

fn main() -> ExitCode {
    let count = match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => {
            for (game, depth) in [("start", 5), ("kiwipete", 4), ("amazon", 5)] {
                perft(game, depth).inspect(|count| println!("{game}, depth {depth}: {count}"));
            }
            return ExitCode::SUCCESS;
        }
        [game, depth] => depth.parse().ok().and_then(|depth| perft(game, depth)),
        _ => None,
    };
    let Some(count) = count else {
        eprintln!("usage: perft [start|kiwipete|amazon DEPTH]");
        return ExitCode::from(2);
    };
    println!("{count}");
    ExitCode::SUCCESS
}

#[test]
fn matches_the_published_counts() {
    assert_eq!(perft("start", 5), Some(4_865_609));
    assert_eq!(perft("kiwipete", 4), Some(4_085_603));
}
