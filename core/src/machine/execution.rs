//! Putting one execution aside for another, which is what engines are made of.
//!
//! The inner loop knows only the execution that is in the machine. One that is put aside is never
//! collected, so a cell of its heap stays valid until it is back.

use std::mem::{replace, swap};

use super::bags::{self, Bag};
use super::choice::Choice;
use super::interrupt::Pace;
use super::run::COPIED_AT_ONCE;
use super::select::{self, Suspended};
use super::throw::MarkedGoal;
use super::{Hooks, Machine};
use crate::bytecode::Address;
use crate::term::{Atom, AtomMarks, Cell};
use rustc_hash::FxHashMap;

/// An execution with more cells than this is not worth copying to save the room around them.
const MAX_PACKED_CELLS: usize = 1 << 12;

/// All of the machine's state that belongs to one running goal, as it is at a call.
#[derive(Clone)]
pub(crate) struct Execution {
    areas: Areas,
    choices: Vec<Choice>,
    cursors: Vec<Suspended>,
    bags: Vec<Bag>,
    globals: FxHashMap<Atom, Cell>,
    frame: usize,
    continuation: Address,
    frozen: u64,
    cleanup_level: usize,
    marked_goal: MarkedGoal,
    pace: Pace,
}

/// The areas in which the inner loop wants wide margins.
#[derive(Clone, Default)]
pub(crate) struct Areas {
    heap: Vec<Cell>,
    stack: Vec<Cell>,
    trail: Vec<Cell>,
}

impl Execution {
    /// The words of the stack that are in use.
    fn stack(&self) -> &[Cell] {
        let protected = self.choices.last().map_or(0, |choice| choice.stack);
        &self.areas.stack[..self.frame.max(protected)]
    }

    fn cells_in_use(&self) -> usize {
        self.areas.heap.len() + self.stack().len() + self.areas.trail.len()
    }

    /// Moves a small execution into areas that just fit, and gives the roomy ones for the next to use.
    pub(crate) fn pack(&mut self) -> Option<Areas> {
        (self.cells_in_use() <= MAX_PACKED_CELLS).then(|| self.move_to(Areas::default()))
    }

    /// Moves an execution that [`Execution::pack`] has packed into one of the spare areas.
    pub(crate) fn unpack(&mut self, spare: &mut Vec<Areas>) {
        if self.cells_in_use() <= MAX_PACKED_CELLS {
            self.move_to(spare.pop().unwrap_or_default());
        }
    }

    fn move_to(&mut self, mut areas: Areas) -> Areas {
        areas.heap.clone_from(&self.areas.heap);
        areas.trail.clone_from(&self.areas.trail);
        let used = self.stack().len();
        if areas.stack.len() < used + COPIED_AT_ONCE {
            areas.stack = vec![Cell(0); used + COPIED_AT_ONCE];
        }
        areas.stack[..used].copy_from_slice(self.stack());
        replace(&mut self.areas, areas)
    }

    pub(crate) fn bytes(&self) -> usize {
        let Areas { heap, stack, trail } = &self.areas;
        (heap.len() + stack.len() + trail.len()) * size_of::<Cell>()
            + size_of::<Execution>()
            + size_of_val(&self.choices[..])
            + bags::bytes(&self.bags)
    }

    pub(crate) fn mark_atoms(&self, marks: &mut AtomMarks) {
        marks.cells(&self.areas.heap);
        marks.cells(self.stack());
        marks.cells(&self.areas.trail);
        self.globals.keys().for_each(|&name| marks.atom(name));
        self.bags.iter().for_each(|bag| marks.cells(bag.cells()));
        select::mark_atoms(&self.cursors, marks);
    }

    /// Adds the words that may be addresses of code.
    pub(super) fn add_addresses(&self, words: &mut Vec<Cell>) {
        words.push(self.continuation.to_cell());
        words.extend_from_slice(self.stack());
        for choice in &self.choices {
            words.extend([choice.alternative.to_cell(), choice.continuation.to_cell()]);
        }
    }
}

impl<S: Hooks> Machine<S> {
    /// An execution that has yet to [`Machine::begin`].
    pub(crate) fn empty_execution() -> Execution {
        Execution {
            areas: Areas {
                heap: vec![Cell::NIL; Self::ROOTS],
                ..Areas::default()
            },
            choices: Vec::new(),
            cursors: Vec::new(),
            bags: Vec::new(),
            globals: FxHashMap::default(),
            frame: 0,
            continuation: Address::SUCCEEDED,
            frozen: Cell::variable(Self::ROOTS).0,
            cleanup_level: 0,
            marked_goal: MarkedGoal::NONE,
            pace: Pace::for_engine(),
        }
    }

    /// Exchanges the machine's execution for another. Only a built-in that is called like a predicate
    /// may do so, because no register is live there and no goal waits to be woken.
    pub(crate) fn swap_execution(&mut self, other: &mut Execution) {
        self.drop_stale_cursors();
        let Execution {
            areas: Areas { heap, stack, trail },
            choices,
            cursors,
            bags,
            globals,
            frame,
            continuation,
            frozen,
            cleanup_level,
            marked_goal,
            pace,
        } = other;
        swap(&mut self.heap.cells, heap);
        swap(&mut self.stack, stack);
        swap(&mut self.trail, trail);
        swap(&mut self.choices, choices);
        swap(&mut self.cursors, cursors);
        swap(&mut self.bags, bags);
        swap(&mut self.globals, globals);
        swap(&mut self.frame, frame);
        swap(&mut self.continuation, continuation);
        swap(&mut self.frozen, frozen);
        swap(&mut self.cleanup_level, cleanup_level);
        swap(&mut self.marked_goal, marked_goal);
        self.swap_pace(pace);
        self.drop_choices(self.choices.len());
    }

    /// Gives up all alternatives of the execution, and schedules their cleanup handlers.
    pub(crate) fn abandon_choices(&mut self) {
        while self.cleanup_level > 0 {
            let handler = self.take_cleanup_handler();
            self.schedule("$clean_up_quietly", &[handler]);
        }
        self.drop_choices(1);
    }
}
