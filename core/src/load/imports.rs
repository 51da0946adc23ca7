//! Importing a module's predicates and operators into another module.

use resolvent_grammar::Code;

use super::HeapTerm;
use crate::bytecode::MAX_PREDICATE_ARITY;
use crate::exception::{Exception, Outcome, Part, permission_error, type_error};
use crate::program::PredicateId;
use crate::rules::{
    Binding, ImportList, ImportOutcome, Provider, conflict_message, import_outcome,
};
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};

/// Imports what the list `Imports` selects. `From` is `[]` for a file that declares no module. An
/// unusable item is an error, which is raised when the other items have been imported.
pub(super) fn import(m: &mut Machine, [into, from, imports, reexports]: [Cell; 4]) -> Outcome {
    if from == Cell::NIL {
        return Ok(true);
    }
    let (into, from) = (m.atom_of(into)?, m.atom_of(from)?);
    let functor = |name: HeapTerm<'_>, arity| {
        let name = name.cell().as_atom()?;
        (arity <= MAX_PREDICATE_ARITY).then(|| Cell::functor(name, arity))
    };
    let (list, unusable) = ImportList::parse(m.finite_term(imports)?, &functor).map_err(|it| {
        let error = m.list_items(it.cell()).err();
        error.unwrap_or_else(|| type_error("list", it.cell()))
    })?;
    let unusable = unusable.map(|item| m.indicator_error(item.cell()));
    m.import_from(into, from, &list, reexports == Cell::TRUE)?;
    unusable.map_or(Ok(true), Err)
}

impl Machine {
    pub(super) fn import_from(
        &mut self,
        into: Atom,
        from: Atom,
        list: &ImportList<Cell>,
        reexports: bool,
    ) -> Outcome<()> {
        let exporter = self.program.modules.entry(from).or_default();
        let operators = list.operators(&exporter.operators);
        let mut predicates = list.predicates(&exporter.exports);
        // The other predicates of a private module trust their callers.
        if self.atoms.is_private(from) {
            predicates.retain(|(_, original)| exporter.exports.contains(original));
        }
        // A library is complete, so a name that it lacks must not displace another import.
        if self.program.is_library(from) {
            predicates.retain(|&(_, original)| self.program.local(from, original).is_some());
        }
        self.declare_operators(into, &operators);
        if reexports {
            let importer = self.program.modules.entry(into).or_default();
            (importer.exports).extend(predicates.iter().map(|&(name, _)| name));
            importer.operators.extend(operators);
        }
        let mut result = Ok(());
        for (name, original) in predicates {
            result = result.and(self.import_predicate(into, name, from, original));
        }
        result
    }

    /// Makes `name` in the module `into` mean the predicate `original` of the module `from`.
    fn import_predicate(
        &mut self,
        into: Atom,
        name: Cell,
        from: Atom,
        original: Cell,
    ) -> Outcome<()> {
        let offered = self.program.exported(from, original);
        let present = self.program.local(into, name);
        let binding = match present {
            _ if self.is_protected(name) => Binding::Protected,
            None => Binding::Free,
            Some(id) if id == offered => Binding::Same,
            Some(id) if self.program[id].module == into => Binding::Own,
            Some(id) => Binding::Imported(self.provider_of(id)),
        };
        match import_outcome(binding, self.provider_of(offered)) {
            ImportOutcome::Import => self.program.import(into, name, offered),
            // The exporting module has had the error for its own definition.
            ImportOutcome::Forbidden if name == original => {}
            ImportOutcome::Forbidden => {
                let culprit = Part::Indicator(name);
                return Err(permission_error("modify", "static_procedure", culprit));
            }
            ImportOutcome::Conflict => {
                let home = present.map_or(into, |id| self.program[id].module);
                let text = conflict_message(
                    &self.indicator_text(name),
                    self.atoms.text(home),
                    self.atoms.text(from),
                );
                self.report(Code::ImportConflict, text, self.subsystems.loader.current);
            }
            ImportOutcome::Ignore => {}
        }
        Ok(())
    }

    fn provider_of(&self, id: PredicateId) -> Provider {
        if self.program.is_library(self.program[id].module) {
            Provider::Library
        } else {
            Provider::Program
        }
    }

    /// The error for an item of an import list that names no predicate.
    fn indicator_error(&self, item: Cell) -> Exception {
        let error = self.indicated(Atom::USER, item).err();
        error.unwrap_or_else(|| type_error("predicate_indicator", item))
    }
}
