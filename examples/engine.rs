//! A UCI engine for chess and Amazon chess: alpha-beta with a hash table, on material and mobility.
//!
//! `cargo run --release --example engine`, then `position startpos` and `go movetime 1000` or
//! `go perft 5`. It makes and probes the mate tables of endings of up to four men. It searches on the thread that reads commands, so it does not heed `stop`.

use amazon_chess::{
    Board, Move, Movement, Piece, Side, Variant,
    tablebase::{Ending, Tablebase},
};
use std::{
    cmp::Reverse,
    error::Error,
    io,
    time::{Duration, Instant},
};

const MATE: i32 = 30_000;
const MAX_PLY: usize = 64;
const PARTS: [(Movement, i32); 4] = [
    (Movement::ROOK, 520),
    (Movement::BISHOP, 340),
    (Movement::KNIGHT, 320),
    (Movement::KING, 250),
];

/// A compound is worth the sum of its parts.
fn worth(piece: Option<Piece>) -> i32 {
    match piece {
        Some(Piece::Officer(moves)) => {
            PARTS.iter().filter(|p| moves.contains(p.0)).map(|p| p.1).sum()
        }
        Some(Piece::Pawn) => 100,
        _ => 0,
    }
}

fn evaluate(board: &Board) -> i32 {
    let score = |side: Side| {
        let officers: i32 =
            PARTS.iter().map(|p| p.1 * board.movers(side, p.0).count() as i32).sum();
        let pawns = board.pieces(side, Piece::Pawn).count() as i32;
        officers + 100 * pawns + 3 * board.attacks(side).count() as i32
    };
    score(board.turn()) - score(!board.turn())
}

/// What an earlier search found: the true score lies from `low` to `high`.
#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    depth: i32,
    low: i32,
    high: i32,
    best: Option<Move>,
}

struct Engine {
    variant: Variant,
    chess960: bool,
    board: Board,
    /// The keys of the positions before the one being searched.
    history: Vec<u64>,
    table: Vec<Option<Entry>>,
    tables: Tablebase,
    deadline: Instant,
    nodes: u64,
}

impl Engine {
    /// The score and the best move, or `None` when time is up. Below depth 1 only captures are tried.
    fn search(
        &mut self,
        board: &Board,
        depth: i32,
        ply: usize,
        [floor, beta]: [i32; 2],
    ) -> Option<(i32, Option<Move>)> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(1024) && Instant::now() > self.deadline {
            return None;
        }
        let (key, check) = (board.key(), board.is_check());
        if board.count_moves() == 0 {
            return Some((if check { ply as i32 - MATE } else { 0 }, None));
        }
        let mut recent = self.history.iter().rev().take(board.halfmove_clock() as usize);
        if ply > 0 && (board.halfmove_clock() >= 100 || recent.any(|&seen| seen == key)) {
            return Some((0, None));
        }
        if let Some(value) = self.tables.probe(board).ok().filter(|_| ply > 0) {
            let nearness = value.plies().map_or(0, |plies| MATE - ply as i32 - i32::from(plies));
            return Some((if value.is_win() { nearness } else { -nearness }, None));
        }
        let slot = key as usize % self.table.len();
        let known = self.table[slot].filter(|entry| entry.key == key);
        match known.filter(|entry| ply > 0 && entry.depth >= depth) {
            Some(entry) if entry.low >= beta => return Some((entry.low, entry.best)),
            Some(entry) if entry.high <= floor => return Some((entry.high, entry.best)),
            _ => {}
        }

        let quiet = depth <= 0 && !check || ply >= MAX_PLY;
        let (mut score, mut best) = (if quiet { evaluate(board) } else { -MATE }, None);
        let mut moves = if quiet { board.legal_captures() } else { board.legal_moves() };
        moves.sort_unstable_by_key(|&mv| {
            let gain = worth(board.captured(mv)) + worth(mv.promotion().map(Piece::Officer));
            let hinted = known.is_some_and(|entry| entry.best == Some(mv));
            (Reverse((hinted, gain)), worth(board.piece_at(mv.from())))
        });
        for &mv in &moves {
            if score >= beta {
                break;
            }
            self.history.push(key);
            let reply =
                self.search(&board.after(mv), depth - 1, ply + 1, [-beta, -floor.max(score)]);
            self.history.pop();
            if -reply?.0 > score {
                (score, best) = (-reply?.0, Some(mv));
            }
        }

        // A mate's score depends on the ply, so only its move is kept.
        let plain = score.abs() < MATE / 2;
        let low = if plain && score > floor { score } else { -MATE };
        let high = if plain && score < beta { score } else { MATE };
        self.table[slot] = Some(Entry { key, depth, low, high, best });
        Some((score, best))
    }

    fn position(&mut self, text: &str) -> Result<(), Box<dyn Error>> {
        let (start, moves) = text.split_once("moves").unwrap_or((text, ""));
        let variant = self.variant.with_chess960(self.chess960);
        let mut board = match start.strip_prefix("fen") {
            Some(fen) => Board::from_fen(fen, &variant)?,
            None => Board::start(&variant),
        };
        let mut history = Vec::new();
        for mv in moves.split_whitespace() {
            history.push(board.key());
            board = board.after(board.parse_uci(mv)?);
        }
        (self.board, self.history) = (board, history);
        if board.occupied().count() <= 4 {
            self.tables.generate(Ending::of(&board)?)?;
        }
        Ok(())
    }

    fn go(&mut self, text: &str) {
        let number = |name| {
            text.split_whitespace().skip_while(|&word| word != name).nth(1)?.parse::<u32>().ok()
        };
        let board = self.board;
        if let Some(depth @ 1..=Board::MAX_PERFT_DEPTH) = number("perft") {
            let mut total = 0;
            for &mv in &board.legal_moves() {
                let leaves = board.after(mv).perft(depth - 1);
                println!("{mv}: {leaves}");
                total += leaves;
            }
            return println!("\nNodes searched: {total}\n");
        }

        let clock = number(if board.turn() == Side::White { "wtime" } else { "btime" });
        let limit = number("movetime")
            .or(clock.map(|left| left / 30))
            .or(number("depth").and(Some(u32::MAX)));
        self.deadline = Instant::now() + Duration::from_millis(limit.unwrap_or(1000).into());
        self.nodes = 0;
        let mut best = board.legal_moves().first().copied();
        for depth in 1..=number("depth").unwrap_or(u32::MAX).min(MAX_PLY as u32) {
            let Some((score, Some(mv))) = self.search(&board, depth as i32, 0, [-MATE, MATE])
            else {
                break;
            };
            best = Some(mv);
            let score = match MATE - score.abs() {
                plies if plies < MATE / 2 => format!("mate {}", score.signum() * (plies + 1) / 2),
                _ => format!("cp {score}"),
            };
            println!("info depth {depth} score {score} nodes {} pv {mv}", self.nodes);
        }
        println!("bestmove {}", best.map_or("0000".into(), |mv| mv.to_string()));
    }

    fn obey(&mut self, line: &str) -> Result<(), Box<dyn Error>> {
        let (command, rest) = line.split_once(' ').unwrap_or((line, ""));
        match (command, rest.split_once(" value ")) {
            ("uci", _) => println!(
                "id name amazon-chess example\nid author the amazon-chess developers\n\
                 option name UCI_Variant type combo default chess var chess var amazon var almost\n\
                 option name UCI_Chess960 type check default false\nuciok"
            ),
            ("isready", _) => println!("readyok"),
            ("ucinewgame", _) => self.table.fill(None),
            ("setoption", Some(("name UCI_Variant", name))) => {
                self.variant = name.parse()?;
                self.table.fill(None);
                self.position("startpos")?;
            }
            ("setoption", Some(("name UCI_Chess960", value))) => self.chess960 = value.parse()?,
            ("position", _) => self.position(rest)?,
            ("go", _) => self.go(rest),
            _ => {}
        }
        Ok(())
    }
}

fn main() {
    let mut engine = Engine {
        variant: Variant::CHESS,
        chess960: false,
        board: Board::default(),
        history: Vec::new(),
        table: vec![None; 1 << 20],
        tables: Tablebase::new(),
        deadline: Instant::now(),
        nodes: 0,
    };
    for line in io::stdin().lines().map_while(Result::ok).take_while(|line| line.trim() != "quit") {
        if let Err(error) = engine.obey(line.trim()) {
            println!("info string {error}");
        }
    }
}
