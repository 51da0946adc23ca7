//! What is kept of a clause from one edit to the next: its syntax tree, and that it was clean.

use std::any::Any;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use resolvent_grammar::{Clause, Operators, parse_term};

use super::terms::Key;

/// The most notes of a clause. Typing goes back and forth between a few states of the program.
const MAX_NOTES: usize = 4;

/// The tree of a clause in an open buffer, made when it is first needed.
#[derive(Default)]
pub struct CachedTree {
    tree: OnceLock<Option<SourceAndTree>>,
    has_no_singletons: OnceLock<bool>,
    clean: Mutex<Option<Clean>>,
    /// What a lint has worked out, under a hash of what it went by. The latest note is first.
    notes: Mutex<Vec<(u64, Arc<dyn Any + Send + Sync>)>>,
}

/// The circumstances in which the lints on goals have last found nothing in a clause.
pub struct Clean {
    /// A hash of the settings that the lints went by.
    pub settings: u64,
    pub dependencies: Box<[Arc<Dependency>]>,
}

/// A predicate that a result has relied on, or a group of such.
pub struct Dependency {
    /// A hash of what the name meant and of its clauses, or else of the digests of the parts.
    pub digest: u64,
    /// The module and the name that was looked up there, unless this is a group.
    pub name: Option<(Box<str>, Key)>,
    pub parts: Box<[Arc<Dependency>]>,
}

self_cell::self_cell!(
    struct SourceAndTree {
        owner: Box<str>,
        #[covariant]
        dependent: Clause,
    }
);

impl CachedTree {
    pub fn get(&self, source: &str, operators: &Operators) -> Option<&Clause<'_>> {
        let parse = || SourceAndTree::try_new(source.into(), |it| parse_term(it, operators)).ok();
        Some(self.tree.get_or_init(parse).as_ref()?.borrow_dependent())
    }

    pub fn has_no_singletons(&self, find_out: impl FnOnce() -> bool) -> bool {
        *self.has_no_singletons.get_or_init(find_out)
    }

    /// Whether the clause was found to be clean in circumstances that still hold.
    pub fn is_clean(&self, still_holds: impl FnOnce(&Clean) -> bool) -> bool {
        let clean = self.clean.lock().unwrap_or_else(PoisonError::into_inner);
        clean.as_ref().is_some_and(still_holds)
    }

    pub fn note_under<T: Any + Send + Sync>(&self, stamp: u64) -> Option<Arc<T>> {
        let notes = self.notes.lock().unwrap_or_else(PoisonError::into_inner);
        let (_, note) = notes.iter().find(|it| it.0 == stamp)?;
        Arc::clone(note).downcast().ok()
    }

    pub fn keep_note(&self, stamp: u64, note: Arc<dyn Any + Send + Sync>) {
        let mut notes = self.notes.lock().unwrap_or_else(PoisonError::into_inner);
        notes.truncate(MAX_NOTES - 1);
        notes.insert(0, (stamp, note));
    }

    pub fn set_clean(&self, clean: Clean) {
        *self.clean.lock().unwrap_or_else(PoisonError::into_inner) = Some(clean);
    }
}
