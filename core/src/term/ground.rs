//! Copying small terms without variables out of the heap. Most solutions and facts need no more than this.

use super::{Cell, Heap, Tag};

/// The most cells that such a copy takes. This also ends the walk round a cycle.
const CELLS: usize = 1024;

/// Where the copy is made. Unlike a vector, it needs no test for room at each cell.
pub(super) struct Workspace {
    cells: [Cell; CELLS],
    /// The places in `cells` that still point into the heap.
    pending: [u16; CELLS],
}

impl Default for Workspace {
    fn default() -> Workspace {
        Workspace {
            cells: [Cell::NIL; _],
            pending: [0; _],
        }
    }
}

impl Heap {
    /// Like [`Heap::copy_out`], but gives false and adds nothing at a variable or a box, or if the terms are large.
    #[inline(always)]
    pub(crate) fn copy_out_ground(&mut self, terms: &[Cell], out: &mut Vec<Cell>) -> bool {
        if terms.iter().all(|cell| cell.is_immediate()) {
            out.extend(terms.iter().copied());
            return true;
        }
        let length = self.workspace.copy(&self.cells, terms, out.len());
        length
            .map(|length| out.extend_from_slice(&self.workspace.cells[..length]))
            .is_some()
    }
}

impl Workspace {
    /// Makes a copy that is to stand at the index `origin`, and gives its length.
    #[inline(never)]
    fn copy(&mut self, heap: &[Cell], terms: &[Cell], origin: usize) -> Option<usize> {
        let (mut length, mut waiting, mut layer) = (0, 0, terms);
        loop {
            if length + layer.len() > CELLS {
                return None;
            }
            for &cell in layer {
                let cell = value_of(heap, cell)?;
                if !cell.is_immediate() {
                    self.pending[waiting % CELLS] = length as u16;
                    waiting += 1;
                }
                self.cells[length % CELLS] = cell;
                length += 1;
            }
            let Some(next) = waiting.checked_sub(1) else {
                return Some(length);
            };
            waiting = next;
            let place = &mut self.cells[usize::from(self.pending[waiting % CELLS]) % CELLS];
            let term = *place;
            *place = term.with_index(origin + length);
            if term.is(Tag::Structure) {
                let functor = heap[term.index()];
                self.cells[length % CELLS] = functor;
                (length, layer) = (length + 1, &heap[term.index() + 1..][..functor.arity()]);
            } else if term.is(Tag::List) {
                layer = &heap[term.index()..term.index() + 2];
                // A run of atoms and small integers needs no places to come back to.
                while layer[0].is_immediate() && layer[1].is(Tag::List) && length < CELLS {
                    self.cells[length] = layer[0];
                    self.cells[(length + 1) % CELLS] =
                        Cell::pointer(Tag::List, origin + length + 2);
                    (length, layer) = (length + 2, &heap[layer[1].index()..layer[1].index() + 2]);
                }
            } else {
                return None;
            }
        }
    }
}

/// The dereferenced cell, unless that is a variable.
#[inline(always)]
fn value_of(heap: &[Cell], mut cell: Cell) -> Option<Cell> {
    while cell.is_variable() {
        cell = Some(heap[cell.index()]).filter(|&value| value != cell)?;
    }
    Some(cell)
}
