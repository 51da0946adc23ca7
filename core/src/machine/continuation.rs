//! Continuations as tabling needs them: kept off the heap, and resumed any number of times.
//!
//! The delimiter is a frame whose clause ends by failing, so a resumed continuation never returns.

use std::rc::Rc;

use super::frames::ResumePoint;
use super::{Hooks, Machine, RootId};
use crate::term::{AtomMarks, Attributes, Cell, Stored};

pub(crate) struct Continuation {
    /// The frames, innermost first.
    frames: Vec<Rc<ResumePoint>>,
    /// The term that was suspended with the continuation, and then the terms of each frame.
    terms: Stored,
}

impl Continuation {
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Continuation>() + size_of_val(self.terms.cells()) + size_of_val(&self.frames[..])
    }

    pub(crate) fn mark_atoms(&self, marks: &mut AtomMarks) {
        marks.cells(self.terms.cells());
    }
}

impl<S: Hooks> Machine<S> {
    /// Makes the current frame the delimiter, until backtracking.
    pub(crate) fn delimit(&mut self) {
        self.set_root(RootId::DELIMITER, Cell::count(self.frame));
    }

    pub(super) fn delimiter(&self) -> Option<usize> {
        let frame = self.root(RootId::DELIMITER).as_integer()?;
        Some(frame as usize)
    }

    /// Copies the continuation up to the delimiter, with a term. Gives `None` without a delimiter,
    /// or inside a `findall/3` that began after the delimiter.
    pub(crate) fn suspend(&mut self, term: Cell) -> Option<Continuation> {
        let delimiter = self.delimiter().filter(|&it| !self.has_bag_since(it))?;
        let catches = self.catches_since(delimiter);
        let (mut frames, mut terms) = (Vec::new(), vec![term]);
        let mut call = (self.frame, self.continuation);
        while call.0 >= delimiter {
            frames.push(self.capture_frame(call, &catches, &mut terms));
            call = self.caller(call.0);
        }
        let terms = self.heap.store(&terms, Attributes::Keep);
        Some(Continuation { frames, terms })
    }

    /// Makes a copy of the continuation the current one, and gives the copy of its term.
    /// Its cuts now reach back only to here.
    pub(crate) fn reinstate(&mut self, continuation: &Continuation) -> Cell {
        let start = self.heap.copy_in(continuation.terms.cells());
        let arities = continuation.frames.iter().map(|point| point.arity());
        let mut at = start + 1 + arities.sum::<usize>();
        for (depth, point) in continuation.frames.iter().rev().enumerate() {
            at -= point.arity();
            self.push_captured(point, at);
            if depth == 0 {
                self.delimit();
            }
        }
        self.heap.cells[start]
    }
}
