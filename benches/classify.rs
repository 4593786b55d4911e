//! Classification of pairs and of armies, beside the same rule on the peers' lookups.

mod common;

use amazon_chess::{
    Army, Classification, Counts, KingAndAmazon, Movement, Square, backend::RayScanScalar, batch,
};
use criterion::{
    BenchmarkGroup, Criterion, Throughput, criterion_group, criterion_main, measurement::WallTime,
};
use quickcheck::Gen;
use std::{fmt::Debug, hint::black_box};

/// Times `$ours`, and then `$theirs` with `$peer` bound to each peer, whose answers must match.
macro_rules! race {
    ($group:expr, $inputs:expr, $ours:expr, $peer:ident => $theirs:expr) => {
        time($group, "amazon-chess", $inputs, $ours, $ours);
        #[cfg(peers)]
        {
            let $peer = common::peers::Cozy;
            time($group, "cozy-chess", $inputs, $theirs, $ours);
            let $peer = common::peers::Shakmaty;
            time($group, "shakmaty", $inputs, $theirs, $ours);
        }
    };
}

fn time<T, R: PartialEq + Debug>(
    group: &mut BenchmarkGroup<'_, WallTime>,
    name: &str,
    inputs: &[T],
    work: impl Fn(&T) -> R,
    ours: impl Fn(&T) -> R,
) {
    inputs.iter().for_each(|input| assert_eq!(work(input), ours(input)));
    group.throughput(Throughput::Elements(inputs.len() as u64));
    group.bench_function(name, |b| {
        b.iter(|| black_box(inputs).iter().for_each(|input| _ = black_box(work(input))))
    });
}

fn pairs(c: &mut Criterion) {
    let positions: Vec<_> = KingAndAmazon::all().collect();
    let group = &mut c.benchmark_group("counts");
    let ours = |position: &KingAndAmazon| <[u8; 4]>::from(position.classify().counts());
    // A peer's user counts bits with whatever the build is compiled for.
    race!(group, &positions, ours, peer => |position| {
        let sets: [amazon_chess::Bitboard; 4] = position.classify_with(&peer).into();
        sets.map(|set| set.count() as u8)
    });

    let mut counts = vec![Counts::default(); positions.len()];
    group.bench_function("batch", |b| {
        b.iter(|| batch::counts(black_box(&positions), black_box(&mut counts)))
    });
}

fn sets(c: &mut Criterion) {
    let positions: Vec<_> = KingAndAmazon::all().collect();
    let mut sets = vec![Classification::default(); positions.len()];
    let group = &mut c.benchmark_group("sets");
    time(
        group,
        "one-call",
        &positions,
        |position| position.classify(),
        |position| position.classify_with(&RayScanScalar),
    );
    group.bench_function("batch", |b| {
        b.iter(|| batch::classify(black_box(&positions), black_box(&mut sets)))
    });
}

/// A king and these pieces on random squares; `None` is a pawn.
fn army(random: &mut Gen, pieces: &[Option<Movement>]) -> Army {
    let mut square = || *random.choose(&Square::ALL).expect("there are squares");
    pieces.iter().fold(Army::new(square()), |army, piece| {
        let mut place = || {
            piece
                .map_or(army.with_pawn(square()), |movement| army.with_piece(movement, square()))
                .ok()
        };
        std::iter::repeat_with(&mut place).flatten().next().expect("the tries never end")
    })
}

fn armies(c: &mut Criterion) {
    let [q, r, b, n, a] =
        [Movement::QUEEN, Movement::ROOK, Movement::BISHOP, Movement::KNIGHT, Movement::AMAZON]
            .map(Some);
    let kinds = [q, r, b, n, a, Some(Movement::CHANCELLOR), Some(Movement::ARCHBISHOP), None];
    let random = &mut Gen::from_size_and_seed(1, 1);
    let mut generate = |pieces: &dyn Fn(&mut Gen, usize) -> Vec<Option<Movement>>| {
        Vec::from_iter((0..4096).map(|i| {
            let pieces = pieces(random, i);
            army(random, &pieces)
        }))
    };
    let workloads = [
        ("army/one-rook", generate(&|_, _| vec![r])),
        ("army/two-rooks", generate(&|_, _| vec![r, r])),
        (
            "army/random",
            generate(&|random, i| {
                (0..=i % 8).filter_map(|_| random.choose(&kinds).copied()).collect()
            }),
        ),
        (
            "army/full",
            generate(&|_, _| [q, r, r, b, b, n, n].into_iter().chain([None; 8]).collect()),
        ),
    ];
    for (name, armies) in workloads {
        let group = &mut c.benchmark_group(name);
        race!(group, &armies, Army::classify, peer => |army| army.classify_with(&peer));
    }
}

criterion_group! { name = benches; config = common::criterion(); targets = pairs, sets, armies }
criterion_main!(benches);
