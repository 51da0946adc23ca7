//! Copying a term within the heap, with fresh variables. Its ground parts are shared, not copied,
//! so a change that `nb_setarg/3` makes to one of them shows in both terms.

use std::collections::VecDeque;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::{Atom, Attributes, Cell, Heap, Tag, Visits};

/// The most subterms that `share_ground_parts` looks into. That is enough to get past the control
/// constructs of a goal, and also ends the walk over a cyclic term.
const MAX_SHARING_STEPS: usize = 256;

/// While a copy is made, each variable of the original is bound to its new one.
struct Renaming {
    /// Variables from this heap index on are new.
    start: usize,
    bound: SmallVec<[Cell; 16]>,
}

/// A compound term whose copy is at the top of the heap, and still has some of the original's arguments.
#[derive(Clone, Copy)]
struct Frame {
    original: Cell,
    /// The heap indexes of the copy, of its next argument, and of its end.
    start: usize,
    next: usize,
    end: usize,
    is_ground: bool,
}

impl Heap {
    pub(crate) fn fresh_instance(&mut self, term: Cell, attributes: Attributes) -> Cell {
        let mut renaming = Renaming {
            start: self.len(),
            bound: SmallVec::new(),
        };
        let quick = self.instance_of_tree(term, attributes, &mut renaming);
        self.restore_variables(&mut renaming);
        if let Some(copy) = quick {
            return copy;
        }
        self.cells.truncate(renaming.start);
        // Attributes hold state that is changed in place, so they share nothing.
        let variables = self.variables(term);
        let tuple = self.compound(Atom::TUPLE, &variables);
        let copies = self.duplicate(tuple, attributes);
        for (variable, place) in variables.into_iter().zip(self.argument_range(copies)) {
            self.cells[variable.index()] = self.deref(self.cells[place]);
            renaming.bound.push(variable);
        }
        let copy = self.instance_of_graph(term);
        self.restore_variables(&mut renaming);
        copy
    }

    /// Makes a copy point at each ground part of the original that it still equals.
    pub(crate) fn share_ground_parts(&mut self, copy: Cell, original: Cell) {
        let mut pending = VecDeque::from([(self.deref(copy), self.deref(original))]);
        for _ in 0..MAX_SHARING_STEPS {
            let Some((copy, original)) = pending.pop_front() else {
                break;
            };
            for (place, from) in self.argument_range(copy).zip(self.argument_range(original)) {
                let (part, own) = (self.deref(self.cells[place]), self.deref(self.cells[from]));
                if !part.is_compound() || self.functor(part) != self.functor(own) {
                    continue;
                }
                if self.is_ground(own) && self.are_variants(part, own) {
                    self.cells[place] = own;
                } else {
                    pending.push_back((part, own));
                }
            }
        }
    }

    fn restore_variables(&mut self, renaming: &mut Renaming) {
        for variable in renaming.bound.drain(..) {
            self.cells[variable.index()] = variable;
        }
    }

    /// Copies the term in one pass. Gives `None` if it has attributes to keep, or proves not to be
    /// a tree.
    fn instance_of_tree(
        &mut self,
        term: Cell,
        attributes: Attributes,
        renaming: &mut Renaming,
    ) -> Option<Cell> {
        let (mut outer, mut visits) = (SmallVec::<[Frame; 16]>::new(), Visits::new());
        // The term itself is the one argument of a frame that has no functor.
        let root = self.len();
        self.cells.push(term);
        let mut frame = Frame {
            original: Cell::NIL,
            start: root,
            next: root,
            end: root + 1,
            is_ground: true,
        };
        loop {
            if frame.next == frame.end {
                let Some(mut parent) = outer.pop() else {
                    return Some(self.cells[root]);
                };
                self.cells[parent.next] = if frame.is_ground {
                    self.cells.truncate(frame.start);
                    frame.original
                } else {
                    frame.original.with_index(frame.start)
                };
                parent.is_ground &= frame.is_ground;
                parent.next += 1;
                frame = parent;
                continue;
            }
            let mut cell = self.deref(self.cells[frame.next]);
            if cell.is_compound() {
                if visits.repeats(cell) {
                    return None;
                }
                let (start, arguments) = (self.len(), self.argument_range(cell));
                for index in cell.index()..arguments.end {
                    self.cells.push(self.cells[index]);
                }
                outer.push(frame);
                frame = Frame {
                    original: cell,
                    start,
                    next: self.len() - arguments.len(),
                    end: self.len(),
                    is_ground: true,
                };
                continue;
            }
            if cell.is_variable() {
                frame.is_ground = false;
                if cell.index() < renaming.start {
                    if cell.is(Tag::Attributed) && attributes == Attributes::Keep {
                        return None;
                    }
                    renaming.bound.push(cell);
                    self.cells[cell.index()] = Cell::variable(frame.next);
                    cell = Cell::variable(frame.next);
                }
            }
            self.cells[frame.next] = cell;
            frame.next += 1;
        }
    }

    /// Copies a term that may have shared parts and cycles. Its variables must already be bound to
    /// their new ones.
    fn instance_of_graph(&mut self, term: Cell) -> Cell {
        let root = self.deref(term);
        let mut parents: IndexMap<Cell, SmallVec<[usize; 1]>, FxBuildHasher> = IndexMap::default();
        parents.extend(root.is_compound().then(|| (root, SmallVec::new())));
        let (mut with_variables, mut at) = (Vec::new(), 0);
        while let Some((&compound, _)) = parents.get_index(at) {
            for &argument in self.arguments(compound) {
                match self.deref(argument) {
                    inner if inner.is_compound() => parents.entry(inner).or_default().push(at),
                    inner if inner.is_variable() => with_variables.push(at),
                    _ => {}
                }
            }
            at += 1;
        }
        let mut copies: Vec<Option<Cell>> = vec![None; parents.len()];
        while let Some(at) = with_variables.pop() {
            if copies[at].is_none()
                && let Some((&compound, above)) = parents.get_index(at)
                && let Some(functor) = self.functor(compound)
            {
                copies[at] = Some(self.begin_compound(functor));
                self.cells.resize(self.len() + functor.arity(), Cell::NIL);
                with_variables.extend(above);
            }
        }
        let copy_of = |cell: Cell| {
            parents
                .get_index_of(&cell)
                .and_then(|at| copies[at])
                .unwrap_or(cell)
        };
        for (&compound, copy) in parents.keys().zip(&copies) {
            let places = copy.iter().flat_map(|&copy| self.argument_range(copy));
            for (to, from) in places
                .zip(self.argument_range(compound))
                .collect::<SmallVec<[_; 8]>>()
            {
                self.cells[to] = copy_of(self.deref(self.cells[from]));
            }
        }
        copy_of(root)
    }
}
