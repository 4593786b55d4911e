//! Tells from its start whether a file is JSON.

use amazon_chess::text::words::{looks_like_square, words};
use serde::de::IgnoredAny;

/// The start of a file, without any comments and Markdown fence before its data.
fn uncommented(mut head: &[u8]) -> &[u8] {
    loop {
        head = head.trim_ascii_start();
        match (head, memchr::memchr(b'\n', head)) {
            ([b'#', b' ', ..] | [b'`', b'`', b'`', ..], Some(end)) => head = &head[end..],
            _ => return head,
        }
    }
}

/// The start of a file, up to the end of its first line with a letter or a digit, if that is here.
fn first_lines(head: &[u8]) -> Option<&[u8]> {
    let start = head.iter().position(u8::is_ascii_alphanumeric)?;
    Some(&head[..start + memchr::memchr2(b'\n', b'\r', &head[start..])?])
}

/// Whether more of a file must be read to tell if it is JSON.
pub fn needs_more(head: &[u8]) -> bool {
    let head = uncommented(head);
    matches!(head, [] | [b'[' | b'{', ..]) && first_lines(head).is_none()
}

/// Whether a file that starts so is JSON, and then whether it has a row on each line.
///
/// A first line with one bare position in it is left to be read as text. That gives the same rows,
/// and also takes the lists of other languages, with their trailing commas and comments.
pub fn start_of(head: &[u8]) -> Option<bool> {
    let head = uncommented(head);
    let start = String::from_utf8_lossy(first_lines(head).unwrap_or(head));
    let start = start.trim();
    let halves: usize = words(start)
        .map(|word| if word.contains('/') { 2 } else { looks_like_square(word).into() })
        .sum();
    let has_key =
        start.split('"').skip(2).step_by(2).any(|between| between.trim_start().starts_with(':'));
    if !start.starts_with(['[', '{']) || !has_key && halves == 2 && !start.contains(r"\/") {
        return None;
    }
    match serde_json::from_str::<IgnoredAny>(start) {
        Ok(_) => Some(start.starts_with('{') && !start.contains('\n')),
        Err(error) => error.is_eof().then_some(false),
    }
}
