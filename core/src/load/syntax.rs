//! The operators and flags that belong to each module.
//!
//! A module reads with its own operators, then those of its base, then those of `user`. It inherits
//! no syntax flag.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use resolvent_grammar::{Operator, Operators, Specifier, SyntaxFlags};
use rustc_hash::FxHashMap;

use crate::builtins::Unknown;
use crate::subsystems::Machine;
use crate::term::{Atom, AtomMarks};

/// What an operator costs beside its name, with its copy in a table.
const OPERATOR_BYTES: usize = 192;

#[derive(Clone, Default)]
pub(crate) struct ModuleSyntaxes {
    /// The flags that a module starts with.
    defaults: SyntaxFlags,
    modules: FxHashMap<Atom, Rc<Declared>>,
    /// The tables that have been worked out since the latest change.
    tables: RefCell<FxHashMap<Atom, Rc<Operators>>>,
}

/// What one module has said for itself.
#[derive(Clone, Default)]
struct Declared {
    /// By name and fixity. Priority 0 hides an operator that would be inherited.
    operators: BTreeMap<(String, u8), Operator>,
    flags: Option<SyntaxFlags>,
    unknown: Option<Unknown>,
}

impl ModuleSyntaxes {
    pub(crate) fn new(defaults: SyntaxFlags) -> Self {
        ModuleSyntaxes {
            defaults,
            ..Self::default()
        }
    }

    pub(crate) fn flags(&self, module: Atom) -> SyntaxFlags {
        let own = self.modules.get(&module).and_then(|it| it.flags);
        own.unwrap_or(self.defaults)
    }

    pub(crate) fn set_flags(&mut self, module: Atom, flags: SyntaxFlags) {
        self.declared(module).flags = Some(flags);
        self.tables.get_mut().remove(&module);
    }

    pub(crate) fn set_unknown(&mut self, module: Atom, unknown: Unknown) {
        self.declared(module).unknown = Some(unknown);
    }

    pub(crate) fn declare(
        &mut self,
        module: Atom,
        name: &str,
        priority: u16,
        specifier: Specifier,
    ) {
        let operator = Operator {
            priority,
            specifier,
        };
        let key = (name.to_owned(), specifier.fixity() as u8);
        self.declared(module).operators.insert(key, operator);
        // The module's own table is updated in place, so that a long run of declarations stays linear.
        let tables = self.tables.get_mut();
        tables.retain(|&other, _| other == module);
        if let Some(table) = tables.get_mut(&module) {
            Rc::make_mut(table).set(name, priority, specifier);
        }
    }

    /// Forgets what a module has declared, for when its text is read anew.
    pub(crate) fn reset(&mut self, module: Atom) {
        self.modules.remove(&module);
        self.forget_tables();
    }

    /// For when the base of a module changes.
    pub(crate) fn forget_tables(&mut self) {
        self.tables.get_mut().clear();
    }

    fn declared(&mut self, module: Atom) -> &mut Declared {
        Rc::make_mut(self.modules.entry(module).or_default())
    }

    pub(crate) fn bytes(&self) -> usize {
        let names = self.modules.values().flat_map(|it| it.operators.keys());
        names.map(|(name, _)| 2 * name.len() + OPERATOR_BYTES).sum()
    }

    pub(crate) fn mark_atoms(&self, marks: &mut AtomMarks) {
        let tables = self.tables.borrow();
        let modules = self.modules.keys().chain(tables.keys());
        modules.for_each(|&module| marks.atom(module));
    }
}

impl Machine {
    /// The module that is being loaded, or else `user`. `op/3`, `read/1` and the flags work on it.
    pub(crate) fn source_module(&self) -> Atom {
        self.subsystems.loader.module().unwrap_or(Atom::USER)
    }

    /// The module that is being loaded, or else that of the query. Answers and messages are written for it.
    pub(crate) fn display_module(&self) -> Atom {
        self.subsystems
            .loader
            .module()
            .unwrap_or(self.subsystems.query_module)
    }

    /// The operators and flags that a module reads and writes with.
    pub(crate) fn syntax_of(&self, module: Atom) -> Rc<Operators> {
        let mut tables = self.subsystems.syntaxes.tables.borrow_mut();
        let table = tables.entry(module).or_insert_with(|| {
            let mut table = Operators::default();
            table.flags = self.subsystems.syntaxes.flags(module);
            let nearest_first: Vec<&Declared> = self.inherited_declarations(module).collect();
            for declared in nearest_first.into_iter().rev() {
                for ((name, _), operator) in &declared.operators {
                    table.set(name, operator.priority, operator.specifier);
                }
            }
            Rc::new(table)
        });
        Rc::clone(table)
    }

    pub(crate) fn declare_operators(&mut self, module: Atom, operators: &[(String, Operator)]) {
        for (name, operator) in operators {
            self.subsystems
                .syntaxes
                .declare(module, name, operator.priority, operator.specifier);
            self.note_growth(name.len() + OPERATOR_BYTES);
        }
    }

    /// What a call from this module to an undefined predicate does.
    pub(crate) fn unknown_in(&self, module: Atom) -> Unknown {
        let mut declarations = self.inherited_declarations(module);
        let nearest = declarations.find_map(|declared| declared.unknown);
        nearest.unwrap_or(Unknown::Error)
    }

    /// The module's own declarations come first.
    fn inherited_declarations(&self, module: Atom) -> impl Iterator<Item = &Declared> {
        let user = (!self.program.is_library(module)).then_some(Atom::USER);
        let modules = self
            .program
            .lineage(module)
            .chain(user)
            .chain([Atom::SYSTEM]);
        modules.filter_map(|module| {
            self.subsystems
                .syntaxes
                .modules
                .get(&module)
                .map(|it| &**it)
        })
    }
}
