use crate::support::{amazon, command, finish};
use std::fs;

/// Runs each `$ amazon …` line of the docs' `console` blocks, and compares what follows it.
#[test]
fn the_docs_show_what_the_command_prints() {
    let pages = fs::read_dir("docs")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|e| e == "md"));
    let mut checked = 0;
    for page in pages.chain(["README.md".into()]) {
        let text = fs::read_to_string(&page).unwrap().replace('\r', "");
        let blocks =
            text.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("$ amazon ").skip(1)) {
            let (line, shown) = example.split_once('\n').unwrap();
            let arguments =
                Vec::from_iter(line.split('\'').enumerate().flat_map(|(i, part)| match i % 2 {
                    0 => Vec::from_iter(part.split_whitespace()),
                    _ => vec![part],
                }));
            assert_eq!(finish(&mut command(&arguments)).ok(), shown, "{}: {line}", page.display());
            checked += 1;
        }
    }
    assert!(checked >= 7);
}

#[test]
fn the_readmes_diagram_is_current() {
    assert_eq!(
        fs::read_to_string("docs/d3-e4.svg").unwrap().replace('\r', ""),
        amazon("classify d3 e4 --format svg").ok()
    );
}
