//! Numbers that stand in for terms in a sort, and spare it most of its visits to the heap.
//!
//! The terms of one list usually have one shape. Their leaves then form columns, and each column takes
//! only as many bits of a digest as its values need.

use resolvent_grammar::Sort;
use rustc_hash::FxHashMap;

use super::{Atoms, Cell, Heap, Shape, Tag};

/// The most columns that are looked at, those of compound terms included. This also ends a walk round a cycle.
const MAX_COLUMNS: usize = 48;
/// Atoms are ranked if each comes this often on average. Otherwise their first bytes serve.
const MIN_REPEATS: usize = 4;

pub(crate) struct Digests {
    /// A number for each term, such that a smaller one means an earlier term.
    pub(crate) values: Vec<u64>,
    /// Whether equal numbers mean equal terms.
    pub(crate) are_exact: bool,
}

struct Columns<'a> {
    heap: &'a Heap,
    atoms: &'a Atoms,
    digests: Vec<u64>,
    spare_bits: u32,
    /// Once no more bits than this are spare, so few terms are tied that another column would not pay.
    enough_at: u32,
    columns_left: usize,
}

impl Digests {
    /// Digests of at most so many bits, for at least one dereferenced term.
    pub(crate) fn of(heap: &Heap, atoms: &Atoms, terms: &[Cell], bits: u32) -> Digests {
        let mut columns = Columns {
            heap,
            atoms,
            digests: vec![0; terms.len()],
            spare_bits: bits,
            enough_at: bits.saturating_sub(2 * terms.len().ilog2() + 8),
            columns_left: MAX_COLUMNS,
        };
        let are_exact = columns.add(terms).is_some();
        Digests {
            values: columns.digests,
            are_exact,
        }
    }
}

impl Columns<'_> {
    /// Adds a column of dereferenced terms. Gives `None` unless the digests now tell all of it.
    fn add(&mut self, column: &[Cell]) -> Option<()> {
        self.columns_left = self.columns_left.checked_sub(1)?;
        let (heap, first) = (self.heap, column[0]);
        if self.spare_bits <= self.enough_at || column.iter().any(|it| !it.is(first.tag())) {
            return None;
        }
        match heap.shape(first) {
            Shape::Integer(_) => self.append(
                column
                    .iter()
                    .map(|it| it.value() as u64 ^ 1 << 63)
                    .collect(),
            ),
            Shape::Atom(_) => match self.ranks(column) {
                Some(ranks) => self.append(ranks),
                None => self.append_texts(column),
            },
            Shape::String(_) => self.append_texts(column),
            Shape::Float(_) => {
                let ordered = |&term: &Cell| {
                    let bits = heap.as_float(term).filter(|it| !it.is_nan())?.to_bits();
                    Some(if bits >> 63 == 1 {
                        !bits
                    } else {
                        bits | 1 << 63
                    })
                };
                self.append(column.iter().map(ordered).collect::<Option<_>>()?)
            }
            Shape::Compound(_, arguments) => {
                let functor = heap.functor(first);
                if first.is(Tag::Structure) && column.iter().any(|&it| heap.functor(it) != functor)
                {
                    return None;
                }
                let start = usize::from(first.is(Tag::Structure));
                (start..start + arguments.len()).try_for_each(|at| {
                    let argument = |term: &Cell| heap.deref(heap.cells[term.index() + at]);
                    let is_wanted = self.spare_bits > self.enough_at;
                    self.add(&is_wanted.then(|| Vec::from_iter(column.iter().map(argument)))?)
                })
            }
            Shape::Variable | Shape::Big => None,
        }
    }

    /// Appends the numbers to the digests, or else as many of their high bits as fit, and gives `None`.
    fn append(&mut self, numbers: Vec<u64>) -> Option<()> {
        let (least, greatest) = (numbers.iter()).fold((u64::MAX, 0), |(least, greatest), &it| {
            (least.min(it), greatest.max(it))
        });
        let needed = u64::BITS - (greatest - least).leading_zeros();
        let taken = needed.min(self.spare_bits);
        for (digest, number) in self.digests.iter_mut().zip(numbers) {
            *digest = *digest << taken | (number - least) >> (needed - taken);
        }
        self.spare_bits -= taken;
        (taken == needed).then_some(())
    }

    /// The place of each atom among the different ones, if there are few of those.
    fn ranks(&self, column: &[Cell]) -> Option<Vec<u64>> {
        let mut numbers = FxHashMap::default();
        let mut ranks = Vec::with_capacity(column.len());
        for atom in column {
            let next = numbers.len();
            ranks.push(*numbers.entry(atom.name()).or_insert(next) as u64);
            // The start of a long column shows soon enough that hardly any atom repeats.
            if next > column.len() / MIN_REPEATS || next >= 256 && next + 1 == ranks.len() {
                return None;
            }
        }
        let mut different = Vec::from_iter(numbers);
        different.order_by_key(|&(atom, _)| self.atoms.text(atom));
        let mut rank_of = vec![0; different.len()];
        // A private atom may have the text of another, and then compares as equal to it.
        let alike =
            different.chunk_by(|left, right| self.atoms.text(left.0) == self.atoms.text(right.0));
        for (rank, atoms) in (0..).zip(alike) {
            atoms.iter().for_each(|&(_, number)| rank_of[number] = rank);
        }
        ranks.iter_mut().for_each(|it| *it = rank_of[*it as usize]);
        Some(ranks)
    }

    /// Appends the first bytes in which atoms, or strings, can differ. That never tells all of them.
    fn append_texts(&mut self, column: &[Cell]) -> Option<()> {
        let (heap, atoms) = (self.heap, self.atoms);
        let bytes_of = |&term: &Cell| match heap.shape(term) {
            Shape::Atom(atom) => Some(atoms.text(atom).as_bytes()),
            Shape::String(text) => Some(text.as_bytes()),
            _ => None,
        };
        let mut shared = bytes_of(&column[0])?;
        for term in column {
            let pairs = shared.iter().zip(bytes_of(term)?);
            shared = &shared[..pairs.take_while(|(left, right)| left == right).count()];
        }
        let number = |term: &Cell| {
            let rest = &bytes_of(term).unwrap_or(shared)[shared.len()..];
            u64::from_be_bytes(std::array::from_fn(|at| rest.get(at).copied().unwrap_or(0)))
        };
        self.append(column.iter().map(number).collect());
        None
    }
}
