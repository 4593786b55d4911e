//! Standard output for results, standard error for messages, and the exit status.

use amazon_chess::diagram::Diagram;
use anstream::{AutoStream, ColorChoice};
use anyhow::Result;
use std::{
    fmt::Display,
    io::{self, BufWriter, ErrorKind, Stdout, Write},
    process::ExitCode,
};

const CHECK_FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;

pub struct Console {
    out: BufWriter<AutoStream<Stdout>>,
    colored: bool,
    status: u8,
}

impl Console {
    pub fn new() -> Self {
        let colored = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        Self {
            out: BufWriter::with_capacity(1 << 16, AutoStream::always(io::stdout())),
            colored,
            status: 0,
        }
    }

    /// Prints a diagram, in colour where that is wanted, and then a blank line.
    pub fn draw(&mut self, diagram: &Diagram) -> io::Result<()> {
        let text = if self.colored { diagram.ansi() } else { diagram.to_string() };
        writeln!(self, "{text}\n")
    }

    /// Reports bad input. The run may go on, but will not end in success.
    pub fn refuse(&mut self, message: impl Display) {
        self.status = BAD_INPUT;
        note(message);
    }

    /// Records that a checked implementation failed.
    pub fn fail_check(&mut self) {
        self.status = self.status.max(CHECK_FAILED);
    }

    /// Writes out what was answered, whether or not the run went well. A closed pipe is no error.
    pub fn finish(mut self, result: Result<()>) -> ExitCode {
        let flushed = self.flush();
        if let Err(error) = result.and(flushed.map_err(Into::into)) {
            let pipe_broke = error
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe);
            if !pipe_broke {
                // The library's errors already say what their sources do.
                let causes = error.chain().skip(1).map(ToString::to_string);
                self.refuse(causes.fold(error.to_string(), |message, cause| {
                    if message.contains(&cause) { message } else { format!("{message}: {cause}") }
                }));
            }
        }
        self.status.into()
    }
}

fn explain(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write the output: {error}"))
}

impl Write for Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).map_err(explain)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.out.write_all(bytes).map_err(explain)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush().map_err(explain)
    }
}

/// Prints a message on standard error. If that fails, there is nowhere left to say so.
pub fn note(message: impl Display) {
    let _ = io::stderr().write_all(format!("amazon: {message}\n").as_bytes());
}
