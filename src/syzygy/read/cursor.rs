//! Takes numbers from the start of a file, one after another.

use crate::syzygy::error::Fault;

pub(super) struct Cursor<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) at: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn take(&mut self, count: usize) -> Result<&'a [u8], Fault> {
        self.at += count;
        self.bytes.get(self.at - count..self.at).ok_or(Fault::CUT_SHORT)
    }

    /// A number of up to four bytes, with the lowest first.
    pub(super) fn number(&mut self, bytes: usize) -> Result<u32, Fault> {
        Ok(self.take(bytes)?.iter().rfold(0, |number, &byte| number << 8 | u32::from(byte)))
    }

    pub(super) fn byte(&mut self) -> Result<u8, Fault> {
        self.number(1).map(|byte| byte as u8)
    }

    /// Goes on to an even offset.
    pub(super) fn align(&mut self) {
        self.at += self.at % 2;
    }
}
