//! The steps of labelling. The search itself is a loop in Prolog.

use resolvent_grammar::{Node, parse_term};

use super::int::Int;
use super::residual::degree;
use super::solver::solve;
use super::variable::{GREATEST, LEAST, Var};
use crate::exception::{Exception, Outcome, domain_error, instantiation_error, mismatch};
use crate::subsystems::Machine;
use crate::term::{Cell, Heap, Tag};

pub(super) fn must_be_finite(m: &mut Machine, [variables]: [Cell; 1]) -> Outcome {
    let items = m.list_items(variables)?;
    for (position, &item) in items.iter().enumerate() {
        if Int::from_term(&m.heap, item).is_none() {
            let variable = m.record(item)?;
            if !variable.is_finite(&m.heap) {
                return Err(unbounded(m, variable, position, items.len()));
            }
        }
    }
    Ok(true)
}

fn unbounded(m: &Machine, variable: Var, position: usize, count: usize) -> Exception {
    let name = written_name(m, position, count)
        .unwrap_or_else(|| format!("element {} of the list", position + 1));
    let domain = variable.domain(&m.heap);
    instantiation_error().because(format!(
        "{name} cannot be labelled, because its domain {domain} is infinite; bound it with in/2"
    ))
}

/// The name that the running goal's source text has for the variable at `position` of those that it
/// labels.
fn written_name(m: &Machine, position: usize, count: usize) -> Option<String> {
    let goal = parse_term(
        m.sources.text(m.running_goal()?),
        &m.syntax_of(m.display_module()),
    )
    .ok()?;
    let Node::Compound { name, arguments } = goal.node(goal.root()) else {
        return None;
    };
    let variable = |node| match node {
        Node::Variable(name) => Some(name.to_owned()),
        _ => None,
    };
    match (name, goal.node(*arguments.last()?)) {
        ("indomain", argument) => variable(argument),
        ("label" | "labeling", Node::List { items, tail: None }) if items.len() == count => {
            variable(goal.node(items[position]))
        }
        ("label" | "labeling", list) => {
            variable(list).map(|list| format!("element {} of {list}", position + 1))
        }
        _ => None,
    }
}

/// Selects the variable to label next. `open` is the list from its first unbound element on, and if
/// that is empty, nothing is selected.
pub(super) fn select(m: &mut Machine, [selection, mut list, open, selected]: [Cell; 4]) -> Outcome {
    let heap = &m.heap;
    while list.is(Tag::List) && !heap.deref(heap.cells[list.index()]).is_variable() {
        list = heap.deref(heap.cells[list.index() + 1]);
    }
    Ok(match choose(m, selection, list)? {
        Some(variable) => m.unify(open, list) && m.unify(selected, variable.owner(&m.heap)),
        None => m.unify(open, Cell::NIL),
    })
}

fn choose(m: &Machine, selection: Cell, list: Cell) -> Outcome<Option<Var>> {
    let heap = &m.heap;
    let mut candidates = heap.items(list).filter_map(|item| m.known_record(item));
    Ok(match m.name_of(selection)? {
        "leftmost" => candidates.next(),
        "ff" => smallest(heap, candidates),
        "ffc" => {
            let candidates: Vec<_> = candidates.collect();
            let size = candidates.iter().map(|it| it.size(heap)).min();
            let smallest = candidates
                .into_iter()
                .filter(|it| Some(it.size(heap)) == size);
            smallest.min_by_key(|&it| std::cmp::Reverse(degree(heap, it)))
        }
        "min" => candidates.min_by_key(|it| it.least(heap)),
        "max" => candidates.min_by_key(|it| -it.greatest(heap)),
        _ => return Err(domain_error("labeling_option", selection)),
    })
}

/// The first of the candidates with the fewest values.
fn smallest(heap: &Heap, candidates: impl Iterator<Item = Var>) -> Option<Var> {
    let (mut best, mut best_size) = (None, Int::Sup);
    for candidate in candidates {
        let size = candidate.size(heap);
        if size < best_size {
            (best, best_size) = (Some(candidate), size);
            if best_size == Int::Small(2) {
                break;
            }
        }
    }
    best
}

pub(super) fn first_value(m: &mut Machine, [order, variable, value]: [Cell; 3]) -> Outcome {
    let field = if m.name_of(order)? == "up" {
        LEAST
    } else {
        GREATEST
    };
    let first = m.record(variable)?.field(&m.heap, field);
    Ok(m.unify(value, first))
}

pub(super) fn narrow(m: &mut Machine, [relation, variable, value]: [Cell; 3]) -> Outcome {
    let variable = m.record(variable)?;
    let value = Int::from_term(&m.heap, value).ok_or_else(|| mismatch("integer", value))?;
    match m.name_of(relation)? {
        "=" => solve(m, |solver| solver.fix(variable, &value)),
        "\\=" => solve(m, |solver| solver.remove(variable, &value)),
        "=<" => solve(m, |solver| solver.at_most(variable, value)),
        ">=" => solve(m, |solver| solver.at_least(variable, value)),
        _ => Err(domain_error("relation", relation)),
    }
}
