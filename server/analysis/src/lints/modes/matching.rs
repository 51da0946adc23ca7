//! Whether two written terms can unify. Each variable is taken to match anything, so only a `false`
//! is certain.

use resolvent_core::rules::{SyntaxTerm, Term};
use resolvent_grammar::{Node, NodeId, TextKind};

use super::state::State;
use super::summary::SourceClause;

/// The most pairs of subterms that are compared. Terms that agree so far are taken to unify.
const MAX_PAIRS: usize = 64;

/// Whether the arguments of a goal can unify with those of a clause's head.
pub fn may_match_all(state: &State<'_>, arguments: &[NodeId], clause: &SourceClause<'_>) -> bool {
    (arguments.iter().enumerate()).all(|(at, &it)| may_match(state, it, clause, at))
}

/// Whether an argument of a goal can unify with the argument at `position` of a clause's head.
pub fn may_match(
    state: &State<'_>,
    term: NodeId,
    clause: &SourceClause<'_>,
    position: usize,
) -> bool {
    clause.arguments().get(position).is_none_or(|&pattern| {
        let flags = [state.flags, clause.parsed.syntax.operators.flags];
        may_unify(
            SyntaxTerm::new(state.tree, state.resolved(term)),
            SyntaxTerm::new(&clause.parsed.tree, pattern),
            flags.iter().all(|it| it.double_quotes == TextKind::String),
        )
    })
}

/// Whether two terms can unify. `has_strings` says that both read double quotes as strings.
pub fn may_unify(left: SyntaxTerm<'_>, right: SyntaxTerm<'_>, has_strings: bool) -> bool {
    compare(left, right, has_strings, &mut { MAX_PAIRS })
}

fn compare(
    left: SyntaxTerm<'_>,
    right: SyntaxTerm<'_>,
    has_strings: bool,
    budget: &mut usize,
) -> bool {
    let is_open = |term: SyntaxTerm<'_>| match term.tree().node(term.node()) {
        Node::Variable(_) | Node::BackQuoted(_) => true,
        Node::DoubleQuoted(_) => !has_strings,
        _ => term.tree().notation(term.node()).is_some(),
    };
    if *budget == 0 || is_open(left) || is_open(right) {
        return true;
    }
    *budget -= 1;
    match (left.functor(), right.functor()) {
        (Some(functor), Some(other)) => {
            functor == other
                && (0..functor.1)
                    .all(|at| compare(left.argument(at), right.argument(at), has_strings, budget))
        }
        (None, None) => left.tree().node(left.node()) == right.tree().node(right.node()),
        _ => false,
    }
}
