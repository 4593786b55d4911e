//! The one error type.

use std::{any::Any, fmt::Display};

pub type Result<T> = std::result::Result<T, Error>;

/// Any of the crate's errors, or a message. A `Box<dyn Error>` would also put the `Debug` code of each
/// into the WebAssembly.
pub struct Error(Box<dyn Cause>);

trait Cause: Any + Display + Send + Sync {}

impl<T: Any + Display + Send + Sync> Cause for T {}

impl<T: Any + Display + Send + Sync> From<T> for Error {
    fn from(cause: T) -> Self {
        Self(Box::new(cause))
    }
}

impl Error {
    pub fn message(&self) -> String {
        self.0.to_string()
    }

    /// The cause, if it has this type.
    pub fn cause<T: Any>(&self) -> Option<&T> {
        (&*self.0 as &dyn Any).downcast_ref()
    }
}
