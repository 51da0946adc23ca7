//! The descriptions of the arithmetic functions.

use std::sync::LazyLock;

use resolvent_grammar::Sort;

use crate::arithmetic::Function;

/// A function that `is/2` can evaluate.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FunctionDescription {
    /// The function's name.
    pub name: &'static str,
    /// The name by which the summary calls each argument.
    pub parameters: &'static [&'static str],
    /// What the function gives, in a sentence or two.
    pub summary: &'static str,
}

/// Every arithmetic function, in order of name and then of arity.
pub fn functions() -> &'static [FunctionDescription] {
    static ALL: LazyLock<Vec<FunctionDescription>> = LazyLock::new(|| {
        let describe = |function: Function| FunctionDescription {
            name: function.name(),
            parameters: function.parameters(),
            summary: function.summary(),
        };
        let mut all: Vec<_> = Function::all().map(describe).collect();
        all.order_by_key(|it| (it.name, it.parameters.len()));
        all
    });
    &ALL
}
