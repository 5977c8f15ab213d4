use std::fmt;

use crate::ffi::{fill_quietly, owned_text};
use crate::{sys, Severity};

/// A call failed, and changed nothing; or, with `MST_ROWS_SKIPPED`, did its work but for removed agents.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// Such as [`sys::MST_BAD_DEFINITION`].
    pub status: sys::mst_status,
    pub message: String,
    /// The places in files or in an expression that are behind it, if any.
    pub diagnostics: Vec<Diagnostic>,
    /// With `MST_ROWS_SKIPPED`: the rows of the removed agents, counted from 0.
    pub skipped: Vec<usize>,
}

impl Error {
    /// A failure of the game's own, for a hook or a callback to return.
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
    /// From 1; 0 if unknown.
    pub line: u32,
    /// In characters, from 1; 0 if unknown.
    pub column: u32,
    pub message: String,
    /// All of it for a log: "file:line:column: severity: message", the source line and a caret.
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
