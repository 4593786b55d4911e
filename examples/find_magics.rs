//! Searches for the magic backend's multipliers, and prints `src/backend/magic/numbers.rs`.
//!
//! The search is seeded, so it always finds the same ones: `cargo run --release --example
//! find_magics`.

use amazon_chess::{Bitboard, Movement, Square, attacks::piece_attacks};

/// Marsaglia's xorshift generator.
fn random(state: &mut u64) -> u64 {
    *state ^= *state << 13;
    *state ^= *state >> 7;
    *state ^= *state << 17;
    *state
}

/// A multiplier that sends no two blocker sets with different attacks to one slot.
fn find(movement: Movement, square: Square, state: &mut u64) -> u64 {
    let attacks = |blockers: u64| piece_attacks(movement, square, Bitboard(blockers)).0;
    let matters = |blocker: &Square| attacks(blocker.bitboard().0) != attacks(0);
    let mask = Square::ALL.into_iter().filter(matters).collect::<Bitboard>().0;
    let subsets = std::iter::successors(Some(mask), |&subset| Some(subset.checked_sub(1)? & mask));
    let cases: Vec<_> = subsets.map(|blockers| (blockers, attacks(blockers))).collect();

    // A slot holds the multiplier that last wrote it, so nothing needs clearing between tries.
    let mut slots = vec![(0, 0); cases.len()];
    loop {
        // Multipliers with few bits succeed far more often.
        let magic = random(state) & random(state) & random(state);
        let mut fits = |&(blockers, attacks): &(u64, u64)| {
            let slot = &mut slots[(blockers.wrapping_mul(magic) >> mask.count_zeros()) as usize];
            let (writer, previous) = std::mem::replace(slot, (magic, attacks));
            writer != magic || previous == attacks
        };
        if cases.iter().all(&mut fits) {
            return magic;
        }
    }
}

fn main() {
    let mut state = 0x616D_617A_6F6E;
    println!("//! The output of `examples/find_magics.rs`. Only `build.rs` reads it.\n");
    println!("/// By square: the rook's multiplier and the bishop's.");
    println!("pub const MAGICS: [[u64; 2]; 64] = [");
    for square in Square::ALL {
        let [rook, bishop] =
            [Movement::ROOK, Movement::BISHOP].map(|piece| find(piece, square, &mut state));
        println!("    [{rook:#018x}, {bishop:#018x}],");
    }
    println!("];");
}
