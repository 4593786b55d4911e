use crate::support::{amazon, amazon_reading, command, finish};
use serde_json::json;
use std::process::Stdio;

#[test]
fn classify_has_every_format() {
    assert!(amazon("classify D3 E4").ok().ends_with("\n\n[5, 21, 0, 29]\n"));
    assert!(amazon("classify d3 e4 --format svg").ok().starts_with("<svg"));
    assert!(
        amazon("classify d3 e4 --format csv")
            .ok()
            .contains("\nd3,e4,5,21,0,29,0x0000003820200000,")
    );
    let json = amazon("classify d3 e4 --explain e5 --format json").json();
    assert_eq!(
        (&json["safe"], &json["checkmate_mask"]),
        (&json!(29), &json!("0x0000003820200000"))
    );
    assert_eq!(
        json["explanation"]["closed"][1],
        json!({"square": "e4", "reason": "defended", "by": ["d3"]})
    );
}

#[test]
fn a_fen_with_a_black_king_gets_that_kings_status() {
    assert!(
        amazon("classify --fen 7k/8/5A2/8/8/8/8/K7 w - - 0 1")
            .ok()
            .contains("black king on h8: checkmate")
    );
    assert!(
        amazon("classify --fen 7k/8/5A2/8/8/8/8/K7 --format csv").ok().ends_with(",h8,checkmate\n")
    );
    assert_eq!(
        amazon("classify --fen 8/8/5A2/8/8/8/8/K7 --format json").json()["status"],
        json!(null)
    );
}

#[test]
fn attacks_takes_any_piece_and_blockers() {
    assert_eq!(
        amazon("attacks a1 --piece rook --blockers a2,c1 --format json").json()["squares"],
        json!(["b1", "c1", "a2"])
    );
    assert_eq!(
        amazon("attacks e4 --piece Rook+knight").ok(),
        amazon("attacks e4 --piece chancellor").ok()
    );
    assert_eq!(
        amazon("attacks a1 --piece n --format csv").ok(),
        "square,occupied,attacks\na1,0x0000000000000000,0x0000000000020400\n"
    );
}

#[test]
fn colours_come_a_line_each() {
    assert_eq!(amazon("color a1 H3").ok(), "black\nwhite\n");
    assert_eq!(
        amazon("color j10 aa1 --board 30x10 --format csv").ok(),
        "square,color\nj10,black\naa1,black\n"
    );
    assert_eq!(
        [amazon("same-color a1 c3").ok(), amazon("same-color a1 h3").ok()],
        ["true\n", "false\n"]
    );
}

#[test]
fn the_streamed_rows_are_those_of_vectors() {
    let vectors = amazon("vectors").ok();
    assert_eq!(vectors.lines().count(), 4033);
    assert_eq!(amazon_reading("classify --input -", &vectors).ok(), vectors);
    assert_eq!(
        amazon_reading("classify --input - --format json", &vectors).json(),
        amazon("vectors --format json").json()
    );
}

#[test]
fn bad_usage_names_its_cause_and_prints_no_result() {
    for (words, cause) in [
        ("classify i9 e4", "\"i9\" is not a square: files run a to h"),
        ("classify e4 e4", "two pieces are on e4"),
        ("classify d3", "<AMAZON>"),
        ("classify d3 e4 --explain h8 --format csv", "--explain needs"),
        ("classify --fen 8/8/8/8/8/8/8/KZ6", "unknown letter 'Z'"),
        ("classify --input no-such-file", "cannot open no-such-file"),
        ("classify --input .", "is a folder"),
        ("classify --input - --format svg", "one position"),
        ("attacks e4 --piece dragon", "\"dragon\" is not a piece"),
        ("attacks e4 --blockers d3,z9", "\"z9\""),
        ("color a1 k1 --board 10x8", "\"k1\" is off the 10x8 board"),
        ("color a1 --board 0x8", "not a board size"),
        ("verify --timeout -1 -- true", "-1"),
        ("verify --timeout inf -- true", "number of seconds"),
    ] {
        let run = amazon(words);
        run.refused(cause);
        assert_eq!(run.out, "", "{words}");
    }
}

#[test]
fn colour_is_used_only_when_wanted() {
    let colored = |variables: &[(&str, &str)]| {
        finish(command(&["classify", "d3", "e4"]).envs(variables.iter().copied()))
            .ok()
            .contains('\x1b')
    };
    assert!(colored(&[("CLICOLOR_FORCE", "1")]));
    assert!(!colored(&[]) && !colored(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn every_subcommand_has_examples_and_completions() {
    let completions = amazon("completions bash").ok();
    for name in [
        "classify",
        "moves",
        "perft",
        "attacks",
        "color",
        "same-color",
        "vectors",
        "verify",
        "bench",
        "mate",
        "tables",
    ] {
        assert!(
            amazon(&format!("{name} --help")).ok().contains(&format!("Examples:\n  amazon {name}")),
            "{name}"
        );
        assert!(completions.contains(name));
    }
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let mut child = command(&["vectors", "--suite", "attacks"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for arguments in [&["color", "a1"][..], &["vectors"], &["completions", "zsh"], &["--help"]] {
        finish(command(arguments).stdout(std::fs::File::create("/dev/full").unwrap()))
            .refused("No space left");
    }
}
