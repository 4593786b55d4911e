//! Finds the rows in a value of JSON.
//!
//! | Shape | Example | Is |
//! |---|---|---|
//! | An object whose keys make a header | `{"fen": A, "id": 7}` | A row |
//! | The same, with a list or an object under each key | `{"fen": {"0": A, "1": B}}` | A table, by columns |
//! | A string, or a list of plain values | `[A, "w"]` | A line of loose text |
//! | A list of names | `["fen", "side"]` | The header of the lists that follow |
//! | Anything else | `{"data": […]}` | Searched for those |

use super::node::{LONG_ROW, Node, Shape};
use crate::input::{
    header::Header,
    lines::LIMIT,
    record::{BadRow, Record, Run, Schema},
};
use anyhow::Result;
use std::{collections::HashMap, rc::Rc};

pub struct Rows<'a, 'b, S> {
    pub run: &'a mut Run<'b, S>,
    /// The header of the last object, as the next one is likely to have the same keys.
    last_header: Option<Rc<Header>>,
    /// The header that the last list of names gave.
    list_header: Option<Header>,
}

impl<'a, 'b, S: Schema> Rows<'a, 'b, S> {
    pub fn new(run: &'a mut Run<'b, S>) -> Self {
        Self { run, last_header: None, list_header: None }
    }

    /// Takes a value that stands at the top, and so is refused if it has no row.
    pub fn take(&mut self, node: &Node) -> Result<()> {
        let before = self.run.rows();
        self.search(node)?;
        if self.run.rows() > before {
            return Ok(());
        }
        match (&node.shape, node.texts()) {
            (Shape::Text(text), _) => self.run.take(node.line, Record::Text(text)),
            (Shape::List(_), Some(cells)) if self.header_of_list(&cells).is_some() => Ok(()),
            (Shape::List(_), Some(cells)) => self.take_list(node.line, &cells),
            _ => self.refuse_object(node.line),
        }
    }

    fn search(&mut self, node: &Node) -> Result<()> {
        match (&node.shape, node.texts()) {
            (Shape::Text(text), _) if self.is_row(text) => {
                self.run.take(node.line, Record::Text(text))
            }
            (Shape::Text(_), _) => Ok(()),
            (Shape::List(items), Some(cells)) => self.search_list(node.line, items, cells),
            (Shape::List(items), None) => items.iter().try_for_each(|item| self.search(item)),
            (Shape::Object(fields), _) => self.search_object(node.line, fields),
        }
    }

    fn search_list(&mut self, line: u64, items: &[Node], cells: Vec<&str>) -> Result<()> {
        if let Some(header) =
            self.list_header.as_ref().filter(|header| header.width() == cells.len())
            && self.run.schema.is_row(Record::Cells(header, &cells))
        {
            return self.run.take(line, Record::Cells(header, &cells));
        }
        // A cell that is no position may be a field of one, so the list is then read as a line.
        if cells.iter().all(|cell| cell.is_empty() || self.is_row(cell)) {
            items.iter().try_for_each(|item| self.search(item))
        } else if self.is_row(&cells.join(",")) {
            self.take_list(line, &cells)
        } else {
            self.list_header = self.header_of_list(&cells).or(self.list_header.take());
            Ok(())
        }
    }

    fn take_list(&mut self, line: u64, cells: &[&str]) -> Result<()> {
        match cells.join(",") {
            text if text.len() > LIMIT => self.run.refuse(line, LONG_ROW),
            text => self.run.take(line, Record::Text(&text))?,
        }
        Ok(())
    }

    fn header_of_list(&self, cells: &[&str]) -> Option<Header> {
        let header = Header::new(cells.iter().copied(), self.run.schema.roles());
        self.run.schema.is_header(&header).then_some(header)
    }

    fn search_object(&mut self, line: u64, fields: &[(String, Node)]) -> Result<()> {
        let header = self.header_of_object(fields);
        if !self.run.schema.is_header(&header) {
            return self.search_members(line, fields, &header);
        } else if header.repeats_a_name() {
            self.run.refuse(line, "this object has the same key twice: make each row an object");
            return Ok(());
        }
        let roles = 0..self.run.schema.roles().len();
        let used = Vec::from_iter(roles.filter_map(|role| header.column(role)));
        let first = &fields[used[0]].1;
        if first.text().is_some() {
            let cells = Vec::from_iter(fields.iter().map(|(_, value)| value.text().unwrap_or("")));
            self.run.take(line, Record::Cells(&header, &cells))
        } else if first.texts().is_some() && !self.is_row_object(first) {
            self.take_columns(fields, &header, &used)
        } else {
            self.search_members(line, fields, &header)
        }
    }

    fn header_of_object(&mut self, fields: &[(String, Node)]) -> Rc<Header> {
        let keys = fields.iter().map(|(key, _)| key.as_str());
        let last = self.last_header.take().filter(|last| keys.clone().eq(&last.titles));
        let header = last.unwrap_or_else(|| Header::new(keys, self.run.schema.roles()).into());
        self.last_header.insert(header).clone()
    }

    fn is_row_object(&mut self, node: &Node) -> bool {
        let Shape::Object(fields) = &node.shape else { return false };
        let header = self.header_of_object(fields);
        self.run.schema.is_header(&header)
    }

    /// A row's cells have the same key in each column, or the same place in a list. A plain value
    /// serves every row. `used` are the columns that have a role.
    fn take_columns(
        &mut self,
        fields: &[(String, Node)],
        header: &Header,
        used: &[usize],
    ) -> Result<()> {
        let plain = Vec::from_iter(fields.iter().map(|(_, value)| value.text().unwrap_or("")));
        let (mut rows, mut places) = (Vec::new(), HashMap::new());
        for &column in used {
            let mut repeats = HashMap::new();
            for (key, cell) in fields[column].1.members() {
                let repeat = *repeats.entry(key).and_modify(|count| *count += 1).or_insert(0_usize);
                let place = *places.entry((key, repeat)).or_insert_with(|| {
                    rows.push((cell.line, Vec::new()));
                    rows.len() - 1
                });
                rows[place].1.push((column, cell.text().unwrap_or("[]")));
            }
        }
        for (number, (line, own)) in (1..).zip(rows) {
            let mut cells = plain.clone();
            own.into_iter().for_each(|(column, cell)| cells[column] = cell);
            if let Err(BadRow(cause)) = self.run.offer(Record::Cells(header, &cells))? {
                self.run.refuse(line, format_args!("row {number}: {cause}"));
            }
        }
        Ok(())
    }

    /// Looks for rows inside an object that is not one itself. A position under an unknown key is refused if
    /// a value beside it could be one of its fields, such as a side to move.
    fn search_members(
        &mut self,
        line: u64,
        fields: &[(String, Node)],
        header: &Header,
    ) -> Result<()> {
        let holds_row = |node: &Node| node.text().is_some_and(|text| self.is_row(text));
        let is_column =
            |node: &Node| node.texts().is_some() && node.members().any(|(_, cell)| holds_row(cell));
        let values = fields.iter().map(|(_, value)| value);
        let is_unsure = values.clone().any(holds_row) && !values.clone().all(holds_row)
            || header.has_roles()
                && !self.run.schema.is_header(header)
                && fields.len() > 1
                && values.clone().any(is_column);
        if is_unsure {
            return self.refuse_object(line);
        }
        for (key, value) in fields {
            if self.is_row(key) {
                self.run.take(value.line, Record::Text(key))?;
            }
            self.search(value)?;
        }
        Ok(())
    }

    fn refuse_object(&mut self, line: u64) -> Result<()> {
        self.run.refuse(line, format_args!("this object lacks {}", self.run.schema.needs()));
        Ok(())
    }

    fn is_row(&self, text: &str) -> bool {
        self.run.schema.is_row(Record::Text(text))
    }
}
