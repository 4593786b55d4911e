//! Diagrams as standalone SVG. All of their text is the crate's own, so none needs escaping.

use super::{
    content::{Cell, Diagram, Figure},
    mark::Mark,
    pieces,
};
use crate::types::{Piece, Side, Square, Status};
use alloc::{format, string::String};

const CELL: usize = 48;
const MARGIN: usize = 28;
const BOARD: usize = 8 * CELL;
const LEGEND_WIDTH: usize = 220;
const LEGEND_ROW: usize = 34;

impl Diagram {
    /// A standalone SVG image, which needs no chess font.
    pub fn svg(&self) -> String {
        let width = 2 * MARGIN + BOARD + LEGEND_WIDTH;
        let height = 2 * MARGIN + BOARD.max(self.legend.len() * LEGEND_ROW);
        let mut svg = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"
 viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="15" role="img">
<title>{}</title>
<rect width="{width}" height="{height}" fill="#fff"/>
"##,
            self.title
        );

        for (square, cell) in Square::ALL.into_iter().zip(self.cells) {
            let x = MARGIN + CELL * usize::from(square.file());
            let y = MARGIN + CELL * usize::from(7 - square.rank());
            let fill = if square.color().is_white() { "#f7f1e3" } else { "#d9cdb4" };
            svg += &format!(
                r#"<g transform="translate({x} {y})"><rect width="{CELL}" height="{CELL}" fill="{fill}"/>"#
            );
            svg += &draw(cell);
            svg += "</g>\n";
        }
        for (i, file) in ('a'..='h').enumerate() {
            let middle = MARGIN + CELL * i + CELL / 2;
            svg += &label(middle, MARGIN + BOARD + 19, "middle", file);
            svg += &label(MARGIN / 2, middle + 5, "middle", 8 - i);
        }
        for (i, (cell, text)) in self.legend.iter().enumerate() {
            let (x, y) = (MARGIN + BOARD + 14, MARGIN + LEGEND_ROW * i);
            svg += &format!(r#"<g transform="translate({x} {y}) scale(.7)">{}</g>"#, draw(*cell));
            svg += &label(x + 40, y + 22, "start", text);
        }
        svg + "</svg>"
    }
}

/// A man as diagrams draw it, as an SVG image of one square.
pub fn piece_svg(side: Side, piece: Piece) -> String {
    alone(&pieces::draw(Figure::Man(side, piece, piece.letter())))
}

/// The sign of a status, as an SVG image of one square.
pub fn status_svg(status: Status) -> String {
    alone(&draw_mark(Mark::of(status)))
}

fn alone(shapes: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {CELL} {CELL}">{shapes}</svg>"#)
}

fn label(x: usize, y: usize, anchor: &str, text: impl core::fmt::Display) -> String {
    format!("<text x=\"{x}\" y=\"{y}\" text-anchor=\"{anchor}\" fill=\"#222\">{text}</text>\n")
}

/// A mark that shares its square with a figure shrinks into the corner.
fn draw(cell: Cell) -> String {
    match (cell.figure.map(pieces::draw), cell.mark.map(draw_mark)) {
        (Some(figure), Some(mark)) => {
            format!(r#"{figure}<g transform="translate(24 -4) scale(.6)">{mark}</g>"#)
        }
        (figure, mark) => figure.or(mark).unwrap_or_default(),
    }
}

fn draw_mark(mark: Mark) -> String {
    let color = mark.color().0;
    let path = match mark {
        Mark::Cross => "M15 15l18 18M33 15L15 33",
        Mark::Plus => "M24 13v22M13 24h22",
        Mark::Square => "M15 15h18v18H15z",
        Mark::Circle => "M15 24a9 9 0 1 0 18 0 9 9 0 1 0-18 0z",
        Mark::Equals => "M15 20h18M15 28h18",
        Mark::Number(number) => {
            return format!(
                r#"<text x="24" y="32" text-anchor="middle" font-size="22" font-weight="bold" fill="{color}">{number}</text>"#
            );
        }
    };
    format!(
        r#"<path d="{path}" fill="none" stroke="{color}" stroke-width="4" stroke-linecap="round"/>"#
    )
}
