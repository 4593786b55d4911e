//! Every position of a file is answered or named, and so is each of its fields.

use crate::support::{Run, amazon, amazon_reading, command, finish};
use quickcheck::Gen;

const A: &str = "8/5P1k/5K2/8/8/8/8/8 w";
const B: &str = "8/8/8/8/8/2k5/8/3K1R2 w";

/// `@` and `%` stand for two positions.
fn mate(file: &str) -> Run {
    amazon_reading("mate --input -", file.replace('@', A).replace('%', B))
}

#[test]
fn several_positions_in_one_value_or_line_are_all_answered() {
    let both = mate("@\n%\n").ok();
    for file in [
        r#"{"fen":{"0":"@","1":"%"}}"#,
        r#"{"id":{"0":7,"1":8},"fen":{"0":"@","1":"%"}}"#,
        r#"{"fen":["@","%"]}"#,
        r#"{"0":{"fen":"@"},"1":{"fen":"%"}}"#,
        r#"{"columns":["id","fen"],"index":[0,1],"data":[[7,"@"],[8,"%"]]}"#,
        r#"{"schema":{"fields":[{"name":"fen"}]},"data":[{"fen":"@"},{"fen":"%"}]}"#,
        "['@', '%']",
        "@,%",
        "@ %",
        "fen\n@ | %",
    ] {
        assert_eq!(mate(file).ok(), both, "{file}");
    }
    let run = mate(r#"["@","%",]"#);
    assert!(run.out == both || run.status == 2, "{run:?}");
}

#[test]
fn a_line_of_pandas_may_be_longer_than_a_row() {
    let cells = Vec::from_iter((0..5000).map(|i| format!(r#""{i}":"{}""#, A.replace('/', r"\/"))));
    assert_eq!(mate(&format!(r#"{{"fen":{{{}}}}}"#, cells.join(","))).ok().lines().count(), 5001);
}

#[test]
fn a_dash_from_a_word_processor_loses_no_field() {
    assert!(mate("8/8/8/8/Pp6/8/7k/K7 b – a3 0 1").ok().ends_with(" b - a3 0 1,draw\n"));
}

#[test]
fn a_column_that_is_not_read_as_the_side_is_pointed_out() {
    let run = mate("fen,color\n8/5P1k/5K2/8/8/8/8/8,white\n");
    assert!(run.status == 0 && run.err.contains("\"color\" is not read as the side"), "{run:?}");
    assert_eq!(run.out, mate("8/5P1k/5K2/8/8/8/8/8").ok());
    let own = amazon_reading("classify --input -", "7k/8/5A2/8/8/8/8/K7").ok();
    assert_eq!(amazon_reading("classify --input -", &own).ok(), own);
}

#[test]
fn a_header_with_two_columns_of_positions_is_explained() {
    let run = mate("fen_before,move,fen_after\n@,f7f8r,%\n");
    run.refused("two columns hold positions");
    assert_eq!(run.out.lines().count(), 3);
    assert_eq!(mate("fen,fen_after\n@,%\n").ok(), mate("@").ok());
}

#[test]
fn every_command_reads_epd_and_unknown_clocks() {
    for end in ["- - bm f8=R; id \"one\";", "- - - -"] {
        let fen = format!("{A} {end}");
        assert_eq!(finish(&mut command(&["perft", "1", "--fen", &fen])).ok(), "9\n");
        assert_eq!(finish(&mut command(&["moves", "--fen", &fen])).ok().lines().count(), 10);
    }
}

#[test]
fn a_compound_goes_by_its_other_names() {
    for (name, parts) in [
        ("empress", "rook+knight"),
        ("marshal", "rook+knight"),
        ("princess", "bishop+knight"),
        ("cardinal", "bishop+knight"),
        ("centaur", "king+knight"),
    ] {
        let attacks = |piece| amazon(&format!("attacks d4 --piece {piece}")).ok();
        assert_eq!(attacks(name), attacks(parts));
    }
}

/// A whole FEN that differs from the others of its file, and whether one of its fields is damaged.
fn random_fen(random: &mut Gen, number: usize) -> (String, bool) {
    let mut fields =
        ["r3k3/8/8/8/Pp6/8/8/4K2R", "b", "Kq", "a3", "0", &number.to_string()].map(String::from);
    let damage: [&[&str]; 5] = [
        &["r3k3/8/8/8/Pp6/8/8/4K2Z", "r3k3/8/8/Pp6/8/8/4K2R"],
        &["x", "?"],
        &["Kx", "?", "K?"],
        &["a9", "?", "i3"],
        &["O", "0x", "?", "0?"],
    ];
    let field = *random.choose(&Vec::from_iter(0..20)).unwrap();
    if let Some(texts) = damage.get(field) {
        fields[field] = random.choose(texts).unwrap().to_string();
    }
    (fields.join(" "), field < damage.len())
}

/// Some JSON that holds these positions, in their order.
fn random_json(random: &mut Gen, fens: &[String]) -> String {
    let join = |each: &dyn Fn(usize, &String) -> String| {
        Vec::from_iter(fens.iter().enumerate().map(|(i, fen)| each(i, fen))).join(",")
    };
    match random.choose(&[0, 1, 2, 3, 4, 5, 6, 7]).unwrap() {
        0 => format!("[{}]", join(&|_, fen| format!("{fen:?}"))),
        1 => format!("[{}]", join(&|i, fen| format!(r#"{{"id":{i},"fen":{fen:?}}}"#))),
        2 => format!(r#"{{"fen":{{{}}}}}"#, join(&|i, fen| format!(r#""{i}":{fen:?}"#))),
        3 => format!(
            r#"{{"id":[{}],"fen":[{}]}}"#,
            join(&|i, _| i.to_string()),
            join(&|_, fen| format!("{fen:?}"))
        ),
        4 => format!("{{{}}}", join(&|i, fen| format!(r#""game {i}":{fen:?}"#))),
        5 => format!("[{}]", join(&|i, fen| format!("[{i},{fen:?},null]"))),
        _ if fens.len() < 2 => format!(r#"{{"count":1,"data":{}}}"#, random_json(random, fens)),
        _ => {
            let (first, rest) = fens.split_at(fens.len() / 2);
            format!(
                r#"{{"first":{},"rest":[{}]}}"#,
                random_json(random, first),
                random_json(random, rest)
            )
        }
    }
}

fn random_lines(random: &mut Gen, fens: &[String]) -> String {
    let line = |fens: &[String]| {
        let layouts = [
            ("", ",", ""),
            ("", " ", ""),
            ("7\t", "\t", ""),
            ("('", "', '", "')"),
            ("from ", " to ", ""),
            ("", "; ", ";"),
        ];
        let (start, joint, end) = *random.choose(&layouts).unwrap();
        format!("{start}{}{end}\n", fens.join(joint))
    };
    fens.chunks(3).map(line).collect()
}

#[test]
fn each_position_is_answered_whole_or_is_named() {
    let random = &mut Gen::from_size_and_seed(1, 1);
    for write in [random_json, random_lines].into_iter().cycle().take(200) {
        let count = *random.choose(&[1, 2, 5, 20]).unwrap();
        let (fens, damaged): (Vec<_>, Vec<_>) =
            (1..=count).map(|number| random_fen(random, number)).unzip();
        let file = write(random, &fens);
        let run = amazon_reading("classify --input - --king to-move --format text", &file);

        let sound = Vec::from_iter(fens.iter().zip(&damaged).filter(|fen| !fen.1).map(|fen| fen.0));
        let answered = Vec::from_iter(run.out.lines().map(|line| line.split(" [").next().unwrap()));
        assert_eq!(answered, sound, "{file}\n{}", run.err);
        let named: usize =
            run.err.lines().map(|line| line.matches(" position ").count().max(1)).sum();
        assert_eq!(named, count - sound.len(), "{file}\n{}", run.err);
        assert_eq!(run.status, if named == 0 { 0 } else { 2 }, "{file}");
    }
}
