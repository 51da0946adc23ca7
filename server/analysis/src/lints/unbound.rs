//! Arithmetic on a variable that no goal before it can have bound.

use resolvent_grammar::{Code, Node, NodeId, Warning};

use super::context::ItemContext;
use super::goal_fixes::{callee_name, later_mention, move_behind_fix, operator_fix};
use super::modes::{Need, Step};
use super::self_assignment::reassigned_variable;
use super::term_shapes::{subterms, variables};
use crate::model::diagnostic::{Diagnostic, Fix};
use crate::model::terms::{callable, is_computed};

pub(super) fn check(context: &ItemContext<'_, '_>, step: &Step<'_, '_>) -> Option<Diagnostic> {
    let tree = context.tree;
    for (expression, parameter) in step.parameters() {
        if parameter.need == Need::Evaluation
            && let Some(unbound) = subterms(tree, expression).find(|&it| step.state.is_free(it))
            // What `Dict.Key` does with its variables is not arithmetic.
            && !subterms(tree, expression).any(|it| {
                is_computed(tree, it) && tree.node_span(it).contains(tree.node_span(unbound).start)
            })
        {
            return explain(context, step, unbound);
        }
    }
    None
}

fn explain(
    context: &ItemContext<'_, '_>,
    step: &Step<'_, '_>,
    unbound: NodeId,
) -> Option<Diagnostic> {
    let (goal, body) = (step.goal, context.body()?);
    let (tree, name, span) = (
        context.tree,
        context.parsed.text(unbound),
        context.parsed.span(unbound),
    );
    let is_misspelled = || {
        let mut singletons = Warning::singletons(tree).into_iter();
        singletons.any(|it| {
            it.span == tree.node_span(unbound)
                && it.fixes.iter().any(|fix| !fix.text.starts_with('_'))
        })
    };
    // A self-assignment and a misspelled variable have messages of their own, which name the cause.
    if reassigned_variable(context, goal).is_some() || is_misspelled() {
        return None;
    }
    let warning = |reason: &str| {
        let failure = match step.provided() {
            Some(_) => "it cannot be evaluated".to_owned(),
            None => format!("`{}` cannot evaluate it", callee_name(step)),
        };
        let message = format!("`{name}` has no value yet, so {failure}; {reason}");
        Diagnostic::new(span.clone(), Code::UnboundArithmetic, message)
    };
    if let Some(("is", &[left, _])) = callable(tree, goal).filter(|it| it.1[1] == unbound)
        && matches!(tree.node(left), Node::Compound { .. })
    {
        let swapped = format!("{name} is {}", context.parsed.text(left));
        let is_plain = context.parsed.span(goal) == (context.parsed.span(left).start..span.end);
        let fix = is_plain.then(|| Fix::replacement(context.parsed.span(goal), &swapped));
        return Some(
            warning("`is` evaluates its right side, and gives the result to its left")
                .with_fixes(fix),
        );
    }
    if let Some(("=:=", &[left, right])) = callable(tree, goal)
        && left == unbound
        && matches!(tree.node(right), Node::Compound { .. })
    {
        let fix = operator_fix(context, goal, "is");
        return Some(warning("`=:=` only compares, and `is` gives a value").with_fixes(fix));
    }
    if let Some(binder) = later_mention(context, goal, name) {
        let warning = warning("goals run in order, so put this one behind the one that binds it");
        let part = format!("`{name}` can get its value only here");
        return Some(
            warning
                .with_related(context.parsed.span(binder), part)
                .with_fixes(move_behind_fix(context, goal, binder)),
        );
    }
    let is_earlier =
        |&(node, other): &(NodeId, &str)| other == name && node.index() < unbound.index();
    Some(match variables(tree, body).find(is_earlier) {
        Some((earlier, _)) => warning("no goal before this one leaves it a value").with_related(
            context.parsed.span(earlier),
            "nothing that is bound here reaches it",
        ),
        None => warning("neither the head nor an earlier goal binds it"),
    })
}
