//! Arithmetic on a term that is neither a number nor a function.

use resolvent_core::functions;
use resolvent_grammar::{Code, Node, NodeId, Number, nearest};

use super::context::ItemContext;
use super::function_calls::FunctionCall;
use super::goal_fixes::{capitalized, capitalizing_fix, operator_fix};
use super::modes::{Kinds, Need, Parameter, Step, Summaries, is_function, is_one_character};
use super::term_shapes::{mentions, subterms};
use super::wrong_type::with_source;
use crate::model::diagnostic::{Diagnostic, Fix};
use crate::model::fixes::respell_fix;
use crate::model::program::Resolution;
use crate::model::terms::{Key, is_computed};

pub(super) fn check(
    context: &ItemContext<'_, '_>,
    summaries: &Summaries<'_>,
    step: &Step<'_, '_>,
) -> Option<Diagnostic> {
    let (culprit, need) = step.parameters().find_map(|(expression, parameter)| {
        matches!(parameter.need, Need::Evaluation | Need::Constraint).then_some(())?;
        Some((culprit(step, expression, parameter)?, parameter.need))
    })?;
    if summaries.has_word("arithmetic_function") {
        return None;
    }
    let (message, fix) = explain(context, summaries, step, culprit, need);
    let diagnostic = Diagnostic::new(context.parsed.span(culprit), Code::NotEvaluable, message);
    Some(with_source(
        context,
        step,
        culprit,
        diagnostic.with_fixes(fix),
    ))
}

/// The first part of the expression that cannot be evaluated.
fn culprit(step: &Step<'_, '_>, expression: NodeId, parameter: &Parameter) -> Option<NodeId> {
    let (tree, is_constraint) = (step.state.tree, parameter.need == Need::Constraint);
    let mut pending = vec![expression];
    while let Some(node) = pending.pop() {
        let is_right = match tree.node(node) {
            Node::Variable(_) if is_constraint => {
                !step.state.type_of(node).excludes(parameter.accepts)
            }
            Node::Variable(_) => step.state.kinds_of(node).overlaps(Kinds::EVALUABLE),
            Node::Number(number) => !is_constraint || !matches!(number, Number::Float(_)),
            Node::Compound { .. } if is_computed(tree, node) => true,
            Node::Compound {
                name: "?" | "#", ..
            } => is_constraint,
            Node::Compound { name: "/", .. } if is_constraint => false,
            Node::Compound {
                name: "roundtoward",
                arguments: &[value, _],
            } => {
                pending.push(value);
                true
            }
            Node::Compound { name, arguments } => {
                pending.extend(arguments.iter().rev());
                is_function(name, arguments.len())
            }
            _ if is_constraint => false,
            Node::Atom(name) => is_function(name, 0),
            Node::DoubleQuoted(text) | Node::BackQuoted(text) => is_one_character(text),
            Node::List { items, tail } => items.len() == 1 && tail.is_none(),
        };
        if !is_right {
            return Some(node);
        }
    }
    None
}

fn explain(
    context: &ItemContext<'_, '_>,
    summaries: &Summaries<'_>,
    step: &Step<'_, '_>,
    culprit: NodeId,
    need: Need,
) -> (String, Option<Fix>) {
    let (tree, shown) = (context.tree, context.show(culprit));
    if let Some(call) = FunctionCall::new(context, summaries, culprit) {
        let message = format!("`{shown}` cannot be evaluated; {}", call.advice(context));
        return (message, call.fix(context, step));
    }
    if let Some(call) = FunctionCall::new(context, summaries, step.state.resolved(culprit)) {
        let (term, advice) = (
            context.show(step.state.resolved(culprit)),
            call.advice(context),
        );
        return (
            format!("`{shown}` is the term `{term}`, so it cannot be evaluated; {advice}"),
            None,
        );
    }
    match tree.node(culprit) {
        Node::Number(_) => (
            format!("a constraint works on integers, and `{shown}` is none"),
            None,
        ),
        Node::Compound { name: "/", .. } if need == Need::Constraint => (
            "a constraint works on integers, so it divides with `//`".to_owned(),
            operator_fix(context, culprit, "//"),
        ),
        Node::Compound { name, arguments } if tree.notation(culprit).is_none() => unknown_function(
            context,
            summaries,
            culprit,
            &Key::new(name, arguments.len()),
        ),
        Node::Atom(name) if is_meant_as_variable(context, name) => (
            format!(
                "`{name}` is an atom, so it cannot be evaluated; a variable starts with a capital"
            ),
            capitalizing_fix(context, &[name]),
        ),
        node => {
            let noun = step.state.kinds_of(culprit).noun().unwrap_or("no number");
            let message = format!("`{shown}` is {noun}, so it cannot be evaluated");
            if let Node::Atom(name) = node
                && let Resolution::User { .. } = summaries.resolve(step.module, name, 1)
            {
                return (
                    format!(
                        "{message}; `{name}/1` is a predicate, so call it first with a variable for the value"
                    ),
                    None,
                );
            }
            match relation_on_terms(step).filter(|_| step.arguments.contains(&culprit)) {
                Some((operator, purpose)) => (
                    format!("{message}; `{operator}` {purpose}"),
                    operator_fix(context, step.goal, operator),
                ),
                None => (message, None),
            }
        }
    }
}

/// Whether the clause has the atom as an argument of its head or as a result, or has a variable of
/// that name.
pub fn is_meant_as_variable(context: &ItemContext<'_, '_>, name: &str) -> bool {
    let tree = context.tree;
    let is_it = |&node: &NodeId| tree.node(node) == Node::Atom(name);
    let is_in_head =
        (context.rule.iter()).any(|it| subterms(tree, it.head).skip(1).any(|it| is_it(&it)));
    capitalized(name).is_some_and(|variable| {
        is_in_head
            || mentions(tree, tree.root(), &variable)
            || (context.goals(|it| it == "is")).any(|(.., sides)| sides.first().is_some_and(is_it))
    })
}

/// The operator that does for any term what the goal's does for numbers, with words for that.
fn relation_on_terms(step: &Step<'_, '_>) -> Option<(&'static str, &'static str)> {
    let ordered = "compares other terms, in their standard order";
    Some(match step.provided()?.0 {
        "is" => ("=", "gives a variable any term as its value"),
        "=:=" => ("==", "compares other terms"),
        "=\\=" => ("\\==", "compares other terms"),
        "<" => ("@<", ordered),
        ">" => ("@>", ordered),
        "=<" => ("@=<", ordered),
        ">=" => ("@>=", ordered),
        _ => return None,
    })
}

fn unknown_function(
    context: &ItemContext<'_, '_>,
    summaries: &Summaries<'_>,
    node: NodeId,
    key: &Key,
) -> (String, Option<Fix>) {
    let message = format!("`{key}` is not an arithmetic function");
    let module = &context.scope.file.module;
    if let Some(function) = functions().iter().find(|it| it.name == &*key.name) {
        let other = Key::new(function.name, function.parameters.len());
        return (format!("{message}, though `{other}` is"), None);
    }
    if let (",", 2) = (&*key.name, key.arity) {
        return (
            "a comma cannot be evaluated; a decimal fraction has a period".to_owned(),
            None,
        );
    }
    if !matches!(
        summaries.resolve(module, &key.name, key.arity),
        Resolution::Unknown
    ) {
        return (
            format!("{message} but a predicate, which succeeds or fails and has no value"),
            None,
        );
    }
    let synonym = match (&*key.name, key.arity) {
        ("power" | "pow" | "expt", 2) => Some("**"),
        ("modulo" | "remainder", 2) => Some("mod"),
        ("maximum", 2) => Some("max"),
        ("minimum", 2) => Some("min"),
        ("ln", 1) => Some("log"),
        ("int", 1) => Some("truncate"),
        ("absolute" | "fabs", 1) => Some("abs"),
        ("root" | "square_root", 1) => Some("sqrt"),
        _ => None,
    };
    let alike = functions()
        .iter()
        .filter(|it| it.parameters.len() == key.arity);
    let Some(name) = synonym.or_else(|| nearest(&key.name, alike.map(|it| it.name))) else {
        return (message, None);
    };
    let is_simple = |&node: &NodeId| !matches!(context.tree.node(node), Node::Compound { .. });
    let fix = match context.arguments(node) {
        // Only a whole side of a goal needs no parentheses around an operator.
        &[left, right] if matches!(name, "**" | "mod") => {
            let operand =
                |node| match is_simple(&node) && !context.parsed.text(node).starts_with('-') {
                    true => context.parsed.text(node).to_owned(),
                    false => format!("({})", context.parsed.text(node)),
                };
            let is_whole = context
                .calls
                .iter()
                .any(|it| context.arguments(it.node).contains(&node));
            let text = format!("{} {name} {}", operand(left), operand(right));
            let text = if is_whole { text } else { format!("({text})") };
            Some(Fix::replacement(context.parsed.span(node), &text))
        }
        _ => respell_fix(context.parsed, node, name),
    };
    (format!("{message}; did you mean `{name}`?"), fix)
}
