//! Tells a direct mate from the other kinds of problem.

use crate::board::{FenError, Variant};

impl Variant {
    /// Refuses a text that stipulates something else than a direct mate, such as `h#2`, `s#3`, `=2` or
    /// `helpmate in 2`. Any text passes unless the variant is [for problems](Self::for_problems).
    ///
    /// # Errors
    /// The text has such a stipulation.
    #[inline]
    pub fn check_stipulation(&self, text: &str) -> Result<(), FenError> {
        match self.is_for_problems.then(|| other_stipulation(text)).flatten() {
            Some(word) => Err(FenError::NotDirectMate(word.into())),
            None => Ok(()),
        }
    }
}

fn other_stipulation(text: &str) -> Option<&str> {
    let words = text.split(|c: char| c.is_whitespace() || ",;:|\"'()[]{}".contains(c));
    let words = words.filter(|word| !word.is_empty());
    let pairs = words.clone().zip(words.skip(1).chain([""]));
    pairs.filter(|&(word, next)| is_other(word, next)).map(|(word, _)| word).next()
}

fn is_other(word: &str, next: &str) -> bool {
    let is_any =
        |text: &str, names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(text));
    let is_length = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    if is_any(word, &["helpmate", "selfmate", "reflexmate", "helpstalemate", "helpselfmate"]) {
        return matches!(next, "" | "in") || is_length(next);
    }
    let Some(at) = word.find(['#', '=']) else { return false };
    let (kind, aim) = word.split_at(at);
    let length = aim.trim_start_matches(['#', '=']);
    let has_length = is_length(length) || length.is_empty() && !kind.is_empty() && is_length(next);
    let is_other_kind = is_any(kind, &["h", "s", "r", "hs", "hr", "ser", "sh", "sd", "ss"])
        || kind.split_once('-').is_some_and(|(start, _)| is_any(start, &["ser", "pser", "semi"]));
    has_length && (is_other_kind || kind.is_empty() && aim.starts_with('='))
}
