//! Checks a function in a Python or JavaScript file, through a driver that speaks the line
//! protocol.

use super::{program::Program, verdict::Verdict};
use crate::console::note;
use amazon_chess::conformance::Suite;
use anyhow::{Context, Result, bail, ensure};
use std::{ffi::OsString, fs::File, io, path::Path, time::Duration};

/// Starts each of a driver's lines, so that nothing the script prints can pass for one.
const TAG: &str = "@amazon-verify@ ";

struct Language {
    name: &'static str,
    interpreter: &'static str,
    /// The arguments that run the driver, which then takes the tag, the file, the suite and the
    /// names.
    arguments: &'static [&'static str],
}

const PYTHON: Language = Language {
    name: "Python",
    interpreter: if cfg!(windows) { "python" } else { "python3" },
    arguments: &["-B", "-c", include_str!("adapter.py")],
};
const JAVASCRIPT: Language = Language {
    name: "JavaScript",
    interpreter: "node",
    arguments: &["-e", include_str!("adapter.js"), "--"],
};

fn usual_names(suite: Suite) -> &'static [&'static str] {
    match suite {
        Suite::Attacks => &["amazonAttacks", "amazon_attacks", "solution"],
        Suite::Color => &["squareIsWhite", "square_is_white", "solution"],
        Suite::SameColor => &[
            "checkTwoChessboards",
            "check_two_chessboards",
            "sameColor",
            "same_color",
            "chessBoardCellColor",
            "solution",
        ],
        _ => &["amazonCheckmate", "amazon_checkmate", "solution"],
    }
}

/// With no suite given, it is the first whose usual names the script has.
pub fn verify(
    path: &Path,
    suite: Option<Suite>,
    function: Option<&str>,
    timeout: Duration,
) -> Result<Verdict> {
    let language = match path
        .extension()
        .map(|extension| extension.to_ascii_lowercase())
        .unwrap_or_default()
        .to_str()
    {
        Some("py") => PYTHON,
        Some("js" | "mjs" | "cjs") => JAVASCRIPT,
        _ => bail!(
            "{} is not a .py or .js file: \
             check a program with `-- COMMAND`, and its saved output with --answers",
            path.display()
        ),
    };
    let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
    ensure!(file.metadata()?.is_file(), "{} is not a file", path.display());

    let named_for =
        |name: &str| Suite::ALL.iter().copied().find(|&suite| usual_names(suite).contains(&name));
    let suite = suite.or(function.map(|name| named_for(name).unwrap_or(Suite::Checkmate)));
    let suites = if suite.is_some() { suite.as_slice() } else { Suite::ALL };
    let names = |suite| if function.is_some() { function.as_slice() } else { usual_names(suite) };

    for &suite in suites {
        let mut command: Vec<OsString> = [language.interpreter]
            .iter()
            .chain(language.arguments)
            .chain(&[TAG])
            .map(Into::into)
            .collect();
        command.push(std::path::absolute(path)?.into());
        command.extend([suite.name()].iter().chain(names(suite)).map(Into::into));

        let (mut found, mut warning) = (true, None);
        let verdict = Program { command, reply_tag: TAG }.verify(suite, timeout, |line| {
            found &= line != "not found";
            line.strip_prefix("warning: ").map(|text| warning = Some(text.to_owned())).is_some()
        });
        match verdict {
            Err(error)
                if error
                    .downcast_ref::<io::Error>()
                    .is_some_and(|error| error.kind() == io::ErrorKind::NotFound) =>
            {
                bail!(
                    "cannot find {}, which runs {} files: install it, or add it to PATH",
                    language.interpreter,
                    language.name
                )
            }
            Ok(_) if !found => {}
            verdict => {
                warning.iter().for_each(|text| {
                    note(format_args!("warning: the file stopped part way through loading: {text}"))
                });
                return verdict;
            }
        }
    }
    bail!(
        "{} has no function or method named {}: name yours with --function",
        path.display(),
        names(suites[0]).join(" or ")
    )
}
