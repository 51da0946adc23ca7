//! Collecting solutions where backtracking cannot take them. `library/system/solutions.pl` builds on these.

use rustc_hash::FxHashSet;

use crate::exception::{Outcome, existence_error, out_of_memory};
use crate::machine::Machine;
use crate::program::strip_module;
use crate::term::{Atom, Attributes, Cell, Tag};

builtins! {
    "$open_bag" => open;
    "$add_to_bag(+Term)" => add;
    "$close_bag(-List, ?Tail)" => close;
    "$free_variables(+Template, :Goal, -Plain, -Variables)" => free_variables;
}

/// A list under construction in stored form, so that closing it is a single copy.
pub(crate) struct Bag {
    cells: Vec<Cell>,
    /// Where the list's open tail is.
    tail: usize,
    choice_level: usize,
    /// What the bags around it hold. They do not grow while this one is open.
    outer_cells: usize,
}

impl Bag {
    pub(crate) fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

impl Machine {
    /// Twice what the bags hold, as their contents will be copied to the heap.
    pub(crate) fn bag_bytes(&self) -> usize {
        self.bags
            .last()
            .map_or(0, |bag| bag.outer_cells + bag.cells.len())
            * 2
            * size_of::<Cell>()
    }

    pub(crate) fn drop_bags_above(&mut self, choice_level: usize) {
        while self
            .bags
            .pop_if(|bag| bag.choice_level > choice_level)
            .is_some()
        {}
    }
}

fn open(m: &mut Machine, []: [Cell; 0]) -> Outcome {
    let outer_cells = m
        .bags
        .last()
        .map_or(0, |bag| bag.outer_cells + bag.cells.len());
    let mut cells = Vec::with_capacity(64);
    cells.push(Cell::NIL);
    m.bags.push(Bag {
        cells,
        tail: 0,
        choice_level: m.choice_level(),
        outer_cells,
    });
    Ok(true)
}

fn add(m: &mut Machine, [term]: [Cell; 1]) -> Outcome {
    let bag = m
        .bags
        .last_mut()
        .ok_or_else(|| existence_error("bag", term))?;
    let head = bag.cells.len();
    m.heap
        .copy_out(&[term, Cell::NIL], Attributes::Keep, &mut bag.cells);
    bag.cells[bag.tail] = Cell::pointer(Tag::List, head);
    bag.tail = head + 1;
    if m.bag_bytes() > m.settings.memory_limit {
        Err(out_of_memory())
    } else {
        Ok(true)
    }
}

fn close(m: &mut Machine, [list, tail]: [Cell; 2]) -> Outcome {
    let bag = m.bags.pop().ok_or_else(|| existence_error("bag", list))?;
    let start = m.heap.copy_in(&bag.cells);
    m.heap.cells[start + bag.tail] = tail;
    Ok(m.unify(list, m.heap.cells[start]))
}

fn free_variables(m: &mut Machine, [template, goal, plain, variables]: [Cell; 4]) -> Outcome {
    let mut bound: FxHashSet<Cell> = m.heap.variables(template).into_iter().collect();
    let (mut module, mut goal) = strip_module(&m.heap, Atom::USER, goal);
    // The bound is for a cyclic term.
    for _ in 0..m.heap.len() {
        let Some([quantified, inner]) = m.heap.matching(goal, Atom::CARET) else {
            break;
        };
        bound.extend(m.heap.variables(quantified));
        (module, goal) = strip_module(&m.heap, module, inner);
    }
    let free: Vec<Cell> = m
        .heap
        .variables(goal)
        .into_iter()
        .filter(|variable| !bound.contains(variable))
        .collect();
    let goal = m.heap.compound(Atom::COLON, &[module.into(), goal]);
    Ok(m.unify(plain, goal) && m.unify_list(variables, free))
}
