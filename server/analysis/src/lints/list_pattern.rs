//! Lists with a comma where a bar is meant, as in `[_,T]` for `[_|T]`, and the reverse.
//!
//! The evidence is a recursion: what it has at the position of a list is a list of the same kind.

use resolvent_grammar::{Clause, Code, Node, NodeId};

use super::context::{ItemContext, MAX_PER_CLAUSE};
use super::modes::{Definition, Kinds, Step, Summaries};
use super::term_shapes::variable;
use crate::model::diagnostic::{Diagnostic, Fix};
use crate::model::terms::Rule;

#[derive(Default)]
pub struct ListPatterns {
    recursive_calls: Vec<NodeId>,
    /// The variables that the body unifies with lists, each with its list.
    unifications: Vec<(NodeId, NodeId)>,
    faults: Vec<Diagnostic>,
}

impl ListPatterns {
    pub(super) fn note(&mut self, context: &ItemContext<'_, '_>, step: &Step<'_, '_>) {
        let tree = context.tree;
        if self.recursive_calls.len() + self.unifications.len() + self.faults.len()
            >= MAX_PER_CLAUSE
        {
            return;
        }
        if context
            .own_rule()
            .is_some_and(|it| step.is_recursion_of(it))
        {
            self.recursive_calls.push(step.goal);
        } else if let Some(("=", &[left, right])) = step.provided() {
            let is_list = |it: &(NodeId, NodeId)| matches!(tree.node(it.1), Node::List { .. });
            (self.unifications).extend([(left, right), (right, left)].into_iter().filter(is_list));
        }
        for (list, parameter) in step.parameters() {
            if let Node::List {
                items,
                tail: Some(tail),
            } = tree.node(list)
                && parameter.accepts.kinds.is_within(Kinds::LIST)
                && step.provided().is_some()
                && let kinds = step.state.kinds_of(tail)
                && !kinds.overlaps(Kinds::LIST | Kinds::COMPOUND)
            {
                let (shown, noun) = (context.show(tail), kinds.noun().unwrap_or("no list"));
                let message = format!(
                    "what follows the bar must be a list, but `{shown}` is {noun}; a comma adds one more item"
                );
                let fix = separator_fix(context, items[items.len() - 1], tail, "|", ", ");
                self.faults
                    .push(warning(context, list, message).with_fixes(fix));
            }
        }
    }

    pub(super) fn finish(
        mut self,
        context: &ItemContext<'_, '_>,
        summaries: &Summaries<'_>,
    ) -> Vec<Diagnostic> {
        let mut found = std::mem::take(&mut self.faults);
        let Some(rule) = context.own_rule() else {
            return found;
        };
        for &call in &self.recursive_calls {
            let pairs = context
                .arguments(rule.head)
                .iter()
                .zip(context.arguments(call));
            for (position, (&own, &passed)) in pairs.enumerate() {
                let in_head = self
                    .lists(context.tree, own)
                    .find_map(|list| self.check_head(context, rule, position, list, passed));
                let is_in_head = in_head.is_some();
                let fault = in_head.or_else(|| {
                    self.lists(context.tree, passed)
                        .find_map(|list| check_call(context, own, list))
                });
                if let Some(fault) = fault
                    && found.iter().all(|it| it.span != fault.span)
                    && (summaries.definition(
                        &context.scope.file.module,
                        &rule.key.name,
                        rule.key.arity,
                    ))
                    .is_some_and(|it| works_on_lists(&it, position, is_in_head))
                {
                    found.push(fault);
                }
            }
        }
        found
    }

    /// The term itself, and the lists that the body unifies it with.
    fn lists<'s>(
        &'s self,
        tree: &'s Clause<'_>,
        term: NodeId,
    ) -> impl Iterator<Item = NodeId> + 's {
        let own = self
            .unifications
            .iter()
            .filter(move |it| is_same(tree, it.0, term));
        own.map(|it| it.1).chain([term])
    }

    /// Reports a list of the head that has as an item what the recursion has in its place.
    fn check_head(
        &self,
        context: &ItemContext<'_, '_>,
        rule: &Rule<'_>,
        position: usize,
        list: NodeId,
        passed: NodeId,
    ) -> Option<Diagnostic> {
        let tree = context.tree;
        let Node::List { items, tail } = tree.node(list) else {
            return None;
        };
        let is_passed = |&node: &NodeId| {
            let mut calls = self.recursive_calls.iter();
            calls.any(|&it| is_same(tree, context.arguments(it)[position], node))
        };
        let name = variable(tree, passed)?;
        match (items, tail.map(|it| (it, tree.node(it)))) {
            // A recursion into several items walks a tree, and one behind a tag an expression.
            ([others @ .., before, last], None)
                if is_same(tree, *last, passed)
                    && !others.iter().chain([before]).any(is_passed) =>
            {
                let count = items.len();
                let message = format!(
                    "`{}` is a list of just {count} items, but the recursion takes `{name}` for the rest of the list; write a bar before `{name}`",
                    context.show(list)
                );
                let fix = separator_fix(context, *before, *last, ",", "|");
                Some(warning(context, list, message).with_fixes(fix))
            }
            (
                _,
                Some((
                    tail,
                    Node::List {
                        items: &[only],
                        tail: None,
                    },
                )),
            ) if is_same(tree, only, passed) && !items.iter().any(is_passed) => {
                Some(wrapped_rest(context, tail, name))
            }
            (&[first], Some((tail, Node::Variable(item))))
                if is_same(tree, first, passed)
                    && !is_passed(&tail)
                    && is_item_of_head(context, rule, tail) =>
            {
                let message = format!(
                    "a bar puts an item before a list, but `{name}` is a list and `{item}` an item; `append({name}, [{item}], List)` puts an item at the end"
                );
                Some(warning(context, list, message))
            }
            _ => None,
        }
    }
}

/// Reports a list in a recursive call that has the head's list, or the rest of it, as an item.
fn check_call(context: &ItemContext<'_, '_>, own: NodeId, list: NodeId) -> Option<Diagnostic> {
    let tree = context.tree;
    match (tree.node(own), tree.node(list)) {
        (
            Node::List {
                tail: Some(rest), ..
            },
            Node::List {
                items: &[only],
                tail: None,
            },
        ) if is_same(tree, only, rest) => Some(wrapped_rest(context, list, variable(tree, rest)?)),
        (
            Node::Variable(name),
            Node::List {
                items: &[.., before, last],
                tail: None,
            },
        ) if is_same(tree, last, own) => {
            let message = format!(
                "`{}` has the whole list `{name}` as one item, so each step nests it deeper; write a bar before `{name}`",
                context.show(list)
            );
            Some(
                warning(context, list, message)
                    .with_fixes(separator_fix(context, before, last, ",", "|")),
            )
        }
        _ => None,
    }
}

fn wrapped_rest(context: &ItemContext<'_, '_>, list: NodeId, name: &str) -> Diagnostic {
    let message = format!(
        "`{name}` is the rest of the list already, and `[{name}]` is a list with that as its only item"
    );
    warning(context, list, message).with_fixes([Fix::replacement(context.parsed.span(list), name)])
}

/// Whether the clauses have only lists and variables at this position, and no tags in the lists.
/// An accumulator needs no pattern to show that it is a list.
fn works_on_lists(definition: &Definition<'_>, position: usize, needs_pattern: bool) -> bool {
    let (mut has_empty, mut has_tag, mut lists) = (false, false, 0);
    let mut ends_a_list = false;
    for clause in &definition.clauses {
        match clause.argument(position) {
            Some(Node::Atom("[]")) => has_empty = true,
            Some(Node::List { items, .. }) => {
                lists += 1;
                has_tag |= matches!(clause.parsed.tree.node(items[0]), Node::Atom(_));
            }
            // The result of `app([], L, L)` is a list too.
            Some(Node::Variable(_)) => {
                let is_empty = |at| matches!(clause.argument(at), Some(Node::Atom("[]")));
                ends_a_list |= (0..clause.arguments().len()).any(is_empty);
            }
            _ => return false,
        }
    }
    has_empty
        || !has_tag
            && (ends_a_list
                || lists > 1
                || lists == definition.clauses.len()
                || lists == 0 && !needs_pattern)
}

fn is_item_of_head(context: &ItemContext<'_, '_>, rule: &Rule<'_>, node: NodeId) -> bool {
    context.arguments(rule.head).iter().any(|&argument| {
        matches!(context.tree.node(argument), Node::List { items, tail: Some(_) }
            if items.iter().any(|&it| is_same(context.tree, it, node)))
    })
}

fn is_same(tree: &Clause<'_>, left: NodeId, right: NodeId) -> bool {
    variable(tree, left).is_some_and(|it| it != "_" && variable(tree, right) == Some(it))
}

/// The fix that puts `new` in the place of the separator `old` between two parts of a list.
fn separator_fix(
    context: &ItemContext<'_, '_>,
    left: NodeId,
    right: NodeId,
    old: &str,
    new: &str,
) -> Option<Fix> {
    let gap = context.parsed.span(left).end..context.parsed.span(right).start;
    (context.scope.text()[gap.clone()].trim() == old).then(|| Fix::replacement(gap, new))
}

fn warning(context: &ItemContext<'_, '_>, node: NodeId, message: String) -> Diagnostic {
    Diagnostic::new(context.parsed.span(node), Code::ListPattern, message)
}
