use std::io::{Seek, Write};
use std::process::Command;

pub const AMAZON: &str = env!("CARGO_BIN_EXE_amazon");

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(AMAZON);
    command.args(arguments).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    // No test reads the tables of whoever runs it.
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
}

pub fn finish(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Runs the command with these words as its arguments.
pub fn amazon(words: &str) -> Run {
    amazon_reading(words, "")
}

pub fn amazon_reading(words: &str, input: impl AsRef<[u8]>) -> Run {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_ref()).and_then(|()| file.rewind()).unwrap();
    finish(command(&Vec::from_iter(words.split_whitespace())).stdin(file))
}

impl Run {
    /// The output of a run that must have gone well.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!((self.status, self.err.as_str()), (0, ""), "{self:?}");
        self.out
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    #[track_caller]
    pub fn refused(&self, cause: &str) {
        assert!(self.status == 2 && self.err.contains(cause), "wanted {cause:?}: {self:?}");
    }
}
