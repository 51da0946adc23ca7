//! Dicts. `t{a:1, b:2}` is the term `'$dict'(t, 1, a, 2, b)`, whose name no program can spell.
//!
//! The keys are in the standard order, so unification, comparison, copying and indexing need no
//! case for dicts. An order by the numbers of atoms would not do, because those are used again.

use rustc_hash::FxHashMap;

use super::{Atom, Atoms, Cell, Heap, Tag, Visits};

/// Up to this size, comparing each key's cell is quicker than comparing a few texts.
const MAX_SCANNED_KEYS: usize = 32;

/// A dict on the heap. The cells that it gives are dereferenced.
#[derive(Clone, Copy)]
pub(crate) struct Dict {
    /// The heap index of the tag, which the entries follow.
    start: usize,
    size: usize,
}

impl Dict {
    pub(crate) fn size(self) -> usize {
        self.size
    }

    pub(crate) fn tag(self, heap: &Heap) -> Cell {
        heap.deref(heap.cells[self.start])
    }

    /// The key and value of the entry at this position.
    pub(crate) fn entry(self, heap: &Heap, position: usize) -> (Cell, Cell) {
        let at = self.start + 1 + 2 * position;
        (heap.deref(heap.cells[at + 1]), heap.deref(heap.cells[at]))
    }

    pub(crate) fn entries(self, heap: &Heap) -> impl Iterator<Item = (Cell, Cell)> {
        (0..self.size).map(move |position| self.entry(heap, position))
    }

    /// The value and the key of each entry, as they lie on the heap.
    fn cells(self, heap: &Heap) -> &[[Cell; 2]] {
        heap.cells[self.start + 1..][..2 * self.size].as_chunks().0
    }

    /// The position of the entry for `key`, or else the position at which that belongs.
    fn search(self, heap: &Heap, atoms: &Atoms, key: Cell) -> Result<usize, usize> {
        (self.cells(heap)).binary_search_by(|&[_, own]| heap.compare(atoms, own, key))
    }

    /// The heap index of the value that `key` has.
    pub(crate) fn place(self, heap: &Heap, atoms: &Atoms, key: Cell) -> Option<usize> {
        let entries = self.cells(heap);
        let position = match self.size <= MAX_SCANNED_KEYS {
            true => entries.iter().position(|&[_, own]| heap.deref(own) == key),
            false => self.search(heap, atoms, key).ok(),
        };
        position.map(|position| self.start + 1 + 2 * position)
    }

    pub(crate) fn get(self, heap: &Heap, atoms: &Atoms, key: Cell) -> Option<Cell> {
        (self.place(heap, atoms, key)).map(|place| heap.deref(heap.cells[place]))
    }
}

impl Heap {
    pub(crate) fn as_dict(&self, term: Cell) -> Option<Dict> {
        let term = self.deref(term);
        let functor = term.is(Tag::Structure).then(|| self.cells[term.index()])?;
        (functor.name() == Atom::DICT && functor.arity() % 2 == 1).then(|| Dict {
            start: term.index() + 1,
            size: functor.arity() / 2,
        })
    }

    /// The variables that occur only once in the terms, and there as the tag of a dict.
    pub(crate) fn anonymous_tags(&self, terms: &[Cell]) -> Vec<Cell> {
        let (mut tags, mut counts) = (Vec::new(), FxHashMap::<Cell, usize>::default());
        let (mut pending, mut visits) = (terms.to_vec(), Visits::new());
        while let Some(term) = pending.pop().map(|term| self.deref(term)) {
            if term.is_variable() {
                *counts.entry(term).or_default() += 1;
            } else if term.is_compound() && visits.repeats(term) {
                // The occurrences in a shared part can no longer be counted.
                return Vec::new();
            }
            tags.extend(self.as_dict(term).map(|dict| dict.tag(self)));
            pending.extend(self.arguments(term));
        }
        tags.retain(|tag| counts.get(tag) == Some(&1));
        tags
    }

    /// Whether both terms are dicts, and their keys differ.
    pub(crate) fn differ_in_keys(&self, left: Cell, right: Cell) -> bool {
        let keys = |dict: Dict| dict.entries(self).map(|entry| entry.0);
        (self.as_dict(left).zip(self.as_dict(right)))
            .is_some_and(|(left, right)| keys(left).ne(keys(right)))
    }

    /// Builds a dict from keys and values in any order. Of equal keys, the first is kept.
    pub(crate) fn dict(
        &mut self,
        atoms: &Atoms,
        tag: Cell,
        entries: &mut Vec<(Cell, Cell)>,
    ) -> Cell {
        entries.sort_by(|left, right| self.compare(atoms, left.0, right.0));
        entries.dedup_by_key(|entry| entry.0);
        self.ordered_dict(tag, entries)
    }

    /// Builds a dict that has this value for `key`, and is otherwise like `dict`.
    pub(crate) fn dict_with(&mut self, atoms: &Atoms, dict: Dict, key: Cell, value: Cell) -> Cell {
        let (first, end) = (dict.start + 1, dict.start + 1 + 2 * dict.size);
        let (place, rest) = match dict.place(self, atoms, key) {
            Some(place) => (place, place + 2),
            None => {
                let (Ok(position) | Err(position)) = dict.search(self, atoms, key);
                (first + 2 * position, first + 2 * position)
            }
        };
        let arity = place - dict.start + 2 + end - rest;
        let made = self.begin_compound(Cell::functor(Atom::DICT, arity));
        let copy = |heap: &mut Heap, places: std::ops::Range<usize>| {
            places.for_each(|at| heap.cells.push(heap.deref(heap.cells[at])))
        };
        copy(self, dict.start..place);
        self.cells.extend([value, key]);
        copy(self, rest..end);
        made
    }

    /// Builds a dict from entries whose keys are distinct and in the standard order.
    pub(crate) fn ordered_dict(&mut self, tag: Cell, entries: &[(Cell, Cell)]) -> Cell {
        let dict = self.begin_compound(Cell::functor(Atom::DICT, 1 + 2 * entries.len()));
        self.cells.push(tag);
        self.cells
            .extend(entries.iter().flat_map(|&(key, value)| [value, key]));
        dict
    }
}
