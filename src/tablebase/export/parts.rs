//! Makes the parts of a table's two files.

use super::{cells::View, order, value_map::ValueMap};
use crate::{
    parallel,
    syzygy::{
        FileKind, Material, format,
        write::{self, Compressed, Part},
    },
    tablebase::table::Table,
    types::Side,
};
use alloc::vec::Vec;
use std::io;

/// The bytes of the file of results and of that of distances.
pub(super) fn files(table: &Table) -> io::Result<[Vec<u8>; 2]> {
    let material = Material::from(table.ending);
    let sides = if material == material.swapped() { &Side::ALL[..1] } else { &Side::ALL };
    let census = |side: Side| &table.stats[side as usize];
    let results = Vec::from_iter(sides.iter().map(|&side| ValueMap::results(side, census(side))));
    let distances = sides.iter().map(|&side| ValueMap::distances(side, census(side)));
    let distances = distances
        .collect::<Option<Vec<_>>>()
        .ok_or_else(|| io::Error::other("the format holds no distance over 610 plies"))?;

    // A part of distances holds only one side to move, and either will do, so it gets a choice of two maps.
    // Those parts take longest, so they start first.
    let choices = || [&distances[..]].into_iter().chain(results.chunks(1));
    let files = 0..format::files(material) as u8;
    let jobs = choices().flat_map(|maps| files.clone().map(move |file| (file, maps)));
    let parts =
        parallel::map(parallel::workers(table.side_rows * 8), jobs.collect(), |(file, maps)| {
            let (map, index) = order::choose(table, maps, file);
            let values = match map.constant() {
                Some(value) => Compressed::constant(value),
                None => Compressed::new(View::new(table, map, &index.men).all(&index)?, map.kind),
            };
            Ok((
                map.kind,
                file,
                Part { index, flags: map.flags(), lists: map.lists.clone(), values },
            ))
        });
    let mut parts = parts.into_iter().collect::<io::Result<Vec<_>>>()?;
    parts.sort_by_key(|&(_, file, _)| file);
    Ok(FileKind::ALL.map(|kind| {
        let own = parts.extract_if(.., |part| part.0 == kind).map(|(.., part)| part);
        write::file(material, kind, &Vec::from_iter(own))
    }))
}
