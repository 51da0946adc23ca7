//! Declarations about predicates and modules.

use std::rc::Rc;

use resolvent_grammar::Operators;

use crate::builtins::define_operators;
use crate::exception::{Outcome, Part, existence_error, permission_error};
use crate::machine::Machine;
use crate::program::{Kind, Module, PredicateId, strip_module};
use crate::term::{Atom, Cell, Shape};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Declaration {
    Dynamic,
    Discontiguous,
    Multifile,
    Meta,
}

impl Machine {
    /// Takes one predicate, or several in a list or joined by commas.
    pub(super) fn declare(
        &mut self,
        declaration: Declaration,
        module: Atom,
        specs: Cell,
    ) -> Outcome {
        if !self.heap.cycle_entries(specs).is_empty() {
            return Err(crate::exception::type_error("acyclic_term", specs));
        }
        let mut pending = vec![(module, specs)];
        while let Some((module, spec)) = pending.pop() {
            let (module, spec) = strip_module(&self.heap, module, spec);
            match self.heap.shape(spec) {
                Shape::Atom(Atom::NIL) => {}
                // In a meta-declaration, `(0, 0)` is the conjunction's own.
                Shape::Compound(Atom::COMMA | Atom::DOT, &[first, rest])
                    if !self.heap.deref(first).is_immediate()
                        || declaration != Declaration::Meta =>
                {
                    pending.extend([(module, rest), (module, first)]);
                }
                _ if declaration == Declaration::Meta => self.declare_meta(module, spec)?,
                _ => self.declare_one(declaration, module, spec)?,
            }
        }
        Ok(true)
    }

    fn declare_one(
        &mut self,
        declaration: Declaration,
        module: Atom,
        indicator: Cell,
    ) -> Outcome<()> {
        let (module, functor) = self.indicated(module, indicator)?;
        let existing = self
            .program
            .local(module, functor)
            .filter(|&id| self.program[id].properties.kind == Kind::Dynamic);
        let id = existing.map_or_else(|| self.definable(module, functor), Ok)?;
        let properties = &mut self.program.modify(id).properties;
        properties.discontiguous |= declaration == Declaration::Discontiguous;
        properties.multifile |= declaration == Declaration::Multifile;
        if declaration == Declaration::Dynamic {
            self.program.set_kind(id, Kind::Dynamic);
        } else if !self.program[id].is_defined() {
            self.program.set_kind(id, Kind::Static);
        }
        Ok(())
    }

    fn declare_meta(&mut self, module: Atom, head: Cell) -> Outcome<()> {
        let (module, functor, head) = self.head_parts(module, head)?;
        let id = self.definable(module, functor)?;
        let takes_module = |&(_, &mode): &(usize, &Cell)| {
            matches!(
                self.heap.shape(mode),
                Shape::Integer(_) | Shape::Atom(Atom::COLON | Atom::CARET | Atom::DOUBLE_SLASH)
            )
        };
        let positions = self
            .heap
            .arguments(head)
            .iter()
            .enumerate()
            .filter(takes_module)
            .map(|(at, _)| at)
            .collect();
        self.program.set_meta_arguments(id, positions);
        Ok(())
    }

    pub(super) fn define_module(
        &mut self,
        name: Atom,
        exports: Cell,
        is_library: bool,
        operators: &mut Operators,
    ) -> Outcome<()> {
        let (mut functors, op) = (Vec::new(), self.atoms.intern("op"));
        for export in self.list_items(exports)? {
            match self.heap.matching(export, op) {
                Some(operator) => define_operators(self, operators, operator)?,
                None => functors.push(self.indicated(name, export)?.1),
            }
        }
        self.program.modules.insert(
            name,
            Module {
                is_library,
                exports: functors,
            },
        );
        Ok(())
    }

    /// What a module exports under this name, though it may not be defined yet.
    fn exported(&mut self, module: Atom, functor: Cell) -> PredicateId {
        self.program
            .local(module, functor)
            .unwrap_or_else(|| self.program.own(module, functor))
    }

    /// `imports` is `all`, `except(List)`, or a list of indicators, each maybe with `as NewName`.
    pub(super) fn import(&mut self, into: Atom, from: Atom, imports: Cell) -> Outcome<()> {
        let mut exports = self
            .program
            .modules
            .get(&from)
            .map(|module| module.exports.clone())
            .unwrap_or_default();
        let [all, except, renamed, op] =
            ["all", "except", "as", "op"].map(|name| self.atoms.intern(name));
        let excepted = self
            .heap
            .matching(imports, except)
            .map(|[list]| list)
            .or((imports == all.into()).then_some(Cell::NIL));
        let mut wanted = Vec::new();
        for item in self.list_items(excepted.unwrap_or(imports))? {
            if self.heap.matching::<3>(item, op).is_some() {
                continue;
            }
            let new_name = self.heap.matching(item, renamed);
            let (_, functor) =
                self.indicated(from, new_name.map_or(item, |[indicator, _]| indicator))?;
            exports.retain(|&export| export != functor);
            match new_name {
                Some([_, name]) => {
                    wanted.push((Cell::functor(self.atom_of(name)?, functor.arity()), functor))
                }
                None if excepted.is_none() => wanted.push((functor, functor)),
                None => {}
            }
        }
        wanted.extend(
            exports
                .into_iter()
                .filter(|_| excepted.is_some())
                .map(|functor| (functor, functor)),
        );
        for (name, functor) in wanted {
            let id = self.exported(from, functor);
            self.program.import(into, name, id);
        }
        Ok(())
    }
}

pub(super) fn module(m: &mut Machine, [name, exports]: [Cell; 2]) -> Outcome {
    let module = m.atom_of(name)?;
    if module == Atom::SYSTEM {
        return Err(permission_error("redefine", "module", name));
    }
    let file = m.loader.open.last_mut().ok_or_else(|| {
        existence_error("source", Part::Name("file")).because("only a file can declare a module")
    })?;
    file.module = module;
    m.loader
        .files
        .entry(file.identity.clone())
        .and_modify(|loaded| loaded.module = Some(module));
    let mut operators = Rc::clone(&m.operators);
    m.define_module(module, exports, false, Rc::make_mut(&mut operators))?;
    m.operators = operators;
    Ok(true)
}

pub(super) fn import(m: &mut Machine, [into, from, imports]: [Cell; 3]) -> Outcome {
    if from != Cell::NIL {
        m.import(m.atom_of(into)?, m.atom_of(from)?, imports)?;
    }
    Ok(true)
}
