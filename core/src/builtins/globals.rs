//! Destructive assignment: to arguments, and to global variables.

use crate::exception::{Outcome, existence_error, mismatch};
use crate::subsystems::Machine;
use crate::term::{Atom, Attributes, Cell};

builtins! {
    "setarg(+N, +Term, +Value)"
        "Replaces the Nth argument of Term by Value, until backtracking."
        => |m, terms| set_argument(m, terms, assign);
    "nb_setarg(+N, +Term, +Value)"
        "Replaces the Nth argument of Term by a copy of Value. Backtracking does not undo it."
        => |m, terms| set_argument(m, terms, store);
    "b_setval(+Name, +Value)"
        "Gives the global variable Name this value, until backtracking."
        => |m, terms| set_global(m, terms, assign);
    "nb_setval(+Name, +Value)"
        "Gives the global variable Name a copy of Value. Backtracking does not undo it."
        => |m, terms| set_global(m, terms, store);
    "nb_linkarg(+N, +Term, +Value)"
        "Like nb_setarg/3, but keeps Value itself in place of a copy."
        => |m, terms| set_argument(m, terms, link);
    "nb_linkval(+Name, +Value)"
        "Like nb_setval/2, but keeps Value itself in place of a copy."
        => |m, terms| set_global(m, terms, link);
    "b_getval(+Name, -Value)" "The global variable Name has this value." => get_global;
    "nb_getval(+Name, -Value)" "The global variable Name has this value." => get_global;
    "nb_current(?Name, ?Value)"
        "There is a global variable Name with this value."
        => current_global;
    "nb_delete(+Name)"
        "Removes the global variable Name."
        => |m, [name]| { m.globals.remove(&m.atom_of(name)?); Ok(true) };
}

pub(crate) type Setter = fn(&mut Machine, usize, Cell);

pub(crate) fn assign(m: &mut Machine, index: usize, value: Cell) {
    m.assign(index, value);
}

pub(crate) fn store(m: &mut Machine, index: usize, value: Cell) {
    let copy = m.heap.duplicate(value, Attributes::Keep);
    link(m, index, copy);
}

pub(crate) fn link(m: &mut Machine, index: usize, value: Cell) {
    if value.is_pointer() {
        m.freeze_heap();
    }
    m.heap.cells[index] = value;
}

fn set_argument(m: &mut Machine, [position, term, value]: [Cell; 3], set: Setter) -> Outcome {
    let position = m.natural(position)?;
    if !term.is_compound() {
        return Err(mismatch("compound", term));
    }
    let index = position
        .checked_sub(1)
        .and_then(|before| m.heap.argument_range(term).nth(before));
    Ok(index.map(|index| set(m, index, value)).is_some())
}

fn set_global(m: &mut Machine, [name, value]: [Cell; 2], set: Setter) -> Outcome {
    let place = m.global_place(m.atom_of(name)?);
    set(m, place, value);
    Ok(true)
}

impl Machine {
    /// The heap index of a global variable's value.
    pub(crate) fn global_place(&mut self, name: Atom) -> usize {
        if !self.globals.contains_key(&name) {
            // Backtracking may bring this unset value back.
            let holder = self.heap.compound(Atom::TUPLE, &[Atom::UNSET.into()]);
            self.globals.insert(name, holder);
            self.freeze_heap();
        }
        self.globals[&name].index() + 1
    }

    pub(crate) fn global(&self, name: Atom) -> Option<Cell> {
        let value = self.heap.arguments(*self.globals.get(&name)?)[0];
        (value != Atom::UNSET.into()).then_some(value)
    }
}

/// Gives the program's `exception/3` a chance to make a variable that does not exist.
fn get_global(m: &mut Machine, [name, value]: [Cell; 2]) -> Outcome {
    if let Some(own) = m.global(m.atom_of(name)?) {
        return Ok(m.unify(value, own));
    }
    if !m.has_hook(Atom::USER, "exception", 3) {
        return Err(existence_error("variable", name));
    }
    Ok(m.schedule_in_library("internals", "missing_global", &[name, value]))
}

fn current_global(m: &mut Machine, [name, value]: [Cell; 2]) -> Outcome {
    if let Some(name) = name.as_atom() {
        return Ok(m.global(name).is_some_and(|own| m.unify(value, own)));
    }
    let pairs = (m.globals.keys())
        .filter_map(|&name| Some((name.into(), m.global(name)?)))
        .collect();
    Ok(m.unify_each_pair([name, value], pairs))
}
