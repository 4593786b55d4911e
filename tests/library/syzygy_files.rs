//! Syzygy files that are stored, missing, damaged or there already.

use crate::syzygy_values::made;
use amazon_chess::{syzygy::*, tablebase::*, *};
use std::{
    error::Error as _,
    fs,
    io::{self, Write},
    ops::ControlFlow,
    path::Path,
    time::{Duration, SystemTime},
};

const KAK: [&str; 2] = ["k_rbn-k.amzw", "k_rbn-k.amzz"];

fn board(fen: &str) -> Board {
    fen.parse().unwrap()
}

fn stored(name: &str) -> Vec<u8> {
    fs::read(Path::new("tests/tables").join(name)).unwrap()
}

#[test]
fn a_stored_fairy_file_of_version_1_holds_every_position() {
    let (tables, ending, mut mates) =
        (Tables::open("tests/tables").unwrap(), "KAK".parse().unwrap(), Tablebase::new());
    mates.generate(ending).unwrap();
    for i in (0..1 << 19).step_by(101) {
        let squares = [i % 64, i / 64 % 64, i / 4096 % 64].map(|at| Square::ALL[at]);
        if let Some(board) =
            crate::tablebase::placed(ending, &squares, Side::ALL[i >> 18], &Variant::CHESS)
        {
            // With no pawn and a bare king, only the mate resets the count.
            let plies = mates.probe(&board).unwrap().plies().map_or(0, |plies| plies.max(1));
            assert_eq!(tables.probe_dtz(&board).unwrap().plies().unsigned_abs(), u32::from(plies));
        }
    }
    for name in KAK {
        assert_eq!(
            Tables::inspect(&Path::new("tests/tables").join(name), true).unwrap().0,
            ending.into()
        );
    }
}

#[test]
fn what_no_file_holds_is_an_error_that_names_it() {
    let tables = Tables::open("tests/tables").unwrap();
    let refusal = |fen| tables.probe_wdl(&board(fen)).unwrap_err().to_string();
    assert!(refusal("7k/8/8/8/8/8/1q6/7K w").contains("KQvK.rtbw"));
    assert!(refusal("6k1/8/8/8/8/8/8/4K2R w K").contains("castle"));
    assert!(refusal("7k/pppppp2/8/8/8/8/8/7K w").contains("8 men"));
    assert_eq!(tables.probe_wdl(&board("7k/8/8/8/8/8/8/7K w")), Ok(Wdl::Draw));
    let error = TablebaseError::from(Tables::open("tests/none").unwrap_err());
    let source = error.source().and_then(|error| error.source()?.downcast_ref::<io::Error>());
    assert_eq!(source.map(io::Error::kind), Some(io::ErrorKind::NotFound));
}

#[test]
fn damage_is_refused_and_causes_no_panic_if_it_is_not_looked_for() {
    let folder = tempfile::tempdir().unwrap();
    let boards =
        ["7k/8/8/8/8/8/8/KA6 w", "8/8/8/4k3/8/8/8/KA6 b", "8/1K6/8/8/3a4/8/6k1/8 w"].map(board);
    KAK.iter().for_each(|name| fs::write(folder.path().join(name), stored(name)).unwrap());
    for name in KAK {
        let (path, sound) = (folder.path().join(name), stored(name));
        for at in (0..sound.len()).filter(|at| *at < 64 || at % 13 == 0) {
            let mut changed = sound.clone();
            changed[at] ^= 0x11 << (at % 4);
            for bytes in [&changed[..], &sound[..at]] {
                fs::write(&path, bytes).unwrap();
                let mut tables = Tables::open(folder.path()).unwrap();
                let refusal = tables.probe_dtz(&boards[0]).and(tables.probe_dtz(&boards[1]));
                assert!(refusal.unwrap_err().to_string().contains(name), "{name}, byte {at}");
                tables = Tables::open(folder.path()).unwrap();
                tables.skip_checksums();
                let is_answered = boards.map(|board| tables.probe_dtz(&board).is_ok());
                assert!(bytes.len() == sound.len() || is_answered != [true; 3]);
                assert!(Tables::inspect(&path, true).is_err(), "{name}, byte {at}");
            }
        }
        fs::write(&path, [&sound[..3], &[3], &sound[4..]].concat()).unwrap();
        assert!(matches!(Tables::inspect(&path, false), Err(SyzygyError::LaterVersion(_))));
        fs::write(&path, sound).unwrap();
    }
}

#[test]
fn a_file_under_the_name_of_another_ending_is_refused() {
    let (_, folder) = made("KQQK KRK KAK KCK", &Variant::CHESS);
    for (from, to, fen) in [
        ("KQQvK.rtbw", "KQvK.rtbw", "7k/8/8/8/8/8/8/KQ6 b"),
        ("KRvK.rtbw", "KQvK.rtbw", "7k/8/8/8/8/8/8/KQ6 b"),
        ("KQvK.rtbz", "KQvK.rtbw", "7k/8/8/8/8/8/8/KQ6 b"),
        ("k_rn-k.amzw", "k_rbn-k.amzw", "7k/8/8/8/8/8/8/KA6 b"),
    ] {
        let other = tempfile::tempdir().unwrap();
        fs::copy(folder.path().join(from), other.path().join(to)).unwrap();
        let probed = Tables::open(other.path()).unwrap().probe_wdl(&board(fen));
        assert!(matches!(probed, Err(SyzygyError::Damaged(..))), "{from}: {probed:?}");
        assert!(Tables::inspect(&other.path().join(to), false).is_err());
    }
}

#[test]
fn a_remembered_file_is_checked_again_once_it_changes() {
    let (_, folder) = made("KQKR", &Variant::CHESS);
    let [path, list] = ["KQvKR.rtbz", "lists/checked"].map(|name| folder.path().join(name));
    let probe = |bytes: &[u8]| {
        let mut file = fs::File::create(&path).unwrap();
        file.write_all(bytes).and_then(|()| file.set_modified(SystemTime::UNIX_EPOCH)).unwrap();
        [(); 2].map(|()| {
            let mut tables = Tables::open(folder.path()).unwrap();
            tables.remember_checksums(&list);
            tables.probe_dtz(&board("8/8/8/3k4/3r4/8/8/KQ6 w")).is_ok()
        })
    };
    let mut bytes = fs::read(&path).unwrap();
    assert_eq!(probe(&bytes), [true; 2]);
    assert_eq!(fs::read_to_string(&list).unwrap().matches("KQvKR.rtbz").count(), 1);
    // Some systems keep the time of a change only to a few milliseconds.
    std::thread::sleep(Duration::from_millis(20));
    bytes[100_000] ^= 1;
    assert_eq!(probe(&bytes), [cfg!(not(unix)); 2]);
}

#[test]
fn threads_probe_at_once_and_then_allocate_nothing() {
    let (tables, _folder) = made("KPK", &Variant::CHESS);
    let boards = ["8/8/8/8/2k5/8/4PK2/8 w", "8/8/8/8/8/3k4/4P3/K7 b"].map(board);
    let probe =
        || assert_eq!(boards.map(|board| tables.probe_wdl(&board)), [Ok(Wdl::Win), Ok(Wdl::Draw)]);
    std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(probe))));
    assert_eq!(allocation_counter::measure(probe).count_total, 0);
}

#[test]
fn a_provider_makes_only_what_is_missing_and_leaves_nothing_half_done() {
    let folder = tempfile::tempdir().unwrap();
    let files = || fs::read_dir(folder.path()).unwrap().count();
    let mut provider = SyzygyProvider::new(folder.path());
    let position = board("8/8/8/8/2k5/8/4PK2/8 w");
    let question = |tables: &Tables| tables.probe_dtz(&position);
    let mut until_the_pawn = |event: Event| match event.progress() {
        Some((ending, _)) if ending.promotions().count() > 0 => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    };
    assert_eq!(
        (provider.ask(question, &mut until_the_pawn), files()),
        (Err(TablebaseError::Cancelled), 8)
    );

    let (theirs, watcher) =
        (folder.path().join("KPvK.rtbw"), &mut |_: Event| ControlFlow::Continue(()));
    fs::write(&theirs, "not a table").unwrap();
    assert!(matches!(
        provider.ask(question, watcher),
        Err(TablebaseError::Syzygy(SyzygyError::Damaged(..)))
    ));
    assert!(provider.generate(&["KPK".parse().unwrap()], watcher).is_err());
    assert_eq!((fs::read(&theirs).unwrap(), files()), (b"not a table".into(), 10));
    fs::remove_file(theirs).unwrap();
    assert_eq!(provider.ask(question, watcher).map(Dtz::wdl), Ok(Wdl::Win));

    let large = board("8/8/8/8/2k5/p7/4PKP1/8 w");
    assert!(matches!(
        provider.ask(|tables| tables.probe_wdl(&large), watcher),
        Err(TablebaseError::OverBudget(..))
    ));
}
