//! The positions that a table could have judged, and none did.

use crate::tables::Syzygy;
use amazon_chess::{Piece, Variant, syzygy::Material};
use std::collections::{BTreeMap, BTreeSet};

/// With more endings than this, it is simpler to make them all.
const MOST_NAMED: usize = 8;

#[derive(Default)]
pub struct Gaps {
    /// Those of up to five men, and the names of their endings by the letters of their promotions.
    small: u64,
    endings: BTreeMap<String, BTreeSet<String>>,
    large: u64,
    castling: u64,
    pub uncertain: u64,
}

impl Gaps {
    /// A position with a right to castle has no material.
    pub fn add(&mut self, material: Option<Material>, variant: &Variant) {
        match material {
            None => self.castling += 1,
            Some(material) if material.count() > 5 => self.large += 1,
            Some(material) => {
                let letters =
                    variant.promotions().filter_map(|piece| variant.letter(Piece::Officer(piece)));
                let endings = self.endings.entry(letters.collect()).or_default();
                if endings.len() <= MOST_NAMED {
                    endings.insert(material.name(variant));
                }
                self.small += 1;
            }
        }
    }

    pub fn describe(&self, tables: &Syzygy) -> String {
        let all = self.small + self.large + self.castling + self.uncertain;
        if all == 0 {
            return "Every position of up to seven men was judged by the tables.".into();
        }
        let mut make = String::from("with up to five men. Make their tables with:");
        for (promotions, endings) in &self.endings {
            let names = if endings.len() > MOST_NAMED {
                "--men 5".into()
            } else {
                Vec::from_iter(endings.iter().cloned()).join(" ")
            };
            make += &format!("\n    {}", tables.command(&names, promotions));
        }
        let causes = [
            (self.small, &*make),
            (
                self.large,
                "with six or seven men. Download their Syzygy files, and give the folder with --syzygy.",
            ),
            (self.castling, "with a right to castle, which no table holds."),
            (self.uncertain, "where a rounded DTZ leaves the result uncertain."),
        ];
        let lines = causes
            .iter()
            .filter(|cause| cause.0 > 0)
            .map(|(count, cause)| format!("\n  {count} {cause}"));
        format!(
            "The tables could not judge {all} of the positions with up to seven men:{}",
            String::from_iter(lines)
        )
    }
}
