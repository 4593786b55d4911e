//! No Syzygy file causes a panic, a hang or a read out of bounds.
#![no_main]

use amazon_chess::{Board, syzygy::Tables};
use std::{fs, path::Path};

/// Endings with each kind of index, and a position of each. `.ci/fuzz` puts their files in the corpus.
const ENDINGS: [(&str, &str); 5] = [
    ("KRvK", "8/8/8/4k3/8/8/8/KR6"),
    ("KPvK", "8/8/8/4k3/8/8/1P6/K7"),
    ("KNNvK", "8/8/8/4k3/8/8/8/KNN5"),
    ("KPPvK", "8/8/8/4k3/8/8/1P4P1/K7"),
    ("KPvKP", "8/8/8/4k3/2p5/8/1P6/K7"),
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let sound = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus/syzygy");
    let suffix = if bytes.first() == Some(&0x71) { "rtbw" } else { "rtbz" };
    for (name, placement) in ENDINGS {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(format!("{name}.{suffix}"));
        fs::write(&path, bytes).unwrap();
        if Tables::inspect(&path, false).is_err() {
            continue;
        }
        // SAFETY: nothing changes the files while they are mapped.
        for tables in [Tables::open(folder.path()), unsafe { Tables::map(folder.path()) }] {
            let mut tables = tables.unwrap();
            tables.skip_checksums();
            tables.add_folder(&sound).unwrap();
            for turn in ["w", "b"] {
                let board: Board = format!("{placement} {turn} - - 9 9").parse().unwrap();
                let _ = (tables.probe_result(&board), tables.moves(&board));
            }
        }
    }
});
