//! Diagrams for the terminal.

use super::{
    content::{Cell, Diagram, Figure},
    mark::Mark,
};
use alloc::{
    format,
    string::{String, ToString},
};
use core::fmt;

impl Diagram {
    /// The text with ANSI colours.
    pub fn ansi(&self) -> String {
        self.text(true)
    }

    fn text(&self, colored: bool) -> String {
        let mut legend = self
            .legend
            .iter()
            .map(|(cell, label)| format!("  {} {label}", cell_text(*cell, colored)));
        let mut text = String::new();
        for (rank, cells) in self.cells.chunks(8).enumerate().rev() {
            let row: String = cells.iter().map(|&cell| cell_text(cell, colored)).collect();
            text += &format!("{}{row}{}\n", rank + 1, legend.next().unwrap_or_default());
        }
        text += "   a  b  c  d  e  f  g  h";
        text += &legend.next().unwrap_or_default();
        text.extend(legend.map(|entry| format!("\n{:25}{entry}", "")));
        text
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(false))
    }
}

/// Three columns: the figure and then the mark, against the right edge.
fn cell_text(cell: Cell, colored: bool) -> String {
    let figure = cell.figure.map(|figure| match figure {
        Figure::Man(.., letter) => letter,
        Figure::Blocker => '@',
    });
    let mark = cell.mark.map(|mark| match mark {
        Mark::Cross => "×".into(),
        Mark::Plus => "+".into(),
        Mark::Square => "□".into(),
        Mark::Circle => "○".into(),
        Mark::Equals => "=".into(),
        Mark::Number(number) => number.to_string(),
    });
    let signs: String = figure.into_iter().chain(mark.unwrap_or_default().chars()).collect();
    match cell.mark {
        _ if signs.is_empty() => "  ·".into(),
        _ if !colored => format!("{signs:>3}"),
        Some(mark) => format!("\x1b[1;38;5;{}m{signs:>3}\x1b[0m", mark.color().1),
        None => format!("\x1b[1m{signs:>3}\x1b[0m"),
    }
}
