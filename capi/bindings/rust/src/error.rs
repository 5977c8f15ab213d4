use std::fmt;

use crate::ffi::{fill_quietly, owned_text};
use crate::{sys, Severity};

/// The reason why a call failed. A failed call changes nothing, with one exception: with the status `MST_ROWS_SKIPPED`,
/// a bulk call has done its work for every agent except those that were removed.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// The C API's status code, such as [`sys::MST_BAD_DEFINITION`].
    pub status: sys::mst_status,
    pub message: String,
    /// The places in files or in an expression that caused the error, if there are any.
    pub diagnostics: Vec<Diagnostic>,
    /// If the status is `MST_ROWS_SKIPPED`, these are the indices of the removed agents in the call's slices.
    pub skipped: Vec<usize>,
}

impl Error {
    /// Creates an error for your hook or callback to return.
    pub fn new(message: impl fmt::Display) -> Self {
        Self::with_status(sys::MST_FAILED, message.to_string())
    }

    pub(crate) fn with_status(status: sys::mst_status, message: String) -> Self {
        Self { status, message, diagnostics: Vec::new(), skipped: Vec::new() }
    }

    #[cold]
    fn latest(status: sys::mst_status) -> Self {
        let mut error = Self::with_status(status, unsafe { owned_text(sys::mst_last_error()) });
        let mut rows = Vec::new();
        unsafe {
            fill_quietly(&mut rows, |out, capacity, count| sys::mst_last_diagnostics(out, capacity, count));
            error.diagnostics = rows.iter().map(|row| Diagnostic::copy(row)).collect();
            if status == sys::MST_ROWS_SKIPPED {
                fill_quietly(&mut error.skipped, |out, capacity, count| sys::mst_last_skipped(out, capacity, count));
            }
        }
        error
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

/// `main` and `unwrap` print an error with `Debug`, so it shows the message as plain text, followed by the status.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let separator = if self.message.contains('\n') { '\n' } else { ' ' };
        write!(formatter, "{}{separator}(status {}", self.message.trim_end(), self.status)?;
        if !self.skipped.is_empty() {
            write!(formatter, ", skipped {:?}", self.skipped)?;
        }
        formatter.write_str(")")
    }
}

impl std::error::Error for Error {}

pub type Result<T> = std::result::Result<T, Error>;

/// Turns what a [`sys`] function has just returned into a `Result`.
#[inline]
pub fn check(status: sys::mst_status) -> Result<()> {
    match status {
        sys::MST_OK => Ok(()),
        _ => Err(Error::latest(status)),
    }
}

pub(crate) fn invalid(message: String) -> Error {
    Error::with_status(sys::MST_INVALID_ARGUMENT, message)
}

/// One finding about a definition or another input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    pub severity: Severity,
    pub file: String,
    /// The line, counted from 1. It is 0 if unknown.
    pub line: u32,
    /// The column in characters, counted from 1. It is 0 if unknown.
    pub column: u32,
    pub message: String,
    /// The whole diagnostic for a log: "file:line:column: severity: message", then the source line and a caret.
    pub text: String,
}

impl Diagnostic {
    /// The row's text must still be valid.
    pub(crate) unsafe fn copy(row: &sys::mst_diagnostic) -> Self {
        Self {
            severity: Severity::from_number(row.severity),
            file: owned_text(row.file),
            line: row.line,
            column: row.column,
            message: owned_text(row.message),
            text: owned_text(row.text),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}
