//! Clauses that can be read although a comma stands for a period, or a period is missing.

use resolvent_core::describe;
use resolvent_grammar::NodeId;

use super::edits::{has_blank_line, indentation, margin};
use super::shapes::{variable, variables};
use super::{MAX_PER_CLAUSE, Scope, Unit};
use crate::analysis::program::Resolution;
use crate::analysis::terms::{Key, callable, conjuncts};
use crate::analysis::{Diagnostic, Fix};

/// `cat(tom), cat(felix).`
pub(super) fn looks_like_facts(unit: &Unit<'_, '_>) -> bool {
    let root = unit.tree.root();
    let is_fact = |&goal: &NodeId| {
        callable(unit.tree, goal).is_some_and(|(name, arguments)| {
            !arguments.is_empty() && describe(name, arguments.len()).is_none()
        })
    };
    let goals = conjuncts(unit.tree, root);
    goals.len() > 1 && goals.iter().all(is_fact) && variables(unit.tree, root).next().is_none()
}

/// Whether the second of several terms is indented below the first, as a body is below its head.
pub(super) fn opens_body(unit: &Unit<'_, '_>) -> bool {
    let margin_of = |&node: &NodeId| margin(unit.scope.text(), unit.parsed.span(node).start);
    let goals = conjuncts(unit.tree, unit.tree.root());
    goals.get(1).and_then(margin_of) > margin_of(&goals[0])
}

pub(super) fn several_heads(unit: &Unit<'_, '_>) -> Option<Diagnostic> {
    let rule = unit
        .rule
        .as_ref()
        .filter(|it| matches!((&*it.key.name, it.key.arity), ("," | ";", 2)))?;
    let separator = unit.parsed.name_span(rule.head);
    let rest = unit.parsed.span(*unit.arguments(rule.head).last()?);
    let text = unit.scope.text();
    let is_next_clause = match rule.body {
        None => {
            looks_like_facts(unit) && !opens_body(unit)
                || &*rule.key.name == ";" && margin(text, rest.start) == Some(0)
        }
        Some(_) => margin(text, rest.start)
            .is_some_and(|it| Some(it) <= margin(text, unit.item.span.start)),
    };
    if is_next_clause {
        let mut fix = Fix {
            title: "Write periods".to_owned(),
            edits: Vec::new(),
        };
        let mut rest = rule.head;
        while let Some(("," | ";", &[_, next])) = callable(unit.tree, rest) {
            let span = unit.parsed.name_span(rest);
            let period = if text[span.end..].starts_with(char::is_whitespace) {
                "."
            } else {
                ". "
            };
            (fix, rest) = (fix.and(span, period), next);
        }
        let message = "a new clause follows, so this one must end with a period";
        return Some(Diagnostic::error(separator, "missing-period", message).with([fix]));
    }
    let start = unit.item.span.start;
    let (message, fix) = match rule.body {
        Some(_) => ("a rule has only one head; write a rule for each", None),
        None if opens_body(unit) => (
            "a head is followed by `:-` and its goals",
            Some(Fix::writing(separator.clone(), " :-")),
        ),
        None => (
            "these goals stand on their own; they need a head and `:-`, or `?-` to be a query",
            Some(Fix::new("Add `?-`", start..start, "?- ")),
        ),
    };
    Some(Diagnostic::error(separator, "syntax", message).with(fix))
}

/// A fact without its period takes the directive below it for its body.
pub(super) fn swallowed_directive(unit: &Unit<'_, '_>) -> Option<Diagnostic> {
    let (rule, neck) = (unit.rule.as_ref()?, unit.parsed.name_span(unit.tree.root()));
    let (name, _) = callable(unit.tree, rule.body?)?;
    let declares = matches!(
        name,
        "dynamic"
            | "discontiguous"
            | "initialization"
            | "use_module"
            | "table"
            | "op"
            | "ensure_loaded"
    );
    let head = unit.parsed.span(rule.head);
    let text = unit.scope.text();
    let is_directive = declares || has_blank_line(text.get(head.end..neck.start)?);
    (is_directive && margin(text, neck.start) == Some(0)).then(|| {
        Diagnostic::error(
            head.clone(),
            "missing-period",
            "this clause needs a period at its end",
        )
        .with([Fix::new("Add the period", head.end..head.end, ".")])
    })
}

/// Whether the term reads like `p(_, [])`, which is a usual last clause and a poor recursive call.
fn is_last_resort(unit: &Unit<'_, '_>, term: NodeId) -> bool {
    let arguments = unit.arguments(term);
    let names: Vec<_> = variables(unit.tree, term)
        .take(MAX_PER_CLAUSE)
        .map(|it| it.1)
        .collect();
    let is_lone = |name| names.iter().filter(|&it| it == name).count() == 1;
    arguments.len() > 1
        && arguments
            .iter()
            .any(|&it| variable(unit.tree, it) == Some("_"))
        && !names.iter().any(is_lone)
}

/// A rule that ends in a comma or a semicolon takes the fact below it for its last goal.
pub(super) fn swallowed_fact(unit: &Unit<'_, '_>) -> Option<Diagnostic> {
    let (rule, text) = (unit.rule.as_ref()?, unit.scope.text());
    let (mut comma, mut before, mut last) = (None, rule.head, rule.body?);
    while let Some(("," | ";", &[left, rest])) = callable(unit.tree, last) {
        (comma, before, last) = (Some(unit.parsed.name_span(last)), left, rest);
    }
    let (comma, start) = (comma?, unit.parsed.span(last).start);
    let is_at_margin = |offset| margin(text, offset) == Some(0);
    if !is_at_margin(start)
        || is_at_margin(unit.parsed.span(before).start)
        || indentation(text, comma.start).is_some()
    {
        return None;
    }
    let (name, arguments) = callable(unit.tree, last)?;
    let Scope { program, file } = unit.scope;
    let next = file.items.get(
        file.items
            .partition_point(|it| it.span.start < unit.item.span.end),
    );
    let key = Key::new(name, arguments.len());
    let heads_next = match program.resolve(&file.module, &key) {
        _ if key == rule.key => is_last_resort(unit, last),
        // Some authors put the first goals behind the neck, and the rest at the margin.
        _ if !has_blank_line(&text[comma.end..start]) => false,
        Resolution::User { predicate, .. } => {
            predicate.clauses.first().map(|it| it.1) == next.map(|it| it.span.start)
        }
        Resolution::Unknown => !program.is_open,
        Resolution::Provided(_) => false,
    };
    heads_next.then(|| {
        Diagnostic::error(
            comma.clone(),
            "missing-period",
            "a new clause follows, so this one must end with a period",
        )
        .beside(unit.parsed.span(last), "this is read as its last goal")
        .with([Fix::new("Write a period", comma, ".")])
    })
}
