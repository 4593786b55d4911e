//! Bits of text that several subcommands print.

use amazon_chess::Side;

pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// One word for a shell, whatever it holds.
pub fn shell_word(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

pub fn title(side: Side) -> &'static str {
    if side == Side::White { "White" } else { "Black" }
}
