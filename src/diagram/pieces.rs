//! The pieces as SVG paths in a box of 48 by 48, so that no chess font is needed.

use super::content::Figure;
use crate::types::{Movement, Piece, Side};
use alloc::{format, string::String, vec::Vec};

const BASE: &str = "M12 42v-3q0-2 2-2h20q2 0 2 2v3z";
const KING: &str =
    "M22.5 5h3v3.5h3.5v3h-3.5v6h-3v-6H19v-3h3.5zM15 37C5 24 14 14 24 20c10-6 19 4 9 17zM24 20v17";
const QUEEN: &str = "M15 37L8 15l8 10 1-14 5 13 2-16 2 16 5-13 1 14 8-10-7 22z";
const ROOK: &str = "M16 37l2-18-4-3V8h5v4h3V8h4v4h3V8h5v8l-4 3 2 18z";
const BISHOP: &str =
    "M18 37l2-6C11 26 17 16 24 10a2.5 2.5 0 1 1 .1 0C31 16 37 26 28 31l2 6zM24 18v8M20.5 22h7";
const KNIGHT: &str =
    "M15 37c0-6 7-9 8-15-3 2-5 2-7 5-3 2-7-1-6-4l7-11V7l4 3 3-4 1 4c9 2 11 14 9 27zM18.5 16h1.5";
const PAWN: &str = "M16 37q5-5 5-12h-3v-2.5h3a6 6 0 1 1 6 0h3V25h-3q0 7 5 12z";
const BLOCKER: &str = "M24 9l15 15-15 15L9 24z";

pub(super) fn draw(figure: Figure) -> String {
    let (fill, stroke) = match figure {
        Figure::Man(Side::White, ..) => ("#fff", "#111"),
        // A light outline keeps the parts of a black compound apart.
        Figure::Man(Side::Black, Piece::Officer(_), _) => ("#222", "#999"),
        Figure::Man(Side::Black, ..) => ("#222", "#000"),
        Figure::Blocker => ("#aaa", "#333"),
    };
    let shapes = match figure {
        Figure::Man(_, Piece::King, _) => standing(KING),
        Figure::Man(_, Piece::Pawn, _) => standing(PAWN),
        Figure::Man(_, Piece::Officer(movement), _) => officer(movement),
        Figure::Blocker => format!(r#"<path d="{BLOCKER}"/>"#),
    };
    format!(
        r#"<g fill="{fill}" stroke="{stroke}" stroke-width="1.5" stroke-linejoin="round">{shapes}</g>"#
    )
}

fn standing(body: &str) -> String {
    format!(r#"<path d="{body}"/><path d="{BASE}"/>"#)
}

/// A compound piece is drawn as its parts, smaller and overlapping.
fn officer(movement: Movement) -> String {
    let slider = match movement & Movement::QUEEN {
        Movement::QUEEN => Some(QUEEN),
        Movement::ROOK => Some(ROOK),
        Movement::BISHOP => Some(BISHOP),
        _ => None,
    };
    let others = [(Movement::KING, KING), (Movement::KNIGHT, KNIGHT)];
    let others =
        others.into_iter().filter_map(|(part, body)| movement.contains(part).then_some(body));
    let parts: Vec<_> = slider.into_iter().chain(others).collect();
    if let [only] = parts[..] {
        return standing(only);
    }
    let part = |(i, body): (usize, &&str)| {
        let left = (18 * i / (parts.len() - 1)) as i32 - 4;
        format!(
            r#"<g transform="translate({left} {}) scale(.8)">{}</g>"#,
            4 + left / 3,
            standing(body)
        )
    };
    parts.iter().enumerate().map(part).collect()
}
