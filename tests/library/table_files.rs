//! Probes of tables that are in files.

use crate::tablebase::placed;
use amazon_chess::{tablebase::*, *};
use quickcheck::Gen;
use std::{fs, path::Path};

const KAK: &str = "k_rbn-k.dtm";

fn folder_with(name: &str, bytes: &[u8]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    folder
}

fn kak() -> Vec<u8> {
    fs::read(Path::new("tests/tables").join(KAK)).unwrap()
}

#[test]
fn threads_share_a_cache_that_stays_within_its_limit() {
    let (folder, ending) = (tempfile::tempdir().unwrap(), "KQKR".parse().unwrap());
    let mut fresh = Tablebase::in_folder(folder.path());
    fresh.generate(ending).and_then(|()| fresh.save(ending)).unwrap();
    for (limit, probes) in [(0, 60), (300 << 10, 60), (1 << 20, 200), (usize::MAX >> 8, 2000)] {
        let mut tables = Tablebase::in_folder(folder.path());
        assert_eq!(tables.open_all(), Ok(vec![ending]));
        tables.set_cache_limit(limit);
        let probe = |seed| {
            let random = &mut Gen::from_size_and_seed(1, seed);
            for i in 0..probes {
                let squares = [(); 4].map(|()| *random.choose(&Square::ALL).unwrap());
                if let Some(board) = placed(ending, &squares, Side::ALL[i % 2], &Variant::CHESS) {
                    assert_eq!(tables.probe(&board), fresh.probe(&board), "{board}");
                    assert!(tables.bytes() <= limit);
                }
            }
        };
        std::thread::scope(|scope| (0..3).for_each(|seed| drop(scope.spawn(move || probe(seed)))));
        assert!(limit < 1 << 20 || tables.bytes() > 0);
        tables.forget_blocks();
        assert_eq!(tables.bytes(), 0);
    }
}

#[test]
fn a_folder_is_asked_and_opened_with_no_table_made() {
    let folder = folder_with(KAK, &kak());
    fs::write(folder.path().join(format!("._{KAK}")), "what macOS adds").unwrap();
    let mut tables = Tablebase::in_folder(folder.path());
    let endings = ["KAK", "KKA", "KK", "KRK"].map(|name| name.parse().unwrap());
    assert_eq!(endings.map(|ending| tables.contains(ending)), [true, true, true, false]);
    assert_eq!(tables.open_all(), Ok(vec![endings[0]]));
    assert!(tables.probe(&"7k/8/5A2/8/8/8/8/K7 b".parse().unwrap()).unwrap().is_loss());
    assert_eq!(Tablebase::in_folder(folder.path().join("none")).open_all(), Ok(vec![]));
}

#[test]
fn a_damaged_file_is_named_and_the_others_are_opened() {
    let folder = folder_with(KAK, &kak());
    fs::write(folder.path().join("k_r-k.dtm"), "no table").unwrap();
    let mut tables = Tablebase::in_folder(folder.path());
    assert!(tables.open_all().unwrap_err().to_string().contains("k_r-k.dtm\" is damaged"));
    assert!(tables.probe(&"7k/8/5A2/8/8/8/8/K7 b".parse().unwrap()).is_ok());
}

#[test]
fn a_file_of_a_later_version_is_not_called_damaged() {
    let mut bytes = kak();
    bytes[8] = 2;
    let error = Tablebase::in_folder(folder_with(KAK, &bytes).path()).open_all().unwrap_err();
    assert!(error.to_string().contains("made by a later version"), "{error}");
}
