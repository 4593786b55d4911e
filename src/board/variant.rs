//! What a FEN leaves unsaid: the promotions, the letters, and the kind of castling.

use super::{BoardError, planes::Man};
use crate::types::{Excerpt, LETTERS, Movement, MovementError, Piece, Side};
use core::{fmt, str::FromStr};

/// The pieces that pawns promote to, the letters of all pieces, and whether castling is that of
/// Chess960. It parses from `chess`, `amazon` or `almost`.
///
/// ```
/// use amazon_chess::{Board, Movement, Variant};
///
/// let capablanca = Variant::CHESS
///     .with_letter('A', Movement::ARCHBISHOP)?
///     .with_promotions([Movement::QUEEN, Movement::ARCHBISHOP])?;
/// let board = Board::from_fen("7k/P7/8/8/8/8/8/K6A w", &capablanca)?;
/// let mv = capablanca.parse_uci(&board, "a7a8a")?;
/// assert_eq!(capablanca.san(&board, mv).to_string(), "a8=A");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Eq)]
pub struct Variant {
    /// What stands in the queen's place at the start.
    pub(super) queen: Movement,
    pub(crate) promotions: Promotions,
    pub(crate) chess960: bool,
    /// Whether someone has chosen the promotions.
    pub(crate) is_named: bool,
    pub(crate) is_for_problems: bool,
    pub(crate) is_orthodox: bool,
    /// By byte: what it puts on a square of a FEN.
    pub(super) men: [Man; 256],
    /// By movement: the capital that it is written with, or 0.
    letters: [u8; 1 << Movement::BASIC.len()],
}

impl Variant {
    /// Chess. Pawns promote to `QRBN`.
    pub const CHESS: Self = Self::with_queen(Movement::QUEEN);
    /// Amazon chess, with an amazon for the queen. Pawns promote to `ARBN`.
    pub const AMAZON: Self = Self::with_queen(Movement::AMAZON);
    /// Almost chess, with a chancellor for the queen. Pawns promote to `CRBN`.
    pub const ALMOST: Self = Self::with_queen(Movement::CHANCELLOR);

    /// Chess, where nobody has named a variant. It is what `str::parse` reads with. A board with a pawn and
    /// a fairy piece is refused, because its promotions would be a guess.
    pub const UNNAMED: Self = Self { is_named: false, ..Self::CHESS };

    /// Chess, where a board with any fairy piece is refused. An engine for plain chess reads its FENs with
    /// this, so that [`Piece::index`] is always under six.
    ///
    /// ```
    /// use amazon_chess::{Board, Variant};
    ///
    /// assert!(Board::from_fen("7k/8/8/8/8/8/8/KQ6 w", &Variant::ORTHODOX).is_ok());
    /// assert!(Board::from_fen("7k/8/8/8/8/8/8/KA6 w", &Variant::ORTHODOX).is_err());
    /// ```
    pub const ORTHODOX: Self = Self { is_orthodox: true, ..Self::CHESS };

    // These two are on both sides, which no man is, so one among the men is noticed.
    const UNKNOWN: Man = Man(0xFF);
    pub(super) const SLASH: Man = Man(0xFE);

    const fn with_queen(queen: Movement) -> Self {
        let minor = Promotions(0).with(Movement::BISHOP).with(Movement::KNIGHT);
        let promotions = minor.with(Movement::ROOK).with(queen);
        let mut variant = Self {
            queen,
            promotions,
            chess960: false,
            is_named: true,
            is_for_problems: false,
            is_orthodox: false,
            men: [Man(0); 256],
            letters: [0; 16],
        };
        variant.men[b'/' as usize] = Self::SLASH;
        let mut letter = b'A';
        while letter <= b'z' {
            variant.men[letter as usize] = Self::UNKNOWN;
            letter += 1;
        }
        // Backward, so that a piece is left with the first letter listed for it.
        let mut i = LETTERS.len();
        while i > 0 {
            i -= 1;
            variant.assign(LETTERS[i].0 as u8, LETTERS[i].1);
        }
        variant
    }

    const fn assign(&mut self, capital: u8, piece: Piece) {
        self.men[capital as usize] = Man::new(Side::White, piece);
        self.men[capital.to_ascii_lowercase() as usize] = Man::new(Side::Black, piece);
        if let Piece::Officer(movement) = piece {
            self.letters[movement.bits() as usize] = capital;
        }
    }

    /// The variant that a user's options name, as the command and the packages read them. `name` is
    /// `chess`, `amazon` or `almost`, each of the `letters` is as in `("A", "archbishop")`, and the
    /// `promotions` are as in `QRBN`. With neither a name nor promotions, it is [unnamed](Self::UNNAMED).
    ///
    /// # Errors
    /// An option cannot be read.
    pub fn from_options<'a>(
        name: Option<&str>,
        letters: impl IntoIterator<Item = (&'a str, &'a str)>,
        promotions: Option<&str>,
        chess960: bool,
    ) -> Result<Self, VariantError> {
        let mut variant = name.map_or(Ok(Self::UNNAMED), str::parse)?.with_chess960(chess960);
        for (letter, piece) in letters {
            let letter = letter.trim().parse().or(Err(VariantError::NotALetter(letter.into())))?;
            variant =
                variant.with_letter(letter, piece.parse().map_err(VariantError::UnknownPiece)?)?;
        }
        promotions.map_or(Ok(variant), |letters| variant.with_promotion_letters(letters))
    }

    /// Refuses a variant in which a promotion could not be written, as its piece has no letter.
    ///
    /// # Errors
    /// There is such a piece.
    pub fn check_letters(&self) -> Result<(), VariantError> {
        let lost = self.promotions().find(|&piece| self.letter(Piece::Officer(piece)).is_none());
        lost.map_or(Ok(()), |piece| Err(VariantError::NoLetter(piece)))
    }

    /// The same, where pawns promote to these pieces.
    ///
    /// # Errors
    /// There are none, or a movement is no piece.
    pub fn with_promotions(
        self,
        pieces: impl IntoIterator<Item = Movement>,
    ) -> Result<Self, VariantError> {
        match pieces
            .into_iter()
            .try_fold(Promotions(0), |set, piece| Ok(set.with(valid(piece)?)))?
        {
            Promotions(0) => Err(VariantError::NoPromotions),
            promotions => Ok(Self { promotions, is_named: true, ..self }),
        }
    }

    /// The same, where pawns promote to the pieces with these letters, such as `QRBN`. Commas and spaces
    /// are passed over.
    ///
    /// # Errors
    /// There are none, or one is not an officer's.
    pub fn with_promotion_letters(self, letters: &str) -> Result<Self, VariantError> {
        let officer = |letter| match self.piece(letter) {
            Some(Piece::Officer(piece)) => Some(piece),
            _ => None,
        };
        match letters
            .chars()
            .find(|&letter| !matches!(letter, ',' | ' ') && officer(letter).is_none())
        {
            Some(letter) => Err(VariantError::BadPromotion(letter)),
            None => self.with_promotions(letters.chars().filter_map(officer)),
        }
    }

    /// The same, where a letter, in either case, is read as this piece and written for it. The piece
    /// that had the letter loses it.
    ///
    /// # Errors
    /// The letter is not from A to Z, or is K or P; or the movement is no piece.
    pub fn with_letter(mut self, letter: char, piece: Movement) -> Result<Self, VariantError> {
        let capital = letter.to_ascii_uppercase();
        if !capital.is_ascii_uppercase() || matches!(capital, 'K' | 'P') {
            return Err(VariantError::BadLetter(letter));
        }
        let previous = self.piece(capital);
        self.assign(capital as u8, Piece::Officer(valid(piece)?));
        if let Some(loser @ Piece::Officer(movement)) = previous
            && self.letters[usize::from(movement.bits())] == capital as u8
            && movement != piece
        {
            let other = (b'A'..=b'Z').find(|&other| self.piece(other.into()) == Some(loser));
            self.letters[usize::from(movement.bits())] = other.unwrap_or(0);
        }
        Ok(self)
    }

    /// The same, where `KQkq` in a FEN mean the outermost rooks, wherever the king stands, and a
    /// king castles by taking its rook. Rights that are written as files always mean that.
    #[must_use]
    pub const fn with_chess960(self, chess960: bool) -> Self {
        Self { chess960, ..self }
    }

    /// The same, where text is read by the conventions of chess problems. In a FEN with no castling field,
    /// a king and a rook at home may castle. A stipulation such as `h#2`, which is no direct mate, is refused.
    #[must_use]
    pub const fn for_problems(self) -> Self {
        Self { is_for_problems: true, ..self }
    }

    /// Refuses a pawn among fairy pieces, unless the promotions are named. An orthodox variant refuses them
    /// with no pawn too.
    pub(crate) fn check_promotions(
        &self,
        mut pieces: impl Iterator<Item = Piece> + Clone,
    ) -> Result<(), BoardError> {
        let fairy = pieces.clone().find_map(|piece| match piece {
            Piece::Officer(piece) if !Self::CHESS.promotions.contains(piece) => Some(piece),
            _ => None,
        });
        match fairy {
            Some(fairy) if self.is_orthodox => Err(BoardError::FairyPiece(fairy)),
            Some(fairy) if !self.is_named && pieces.any(|piece| piece == Piece::Pawn) => {
                Err(BoardError::UnnamedPromotions(fairy))
            }
            _ => Ok(()),
        }
    }

    /// The pieces that a pawn may promote to, the strongest first.
    pub fn promotions(&self) -> impl Iterator<Item = Movement> + Clone + use<> {
        self.promotions.iter()
    }

    /// The piece that a letter stands for, in either case.
    pub fn piece(&self, letter: char) -> Option<Piece> {
        Some(self.men.get(letter as usize)?.get()?.1)
    }

    /// A piece's capital letter. One that has none is written as `X`, which is not read back.
    pub fn letter(&self, piece: Piece) -> Option<char> {
        match piece {
            Piece::Officer(movement) => {
                Some(*self.letters.get(usize::from(movement.bits())).filter(|&&c| c != 0)? as char)
            }
            _ => Some(piece.letter()),
        }
    }

    /// The letter that a piece is written with.
    pub(crate) fn capital(&self, piece: Piece) -> char {
        // Where `X` stands for another piece, it would be read back as that one.
        self.letter(piece).unwrap_or(if self.piece('X').is_some() { '?' } else { 'X' })
    }

    /// A man's letter in a FEN.
    pub(crate) fn symbol(&self, side: Side, piece: Piece) -> char {
        match side {
            Side::White => self.capital(piece),
            Side::Black => self.capital(piece).to_ascii_lowercase(),
        }
    }
}

fn valid(piece: Movement) -> Result<Movement, VariantError> {
    piece.validated().or(Err(VariantError::NotAPiece(piece)))
}

/// Two variants are equal if they give the same game in the same letters, whatever texts they refuse.
impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        let game = |v: &Self| (v.queen, v.promotions, v.chess960, v.letters);
        game(self) == game(other) && self.men == other.men
    }
}

impl Default for Variant {
    fn default() -> Self {
        Self::CHESS
    }
}

impl FromStr for Variant {
    type Err = VariantError;

    fn from_str(text: &str) -> Result<Self, VariantError> {
        [("chess", Self::CHESS), ("amazon", Self::AMAZON), ("almost", Self::ALMOST)]
            .into_iter()
            .find_map(|(name, variant)| name.eq_ignore_ascii_case(text).then_some(variant))
            .ok_or_else(|| VariantError::UnknownName(text.into()))
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Variant(")?;
        for piece in self.promotions() {
            write!(f, "{}", self.capital(Piece::Officer(piece)))?;
        }
        f.write_str(if self.chess960 { ", Chess960)" } else { ")" })
    }
}

/// A set of pieces, with a bit for each. The stronger the piece, the lower its bit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Promotions(pub(crate) u16);

static_assertions::const_assert!(1 << Movement::BASIC.len() == u16::BITS);

impl Promotions {
    pub(crate) const fn with(self, piece: Movement) -> Self {
        Self(self.0 | 0x8000 >> piece.strength())
    }

    #[inline]
    pub(crate) const fn contains(self, piece: Movement) -> bool {
        self.with(piece).0 == self.0
    }

    #[inline]
    pub(crate) fn iter(self) -> impl Iterator<Item = Movement> + Clone {
        /// By bit: the piece, as `strength` reverses the four bits of a movement.
        const PIECES: [u8; 16] = [15, 7, 11, 3, 13, 5, 9, 1, 14, 6, 10, 2, 12, 4, 8, 0];
        let rest = |bits: &u16| Some(bits & (bits - 1)).filter(|&bits| bits != 0);
        core::iter::successors(Some(self.0).filter(|&bits| bits != 0), rest)
            .map(|bits| Movement::from_bits_retain(PIECES[bits.trailing_zeros() as usize % 16]))
    }
}

/// Why a variant was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VariantError {
    /// No variant has this name.
    UnknownName(Excerpt),
    /// This character cannot be given to a piece.
    BadLetter(char),
    /// The movement is empty or has unknown bits.
    NotAPiece(Movement),
    /// The set of promotions is empty.
    NoPromotions,
    /// No pawn can promote to the piece with this letter, if there is one.
    BadPromotion(char),
    /// This text was given for a letter, and is not just one.
    NotALetter(Excerpt),
    /// A letter was given to a piece whose name is not known.
    UnknownPiece(MovementError),
    /// Pawns promote to this piece, and it has no letter.
    NoLetter(Movement),
}

impl fmt::Display for VariantError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::UnknownName(text) => {
                write!(f, "{text} is not a variant: use chess, amazon or almost")
            }
            Self::BadLetter(letter) => {
                write!(f, "{letter:?} cannot be given to a piece: use A to Z, except K and P")
            }
            Self::NotAPiece(movement) => crate::types::Error::NotAPiece(movement).fmt(f),
            Self::BadPromotion(letter) => {
                write!(f, "a pawn cannot promote to {letter:?}: use letters such as QRBN")
            }
            Self::NotALetter(text) => write!(f, "{text} is not one letter"),
            Self::UnknownPiece(error) => error.fmt(f),
            Self::NoLetter(piece) => {
                write!(
                    f,
                    "pawns promote to the {}, which has lost its letter: give it one",
                    Piece::Officer(piece)
                )
            }
            Self::NoPromotions => f.write_str("pawns have nothing to promote to: name a piece"),
        }
    }
}

impl core::error::Error for VariantError {
    fn source(&self) -> Option<&(dyn core::error::Error + 'static)> {
        if let Self::UnknownPiece(error) = self { Some(error) } else { None }
    }
}
