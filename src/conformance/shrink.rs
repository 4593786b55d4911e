//! Shrinks a failing occupancy to the fewest blockers that still fail.

use super::{Answer, Query, differences::Case};
use crate::types::Bitboard;
use alloc::{collections::BTreeSet, vec::Vec};

/// Puts queries to the implementation again, and returns what it answers.
pub(super) type Ask<'a> = &'a mut dyn FnMut(&[Query]) -> Vec<(Query, Answer)>;

pub(super) fn shrink(mut case: Case, ask: Ask<'_>) -> Case {
    while let Some((piece, square, occupied)) = case.query.attacker() {
        let queries: Vec<_> =
            smaller(occupied).map(|blockers| Query::of_piece(piece, square, blockers)).collect();
        if queries.is_empty() {
            break;
        }
        let replies = ask(&queries).into_iter().filter(|(query, _)| queries.contains(query));
        let failures =
            replies.map(|(query, got)| Case::new(query, got)).filter(|case| !case.is_right());
        match failures.min_by_key(Case::complexity) {
            Some(simpler) => case = simpler,
            None => break,
        }
    }
    case
}

/// Each subset of up to two blockers, and each with one removed. Asking may start a process, so
/// this leaps to the likely end rather than only creeping toward it.
fn smaller(occupied: Bitboard) -> impl Iterator<Item = Bitboard> {
    let mut subsets = BTreeSet::from([0]);
    for a in occupied {
        subsets.insert((occupied ^ a.bitboard()).0);
        subsets.extend(occupied.into_iter().map(|b| (a.bitboard() | b.bitboard()).0));
    }
    subsets.remove(&occupied.0);
    subsets.into_iter().map(Bitboard)
}
