//! Evaluating the usual kinds of expression straight from the heap. Each function gives `None` to leave the
//! work, or the error, to the general evaluator.

use super::shortcuts::Small;
use super::{Evaluator, Function};
use crate::term::{Cell, Heap, Tag};

/// How deep the right operands of an expression may nest. Left ones take no native stack.
const MAX_DEPTH: usize = 64;
/// The most operations that the evaluator keeps room for.
const KEPT_ROOM: usize = 4096;

impl Evaluator {
    /// The value of an expression over small integers and floats.
    pub(super) fn small_value(&mut self, heap: &Heap, term: Cell) -> Option<Small> {
        if self.iso || self.preferences.rationals {
            return None;
        }
        // Only an expression with a cycle or with shared parts has more nodes than the heap has cells.
        let value = self.operand(heap, term, 0, &mut heap.len());
        self.waiting.clear();
        self.waiting.shrink_to(KEPT_ROOM);
        value
    }

    /// The cell for the value of an expression, which is that same cell for a number.
    pub(crate) fn evaluate_in_place(&mut self, heap: &mut Heap, term: Cell) -> Option<Cell> {
        if heap.is_fraction(term) || heap.as_float(term).is_some() {
            return Some(term);
        }
        self.small_value(heap, term)
            .map(|value| value.to_cell(heap))
    }

    /// Applies a function to dereferenced operands. For a unary one, `right` repeats `left`.
    #[inline]
    pub(crate) fn apply_in_place(
        &mut self,
        heap: &mut Heap,
        function: Function,
        left: Cell,
        right: Cell,
    ) -> Option<Cell> {
        if let Some((left, right)) = heap.as_wide_integer(left).zip(heap.as_wide_integer(right))
            && let Some(result) = function.on_wide_integers(left, right)
        {
            return Some(heap.wide_integer(result));
        }
        if function == Function::RATIO || heap.is_fraction(left) || heap.is_fraction(right) {
            let is_unlimited = self.preferences.max_rational_size.is_none();
            return is_unlimited.then(|| apply_to_fractions(heap, function, left, right))?;
        }
        if function == Function::MODULO
            && let Some(remainder) = heap.big_modulo(left, right)
        {
            return Some(remainder);
        }
        if function == Function::ADD
            && let Some(sum) = heap.big_sum(left, right)
        {
            return Some(sum);
        }
        let mut value = |term| Small::at(heap, term).or_else(|| self.small_value(heap, term));
        let (left, right) = (value(left)?, value(right)?);
        let is_default = !self.iso && !self.preferences.rationals;
        let result = function.on_small(left, right).filter(|_| is_default)?;
        Some(result.to_cell(heap))
    }

    #[inline(always)]
    fn operand(
        &mut self,
        heap: &Heap,
        term: Cell,
        depth: usize,
        budget: &mut usize,
    ) -> Option<Small> {
        let term = heap.deref(term);
        match term.is(Tag::Structure) {
            true => self.operation(heap, term, depth, budget),
            false => Small::at(heap, term),
        }
    }

    fn operation(
        &mut self,
        heap: &Heap,
        mut term: Cell,
        depth: usize,
        budget: &mut usize,
    ) -> Option<Small> {
        if depth == MAX_DEPTH {
            return None;
        }
        let start = self.waiting.len();
        let (mut function, mut right, mut value) = loop {
            *budget = budget.checked_sub(1)?;
            let function = self.function(heap.cells[term.index()])?;
            let (left, right) = match *heap.arguments(term) {
                [left, right] => (left, Some(right)),
                [only] => (only, None),
                _ => return None,
            };
            term = heap.deref(left);
            if !term.is(Tag::Structure) {
                break (function, right, Small::at(heap, term)?);
            }
            self.waiting.push((function, right));
        };
        loop {
            let other = match right {
                Some(right) => self.operand(heap, right, depth + 1, budget)?,
                None => value,
            };
            value = function.on_small(value, other)?;
            if self.waiting.len() == start {
                return Some(value);
            }
            (function, right) = self.waiting.pop()?;
        }
    }
}

#[inline(never)]
fn apply_to_fractions(
    heap: &mut Heap,
    function: Function,
    left: Cell,
    right: Cell,
) -> Option<Cell> {
    if let Some((left, right)) = heap
        .as_small_fraction(left)
        .zip(heap.as_small_fraction(right))
        && let Some(result) = function.on_small_fractions(left, right)
    {
        return Some(heap.small_fraction(result));
    }
    let result = function.on_fractions(heap.as_fraction(left)?, heap.as_fraction(right)?)?;
    Some(heap.fraction(result))
}

impl Small {
    #[inline(always)]
    fn at(heap: &Heap, cell: Cell) -> Option<Small> {
        (cell.as_integer().map(Small::Integer)).or_else(|| heap.as_float(cell).map(Small::Float))
    }

    #[inline(always)]
    fn to_cell(self, heap: &mut Heap) -> Cell {
        match self {
            Small::Integer(value) => Cell::integer(value),
            Small::Float(value) => heap.float(value),
        }
    }
}
