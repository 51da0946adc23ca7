//! The list predicates that are worth having in Rust.

use std::cmp::Ordering;

use crate::exception::{Outcome, type_error};
use crate::machine::Unifiable;
use crate::subsystems::Machine;
use crate::term::{Cell, Tag};

builtins! {
    "length(?List, ?Length)" "List has Length elements." => length;
    "is_list(@Term)"
        "Term is a list that ends in []."
        => |m, [term]| Ok(m.heap.list_end(term).tail == Cell::NIL);
    "memberchk(?Element, ?List)"
        "Element unifies with a member of List. Only the first such member is tried."
        => memberchk;
    "$tree_value(+Tree, +Key, -Value)" => tree_value;
    "$later_tail(+Skip, +Tail, -Left, -Rest)" => later_tail;
    "$skip_list(-Length, +List, -Tail)" => skip_list;
}

/// Looks a key up in the tree of `library(assoc)`.
fn tree_value(m: &mut Machine, [mut tree, key, value]: [Cell; 3]) -> Outcome {
    // No finite tree is deeper than the heap is long.
    for _ in 0..m.heap.len() {
        let &[own_key, own_value, _, left, right] = m.heap.arguments(tree) else {
            break;
        };
        tree = m.heap.deref(match m.heap.compare(&m.atoms, key, own_key) {
            Ordering::Less => left,
            Ordering::Greater => right,
            Ordering::Equal => return Ok(m.unify(value, own_value)),
        });
    }
    Ok(false)
}

/// Goes on from the tail of a list until `skip` elements of the list are passed, or as far as it is made.
fn later_tail(m: &mut Machine, [skip, mut tail, left, rest]: [Cell; 4]) -> Outcome {
    let Some(mut to_pass) = skip.as_integer().map(|skip| skip - 1) else {
        return Ok(false);
    };
    // No finite list is longer than the heap, and the walk round a cyclic one must let limits in.
    let least = (to_pass - m.heap.len() as i64).max(0);
    while to_pass > least && tail.is(Tag::List) {
        tail = m.heap.deref(m.heap.cells[tail.index() + 1]);
        to_pass -= 1;
    }
    Ok(m.unify(left, Cell::integer(to_pass)) && m.unify(rest, tail))
}

fn skip_list(m: &mut Machine, [length, list, tail]: [Cell; 3]) -> Outcome {
    let end = m.heap.list_end(list);
    Ok(m.unify(length, Cell::count(end.length)) && m.unify(tail, end.tail))
}

fn length(m: &mut Machine, [list, length]: [Cell; 2]) -> Outcome {
    let (wanted, end) = (m.natural_if_bound(length)?, m.heap.list_end(list));
    match wanted {
        _ if end.tail == Cell::NIL => Ok(m.unify(length, Cell::count(end.length))),
        _ if !end.tail.is_variable() => Err(type_error("list", list)),
        None => Ok(end.tail != length
            && m.schedule("$each_length", &[end.tail, Cell::count(end.length), length])),
        Some(wanted) => {
            let Some(missing) = wanted.checked_sub(end.length) else {
                return Ok(false);
            };
            m.check_room(missing.saturating_mul(2))?;
            let first = m.heap.len();
            Ok(m.unify_list(
                end.tail,
                (0..missing).map(|at| Cell::variable(first + 2 * at)),
            ))
        }
    }
}

fn memberchk(m: &mut Machine, [element, list]: [Cell; 2]) -> Outcome {
    let key = m.heap.key(element);
    let mut rest = list;
    // No finite list is longer than the heap.
    for _ in 0..m.heap.len() {
        if !rest.is(Tag::List) {
            break;
        }
        let item = m.heap.deref(m.heap.cells[rest.index()]);
        if item == element {
            return Ok(true);
        }
        if key
            .zip(m.heap.key(item))
            .is_none_or(|(key, own)| key == own)
        {
            match m.unifiable(element, item) {
                Unifiable::Yes => return Ok(m.unify(element, item)),
                Unifiable::IfHooksAgree => return Ok(m.schedule("$memberchk", &[element, rest])),
                Unifiable::No => {}
            }
        }
        rest = m.heap.deref(m.heap.cells[rest.index() + 1]);
    }
    match rest {
        Cell::NIL => Ok(false),
        _ if rest.is_variable() => Ok(m.schedule("$memberchk", &[element, rest])),
        _ => Err(type_error("list", list)),
    }
}
