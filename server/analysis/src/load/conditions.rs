//! Whether the condition of an `:- if` holds, as far as that can be told without running it.

use std::cmp::Ordering;

use resolvent_core::rules::{DIALECT_VERSION, FileSpec, SyntaxTerm, Truth};
use resolvent_core::{describe, library_exists};
use resolvent_grammar::{Clause, Node, NodeId};

use crate::model::terms::{atom, callable, indicator, natural};

/// A condition that is nested more deeply than this counts as unknown.
const MAX_DEPTH: usize = 32;

pub(super) fn evaluate(tree: &Clause<'_>, condition: NodeId) -> Truth {
    truth(tree, condition, &mut None, 0)
}

/// `version` is the name of the variable that holds the flag `version`, once a goal has asked for it.
fn truth<'c>(
    tree: &'c Clause<'_>,
    goal: NodeId,
    version: &mut Option<&'c str>,
    depth: usize,
) -> Truth {
    let mut of = |goal| truth(tree, goal, version, depth + 1);
    match callable(tree, goal).filter(|_| depth < MAX_DEPTH) {
        Some(("\\+", &[goal])) => !of(goal),
        Some(("," | "->" | "*->", &[left, right])) => of(left) & of(right),
        Some((";", &[left, right])) => match callable(tree, left) {
            Some(("->" | "*->", &[condition, then])) => {
                let holds = of(condition);
                holds & of(then) | !holds & of(right)
            }
            _ => of(left) | of(right),
        },
        Some(("catch", &[goal, _, _])) => of(goal),
        Some(_) => test(tree, goal, version).map_or(Truth::Unknown, Truth::from),
        None => Truth::Unknown,
    }
}

/// Whether a goal that is no control construct succeeds, if that is known.
fn test<'c>(tree: &'c Clause<'_>, goal: NodeId, version: &mut Option<&'c str>) -> Option<bool> {
    match callable(tree, goal)? {
        ("true", []) => Some(true),
        ("fail" | "false", []) => Some(false),
        ("exists_source", &[source]) => match FileSpec::parse(SyntaxTerm::new(tree, source))? {
            FileSpec::Library(name) => library_exists(&name).then_some(true),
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
            let order = DIALECT_VERSION.cmp(&natural(tree, right)?);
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
