//! Taking terms apart, making them, and comparing them.

use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use crate::exception::{
    Outcome, domain_error, instantiation_error, mismatch, representation_error, type_error,
};
use crate::subsystems::Machine;
use crate::term::{Atom, Attributes, Cell, Shape, Tag, clamped_count};

builtins! {
    "functor(?Term, ?Name, ?Arity)" "Term has this name and number of arguments." => functor;
    "arg(?N, +Term, ?Argument)" "Argument is the Nth argument of Term, counting from 1." => arg;
    "=..(?Term, ?List)" "List is the name of Term followed by its arguments." => univ;
    "compound_name_arity(?Term, ?Name, ?Arity)"
        "Like functor/3, but Term is compound even without arguments."
        => name_arity;
    "compound_name_arguments(?Term, ?Name, ?Arguments)"
        "Term is a compound term with this name and these arguments."
        => name_arguments;
    "term_size(@Term, -Cells)"
        "Term takes so many words of memory, as SWI-Prolog lays it out. A shared part counts once."
        => size;
    "copy_term(+Term, -Copy)"
        "Copy is Term with fresh variables. The two share their ground parts."
        => |m, terms| copy(m, terms, Attributes::Keep);
    "duplicate_term(+Term, -Copy)"
        "Like copy_term/2, but Copy shares no part with Term."
        => |m, [term, copy]| {
        let duplicate = m.heap.duplicate(term, Attributes::Keep);
        Ok(m.unify(copy, duplicate))
    };
    "copy_term_nat(+Term, -Copy)"
        "Like copy_term/2, but leaves constraints behind."
        => |m, terms| copy(m, terms, Attributes::Drop);
    "term_variables(+Term, -Variables)"
        "Variables lists the variables of Term, each once, from left to right."
        => |m, [term, list]| m.iso_list(list, |_| Ok(())).map(|()| m.unify_list(list, m.heap.variables(term)));
    "term_variables(+Term, -Variables, ?Tail)"
        "Like term_variables/2, as a difference list."
        => variables_with_tail;
    "ground(@Term)" "Term holds no unbound variable." => |m, [term]| Ok(m.heap.is_ground(term));
    "acyclic_term(@Term)"
        "Term is finite."
        => |m, [term]| Ok(m.heap.cycle_entries(term).is_empty());
    "cyclic_term(@Term)"
        "Term contains itself."
        => |m, [term]| Ok(!m.heap.cycle_entries(term).is_empty());
    "compare(?Order, @Left, @Right)"
        "Order is <, = or >, by the standard order of terms."
        => compare;
    "=@=(@Left, @Right)"
        "The terms are equal apart from the names of their variables."
        => |m, [a, b]| Ok(m.heap.are_variants(a, b));
    "\\=@=(@Left, @Right)"
        "The terms differ in more than the names of their variables."
        => |m, [a, b]| Ok(!m.heap.are_variants(a, b));
    "unify_with_occurs_check(?Left, ?Right)"
        "Unifies the terms, unless that would make a cyclic one."
        => |m, [left, right]| {
        let unified = m.unify_terms::<true>(left, right);
        // This built-in fails, and raises no error, whatever the flag occurs_check says.
        m.refused_binding = None;
        Ok(unified)
    };
    "$unify(?Left, ?Right)" => |m, [left, right]| Ok(m.unify(left, right));
    "subsumes_term(@General, @Specific)"
        "Binding only variables of General could make the terms identical."
        => subsumes;
    "unifiable(@Left, @Right, -Unifier)"
        "Unifier lists the bindings Variable=Value that would unify the terms."
        => unifiable;
    "?=(@Left, @Right)"
        "The terms are identical, or can never unify."
        => |m, [a, b]| Ok(m.unifier(a, b).is_none_or(|u| u.is_empty()));
    "numbervars(+Term, +Start, -End)"
        "Binds the variables of Term to '$VAR'(Start) and so on, which print as A, B, ..."
        => number_variables;
    "same_term(@Left, @Right)"
        "The two are one term in memory, so that setarg/3 on one would change the other."
        => |m, [a, b]| Ok(if a.is_compound() { a == b } else { m.heap.compare(&m.atoms, a, b).is_eq() });
    "term_singletons(+Term, -Variables)"
        "Variables lists the variables that occur just once in Term."
        => |m, [term, list]| Ok(m.unify_list(list, m.heap.singletons(term)));
}

fn size(m: &mut Machine, [term, cells]: [Cell; 2]) -> Outcome {
    let (mut total, mut pending, mut seen) = (0, vec![term], FxHashSet::default());
    while let Some(term) = pending.pop() {
        let term = m.heap.deref(term);
        if term.is_immediate() || !seen.insert(term) {
            continue;
        }
        total += match m.heap.shape(term) {
            Shape::Compound(_, arguments) => {
                pending.extend(arguments);
                1 + arguments.len()
            }
            Shape::Variable if term.is(Tag::Attributed) => {
                pending.push(m.attributes(term));
                1
            }
            Shape::Variable | Shape::Atom(_) => 0,
            Shape::Integer(_) | Shape::Float(_) => 3,
            Shape::String(text) => 3 + (text.len() + 1) / 8,
            Shape::Big => 2 + m.heap.box_cells(term).len(),
        };
    }
    Ok(m.unify(cells, Cell::count(total)))
}

/// The name of a term, to be unified with `given`. A list has SWI-Prolog's name for those who expect it.
#[inline]
fn name_like(m: &Machine, functor: Cell, given: Cell) -> Cell {
    let other = Cell::from(Atom::SWI_CONS);
    let expects_other = || match m.heap.deref(given) {
        given if given.is_variable() => m.subsystems.flags.names_lists_as_swi,
        given => given == other,
    };
    match functor == Cell::CONS && expects_other() {
        true => other,
        false => functor.name().into(),
    }
}

fn fresh_compound(m: &mut Machine, name: Cell, arity: Cell) -> Outcome<Cell> {
    let (name, arity) = (m.atom_of(name)?, m.natural(arity)?);
    if arity > Cell::MAX_ARITY {
        return Err(representation_error("max_arity"));
    }
    m.check_room(arity)?;
    let term = m
        .heap
        .begin_compound(Cell::functor(name.for_arity(arity), arity));
    let first = m.heap.len();
    m.heap
        .cells
        .extend((first..first + arity).map(Cell::variable));
    Ok(term)
}

fn functor(m: &mut Machine, [term, name, arity]: [Cell; 3]) -> Outcome {
    if !term.is_variable() {
        if m.subsystems.flags.iso {
            m.natural_if_bound(arity)?;
        }
        let (own_name, own_arity) = m.heap.functor(term).map_or((term, 0), |functor| {
            (name_like(m, functor, name), functor.arity())
        });
        return Ok(m.unify(name, own_name) && m.unify(arity, Cell::count(own_arity)));
    }
    if name.is_variable() || arity.is_variable() {
        return Err(instantiation_error());
    }
    if name.is_compound() {
        return Err(type_error("atomic", name));
    }
    let made = if m.natural(arity)? == 0 {
        name
    } else {
        fresh_compound(m, name, arity)?
    };
    Ok(m.unify(term, made))
}

fn name_arity(m: &mut Machine, [term, name, arity]: [Cell; 3]) -> Outcome {
    if term.is_compound() {
        return functor(m, [term, name, arity]);
    }
    if !term.is_variable() {
        return Err(type_error("compound", term));
    }
    let made = fresh_compound(m, name, arity)?;
    Ok(m.unify(term, made))
}

#[inline]
fn arg(m: &mut Machine, [position, term, argument]: [Cell; 3]) -> Outcome {
    if !term.is_compound() {
        m.natural_if_bound(position)?;
        return Err(mismatch("compound", term));
    }
    let arguments = m.heap.arguments(term);
    let position = match position.as_integer() {
        Some(position @ 0..) => clamped_count(position),
        _ if position.is_variable() && !m.subsystems.flags.iso => {
            return Ok(m.schedule("$each_argument", &[position, term, argument]));
        }
        _ => m.natural(position)?,
    };
    Ok(arguments
        .get(position.wrapping_sub(1))
        .copied()
        .is_some_and(|found| m.unify(argument, found)))
}

fn univ(m: &mut Machine, [term, list]: [Cell; 2]) -> Outcome {
    if !term.is_variable() {
        let tail = m.heap.list_end(list).tail;
        if tail != Cell::NIL && !tail.is_variable() {
            return Err(type_error("list", list));
        }
        let given = m.heap.arguments(list).first().copied().unwrap_or(list);
        let name = m.heap.functor(term).map(|it| name_like(m, it, given));
        let mut parts: SmallVec<[Cell; 8]> = smallvec![name.unwrap_or(term)];
        parts.extend_from_slice(m.heap.arguments(term));
        return Ok(m.unify_list(list, parts));
    }
    let made = match m.list_items(list)?[..] {
        [] => return Err(domain_error("non_empty_list", list)),
        [name] if name.is_compound() || name.is_variable() => return Err(mismatch("atomic", name)),
        [name] => name,
        [name, ref arguments @ ..] => m
            .heap
            .compound(m.atom_of(name)?.for_arity(arguments.len()), arguments),
    };
    Ok(m.unify(term, made))
}

fn name_arguments(m: &mut Machine, [term, name, arguments]: [Cell; 3]) -> Outcome {
    match m.heap.shape(term) {
        Shape::Compound(own_name, own) => {
            let own_name = name_like(m, Cell::functor(own_name, own.len()), name);
            let own = own.to_vec();
            Ok(m.unify(name, own_name) && m.unify_list(arguments, own))
        }
        Shape::Variable => {
            let (name, arguments) = (m.atom_of(name)?, m.list_items(arguments)?);
            let made = m.heap.compound(name.for_arity(arguments.len()), &arguments);
            Ok(m.unify(term, made))
        }
        _ => Err(type_error("compound", term)),
    }
}

fn copy(m: &mut Machine, [term, copy]: [Cell; 2], attributes: Attributes) -> Outcome {
    let made = m.heap.fresh_instance(term, attributes);
    Ok(m.unify(copy, made))
}

fn variables_with_tail(m: &mut Machine, [term, list, tail]: [Cell; 3]) -> Outcome {
    let made = m.heap.partial_list(m.heap.variables(term), tail);
    Ok(m.unify(list, made))
}

fn compare(m: &mut Machine, [order, left, right]: [Cell; 3]) -> Outcome {
    const ORDERS: [Atom; 3] = [Atom::LESS, Atom::EQUAL, Atom::GREATER];
    if !order.is_variable() && !ORDERS.contains(&m.atom_of(order)?) {
        return Err(domain_error("order", order));
    }
    Ok(m.unify(
        order,
        ORDERS[(m.heap.compare(&m.atoms, left, right) as i8 + 1) as usize].into(),
    ))
}

fn subsumes(m: &mut Machine, [general, specific]: [Cell; 2]) -> Outcome {
    let before = m.heap.variables(specific);
    Ok(m.tentatively(|m| {
        let mut seen = rustc_hash::FxHashSet::default();
        let unified = m.unify(general, specific);
        let mut values = before.iter().map(|&variable| m.heap.deref(variable));
        (
            unified && values.all(|value| value.is_variable() && seen.insert(value)),
            false,
        )
    }))
}

fn unifiable(m: &mut Machine, [left, right, unifier]: [Cell; 3]) -> Outcome {
    let Some(bindings) = m.unifier(left, right) else {
        return Ok(false);
    };
    let equations: Vec<Cell> = bindings
        .into_iter()
        .rev()
        .map(|(variable, value)| m.heap.compound(Atom::EQUAL, &[variable, value]))
        .collect();
    Ok(m.unify_list(unifier, equations))
}

fn number_variables(m: &mut Machine, [term, start, end]: [Cell; 3]) -> Outcome {
    let mut next = m
        .integer(start)?
        .clamp(Cell::MIN_INTEGER, Cell::MAX_INTEGER / 2);
    for variable in m.heap.variables(term) {
        if variable.is(Tag::Attributed) && m.attributes(variable) != Cell::NIL {
            return Err(type_error("free_of_attvar", term));
        }
        let name = m.heap.compound(Atom::VAR, &[Cell::integer(next)]);
        m.bind(variable, name);
        next += 1;
    }
    Ok(m.unify(end, Cell::integer(next)))
}
