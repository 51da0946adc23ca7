//! Suspending what remains to be done, up to a delimiter, and resuming it any number of times.
//!
//! The delimiter is a frame whose clause ends by failing, so a resumed continuation never returns.

use std::rc::Rc;

use super::{Hooks, Machine, RootId};
use crate::bytecode::{Address, Code, FRAME_LINKS};
use crate::term::{Atom, AtomMarks, Attributes, Cell, Stored};

pub(crate) struct Continuation {
    /// The frames, innermost first.
    frames: Vec<Frame>,
    /// The term that was suspended with the continuation, and then the live slots of each frame.
    terms: Stored,
    /// The blocks that the frames point into, held so that their addresses stay valid.
    blocks: Vec<Rc<Code>>,
}

struct Frame {
    resume_at: Address,
    slots: usize,
    /// The address to go back to, if this is the frame of an interrupt.
    interrupted: Option<Cell>,
}

impl Continuation {
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Continuation>()
            + size_of_val(self.terms.cells())
            + size_of_val(&self.frames[..])
            + size_of_val(&self.blocks[..])
    }

    pub(crate) fn mark_atoms(&self, marks: &mut AtomMarks) {
        marks.cells(self.terms.cells());
    }
}

impl<S: Hooks> Machine<S> {
    /// Makes the current frame the delimiter, until backtracking.
    pub(crate) fn delimit(&mut self) {
        let delimiter = self.heap.compound(
            Atom::TUPLE,
            &[Cell::count(self.frame), Cell::count(self.bags.len())],
        );
        self.set_root(RootId::DELIMITER, delimiter);
    }

    fn live_slots(&self, continuation: Address) -> Vec<usize> {
        // The second slot of an interrupt's frame is no term for the collector, but it is a cut level.
        let cut_level = (continuation == Address::RESUME).then_some(1);
        let live = self
            .code
            .liveness(continuation.offset(-1).safe_point())
            .slots
            .iter()
            .flatten();
        live.map(|&slot| slot as usize).chain(cut_level).collect()
    }

    /// Copies the continuation up to the delimiter, with a term. Gives `None` without a delimiter,
    /// or inside a `findall/3` that began after the delimiter.
    pub(crate) fn suspend(&mut self, term: Cell) -> Option<Continuation> {
        let [delimiter, bags] = self
            .heap
            .matching(self.root(RootId::DELIMITER), Atom::TUPLE)?;
        if bags != Cell::count(self.bags.len()) {
            return None;
        }
        let (mut frames, mut terms, mut blocks) = (Vec::new(), vec![term], Vec::new());
        let (mut frame, mut resume_at) = (self.frame, self.continuation);
        while frame >= delimiter.value() as usize {
            let slot = |number: usize| self.stack[frame - FRAME_LINKS - 1 - number];
            terms.extend(self.live_slots(resume_at).into_iter().map(slot));
            let interrupted = (resume_at == Address::RESUME).then(|| slot(2));
            let block = self
                .code
                .block_at(interrupted.map_or(resume_at, Address::from_cell))
                .map(|(block, _)| block);
            let slots = if interrupted.is_some() {
                3
            } else {
                block?.largest_frame - FRAME_LINKS
            };
            blocks.extend(block.cloned());
            frames.push(Frame {
                resume_at,
                slots,
                interrupted,
            });
            (frame, resume_at) = self.caller(frame);
        }
        Some(Continuation {
            frames,
            terms: self.heap.store(&terms, Attributes::Keep),
            blocks,
        })
    }

    /// Makes a copy of the continuation the current one, and gives the copy of its term.
    /// Its cuts now reach back only to here.
    pub(crate) fn reinstate(&mut self, continuation: &Continuation) -> Cell {
        let start = self.heap.copy_in(continuation.terms.cells());
        let mut at = start;
        while let Some(&cell) = self.heap.cells.get(at) {
            if cell.is_cut_level() {
                self.heap.cells[at] = Cell::cut_level(self.choices.len());
            }
            at += 1 + if cell.is_box_header() {
                cell.box_words()
            } else {
                0
            };
        }
        let lives: Vec<_> = continuation
            .frames
            .iter()
            .map(|frame| self.live_slots(frame.resume_at))
            .collect();
        let mut end = start + 1 + lives.iter().map(Vec::len).sum::<usize>();
        for (depth, (frame, live)) in continuation.frames.iter().zip(lives).rev().enumerate() {
            let mut slots = vec![Cell::NIL; frame.slots];
            end -= live.len();
            live.into_iter()
                .zip(&self.heap.cells[end..])
                .for_each(|(slot, &term)| slots[slot] = term);
            frame
                .interrupted
                .into_iter()
                .for_each(|address| slots[2] = address);
            self.push_frame(&slots);
            self.continuation = frame.resume_at;
            if depth == 0 {
                self.delimit();
            }
        }
        self.heap.cells[start]
    }
}
