//! Declaring modules, and importing from them.

use resolvent_grammar::{Code, Operator, Specifier};

use crate::builtins::{builtins, operator_declarations};
use crate::catalogue::OperatorImports;
use crate::exception::{Outcome, Part, domain_error, existence_error, permission_error};
use crate::program::{Module, strip_module};
use crate::source::Site;
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};

builtins! {
    "module(+Name, +Exports)"
        "Makes the rest of the file a module, of which others see only Exports."
        => module;
    "export(:Indicator)" "Adds a predicate to what its module exports." => export;
    "set_module(:Property)"
        "With base(Module), lets a module see the predicates of Module."
        => set_base;
    "context_module(:Module)" "The clause that asks is in Module." => |m, [qualified]| {
        let (module, wanted) = strip_module(&m.heap, Atom::USER, qualified);
        Ok(m.unify(wanted, module.into()))
    };
    "current_module(?Module)" "There is a module of this name." => current;
    "module_property(?Module, ?Property)"
        "Module has a class(Class), file(File), exports(Indicators) or exported_operators(Operators)."
        => property;
    "$defines(+Module, +Indicator)" => |m, [module, indicator]| {
        let (module, functor) = m.indicated(m.atom_of(module)?, indicator)?;
        Ok(m.program.local(module, functor).is_some())
    };
    "$lineage(+Module, -Modules)" => |m, [module, modules]| {
        let lineage: Vec<Cell> = m.program.lineage(m.atom_of(module)?).map(Cell::from).collect();
        Ok(m.unify_list(modules, lineage))
    };
    "$import(+Into, +From, +Imports)" => import;
    "$reexport(+Into, +From, +Imports)" => reexport;
    "$reset_syntax(+Module)" => |m, [module]| {
        m.subsystems.syntaxes.reset(m.atom_of(module)?);
        Ok(true)
    };
    "$set_source_module(-Old, +New)" => set_source_module;
}

impl Machine {
    pub(super) fn define_module(
        &mut self,
        name: Atom,
        exports: Cell,
        is_library: bool,
    ) -> Outcome<()> {
        let (mut module, op) = (
            Module {
                is_library,
                ..Module::default()
            },
            self.atoms.intern("op"),
        );
        for export in self.list_items(exports)? {
            let Some(operator) = self.heap.matching(export, op) else {
                module.exports.push(self.indicated(name, export)?.1);
                continue;
            };
            let declared = operator_declarations(self, name, operator)?;
            module
                .operators
                .extend(declared.into_iter().map(|(_, operator)| operator));
        }
        self.program.modules.insert(name, module);
        Ok(())
    }

    pub(super) fn report_undefined_exports(&mut self, module: Atom, site: Option<Site>) {
        let exports = self
            .program
            .modules
            .get(&module)
            .map(|module| module.exports.clone());
        for functor in exports.into_iter().flatten() {
            let meant = self.resolve(module, functor);
            if !self.program[meant].is_defined() {
                let text = format!(
                    "{} is exported but not defined",
                    self.indicator_text(functor)
                );
                self.report(Code::Undefined, text, site);
            }
        }
    }

    /// The operators that `from` exports and that `imports` takes. See [`Machine::selected_exports`].
    fn selected_operators(
        &mut self,
        from: Atom,
        imports: Cell,
    ) -> Outcome<Vec<(String, Operator)>> {
        let [all, except, op] = ["all", "except", "op"].map(|name| self.atoms.intern(name));
        let (only, list) = match self.heap.matching(imports, except) {
            Some([list]) => (false, list),
            None if imports == all.into() => (false, Cell::NIL),
            None => (true, imports),
        };
        let pattern = |item| {
            let [priority, specifier, name] = self.heap.matching(item, op)?;
            Some((
                self.natural(priority)
                    .ok()
                    .and_then(|it| it.try_into().ok()),
                self.name_of(specifier).ok().and_then(Specifier::from_name),
                self.name_of(name).ok().map(str::to_owned),
            ))
        };
        let patterns = self
            .list_items(list)?
            .into_iter()
            .filter_map(pattern)
            .collect();
        let imports = OperatorImports { only, patterns };
        let module = self.program.modules.get(&from);
        let exported = module.into_iter().flat_map(|module| &module.operators);
        let taken = exported.filter(|(name, it)| imports.takes(name, it.priority, it.specifier));
        Ok(taken.cloned().collect())
    }

    /// Pairs of a new name and an exported one. `imports` is `all`, `except(List)`, or a list of
    /// indicators, each maybe with `as NewName`.
    fn selected_exports(&mut self, from: Atom, imports: Cell) -> Outcome<Vec<(Cell, Cell)>> {
        let mut exports = self
            .program
            .modules
            .get(&from)
            .map(|module| module.exports.clone())
            .unwrap_or_default();
        let offered = self.atoms.is_private(from).then(|| exports.clone());
        let [all, except, renamed, op] =
            ["all", "except", "as", "op"].map(|name| self.atoms.intern(name));
        let excepted = self
            .heap
            .matching(imports, except)
            .map(|[list]| list)
            .or((imports == all.into()).then_some(Cell::NIL));
        let mut selected = Vec::new();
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
                    selected.push((Cell::functor(self.atom_of(name)?, functor.arity()), functor))
                }
                None if excepted.is_none() => selected.push((functor, functor)),
                None => {}
            }
        }
        selected.extend(
            exports
                .into_iter()
                .filter(|_| excepted.is_some())
                .map(|functor| (functor, functor)),
        );
        if let Some(offered) = offered {
            selected.retain(|(_, functor)| offered.contains(functor));
        }
        Ok(selected)
    }

    pub(super) fn import_predicates(
        &mut self,
        into: Atom,
        from: Atom,
        imports: Cell,
    ) -> Outcome<()> {
        for (name, functor) in self.selected_exports(from, imports)? {
            // A module that is still being loaded may not have defined it yet.
            let id = self
                .program
                .local(from, functor)
                .unwrap_or_else(|| self.program.own(from, functor));
            let rival = self
                .program
                .local(into, name)
                .map(|other| self.program[other].module);
            let rival = rival.filter(|&home| {
                home != into && home != self.program[id].module && !self.program.is_library(home)
            });
            match rival {
                Some(home) if !self.program.is_library(from) => {
                    let text = format!(
                        "{} is already imported from {}, so that of {} is left out",
                        self.indicator_text(name),
                        self.atoms.text(home),
                        self.atoms.text(from)
                    );
                    self.report(Code::ImportConflict, text, self.subsystems.loader.current);
                }
                // A library gives way to the program's own modules.
                Some(_) => {}
                None => self.program.import(into, name, id),
            }
        }
        Ok(())
    }
}

fn set_source_module(m: &mut Machine, [old, new]: [Cell; 2]) -> Outcome {
    let new = if new.is_variable() {
        None
    } else {
        Some(m.atom_of(new)?)
    };
    let outside = || {
        existence_error("source", Part::Name("file"))
            .because("this works only while a file is loaded")
    };
    let file = m.subsystems.loader.open.last_mut().ok_or_else(outside)?;
    let previous = file.module;
    file.module = new.unwrap_or(previous);
    m.program.modules.entry(file.module).or_default();
    Ok(m.unify(old, previous.into()))
}

fn module(m: &mut Machine, [name, exports]: [Cell; 2]) -> Outcome {
    let module = m.atom_of(name)?;
    if module == Atom::SYSTEM {
        return Err(permission_error("redefine", "module", name));
    }
    let old = m.heap.variable();
    set_source_module(m, [old, name])?;
    if let Some(loaded) = m
        .subsystems
        .loader
        .open
        .last()
        .and_then(|file| m.subsystems.loader.files.get_mut(&file.identity))
    {
        loaded.module = Some(module);
    }
    if let Some(file) = m.subsystems.loader.open.last_mut() {
        file.declaration = m.subsystems.loader.current;
    }
    if module != Atom::USER {
        m.subsystems.syntaxes.reset(module);
    }
    m.define_module(module, exports, false)?;
    m.declare_operators(module, &m.program.modules[&module].operators.clone());
    Ok(true)
}

fn export(m: &mut Machine, [indicator]: [Cell; 1]) -> Outcome {
    let (module, functor) = m.indicated(Atom::USER, indicator)?;
    let exports = &mut m.program.modules.entry(module).or_default().exports;
    if !exports.contains(&functor) {
        exports.push(functor);
    }
    Ok(true)
}

fn import(m: &mut Machine, [into, from, imports]: [Cell; 3]) -> Outcome {
    if from != Cell::NIL {
        let (into, from) = (m.atom_of(into)?, m.atom_of(from)?);
        let operators = m.selected_operators(from, imports)?;
        m.declare_operators(into, &operators);
        m.import_predicates(into, from, imports)?;
    }
    Ok(true)
}

fn reexport(m: &mut Machine, [into, from, imports]: [Cell; 3]) -> Outcome {
    let (into, from) = (m.atom_of(into)?, m.atom_of(from)?);
    let selected = m.selected_exports(from, imports)?;
    let operators = m.selected_operators(from, imports)?;
    let module = m.program.modules.entry(into).or_default();
    module
        .exports
        .extend(selected.into_iter().map(|(name, _)| name));
    module.operators.extend(operators);
    Ok(true)
}

fn set_base(m: &mut Machine, [property]: [Cell; 1]) -> Outcome {
    let ((module, property), name) = (
        strip_module(&m.heap, Atom::USER, property),
        m.atoms.intern("base"),
    );
    let [base] = m
        .heap
        .matching(property, name)
        .ok_or_else(|| domain_error("module_property", property))?;
    let base = m.atom_of(base)?;
    if m.program.lineage(base).any(|ancestor| ancestor == module) {
        return Err(permission_error("add_import", "module", Cell::from(base))
            .because("it would make a cycle"));
    }
    m.program.modules.entry(base).or_default();
    m.program.modules.entry(module).or_default().base = Some(base);
    m.program.discard_all_code();
    m.subsystems.syntaxes.forget_tables();
    Ok(true)
}

/// The modules that a program can see, and that `module` may stand for.
fn candidates(m: &Machine, module: Cell) -> Vec<Atom> {
    let wanted =
        |&name: &Atom| !m.atoms.is_private(name) && (module.is_variable() || module == name.into());
    m.program.modules.keys().copied().filter(wanted).collect()
}

fn current(m: &mut Machine, [module]: [Cell; 1]) -> Outcome {
    let names = candidates(m, module).into_iter().map(Cell::from).collect();
    Ok(m.unify_each(module, names))
}

fn property(m: &mut Machine, [module, property]: [Cell; 2]) -> Outcome {
    let mut solutions = Vec::new();
    for name in candidates(m, module) {
        for own in properties_of(m, name) {
            if property.is_variable() || m.heap.functor(own) == m.heap.functor(property) {
                solutions.push((name.into(), own));
            }
        }
    }
    Ok(m.unify_each_pair([module, property], solutions))
}

fn properties_of(m: &mut Machine, name: Atom) -> Vec<Cell> {
    let module = m.program.modules[&name].clone();
    let class = match name {
        Atom::SYSTEM => "system",
        _ if module.is_library => "library",
        _ => "user",
    };
    let mut values = vec![("class", m.atom(class))];
    let file = m
        .subsystems
        .loader
        .files
        .iter()
        .find(|it| it.1.module == Some(name));
    let file = file.map(|(path, _)| path.to_string_lossy().into_owned());
    values.extend(file.map(|path| ("file", m.atom(&path))));
    let exports: Vec<_> = module
        .exports
        .iter()
        .map(|&it| m.heap.indicator(it))
        .collect();
    values.push(("exports", m.heap.list(exports)));
    let mut operators = Vec::new();
    for (text, operator) in &module.operators {
        let priority = Cell::count(operator.priority.into());
        let arguments = [priority, m.atom(operator.specifier.name()), m.atom(text)];
        operators.push(m.term("op", &arguments));
    }
    values.push(("exported_operators", m.heap.list(operators)));
    values
        .into_iter()
        .map(|(key, value)| m.term(key, &[value]))
        .collect()
}
