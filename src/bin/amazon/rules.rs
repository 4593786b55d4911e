//! The options that say what a FEN leaves unsaid.

use amazon_chess::{
    Board, BoardError, FenError, Piece, Setup, Variant,
    tablebase::{Ending, TablebaseError},
    text::Fen,
};
use anyhow::{Result, anyhow, ensure};

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Rules")]
pub struct Args {
    /// chess, amazon or almost: what stands for the queen, and so the promotions [default: chess]
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    /// The pieces that a pawn may become, such as QRBN
    #[arg(long, value_name = "LETTERS")]
    promotions: Option<String>,
    /// Give a letter to a piece, as in A=archbishop or D=rook+king; may be repeated
    #[arg(long, value_name = "LETTER=PIECE", value_parser = letter)]
    letter: Vec<(String, String)>,
    /// Read KQkq as the outermost rooks, and castle as in Chess960
    #[arg(long)]
    chess960: bool,
}

fn letter(text: &str) -> Result<(String, String), &'static str> {
    let (letter, piece) =
        text.split_once('=').ok_or("write a letter, = and a piece, as in A=archbishop")?;
    Ok((letter.into(), piece.into()))
}

impl Args {
    pub fn variant(&self) -> Result<Variant> {
        let letters = self.letter.iter().map(|(letter, piece)| (&**letter, &**piece));
        Ok(Variant::from_options(
            self.variant.as_deref(),
            letters,
            self.promotions.as_deref(),
            self.chess960,
        )?)
    }

    pub fn is_given(&self) -> bool {
        self.variant.is_some()
            || self.promotions.is_some()
            || !self.letter.is_empty()
            || self.chess960
    }

    pub fn is_chess960(&self) -> bool {
        self.chess960
    }

    /// The name of the variant, unless it is chess.
    pub fn variant_name(&self) -> Option<&'static str> {
        let given = self.variant.as_deref()?;
        ["amazon", "almost"].into_iter().find(|name| name.eq_ignore_ascii_case(given))
    }

    /// The board of a FEN given as its words, or with none the variant's start.
    pub fn board(&self, words: Option<&[String]>) -> Result<(Board, Variant)> {
        let variant = self.variant()?;
        let Some(fen) = words.map(|words| words.join(" ")) else {
            check_letters(&variant)?;
            return Ok((Board::start(&variant), variant));
        };
        Ok((board(read(&fen, &variant)?.setup, &variant)?, variant))
    }

    /// Reads the name of an ending that has a table.
    pub fn ending(&self, name: &str) -> Result<Ending> {
        let variant = self.variant()?;
        let ending = Ending::parse(name, &variant).map_err(|error| match error {
            TablebaseError::Impossible(error) => explained(error),
            other => other.into(),
        })?;
        ensure!(ending.count() > 2, "each side has only a king, which is a draw and has no table");
        if ending.promotions().next().is_some() {
            check_letters(&variant)?;
        }
        Ok(ending)
    }

    /// The options that give these letters and promotions again.
    pub fn options(&self, variant: &Variant) -> String {
        let mut options = String::new();
        for (letter, piece) in &self.letter {
            options += " --letter ";
            options.extend(format!("{letter}={piece}").split_whitespace());
        }
        if self.variant.is_some() || self.promotions.is_some() {
            options += " --promotions ";
            options.extend(
                variant.promotions().filter_map(|piece| variant.letter(Piece::Officer(piece))),
            );
        }
        options
    }
}

pub fn read<'a>(text: &'a str, variant: &Variant) -> Result<Fen<'a>> {
    Fen::read(text, variant).map_err(explained)
}

/// Checks a position whose moves are to be written.
pub fn board(setup: Setup, variant: &Variant) -> Result<Board> {
    if !setup.pieces_of_both(Piece::Pawn).is_empty() {
        check_letters(variant)?;
    }
    Board::new(setup, variant).map_err(explained)
}

/// The options that would let a position be read, as the end of its error.
pub fn remedy(error: &FenError) -> &'static str {
    match error {
        FenError::UnknownLetter('S' | 's') => " (give --letter S=knight)",
        FenError::Impossible(BoardError::UnnamedChess960(_)) => " (give --chess960)",
        FenError::Impossible(BoardError::UnnamedPromotions(_)) => {
            " (give --variant, such as amazon, or --promotions, such as QRBN)"
        }
        _ => "",
    }
}

pub fn explained(error: impl Into<FenError>) -> anyhow::Error {
    let error = error.into();
    anyhow!("{error}{}", remedy(&error))
}

fn check_letters(variant: &Variant) -> Result<()> {
    variant.check_letters().map_err(|error| anyhow!("{error} with --letter"))
}
