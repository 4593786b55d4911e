use crate::support::{AMAZON, Run, amazon, amazon_reading, command, finish};
use serde_json::{Value, json};
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

/// Verifies a shell script, in which `$0` is the `amazon` command.
fn verify(options: &str, script: &str) -> Run {
    finish(
        command(&["verify", "--format", "json"])
            .args(options.split_whitespace())
            .args(["--", "sh", "-c", script, AMAZON]),
    )
}

fn tally(run: &Run) -> (i32, Value) {
    (run.status, ["right", "wrong", "missing"].map(|key| run.json()[key].clone()).into())
}

#[test]
fn the_vectors_of_every_suite_pass_in_both_forms() {
    for suite in ["checkmate", "attacks", "color", "same-color", "bishop", "king"] {
        for format in ["csv", "text"] {
            let vectors = amazon(&format!("vectors --suite {suite} --format {format}")).ok();
            assert!(
                amazon_reading(&format!("verify --suite {suite} --answers -"), vectors)
                    .ok()
                    .starts_with("PASS")
            );
        }
    }
}

#[test]
fn no_way_of_reading_deadlocks() {
    for script in [
        "\"$0\" vectors --suite attacks",
        "cat >/dev/null; \"$0\" vectors --suite attacks | sort -r",
    ] {
        assert_eq!(tally(&verify("--suite attacks", script)), (0, json!([107_648, 0, 0])));
    }
    assert_eq!(
        tally(&verify("", "\"$0\" classify --input - --format text")),
        (0, json!([4032, 0, 0]))
    );
    assert_eq!(verify("--suite attacks", "cat").json()["unreadable"], 107_648);
}

#[test]
fn an_empty_reply_is_no_pass() {
    assert_eq!(tally(&verify("", "true")), (1, json!([0, 0, 4032])));
    assert_eq!(amazon("verify --answers -").status, 1);
}

#[test]
fn a_crash_fails_even_after_right_answers() {
    let run = verify("", "\"$0\" vectors; seq 100 >&2; exit 3");
    assert_eq!(
        (tally(&run), &run.json()["fault"]["exit_status"]),
        ((1, json!([4032, 0, 0])), &json!(3))
    );
    let stderr = run.json()["stderr"].as_str().unwrap().to_owned();
    assert!(
        stderr.starts_with("1\n2\n") && stderr.ends_with("99\n100") && !stderr.contains("50"),
        "{stderr}"
    );
}

#[test]
fn endless_output_hits_the_cap() {
    for flood in ["cat /dev/zero", "yes $(seq 200)", "yes $(seq 200) >&2"] {
        let json = verify("", &format!("echo d3 e4 5 21 0 29; {flood}")).json();
        assert_eq!(
            (&json["fault"]["kind"], &json["right"]),
            (&json!("output-cap"), &json!(1)),
            "{flood}"
        );
    }
}

/// Checks a hung program whose child holds a named pipe open, and waits for that pipe to close.
fn hang(timeout: &str, interrupt: bool) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let script = "echo d3 e4 5 21 0 29; (echo started; sleep 100; echo survived) >\"$0\" & wait";
    let mut checker =
        command(&["verify", "--format", "json", "--timeout", timeout, "--", "sh", "-c", script]);
    let checker = checker.arg(&pipe).stdout(Stdio::piped()).spawn().unwrap();

    let mut child_says = BufReader::new(fs::File::open(&pipe).unwrap()).lines();
    assert_eq!(child_says.next().unwrap().unwrap(), "started");
    if interrupt {
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -INT {}", checker.id())])
                .status()
                .unwrap()
                .success()
        );
    }
    let output = checker.wait_with_output().unwrap();
    assert!(child_says.next().is_none() && output.status.code() == Some(1));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn a_timeout_or_ctrl_c_ends_the_program_and_its_children() {
    for (json, kind) in [(hang("2", false), "timeout"), (hang("60", true), "interrupted")] {
        assert_eq!((&json["fault"]["kind"], &json["right"]), (&json!(kind), &json!(1)));
    }
}

#[test]
fn a_child_left_holding_the_pipe_does_not_hold_up_the_verdict() {
    for child in ["sleep 100", "while :; do echo tick; sleep 0.1; done"] {
        let run = verify("--timeout 30", &format!("{child} & \"$0\" vectors"));
        assert_eq!(tally(&run), (0, json!([4032, 0, 0])), "{child}");
    }
}

#[test]
fn state_that_leaks_is_found_by_a_fresh_process() {
    let first_only = "read q; echo $q | \"$0\" classify --input - --format text; while read q; do echo $q 0 0 0 0; done";
    assert_eq!(verify("", first_only).json()["state_leaks"], true);
    assert_eq!(verify("", "while read q; do echo $q 0 0 0 0; done").json()["state_leaks"], false);
}

#[test]
fn a_programs_failing_occupancy_is_shrunk() {
    let json = verify("--suite attacks", "sed 's/$/ 0x0/'").json();
    assert!(json["simplest"]["query"].as_str().unwrap().ends_with(" 0x0000000000000000"), "{json}");
}

#[test]
fn what_cannot_be_run_is_a_usage_error() {
    amazon("verify -- no-such-program").refused("cannot run no-such-program");
    amazon("verify -- true;true").refused("cannot run true;true");
    amazon("verify solution.rb").refused("not a .py, .js,");
    amazon("verify no-such-file.py").refused("cannot open");
    finish(command(&["verify", "examples/fairy_stockfish.py"]).env("PATH", "/nowhere"))
        .refused("cannot find python3");
}

#[test]
fn answers_alone_are_taken_in_order() {
    assert_eq!(
        tally(&verify("", "echo hello; \"$0\" vectors --format text | cut -c7-")),
        (0, json!([4032, 0, 0]))
    );
    let colors = amazon("vectors --suite color --format text").ok();
    let bare = String::from_iter(colors.lines().map(|line| format!("{}\n", &line[3..])));
    assert!(amazon_reading("verify --suite color --answers -", &bare).ok().starts_with("PASS"));
    assert_eq!(amazon_reading("verify --suite color --answers -", bare + "black\n").status, 1);
}

#[test]
fn a_line_that_is_ignored_is_shown_beside_the_form_expected() {
    let findings = verify("--suite color", "sed 's/^/square=/'").json()["findings"].to_string();
    assert!(findings.contains("square=a1") && findings.contains("expected a1 black"), "{findings}");
}

#[test]
fn the_queries_after_a_crash_are_still_asked() {
    let answer =
        "while read q; do case $q in c3|?8) exit 9;; esac; echo $q $(\"$0\" color $q); done";
    // The second loses its buffer when it crashes.
    for script in [answer.into(), format!("all=$({answer}) && echo \"$all\"")] {
        let run = verify("--suite color", &script);
        assert_eq!(
            (tally(&run), &run.json()["fault"]["kind"]),
            ((1, json!([55, 9, 0])), &json!("crash"))
        );
    }
    assert_eq!(tally(&verify("", "echo d3 e4 5 21 0 29; exit 3")), (1, json!([1, 0, 4031])));
}
