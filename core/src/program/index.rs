//! The clauses of one predicate, with hash indexes that are built when a call can use them.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Clause;
use super::chain::{Chain, Cursor, End};
use crate::term::{Cell, Heap};

/// This few clauses are searched faster than they are hashed.
const FEW: usize = 8;
/// A clause without a key goes into every bucket, so an index gives up beyond this many.
const MAX_UNKEYED: usize = 32;
/// A call looks inside its arguments for a key only while more clauses than this are left.
const MANY: usize = 32;
/// How many arguments of a compound argument may get an index.
const MAX_INNER: usize = 4;

#[derive(Default)]
pub(crate) struct ClauseSet {
    all: Chain,
    indexes: Vec<Index>,
}

pub(crate) enum Candidates {
    One(Rc<Clause>),
    Many(Cursor),
}

#[derive(Clone, Copy, PartialEq)]
struct Probe {
    argument: usize,
    part: Part,
}

/// The part of an argument that gives the key.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Functor,
    /// The whole of a ground argument, as a table of visited states needs.
    Whole,
    /// The functor of the argument's own argument at this position, as in `holds(at(robot, _))`.
    Inner(u8),
}

struct Index {
    probe: Probe,
    buckets: FxHashMap<Cell, Bucket>,
    unkeyed: Chain,
    abandoned: bool,
}

enum Bucket {
    One(Rc<Clause>),
    Many(Chain),
}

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
        for index in &mut self.indexes {
            index.add(&clause, end);
        }
        self.all.add(clause, end);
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
    pub(super) fn candidates(
        &mut self,
        heap: &Heap,
        arguments: &[Cell],
        generation: u64,
    ) -> Candidates {
        let mut best = None;
        let mut fewest = self.all.len();
        let outer = (0..arguments.len())
            .flat_map(|argument| [Part::Functor, Part::Whole].map(|part| Probe { argument, part }));
        let inner = arguments.iter().enumerate().flat_map(|(argument, &term)| {
            let positions = 0..heap.arguments(term).len().min(MAX_INNER) as u8;
            positions
                .map(Part::Inner)
                .map(move |part| Probe { argument, part })
        });
        for probe in outer.chain(inner) {
            if fewest <= FEW {
                break;
            }
            let argument = arguments[probe.argument];
            let key = match probe.part {
                Part::Functor => heap.key(argument),
                Part::Whole if argument.is_compound() => heap.deep_key(argument),
                Part::Whole => None,
                Part::Inner(_) if fewest <= MANY => break,
                Part::Inner(at) => heap.key(heap.deref(heap.arguments(argument)[at as usize])),
            };
            let Some(key) = key else { continue };
            let position = self.index_for(probe);
            let index = &self.indexes[position];
            let count = match index.buckets.get(&key) {
                _ if index.abandoned => continue,
                Some(Bucket::One(clause)) => return Candidates::One(Rc::clone(clause)),
                Some(Bucket::Many(chain)) => chain.len(),
                None => index.unkeyed.len(),
            };
            if count < fewest {
                (best, fewest) = (Some((position, key)), count);
            }
        }
        let chain = match best {
            None => &mut self.all,
            Some((position, key)) => {
                let index = &mut self.indexes[position];
                match index.buckets.get_mut(&key) {
                    Some(Bucket::Many(chain)) => chain,
                    _ => &mut index.unkeyed,
                }
            }
        };
        Candidates::Many(chain.cursor(generation))
    }

    fn index_for(&mut self, probe: Probe) -> usize {
        self.indexes
            .iter()
            .position(|index| index.probe == probe)
            .unwrap_or_else(|| {
                let mut index = Index {
                    probe,
                    buckets: FxHashMap::default(),
                    unkeyed: Chain::default(),
                    abandoned: false,
                };
                for clause in self.all.clauses() {
                    index.add(&clause, End::Back);
                }
                self.indexes.push(index);
                self.indexes.len() - 1
            })
    }
}

impl From<Vec<Rc<Clause>>> for ClauseSet {
    fn from(clauses: Vec<Rc<Clause>>) -> ClauseSet {
        ClauseSet {
            all: clauses.into(),
            indexes: Vec::new(),
        }
    }
}

impl Index {
    fn key(&self, clause: &Clause) -> Option<Cell> {
        let Probe { argument, part } = self.probe;
        match part {
            Part::Functor => clause.terms.key(argument),
            Part::Whole => clause.terms.deep_key(argument),
            Part::Inner(at) => clause.terms.inner_key(argument, at.into()),
        }
    }

    fn add(&mut self, clause: &Rc<Clause>, end: End) {
        if self.abandoned {
            return;
        }
        let Some(key) = self.key(clause) else {
            self.unkeyed.add(Rc::clone(clause), end);
            self.buckets
                .values_mut()
                .for_each(|bucket| bucket.add(clause, end));
            if self.unkeyed.len() > MAX_UNKEYED {
                (self.abandoned, self.buckets, self.unkeyed) =
                    (true, FxHashMap::default(), Chain::default());
            }
            return;
        };
        match self.buckets.entry(key) {
            Entry::Occupied(bucket) => bucket.into_mut().add(clause, end),
            Entry::Vacant(place) if self.unkeyed.len() == 0 => {
                place.insert(Bucket::One(Rc::clone(clause)));
            }
            Entry::Vacant(place) => place
                .insert(Bucket::Many(self.unkeyed.clauses().into()))
                .add(clause, end),
        }
    }

    fn count_erased(&mut self, clause: &Clause) {
        if self.abandoned {
            return;
        }
        let Some(key) = self.key(clause) else {
            self.unkeyed.count_erased();
            return self.buckets.retain(|_, bucket| bucket.survives_erasure());
        };
        if let Entry::Occupied(mut bucket) = self.buckets.entry(key)
            && !bucket.get_mut().survives_erasure()
        {
            bucket.remove();
        }
    }
}

impl Bucket {
    fn add(&mut self, clause: &Rc<Clause>, end: End) {
        if let Bucket::One(only) = self {
            *self = Bucket::Many(vec![Rc::clone(only)].into());
        }
        if let Bucket::Many(chain) = self {
            chain.add(Rc::clone(clause), end);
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
