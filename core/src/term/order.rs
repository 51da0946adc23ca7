//! The standard order of terms, and variants.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::{Atoms, Cell, Heap, Shape, Tag, Visits};

/// Terms with at most this many compound parts are compared by recursion, with no care for cycles.
const SMALL_TERM: u32 = 256;

impl Heap {
    #[inline]
    pub(crate) fn compare(&self, atoms: &Atoms, left: Cell, right: Cell) -> Ordering {
        let (left, right) = (self.deref(left), self.deref(right));
        if left.is(Tag::Integer) && right.is(Tag::Integer) {
            return left.value().cmp(&right.value());
        }
        self.compare_small(atoms, left, right, &mut { SMALL_TERM })
            .unwrap_or_else(|| self.compare_terms(atoms, left, right))
    }

    /// Compares dereferenced terms, unless that takes a look into more than `budget` compound ones.
    fn compare_small(
        &self,
        atoms: &Atoms,
        mut left: Cell,
        mut right: Cell,
        budget: &mut u32,
    ) -> Option<Ordering> {
        'terms: loop {
            let (lefts, rights) = match (left.tag(), right.tag()) {
                (Tag::List, Tag::List) => (self.arguments(left), self.arguments(right)),
                (Tag::Structure, Tag::Structure)
                    if self.cells[left.index()] == self.cells[right.index()] =>
                {
                    (self.arguments(left), self.arguments(right))
                }
                (Tag::Atom, Tag::Atom) => {
                    return Some(atoms.compare(left.name(), right.name()));
                }
                _ => return Some(self.compare_outsides(atoms, left, right)),
            };
            *budget = budget.checked_sub(1)?;
            for (at, (&own, &other)) in lefts.iter().zip(rights).enumerate() {
                (left, right) = (self.deref(own), self.deref(other));
                if left == right {
                    continue;
                }
                if left.is(Tag::Integer) && right.is(Tag::Integer) {
                    return Some(left.value().cmp(&right.value()));
                }
                if at + 1 == lefts.len() {
                    continue 'terms;
                }
                let order = self.compare_small(atoms, left, right, budget)?;
                if order.is_ne() {
                    return Some(order);
                }
            }
            return Some(Ordering::Equal);
        }
    }

    #[inline(never)]
    fn compare_terms(&self, atoms: &Atoms, mut left: Cell, mut right: Cell) -> Ordering {
        let mut visits = Visits::new();
        let mut pending: SmallVec<[(&[Cell], &[Cell]); 8]> = SmallVec::new();
        let (mut lefts, mut rights): (&[Cell], &[Cell]) = (&[], &[]);
        loop {
            if left != right {
                if !left.is_compound() || self.key(left) != self.key(right) {
                    let order = self.compare_outsides(atoms, left, right);
                    if order.is_ne() {
                        return order;
                    }
                }
                if left.is_compound() && !visits.repeats((left, right)) {
                    if !lefts.is_empty() {
                        pending.push((lefts, rights));
                    }
                    (lefts, rights) = (self.arguments(left), self.arguments(right));
                }
            }
            if lefts.is_empty() {
                let Some(next) = pending.pop() else {
                    return Ordering::Equal;
                };
                (lefts, rights) = next;
            }
            (left, right) = (self.deref(lefts[0]), self.deref(rights[0]));
            (lefts, rights) = (&lefts[1..], &rights[1..]);
        }
    }

    /// Compares two dereferenced terms without looking at arguments.
    #[inline(never)]
    fn compare_outsides(&self, atoms: &Atoms, left: Cell, right: Cell) -> Ordering {
        if left.is(Tag::Integer) && right.is(Tag::Integer) {
            return left.value().cmp(&right.value());
        }
        if let Some(order) = self.compare_fractions(left, right) {
            return order;
        }
        match (self.shape(left), self.shape(right)) {
            (Shape::Variable, Shape::Variable) => left.index().cmp(&right.index()),
            (Shape::Atom(left), Shape::Atom(right)) => atoms.text(left).cmp(atoms.text(right)),
            (Shape::String(left), Shape::String(right)) => left.cmp(right),
            (Shape::Float(left), Shape::Float(right)) if !left.is_nan() && !right.is_nan() => {
                left.total_cmp(&right)
            }
            (Shape::Compound(left, lefts), Shape::Compound(right, rights)) => {
                let by_name = || {
                    if left == right {
                        Ordering::Equal
                    } else {
                        atoms.text(left).cmp(atoms.text(right))
                    }
                };
                lefts.len().cmp(&rights.len()).then_with(by_name)
            }
            (left_shape, right_shape) => match (self.as_number(left), self.as_number(right)) {
                (Some(left), Some(right)) if self.iso && left.is_float() != right.is_float() => {
                    right.is_float().cmp(&left.is_float())
                }
                (Some(left), Some(right)) => {
                    let nan_first = || right.to_float().is_nan().cmp(&left.to_float().is_nan());
                    left.compare(&right)
                        .unwrap_or_else(nan_first)
                        .then(right.is_float().cmp(&left.is_float()))
                }
                _ => rank(left_shape).cmp(&rank(right_shape)),
            },
        }
    }

    /// Whether the terms, with the attributes of their variables, are equal up to a one-to-one
    /// renaming of variables.
    pub(crate) fn are_variants(&self, left: Cell, right: Cell) -> bool {
        let (mut forth, mut back) = (FxHashMap::default(), FxHashMap::default());
        let mut visits = Visits::new();
        let mut pending: SmallVec<[(Cell, Cell); 16]> = smallvec![(left, right)];
        while let Some((left, right)) = pending.pop() {
            let (left, right) = (self.deref(left), self.deref(right));
            let alike = match (left.tag(), right.tag()) {
                (Tag::Variable | Tag::Attributed, Tag::Variable | Tag::Attributed) => {
                    if !forth.contains_key(&left) {
                        pending.push((self.attributes(left), self.attributes(right)));
                    }
                    *forth.entry(left).or_insert(right) == right
                        && *back.entry(right).or_insert(left) == left
                }
                (Tag::Boxed, Tag::Boxed) => self.box_cells(left) == self.box_cells(right),
                (own, other) => own == other && self.key(left) == self.key(right),
            };
            if !alike {
                return false;
            }
            if left.is_compound() && !visits.repeats((left, right)) {
                pending.extend(
                    self.arguments(left)
                        .iter()
                        .copied()
                        .zip(self.arguments(right).iter().copied())
                        .rev(),
                );
            }
        }
        true
    }

    /// The chain of `att/3` terms of a dereferenced term, which is `[]` if it has no attributes.
    #[inline]
    pub(crate) fn attributes(&self, term: Cell) -> Cell {
        if term.is(Tag::Attributed) {
            self.cells[term.index() + 1]
        } else {
            Cell::NIL
        }
    }
}

fn rank(shape: Shape<'_>) -> u8 {
    match shape {
        Shape::Variable => 0,
        Shape::Integer(_) | Shape::Big | Shape::Float(_) => 1,
        Shape::String(_) => 2,
        Shape::Atom(_) => 3,
        Shape::Compound(..) => 4,
    }
}
