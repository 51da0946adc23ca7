//! A set of terms off the heap, in which variants are the same: visited states, and tables.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::exception::{Outcome, out_of_memory};
use crate::term::{AtomMarks, Cell, Heap, spread_hash};

/// Terms are numbered in the order in which they were added.
pub(crate) type VariantId = u32;

#[derive(Default)]
pub(crate) struct VariantSet {
    /// The packed terms, one after the other.
    bytes: Vec<u8>,
    /// The number of leading terms that all have the same `width`, as the states of a puzzle do.
    /// They need no entry in `ends`.
    uniform: usize,
    width: usize,
    /// Where each of the later terms ends.
    ends: Vec<usize>,
    /// The terms' numbers by hash. Each has part of its hash with it, so that growing the table
    /// does not read the terms again.
    table: HashTable<(VariantId, u32)>,
}

impl VariantSet {
    pub(crate) fn len(&self) -> usize {
        self.uniform + self.ends.len()
    }

    pub(crate) fn get(&self, id: VariantId) -> &[u8] {
        &self.bytes[self.end_of_first(id as usize)..self.end_of_first(id as usize + 1)]
    }

    #[inline]
    fn end_of_first(&self, count: usize) -> usize {
        match count.checked_sub(self.uniform + 1) {
            Some(later) => self.ends[later],
            None => count * self.width,
        }
    }

    /// Adds the term unless a variant is there. Gives its number, and whether it is new.
    pub(crate) fn intern(
        &mut self,
        heap: &Heap,
        term: Cell,
        memory_limit: usize,
    ) -> Outcome<(VariantId, bool)> {
        let (start, id) = (
            self.bytes.len(),
            VariantId::try_from(self.len()).map_err(|_| out_of_memory())?,
        );
        heap.pack(term, &mut self.bytes, memory_limit)
            .inspect_err(|_| self.bytes.truncate(start))?;
        let hash = FxBuildHasher.hash_one(&self.bytes[start..]) as u32;
        if let Some(&(known, _)) = self.table.find(spread_hash(hash), |&(other, own)| {
            own == hash && *self.get(other) == self.bytes[start..]
        }) {
            self.bytes.truncate(start);
            return Ok((known, false));
        }
        let width = self.bytes.len() - start;
        if self.ends.is_empty() && (id == 0 || width == self.width) {
            (self.uniform, self.width) = (self.uniform + 1, width);
        } else {
            self.ends.push(self.bytes.len());
        }
        self.table
            .insert_unique(spread_hash(hash), (id, hash), |&(_, hash)| {
                spread_hash(hash)
            });
        Ok((id, true))
    }

    /// Keeps only the first `length` terms.
    pub(crate) fn truncate(&mut self, length: usize) {
        while self.len() > length {
            let id = self.len() as VariantId - 1;
            let hash = FxBuildHasher.hash_one(self.get(id)) as u32;
            if let Ok(entry) = self
                .table
                .find_entry(spread_hash(hash), |&(other, _)| other == id)
            {
                entry.remove();
            }
            self.uniform -= usize::from(self.ends.pop().is_none());
            self.bytes.truncate(self.end_of_first(self.len()));
        }
    }

    pub(crate) fn size(&self) -> usize {
        self.bytes.len() + size_of_val(&self.ends[..]) + self.table.allocation_size()
    }

    pub(crate) fn mark_atoms(&self, marks: &mut AtomMarks) {
        marks.packed(&self.bytes);
    }
}
