//! Export lists, and which of a module's exports an import list selects.

use resolvent_grammar::{Operator, Specifier};

use super::{Indicator, OperatorDeclaration, Term};

/// An item of an export list or an import list.
pub enum ListItem<T> {
    /// `Name/Arity`.
    Predicate(Indicator<T>),
    /// `Name/Arity as NewName`, which only an import list may have.
    Renamed(Indicator<T>, T),
    /// The arguments of `op(Priority, Specifier, Name)`.
    Operator([T; 3]),
    /// Any other term.
    Malformed,
}

impl<'t, T: Term<'t>> ListItem<T> {
    /// Reads one item.
    pub fn parse(item: T) -> Self {
        if let Some(arguments) = item.matching("op") {
            return Self::Operator(arguments);
        }
        let parsed = match item.matching("as") {
            Some([original, new_name]) => (new_name.atom())
                .and(Indicator::parse(original))
                .map(|original| Self::Renamed(original, new_name)),
            None => Indicator::parse(item).map(Self::Predicate),
        };
        parsed.unwrap_or(Self::Malformed)
    }
}

/// The second argument of `use_module/2`: `all`, a list, or `except(List)`. `K` is the type by which
/// a loader names a predicate. The default imports everything.
#[derive(Clone)]
pub struct ImportList<K> {
    /// Whether the items are all that is imported, rather than the exceptions.
    is_exhaustive: bool,
    /// Each listed predicate, with its new name if it has `as`.
    predicates: Vec<(K, Option<K>)>,
    operators: Vec<OperatorPattern>,
}

/// An `op/3` term in an import list, with `None` for each argument that is a variable.
#[derive(Clone)]
struct OperatorPattern {
    priority: Option<u16>,
    specifier: Option<Specifier>,
    name: Option<String>,
}

impl<K> Default for ImportList<K> {
    fn default() -> Self {
        Self {
            is_exhaustive: false,
            predicates: Vec::new(),
            operators: Vec::new(),
        }
    }
}

impl<K: Clone + PartialEq> ImportList<K> {
    /// Reads an import list. `key` makes a predicate's key from its name and arity, if there can be
    /// such a predicate. Unusable items are left out, and the first of them is returned beside the
    /// list. The error is the term that stands where a list should be.
    pub fn parse<'t, T: Term<'t>>(
        term: T,
        key: &dyn Fn(T, usize) -> Option<K>,
    ) -> Result<(Self, Option<T>), T> {
        let (mut imports, mut first_unusable) = (Self::default(), None);
        let list = match term.matching("except") {
            Some([list]) => list,
            None if term.atom() == Some("all") => return Ok((imports, None)),
            None => {
                imports.is_exhaustive = true;
                term
            }
        };
        for item in list.list_items().ok_or(list)? {
            let predicate = match ListItem::parse(item) {
                ListItem::Predicate(it) => key(it.name, it.arity).map(|it| (it, None)),
                ListItem::Renamed(it, new_name) => {
                    key(it.name, it.arity).map(|original| (original, key(new_name, it.arity)))
                }
                ListItem::Operator([priority, specifier, name]) => {
                    imports.operators.push(OperatorPattern {
                        priority: priority.natural().and_then(|it| it.try_into().ok()),
                        specifier: specifier.atom().and_then(Specifier::from_name),
                        name: name.atom().map(str::to_owned),
                    });
                    continue;
                }
                ListItem::Malformed => None,
            };
            match predicate {
                Some(predicate) => imports.predicates.push(predicate),
                None => first_unusable = first_unusable.or(Some(item)),
            }
        }
        Ok((imports, first_unusable))
    }

    /// Whether only what is listed is imported.
    pub fn is_exhaustive(&self) -> bool {
        self.is_exhaustive
    }

    /// Whether the list may bring operators that it does not spell out.
    pub fn takes_exported_operators(&self) -> bool {
        !self.is_exhaustive || self.operators.iter().any(|it| it.declaration().is_none())
    }

    /// The predicates to import, as pairs of the local name and the name in the exporting module.
    /// As in SWI-Prolog, a predicate that is asked for by name need not be exported.
    pub fn predicates(&self, exports: &[K]) -> Vec<(K, K)> {
        let listed = self.predicates.iter().filter_map(|(original, new_name)| {
            let local = new_name.as_ref().or(self.is_exhaustive.then_some(original));
            Some((local?.clone(), original.clone()))
        });
        let is_listed = |key: &K| self.predicates.iter().any(|(listed, _)| listed == key);
        let others = (exports.iter()).filter(|key| !self.is_exhaustive && !is_listed(key));
        listed
            .chain(others.map(|key| (key.clone(), key.clone())))
            .collect()
    }

    /// The operators to declare in the importing module. As in SWI-Prolog, an operator that is
    /// spelled out in full need not be exported.
    pub fn operators(&self, exports: &[OperatorDeclaration]) -> Vec<OperatorDeclaration> {
        let is_listed = |export| self.operators.iter().any(|it| it.matches(export));
        let selected = (exports.iter()).filter(|export| is_listed(export) == self.is_exhaustive);
        let unexported = (self.operators.iter())
            .filter(|it| self.is_exhaustive && !exports.iter().any(|export| it.matches(export)))
            .filter_map(OperatorPattern::declaration);
        selected.cloned().chain(unexported).collect()
    }
}

impl OperatorPattern {
    fn matches(&self, (name, operator): &OperatorDeclaration) -> bool {
        self.priority.is_none_or(|it| it == operator.priority)
            && self.specifier.is_none_or(|it| it == operator.specifier)
            && self.name.as_ref().is_none_or(|it| it == name)
    }

    /// The operator that the pattern declares, if it has no variable and is one that may be declared.
    fn declaration(&self) -> Option<OperatorDeclaration> {
        let operator = Operator {
            priority: self.priority.filter(|&it| it <= super::MAX_PRIORITY)?,
            specifier: self.specifier?,
        };
        let name = self.name.clone()?;
        (!super::is_reserved_operator(&name, operator)).then_some((name, operator))
    }
}
