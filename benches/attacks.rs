//! The workloads of `amazon bench`, on every backend and on the peers.

mod common;

use amazon_chess::{
    Bitboard, Square, attacks,
    backend::{self, Backend},
    batch::{self, LengthMismatch},
    bench::{Inputs, Workload},
    conformance,
};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};

/// The free functions as a program calls them: with the CPU check, and no help from the caller.
struct FreeFunctions;

impl Backend for FreeFunctions {
    fn name(&self) -> &'static str {
        "free-functions"
    }

    fn table_bytes(&self) -> usize {
        backend::RayScan::detect().table_bytes()
    }

    #[inline(always)]
    fn rook_attacks(&self, square: Square, occupied: Bitboard) -> Bitboard {
        attacks::rook_attacks(square, occupied)
    }

    #[inline(always)]
    fn bishop_attacks(&self, square: Square, occupied: Bitboard) -> Bitboard {
        attacks::bishop_attacks(square, occupied)
    }

    #[inline(always)]
    fn queen_attacks(&self, square: Square, occupied: Bitboard) -> Bitboard {
        attacks::queen_attacks(square, occupied)
    }

    #[inline(always)]
    fn amazon_attacks(&self, square: Square, occupied: Bitboard) -> Bitboard {
        attacks::amazon_attacks(square, occupied)
    }

    fn batch_amazon_attacks(
        &self,
        squares: &[Square],
        occupied: &[Bitboard],
        out: &mut [Bitboard],
    ) -> Result<(), LengthMismatch> {
        batch::amazon_attacks(squares, occupied, out)
    }
}

fn time(c: &mut Criterion, backend: &impl Backend) {
    let report = conformance::backend(backend);
    assert!(report.passed(), "{}: {report}", backend.name());
    for (i, inputs) in [Inputs::sparse(1), Inputs::dense(1)].iter_mut().enumerate() {
        for workload in Workload::ALL.iter().filter(|workload| i == 0 || workload.uses_occupancy())
        {
            let name = format!(
                "{workload}/{}",
                if workload.uses_occupancy() { inputs.name() } else { "pairs" }
            );
            c.benchmark_group(name)
                .throughput(Throughput::Elements(inputs.lookups() as u64))
                .bench_function(backend.name(), |b| b.iter(|| workload.run(backend, inputs)));
        }
    }
}

fn time_if_supported(c: &mut Criterion, made: Result<impl Backend, backend::Unsupported>) {
    match made {
        Ok(backend) => time(c, &backend),
        Err(reason) => eprintln!("{reason}"),
    }
}

fn all(c: &mut Criterion) {
    time(c, &FreeFunctions);
    #[cfg(peers)]
    {
        time(c, &common::peers::Cozy);
        time(c, &common::peers::Shakmaty);
    }
    #[cfg(feature = "lookup-tables")]
    {
        time(c, &backend::Magic);
        time_if_supported(c, backend::Pext::new());
    }
    time(c, &backend::RayScanScalar);
    time_if_supported(c, backend::RayScanAvx2::new());
    time_if_supported(c, backend::RayScanAvx512::new());
    time_if_supported(c, backend::RayScanNeon::new());
    time(c, &backend::Hyperbola);
    time_if_supported(c, backend::HyperbolaAvx2::new());
    time(c, &backend::KoggeStone);
}

criterion_group! { name = benches; config = common::criterion(); targets = all }
criterion_main!(benches);
