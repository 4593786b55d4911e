//! Counts the positions that were not fully judged, and says what to do about them.

use crate::{output::phrases::plural, tables::Syzygy};
use amazon_chess::{Piece, Variant, review::Gap};
use std::collections::{BTreeMap, BTreeSet};

/// Half of the endings of five men. With more, it is simpler to make them all.
const MOST_NAMED: usize = 55;

#[derive(Default)]
pub struct Gaps {
    /// The positions of up to five men that had no table.
    small: u64,
    /// The names of their endings, under the letters of the promotions that they need.
    endings: BTreeMap<String, BTreeSet<String>>,
    large: u64,
    castling: u64,
    rounded: u64,
    out_of_time: usize,
}

impl Gaps {
    pub fn add(&mut self, gap: Gap, variant: &Variant) {
        match gap {
            Gap::NoTable(material) if material.count() > 5 => self.large += 1,
            Gap::NoTable(material) => {
                let letters =
                    variant.promotions().filter_map(|piece| variant.letter(Piece::Officer(piece)));
                let endings = self.endings.entry(letters.collect()).or_default();
                if endings.len() <= MOST_NAMED {
                    endings.insert(material.name(variant));
                }
                self.small += 1;
            }
            Gap::Castling => self.castling += 1,
            Gap::Rounded => self.rounded += 1,
            _ => self.out_of_time += 1,
        }
    }

    pub fn describe(&self, tables: &Syzygy) -> String {
        let mut text = self.describe_tables(tables);
        if self.out_of_time > 0 {
            text += &format!(
                "\nThe time ran out in {}, so a blunder may be left open there. Give more --seconds, or \
                 fewer --moves.",
                plural(self.out_of_time, "position")
            );
        }
        text
    }

    fn describe_tables(&self, tables: &Syzygy) -> String {
        let all = self.small + self.large + self.castling + self.rounded;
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
            (self.rounded, "where a rounded DTZ leaves the result uncertain."),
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
