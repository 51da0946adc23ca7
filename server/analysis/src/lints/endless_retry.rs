//! Counting recursions whose recursive clause has no guard. The first answer is right, but a search
//! for another counts past the base case without end.

use resolvent_grammar::{Code, Node, NodeId, Number};

use super::context::ItemContext;
use super::goal_fixes::insertion_fix;
use super::modes::{Callee, SourceClause, Step};
use super::term_shapes::{subterms, variable};
use crate::model::diagnostic::Diagnostic;
use crate::model::terms::{Rule, callable, conjuncts, natural};

#[derive(Default)]
pub struct EndlessRetry {
    /// A goal so far may fail, and so end the recursion.
    is_guarded: bool,
    /// The end of the latest if-then-else that has a branch for every case.
    complete_until: usize,
    pub fault: Option<Diagnostic>,
}

/// Where a base case stops the count: at a number, or at what another argument holds.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Limit {
    Number(i64),
    Argument(usize),
}

/// A base case, with the comparison by which a count has not reached it.
struct Stop<'c, 'p> {
    clause: &'c SourceClause<'p>,
    limit: Limit,
    guard: &'static str,
}

impl EndlessRetry {
    pub(super) fn note(&mut self, context: &ItemContext<'_, '_>, step: &Step<'_, '_>) {
        if step.name == "!" {
            // A cut behind the recursive call takes away the choice to go on.
            self.fault = None;
        }
        let Some(rule) = context.own_rule().filter(|_| !self.is_guarded) else {
            return;
        };
        let span = context.tree.node_span(step.goal);
        if step.is_recursion_of(rule) {
            self.is_guarded = true;
            if !step.place.is_optional && !step.place.is_test {
                self.fault = check(context, rule, step);
            }
        } else if step.name == ";" && has_else(context, step.goal) {
            self.complete_until = self.complete_until.max(span.end);
        } else {
            let is_condition = step.place.is_test && span.start < self.complete_until;
            let is_type_test = matches!(step.provided(), Some(("integer" | "number", _)));
            self.is_guarded = !is_condition && !is_type_test && !step.is_total();
        }
    }
}

/// Whether a disjunction is a chain of conditions that ends in a branch without one.
fn has_else(context: &ItemContext<'_, '_>, mut goal: NodeId) -> bool {
    let is_conditional = |node| matches!(callable(context.tree, node), Some(("->", _)));
    while let Some((";", &[first, rest])) = callable(context.tree, goal) {
        if !is_conditional(first) {
            return false;
        }
        goal = rest;
    }
    !is_conditional(goal)
}

fn check(
    context: &ItemContext<'_, '_>,
    rule: &Rule<'_>,
    call: &Step<'_, '_>,
) -> Option<Diagnostic> {
    let Callee::Own(summary) = call.callee else {
        return None;
    };
    let (definition, head) = (&summary.definition, context.arguments(rule.head));
    let is_own = |it: &&SourceClause<'_>| std::ptr::eq(it.item, context.item);
    let others = || definition.clauses.iter().filter(|it| !is_own(it));
    (0..head.len()).find_map(|position| {
        let is_down = counts_down(call, head[position], call.arguments[position])?;
        if definition.predicate.is_tabled || others().any(SourceClause::may_commit) || !matches_again(context, head, call) {
            return None;
        }
        // A list that the clause builds ends in every base case. Any other is taken apart.
let is_closed = |it: &SourceClause<'_>, at| matches!(it.argument(at), Some(Node::Atom("[]") | Node::List { tail: None, .. }));
let mut lists = (0..head.len()).filter(|&at| variable(context.tree, head[at]).is_none());
if lists.any(|at| !others().all(|it| is_closed(it, at) && stop(it, position, is_down).is_some())) {
    return None;
}
let stops = others().filter_map(|it| stop(it, position, is_down));
        let stop = stops.reduce(|near, it| if (it.limit > near.limit) == is_down { it } else { near })?;
        let limit = match stop.limit {
            Limit::Number(value) => value.to_string(),
            // `from(N, N). from(N, X) :- M is N + 1, from(M, X).` is meant to go on for ever.
            Limit::Argument(at) if is_enumeration(context, head, call, at) => return None,
            Limit::Argument(at) => variable(context.tree, head[at])?.to_owned(),
        };
        let name = context.parsed.text(head[position]);
        let guard = format!("{name} {} {limit}", stop.guard);
        let direction = if is_down { "down" } else { "up" };
        let effect = match stop.clause.item.span.start < context.item.span.start {
            true => "a search for another answer",
            false => "every call",
        };
        let message = format!(
            "this clause also takes the calls of the base case, so {effect} counts `{name}` {direction} past `{limit}` without end; start it with `{guard}`"
        );
        let first = *conjuncts(context.tree, rule.body?).first()?;
        let is_control = matches!(callable(context.tree, first), Some((";" | "->", _)));
        let fix = insertion_fix(context, format!("Add `{guard}`"), first, &guard, rule.is_grammar);
        let diagnostic = Diagnostic::new(context.parsed.span(rule.head), Code::EndlessRetry, message)
            .with_fixes(fix.filter(|_| !is_control));
        Some(match std::ptr::eq(stop.clause.file, context.scope.file) {
            true => diagnostic.with_related(stop.clause.parsed.span(stop.clause.head), "this is the base case"),
            false => diagnostic,
        })
    })
}

/// Whether `next` is less than `counter`, if it is computed from that by a fixed step.
fn counts_down(call: &Step<'_, '_>, counter: NodeId, next: NodeId) -> Option<bool> {
    let (state, tree) = (call.state, call.state.tree);
    let ("is", &[result, value]) = callable(tree, state.value(next).source?)? else {
        return None;
    };
    let (operator, &[left, right]) =
        callable(tree, value).filter(|_| state.is_same(result, next))?
    else {
        return None;
    };
    let steps_by =
        |from, step, least| state.is_same(from, counter) && natural(tree, step) >= Some(least);
    match operator {
        "-" if steps_by(left, right, 1) => Some(true),
        "//" | "div" if steps_by(left, right, 2) => Some(true),
        "+" if steps_by(left, right, 1) || steps_by(right, left, 1) => Some(false),
        _ => None,
    }
}

/// Whether the head matches each call that the clause makes of itself. A list in the head does so
/// only if the clause builds it, and does not take it apart.
fn matches_again(context: &ItemContext<'_, '_>, head: &[NodeId], call: &Step<'_, '_>) -> bool {
    let (state, tree) = (call.state, context.tree);
    let count = |node| head.iter().filter(|&&it| state.is_same(it, node)).count();
    let is_computed =
        |node| (context.goals(|it| it == "is")).any(|(.., sides)| state.is_same(sides[0], node));
    let is_known = |node| variable(tree, node).is_none() || count(node) == 1 || is_computed(node);
    let mut lists = 0;
    head.iter()
        .zip(call.arguments)
        .all(|(&own, &passed)| match tree.node(own) {
            Node::Variable(_) => count(own) <= 1,
            Node::List {
                items,
                tail: Some(rest),
            } => {
                lists += 1;
                lists == 1
                    && state.is_same(rest, passed)
                    && items.iter().all(|&it| subterms(tree, it).all(is_known))
            }
            _ => false,
        })
}

/// Whether the clause does nothing but count, and hands the limit on as its answer.
fn is_enumeration(
    context: &ItemContext<'_, '_>,
    head: &[NodeId],
    call: &Step<'_, '_>,
    limit: usize,
) -> bool {
    let is_kept = |at: usize| call.state.is_same(head[at], call.arguments[at]);
    !is_kept(limit)
        || context.calls.len() == 2 && (0..head.len()).filter(|&at| !is_kept(at)).count() == 1
}

/// How a clause ends a count at `position`, if it is a base case for one.
fn stop<'c, 'p>(
    clause: &'c SourceClause<'p>,
    position: usize,
    is_down: bool,
) -> Option<Stop<'c, 'p>> {
    let (tree, head, rule) = (&*clause.parsed.tree, clause.arguments(), clause.rule());
    let counter = *head.get(position)?;
    let is_same = |left, right| {
        variable(tree, left).is_some_and(|it| it != "_" && variable(tree, right) == Some(it))
    };
    let limit_of = |node| match tree.node(node) {
        Node::Number(&Number::Integer(value)) => Some(Limit::Number(value)),
        _ => (0..head.len())
            .find(|&at| at != position && is_same(head[at], node))
            .map(Limit::Argument),
    };
    let (comparison, limit) = match limit_of(counter) {
        Some(limit) => ("=", limit),
        None => match callable(tree, *conjuncts(tree, rule.body?).first()?)? {
            (comparison, &[left, right]) if is_same(left, counter) => {
                (comparison, limit_of(right)?)
            }
            _ => return None,
        },
    };
    let guard = match (comparison, is_down) {
        ("=" | "==" | "=:=" | "is" | "=<", true) => ">",
        ("<", true) => ">=",
        ("=" | "==" | "=:=" | "is" | ">=", false) => "<",
        (">", false) => "=<",
        _ => return None,
    };
    Some(Stop {
        clause,
        limit,
        guard,
    })
}
