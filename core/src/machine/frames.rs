//! Taking frames off the stack as terms, and putting them back. Continuations are made of these.
//!
//! A captured frame is a [`ResumePoint`], which holds all that is no term, and the values of its
//! live slots. A program sees the point only as an atom. So it may copy, assert or take apart a
//! continuation, and still cannot make the machine jump to an address of its choosing.

use std::rc::Rc;

use resolvent_grammar::Sort;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Hooks, Machine};
use crate::bytecode::{Address, Code, FRAME_LINKS, Opcode, Slot};
use crate::term::{Atom, AtomMarks, Cell, Heap};

/// The number of registers that the choice point of `catch/3` saves.
const CATCH_REGISTERS: usize = 3;

/// All that tells one kind of captured frame from another.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Layout {
    resume_at: Cell,
    /// For the frame of an interrupt, the address to go back to and the numbers of the registers.
    interrupted: Option<(Cell, Vec<Cell>)>,
    /// The positions of the values that are cut levels, the outermost level first. They are not
    /// captured, because a resumed frame cuts only as far as where it was resumed.
    levels: SmallVec<[u16; 4]>,
    /// Whether the frame is that of a `catch/3`, whose choice point is captured with it.
    catches: bool,
}

pub(super) struct ResumePoint {
    pub(super) name: Atom,
    layout: Layout,
    live_slots: Box<[Slot]>,
    /// The block that the addresses point into, held so that they stay valid.
    block: Option<Rc<Code>>,
    has_soft_cut: bool,
}

impl ResumePoint {
    /// The number of terms that a frame at this point is captured with.
    pub(super) fn arity(&self) -> usize {
        let own = match &self.layout.interrupted {
            Some((_, registers)) => registers.len() + 1,
            None => self.live_slots.len(),
        };
        own - self.layout.levels.len() + usize::from(self.layout.catches) * CATCH_REGISTERS
    }

    pub(super) fn catches(&self) -> bool {
        self.layout.catches
    }
}

/// The resume points that something may still refer to.
#[derive(Default)]
pub(super) struct ResumePoints {
    by_layout: FxHashMap<Layout, Rc<ResumePoint>>,
    by_name: FxHashMap<Atom, Rc<ResumePoint>>,
    /// The number of points ever made. No name is used twice.
    made: usize,
    bytes: usize,
}

impl ResumePoints {
    pub(super) fn get(&self, name: Atom) -> Option<Rc<ResumePoint>> {
        self.by_name.get(&name).cloned()
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Drops the points that no term names and no table holds, and marks the names of the others.
    pub(super) fn sweep(&mut self, marks: &mut AtomMarks) {
        self.by_layout.clear();
        let is_used = |it: &Rc<ResumePoint>| marks.has(it.name) || Rc::strong_count(it) > 1;
        self.by_name.retain(|_, point| is_used(point));
        for point in self.by_name.values() {
            (self.by_layout).insert(point.layout.clone(), Rc::clone(point));
        }
        self.by_name.keys().for_each(|&name| marks.atom(name));
        self.bytes = self.by_name.values().map(|it| point_bytes(it)).sum();
    }
}

/// A point may be all that keeps its block, so the block counts as its own.
fn point_bytes(point: &ResumePoint) -> usize {
    let code = point
        .block
        .as_ref()
        .map(|it| size_of_val(&*it.instructions));
    2 * size_of::<ResumePoint>() + code.unwrap_or(0)
}

/// Removes the cut levels among the terms from `first` on. Gives their positions from there, with the
/// outermost level first.
#[inline]
fn take_cut_levels(terms: &mut Vec<Cell>, first: usize) -> SmallVec<[u16; 4]> {
    let mut levels = SmallVec::new();
    let values = &mut terms[first..];
    for (at, value) in values.iter().enumerate() {
        if value.is_cut_level() {
            levels.push(at as u16);
        }
    }
    if levels.len() > 1 {
        levels.order_by_key(|&at| values[usize::from(at)].level());
    }
    let mut kept = 0;
    for at in 0..values.len() {
        values[kept] = values[at];
        kept += usize::from(!values[kept].is_cut_level());
    }
    terms.truncate(first + kept);
    levels
}

impl<S: Hooks> Machine<S> {
    pub(super) fn slot(&self, frame: usize, number: usize) -> Cell {
        self.heap
            .deref(self.stack[frame - FRAME_LINKS - 1 - number])
    }

    pub(super) fn live_slots(&self, resume_at: Address) -> &[Slot] {
        let liveness = self.code.liveness(resume_at.offset(-1).safe_point());
        liveness.slots.as_deref().unwrap_or_default()
    }

    /// The term in a frame's only live slot, if it has just one.
    pub(super) fn only_slot(&self, frame: usize, resume_at: Address) -> Option<Cell> {
        match *self.live_slots(resume_at) {
            [slot] => Some(self.slot(frame, slot.into())),
            _ => None,
        }
    }

    /// The levels of the choice points of `catch/3` that were made since `frame` was, newest first.
    pub(super) fn catches_since(&self, frame: usize) -> SmallVec<[usize; 4]> {
        let mut levels = SmallVec::new();
        let newer = self.choices.iter().enumerate().rev();
        for (level, choice) in newer.take_while(|(_, choice)| choice.stack >= frame) {
            if choice.alternative == Address::CATCH {
                levels.push(level);
            }
        }
        levels
    }

    /// Appends the terms of a frame that is to go on at `resume_at`, and gives its resume point.
    /// `catches` is from [`Machine::catches_since`].
    pub(super) fn capture_frame(
        &mut self,
        (frame, resume_at): (usize, Address),
        catches: &[usize],
        terms: &mut Vec<Cell>,
    ) -> Rc<ResumePoint> {
        let first = terms.len();
        let interrupted = (resume_at == Address::RESUME).then(|| {
            let pairs = self.heap.arguments(self.slot(frame, 0)).chunks_exact(2);
            terms.extend(pairs.clone().map(|pair| self.heap.deref(pair[1])));
            terms.push(self.slot(frame, 1));
            let address = self.stack[frame - FRAME_LINKS - 3];
            (address, pairs.map(|pair| pair[0]).collect())
        });
        if interrupted.is_none() {
            for &slot in self.live_slots(resume_at) {
                terms.push(self.slot(frame, slot.into()));
            }
        }
        let levels = take_cut_levels(terms, first);

        let mut choices = catches.iter().map(|&level| &self.choices[level]);
        let catch = choices.find(|choice| choice.frame == frame);
        if let Some(catch) = catch {
            terms.extend_from_slice(&self.stack[catch.saved_range()]);
        }
        self.resume_point(Layout {
            resume_at: resume_at.to_cell(),
            interrupted,
            levels,
            catches: catch.is_some(),
        })
    }

    fn resume_point(&mut self, layout: Layout) -> Rc<ResumePoint> {
        if let Some(known) = self.resume_points.by_layout.get(&layout) {
            return Rc::clone(known);
        }
        self.new_resume_point(layout)
    }

    #[cold]
    fn new_resume_point(&mut self, layout: Layout) -> Rc<ResumePoint> {
        let address = layout
            .interrupted
            .as_ref()
            .map_or(layout.resume_at, |it| it.0);
        let block = self.code.block_at(Address::from_cell(address));
        let block = block.map(|(block, _)| Rc::clone(block));
        let mut instructions = block.iter().flat_map(|block| &block.instructions);
        let point = Rc::new(ResumePoint {
            name: self
                .atoms
                .intern(&format!("<frame>({})", self.resume_points.made)),
            live_slots: self.live_slots(Address::from_cell(layout.resume_at)).into(),
            has_soft_cut: instructions.any(|it| it.kind() == Opcode::SoftCut),
            layout: layout.clone(),
            block,
        });
        let points = &mut self.resume_points;
        points.made += 1;
        points.bytes += point_bytes(&point);
        points.by_layout.insert(layout, Rc::clone(&point));
        points.by_name.insert(point.name, Rc::clone(&point));
        point
    }

    /// Makes a captured frame the current one. Its terms lie on the heap from `start` on.
    pub(super) fn push_captured(&mut self, point: &ResumePoint, start: usize) {
        let (levels, outermost) = (&point.layout.levels[..], self.choices.len());
        // A soft cut disables the choice point at its level, which must not be a later goal's.
        if point.has_soft_cut {
            (levels.iter()).for_each(|_| self.push_choice(Address::DISABLED, 0));
        }
        let mut next = start;
        let mut value = |heap: &Heap, at: usize| match levels
            .iter()
            .position(|&level| usize::from(level) == at)
        {
            Some(rank) => Cell::cut_level(outermost + rank * usize::from(point.has_soft_cut)),
            None => {
                next += 1;
                heap.cells[next - 1]
            }
        };

        let mut slots = self.heap.take_scratch();
        if let Some((address, registers)) = &point.layout.interrupted {
            let functor = Cell::functor(Atom::TUPLE, 2 * registers.len());
            let saved = self.heap.begin_compound(functor);
            for (at, &register) in registers.iter().enumerate() {
                let pair = [register, value(&self.heap, at)];
                self.heap.cells.extend(pair);
            }
            slots.extend([saved, value(&self.heap, registers.len()), *address]);
        } else {
            let size = (point.block.as_ref()).map_or(0, |it| it.largest_frame - FRAME_LINKS);
            slots.resize(size, Cell::NIL);
            for (at, &slot) in point.live_slots.iter().enumerate() {
                slots[usize::from(slot)] = value(&self.heap, at);
            }
        }
        self.push_frame(&slots);
        self.heap.keep_as_scratch(slots);
        self.continuation = Address::from_cell(point.layout.resume_at);
        if point.layout.catches {
            let saved = &self.heap.cells[next..next + CATCH_REGISTERS];
            self.registers[..CATCH_REGISTERS].copy_from_slice(saved);
            self.push_catch();
        }
    }
}
