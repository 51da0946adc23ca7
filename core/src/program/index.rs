//! The clauses of one predicate, with hash indexes that are built when a call can use them.

use std::collections::hash_map::Entry;
use std::ops::ControlFlow::{self, Break, Continue};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::chain::{Chain, Cursor, End};
use super::{Clause, INDEXED_LAYERS, MAX_COMPILED_CLAUSES};
use crate::term::{Cell, Heap, Outline};

/// This few clauses are searched faster than they are hashed.
const FEW: usize = 8;
/// An index on more than one functor is built only for a call that has more clauses than this left.
const MANY: usize = 24;
/// How many arguments of a compound argument may get an index.
const MAX_INNER: usize = 4;
const SAMPLES: usize = 6;
/// Each index slows `assert/1` down, so a predicate that has this many gets none for a further outline.
const MAX_INDEXES: usize = 12;

#[derive(Default)]
pub(crate) struct ClauseSet {
    all: Chain,
    indexes: Vec<Index>,
    /// The lowest and the highest ordinal that a clause has been given.
    ordinals: (i64, i64),
}

pub(crate) enum Candidates {
    None,
    One(Rc<Clause>),
    Many(Cursor),
}

/// The part of a head that gives the key.
#[derive(Clone, Copy, PartialEq)]
enum Probe {
    /// The functor of this argument.
    Functor(usize),
    /// The whole of a ground argument, as a table of visited states needs.
    Whole(usize),
    /// The functor of an argument's own argument, as in `holds(at(robot, _))`.
    Inner(usize, usize),
    /// All that a call has bound, as a table with several keys needs.
    Outline(Outline),
}

struct Index {
    probe: Probe,
    buckets: FxHashMap<Cell, Bucket>,
    /// The clauses that have a variable in place of a key, which every call must try.
    unkeyed: Chain,
}

enum Bucket {
    One(Rc<Clause>),
    Many(Chain),
}

/// The search for the index that leaves a call the fewest clauses.
struct Narrowing {
    /// The position of the best index so far, and the call's key in it.
    best: Option<(usize, Cell)>,
    fewest: usize,
}

/// A step of that search. It breaks off when only one clause is left, or none.
type Narrowed<T> = ControlFlow<Option<Rc<Clause>>, T>;

impl ClauseSet {
    pub(crate) fn len(&self) -> usize {
        self.all.len()
    }

    /// The bytes of all indexes but the first, which is counted with the clauses.
    pub(super) fn further_index_bytes(&self) -> usize {
        let of = |index: &Index| {
            index.buckets.capacity() * size_of::<(Cell, Bucket)>()
                + self.len() * size_of::<Rc<Clause>>()
        };
        self.indexes.iter().skip(1).map(of).sum()
    }

    pub(crate) fn to_vec(&self) -> Vec<Rc<Clause>> {
        self.all.clauses()
    }

    pub(crate) fn first(&self, count: usize) -> Vec<Rc<Clause>> {
        self.all.first(count)
    }

    pub(super) fn add(&mut self, clause: Rc<Clause>, end: End) {
        let (ordinal, step) = match end {
            End::Front => (&mut self.ordinals.0, -1),
            End::Back => (&mut self.ordinals.1, 1),
        };
        *ordinal += step;
        clause.ordinal.set(*ordinal);
        for index in &mut self.indexes {
            if let Some(chain) = index.chain_for(&clause) {
                chain.add(Rc::clone(&clause), end);
            }
        }
        self.all.add(clause, end);
    }

    /// Puts a revived clause back in the place that its ordinal gives.
    pub(super) fn restore(&mut self, clause: &Rc<Clause>) {
        let (ordinal, (lowest, highest)) = (clause.ordinal.get(), self.ordinals);
        self.ordinals = (lowest.min(ordinal), highest.max(ordinal));
        for index in &mut self.indexes {
            if let Some(chain) = index.chain_for(clause) {
                chain.restore(clause);
            }
        }
        self.all.restore(clause);
    }

    pub(super) fn count_erased(&mut self, clause: &Clause) {
        self.all.count_erased();
        if self.all.len() == 0 {
            self.indexes.clear();
        }
        for index in &mut self.indexes {
            index.count_erased(clause);
        }
    }

    /// A superset of the clauses whose heads unify with these dereferenced arguments.
    #[inline(always)]
    pub(super) fn candidates(
        &mut self,
        heap: &Heap,
        arguments: &[Cell],
        generation: u64,
    ) -> Candidates {
        if self.all.len() <= FEW {
            return Candidates::Many(Cursor::new(&mut self.all, None, generation, INDEXED_LAYERS));
        }
        self.indexed_candidates(heap, arguments, generation)
    }

    fn indexed_candidates(
        &mut self,
        heap: &Heap,
        arguments: &[Cell],
        generation: u64,
    ) -> Candidates {
        let fewest = self.all.len();
        // In a long table, looking inside could pass many clauses that a cut makes needless.
        let layers = if fewest <= MAX_COMPILED_CLAUSES {
            INDEXED_LAYERS
        } else {
            1
        };
        let mut narrowing = Narrowing { best: None, fewest };
        if let Break(known) = self.narrow(heap, arguments, &mut narrowing) {
            return known.map_or(Candidates::None, Candidates::One);
        }
        let Some((position, key)) = narrowing.best else {
            return Candidates::Many(Cursor::new(&mut self.all, None, generation, layers));
        };
        let Index {
            buckets, unkeyed, ..
        } = &mut self.indexes[position];
        Candidates::Many(match buckets.get_mut(&key).map(Bucket::chain) {
            Some(keyed) if unkeyed.len() == 0 => Cursor::new(keyed, None, generation, layers),
            keyed => Cursor::new(unkeyed, keyed, generation, layers),
        })
    }

    /// Tries indexes until few clauses are left.
    #[inline(always)]
    fn narrow(
        &mut self,
        heap: &Heap,
        arguments: &[Cell],
        narrowing: &mut Narrowing,
    ) -> Narrowed<()> {
        let mut is_first = true;
        for (at, &argument) in arguments.iter().enumerate() {
            let Some(key) = heap.key(argument).filter(|_| narrowing.fewest > FEW) else {
                continue;
            };
            self.consult(Probe::Functor(at), key, narrowing)?;
            if std::mem::take(&mut is_first)
                && narrowing.fewest > FEW
                && self.consult_outline(heap, arguments, narrowing)?
            {
                return Continue(());
            }
            if narrowing.fewest > FEW
                && !argument.is_immediate()
                && let Some(key) = heap.deep_key(argument)
            {
                self.consult(Probe::Whole(at), key, narrowing)?;
            }
        }
        for (at, &argument) in arguments.iter().enumerate() {
            for (inner, &term) in heap.arguments(argument).iter().take(MAX_INNER).enumerate() {
                if let Some(key) = heap
                    .key(heap.deref(term))
                    .filter(|_| narrowing.fewest > MANY)
                {
                    self.consult(Probe::Inner(at, inner), key, narrowing)?;
                }
            }
        }
        Continue(())
    }

    /// Consults the index on all that the call has bound, and says whether no other could do better.
    fn consult_outline(
        &mut self,
        heap: &Heap,
        arguments: &[Cell],
        narrowing: &mut Narrowing,
    ) -> Narrowed<bool> {
        let may_build = narrowing.fewest > MANY && self.indexes.len() < MAX_INDEXES;
        if let Some(outline) = Outline::of(heap, arguments)
            && (may_build || self.position_of(Probe::Outline(outline)).is_some())
            && let Some(key) = outline.key(&heap.cells, arguments)
        {
            return self.consult(Probe::Outline(outline), key, narrowing);
        }
        Continue(false)
    }

    /// Looks a key up in an index, and says whether each of the clauses that are left has that key.
    fn consult(&mut self, probe: Probe, key: Cell, narrowing: &mut Narrowing) -> Narrowed<bool> {
        let position = match self.position_of(probe) {
            Some(position) => position,
            None => match self.sampled_keys(probe, narrowing) {
                Some(keys) if keys.iter().all(|it| it.is_none_or(|own| own == key)) => {
                    return Continue(keys.iter().all(Option::is_some));
                }
                _ => self.build(probe),
            },
        };
        let index = &self.indexes[position];
        let unkeyed = index.unkeyed.len();
        let count = match (index.buckets.get(&key), unkeyed) {
            (None, 0) => return Break(None),
            (Some(Bucket::One(clause)), 0) => return Break(Some(Rc::clone(clause))),
            (None, _) => unkeyed,
            (Some(Bucket::One(_)), _) => 1 + unkeyed,
            (Some(Bucket::Many(chain)), _) => chain.len() + unkeyed,
        };
        if count < narrowing.fewest {
            (narrowing.best, narrowing.fewest) = (Some((position, key)), count);
        }
        Continue(unkeyed == 0)
    }

    /// The keys of a few of the clauses that an earlier index has left. If those all suit the call, a new
    /// index would rule out too few to be worth its memory.
    fn sampled_keys(&self, probe: Probe, narrowing: &Narrowing) -> Option<[Option<Cell>; SAMPLES]> {
        let (position, key) = narrowing.best?;
        let Bucket::Many(chain) = self.indexes[position].buckets.get(&key)? else {
            return None;
        };
        Some(std::array::from_fn(|at| {
            probe.key(&chain.part_way(at, SAMPLES))
        }))
    }

    #[inline(always)]
    fn position_of(&self, probe: Probe) -> Option<usize> {
        self.indexes.iter().position(|index| index.probe == probe)
    }

    #[cold]
    fn build(&mut self, probe: Probe) -> usize {
        let (buckets, unkeyed) = Default::default();
        let mut index = Index {
            probe,
            buckets,
            unkeyed,
        };
        for clause in self.all.clauses() {
            if let Some(chain) = index.chain_for(&clause) {
                chain.add(clause, End::Back);
            }
        }
        self.indexes.push(index);
        self.indexes.len() - 1
    }
}

impl From<Vec<Rc<Clause>>> for ClauseSet {
    fn from(clauses: Vec<Rc<Clause>>) -> ClauseSet {
        let mut set = ClauseSet::default();
        clauses
            .into_iter()
            .for_each(|clause| set.add(clause, End::Back));
        set
    }
}

impl Probe {
    fn key(self, clause: &Clause) -> Option<Cell> {
        let terms = &clause.terms;
        match self {
            Probe::Functor(at) => terms.key(at),
            Probe::Whole(at) => terms.deep_key(at),
            Probe::Inner(at, inner) => terms.inner_key(at, inner),
            Probe::Outline(outline) => outline.key(terms.cells(), terms.cells()),
        }
    }
}

impl Index {
    /// The chain that a clause is to be added to. The first clause with its key needs none, and is
    /// added at once.
    fn chain_for(&mut self, clause: &Rc<Clause>) -> Option<&mut Chain> {
        let Some(key) = self.probe.key(clause) else {
            return Some(&mut self.unkeyed);
        };
        match self.buckets.entry(key) {
            Entry::Occupied(bucket) => Some(bucket.into_mut().chain()),
            Entry::Vacant(place) => {
                place.insert(Bucket::One(Rc::clone(clause)));
                None
            }
        }
    }

    fn count_erased(&mut self, clause: &Clause) {
        let Some(key) = self.probe.key(clause) else {
            return self.unkeyed.count_erased();
        };
        if let Entry::Occupied(mut bucket) = self.buckets.entry(key)
            && !bucket.get_mut().survives_erasure()
        {
            bucket.remove();
        }
    }
}

impl Bucket {
    fn chain(&mut self) -> &mut Chain {
        if let Bucket::One(only) = self {
            // A second clause is on its way, for which the chain would have to grow at once.
            let mut clauses = Vec::with_capacity(3);
            clauses.push(Rc::clone(only));
            *self = Bucket::Many(clauses.into());
        }
        match self {
            Bucket::Many(chain) => chain,
            Bucket::One(_) => unreachable!("it has just become a chain"),
        }
    }

    /// Counts one clause as erased, and says whether any is left.
    fn survives_erasure(&mut self) -> bool {
        let Bucket::Many(chain) = self else {
            return false;
        };
        chain.count_erased();
        chain.len() > 0
    }
}
