//! Loading the embedded Prolog source.

use std::sync::LazyLock;

use resolvent_grammar::{Operators, Reader};

use super::declarations::Declaration;
use crate::builtins::TextKind;
use crate::catalogue::{self, Library, SYSTEM};
use crate::exception::{Outcome, domain_error, syntax_error};
use crate::machine::Machine;
use crate::program::{End, Kind, Rule};
use crate::term::{Atom, Cell, Shape};

impl Machine {
    pub(crate) fn load_system(&mut self) {
        for text in SYSTEM {
            self.load_embedded(text);
        }
    }

    /// The library's module. Runs no Prolog code, and leaves the heap as it was.
    pub(crate) fn load_library(&mut self, library: &'static Library) -> Atom {
        if let Some(&module) = self.loader.libraries.get(library.name) {
            return module;
        }
        let resume_journal = self.program.suspend_journal();
        let module = self.load_embedded(library.text);
        resume_journal(&mut self.program);
        self.loader.libraries.insert(library.name, module);
        module
    }

    /// The module of a library that the engine itself calls.
    pub(crate) fn library_module(&mut self, name: &str) -> Atom {
        self.load_library(catalogue::library(name).expect("the library is embedded"))
    }

    /// The module of a library, if anything has needed it so far.
    pub(crate) fn loaded_library(&self, name: &str) -> Option<Atom> {
        self.loader.libraries.get(name).copied()
    }

    fn load_embedded(&mut self, text: &'static str) -> Atom {
        // What the user has done to the operators and flags must not change how a library reads.
        static OPERATORS: LazyLock<Operators> = LazyLock::new(Operators::default);
        let (mut reader, mut module) = (Reader::new(text), Atom::SYSTEM);
        let heap_length = self.heap.len();
        while let Some(clause) = reader.next_clause(&OPERATORS) {
            let added = clause
                .map_err(|error| syntax_error(error.message))
                .and_then(|clause| {
                    let term = self.build_term(&clause, TextKind::String).term;
                    self.add_embedded(&mut module, term)
                });
            if let Err(error) = added {
                panic!(
                    "an embedded library is broken before {:.40?}: {error:?}",
                    &text[reader.offset()..]
                );
            }
            self.heap.cells.truncate(heap_length);
        }
        module
    }

    fn add_embedded(&mut self, module: &mut Atom, term: Cell) -> Outcome<()> {
        if let Some([directive]) = self.heap.matching(term, Atom::NECK) {
            return self.obey_embedded(module, directive);
        }
        let term = self.expand_grammar_rule(term)?;
        let parts = self.clause_parts(*module, term)?;
        let id = self.program.own(parts.module, parts.functor);
        if !self.program[id].is_defined() {
            self.program.set_kind(id, Kind::Static);
        }
        let clause = self.make_clause(parts, Rule::default(), None, None);
        self.add_clause(id, parts, clause, End::Back);
        Ok(())
    }

    fn obey_embedded(&mut self, module: &mut Atom, directive: Cell) -> Outcome<()> {
        let unknown = || domain_error("library_directive", directive);
        let Shape::Compound(name, arguments) = self.heap.shape(directive) else {
            return Err(unknown());
        };
        match (self.atoms.text(name), arguments) {
            ("module", &[name, exports]) => {
                *module = self.free_module_name(self.atom_of(name)?);
                self.define_module(*module, exports, true)
            }
            ("meta_predicate", &[heads]) => {
                self.declare(Declaration::Meta, *module, heads).map(drop)
            }
            ("dynamic", &[indicators]) => self
                .declare(Declaration::Dynamic, *module, indicators)
                .map(drop),
            ("use_module", &[spec]) => {
                let library = self
                    .library_name(spec)
                    .and_then(|name| catalogue::library(&name))
                    .ok_or_else(unknown)?;
                let (from, all) = (self.load_library(library), self.atom("all"));
                self.import_predicates(*module, from, all)
            }
            _ => Err(unknown()),
        }
    }

    /// A program may have a module `search` or `lists` of its own, and then the library makes way.
    fn free_module_name(&mut self, name: Atom) -> Atom {
        let is_taken = self
            .loader
            .files
            .values()
            .any(|file| file.module == Some(name));
        if is_taken {
            self.atoms
                .intern(&format!("library_{}", self.atoms.text(name)))
        } else {
            name
        }
    }
}
