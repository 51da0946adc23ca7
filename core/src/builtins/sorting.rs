//! Sorting lists by the standard order of terms.

use std::cmp::Ordering;

use smallvec::SmallVec;

use crate::exception::{Outcome, Part, domain_error, error, mismatch};
use crate::subsystems::Machine;
use crate::term::{Atom, Cell, Digests, Tag};

/// A list of up to this length is sorted sooner than its digests are made.
const SHORT_LIST: usize = 8;

builtins! {
    "sort(+List, -Sorted)" "Sorted is List in the standard order of terms, without duplicates."
        => |m, [list, sorted]| sort_whole(m, list, sorted, true);
    "msort(+List, -Sorted)"
        "Like sort/2, but keeps duplicates."
        => |m, [list, sorted]| sort_whole(m, list, sorted, false);
    "keysort(+Pairs, -Sorted)"
        "Sorts Key-Value pairs by key. Pairs with equal keys keep their order."
        => keysort;
    "sort(+Key, +Order, +List, -Sorted)"
        "Sorts on the Key-th argument (0: the whole element). Order @< or @> drops duplicates; \
         @=< or @>= keeps them."
        => sort_by_key;
}

type Cells = SmallVec<[Cell; SHORT_LIST]>;

fn items_of(m: &Machine, list: Cell) -> Outcome<Cells> {
    let mut items = Cells::with_capacity(m.list_length(list)?);
    items.extend(m.heap.items(list));
    Ok(items)
}

#[inline(always)]
fn keys_of(items: &[Cell], key_of: impl Fn(Cell) -> Outcome<Cell>) -> Outcome<Cells> {
    let mut keys = Cells::from_slice(items);
    for key in &mut keys {
        *key = key_of(*key)?;
    }
    Ok(keys)
}

fn sort_whole(m: &mut Machine, list: Cell, sorted: Cell, unique: bool) -> Outcome {
    let items = items_of(m, list)?;
    m.iso_list(sorted, |_| Ok(()))?;
    sort_keyed(m, &items, &items, Ordering::Less, unique, sorted)
}

/// Each item is sorted as a number, which has the digest of its key above its position.
fn sort_keyed(
    m: &mut Machine,
    items: &[Cell],
    keys: &[Cell],
    direction: Ordering,
    unique: bool,
    sorted: Cell,
) -> Outcome {
    let position_bits = usize::BITS - keys.len().leading_zeros();
    let position = |entry: u64| (entry & ((1 << position_bits) - 1)) as usize;
    let (mut entries, mut are_exact) = (SmallVec::<[u64; SHORT_LIST]>::new(), false);
    if keys.len() <= SHORT_LIST {
        entries.extend(0..keys.len() as u64);
    } else {
        let digests = Digests::of(&m.heap, &m.atoms, keys, u64::BITS - position_bits);
        (entries, are_exact) = (SmallVec::from_vec(digests.values), digests.are_exact);
        let reversal = if direction.is_lt() { 0 } else { u64::MAX };
        for (at, entry) in (0..).zip(&mut entries) {
            *entry = (*entry ^ reversal) << position_bits | at;
        }
        entries.sort();
    }
    let are_tied = |left: &u64, right: &u64| (left ^ right) >> position_bits == 0;
    let order = |&left: &u64, &right: &u64| {
        let order = (m.heap).compare(&m.atoms, keys[position(left)], keys[position(right)]);
        if direction.is_lt() {
            order
        } else {
            order.reverse()
        }
    };
    if !are_exact {
        for tied in entries.chunk_by_mut(are_tied).filter(|it| it.len() > 1) {
            tied.sort_by(order);
        }
    }
    if unique {
        entries.dedup_by(|later, earlier| {
            are_tied(earlier, later) && (are_exact || order(earlier, later).is_eq())
        });
    }
    Ok(m.unify_list(sorted, entries.iter().map(|&entry| items[position(entry)])))
}

fn keysort(m: &mut Machine, [pairs, sorted]: [Cell; 2]) -> Outcome {
    const PAIR: Cell = Cell::functor(Atom::MINUS, 2);
    let key_of_pair = |pair: Cell| match m.heap.functor(pair) {
        Some(PAIR) => Ok(m.heap.deref(m.heap.cells[pair.index() + 1])),
        _ => Err(mismatch("pair", pair)),
    };
    let items = items_of(m, pairs)?;
    let keys = keys_of(&items, key_of_pair)?;
    m.iso_list(sorted, |pair| key_of_pair(pair).map(drop))?;
    sort_keyed(m, &items, &keys, Ordering::Less, false, sorted)
}

fn sort_by_key(m: &mut Machine, [key, order, list, sorted]: [Cell; 4]) -> Outcome {
    let path = if key.is(Tag::List) {
        m.list_items(key)?
    } else {
        vec![key]
    };
    let path: Vec<usize> = path
        .into_iter()
        .map(|step| m.natural(step))
        .collect::<Outcome<_>>()?;
    let (direction, unique) = match m.name_of(order)? {
        "@<" | "<" => (Ordering::Less, true),
        "@=<" | "=<" => (Ordering::Less, false),
        "@>" | ">" => (Ordering::Greater, true),
        "@>=" | ">=" => (Ordering::Greater, false),
        _ => return Err(domain_error("order", order)),
    };
    let descend = |term: Cell, &step: &usize| match m.heap.arguments(term).get(step.wrapping_sub(1))
    {
        _ if step == 0 => Ok(term),
        Some(&argument) => Ok(m.heap.deref(argument)),
        None if term.is_compound() => Err(error(
            "existence_error",
            [
                Part::Name("argument"),
                Cell::count(step).into(),
                term.into(),
            ],
        )),
        None => Err(mismatch("compound", term)),
    };
    let items = items_of(m, list)?;
    let keys = keys_of(&items, |item| path.iter().try_fold(item, descend))?;
    sort_keyed(m, &items, &keys, direction, unique, sorted)
}
