//! The languages that a file may be in.

use super::{
    compiled, interpreted,
    recipe::{Recipe, Subject},
};

pub struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// If not, its adapter loads the file itself, and with `--find` prints those of some names that
    /// the file has.
    pub is_compiled: bool,
    /// The ways to build a file. The first that compiles is taken.
    pub recipes: fn(&Subject<'_>) -> Vec<Recipe>,
}

pub const LANGUAGES: &[Language] = &[
    Language {
        name: "Python",
        extensions: &["py"],
        is_compiled: false,
        recipes: interpreted::python,
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "mjs", "cjs"],
        is_compiled: false,
        recipes: interpreted::javascript,
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx"],
        is_compiled: true,
        recipes: compiled::cpp,
    },
    Language { name: "Java", extensions: &["java"], is_compiled: true, recipes: compiled::java },
    Language { name: "Rust", extensions: &["rs"], is_compiled: true, recipes: compiled::rust },
];
