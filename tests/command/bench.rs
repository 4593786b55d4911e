use crate::support::{amazon, amazon_reading};

const QUICK: &str = "bench --seconds 0.001";

#[test]
fn every_workload_runs_and_the_filters_hold() {
    let run = amazon(&format!("{QUICK} --backend magic,hyperbola --seed 7 --format json"));
    let json = run.json();
    let results = json["results"].as_array().unwrap();
    assert_eq!((run.status, results.len(), json["seed"].as_u64()), (0, 2 * 10, Some(7)));
    assert!(results.iter().all(|row| (row["backend"] == "magic" || row["backend"] == "hyperbola")
        && row["ratio"].as_f64() > Some(0.0)));
    assert_eq!(run.err.contains("debug build"), cfg!(debug_assertions));
}

#[test]
fn occupancies_come_from_any_fens() {
    let words =
        format!("{QUICK} --backend magic --workload batch --occupancy file --input - --format csv");
    let run = amazon_reading(&words, "rnbmkbnp/pppppppp/8/8/8/8/PPPPPPPP/RNBZKKNR w KQkq - 0 1\n");
    assert!(
        run.status == 0 && run.out.lines().nth(1).unwrap().starts_with("batch,file,magic,"),
        "{run:?}"
    );
    amazon_reading(&words, "").refused("no FEN with a piece");
}

#[test]
fn the_table_and_the_chart_say_how_to_repeat_them() {
    for format in ["text", "svg"] {
        let out = amazon(&format!(
            "{QUICK} --backend ray-scan --workload classification --format {format}"
        ))
        .out;
        assert!(
            ["CPU: ", "seed 1", "ray-scan-scalar", "ray-scan-avx512"]
                .iter()
                .all(|part| out.contains(part)),
            "{out}"
        );
    }
}

#[test]
fn asking_for_a_backend_that_cannot_run_is_an_error() {
    amazon("bench --backend abacus").refused("possible values");
    for reason in amazon_chess::backend::all().into_iter().filter_map(Result::err) {
        amazon(&format!("bench --backend {}", reason.backend)).refused("cannot run here");
    }
}

#[test]
#[ignore = "slow"]
fn any_piece_is_timed_and_each_workload_marks_the_form_that_it_runs() {
    for piece in ["rook", "bishop", "queen", "bishop+king"] {
        let json = amazon(&format!(
            "{QUICK} --piece {piece} --backend ray-scan --occupancy dense --format json"
        ))
        .json();
        let defaults = Vec::from_iter(
            json["results"].as_array().unwrap().iter().filter(|row| row["is_default"] == true),
        );
        assert_eq!(defaults.len(), 7, "{json}");
        for row in defaults {
            let form =
                if row["workload"] == "perft" { "default" } else { "default_for_single_calls" };
            assert!(row["backend"] == json[form] && row["within_noise"].is_boolean(), "{row}");
        }
    }
    amazon("bench --workload perft --backend magic").refused("only on the ray scan");
    let csv = amazon(&format!("{QUICK} --workload movegen --backend magic --format csv")).out;
    assert!(
        csv.lines().map(|line| line.split(',').count()).eq([7, 7])
            && csv.contains("movegen,games,magic"),
        "{csv}"
    );
}
