//! The built-ins that change and list operators.

use resolvent_grammar::{Fixity, Operator, Operators, Specifier};
use smallvec::SmallVec;

use crate::exception::{Outcome, domain_error, instantiation_error, permission_error};
use crate::load::HeapTerm;
use crate::program::strip_module;
use crate::rules::{MAX_PRIORITY, OperatorDeclaration, is_reserved_operator, operator_names};
use crate::subsystems::Machine;
use crate::term::{Atom, Cell, Tag};

builtins! {
    "op(+Priority, +Type, +Names)"
        "Makes each name an operator, such as xfx at 700, in the module that is being loaded. \
         Priority 0 removes one."
        => op;
    "current_op(?Priority, ?Type, ?Name)"
        "Name is an operator of this priority and type."
        => current;
}

fn priority_of(m: &Machine, term: Cell) -> Outcome<u16> {
    u16::try_from(m.integer(term)?)
        .ok()
        .filter(|&priority| priority <= MAX_PRIORITY)
        .ok_or_else(|| domain_error("operator_priority", term))
}

fn specifier_of(m: &Machine, term: Cell) -> Outcome<Specifier> {
    Specifier::from_name(m.name_of(term)?).ok_or_else(|| domain_error("operator_specifier", term))
}

fn op(m: &mut Machine, arguments: [Cell; 3]) -> Outcome {
    for (module, operator) in operator_declarations(m, m.source_module(), arguments)? {
        m.declare_operators(module, &[operator]);
    }
    Ok(true)
}

/// What the arguments of `op/3` declare, and in which module. Unqualified names are in `module`.
pub(crate) fn operator_declarations(
    m: &Machine,
    module: Atom,
    [priority, specifier, names]: [Cell; 3],
) -> Outcome<Vec<(Atom, OperatorDeclaration)>> {
    let (module, names) = strip_module(&m.heap, module, names);
    if priority.is_variable() || specifier.is_variable() || names.is_variable() {
        return Err(instantiation_error());
    }
    let (priority, specifier) = (priority_of(m, priority)?, specifier_of(m, specifier)?);
    let operator = Operator {
        priority,
        specifier,
    };
    let mut qualified = SmallVec::<[(Atom, Cell); 4]>::new();
    if names.is(Tag::Atom) {
        qualified.push((module, names));
    } else {
        m.list_items(names)?;
        for (prefix, name) in operator_names(m.finite_term(names)?) {
            m.atom_of(name.cell())?;
            qualified.push((HeapTerm::module_or(prefix, module), name.cell()));
        }
    }
    let mut declared = Vec::with_capacity(qualified.len());
    for &(module, name) in &qualified {
        let text = m.name_of(name)?;
        if is_reserved_operator(text, operator)
            || m.subsystems.flags.iso
                && priority > 0
                && iso_forbids(&m.syntax_of(module), text, specifier.fixity())
        {
            let action = if text == "," { "modify" } else { "create" };
            return Err(permission_error(action, "operator", name));
        }
        declared.push((module, (text.to_owned(), operator)));
    }
    Ok(declared)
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
    let (module, name) = strip_module(&m.heap, m.source_module(), name);
    let priority_wanted = (!priority.is_variable())
        .then(|| priority_of(m, priority))
        .transpose()
        .map_err(|error| {
            if m.subsystems.flags.iso {
                domain_error("operator_priority", priority)
            } else {
                error
            }
        })?;
    let specifier_wanted = (!specifier.is_variable())
        .then(|| specifier_of(m, specifier))
        .transpose()
        .map_err(|error| {
            if m.subsystems.flags.iso {
                domain_error("operator_specifier", specifier)
            } else {
                error
            }
        })?;
    let name_wanted = (!name.is_variable())
        .then(|| m.name_of(name).map(str::to_owned))
        .transpose()?;
    let mut solutions = Vec::new();
    let table = m.syntax_of(module);
    let is_wanted = |operator: Operator| {
        priority_wanted.is_none_or(|wanted| wanted == operator.priority)
            && specifier_wanted.is_none_or(|wanted| wanted == operator.specifier)
    };
    let found: Vec<_> = match name_wanted.as_deref() {
        Some(name) => [Fixity::Prefix, Fixity::Infix, Fixity::Postfix]
            .into_iter()
            .filter_map(|fixity| Some((name, table.get(name, fixity).filter(|&it| is_wanted(it))?)))
            .collect(),
        None => table.matching(&is_wanted),
    };
    for (text, operator) in found {
        let parts = [
            Cell::integer(operator.priority.into()),
            m.atom(operator.specifier.name()),
            m.atom(text),
        ];
        solutions.push(m.heap.compound(Atom::TUPLE, &parts));
    }
    let wanted = m.heap.compound(Atom::TUPLE, &[priority, specifier, name]);
    Ok(m.unify_each(wanted, solutions))
}
