//! Matching the goals of a stored clause with their sites in the source.

use crate::source::Site;
use crate::term::Atom;

/// Takes the site of the next goal with this name off a clause's goals. Goals are matched by name,
/// because a grammar rule has been rewritten since it was read.
pub(crate) fn take_site(goals: &mut &[(Atom, Site)], name: Atom) -> Option<Site> {
    let at = goals.iter().position(|&(own, _)| own == name)?;
    let site = goals[at].1;
    *goals = &goals[at + 1..];
    Some(site)
}

/// The arguments of a meta-call whose goals have sites of their own, since the compiler inlines them.
pub(crate) fn inlined_arguments(name: &str, arity: usize) -> std::ops::Range<usize> {
    match (name, arity) {
        ("findall", 3) => 1..2,
        ("forall", 2) | ("once" | "ignore" | "not", 1) => 0..arity,
        _ => 0..0,
    }
}
