//! Strings from C and to it, and the message of the last refusal.

use super::{
    arguments::{Checked, write_all},
    types::{AmazonResult, AmazonResult::*},
};
use core::{
    cell::RefCell,
    ffi::{CStr, c_char},
    fmt::Display,
};
use std::{borrow::Cow, ffi::CString, string::ToString};

std::thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// The cause of this thread's last refused FEN, position, move or table, in more detail than its result's
/// message. The string lasts until the next refusal on the thread.
#[unsafe(no_mangle)]
pub extern "C" fn amazon_last_error() -> *const c_char {
    LAST_ERROR.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

pub(super) trait Explained<T> {
    /// Turns an error into its code, and keeps its message for [`amazon_last_error`].
    fn explained(self) -> Checked<T>;
}

impl<T, E: Display + Into<AmazonResult>> Explained<T> for Result<T, E> {
    fn explained(self) -> Checked<T> {
        self.map_err(|error| {
            let message = CString::new(error.to_string()).unwrap_or_default();
            // This fails only in a thread that is ending, which can no longer ask.
            let _ = LAST_ERROR.try_with(|last| last.replace(message));
            error.into()
        })
    }
}

/// # Safety
/// `text` is null, or ends in a zero.
pub(super) unsafe fn to_str<'a>(text: *const c_char) -> Checked<Cow<'a, str>> {
    if text.is_null() {
        return Err(AmazonErrorNullPointer);
    }
    // SAFETY: the caller's promise.
    Ok(unsafe { CStr::from_ptr(text) }.to_string_lossy())
}

/// # Safety
/// `out` is null, or has room for `size` bytes.
pub(super) unsafe fn write_text(text: impl Display, out: *mut c_char, size: usize) -> Checked<()> {
    let text = text.to_string() + "\0";
    // SAFETY: the caller's promise.
    unsafe { write_all(text.as_bytes(), out.cast(), size).map(drop) }
}
