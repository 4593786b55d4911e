//! Generating and probing mate tables.

use amazon_chess::{Army, Movement, Position, Side, Square, mate::Table};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use quickcheck::Gen;
use std::hint::black_box;

const ENDINGS: [&[Movement]; 4] = [
    &[Movement::AMAZON],
    &[Movement::ROOK],
    &[Movement::BISHOP, Movement::KNIGHT],
    &[Movement::AMAZON, Movement::AMAZON],
];

fn random_position(random: &mut Gen, pieces: &[Movement]) -> Option<Position> {
    let mut square = || random.choose(&Square::ALL).copied();
    let army = pieces
        .iter()
        .try_fold(Army::new(square()?), |army, &piece| army.with_piece(piece, square()?).ok())?;
    Position::new(army, square()?, Side::Black).ok()
}

fn tables(c: &mut Criterion) {
    let random = &mut Gen::from_size_and_seed(1, 1);
    for pieces in ENDINGS {
        let table = Table::generate(pieces).expect("these are valid endings");
        let name = table.material().to_string();
        c.benchmark_group("generate")
            .sample_size(20)
            .bench_function(&name, |b| b.iter(|| Table::generate(black_box(pieces))));

        let positions: Vec<_> = std::iter::repeat_with(|| random_position(random, pieces))
            .flatten()
            .take(1 << 16)
            .collect();
        c.benchmark_group("probe")
            .throughput(Throughput::Elements(positions.len() as u64))
            .bench_function(&name, |b| {
                b.iter(|| {
                    positions.iter().for_each(|position| _ = black_box(table.probe(position).ok()))
                })
            });
    }
}

criterion_group!(benches, tables);
criterion_main!(benches);
