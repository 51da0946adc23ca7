//! The frontiers and visited sets behind `library(search)`.
//!
//! The search itself is a Prolog loop, so exceptions, limits and nested searches need no care here.
//! Each search has a store, off the heap, which its cleanup handler frees.

mod frontier;

use crate::arithmetic::Function;
use crate::builtins::builtins;
use crate::exception::{Outcome, domain_error, existence_error};
use crate::machine::Machine;
use crate::term::{AtomMarks, Cell, Number, VariantSet};
use frontier::Frontier;

builtins! {
    "$open_store(-Store)" => |m, [store]| {
        m.stores.0.push(Some(Store::default()));
        Ok(m.unify(store, Cell::count(m.stores.0.len() - 1)))
    };
    "$close_store(+Store)" => close;
    "$extend_path(+Store, +Depth, +State)" => extend_path;
    "$reach(+Store, +State)" => reach;
    "$reach(+Store, +State, +StepCost)" => reach_at_cost;
    "$rank(+Store, +Estimate)" => rank;
    "$take_oldest(+Store, -State)" => |m, terms| take(m, terms, |frontier| frontier.take_oldest());
    "$take_best(+Store, -State)" => |m, terms| take(m, terms, |frontier| frontier.take_best());
    "$path_so_far(+Store, +State, -Path, -Cost)" => path_so_far;
}

#[derive(Default)]
pub(crate) struct Stores(Vec<Option<Store>>);

#[derive(Default)]
struct Store {
    states: VariantSet,
    frontier: Frontier,
}

impl Stores {
    fn get(&mut self, handle: Cell) -> Outcome<&mut Store> {
        let store = handle
            .as_integer()
            .and_then(|at| self.0.get_mut(at as usize)?.as_mut());
        store.ok_or_else(|| existence_error("search", handle))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.0
            .iter()
            .flatten()
            .map(|store| store.states.size() + store.frontier.size())
            .sum()
    }

    pub(crate) fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.0
            .iter()
            .flatten()
            .for_each(|store| store.states.mark_atoms(marks));
    }
}

fn close(m: &mut Machine, [store]: [Cell; 1]) -> Outcome {
    m.stores.get(store)?;
    m.stores.0[store.value() as usize] = None;
    while m.stores.0.pop_if(|store| store.is_none()).is_some() {}
    Ok(true)
}

/// Makes the state the one at `Depth` on the path, and fails if it is on the path already.
/// Backtracking need not be told: a search that returns to a depth overwrites what lay beyond it.
fn extend_path(m: &mut Machine, [store, depth, state]: [Cell; 3]) -> Outcome {
    let depth = m.natural(depth)?;
    let states = &mut m.stores.get(store)?.states;
    states.truncate(depth);
    Ok(states.intern(&m.heap, state, m.settings.memory_limit)?.1)
}

/// Fails if the state has been seen.
fn reach(m: &mut Machine, [store, state]: [Cell; 2]) -> Outcome {
    let Store { states, frontier } = m.stores.get(store)?;
    let (state, is_new) = states.intern(&m.heap, state, m.settings.memory_limit)?;
    Ok(is_new && frontier.reach(state, Number::Integer(0)))
}

/// Fails unless this is the cheapest way to the state so far. If not, `$rank` must follow.
fn reach_at_cost(m: &mut Machine, [store, state, step]: [Cell; 3]) -> Outcome {
    let step_cost = m.evaluate(step)?;
    if step_cost
        .compare(&Number::Integer(0))
        .is_none_or(std::cmp::Ordering::is_lt)
    {
        return Err(domain_error("step_cost", step).because("a step cost must not be negative"));
    }
    let Store { states, frontier } = m.stores.get(store)?;
    let cost = match frontier.nodes.get(frontier.current as usize) {
        Some(parent) => Function::ADD.apply(&mut m.evaluator, &[parent.cost.clone(), step_cost])?,
        None => step_cost,
    };
    Ok(frontier.reach(
        states.intern(&m.heap, state, m.settings.memory_limit)?.0,
        cost,
    ))
}

fn rank(m: &mut Machine, [store, estimate]: [Cell; 2]) -> Outcome {
    let estimate = m.evaluate(estimate)?;
    let frontier = &mut m.stores.get(store)?.frontier;
    let Some(newest) = frontier.nodes.last() else {
        return Ok(false);
    };
    let total = Function::ADD.apply(&mut m.evaluator, &[newest.cost.clone(), estimate.clone()])?;
    frontier.rank(total, estimate);
    Ok(true)
}

fn take(
    m: &mut Machine,
    [store, state]: [Cell; 2],
    next: fn(&mut Frontier) -> Option<&frontier::Node>,
) -> Outcome {
    let Store { states, frontier } = m.stores.get(store)?;
    let Some(node) = next(frontier) else {
        return Ok(false);
    };
    let taken = m.heap.unpack(states.get(node.state));
    Ok(m.unify(state, taken))
}

/// The path to the current node. That node's state is given, as the goal test may have bound parts of it.
fn path_so_far(m: &mut Machine, [store, state, path, cost]: [Cell; 4]) -> Outcome {
    let Store { states, frontier } = m.stores.get(store)?;
    let Some(total) = frontier
        .nodes
        .get(frontier.current as usize)
        .map(|node| node.cost.clone())
    else {
        return Ok(false);
    };
    let mut backwards = vec![state];
    backwards.extend(
        frontier
            .ancestors()
            .map(|ancestor| m.heap.unpack(states.get(ancestor))),
    );
    Ok(m.unify_list(path, backwards.into_iter().rev()) && m.unify_number(cost, &total))
}
