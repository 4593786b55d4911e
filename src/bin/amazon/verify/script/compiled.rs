//! The recipes of the languages whose files are compiled with an adapter.

use super::{
    outline::{definitions, tokens},
    recipe::{Recipe, Subject, command},
};

pub fn cpp(subject: &Subject<'_>) -> Vec<Recipe> {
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

pub fn java(subject: &Subject<'_>) -> Vec<Recipe> {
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

pub fn rust(subject: &Subject<'_>) -> Vec<Recipe> {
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
