//! Edits of a body, and words for its goals, that the lints on modes and types share.

use resolvent_grammar::{Node, NodeId};

use super::context::ItemContext;
use super::modes::Step;
use super::term_shapes::{conjunction_of, fresh_variable, mentions, variable};
use crate::model::diagnostic::Fix;
use crate::model::layout::goal_separator;
use crate::model::terms::{Key, callable};

/// The indicator of the predicate that the goal calls.
pub fn callee_name(step: &Step<'_, '_>) -> String {
    Key::new(step.name, step.arity()).spelled(step.place.is_grammar)
}

/// The first goal behind `goal` in its conjunction that has the variable.
pub fn later_mention(context: &ItemContext<'_, '_>, goal: NodeId, name: &str) -> Option<NodeId> {
    let goals = conjunction_of(context.tree, context.body()?, goal)?;
    let mut later = goals.into_iter().skip_while(|&it| it != goal).skip(1);
    later.find(|&it| mentions(context.tree, it, name))
}

/// The fix that moves a goal behind a later one of its conjunction.
pub fn move_behind_fix(context: &ItemContext<'_, '_>, goal: NodeId, last: NodeId) -> Option<Fix> {
    let tree = context.tree;
    let goals = conjunction_of(tree, context.body()?, goal)?;
    let index = |goal| goals.iter().position(|&it| it == goal);
    let passed = goals.get(index(goal)? + 1..=index(last)?)?;
    let result = match callable(tree, goal) {
        Some(("is", &[result, _])) => variable(tree, result),
        _ => None,
    };
    let is_in_the_way = |&other: &NodeId| {
        tree.node(other) == Node::Atom("!") || result.is_some_and(|it| mentions(tree, other, it))
    };
    let (own, next) = (
        context.parsed.span(goal),
        context.parsed.span(*passed.first()?),
    );
    let (separator, end) = (
        &context.scope.text()[own.end..next.start],
        context.parsed.span(last).end,
    );
    let is_control = matches!(
        callable(tree, last),
        Some((";" | "|" | "->" | "*->" | "\\+", _))
    );
    (separator.trim() == "," && !is_control && !passed.iter().any(is_in_the_way)).then(|| {
        let title = format!("Move it behind `{}`", context.show(last));
        let moved = format!("{separator}{}", context.parsed.text(goal));
        Fix::new(title, own.start..next.start, "").with_edit(end..end, moved)
    })
}

/// The fix that runs `new` before `goal`, which may be part of a grammar body.
pub fn insertion_fix(
    context: &ItemContext<'_, '_>,
    title: String,
    goal: NodeId,
    new: &str,
    is_grammar: bool,
) -> Option<Fix> {
    conjunction_of(context.tree, context.body()?, goal)?;
    let start = context.parsed.span(goal).start;
    let separator = goal_separator(context.scope.text(), start);
    let inserted = match is_grammar {
        true => format!("{{ {new} }}{separator}"),
        false => format!("{new}{separator}"),
    };
    Some(Fix::new(title, start..start, inserted))
}

/// The fix that gives a goal another infix operator.
pub fn operator_fix(context: &ItemContext<'_, '_>, goal: NodeId, operator: &str) -> Option<Fix> {
    let (span, text) = (context.parsed.name_span(goal), context.scope.text());
    let before = if text[..span.start].ends_with(char::is_whitespace) {
        ""
    } else {
        " "
    };
    let after = if text[span.end..].starts_with(char::is_whitespace) {
        ""
    } else {
        " "
    };
    let is_infix = span.start > context.parsed.span(goal).start;
    is_infix.then(|| Fix::replacement(span, &format!("{before}{operator}{after}")))
}

/// The variable that is spelled like an atom, as `Total` is like `total`, if there is one.
pub fn capitalized(name: &str) -> Option<String> {
    let mut characters = name.chars();
    let first = characters.next().filter(|it| it.is_lowercase())?;
    let is_plain = characters
        .clone()
        .all(|it| it.is_alphanumeric() || it == '_');
    is_plain.then(|| first.to_uppercase().chain(characters).collect())
}

/// A variable that the clause does not have yet, named after an atom.
pub fn variable_for(context: &ItemContext<'_, '_>, name: &str) -> String {
    let words: Option<String> = name.split('_').map(capitalized).collect();
    let model = words.unwrap_or_else(|| "Result".to_owned());
    match mentions(context.tree, context.tree.root(), &model) {
        true => fresh_variable(context.tree, &model, 1),
        false => model,
    }
}

/// The fix that makes a variable of each of these atoms, wherever the clause has it as data.
pub fn capitalizing_fix(context: &ItemContext<'_, '_>, atoms: &[&str]) -> Option<Fix> {
    let is_called = |node| context.calls.iter().any(|it| it.node == node);
    let is_head = |node| context.rule.as_ref().is_some_and(|it| it.head == node);
    let mut edits = Vec::new();
    for node in context.tree.nodes() {
        if let Node::Atom(name) = context.tree.node(node)
            && atoms.contains(&name)
            && !is_called(node)
            && !is_head(node)
        {
            edits.push((context.parsed.span(node), capitalized(name)?));
        }
    }
    let title = match atoms {
        [name] => format!("Change `{name}` to `{}`", capitalized(name)?),
        _ => "Start the variables with capitals".to_owned(),
    };
    Some(Fix { title, edits })
}
