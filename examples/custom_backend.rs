//! Implements a backend, verifies it, and times it beside the built-in ones.
//!
//! `cargo run --release --example custom_backend`

use amazon_chess::bench::{Inputs, Lab, Workload};
use amazon_chess::{Bitboard, Square, backend::Backend, conformance};
use std::{iter::successors, time::Duration};

/// Walks each ray a square at a time.
struct Walker;

fn walk(from: Square, occupied: Bitboard, directions: [(i8, i8); 4]) -> Bitboard {
    let ray = |(east, north)| {
        let step = move |at: Square| {
            Square::from_coords(
                at.file().checked_add_signed(east)?,
                at.rank().checked_add_signed(north)?,
            )
        };
        successors(step(from), move |&at| step(at).filter(|_| !occupied.contains(at)))
    };
    directions.into_iter().flat_map(ray).collect()
}

impl Backend for Walker {
    fn name(&self) -> &'static str {
        "walker"
    }
    fn table_bytes(&self) -> usize {
        0
    }
    fn rook_attacks(&self, square: Square, occupied: Bitboard) -> Bitboard {
        walk(square, occupied, [(1, 0), (-1, 0), (0, 1), (0, -1)])
    }
    fn bishop_attacks(&self, square: Square, occupied: Bitboard) -> Bitboard {
        walk(square, occupied, [(1, 1), (1, -1), (-1, 1), (-1, -1)])
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("{}\n", conformance::backend(&Walker));
    let mut lab = Lab::new();
    lab.add(Walker);
    println!(
        "{}",
        lab.race(Workload::Independent, &mut Inputs::sparse(1), Duration::from_secs(1))?
    );
    Ok(())
}
