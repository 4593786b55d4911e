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
    /// Whether the window is still at the start of the stream.
    is_at_start: bool,
    /// Whether the rest of a game that was too long is still to be passed over.
    is_skipping: bool,
    /// For a game with no `Variant` tag and no `FEN` tag.
    usual: (Variant, Board),
}

impl<R: Read> Reader<R> {
    /// A reader that takes a game with no `Variant` tag to be chess, as [`Variant::UNNAMED`] does.
    pub fn new(source: R) -> Self {
        Self {
            source,
            is_drained: false,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            line: 1,
            games: 0,
            is_at_start: true,
            is_skipping: false,
            usual: (Variant::UNNAMED, Board::default()),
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
        self.is_at_start &= length == 0;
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

    /// The game at the start of the window, unless there is none or it may go on beyond that.
    fn parse(&mut self) -> Option<Result<Record, PgnError>> {
        // Blank lines are let go. The last byte stays, as it tells whether the next one starts a line.
        let blank = self.window().len() - self.window().trim_ascii_start().len();
        self.advance(blank.saturating_sub(1));

        let is_cut = self.window().len() > MAX_GAME_BYTES;
        let text = &self.window()[..self.window().len().min(MAX_GAME_BYTES)];
        let Parsed { start, end, game, has_moves } =
            parser::parse(text, self.is_drained && !is_cut, is_cut, &self.usual);
        self.is_skipping = game.is_none() && is_cut;
        let game = match game.or(is_cut.then_some(Err((start, Problem::TooLong))))? {
            Ok(record) => {
                self.games += 1;
                Ok(Record { number: self.games, line: self.line_at(start), ..record })
            }
            Err((at, problem)) => Err(PgnError { has_moves, ..self.error(at, problem) }),
        };
        self.advance(end);
        Some(game)
    }

    fn error(&mut self, at: usize, problem: Problem) -> PgnError {
        self.games += 1;
        PgnError {
            number: self.games,
            line: self.line_at(at),
            problem: Box::new(problem),
            has_moves: true,
        }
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
            if self.is_at_start && NOT_TEXT.iter().any(|start| self.window().starts_with(start)) {
                self.end = self.start;
                return Some(Err(self.give_up(Problem::NotText)));
            }
            if self.is_skipping {
                self.skip();
            }
            if !self.is_skipping {
                match self.parse() {
                    None if !self.is_drained => {}
                    game => return game,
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
