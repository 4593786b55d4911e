//! The options that say what a FEN leaves unsaid.

use crate::console::note;
use amazon_chess::{
    Board, Doubt, Movement, MovementError, Piece, Setup, Variant, tablebase::Ending,
};
use anyhow::{Result, bail, ensure};

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Rules")]
pub struct Args {
    /// chess, amazon or almost: what stands for the queen, and so the promotions [default: chess]
    #[arg(long, value_name = "NAME")]
    variant: Option<Variant>,
    /// The pieces that a pawn may become, such as QRBN
    #[arg(long, value_name = "LETTERS")]
    promotions: Option<String>,
    /// Give a letter to a piece, as in A=archbishop or D=rook+king; may be repeated
    #[arg(long, value_name = "LETTER=PIECE", value_parser = letter)]
    letter: Vec<(char, Movement)>,
    /// Read KQkq as the outermost rooks, and castle as in Chess960
    #[arg(long)]
    chess960: bool,
}

fn letter(text: &str) -> Result<(char, Movement), String> {
    let parts =
        text.split_once('=').and_then(|(letter, piece)| Some((letter.trim().parse().ok()?, piece)));
    let (letter, piece) = parts.ok_or("write a letter, = and a piece, as in A=archbishop")?;
    Ok((letter, piece.parse().map_err(|error: MovementError| error.to_string())?))
}

impl Args {
    pub fn variant(&self) -> Result<Variant> {
        let start = self.variant.unwrap_or_default().with_chess960(self.chess960);
        let variant = self
            .letter
            .iter()
            .try_fold(start, |variant, &(letter, piece)| variant.with_letter(letter, piece))?;
        let Some(letters) = &self.promotions else { return Ok(variant) };
        Ok(variant.with_promotion_letters(&letters.replace([',', ' '], ""))?)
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
        ["amazon", "almost"].into_iter().find(|name| name.parse().ok() == self.variant)
    }

    /// The board of a FEN given as its words, or with none the variant's start.
    pub fn board(&self, words: Option<&[String]>) -> Result<(Board, Variant)> {
        let variant = self.variant()?;
        let Some(fen) = words.map(|words| words.join(" ")) else {
            check_letters(&variant)?;
            return Ok((Board::start(&variant), variant));
        };
        let board = Board::new(Setup::from_line(&fen, &variant)?, &variant)?;
        self.check(&fen, &board, &variant)?;
        Ok((board, variant))
    }

    /// Reads the name of an ending that has a table.
    pub fn ending(&self, name: &str) -> Result<Ending> {
        let variant = self.variant()?;
        let ending = Ending::parse(name, &variant)?;
        ensure!(ending.count() > 2, "each side has only a king, which is a draw and has no table");
        self.check_promotions(ending.men().map(|(_, piece)| piece), &variant).map(|()| ending)
    }

    /// The options that give these letters and promotions again.
    pub fn options(&self, variant: &Variant) -> String {
        let mut options = String::new();
        for (letter, piece) in &self.letter {
            let parts = Vec::from_iter(piece.iter_names().map(|(name, _)| name.to_lowercase()));
            options += &format!(" --letter {letter}={}", parts.join("+"));
        }
        if self.variant.is_some() || self.promotions.is_some() {
            options += " --promotions ";
            options.extend(
                variant.promotions().filter_map(|piece| variant.letter(Piece::Officer(piece))),
            );
        }
        options
    }

    /// Refuses a position whose promotions are in doubt, and warns if its castling is.
    pub fn check(&self, fen: &str, setup: &Setup, variant: &Variant) -> Result<()> {
        self.check_promotions(setup.all_pieces(), variant)?;
        if let Some(doubt) = Doubt::about_castling(fen, variant) {
            note(format_args!("warning: {doubt}: give --chess960 to keep it"));
        }
        Ok(())
    }

    fn check_promotions(
        &self,
        mut pieces: impl Iterator<Item = Piece> + Clone,
        variant: &Variant,
    ) -> Result<()> {
        let doubt = Doubt::about_promotions(pieces.clone());
        if let (Some(doubt), None, None) = (doubt, self.variant, &self.promotions) {
            bail!("{doubt}: give --variant, such as amazon, or --promotions, such as QRBN");
        }
        if pieces.any(|piece| piece == Piece::Pawn) { check_letters(variant) } else { Ok(()) }
    }
}

fn check_letters(variant: &Variant) -> Result<()> {
    for piece in variant.promotions().map(Piece::Officer) {
        ensure!(
            variant.letter(piece).is_some(),
            "pawns promote to the {piece}, which has lost its letter: give it one with --letter"
        );
    }
    Ok(())
}
