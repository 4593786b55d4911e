//! Feeds a stream to the parser, through a window of bounded size.

use super::{
    MAX_GAME_BYTES, PgnError, Problem, Record,
    parser::{self, Parsed},
    tags::starts_plain_tag,
    text::line_breaks,
};
use crate::board::{Board, Variant};
use std::{
    boxed::Box,
    fmt,
    io::{self, ErrorKind, Read},
    iter::FusedIterator,
    vec::Vec,
};

/// The most bytes that are asked for in one read.
const CHUNK: usize = 64 << 10;

/// The starts of UTF-16, gzip, zstd, zip and bzip2.
const NOT_TEXT: [&[u8]; 6] =
    [b"\xFF\xFE", b"\xFE\xFF", b"\x1F\x8B", b"\x28\xB5\x2F\xFD", b"PK\x03\x04", b"BZh"];

/// An iterator over the games of a stream, in UTF-8 or Latin-1. It does its own buffering, and holds
/// only the game that it is reading.
pub struct Reader<R> {
    source: R,
    is_drained: bool,
    /// The text that is not yet parsed is `buffer[start..end]`.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// The line that `start` is on.
    line: u64,
    games: u64,
    /// Whether the rest of a game that was too long is still to be passed over.
    is_skipping: bool,
    /// For a game with no `Variant` tag and no `FEN` tag.
    usual: (Variant, Board),
}

impl<R: Read> Reader<R> {
    /// A reader that takes a game with no `Variant` tag to be chess.
    pub fn new(source: R) -> Self {
        Self {
            source,
            is_drained: false,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            line: 1,
            games: 0,
            is_skipping: false,
            usual: (Variant::CHESS, Board::default()),
        }
    }

    /// The same, where a game with no `Variant` tag has these rules and letters.
    #[must_use]
    pub fn with_variant(self, variant: &Variant) -> Self {
        Self { usual: (*variant, Board::start(variant)), ..self }
    }

    fn window(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    fn line_at(&self, at: usize) -> u64 {
        let window = self.window();
        self.line + line_breaks(&window[..window.len().min(at + 1)])
    }

    fn advance(&mut self, length: usize) {
        self.line = self.line_at(length);
        self.start += length;
    }

    /// Takes in more text. A long window is at least doubled, so that no game is parsed many times.
    fn refill(&mut self) -> io::Result<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        let wanted = if self.end < 4096 { self.end } else { MAX_GAME_BYTES.min(2 * self.end) };
        self.buffer.resize(self.buffer.len().max(wanted + CHUNK), 0);
        while self.end <= wanted && !self.is_drained {
            match self.source.read(&mut self.buffer[self.end..][..CHUNK]) {
                Ok(0) => self.is_drained = true,
                Ok(length) => self.end += length,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Passes over text up to the next tag. If there is none, it keeps what may be the start of one.
    fn skip(&mut self) {
        let window = self.window();
        let tag = (0..window.len()).find(|&at| starts_plain_tag(&window[at..]));
        let kept = if self.is_drained { 0 } else { 64 };
        let length = tag.unwrap_or(window.len().saturating_sub(kept));
        self.is_skipping = tag.is_none() && !self.is_drained;
        self.advance(length);
    }

    fn error(&mut self, at: usize, problem: Problem) -> PgnError {
        self.games += 1;
        PgnError { number: self.games, line: self.line_at(at), problem: Box::new(problem) }
    }

    fn give_up(&mut self, problem: Problem) -> PgnError {
        let error = self.error(self.window().len(), problem);
        (self.start, self.is_drained, self.is_skipping) = (self.end, true, false);
        error
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, PgnError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if self.games == 0 && NOT_TEXT.iter().any(|start| self.window().starts_with(start)) {
                self.end = self.start;
                return Some(Err(self.give_up(Problem::NotText)));
            }
            if self.is_skipping {
                self.skip();
            }
            if !self.is_skipping {
                let window = self.window();
                let (text, is_cut) =
                    (&window[..window.len().min(MAX_GAME_BYTES)], window.len() > MAX_GAME_BYTES);
                let Parsed { start, end, game } =
                    parser::parse(text, self.is_drained && !is_cut, is_cut, &self.usual);
                self.advance(start);
                match game {
                    Some(Ok(record)) => {
                        self.games += 1;
                        let record = Record { number: self.games, line: self.line, ..record };
                        self.advance(end - start);
                        return Some(Ok(record));
                    }
                    Some(Err((at, problem))) => {
                        let error = self.error(at - start, problem);
                        self.advance(end - start);
                        return Some(Err(error));
                    }
                    None if is_cut && start > 0 => continue,
                    None if is_cut => {
                        let error = self.error(0, Problem::TooLong);
                        self.advance(end);
                        self.is_skipping = true;
                        return Some(Err(error));
                    }
                    None if self.is_drained => return None,
                    None => {}
                }
            }
            if let Err(error) = self.refill() {
                return Some(Err(self.give_up(Problem::Io(error))));
            }
        }
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("line", &self.line).finish_non_exhaustive()
    }
}
