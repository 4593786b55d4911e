//! These need Python and Node, so `cargo test` lists them as ignored, and `.ci/run` runs them.

use crate::support::{Run, command, finish};
use serde_json::json;
use std::fs;

const PYTHON: &str = "
import csv, os
with open(os.path.join(os.path.dirname(__file__), 'vectors.csv')) as table:
    COUNTS = {(row[0], row[1]): row[2:6] for row in csv.reader(table)}
def counts(king, amazon):
    print(king, amazon, 0, 0, 0, 0, end='\\n♔')
    return [int(n) for n in COUNTS[king, amazon]]
";

const JAVASCRIPT: &str = "
const rows = require('fs').readFileSync(__dirname + '/vectors.csv', 'utf8').split('\\n').map((row) => row.split(','));
const table = new Map(rows.map((row) => [row[0] + row[1], row.slice(2, 6).map(Number)]));
const counts = (king, amazon) => {
  console.log(king, amazon, 0, 0, 0, 0);
  require('fs').writeSync(1, `${king} ${amazon} 1 1 1 1`);
  return table.get(king + amazon);
};
";

/// Verifies a file that may call `counts`, which is right and prints wrong answers as it goes.
fn verify(name: &str, source: &str, options: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let prelude = match name.rsplit('.').next() {
        _ if !source.contains("counts") => "",
        Some("py") => PYTHON,
        _ => JAVASCRIPT,
    };
    fs::write(
        folder.path().join(name),
        format!("\u{feff}{prelude}{source}\n").replace('\n', "\r\n"),
    )
    .unwrap();
    fs::write(folder.path().join("vectors.csv"), crate::support::amazon("vectors").out).unwrap();
    finish(command(&["verify", "--format", "json", name]).args(options).current_dir(&folder))
}

#[test]
#[ignore = "needs python3 and node"]
fn functions_are_found_as_their_authors_wrote_them() {
    for (name, source) in [
        (
            "my solution.py",
            "def amazonCheckmate(k, a): return tuple(counts(k, a))\nif __name__ == '__main__': input()",
        ),
        ("a.py", "class Puzzle:\n    def amazon_checkmate(self, k, a): return counts(k, a)"),
        (
            "a.py",
            "class Base:\n    def solution(self, k, a): return counts(k, a)\nclass A(Base): pass",
        ),
        (
            "a.py",
            "class Solution:\n    @staticmethod\n    def squareIsWhite(s): return (ord(s[0]) + int(s[1])) % 2 == 1",
        ),
        (
            "a.py",
            "class Solution:\n    def checkTwoChessboards(self, a, b): return sum(map(ord, a + b)) % 2 == 0",
        ),
        (
            "it's $HOME.js",
            "function amazonCheckmate(k, a) { return counts(k, a); }\nsetInterval(() => {}, 1000);",
        ),
        ("a.js", "const solution = async (k, a) => counts(k, a);"),
        ("a.js", "module.exports = { amazon_checkmate: counts };"),
        ("a.js", "class Solution { amazonCheckmate(k, a) { return counts(k, a); } }"),
        (
            "a.js",
            "'use strict';\nvar squareIsWhite = function (s) { return (s.charCodeAt(0) + Number(s[1])) % 2 === 1; };",
        ),
        (
            "a.js",
            "import os from 'node:os';\nconst squareIsWhite = (s) => (s.charCodeAt(0) + Number(s[1])) % 2 === 1;",
        ),
    ] {
        let run = verify(name, source, &[]);
        assert_eq!((run.status, &run.json()["ignored_lines"]), (0, &json!(0)), "{source}: {run:?}");
    }
}

#[test]
#[ignore = "needs python3 and node"]
fn another_name_is_given_with_an_option() {
    for (name, source) in [("a.py", "pass # counts"), ("a.js", "// counts")] {
        verify(name, source, &[]).refused("--function");
        assert_eq!(verify(name, source, &["--function", "counts"]).status, 0);
        verify(name, source, &["--function", "process.exit(0)"]).refused("no function");
    }
}

#[test]
#[ignore = "needs python3 and node"]
fn an_exception_fails_its_position_alone() {
    for (name, source) in [
        (
            "a.py",
            "def solution(k, a):\n    if k + a == 'd3e4': raise ValueError('two\\nlines')\n    return counts(k, a)",
        ),
        (
            "a.js",
            "function solution(k, a) { if (k + a === 'd3e4') throw Error('two\\nlines'); return counts(k, a); }",
        ),
    ] {
        let json = verify(name, source, &[]).json();
        assert_eq!((&json["right"], &json["wrong"]), (&json!(4031), &json!(1)));
        assert!(
            json["simplest"]["got"]["error"].as_str().unwrap().contains("two lines (line "),
            "{json}"
        );
    }
}

#[test]
#[ignore = "needs python3 and node"]
fn a_file_that_does_not_load_is_shown_its_error() {
    for (name, source) in [("a.py", "def solution(:"), ("a.js", "function solution( {{")] {
        let run = verify(name, source, &[]);
        assert!(
            run.status == 1 && run.json()["stderr"].as_str().unwrap().contains("SyntaxError"),
            "{run:?}"
        );
    }
    for (name, source) in [
        ("a.py", "solution = counts\ntest.describe()"),
        ("a.js", "const solution = counts;\nTest.describe();"),
    ] {
        let run = verify(name, source, &[]);
        assert!(run.status == 0 && run.err.contains("warning"), "{run:?}");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_cache_between_calls_is_diagnosed() {
    let json =
        verify("a.py", "def solution(k, a, seen={}): return seen.setdefault(k, counts(k, a))", &[])
            .json();
    assert_eq!(json["state_leaks"], true);
}
