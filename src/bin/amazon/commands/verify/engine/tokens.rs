//! Splits an engine's line into moves, numbers and other words, whatever stands between them.

#[derive(Clone, PartialEq, Eq)]
pub enum Word {
    /// In UCI, though it may have been written as `Ng1-f3` or `e7xd8=Q`.
    Move(String),
    Number(u64),
    /// Any other word with a digit, such as a time.
    Figure,
    /// In lower case.
    Label(String),
}

impl Word {
    /// The word without its value, which is what stays the same from line to line.
    pub fn kind(&self) -> Self {
        match self {
            Self::Move(_) => Self::Move(String::new()),
            Self::Number(_) => Self::Figure,
            other => other.clone(),
        }
    }

    pub fn number(&self) -> Option<u64> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }

    pub fn is(&self, label: &str) -> bool {
        matches!(self, Self::Label(own) if own == label)
    }
}

/// The `info string` that may stand before them is left out.
pub fn words(line: &str) -> Vec<Word> {
    let (mut rest, mut words) =
        (line.trim_start().trim_start_matches("info string").as_bytes(), Vec::new());
    while let Some(start) = rest.iter().position(u8::is_ascii_alphanumeric) {
        let text = &rest[start..];
        let (word, after) = [a_move(text), number(text)]
            .into_iter()
            .flatten()
            .find(|(_, after)| !goes_on(after))
            .unwrap_or_else(|| other(text));
        words.push(word);
        rest = after;
    }
    words
}

/// Whether this text continues the word before it. A FEN, a decimal and `nodes/s` are each one word.
fn goes_on(text: &[u8]) -> bool {
    matches!(text, [b'/', ..] | [b'.', b'0'..=b'9', ..])
        || text.first().is_some_and(u8::is_ascii_alphanumeric)
}

fn a_move(text: &[u8]) -> Option<(Word, &[u8])> {
    let mut uci = Vec::new();
    let mut rest = match text {
        [b'A'..=b'Z', b'a'..=b'h', ..] => &text[1..],
        _ => text,
    };
    for _ in 0..2 {
        // A square that is off the board is kept, to be reported.
        rest = match rest {
            [b'-' | b'x', file, rank, after @ ..] | [file, rank, after @ ..]
                if file.is_ascii_alphabetic() && rank.is_ascii_digit() =>
            {
                uci.extend([*file, *rank]);
                after
            }
            _ => return None,
        };
    }
    if let [b'=', piece, after @ ..] | [piece, after @ ..] = rest
        && piece.is_ascii_alphabetic()
    {
        uci.push(*piece);
        rest = after;
    }
    Some((Word::Move(String::from_utf8_lossy(&uci).to_lowercase()), rest))
}

/// Its digits may be in groups, as in `8,902`.
fn number(mut text: &[u8]) -> Option<(Word, &[u8])> {
    let (digits, mut all) =
        (|text: &[u8]| text.iter().take_while(|it| it.is_ascii_digit()).count(), Vec::new());
    loop {
        let (group, rest) = text.split_at(digits(text));
        all.extend(group);
        match rest {
            [b',' | b'_' | b'\'', next @ ..] if digits(next) == 3 => text = next,
            _ => return Some((Word::Number(str::from_utf8(&all).ok()?.parse().ok()?), rest)),
        }
    }
}

fn other(text: &[u8]) -> (Word, &[u8]) {
    let (word, rest) =
        text.split_at((1..).find(|&end| !goes_on(&text[end..])).unwrap_or(text.len()));
    match word.iter().any(u8::is_ascii_digit) {
        true => (Word::Figure, rest),
        false => (Word::Label(String::from_utf8_lossy(word).to_lowercase()), rest),
    }
}
