//! Converts to and from cozy-chess's types. Both crates number the squares alike, so a `u64` does
//! it.

#[cfg(peers)]
fn main() {
    use amazon_chess::{Bitboard, Square, attacks};

    let board = cozy_chess::Board::default();
    let square = Square::ALL[cozy_chess::Square::D1 as usize];
    let attacks = attacks::amazon_attacks(square, Bitboard(board.occupied().0));

    let moves = cozy_chess::BitBoard(attacks.0) & !board.colors(cozy_chess::Color::White);
    println!("an amazon on d1 could open with {:?}", moves.iter().collect::<Vec<_>>());
}

#[cfg(not(peers))]
fn main() {
    eprintln!("this example needs cozy-chess: run it with RUSTFLAGS=\"--cfg peers\"");
}
