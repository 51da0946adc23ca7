//! Left recursion: a predicate that comes back to itself, directly or through others, before
//! anything has been tested, consumed or made smaller.
//!
//! A clause gives an *edge* to each goal that it can start with, if its head would match that same
//! call again and no cut stands in the way. A cycle of edges never ends.

use resolvent_grammar::{Node, NodeId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::edits::declaring;
use super::shapes::{are_identical, is_comparison, mentions, variable};
use super::{MAX_PER_CLAUSE, Scope, Unit};
use crate::analysis::broken::with_lowercase_start;
use crate::analysis::terms::{Key, Rule, atom, callable};
use crate::analysis::{Diagnostic, Span};

/// The search for a cycle gives up after so many edges, which keeps the lint linear.
const MAX_STEPS: usize = 64;

#[derive(Default)]
pub struct Recursion {
    predicates: FxHashMap<Key, Seen>,
}

/// What the clauses of a predicate have shown so far.
#[derive(Default)]
struct Seen {
    start: usize,
    clauses: usize,
    has_rule: bool,
    /// A cut, or something else that can keep a later clause from being tried.
    has_cut: bool,
    matches_nothing: bool,
    /// The nonterminals that a rule such as `sum(T) --> product(T)` hands all its work to.
    stands_for: Vec<Key>,
    edges: Vec<Edge>,
}

struct Edge {
    to: Key,
    span: Span,
    condition: Condition,
}

enum Condition {
    None,
    /// This nonterminal comes first, and must be able to match nothing.
    Empty(Key),
    /// The rule builds a term, so it loops when it parses but not when it prints. It is taken to
    /// parse if it is one level of a grammar of operators, with one of these as the next.
    Level(Vec<Key>),
}

impl Recursion {
    pub(super) fn note(&mut self, unit: &Unit<'_, '_>) {
        let Some(rule) = unit.own_rule() else { return };
        let seen = match self.predicates.get_mut(&rule.key) {
            Some(seen) => seen,
            None => self.predicates.entry(rule.key.clone()).or_insert(Seen {
                start: unit.item.span.start,
                ..Seen::default()
            }),
        };
        if let Some(body) = rule.body.filter(|_| !seen.has_cut) {
            let is_single_sided = matches!(callable(unit.tree, unit.tree.root()), Some(("=>", _)));
            let stops = |&node: &NodeId| {
                matches!(callable(unit.tree, node), Some(("!" | "halt" | "throw", _)))
            };
            let cut = unit
                .tree
                .nodes()
                .find(stops)
                .map(|it| unit.tree.node_span(it).start);
            if !is_single_sided {
                seen.note_rule(unit, rule, body, cut.unwrap_or(usize::MAX));
            }
            seen.has_cut = is_single_sided || cut.is_some();
            seen.has_rule = true;
        }
        seen.clauses += 1;
    }

    pub(super) fn finish(self, scope: Scope<'_>) -> Vec<Diagnostic> {
        // A program for library(sld) may be meant for a fair strategy.
        if scope.program.libraries.contains("sld") {
            return Vec::new();
        }
        let mut found = Vec::new();
        for (key, seen) in &self.predicates {
            for edge in self.edges(key).filter(|it| self.returns(scope, key, it)) {
                let is_nonterminal = scope.predicate(key).is_some_and(|it| it.is_nonterminal);
                let (name, other) = (key.spelled(is_nonterminal), edge.to.spelled(is_nonterminal));
                let how = match (edge.to == *key, is_nonterminal) {
                    (true, false) => "calls itself before it does anything else".to_owned(),
                    (true, true) => "calls itself before it reads anything".to_owned(),
                    (false, _) => format!("starts with `{other}`, which comes back to it at once"),
                };
                let message = format!(
                    "`{name}` {how}, so the search can go on for ever; start with a goal that makes progress, or use tabling"
                );
                let fix = declaring(scope.file, "table", key, is_nonterminal, seen.start);
                found.push(
                    Diagnostic::warning(edge.span.clone(), "left-recursion", message).with([fix]),
                );
            }
        }
        found
    }

    fn edges(&self, from: &Key) -> impl Iterator<Item = &Edge> {
        self.predicates.get(from).into_iter().flat_map(move |seen| {
            seen.edges.iter().filter(move |edge| match &edge.condition {
                Condition::None => true,
                Condition::Empty(first) => self
                    .predicates
                    .get(first)
                    .is_some_and(|it| it.matches_nothing && !it.has_cut),
                Condition::Level(others) => seen
                    .stands_for
                    .iter()
                    .take(MAX_PER_CLAUSE)
                    .any(|it| others.contains(it)),
            })
        })
    }

    /// Whether edges lead from this one back to `home`, by predicates that are all just as written here.
    fn returns(&self, scope: Scope<'_>, home: &Key, edge: &Edge) -> bool {
        let is_plain = |key: &Key| {
            let whole = scope
                .predicate(key)
                .filter(|it| !it.is_tabled)
                .map(|it| it.clauses.len());
            whole == self.predicates.get(key).map(|it| it.clauses)
                && !scope
                    .program
                    .excused_names
                    .contains(&with_lowercase_start(&key.name))
        };
        let mut reached = vec![(&edge.to, usize::MAX)];
        for index in 0..MAX_STEPS {
            let Some(&(key, _)) = reached.get(index) else {
                break;
            };
            if key == home {
                let mut path = std::iter::successors(reached.get(index), |it| reached.get(it.1));
                return path.all(|it| is_plain(it.0));
            }
            for next in self.edges(key).take(MAX_STEPS) {
                if reached.len() < MAX_STEPS && reached.iter().all(|it| *it.0 != next.to) {
                    reached.push((&next.to, index));
                }
            }
        }
        false
    }
}

impl Seen {
    /// `cut` is where the rule has its first cut.
    fn note_rule(&mut self, unit: &Unit<'_, '_>, rule: &Rule<'_>, body: NodeId, cut: usize) {
        let (tree, parameters) = (unit.tree, unit.arguments(rule.head));
        let mut names = FxHashSet::default();
        let is_open =
            |&it: &NodeId| variable(tree, it).is_some_and(|name| name == "_" || names.insert(name));
        let open: Vec<bool> = parameters.iter().map(is_open).collect();
        let is_general = open.iter().all(|&it| it);
        let hidden = if rule.is_grammar { 2 } else { 0 };
        for (index, (goal, behind)) in first_goals(unit, body, rule.is_grammar)
            .into_iter()
            .enumerate()
        {
            if tree.node_span(goal).start > cut {
                break;
            }
            let Some((name, arguments)) = callable(tree, goal) else {
                continue;
            };
            self.matches_nothing |=
                rule.is_grammar && name == "[]" && unit.calls.is_empty() && behind.is_none();
            let is_self = name == &*rule.key.name && arguments.len() == parameters.len();
            if !is_self && !is_general {
                continue;
            }
            let to = Key::new(name, arguments.len() + hidden);
            if goal == body && rule.is_grammar {
                self.stands_for.push(to.clone());
            }
            // Another lint names the cause of `p(N) :- p(N - 1)`.
            let computes = arguments
                .iter()
                .any(|&it| matches!(callable(tree, it), Some(("+" | "-", [_, _]))));
            let has_way_out = self.clauses > 0 || index > 0;
            if computes
                || has_way_out && !rule.is_grammar && self.is_meant_to_go_on(unit, rule, goal)
            {
                continue;
            }
            let is_fresh =
                |node| variable(tree, node).is_some_and(|name| !mentions(tree, rule.head, name));
            let matches_again = |at: usize| {
                open[at]
                    || is_fresh(arguments[at])
                    || are_identical(tree, parameters[at], arguments[at])
            };
            let condition = if is_general
                || parameters.len() < MAX_STEPS && (0..parameters.len()).all(matches_again)
            {
                behind.map_or(Condition::None, |first| {
                    Condition::Empty(Key::new(first, 2))
                })
            } else if let Some(condition) = parsing(unit, rule).filter(|_| behind.is_none()) {
                condition
            } else {
                continue;
            };
            self.edges.push(Edge {
                to,
                span: unit.parsed.span(goal),
                condition,
            });
        }
    }

    /// Behind a way out, `nat(N) :- nat(M), N is M + 1` enumerates, and `again :- again` retries.
    fn is_meant_to_go_on(&self, unit: &Unit<'_, '_>, rule: &Rule<'_>, goal: NodeId) -> bool {
        let tree = unit.tree;
        if unit.calls.len() == 1 || rule.key.arity == 0 {
            return are_identical(tree, rule.head, goal) && (self.has_rule || rule.key.arity == 0);
        }
        let is_fresh =
            |&it: &NodeId| variable(tree, it).is_some_and(|name| !mentions(tree, rule.head, name));
        let asks_for_any = unit
            .arguments(goal)
            .iter()
            .take(MAX_PER_CLAUSE)
            .all(is_fresh);
        unit.calls
            .iter()
            .filter(|call| call.node != goal)
            .all(|call| match (&*call.key.name, unit.arguments(call.node)) {
                // What the recursive call needs is computed too late.
                ("is", &[result, _]) => {
                    variable(tree, result).is_none_or(|name| !mentions(tree, goal, name))
                }
                ("=" | "succ" | "plus" | "between" | "append" | "length" | "#=", _) => true,
                ("member", &[item, _]) => variable(tree, item).is_some(),
                (name, _) => is_comparison(name) || asks_for_any && unit.is_provided(call),
            })
    }
}

/// For a grammar rule that takes its argument apart. One that walks a list or a tree ends.
fn parsing(unit: &Unit<'_, '_>, rule: &Rule<'_>) -> Option<Condition> {
    let parameters = unit.arguments(rule.head);
    let is_list = |&it: &NodeId| matches!(unit.tree.node(it), Node::List { .. });
    if !rule.is_grammar || parameters.iter().any(is_list) {
        return None;
    }
    // A term that is named after its nonterminal is a parse tree.
    if parameters
        .iter()
        .any(|&it| callable(unit.tree, it).is_some_and(|(name, _)| name == &*rule.key.name))
    {
        return Some(Condition::None);
    }
    let others = unit
        .calls
        .iter()
        .filter(|it| it.is_nonterminal && it.key != rule.key);
    Some(Condition::Level(
        others
            .take(MAX_PER_CLAUSE)
            .map(|it| it.key.clone())
            .collect(),
    ))
}

/// The goals that a body can start with, each perhaps behind a nonterminal without arguments.
fn first_goals<'u>(
    unit: &Unit<'_, 'u>,
    body: NodeId,
    is_grammar: bool,
) -> Vec<(NodeId, Option<&'u str>)> {
    let (tree, mut found, mut pending) = (unit.tree, Vec::new(), vec![(body, None)]);
    while let Some((node, behind)) = pending.pop().filter(|_| found.len() < MAX_PER_CLAUSE) {
        let mut go = |next| pending.push((next, behind));
        match (callable(tree, node), is_grammar) {
            (Some((",", &[first, rest])), _) => match (callable(tree, first), is_grammar) {
                (Some(("true", []) | ("dif", [_, _])), false) | (Some(("[]", [])), true) => {
                    go(rest)
                }
                (Some((name, [])), true) if behind.is_none() => {
                    pending.extend([(rest, Some(name)), (first, None)])
                }
                _ => go(first),
            },
            (Some((";" | "|", &[left, right])), _) => {
                if !matches!(callable(tree, left), Some(("->" | "*->", _))) {
                    go(right);
                }
                go(left);
            }
            (Some(("->" | "*->", &[goal, _]) | ("\\+", &[goal])), _)
            | (
                Some(
                    ("not" | "once" | "call", &[goal]) | ("forall", &[goal, _]) | ("^", &[_, goal]),
                ),
                false,
            )
            | (Some(("findall" | "bagof" | "setof", &[_, goal, _])), false) => go(goal),
            (Some((":", &[module, goal])), _)
                if atom(tree, module) == Some(&unit.scope.file.module) =>
            {
                go(goal)
            }
            _ => found.push((node, behind)),
        }
    }
    found
}
