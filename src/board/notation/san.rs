//! Moves in Standard Algebraic Notation.

use crate::{
    board::{Board, MoveError, Variant},
    types::{Bitboard, File, Move, Movement, Piece, Rank, Square},
};
use core::fmt;

impl Variant {
    /// A legal move in SAN, such as `Rad1+`, with this variant's letters. The null move is `--`.
    pub fn san(&self, board: &Board, mv: Move) -> impl fmt::Display + use<> {
        let mut san = San::default();
        if mv == Move::NULL {
            san.push("--".chars());
            return san;
        }
        match (board.castling_of(mv), board.piece_at(mv.from())) {
            (Some(right), _) => san.push(if right.is_short() { "O-O" } else { "O-O-O" }.chars()),
            (None, piece) => {
                let captures = board.captured(mv).is_some();
                match piece {
                    Some(Piece::Pawn) | None => {
                        san.push(captures.then(|| File::of(mv.from()).char()))
                    }
                    Some(piece) => {
                        san.push([self.capital(piece)]);
                        san.push(origin(board, mv, piece).into_iter().flatten());
                    }
                }
                san.push(captures.then_some('x').into_iter().chain(mv.to().name().chars()));
                let promotion =
                    mv.promotion().map(|piece| ['=', self.capital(Piece::Officer(piece))]);
                san.push(promotion.into_iter().flatten());
            }
        }
        let after = board.after(mv);
        san.push(after.is_check().then(|| if after.has_legal_move() { '+' } else { '#' }));
        san
    }

    /// Reads a legal move in SAN, with this variant's letters.
    ///
    /// It takes the looser forms that people type: `0-0`, `Ng1-f3`, `g1f3`, `ed5`, `e8Q`, `exd6 e.p.`
    /// and `Nf3!?`. The signs for a capture and for check are not checked.
    ///
    /// # Errors
    /// The text is no move, fits no legal move, or fits several.
    pub fn parse_san(&self, board: &Board, text: &str) -> Result<Move, MoveError> {
        if let Some(mv) = self.parse_plain_san(board, text.as_bytes()) {
            return Ok(mv);
        }
        let bare = |text| str::trim_end_matches(text, ['+', '#', '!', '?', ' ']);
        let word = bare(bare(text.trim()).trim_end_matches("e.p.").trim_end_matches("ep"));
        match word {
            "O-O" | "0-0" | "o-o" => return castle(board, true),
            "O-O-O" | "0-0-0" | "o-o-o" => return castle(board, false),
            _ => {}
        }
        let Pattern { piece, from, to, promotion } =
            self.pattern(word).ok_or_else(|| MoveError::NotSan(text.into()))?;
        let mv =
            |from| promotion.map_or(Move::new(from, to), |new| Move::new(from, to).promoting(new));
        // With no letter, a whole origin names whichever man stands there.
        if let Some(origin) = (from & !board.planes.pawns() & board.men(board.turn)).first()
            && !from.has_several()
            && word.starts_with(|first: char| first.is_ascii_lowercase())
        {
            return board.check_as_uci(mv(origin));
        }
        let able = board.pieces(board.turn, piece) & from & board.arrivals(to);
        let legal: Bitboard = able.into_iter().filter(|&from| board.is_legal(mv(from))).collect();
        match legal.first().or(able.first()) {
            _ if legal.has_several() => Err(MoveError::Ambiguous(text.into())),
            Some(from) => board.check(mv(from)),
            None => Err(MoveError::NoSuchMove(text.into())),
        }
    }

    fn pattern(&self, word: &str) -> Option<Pattern> {
        let mut signs = word.chars().filter(|sign| !"x:-=()".contains(*sign)).rev().peekable();
        let promotion = match signs.next_if(char::is_ascii_alphabetic) {
            Some(letter) => match self.piece(letter)? {
                Piece::Officer(piece) => Some(piece),
                _ => return None,
            },
            None => None,
        };
        let rank = Rank::from_char(signs.next()?)?;
        let to = Square::new(File::from_char(signs.next()?)?, rank);
        let rank = signs.next_if(char::is_ascii_digit).map(Rank::from_char);
        let file = signs.next_if(char::is_ascii_lowercase).map(File::from_char);
        let piece = signs.next().map_or(Some(Piece::Pawn), |letter| {
            self.piece(letter).filter(|_| letter.is_ascii_uppercase())
        })?;
        let from = match file {
            Some(file) => file?.bitboard(),
            // A pawn that captures names its file.
            None if piece == Piece::Pawn => File::of(to).bitboard(),
            None => Bitboard::FULL,
        } & rank.map_or(Some(Bitboard::FULL), |rank| rank.map(Rank::bitboard))?;
        signs.next().is_none().then_some(Pattern { piece, from, to, promotion })
    }
}

impl Board {
    /// A legal move in SAN, with the usual letters.
    pub fn san(&self, mv: Move) -> impl fmt::Display + use<> {
        Variant::CHESS.san(self, mv)
    }

    /// Reads a legal move as [`Variant::parse_san`] does, with the usual letters.
    ///
    /// # Errors
    /// The text is no move, fits no legal move, or fits several.
    pub fn parse_san(&self, text: &str) -> Result<Move, MoveError> {
        Variant::CHESS.parse_san(self, text)
    }
}

/// What a SAN says of a move.
struct Pattern {
    piece: Piece,
    from: Bitboard,
    to: Square,
    promotion: Option<Movement>,
}

fn castle(board: &Board, short: bool) -> Result<Move, MoveError> {
    match board.rights().find(|right| right.is_short() == short) {
        Some(right) => board.check(right.as_move(board.chess960)),
        None => {
            let king = board.king(board.turn);
            let end = Square::new(if short { File::G } else { File::C }, Rank::of(king));
            Err(MoveError::NoCastlingRight(Move::new(king, end)))
        }
    }
}

/// The file, the rank or both, where like pieces could go to the same square.
fn origin(board: &Board, mv: Move, piece: Piece) -> [Option<char>; 2] {
    let twins = board.pieces(board.turn, piece) & !mv.from().bitboard();
    let rivals: Bitboard = (twins & board.arrivals(mv.to()))
        .into_iter()
        .filter(|&from| board.is_legal(Move::new(from, mv.to())))
        .collect();
    let (file, rank) = (File::of(mv.from()), Rank::of(mv.from()));
    let [on_file, on_rank] =
        [file.bitboard(), rank.bitboard()].map(|line| !(rivals & line).is_empty());
    [
        (!rivals.is_empty() && (on_rank || !on_file)).then_some(file.char()),
        on_file.then_some(rank.char()),
    ]
}

/// The text of a move, which is ASCII. The longest is as `Qa1xb2#`, with two more for a promotion
/// that is not legal.
#[derive(Default)]
struct San {
    bytes: [u8; 9],
    length: usize,
}

impl San {
    fn push(&mut self, signs: impl IntoIterator<Item = char>) {
        for sign in signs {
            self.bytes[self.length] = sign as u8;
            self.length += 1;
        }
    }
}

impl fmt::Display for San {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(str::from_utf8(&self.bytes[..self.length]).or(Err(fmt::Error))?)
    }
}
