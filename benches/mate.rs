//! Generating and probing mate tables.

use amazon_chess::{
    Board,
    tablebase::{Ending, Tablebase},
};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use quickcheck::Gen;
use std::hint::black_box;

fn tables(c: &mut Criterion) {
    let mut group = c.benchmark_group("generate");
    for name in ["KAK", "KRK", "KBNK", "KAAK"] {
        let ending: Ending = name.parse().expect("the name is an ending's");
        group
            .sample_size(20)
            .bench_function(name, |b| b.iter(|| Tablebase::new().generate(black_box(ending))));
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
