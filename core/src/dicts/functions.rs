//! Evaluating `Dict.Function`, which is the predicate `'.'/3`.

use super::{checked_key, get_or_raise, is_list_like};
use crate::exception::{Outcome, Part, error, mismatch, type_error};
use crate::subsystems::Machine;
use crate::term::{Atom, Cell, Shape};

pub(super) fn evaluate(m: &mut Machine, [term, function, value]: [Cell; 3]) -> Outcome {
    let term = match is_list_like(term) {
        true => {
            let tag = m.heap.variable();
            m.dict_from_pairs(tag, term)?
        }
        false => term,
    };
    let dict = m.dict_of(term)?;
    let Shape::Compound(name, arguments) = m.heap.shape(function) else {
        return get_or_raise(m, function, term, value);
    };
    let result = match (m.atoms.text(name), arguments) {
        ("get", &[path]) => return get(m, term, path, None, value),
        ("get", &[path, default]) => return get(m, term, path, Some(default), value),
        ("put", &[new]) => {
            let new = m.converted_dict(m.heap.deref(new))?;
            m.with_entries(dict, new)
        }
        ("put", &[path, new]) => put(m, term, path, new)?,
        _ => {
            let (tag, arguments) = (dict.tag(&m.heap), [arguments, &[term, value]].concat());
            if tag.as_atom().is_none() {
                let parts = [
                    Part::Name("dict_function"),
                    Part::Indicator(Cell::functor(name, arguments.len() - 2)),
                    term.into(),
                ];
                return Err(error("existence_error", parts).because(
                    "only a dict whose tag names a module has functions other than get and put",
                ));
            }
            let goal = m.heap.compound(name, &arguments);
            return Ok(m.schedule(":", &[tag, goal]));
        }
    };
    Ok(m.unify(value, result))
}

/// The keys of a path such as `a/b/c`, from left to right.
fn keys_of(m: &Machine, path: Cell) -> Outcome<Vec<Cell>> {
    let (mut keys, mut rest) = (Vec::new(), m.heap.deref(path));
    while let Some([front, key]) = m.heap.matching(rest, Atom::SLASH) {
        if keys.len() > m.heap.len() {
            return Err(type_error("acyclic_term", path));
        }
        keys.push(key);
        rest = front;
    }
    keys.push(rest);
    keys.reverse();
    Ok(keys)
}

/// Follows a path. A key that is unbound stands for each key in turn.
fn get(m: &mut Machine, dict: Cell, path: Cell, default: Option<Cell>, value: Cell) -> Outcome {
    let keys = keys_of(m, path)?;
    // Each way through the dicts is the list of the unbound keys' values, and the value at its end.
    let (mut ways, mut unbound) = (vec![(Cell::NIL, dict)], Cell::NIL);
    for key in keys {
        let mut longer = Vec::new();
        for (chosen, term) in ways {
            let dict = m.dict_of(term)?;
            if !key.is_variable() {
                longer.extend(
                    dict.get(&m.heap, &m.atoms, checked_key(key)?)
                        .map(|own| (chosen, own)),
                );
                continue;
            }
            m.check_room(4 * (longer.len() + dict.size()))?;
            for position in 0..dict.size() {
                let (key, own) = dict.entry(&m.heap, position);
                longer.push((m.heap.cons(key, chosen), own));
            }
        }
        ways = longer;
        if key.is_variable() {
            unbound = m.heap.cons(key, unbound);
        }
    }
    Ok(match default {
        Some(default) if ways.is_empty() => m.unify(value, default),
        _ => m.unify_each_pair([unbound, value], ways),
    })
}

/// Sets the value at the end of a path. Where the path meets no dict, it makes a new one.
fn put(m: &mut Machine, term: Cell, path: Cell, value: Cell) -> Outcome<Cell> {
    let (mut steps, mut inner) = (Vec::new(), m.heap.as_dict(term));
    for key in keys_of(m, path)? {
        if !key.is_immediate() {
            return Err(mismatch("dict-key", key));
        }
        steps.push((inner, key));
        inner = inner.and_then(|dict| m.heap.as_dict(dict.get(&m.heap, &m.atoms, key)?));
    }
    Ok(steps
        .into_iter()
        .rfold(value, |value, (dict, key)| match dict {
            Some(dict) => m.heap.dict_with(&m.atoms, dict, key, value),
            None => {
                let tag = m.heap.variable();
                m.heap.ordered_dict(tag, &[(key, value)])
            }
        }))
}
