//! Imports the predicates and operators of a module or an embedded library.

use resolvent_core::library_exports;
use resolvent_core::rules::{
    Binding, ImportOutcome, OperatorDeclaration, Provider, import_outcome, is_protected,
};
use rustc_hash::FxHashSet;

use super::loader::Loader;
use super::requests::Selection;
use super::syntax_scopes::Scope;
use crate::model::program::{Imported, Module};
use crate::model::terms::Key;

impl Loader<'_> {
    pub fn import_library(&mut self, name: &str, into: &Scope, selection: &Selection) {
        self.program.libraries.insert(name.to_owned());
        let Some(exports) = library_exports(name) else {
            return;
        };
        let descriptions = exports.predicates.iter();
        let keys: Vec<_> = descriptions.map(|it| Key::new(it.name, it.arity)).collect();
        let (mut names, mut meanings) = (Vec::new(), Vec::new());
        for (name, original) in selection.list.predicates(&keys) {
            if let Some(index) = keys.iter().position(|key| *key == original) {
                names.push((name, original));
                meanings.push(Imported::Library(exports.predicates[index]));
            }
        }
        let operators = selection.list.operators(&exports.operators);
        self.import_operators_and_reexport(into, selection, &names, operators);
        for ((name, _), offered) in names.into_iter().zip(meanings) {
            self.import_predicate(&into.module, name, offered);
        }
    }

    pub fn import_module(&mut self, from: &str, into: &Scope, selection: &Selection) {
        let exporter = self.program.module_mut(from);
        let names = selection.list.predicates(&exporter.exports);
        let operators = selection.list.operators(&exporter.exported_operators);
        self.import_operators_and_reexport(into, selection, &names, operators);
        for (name, original) in names {
            let offered = self.exported(from, original);
            self.import_predicate(&into.module, name, offered);
        }
    }

    /// If the module of a file that has ended has imported an export instead of defining it, passes
    /// that import on to the modules that took the name before it had a meaning.
    pub fn forward_exports(&mut self, file: usize) {
        let file = &self.program.files[file];
        if !file.declares_module || self.awaited_exports.is_empty() {
            return;
        }
        let (home, module) = (file.module.clone(), &self.program.modules[&file.module]);
        let mut forwarded = Vec::new();
        for key in &module.exports {
            if !module.predicates.contains_key(key)
                && let Some(meaning) = module.imports.get(key)
                && self.awaited_exports.contains(&(home.clone(), key.clone()))
            {
                forwarded.push((
                    Imported::Program(home.clone(), key.clone()),
                    meaning.clone(),
                ));
            }
        }
        for (placeholder, meaning) in forwarded {
            let imports =
                (self.program.modules.values_mut()).flat_map(|it| it.imports.values_mut());
            (imports.filter(|it| **it == placeholder)).for_each(|it| it.clone_from(&meaning));
        }
    }

    fn import_operators_and_reexport(
        &mut self,
        into: &Scope,
        selection: &Selection,
        names: &[(Key, Key)],
        operators: Vec<OperatorDeclaration>,
    ) {
        self.scopes.declare(into, &operators);
        if selection.reexports {
            let importer = self.program.module_mut(&into.module);
            // Modules that reexport each other would otherwise double their lists at each turn.
            let known: FxHashSet<&Key> = importer.exports.iter().collect();
            let names = names.iter().map(|(name, _)| name);
            let new: Vec<_> = names.filter(|it| !known.contains(it)).cloned().collect();
            importer.exports.extend(new);
            importer
                .exported_operators
                .retain(|it| !operators.contains(it));
            importer.exported_operators.extend(operators);
        }
    }

    /// The predicate that others get when they import this name from the module. It may be still
    /// undefined, if modules import each other.
    fn exported(&mut self, from: &str, key: Key) -> Imported {
        let module = &self.program.modules[from];
        if !module.predicates.contains_key(&key) {
            if let Some(imported) = module.imports.get(&key) {
                return imported.clone();
            }
            self.awaited_exports.insert((from.to_owned(), key.clone()));
        }
        Imported::Program(from.to_owned(), key)
    }

    fn import_predicate(&mut self, into: &str, name: Key, offered: Imported) {
        let is_defined = self.program.local(into, &name).is_some();
        let Module {
            predicates,
            imports,
            ..
        } = self.program.module_mut(into);
        let binding = match imports.get(&name).filter(|_| is_defined) {
            _ if is_protected(&name.name, name.arity) => Binding::Protected,
            _ if predicates.contains_key(&name) => Binding::Own,
            None => Binding::Free,
            Some(present) if *present == offered => Binding::Same,
            // The module may have imported its own predicate under another name.
            Some(Imported::Program(home, _)) if home == into => Binding::Own,
            Some(present) => Binding::Imported(provider_of(present)),
        };
        if import_outcome(binding, provider_of(&offered)) == ImportOutcome::Import {
            imports.insert(name, offered);
        }
    }
}

fn provider_of(imported: &Imported) -> Provider {
    match imported {
        Imported::Program(..) => Provider::Program,
        Imported::Library(_) => Provider::Library,
    }
}
