//! Checks of whole boards and of tables, and the heap that tables need.

use amazon_chess::{
    Board, Counts, KingAndAmazon, Side, Variant,
    backend::RayScan,
    batch, reference,
    tablebase::{Tablebase, Value},
};
use core::{
    alloc::{GlobalAlloc, Layout},
    hint::black_box,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

/// The positions of a game of random moves.
fn game(fen: &str) -> impl Iterator<Item = Board> {
    core::iter::successors(Board::from_fen(fen, &Variant::CHESS).ok(), |board: &Board| {
        let moves = board.legal_moves();
        Some(board.after(moves[(board.key() as usize).checked_rem(moves.len())?]))
    })
}

/// Checks the positions of a game from each of some crowded starts.
pub fn boards_match() -> bool {
    let starts = [
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq",
        "rk2c2r/3ph1PP/8/2P2a2/1H3p2/4A3/p3P1p1/R1K2C1R b HAha",
    ];
    let matches = |board: Board| {
        let expected = || reference::legal_moves(&board);
        let moves = board.legal_moves();
        expected().all(|mv| moves.contains(&mv))
            && [moves.len(), board.count_moves() as usize] == [expected().count(); 2]
            && board.perft(2) == reference::perft(&board, 2)
            && board.classify(board.turn()).map(Into::into)
                == Ok(reference::classify_king(&board, board.turn()))
    };
    starts.into_iter().all(|fen| game(fen).next().is_some() && game(fen).take(20).all(matches))
}

/// Checks that values follow from their successors', in an ending that has every kind of sweep.
pub fn tables_match() -> bool {
    let mut tables = Tablebase::new();
    let Ok(ending) = "KAKR".parse() else { return false };
    let plies = |tables: &Tablebase, board: &Board| {
        tables.probe(board).ok().and_then(|value| value.plies())
    };
    let follows = |tables: &Tablebase, board: &Board| {
        let after =
            reference::legal_moves(board).filter_map(|mv| tables.probe(&board.after(mv)).ok());
        after.min().is_none_or(|worst| plies(tables, board) == worst.plies().map(|plies| plies + 1))
    };
    // FairyGen finds 32 positions that Black loses in 28 plies.
    let has_longest = |counts: &[(Value, u64)]| {
        counts.iter().any(|&(value, count)| (value.plies(), count) == (Some(28), 32))
    };
    tables.generate(ending).is_ok()
        && tables.histogram(ending, Side::Black).is_ok_and(|counts| has_longest(&counts))
        && ["8/8/8/4k3/8/8/7r/KA6 w", "r7/8/2k5/8/8/5K2/8/6A1 b"]
            .into_iter()
            .all(|fen| game(fen).take(200).all(|board| follows(&tables, &board)))
}

fn form(scalar: bool) -> RayScan {
    if scalar { RayScan::Scalar(Default::default()) } else { RayScan::detect() }
}

/// Work to be timed: the counts of all pairs, a thousand times. It gives their number.
#[unsafe(no_mangle)]
pub extern "C" fn batch_counts(scalar: bool) -> u32 {
    let mut all = KingAndAmazon::all();
    let Some(first) = all.next() else { return 0 };
    let (mut pairs, mut counts) = ([first; 4032], [Counts::default(); 4032]);
    pairs[1..].iter_mut().zip(all).for_each(|(slot, pair)| *slot = pair);
    let once = |_: &u32| {
        batch::counts_with(form(scalar), black_box(&pairs), black_box(&mut counts)).is_ok()
    };
    4032 * (0..1000).filter(once).count() as u32
}

/// More of it: the leaves five plies from the start.
#[unsafe(no_mangle)]
pub extern "C" fn perft(scalar: bool) -> u32 {
    black_box(Board::default()).perft_with(form(scalar), 5) as u32
}

/// Memory that is never given back. Neither machine uses its own above the start.
struct Heap(AtomicUsize);

#[global_allocator]
static HEAP: Heap = Heap(AtomicUsize::new(2 << 20));

// SAFETY: each block is aligned, and lies after all earlier ones.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let start = self.0.fetch_add(layout.size() + layout.align(), Relaxed);
        core::ptr::with_exposed_provenance_mut(start.next_multiple_of(layout.align()))
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}
