//! The saved lists of the archive, one after the other in a single vector.
//!
//! A list is terms in stored form. It begins with two cells for each entry: the number of a clause with a role and
//! then its variables, or the number of another list and then `[]`.

use super::Entry;
use crate::outcome::Role;
use crate::subsystems::Machine;
use crate::term::{Attributes, Cell};

/// Values without variables are copied as they are, which is quicker than abridging, if they take at most this
/// many cells for each entry.
const WHOLE_CELLS: usize = 256;

#[derive(Default)]
pub(super) struct SavedLists {
    pub(super) cells: Vec<Cell>,
    lists: Vec<Bounds>,
}

struct Bounds {
    start: usize,
    entries: u32,
    role: Role,
}

pub(super) struct Saved<'a> {
    /// The role that this list passes on to those of its uses that have `Role::Proof`.
    pub(super) role: Role,
    pub(super) entries: usize,
    pub(super) cells: &'a [Cell],
}

impl SavedLists {
    pub(super) fn len(&self) -> usize {
        self.lists.len()
    }

    pub(super) fn get(&self, number: usize) -> Saved<'_> {
        let own = &self.lists[number];
        let end = self
            .lists
            .get(number + 1)
            .map_or(self.cells.len(), |next| next.start);
        Saved {
            role: own.role,
            entries: own.entries as usize,
            cells: &self.cells[own.start..end],
        }
    }
}

impl Saved<'_> {
    /// The entry at a position, oldest first. Its variables point into `cells`.
    pub(super) fn entry(&self, position: usize) -> Entry {
        Entry::of_cells([self.cells[2 * position], self.cells[2 * position + 1]])
    }
}

impl Machine {
    /// Adds a list of the entries with these [`Entry::cells`], and gives the number of cells that it takes.
    pub(super) fn add_saved_list(&mut self, role: Role, entries: &mut [Cell]) -> usize {
        let (mut cells, count) = (self.heap.take_scratch(), entries.len() / 2);
        if !self.heap.copy_out_ground(entries, &mut cells) || cells.len() > WHOLE_CELLS * count {
            let top = self.heap.len();
            for variables in entries.iter_mut().filter(|it| it.is_compound()) {
                *variables = self.abridged_values(*variables);
            }
            cells.clear();
            self.heap.copy_out(entries, Attributes::Drop, &mut cells);
            self.heap.cells.truncate(top);
        }
        let (saved, size) = (&mut self.subsystems.record.archive.saved, cells.len());
        saved.lists.push(Bounds {
            start: saved.cells.len(),
            entries: count as u32,
            role,
        });
        saved.cells.extend_from_slice(&cells);
        self.heap.keep_as_scratch(cells);
        size
    }
}
