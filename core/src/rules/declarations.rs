//! What a directive such as `dynamic/1` or `table/1` declares.

use super::{Indicator, Term};

/// A property that a directive gives to predicates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Declaration {
    /// The clauses may change while the program runs.
    Dynamic,
    /// The clauses need not stand together.
    Discontiguous,
    /// The clauses may come from several files.
    Multifile,
    /// The answers are remembered.
    Table,
    /// Some arguments are goals.
    MetaPredicate,
    /// A call must succeed once and leave no choice point.
    Det,
    /// The clauses work in the caller's module.
    Transparent,
    /// A change to the clauses makes the incremental tables that have used them stale.
    Incremental,
}

impl Declaration {
    /// The declaration that a goal of this name and arity makes about its first argument.
    pub fn of_goal(name: &str, arity: usize) -> Option<Self> {
        match (name, arity) {
            ("dynamic", 1 | 2) | ("thread_local", 1) => Some(Self::Dynamic),
            ("discontiguous", 1) => Some(Self::Discontiguous),
            ("multifile", 1) => Some(Self::Multifile),
            ("table", 1) => Some(Self::Table),
            ("meta_predicate", 1) => Some(Self::MetaPredicate),
            ("module_transparent", 1) => Some(Self::Transparent),
            ("det", 1) => Some(Self::Det),
            _ => None,
        }
    }

    /// Whether a predicate with this declaration and no clauses fails, rather than being unknown.
    pub fn defines_predicate(self) -> bool {
        !matches!(self, Self::MetaPredicate | Self::Det | Self::Transparent)
    }
}

/// One predicate in the argument of a declaration.
pub struct DeclaredItem<T> {
    /// The atom of the nearest module prefix around the item. `None` is the module of the
    /// directive.
    pub module: Option<T>,
    /// An indicator or a head, if the declaration is well formed.
    pub spec: T,
    /// The options that `as` gives the item, in a declaration that takes any.
    pub options: Vec<T>,
}

/// Takes the argument of a declaration apart. Lists, commas, module prefixes and `as` nest freely.
pub fn declared_items<'t, T: Term<'t>>(
    declaration: Declaration,
    argument: T,
) -> Vec<DeclaredItem<T>> {
    let takes_options = matches!(declaration, Declaration::Dynamic | Declaration::Table);
    let (mut items, mut pending) = (Vec::new(), vec![(None, argument, Vec::new())]);
    while let Some((module, term, mut options)) = pending.pop() {
        let (module, spec) = term.strip_module(module);
        match spec.functor() {
            Some(("[]", 0)) => {}
            Some(("," | ".", 2)) if !is_head_of_modes(declaration, spec) => {
                pending.push((module, spec.argument(1), options.clone()));
                pending.push((module, spec.argument(0), options));
            }
            Some(("as", 2)) if takes_options => {
                let mut sequences = vec![spec.argument(1)];
                while let Some(option) = sequences.pop() {
                    match option.matching(",") {
                        Some([first, rest]) => sequences.extend([rest, first]),
                        None => options.push(option),
                    }
                }
                pending.push((module, spec.argument(0), options));
            }
            _ => items.push(DeclaredItem {
                module,
                spec,
                options,
            }),
        }
    }
    items
}

/// In a meta-predicate declaration, `(0, 0)` is a head for the conjunction and not two heads.
fn is_head_of_modes<'t>(declaration: Declaration, pair: impl Term<'t>) -> bool {
    declaration == Declaration::MetaPredicate && ArgumentKind::parse(pair.argument(0)).is_some()
}

/// The further declaration that an option in `dynamic p/1 as Option` makes, if it makes one.
/// The error is the option, if there is none of that name.
pub fn dynamic_option<'t, T: Term<'t>>(option: T) -> Result<Option<Declaration>, T> {
    match option.atom() {
        Some("multifile") => Ok(Some(Declaration::Multifile)),
        Some("discontiguous") => Ok(Some(Declaration::Discontiguous)),
        Some("incremental" | "monotonic") => Ok(Some(Declaration::Incremental)),
        // There is one thread, and no saved state.
        Some("local" | "private" | "shared" | "volatile" | "opaque") => Ok(None),
        _ => Err(option),
    }
}

/// The module prefix, name and arity of an item of `table/1`, which is an indicator or a head with
/// modes such as `path(_, _, min)`.
pub fn tabled_predicate<'t, T: Term<'t>>(spec: T) -> Option<(Option<T>, &'t str, usize)> {
    match spec.functor()? {
        ("/" | "//", 2) => {
            let indicator = Indicator::parse(spec)?;
            Some((indicator.module, indicator.name.atom()?, indicator.arity))
        }
        (name, arity) => Some((None, name, arity)),
    }
}

/// What a predicate does with an argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ArgumentKind {
    /// The argument is not called.
    Data,
    /// The argument is called with this many more arguments, from 0 to 9.
    Goal(usize),
    /// The argument is called, and may begin with `Variable^`.
    QuantifiedGoal,
    /// The argument is the body of a grammar rule.
    GrammarBody,
    /// The argument belongs to the caller's module, but is not called as it stands.
    ModuleSensitive,
}

impl ArgumentKind {
    /// Reads one argument of a head in `meta_predicate/1`.
    pub fn parse<'t>(mode: impl Term<'t>) -> Option<Self> {
        match mode.atom() {
            Some("^") => Some(Self::QuantifiedGoal),
            Some("//") => Some(Self::GrammarBody),
            Some(":") => Some(Self::ModuleSensitive),
            Some("?" | "+" | "-" | "*" | "@" | "++" | "--") => Some(Self::Data),
            _ => mode.natural().filter(|&it| it <= 9).map(Self::Goal),
        }
    }
}
