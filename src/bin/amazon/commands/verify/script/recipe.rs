//! How a file and an adapter become a program, as a puzzle site would join its tests to the file.

use std::{
    ffi::{OsStr, OsString},
    path::{Path, PathBuf},
};

pub struct Subject<'a> {
    pub path: &'a Path,
    pub source: &'a str,
    /// The name that each is called by, and its path in the source.
    pub functions: &'a [(&'a str, &'a [String])],
    /// The paths of the functions that initialise the file.
    pub first: &'a [&'a [String]],
    /// Where the files go.
    pub folder: &'a Path,
}

#[derive(Default)]
pub struct Recipe {
    /// The recipe is passed over unless this command succeeds.
    pub needs: Option<Vec<OsString>>,
    pub files: Vec<(PathBuf, String)>,
    pub compile: Option<Vec<OsString>>,
    pub run: Vec<OsString>,
}

pub fn command(words: &[&dyn AsRef<OsStr>]) -> Vec<OsString> {
    words.iter().map(|word| word.as_ref().into()).collect()
}

impl Subject<'_> {
    /// The file's name, in characters that every compiler takes.
    pub fn plain_name(&self) -> String {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '.', "_")
    }

    pub fn beside(&self) -> &Path {
        self.path.parent().unwrap_or(self.path)
    }

    /// The statements that call the initialising functions, in C++ or Rust.
    pub fn opening(&self, call: impl Fn(String) -> String) -> String {
        self.first.iter().map(|path| call(path.join("::"))).collect()
    }

    /// The text that `entry` makes of each function's name and path.
    pub fn table(&self, entry: impl Fn(&str, &[String]) -> String) -> String {
        self.functions.iter().map(|&(name, path)| entry(name, path)).collect()
    }
}
