//! Reads one game from the start of a text.
//!
//! After a game's first problem the parser plays no more moves, but still reads to its end, so that the
//! next game is found just as it would have been.

use super::{
    MAX_PLIES, MAX_TAGS, Problem, Record,
    tags::{Pair, Tags},
    text::{decode, find},
    tokens::{Token, Tokens},
    variants,
};
use crate::{
    board::{Board, Variant},
    game::Game,
    text::Fen,
};

/// A problem, and its place in the text.
type Flaw = (usize, Problem);

pub(super) struct Parsed {
    pub(super) start: usize,
    pub(super) end: usize,
    /// `None` if there is no game, or if it may go on beyond the text.
    pub(super) game: Option<Result<Record, Flaw>>,
    pub(super) has_moves: bool,
}

/// `is_last` tells whether the file ends with the text, and `is_full` whether the text is as long as a
/// game may be. `usual` is for a game with no `Variant` tag.
pub(super) fn parse(text: &[u8], is_last: bool, is_full: bool, usual: &(Variant, Board)) -> Parsed {
    let mut tokens = Tokens::new(text, is_last, is_full);
    let mut token = tokens.next();
    while matches!(token, Token::FirstMove) {
        token = tokens.next();
    }
    if matches!(token, Token::End) {
        return Parsed { start: 0, end: text.len(), game: None, has_moves: true };
    }
    let start = tokens.start;
    let mut parser = Parser { tokens, flaw: None, rule_places: [start; 2] };
    let (tags, token) = parser.tags(token);
    let (mut variant, board) = parser.rules(&tags, usual).unwrap_or_else(|flaw| {
        parser.flaw.get_or_insert(flaw);
        *usual
    });
    // The first position has passed, so the rules are settled.
    (variant.is_named, variant.is_for_problems) = (true, false);
    let has_moves = !matches!(token, Token::Result(_) | Token::Tag(_) | Token::End);
    let game = Game::with_room(board, if has_moves { 128 } else { 0 });
    let mut record = Record { tags, game, variant, ending: None, number: 0, line: 0 };
    // How a word or a tag is read may depend on the rest of its line, but not on a great length of it.
    let is_settled = |&end: &usize| {
        let rest = &text[end..];
        is_last || rest.len() > 4096 || find(rest, [b'\n', b'\r']) < rest.len()
    };
    match parser.moves(token, &mut record).filter(is_settled).or(is_last.then_some(text.len())) {
        Some(end) => {
            Parsed { start, end, game: Some(parser.flaw.map_or(Ok(record), Err)), has_moves }
        }
        None => Parsed { start, end: text.len(), game: None, has_moves: true },
    }
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    flaw: Option<Flaw>,
    /// Where the `Variant` tag is, and where the `FEN` tag is.
    rule_places: [usize; 2],
}

impl<'a> Parser<'a> {
    /// Notes a problem at the last token, unless there was an earlier one.
    #[cold]
    fn refuse(&mut self, problem: Problem) {
        self.flaw.get_or_insert((self.tokens.start, problem));
    }

    /// The game's tags, and the token that follows them.
    fn tags(&mut self, mut token: Token<'a>) -> (Tags, Token<'a>) {
        let mut tags = Tags::with_room();
        loop {
            match &token {
                Token::Tag(pair) if self.starts_next_game(pair, &tags) => return (tags, token),
                Token::Tag(_) if tags.iter().len() == MAX_TAGS => self.refuse(Problem::TooManyTags),
                Token::Tag(pair) => {
                    for (name, place) in ["Variant", "FEN"].iter().zip(&mut self.rule_places) {
                        if pair.name.eq_ignore_ascii_case(name) {
                            *place = self.tokens.start;
                        }
                    }
                    pair.add_to(&mut tags);
                }
                Token::BadTag(line) => self.refuse(Problem::BadTag((&*decode(line)).into())),
                _ => return (tags, token),
            }
            token = self.tokens.next();
        }
    }

    /// A game may have no moves and no result, and may repeat a tag. A repeated tag starts the next game
    /// if it was the first, if it is the FEN, or if a blank line comes before it.
    #[inline]
    fn starts_next_game(&self, pair: &Pair<'_>, tags: &Tags) -> bool {
        tags.iter().next().is_some_and(|(first, _)| {
            first == pair.name
                || (pair.name.eq_ignore_ascii_case("FEN") || self.tokens.follows_blank_line())
                    && tags.get(pair.name).is_some()
        })
    }

    /// The variant and the first position that the tags give.
    fn rules(&self, tags: &Tags, usual: &(Variant, Board)) -> Result<(Variant, Board), Flaw> {
        let [variant_place, fen_place] = self.rule_places;
        let (variant, start) = match tags.get("Variant") {
            Some(name) => variants::parse(name, &usual.0)
                .map(|variant| (variant, Board::start(&variant)))
                .ok_or_else(|| (variant_place, Problem::UnknownVariant(name.into())))?,
            None => *usual,
        };
        let Some(fen) = tags.get("FEN").filter(|fen| !fen.trim().is_empty()) else {
            return Ok((variant, start));
        };
        if let Some(text) =
            tags.get("Stipulation").filter(|text| variant.check_stipulation(text).is_err())
        {
            return Err((fen_place, Problem::NotDirectMate(text.into())));
        }
        let board = Fen::read(fen, &variant).and_then(|fen| Ok(Board::new(fen.setup, &variant)?));
        Ok((variant, board.map_err(|error| (fen_place, Problem::BadFen(fen.into(), error)))?))
    }

    /// Plays the main line. It gives the place where the game ends, unless the text does first.
    fn moves(&mut self, mut token: Token<'a>, record: &mut Record) -> Option<usize> {
        let (mut depth, mut opened, mut has_words) = (0_usize, 0, false);
        let end = loop {
            match token {
                Token::Word(_) | Token::OddWord(_) if depth > 0 || self.flaw.is_some() => {
                    has_words = true
                }
                Token::Word(word) => self.play(&decode(word), record),
                Token::OddWord(word) if word == "0-0" && self.is_forfeit(record) => {
                    break Some(self.tokens.end);
                }
                Token::OddWord(word) => self.play(&word, record),
                Token::Open => {
                    opened = if depth == 0 { self.tokens.start } else { opened };
                    depth += 1;
                }
                Token::Close => depth = depth.saturating_sub(1),
                Token::Result(result) if depth == 0 => {
                    record.ending = Some(result);
                    break Some(self.tokens.end);
                }
                Token::FirstMove if depth == 0 && (has_words || record.game.moves().len() > 0) => {
                    break Some(self.tokens.start);
                }
                Token::Result(_) | Token::FirstMove => {}
                Token::OpenComment => {
                    self.refuse(Problem::OpenComment);
                    break Some(self.tokens.end);
                }
                Token::BadTag(line) => self.refuse(Problem::BadTag((&*decode(line)).into())),
                // After moves, it starts a game of its own.
                Token::CutTag(_) if has_words || record.game.moves().len() > 0 => {
                    break Some(self.tokens.start);
                }
                Token::CutTag(text) => {
                    self.flaw = Some((self.tokens.start, Problem::CutTag((&*decode(text)).into())));
                    break Some(self.tokens.end);
                }
                Token::Tag(_) => break Some(self.tokens.start),
                Token::End => break None,
            }
            if depth == 0 && self.flaw.is_none() {
                self.play_plain_moves(record);
            }
            token = self.tokens.next();
        };
        if depth > 0 {
            self.flaw.get_or_insert((opened, Problem::OpenVariation));
        }
        end
    }

    /// Plays moves for as long as they are plain SAN. A file spends most of its time in this loop.
    #[inline(never)]
    fn play_plain_moves(&mut self, Record { game, variant, .. }: &mut Record) {
        while game.moves().len() < MAX_PLIES
            && let Some((word, end)) = self.tokens.peek_move()
            && let Some(mv) = variant.parse_plain_san(game.board(), word)
        {
            game.play_legal(mv);
            self.tokens.end = end;
        }
    }

    /// Whether the `0-0` that was just read is the result of a double forfeit, and not castling. Where
    /// more text is to come, the game is read again with that.
    fn is_forfeit(&self, record: &Record) -> bool {
        record.tag("Result") == Some("0-0")
            && !self.tokens.follows_number()
            && match self.tokens.peek() {
                Token::Tag(_) | Token::CutTag(_) | Token::FirstMove => true,
                Token::End => self.tokens.is_last,
                _ => false,
            }
    }

    /// Whether a word is an annotator's mark on the last move, such as `N` for a novelty. An `N` that
    /// would make a move with the next word could be either, so it is no mark.
    fn is_mark(&self, word: &str, game: &Game, variant: &Variant) -> bool {
        let joined = || [word, &decode(self.tokens.next_word())].concat();
        matches!(word, "N" | "TN" | "D" | "ep")
            && game.moves().len() > 0
            && game.parse_san(&joined(), variant).is_err()
    }

    /// Plays a word, or notes what is wrong with it.
    fn play(&mut self, word: &str, Record { game, variant, .. }: &mut Record) {
        let ply = game.moves().len() + 1;
        if ply > MAX_PLIES {
            self.refuse(Problem::TooManyPlies);
        } else if let Err(error) = game.parse_san(word, variant).and_then(|mv| game.play(mv))
            && !self.is_mark(word, game, variant)
        {
            self.refuse(Problem::BadMove(ply, error));
        }
    }
}
