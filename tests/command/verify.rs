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
    for suite in ["checkmate", "attacks", "color", "same-color"] {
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
    assert!(run.json()["stderr"].as_str().unwrap().starts_with("86\n87\n"));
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
    assert_eq!(
        tally(&verify("--timeout 30", "sleep 100 & \"$0\" vectors")),
        (0, json!([4032, 0, 0]))
    );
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
    amazon("verify solution.rb").refused("not a .py or .js file");
    amazon("verify no-such-file.py").refused("cannot open");
    finish(command(&["verify", "examples/fairy_stockfish.py"]).env("PATH", "/nowhere"))
        .refused("cannot find python3");
}
