//! The recipes of the languages whose adapters load the file themselves.

use super::recipe::{Recipe, Subject, command};

pub fn python(subject: &Subject<'_>) -> Vec<Recipe> {
    let (adapter, python) =
        (subject.folder.join("adapter.py"), if cfg!(windows) { "python" } else { "python3" });
    let run = command(&[&python, &"-B", &adapter, &subject.path]);
    vec![Recipe { files: vec![(adapter, include_str!("adapter.py").into())], compile: None, run }]
}

pub fn javascript(subject: &Subject<'_>) -> Vec<Recipe> {
    let adapter = subject.folder.join("adapter.cjs");
    let run = command(&[&"node", &adapter, &subject.path]);
    vec![Recipe { files: vec![(adapter, include_str!("adapter.js").into())], compile: None, run }]
}
