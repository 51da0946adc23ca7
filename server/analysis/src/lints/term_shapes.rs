//! Helpers on syntax trees that several lints share.

use resolvent_grammar::{Clause, Node, NodeId};
use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use crate::model::terms::{callable, conjuncts};

/// Whether the name is that of an arithmetic comparison.
pub fn is_comparison(name: &str) -> bool {
    matches!(name, "<" | ">" | "=<" | ">=" | "=:=" | "=\\=")
}

pub fn variable<'c>(tree: &'c Clause<'_>, node: NodeId) -> Option<&'c str> {
    match tree.node(node) {
        Node::Variable(name) => Some(name),
        _ => None,
    }
}

pub fn is_number(tree: &Clause<'_>, node: NodeId) -> bool {
    matches!(tree.node(node), Node::Number(_))
}

/// The term and all its subterms, in preorder.
pub fn subterms<'c>(tree: &'c Clause<'_>, node: NodeId) -> impl Iterator<Item = NodeId> + 'c {
    let mut pending: SmallVec<[NodeId; 16]> = smallvec![node];
    std::iter::from_fn(move || {
        let node = pending.pop()?;
        match tree.node(node) {
            Node::Compound { arguments, .. } => pending.extend(arguments.iter().rev().copied()),
            Node::List { items, tail } => {
                pending.extend(tail.iter().chain(items.iter().rev()).copied())
            }
            _ => {}
        }
        Some(node)
    })
}

/// Each occurrence of a variable other than `_`, in source order.
pub fn variables<'c>(
    tree: &'c Clause<'_>,
    node: NodeId,
) -> impl Iterator<Item = (NodeId, &'c str)> {
    subterms(tree, node)
        .filter_map(|it| Some((it, variable(tree, it).filter(|&name| name != "_")?)))
}

/// Whether the variable `name` occurs in the term.
pub fn mentions(tree: &Clause<'_>, node: NodeId, name: &str) -> bool {
    variables(tree, node).any(|(_, other)| other == name)
}

/// Whether two terms of one clause are structurally identical. Each `_` differs from every other.
pub fn are_identical(tree: &Clause<'_>, left: NodeId, right: NodeId) -> bool {
    let is_alike = |(left, right)| match (tree.node(left), tree.node(right)) {
        (
            Node::Compound { name, arguments },
            Node::Compound {
                name: other,
                arguments: others,
            },
        ) => name == other && arguments.len() == others.len(),
        (
            Node::List { items, tail },
            Node::List {
                items: others,
                tail: other,
            },
        ) => items.len() == others.len() && tail.is_some() == other.is_some(),
        (left, right) => left == right && left != Node::Variable("_"),
    };
    subterms(tree, left)
        .zip(subterms(tree, right))
        .all(is_alike)
}

/// The goals of the conjunction that `goal` is part of. Gives `None` unless only conjunctions,
/// disjunctions and if-then-elses lie between `body` and `goal`.
pub fn conjunction_of(tree: &Clause<'_>, body: NodeId, goal: NodeId) -> Option<Vec<NodeId>> {
    let mut pending = vec![body];
    while let Some(node) = pending.pop() {
        let goals = conjuncts(tree, node);
        if goals.contains(&goal) {
            return Some(goals);
        }
        for goal in goals {
            if let Some((";" | "|" | "->" | "*->", branches @ [_, _])) = callable(tree, goal) {
                pending.extend(branches);
            }
        }
    }
    None
}

/// A variable that the clause does not have yet, named like `model` with a number from `first` on.
pub fn fresh_variable(tree: &Clause<'_>, model: &str, first: usize) -> String {
    let stem = model.trim_end_matches(|last: char| last.is_ascii_digit());
    let numbers = tree
        .nodes()
        .filter_map(|it| variable(tree, it)?.strip_prefix(stem)?.parse().ok());
    let taken: FxHashSet<usize> = numbers.collect();
    let number = (first..).find(|it| !taken.contains(it)).unwrap_or(first);
    format!("{stem}{number}")
}
