//! Checks what C passes in, and stores the answers.

use super::types::{AmazonArmy, AmazonPair, AmazonResult, AmazonResult::*};
use crate::{Army, Bitboard, KingAndAmazon, Movement, Square, batch};
use core::slice;

pub(super) type Checked<T> = Result<T, AmazonResult>;

pub(super) fn to_square(index: u32) -> Checked<Square> {
    u8::try_from(index).ok().and_then(Square::from_index).ok_or(AmazonErrorBadSquare)
}

pub(super) fn to_movement(bits: u32) -> Checked<Movement> {
    Ok(Movement::from_bits_retain(bits.try_into().or(Err(AmazonErrorBadMovement))?).validated()?)
}

pub(super) fn to_pair(king: u32, amazon: u32) -> Checked<KingAndAmazon> {
    Ok(KingAndAmazon::new(to_square(king)?, to_square(amazon)?)?)
}

/// Copies some items to C, and gives their number.
///
/// # Safety
/// `out` is null, or has room for `capacity` items.
pub(super) unsafe fn write_all<T: Copy>(
    items: &[T],
    out: *mut T,
    capacity: usize,
) -> Checked<usize> {
    if out.is_null() {
        Err(AmazonErrorNullPointer)
    } else if items.len() > capacity {
        Err(AmazonErrorNoRoom)
    } else {
        // SAFETY: the caller's promise, and the items fit.
        unsafe { out.copy_from(items.as_ptr(), items.len()) };
        Ok(items.len())
    }
}

/// # Safety
/// `item` is null or valid.
pub(super) unsafe fn to_ref<'a, T>(item: *const T) -> Checked<&'a T> {
    // SAFETY: the caller's promise.
    unsafe { item.as_ref() }.ok_or(AmazonErrorNullPointer)
}

/// # Safety
/// `item` is null or valid, and nothing else is using it.
pub(super) unsafe fn to_mut<'a, T>(item: *mut T) -> Checked<&'a mut T> {
    // SAFETY: the caller's promise.
    unsafe { item.as_mut() }.ok_or(AmazonErrorNullPointer)
}

/// # Safety
/// `items` is null, or points to `count` values.
pub(super) unsafe fn to_slice<'a, T>(items: *const T, count: usize) -> Checked<&'a [T]> {
    match (count, items.is_null()) {
        (0, _) => Ok(&[]),
        (_, true) => Err(AmazonErrorNullPointer),
        // SAFETY: the caller's promise.
        (_, false) => Ok(unsafe { slice::from_raw_parts(items, count) }),
    }
}

/// # Safety
/// `army` is null or valid, and so is its array.
pub(super) unsafe fn to_army(army: *const AmazonArmy) -> Checked<Army> {
    // SAFETY: the caller's promise.
    let raw = unsafe { to_ref(army) }?;
    let army = Army::from_bitboards(Bitboard(raw.king), Bitboard(raw.pawns), &[])?;
    // SAFETY: the caller's promise.
    let mut pieces = unsafe { to_slice(raw.pieces, raw.count) }?.iter();
    pieces.try_fold(army, |army, set| {
        Ok(army.with_pieces(to_movement(set.movement)?, Bitboard(set.squares))?)
    })
}

pub(super) fn code(work: impl FnOnce() -> Checked<()>) -> AmazonResult {
    work().err().unwrap_or(AmazonOk)
}

/// Stores what `work` gives.
///
/// # Safety
/// `out` is null or writable.
pub(super) unsafe fn answer<T>(out: *mut T, work: impl FnOnce() -> Checked<T>) -> AmazonResult {
    if out.is_null() {
        return AmazonErrorNullPointer;
    }
    // SAFETY: the caller's promise.
    code(|| work().map(|value| unsafe { out.write(value) }))
}

/// The items that a batch reads before it writes their answers.
/// cbindgen:ignore
const CHUNK: usize = 256;

/// Refuses an output that would overwrite items of an input before they are read. What was checked
/// at the start is thus still valid when it is used.
pub(super) fn check_order<T, C>(input: *const T, out: *mut C, count: usize) -> Checked<()> {
    let (unread, written) =
        (|from| input.wrapping_add(from).addr(), |to| out.wrapping_add(to).addr());
    let clashes = |done| out.addr() < unread(count) && unread(done) < written(done);
    if (CHUNK..count).step_by(CHUNK).any(clashes) { Err(AmazonErrorBuffersOverlap) } else { Ok(()) }
}

/// Has `fill` answer a batch, given each start, in a buffer: C's output may be uninitialised, or
/// overlap an input, and then cannot be a Rust slice.
///
/// # Safety
/// `out` is null, or has room for `count` values.
pub(super) unsafe fn answer_batch<T: Copy + Default, C: From<T>>(
    out: *mut C,
    count: usize,
    fill: impl Fn(usize, &mut [T]) -> Result<(), batch::LengthMismatch>,
) -> Checked<()> {
    if out.is_null() && count > 0 {
        return Err(AmazonErrorNullPointer);
    }
    let mut buffer = [T::default(); CHUNK];
    for start in (0..count).step_by(CHUNK) {
        let answers = &mut buffer[..CHUNK.min(count - start)];
        let filled = fill(start, answers);
        debug_assert!(filled.is_ok(), "every slice is cut to the length of `answers`");
        for (i, &value) in answers.iter().enumerate() {
            // SAFETY: the caller's promise, and `start + i < count`.
            unsafe { out.add(start + i).write(value.into()) };
        }
    }
    Ok(())
}

/// # Safety
/// `pairs` and `out` are each null, or have `count` values.
pub(super) unsafe fn answer_pairs<T: Copy + Default, C: From<T>>(
    pairs: *const AmazonPair,
    out: *mut C,
    count: usize,
    fill: fn(&[KingAndAmazon], &mut [T]) -> Result<(), batch::LengthMismatch>,
) -> AmazonResult {
    // SAFETY: the caller's promise. Once checked, a pair is a valid `KingAndAmazon`, with its
    // layout, and nothing overwrites it before it is read.
    code(|| unsafe {
        to_slice(pairs, count)?
            .iter()
            .try_for_each(|pair| to_pair(pair.king.into(), pair.amazon.into()).map(drop))?;
        check_order(pairs, out, count)?;
        answer_batch(out, count, |start, answers| {
            fill(slice::from_raw_parts(pairs.add(start).cast(), answers.len()), answers)
        })
    })
}
