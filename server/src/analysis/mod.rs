//! What can be known about a file without running any of it. Byte offsets go in and plain structs
//! come out; broken text is ordinary input.

mod broken;
mod calls;
mod effects;
mod imports;
mod inspect;
mod loader;
mod neighbours;
mod program;
mod sources;
mod terms;
mod undefined;
mod unify;
mod write;

use std::path::{Path, PathBuf};

pub use inspect::{Definition, Goal, HeadMatch, Subject};
pub use program::Query;
pub use sources::{Sources, is_prolog_file, read_source};
pub use unify::Unifier;

use crate::paths::folder_of;
use program::Program;

/// Byte offsets in a file.
pub type Span = std::ops::Range<usize>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub span: Span,
    pub severity: Severity,
    pub code: &'static str,
    pub message: String,
}

impl Diagnostic {
    /// For a text that had to be read as Latin-1, at its first character outside ASCII.
    pub fn latin1(text: &str) -> Self {
        let first = text
            .char_indices()
            .find(|(_, character)| !character.is_ascii());
        let span = first.map_or(0..0, |(at, character)| at..at + character.len_utf8());
        Self::warning(
            span,
            "encoding",
            "the file is not UTF-8, so it is read as Latin-1; save it as UTF-8",
        )
    }

    fn error(span: Span, code: &'static str, message: impl Into<String>) -> Self {
        Self {
            span,
            severity: Severity::Error,
            code,
            message: message.into(),
        }
    }

    fn warning(span: Span, code: &'static str, message: impl Into<String>) -> Self {
        Self {
            span,
            severity: Severity::Warning,
            code,
            message: message.into(),
        }
    }
}

/// One file, seen together with the files that it loads.
pub struct Analysis {
    path: PathBuf,
    program: Program,
    /// The programs in its folder that load this file. They are looked for only when the file has
    /// a fault that they might explain.
    loaders: Option<Vec<Program>>,
    diagnostics: Vec<Diagnostic>,
}

impl Analysis {
    /// Analyses `text` as the file at the normalized `path`.
    pub fn new(path: &Path, text: &str, sources: &Sources) -> Self {
        let program = loader::load(path, text.into(), sources);
        let mut diagnostics = diagnose(&program, path);
        let needs_context = diagnostics
            .iter()
            .any(|it| !matches!(it.code, "singleton" | "missing-period"));
        let loaders = needs_context.then(|| neighbours::loaders_of(path, sources));
        // A file may leave predicates and operators to whoever loads it.
        for loader in loaders.iter().flatten() {
            let in_context = diagnose(loader, path);
            diagnostics.retain(|own| {
                in_context
                    .binary_search_by_key(&own.span.start, |it| it.span.start)
                    .is_ok()
            });
        }
        Self {
            path: path.to_owned(),
            program,
            loaders,
            diagnostics,
        }
    }

    /// In source order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// In source order.
    pub fn queries(&self) -> impl Iterator<Item = &Query> {
        self.program.main_file().queries()
    }

    /// The variable or goal at an offset.
    pub fn subject_at(&self, offset: usize) -> Option<Subject> {
        inspect::subject_at(
            &self.program,
            self.loaders.as_deref().unwrap_or_default(),
            offset,
        )
    }

    /// Whether a change to this file, which need not exist, could change the analysis.
    pub fn depends_on(&self, file: &Path) -> bool {
        let is_neighbour = self.loaders.is_some() && folder_of(file) == folder_of(&self.path);
        let mut programs = self.loaders.iter().flatten().chain([&self.program]);
        is_neighbour || programs.any(|program| program.inputs.contains(file))
    }
}

fn diagnose(program: &Program, path: &Path) -> Vec<Diagnostic> {
    let Some(file) = program.file(path) else {
        return Vec::new();
    };
    let mut diagnostics = file.diagnostics.clone();
    diagnostics.extend(undefined::check(program, file));
    diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    diagnostics
}
