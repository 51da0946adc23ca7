//! The operator table.

use std::rc::Rc;

use resolvent_grammar::{Fixity, Operators, Specifier};

use crate::exception::{Outcome, domain_error, instantiation_error, permission_error};
use crate::machine::Machine;
use crate::program::strip_module;
use crate::term::{Atom, Cell, Tag};

/// What an entry of the table costs beside its name.
pub(crate) const OPERATOR_BYTES: usize = 96;

builtins! {
    "op(+Priority, +Type, +Names)"
        "Makes each name an operator, such as xfx at 700. Priority 0 removes one."
        => op;
    "current_op(?Priority, ?Type, ?Name)"
        "Name is an operator of this priority and type."
        => current;
}

fn priority_of(m: &Machine, term: Cell) -> Outcome<u16> {
    u16::try_from(m.integer(term)?)
        .ok()
        .filter(|&priority| priority <= 1200)
        .ok_or_else(|| domain_error("operator_priority", term))
}

fn specifier_of(m: &Machine, term: Cell) -> Outcome<Specifier> {
    Specifier::from_name(m.name_of(term)?).ok_or_else(|| domain_error("operator_specifier", term))
}

fn op(m: &mut Machine, arguments: [Cell; 3]) -> Outcome {
    let mut operators = std::mem::take(&mut m.operators);
    let defined = define_operators(m, Rc::make_mut(&mut operators), arguments);
    m.operators = operators;
    defined?;
    m.note_growth(OPERATOR_BYTES);
    if m.heap.matching::<2>(arguments[2], Atom::COLON).is_some() {
        m.define_operators_outside(arguments)?;
    }
    Ok(true)
}

/// `op/3` on any table.
pub(crate) fn define_operators(
    m: &Machine,
    operators: &mut Operators,
    [priority, specifier, names]: [Cell; 3],
) -> Outcome<()> {
    let names = strip_module(&m.heap, Atom::USER, names).1;
    if priority.is_variable() || specifier.is_variable() || names.is_variable() {
        return Err(instantiation_error());
    }
    let (priority, specifier) = (priority_of(m, priority)?, specifier_of(m, specifier)?);
    let names = if names.is(Tag::Atom) && (names != Cell::NIL || m.flags.iso) {
        vec![names]
    } else {
        m.list_items(names)?
    };
    let names: Vec<Cell> = names
        .into_iter()
        .map(|name| strip_module(&m.heap, Atom::USER, name).1)
        .collect();
    names
        .iter()
        .try_for_each(|&name| m.atom_of(name).map(drop))?;
    for name in names {
        match m.name_of(name)? {
            "," => return Err(permission_error("modify", "operator", name)),
            "|" if specifier.fixity() != Fixity::Infix || (1..=1000).contains(&priority) => {
                return Err(permission_error("create", "operator", name));
            }
            text if m.flags.iso
                && priority > 0
                && iso_forbids(operators, text, specifier.fixity()) =>
            {
                return Err(permission_error("create", "operator", name));
            }
            text => operators.set(text, priority, specifier),
        }
    }
    Ok(())
}

fn iso_forbids(operators: &Operators, name: &str, fixity: Fixity) -> bool {
    match fixity {
        _ if name == "[]" || name == "{}" => true,
        Fixity::Prefix => false,
        Fixity::Infix => operators.get(name, Fixity::Postfix).is_some(),
        Fixity::Postfix => operators.get(name, Fixity::Infix).is_some(),
    }
}

fn current(m: &mut Machine, [priority, specifier, name]: [Cell; 3]) -> Outcome {
    let name = strip_module(&m.heap, Atom::USER, name).1;
    let priority_wanted = (!priority.is_variable())
        .then(|| priority_of(m, priority))
        .transpose()
        .map_err(|error| {
            if m.flags.iso {
                domain_error("operator_priority", priority)
            } else {
                error
            }
        })?;
    let specifier_wanted = (!specifier.is_variable())
        .then(|| specifier_of(m, specifier))
        .transpose()
        .map_err(|error| {
            if m.flags.iso {
                domain_error("operator_specifier", specifier)
            } else {
                error
            }
        })?;
    let name_wanted = (!name.is_variable())
        .then(|| m.name_of(name).map(str::to_owned))
        .transpose()?;
    let mut solutions = Vec::new();
    for (text, operator) in Rc::clone(&m.operators).iter() {
        if name_wanted.as_ref().is_none_or(|wanted| wanted == text)
            && priority_wanted.is_none_or(|wanted| wanted == operator.priority)
            && specifier_wanted.is_none_or(|wanted| wanted == operator.specifier)
        {
            let parts = [
                Cell::integer(operator.priority.into()),
                m.atom(operator.specifier.name()),
                m.atom(text),
            ];
            solutions.push(m.heap.compound(Atom::TUPLE, &parts));
        }
    }
    let wanted = m.heap.compound(Atom::TUPLE, &[priority, specifier, name]);
    Ok(m.unify_each(wanted, solutions))
}
