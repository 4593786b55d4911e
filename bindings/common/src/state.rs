//! A position with its rules, and the moves that led to it.

use crate::Result;
use amazon_chess::{
    Board, BoardError, Doubt, Excerpt, Move, Setup, Side, Square, Variant, diagram::Diagram,
};

/// A variant, as the options that name it.
#[derive(Clone, Default)]
pub struct Rules {
    pub variant: Option<String>,
    pub promotions: Option<String>,
    pub letters: Vec<(String, String)>,
    pub chess960: bool,
}

impl Rules {
    fn variant(&self) -> Result<Variant> {
        let mut variant = self.variant.as_deref().map_or(Ok(Variant::CHESS), str::parse)?;
        for (letter, piece) in &self.letters {
            let refusal = |_| format!("{} is not one letter", Excerpt::from(letter.as_str()));
            variant = variant.with_letter(letter.parse().map_err(refusal)?, piece.parse()?)?;
        }
        if let Some(letters) = &self.promotions {
            variant = variant.with_promotion_letters(letters)?;
        }
        Ok(variant.with_chess960(self.chess960))
    }
}

/// A doubt, with what was assumed and how to say otherwise.
pub fn warning(doubt: Doubt) -> String {
    match doubt {
        Doubt::Castling(_) => format!("{doubt}: give the Board chess960 to keep it"),
        _ => format!(
            "{doubt}, so those of chess were assumed: give the Board a variant or promotions"
        ),
    }
}

#[derive(Clone)]
pub struct State {
    pub setup: Setup,
    pub variant: Variant,
    pub rules: Rules,
    /// Each move that was pushed, with the board that it was played on.
    pub history: Vec<(Board, Move)>,
}

impl State {
    /// Any FEN or line of EPD, legal or not, or with none the variant's start.
    pub fn read(fen: Option<&str>, rules: Rules) -> Result<Self> {
        let variant = rules.variant()?;
        let setup = match fen {
            Some(fen) => Setup::from_line(fen, &variant)?,
            None => Board::start(&variant).into(),
        };
        Ok(Self { setup, variant, rules, history: Vec::new() })
    }

    /// A warning for each guess that was made in reading it from this FEN.
    pub fn warnings(&self, fen: &str) -> impl Iterator<Item = String> {
        let is_told = self.rules.variant.is_some() || self.rules.promotions.is_some();
        let promotions = Doubt::about_promotions(self.setup.all_pieces()).filter(|_| !is_told);
        promotions.into_iter().chain(Doubt::about_castling(fen, &self.variant)).map(warning)
    }

    /// Refuses an illegal position. One king may be missing, as in the puzzle.
    pub fn checked(self) -> Result<Self> {
        let has_a_king = Side::ALL.into_iter().any(|side| self.setup.king(side).is_some());
        match self.board() {
            Ok(board) => Ok(Self { setup: board.into(), ..self }),
            Err(BoardError::NoKing(_)) if has_a_king => Ok(self),
            Err(error) => Err(error.into()),
        }
    }

    pub fn board(&self) -> std::result::Result<Board, BoardError> {
        Board::new(self.setup, &self.variant)
    }

    pub fn fen(&self) -> String {
        self.variant.fen(&self.setup).to_string()
    }

    pub fn diagram(&self) -> Diagram {
        Diagram::setup(&self.setup, &self.variant)
    }

    /// The moves that were pushed, in UCI.
    pub fn move_stack(&self) -> Vec<String> {
        self.history.iter().map(|&(_, mv)| self.uci(mv)).collect()
    }

    /// The letter of the man on a square, as in the FEN.
    pub fn letter_at(&self, square: Square) -> Option<char> {
        let (side, piece) = self.setup.man_at(square)?;
        let capital = self.variant.letter(piece).unwrap_or('X');
        Some(if side == Side::White { capital } else { capital.to_ascii_lowercase() })
    }

    pub fn parse_uci(&self, text: &str) -> Result<Move> {
        Ok(self.variant.parse_uci(&self.board()?, text)?)
    }

    pub fn parse_san(&self, text: &str) -> Result<Move> {
        Ok(self.variant.parse_san(&self.board()?, text)?)
    }

    pub fn uci(&self, mv: Move) -> String {
        self.variant.uci(mv).to_string()
    }

    pub fn san(&self, mv: Move) -> Result<String> {
        Ok(self.variant.san(&self.board()?, mv).to_string())
    }

    pub fn push(&mut self, mv: Move) -> Result<Move> {
        let board = self.board()?;
        self.setup = board.play(mv)?.into();
        self.history.push((board, mv));
        Ok(mv)
    }

    pub fn pop(&mut self) -> Result<Move> {
        let (board, mv) = self.history.pop().ok_or("there is no move to take back")?;
        self.setup = board.into();
        Ok(mv)
    }
}
