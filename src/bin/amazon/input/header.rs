//! Recognises a header, and finds the columns that matter.

use super::cells::{DELIMITERS, cells, words};

#[derive(Clone, Copy)]
pub struct Header {
    /// `None` where only the words of the line could be told apart.
    delimiter: Option<char>,
    pub columns: Columns,
    width: usize,
}

#[derive(Clone, Copy)]
pub enum Columns {
    Pair { king: usize, amazon: usize },
    Fen(usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    Header,
    /// As "Amazon and king" is, above rows of two squares.
    Title,
    /// As "amazon king notes" is, above such rows, where the two readings differ.
    Either,
}

/// Words that a column's name may have besides the piece's, as in "White king's square".
const QUALIFIERS: [&str; 6] = ["white", "square", "position", "string", "pos", "sq"];

impl Header {
    /// Reads a line that names a `king` and an `amazon` column, or a `fen` or `placement` one.
    /// If it has both kinds, `prefer_fen` decides.
    pub fn parse(line: &str, prefer_fen: bool) -> Option<Self> {
        let spaced = |cells: &mut dyn Iterator<Item = &str>| {
            cells.map(name).filter(|name| !name.is_empty()).collect()
        };
        let delimited = DELIMITERS.into_iter().filter(|&delimiter| line.contains(delimiter));
        let splits = delimited
            .map(|delimiter| (Some(delimiter), cells(line, delimiter).map(name).collect()));
        let uncommented = line.strip_prefix("# ").unwrap_or(line);
        let loose = [
            (Some(' '), spaced(&mut cells(uncommented, ' '))),
            (None, spaced(&mut words(uncommented))),
        ];

        splits.chain(loose).find_map(|(delimiter, names): (_, Vec<String>)| {
            let find = |known: &[&str]| {
                known.iter().find_map(|known| names.iter().position(|name| name == known))
            };
            let pair =
                find(&["king", "kings", "wk", "k"]).zip(find(&["amazon", "amazons", "wa", "a"]));
            let pair = pair.map(|(king, amazon)| Columns::Pair { king, amazon });
            let fen = find(&["fen", "fens", "epd", "placement"]).map(Columns::Fen);
            let columns = if prefer_fen { fen.or(pair) } else { pair.or(fen) }?;
            Some(Self { delimiter, columns, width: names.len() })
        })
    }

    /// The delimiter, unless the names are only spaced apart.
    pub fn csv_delimiter(&self) -> Option<char> {
        self.delimiter.filter(|&delimiter| delimiter != ' ')
    }

    /// Whether this can be no title, as it is delimited or has only the two names.
    pub fn is_certain(&self) -> bool {
        self.csv_delimiter().is_some() || self.width <= 2
    }

    /// What the line below shows this one to be, since a title may name the pieces too.
    pub fn fit(&self, row: &str) -> Fit {
        let words = words(row).count();
        match self.columns {
            _ if self.csv_delimiter().is_some() || words >= self.width => Fit::Header,
            Columns::Pair { king, amazon } if amazon < king && king < words => Fit::Either,
            _ => Fit::Title,
        }
    }

    /// One cell of a row. A row that was typed without the header's delimiter is read by its words.
    pub fn cell<'a>(&self, line: &'a str, column: usize) -> Option<&'a str> {
        match self.delimiter {
            Some(delimiter) if line.contains(delimiter) => cells(line, delimiter).nth(column),
            _ => words(line).nth(column),
        }
        .filter(|cell| !cell.is_empty())
    }
}

/// A column's name, bare and in lower case. It is empty only for a qualifier alone.
fn name(cell: &str) -> String {
    let letters: String = cell.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    if letters.is_empty() {
        return "unnamed".into();
    }
    QUALIFIERS.iter().fold(letters, |name, qualifier| name.replace(qualifier, ""))
}
