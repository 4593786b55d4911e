//! Runs the steps of one slice, until one decides nothing and no more is scheduled.

use super::{
    sheet::{AxisMan, Sheet},
    step::Step,
    survey::Sheets,
};
use crate::{
    parallel,
    tablebase::{
        TablebaseError,
        index::{Layout, Row},
        measure::Measure,
        stats::TableStats,
    },
    types::Side,
};
use alloc::vec::Vec;

/// The most sheets that a thread takes at a time.
const SHEETS_PER_TASK: usize = 16;

/// What a step does with a run of sheets and their rows.
type Work = fn(&Step<'_>, usize, &mut [Sheet], &mut [Row]) -> TableStats;

/// Fills in a slice's `rows` for each side to move. `report` is told the distance of each step before it
/// is solved, and may end the work.
pub(super) fn run_steps(
    layout: &Layout,
    measure: Measure,
    slice: usize,
    mut sheets: Sheets,
    rows: [&mut [Row]; 2],
    report: &mut dyn FnMut(u16) -> Result<(), TablebaseError>,
) -> Result<[TableStats; 2], TablebaseError> {
    let axis_men = Side::ALL.map(|side| {
        let own = layout.axes().enumerate().filter(|(_, man)| man.0 == side);
        Vec::from_iter(own.map(|(axis, (_, movement))| AxisMan { axis, movement }))
    });
    let workers = parallel::workers(layout.slice_rows());
    let per_task = match workers {
        1 => sheets[0].len(),
        _ => sheets[0].len().div_ceil(workers).min(SHEETS_PER_TASK),
    };

    let mut stats = <[TableStats; 2]>::default();
    let mut run = |[white, black]: &mut Sheets, step, work: Work| {
        for side in Side::ALL {
            let (ours, theirs) =
                if side == Side::White { (&mut *white, &*black) } else { (&mut *black, &*white) };
            let axis_men = &axis_men[side as usize];
            let part = Step { layout, measure, slice, side, step, axis_men, theirs };
            let rows = rows[side as usize].chunks_mut(per_task * layout.sheet_rows());
            let tasks = ours.chunks_mut(per_task).zip(rows).enumerate().collect();
            let found = parallel::map(workers, tasks, |(i, (sheets, rows))| {
                work(&part, i * per_task, sheets, rows)
            });
            found.into_iter().for_each(|found| stats[side as usize].absorb(found, 1));
        }
    };
    for step in 0..u16::MAX - 2 {
        report(measure.plies(step))?;
        run(&mut sheets, step, |step, first, sheets, rows| step.decide(first, sheets, rows));
        if !sheets.iter().flatten().any(|sheet| sheet.goes_on(step)) {
            break;
        }
    }
    for sheet in sheets.iter_mut().flatten() {
        debug_assert!(sheet.pending.is_empty() && sheet.pawn_moves.is_empty());
        sheet.frontier = sheet.pending.draws.take().unwrap_or_default();
    }
    run(&mut sheets, 0, |step, first, sheets, rows| step.finish(first, sheets, rows));
    Ok(stats)
}
