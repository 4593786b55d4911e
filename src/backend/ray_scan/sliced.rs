//! The ray scan for batches: a position in each byte lane, and the rays followed rank by rank.

use crate::{
    arch::{Boards, Lanes, Places, Vectors, align_stack, slice, unslice},
    types::{Bitboard, Square},
};

/// Scans whole vectors of positions, and then the last few one by one. The slices have one length.
pub(super) fn batch<C: Vectors>(
    cpu: C,
    squares: &[Square],
    occupied: &[Bitboard],
    out: &mut [Bitboard],
) {
    cpu.run(
        #[cfg_attr(optimized, inline(always))]
        || {
            align_stack();
            let width = C::Lanes::COUNT;
            let inputs = squares.chunks_exact(width).zip(occupied.chunks_exact(width));
            for ((squares, occupied), out) in inputs.zip(out.chunks_exact_mut(width)) {
                let [squares]: [C::Lanes; 1] = slice(cpu, squares);
                unslice(amazon_attacks(Places::new(squares), Boards(slice(cpu, occupied))).0, out);
            }
            for i in squares.len() - squares.len() % width..squares.len() {
                out[i] = cpu.scan::<true, true, true>(squares[i], occupied[i]);
            }
        },
    );
}

#[cfg_attr(optimized, inline(always))]
fn amazon_attacks<V: Lanes>(amazon: Places<V>, occupied: Boards<V>) -> Boards<V> {
    let (piece, occupied) = (amazon.boards().0, occupied.0);
    let nothing = amazon.file.constant(0);

    let mut own_rank = nothing;
    for (rank, &row) in occupied.iter().enumerate() {
        own_rank = own_rank | row & amazon.is_on(rank);
    }
    let sideways = scan_rank(amazon.file_bit(), own_rank);

    let mut attacks = [nothing; 8];
    for (rank, row) in attacks.iter_mut().enumerate() {
        *row = sideways & amazon.is_on(rank) | amazon.leaps_to(rank);
    }

    let mut northward = [nothing; 3];
    for rank in 0..7 {
        attacks[rank + 1] =
            attacks[rank + 1] | advance(&mut northward, piece[rank], occupied[rank]);
    }
    let mut southward = [nothing; 3];
    for rank in (1..8).rev() {
        attacks[rank - 1] =
            attacks[rank - 1] | advance(&mut southward, piece[rank], occupied[rank]);
    }
    Boards(attacks)
}

/// Moves the tips of three rays on by a rank, and returns the squares that they reach.
/// On the rank that they leave, rays end at a blocker and start at the piece.
#[cfg_attr(optimized, inline(always))]
fn advance<V: Lanes>(tips: &mut [V; 3], piece: V, occupied: V) -> V {
    for tip in tips.iter_mut() {
        *tip = *tip & !occupied | piece;
    }
    let [west, straight, east] = *tips;
    *tips = [west.shift_right(1), straight, east.wrapping_add(east)];
    tips[0] | tips[1] | tips[2]
}

/// The attacks along the piece's own rank, where one subtraction flips the bits from blocker to
/// blocker.
#[cfg_attr(optimized, inline(always))]
fn scan_rank<V: Lanes>(piece: V, occupied: V) -> V {
    const TOP_OF_LOW_HALF: [u8; 16] = [1, 1, 2, 2, 4, 4, 4, 4, 8, 8, 8, 8, 8, 8, 8, 8];
    const TOP_OF_HIGH_HALF: [u8; 16] = [0, 16, 32, 32, 64, 64, 64, 64, 0, 0, 0, 0, 0, 0, 0, 0];
    let below = occupied & piece.wrapping_sub(piece.constant(1));
    let above = (occupied ^ below) & !piece;
    let nearest_below = (below & below.constant(0x0F))
        .look_up(TOP_OF_LOW_HALF)
        .max(below.shift_right(4).look_up(TOP_OF_HIGH_HALF));
    above ^ above.wrapping_sub(nearest_below) ^ piece
}

/// An amazon's attacks when `blocker` is the only other piece: its lines, less what that hides.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn amazon_attacks_around<V: Lanes>(amazon: Places<V>, blocker: Places<V>) -> Boards<V> {
    /// For each rank: whether it lies north of a given rank, and then whether south of one.
    const BEYOND: [[u8; 16]; 8] = {
        let mut tables = [[0; 16]; 8];
        let mut i = 0;
        while i < 64 {
            let (rank, given) = (i / 8, i % 8);
            if rank != given {
                tables[rank][if rank > given { given } else { given + 8 }] = 0xFF;
            }
            i += 1;
        }
        tables
    };
    let constant = |byte| amazon.file.constant(byte);

    // A line is held as the file on which it crosses the current rank, starting from the first.
    let mut diagonal = amazon.file.wrapping_sub(amazon.rank);
    let mut antidiagonal = amazon.file.wrapping_add(amazon.rank);
    let on_diagonal = diagonal.equals(blocker.file.wrapping_sub(blocker.rank));
    let on_antidiagonal = antidiagonal.equals(blocker.file.wrapping_add(blocker.rank));
    let on_file = amazon.file.equals(blocker.file);
    let mut blocked =
        diagonal & on_diagonal | antidiagonal & on_antidiagonal | amazon.file & on_file;
    let slope = on_antidiagonal.wrapping_sub(on_diagonal);

    let southward = amazon.rank.max(blocker.rank).equals(amazon.rank) & constant(8);
    let hidden_from = blocker.rank | southward | !(on_diagonal | on_antidiagonal | on_file);
    let own_rank = blocker.file_bit() & amazon.rank.equals(blocker.rank);
    let sideways = scan_rank(amazon.file_bit(), own_rank) | amazon.file_bit();

    let mut attacks = [amazon.file_bit(); 8];
    for (rank, row) in attacks.iter_mut().enumerate() {
        // The lines meet on the amazon's own square, which the exclusive or clears.
        let lines = (*row | diagonal.bit() | antidiagonal.bit()) ^ sideways & amazon.is_on(rank);
        *row = lines & !(blocked.bit() & hidden_from.look_up(BEYOND[rank])) | amazon.leaps_to(rank);
        diagonal = diagonal.wrapping_add(constant(1));
        antidiagonal = antidiagonal.wrapping_sub(constant(1));
        blocked = blocked.wrapping_add(slope);
    }
    Boards(attacks)
}
