//! Goals such as `N is N + 1`, which treat a variable as a place to store values in.

use resolvent_grammar::{Node, NodeId};

use super::shapes::{conjunction_of, fresh_variable, is_number, mentions, variable, variables};
use super::{MAX_PER_CLAUSE, Unit};
use crate::analysis::terms::callable;
use crate::analysis::{Diagnostic, Fix};

pub(super) fn check(unit: &Unit<'_, '_>, found: &mut Vec<Diagnostic>) {
    let faults = unit
        .goals(|name| matches!(name, "is" | "=" | "#=" | "append"))
        .filter_map(|(call, ..)| Some((call.node, assigned(unit, call.node)?)));
    for (goal, target) in faults.take(MAX_PER_CLAUSE) {
        let name = unit.parsed.text(target);
        let message = format!(
            "`{name}` cannot be given a new value, because a variable never changes; use a new one, such as `{}`",
            fresh_variable(unit.tree, name, 1)
        );
        let diagnostic = Diagnostic::warning(unit.parsed.span(goal), "self-assignment", message);
        found.push(diagnostic.with(new_variable(unit, goal, target)));
    }
}

/// The variable that the goal would change.
pub(super) fn assigned(unit: &Unit<'_, '_>, goal: NodeId) -> Option<NodeId> {
    let tree = unit.tree;
    let named = |node| variable(tree, node).filter(|&name| name != "_");
    match callable(tree, goal)? {
        ("is", &[target, value]) => {
            let name = named(target).filter(|name| mentions(tree, value, name))?;
            let changes = match callable(tree, value)? {
                // `N is N // 2 * 2` asks whether N is even.
                ("*", &[left, right]) => ![left, right]
                    .iter()
                    .any(|&it| matches!(callable(tree, it), Some(("//" | "/" | "div", _)))),
                ("+" | "-" | "/" | "//" | "div" | "**" | "^" | "<<" | ">>", [_, _])
                | ("-", [_]) => true,
                // `N is max(N, M)` could be a test, unless N is then handed on as if it were new.
                (_, [_, _]) => is_handed_on(unit, goal, name),
                _ => false,
            };
            changes.then_some(target)
        }
        (relation @ ("=" | "#="), &[target, value]) => {
            let name = named(target)?;
            let (operator @ ("+" | "-" | "*" | "/" | "//"), &[left, right]) =
                callable(tree, value)?
            else {
                return None;
            };
            let other = [(left, right), (right, left)]
                .into_iter()
                .find(|&(it, _)| named(it) == Some(name))?
                .1;
            let is_step = is_number(tree, other) && matches!(operator, "+" | "-");
            // A cyclic term may be what is wanted, but not for a variable that has come in by the head.
            let is_given = || {
                unit.rule
                    .as_ref()
                    .is_some_and(|it| mentions(tree, it.head, name))
            };
            let is_computed = || is_number(tree, other) || named(other).is_some();
            match relation {
                "=" => {
                    is_computed() && is_given()
                        || is_step
                            && is_handed_on(unit, goal, name)
                            && !is_first(unit, target, name)
                }
                _ => is_step,
            }
            .then_some(target)
        }
        ("append", &[front, back, whole]) => {
            let is_items = |node| matches!(tree.node(node), Node::List { tail: None, .. });
            let name = named(whole)?;
            let grows = named(front) == Some(name) && is_items(back);
            grows.then_some(whole)
        }
        _ => None,
    }
}

pub(super) fn is_first(unit: &Unit<'_, '_>, occurrence: NodeId, name: &str) -> bool {
    unit.tree
        .nodes()
        .find(|&it| variable(unit.tree, it) == Some(name))
        == Some(occurrence)
}

fn is_handed_on(unit: &Unit<'_, '_>, goal: NodeId, name: &str) -> bool {
    let end = unit.tree.node_span(goal).end;
    let later = &unit.calls[unit
        .calls
        .partition_point(|it| unit.tree.node_span(it.node).start < end)..];
    let takes = |node| {
        unit.arguments(node)
            .iter()
            .any(|&it| variable(unit.tree, it) == Some(name))
    };
    later
        .iter()
        .take(MAX_PER_CLAUSE)
        .any(|call| takes(call.node))
}

/// Gives a new name to the new value if later goals use that, and else to the old one.
fn new_variable(unit: &Unit<'_, '_>, goal: NodeId, target: NodeId) -> Option<Fix> {
    let (tree, name, body) = (unit.tree, unit.parsed.text(target), unit.body()?);
    let goals = conjunction_of(tree, body, goal)?;
    let (before, after) = goals.split_at(goals.iter().position(|&it| it == goal)?);
    let uses = |goals: &[NodeId]| -> Vec<NodeId> {
        let all = goals.iter().flat_map(|&it| variables(tree, it));
        all.filter(|&(_, other)| other == name)
            .map(|(node, _)| node)
            .collect()
    };
    let (earlier, mut own, later) = (uses(before), uses(&after[..1]), uses(&after[1..]));
    own.retain(|&it| it != target);
    let (new, renamed) = match (earlier.is_empty(), later.is_empty()) {
        (_, false) => (
            fresh_variable(tree, name, 1),
            [vec![target], later].concat(),
        ),
        (false, true) if !is_used_on_the_way(unit, goals[0], name) => {
            (fresh_variable(tree, name, 0), [earlier, own].concat())
        }
        (_, true) => return None,
    };
    Some(Fix {
        title: format!("Use a new variable, `{new}`"),
        edits: renamed
            .into_iter()
            .map(|it| (unit.parsed.span(it), new.clone()))
            .collect(),
    })
}

/// Whether a goal that leads to the branch which starts with `first` has the variable too.
fn is_used_on_the_way(unit: &Unit<'_, '_>, first: NodeId, name: &str) -> bool {
    let (tree, start) = (unit.tree, unit.tree.node_span(first).start);
    tree.nodes().any(|node| match callable(tree, node) {
        Some(("," | "->" | "*->", &[left, right])) => {
            tree.node_span(right).range().contains(&start) && mentions(tree, left, name)
        }
        _ => false,
    })
}
