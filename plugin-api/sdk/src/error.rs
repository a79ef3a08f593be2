//! The one error type of the SDK.

use std::fmt;

/// A failure, as the sentence that the designer will read. `?` makes one from any other error.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(String);

/// The result of anything that can fail.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

impl Error {
    /// A failure with this message.
    pub fn new(message: impl fmt::Display) -> Self {
        Self(message.to_string())
    }

    /// The message.
    pub fn message(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

// `Error` is not itself a `std::error::Error`, which is what allows this.
impl<E: std::error::Error> From<E> for Error {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}
