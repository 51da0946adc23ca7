//! Arithmetic on a variable that no goal before it can have bound.
//!
//! The body is walked in the order in which it runs. Any goal that mentions a variable may bind it,
//! but what a negation, a `findall/3` or another branch binds is undone.

use resolvent_grammar::{Node, NodeId, Warning};
use rustc_hash::FxHashSet;

use super::self_assignment::assigned;
use super::shapes::{conjunction_of, is_comparison, mentions, subterms, variable, variables};
use super::unevaluated::replacing_operator;
use super::{MAX_PER_CLAUSE, Unit};
use crate::analysis::terms::{callable, unqualified};
use crate::analysis::{Diagnostic, Fix};

enum Task<'u> {
    Goal(NodeId),
    GrammarBody(NodeId),
    Bind(NodeId),
    /// Back to this length of the trail.
    Undo(usize),
    /// The first branch of a disjunction has ended. It began at this length of the trail.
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

pub(super) fn check(unit: &Unit<'_, '_>, found: &mut Vec<Diagnostic>) {
    let evaluates = |name: &str| name == "is" || is_comparison(name);
    let Some(body) = unit
        .body()
        .filter(|_| unit.calls.iter().any(|it| evaluates(&it.key.name)))
    else {
        return;
    };
    let mut walk = Walk::default();
    walk.pending.push(if unit.is_grammar() {
        Task::GrammarBody(body)
    } else {
        Task::Goal(body)
    });
    if let &[head, _] = unit.arguments(unqualified(unit.tree, unit.tree.root()).1) {
        walk.pending.push(Task::Bind(head));
    }
    while let Some(task) = walk.pending.pop() {
        walk.perform(unit, task);
    }
    let faults = walk.faults.into_iter().take(MAX_PER_CLAUSE);
    found.extend(faults.filter_map(|(goal, lacking)| explain(unit, body, goal, lacking)));
}

impl<'u> Walk<'u> {
    fn perform(&mut self, unit: &Unit<'_, 'u>, task: Task<'u>) {
        match task {
            Task::Goal(goal) if self.control(unit, goal, Task::Goal) => {}
            Task::Goal(goal) => self.goal(unit, goal),
            Task::GrammarBody(body) if self.control(unit, body, Task::GrammarBody) => {}
            Task::GrammarBody(body) => self.pending.push(match callable(unit.tree, body) {
                Some(("{}", &[goal])) => Task::Goal(goal),
                _ => Task::Bind(body),
            }),
            Task::Bind(term) => variables(unit.tree, term).for_each(|(_, name)| self.bind(name)),
            Task::Undo(length) => drop(self.undo(length)),
            Task::OtherBranch(length, branch) => {
                let undone = self.undo(length);
                self.pending.extend([Task::Rebind(undone), *branch]);
            }
            Task::Rebind(names) => names.into_iter().for_each(|name| self.bind(name)),
        }
    }

    /// Whether the node is one of the constructs that clauses and grammar rules share.
    fn control(&mut self, unit: &Unit<'_, 'u>, node: NodeId, part: fn(NodeId) -> Task<'u>) -> bool {
        let length = self.trail.len();
        self.pending.extend(match callable(unit.tree, node) {
            Some(("," | "->" | "*->", &[left, right])) => [part(right), part(left)],
            Some((";" | "|", &[left, right])) => {
                [Task::OtherBranch(length, Box::new(part(right))), part(left)]
            }
            Some(("\\+", &[goal])) => [Task::Undo(length), part(goal)],
            _ => return false,
        });
        true
    }

    fn goal(&mut self, unit: &Unit<'_, 'u>, goal: NodeId) {
        use Task::{Bind, Goal, Undo};
        let undo = Undo(self.trail.len());
        match callable(unit.tree, goal) {
            Some(("is", &[_, value])) => self.evaluate(unit, goal, value),
            Some((name, [_, _])) if is_comparison(name) => self.evaluate(unit, goal, goal),
            Some(("\\=" | "\\==", [_, _]) | ("write", [_])) => {}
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

    fn evaluate(&mut self, unit: &Unit<'_, 'u>, goal: NodeId, expression: NodeId) {
        let is_lacking = |&node: &NodeId| {
            variable(unit.tree, node).is_some_and(|name| !self.bound.contains(name))
        };
        if let Some(lacking) = subterms(unit.tree, expression).find(is_lacking) {
            self.faults.push((goal, lacking));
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

fn explain(unit: &Unit<'_, '_>, body: NodeId, goal: NodeId, lacking: NodeId) -> Option<Diagnostic> {
    let (tree, name, span) = (
        unit.tree,
        unit.parsed.text(lacking),
        unit.parsed.span(lacking),
    );
    let is_misspelled = || {
        let mut singletons = Warning::singletons(tree).into_iter();
        singletons.any(|it| {
            it.span == tree.node_span(lacking)
                && it.fixes.iter().any(|fix| !fix.text.starts_with('_'))
        })
    };
    // Those have messages of their own, which name the cause.
    if assigned(unit, goal).is_some() || is_misspelled() {
        return None;
    }
    let warning = |reason: &str| {
        let message = format!("`{name}` has no value yet, so it cannot be evaluated; {reason}");
        Diagnostic::warning(span.clone(), "unbound-arithmetic", message)
    };
    if let Some(("is", &[left, _])) = callable(tree, goal).filter(|it| it.1[1] == lacking)
        && matches!(tree.node(left), Node::Compound { .. })
    {
        let swapped = format!("{name} is {}", unit.parsed.text(left));
        let is_plain = unit.parsed.span(goal) == (unit.parsed.span(left).start..span.end);
        let fix = is_plain.then(|| Fix::writing(unit.parsed.span(goal), &swapped));
        return Some(
            warning("`is` evaluates its right side, and gives the result to its left").with(fix),
        );
    }
    if let Some(("=:=", &[left, right])) = callable(tree, goal)
        && left == lacking
        && matches!(tree.node(right), Node::Compound { .. })
    {
        let fix = replacing_operator(unit, goal, "is");
        return Some(warning("`=:=` only compares, and `is` gives a value").with(fix));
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
                .beside(unit.parsed.span(rest[at]), part)
                .with(moving(unit, &rest[..=at])),
        );
    }
    let is_earlier =
        |&(node, other): &(NodeId, &str)| other == name && node.index() < lacking.index();
    Some(match variables(tree, body).find(is_earlier) {
        Some((earlier, _)) => warning("no goal before this one leaves it a value").beside(
            unit.parsed.span(earlier),
            "nothing that is bound here reaches it",
        ),
        None => warning("neither the head nor an earlier goal binds it"),
    })
}

/// Moves the first of the goals behind the last.
fn moving(unit: &Unit<'_, '_>, goals: &[NodeId]) -> Option<Fix> {
    let (&[goal, next, ..], &last) = (goals, goals.last()?) else {
        return None;
    };
    if let Some(("is", &[result, _])) = callable(unit.tree, goal)
        && variable(unit.tree, result)
            .is_some_and(|name| goals[1..].iter().any(|&it| mentions(unit.tree, it, name)))
    {
        return None;
    }
    let (own, next, end) = (
        unit.parsed.span(goal),
        unit.parsed.span(next),
        unit.parsed.span(last).end,
    );
    let separator = &unit.scope.text()[own.end..next.start];
    let is_control = matches!(
        callable(unit.tree, last),
        Some((";" | "|" | "->" | "*->" | "\\+", _))
    );
    (separator.trim() == "," && !is_control).then(|| {
        let title = format!("Move it behind `{}`", unit.show(last));
        Fix::new(title, own.start..next.start, "")
            .and(end..end, format!("{separator}{}", unit.parsed.text(goal)))
    })
}
