//! Which branches between `:- if` and `:- endif` loading would take, as far as that can be told
//! without running their conditions.

use std::cmp::Ordering;

use resolvent_core::{describe, library_exists};
use resolvent_grammar::{Clause, Code, Node, NodeId};

use crate::model::diagnostic::Diagnostic;
use crate::model::span::Span;
use crate::model::terms::{atom, callable, indicator, natural};

/// The flag `version` of the engine.
const VERSION: usize = 90209;
/// A condition that is nested more deeply counts as unknown.
const MAX_DEPTH: usize = 32;

/// The value of a condition, which is `None` if only running could tell.
type Truth = Option<bool>;

/// The conditionals that are open, the innermost last.
#[derive(Default)]
pub(crate) struct Conditions(Vec<Conditional>);

struct Conditional {
    span: Span,
    /// Whether the text around the conditional is loaded.
    is_reached: Truth,
    /// Whether the condition of the present branch or of an earlier one holds.
    is_settled: Truth,
    is_loaded: Truth,
}

impl Conditions {
    /// Whether loading may skip the text at this point.
    pub fn may_skip(&self) -> bool {
        self.is_loaded() != Some(true)
    }

    fn is_loaded(&self) -> Truth {
        self.0.last().map_or(Some(true), |it| it.is_loaded)
    }

    /// Takes note of the goal of a directive at `span`.
    pub fn note(&mut self, tree: &Clause<'_>, goal: NodeId, span: Span) -> Option<Diagnostic> {
        let holds = match callable(tree, goal)? {
            ("if", &[condition]) => {
                self.0.push(Conditional {
                    span: span.clone(),
                    is_reached: self.is_loaded(),
                    is_settled: Some(false),
                    is_loaded: None,
                });
                truth(tree, condition, &mut None, 0)
            }
            ("elif", &[condition]) => truth(tree, condition, &mut None, 0),
            ("else", []) => Some(true),
            ("endif", []) if self.0.pop().is_some() => return None,
            ("endif", []) => None,
            _ => return None,
        };
        let Some(open) = self.0.last_mut() else {
            return Some(Diagnostic::new(
                span,
                Code::Syntax,
                "there is no `:- if` before this",
            ));
        };
        open.is_loaded = and(open.is_reached, and(not(open.is_settled), holds));
        open.is_settled = or(open.is_settled, holds);
        None
    }

    /// The error for a conditional that is still open at the end of a file.
    pub fn unclosed(&self) -> Option<Diagnostic> {
        let span = self.0.last()?.span.clone();
        Some(Diagnostic::new(
            span,
            Code::Syntax,
            "this `:- if` has no `:- endif`",
        ))
    }
}

/// The value of a condition. `version` is the variable that holds the flag of that name.
fn truth<'c>(
    tree: &'c Clause<'_>,
    goal: NodeId,
    version: &mut Option<&'c str>,
    depth: usize,
) -> Truth {
    let mut of = |goal| truth(tree, goal, version, depth + 1);
    match callable(tree, goal).filter(|_| depth < MAX_DEPTH)? {
        ("true", []) => Some(true),
        ("fail" | "false", []) => Some(false),
        ("\\+", &[goal]) => not(of(goal)),
        (",", &[left, right]) => and(of(left), of(right)),
        (";", &[left, right]) => or(of(left), of(right)),
        ("catch", &[goal, _, _]) => of(goal),
        ("exists_source", &[source]) => match callable(tree, source)? {
            ("library", &[name]) => library_exists(atom(tree, name)?).then_some(true),
            _ => None,
        },
        ("current_predicate", &[predicate]) => {
            let key = indicator(tree, predicate)?;
            let is_built_in = describe(&key.name, key.arity)?.library.is_none();
            is_built_in.then_some(true)
        }
        ("current_prolog_flag", &[flag, value]) => match (atom(tree, flag)?, tree.node(value)) {
            ("dialect", Node::Atom(dialect)) => Some(dialect == "swi"),
            ("bounded" | "threads", Node::Atom(value)) => Some(value == "false"),
            ("version", Node::Variable(name)) => {
                *version = Some(name);
                Some(true)
            }
            _ => None,
        },
        (comparison, &[left, right]) if Some(tree.node(left)) == version.map(Node::Variable) => {
            let order = VERSION.cmp(&natural(tree, right)?);
            match comparison {
                ">=" => Some(order != Ordering::Less),
                ">" => Some(order == Ordering::Greater),
                "<" => Some(order == Ordering::Less),
                "=<" => Some(order != Ordering::Greater),
                _ => None,
            }
        }
        _ => None,
    }
}

fn not(truth: Truth) -> Truth {
    truth.map(|truth| !truth)
}

fn and(left: Truth, right: Truth) -> Truth {
    match (left, right) {
        (Some(false), _) | (_, Some(false)) => Some(false),
        _ => left.and(right),
    }
}

fn or(left: Truth, right: Truth) -> Truth {
    not(and(not(left), not(right)))
}
