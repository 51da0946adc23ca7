//! Copying terms out of the heap, where backtracking cannot take them, and back in.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Atom, Cell, Heap, Tag, Visits};

/// The most cells that the scratch room of a heap is kept for.
const SCRATCH_CELLS: usize = 4096;

/// Terms laid out as on the heap, with pointers that count from the first cell.
/// The first cells are the terms themselves, in the order in which they were given.
#[derive(Clone)]
pub(crate) struct Stored(Box<[Cell]>);

impl Stored {
    #[inline]
    pub(crate) fn cells(&self) -> &[Cell] {
        &self.0
    }

    /// The positions of the atoms and the functors.
    fn names(&self) -> Vec<usize> {
        let (mut names, mut at) = (Vec::new(), 0);
        while let Some(cell) = self.0.get(at) {
            if cell.is_box_header() {
                at += cell.box_words();
            } else if cell.is(Tag::Atom) || cell.is(Tag::Header) {
                names.push(at);
            }
            at += 1;
        }
        names
    }

    /// The functors of the compound terms other than lists, and of the atoms.
    pub(crate) fn functors(&self) -> Vec<Cell> {
        let functor = |cell: Cell| cell.as_atom().map_or(cell, |name| Cell::functor(name, 0));
        Vec::from_iter(self.names().into_iter().map(|at| functor(self.0[at])))
    }

    /// The same terms with other atoms.
    pub(crate) fn renamed(mut self, rename: &mut dyn FnMut(Atom) -> Atom) -> Stored {
        for at in self.names() {
            let (cell, name) = (self.0[at], rename(self.0[at].name()));
            self.0[at] = match cell.is(Tag::Atom) {
                true => name.into(),
                false => Cell::functor(name, cell.arity()),
            };
        }
        self
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Attributes {
    Keep,
    Drop,
}

impl Heap {
    pub(crate) fn store(&mut self, terms: &[Cell], attributes: Attributes) -> Stored {
        let mut cells = self.take_scratch();
        self.copy_out(terms, attributes, &mut cells);
        if cells.len() > SCRATCH_CELLS {
            return Stored(cells.into_boxed_slice());
        }
        let stored = Stored(cells[..].into());
        self.keep_as_scratch(cells);
        stored
    }

    /// An empty vector, which has room already unless another user has it.
    pub(crate) fn take_scratch(&mut self) -> Vec<Cell> {
        std::mem::take(&mut self.scratch)
    }

    pub(crate) fn keep_as_scratch(&mut self, mut cells: Vec<Cell>) {
        if cells.len() <= SCRATCH_CELLS {
            cells.clear();
            self.scratch = cells;
        }
    }

    /// Copies the stored terms onto the heap with fresh variables, and gives the first.
    pub(crate) fn restore(&mut self, stored: &Stored) -> Cell {
        let start = self.copy_in(stored.cells());
        self.cells[start]
    }

    pub(crate) fn duplicate(&mut self, term: Cell, attributes: Attributes) -> Cell {
        let term = self.deref(term);
        if term.is_immediate() {
            return term;
        }
        let mut cells = self.take_scratch();
        self.copy_out(&[term], attributes, &mut cells);
        let start = self.copy_in(&cells);
        self.keep_as_scratch(cells);
        self.cells[start]
    }

    /// Appends cells in stored form, and gives the index of the first.
    pub(crate) fn copy_in(&mut self, cells: &[Cell]) -> usize {
        let start = self.len();
        self.cells.extend_from_slice(cells);
        let shift = Cell::variable(start).0;
        // Looking the shift up by tag takes no branch, and fewer steps than working it out.
        let shifts: [u64; 8] =
            std::array::from_fn(|tag| shift * u64::from(Cell(tag as u64).is_pointer()));
        let mut copies = self.cells[start..].iter_mut();
        while let Some(cell) = copies.next() {
            if cell.is_box_header() {
                std::hint::cold_path();
                copies.by_ref().take(cell.box_words()).for_each(drop);
            }
            cell.0 += shifts[cell.0 as usize & 7];
        }
        start
    }

    /// Appends `terms` to `out` in stored form, and then all that they point at.
    pub(crate) fn copy_out(&mut self, terms: &[Cell], attributes: Attributes, out: &mut Vec<Cell>) {
        let start = out.len();
        if self.copy_out_ground(terms, out) {
            return;
        }
        out.extend_from_slice(terms);
        if !self.scan::<false>(start, attributes, out) {
            out.truncate(start);
            out.extend_from_slice(terms);
            self.scan::<true>(start, attributes, out);
        }
    }

    /// Copies depth first, and says whether it finished. That order gives the variables the ages, and
    /// so the standard order, that they have in a compiled clause and in SWI-Prolog. The cells of
    /// `out` from `at` on still point into the heap. Without `SHARING` it is faster, but gives up on
    /// a term that proves not to be a tree.
    fn scan<const SHARING: bool>(
        &mut self,
        mut at: usize,
        attributes: Attributes,
        out: &mut Vec<Cell>,
    ) -> bool {
        let (mut visits, longest_tree) = (Visits::new(), out.len() + self.len());
        let mut copies = FxHashMap::default();
        // While the scan lasts, each of these variables holds a header with the index of its copy.
        let mut variables: SmallVec<[Cell; 16]> = SmallVec::new();
        // The arguments from `at` to `stop` are next, and then those in `outer`.
        let (mut stop, mut outer) = (out.len(), SmallVec::<[(usize, usize); 16]>::new());
        let is_finished = loop {
            if at == stop {
                let Some(next) = outer.pop() else { break true };
                (at, stop) = next;
            }
            if out[at].is_immediate() {
                at += 1;
                continue;
            }
            let cell = self.deref(out[at]);
            let end = out.len();
            out[at] = match cell.tag() {
                Tag::Integer | Tag::Atom => cell,
                Tag::Header if out[cell.index()] == Cell::variable(cell.index()) => {
                    out[cell.index()]
                }
                Tag::Header => Cell::pointer(Tag::Attributed, cell.index()),
                Tag::Variable | Tag::Attributed => {
                    let copy = if cell.is(Tag::Attributed) && attributes == Attributes::Keep {
                        // A finite domain and its propagators point at each other, so this is no tree.
                        let chain = self.deref(self.attributes(cell));
                        if !SHARING && self.arguments(chain).first() == Some(&Atom::CLPFD.into()) {
                            break false;
                        }
                        out.extend([cell.with_index(end), self.cells[cell.index() + 1]]);
                        cell.with_index(end)
                    } else {
                        Cell::variable(at)
                    };
                    self.cells[cell.index()] = Cell::pointer(Tag::Header, copy.index());
                    variables.push(cell);
                    copy
                }
                Tag::Structure | Tag::List | Tag::Boxed => {
                    // A few large parts can outgrow the heap long before a visit is seen to repeat.
                    if !SHARING && (visits.repeats(cell) || end > longest_tree) {
                        break false;
                    }
                    let index = if SHARING {
                        *copies.entry(cell).or_insert(end)
                    } else {
                        end
                    };
                    if index == end {
                        self.copy_layer(cell, out);
                    }
                    cell.with_index(index)
                }
            };
            at += 1;
            if out.len() > end && !cell.is(Tag::Boxed) {
                if at < stop {
                    outer.push((at, stop));
                }
                (at, stop) = (end + usize::from(!cell.is(Tag::List)), out.len());
            }
        };
        for variable in variables {
            self.cells[variable.index()] = variable;
        }
        is_finished
    }

    #[inline(always)]
    fn copy_layer(&self, cell: Cell, out: &mut Vec<Cell>) {
        if cell.is(Tag::Boxed) {
            return out.extend_from_slice(self.box_cells(cell));
        }
        // A variable that is already copied must not be taken for a header.
        let argument = |index: usize| match self.cells[index] {
            copied if copied.is(Tag::Header) => Cell::variable(index),
            cell => cell,
        };
        if cell.is(Tag::List) {
            return out.extend([argument(cell.index()), argument(cell.index() + 1)]);
        }
        out.push(self.cells[cell.index()]);
        self.argument_range(cell)
            .for_each(|index| out.push(argument(index)));
    }
}
