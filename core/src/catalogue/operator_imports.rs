//! Which of a module's operators an import list takes.

use resolvent_grammar::Specifier;

/// The `op/3` terms in the second argument of `use_module/2`.
#[derive(Clone, Debug, Default)]
pub struct OperatorImports {
    /// Whether the patterns are what is taken, as in a list, or what is left out, as in `except/1`.
    pub only: bool,
    /// Each `op(Priority, Specifier, Name)`, with `None` for an argument that is a variable.
    pub patterns: Vec<(Option<u16>, Option<Specifier>, Option<String>)>,
}

impl OperatorImports {
    /// Whether an exported operator is imported.
    pub fn takes(&self, name: &str, priority: u16, specifier: Specifier) -> bool {
        let is_listed = self.patterns.iter().any(|pattern| {
            pattern.0.is_none_or(|wanted| wanted == priority)
                && pattern.1.is_none_or(|wanted| wanted == specifier)
                && pattern.2.as_ref().is_none_or(|wanted| wanted == name)
        });
        is_listed == self.only
    }
}
