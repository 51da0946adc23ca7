//! Tries: maps from terms, with variants as the same key, that backtracking does not undo.
//!
//! A trie is a hash table of packed terms. Once a program goes through it, it also keeps them in
//! order, so that the keys that begin alike lie together. Programs know it by an atom, and it is
//! freed when that atom is swept.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::ops::Bound;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::builtins::builtins;
use crate::exception::{Outcome, existence_error, mismatch, permission_error, type_error};
use crate::subsystems::Machine;
use crate::term::{Atom, AtomMarks, Attributes, Cell, Stored};
use crate::variants::unifiable_prefixes;

const NAME_PREFIX: &str = "<trie>(";
/// What an entry costs beside its key and its value.
const ENTRY_BYTES: usize = 128;
/// The bytes that a packed key has room for at first.
const USUAL_KEY_BYTES: usize = 64;

builtins! {
    "trie_new(-Trie)" "Trie is a new, empty map whose keys are terms. Variants are the same key." => new;
    "trie_destroy(+Trie)" "Frees Trie now, and not when nothing refers to it any more." => |m, [trie]| {
        let name = name_of(m, trie)?;
        let tries = &mut m.subsystems.tries;
        tries.bytes -= tries.all.remove(&name).map_or(0, |trie| trie.bytes);
        Ok(true)
    };
    "is_trie(@Term)" "Term is a trie that has not been destroyed."
        => |m, [term]| Ok(term.as_atom().is_some_and(|name| m.subsystems.tries.all.contains_key(&name)));
    "current_trie(?Trie)" "Trie is one of the tries that exist." => |m, [trie]| {
        let names = m.subsystems.tries.all.keys().map(|&name| name.into()).collect();
        Ok(m.unify_each(trie, names))
    };
    "trie_insert(+Trie, +Key)" "Adds Key to Trie. Fails if it is there."
        => |m, [trie, key]| insert(m, [trie, key, Cell::TRUE]);
    "trie_insert(+Trie, +Key, +Value)"
        "Adds Key with Value to Trie. Fails if it is there, and it is an error if its value differs."
        => insert;
    "trie_update(+Trie, +Key, +Value)" "Gives Key the value Value in Trie, whether or not it is there."
        => |m, [trie, key, value]| {
        let (name, key) = (name_of(m, trie)?, packed(m, key)?);
        let value = m.heap.store(&[value], Attributes::Keep);
        m.subsystems.tries.set(name, &key, value);
        Ok(true)
    };
    "trie_lookup(+Trie, +Key, ?Value)" "Trie has a variant of Key, with a copy of Value." => lookup;
    "trie_delete(+Trie, +Key, ?Value)" "Removes Key from Trie, if it is there with Value." => |m, [trie, key, value]| {
        let (name, bytes) = (name_of(m, trie)?, packed(m, key)?);
        let is_there = lookup(m, [trie, key, value])?;
        if is_there {
            m.subsystems.tries.remove(name, &bytes);
        }
        Ok(is_there)
    };
    "$trie_candidates(+Trie, +Key, -Pairs)" => candidates;
    "$trie_size(+Trie, -Count, -Bytes)" => |m, [trie, count, bytes]| {
        let trie = &m.subsystems.tries.all[&name_of(m, trie)?];
        let own = [trie.entries.len(), trie.bytes].map(Cell::count);
        Ok(m.unify(count, own[0]) && m.unify(bytes, own[1]))
    };
}

/// A packed term. A short one lies in the table itself, which spares a miss in the cache.
type Key = SmallVec<[u8; 24]>;

#[derive(Clone, Default)]
struct Trie {
    entries: IndexMap<Key, Stored, FxBuildHasher>,
    ordered_keys: OnceCell<BTreeSet<Key>>,
    bytes: usize,
}

/// A clone shares each trie until that changes, so the checkpoint is cheap to take.
#[derive(Clone, Default)]
pub(crate) struct Tries {
    all: FxHashMap<Atom, Rc<Trie>>,
    /// The number of tries ever made. No name is used twice.
    made: usize,
    bytes: usize,
}

impl Tries {
    pub(crate) fn bytes(&self) -> usize {
        self.bytes + self.all.len() * ENTRY_BYTES
    }

    /// Whether each of these tries is unchanged in `later`.
    pub(crate) fn is_kept_in(&self, later: &Tries) -> bool {
        let is_kept = |(name, trie)| later.all.get(name).is_some_and(|it| Rc::ptr_eq(it, trie));
        self.all.iter().all(is_kept)
    }

    /// Marks the atoms inside the tries, but not their names.
    pub(crate) fn mark_contents(&self, marks: &mut AtomMarks) {
        for (key, value) in self.all.values().flat_map(|trie| &trie.entries) {
            marks.packed(key);
            marks.cells(value.cells());
        }
    }

    pub(crate) fn mark_names(&self, marks: &mut AtomMarks) {
        self.all.keys().for_each(|&name| marks.atom(name));
    }

    pub(crate) fn sweep(&mut self, marks: &AtomMarks) {
        self.all.retain(|&name, _| marks.has(name));
        self.bytes = self.all.values().map(|trie| trie.bytes).sum();
    }

    fn set(&mut self, name: Atom, key: &[u8], value: Stored) {
        let trie = Rc::make_mut(self.all.entry(name).or_default());
        let added = cost(key, &value);
        if let Some(ordered) = trie.ordered_keys.get_mut() {
            ordered.insert(Key::from_slice(key));
        }
        let old = trie.entries.insert(Key::from_slice(key), value);
        let removed = old.map_or(0, |old| cost(key, &old));
        trie.bytes = trie.bytes + added - removed;
        self.bytes = self.bytes + added - removed;
    }

    fn remove(&mut self, name: Atom, key: &[u8]) {
        let trie = Rc::make_mut(self.all.entry(name).or_default());
        if let Some(ordered) = trie.ordered_keys.get_mut() {
            ordered.remove(key);
        }
        let old = trie.entries.swap_remove(key);
        let removed = old.map_or(0, |old| cost(key, &old));
        trie.bytes -= removed;
        self.bytes -= removed;
    }
}

fn cost(key: &[u8], value: &Stored) -> usize {
    ENTRY_BYTES + 2 * key.len() + size_of_val(value.cells())
}

fn new(m: &mut Machine, [trie]: [Cell; 1]) -> Outcome {
    let tries = &mut m.subsystems.tries;
    tries.made += 1;
    let name = m.atoms.intern(&format!("{NAME_PREFIX}{})", tries.made));
    tries.all.insert(name, Rc::default());
    Ok(m.unify(trie, name.into()))
}

/// The name of a trie that exists.
fn name_of(m: &Machine, trie: Cell) -> Outcome<Atom> {
    match trie.as_atom() {
        Some(name) if m.subsystems.tries.all.contains_key(&name) => Ok(name),
        Some(name) if m.atoms.text(name).starts_with(NAME_PREFIX) => {
            Err(existence_error("trie", trie))
        }
        _ => Err(mismatch("trie", trie)),
    }
}

fn packed(m: &Machine, key: Cell) -> Outcome<Vec<u8>> {
    if m.has_used_attributes && m.heap.has_attributed_variable(key) {
        return Err(type_error("free_of_attvar", key));
    }
    let mut bytes = Vec::with_capacity(USUAL_KEY_BYTES);
    m.heap.pack(key, &mut bytes, m.settings.memory_limit)?;
    Ok(bytes)
}

fn insert(m: &mut Machine, [trie, key, value]: [Cell; 3]) -> Outcome {
    let (name, bytes) = (name_of(m, trie)?, packed(m, key)?);
    if let Some(old) = m.subsystems.tries.all[&name].entries.get(&bytes[..]) {
        let old = m.heap.restore(old);
        if packed(m, old)? == packed(m, value)? {
            return Ok(false);
        }
        return Err(permission_error("modify", "trie_key", key));
    }
    let value = m.heap.store(&[value], Attributes::Keep);
    m.note_growth(bytes.len() + size_of_val(value.cells()));
    m.subsystems.tries.set(name, &bytes, value);
    Ok(true)
}

fn lookup(m: &mut Machine, [trie, key, value]: [Cell; 3]) -> Outcome {
    let (name, key) = (name_of(m, trie)?, packed(m, key)?);
    let own = m.subsystems.tries.all[&name].entries.get(&key[..]);
    let own = own.map(|own| m.heap.restore(own));
    Ok(own.is_some_and(|own| m.unify(value, own)))
}

/// `Pairs` are the terms `Key-Value` of a trie whose keys may unify with `Key`.
fn candidates(m: &mut Machine, [trie, key, list]: [Cell; 3]) -> Outcome {
    let (name, mut pattern, mut pairs) = (name_of(m, trie)?, Vec::new(), Vec::new());
    m.heap.pack(key, &mut pattern, m.settings.memory_limit)?;
    let trie = &m.subsystems.tries.all[&name];
    let ordered = (trie.ordered_keys).get_or_init(|| trie.entries.keys().cloned().collect());
    unifiable_prefixes(&pattern, |prefix| {
        let from = ordered.range::<[u8], _>((Bound::Included(prefix), Bound::Unbounded));
        for key in from.take_while(|key| key.starts_with(prefix)) {
            let pair = [m.heap.unpack(key), m.heap.restore(&trie.entries[key])];
            pairs.push(m.heap.compound(Atom::MINUS, &pair));
        }
    });
    Ok(m.unify_list(list, pairs))
}
