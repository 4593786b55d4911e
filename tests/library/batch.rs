use crate::support::{Occupancy, check, forms, square};
use amazon_chess::{backend::Backend, *};
use quickcheck::{Arbitrary, Gen};

/// Past three of the widest vectors.
const LENGTHS: std::ops::RangeInclusive<usize> = 0..=200;

fn assert_attacks(forms: &[backend::RayScan], squares: &[Square], occupied: &[Bitboard]) {
    let expected: Vec<_> = squares
        .iter()
        .zip(occupied)
        .map(|(&at, &board)| reference::attacks(Movement::AMAZON, at, board))
        .collect();
    for form in forms {
        let mut out = vec![Bitboard::FULL; squares.len()];
        form.batch_amazon_attacks(squares, occupied, &mut out).unwrap();
        assert_eq!(out, expected, "{}", form.name());
    }
}

#[test]
fn attacks_match_the_reference_at_every_short_length() {
    let (forms, random) = (forms(), &mut Gen::from_size_and_seed(1, 1));
    for length in LENGTHS {
        let (squares, occupied): (Vec<_>, Vec<_>) = (0..length)
            .map(|_| (square(u8::arbitrary(random)), Occupancy::arbitrary(random).0))
            .unzip();
        assert_attacks(forms, &squares, &occupied);
    }
}

#[test]
fn attacks_match_the_reference_on_all_blocker_subsets() {
    let lookup = |query| match query {
        conformance::Query::Attacks(square, occupied) => (square, occupied),
        other => panic!("{other} is of another suite"),
    };
    let (squares, occupied): (Vec<_>, Vec<_>) =
        conformance::Suite::Attacks.queries().into_iter().map(lookup).unzip();
    assert_attacks(forms(), &squares, &occupied);
}

#[test]
fn no_lane_disturbs_another() {
    fn property(lookups: Vec<(u8, Occupancy)>) {
        let (squares, occupied): (Vec<_>, Vec<_>) =
            lookups.iter().cycle().take(70).map(|&(at, board)| (square(at), board.0)).unzip();
        assert_attacks(&[backend::RayScan::detect()], &squares, &occupied);
    }
    check(300, property as fn(_));
}

#[test]
fn sets_and_counts_match_the_reference_for_all_pairs_at_every_short_length() {
    // A stride that shares no factor with 4,032 gives each pair unlike neighbours.
    let all: Vec<_> = KingAndAmazon::all().collect();
    let pairs: Vec<_> = (0..all.len()).map(|i| all[i * 401 % all.len()]).collect();
    let expected: Vec<_> = pairs.iter().map(|&pair| reference::classify(&pair.into())).collect();
    for &form in forms() {
        for range in LENGTHS.map(|length| 7 * length..8 * length).chain(Some(0..pairs.len())) {
            let (mut sets, mut counts) = (
                vec![Classification::default(); range.len()],
                vec![Counts::default(); range.len()],
            );
            batch::classify_with(form, &pairs[range.clone()], &mut sets).unwrap();
            batch::counts_with(form, &pairs[range.clone()], &mut counts).unwrap();
            for ((sets, counts), expected) in sets.into_iter().zip(counts).zip(&expected[range]) {
                assert_eq!(
                    (sets.into(), counts.into()),
                    (*expected, expected.map(|set| set.count() as u8)),
                    "{}",
                    form.name()
                );
            }
        }
    }
}

#[test]
fn colours_come_many_at_once() {
    let mut colors = [SquareColor::White; 64];
    batch::colors(&Square::ALL, &mut colors).unwrap();
    assert_eq!(colors, Square::ALL.map(reference::color));
}

#[test]
fn unequal_lengths_are_an_error_and_nothing_is_written() {
    let mut out = [Bitboard(7); 2];
    let error =
        batch::amazon_attacks(&[Square::A1; 2], &[Bitboard::EMPTY; 3], &mut out).unwrap_err();
    assert_eq!((error.expected, error.found, out), (2, 3, [Bitboard(7); 2]));
    assert!(batch::amazon_attacks(&[Square::A1], &[Bitboard::EMPTY], &mut out).is_err());
    assert!(batch::counts(&[], &mut [Counts::default()]).is_err());
    assert!(batch::classify(&[], &mut [Classification::default()]).is_err());
    assert!(batch::colors(&[Square::A1], &mut []).is_err());
}
