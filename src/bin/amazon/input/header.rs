//! Finds the columns that matter, by their names.

use amazon_chess::text::words::{is_punctuation, words};

/// For each role that a column can have, the names that it goes by, the best first.
pub type Roles = &'static [&'static [&'static str]];

#[derive(Clone)]
pub struct Header {
    /// By role.
    columns: Vec<Option<usize>>,
    /// By column, as they were written.
    pub titles: Vec<String>,
    /// Whether only spaces set the names apart.
    pub is_spaced: bool,
}

/// Words that a column's name may have besides its own, as in "White king's square".
const QUALIFIERS: [&str; 6] = ["white", "square", "position", "string", "pos", "sq"];

impl Header {
    pub fn new<'a>(cells: impl Iterator<Item = &'a str>, roles: Roles) -> Self {
        let titles = Vec::from_iter(cells.map(String::from));
        let names = Vec::from_iter(titles.iter().map(|title| name(title)));
        let find = |known: &&[&str]| {
            known.iter().find_map(|known| names.iter().position(|name| name == known))
        };
        Self { columns: roles.iter().map(find).collect(), titles, is_spaced: false }
    }

    /// The header of a line whose names are only spaced apart, and whether it reads as a sentence.
    pub fn spaced(line: &str, roles: Roles) -> (Self, bool) {
        let names = spaced_names(line.strip_prefix("# ").unwrap_or(line));
        let is_prose = names
            .iter()
            .any(|name| ["and", "or", "vs", "against", "with", "the"].contains(&&**name));
        (Self { is_spaced: true, ..Self::new(names.iter().map(String::as_str), roles) }, is_prose)
    }

    pub fn width(&self) -> usize {
        self.titles.len()
    }

    /// Whether any column has a role.
    pub fn has_roles(&self) -> bool {
        self.columns.iter().any(Option::is_some)
    }

    /// Whether two columns have one role under the very same name.
    pub fn repeats_a_name(&self) -> bool {
        let is_repeated = |&at: &usize| self.titles[at + 1..].contains(&self.titles[at]);
        self.columns.iter().flatten().any(is_repeated)
    }

    #[inline]
    pub fn column(&self, role: usize) -> Option<usize> {
        self.columns[role]
    }
}

/// The names in some words. "White king's square" is one, and so is "black king", which is another.
pub fn spaced_names(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace("'s ", " ").replace("black ", "black");
    // A name of several words may stand in quotes, but so may a whole line.
    let quoted = text.matches('"').count() > 2;
    let parts = text.split('"').enumerate().flat_map(|(i, part)| match quoted && i % 2 == 1 {
        true => vec![part.trim_matches(is_punctuation)],
        false => words(part).collect(),
    });
    parts.filter(|word| !QUALIFIERS.contains(word)).map(name).collect()
}

/// A column's name, bare and in lower case.
fn name(cell: &str) -> String {
    let letters: String = cell.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    let bare =
        QUALIFIERS.iter().fold(letters.clone(), |name, qualifier| name.replace(qualifier, ""));
    if bare.is_empty() { letters } else { bare }
}
