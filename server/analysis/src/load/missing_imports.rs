//! Imports that are missing, or name something that is.

use resolvent_core::{library_exists, library_names};
use resolvent_grammar::{SyntaxError, nearest};

use super::edits::importing;
use crate::analysis::program::File;
use crate::analysis::{Diagnostic, Fix, Span};

/// For a syntax error at an operator of `library`.
pub fn missing_import(
    file: &File,
    library: &str,
    message: String,
    error: &SyntaxError,
) -> Diagnostic {
    Diagnostic::error(error.span.range(), "missing-library", message).with([importing(
        file,
        library,
        error.clause.start,
    )])
}

pub fn unknown_library(name: &str, span: Span) -> Diagnostic {
    let near = nearest(name, library_names());
    let advice = near.map_or(String::new(), |near| format!("; did you mean `{near}`?"));
    Diagnostic::error(
        span.clone(),
        "missing-library",
        format!("there is no library `{name}`{advice}"),
    )
    .with(near.map(|near| Fix::writing(span, &format!("library({near})"))))
}

pub fn unknown_file(name: &str, span: Span) -> Diagnostic {
    let library = library_exists(name).then(|| format!("library({name})"));
    let advice = library
        .as_ref()
        .map_or(String::new(), |it| format!("; did you mean `{it}`?"));
    Diagnostic::error(
        span.clone(),
        "missing-file",
        format!("there is no file `{name}` to load{advice}"),
    )
    .with(library.map(|it| Fix::writing(span, &it)))
}
