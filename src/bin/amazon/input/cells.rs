//! Splits a line into cells.

/// What separates the cells of a row, besides spaces.
pub const DELIMITERS: [char; 4] = ['\t', ';', ',', '|'];

/// What people put around a value.
fn is_wrapping(c: char) -> bool {
    c.is_whitespace()
        || matches!(
            c,
            '"' | '\''
                | '('
                | ')'
                | '['
                | ']'
                | '{'
                | '}'
                | '“'
                | '”'
                | '‘'
                | '’'
                | '`'
                | '\u{feff}'
                | '\u{200b}'
        )
}

fn is_punctuation(c: char) -> bool {
    !c.is_ascii_alphanumeric() && (is_wrapping(c) || DELIMITERS.contains(&c))
}

/// The words of a line, whatever separates or wraps them.
pub fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_punctuation).filter(|word| !word.is_empty())
}

/// The text from the start of `word`, which is a part of `line`, to the end of its cell.
pub fn rest_of_cell<'a>(line: &'a str, word: &'a str) -> &'a str {
    let rest = &line[word.as_ptr().addr() - line.as_ptr().addr()..];
    let ends_cell = |c: char| is_punctuation(c) && (c == '\t' || !c.is_whitespace());
    rest[..rest.find(ends_cell).unwrap_or(rest.len())].trim_end()
}

/// The cells of a line, without their wrapping. A quoted cell may hold the delimiter.
pub fn cells(line: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let mut quoting = Quoting::new(delimiter);
    line.split(move |c| quoting.ends_cell(c))
        .map(|cell| cell.trim_matches(is_punctuation))
        .filter(move |cell| delimiter != ' ' || !cell.is_empty())
}

/// Follows CSV's quotes through a row.
pub struct Quoting {
    delimiter: char,
    state: State,
    /// Whether text has followed a closing quote, which shows that the opening one was a stray.
    pub stray: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Start,
    Plain,
    Quoted,
    Closed,
}

impl Quoting {
    pub fn new(delimiter: char) -> Self {
        Self { delimiter, state: State::Start, stray: false }
    }

    pub fn after(text: &str, delimiter: char) -> Self {
        let mut quoting = Self::new(delimiter);
        text.chars().for_each(|c| _ = quoting.ends_cell(c));
        quoting
    }

    pub fn is_open(&self) -> bool {
        self.state == State::Quoted
    }

    fn ends_cell(&mut self, c: char) -> bool {
        let ends = c == self.delimiter && !self.is_open();
        self.state = match (self.state, c) {
            _ if ends => State::Start,
            (State::Start | State::Closed, '"') => State::Quoted,
            (State::Quoted, '"') => State::Closed,
            (state, ' ') | (state @ State::Quoted, _) => state,
            (state, _) => {
                self.stray |= state == State::Closed;
                State::Plain
            }
        };
        ends
    }
}
