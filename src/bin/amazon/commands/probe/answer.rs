//! What is said of one position, in words and as a record.

use crate::{
    output::{console::Console, phrases::title},
    tables::Syzygy,
};
use amazon_chess::{
    Board, Variant,
    diagram::Diagram,
    syzygy::{Dtz, FileKind, Material, RankedMove, SyzygyError, Tables, Verdict, Wdl},
};
use anyhow::Result;
use serde_json::json;
use std::{fmt, io::Write};

pub const COLUMNS: &str = "material,fen,wdl,dtz,result";

/// A position and its values. It prints as the verdict.
pub struct Answer {
    board: Board,
    material: Material,
    wdl: Wdl,
    /// `None` if there are only WDL files, and they settle the result.
    dtz: Option<Dtz>,
    result: Verdict,
    /// The best is first.
    moves: Option<Vec<RankedMove>>,
}

impl Answer {
    /// The errors are those of [`Syzygy::probe`].
    pub fn new(board: &Board, with_moves: bool, tables: &mut Syzygy) -> Result<Result<Self>> {
        let whole = tables.probe(|tables| {
            let dtz = Some(tables.probe_dtz(board)?);
            let moves = with_moves.then(|| tables.moves(board)).transpose()?;
            Ok(Self { dtz, moves, ..Self::result(board, tables)? })
        })?;
        match whole.as_ref().map_err(|error| error.downcast_ref()) {
            Err(Some(SyzygyError::Missing(_, FileKind::Dtz))) => {
                tables.probe(|tables| Self::result(board, tables))
            }
            _ => Ok(whole),
        }
    }

    fn result(board: &Board, tables: &Tables) -> Result<Self, SyzygyError> {
        let (material, wdl) = (Material::of(board)?, tables.probe_wdl(board)?);
        let result = tables.probe_result(board)?;
        Ok(Self { board: *board, material, wdl, dtz: None, result, moves: None })
    }

    /// The fields of [`COLUMNS`], and with the moves all that JSON adds.
    pub fn record(&self, fen: &str, variant: &Variant) -> serde_json::Value {
        let mut record = json!({"material": self.material.name(variant), "fen": fen});
        let values =
            |record: &mut serde_json::Value, wdl: Wdl, dtz: Option<Dtz>, result: Verdict| {
                (record["wdl"], record["dtz"]) = ((wdl as i8).into(), dtz.map(Dtz::plies).into());
                record["result"] = result.name().into();
                if self.moves.is_some() {
                    record["dtz_is_exact"] = dtz.map(Dtz::is_exact).into();
                }
            };
        values(&mut record, self.wdl, self.dtz, self.result);
        if let Some(moves) = &self.moves {
            let describe = |&RankedMove { mv, dtz, result, .. }| {
                let (uci, san) = (variant.uci(mv), variant.san(&self.board, mv));
                let mut record = json!({"uci": uci.to_string(), "san": san.to_string()});
                values(&mut record, dtz.wdl(), Some(dtz), result);
                record
            };
            record["moves"] = moves.iter().map(describe).collect();
        }
        record
    }

    pub fn print(&self, variant: &Variant, console: &mut Console) -> Result<()> {
        let (board, moves) = (&self.board, self.moves.as_deref().unwrap_or_default());
        writeln!(console, "{}, {} to move. {self}\n", self.material.name(variant), board.turn())?;
        console.draw(&Diagram::setup(board, variant))?;
        for equals in moves.chunk_by(|a, b| (a.dtz.plies(), a.result) == (b.dtz.plies(), b.result))
        {
            let names = equals.iter().map(|ranked| variant.san(board, ranked.mv).to_string());
            let (result, dtz) = (equals[0].result, equals[0].dtz.plies());
            writeln!(console, "{result:9} DTZ {dtz:<5}{}", Vec::from_iter(names).join(" "))?;
        }
        Ok(())
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (board, wdl, clock) = (&self.board, self.wdl, self.board.halfmove_clock());
        let mover = title(board.turn());
        let stronger = if wdl > Wdl::Draw { mover } else { title(!board.turn()) };
        match (self.result, wdl) {
            _ if board.is_checkmate() => write!(f, "{mover} is checkmated"),
            _ if board.is_stalemate() => write!(f, "draw: {mover} is stalemated"),
            (_, Wdl::Draw) => f.write_str("draw"),
            (_, Wdl::CursedWin | Wdl::BlessedLoss) => {
                write!(f, "draw: {stronger} could mate, but not within the fifty-move rule")
            }
            (Verdict::Draw, _) => {
                write!(f, "draw: {stronger} would win, but the clock is at {clock}")
            }
            (Verdict::Uncertain, _) => write!(
                f,
                "uncertain: {stronger} wins with the clock at {clock}, unless the file has rounded DTZ down"
            ),
            _ => write!(f, "{stronger} wins"),
        }?;
        match self.dtz {
            Some(dtz) => write!(f, " (WDL {}, DTZ {})", wdl as i8, dtz.plies()),
            None => write!(f, " (WDL {}; a DTZ file is missing)", wdl as i8),
        }
    }
}
