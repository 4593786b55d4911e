//! Generating and probing mate tables.

use amazon_chess::{
    Army, Board, Movement, Position, Side, Square,
    mate::Table,
    tablebase::{Ending, Tablebase},
};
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

/// A probe of a whole board, beside the cost of listing its moves.
fn boards(c: &mut Criterion) {
    let (random, mut tables) = (&mut Gen::from_size_and_seed(1, 1), Tablebase::new());
    let start: Board = "8/8/3k4/r7/8/8/2Q5/4K3 w".parse().expect("the FEN is legal");
    tables.generate(Ending::of(&start).expect("it has four men")).expect("the table fits");
    let next = |board: &Board| {
        let after = random.choose(&board.legal_moves()).map(|&mv| board.after(mv));
        after.filter(|after| after.occupied().count() == 4).or(Some(start))
    };
    let boards = Vec::from_iter(std::iter::successors(Some(start), next).take(1 << 14));

    let mut group = c.benchmark_group("KQKR");
    group.throughput(Throughput::Elements(boards.len() as u64));
    group.bench_function("probe", |b| {
        b.iter(|| boards.iter().for_each(|board| _ = black_box(tables.probe(board).ok())))
    });
    #[cfg(peers)]
    {
        let read =
            |board: &Board| board.with_clocks(0, 1).to_string().parse().expect("the FEN is legal");
        let boards: Vec<cozy_chess::Board> = boards.iter().map(read).collect();
        let list = |board: &cozy_chess::Board| {
            let mut list = arrayvec::ArrayVec::<_, 256>::new();
            board.generate_moves(|moves| {
                list.extend(moves);
                false
            });
            black_box(&list);
        };
        group.bench_function("cozy-chess-list", |b| b.iter(|| boards.iter().for_each(list)));
    }
}

criterion_group!(benches, tables, boards);
criterion_main!(benches);
