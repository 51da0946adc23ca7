//! Garbage collection: of the heap, of atoms, and of code that has been replaced.
//!
//! The heap is marked in a bitmap and slid together. Sliding keeps the order of cells, on which the
//! trail, backtracking and the standard order of variables all rely. A cell's new place is the number
//! of marks before it, so no cell needs room for a forwarding address.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;

use super::{Hooks, Machine};
use crate::bytecode::{Address, FRAME_LINKS};
use crate::term::{Cell, Tag};

const TRACED_AT_ONCE: usize = 16;

struct Marks {
    bits: Vec<u64>,
    /// For each word of `bits`, the marks in the words before it.
    before: Vec<usize>,
    /// All cells below this index are marked, and so stay where they are. Old data soon lies there.
    dense: usize,
    pending: Vec<Cell>,
}

impl Marks {
    #[inline(always)]
    fn has(&self, index: usize) -> bool {
        self.bits[index / 64] >> (index % 64) & 1 == 1
    }

    /// Marks a cell, and says whether the mark is new.
    #[inline(always)]
    fn set(&mut self, index: usize) -> bool {
        let (word, bit) = (&mut self.bits[index / 64], 1 << (index % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    }

    #[inline(always)]
    fn set_all(&mut self, mut start: usize, mut count: usize) {
        while count > 0 {
            let taken = count.min(64 - start % 64);
            self.bits[start / 64] |= u64::MAX >> (64 - taken) << (start % 64);
            (start, count) = (start + taken, count - taken);
        }
    }

    /// Marks all that the pending terms point at. A variable keeps its own cell alive, not the term that it is in.
    #[inline(never)]
    fn trace(&mut self, cells: &[Cell]) {
        let mut batch = [(Cell::NIL, Cell::NIL); TRACED_AT_ONCE];
        while !self.pending.is_empty() {
            // The first words of several terms are read before any is looked at, so that the waits for memory overlap.
            let start = self.pending.len().saturating_sub(TRACED_AT_ONCE);
            let count = self.pending.len() - start;
            for (entry, &term) in batch.iter_mut().zip(&self.pending[start..]) {
                *entry = (term, cells[term.index()]);
            }
            self.pending.truncate(start);
            for &(term, first) in &batch[..count] {
                let at = term.index();
                if term.is(Tag::Structure) {
                    if self.set(at) {
                        self.set_all(at + 1, first.arity());
                        self.note_pointers(&cells[at + 1..][..first.arity()]);
                    }
                } else if term.is(Tag::Variable) {
                    if self.set(at) {
                        self.note_pointers(&[first]);
                    }
                } else if term.is(Tag::Boxed) {
                    if self.set(at) {
                        self.set_all(at + 1, first.box_words());
                    }
                } else {
                    self.trace_pairs(cells, at);
                }
            }
        }
    }

    /// Marks a list cell or an attributed variable, and goes on along a list whose items point at nothing.
    #[inline(always)]
    fn trace_pairs(&mut self, cells: &[Cell], mut at: usize) {
        while self.set(at) | self.set(at + 1) {
            let (head, tail) = (cells[at], cells[at + 1]);
            if head.is_pointer() || !tail.is(Tag::List) {
                return self.note_pointers(&[head, tail]);
            }
            at = tail.index();
        }
    }

    /// Leaves the pointers among these cells to be traced, the first on top.
    #[inline(always)]
    fn note_pointers(&mut self, cells: &[Cell]) {
        for &cell in cells.iter().rev() {
            if cell.is_pointer() {
                self.pending.push(cell);
            }
        }
    }

    fn count(&mut self) {
        let mut total = 0;
        let running_total = |word: &u64| {
            total += word.count_ones() as usize;
            total - word.count_ones() as usize
        };
        self.before = self.bits.iter().map(running_total).collect();
        self.dense = 64
            * self
                .bits
                .iter()
                .take_while(|&&word| word == u64::MAX)
                .count();
    }

    #[inline(always)]
    fn new_index(&self, index: usize) -> usize {
        self.before[index / 64]
            + (self.bits[index / 64] & ((1 << (index % 64)) - 1)).count_ones() as usize
    }

    #[inline(always)]
    fn forward(&self, cell: Cell) -> Cell {
        if cell.is_pointer() && cell.index() >= self.dense {
            cell.with_index(self.new_index(cell.index()))
        } else {
            cell
        }
    }

    /// Moves the marked cells together.
    #[allow(unsafe_code)]
    fn slide(&self, cells: &mut Vec<Cell>) {
        // The instruction that counts bits is not among those that a build for x86-64 may count on.
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("popcnt") {
            #[target_feature(enable = "popcnt")]
            fn slide_with_popcnt(marks: &Marks, cells: &mut Vec<Cell>) {
                marks.move_cells(cells)
            }
            // SAFETY: the processor has the feature.
            return unsafe { slide_with_popcnt(self, cells) };
        }
        self.move_cells(cells)
    }

    #[inline(always)]
    fn move_cells(&self, cells: &mut Vec<Cell>) {
        let (mut length, mut raw_words) = (0, 0);
        for (word, mut bits) in self.bits.iter().copied().enumerate() {
            while bits != 0 {
                let mut cell = cells[word * 64 + bits.trailing_zeros() as usize];
                bits &= bits - 1;
                if raw_words > 0 {
                    raw_words -= 1;
                } else if cell.is_box_header() {
                    raw_words = cell.box_words();
                } else {
                    cell = self.forward(cell);
                }
                cells[length] = cell;
                length += 1;
            }
        }
        cells.truncate(length);
    }
}

impl<S: Hooks> Machine<S> {
    /// Collects the heap. Only the first register may be live, and nothing may wait to be woken.
    pub(super) fn collect_garbage(&mut self) {
        let mut marks = Marks {
            bits: vec![0; self.heap.len() / 64 + 1],
            before: Vec::new(),
            dense: 0,
            pending: Vec::new(),
        };
        let live_words = self.live_stack_words();
        self.prune_trail(|_| true);

        let stacked = live_words.ones().map(|word| self.stack[word]);
        let overwritten = self
            .trail
            .windows(2)
            .filter(|pair| pair[1].is(Tag::Header))
            .map(|pair| pair[0]);
        let roots = (0..Self::ROOTS)
            .map(Cell::variable)
            .chain([self.registers[0]])
            .chain(self.globals.values().copied());
        for root in roots.chain(stacked).chain(overwritten) {
            marks.note_pointers(&[root]);
            if marks.pending.len() == TRACED_AT_ONCE {
                marks.trace(&self.heap.cells);
            }
        }
        marks.trace(&self.heap.cells);
        self.prune_trail(|index| marks.has(index));

        marks.count();
        marks.slide(&mut self.heap.cells);
        for cell in self.globals.values_mut().chain([&mut self.registers[0]]) {
            *cell = marks.forward(*cell);
        }
        for word in live_words.ones() {
            self.stack[word] = marks.forward(self.stack[word]);
        }
        for entry in &mut self.trail {
            *entry = if entry.is(Tag::Header) {
                entry.with_index(marks.new_index(entry.index()))
            } else {
                marks.forward(*entry)
            };
        }
        for choice in &mut self.choices {
            choice.heap = marks.forward(Cell(choice.heap)).0;
        }
        self.frozen = marks.forward(Cell(self.frozen)).0;
        self.drop_choices(self.choices.len());
        self.release_spare_room();
        self.subsystems.after_collection();
    }

    /// The words of the stack that hold terms which some continuation or alternative will use.
    fn live_stack_words(&self) -> FixedBitSet {
        let mut live = FixedBitSet::with_capacity(self.stack_top());
        let mut walked = FixedBitSet::with_capacity(self.stack_top() + 1);
        let alternatives = self
            .choices
            .iter()
            .map(|choice| (choice.frame, choice.continuation));
        for (mut frame, mut continuation) in alternatives.chain([(self.frame, self.continuation)]) {
            while frame != 0 {
                for &slot in self
                    .code
                    .liveness(continuation.offset(-1).safe_point())
                    .slots
                    .iter()
                    .flatten()
                {
                    live.insert(frame - FRAME_LINKS - 1 - slot as usize);
                }
                if walked.put(frame) {
                    break;
                }
                (frame, continuation) = self.caller(frame);
            }
        }
        for choice in &self.choices {
            live.insert_range(choice.saved_range());
        }
        live
    }

    /// Keeps the entries that backtracking will need: for cells that are older than the choice
    /// point before the entry and that `matters` accepts. Of several old values for one cell, only
    /// the oldest is kept.
    fn prune_trail(&mut self, matters: impl Fn(usize) -> bool) {
        let (mut read, mut kept) = (0, 0);
        let mut assigned = FxHashSet::default();
        for level in 0..self.choices.len() {
            let end = self
                .choices
                .get(level + 1)
                .map_or(self.trail.len(), |next| next.trail);
            let older = Cell(self.choices[level].heap.max(self.frozen)).index();
            read = read.max(self.choices[level].trail);
            self.choices[level].trail = kept;
            if !assigned.is_empty() {
                assigned = FxHashSet::default();
            }
            while read < end {
                let is_assignment = read + 1 < end && self.trail[read + 1].is(Tag::Header);
                let width = 1 + usize::from(is_assignment);
                let index = self.trail[read + width - 1].index();
                if index < older && matters(index) && (!is_assignment || assigned.insert(index)) {
                    self.trail.copy_within(read..read + width, kept);
                    kept += width;
                }
                read += width;
            }
        }
        self.trail.truncate(kept);
    }

    fn release_spare_room(&mut self) {
        const KEPT: usize = 1 << 16;
        self.stack.truncate(2 * self.stack_top() + KEPT);
        self.stack.shrink_to_fit();
        self.trail.shrink_to(4 * self.trail.len() + KEPT);
        self.choices.shrink_to(4 * self.choices.len() + KEPT);
    }

    pub(super) fn reclaim_code(&mut self) {
        let held = self
            .choices
            .iter()
            .flat_map(|choice| [choice.alternative, choice.continuation]);
        let held = held
            .chain([self.continuation, self.counter])
            .map(Address::to_cell);
        let stacked = self.stack[..self.stack_top()].iter().copied();
        let mut suspended = Vec::new();
        for execution in self.subsystems.executions() {
            execution.add_addresses(&mut suspended);
        }
        self.code.reclaim(held.chain(stacked).chain(suspended));
    }
}

/// What the collector has done so far, for `statistics/2`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Totals {
    pub(crate) count: usize,
    pub(crate) freed_bytes: usize,
    pub(crate) time: std::time::Duration,
}
