//! Runs a process that may crash, hang or flood, and collects its lines.

use crate::input::{Line, Lines, decode};
use amazon_chess::conformance::printable;
use std::{
    ffi::OsString,
    fmt,
    io::{self, Read, Write},
    mem,
    process::{Child, Command, ExitStatus, Stdio},
    sync::{
        Once,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError, SyncSender},
    },
    thread,
    time::{Duration, Instant},
};

/// The most bytes that are read from each of a process's two outputs.
pub const OUTPUT_CAP: u64 = 64 << 20;
const STDERR_LINES: usize = 15;
const POLL: Duration = Duration::from_millis(1);
/// How long to wait for silent pipes that something the process left behind still holds open.
const GRACE: Duration = Duration::from_millis(500);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// How a run went wrong.
#[derive(Clone, Copy)]
pub enum Fault {
    Crash(ExitStatus),
    Timeout(Duration),
    OutputCap,
    Interrupted,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Crash(status) => write!(f, "The program crashed ({status})."),
            Self::Timeout(time) => write!(
                f,
                "The program timed out after {} s, and was ended. --timeout allows more.",
                time.as_secs_f64()
            ),
            Self::OutputCap => write!(
                f,
                "The program passed the output cap of {} MiB, and was ended.",
                OUTPUT_CAP >> 20
            ),
            Self::Interrupted => f.write_str("The run was interrupted, and the program was ended."),
        }
    }
}

pub struct Ending {
    pub fault: Option<Fault>,
    /// The last lines of standard error.
    pub stderr: String,
}

#[derive(Clone, Copy)]
enum Stream {
    Out,
    Err,
}

enum Event {
    /// Whole lines, each with its line feed.
    Lines(Stream, String),
    /// The text after the last line break.
    Unended(Stream, String),
    Capped,
}

/// A process with a group of its own, all of which ends when this is dropped.
struct Group(Child);

impl Group {
    fn spawn(command: &[OsString]) -> io::Result<Self> {
        let (program, arguments) = command.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command.spawn().map(Self)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // Each of these fails only if what it would end has already gone.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::KILL,
        );
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Runs a command on `input`, and gives each line of its standard output to `take`.
///
/// Each pipe has a thread, so nothing deadlocks whatever the process reads or writes, or when.
pub fn run(
    command: &[OsString],
    input: String,
    timeout: Duration,
    mut take: impl FnMut(&str),
) -> io::Result<Ending> {
    static WATCH_SIGNALS: Once = Once::new();
    let mut watching = Ok(());
    WATCH_SIGNALS.call_once(|| watching = ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed)));
    watching.map_err(io::Error::other)?;

    let began = Instant::now();
    let mut group = Group::spawn(command)?;
    let (sender, events) = mpsc::sync_channel(16);
    if let (Some(mut stdin), Some(stdout), Some(stderr)) =
        (group.0.stdin.take(), group.0.stdout.take(), group.0.stderr.take())
    {
        // A program need not read its queries, so a write that fails is no error.
        thread::spawn(move || stdin.write_all(input.as_bytes()));
        relay(stdout, Stream::Out, sender.clone());
        relay(stderr, Stream::Err, sender.clone());
    }
    drop(sender);

    let (mut stderr, mut unended, mut fault) = (Vec::new(), None, None);
    let (mut running, mut last_heard) = (Some(group), Instant::now());
    loop {
        let event = events.recv_timeout(POLL);
        let closed = matches!(event, Err(RecvTimeoutError::Disconnected));
        if event.is_ok() {
            last_heard = Instant::now();
        }
        match event {
            Ok(Event::Lines(Stream::Out, text)) => text.lines().for_each(&mut take),
            Ok(Event::Unended(Stream::Out, text)) => unended = Some(text),
            Ok(Event::Lines(Stream::Err, text) | Event::Unended(Stream::Err, text)) => {
                keep_tail(&mut stderr, &text)
            }
            // The cap closes the pipe, so a crash that was seen first is only its effect.
            Ok(Event::Capped) => fault = Some(Fault::OutputCap),
            Err(_) => {}
        }

        let quiet = closed || last_heard.elapsed() > GRACE;
        let Some(group) = &mut running else {
            // The group has ended, and what it left in the pipes is being read.
            if quiet || began.elapsed().saturating_sub(timeout) > GRACE {
                break;
            }
            continue;
        };
        let status = group.0.try_wait()?;
        fault = fault
            .or(INTERRUPTED.load(Relaxed).then_some(Fault::Interrupted))
            .or(status.filter(|status| !status.success()).map(Fault::Crash))
            .or((began.elapsed() > timeout).then_some(Fault::Timeout(timeout)));
        if fault.is_some() || status.is_some() && quiet {
            (running, last_heard) = (None, Instant::now());
        } else if closed {
            thread::sleep(POLL);
        }
    }
    // After a fault, a last line with no line break was probably cut short.
    unended.filter(|_| fault.is_none()).iter().for_each(|line| take(line));
    Ok(Ending { fault, stderr: stderr.join("\n") })
}

fn relay(pipe: impl Read + Send + 'static, stream: Stream, events: SyncSender<Event>) {
    thread::spawn(move || {
        let mut pipe = pipe.take(OUTPUT_CAP + 1);
        let (mut lines, mut text) = (Lines::new(decode(&mut pipe)), String::new());
        while let Ok(Some(line)) = lines.next() {
            match line {
                Line::Whole(line) => text.extend([&line, "\n"]),
                Line::TooLong => text += "(a line over 64 KiB)\n",
                Line::Unended(line) => {
                    events.send(Event::Lines(stream, mem::take(&mut text)))?;
                    events.send(Event::Unended(stream, line.into()))?;
                }
            }
            if !lines.has_line_ready() {
                events.send(Event::Lines(stream, mem::take(&mut text)))?;
            }
        }
        events.send(Event::Lines(stream, text))?;
        drop(lines);
        if pipe.limit() == 0 { events.send(Event::Capped) } else { Ok(()) }
    });
}

/// Keeps the last few lines, short and free of control characters.
fn keep_tail(tail: &mut Vec<String>, text: &str) {
    let last: Vec<_> = text.lines().rev().take(STDERR_LINES).map(printable).collect();
    tail.extend(last.into_iter().rev());
    tail.drain(..tail.len().saturating_sub(STDERR_LINES));
}
