//! Arithmetic on a variable that no goal before it can have bound.
//!
//! The body is walked in the order in which it runs. Any goal that mentions a variable may bind it,
//! but what a negation, a `findall/3` or another branch binds is undone.

use resolvent_grammar::{Code, Node, NodeId, Notation, Warning};
use rustc_hash::FxHashSet;

use super::context::{ItemContext, MAX_PER_CLAUSE};
use super::self_assignment::reassigned_variable;
use super::term_shapes::{conjunction_of, is_comparison, mentions, subterms, variable, variables};
use super::unevaluated::operator_fix;
use crate::model::diagnostic::{Diagnostic, Fix};
use crate::model::terms::{callable, is_computed, unqualified};

enum Task<'u> {
    Goal(NodeId),
    GrammarBody(NodeId),
    Bind(NodeId),
    /// Undoes the bindings back to this length of the trail.
    Undo(usize),
    /// The first branch of a disjunction, which began at this length of the trail, has ended.
    OtherBranch(usize, Box<Task<'u>>),
    Rebind(Vec<&'u str>),
}

#[derive(Default)]
struct Walk<'u> {
    pending: Vec<Task<'u>>,
    bound: FxHashSet<&'u str>,
    trail: Vec<&'u str>,
    /// Goals, each with a variable that it lacks.
    faults: Vec<(NodeId, NodeId)>,
}

pub(super) fn check(context: &ItemContext<'_, '_>, found: &mut Vec<Diagnostic>) {
    let evaluates = |name: &str| name == "is" || is_comparison(name);
    let Some(body) = context
        .body()
        .filter(|_| context.calls.iter().any(|it| evaluates(&it.key.name)))
    else {
        return;
    };
    let mut walk = Walk::default();
    walk.pending.push(if context.is_grammar() {
        Task::GrammarBody(body)
    } else {
        Task::Goal(body)
    });
    if let &[head, _] = context.arguments(unqualified(context.tree, context.tree.root()).1) {
        walk.pending.push(Task::Bind(head));
    }
    while let Some(task) = walk.pending.pop() {
        walk.perform(context, task);
    }
    let faults = walk.faults.into_iter().take(MAX_PER_CLAUSE);
    found.extend(faults.filter_map(|(goal, unbound)| explain(context, body, goal, unbound)));
}

impl<'u> Walk<'u> {
    fn perform(&mut self, context: &ItemContext<'_, 'u>, task: Task<'u>) {
        match task {
            Task::Goal(goal) if self.control(context, goal, Task::Goal) => {}
            Task::Goal(goal) => self.goal(context, goal),
            Task::GrammarBody(body) if self.control(context, body, Task::GrammarBody) => {}
            Task::GrammarBody(body) => self.pending.push(match callable(context.tree, body) {
                Some(("{}", &[goal])) => Task::Goal(goal),
                _ => Task::Bind(body),
            }),
            Task::Bind(term) => variables(context.tree, term).for_each(|(_, name)| self.bind(name)),
            Task::Undo(length) => drop(self.undo(length)),
            Task::OtherBranch(length, branch) => {
                let undone = self.undo(length);
                self.pending.extend([Task::Rebind(undone), *branch]);
            }
            Task::Rebind(names) => names.into_iter().for_each(|name| self.bind(name)),
        }
    }

    /// Queues the parts of a control construct that clauses and grammar rules share, and tells
    /// whether the node is one.
    fn control(
        &mut self,
        context: &ItemContext<'_, 'u>,
        node: NodeId,
        part: fn(NodeId) -> Task<'u>,
    ) -> bool {
        let length = self.trail.len();
        self.pending.extend(match callable(context.tree, node) {
            Some(("," | "->" | "*->", &[left, right])) => [part(right), part(left)],
            Some((";" | "|", &[left, right])) => {
                [Task::OtherBranch(length, Box::new(part(right))), part(left)]
            }
            Some(("\\+", &[goal])) => [Task::Undo(length), part(goal)],
            _ => return false,
        });
        true
    }

    fn goal(&mut self, context: &ItemContext<'_, 'u>, goal: NodeId) {
        use Task::{Bind, Goal, Undo};
        let undo = Undo(self.trail.len());
        match callable(context.tree, goal) {
            Some(("is", &[_, value])) => self.evaluate(context, goal, value),
            Some((name, [_, _])) if is_comparison(name) => self.evaluate(context, goal, goal),
            Some(("\\=" | "\\==", [_, _]) | ("write", [_]))
                if !context.tree.uses(Notation::Access) => {}
            Some(("once" | "call", &[inner]) | ("^", &[_, inner])) => {
                self.pending.push(Goal(inner))
            }
            Some(("not", &[inner])) => self.pending.extend([undo, Goal(inner)]),
            Some(("forall", &[each, test])) => self.pending.extend([undo, Goal(test), Goal(each)]),
            Some(("findall" | "aggregate_all", &[_, inner, result])) => {
                self.pending.extend([Bind(result), undo, Goal(inner)])
            }
            Some(("bagof" | "setof", &[_, inner, _])) => {
                self.pending.extend([Bind(goal), Goal(inner)])
            }
            _ => self.pending.push(Bind(goal)),
        }
    }

    fn evaluate(&mut self, context: &ItemContext<'_, 'u>, goal: NodeId, expression: NodeId) {
        // What `Dict.Key` does with its variables is not arithmetic.
        let is_hidden = |node| {
            let start = context.tree.node_span(node).start;
            subterms(context.tree, expression).any(|it| {
                is_computed(context.tree, it) && context.tree.node_span(it).contains(start)
            })
        };
        let is_unbound = |&node: &NodeId| {
            variable(context.tree, node)
                .is_some_and(|name| !self.bound.contains(name) && !is_hidden(node))
        };
        if let Some(unbound) = subterms(context.tree, expression).find(is_unbound) {
            self.faults.push((goal, unbound));
        }
        self.pending.push(Task::Bind(goal));
    }

    fn bind(&mut self, name: &'u str) {
        if self.bound.insert(name) {
            self.trail.push(name);
        }
    }

    fn undo(&mut self, length: usize) -> Vec<&'u str> {
        let undone = self.trail.split_off(length);
        for name in &undone {
            self.bound.remove(name);
        }
        undone
    }
}

fn explain(
    context: &ItemContext<'_, '_>,
    body: NodeId,
    goal: NodeId,
    unbound: NodeId,
) -> Option<Diagnostic> {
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
        let message = format!("`{name}` has no value yet, so it cannot be evaluated; {reason}");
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
    let goals = conjunction_of(tree, body, goal).unwrap_or_default();
    let rest = goals
        .iter()
        .position(|&it| it == goal)
        .map_or(&[][..], |at| &goals[at..]);
    if let Some(at) = (1..rest.len()).find(|&at| mentions(tree, rest[at], name)) {
        let warning = warning("goals run in order, so put this one behind the one that binds it");
        let part = format!("`{name}` can get its value only here");
        return Some(
            warning
                .with_related(context.parsed.span(rest[at]), part)
                .with_fixes(move_fix(context, &rest[..=at])),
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

/// The fix that moves the first of the goals after the last.
fn move_fix(context: &ItemContext<'_, '_>, goals: &[NodeId]) -> Option<Fix> {
    let (&[goal, next, ..], &last) = (goals, goals.last()?) else {
        return None;
    };
    if let Some(("is", &[result, _])) = callable(context.tree, goal)
        && variable(context.tree, result).is_some_and(|name| {
            goals[1..]
                .iter()
                .any(|&it| mentions(context.tree, it, name))
        })
    {
        return None;
    }
    let (own, next, end) = (
        context.parsed.span(goal),
        context.parsed.span(next),
        context.parsed.span(last).end,
    );
    let separator = &context.scope.text()[own.end..next.start];
    let is_control = matches!(
        callable(context.tree, last),
        Some((";" | "|" | "->" | "*->" | "\\+", _))
    );
    (separator.trim() == "," && !is_control).then(|| {
        let title = format!("Move it behind `{}`", context.show(last));
        Fix::new(title, own.start..next.start, "").with_edit(
            end..end,
            format!("{separator}{}", context.parsed.text(goal)),
        )
    })
}
