//! Declarations about predicates.

use crate::exception::{Outcome, domain_error, type_error};
use crate::program::{ClauseSet, End, Kind, Properties, Rule, strip_module};
use crate::subsystems::Machine;
use crate::term::{Atom, Cell, Shape};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Declaration {
    Dynamic,
    Discontiguous,
    Multifile,
    Meta,
    Det,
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
            return Err(type_error("acyclic_term", specs));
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
                Shape::Compound(name, &[inner, options])
                    if declaration == Declaration::Dynamic && self.atoms.text(name) == "as" =>
                {
                    for further in self.dynamic_options(options)? {
                        self.declare(further, module, inner)?;
                    }
                    pending.push((module, inner))
                }
                _ if declaration == Declaration::Meta => self.declare_meta(module, spec)?,
                _ => self.declare_one(declaration, module, spec)?,
            }
        }
        Ok(true)
    }

    /// The declarations that the options in `dynamic p/1 as (multifile, ...)` stand for.
    fn dynamic_options(&self, options: Cell) -> Outcome<Vec<Declaration>> {
        let (mut pending, mut declarations) = (vec![options], Vec::new());
        while let Some(option) = pending.pop() {
            if let Some(parts) = self.heap.matching::<2>(option, Atom::COMMA) {
                pending.extend(parts);
                continue;
            }
            match self.name_of(option).unwrap_or_default() {
                "multifile" => declarations.push(Declaration::Multifile),
                "discontiguous" => declarations.push(Declaration::Discontiguous),
                // There is one thread, no saved state, and no table that could depend on the clauses.
                "local" | "private" | "shared" | "volatile" | "incremental" | "opaque" => {}
                _ => return Err(domain_error("dynamic_option", self.heap.deref(option))),
            }
        }
        Ok(declarations)
    }

    fn declare_one(
        &mut self,
        declaration: Declaration,
        module: Atom,
        indicator: Cell,
    ) -> Outcome<()> {
        let (module, functor) = self.indicated(module, indicator)?;
        self.load_hook_library(module);
        let existing = self
            .program
            .local(module, functor)
            .filter(|&id| self.program[id].properties.kind == Kind::Dynamic);
        let id = existing.map_or_else(|| self.definable(module, functor), Ok)?;
        if declaration == Declaration::Det {
            self.program.modify(id).properties.is_det = true;
            return Ok(());
        }
        let id = self.program.with_clauses(id);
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
        for &mode in self.heap.arguments(head) {
            let is_known = match self.heap.shape(mode) {
                Shape::Integer(extra) => extra >= 0,
                Shape::Atom(name) => ": ^ // ? + - * @ ++ --"
                    .split(' ')
                    .any(|it| it == self.atoms.text(name)),
                _ => false,
            };
            if !is_known {
                return Err(domain_error(
                    "meta_argument_specifier",
                    self.heap.deref(mode),
                ));
            }
        }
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
}

/// Moves the clauses of the predicate that `Wrapper` is for to `Worker`, where its further clauses
/// will go too, and makes `Wrapper` its only clause.
pub(super) fn wrap(m: &mut Machine, [worker, wrapper]: [Cell; 2]) -> Outcome {
    let (module, functor, _) = m.head_parts(Atom::USER, worker)?;
    let parts = m.clause_parts(module, wrapper)?;
    let (id, worker) = (
        m.definable(module, parts.functor)?,
        m.program.own(module, functor),
    );
    if m.program[id].properties.worker.is_none() {
        let (clauses, properties) = (
            m.program[id].clauses.to_vec(),
            m.program[id].properties.clone(),
        );
        m.program.clear(worker);
        m.program.modify(worker).properties = Properties {
            kind: if properties.kind == Kind::Dynamic {
                Kind::Dynamic
            } else {
                Kind::Static
            },
            is_det: false,
            is_worker: true,
            ..properties
        };
        m.program.modify(worker).clauses = clauses.into();
        m.program.modify(id).clauses = ClauseSet::default();
    }
    m.program.clear(id);
    m.program.set_kind(id, Kind::Static);
    let properties = &mut m.program[id].properties;
    (properties.worker, properties.source) = (
        Some(worker),
        m.subsystems.loader.open.last().map(|file| file.owner),
    );
    let clause = m.make_clause(parts, Rule::default(), None, None);
    m.program.add(id, clause, End::Back);
    Ok(true)
}
