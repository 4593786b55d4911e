//! Boards drawn as text or as standalone SVG, with coordinates and a legend.
//!
//! ```
//! use amazon_chess::{KingAndAmazon, Square, diagram::Diagram};
//!
//! let diagram = Diagram::classification(KingAndAmazon::new(Square::D3, Square::E4)?);
//! println!("{diagram}");
//! assert!(diagram.svg().starts_with("<svg"));
//! # Ok::<(), amazon_chess::Error>(())
//! ```

mod content;
mod mark;
mod pieces;
mod svg;
mod text;

pub use content::Diagram;
pub use svg::{piece_svg, status_svg};
