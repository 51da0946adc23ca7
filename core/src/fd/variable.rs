//! The record that is the `clpfd` attribute of a variable. An integer operand has one too.
//!
//! Its least and greatest values are always at hand. What lies between them depends on the width:
//!
//! | Domain | `VALUES` |
//! |---|---|
//! | Small integers, fewer than [`WINDOW`] apart | An integer whose bit `n` stands for the least value plus `n` |
//! | Any other without holes | `[]` |
//! | Any other | The ends of its intervals, as [`Domain::write`] gives them |

use super::domain::{Domain, Interval, ones};
use super::int::Int;
use super::propagator::Propagator;
use crate::exception::{Outcome, type_error};
use crate::subsystems::Machine;
use crate::term::{Atom, Cell, Heap, Tag};

/// The most values that a domain stored as a mask can span: the bits of a small integer that is not
/// negative.
pub(super) const WINDOW: i64 = 60;

/// The position of the Prolog variable in the record.
const OWNER: usize = 1;
pub(super) const LEAST: usize = 2;
pub(super) const GREATEST: usize = 3;
pub(super) const VALUES: usize = 4;
/// The position of the first list of propagators. There is one for each [`Event`].
const WATCHERS: usize = 5;
/// The position of the count of how often the domain has changed and stayed infinite since a
/// constraint was posted on it.
pub(super) const UNBOUNDED_CHANGES: usize = 8;
const RECORD: Cell = Cell::functor(Atom::FD_VARIABLE, 8);

/// A change to a domain. Each is also a change of the kinds listed after it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Event {
    Fixed,
    Bounds,
    Values,
}

impl Event {
    pub(super) const ALL: [Event; 3] = [Event::Fixed, Event::Bounds, Event::Values];
}

/// A constrained variable or an integer operand, as the heap index of its record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Var(pub(super) usize);

impl Var {
    /// The variable for a cell that is known to be a record.
    #[inline(always)]
    pub(super) fn at(record: Cell) -> Var {
        Var(record.index())
    }

    #[inline]
    pub(super) fn from_record(heap: &Heap, term: Cell) -> Option<Var> {
        (term.is(Tag::Structure) && heap.cells[term.index()] == RECORD).then(|| Var::at(term))
    }

    #[inline(always)]
    pub(super) fn record(self) -> Cell {
        Cell::pointer(Tag::Structure, self.0)
    }

    #[inline(always)]
    pub(super) fn field(self, heap: &Heap, field: usize) -> Cell {
        heap.cells[self.0 + field]
    }

    /// The variable, or what it has been bound to. Prolog may have bound it to anything, and the
    /// record may not have been told yet.
    #[inline]
    pub(super) fn owner(self, heap: &Heap) -> Cell {
        heap.deref(self.field(heap, OWNER))
    }

    /// The heap index of the list of propagators that watch for this event.
    #[inline(always)]
    pub(super) fn watchers(self, event: Event) -> usize {
        self.0 + WATCHERS + event as usize
    }

    /// The propagators that are not entailed, each once, oldest first.
    pub(super) fn propagators(self, heap: &Heap) -> Vec<Propagator> {
        let mut all: Vec<_> = Event::ALL
            .into_iter()
            .flat_map(|event| heap.items(heap.cells[self.watchers(event)]))
            .map(Propagator::at)
            .filter(|propagator| !propagator.is_entailed(heap))
            .collect();
        all.sort_unstable();
        all.dedup();
        all
    }

    /// Whether one value is left. The two bounds of a fixed variable are the same cell, even if it
    /// is a big integer.
    #[inline(always)]
    pub(super) fn is_fixed(self, heap: &Heap) -> bool {
        self.field(heap, LEAST) == self.field(heap, GREATEST)
    }

    #[inline]
    pub(super) fn value(self, heap: &Heap) -> Option<Int> {
        self.is_fixed(heap).then(|| self.least(heap))
    }

    /// The truth value of a variable within `0..1`, if it is fixed.
    #[inline]
    pub(super) fn truth(self, heap: &Heap) -> Option<bool> {
        self.is_fixed(heap)
            .then(|| self.field(heap, LEAST) == Cell::integer(1))
    }

    #[inline]
    pub(super) fn least(self, heap: &Heap) -> Int {
        Int::read(heap, self.field(heap, LEAST))
    }

    #[inline]
    pub(super) fn greatest(self, heap: &Heap) -> Int {
        Int::read(heap, self.field(heap, GREATEST))
    }

    #[inline]
    pub(super) fn bounds(self, heap: &Heap) -> Interval {
        Interval::new(self.least(heap), self.greatest(heap))
    }

    #[inline(always)]
    pub(super) fn small_bounds(self, heap: &Heap) -> Option<(i64, i64)> {
        let bounds = &heap.cells[self.0 + LEAST..=self.0 + GREATEST];
        Some((bounds[0].as_integer()?, bounds[1].as_integer()?))
    }

    pub(super) fn is_finite(self, heap: &Heap) -> bool {
        !self.field(heap, LEAST).is(Tag::Atom) && !self.field(heap, GREATEST).is(Tag::Atom)
    }

    /// The least value and the mask, if the domain is kept in that way.
    #[inline(always)]
    pub(super) fn window(self, heap: &Heap) -> Option<(i64, u64)> {
        let fields = &heap.cells[self.0 + LEAST..=self.0 + VALUES];
        Some((fields[0].value(), fields[2].as_integer()? as u64))
    }

    #[inline]
    pub(super) fn has_holes(self, heap: &Heap) -> bool {
        match self.window(heap) {
            Some((_, mask)) => mask & (mask + 1) != 0,
            None => self.field(heap, VALUES) != Cell::NIL,
        }
    }

    pub(super) fn domain(self, heap: &Heap) -> Domain {
        match (self.window(heap), self.field(heap, VALUES)) {
            (Some((least, mask)), _) => Domain::from_mask(least, mask),
            (None, Cell::NIL) => self.bounds(heap).into(),
            (None, ends) => Domain::read(heap, ends),
        }
    }

    #[inline]
    pub(super) fn size(self, heap: &Heap) -> Int {
        match self.window(heap) {
            Some((_, mask)) => Int::Small(mask.count_ones().into()),
            None => self.domain(heap).size(),
        }
    }

    /// Visits each value of a domain, which must be finite and hold only small integers.
    #[inline]
    pub(super) fn for_each_value(self, heap: &Heap, mut visit: impl FnMut(i64)) {
        let Some((least, mut mask)) = self.window(heap) else {
            let domain = self.domain(heap);
            return domain.values().for_each(|value| visit(value.saturated()));
        };
        while mask != 0 {
            visit(least + i64::from(mask.trailing_zeros()));
            mask &= mask - 1;
        }
    }

    #[inline]
    pub(super) fn contains(self, heap: &Heap, value: &Int) -> bool {
        match (self.window(heap), self.field(heap, VALUES)) {
            (Some((least, mask)), _) => mask & bit(least, value.saturated()) != 0,
            (None, Cell::NIL) => self.least(heap) <= *value && *value <= self.greatest(heap),
            (None, _) => self.interval_with(heap, value).is_some(),
        }
    }

    /// In a domain that is kept as the ends of its intervals, the position of the interval that has the value.
    pub(super) fn interval_with(self, heap: &Heap, value: &Int) -> Option<usize> {
        let (intervals, _) = heap.arguments(self.field(heap, VALUES)).as_chunks::<2>();
        let position = intervals.partition_point(|&[_, high]| Int::read(heap, high) < *value);
        (Int::read(heap, intervals.get(position)?[0]) <= *value).then_some(position)
    }

    pub(super) fn intersects(self, heap: &Heap, other: Var) -> bool {
        match (self.window(heap), other.window(heap)) {
            (Some((least, mask)), Some((other_least, other_mask))) => {
                mask & rebased(other_mask, other_least, least) != 0
            }
            _ if self.is_fixed(heap) => other.contains(heap, &self.least(heap)),
            _ => {
                let common = self.domain(heap).intersection(&other.domain(heap));
                !common.is_empty()
            }
        }
    }
}

/// The bit for a value in a window, or none if it lies outside.
#[inline(always)]
pub(super) fn bit(least: i64, value: i64) -> u64 {
    let distance = value.wrapping_sub(least) as u64;
    if distance < WINDOW as u64 {
        1 << distance
    } else {
        0
    }
}

/// A mask that counts from one value, made to count from another.
#[inline]
pub(super) fn rebased(mask: u64, from: i64, to: i64) -> u64 {
    match from.saturating_sub(to) {
        distance @ 0..WINDOW => mask << distance & ones(WINDOW),
        distance if -WINDOW < distance && distance < 0 => mask >> -distance,
        _ => 0,
    }
}

impl Machine {
    /// The record of a dereferenced term, if it is a constrained variable.
    #[inline]
    pub(super) fn known_record(&self, term: Cell) -> Option<Var> {
        Var::from_record(&self.heap, self.attribute(term, Atom::CLPFD)?)
    }

    /// The record of a variable or an integer that is about to be constrained. It is made if need be.
    pub(super) fn record(&mut self, term: Cell) -> Outcome<Var> {
        let term = self.heap.deref(term);
        if let Some(known) = self.known_record(term) {
            self.reset_unbounded_changes(known);
            return Ok(known);
        }
        let domain = match term.tag() {
            Tag::Variable | Tag::Attributed => [Atom::INF.into(), Atom::SUP.into(), Cell::NIL],
            Tag::Integer => [term, term, Cell::integer(1)],
            _ if Int::from_term(&self.heap, term).is_some() => [term, term, Cell::NIL],
            _ => return Err(type_error("integer", term)),
        };
        let record = self.heap.begin_compound(RECORD);
        self.heap.cells.push(term);
        self.heap.cells.extend(domain);
        self.heap.cells.extend([Cell::NIL; Event::ALL.len()]);
        self.heap.cells.push(Cell::integer(0));
        if term.is_variable() {
            self.subsystems.agenda.is_in_use = true;
            self.heap.cells[record.index() + OWNER] = self.put_attribute(term, Atom::CLPFD, record);
        }
        Ok(Var::at(record))
    }

    #[inline]
    pub(super) fn reset_unbounded_changes(&mut self, variable: Var) {
        if variable.field(&self.heap, UNBOUNDED_CHANGES) != Cell::integer(0) {
            self.assign(variable.0 + UNBOUNDED_CHANGES, Cell::integer(0));
        }
    }

    pub(super) fn records(&mut self, list: Cell) -> Outcome<Vec<Var>> {
        let items = self.list_items(list)?;
        items.into_iter().map(|item| self.record(item)).collect()
    }
}
