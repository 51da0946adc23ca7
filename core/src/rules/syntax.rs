//! Which module an operator or a flag belongs to, and which of them a module reads with.
//!
//! `op/3` and `set_prolog_flag/2` change the module that is being loaded, unless the name of the
//! operator or flag has a module prefix. A prefix on the whole goal makes no difference. A module
//! inherits operators and the flag `unknown` along its [lookup order](super::lookup_order), but
//! no syntax flag. A module forgets its operators and flags when its file is loaded again.

use std::collections::BTreeMap;

use resolvent_grammar::{Fixity, Operator, Specifier, SyntaxFlags};

use super::Term;

/// The highest priority that an operator can have.
pub const MAX_PRIORITY: u16 = 1200;

/// The names that `style_check/1` takes. Only the first two change anything; the others are SWI-Prolog's.
pub const STYLE_CHECKS: [&str; 8] = [
    "singleton",
    "discontiguous",
    "atom",
    "charset",
    "dollar",
    "no_effect",
    "string",
    "var_branches",
];

/// An operator with its name. Priority 0 removes the operator.
pub type OperatorDeclaration = (String, Operator);

/// A value of the flag `unknown`: what a call to an undefined predicate does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unknown {
    /// The call raises an existence error.
    Error,
    /// The call warns and fails.
    Warning,
    /// The call fails silently.
    Fail,
}

impl Unknown {
    /// The value that `set_prolog_flag/2` calls `name`.
    pub fn from_name(name: &str) -> Option<Self> {
        let values = [Self::Error, Self::Warning, Self::Fail];
        values.into_iter().find(|value| value.name() == name)
    }

    /// What `current_prolog_flag/2` calls this value.
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Fail => "fail",
        }
    }

    /// The value in force, given what each module of a lookup order has set for itself.
    pub fn inherited(nearest_first: impl IntoIterator<Item = Option<Self>>) -> Self {
        let nearest = nearest_first.into_iter().flatten().next();
        nearest.unwrap_or(Self::Error)
    }
}

/// The operators and syntax flags that one module has declared for itself.
#[derive(Clone, Default)]
pub struct ModuleSyntax {
    /// The operators by name and fixity. Priority 0 hides an operator that would be inherited.
    operators: BTreeMap<String, [Option<Operator>; 3]>,
    /// The flags, if the module has changed any.
    pub flags: Option<SyntaxFlags>,
}

impl ModuleSyntax {
    /// Declares an operator, in place of any with the same name and fixity.
    pub fn declare(&mut self, name: &str, operator: Operator) {
        let by_fixity = match self.operators.get_mut(name) {
            Some(known) => known,
            None => self.operators.entry(name.to_owned()).or_default(),
        };
        by_fixity[operator.specifier.fixity() as usize] = Some(operator);
    }

    /// Whether the module has declared an operator with this name and the fixity of `like`.
    pub fn declares(&self, name: &str, like: Operator) -> bool {
        (self.operators.get(name)).is_some_and(|it| it[like.specifier.fixity() as usize].is_some())
    }

    /// The operators that the module has declared.
    pub fn operators(&self) -> impl Iterator<Item = (&str, Operator)> {
        (self.operators.iter()).flat_map(|(name, by_fixity)| {
            by_fixity
                .iter()
                .flatten()
                .map(|&operator| (&**name, operator))
        })
    }

    /// The declarations that turn the default operator table into that of a module, in the order in
    /// which to make them. `nearest_first` has the modules of its lookup order.
    pub fn inherited_operators(
        nearest_first: Vec<&Self>,
    ) -> impl Iterator<Item = (&str, Operator)> {
        nearest_first.into_iter().rev().flat_map(Self::operators)
    }
}

/// The names in the third argument of `op/3`, each with the atom of the module that it is declared
/// in. `None` is the module that is being loaded.
pub fn operator_names<'t, T: Term<'t>>(names: T) -> Vec<(Option<T>, T)> {
    let (module, names) = names.strip_module(None);
    if names.atom() == Some("[]") {
        return vec![(module, names)];
    }
    // By itself `[]` is the name of the operator for `Array[Index]`, and no empty list of names.
    let items = names.list_items().filter(|it| !it.is_empty());
    let names = items.unwrap_or_else(|| vec![names]).into_iter();
    names.map(|name| name.strip_module(module)).collect()
}

/// Whether the declaration is refused because it would change how `,` or `|` is read.
pub fn is_reserved_operator(name: &str, operator: Operator) -> bool {
    let is_infix = operator.specifier.fixity() == Fixity::Infix;
    name == "," || name == "|" && (!is_infix || (1..=1000).contains(&operator.priority))
}

/// What the arguments of `op/3` declare, with modules as in [`operator_names`]. Gives `None` where
/// running the goal would raise an error, and so declare nothing.
pub fn operator_declarations<'t, T: Term<'t>>(
    [priority, specifier, names]: [T; 3],
) -> Option<Vec<(Option<T>, OperatorDeclaration)>> {
    let priority = u16::try_from(priority.natural()?).ok();
    let operator = Operator {
        priority: priority.filter(|&it| it <= MAX_PRIORITY)?,
        specifier: Specifier::from_name(specifier.atom()?)?,
    };
    let declaration = |(module, name): (Option<T>, T)| {
        let name = (name.atom()).filter(|name| !is_reserved_operator(name, operator))?;
        Some((module, (name.to_owned(), operator)))
    };
    operator_names(names).into_iter().map(declaration).collect()
}
