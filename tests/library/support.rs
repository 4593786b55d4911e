use amazon_chess::backend::{
    RayScan, RayScanAvx2, RayScanAvx512, RayScanNeon, RayScanScalar, RayScanSimd128, Unsupported,
};
use amazon_chess::{Army, Bitboard, KingAndAmazon, Movement, Square};
use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};
use std::{io::Write, sync::LazyLock};

/// Checks a property on the same cases in every run, and shrinks a failure.
pub fn check(cases: u64, property: impl Testable) {
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(24, 1))
        .tests(cases)
        .max_tests(20 * cases)
        .min_tests_passed(cases)
        .quickcheck(property);
}

pub fn square(number: u8) -> Square {
    Square::ALL[usize::from(number % 64)]
}

pub fn set(names: &str) -> Bitboard {
    names.split_whitespace().map(|name| name.parse::<Square>().unwrap()).collect()
}

pub fn pair(king: &str, amazon: &str) -> KingAndAmazon {
    KingAndAmazon::new(king.parse().unwrap(), amazon.parse().unwrap()).unwrap()
}

/// All fifteen pieces.
pub fn movements() -> impl Iterator<Item = Movement> + Clone {
    (1..16).map(Movement::from_bits_retain)
}

pub fn movement(number: u8) -> Movement {
    Movement::from_bits_retain(1 + number % 15)
}

/// Passes on a backend that can run. One that cannot is announced, past the capture of output.
#[expect(clippy::explicit_write, reason = "`eprintln!` is captured")]
pub fn supported<B>(made: Result<B, Unsupported>) -> Option<B> {
    made.inspect_err(|reason| writeln!(std::io::stderr(), "NOT TESTED: {reason}").unwrap()).ok()
}

pub fn forms() -> &'static [RayScan] {
    static FORMS: LazyLock<Vec<RayScan>> = LazyLock::new(|| {
        let scalar = Ok(RayScan::Scalar(RayScanScalar));
        [
            scalar,
            RayScanAvx2::new().map(RayScan::Avx2),
            RayScanAvx512::new().map(RayScan::Avx512),
            RayScanNeon::new().map(RayScan::Neon),
            RayScanSimd128::new().map(RayScan::Simd128),
        ]
        .into_iter()
        .filter_map(supported)
        .collect()
    });
    &FORMS
}

/// A board from nearly empty to nearly full, which shrinks by losing pieces.
#[derive(Clone, Copy, Debug)]
pub struct Occupancy(pub Bitboard);

impl Arbitrary for Occupancy {
    fn arbitrary(random: &mut Gen) -> Self {
        let pieces = *random.choose(&[2, 8, 20, 45, 150]).unwrap();
        Self((0..pieces).map(|_| *random.choose(&Square::ALL).unwrap()).collect())
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let all = self.0;
        Box::new(all.into_iter().map(move |square| Self(all ^ square.bitboard())))
    }
}

/// Places each `(square, kind)` that fits. A quarter of the kinds are pawns.
pub fn army(king: u8, pieces: &[(u8, u8)]) -> Army {
    pieces.iter().fold(Army::new(square(king)), |army, &(at, kind)| {
        if kind % 4 == 0 {
            army.with_pawn(square(at))
        } else {
            army.with_piece(movement(kind), square(at))
        }
        .unwrap_or(army)
    })
}

/// One of the board's eight symmetries.
pub fn transformed(square: Square, symmetry: u8) -> Square {
    let file = if symmetry & 1 == 0 { square.file() } else { 7 - square.file() };
    let rank = if symmetry & 2 == 0 { square.rank() } else { 7 - square.rank() };
    if symmetry & 4 == 0 {
        Square::from_coords(file, rank)
    } else {
        Square::from_coords(rank, file)
    }
    .unwrap()
}
