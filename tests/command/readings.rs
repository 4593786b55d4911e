//! The texts of `tests/readings.tsv` have one answer as an argument, in a file and in a `FEN` tag. The
//! packages' tests read the same table. A `!` marks a refusal, and a problem is searched to four moves.

use crate::support::{Run, amazon_reading, command, finish};

/// What a subcommand says of a text, given in each of the three ways.
fn each_way(job: &str, text: &str) -> [Run; 3] {
    let job = format!("{job} --format json");
    let words = Vec::from_iter(job.split(' ').chain([text]));
    let file = format!("{job} --input -");
    let game = format!("[Event \"a\"]\n[FEN \"{text}\"]\n\n*");
    [finish(&mut command(&words)), amazon_reading(&file, text), amazon_reading(&file, game)]
}

fn rows() -> impl Iterator<Item = [&'static str; 3]> {
    let lines = include_str!("../readings.tsv").lines().skip(1);
    lines.map(|line| Vec::from_iter(line.split('\t')).try_into().unwrap())
}

#[test]
fn a_problem_has_one_answer() {
    for [text, _, expected] in rows() {
        for run in each_way("solve --moves 4", text) {
            if let Some(cause) = expected.strip_prefix('!') {
                run.refused(cause);
                continue;
            }
            let answer = run.json().get(0).cloned().unwrap_or(run.json());
            let words = [&answer["moves"]].into_iter().chain(answer["keys"].as_array().unwrap());
            let found =
                Vec::from_iter(words.map(|word| word.to_string().replace('"', ""))).join(" ");
            assert_eq!((run.status, &*found), (0, expected), "{text}");
        }
    }
}

#[test]
fn a_position_has_one_list_of_moves() {
    let moves = |text| finish(&mut command(&["moves", "--fen", text]));
    for [text, expected, _] in rows() {
        match expected.strip_prefix('!') {
            Some(cause) => each_way("mate", text).iter().for_each(|run| run.refused(cause)),
            None => assert_eq!(moves(text).ok(), moves(expected).ok(), "{text}"),
        }
    }
}

#[test]
fn a_refusal_names_its_option_and_an_assumption_is_said() {
    for (text, words) in [
        ("6rk/6pp/7S/8/8/8/8/K7", "--letter S=knight"),
        ("2rkr3/2p1p3/8/8/8/8/8/RK6 w Q - 0 1", "--chess960"),
        ("8/5P1k/8/7K/8/8/a7/8 w - - 0 1", "--promotions"),
        ("8/8/8/8/5R2/6k1/8/4K2R", "may castle"),
    ] {
        each_way("solve --moves 2", text)
            .iter()
            .for_each(|run| assert!(run.err.contains(words), "{run:?}"));
    }
}

#[test]
fn a_stipulation_counts_in_any_column_or_tag() {
    let fen = "kbK5/pp6/1P6/8/8/8/8/R7";
    let run = amazon_reading("solve --input -", format!("stip,fen\nh#2,{fen}\n#2,{fen}\n"));
    run.refused("line 2: \"h#2\" is no direct mate");
    assert!(run.out.ends_with(",2,a1a6\n") && run.out.lines().count() == 2, "{run:?}");
    amazon_reading("solve --input -", format!("[Stipulation \"s#2\"]\n[FEN \"{fen}\"]\n*"))
        .refused("s#2");
}

#[test]
fn a_lichess_puzzle_starts_after_its_first_move() {
    let row = "6k1/1p3ppp/8/8/8/8/8/R3K3 b - - 0 1,b7b6 a1a8";
    let solve = |file: String| amazon_reading("solve --input - --moves 1 --format json", file);
    for file in [
        format!("PuzzleId,FEN,Moves\n00x1y,{row}\n"),
        format!("00x1y,{row},600,75,90,10,mateIn1,https://lichess.org/abcdefgh#21,\n"),
    ] {
        let answer = &solve(file).json()[0];
        assert_eq!((answer["moves"].as_u64(), answer["id"].as_str()), (Some(1), Some("00x1y")));
    }
    assert!(solve(format!("FEN,Moves\n{row}\n")).err.contains("is not played"));
}
