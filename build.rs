//! Precomputes the board's geometry as plain tables, which `src/tables.rs` includes and describes.
//!
//! Nothing here looks at the machine that runs the build.

use std::{array, env, fmt::Debug, fs, io, path::PathBuf};

#[path = "src/backend/magic/numbers.rs"]
mod magic_numbers;

/// A move of so many files east and ranks north.
type Step = (i32, i32);

/// The four directions toward higher bits, then their opposites in the same order.
const DIRECTIONS: [Step; 8] =
    [(0, 1), (1, 0), (1, 1), (-1, 1), (0, -1), (-1, 0), (-1, -1), (1, -1)];
const KNIGHT_LEAPS: [Step; 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(x86_simd)");
    if target_has_x86_vectors() {
        println!("cargo::rustc-cfg=x86_simd");
    }

    write("knight", per_square(|square| leaps(square, KNIGHT_LEAPS)))?;
    write("king", per_square(|square| leaps(square, DIRECTIONS)))?;
    write("king_zone", per_square(|square| leaps(square, DIRECTIONS) | 1 << square))?;
    write("amazon", per_square(amazon))?;
    write("rays", per_square(rays))?;
    write(
        "rays_by_direction",
        array::from_fn::<_, 8, _>(|i| per_square(|square| rays(square)[i])),
    )?;
    write("folded_rays", per_square(folded_rays))?;
    write("direction", directions_by_offset())?;
    if env::var_os("CARGO_FEATURE_LOOKUP_TABLES").is_some() {
        write_lookup_tables()?;
    }
    Ok(())
}

/// False for other architectures, and for x86-64 kernels and firmware, which ban vector registers.
fn target_has_x86_vectors() -> bool {
    let lists =
        |key: &str, item: &str| env::var(key).is_ok_and(|list| list.split(',').any(|x| x == item));
    lists("CARGO_CFG_TARGET_ARCH", "x86_64") && lists("CARGO_CFG_TARGET_FEATURE", "sse2")
}

/// Saves a table as a Rust array expression.
fn write(name: &str, table: impl Debug) -> io::Result<()> {
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    fs::write(folder.join(format!("{name}.rs")), format!("{table:?}"))
}

fn per_square<T>(entry: impl Fn(i32) -> T) -> [T; 64] {
    array::from_fn(|square| entry(square as i32))
}

/// The bit of the square `times` steps away, unless that is off the board.
fn shifted(square: i32, (east, north): Step, times: i32) -> Option<u64> {
    let (file, rank) = (square % 8 + east * times, square / 8 + north * times);
    ((0..8).contains(&file) && (0..8).contains(&rank)).then(|| 1 << (8 * rank + file))
}

fn leaps(square: i32, steps: [Step; 8]) -> u64 {
    steps.iter().filter_map(|&step| shifted(square, step, 1)).sum()
}

fn rays(square: i32) -> [u64; 8] {
    DIRECTIONS.map(|step| (1..).map_while(|times| shifted(square, step, times)).sum())
}

fn amazon(square: i32) -> u64 {
    rays(square).iter().sum::<u64>() | leaps(square, KNIGHT_LEAPS)
}

fn folded_rays(square: i32) -> [u64; 8] {
    let rank = square as usize / 8;
    let fold = |board: u64| {
        let mut ranks = board.to_le_bytes();
        ranks[..rank].reverse();
        u64::from_le_bytes(ranks)
    };
    let [north, east, north_east, north_west, south, west, south_west, south_east] = rays(square);
    [
        fold(north | south),
        east,
        fold(north_east | south_west),
        fold(north_west | south_east),
        fold(0x0706_0504_0302_0100),
        1 + (1 << (8 * rank)),
        west,
        leaps(square, KNIGHT_LEAPS),
    ]
}

fn directions_by_offset() -> [u8; 127] {
    let mut table = [0; 127];
    for (direction, (east, north)) in (0..).zip(DIRECTIONS) {
        // A piece seven steps away is on the edge, and hides nothing. Leaving those out
        // also settles the one clash: seven steps east have the offset of one north-west.
        for steps in 1..7 {
            table[(63 + steps * (8 * north + east)) as usize] = direction;
        }
    }
    table
}

/// The directions of a rook and of a bishop.
const SLIDERS: [[usize; 4]; 2] = [[0, 1, 4, 5], [2, 3, 6, 7]];

fn slide(square: i32, directions: [usize; 4], occupied: u64) -> u64 {
    let mut attacks = 0;
    for direction in directions {
        for bit in (1..).map_while(|times| shifted(square, DIRECTIONS[direction], times)) {
            attacks |= bit;
            if occupied & bit != 0 {
                break;
            }
        }
    }
    attacks
}

/// The squares where a blocker matters: each ray but its last square.
fn blocker_mask(square: i32, directions: [usize; 4]) -> u64 {
    let inner = |step: Step| {
        (1..).map_while(move |times| {
            shifted(square, step, times + 1).and(shifted(square, step, times))
        })
    };
    directions.iter().flat_map(|&direction| inner(DIRECTIONS[direction])).sum()
}

/// Writes the attacks for every subset of blockers, once in PEXT's order and once in the magics'.
/// A square's rook and bishop each get a key of `[mask, magic, shift, offset]`.
fn write_lookup_tables() -> io::Result<()> {
    let (mut by_pext, mut by_magic) = (Vec::new(), Vec::new());
    let mut keys = [[[0; 4]; 2]; 64];
    for (square, (keys, magics)) in (0..).zip(keys.iter_mut().zip(magic_numbers::MAGICS)) {
        for ((key, magic), directions) in keys.iter_mut().zip(magics).zip(SLIDERS) {
            let (mask, offset) = (blocker_mask(square, directions), by_pext.len());
            *key = [mask, magic, mask.count_zeros().into(), offset as u64];
            by_magic.resize(offset + (1 << mask.count_ones()), 0);
            let mut blockers = 0_u64;
            while by_pext.len() < by_magic.len() {
                let attacks = slide(square, directions, blockers);
                by_pext.push(attacks);
                by_magic[offset + (blockers.wrapping_mul(magic) >> mask.count_zeros()) as usize] =
                    attacks;
                blockers = blockers.wrapping_sub(mask) & mask;
            }
        }
    }
    write("magic_keys", keys)?;
    write("magic_attacks", by_magic)?;
    write("pext_keys", keys.map(|pair| pair.map(|[mask, _, _, offset]| [mask, offset])))?;
    write("pext_attacks", by_pext)
}
