//! `amazon tables list` and `amazon tables check`

use crate::{
    options::{Format, no_svg},
    output::{
        console::{Console, note},
        records::Records,
    },
    rules,
    tables::{
        Folder,
        messages::{count_of, shown},
    },
};
use amazon_chess::{
    Piece,
    syzygy::{self, Material},
    tablebase::Tablebase,
};
use anyhow::{Result, ensure};
use indicatif::{HumanBytes, ProgressBar, ProgressFinish};
use serde_json::json;
use std::{
    io::Write,
    path::{Path, PathBuf},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    folder: Folder,
    /// A folder of Syzygy files, in place of the usual one; may be repeated
    #[arg(long, value_name = "DIR")]
    syzygy: Vec<PathBuf>,
    /// The form of the output
    #[arg(long, default_value = "text", value_parser = no_svg())]
    format: Format,
    #[command(flatten)]
    rules: rules::Args,
}

type Inspect = fn(&Path, bool) -> Result<Material>;

const MATE: Inspect = |path, whole| Ok(Tablebase::inspect(path, whole)?.into());
const SYZYGY: Inspect = |path, whole| {
    let (material, _) = syzygy::Tables::inspect(path, whole)?;
    match whole.then(|| syzygy::Tables::mend_checksum(path)) {
        Some(Ok(true)) => note(format_args!("mended the checksum of {}", shown(path))),
        Some(Err(warning)) => note(format_args!("warning: {warning}")),
        _ => {}
    }
    Ok(material)
};

/// With `whole`, every byte of each file is checked.
pub fn run(args: &Args, whole: bool, console: &mut Console) -> Result<()> {
    let (mut folders, mut files) = (args.syzygy.clone(), Vec::new());
    let mut add =
        |paths: Vec<PathBuf>, inspect| files.extend(paths.into_iter().map(|path| (path, inspect)));
    if folders.is_empty() || args.folder.is_given() {
        let folder = args.folder.path()?;
        add(Tablebase::files_in(&folder)?, MATE);
        if folder.exists() && !folders.contains(&folder) {
            add(syzygy::Tables::files_in(&folder)?, SYZYGY);
        }
        folders.insert(0, folder);
    }
    for folder in &args.syzygy {
        add(syzygy::Tables::files_in(folder)?, SYZYGY);
    }

    let places = Vec::from_iter(folders.iter().map(|folder| shown(folder))).join(" and ");
    ensure!(!whole || !files.is_empty(), "nothing was checked: there is no table in {places}");

    let variant = args.rules.variant()?;
    let bar = ProgressBar::new(files.len() as u64).with_finish(ProgressFinish::AndClear);
    let mut sound = Vec::new();
    for (path, inspect) in &files {
        match inspect(path, whole) {
            Ok(material) => {
                let letter = |piece| variant.letter(Piece::Officer(piece)).unwrap_or('X');
                let promotions = String::from_iter(material.promotions().map(letter));
                let file = path.strip_prefix(&folders[0]).ok().filter(|_| folders.len() == 1);
                sound.push((
                    material.name(&variant),
                    promotions,
                    path.metadata()?.len(),
                    shown(file.unwrap_or(path)),
                ));
            }
            Err(error) => {
                console.fail_check();
                bar.suspend(|| note(error));
            }
        }
        bar.inc(1);
    }
    drop(bar);

    if args.format != Format::Text {
        let records = sound.iter().map(|(material, promotions, bytes, file)| {
            json!({"material": material, "promotions": promotions, "bytes": bytes, "file": file})
        });
        return Records::print(console, args.format, "material,promotions,bytes,file", records);
    }
    for (material, promotions, bytes, file) in &sound {
        let size = HumanBytes(*bytes).to_string();
        writeln!(console, "{material:6} {promotions:5}{size:>11}  {file}")?;
    }
    let total = HumanBytes(sound.iter().map(|table| table.2).sum());
    let checked = match files.len() - sound.len() {
        0 if whole => ", sound in every block".into(),
        0 => String::new(),
        bad => format!(", and {bad} that cannot be used"),
    };
    Ok(writeln!(console, "{} of {total} in {places}{checked}", count_of(sound.len()))?)
}
