use std::{fmt, ptr};

use crate::call::Call;
use crate::ffi::{c_files, c_texts, count_of, defaults, list, owned_text};
use crate::{sys, Diagnostic, Library, Result};

/// The options of [`Library::lint`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Lint<'a> {
    strict: bool,
    context: &'a [(&'a str, &'a [u8])],
    allow: &'a [&'a str],
    ignore: &'a [&'a str],
}

impl<'a> Lint<'a> {
    /// Also reports handlers that the author may have forgotten.
    pub fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// Supplies vocabularies, and other files that the checked files may refer to. Problems in these files are not
    /// reported.
    pub fn context(self, context: &'a [(&'a str, &'a [u8])]) -> Self {
        Self { context, ..self }
    }

    /// Names the messages that the host may send, and the states that the host may enter or define.
    pub fn allow(self, allow: &'a [&'a str]) -> Self {
        Self { allow, ..self }
    }

    /// Names the rules to skip.
    pub fn ignore(self, ignore: &'a [&'a str]) -> Self {
        Self { ignore, ..self }
    }

    /// Returns the name and the summary of every rule.
    pub fn rules() -> Result<Vec<(String, String)>> {
        unsafe {
            let rules = list(0, |out, capacity, count| sys::mst_lint_rules(out, capacity, count))?;
            Ok(rules.iter().map(|rule| (owned_text(rule.name), owned_text(rule.summary))).collect())
        }
    }
}

/// Something that is wrong in a definition.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    pub diagnostic: Diagnostic,
    pub rule: String,
    /// Where the problem is. In a machine, this is STATE or STATE.MESSAGE. Elsewhere it is the definition's name,
    /// followed by the name of the part.
    pub place: String,
    /// If an agent can get stuck, this is the shortest sequence of steps that leads there, one on each line.
    pub story: String,
    /// The same steps as a scenario for `mindstack trace`, if one can be written.
    pub scenario: String,
    /// This and `end_column` give the position just after the text that the finding points at. They are 0 if unknown.
    pub end_line: u32,
    pub end_column: u32,
}

impl Finding {
    unsafe fn copy(row: &sys::mst_full_finding) -> Self {
        Self {
            diagnostic: Diagnostic::copy(&row.finding.diagnostic),
            rule: owned_text(row.finding.rule),
            place: owned_text(row.finding.where_),
            story: owned_text(row.story),
            scenario: owned_text(row.scenario),
            end_line: row.end_line,
            end_column: row.end_column,
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.diagnostic.fmt(formatter)
    }
}

impl Library {
    /// Returns the problems that these files would have if they were loaded, without changing the Library. Each file is
    /// a name and its bytes. The findings are sorted by file and line, with at most 1,000 for each file. A file that
    /// cannot be parsed gives a finding, not an error.
    pub fn lint(&self, files: &[(&str, &[u8])], options: Lint) -> Result<Vec<Finding>> {
        let ((files, _names), (context, _context_names)) = (c_files(files)?, c_files(options.context)?);
        let (allow, ignore) = (c_texts(options.allow.iter().copied())?, c_texts(options.ignore.iter().copied())?);
        let def = sys::mst_lint_def {
            strict: options.strict.into(),
            context: context.as_ptr(),
            context_count: count_of(&context)?,
            allow: allow.pointers.as_ptr(),
            allow_count: count_of(&allow.pointers)?,
            ignore: ignore.pointers.as_ptr(),
            ignore_count: count_of(&ignore.pointers)?,
            ..defaults(sys::mst_lint_def_init)?
        };
        Call::make(ptr::null_mut(), || unsafe {
            // Asking for the count costs as much as linting, so the first call has room for most results.
            let rows = list(1000, |out, capacity, count| {
                sys::mst_library_lint_fully(self.as_ptr(), files.as_ptr(), files.len(), &def, out, capacity, count)
            })?;
            Ok(rows.iter().map(|row| Finding::copy(row)).collect())
        })
    }
}
