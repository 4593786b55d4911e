//! How wrong answers differ from the right ones.

use super::{Answer, Query};
use crate::{
    attacks::{between, knight_attacks, line},
    types::{Bitboard, KingAndAmazon, Square, Status},
};
use alloc::{format, string::String, vec::Vec};
use core::cmp::Ordering;

/// An answer beside the right one.
#[derive(Clone)]
pub(super) struct Case {
    pub(super) query: Query,
    pub(super) expected: Answer,
    pub(super) got: Answer,
}

impl Case {
    pub(super) fn new(query: Query, got: Answer) -> Self {
        Self { query, expected: query.expected(), got }
    }

    pub(super) fn is_right(&self) -> bool {
        self.got.agrees_with(&self.expected)
    }

    /// Lower for a failure that is easier to study: fewer blockers, fewer squares, or nearer
    /// counts.
    pub(super) fn complexity(&self) -> (u32, u128) {
        let distance = self
            .count_errors()
            .map_or(u128::MAX, |errors| errors.iter().map(|error| error.unsigned_abs()).sum());
        match (self.query, self.differing_squares().count()) {
            (Query::Attacks(_, occupied) | Query::Piece(_, _, occupied), squares) => {
                (occupied.count(), squares.into())
            }
            (_, 0) => (u32::MAX, distance),
            (_, squares) => (squares, distance),
        }
    }

    pub(super) fn differing_squares(&self) -> Bitboard {
        match (&self.expected, &self.got) {
            (Answer::Sets(_, expected), Answer::Sets(_, got)) => {
                expected.iter().zip(got).flat_map(|(&a, &b)| a ^ b).collect()
            }
            (&Answer::Attacks(expected), &Answer::Attacks(got)) => expected ^ got,
            _ => Bitboard::EMPTY,
        }
    }

    /// Each square that is known to differ, and why the expected answer is right about it.
    pub(super) fn square_differences(&self) -> Vec<(Square, String)> {
        let reason = |square| match (self.query, &self.got) {
            (Query::Checkmate(position), Answer::Sets(_, got)) => {
                Some(status_reason(position, got, square))
            }
            (query, Answer::Attacks(got)) => attack_reason(query, *got, square),
            _ => None,
        };
        self.differing_squares()
            .into_iter()
            .filter_map(|square| Some((square, reason(square)?)))
            .collect()
    }

    /// By how much each count is too high.
    fn count_errors(&self) -> Option<[i128; 4]> {
        let (got, expected) = (self.got.counts()?, self.expected.counts()?);
        Some(core::array::from_fn(|i| i128::from(got[i]) - i128::from(expected[i])))
    }
}

/// The compass direction from one square to another.
pub(super) fn bearing(from: Square, to: Square) -> &'static str {
    use Ordering::{Equal, Greater, Less};
    match (to.file().cmp(&from.file()), to.rank().cmp(&from.rank())) {
        (Equal, Equal) => "on the square",
        _ if knight_attacks(from).contains(to) => "within a knight's leap",
        _ if line(from, to).is_empty() => "on no line",
        (Equal, Greater) => "due north",
        (Equal, Less) => "due south",
        (Greater, Equal) => "due east",
        (Less, Equal) => "due west",
        (Greater, Greater) => "diagonally north-east",
        (Greater, Less) => "diagonally south-east",
        (Less, Greater) => "diagonally north-west",
        (Less, Less) => "diagonally south-west",
    }
}

/// Sentences on the errors that all wrong answers have in common.
pub(super) fn shared_differences(wrong: &[Case]) -> Vec<String> {
    let errors: Vec<_> = wrong.iter().filter_map(Case::count_errors).collect();
    if errors.is_empty() { shared_attack_errors(wrong) } else { shared_count_errors(&errors) }
}

fn shared_count_errors(errors: &[[i128; 4]]) -> Vec<String> {
    let trend = |i: usize| {
        let (low, high) = errors.iter().fold((i128::MAX, i128::MIN), |(low, high), error| {
            (low.min(error[i]), high.max(error[i]))
        });
        let trend = match (low, high) {
            (0, 0) => "right".into(),
            (1.., _) if low == high => format!("{low} too high"),
            (_, ..0) if low == high => format!("{} too low", -low),
            (1.., _) => "too high".into(),
            (_, ..0) => "too low".into(),
            (0, _) => "right or too high".into(),
            (_, 0) => "right or too low".into(),
            _ => return None,
        };
        Some(format!("{} is {trend}", Status::ALL[i]))
    };
    let trends: Vec<_> = (0..4).filter_map(trend).collect();
    let totals = match errors.iter().filter(|error| error.iter().sum::<i128>() != 0).count() {
        0 => "the counts always add up to the right total, \
              so squares get the wrong status and none is lost"
            .into(),
        bad => format!(
            "in {bad} the counts add up to the wrong total, \
             so squares are skipped or counted twice"
        ),
    };
    (!trends.is_empty())
        .then(|| format!("in each, {}", trends.join(", ")))
        .into_iter()
        .chain([totals])
        .collect()
}

fn shared_attack_errors(wrong: &[Case]) -> Vec<String> {
    let (mut extra, mut lacking) = (Vec::new(), Vec::new());
    let (mut origins, mut lacks_only_blockers) = (Bitboard::EMPTY, true);
    for case in wrong {
        if let (Some((_, from, occupied)), &Answer::Attacks(got)) =
            (case.query.attacker(), &case.got)
        {
            origins |= from.bitboard();
            lacks_only_blockers &= (case.differing_squares() & !got & !occupied).is_empty();
            for square in case.differing_squares() {
                let bearings = if got.contains(square) { &mut extra } else { &mut lacking };
                if !bearings.contains(&bearing(from, square)) {
                    bearings.push(bearing(from, square));
                }
            }
        }
    }
    let Some((origin, noun)) = origins.first().zip(wrong.first().map(|case| case.query.noun()))
    else {
        return Vec::new();
    };
    let sentence = |(kind, bearings): (&str, &Vec<&str>)| match bearings.len() {
        0 => Some(format!("no square is ever {kind}")),
        1..=4 => Some(format!(
            "every square that is {kind} lies {} of the {noun}",
            bearings.join(" or ")
        )),
        _ => None,
    };
    let confined = (!origins.has_several()).then(|| {
        format!(
            "the fault is confined to {origin}: look at that square's mask, magic number or table"
        )
    });
    let blockers = (lacks_only_blockers && !lacking.is_empty())
        .then(|| "every square that is left out is a blocker's own".into());
    let bearings =
        [("wrongly attacked", &extra), ("left out", &lacking)].into_iter().filter_map(sentence);
    confined.into_iter().chain(bearings).chain(blockers).collect()
}

fn status_reason(position: KingAndAmazon, got: &[Bitboard; 4], square: Square) -> String {
    let claimed = Status::ALL.into_iter().filter(|&status| got[status as usize].contains(square));
    let claimed: Vec<_> = claimed.map(Status::name).collect();
    let claimed = if claimed.is_empty() { "nothing".into() } else { claimed.join(" and ") };
    format!("{square} was counted as {claimed}, but {}", position.explain(square))
}

fn attack_reason(query: Query, got: Bitboard, square: Square) -> Option<String> {
    let (_, from, occupied) = query.attacker()?;
    let place = format!("it is {} of the {}", bearing(from, square), query.noun());
    let blocker = (between(from, square) & occupied)
        .into_iter()
        .min_by_key(|&blocker| between(from, blocker).count());
    Some(match (got.contains(square), blocker) {
        (false, _) if occupied.contains(square) => {
            format!("{square} was left out: {place}, and a blocker is attacked too")
        }
        (false, _) => format!("{square} was left out: {place}, with nothing in the way"),
        (true, Some(blocker)) => {
            format!("{square} is not attacked: it is behind the blocker on {blocker}")
        }
        (true, None) => format!("{square} is not attacked: {place}"),
    })
}
