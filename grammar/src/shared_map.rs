//! The map behind an operator table: a hash trie whose copies share their nodes.
//!
//! A copy takes constant time, and a change then copies only the nodes on the way to its entry.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use crate::operators::Definitions;

/// The bits of a hash that each level uses.
const BITS: u32 = 5;
const WIDTH: usize = 1 << BITS;
/// A leaf with more entries is split, unless the hash has no more bits.
const MAX_LEAF: usize = 6;

#[derive(Clone, Debug, Default)]
pub(crate) enum SharedMap {
    #[default]
    Empty,
    Leaf(Arc<[Entry]>),
    Branch(Arc<[SharedMap; WIDTH]>),
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    hash: u32,
    name: Arc<str>,
    value: Definitions,
}

impl SharedMap {
    pub fn get(&self, name: &str) -> Option<&Definitions> {
        let (hash, mut node, mut shift) = (hash_of(name), self, 0);
        loop {
            match node {
                Self::Empty => return None,
                Self::Branch(children) => node = &children[slot(hash, shift)],
                Self::Leaf(entries) => {
                    let found = entries
                        .iter()
                        .find(|it| it.hash == hash && *it.name == *name);
                    return found.map(|it| &it.value);
                }
            }
            shift += BITS;
        }
    }

    pub fn insert(&mut self, name: &str, value: Definitions) {
        let (hash, name) = (hash_of(name), name.into());
        self.insert_below(Entry { hash, name, value }, 0);
    }

    /// The entries, in no particular order.
    pub fn entries(&self) -> Vec<(&str, &Definitions)> {
        let (mut found, mut pending) = (Vec::new(), vec![self]);
        while let Some(node) = pending.pop() {
            match node {
                Self::Empty => {}
                Self::Leaf(entries) => {
                    found.extend(entries.iter().map(|it| (&*it.name, &it.value)))
                }
                Self::Branch(children) => pending.extend(children.iter()),
            }
        }
        found
    }

    fn insert_below(&mut self, entry: Entry, shift: u32) {
        let mut entries = match self {
            Self::Empty => Vec::new(),
            Self::Leaf(entries) => entries.to_vec(),
            Self::Branch(children) => {
                let child = &mut Arc::make_mut(children)[slot(entry.hash, shift)];
                return child.insert_below(entry, shift + BITS);
            }
        };
        entries.retain(|it| it.name != entry.name);
        entries.push(entry);
        if entries.len() <= MAX_LEAF || shift >= u32::BITS {
            *self = Self::Leaf(entries.into());
        } else {
            *self = Self::Branch(Arc::default());
            entries
                .into_iter()
                .for_each(|it| self.insert_below(it, shift));
        }
    }
}

fn hash_of(name: &str) -> u32 {
    FxBuildHasher.hash_one(name) as u32
}

fn slot(hash: u32, shift: u32) -> usize {
    (hash >> shift) as usize % WIDTH
}

#[test]
fn a_copy_keeps_its_entries() {
    use crate::{Operator, Specifier};

    let value = |priority| {
        [
            Some(Operator {
                priority,
                specifier: Specifier::Fx,
            }),
            None,
            None,
        ]
    };
    let (mut map, mut copies) = (SharedMap::default(), Vec::new());
    for number in 0..1000 {
        copies.push(map.clone());
        map.insert(&format!("o{number}"), value(number));
        map.insert("latest", value(number));
    }
    assert_eq!(map.entries().len(), 1001);
    for (number, copy) in (0..).zip(&copies).skip(1) {
        assert_eq!(copy.get(&format!("o{number}")), None);
        assert_eq!(
            copy.get(&format!("o{}", number / 2)),
            Some(&value(number / 2))
        );
        assert_eq!(copy.get("latest"), Some(&value(number - 1)));
    }
}
