//! The verdict on a move generator, and its text.

use super::{
    Perft,
    question::{MANY, Question, Symptom},
    rules::{self, Rule},
};
use crate::{board::Variant, conformance::report::write_list, diagram::Diagram};
use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::fmt;

/// The verdict on a move generator. It prints as the report of `amazon verify --suite moves`.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "a report fails no test until `passed` is asserted"]
pub struct MoveReport {
    /// The positions in the suite.
    pub total: usize,
    /// Those whose every count was right.
    pub right: usize,
    /// Those with a wrong one. The check ends at the eighth.
    pub wrong: usize,
    /// The leaves under the right ones.
    pub leaves: u64,
    /// The causes, one of each kind and rule.
    pub faults: Vec<MoveFault>,
    /// The question at which the engine stopped.
    pub unanswered: Option<Perft>,
}

/// One position and one move that an engine gets wrong, with as few men as will do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MoveFault {
    /// `list` if the moves of a position are wrong, and `play` if they are only after a move is
    /// played. It is `search` if they are only within a deeper count, and else `crash`.
    pub kind: &'static str,
    /// A fixed name, such as `en-passant`.
    pub rule: &'static str,
    /// The move, in UCI.
    pub mv: Option<String>,
    /// Such as "e5d6 is missing: en passant".
    pub description: String,
    /// The question that shows it.
    pub perft: Perft,
    /// That question's position, before any move.
    pub diagram: Diagram,
}

impl MoveReport {
    /// Whether every count of every position is right.
    pub const fn passed(&self) -> bool {
        self.right == self.total
    }

    pub(super) fn note(&mut self, fault: MoveFault) {
        if self.faults.iter().all(|known| (known.kind, known.rule) != (fault.kind, fault.rule)) {
            self.faults.push(fault);
        }
    }
}

impl MoveFault {
    pub(super) fn new(question: &Question, symptom: &Symptom, variant: &Variant) -> Self {
        let (board, perft) = (question.board(), question.perft(variant));
        let passed = question.skipping(question.line.len()).setup.en_passant();
        let uci = |mv| variant.uci(mv).to_string();
        let listed = |mv: String, verb: &str, (rule, words): Rule| {
            ("list", rule, format!("{mv} is {verb}: {words}"), Some(mv))
        };
        let (mut kind, mut rule, mut description, mut mv) = match *symptom {
            Symptom::Missing(mv) => listed(uci(mv), "missing", rules::of_legal(&board, mv)),
            Symptom::Twice(mv) => listed(uci(mv), "listed twice", rules::of_legal(&board, mv)),
            Symptom::Extra(ref text) => {
                listed(text.clone(), "illegal", rules::of_illegal(&board, passed, variant, text))
            }
            Symptom::Miscounted { mv, got } => {
                let leaves = board.after(mv).perft(question.depth - 1);
                (
                    "search",
                    "search",
                    format!("{} has {leaves} leaves, and is given {got}", uci(mv)),
                    Some(uci(mv)),
                )
            }
            Symptom::Crash => ("crash", "crash", "the engine crashes".into(), None),
        };
        let count = board.count_moves();
        if count > MANY && matches!(symptom, Symptom::Missing(_) | Symptom::Crash) {
            (rule, description) = (
                "list-length",
                format!("{description}; a list may overflow, as there are {count} moves"),
            );
        }
        if question.depth > 1 && kind != "crash" {
            (kind, rule) = ("search", "search");
            description += ", but only within a deeper count: look at how moves are taken back, and at any hash table";
        } else if let Some(&first) = question.line.first() {
            let (id, words) = rules::of_playing(&question.start, first);
            description = format!(
                "{} is played wrongly: {words}.\nAfter {}, {description}",
                uci(first),
                perft.moves.join(" ")
            );
            (kind, rule, mv) = (if kind == "crash" { kind } else { "play" }, id, Some(uci(first)));
        }
        Self {
            kind,
            rule,
            mv,
            description,
            perft,
            diagram: Diagram::setup(&question.setup, variant),
        }
    }
}

impl fmt::Display for MoveFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n\n{}\n\n{}", self.description, self.diagram, self.perft.fen)?;
        write_list(f, "To see it again:", commands(&self.perft))
    }
}

fn commands(perft: &Perft) -> impl Iterator<Item = String> {
    let option = perft.chess960.then(|| "setoption name UCI_Chess960 value true".into());
    option.into_iter().chain([perft.to_string()])
}

impl fmt::Display for MoveReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { total, right, wrong, leaves, .. } = self;
        write!(
            f,
            "moves: {right} of {total} positions right, with {leaves} leaves; {wrong} wrong"
        )?;
        if right + wrong < *total {
            write!(f, ", {} not reached", total - right - wrong)?;
        }
        self.faults.iter().try_for_each(|fault| write!(f, "\n\n{fault}"))?;
        write_list(f, "There was no answer to:", self.unanswered.iter().flat_map(commands))
    }
}
