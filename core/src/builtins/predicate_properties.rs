//! The built-in `predicate_property/2`. Each property is a row of one table, and is worked out only
//! when it is asked for.

use resolvent_grammar::Sort;

use super::database::is_built_in;
use crate::catalogue::{self, Library, Signature};
use crate::exception::Outcome;
use crate::program::{Kind, PredicateId, Properties, strip_module};
use crate::rules::{Declaration, declared_items};
use crate::source::Site;
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};

builtins! {
    "predicate_property(:Head, ?Property)"
        "The predicate of Head has a property such as defined, dynamic, built_in, \
         number_of_clauses(N), imported_from(Module), meta_predicate(Modes) or file(File)."
        => predicate_property;
    "$mark_predicates(:Indicators, +Mark)" => mark_predicates;
}

/// The predicate that a question is about.
#[derive(Clone, Copy)]
struct Subject {
    /// The module in which the name was looked up.
    module: Atom,
    id: PredicateId,
    /// The predicate that has the clauses, which is another one if this one is tabled.
    holder: PredicateId,
    is_built_in: bool,
}

impl Subject {
    fn own(self, m: &Machine) -> &Properties {
        &m.program[self.id].properties
    }

    fn held(self, m: &Machine) -> &Properties {
        &m.program[self.holder].properties
    }

    fn is_dynamic(self, m: &Machine) -> bool {
        self.held(m).kind == Kind::Dynamic
    }
}

enum Property {
    Flag(fn(&mut Machine, Subject) -> bool),
    Value(fn(&mut Machine, Subject) -> Option<Cell>),
}
use Property::{Flag, Value};

/// The properties of a defined predicate, in the order in which they are listed.
const PROPERTIES: &[(&str, Property)] = &[
    ("interpreted", Flag(|_, it| !it.is_built_in)),
    ("visible", Flag(|_, _| true)),
    ("built_in", Flag(|_, it| it.is_built_in)),
    ("system", Flag(|_, it| it.is_built_in)),
    ("exported", Flag(is_exported)),
    ("public", Flag(|m, it| it.own(m).marks.public)),
    ("non_terminal", Flag(is_non_terminal)),
    ("foreign", Flag(|_, it| it.is_built_in)),
    ("dynamic", Flag(|m, it| it.is_dynamic(m))),
    ("static", Flag(|m, it| !it.is_dynamic(m))),
    ("imported_from", Value(imported_from)),
    ("transparent", Flag(is_transparent)),
    ("meta_predicate", Value(meta_head)),
    (
        "file",
        Value(|m, it| m.source_name(first_site(m, it)?.source)),
    ),
    ("line_count", Value(line_count)),
    (
        "volatile",
        Flag(|m, it| it.own(m).marks.volatile || it.own(m).marks.thread_local),
    ),
    ("thread_local", Flag(|m, it| it.own(m).marks.thread_local)),
    (
        "multifile",
        Flag(|m, it| it.own(m).multifile || it.held(m).multifile),
    ),
    (
        "discontiguous",
        Flag(|m, it| it.own(m).discontiguous || it.held(m).discontiguous),
    ),
    ("number_of_clauses", Value(number_of_clauses)),
    ("number_of_rules", Value(number_of_rules)),
    (
        "last_modified_generation",
        Value(|m, it| Some(Cell::count(m.program[it.holder].modified_at))),
    ),
    ("ssu", Flag(|m, it| it.held(m).no_match_clause.is_some())),
    ("det", Flag(|m, it| it.own(m).is_det)),
    ("incremental", Flag(is_incremental)),
    ("iso", Flag(is_iso)),
    ("defined", Flag(|_, _| true)),
    ("tabled", Flag(|m, it| it.own(m).worker.is_some())),
    (
        "tabled",
        Value(|m, it| it.own(m).worker.map(|_| m.atom("variant"))),
    ),
    (
        "tabled",
        Value(|m, it| has_incremental_table(m, it).then(|| m.atom("incremental"))),
    ),
    (
        "size",
        Value(|m, it| (!it.is_built_in).then(|| Cell::count(m.program[it.holder].bytes()))),
    ),
    ("wrapped", Value(wrapper_names)),
];

fn predicate_property(m: &mut Machine, [qualified, property]: [Cell; 2]) -> Outcome {
    let (module, head) = strip_module(&m.heap, Atom::USER, qualified);
    let wanted = m.heap.functor(property);
    let open_module = (m.heap.matching(head, Atom::COLON)).filter(|[it, _]| it.is_variable());
    if head.is_variable() || open_module.is_some() {
        let [owner, head] = open_module.unwrap_or([module.into(), head]);
        let name = wanted.map(|it| m.atoms.text(it.name()).to_owned());
        let found = candidates(m, owner.as_atom(), head, name.as_deref().unwrap_or(""));
        let (found, goal) = (
            m.heap.list(found),
            m.heap.compound(Atom::COLON, &[owner, head]),
        );
        return Ok(m.schedule("$each_property", &[found, goal, property]));
    }
    let Ok((module, functor, _)) = m.head_parts(module, head) else {
        return Ok(false);
    };
    // The control constructs have declarations in `system`, but no definition to resolve to.
    let id = m.resolve(
        if m.is_protected(functor) {
            Atom::SYSTEM
        } else {
            module
        },
        functor,
    );
    m.read_skimmed(id);
    let subject = Subject {
        module,
        id,
        holder: m.program.with_clauses(id),
        is_built_in: is_built_in(m, id),
    };
    let is_defined = subject.is_built_in || m.program[id].is_defined();
    let Some(wanted) = wanted else {
        let rows = PROPERTIES
            .iter()
            .filter(|_| is_defined && property.is_variable());
        let all = rows.filter_map(|row| answer(m, subject, row)).collect();
        return Ok(m.unify_each(property, all));
    };
    let own = match (m.atoms.text(wanted.name()), wanted.arity()) {
        ("undefined", 0) => {
            return Ok(!is_defined && m.undefined_calls(module).contains(&functor));
        }
        ("implementation_module", 1) => {
            let home = home_of(m, subject);
            Some(m.heap.compound(wanted.name(), &[home.into()]))
        }
        ("autoload", 1) => autoload_source(m, subject).map(|it| m.term("autoload", &[it])),
        _ if !is_defined => None,
        (name, arity) => {
            let fits = |row: &&(&str, Property)| {
                row.0 == name && arity == usize::from(matches!(row.1, Value(_)))
            };
            let rows: Vec<_> = PROPERTIES.iter().filter(fits).collect();
            let own = rows.into_iter().filter_map(|row| answer(m, subject, row));
            let own = own.collect();
            return Ok(m.unify_each(property, own));
        }
    };
    Ok(own.is_some_and(|own| m.unify(property, own)))
}

fn answer(m: &mut Machine, subject: Subject, (name, property): &(&str, Property)) -> Option<Cell> {
    match property {
        Flag(holds) => holds(m, subject).then(|| m.atom(name)),
        Value(value) => value(m, subject).map(|value| m.term(name, &[value])),
    }
}

/// The terms `Module:Head` to ask about, where the question leaves the module or the head open.
fn candidates(m: &mut Machine, module: Option<Atom>, head: Cell, property: &str) -> Vec<Cell> {
    let mut modules: Vec<Atom> = match module {
        Some(module) => vec![module],
        None => m.program.modules.keys().copied().collect(),
    };
    modules.retain(|&it| !m.atoms.is_private(it));
    modules.order_by_key(|it| it.0);
    let mut found = Vec::new();
    for owner in modules {
        let lists_built_ins = owner == Atom::SYSTEM
            || module.is_some() && matches!(property, "built_in" | "system" | "visible");
        let mut functors = match m.heap.functor(head) {
            _ if property == "undefined" => m.undefined_calls(owner),
            Some(functor) if owner == Atom::SYSTEM => built_ins(m, Some(functor)),
            Some(functor) => m
                .program
                .local(owner, functor)
                .map(|_| functor)
                .into_iter()
                .collect(),
            None if owner == Atom::SYSTEM => Vec::new(),
            None if property == "visible" => {
                let order = m
                    .program
                    .lookup_order(owner)
                    .filter(|&it| it != Atom::SYSTEM);
                order
                    .flat_map(|it| m.program.local_names(&m.atoms, it))
                    .collect()
            }
            None => m.program.local_names(&m.atoms, owner),
        };
        if lists_built_ins && head.is_variable() && property != "undefined" {
            functors.extend(built_ins(m, None));
        }
        for functor in indexmap::IndexSet::<_, rustc_hash::FxBuildHasher>::from_iter(functors) {
            let arguments: Vec<_> = (0..functor.arity()).map(|_| m.heap.variable()).collect();
            let general = m.heap.callable(functor.name(), &arguments);
            found.push(m.heap.compound(Atom::COLON, &[owner.into(), general]));
        }
    }
    found
}

/// The functors of the built-ins, or just `only` if that is one.
fn built_ins(m: &mut Machine, only: Option<Cell>) -> Vec<Cell> {
    if let Some(functor) = only {
        let (name, arity) = (m.atoms.text(functor.name()), functor.arity());
        let is_one = m.program.local(Atom::SYSTEM, functor).is_some()
            || m.is_protected(functor)
            || catalogue::autoloaded_from(name, arity).is_some_and(Library::holds_builtins);
        return only.into_iter().filter(|_| is_one).collect();
    }
    let is_one = |library| catalogue::library(library).is_some_and(Library::holds_builtins);
    let described = catalogue::descriptions().iter();
    described
        .filter(|it| it.library.is_none_or(is_one))
        .map(|it| Cell::functor(m.atoms.intern(it.name), it.arity))
        .collect()
}

/// The module that defines the predicate, by the name that programs know.
fn home_of(m: &mut Machine, subject: Subject) -> Atom {
    let home = m.program[subject.id].module;
    if m.is_protected(m.program[subject.id].functor) || m.holds_builtins(home) {
        return Atom::SYSTEM;
    }
    m.public_module_name(home)
}

fn imported_from(m: &mut Machine, subject: Subject) -> Option<Cell> {
    let home = home_of(m, subject);
    (home != subject.module).then(|| home.into())
}

fn is_exported(m: &mut Machine, subject: Subject) -> bool {
    let module = m.program.modules.get(&subject.module);
    module.is_some_and(|module| module.exports.contains(&m.program[subject.id].functor))
}

fn is_transparent(m: &mut Machine, subject: Subject) -> bool {
    subject.own(m).is_transparent || !subject.own(m).meta_arguments.is_empty()
}

fn is_incremental(m: &mut Machine, subject: Subject) -> bool {
    subject.own(m).is_incremental
        || subject.held(m).is_incremental
        || has_incremental_table(m, subject)
}

/// Only the clause that `table/1` has put around a predicate tells what kind of table it has.
fn has_incremental_table(m: &mut Machine, subject: Subject) -> bool {
    let Some(wrapper) = subject
        .own(m)
        .worker
        .and_then(|_| m.program[subject.id].clauses.first(1).pop())
    else {
        return false;
    };
    let body = m.copy_clause(subject.id, &wrapper).body;
    let called = m.heap.functor(strip_module(&m.heap, Atom::USER, body).1);
    called.is_some_and(|it| m.atoms.text(it.name()) == "incremental")
}

/// The protected predicates are those that SWI-Prolog counts as ISO's, and the soft cut.
fn is_iso(m: &mut Machine, subject: Subject) -> bool {
    let functor = m.program[subject.id].functor;
    m.is_protected(functor) && m.atoms.text(functor.name()) != "*->"
}

fn is_non_terminal(m: &mut Machine, subject: Subject) -> bool {
    let first = m.program[subject.holder].clauses.first(1).pop();
    let written = first.and_then(|clause| m.source_term(subject.holder, &clause));
    subject.own(m).marks.non_terminal
        || written.is_some_and(|it| m.heap.matching::<2>(it.term, Atom::GRAMMAR_ARROW).is_some())
}

/// The head with the modes of its `meta_predicate` declaration, or of a built-in's signature.
fn meta_head(m: &mut Machine, subject: Subject) -> Option<Cell> {
    let own = subject.own(m);
    let modes: Vec<String> = match own.kind {
        Kind::Builtin(_) if own.meta_arguments.is_empty() => return None,
        Kind::Builtin(number) => {
            let signature = Signature::parse(super::all().nth(number.0.into())?.signature);
            signature.modes().map(str::to_owned).collect()
        }
        _ => own
            .meta_modes
            .as_ref()?
            .split(' ')
            .map(str::to_owned)
            .collect(),
    };
    let mode = |text: &String| text.parse().map_or_else(|_| m.atom(text), Cell::count);
    let modes: Vec<Cell> = modes.iter().map(mode).collect();
    Some(
        m.heap
            .callable(m.program[subject.id].functor.name(), &modes),
    )
}

fn first_site(m: &Machine, subject: Subject) -> Option<Site> {
    m.program[subject.holder].clauses.first(1).pop()?.site
}

fn line_count(m: &mut Machine, subject: Subject) -> Option<Cell> {
    let location = m.sources.location(first_site(m, subject)?)?;
    Some(Cell::integer(location.line.into()))
}

/// A static predicate that is only declared has no count, as in SWI-Prolog.
fn has_counts(m: &Machine, subject: Subject) -> bool {
    !subject.is_built_in && (subject.is_dynamic(m) || m.program[subject.holder].clauses.len() > 0)
}

fn number_of_clauses(m: &mut Machine, subject: Subject) -> Option<Cell> {
    let added = usize::from(subject.held(m).no_match_clause.is_some());
    let count = m.program[subject.holder]
        .clauses
        .len()
        .saturating_sub(added);
    has_counts(m, subject).then(|| Cell::count(count))
}

fn number_of_rules(m: &mut Machine, subject: Subject) -> Option<Cell> {
    let (holder, mut count) = (subject.holder, 0);
    for clause in m.program[holder].clauses.to_vec() {
        let is_written = !m.program[holder].is_no_match_clause(&clause);
        count += usize::from(is_written && !m.is_fact(holder, &clause));
    }
    has_counts(m, subject).then(|| Cell::count(count))
}

fn wrapper_names(m: &mut Machine, subject: Subject) -> Option<Cell> {
    let wrappers = subject.own(m).wrappers.clone()?;
    let names: Vec<Cell> = wrappers.names.iter().map(|name| m.atom(name)).collect();
    Some(m.heap.list(names))
}

/// The term `library(Name)`, if the module gets the predicate from there without an import.
fn autoload_source(m: &mut Machine, subject: Subject) -> Option<Cell> {
    let functor = m.program[subject.id].functor;
    let library = catalogue::autoloaded_from(m.atoms.text(functor.name()), functor.arity())?;
    if library.holds_builtins() || m.program.visible(subject.module, functor).is_some() {
        return None;
    }
    let name = m.atom(library.name);
    Some(m.term("library", &[name]))
}

fn mark_predicates(m: &mut Machine, [indicators, mark]: [Cell; 2]) -> Outcome {
    let items = declared_items(Declaration::Dynamic, m.finite_term(indicators)?);
    let mut names = Vec::new();
    for item in items {
        let module = crate::load::HeapTerm::module_or(item.module, Atom::USER);
        names.push(m.indicated(module, item.spec.cell())?);
    }
    let mark = m.name_of(mark)?.to_owned();
    for (module, functor) in names {
        let id = m.program.own(module, functor);
        let marks = &mut m.program.modify(id).properties.marks;
        marks.public |= mark == "public";
        marks.volatile |= mark == "volatile";
        marks.thread_local |= mark == "thread_local";
        marks.non_terminal |= mark == "non_terminal";
    }
    Ok(true)
}
