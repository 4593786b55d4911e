//! A value of JSON in memory, within a limit.

use crate::input::lines::LIMIT;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use std::{cell::Cell, fmt};

/// The most memory that one value may take.
pub const MOST_HELD: usize = 256 << 20;

pub const LONG_ROW: &str = "a row of JSON is longer than 64 KiB";
const LARGE_VALUE: &str = "this value of JSON takes over 256 MiB of memory: save it as an array of rows, \
    as pandas does with orient=\"records\"";

/// Unlike `serde_json::Value`, it knows its line, and keeps both values of a key that is repeated.
pub(super) struct Node {
    pub line: u64,
    pub shape: Shape,
}

pub(super) enum Shape {
    /// A string, or any other plain value as text. Null is empty.
    Text(String),
    List(Vec<Node>),
    Object(Vec<(String, Node)>),
}

impl Node {
    pub fn text(&self) -> Option<&str> {
        if let Shape::Text(text) = &self.shape { Some(text) } else { None }
    }

    /// The values directly inside it, each with its key. Those of a list have an empty key.
    pub fn members(&self) -> impl Iterator<Item = (&str, &Node)> {
        let (list, object): (&[_], &[_]) = match &self.shape {
            Shape::Text(_) => (&[], &[]),
            Shape::List(items) => (items, &[]),
            Shape::Object(fields) => (&[], fields),
        };
        list.iter().map(|item| ("", item)).chain(object.iter().map(|(key, value)| (&**key, value)))
    }

    /// Its members, if it is a list or an object of plain values.
    pub fn texts(&self) -> Option<Vec<&str>> {
        let texts = self.members().map(|(_, member)| member.text());
        texts.collect::<Option<_>>().filter(|_| self.text().is_none())
    }
}

/// Counts the lines and the memory while a [`Node`] is read, and refuses one that is too large.
pub(super) struct Meter {
    pub line: Cell<u64>,
    /// About the memory that the present value takes.
    held: Cell<usize>,
    /// The bytes since the last value or key.
    unbroken: Cell<usize>,
}

impl Meter {
    pub fn at(line: u64) -> Self {
        Self { line: line.into(), held: 0.into(), unbroken: 0.into() }
    }

    /// Starts a new value.
    pub fn release(&self) {
        self.held.set(0);
        self.unbroken.set(0);
    }

    pub fn read(&self, bytes: usize) -> Result<(), &'static str> {
        self.unbroken.update(|before| before + bytes);
        if self.unbroken.get() > LIMIT { Err(LONG_ROW) } else { self.charge(bytes) }
    }

    pub fn charge(&self, bytes: usize) -> Result<(), &'static str> {
        self.held.update(|before| before + bytes);
        if self.held.get() > MOST_HELD { Err(LARGE_VALUE) } else { Ok(()) }
    }

    /// Counts a value that starts or ends here, and gives its line.
    fn count<E: Error>(&self) -> Result<u64, E> {
        self.unbroken.set(0);
        self.charge(2 * size_of::<Node>()).map(|()| self.line.get()).map_err(E::custom)
    }

    fn plain<E: Error>(&self, value: impl ToString) -> Result<Node, E> {
        Ok(Node { line: self.count()?, shape: Shape::Text(value.to_string()) })
    }
}

impl<'de> DeserializeSeed<'de> for &Meter {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<Node, D::Error> {
        reader.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &Meter {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E: Error>(self) -> Result<Node, E> {
        self.plain("")
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<Node, E> {
        self.plain(value)
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Node, E> {
        self.plain(value)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Node, E> {
        self.plain(value)
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Node, E> {
        self.plain(serde_json::Value::from(value))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Node, E> {
        if text.len() > LIMIT { Err(E::custom(LONG_ROW)) } else { self.plain(text) }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut elements: A) -> Result<Node, A::Error> {
        let (line, mut items) = (self.count()?, Vec::new());
        while let Some(item) = elements.next_element_seed(self)? {
            items.push(item);
        }
        Ok(Node { line, shape: Shape::List(items) })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Node, A::Error> {
        let (line, mut fields) = (self.count()?, Vec::new());
        while let Some(key) = entries.next_key()? {
            fields.push((key, entries.next_value_seed(self)?));
        }
        Ok(Node { line, shape: Shape::Object(fields) })
    }
}
