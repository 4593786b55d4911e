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
        // A number as wide as -14 needs a fourth column to stay apart from its neighbour.
        let width =
            self.cells.iter().map(|&cell| signs(cell).chars().count() + 1).fold(3, usize::max);
        let draw = |cell| cell_text(cell, width, colored);
        let mut legend =
            self.legend.iter().map(|(cell, label)| format!("  {} {label}", draw(*cell)));
        let mut text = String::new();
        for (rank, cells) in self.cells.chunks(8).enumerate().rev() {
            let row: String = cells.iter().map(|&cell| draw(cell)).collect();
            text += &format!("{}{row}{}\n", rank + 1, legend.next().unwrap_or_default());
        }
        text += " ";
        text.extend(('a'..='h').map(|file| format!("{file:>width$}")));
        text += &legend.next().unwrap_or_default();
        text.extend(legend.map(|entry| format!("\n{:1$}{entry}", "", 1 + 8 * width)));
        text
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(false))
    }
}

/// The figure and then the mark.
fn signs(cell: Cell) -> String {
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
    figure.into_iter().chain(mark.unwrap_or_default().chars()).collect()
}

/// A cell's signs, against its right edge.
fn cell_text(cell: Cell, width: usize, colored: bool) -> String {
    let signs = signs(cell);
    match cell.mark {
        _ if signs.is_empty() => format!("{:>width$}", '·'),
        _ if !colored => format!("{signs:>width$}"),
        Some(mark) => format!("\x1b[1;38;5;{}m{signs:>width$}\x1b[0m", mark.color().1),
        None => format!("\x1b[1m{signs:>width$}\x1b[0m"),
    }
}
