//! The source positions of the goals that `expansion` adds, so that an error can point at `Dict.key`.

use resolvent_grammar::{Clause, Node, Notation, Sort};

use crate::source::{Site, SourceId};
use crate::term::Atom;

/// Adds the site of each access to those of a clause's goals, in the order in which they all run.
pub(crate) fn with_access_sites(
    goals: Box<[(Atom, Site)]>,
    clause: &Clause<'_>,
    source: SourceId,
) -> Box<[(Atom, Site)]> {
    if !clause.uses(Notation::Access) {
        return goals;
    }
    let head = match clause.node(clause.root()) {
        Node::Compound {
            name: ":-",
            arguments: &[head, _],
        } => head,
        _ => clause.root(),
    };
    // The left side of `Dict.name() := Value` is no access, and the right side runs last.
    let (function_end, value) = match clause.node(head) {
        Node::Compound {
            name: ":=",
            arguments: &[left, value],
        } => (
            Some(clause.node_span(left).end),
            Some(source.site(clause.node_span(value))),
        ),
        _ => (None, None),
    };
    let mut ranked = Vec::new();
    for (id, _) in clause.written_as(Notation::Access) {
        let span = clause.node_span(id);
        let site = source.site(span);
        let started = goals.partition_point(|goal| goal.1.start() <= site.start());
        let rank = match goals[..started]
            .iter()
            .rposition(|goal| goal.1.contains(site))
        {
            _ if function_end == Some(span.end) => continue,
            Some(innermost) => innermost,
            None if value.is_some_and(|value| value.contains(site)) => goals.len(),
            None => started,
        };
        ranked.push((rank, (Atom::DOT, site)));
    }
    ranked.extend(goals.iter().copied().enumerate());
    ranked.order_by_key(|it| it.0);
    ranked.into_iter().map(|it| it.1).collect()
}
