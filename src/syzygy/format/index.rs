//! The place of a position in a part.
//!
//! The header lists the men in some order, which cuts them into *groups*. The first group is the
//! [`Lead`]. If the other side has pawns too, those come next. Then each run of identical men is a group.
//!
//! A group's squares make one digit of the index. A man's square is counted among those that the earlier
//! groups leave vacant, and identical men are numbered as a set, so no digit is wasted on two men that
//! share a square or swap theirs. The digits rise in the order of the groups, except that the header
//! says where the lead's digit goes among them, and that of the other pawns.

use super::lead::{At, Lead, choose};
use crate::{
    syzygy::Material,
    types::{Piece, Side},
};
use alloc::vec::Vec;
use core::ops::Range;

#[derive(Clone)]
pub(crate) struct Group {
    /// Its places in the list of men.
    pub(crate) men: Range<usize>,
    /// The squares that no man of it can stand on and that come first: a pawn has eight.
    pub(crate) skipped: u8,
    /// How many values its digit has, and what a step of that digit adds to the index.
    pub(crate) size: u64,
    pub(crate) weight: u64,
}

#[derive(Clone)]
pub(crate) struct Index {
    pub(crate) men: Vec<(Side, Piece)>,
    pub(crate) lead: Lead,
    /// The place among the digits of the lead's, and that of the other pawns' if there are any.
    #[cfg_attr(not(feature = "table-files"), expect(dead_code, reason = "only a writer needs it"))]
    pub(crate) places: Vec<u8>,
    pub(crate) groups: Vec<Group>,
    /// The number of positions.
    pub(crate) size: u64,
}

impl Index {
    /// The index of a material's men in some order, with the leading pawn on a file. It is `None` if the
    /// format does not allow that order or those places.
    pub(crate) fn new(
        material: Material,
        men: Vec<(Side, Piece)>,
        places: Vec<u8>,
        file: u8,
    ) -> Option<Self> {
        let twins = |man: &(Side, Piece)| men.iter().filter(|&other| other == man).count();
        let lead = match *men.first()? {
            (side, Piece::Pawn) => Lead::Pawns(material.pawns(side), file),
            _ if material.has_pawn() => return None,
            _ if men.iter().filter(|man| twins(man) == 1).count() == 2 => Lead::Kings,
            _ => Lead::Three,
        };
        let (leaders, others) = men.split_at_checked(lead.men())?;
        let is_led = match lead {
            Lead::Pawns(..) => leaders.iter().all(|&man| man == men[0]),
            _ => leaders.iter().all(|man| twins(man) == 1),
        };

        let mut groups =
            Vec::from([Group { men: 0..lead.men(), skipped: 0, size: lead.size(), weight: 0 }]);
        for run in others.chunk_by(PartialEq::eq) {
            let (start, is_pawn) = (groups.last()?.men.end, run[0].1 == Piece::Pawn);
            if run.len() != twins(&run[0]) || is_pawn != (groups.len() < places.len()) {
                return None;
            }
            let size = choose(if is_pawn { 48 } else { 64 } - start as u8, run.len());
            groups.push(Group {
                men: start..start + run.len(),
                skipped: 8 * u8::from(is_pawn),
                size,
                weight: 0,
            });
        }

        let (mut size, mut rest) = (1, places.len()..groups.len());
        for digit in 0..groups.len() as u8 {
            let group = places.iter().position(|&place| place == digit).or_else(|| rest.next())?;
            let group = groups.get_mut(group)?;
            (group.weight, size) = (size, size * group.size);
        }
        is_led.then_some(Self { men, lead, places, groups, size })
    }

    /// The place of a legal position, given the squares of its men in their order.
    #[inline]
    pub(crate) fn place(&self, mut squares: [At; 8]) -> u64 {
        self.lead.orient(&mut squares);
        self.turned_place(squares)
    }

    /// The same where the board is turned already.
    #[inline(always)]
    pub(crate) fn turned_place(&self, mut squares: [At; 8]) -> u64 {
        let mut place = self.lead.number(&squares) * self.groups[0].weight;
        for group in &self.groups[1..] {
            let earlier = u64::from_le_bytes(squares) | u64::MAX << (8 * group.men.start);
            let own = &mut squares[group.men.clone()];
            if own.len() > 1 {
                own.sort_unstable();
            }
            let digit = |(k, &at): (usize, &At)| choose(at - lower(earlier, at) - group.skipped, k);
            place += group.weight * (1..).zip(&*own).map(digit).sum::<u64>();
        }
        place
    }
}

/// How many bytes of a word are under a square's number. A byte of all ones is not.
#[inline]
fn lower(squares: u64, at: At) -> u8 {
    const EACH: u64 = u64::MAX / 255;
    // A byte's top bit survives the subtraction if the byte is no less. The product adds those bits up.
    let no_less = ((squares | (0x80 * EACH)) - u64::from(at) * EACH) >> 7 & EACH;
    8 - (no_less.wrapping_mul(EACH) >> 56) as u8
}
