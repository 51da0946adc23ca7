//! The keys by which clause indexing tells terms apart. Equal terms have equal keys, on the heap or stored.

use std::hash::{BuildHasher, Hasher};

use rustc_hash::{FxBuildHasher, FxHasher};
use smallvec::{SmallVec, smallvec};

use super::heap::boxed_at;
use super::{Cell, Heap, Stored, Tag};

/// A deep key covers this many nodes of a term.
const MAX_NODES: usize = 512;
/// The key of a long box covers this many words at each of its ends. A deep key covers all.
const KEYED_WORDS: usize = 12;
/// An outline looks this far into a term that has variables.
const MAX_OUTLINE_DEPTH: usize = 8;

impl Heap {
    /// The functor of a dereferenced term, or the constant itself. A variable has no key.
    #[inline(always)]
    pub(crate) fn key(&self, cell: Cell) -> Option<Cell> {
        key_in(&self.cells, cell)
    }

    /// A key that also tells compound terms apart by their arguments, and long boxes by their middles.
    pub(crate) fn deep_key(&self, cell: Cell) -> Option<Cell> {
        deep_key_in(&self.cells, cell)
    }
}

impl Stored {
    /// The key of the term at `position`.
    #[inline]
    pub(crate) fn key(&self, position: usize) -> Option<Cell> {
        key_in(self.cells(), self.cells()[position])
    }

    pub(crate) fn deep_key(&self, position: usize) -> Option<Cell> {
        deep_key_in(self.cells(), self.cells()[position])
    }

    /// The key of an argument of the term at `position`. A term that has no such argument matches
    /// no call that has one, so its own key serves.
    pub(crate) fn inner_key(&self, position: usize, argument: usize) -> Option<Cell> {
        match arguments_in(self.cells(), self.cells()[position]).get(argument) {
            Some(&inner) => key_in(self.cells(), inner),
            None => self.key(position),
        }
    }

    /// Whether the term at `position` and `term` have compatible keys in their first `layers` levels.
    pub(crate) fn may_unify(
        &self,
        position: usize,
        heap: &Heap,
        term: Cell,
        layers: usize,
    ) -> bool {
        let (own, term) = (self.cells()[position], heap.deref(term));
        let Some((own_key, key)) = key_in(self.cells(), own).zip(heap.key(term)) else {
            return true;
        };
        let first = own.index() + usize::from(own.is(Tag::Structure));
        let mut arguments = heap.arguments(term).iter().zip(first..);
        own_key == key
            && (layers == 1
                || arguments.all(|(&argument, at)| self.may_unify(at, heap, argument, layers - 1)))
    }
}

/// Which parts of a call's arguments are bound, so that one key can cover them all. It has a step of two
/// bits for each part, in prefix order from the lowest bits. Parts that do not fit count as unbound.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Outline(u128);

/// The steps of an outline. Those for the arguments of a term follow its `PARTLY_BOUND`, up to an `END`.
const END: u128 = 0;
const UNBOUND: u128 = 1;
const GROUND: u128 = 2;
const PARTLY_BOUND: u128 = 3;

impl Outline {
    /// The outline of a call, unless it says no more than that one argument is ground.
    pub(crate) fn of(heap: &Heap, arguments: &[Cell]) -> Option<Outline> {
        let (mut outline, mut steps) = (Outline::default(), 0);
        let bound_parts = outline.describe(heap, arguments, 0, &mut steps);
        (bound_parts > 1).then_some(outline)
    }

    /// Adds the steps for some sibling terms, and gives the number of parts that are bound.
    fn describe(&mut self, heap: &Heap, terms: &[Cell], depth: usize, steps: &mut u32) -> usize {
        let mut bound_parts = 0;
        for &term in terms {
            if *steps >= u128::BITS / 2 {
                break;
            }
            let term = heap.deref(term);
            let step = match heap.deep_key(term) {
                Some(_) => GROUND,
                None if term.is_variable() || depth == MAX_OUTLINE_DEPTH => UNBOUND,
                None => PARTLY_BOUND,
            };
            self.0 |= step << (2 * *steps);
            *steps += 1;
            bound_parts += usize::from(step != UNBOUND);
            if step == PARTLY_BOUND {
                bound_parts += self.describe(heap, heap.arguments(term), depth + 1, steps);
            }
        }
        *steps += 1;
        bound_parts
    }

    /// A hash of these parts of `arguments`, which point into `cells`; `None` if one of them is not bound.
    pub(crate) fn key(mut self, cells: &[Cell], arguments: &[Cell]) -> Option<Cell> {
        let mut hasher = FxHasher::default();
        self.hash_parts(cells, arguments, &mut hasher)?;
        Some(Cell(hasher.finish()))
    }

    fn hash_parts(&mut self, cells: &[Cell], terms: &[Cell], hasher: &mut FxHasher) -> Option<()> {
        let mut terms = terms.iter();
        loop {
            let step = self.0 & 3;
            self.0 >>= 2;
            // A term with another functor than the call's may lack some of the parts.
            let term = terms.next().map_or(Cell::NIL, |&it| deref_in(cells, it));
            match step {
                END => return Some(()),
                UNBOUND => {}
                GROUND => hasher.write_u64(deep_key_in(cells, term)?.0),
                _ => {
                    hasher.write_u64(key_in(cells, term)?.0);
                    self.hash_parts(cells, arguments_in(cells, term), hasher)?;
                }
            }
        }
    }
}

#[inline(always)]
fn deref_in(cells: &[Cell], mut cell: Cell) -> Cell {
    while cell.is_variable() && cells[cell.index()] != cell {
        cell = cells[cell.index()];
    }
    cell
}

#[inline(always)]
fn arguments_in(cells: &[Cell], term: Cell) -> &[Cell] {
    let at = term.index();
    match term.tag() {
        Tag::Structure => &cells[at + 1..][..cells[at].arity()],
        Tag::List => &cells[at..][..2],
        _ => &[],
    }
}

/// The key of a dereferenced term in `cells`. Boxes are hashed, so their keys may collide.
#[inline(always)]
fn key_in(cells: &[Cell], cell: Cell) -> Option<Cell> {
    match cell.tag() {
        Tag::Integer | Tag::Atom | Tag::Header => Some(cell),
        Tag::Variable | Tag::Attributed => None,
        Tag::List => Some(Cell::CONS),
        Tag::Structure => Some(cells[cell.index()]),
        Tag::Boxed => Some(box_key(cells, cell)),
    }
}

#[inline(never)]
fn box_key(cells: &[Cell], cell: Cell) -> Cell {
    let words = boxed_at(cells, cell.index());
    let hash = match words.len().checked_sub(2 * KEYED_WORDS) {
        Some(1..) => {
            FxBuildHasher.hash_one((&words[..KEYED_WORDS], &words[words.len() - KEYED_WORDS..]))
        }
        _ => FxBuildHasher.hash_one(words),
    };
    cell.with_index(hash as usize)
}

/// Like [`key_in`], but it covers the whole of a box.
#[inline(always)]
fn whole_key_in(cells: &[Cell], cell: Cell) -> Option<Cell> {
    match cell.is(Tag::Boxed) {
        true => {
            Some(cell.with_index(FxBuildHasher.hash_one(boxed_at(cells, cell.index())) as usize))
        }
        false => key_in(cells, cell),
    }
}

/// A hash of the first nodes of a term; `None` if one of them is an unbound variable.
fn deep_key_in(cells: &[Cell], term: Cell) -> Option<Cell> {
    let term = deref_in(cells, term);
    if !term.is_compound() {
        return whole_key_in(cells, term);
    }
    let mut hasher = FxHasher::default();
    let root = [term];
    let mut pending: SmallVec<[&[Cell]; 16]> = smallvec![];
    let mut siblings = &root[..];
    for _ in 0..MAX_NODES {
        let next = siblings.split_first();
        let Some((&cell, rest)) = next.or_else(|| pending.pop()?.split_first()) else {
            break;
        };
        let cell = deref_in(cells, cell);
        hasher.write_u64(whole_key_in(cells, cell)?.0);
        siblings = rest;
        if cell.is_compound() {
            if !rest.is_empty() {
                pending.push(rest);
            }
            siblings = arguments_in(cells, cell);
        }
    }
    Some(Cell(hasher.finish()))
}
