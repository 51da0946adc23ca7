//! Goals such as `N is N + 1`, which treat a variable as a place to store values in.

use resolvent_core::rules::SyntaxTerm;
use resolvent_grammar::{Code, Node, NodeId, Notation, TextKind};

use super::context::{ItemContext, MAX_PER_CLAUSE};
use super::modes::{Binding, Step, may_unify};
use super::term_shapes::{
    conjunction_of, fresh_variable, is_number, mentions, variable, variables,
};
use crate::model::diagnostic::{Diagnostic, Fix};
use crate::model::terms::{callable, is_computed, natural};

pub(super) fn check(context: &ItemContext<'_, '_>, step: &Step<'_, '_>) -> Option<Diagnostic> {
    if step.place.is_grammar {
        return None;
    }
    let goal = step.goal;
    let second_value = second_value(step);
    let target = reassigned_variable(context, goal)
        .or_else(|| extended_variable(context, step))
        .or(second_value)?;
    let name = context.parsed.text(target);
    let message = format!(
        "`{name}` cannot be given a new value, because a variable never changes; use a new one, such as `{}`",
        fresh_variable(context.tree, name, 1)
    );
    let diagnostic = Diagnostic::new(context.parsed.span(goal), Code::SelfAssignment, message)
        .with_fixes(new_variable_fix(context, goal, target));
    Some(
        match second_value.and_then(|it| step.state.value(it).source) {
            Some(first) => diagnostic.with_related(
                context.parsed.span(first),
                format!("`{name}` gets its value here"),
            ),
            None => diagnostic,
        },
    )
}

/// The variable to which an earlier goal has given another value, as in `X = 1, X = 2`.
fn second_value(step: &Step<'_, '_>) -> Option<NodeId> {
    let (state, tree) = (step.state, step.state.tree);
    let (relation @ ("=" | "is"), &[target, value]) = step.provided()? else {
        return None;
    };
    let (old, new) = (state.value(target).term?, state.resolved(value));
    let has_strings = state.flags.double_quotes == TextKind::String;
    let differs = !may_unify(
        SyntaxTerm::new(tree, old),
        SyntaxTerm::new(tree, new),
        has_strings,
    );
    // `Sum = 15, Sum is A + B` is a test, but a zero is the initial value of a counter.
    let is_assignment = relation == "="
        || is_number(tree, new)
        || natural(tree, old) == Some(0) && variable(tree, new).is_none();
    (differs && is_assignment && !step.place.is_test).then_some(target)
}

/// The variable that the goal puts into a term of its own, as in `Stack = [X|Stack]`.
fn extended_variable(context: &ItemContext<'_, '_>, step: &Step<'_, '_>) -> Option<NodeId> {
    let (state, tree) = (step.state, step.state.tree);
    let ("=", &[left, right]) = step.provided()? else {
        return None;
    };
    let (target, term) = match variable(tree, left) {
        Some(_) => (left, right),
        None => (right, left),
    };
    let name = variable(tree, target).filter(|_| variable(tree, term).is_none())?;
    if state.is_free(target) || is_computed(tree, term) || state.occurrences(target, term) == 0 {
        return None;
    }
    // `Ones = [1|Ones]` builds a cyclic term, if the variable may be unbound and nothing uses it.
    let is_update = variables(tree, term).any(|it| it.1 != name)
        || state.value(target).binding == Binding::Unknown
        || is_passed_on(context, step.goal, name);
    let is_meant = context.parsed.source.contains("cyclic");
    (is_update && !is_meant && !step.place.is_test).then_some(target)
}

/// The variable that the goal would change.
pub(super) fn reassigned_variable(context: &ItemContext<'_, '_>, goal: NodeId) -> Option<NodeId> {
    let tree = context.tree;
    let named = |node| variable(tree, node).filter(|&name| name != "_");
    match callable(tree, goal)? {
        ("is", &[target, value]) => {
            let name = named(target).filter(|name| mentions(tree, value, name))?;
            if may_be_an_equation(context, goal, name, value) {
                return None;
            }
            let changes = match callable(tree, value)? {
                // `N is N // 2 * 2` asks whether N is even.
                ("*", &[left, right]) => ![left, right]
                    .iter()
                    .any(|&it| matches!(callable(tree, it), Some(("//" | "/" | "div", _)))),
                ("+" | "-" | "/" | "//" | "div" | "**" | "^" | "<<" | ">>", [_, _])
                | ("-", [_]) => true,
                // `N is max(N, M)` could be a test, unless N is then handed on as if it were new.
                (_, [_, _]) => is_passed_on(context, goal, name),
                _ => false,
            };
            changes.then_some(target)
        }
        ("=", &[target, value]) if tree.notation(value) == Some(Notation::Access) => {
            let (dict, function) = (context.arguments(value)[0], context.arguments(value)[1]);
            let is_put = matches!(callable(tree, function), Some(("put", [_, ..])));
            (is_put && named(target)? == named(dict)?).then_some(target)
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
                context
                    .rule
                    .as_ref()
                    .is_some_and(|it| mentions(tree, it.head, name))
            };
            let is_computed = || is_number(tree, other) || named(other).is_some();
            match relation {
                "=" => {
                    is_computed() && is_given()
                        || is_step
                            && is_passed_on(context, goal, name)
                            && !is_first_occurrence(context, target, name)
                }
                _ => is_step,
            }
            .then_some(target)
        }
        ("append", &[front, back, whole]) => {
            let is_items = |node| matches!(tree.node(node), Node::List { tail: None, .. });
            let name = named(whole)?;
            let grows = |old, added| named(old) == Some(name) && is_items(added);
            (grows(front, back) || grows(back, front)).then_some(whole)
        }
        ("delete" | "subtract", &[old, _, new]) => {
            (named(old)? == named(new)? && is_passed_on(context, goal, named(new)?)).then_some(new)
        }
        ("succ", &[old, new]) | ("select" | "selectchk", &[_, old, new]) => {
            (named(old)? == named(new)?).then_some(new)
        }
        ("atom_concat" | "string_concat", &[front, back, whole]) => {
            let name = named(whole)?;
            let is_text = |it| matches!(tree.node(it), Node::Atom(text) | Node::DoubleQuoted(text) if !text.is_empty());
            let grows = |old, added| named(old) == Some(name) && is_text(added);
            (grows(front, back) || grows(back, front)).then_some(whole)
        }
        _ => None,
    }
}

/// Whether `Name is Value` may test a candidate that an earlier goal has chosen, as in
/// `member(N, Ns), N is Sum mod N + 1`.
fn may_be_an_equation(
    context: &ItemContext<'_, '_>,
    goal: NodeId,
    name: &str,
    value: NodeId,
) -> bool {
    let tree = context.tree;
    let is_it = |&node: &NodeId| variable(tree, node) == Some(name);
    let is_step = context.arguments(value).iter().any(is_it);
    let mut choices = context.goals(|it| matches!(it, "member" | "select" | "between"));
    !is_step
        && !is_passed_on(context, goal, name)
        && choices.any(|(call, _, arguments)| {
            call.node.index() < goal.index() && arguments.iter().any(is_it)
        })
}

pub(super) fn is_first_occurrence(
    context: &ItemContext<'_, '_>,
    occurrence: NodeId,
    name: &str,
) -> bool {
    context
        .tree
        .nodes()
        .find(|&it| variable(context.tree, it) == Some(name))
        == Some(occurrence)
}

/// Whether a goal after `goal` has the variable as an argument.
fn is_passed_on(context: &ItemContext<'_, '_>, goal: NodeId, name: &str) -> bool {
    let end = context.tree.node_span(goal).end;
    let later = &context.calls[context
        .calls
        .partition_point(|it| context.tree.node_span(it.node).start < end)..];
    let takes = |node| {
        context
            .arguments(node)
            .iter()
            .any(|&it| variable(context.tree, it) == Some(name))
    };
    later
        .iter()
        .take(MAX_PER_CLAUSE)
        .any(|call| takes(call.node))
}

/// The fix that gives a new name to the new value if later goals use that value, and else to the
/// old value.
fn new_variable_fix(context: &ItemContext<'_, '_>, goal: NodeId, target: NodeId) -> Option<Fix> {
    let (tree, name, body) = (context.tree, context.parsed.text(target), context.body()?);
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
        (false, true) if !is_used_on_the_way(context, goals[0], name) => {
            (fresh_variable(tree, name, 0), [earlier, own].concat())
        }
        (_, true) => return None,
    };
    Some(Fix {
        title: format!("Use a new variable, `{new}`"),
        edits: renamed
            .into_iter()
            .map(|it| (context.parsed.span(it), new.clone()))
            .collect(),
    })
}

/// Whether a goal that leads to the branch which starts with `first` has the variable too.
fn is_used_on_the_way(context: &ItemContext<'_, '_>, first: NodeId, name: &str) -> bool {
    let (tree, start) = (context.tree, context.tree.node_span(first).start);
    tree.nodes().any(|node| match callable(tree, node) {
        Some(("," | "->" | "*->", &[left, right])) => {
            tree.node_span(right).range().contains(&start) && mentions(tree, left, name)
        }
        _ => false,
    })
}
