//! Reads an engine's reply in its dialect, and tells when that has ended.

use super::{
    dialect::Dialect,
    request::Request,
    session::{Heard, Session},
    tokens::words,
};
use amazon_chess::{Board, conformance::printable};
use anyhow::Result;
use std::time::{Duration, Instant};

/// No position has more moves, however they are miscounted.
const MOST_MOVES: usize = 4096;
const MOST_REMARKS: usize = 10;
/// The silence that ends a reply which seems whole, and the least that ends any other.
const SHORT: Duration = Duration::from_millis(20);
const LONG: Duration = Duration::from_secs(1);
/// A deeper count is waited for as long as the time limit allows.
const DEEPEST_TIMED: u32 = 5;

#[derive(Default)]
pub struct Reply {
    pub counts: Vec<(String, u64)>,
    pub total: Option<u64>,
    /// Its `info string` lines that are not counts.
    pub remarks: Vec<String>,
    /// Whether the program ended before the reply did.
    pub is_cut_off: bool,
}

impl Reply {
    /// Reads up to the total, or else to a silence.
    pub fn read(
        session: &mut Session,
        dialect: &mut Dialect,
        board: &Board,
        depth: u32,
    ) -> Result<Self> {
        let (mut reply, mut totals) = (Self::default(), 0);
        // Silence means nothing until an `isready` sent after the question is answered. Where there is a
        // total to wait for, that is sent only after a pause. It also makes some engines flush their lines.
        let mut may_ask = session.answers_isready;
        let (mut last, mut longest_gap) = (Instant::now(), Duration::ZERO);
        let mut longest_work = None;
        loop {
            let shape = &dialect.shape;
            if may_ask && shape.total.is_none() {
                session.send("isready");
                may_ask = false;
            }
            let is_whole =
                shape.moves.is_some() && reply.counts.len() >= board.count_moves() as usize;
            let silence = match shape.total {
                _ if matches!(dialect.request, Request::Arguments) => Duration::MAX,
                _ if session.owed > 0 && session.answers_isready => Duration::MAX,
                _ if may_ask => 2 * SHORT,
                None if !dialect.lags => SHORT / 4,
                None if is_whole => SHORT + 2 * longest_gap,
                _ if is_whole => LONG,
                _ => *longest_work.get_or_insert_with(|| work(board, depth, shape.moves.is_some())),
            };
            let was_ready = session.owed == 0;
            let line = match session.listen(silence)? {
                Heard::Line(line) => line,
                Heard::Silence if may_ask => {
                    session.send("isready");
                    may_ask = false;
                    continue;
                }
                ended => return Ok(Self { is_cut_off: matches!(ended, Heard::End), ..reply }),
            };

            let words = words(&line);
            if let Some((mv, count)) = shape.moves.as_ref().and_then(|shape| shape.read(&words)) {
                reply.counts.extend((reply.counts.len() < MOST_MOVES).then(|| (mv.into(), count)));
                (longest_gap, last) = (longest_gap.max(last.elapsed()), Instant::now());
                dialect.lags |= was_ready;
            } else if let Some((shape, total)) =
                shape.total.as_ref().and_then(|shape| Some((shape, shape.read(&words)?)))
            {
                (reply.total, totals) = (Some(total), totals + 1);
                if totals >= shape.repeats(depth) && !matches!(dialect.request, Request::Arguments)
                {
                    return Ok(reply);
                }
            } else if line.trim_start().starts_with("info string")
                && reply.remarks.len() < MOST_REMARKS
            {
                reply.remarks.push(printable(line.trim()));
            }
        }
    }
}

/// How long an engine that counts a thousand leaves a second could work between two lines.
fn work(board: &Board, depth: u32, lists_moves: bool) -> Duration {
    if depth > DEEPEST_TIMED {
        return Duration::MAX;
    }
    let moves = board.legal_moves();
    let leaves = moves.iter().map(|&mv| board.after(mv).perft(depth - 1));
    LONG + Duration::from_millis(if lists_moves { leaves.max().unwrap_or(0) } else { leaves.sum() })
}
