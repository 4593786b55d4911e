use crate::support::{Run, amazon, amazon_reading, command, finish};
use quickcheck::Gen;
use std::fs;

const PAIRS: &str = "d3 e4 [5, 21, 0, 29]\na1 g5 [0, 29, 1, 29]\n";
/// White mates in one ply, and Black, to move, lasts two.
const MATE: &str = "7k/5K2/8/8/8/8/8/1Q6";

fn classify(file: &str) -> Run {
    amazon_reading("classify --input - --format text", file)
}

/// The FENs that a file was read as.
fn fens(file: &str) -> Vec<String> {
    let run = amazon_reading("classify --input - --king to-move --format json", file);
    assert_eq!((run.status, run.err.as_str()), (0, ""), "{file:?}");
    run.json().as_array().unwrap().iter().map(|row| row["fen"].as_str().unwrap().into()).collect()
}

#[test]
fn json_and_labelled_rows_are_all_answered() {
    for file in [
        "{\"king\":\"d3\",\"amazon\":\"e4\"}\n{\"amazon\":\"g5\",\"id\":[1],\"king\":\"a1\"}\n",
        "[[\"d3\",\"e4\"],[\"a1\",\"g5\"]]",
        "[\n  [\n    \"d3\",\n    \"e4\"\n  ],\n  [\"a1\", \"g5\"]\n]\n",
        "[\n  [\"d3\", \"e4\"],\n  [\"a1\", \"g5\"],\n]\n",
        "# export\n```json\n[{\"king\":\"d3\",\n\"amazon\":\"e4\"},\"a1 g5\"]\n```\n",
        "[\"d3 e4\", \"a1 g5\"]",
        "{\n \"king\": \"d3\",\n \"amazon\": \"e4\"\n}\n{\"king\":\"a1\",\"amazon\":\"g5\"}",
        "king = \"d3\", amazon = \"e4\"\namazon = \"g5\", king = \"a1\"\n",
        "{'amazon': 'e4', 'king': 'd3'}\nblack king h8 white king a1 amazon g5\n",
        "# amazon and king\nd3 e4 5 21 0 29\na1 g5 0 29 1 29\n",
        "black king  white king  amazon\nh8 d3 e4\nh8 a1 g5\n",
        "| **Amazon** | King |\n|:--|--:|\n| `e4` | d3 |\n| g5 | a1 |\n",
        "case,d3,e4\namazon,king\ng5,a1\n",
        &amazon_reading("classify --input - --format json", PAIRS).ok(),
    ] {
        assert_eq!(classify(file).ok(), PAIRS, "{file:?}");
    }
}

#[test]
fn a_fen_is_found_in_any_wrapping_with_its_side() {
    for file in [
        "Fen: @ w",
        "[FEN \"@ w\"]",
        "position fen @ w",
        "King and a queen,@ w",
        "@\tw",
        "@,w,12",
        "\"@\";\"White\"",
        "White to move: @",
        "w,@",
        "fen,side\n@,white",
        "turn;id;placement\nw;1;@",
        "fen,x\n@,w",
        "side fen\nw @",
        "@_w",
        "https://lichess.org/analysis/standard/@_w?color=black",
        "https://example.org/a/b/c/d,@ w",
        "{\"fen\":\"@\",\"side\":\"w\"}",
        "[\"@\",\"w\"]",
        "@ w,e2,e4",
    ] {
        assert_eq!(fens(&file.replace('@', MATE)), [format!("{MATE} w")], "{file}");
    }
    let escaped = format!("https://lichess.org/editor?fen={}+w+-+-+0+1", MATE.replace('/', "%2F"));
    assert_eq!(fens(&escaped), [format!("{MATE} w - - 0 1")]);
    let split = "8/8/7k/8/1pP5/7K/8/8,b,-,c3,0,9";
    for file in
        [split.into(), format!("placement,side,castling,en passant,halfmove,fullmove\n{split}")]
    {
        assert_eq!(fens(&file), [split.replace(',', " ")]);
    }
    for pocket in ["[]", "[-]"] {
        assert!(
            amazon_reading("mate --input -", format!("{MATE}{pocket} w - - 0 1"))
                .ok()
                .ends_with(",1\n")
        );
    }
}

#[test]
fn moves_after_a_fen_are_played() {
    assert_eq!(
        fens(&format!("position fen {MATE} w - - 0 1 moves b1h1")),
        ["7k/5K2/8/8/8/8/8/7Q b - - 1 1"]
    );
    assert!(
        fens("position startpos moves e2e4 c7c5")[0].starts_with("rnbqkbnr/pp1ppppp/8/2p5/4P3/")
    );
    classify(&format!("{MATE} w moves b1c3")).refused("line 1: b1c3 is illegal");
}

#[test]
fn what_cannot_be_read_for_sure_is_refused_by_name() {
    for (file, cause) in [
        ("PK\x03\x04\x14\0", "save it as CSV"),
        ("rnabqkbcnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNABQKBCNR w", "has 10 squares"),
        ("@[Qn] w", "has a pocket"),
        ("fen,side\n@ b,w", "line 2: the FEN and the side column name different sides"),
        ("fen,side\n@,left", "line 2: \"left\" is not a side to move"),
        ("w,@,note,b", "names both sides"),
        ("[('d3','e4'),('a1','g5')]", "several positions"),
        ("Game: 1. e4 e5 2. Nf3 Nc6", "the moves of a game"),
        ("{\"king\":\"d3\",\"amazon\":\"e4\"}\n{\"king\":", "line 2: this is not JSON"),
        ("[\n{\"king\":\"d3\",\"amazon\":\"e4\"},\n{\"x\":\n1}]", "line 3: this object lacks"),
        ("[{\"king\":\"d3\",\"amazon\":\"e4\"},\noops]", "line 2: this is not JSON"),
        ("king,amazon,note\nd3,e4,\"open\na1,g5,x\nb2,b4,5\"\n", "line 3: this looks like a row"),
    ] {
        classify(&file.replace('@', MATE)).refused(cause);
    }
}

#[test]
fn json_on_one_line_streams_but_a_row_keeps_its_limit() {
    let rows = vec!["[\"d3\",\"e4\"]"; 20_000].join(",");
    assert_eq!(classify(&format!("[{rows}]")).ok().lines().count(), 20_000);
    assert_eq!(classify(&format!("{{\"rows\":[{rows}]}}")).ok().lines().count(), 20_000);
    classify(&format!("[\"d3 e4 {}\"]", "x".repeat(70_000))).refused("longer than 64 KiB");
}

#[test]
fn the_format_can_be_given() {
    let file = "[\"d3\",\"e4\"]\n[\"a1\",\n\"g5\"]\n";
    assert_eq!(
        amazon_reading("classify --input - --format text --input-format json", file).ok(),
        PAIRS
    );
    amazon_reading("classify --input - --input-format jsonl", "d3 e4\n")
        .refused("line 1: this is not JSON");
}

#[test]
fn no_text_of_the_users_reaches_the_output_but_the_fen() {
    let out =
        amazon_reading("mate --input -", format!("{MATE} w - - bm =cmd|\x1b[2J;\n{MATE}\x0bw\n"))
            .ok();
    assert_eq!(out, format!("material,fen,plies\nKQK,{MATE} w - -,1\nKQK,{MATE} w,1\n"));
    for run in [classify("\x1b[2J e4\n"), finish(&mut command(&["classify", "--input", "\x1b[2J"]))]
    {
        assert!(run.status == 2 && !run.err.contains('\x1b'), "{run:?}");
    }
}

#[test]
fn output_that_goes_to_the_input_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "d3,e4\n").unwrap();
    let appended = fs::File::options().append(true).open(&file).unwrap();
    finish(command(&["classify", "--input"]).arg(file.path()).stdout(appended))
        .refused("goes to the input file");
    assert_eq!(fs::read_to_string(&file).unwrap(), "d3,e4\n");
}

#[test]
fn answers_follow_their_header_in_any_format() {
    let vectors = amazon("vectors").ok();
    let reversed = vectors.lines().map(|line| Vec::from_iter(line.rsplit(',')).join(";") + "\n");
    for file in [reversed.collect(), amazon("vectors --format json").ok()] {
        assert!(amazon_reading("verify --answers -", file).ok().starts_with("PASS"));
    }
    let run = amazon_reading("verify --answers -", vectors + "done in 3 s\n");
    assert!(run.status == 0 && run.err.contains("line 4034: this line is no reply"), "{run:?}");
}

/// Each generated line is a good row, a bad row or no data. The good must all be answered, in order
/// and with their side, and the bad must all be named.
#[test]
fn every_line_is_answered_or_named_or_is_no_data() {
    // A header, and then rows with `@` and `%` for the king and the amazon, or for the placement and the side.
    let pairs: [(&str, &[&str]); 6] = [
        (
            "",
            &[
                "@ %",
                "@,%,note",
                "7;@;%",
                "(\"@\", \"%\"),",
                "amazon: %, king: @",
                "case one\t@\t%",
            ],
        ),
        (
            "Report\n\nid,amazon,king,note\n",
            &["1,%,@,", "2,\"%\", @ ,\"a, \"\"b\"\"\"", "3,%,@,\"unclosed"],
        ),
        ("note\tWhite king\tAmazon\n", &["h8 h7\t@\t%", "\t@\t%\t\t"]),
        ("|king|amazon|\n|-|-|\n", &["|@|%|", "| `@` | `%` |"]),
        ("amazon king\n", &["% @", "%,@"]),
        (
            "{\"king\":\"d3\",\"amazon\":\"e4\"}\n",
            &["{\"amazon\":\"%\",\"king\":\"@\"}", "[\"@\",\"%\"]"],
        ),
    ];
    let fens: [(&str, &[&str]); 3] = [
        (
            "",
            &[
                "@ %",
                "@\t%",
                "x,@,%",
                "[FEN \"@ %\"]",
                "@_%",
                "lichess: https://lichess.org/editor/@_%",
            ],
        ),
        ("fen;side\n", &["@ %;", "@;%", "\"@ %\";%"]),
        (
            "[{\"fen\":\"7k/8/8/8/8/8/8/K7 w\"}\n",
            &[",{\"fen\":\"@ %\"}", ",{\"turn\":\"%\",\"fen\":\"@\"}", ",\"@ %\""],
        ),
    ];
    let random = &mut Gen::from_size_and_seed(1, 1);
    let layouts =
        pairs.iter().map(|layout| (layout, false)).chain(fens.iter().map(|layout| (layout, true)));
    for (&(header, rows), is_fen) in layouts.cycle().take(90) {
        let (firsts, seconds, bad): (&[&str], &[&str], _) = match is_fen {
            true => (&[MATE, "8/8/4k3/8/1r6/8/P7/K7"], &["w", "b"], "7k/8/8/8/8/8/8/KZ6"),
            false => (&["a1", "d3", "H2"], &["e4", "G5", "b7"], "i9"),
        };
        let (mut file, mut answers, mut named) = (header.to_owned(), Vec::new(), Vec::new());
        answers.extend(header.starts_with('{').then(|| "d3 e4".to_owned()));
        answers.extend(header.starts_with('[').then(|| "7k/8/8/8/8/8/8/K7 w".to_owned()));
        for _ in 0..*random.choose(&[1, 5, 80]).unwrap() {
            let [row, first, second] =
                [rows, firsts, seconds].map(|items| *random.choose(items).unwrap());
            let first = *random.choose(&[first, first, first, bad]).unwrap();
            file += &(row.replace('@', first).replace('%', second) + "\n");
            match first == bad {
                true => named.push(file.lines().count()),
                false if is_fen => answers.push(format!("{first} {second}")),
                false => answers.push(format!("{first} {second}").to_lowercase()),
            }
            let comment = if header.starts_with('[') { "" } else { "# a1 a2\n" };
            file += random.choose(&["", "", "", " \n", comment]).unwrap();
        }
        file += if header.starts_with('[') { "]" } else { "" };
        let file = file.replace('\n', random.choose(&["\n", "\r\n"]).unwrap());

        let king = if is_fen { "--king to-move" } else { "" };
        let run = amazon_reading(&format!("classify --input - --format text {king}"), &file);
        let read = Vec::from_iter(run.out.lines().map(|line| line.split(" [").next().unwrap()));
        let lines = run
            .err
            .lines()
            .map(|line| line.split([' ', ':']).nth(3).unwrap().parse::<usize>().unwrap());
        assert_eq!(read, answers, "{file}\n{}", run.err);
        assert_eq!(
            (run.status, Vec::from_iter(lines)),
            (2 * i32::from(!named.is_empty()), named),
            "{file}"
        );
    }
}
