//! Games with their tags, as the packages hold them.

use crate::{Result, Rules, State};
use amazon_chess::{
    Board, Move, Variant,
    pgn::{PgnError, Reader, Record},
};
use std::io::Read;

/// Each tag's name and value.
pub type Tags = Vec<(String, String)>;

/// A game's first position and its moves. It keeps no board between them, as a script may hold a whole
/// file of games.
pub struct MainLine {
    pub start: State,
    pub moves: Vec<Move>,
}

impl MainLine {
    /// The game that was played on a board, and the tags that follow from it.
    pub fn of(state: &State) -> Result<(Self, Tags)> {
        let record = Record::with_letters(state.game()?.clone(), &state.variant);
        Ok(Self::read(&record, state.variant, state.rules.clone()))
    }

    fn read(record: &Record, variant: Variant, rules: Rules) -> (Self, Tags) {
        let start = State::new((*record.game().start()).into(), variant, rules);
        let mut tags =
            Vec::from_iter(record.tags().map(|(name, value)| (name.into(), value.into())));
        match tags.iter_mut().find(|(name, _): &&mut (String, String)| name == "Result") {
            Some((_, value)) => *value = record.result().into(),
            None => tags.push(("Result".into(), record.result().into())),
        }
        (Self { start, moves: record.game().moves().collect() }, tags)
    }

    /// The last position, with all the moves pushed.
    pub fn end(&self) -> Result<State> {
        let mut state = self.start.clone();
        self.moves.iter().try_for_each(|&mv| state.push(mv).map(drop))?;
        Ok(state)
    }

    /// The game as PGN. The tags that give its rules and its start follow from the game itself.
    pub fn pgn(&self, tags: &Tags) -> Result<String> {
        let mut record = Record::with_letters(self.end()?.game()?.clone(), &self.start.variant);
        for (name, value) in tags.iter().filter(|(name, _)| !Record::follows_from_game(name)) {
            record.set_tag(name, value)?;
        }
        Ok(record.to_string())
    }
}

/// The games of a stream. `rules` are those of a game that has no `Variant` tag.
pub fn read_games<R: Read>(
    source: R,
    rules: Rules,
) -> Result<impl Iterator<Item = std::result::Result<(MainLine, Tags), PgnError>> + use<R>> {
    let usual = rules.variant()?;
    Ok(Reader::new(source).with_variant(&usual).map(move |record| {
        let record = record?;
        let variant = *record.variant();
        let is_usual = variant == usual && Board::new(**record.game().start(), &usual).is_ok();
        let rules = if is_usual { rules.clone() } else { named(&variant) };
        Ok(MainLine::read(&record, variant, rules))
    }))
}

/// The rules of a variant that a tag has named.
fn named(variant: &Variant) -> Rules {
    let plain = variant.with_chess960(false);
    let name = ["chess", "amazon", "almost"].into_iter().find(|name| name.parse() == Ok(plain));
    Rules { variant: name.map(Into::into), chess960: plain != *variant, ..Rules::default() }
}
