//! The frontiers and visited sets behind `library(search)`.
//!
//! The search itself is a Prolog loop, so exceptions, limits and nested searches need no care here.
//! Each search has a store, off the heap, which its cleanup handler frees.

mod frontier;

use crate::arithmetic::{Evaluator, Function};
use crate::builtins::builtins;
use crate::exception::{Outcome, Part, error, existence_error};
use crate::subsystems::Machine;
use crate::term::{AtomMarks, Cell, Number};
use crate::trace::SearchEvent;
use crate::variants::{VariantId, VariantSet};
use frontier::{Frontier, Node};

builtins! {
    "$open_store(+LoopCheck, +MaxDepth, +MaxExpanded, -Store)" => open;
    "$close_store(+Store)" => close;
    "$search_counts(+Store, -Expanded, -Generated)" => |m, [store, expanded, generated]| {
        let counts = m.subsystems.stores.counts(store)?;
        Ok(m.unify(expanded, Cell::count(counts[0])) && m.unify(generated, Cell::count(counts[1])))
    };
    "$expand(+Store, +Depth)" => |m, [store, depth]| expand(m, store, m.natural(depth)?);
    "$expand_taken(+Store)" => |m, [store]| {
        let depth = m.subsystems.stores.get(store)?.frontier.current_node().map_or(0, |node| node.depth);
        expand(m, store, depth as usize)
    };
    "$extend_path(+Store, +Depth, +Cost, +State)" => extend_path;
    "$reach(+Store, +State, +StepCost)" => reach;
    "$rank(+Store, +Ranking, +Estimate)" => rank;
    "$take_oldest(+Store, -State)"
        => |m, terms| take(m, terms, |frontier, _| frontier.take_oldest());
    "$take_best(+Store, -State)" => |m, terms| take(m, terms, Frontier::take_best);
    "$path_so_far(+Store, +State, -Path, -Cost)" => path_so_far;
    "$state_number(+Store, ?State, ?Number)" => state_number;
}

#[derive(Default)]
pub(crate) struct Stores {
    /// The stores with their handles, oldest first.
    open: Vec<(Cell, Store)>,
    /// The number of stores ever made. No handle is used twice, since a suspended engine may still have one.
    made: usize,
}

struct Store {
    options: SearchOptions,
    states: VariantSet,
    frontier: Frontier,
    /// The latest node for each state in this round. Only depth-first search with a global loop
    /// check uses this.
    latest_nodes: Vec<Node>,
    expanded: usize,
    generated: usize,
    /// Whether the tracer is to be told of all that this search does.
    is_watched: bool,
}

struct SearchOptions {
    loop_check: LoopCheck,
    max_depth: Option<usize>,
    max_expanded: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum LoopCheck {
    Path,
    Global,
    None,
}

impl Stores {
    fn get(&mut self, handle: Cell) -> Outcome<&mut Store> {
        let found = self.open.iter_mut().rfind(|it| it.0 == handle);
        (found.map(|it| &mut it.1)).ok_or_else(|| existence_error("search", handle))
    }

    pub(crate) fn reset(&mut self) {
        self.open.clear();
    }

    pub(crate) fn watch(&mut self, handle: Cell) -> Outcome<()> {
        self.get(handle).map(|store| store.is_watched = true)
    }

    #[inline]
    pub(crate) fn is_watched(&mut self, handle: Cell) -> Outcome {
        Ok(self.get(handle)?.is_watched)
    }

    /// The numbers of states that have been expanded and generated.
    pub(crate) fn counts(&mut self, handle: Cell) -> Outcome<[usize; 2]> {
        self.get(handle)
            .map(|store| [store.expanded, store.generated])
    }

    pub(crate) fn bytes(&self) -> usize {
        self.open
            .iter()
            .map(|(_, store)| {
                store.states.size() + store.frontier.size() + size_of_val(&store.latest_nodes[..])
            })
            .sum()
    }

    pub(crate) fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.open
            .iter()
            .for_each(|(_, store)| store.states.mark_atoms(marks));
    }
}

impl Store {
    /// Counts the expansion of a state at this depth. Gives false if the limit on depth forbids it.
    fn expand(&mut self, depth: usize) -> Outcome {
        if self.options.max_depth.is_some_and(|limit| depth >= limit) {
            return Ok(false);
        }
        if self.options.max_expanded == Some(self.expanded) {
            return Err(error("resource_error", [Part::Name("max_expanded")]));
        }
        self.expanded += 1;
        Ok(true)
    }
}

/// Reports an event to the tracer, if there is one.
#[inline]
fn notify_tracer(
    m: &mut Machine,
    store: Cell,
    event: impl FnOnce(&Frontier) -> SearchEvent,
) -> Outcome<()> {
    if m.subsystems.tracer.is_some() {
        let event = event(&m.subsystems.stores.get(store)?.frontier);
        m.note_search(store, event)?;
    }
    Ok(())
}

fn expand(m: &mut Machine, store: Cell, depth: usize) -> Outcome {
    let is_allowed = m.subsystems.stores.get(store)?.expand(depth)?;
    if is_allowed {
        notify_tracer(m, store, |_| SearchEvent::Expanded)?;
    }
    Ok(is_allowed)
}

/// Opens the store of a new search. An unbound limit means no limit.
fn open(m: &mut Machine, [loop_check, max_depth, max_expanded, store]: [Cell; 4]) -> Outcome {
    let loop_check = match m.name_of(loop_check)? {
        "path" => LoopCheck::Path,
        "global" => LoopCheck::Global,
        _ => LoopCheck::None,
    };
    let options = SearchOptions {
        loop_check,
        max_depth: m.natural_if_bound(max_depth)?,
        max_expanded: m.natural_if_bound(max_expanded)?,
    };
    let (states, frontier) = Default::default();
    let handle = Cell::count(m.subsystems.stores.made);
    m.subsystems.stores.made += 1;
    m.subsystems.stores.open.push((
        handle,
        Store {
            options,
            states,
            frontier,
            latest_nodes: Vec::new(),
            expanded: 0,
            generated: 0,
            is_watched: false,
        },
    ));
    Ok(m.unify(store, handle))
}

fn close(m: &mut Machine, [store]: [Cell; 1]) -> Outcome {
    m.subsystems.stores.get(store)?;
    m.subsystems.stores.open.retain(|it| it.0 != store);
    Ok(true)
}

fn extend_path(m: &mut Machine, [store, depth, cost, state]: [Cell; 4]) -> Outcome {
    let (depth, cost) = (m.natural(depth)?, m.evaluate(cost)?);
    let is_new = check_for_loop(m, store, depth, &cost, state)?;
    notify_tracer(m, store, |_| SearchEvent::Extended {
        state,
        depth,
        cost: (&cost).into(),
        is_new,
    })?;
    Ok(is_new)
}

/// The loop check of depth-first search. Depth 0 begins a round.
///
/// Backtracking need not be told: a search that returns to a depth overwrites what lay beyond it.
#[inline]
fn check_for_loop(
    m: &mut Machine,
    store: Cell,
    depth: usize,
    cost: &Number,
    state: Cell,
) -> Outcome {
    let Store {
        options,
        states,
        latest_nodes,
        generated,
        ..
    } = m.subsystems.stores.get(store)?;
    *generated += usize::from(depth > 0);
    if options.loop_check == LoopCheck::None {
        return Ok(true);
    }
    if options.loop_check == LoopCheck::Path || depth == 0 {
        states.truncate(depth);
        latest_nodes.clear();
    }
    let (state, is_new) = states.intern(&m.heap, state, m.settings.memory_limit)?;
    if options.loop_check == LoopCheck::Path {
        return Ok(is_new);
    }
    let node = Node {
        state,
        parent: 0,
        depth: depth as u32,
        cost: cost.clone(),
    };
    match latest_nodes.get_mut(state as usize) {
        Some(known) if known.dominates(&node, options) => return Ok(false),
        Some(known) => *known = node,
        None => latest_nodes.push(node),
    }
    Ok(true)
}

#[inline(always)]
fn sum(evaluator: &mut Evaluator, left: &Number, right: &Number) -> Outcome<Number> {
    if let (Number::Integer(left), Number::Integer(right)) = (left, right)
        && let Some(sum) = left.checked_add(*right)
    {
        return Ok(Number::Integer(sum));
    }
    Function::ADD.apply(evaluator, &[left.clone(), right.clone()])
}

/// Adds a successor of the current node, and fails if the loop check refuses it. In a best-first
/// search, `$rank` must follow.
fn reach(m: &mut Machine, [store, state, step]: [Cell; 3]) -> Outcome {
    let step = m.evaluate(step)?;
    let Store {
        options,
        states,
        frontier,
        generated,
        ..
    } = m.subsystems.stores.get(store)?;
    let cost = match frontier.current_node() {
        Some(parent) => sum(&mut m.evaluator, &parent.cost, &step)?,
        None => step.clone(),
    };
    *generated += usize::from(!frontier.nodes.is_empty());
    let replaces = options.loop_check == LoopCheck::Global && options.max_depth.is_none();
    let id = states.intern(&m.heap, state, m.settings.memory_limit)?.0;
    let is_kept = frontier.reach(id, &cost, options);
    notify_tracer(m, store, |frontier| SearchEvent::Reached {
        state,
        cost: (&cost).into(),
        step: (&step).into(),
        entry: is_kept.then(|| frontier.nodes.len() - 1),
        replaces,
    })?;
    Ok(is_kept)
}

/// Queues the newest node by its priority. `Ranking` is the weight of the estimate beside the cost,
/// or an atom for the estimate alone.
fn rank(m: &mut Machine, [store, ranking, estimate]: [Cell; 3]) -> Outcome {
    let (weight, estimate) = (m.heap.as_number(ranking), m.evaluate(estimate)?);
    let frontier = &mut m.subsystems.stores.get(store)?.frontier;
    let Some(newest) = frontier.nodes.last() else {
        return Ok(false);
    };
    let total = match weight {
        None => estimate.clone(),
        Some(Number::Integer(1)) => sum(&mut m.evaluator, &newest.cost, &estimate)?,
        Some(weight) => {
            let weighted =
                Function::MULTIPLY.apply(&mut m.evaluator, &[weight, estimate.clone()])?;
            sum(&mut m.evaluator, &newest.cost, &weighted)?
        }
    };
    frontier.rank(&total, &estimate);
    notify_tracer(m, store, |_| SearchEvent::Ranked {
        estimate: (&estimate).into(),
        total: (&total).into(),
    })?;
    Ok(true)
}

fn take(
    m: &mut Machine,
    [store, state]: [Cell; 2],
    next: for<'f> fn(&'f mut Frontier, &SearchOptions) -> Option<&'f Node>,
) -> Outcome {
    let Store {
        options,
        states,
        frontier,
        ..
    } = m.subsystems.stores.get(store)?;
    let Some(node) = next(frontier, options) else {
        return Ok(false);
    };
    let taken = m.heap.unpack(states.get(node.state));
    notify_tracer(m, store, |frontier| {
        let entry = frontier.current as usize;
        SearchEvent::Taken {
            entry,
            cost: (&frontier.nodes[entry].cost).into(),
        }
    })?;
    Ok(m.unify(state, taken))
}

/// The path to the current node. That node's state is given, as the goal test may have bound parts of it.
fn path_so_far(m: &mut Machine, [store, state, path, cost]: [Cell; 4]) -> Outcome {
    let Store {
        states, frontier, ..
    } = m.subsystems.stores.get(store)?;
    let Some(total) = frontier.current_node().map(|node| node.cost.clone()) else {
        return Ok(false);
    };
    let mut backwards = vec![state];
    backwards.extend(
        frontier
            .path_backwards()
            .skip(1)
            .map(|ancestor| m.heap.unpack(states.get(ancestor))),
    );
    Ok(m.unify_list(path, backwards.into_iter().rev()) && m.unify_number(cost, &total))
}

/// Numbers states from 1 as they come, or gives the state that has a number.
fn state_number(m: &mut Machine, [store, state, number]: [Cell; 3]) -> Outcome {
    let given = m.natural_if_bound(number)?;
    let states = &mut m.subsystems.stores.get(store)?.states;
    let Some(given) = given else {
        let own = states.intern(&m.heap, state, m.settings.memory_limit)?.0;
        return Ok(m.unify(number, Cell::count(own as usize + 1)));
    };
    let found = (1..=states.len())
        .contains(&given)
        .then(|| m.heap.unpack(states.get(given as VariantId - 1)));
    Ok(found.is_some_and(|found| m.unify(state, found)))
}
