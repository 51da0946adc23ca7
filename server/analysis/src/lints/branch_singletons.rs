//! Variables that occur once in a branch of a disjunction, and nowhere on the way to it or from it.

use resolvent_grammar::{Clause, Code, NodeId, Notation, Sort};

use super::context::{ItemContext, MAX_PER_CLAUSE};
use super::term_shapes::variables;
use crate::model::diagnostic::{Diagnostic, Fix};
use crate::model::terms::callable;

/// The most disjunctions of a clause that are looked at, since each variable is compared with all.
const MAX_DISJUNCTIONS: usize = 200;

pub(super) fn find(context: &ItemContext<'_, '_>) -> Vec<Diagnostic> {
    let (tree, mut found) = (context.tree, Vec::new());
    let disjunctions = context
        .body()
        .map_or_else(Vec::new, |it| disjunctions(tree, it));
    if disjunctions.is_empty() || tree.uses(Notation::Quotation) {
        return found;
    }
    let mut all: Vec<_> = variables(tree, tree.root())
        .filter(|it| !it.1.starts_with('_'))
        .collect();
    all.order_by_key(|it| it.1);
    for occurrences in all.chunk_by(|a, b| a.1 == b.1).filter(|it| it.len() > 1) {
        if found.len() < MAX_PER_CLAUSE
            && let lone @ [node, ..] = &lone_occurrences(tree, &disjunctions, occurrences)[..]
        {
            let (span, name) = (context.parsed.span(*node), occurrences[0].1);
            let message = format!(
                "`{name}` occurs only once in this branch, and nothing outside the disjunction uses it; if that is meant, write `_` in its place"
            );
            let fix = Fix {
                title: format!("Change `{name}` to `_`"),
                edits: lone
                    .iter()
                    .map(|&it| (context.parsed.span(it), "_".to_owned()))
                    .collect(),
            };
            found.push(Diagnostic::new(span, Code::Singleton, message).with_fixes([fix]));
        }
    }
    found
}

/// The occurrences that share a path through the body with no other.
fn lone_occurrences(
    tree: &Clause<'_>,
    disjunctions: &[[NodeId; 2]],
    occurrences: &[(NodeId, &str)],
) -> Vec<NodeId> {
    let is_in = |branch, node| {
        tree.node_span(branch)
            .range()
            .contains(&tree.node_span(node).start)
    };
    let (mut lone, mut pending) = (Vec::new(), vec![occurrences]);
    while let Some(group) = pending.pop() {
        let &[(first, _), .., (last, _)] = group else {
            lone.extend(group.first().map(|it| it.0));
            continue;
        };
        if let Some(&[left, _]) = disjunctions
            .iter()
            .find(|it| is_in(it[0], first) && is_in(it[1], last))
        {
            let (before, after) = group.split_at(group.partition_point(|it| is_in(left, it.0)));
            pending.extend([after, before]);
        }
    }
    lone
}

/// The two branches of each disjunction among the control constructs of a body.
fn disjunctions(tree: &Clause<'_>, body: NodeId) -> Vec<[NodeId; 2]> {
    let (mut found, mut pending) = (Vec::new(), vec![body]);
    while let Some(goal) = pending.pop().filter(|_| found.len() < MAX_DISJUNCTIONS) {
        match callable(tree, goal) {
            Some((";" | "|", &[left, right])) => {
                found.push([left, right]);
                pending.extend([left, right]);
            }
            Some(("," | "->" | "*->" | "\\+" | "{}", parts)) => pending.extend(parts),
            _ => {}
        }
    }
    found
}
