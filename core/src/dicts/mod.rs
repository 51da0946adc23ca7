//! The built-ins for dicts. `term/dict.rs` has the representation, `expansion` turns `Dict.key`
//! into goals, and `functions` runs those.

mod expansion;
mod functions;
mod sites;

pub(crate) use sites::with_access_sites;

use resolvent_grammar::Sort;

use crate::builtins::{Setter, assign, builtins, link, store};
use crate::exception::{Exception, Outcome, Part, error, mismatch, type_error};
use crate::subsystems::Machine;
use crate::term::{Atom, Cell, Dict, Shape, Tag};

builtins! {
    "is_dict(@Term)" "Term is a dict." => |m, [term]| Ok(m.heap.as_dict(term).is_some());
    "is_dict(@Term, ?Tag)"
        "Term is a dict with this tag."
        => |m, [term, tag]| Ok(m.heap.as_dict(term).is_some_and(|it| m.unify(tag, it.tag(&m.heap))));
    "get_dict(?Key, +Dict, -Value)"
        "Key has this value in Dict. Fails if Dict has no such key."
        => |m, [key, dict, value]| get(m, key, m.dict_of(dict)?, value);
    "get_dict_ex(?Key, +Dict, -Value)"
        "Like get_dict/3, but a key that is missing is an error."
        => |m, [key, dict, value]| get_or_raise(m, key, dict, value);
    "get_dict(+Key, +Dict, -Value, -NewDict, ?NewValue)"
        "Key has Value in Dict, and NewValue in NewDict, which is otherwise the same."
        => |m, [key, dict, value, new, new_value]| {
        let (key, dict) = (checked_key(key)?, m.converted_dict(dict)?);
        let Some(own) = dict.get(&m.heap, &m.atoms, key) else { return Ok(false) };
        let made = m.heap.dict_with(&m.atoms, dict, key, new_value);
        Ok(m.unify(value, own) && m.unify(new, made))
    };
    "put_dict(+New, +Dict, -NewDict)"
        "NewDict is Dict with the entries of New, which is a dict or a list of pairs."
        => |m, [entries, dict, new]| {
        let (entries, dict) = (m.converted_dict(entries)?, m.converted_dict(dict)?);
        let made = m.with_entries(dict, entries);
        Ok(m.unify(new, made))
    };
    "put_dict(+Key, +Dict, +Value, -NewDict)"
        "NewDict is Dict with this value for Key."
        => |m, [key, dict, value, new]| {
        let (key, dict) = (checked_key(key)?, m.converted_dict(dict)?);
        let made = m.heap.dict_with(&m.atoms, dict, key, value);
        Ok(m.unify(new, made))
    };
    "del_dict(?Key, +Dict, ?Value, -NewDict)"
        "Key has Value in Dict, and NewDict is Dict without it."
        => delete;
    "dict_pairs(?Dict, ?Tag, ?Pairs)"
        "Dict has this tag and these Key-Value pairs, which it gives in the order of the keys."
        => pairs;
    "dict_create(-Dict, +Tag, +Pairs)"
        "Dict has this tag and these pairs, each Key-Value, Key=Value, Key:Value or Key(Value)."
        => |m, [dict, tag, pairs]| {
        let made = match m.heap.as_dict(pairs) {
            Some(_) => pairs,
            None => m.dict_from_pairs(tag, pairs)?,
        };
        Ok(m.unify(dict, made))
    };
    "dict_same_keys(?Dict, ?Other)"
        "The two dicts have the same keys. One that is unbound becomes a dict of fresh variables."
        => same_keys;
    "select_dict(+Part, +Dict, -Rest)"
        "Like Part :< Dict, and Rest has the other entries of Dict."
        => |m, [part, dict, rest]| {
        let (part, dict) = (m.converted_dict(part)?, m.converted_dict(dict)?);
        let is_left = |&(key, _): &(Cell, Cell)| part.get(&m.heap, &m.atoms, key).is_none();
        let left: Vec<_> = dict.entries(&m.heap).filter(is_left).collect();
        let tag = m.heap.variable();
        let made = m.heap.ordered_dict(tag, &left);
        Ok(unify_entries(m, part, dict, true) && m.unify(rest, made))
    };
    ":<(+Part, +Dict)"
        "Dict has each key of Part, and their tags and the values of those keys unify."
        => |m, [part, dict]| {
        let (part, dict) = (m.converted_dict(part)?, m.converted_dict(dict)?);
        Ok(unify_entries(m, part, dict, true))
    };
    ">:<(+Dict, +Other)"
        "The tags unify, and so do the values of the keys that both dicts have."
        => |m, [dict, other]| {
        let (dict, other) = (m.converted_dict(dict)?, m.converted_dict(other)?);
        Ok(unify_entries(m, dict, other, false))
    };
    "b_set_dict(+Key, +Dict, +Value)"
        "Replaces the value of Key in Dict, until backtracking."
        => |m, terms| set(m, terms, assign);
    "nb_set_dict(+Key, +Dict, +Value)"
        "Replaces the value of Key in Dict by a copy of Value. Backtracking does not undo it."
        => |m, terms| set(m, terms, store);
    "nb_link_dict(+Key, +Dict, +Value)"
        "Like nb_set_dict/3, but keeps Value itself in place of a copy."
        => |m, terms| set(m, terms, link);
    ".(+Dict, ?Function, -Value)"
        "Value is Dict.Function: that of a key, of get/1,2 or put/1,2, or of a function that := defines."
        => functions::evaluate;
    "$expand_dict_clause(+Module, +Clause, -Expanded)" => |m, [module, clause, expanded]| {
        let own = m.expand_dict_clause(m.atom_of(module)?, clause);
        Ok(m.unify(expanded, own))
    };
    "$expand_dict_goal(+Module, +Goal, -Expanded)" => |m, [module, goal, expanded]| {
        let own = m.expand_dict_goal(m.atom_of(module)?, goal);
        Ok(m.unify(expanded, own))
    };
}

impl Machine {
    /// The dict that an argument must be.
    pub(crate) fn dict_of(&self, term: Cell) -> Outcome<Dict> {
        (self.heap.as_dict(term)).ok_or_else(|| mismatch("dict", self.heap.deref(term)))
    }

    /// The dict that an argument is, or that a list of pairs stands for.
    fn converted_dict(&mut self, term: Cell) -> Outcome<Dict> {
        if let Some(dict) = self.heap.as_dict(term) {
            return Ok(dict);
        }
        let tag = self.heap.variable();
        let made = self.dict_from_pairs(tag, term)?;
        self.dict_of(made)
    }

    fn dict_from_pairs(&mut self, tag: Cell, pairs: Cell) -> Outcome<Cell> {
        if !is_list_like(pairs) {
            return Err(mismatch("dict-data", pairs));
        }
        let entry = |pair: Cell| match self.heap.shape(pair) {
            Shape::Compound(Atom::MINUS | Atom::EQUAL | Atom::COLON, &[key, value]) => {
                Ok((checked_key(self.heap.deref(key))?, value))
            }
            Shape::Compound(key, &[value]) => Ok((key.into(), value)),
            _ => Err(mismatch("pair", pair)),
        };
        let entries = self.list_items(pairs)?.into_iter().map(entry);
        self.make_dict(tag, entries.collect::<Outcome<_>>()?)
    }

    /// Builds a dict from entries in any order. The keys must be dereferenced atoms or small
    /// integers, and one that is repeated is an error.
    pub(crate) fn make_dict(&mut self, tag: Cell, mut entries: Vec<(Cell, Cell)>) -> Outcome<Cell> {
        entries.order_by(|left, right| self.heap.compare(&self.atoms, left.0, right.0));
        match entries.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => Err(error("duplicate_key", [pair[0].0.into()])),
            None => Ok(self.heap.ordered_dict(tag, &entries)),
        }
    }

    fn with_entries(&mut self, dict: Dict, new: Dict) -> Cell {
        let mut entries = new
            .entries(&self.heap)
            .chain(dict.entries(&self.heap))
            .collect();
        self.heap
            .dict(&self.atoms, dict.tag(&self.heap), &mut entries)
    }

    /// The items of a list of options. A dict stands for the list of its entries, as `Key(Value)`.
    pub(crate) fn option_items(&mut self, options: Cell) -> Outcome<Vec<Cell>> {
        let Some(dict) = self.heap.as_dict(options) else {
            return self.list_items(options);
        };
        let option = |position| {
            let (key, value) = dict.entry(&self.heap, position);
            Ok(self.heap.compound(self.atom_of(key)?, &[value]))
        };
        (0..dict.size()).map(option).collect()
    }
}

fn is_list_like(term: Cell) -> bool {
    term == Cell::NIL || term.is(Tag::List)
}

fn checked_key(key: Cell) -> Outcome<Cell> {
    match key.is_immediate() {
        true => Ok(key),
        false => Err(mismatch("dict-key", key)),
    }
}

fn missing_key(key: Cell, dict: Cell) -> Exception {
    error(
        "existence_error",
        [Part::Name("key"), key.into(), dict.into()],
    )
}

fn get(m: &mut Machine, key: Cell, dict: Dict, value: Cell) -> Outcome {
    if key.is_variable() {
        return Ok(m.unify_each_pair([key, value], dict.entries(&m.heap).collect()));
    }
    let own = dict.get(&m.heap, &m.atoms, checked_key(key)?);
    Ok(own.is_some_and(|own| m.unify(value, own)))
}

fn get_or_raise(m: &mut Machine, key: Cell, term: Cell, value: Cell) -> Outcome {
    let dict = m.dict_of(term)?;
    if key.is_variable() {
        return get(m, key, dict, value);
    }
    let own = dict.get(&m.heap, &m.atoms, checked_key(key)?);
    Ok(m.unify(value, own.ok_or_else(|| missing_key(key, term))?))
}

fn delete(m: &mut Machine, [key, term, value, new]: [Cell; 4]) -> Outcome {
    let dict = m.converted_dict(term)?;
    if key.is_variable() {
        let keys = dict.entries(&m.heap).map(|entry| entry.0).collect();
        return Ok(m.unify_each(key, keys) && m.schedule("del_dict", &[key, term, value, new]));
    }
    let Some(own) = dict.get(&m.heap, &m.atoms, checked_key(key)?) else {
        return Ok(false);
    };
    let left: Vec<_> = dict
        .entries(&m.heap)
        .filter(|entry| entry.0 != key)
        .collect();
    let made = m.heap.ordered_dict(dict.tag(&m.heap), &left);
    Ok(m.unify(value, own) && m.unify(new, made))
}

fn pairs(m: &mut Machine, [dict, tag, pairs]: [Cell; 3]) -> Outcome {
    if dict.is_variable() {
        let made = m.dict_from_pairs(tag, pairs)?;
        return Ok(m.unify(dict, made));
    }
    let dict = m.converted_dict(dict)?;
    let pair = |position| {
        let (key, value) = dict.entry(&m.heap, position);
        m.heap.compound(Atom::MINUS, &[key, value])
    };
    let own: Vec<Cell> = (0..dict.size()).map(pair).collect();
    Ok(m.unify(tag, dict.tag(&m.heap)) && m.unify_list(pairs, own))
}

fn same_keys(m: &mut Machine, [first, second]: [Cell; 2]) -> Outcome {
    let (known, other) = if first.is_variable() {
        (second, first)
    } else {
        (first, second)
    };
    let known = m.dict_of(known)?;
    if !other.is_variable() && m.heap.as_dict(other).is_none() {
        return Err(type_error("dict", other));
    }
    let fresh = |position| (known.entry(&m.heap, position).0, m.heap.variable());
    let entries: Vec<_> = (0..known.size()).map(fresh).collect();
    let tag = m.heap.variable();
    let made = m.heap.ordered_dict(tag, &entries);
    Ok(m.unify(other, made))
}

/// Unifies the tags, and the values of the keys that `part` shares with `dict`.
fn unify_entries(m: &mut Machine, part: Dict, dict: Dict, needs_every_key: bool) -> bool {
    m.unify(part.tag(&m.heap), dict.tag(&m.heap))
        && (0..part.size()).all(|position| {
            let (key, value) = part.entry(&m.heap, position);
            (dict.get(&m.heap, &m.atoms, key)).map_or(!needs_every_key, |own| m.unify(value, own))
        })
}

fn set(m: &mut Machine, [key, dict, value]: [Cell; 3], set: Setter) -> Outcome {
    let place = m.dict_of(dict)?.place(&m.heap, &m.atoms, checked_key(key)?);
    set(m, place.ok_or_else(|| missing_key(key, dict))?, value);
    Ok(true)
}
