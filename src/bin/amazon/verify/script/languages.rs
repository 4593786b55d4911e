//! How each language's adapter is joined to a file, as a puzzle site would join its tests.

use super::outline::{definitions, tokens};
use std::{
    ffi::{OsStr, OsString},
    path::{Path, PathBuf},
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
    Language { name: "Python", extensions: &["py"], is_compiled: false, recipes: python },
    Language {
        name: "JavaScript",
        extensions: &["js", "mjs", "cjs"],
        is_compiled: false,
        recipes: javascript,
    },
    Language { name: "C++", extensions: &["cpp", "cc", "cxx"], is_compiled: true, recipes: cpp },
    Language { name: "Java", extensions: &["java"], is_compiled: true, recipes: java },
    Language { name: "Rust", extensions: &["rs"], is_compiled: true, recipes: rust },
];

pub struct Subject<'a> {
    pub path: &'a Path,
    pub source: &'a str,
    /// The name that each is called by, and its path in the source.
    pub functions: &'a [(&'a str, &'a [String])],
    /// Where the files go.
    pub folder: &'a Path,
}

pub struct Recipe {
    pub files: Vec<(PathBuf, String)>,
    pub compile: Option<Vec<OsString>>,
    pub run: Vec<OsString>,
}

fn command(words: &[&dyn AsRef<OsStr>]) -> Vec<OsString> {
    words.iter().map(|word| word.as_ref().into()).collect()
}

impl Subject<'_> {
    /// The file's name, in characters that every compiler takes.
    fn plain_name(&self) -> String {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '.', "_")
    }

    /// The text that `entry` makes of each function's name and path.
    fn table(&self, entry: impl Fn(&str, &[String]) -> String) -> String {
        self.functions.iter().map(|&(name, path)| entry(name, path)).collect()
    }
}

fn python(subject: &Subject<'_>) -> Vec<Recipe> {
    let (adapter, python) =
        (subject.folder.join("adapter.py"), if cfg!(windows) { "python" } else { "python3" });
    let run = command(&[&python, &"-B", &adapter, &subject.path]);
    vec![Recipe { files: vec![(adapter, include_str!("adapter.py").into())], compile: None, run }]
}

fn javascript(subject: &Subject<'_>) -> Vec<Recipe> {
    let adapter = subject.folder.join("adapter.cjs");
    let run = command(&[&"node", &adapter, &subject.path]);
    vec![Recipe { files: vec![(adapter, include_str!("adapter.js").into())], compile: None, run }]
}

fn cpp(subject: &Subject<'_>) -> Vec<Recipe> {
    let (file, program) = (subject.folder.join("joined.cpp"), subject.folder.join("program.exe"));
    let calls = subject.table(|name, path| {
        format!("amazon_verify::serve(words, {name:?}, &::{});", path.join("::"))
    });
    let recipe = |(prelude, standard): (&str, &str)| {
        let text = format!(
            "{}{prelude}\n#define main its_own_main\n#line 1 {:?}\n{}\n#undef main\n#line 1 \"adapter\"\n\
             signed main(signed, char** words) {{ {calls} }}\n",
            include_str!("adapter.hpp"),
            subject.plain_name(),
            subject.source,
        );
        let beside = subject.path.parent().unwrap_or(subject.path);
        let compile = command(&[
            &"g++",
            &standard,
            &"-O1",
            &"-w",
            &"-fno-access-control",
            &"-iquote",
            &beside,
            &file,
            &"-o",
            &program,
        ]);
        Recipe {
            files: vec![(file.clone(), text)],
            compile: Some(compile),
            run: command(&[&program]),
        }
    };
    // A file that stands alone may have names that clash with the library's.
    [("using namespace std;", "-std=gnu++20"), ("", "-std=gnu++17")].map(recipe).into()
}

fn java(subject: &Subject<'_>) -> Vec<Recipe> {
    const IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; import java.math.*;";
    let (source, words) = (subject.source, Vec::from_iter(tokens(subject.source)));
    let head = words
        .split_inclusive(|&word| word == ";")
        .take_while(|words| matches!(words[0], "package" | "import"));
    let end = |words: &[&str]| {
        words.last().map_or(0, |last| crate::input::offset(source, last) + last.len())
    };
    let package = head.clone().next().filter(|words| words[0] == "package").unwrap_or_default();
    let (start, body) = (end(package), head.last().map_or(0, end));

    // Methods that are in no class get one. Every addition stays on a line that was there.
    let is_bare = definitions(source).iter().any(|found| found.scope.is_empty());
    let (before, after) = if is_bare { ("class Solution {", "\n}") } else { ("", "") };
    let text = format!(
        "{}{IMPORTS}{}{before}{}{after}",
        &source[..start],
        &source[start..body],
        &source[body..]
    );
    let mut depth = 0;
    let outer = Vec::from_iter(words.iter().copied().filter(|&word| {
        depth += i32::from(word == "{") - i32::from(word == "}");
        depth == 0 && !matches!(word, "final" | "abstract")
    }));
    let public =
        outer.windows(3).find(|words| words[..2] == ["public", "class"]).filter(|_| !is_bare);
    let file = subject
        .folder
        .join(public.map_or_else(|| subject.plain_name(), |words| words[2].into()))
        .with_extension("java");

    let prefix = package.get(1..).unwrap_or_default().concat().replace(';', ".");
    let classes = subject.table(|name, path| {
        let (method, scope) =
            path.split_last().map_or(("", path), |(last, scope)| (&last[..], scope));
        format!(
            "{name} {prefix}{} {method} ",
            if is_bare { "Solution".into() } else { scope.join("$") }
        )
    });
    let (adapter, folder) = (subject.folder.join("AmazonAdapter.java"), subject.folder);
    vec![Recipe {
        compile: Some(command(&[
            &"javac",
            &"-encoding",
            &"UTF-8",
            &"-nowarn",
            &"-d",
            &folder,
            &file,
            &adapter,
        ])),
        run: command(&[&"java", &"-Xss64m", &"-cp", &folder, &"AmazonAdapter", &classes]),
        files: vec![(file, text), (adapter, include_str!("AmazonAdapter.java").into())],
    }]
}

fn rust(subject: &Subject<'_>) -> Vec<Recipe> {
    let (file, program) =
        (subject.folder.join(subject.plain_name()), subject.folder.join("program.exe"));
    let words = Vec::from_iter(tokens(subject.source));
    let has = |word: &str| words.windows(2).any(|pair| pair == [word, "Solution"]);
    let calls =
        subject.table(|name, path| format!("amazon_verify::serve({name:?}, {});", path.join("::")));
    let text = format!(
        "#![no_main] {}\n{}\nmod amazon_verify {{ {} }}\n\
         #[export_name = \"main\"] extern \"C\" fn amazon_verify_main() -> i32 {{ {calls} 0 }}\n",
        subject.source,
        if has("impl") && !has("struct") { "pub struct Solution;" } else { "" },
        include_str!("adapter.rs"),
    );
    let compile = command(&[
        &"rustc",
        &"--edition=2021",
        &"--crate-name=solution",
        &"--cap-lints=allow",
        &"-O",
        &file,
        &"-o",
        &program,
    ]);
    vec![Recipe { files: vec![(file, text)], compile: Some(compile), run: command(&[&program]) }]
}
