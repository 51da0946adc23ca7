//! A set of terms off the heap, in which variants are the same: visited states, and tables.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::slots::Slots;
use crate::exception::{Outcome, out_of_memory};
use crate::term::{AtomMarks, Cell, Heap};

/// Terms are numbered in the order in which they were added.
pub(crate) type VariantId = u32;

/// With more terms, 32 bits of hash would not reach every slot.
const MAX_TERMS: usize = 1 << 31;

#[derive(Default)]
pub(crate) struct VariantSet {
    terms: PackedTerms,
    slots: Slots,
}

#[derive(Default)]
struct PackedTerms {
    /// The terms, one after the other.
    bytes: Vec<u8>,
    /// The number of leading terms that all have the same `width`, as the states of a puzzle do.
    /// They need no entry in `ends`.
    uniform: usize,
    width: usize,
    /// Where each of the later terms ends.
    ends: Vec<usize>,
}

impl PackedTerms {
    #[inline(always)]
    fn get(&self, id: VariantId) -> &[u8] {
        &self.bytes[self.end_of_first(id as usize)..self.end_of_first(id as usize + 1)]
    }

    #[inline(always)]
    fn end_of_first(&self, count: usize) -> usize {
        match count.checked_sub(self.uniform + 1) {
            Some(later) => self.ends[later],
            None => count * self.width,
        }
    }
}

#[inline(always)]
fn hash_of(packed: &[u8]) -> u32 {
    FxBuildHasher.hash_one(packed) as u32
}

impl VariantSet {
    pub(crate) fn len(&self) -> usize {
        self.terms.uniform + self.terms.ends.len()
    }

    #[inline]
    pub(crate) fn get(&self, id: VariantId) -> &[u8] {
        self.terms.get(id)
    }

    /// Adds the term unless a variant is there. Gives its number, and whether it is new.
    pub(crate) fn intern(
        &mut self,
        heap: &Heap,
        term: Cell,
        memory_limit: usize,
    ) -> Outcome<(VariantId, bool)> {
        if self.len() == MAX_TERMS {
            return Err(out_of_memory());
        }
        let (count, terms) = (self.len() as VariantId, &mut self.terms);
        let start = terms.bytes.len();
        heap.pack(term, &mut terms.bytes, memory_limit)
            .inspect_err(|_| terms.bytes.truncate(start))?;
        let packed = &terms.bytes[start..];
        let id = (self.slots).find_or_add(hash_of(packed), count, |id| terms.get(id) == packed);
        if id < count {
            terms.bytes.truncate(start);
        } else if terms.ends.is_empty() && (id == 0 || packed.len() == terms.width) {
            (terms.uniform, terms.width) = (terms.uniform + 1, packed.len());
        } else {
            terms.ends.push(terms.bytes.len());
        }
        Ok((id, id == count))
    }

    /// Keeps only the first `length` terms.
    pub(crate) fn truncate(&mut self, length: usize) {
        for id in (length..self.len()).rev() {
            let terms = &mut self.terms;
            (self.slots).remove(hash_of(terms.get(id as VariantId)), id as VariantId);
            terms.uniform -= usize::from(terms.ends.pop().is_none());
            terms.bytes.truncate(terms.end_of_first(id));
        }
    }

    pub(crate) fn size(&self) -> usize {
        self.terms.bytes.len() + size_of_val(&self.terms.ends[..]) + self.slots.bytes()
    }

    pub(crate) fn mark_atoms(&self, marks: &mut AtomMarks) {
        marks.packed(&self.terms.bytes);
    }
}
