use crate::support::{Run, amazon_reading, command};
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

const CLEAN: &str = "d3 e4 [5, 21, 0, 29]\na1 g5 [0, 29, 1, 29]\n";

fn classify(file: impl AsRef<[u8]>) -> Run {
    amazon_reading("classify --input - --format text", file)
}

#[test]
fn files_as_people_save_them_read_as_clean_ones() {
    for file in [
        "d3 e4\na1 g5",
        "d3,e4\na1;g5\n",
        "```csv\nsep=,\nd3,e4\na1,g5\n```\n",
        "D3\tE4\r\nA1\tG5\r\n",
        "d3 e4\ra1 g5\r",
        "\u{feff}\"d3\",\"e4\"\n'a1' , 'g5'\n",
        "(\"d3\", \"e4\"),\n[\"a1\", \"g5\"]\n",
        "\n,,\nd3\u{a0}e4\n ; ;\n\"\",\"\"\n\t\na1 g5\n\n",
        "king,amazon\nd3,e4\na1,g5\n",
        "amazon,king\ne4,d3\ng5,a1\n",
        "Amazon King\ne4 d3\ng5,a1\n",
        "\"amazon,king\"\n\"e4,d3\"\n\"g5,a1\"\n",
        "# amazon king\n# d3 d4\ne4 d3\ng5 a1\n",
        "White amazon  White king\ne4  d3\ng5  a1\n",
        "Amazon and king\nd3 e4\na1 g5\n",
        "Amazon and king puzzles\nExported 1/2/2026\n\namazon king\ne4 d3\ng5 a1\n",
        "Q3 report, from d3 e4 on\nsep=;\nid;Amazon's square;note;King\n1;e4;\"a;b\";d3\n2;g5;;a1\n",
        ",king,amazon,best\nh8,d3,e4,h7\nh8,a1,g5,\n",
        "note,king,amazon\n\"two\nlines, b2 b3\",d3,e4\n\"5\"\" tall\",a1,g5\n",
        "king,amazon,note\nd3,e4,\"never closed\na1,g5,\"fine\"\n",
        "1,d3,e4,first\nsecond case,a1,g5,h8\n",
        "king,amazon\nd3,e4\n\u{feff}amazon,king\ng5,a1\n",
    ] {
        let run = classify(file);
        assert_eq!((run.status, run.out.as_str(), run.err.as_str()), (0, CLEAN, ""), "{file:?}");
    }
}

#[test]
fn utf16_and_legacy_notes_are_read() {
    let text = "\u{feff}king,amazon\r\nd3,e4\r\na1,g5\r\n";
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(classify(Vec::from_iter(text.encode_utf16().flat_map(bytes))).ok(), CLEAN);
    }
    assert_eq!(classify(b"d3,e4,caf\xe9\na1,g5,\xff\n").ok(), CLEAN);
}

#[test]
fn a_bad_row_is_named_and_the_good_ones_are_answered() {
    let run = classify("i9 e4\nd3 e4\n\nb2\ne4 e4\nhello there\nxx e4\n8/8/8/8/8/8/8/K7\na1 g5\n");
    assert_eq!((run.status, run.out.as_str(), run.err.lines().count()), (2, CLEAN, 6));
    for cause in [
        "line 1: \"i9\"",
        "line 4: the amazon's square is missing",
        "line 5: two pieces",
        "line 6: \"hello\"",
        "line 7: \"xx\"",
        "line 8: this is a FEN",
    ] {
        run.refused(cause);
    }
}

#[test]
fn an_empty_cell_does_not_shift_the_columns() {
    classify("king,amazon,other\nd3,,e4\n").refused("line 2: the amazon's square is missing");
}

#[test]
fn text_with_no_header_below_it_is_not_skipped_in_silence() {
    classify("piece one,piece two\nd3,e4\n").refused("line 1:");
    classify("just some words\n").refused("line 1:");
    classify("Title\nb2 b3 h8\nx9 b3\nking,amazon\nd3,e4\n").refused("line 3:");
}

#[test]
fn a_line_that_may_be_a_title_or_a_header_is_pointed_out() {
    let run = classify("amazon king notes\ne4 d3\ng5 a1 tricky\n");
    run.refused("may be a title");
    assert_eq!(run.out, CLEAN);
}

#[test]
fn an_empty_file_gives_an_empty_table_and_says_so() {
    let run = amazon_reading("classify --input -", "");
    assert!(
        run.status == 0 && run.out.lines().count() == 1 && run.err.contains("no rows"),
        "{run:?}"
    );
    assert_eq!(
        amazon_reading("classify --input - --format json", "king,amazon\n").json(),
        serde_json::json!([])
    );
}

#[test]
fn a_line_over_64_kib_ends_the_run_after_the_earlier_rows() {
    let padded = |length: usize| format!("d3 e4\na1 g5{}\nb2 b3\n", " ".repeat(length - 5));
    assert_eq!(classify(padded(65_536)).ok().lines().count(), 3);
    let run = classify(padded(65_537));
    run.refused("line 2 is longer than 64 KiB");
    assert_eq!(run.out, "d3 e4 [5, 21, 0, 29]\n");
    assert_eq!(
        amazon_reading("classify --input - --format json", padded(65_537)).json()[0]["king"],
        "d3"
    );
}

#[test]
fn a_row_is_answered_before_the_input_ends() {
    let mut child = command(&["classify", "--input", "-", "--format", "text"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.as_ref().unwrap().write_all(b"d3 e4\r\n").unwrap();
    assert_eq!(
        BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap(),
        "d3 e4 [5, 21, 0, 29]"
    );
    assert!(child.wait().unwrap().success());
}

#[test]
fn fens_are_read_as_people_save_them() {
    let clean = classify("7k/8/5A2/8/8/8/8/K7\n").ok();
    assert!(clean.ends_with("black king on h8: checkmate\n"));
    for file in [
        "\"7k/8/5A2/8/8/8/8/K7 b - - 0 1\",note\r\n",
        "Endings\nid;FEN\n1;7k/8/5A2/8/8/8/8/K7 b\n",
        "1. 7k/8/5A2/8/8/8/8/K7\tnote\n",
        "fen\n7k/8/5A2/8/8/8/8/K7 b - - bm Kh7;\n",
    ] {
        assert_eq!(classify(file).ok(), clean, "{file:?}");
    }
    classify("7k/8/5A2/8/8/8/8/K7\n7k/8/5Z2/8/8/8/8/K7\n").refused("line 2: unknown letter 'Z'");
}

#[test]
#[ignore = "slow"]
fn no_bytes_make_the_reader_panic() {
    let parts = [
        "d3", "e4", "king", "amazon", "fen", "8/8/8/8", "/", "\"", ",", ";", "\t", " ", "\n", "\n",
        "\r", "# ", "é", "\u{feff}", "\0", "(",
    ];
    let mut random = quickcheck::Gen::from_size_and_seed(1, 1);
    for _ in 0..40 {
        let file: String = (0..3000).map(|_| *random.choose(&parts).unwrap()).collect();
        for words in ["classify --input -", "mate --input -"] {
            let run = amazon_reading(words, &file);
            assert!(
                run.status == 2 && run.err.lines().all(|line| line.starts_with("amazon: line ")),
                "{file:?}: {run:?}"
            );
        }
    }
}
