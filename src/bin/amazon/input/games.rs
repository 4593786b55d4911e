//! Reads a file of games, in which each position of each main line is a row.

use super::{
    loose_pair,
    record::{BadRow, Record, Run, Schema},
    sheet::MOST_HELD,
};
use crate::{output::records::Place, rules};
use amazon_chess::{
    Board,
    pgn::{PgnError, Problem, Reader},
    text::{Fen, loose},
};
use anyhow::{Result, bail};
use std::io::Read;

/// A position of a game.
pub struct InGame<'a> {
    pub place: Place,
    pub board: &'a Board,
    pub fen: &'a Fen<'a>,
}

/// Whether a file that starts so is PGN, or `None` if that takes more of it. `FEN` tags alone are read
/// as lines of text, since those take any position, legal or not.
pub fn starts_games(head: &[u8], is_whole: bool) -> Option<bool> {
    let text = String::from_utf8_lossy(head);
    let ended = if is_whole { text.len() } else { text.rfind(['\n', '\r']).unwrap_or(0) };
    let (mut fens, mut titles) = (0, 0);
    for line in text[..ended].split(['\n', '\r']).map(str::trim) {
        let tag = line.strip_prefix('[').and_then(|tag| tag.split_once(" \""));
        let tag =
            tag.filter(|(name, _)| name.starts_with(|first: char| first.is_ascii_alphabetic()));
        let has_fen = loose::find(&loose::unescape(line)).is_some();
        let moves = line.strip_prefix(|first: char| first.is_ascii_digit()).filter(|_| !has_fen);
        let has_result = [" *", " 1-0", " 0-1", " 1/2-1/2"].iter().any(|end| line.ends_with(end));
        match tag {
            Some((name, _))
                if !name.eq_ignore_ascii_case("FEN") && !name.contains(' ') && !has_fen =>
            {
                return Some(true);
            }
            Some((_, rest))
                if rest.contains("] 1.") || rest.contains("][") && !rest.contains("[FEN") =>
            {
                return Some(true);
            }
            Some(_) if has_fen => fens += 1,
            _ if line.is_empty() || line == "*" => {}
            _ if has_result
                && !has_fen
                && (fens > 0 || line.starts_with("1.") || line.starts_with('{')) =>
            {
                return Some(true);
            }
            _ if fens > 0 => return Some(moves.is_some() || line.starts_with('{') && !has_fen),
            _ if moves.is_some_and(|moves| moves.starts_with('.') && moves.contains(" 2.")) => {
                return Some(true);
            }
            _ if has_fen || loose_pair::find(line).is_some() || titles == MOST_HELD => {
                return Some(false);
            }
            _ => titles += 1,
        }
    }
    (is_whole || fens > 1).then_some(false)
}

pub fn ends_the_file(error: &PgnError) -> bool {
    matches!(error.problem(), Problem::Io(_) | Problem::NotText)
}

/// The options that would let a game be read, as the end of its error.
pub fn remedy(error: &PgnError) -> &'static str {
    if let Problem::BadFen(_, error) = error.problem() { rules::remedy(error) } else { "" }
}

pub fn read(text: impl Read, run: &mut Run<'_, impl Schema>) -> Result<()> {
    for record in Reader::new(text).with_variant(&run.schema.variant()) {
        match record {
            Ok(record) => {
                if let Err(BadRow(cause)) = run.offer_game(&record)? {
                    run.refuse(record.line(), format_args!("game {}: {cause}", record.number()));
                }
            }
            Err(error) => {
                match error.problem() {
                    _ if ends_the_file(&error) => bail!("{}", error.problem()),
                    // No game starts from it, but it may still be classified.
                    Problem::BadFen(fen, _)
                        if run.offer(Record::Text(fen))?.is_ok() && !error.has_moves() =>
                    {
                        continue;
                    }
                    _ => {}
                }
                run.refuse(
                    error.line(),
                    format_args!("game {}: {}{}", error.number(), error.problem(), remedy(&error)),
                );
            }
        }
        run.catch_up()?;
    }
    Ok(())
}
