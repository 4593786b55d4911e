//! Prints the report, with what happened to the program.

use super::process::Fault;
use crate::{console::Console, options::Format};
use amazon_chess::conformance::{Answer, Failure, Report};
use anyhow::Result;
use serde_json::{Value, json};
use std::io::Write;

pub struct Verdict {
    pub report: Report,
    pub fault: Option<Fault>,
    /// The last lines of the program's standard error.
    pub stderr: String,
}

impl Verdict {
    pub fn passed(&self) -> bool {
        self.report.passed() && self.fault.is_none()
    }

    pub fn print(&self, format: Format, console: &mut Console) -> Result<()> {
        if format == Format::Json {
            return Ok(writeln!(console, "{:#}", self.json())?);
        }
        writeln!(console, "{} {}", if self.passed() { "PASS" } else { "FAIL" }, self.report)?;
        if let Some(fault) = self.fault {
            writeln!(console, "\n{fault}")?;
        }
        if !self.stderr.is_empty() && (self.fault.is_some() || self.report.missing > 0) {
            writeln!(
                console,
                "\nThe end of its standard error:\n  {}",
                self.stderr.replace('\n', "\n  ")
            )?;
        }
        Ok(())
    }

    fn json(&self) -> Value {
        let report = &self.report;
        let mistakes = report
            .mistakes
            .iter()
            .map(|mistake| json!({"id": mistake.id, "description": mistake.description}));
        let examples = report.examples.iter().map(
            |(query, expected)| json!({"query": query.to_string(), "expected": answer(expected)}),
        );
        json!({
            "suite": report.suite.name(),
            "passed": self.passed(),
            "total": report.total(),
            "right": report.right,
            "wrong": report.wrong,
            "missing": report.missing,
            "unreadable": report.unreadable,
            "contradictory": report.contradictory,
            "ignored_lines": report.ignored_lines,
            "simplest": report.simplest.as_ref().map(failure),
            "findings": report.findings,
            "mistakes": mistakes.collect::<Value>(),
            "state_leaks": report.state_leaks,
            "examples": examples.collect::<Value>(),
            "fault": self.fault.map(fault),
            "stderr": self.stderr,
        })
    }
}

fn failure(failure: &Failure) -> Value {
    let differences = failure
        .differences
        .iter()
        .map(|(square, reason)| json!({"square": square.name(), "reason": reason}));
    json!({
        "query": failure.query.to_string(),
        "expected": answer(&failure.expected),
        "got": answer(&failure.got),
        "differences": differences.collect::<Value>(),
        "diagram": failure.diagram().map(|diagram| diagram.to_string()),
    })
}

fn answer(answer: &Answer) -> Value {
    match answer {
        Answer::Counts(counts) => json!({"counts": counts}),
        Answer::Sets(counts, sets) => {
            json!({"counts": counts, "masks": sets.map(|set| set.to_string())})
        }
        Answer::Attacks(squares) => json!({"attacks": squares.to_string()}),
        Answer::Color(color) => json!({"color": color.name()}),
        Answer::SameColor(same) => json!({"same_color": same}),
        Answer::Error(message) => json!({"error": message}),
        other => json!({"text": other.to_string()}),
    }
}

fn fault(fault: Fault) -> Value {
    let (kind, exit_status) = match fault {
        Fault::Crash(status) => ("crash", status.code()),
        Fault::Timeout(_) => ("timeout", None),
        Fault::OutputCap => ("output-cap", None),
        Fault::Interrupted => ("interrupted", None),
    };
    json!({"kind": kind, "exit_status": exit_status, "message": fault.to_string()})
}
