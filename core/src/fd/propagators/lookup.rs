//! The propagators of `element/3` and `tuples_in/2`. Each keeps only the values that are supported:
//! those that occur in some list item or table row which is still possible.

use crate::fd::domain::Interval;
use crate::fd::int::Int;
use crate::fd::propagator::Propagator;
use crate::fd::solver::{Solver, Step, require};
use crate::fd::variable::{Var, WINDOW, bit, rebased};
use crate::term::Heap;

/// The values of a variable for which support has been found. The form follows that of the domain:
/// a narrow domain (a window) is a mask whose bit `n` stands for `least + n`, and any other is a
/// list of intervals.
enum Support {
    Bits { least: i64, mask: u64 },
    Intervals(Vec<Interval>),
}

impl Support {
    fn new(heap: &Heap, variable: Var) -> Support {
        match variable.window(heap) {
            Some((least, _)) => Support::Bits { least, mask: 0 },
            None => Support::Intervals(Vec::new()),
        }
    }

    #[inline]
    fn add(&mut self, value: Int) {
        match self {
            Support::Bits { least, mask } => *mask |= bit(*least, value.saturated()),
            Support::Intervals(intervals) => intervals.push(Interval::point(value)),
        }
    }

    fn add_all(&mut self, heap: &Heap, other: Var) {
        match (self, other.window(heap)) {
            (Support::Bits { least, mask }, Some((from, bits))) => {
                *mask |= rebased(bits, from, *least);
            }
            (Support::Bits { least, mask }, None) => {
                *mask |= other.domain(heap).mask(*least, *least + WINDOW - 1);
            }
            (Support::Intervals(intervals), _) => {
                intervals.extend_from_slice(other.domain(heap).intervals())
            }
        }
    }
}

impl Solver<'_> {
    /// Propagates `element/3`. The arguments are the index, which counts from 1, the value, and
    /// then the items.
    pub(super) fn element(&mut self, propagator: Propagator) -> Step {
        let heap = self.heap();
        let arguments = propagator.arguments(heap);
        let (index, value) = (Var::at(arguments[0]), Var::at(arguments[1]));
        let item = |position: i64| Var::at(arguments[1 + position as usize]);
        if let Some(position) = index.value(heap) {
            let item = item(position.saturated());
            self.equalize(item, value)?;
            if value.is_fixed(self.heap()) {
                self.mark_entailed(propagator);
            }
            return Ok(());
        }
        let (mut positions, mut values) = (Support::new(heap, index), Support::new(heap, value));
        index.for_each_value(heap, |position| {
            if item(position).intersects(heap, value) {
                positions.add(Int::Small(position));
                values.add_all(heap, item(position));
            }
        });
        self.keep_supported(index, positions)?;
        self.keep_supported(value, values)
    }

    /// Propagates one tuple of `tuples_in/2`. The first argument is the list of the rows that are
    /// still possible, which this shortens until backtracking.
    pub(super) fn table(&mut self, propagator: Propagator) -> Step {
        let heap = self.heap();
        let place = propagator.places(heap).start;
        let operands: Vec<Var> = propagator.operands(heap).collect();
        // A variable may fill several columns, and a row must then have the same value in each.
        let first_use = |operand| operands.iter().position(|other| other == operand);
        let firsts: Vec<usize> = operands.iter().filter_map(first_use).collect();
        let mut supports: Vec<_> = operands.iter().map(|&it| Support::new(heap, it)).collect();
        let (mut kept, mut has_shrunk) = (Vec::new(), false);
        for row in heap.items(heap.cells[place]) {
            let values = heap.arguments(row);
            let value = |column: usize| Int::read(heap, values[column]);
            let fits = |column: usize| {
                operands[column].contains(heap, &value(column))
                    && (firsts[column] == column || value(firsts[column]) == value(column))
            };
            if values.len() == operands.len() && (0..values.len()).all(fits) {
                for (column, support) in supports.iter_mut().enumerate() {
                    support.add(value(column));
                }
                kept.push(row);
            } else {
                has_shrunk = true;
            }
        }
        self.charge(kept.len() * operands.len());
        require(!kept.is_empty())?;
        for (&operand, support) in operands.iter().zip(supports) {
            self.keep_supported(operand, support)?;
        }
        // With one variable left, each of its remaining values has a row.
        let open = operands
            .iter()
            .filter(|operand| !operand.is_fixed(self.heap()));
        if open.count() <= 1 {
            self.mark_entailed(propagator);
        } else if has_shrunk {
            let rows = self.machine.heap.list(kept);
            self.machine.assign(place, rows);
        }
        Ok(())
    }

    fn keep_supported(&mut self, variable: Var, support: Support) -> Step {
        match (support, variable.window(self.heap())) {
            (Support::Intervals(intervals), _) => {
                self.restrict(variable, &intervals.into_iter().collect())
            }
            (Support::Bits { least, mask }, Some((now, own))) => {
                self.keep_bits(variable, own & rebased(mask, least, now))
            }
            (Support::Bits { .. }, None) => unreachable!("a domain that has a window keeps one"),
        }
    }
}
