//! Finding the path that an answer lists. A search never asks for the moves of its goal, so the ports
//! alone do not show where it ended.

use super::states::StateLog;
use crate::subsystems::Machine;
use crate::term::{Cell, Tag};

/// The longest path from the first state among the values of a query's variables. It may be listed
/// backwards, leave the first state out, and lie in a term such as `Cost-Path`.
pub(super) fn listed(log: &mut StateLog, m: &Machine, values: Cell) -> Option<Vec<usize>> {
    let mut longest: Option<Vec<usize>> = None;
    for value in m.heap.items(values) {
        for list in with_parts(m, value) {
            let path = nodes(log, m, list).and_then(|nodes| oriented(log, nodes));
            if path.as_ref().map(Vec::len) > longest.as_ref().map(Vec::len) {
                longest = path;
            }
        }
    }
    longest
}

/// The term, and then its arguments unless it is a list.
fn with_parts(m: &Machine, term: Cell) -> Vec<Cell> {
    let term = m.heap.deref(term);
    match term.is(Tag::Structure) {
        true => [&[term], m.heap.arguments(term)].concat(),
        false => vec![term],
    }
}

/// The states of a list, each item of which is a state or has one as a part, as `Move-State` does.
fn nodes(log: &mut StateLog, m: &Machine, list: Cell) -> Option<Vec<usize>> {
    let mut nodes = Vec::new();
    for item in m.list_items(list).ok()? {
        let mut known = with_parts(m, item)
            .into_iter()
            .filter_map(|it| log.known(m, it));
        // An item such as `move(a, b)` has the state that it leads to last.
        nodes.push(known.next_back()?);
    }
    Some(nodes).filter(|it| !it.is_empty())
}

fn oriented(log: &StateLog, forwards: Vec<usize>) -> Option<Vec<usize>> {
    let backwards: Vec<usize> = forwards.iter().rev().copied().collect();
    let from_start = |nodes: &[usize]| [&[0], nodes].concat();
    let (longer_forwards, longer_backwards) = (from_start(&forwards), from_start(&backwards));
    let is_path = |nodes: &Vec<usize>| {
        let is_move = |pair: &[usize]| log.costs.contains_key(&(pair[0], pair[1]));
        nodes.len() > 1 && nodes[0] == 0 && nodes.windows(2).all(is_move)
    };
    // A list of one state may as well be a list of results.
    let is_long = forwards.len() > 1;
    let readings = [forwards, backwards, longer_forwards, longer_backwards];
    readings.into_iter().find(is_path).filter(|_| is_long)
}
