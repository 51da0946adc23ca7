//! The operators and flags that are in force in each module and test unit.

use std::sync::Arc;

use resolvent_core::rules::{ModuleSyntax, OperatorDeclaration};
use resolvent_grammar::SyntaxFlags;
use rustc_hash::FxHashMap;

use crate::model::program::{Program, Syntax};

/// Where text is read. The engine makes a module of each test unit. Here a unit has a syntax of
/// its own, but its predicates count as those of the module around it.
#[derive(Clone, PartialEq)]
pub(super) struct Scope {
    pub module: String,
    /// The names of the open test units, the innermost last.
    pub units: Vec<String>,
}

impl Scope {
    /// The scope of a module, outside any test unit.
    pub fn of(module: &str) -> Self {
        Self {
            module: module.to_owned(),
            units: Vec::new(),
        }
    }

    /// The scope that a module prefix names, or this scope if there is no prefix.
    pub fn or_prefix(&self, prefix: Option<&str>) -> Self {
        prefix.map_or_else(|| self.clone(), Self::of)
    }

    fn name(&self) -> &String {
        self.units.last().unwrap_or(&self.module)
    }
}

#[derive(Default)]
pub(super) struct SyntaxScopes {
    /// What each module or unit has declared for itself.
    declared: FxHashMap<String, ModuleSyntax>,
    /// The tables that have been worked out since the latest change.
    tables: FxHashMap<String, Arc<Syntax>>,
    /// The default table, which the modules that change nothing share.
    default: Arc<Syntax>,
    unit_count: usize,
}

impl SyntaxScopes {
    /// The operators and flags that text in this scope is read with.
    pub fn table(&mut self, scope: &Scope, program: &Program) -> Arc<Syntax> {
        if let Some(table) = self.tables.get(scope.name()) {
            return Arc::clone(table);
        }
        let units = scope.units.iter().rev().map(String::as_str);
        let names = units.chain(program.lookup_order(&scope.module));
        let nearest_first = names.filter_map(|name| self.declared.get(name)).collect();
        let mut table = Arc::clone(&self.default);
        for (name, operator) in ModuleSyntax::inherited_operators(nearest_first) {
            table.declare(name, operator);
        }
        table.set_flags(self.flags(scope));
        self.tables.insert(scope.name().clone(), Arc::clone(&table));
        table
    }

    pub fn declare(&mut self, scope: &Scope, operators: &[OperatorDeclaration]) {
        for (name, operator) in operators {
            self.declared_mut(scope).declare(name, *operator);
            // The scope's own table is updated in place, and any other may have inherited from it.
            self.tables.retain(|other, _| other == scope.name());
            if let Some(table) = self.tables.get_mut(scope.name()) {
                table.declare(name, *operator);
            }
        }
    }

    /// Sets a syntax flag. Any other flag, and any value that the flag cannot have, is ignored.
    pub fn set_flag(&mut self, scope: &Scope, flag: &str, value: &str) {
        if let Some(flags) = self.flags(scope).with(flag, value) {
            self.declared_mut(scope).flags = Some(flags);
            self.tables.remove(scope.name());
        }
    }

    /// Opens a test unit within the scope.
    pub fn enter_unit(&mut self, scope: &mut Scope) {
        self.unit_count += 1;
        // A module that a program declares is unlikely to have a control character in its name.
        scope.units.push(format!("\0unit {}", self.unit_count));
    }

    /// Forgets what a module has declared, so that its text can be read anew.
    pub fn reset(&mut self, module: &str) {
        self.declared.remove(module);
        self.forget_tables();
    }

    /// Empties the cache of tables, which is needed when the base of a module changes.
    pub fn forget_tables(&mut self) {
        self.tables.clear();
    }

    fn flags(&self, scope: &Scope) -> SyntaxFlags {
        let own = self.declared.get(scope.name()).and_then(|it| it.flags);
        own.unwrap_or_default()
    }

    fn declared_mut(&mut self, scope: &Scope) -> &mut ModuleSyntax {
        self.declared.entry(scope.name().clone()).or_default()
    }
}
