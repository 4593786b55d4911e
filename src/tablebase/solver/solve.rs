//! Runs the steps of one slice, until one decides nothing and no more is scheduled.

use super::{
    sheet::{AxisMan, count},
    step::Step,
    survey::Sheets,
};
use crate::{
    parallel,
    tablebase::{
        TablebaseError, Value,
        census::Census,
        index::{Layout, Row},
    },
    types::Side,
};
use alloc::vec::Vec;

/// The most sheets that a thread takes at a time.
const SHEETS_PER_TASK: usize = 16;

/// Fills in a slice's `rows` for each side to move. `report` is told each step before it is solved,
/// and may end the work.
pub(super) fn solve(
    layout: &Layout,
    slice: usize,
    [mut white, mut black]: Sheets,
    rows: [&mut [Row]; 2],
    report: &mut dyn FnMut(u16) -> Result<(), TablebaseError>,
) -> Result<[Census; 2], TablebaseError> {
    let schedules =
        white.iter().chain(&black).flat_map(|sheet| [&sheet.after_captures, &sheet.pawn_moves]);
    let scheduled = schedules.map(|schedule| schedule.steps()).max().unwrap_or(0);
    let axis_men = Side::ALL.map(|side| {
        let own = layout.axes().enumerate().filter(|(_, man)| man.0 == side);
        Vec::from_iter(own.map(|(axis, (_, movement))| AxisMan { axis, movement }))
    });
    let workers = parallel::workers(layout.slice_rows());
    let per_task = match workers {
        1 => white.len(),
        _ => white.len().div_ceil(workers).min(SHEETS_PER_TASK),
    };

    let (mut censuses, mut has_news) = (<[Census; 2]>::default(), true);
    for step in 0..u16::MAX {
        if !core::mem::take(&mut has_news) && usize::from(step) >= scheduled {
            break;
        }
        report(step)?;
        for side in Side::ALL {
            let (ours, theirs) =
                if side == Side::White { (&mut white, &black) } else { (&mut black, &white) };
            let part =
                Step { layout, slice, side, step, axis_men: &axis_men[side as usize], theirs };
            let rows = rows[side as usize].chunks_mut(per_task * layout.sheet_rows());
            let tasks = ours.chunks_mut(per_task).zip(rows).enumerate().collect();
            let found = parallel::map(workers, tasks, |(i, (sheets, rows))| {
                part.decide(i * per_task, sheets, rows)
            });
            found.into_iter().for_each(|found| censuses[side as usize].absorb(found, 1));
            has_news |= ours.iter().any(|sheet| sheet.has_news(step));
        }
    }

    for (census, sheets) in censuses.iter_mut().zip([white, black]) {
        let undecided = sheets.iter().map(|sheet| {
            sheet.orientations * count(sheet.undecided.iter().flat_map(|strip| strip.0))
        });
        census.add(Value::DRAW, undecided.sum::<u64>() + census.stalemates);
    }
    Ok(censuses)
}
