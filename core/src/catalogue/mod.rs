//! The one description of each built-in, library predicate and arithmetic function.
//!
//! What is written in Rust is described in its table, and what is written in Prolog by `%!` comments.
//! Autoloading, the editor and the manual all read the descriptions from here.

mod exports;
mod functions;
mod left_out;
mod libraries;
mod signature;
mod texts;

use std::hash::BuildHasher;
use std::sync::LazyLock;

use hashbrown::HashTable;
use memchr::memmem::Finder;
use resolvent_grammar::{Operators, Reader};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::rules::{
    ArgumentKind, Declaration, Dialect, SyntaxTerm, Term, declared_items, is_protected,
};
pub use exports::{LibraryExports, library_exports, missing_library};
pub use functions::{FunctionDescription, functions};
pub use left_out::{is_left_out_library, unsupported_feature};
use libraries::BUILT_IN;
pub(crate) use libraries::{LIBRARIES, Library, SYSTEM};
pub(crate) use signature::Signature;
pub use texts::{builtins_text, library_names, library_text};

/// A predicate that the engine provides.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Description {
    /// The predicate's name.
    pub name: &'static str,
    /// The number of arguments, which for a nonterminal is two more than the signature shows.
    pub arity: usize,
    /// The head with the modes of its arguments, as in `append(?Front, ?Back, ?List)`.
    pub signature: &'static str,
    /// What the predicate does, in a sentence or two.
    pub summary: String,
    /// The library that defines the predicate, or `None` for a built-in.
    pub library: Option<&'static str>,
    /// Whether a program must import that library to see the predicate.
    pub needs_import: bool,
    /// Whether that library is another Prolog's, so that the predicate may differ from its namesakes.
    pub is_foreign: bool,
    /// Whether a program is forbidden to define a predicate of its own by this name and arity.
    pub protected: bool,
    /// What the predicate does with each argument.
    pub arguments: Vec<ArgumentKind>,
}

/// Every built-in, control construct and library predicate.
pub fn descriptions() -> &'static [Description] {
    static ALL: LazyLock<Vec<Description>> = LazyLock::new(|| {
        let natives = crate::builtins::all().filter(|builtin| !builtin.signature.starts_with('$'));
        let mut all: Vec<_> = natives
            .map(|builtin| Description::new(builtin.signature, builtin.summary.to_owned(), None))
            .collect();
        all.extend(SYSTEM.iter().flat_map(|text| described_in(text, None)));
        all.extend(
            LIBRARIES
                .iter()
                .flat_map(|library| described_in(library.text, Some(library))),
        );
        all
    });
    &ALL
}

/// The description of one predicate. If several libraries define it, one that needs no import wins.
/// The libraries of other Prologs do not count.
pub fn describe(name: &str, arity: usize) -> Option<&'static Description> {
    static BY_NAME: LazyLock<FxHashMap<&str, Vec<&Description>>> = LazyLock::new(|| {
        let mut by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
        descriptions()
            .iter()
            .filter(|it| !it.is_foreign)
            .for_each(|description| {
                by_name
                    .entry(description.name)
                    .or_default()
                    .push(description)
            });
        by_name
    });
    BY_NAME
        .get(name)?
        .iter()
        .copied()
        .find(|description| description.arity == arity)
}

/// Whether `use_module(library(Name))` finds something without looking at the disk.
pub fn library_exists(name: &str) -> bool {
    library(name).is_some() || BUILT_IN.contains(&name)
}

/// The description of a predicate that a program reaches as `module:Name`, in a library or its folder.
pub fn describe_in(module: &str, name: &str, arity: usize) -> Option<&'static Description> {
    let is_home = |library: &str| library.split('/').next() == Some(module);
    let mut namesakes = descriptions()
        .iter()
        .filter(|it| (it.arity, it.name) == (arity, name));
    namesakes.find(|it| it.library.is_some_and(is_home))
}

/// The embedded library that a file of this dialect gets for `library(Name)`, if it has one of its own.
pub fn library_in(dialect: Dialect, name: &str) -> Option<&'static str> {
    library(&format!("{}/{name}", dialect.folder()?)).map(|it| it.name)
}

/// Whether a file of the program that `library(Name)` could mean comes before any embedded library.
/// SWI-Prolog has no library of such a name, so its programs are free to use it.
pub fn gives_way(name: &str) -> bool {
    library(name).map_or(!BUILT_IN.contains(&name), |it| {
        it.is_foreign || it.name == "swish"
    })
}

/// The embedded library that `library(Name)` means.
pub(crate) fn library(name: &str) -> Option<&'static Library> {
    // SWI-Prolog finds the constraint libraries with or without their folder.
    let name = name.strip_suffix(".pl").unwrap_or(name);
    let name = match name.strip_prefix("clp/").unwrap_or(name) {
        // These have moved between its versions, and programs use both names.
        "http/dcg_basics" => "dcg/basics",
        "json" => "http/json",
        "json_convert" => "http/json_convert",
        name => name,
    };
    LIBRARIES.iter().find(|library| library.name == name)
}

/// The library whose module has this name, if programs may add to some of its predicates.
pub(crate) fn library_with_hooks(module: &str) -> Option<&'static Library> {
    // Each assertion into a module asks this, and the first test is by far the quicker.
    let is_named = |name: &str| name.ends_with(module) && name.rsplit('/').next() == Some(module);
    let mut named = LIBRARIES.iter().filter(|it| is_named(it.name));
    named.find(|library| library.text.contains("\n:- multifile"))
}

/// The library that provides a predicate without an import. Most runs need this, so it indexes only
/// the names in the signatures and does not build the [`descriptions`].
pub(crate) fn autoloaded_from(name: &str, arity: usize) -> Option<&'static Library> {
    /// The place of each signature: the number of its library, and its offset in the text.
    static BY_NAME: LazyLock<HashTable<(usize, usize)>> = LazyLock::new(|| {
        let hash = |&(library, start): &(usize, usize)| {
            FxBuildHasher.hash_one(Signature::name_at(&LIBRARIES[library].text[start..]))
        };
        let (mut table, finder) = (HashTable::with_capacity(3000), Finder::new("\n%! "));
        for (number, library) in LIBRARIES.iter().enumerate() {
            if !library.needs_import {
                for start in finder.find_iter(library.text.as_bytes()) {
                    let place = (number, start + finder.needle().len());
                    table.insert_unique(hash(&place), place, hash);
                }
            }
        }
        table
    });
    if is_protected(name, arity) {
        return None;
    }
    let fits = |&&(library, start): &&(usize, usize)| {
        let signature = LIBRARIES[library].text[start..]
            .lines()
            .next()
            .map(Signature::parse);
        signature.is_some_and(|it| it.name == name && it.arity() == arity)
    };
    let candidates = BY_NAME.iter_hash(FxBuildHasher.hash_one(name.as_bytes()));
    candidates
        .filter(fits)
        .min()
        .map(|&(library, _)| &LIBRARIES[library])
}

impl Description {
    fn new(text: &'static str, summary: String, library: Option<&'static Library>) -> Description {
        let signature = Signature::parse(text);
        let (name, arity) = (signature.name, signature.arity());
        let mut arguments = vec![ArgumentKind::Data; arity];
        signature
            .module_sensitive()
            .for_each(|at| arguments[at] = ArgumentKind::ModuleSensitive);
        Description {
            name,
            arity,
            signature: text,
            summary,
            library: library.map(|library| library.name),
            needs_import: library.is_some_and(|library| library.needs_import),
            is_foreign: library.is_some_and(|library| library.is_foreign),
            protected: is_protected(name, arity),
            arguments,
        }
    }
}

/// The descriptions in the comments of a text. A run of `%!` lines shares the summary below it.
fn described_in(text: &'static str, library: Option<&'static Library>) -> Vec<Description> {
    let mut described = Vec::new();
    let mut lines = text.lines().peekable();
    while lines.peek().is_some() {
        let signatures: Vec<_> =
            std::iter::from_fn(|| lines.next_if(|line| line.starts_with("%! "))).collect();
        let summary: Vec<_> = std::iter::from_fn(|| lines.next_if(|line| line.starts_with("%  ")))
            .map(|line| line[1..].trim())
            .collect();
        described.extend(
            signatures
                .iter()
                .map(|line| Description::new(line[3..].trim(), summary.join(" "), library)),
        );
        lines.next_if(|line| !line.starts_with("%! "));
    }
    for (name, kinds) in meta_declarations(text) {
        let declared = described
            .iter_mut()
            .filter(|description| description.name == name && description.arity == kinds.len());
        declared.for_each(|description| description.arguments.clone_from(&kinds));
    }
    described
}

/// The name and the argument kinds of each head in the `meta_predicate` directives of a text.
fn meta_declarations(text: &str) -> Vec<(String, Vec<ArgumentKind>)> {
    static OPERATORS: LazyLock<Operators> = LazyLock::new(Operators::default);
    let mut declared = Vec::new();
    for (offset, _) in text.match_indices("\n:- meta_predicate") {
        let Some(Ok(directive)) = Reader::at(text, offset).next_clause(&OPERATORS) else {
            continue;
        };
        let heads = SyntaxTerm::root(&directive).argument(0).argument(0);
        for item in declared_items(Declaration::MetaPredicate, heads) {
            let Some((name, arity)) = item.spec.functor() else {
                continue;
            };
            let kinds = (0..arity).map(|at| ArgumentKind::parse(item.spec.argument(at)));
            declared.extend(kinds.collect::<Option<_>>().map(|it| (name.to_owned(), it)));
        }
    }
    declared
}
