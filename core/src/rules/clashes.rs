//! Which predicate a name means when there are several candidates.
//!
//! A module's own clause or declaration always hides an import, whether it comes before or after the
//! import. A name is bound to a predicate when it is imported, and so does not follow a later change
//! in the exporting module.

use super::Term;

/// The base that `set_module(Property)` gives its module, if it gives one. The error is a property
/// that has no meaning.
pub fn base_set_by<'t, T: Term<'t>>(property: T) -> Result<Option<&'t str>, T> {
    let value = |name| property.matching(name).and_then(|[value]| value.atom());
    match (value("base"), value("class")) {
        (Some(base), _) => Ok(Some(base)),
        (_, Some("library" | "system")) => Ok(Some("system")),
        (_, Some("user" | "test" | "development" | "temporary" | "debug")) => Ok(None),
        _ => Err(property),
    }
}

/// The modules in which a predicate or an operator is looked for, nearest first. `lineage` is a
/// module followed by its bases. `user` is `None` for a module that does not inherit from it.
pub fn lookup_order<M>(
    lineage: impl IntoIterator<Item = M>,
    user: Option<M>,
    system: M,
) -> impl Iterator<Item = M> {
    lineage.into_iter().chain(user).chain([system])
}

/// Where a predicate is defined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provider {
    /// In a module of the program.
    Program,
    /// In an embedded library.
    Library,
}

/// What a name means in a module before something is imported under that name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    /// No predicate that is defined.
    Free,
    /// A [protected](super::is_protected) built-in.
    Protected,
    /// The module's own predicate.
    Own,
    /// The very predicate that is being imported.
    Same,
    /// Another imported predicate.
    Imported(Provider),
}

/// What becomes of one predicate of an import.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImportOutcome {
    /// The predicate is recorded as the module's import of that name.
    Import,
    /// The predicate is left out silently.
    Ignore,
    /// The predicate is left out, and the conflict with the earlier import is an error.
    Conflict,
    /// The predicate is left out, and the attempt to redefine a built-in is an error.
    Forbidden,
}

/// Decides an import. When two modules of the program offer one name, the first keeps it. A library
/// gives way to the program, and to a library that is imported later.
pub fn import_outcome(present: Binding, offered: Provider) -> ImportOutcome {
    match (present, offered) {
        (Binding::Protected, _) => ImportOutcome::Forbidden,
        (Binding::Imported(Provider::Program), Provider::Program) => ImportOutcome::Conflict,
        (Binding::Imported(Provider::Program), Provider::Library) => ImportOutcome::Ignore,
        _ => ImportOutcome::Import,
    }
}

/// The message for an [`ImportOutcome::Conflict`] between the modules `kept` and `left_out`.
pub fn conflict_message(indicator: &str, kept: &str, left_out: &str) -> String {
    format!("{indicator} is already imported from {kept}, so that of {left_out} is left out")
}

/// Whether a clause from one file replaces the clauses that another file gave its predicate.
/// An included text counts as a part of the file that includes it.
pub fn replaces_clauses(is_dynamic: bool, is_multifile: bool) -> bool {
    !is_dynamic && !is_multifile
}

/// Whether a predicate is dynamic without a declaration, so that any file may add to it.
pub fn is_hook(name: &str, arity: usize) -> bool {
    matches!(
        (name, arity),
        ("term_expansion" | "goal_expansion", 2 | 4)
            | ("portray", 1)
            | ("exception" | "message_hook", 3)
            | ("prolog_load_file", 2)
    ) || is_search_hook(name, arity)
}

/// Whether a predicate of `user` by this name tells where files are looked for.
pub fn is_search_hook(name: &str, arity: usize) -> bool {
    matches!(
        (name, arity),
        ("file_search_path" | "prolog_file_type", 2) | ("library_directory", 1)
    )
}

/// Whether the predicates of a module are multifile without a declaration, as `prolog:message//1` is.
pub fn is_hook_module(module: &str) -> bool {
    module == "prolog"
}
