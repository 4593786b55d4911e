//! The crate's batches, on plain numbers.

use crate::{Result, square};
use amazon_chess::{Bitboard, Classification, Counts, KingAndAmazon, Square, batch};

fn squares(numbers: &[u8]) -> Result<Vec<Square>> {
    numbers.iter().map(|&number| square(Some(number), number)).collect()
}

fn pairs(kings: &[u8], amazons: &[u8]) -> Result<Vec<KingAndAmazon>> {
    if kings.len() != amazons.len() {
        return Err(format!("there are {} kings and {} amazons", kings.len(), amazons.len()).into());
    }
    let pairs = squares(kings)?.into_iter().zip(squares(amazons)?);
    pairs.map(|(king, amazon)| Ok(KingAndAmazon::new(king, amazon)?)).collect()
}

pub fn amazon_attacks(from: &[u8], occupied: impl Iterator<Item = u64>) -> Result<Vec<u64>> {
    let mut out = vec![Bitboard::EMPTY; from.len()];
    batch::amazon_attacks(&squares(from)?, &Vec::from_iter(occupied.map(Bitboard)), &mut out)?;
    Ok(out.into_iter().map(u64::from).collect())
}

/// Four numbers for each pair.
pub fn counts(kings: &[u8], amazons: &[u8]) -> Result<Vec<u8>> {
    let mut out = vec![Counts::default(); kings.len()];
    batch::counts(&pairs(kings, amazons)?, &mut out)?;
    Ok(out.into_iter().flat_map(<[u8; 4]>::from).collect())
}

/// Four masks for each pair.
pub fn classify(kings: &[u8], amazons: &[u8]) -> Result<Vec<u64>> {
    let mut out = vec![Classification::default(); kings.len()];
    batch::classify(&pairs(kings, amazons)?, &mut out)?;
    Ok(out.into_iter().flat_map(<[Bitboard; 4]>::from).map(u64::from).collect())
}
