//! No table file causes a panic, even one whose checksums are right.
#![no_main]

use amazon_chess::{
    Board, Side,
    tablebase::{Ending, Tablebase},
};
use std::fs;

/// The files of `tests/tables`, each with a position.
const FILES: [(&str, &str); 2] =
    [("k_rbn-k.dtm", "8/8/8/4k3/8/8/8/KA6 w"), ("k_p-k=rb_r_b_n.dtm", "8/8/8/4k3/8/8/P7/K7 b")];

/// Mends the length and the checksums in a file of one block, so that a change gets past them.
fn seal(bytes: &mut [u8]) -> Option<()> {
    let censuses = u64::from_le_bytes(*bytes.as_chunks().0.get(3)?) as usize;
    let header = censuses.checked_add(5)?.checked_mul(8)?;
    let block = bytes.get(header.checked_add(8)?..)?;
    let entry = u64::from(crc32fast::hash(block)) << 32 | block.len() as u64;
    bytes.as_chunks_mut().0[4] = entry.to_le_bytes();
    let checksum = u64::from(crc32fast::hash(&bytes[..header]));
    bytes.as_chunks_mut().0[header / 8] = checksum.to_le_bytes();
    Some(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    for (name, fen) in FILES {
        let (mut bytes, path) = (bytes.to_vec(), folder.path().join(name));
        seal(&mut bytes);
        fs::write(&path, bytes).unwrap();
        let (board, mut tables) =
            (fen.parse::<Board>().unwrap(), Tablebase::in_folder(folder.path()));
        let ending = Ending::of(&board).unwrap();
        if tables.open(ending).is_ok() {
            let _ = (Tablebase::inspect(&path, true), tables.line(&board));
            for side in Side::ALL {
                let _ = tables.histogram(ending, side);
                let _ = tables.longest(ending, side).map(|board| Some(tables.moves(&board?)));
            }
        }
    }
});
