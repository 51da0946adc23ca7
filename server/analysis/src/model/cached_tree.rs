//! Syntax trees that are kept from one edit to the next.

use std::sync::OnceLock;

use resolvent_grammar::{Clause, Operators, parse_term};

/// The tree of a clause in an open buffer, made when it is first needed.
#[derive(Default)]
pub struct CachedTree(OnceLock<Option<SourceAndTree>>);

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
        Some(self.0.get_or_init(parse).as_ref()?.borrow_dependent())
    }
}
