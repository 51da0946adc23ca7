//! Declarations about predicates.

use super::HeapTerm;
use crate::exception::{Outcome, domain_error};
use crate::program::{ClauseSet, End, Kind, Properties, Rule};
use crate::rules::{ArgumentKind, Declaration, DeclaredItem, Term, declared_items, dynamic_option};
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};

impl Machine {
    /// Makes a declaration about one predicate, or about several in a list or joined by commas.
    pub(super) fn declare(
        &mut self,
        declaration: Declaration,
        module: Atom,
        specs: Cell,
    ) -> Outcome {
        let mut declared = Vec::new();
        for item in declared_items(declaration, self.finite_term(specs)?) {
            let (module, spec) = (HeapTerm::module_or(item.module, module), item.spec.cell());
            for option in item.options {
                let further = dynamic_option(option)
                    .map_err(|option| domain_error("dynamic_option", option.cell()))?;
                declared.extend(further.map(|further| (further, module, spec)));
            }
            declared.push((declaration, module, spec));
        }
        for (declaration, module, spec) in declared {
            match declaration {
                Declaration::MetaPredicate => self.declare_meta_predicate(module, spec)?,
                _ => self.declare_property(declaration, module, spec)?,
            }
        }
        Ok(true)
    }

    fn declare_property(
        &mut self,
        declaration: Declaration,
        module: Atom,
        indicator: Cell,
    ) -> Outcome<()> {
        let (module, functor) = self.indicated(module, indicator)?;
        let id = self.own_predicate(module, functor)?;
        if declaration == Declaration::Det {
            self.program.modify(id).properties.is_det = true;
            return Ok(());
        }
        if declaration == Declaration::Transparent {
            self.program.make_transparent(id);
            return Ok(());
        }
        self.warn_of_hidden_import(id);
        let id = self.program.with_clauses(id);
        let properties = &mut self.program.modify(id).properties;
        properties.discontiguous |= declaration == Declaration::Discontiguous;
        properties.multifile |= declaration == Declaration::Multifile;
        properties.is_incremental |= declaration == Declaration::Incremental;
        if declaration == Declaration::Dynamic {
            self.program.set_kind(id, Kind::Dynamic);
        } else if !self.program[id].is_defined() {
            self.program.set_kind(id, self.first_kind(functor));
        }
        if self.program.changes_are_permanent() && !self.program.is_library(module) {
            self.program.share_with_library(id, None);
        }
        Ok(())
    }

    fn declare_meta_predicate(&mut self, module: Atom, head: Cell) -> Outcome<()> {
        let (module, functor, head) = self.head_parts(module, head)?;
        let id = self.definable(module, functor)?;
        let (head, mut positions) = (self.finite_term(head)?, Vec::new());
        for position in 0..functor.arity() {
            let mode = head.argument(position);
            match ArgumentKind::parse(mode) {
                Some(ArgumentKind::Data) => {}
                Some(_) => positions.push(position),
                None => return Err(domain_error("meta_argument_specifier", mode.cell())),
            }
        }
        let kinds = (0..functor.arity()).filter_map(|at| ArgumentKind::parse(head.argument(at)));
        let kinds = kinds.collect();
        let modes = (0..functor.arity()).filter_map(|at| head.argument(at).text());
        let modes = modes.collect::<Vec<_>>().join(" ");
        self.program.modify(id).properties.argument_kinds = kinds;
        self.program.set_meta_arguments(id, positions.into());
        self.program[id].properties.meta_modes = (functor.arity() > 0).then(|| modes.into());
        Ok(())
    }
}

/// Takes the argument of `table/1` apart. `Items` are terms `item(Module, Spec, Options)`.
pub(super) fn table_items(m: &mut Machine, [specs, items]: [Cell; 2]) -> Outcome {
    let cells_of = |item: DeclaredItem<HeapTerm<'_>>| {
        let options: Vec<Cell> = item.options.iter().map(|it| it.cell()).collect();
        (
            HeapTerm::module_or(item.module, Atom::USER),
            item.spec.cell(),
            options,
        )
    };
    let found = declared_items(Declaration::Table, m.finite_term(specs)?);
    let mut terms = Vec::new();
    for (module, spec, options) in found.into_iter().map(cells_of).collect::<Vec<_>>() {
        let options = m.heap.list(options);
        terms.push(m.term("item", &[module.into(), spec, options]));
    }
    Ok(m.unify_list(items, terms))
}

/// Makes the clause `Wrapper` the only clause of its predicate. The clauses that the predicate has,
/// and those that it gets later, go to the predicate `Worker`.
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
            wrappers: None,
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

/// Undoes [`wrap`]: the predicate gets its clauses back from its worker.
pub(super) fn untable(m: &mut Machine, [head]: [Cell; 1]) -> Outcome {
    let (module, functor, _) = m.head_parts(Atom::USER, head)?;
    let id = m.definable(module, functor)?;
    let Some(worker) = m.program[id].properties.worker else {
        return Ok(true);
    };
    m.program.clear(id);
    let held = m.program.modify(worker);
    let (clauses, properties) = (std::mem::take(&mut held.clauses), held.properties.clone());
    let predicate = m.program.modify(id);
    predicate.clauses = clauses;
    predicate.properties = Properties {
        is_det: predicate.properties.is_det,
        is_worker: false,
        ..properties
    };
    Ok(true)
}
