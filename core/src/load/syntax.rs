//! The operators and flags of each module, and a cache of the tables that modules read with.

use std::cell::RefCell;
use std::rc::Rc;

use resolvent_grammar::{Operator, Operators, SyntaxFlags};
use rustc_hash::FxHashMap;

use crate::rules::{FileQuotes, ModuleSyntax, OperatorDeclaration, Unknown};
use crate::subsystems::Machine;
use crate::term::{Atom, AtomMarks};

/// The memory that an operator takes apart from its name, including its copy in a table.
const OPERATOR_BYTES: usize = 192;

#[derive(Clone, Default)]
pub(crate) struct ModuleSyntaxes {
    /// The flags that a module starts with.
    defaults: SyntaxFlags,
    modules: FxHashMap<Atom, Rc<Declared>>,
    /// The double quotes of the file that is being read, or else of the one that queries are run on.
    quotes: FileQuotes,
    /// The tables that have been worked out since the latest change.
    tables: RefCell<FxHashMap<Atom, Rc<Operators>>>,
}

/// What one module has declared for itself.
#[derive(Clone, Default)]
struct Declared {
    syntax: ModuleSyntax,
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
        self.quotes.apply_to(self.own_flags(module))
    }

    fn own_flags(&self, module: Atom) -> SyntaxFlags {
        let own = self.modules.get(&module).and_then(|it| it.syntax.flags);
        own.unwrap_or(self.defaults)
    }

    pub(crate) fn set_flags(&mut self, module: Atom, flags: SyntaxFlags) {
        let mut quotes = self.quotes;
        let flags = quotes.after_setting(self.own_flags(module), flags);
        self.declared(module).syntax.flags = Some(flags);
        self.replace_quotes(quotes);
        if let Some(table) = self.tables.get_mut().get_mut(&module) {
            Rc::make_mut(table).flags = quotes.apply_to(flags);
        }
    }

    pub(super) fn quotes(&self) -> FileQuotes {
        self.quotes
    }

    pub(super) fn replace_quotes(&mut self, quotes: FileQuotes) -> FileQuotes {
        if quotes != self.quotes {
            self.forget_tables();
        }
        std::mem::replace(&mut self.quotes, quotes)
    }

    pub(crate) fn set_unknown(&mut self, module: Atom, unknown: Unknown) {
        self.declared(module).unknown = Some(unknown);
    }

    fn declare(&mut self, module: Atom, name: &str, operator: Operator) {
        self.declared(module).syntax.declare(name, operator);
        // The module's own table is updated in place, so that a long run of declarations stays linear.
        let tables = self.tables.get_mut();
        tables.retain(|&other, _| other == module);
        if let Some(table) = tables.get_mut(&module) {
            Rc::make_mut(table).set(name, operator.priority, operator.specifier);
        }
    }

    /// Forgets what a module has declared, so that its text can be read anew.
    pub(crate) fn reset(&mut self, module: Atom) {
        self.modules.remove(&module);
        self.forget_tables();
    }

    /// Empties the cache of tables, which is needed when the base of a module changes.
    pub(crate) fn forget_tables(&mut self) {
        self.tables.get_mut().clear();
    }

    fn declared(&mut self, module: Atom) -> &mut Declared {
        Rc::make_mut(self.modules.entry(module).or_default())
    }

    pub(crate) fn bytes(&self) -> usize {
        let names = self.modules.values().flat_map(|it| it.syntax.operators());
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
            let nearest_first = self.inherited_declarations(module).map(|it| &it.syntax);
            for (name, operator) in ModuleSyntax::inherited_operators(nearest_first.collect()) {
                table.set(name, operator.priority, operator.specifier);
            }
            Rc::new(table)
        });
        Rc::clone(table)
    }

    pub(crate) fn declare_operators(&mut self, module: Atom, operators: &[OperatorDeclaration]) {
        for (name, operator) in operators {
            self.subsystems.syntaxes.declare(module, name, *operator);
            self.note_growth(name.len() + OPERATOR_BYTES);
        }
    }

    /// What a call from this module to an undefined predicate does.
    pub(crate) fn unknown_in(&self, module: Atom) -> Unknown {
        Unknown::inherited(self.inherited_declarations(module).map(|it| it.unknown))
    }

    /// The declarations of each module in the lookup order of `module`, nearest first.
    fn inherited_declarations(&self, module: Atom) -> impl Iterator<Item = &Declared> {
        let declared = &self.subsystems.syntaxes.modules;
        let modules = self.program.lookup_order(module);
        modules.filter_map(|module| declared.get(&module).map(|it| &**it))
    }
}
