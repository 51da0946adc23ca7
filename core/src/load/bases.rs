//! The modules that a module inherits its predicates and operators from.

use crate::builtins::builtins;
use crate::exception::{Outcome, domain_error, permission_error};
use crate::program::strip_module;
use crate::rules::base_set_by;
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};

builtins! {
    "set_module(:Property)"
        "With base(Module), lets a module inherit from Module in place of user. With \
         class(library), it does not see user."
        => set_module;
    "$bases(+Module, -Bases)" => |m, [module, bases]| {
        let own = m.program.bases(m.atom_of(module)?).into_iter().map(Cell::from);
        Ok(m.unify_list(bases, Vec::from_iter(own)))
    };
    "$lookup_order(+Module, -Modules)" => |m, [module, modules]| {
        let own = Vec::from_iter(m.program.lookup_order(m.atom_of(module)?).map(Cell::from));
        Ok(m.unify_list(modules, own))
    };
    "$set_bases(+Module, +Bases)" => |m, [module, bases]| {
        let bases = m.list_items(bases)?.into_iter().map(|base| m.atom_of(base));
        let bases = bases.collect::<Outcome<_>>()?;
        set_bases(m, m.atom_of(module)?, bases)
    };
    "$remove_module(+Module)" => |m, [module]| {
        let module = m.atom_of(module)?;
        m.program.remove_module(module);
        m.subsystems.syntaxes.reset(module);
        Ok(true)
    };
}

fn set_module(m: &mut Machine, [property]: [Cell; 1]) -> Outcome {
    let (module, property) = strip_module(&m.heap, Atom::USER, property);
    let base = base_set_by(m.finite_term(property)?);
    let Some(base) = base.map_err(|_| domain_error("module_property", property))? else {
        return Ok(true);
    };
    let base = m.atoms.intern(&String::from(base));
    set_bases(m, module, vec![base])
}

fn set_bases(m: &mut Machine, module: Atom, bases: Vec<Atom>) -> Outcome {
    let refusal = |culprit: Atom| permission_error("add_import", "module", Cell::from(culprit));
    if m.program.is_library(module) {
        return Err(refusal(module).because("it belongs to the engine"));
    }
    for &base in &bases {
        if m.program.lookup_order(base).any(|it| it == module) {
            return Err(refusal(base).because("it would make a cycle"));
        }
        m.program.modules.entry(base).or_default();
    }
    m.program.set_bases(module, bases);
    m.subsystems.syntaxes.forget_tables();
    Ok(true)
}
