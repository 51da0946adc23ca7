//! Left recursion: a predicate that comes back to itself, directly or through others, before
//! anything has been tested, consumed or made smaller.
//!
//! A clause gives an *edge* to each goal that it can start with, if its head would match that same
//! call again and no cut stands in the way. A cycle of edges never ends.

use resolvent_grammar::{Code, Node, NodeId, Notation};
use rustc_hash::{FxHashMap, FxHashSet};

use super::context::{ItemContext, MAX_PER_CLAUSE, Scope};
use super::term_shapes::{are_identical, is_comparison, mentions, variable};
use crate::model::broken_clause::with_lowercase_start;
use crate::model::diagnostic::Diagnostic;
use crate::model::fixes::declaration_fix;
use crate::model::span::Span;
use crate::model::terms::{Key, Rule, atom, callable};

/// The most edges that the search for a cycle follows, which keeps the lint linear.
const MAX_STEPS: usize = 64;

#[derive(Default)]
pub struct LeftRecursion {
    predicates: FxHashMap<Key, ClauseSummary>,
}

/// What the clauses of a predicate have shown so far.
#[derive(Clone, Default)]
pub(super) struct ClauseSummary {
    start: usize,
    clauses: usize,
    has_rule: bool,
    /// A clause has a cut, or something else that can keep a later clause from being tried.
    has_cut: bool,
    /// A grammar rule matches the empty list.
    is_nullable: bool,
    /// The nonterminals that a rule such as `sum(T) --> product(T)` hands all its work to.
    delegates_to: Vec<Key>,
    edges: Vec<Edge>,
}

#[derive(Clone)]
struct Edge {
    to: Key,
    span: Span,
    condition: Condition,
}

/// When an edge counts towards a cycle.
#[derive(Clone)]
enum Condition {
    Always,
    /// This nonterminal comes first, and must be able to match the empty list.
    Nullable(Key),
    /// The rule builds a term, so it loops when it parses but not when it prints. It is taken to
    /// parse if it is one level of a grammar of operators, with one of these as the next.
    PrecedenceLevel(Vec<Key>),
}

impl LeftRecursion {
    pub(super) fn note(&mut self, context: &ItemContext<'_, '_>) {
        let Some(rule) = context.own_rule() else {
            return;
        };
        let summary = match self.predicates.get_mut(&rule.key) {
            Some(summary) => summary,
            None => self
                .predicates
                .entry(rule.key.clone())
                .or_insert(ClauseSummary {
                    start: context.item.span.start,
                    ..ClauseSummary::default()
                }),
        };
        if let Some(body) = rule.body.filter(|_| !summary.has_cut) {
            let is_single_sided =
                matches!(callable(context.tree, context.tree.root()), Some(("=>", _)));
            let stops = |&node: &NodeId| {
                matches!(
                    callable(context.tree, node),
                    Some(("!" | "halt" | "throw", _))
                )
            };
            let cut = context
                .tree
                .nodes()
                .find(stops)
                .map(|it| context.tree.node_span(it).start);
            // An access to a dict is a goal that runs first, and may make progress.
            if !is_single_sided && !context.tree.uses(Notation::Access) {
                summary.note_rule(context, rule, body, cut.unwrap_or(usize::MAX));
            }
            summary.has_cut = is_single_sided || cut.is_some();
            summary.has_rule = true;
        }
        summary.clauses += 1;
    }

    pub(super) fn summary(&self, key: &Key) -> Option<&ClauseSummary> {
        self.predicates.get(key)
    }

    /// Takes in an earlier summary of a predicate whose clauses are unchanged, and now begin at `start`.
    pub(super) fn restore(&mut self, key: &Key, earlier: &ClauseSummary, start: usize) {
        // A predicate that is on no cycle and lets none pass need not be known.
        if earlier.edges.is_empty() && !earlier.is_nullable {
            return;
        }
        let mut summary = ClauseSummary {
            start,
            ..earlier.clone()
        };
        let moved = |offset: usize| offset - earlier.start + start;
        for edge in &mut summary.edges {
            edge.span = moved(edge.span.start)..moved(edge.span.end);
        }
        self.predicates.insert(key.clone(), summary);
    }

    pub(super) fn finish(self, scope: Scope<'_>) -> Vec<Diagnostic> {
        // A program for library(sld) may be meant for a fair strategy.
        if scope.program.libraries.contains("sld") {
            return Vec::new();
        }
        let mut found = Vec::new();
        for (key, summary) in &self.predicates {
            for edge in self.edges(key).filter(|it| self.leads_back(scope, key, it)) {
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
                let fix = declaration_fix(scope.file, "table", key, is_nonterminal, summary.start);
                found.push(
                    Diagnostic::new(edge.span.clone(), Code::LeftRecursion, message)
                        .with_fixes([fix]),
                );
            }
        }
        found
    }

    fn edges(&self, from: &Key) -> impl Iterator<Item = &Edge> {
        self.predicates
            .get(from)
            .into_iter()
            .flat_map(move |summary| {
                summary
                    .edges
                    .iter()
                    .filter(move |edge| match &edge.condition {
                        Condition::Always => true,
                        Condition::Nullable(first) => self
                            .predicates
                            .get(first)
                            .is_some_and(|it| it.is_nullable && !it.has_cut),
                        Condition::PrecedenceLevel(others) => summary
                            .delegates_to
                            .iter()
                            .take(MAX_PER_CLAUSE)
                            .any(|it| others.contains(it)),
                    })
            })
    }

    /// Whether edges lead from `edge` back to `home`, by predicates that are not tabled and have
    /// all their clauses in this file.
    fn leads_back(&self, scope: Scope<'_>, home: &Key, edge: &Edge) -> bool {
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

impl ClauseSummary {
    /// Notes the edges of a rule. `cut` is the offset of the rule's first cut.
    fn note_rule(
        &mut self,
        context: &ItemContext<'_, '_>,
        rule: &Rule<'_>,
        body: NodeId,
        cut: usize,
    ) {
        let (tree, parameters) = (context.tree, context.arguments(rule.head));
        let mut names = FxHashSet::default();
        let is_open =
            |&it: &NodeId| variable(tree, it).is_some_and(|name| name == "_" || names.insert(name));
        let open: Vec<bool> = parameters.iter().map(is_open).collect();
        let is_general = open.iter().all(|&it| it);
        let hidden = if rule.is_grammar { 2 } else { 0 };
        for (index, (goal, behind)) in first_goals(context, body, rule.is_grammar)
            .into_iter()
            .enumerate()
        {
            if tree.node_span(goal).start > cut {
                break;
            }
            let Some((name, arguments)) = callable(tree, goal) else {
                continue;
            };
            self.is_nullable |=
                rule.is_grammar && name == "[]" && context.calls.is_empty() && behind.is_none();
            let is_self = name == &*rule.key.name && arguments.len() == parameters.len();
            if !is_self && !is_general {
                continue;
            }
            let to = Key::new(name, arguments.len() + hidden);
            if goal == body && rule.is_grammar {
                self.delegates_to.push(to.clone());
            }
            // Another lint names the cause of `p(N) :- p(N - 1)`.
            let computes = arguments
                .iter()
                .any(|&it| matches!(callable(tree, it), Some(("+" | "-", [_, _]))));
            let has_base_case = self.clauses > 0 || index > 0;
            if computes
                || has_base_case && !rule.is_grammar && self.is_deliberate(context, rule, goal)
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
            // The head of `graph(g(S)) --> graph(g([], S))` cannot match its own call.
            let functor = |node| callable(tree, node).map(|(name, parts)| (name, parts.len()));
            let clashes = |(&own, &passed)| {
                (functor(own).zip(functor(passed))).is_some_and(|(own, passed)| own != passed)
            };
            if is_self && parameters.iter().zip(arguments).any(clashes) {
                continue;
            }
            let condition = if is_general
                || parameters.len() < MAX_STEPS && (0..parameters.len()).all(matches_again)
            {
                behind.map_or(Condition::Always, |first| {
                    Condition::Nullable(Key::new(first, 2))
                })
            } else if let Some(condition) =
                parsing_condition(context, rule).filter(|_| behind.is_none())
            {
                condition
            } else {
                continue;
            };
            self.edges.push(Edge {
                to,
                span: context.parsed.span(goal),
                condition,
            });
        }
    }

    /// Whether the recursion is deliberate. After a base case, `nat(N) :- nat(M), N is M + 1`
    /// enumerates, and `again :- again` retries.
    fn is_deliberate(&self, context: &ItemContext<'_, '_>, rule: &Rule<'_>, goal: NodeId) -> bool {
        let tree = context.tree;
        if context.calls.len() == 1 || rule.key.arity == 0 {
            return are_identical(tree, rule.head, goal) && (self.has_rule || rule.key.arity == 0);
        }
        let is_fresh =
            |&it: &NodeId| variable(tree, it).is_some_and(|name| !mentions(tree, rule.head, name));
        let asks_for_any = context
            .arguments(goal)
            .iter()
            .take(MAX_PER_CLAUSE)
            .all(is_fresh);
        context
            .calls
            .iter()
            .filter(|call| call.node != goal)
            .all(
                |call| match (&*call.key.name, context.arguments(call.node)) {
                    // An `is` whose result the recursive call uses comes too late, which is a
                    // mistake.
                    ("is", &[result, _]) => {
                        variable(tree, result).is_none_or(|name| !mentions(tree, goal, name))
                    }
                    ("=" | "succ" | "plus" | "between" | "append" | "length" | "#=", _) => true,
                    ("member", &[item, _]) => variable(tree, item).is_some(),
                    (name, _) => is_comparison(name) || asks_for_any && context.is_provided(call),
                },
            )
    }
}

/// The condition under which a grammar rule that takes its argument apart loops. A rule that walks
/// a list or a tree ends.
fn parsing_condition(context: &ItemContext<'_, '_>, rule: &Rule<'_>) -> Option<Condition> {
    let parameters = context.arguments(rule.head);
    let is_list = |&it: &NodeId| matches!(context.tree.node(it), Node::List { .. });
    if !rule.is_grammar || parameters.iter().any(is_list) {
        return None;
    }
    // A term that is named after its nonterminal is a parse tree.
    if parameters
        .iter()
        .any(|&it| callable(context.tree, it).is_some_and(|(name, _)| name == &*rule.key.name))
    {
        return Some(Condition::Always);
    }
    let others = context
        .calls
        .iter()
        .filter(|it| it.is_nonterminal && it.key != rule.key);
    Some(Condition::PrecedenceLevel(
        others
            .take(MAX_PER_CLAUSE)
            .map(|it| it.key.clone())
            .collect(),
    ))
}

/// The goals that a body can start with, each perhaps after a nonterminal without arguments.
fn first_goals<'u>(
    context: &ItemContext<'_, 'u>,
    body: NodeId,
    is_grammar: bool,
) -> Vec<(NodeId, Option<&'u str>)> {
    let (tree, mut found, mut pending) = (context.tree, Vec::new(), vec![(body, None)]);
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
                if atom(tree, module) == Some(&context.scope.file.module) =>
            {
                go(goal)
            }
            _ => found.push((node, behind)),
        }
    }
    found
}
