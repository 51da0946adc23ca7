//! The one description of each built-in and library predicate.
//!
//! Those written in Rust are described in their tables, and those written in Prolog by `%!` comments.
//! Autoloading, the editor and the manual all read them from here.

mod libraries;
mod operator_imports;
mod operators;
mod signature;
mod texts;

use std::sync::LazyLock;

use resolvent_grammar::{Node, Number, Operators, Reader};
use rustc_hash::FxHashMap;

pub(crate) use libraries::{BUILT_IN, LIBRARIES, Library, SYSTEM};
pub use operator_imports::OperatorImports;
pub use operators::{library_operators, missing_library};
pub(crate) use signature::Signature;
pub use texts::{builtins_text, library_names, library_text};

/// A predicate that the engine provides.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Description {
    /// Its name.
    pub name: &'static str,
    /// Its number of arguments, which for a nonterminal is two more than the signature shows.
    pub arity: usize,
    /// Its arguments with their modes, as in `append(?Front, ?Back, ?List)`.
    pub signature: &'static str,
    /// What it does, in a sentence or two.
    pub summary: String,
    /// Its library; `None` for a built-in.
    pub library: Option<&'static str>,
    /// Whether a program must import that library to see it.
    pub needs_import: bool,
    /// Whether a program is forbidden to define a predicate of its own by this name and arity.
    pub protected: bool,
    /// What it does with each argument.
    pub arguments: Vec<ArgumentKind>,
}

/// What a predicate does with an argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ArgumentKind {
    /// It is not called.
    Data,
    /// It is called with so many more arguments.
    Goal(usize),
    /// It is called, and may begin with `Variable^`.
    QuantifiedGoal,
    /// It is the body of a grammar rule.
    GrammarBody,
    /// It belongs to the caller's module, but is not called as it stands.
    ModuleSensitive,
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

/// The description of one predicate. Of several by that name, the one that needs no import.
pub fn describe(name: &str, arity: usize) -> Option<&'static Description> {
    static BY_NAME: LazyLock<FxHashMap<&str, Vec<&Description>>> = LazyLock::new(|| {
        let mut by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
        descriptions().iter().for_each(|description| {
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

/// By name and not by prefix, because `engine_size/2` may well be a program's own, misspelled.
const ENGINE_PREDICATES: &[&str] = &[
    "current_engine",
    "engine_create",
    "engine_destroy",
    "engine_fetch",
    "engine_next",
    "engine_next_reified",
    "engine_post",
    "engine_self",
    "engine_yield",
    "is_engine",
];

/// Words such as "threads are not supported", if SWI-Prolog's predicate of this name is about
/// something that is out of scope.
pub fn unsupported_feature(name: &str) -> Option<&'static str> {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
    if starts(&["thread_", "message_queue_", "mutex_"]) || name == "first_solution" {
        Some("threads are not supported")
    } else if ENGINE_PREDICATES.contains(&name) {
        Some("engines are not supported")
    } else if name == "call_time" {
        Some("it gives a dict, and dicts are not supported")
    } else if starts(&["use_foreign_library", "load_foreign_", "open_shared_object"]) {
        Some("foreign code is not supported")
    } else if matches!(
        name,
        "get_dict" | "put_dict" | "del_dict" | "dict_pairs" | "dict_create" | "dict_keys"
    ) {
        Some("dicts are not supported")
    } else {
        None
    }
}

pub(crate) fn library(name: &str) -> Option<&'static Library> {
    // SWI-Prolog finds the constraint libraries with or without their folder.
    let name = name.strip_prefix("clp/").unwrap_or(name);
    LIBRARIES.iter().find(|library| library.name == name)
}

/// Far cheaper than [`descriptions`], because every start-up may need it.
pub(crate) fn autoloaded_from(name: &str, arity: usize) -> Option<&'static Library> {
    static SIGNATURES: LazyLock<Vec<(Signature, &Library)>> = LazyLock::new(|| {
        let of = |library: &'static Library| {
            let starts = memchr::memmem::find_iter(library.text.as_bytes(), "\n%! ");
            starts
                .filter_map(|start| library.text[start + 4..].lines().next())
                .map(move |line| (Signature::parse(line), library))
        };
        LIBRARIES
            .iter()
            .filter(|library| !library.needs_import)
            .flat_map(of)
            .collect()
    });
    if is_protected(name, arity) {
        return None;
    }
    SIGNATURES
        .iter()
        .find(|(signature, _)| signature.name == name && signature.arity() == arity)
        .map(|&(_, library)| library)
}

/// ISO's built-ins, and the few others that SWI-Prolog also lets no program redefine.
pub(crate) fn is_protected(name: &str, arity: usize) -> bool {
    let arities = match name {
        "!" | "true" | "fail" | "false" | "repeat" => 0..=0,
        "halt" | "nl" | "flush_output" | "at_end_of_stream" => 0..=1,
        "\\+" | "abolish" | "acyclic_term" | "asserta" | "assertz" | "atom" | "atomic"
        | "callable" | "compound" | "current_input" | "current_output" | "current_predicate"
        | "discontiguous" | "dynamic" | "float" | "ground" | "initialization" | "integer"
        | "multifile" | "nonvar" | "number" | "once" | "retract" | "retractall" | "set_input"
        | "set_output" | "throw" | "var" => 1..=1,
        "close" | "get_byte" | "get_char" | "get_code" | "peek_byte" | "peek_char"
        | "peek_code" | "put_byte" | "put_char" | "put_code" | "read" | "write"
        | "write_canonical" | "writeq" => 1..=2,
        "call" => 1..=8,
        ","
        | ";"
        | "->"
        | "*->"
        | "<"
        | "="
        | "=.."
        | "=:="
        | "=<"
        | "=="
        | "=\\="
        | ">"
        | ">="
        | "@<"
        | "@=<"
        | "@>"
        | "@>="
        | "\\="
        | "\\=="
        | "atom_chars"
        | "atom_codes"
        | "atom_length"
        | "char_code"
        | "char_conversion"
        | "clause"
        | "copy_term"
        | "current_char_conversion"
        | "current_prolog_flag"
        | "is"
        | "keysort"
        | "length"
        | "number_chars"
        | "number_codes"
        | "predicate_property"
        | "set_prolog_flag"
        | "set_stream_position"
        | "sort"
        | "stream_property"
        | "subsumes_term"
        | "term_variables"
        | "unify_with_occurs_check" => 2..=2,
        "phrase" | "read_term" | "write_term" => 2..=3,
        "arg" | "atom_concat" | "bagof" | "catch" | "compare" | "current_op" | "findall"
        | "functor" | "numbervars" | "op" | "setof" => 3..=3,
        "open" => 3..=4,
        "sub_atom" => 5..=5,
        _ => return false,
    };
    arities.contains(&arity)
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
            protected: is_protected(name, arity),
            arguments,
        }
    }
}

/// A run of `%!` lines shares the text in the comment lines below it.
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

fn meta_declarations(text: &str) -> Vec<(String, Vec<ArgumentKind>)> {
    static OPERATORS: LazyLock<Operators> = LazyLock::new(Operators::default);
    let mut declared = Vec::new();
    for (offset, _) in text.match_indices("\n:- meta_predicate") {
        let Some(Ok(directive)) = Reader::at(text, offset).next_clause(&OPERATORS) else {
            continue;
        };
        let kind = |&argument| match directive.node(argument) {
            Node::Number(Number::Integer(extra)) => Some(ArgumentKind::Goal(*extra as usize)),
            Node::Atom("^") => Some(ArgumentKind::QuantifiedGoal),
            Node::Atom("//") => Some(ArgumentKind::GrammarBody),
            Node::Atom(":") => Some(ArgumentKind::ModuleSensitive),
            Node::Atom(_) => Some(ArgumentKind::Data),
            _ => None,
        };
        for id in directive.nodes() {
            if let Node::Compound { name, arguments } = directive.node(id) {
                declared.extend(
                    arguments
                        .iter()
                        .map(kind)
                        .collect::<Option<_>>()
                        .map(|kinds| (name.to_owned(), kinds)),
                );
            }
        }
    }
    declared
}
