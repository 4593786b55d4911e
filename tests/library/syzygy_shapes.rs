//! Syzygy files of every shape: each kind of lead and of group, rounded distances, and large files.

#[path = "../../src/syzygy/format/checksum.rs"]
#[expect(dead_code, reason = "the migration is tested on a file")]
mod checksum;

use crate::{support::transformed, syzygy_values::made, tablebase::placed};
use amazon_chess::{syzygy::*, tablebase::*, *};
use quickcheck::Gen;
use std::{fs, ops::Range};

fn queens_only() -> Variant {
    Variant::CHESS.with_promotions([Movement::QUEEN]).unwrap()
}

/// The same men on other squares, with their colours swapped or not.
fn image(board: &Board, symmetry: u8, swaps: bool) -> Board {
    let side = |side: Side| if swaps { !side } else { side };
    let empty = Setup::from_bitboards(Bitboard::EMPTY, Bitboard::EMPTY, &[], side(board.turn()));
    let setup = board.occupied().into_iter().fold(empty.unwrap(), |setup, from| {
        let man = board.man_at(from).map(|(owner, piece)| (side(owner), piece));
        setup.with_man(transformed(from, symmetry ^ (2 * u8::from(swaps))), man).unwrap()
    });
    Board::new(setup, &queens_only()).unwrap()
}

fn assert_symmetric(names: &str) -> Tables {
    let ((tables, _folder), random) =
        (made(names, &queens_only()), &mut Gen::from_size_and_seed(1, 1));
    for name in names.split(' ') {
        let (ending, mut count) = (Ending::parse(name, &queens_only()).unwrap(), 0);
        while count < 1000 {
            let mut squares = [(); 5].map(|()| *random.choose(&Square::ALL).unwrap());
            // Men that mirror each other, and men on the diagonal, are where an index goes wrong.
            match *random.choose(&[0, 1, 2, 3]).unwrap() {
                0 => squares[3] = transformed(squares[2], 1),
                1 => squares[..3].iter_mut().for_each(|at| *at = Square::ALL[at.index() % 8 * 9]),
                _ => {}
            }
            let Some(board) = placed(ending, &squares, Side::ALL[count % 2], &queens_only()) else {
                continue;
            };
            let dtz = tables.probe_dtz(&board).unwrap();
            for symmetry in 0..if name.contains('P') { 2 } else { 8 } {
                for image in [false, true].map(|swaps| image(&board, symmetry, swaps)) {
                    assert_eq!(tables.probe_dtz(&image), Ok(dtz), "{board} and {image}");
                }
            }
            count += 1;
        }
    }
    tables
}

#[test]
fn four_men_read_the_same_in_every_image() {
    assert_symmetric("KPK KRKN KQKQ KQQK KQPK KQKP KPPK KPKP");
}

#[test]
#[ignore = "slow"]
fn three_pawns_read_the_same_in_every_image() {
    // `.ci/syzygy.py` does the same for the other shapes of five men.
    let tables = assert_symmetric("KQQQK KQQPK KQPPK KPPPK");
    let wdl = |fen| tables.probe_wdl(&Board::from_fen(fen, &queens_only()).unwrap());
    assert_eq!(wdl("8/3k4/8/8/P3K2P/8/7P/8 w"), Ok(Wdl::Win));
    assert_eq!(wdl("k7/2P2P2/1K3P2/8/8/8/8/8 b"), Ok(Wdl::Draw));
}

#[test]
fn checksums_of_one_to_thirty_pieces_are_those_of_the_generator() {
    // Byte `i` is `i` modulo 251. The sums are from Ronald de Man's program.
    let bytes = Vec::from_iter((0..checksum::PIECE + 251).map(|i| (i % 251) as u8));
    for (mebibytes, right) in [
        (1, 0x56c9c0271669b86d191b2956e8f61351),
        (17, 0xf8bae838f220f99c1f8c5c93b7e34bb6),
        (33, 0x796c478bcbafdcccc368c1431360b36f),
        (49, 0x6a828a402fb0a2d4154f774327bd25bf),
        (65, 0xb975d566cda9b6dca3665583b0876797),
        (113, 0xd0d573833ca7414d331eb2da43811c3f),
        (129, 0x41d1851f3ab2d2472f93c7439f80d884),
        (465, 0xdf1d6c616bcf498dbeeb63dbfb9cb3a8),
    ] {
        let (mut sum, size) = (checksum::Checksum::default(), mebibytes << 20);
        for start in (0..size).step_by(checksum::PIECE) {
            sum.add(&bytes[start % 251..][..checksum::PIECE.min(size - start)]);
        }
        assert_eq!(u128::from_be_bytes(sum.finish()), right, "{mebibytes} MiB");
    }
}

/// Where each part of a DTZ file has its flags, and each of its lists. The first part starts at `at`.
fn layout(bytes: &[u8], mut at: usize, parts: usize) -> (Vec<usize>, Vec<Range<usize>>) {
    let flags = Vec::from_iter((0..parts).map(|_| {
        let start = at;
        at += 10 + 2 * usize::from(bytes[at + 8] - bytes[at + 9] + 1);
        let symbols = usize::from(u16::from_le_bytes([bytes[at], bytes[at + 1]]));
        at += 2 + 3 * symbols + symbols % 2;
        start
    }));
    let lists = (0..4 * parts).map(|_| {
        let start = at + 1;
        at = start + usize::from(bytes[at]);
        start..at
    });
    (flags, lists.collect())
}

#[test]
fn a_rounded_distance_is_at_most_one_ply_short_and_says_so() {
    let (exact, folder) = made("KPK", &Variant::CHESS);
    let mut bytes = fs::read(folder.path().join("KPvK.rtbz")).unwrap();
    let (flags, lists) = layout(&bytes, 22, 4);
    flags.into_iter().for_each(|at| bytes[at] &= !0b1100);
    lists.into_iter().flatten().for_each(|at| bytes[at] /= 2);
    let other = tempfile::tempdir().unwrap();
    fs::write(other.path().join("KPvK.rtbz"), bytes).unwrap();
    let mut rounded = Tables::open(other.path()).unwrap();
    rounded.add_folder(folder.path()).unwrap();
    rounded.skip_checksums();

    let mut doubts = 0;
    for i in (0..1 << 19).step_by(37) {
        let squares = [i % 64, i / 64 % 64, i / 4096 % 64].map(|at| Square::ALL[at]);
        let board = placed("KPK".parse().unwrap(), &squares, Side::ALL[i >> 18], &Variant::CHESS);
        let Some(board) = board else { continue };
        let [right, read] = [&exact, &rounded].map(|tables| tables.probe_dtz(&board).unwrap());
        let short = right.plies().abs() - read.plies().abs();
        assert!(
            right.wdl() == read.wdl() && (short == 0 || short == 1 && !read.is_exact()),
            "{board}"
        );
        let late = board.with_clocks(100 - read.plies().unsigned_abs(), 80);
        let result = rounded.probe_result(&Board::new(late, &Variant::CHESS).unwrap());
        assert_eq!(result == Ok(Verdict::Uncertain), !read.is_exact(), "{board}");
        doubts += usize::from(!read.is_exact());
    }
    assert!(doubts > 100, "{doubts}");
}

#[test]
fn a_large_file_with_the_checksum_of_version_0_1_opens_and_is_mended() {
    // The stored file gets so many empty blocks that it has two pieces of checksum.
    const BLOCKS: usize = 1 << 18;
    let stored = fs::read("tests/tables/k_rbn-k.amzz").unwrap();
    let (blocks, signposts) = (usize::from(stored[14]), 2);
    let sizes = layout(&stored, 10, 1).1[3].end.next_multiple_of(2) + 6 * signposts;
    let mut bytes = stored[..sizes + 2 * blocks].to_vec();
    bytes[14..18].copy_from_slice(&(BLOCKS as u32).to_le_bytes());
    let start = (sizes + 2 * BLOCKS).next_multiple_of(64);
    bytes.resize(start, 0);
    bytes.extend(&stored[stored.len() - 16 - 64 * blocks..stored.len() - 16]);
    bytes.resize(start + 64 * BLOCKS, 0);
    let mut sum = checksum::Checksum::default();
    bytes.chunks(checksum::PIECE).for_each(|piece| sum.add(piece));
    // This is the checksum that version 0.1 accepts for the file.
    bytes.extend(0x1c94a7c76068fa23d50af19fa35ca5ef_u128.to_be_bytes());

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("k_rbn-k.amzz");
    fs::write(&path, &bytes).unwrap();
    let (mut tables, small) =
        (Tables::open(folder.path()).unwrap(), Tables::open("tests/tables").unwrap());
    tables.add_folder("tests/tables").unwrap();
    let board = "8/8/8/4k3/8/8/8/KA6 b".parse().unwrap();
    assert_eq!(tables.probe_dtz(&board).unwrap(), small.probe_dtz(&board).unwrap());
    assert_eq!([(); 2].map(|()| Tables::mend_checksum(&path)), [Ok(true), Ok(false)]);
    assert!(fs::read(&path).unwrap() == [&bytes[..bytes.len() - 16], &sum.finish()].concat());
}
