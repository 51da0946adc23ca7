//! The places at which a clause names predicates: as its head, as goals, as clauses to assert, and
//! in declarations. A term that only looks like one of these is data, and is left out.

use memchr::memmem::Finder;
use resolvent_core::{describe, library_exists};

use super::closures::Closures;
use super::item_search::Search;
use super::touches;
use crate::analysis::Span;
use crate::analysis::fragment::Fragment;
use crate::analysis::program::{Broken, File, Item, Program, Resolution};
use crate::analysis::terms::Key;

/// No predicate that is looked for by its name alone has more arguments.
const MAX_ARITY: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    /// The head of a clause, or the first place of a variable.
    Definition,
    Call,
    /// In `dynamic`, `table` and the like.
    Declaration,
    /// In a goal such as `assertz/1` or `clause/2`.
    Database,
    /// In a list of exports or imports, or anywhere else.
    Other,
}

#[derive(Clone)]
pub struct Mention {
    /// Of the name.
    pub span: Span,
    pub key: Key,
    /// From which it is looked up.
    pub module: String,
    pub usage: Usage,
    pub is_nonterminal: bool,
}

impl Mention {
    pub fn resolve<'p>(&self, program: &'p Program) -> Resolution<'p> {
        let Some((module, known)) = program.modules.get_key_value(&self.module) else {
            let provided = describe(&self.key.name, self.key.arity);
            return match provided.filter(|_| library_exists(&self.module)) {
                Some(description) => Resolution::Provided(description),
                None => program.resolve(&self.module, &self.key),
            };
        };
        // Clauses for a protected built-in are an error, which renaming them should be able to mend.
        match known.predicates.get_key_value(&self.key) {
            Some((key, predicate)) => Resolution::User {
                module,
                key,
                predicate,
                arguments: &[],
            },
            None => program.resolve(module, &self.key),
        }
    }
}

/// The predicates of this name that `module` can see, in order of their arities.
pub fn namesakes<'p>(
    program: &'p Program,
    module: &str,
    name: &str,
) -> impl Iterator<Item = (Key, Resolution<'p>)> {
    (0..=MAX_ARITY).filter_map(move |arity| {
        let key = Key::new(name, arity);
        match program.resolve(module, &key) {
            Resolution::Unknown => None,
            found => Some((key, found)),
        }
    })
}

/// The predicates whose first argument is a clause or a head.
pub fn takes_clause(name: &str) -> bool {
    matches!(
        name,
        "assert"
            | "asserta"
            | "assertz"
            | "retract"
            | "retractall"
            | "clause"
            | "nth_clause"
            | "predicate_property"
    )
}

/// The usage of the indicators in the first argument of such a goal.
pub fn takes_indicators(name: &str) -> Option<Usage> {
    match name {
        "dynamic" | "discontiguous" | "multifile" | "thread_local" | "table" => {
            Some(Usage::Declaration)
        }
        "public" | "module_transparent" | "meta_predicate" | "volatile" | "det" | "export"
        | "import" | "untable" | "abolish" | "current_predicate" | "compile_predicates"
        | "listing" | "spy" | "nospy" => Some(Usage::Other),
        _ => None,
    }
}

pub fn mention_at(program: &Program, file: &File, offset: usize) -> Option<Mention> {
    let mut reader = Mentions::new(program, None);
    let item = (file.item_at(offset)).or_else(|| file.item_at(offset.checked_sub(1)?));
    let mut found = item.map_or_else(Vec::new, |item| reader.in_item(file, item));
    for broken in file.broken_at(offset) {
        found.extend(reader.in_broken(file, broken));
    }
    found.retain(|mention| touches(&mention.span, offset));
    found.into_iter().max_by_key(|mention| mention.span.start)
}

/// Finds mentions in the files of one program.
pub struct Mentions<'p> {
    program: &'p Program,
    /// `None` takes all.
    name: Option<&'p str>,
    closures: Closures<'p>,
}

impl<'p> Mentions<'p> {
    pub fn new(program: &'p Program, name: Option<&'p str>) -> Self {
        Self {
            program,
            name,
            closures: Closures::new(program),
        }
    }

    /// In source order.
    pub fn in_file(&mut self, file: &File) -> Vec<Mention> {
        // A name that holds an escape can be spelled in several ways.
        let is_plain =
            |name: &&str| !name.contains(|it: char| "'\\".contains(it) || it.is_control());
        let finder = Finder::new(self.name.filter(is_plain).unwrap_or_default());
        let may_have_it = |span: Span| finder.find(file.text[span].as_bytes()).is_some();
        let mut found = Vec::new();
        if !may_have_it(0..file.text.len()) {
            return found;
        }
        for item in file.items.iter().filter(|it| may_have_it(it.span.clone())) {
            found.extend(self.in_item(file, item));
        }
        for broken in &file.broken {
            if may_have_it(broken.error.clause.range()) {
                found.extend(self.in_broken(file, broken));
            }
        }
        found.sort_by_key(|mention| mention.span.start);
        found
    }

    pub fn in_broken(&self, file: &File, broken: &Broken) -> Vec<Mention> {
        let mut found = Fragment::of_broken(self.program, file, broken).mentions();
        found.retain(|mention| self.name.is_none_or(|name| *mention.key.name == *name));
        found
    }

    /// In source order.
    pub fn in_item(&mut self, file: &File, item: &Item) -> Vec<Mention> {
        let parsed = file.parse(item);
        parsed.map_or_else(Vec::new, |parsed| {
            Search::new(self.program, self.name, file, &parsed).run(&item.role, &mut self.closures)
        })
    }
}
