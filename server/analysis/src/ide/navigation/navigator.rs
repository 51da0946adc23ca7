//! From a name to its other places, across the files of each program that has it.

pub(super) mod closures;
mod definition;
mod fixed_names;
mod hierarchy;
mod item_search;
mod lookalikes;
pub(super) mod mentions;
mod references;
mod rename;
mod symbols;
mod variables;

use std::cell::OnceCell;
use std::iter;
use std::path::PathBuf;
use std::sync::Arc;

pub use hierarchy::{Calls, Routine};
pub use mentions::Usage;
pub use symbols::{Symbol, SymbolKind, workspace_symbols};

use super::program::{File, Program, Resolution};
use super::{Analysis, Sources, Span, neighbours};
use mentions::{Mention, mention_at};

/// A stretch of some file.
#[derive(Clone)]
pub struct Place {
    pub path: PathBuf,
    /// Of the whole file.
    pub text: Arc<str>,
    pub span: Span,
}

impl Place {
    fn new(file: &File, span: Span) -> Self {
        Self {
            path: file.path.clone(),
            text: Arc::clone(&file.text),
            span,
        }
    }
}

/// Answers questions about the places of one file.
pub struct Navigator<'a> {
    pub(super) sources: &'a Sources,
    pub(super) program: &'a Program,
    pub(super) file: &'a File,
    loaders: OnceCell<Vec<Arc<Program>>>,
}

/// A mention, and what it means in one program.
pub(super) struct Meaning<'p> {
    pub program: &'p Program,
    pub mention: Mention,
    pub resolution: Resolution<'p>,
}

impl<'a> Navigator<'a> {
    pub fn new(analysis: &'a Analysis, sources: &'a Sources) -> Self {
        let (program, file) = analysis.view();
        Self {
            sources,
            program,
            file,
            loaders: OnceCell::new(),
        }
    }

    /// The file in its own program, and then in those that load it, which are found only if the
    /// iterator gets that far.
    pub(super) fn views(&self) -> impl Iterator<Item = (&Program, &File)> {
        let path = &self.file.path;
        let find = move || neighbours::loaders_of(path, self.sources).collect();
        let loaders = iter::once_with(move || self.loaders.get_or_init(find)).flatten();
        let others = loaders
            .filter(|it| !std::ptr::eq(&***it, self.program))
            .filter_map(move |it| Some((&**it, it.file(path)?)));
        iter::once((self.program, self.file)).chain(others)
    }

    /// Of the predicate that is named at an offset. Several programs that load the file may each
    /// have their own.
    pub(super) fn meanings_at(&self, offset: usize) -> Vec<Meaning<'_>> {
        let meaning = |(program, file)| {
            let mention = mention_at(program, file, offset)?;
            Some(Meaning {
                resolution: mention.resolve(program),
                program,
                mention,
            })
        };
        let own = meaning((self.program, self.file));
        // A module is written without regard to who will load it.
        let is_module = self.file.exported_operators.is_some();
        let is_settled = own.as_ref().is_some_and(|own| match own.resolution {
            Resolution::User { predicate, .. } => {
                (is_module || !predicate.clauses.is_empty()) && !predicate.is_multifile
            }
            Resolution::Provided(description) => is_module || description.protected,
            Resolution::Unknown => false,
        });
        if is_settled {
            return own.into_iter().collect();
        }
        let is_users = |it: &Meaning<'_>| matches!(it.resolution, Resolution::User { .. });
        let others: Vec<_> = self.views().skip(1).filter_map(meaning).collect();
        if others.iter().any(is_users) {
            return others.into_iter().filter(is_users).collect();
        }
        let mut all: Vec<_> = own.into_iter().chain(others).collect();
        all.sort_by_key(|it| matches!(it.resolution, Resolution::Unknown));
        all.truncate(1);
        all
    }

    /// The name of the predicate at an offset.
    fn mention_at(&self, offset: usize) -> Option<Mention> {
        self.views()
            .find_map(|(program, file)| mention_at(program, file, offset))
    }
}

/// A cursor just behind a name is still at it.
pub(super) fn touches(span: &Span, offset: usize) -> bool {
    (span.start..=span.end).contains(&offset)
}
