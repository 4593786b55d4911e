//! Chooses the order of the men in a part's index.

use super::{cells::View, estimate::Estimate, value_map::ValueMap};
use crate::{
    random::Random,
    syzygy::{
        Material,
        format::{index::Index, lead::Lead},
        write::FREE,
    },
    tablebase::table::Table,
    types::{Piece, Side},
};
use alloc::{vec, vec::Vec};

/// Every order of the men that [`View::all`] can copy into, for the part whose leading pawn is on this file.
pub(super) fn candidates(material: Material, file: u8) -> Vec<Index> {
    let mut orders = vec![Vec::new()];
    for man in material.men().chain(Side::ALL.map(|side| (side, Piece::King))) {
        let insert = |order: Vec<_>| {
            (0..=order.len()).rev().map(move |at| [&order[..at], &[man], &order[at..]].concat())
        };
        orders = orders.into_iter().flat_map(insert).collect();
    }
    let leader = material.leading_side().map(|side| (side, Piece::Pawn));
    let mut indexes = Vec::<Index>::new();
    for men in orders {
        if leader.map_or(men[0] == (Side::Black, Piece::King), |pawn| men[0] != pawn) {
            continue;
        }
        for place in (0..men.len() as u8).rev() {
            let places = match Side::ALL.iter().all(|&side| material.pawns(side) > 0) {
                true => vec![place + 1, place],
                false => vec![place],
            };
            let Some(index) = Index::new(material, men.clone(), places, file) else { continue };
            let by_speed = Vec::from_iter(index.men_by_speed().into_iter().map(|man| men[man].1));
            let suits = match index.lead {
                Lead::Three => true,
                Lead::Kings => place > 0,
                Lead::Pawns(..) => by_speed.is_sorted_by_key(|&piece| piece == Piece::Pawn),
            };
            if suits
                && !indexes
                    .iter()
                    .any(|other| other.men == index.men && other.places == index.places)
            {
                indexes.push(index);
            }
        }
    }
    // [`choose`] compares only the two fastest men, and takes the first of equals. It compresses best to have
    // the leading men change slowest.
    indexes.sort_by_key(|index| core::cmp::Reverse(index.places[0]));
    indexes
}

/// The side to move and the index that promise the smallest part.
pub(super) fn choose<'a>(table: &Table, maps: &'a [ValueMap], file: u8) -> (&'a ValueMap, Index) {
    let mut indexes = candidates(table.ending.into(), file);
    let lines = (indexes[0].size.isqrt() / 10) as usize;
    let mut maps = Vec::from_iter(maps);
    // The fastest man is chosen first, and then the next fastest. The others hardly matter, as a symbol
    // covers at most 256 places, which is four lines.
    for depth in 1..=2 {
        let fastest = |index: &Index| {
            Vec::from_iter(index.men_by_speed()[..depth].iter().map(|&man| index.men[man]))
        };
        let mut trials = Vec::<(f32, &ValueMap, &Index)>::new();
        for (&map, index) in
            maps.iter().flat_map(|map| indexes.iter().map(move |index| (map, index)))
        {
            if !trials
                .iter()
                .any(|trial| trial.1.side == map.side && fastest(trial.2) == fastest(index))
            {
                let bits = match map.constant() {
                    Some(_) => -1.0,
                    None => estimate(table, map, index, lines, depth == 2),
                };
                trials.push((bits, map, index));
            }
        }
        let (_, map, best) = trials.iter().fold(trials[0], |a, &b| if b.0 < a.0 { b } else { a });
        let best = fastest(best);
        indexes.retain(|index| fastest(index) == best);
        maps = vec![map];
    }
    (maps[0], indexes.swap_remove(0))
}

/// The estimated bits of some random lines of an index. With `in_pairs`, each is coded after the line that
/// comes before it. Every index is tried on the same positions, so that they compare fairly.
fn estimate(table: &Table, map: &ValueMap, index: &Index, lines: usize, in_pairs: bool) -> f32 {
    let (view, by_speed) = (View::new(table, map, &index.men), index.men_by_speed());
    let (mut estimate, mut random) = (Estimate::new(&map.kinds), Random(0));
    let mut by_kind = Vec::from_iter(0..index.men.len());
    by_kind.sort_by_key(|&man| (index.men[man].0 as u8, index.men[man].1.index()));
    for _ in 0..lines {
        let mut squares = [0; 8];
        for (&man, bits) in by_kind.iter().zip(random.bits().to_le_bytes()) {
            squares[man] = match (index.lead, index.men[man].1) {
                (Lead::Pawns(_, file), _) if man == 0 => 8 + bits % 6 * 8 + file,
                (_, Piece::Pawn) => 8 + bits % 48,
                _ => bits % 64,
            };
        }
        let line = view.line(squares, by_speed[0]);
        squares[by_speed[1]] = squares[by_speed[1]].wrapping_sub(1) % 64;
        let before = if in_pairs { view.line(squares, by_speed[0]) } else { [FREE; 64] };
        estimate.add(&before, &line);
    }
    estimate.bits()
}
