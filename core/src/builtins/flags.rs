//! Prolog flags.

use super::TextKind;
use crate::engine::Settings;
use crate::exception::{Outcome, domain_error, instantiation_error, permission_error};
use crate::machine::Machine;
use crate::term::{Atom, AtomMarks, Attributes, Cell, Number, Stored};

builtins! {
    "set_prolog_flag(+Flag, +Value)" "Changes a flag, such as double_quotes, unknown or occurs_check." => set;
    "current_prolog_flag(?Flag, ?Value)" "The flag has this value." => current;
}

/// What calling an undefined predicate does.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Unknown {
    Error,
    Warning,
    Fail,
}

const UNKNOWN_NAMES: [(Unknown, &str); 3] = [
    (Unknown::Error, "error"),
    (Unknown::Warning, "warning"),
    (Unknown::Fail, "fail"),
];

#[derive(Clone)]
pub(crate) struct Flags {
    pub(crate) occurs_check: bool,
    pub(crate) unknown: Unknown,
    pub(crate) double_quotes: TextKind,
    /// What `statistics/2` last gave for its three clocks.
    pub(super) laps: [i64; 3],
    /// Flags that the engine does not act on, but that a program may set and read back.
    others: Vec<(Atom, Stored)>,
}

impl Flags {
    pub(crate) fn new(settings: &Settings) -> Self {
        let (occurs_check, double_quotes) = (settings.occurs_check, TextKind::String);
        Flags {
            occurs_check,
            unknown: Unknown::Error,
            double_quotes,
            laps: [0; 3],
            others: Vec::new(),
        }
    }

    pub(crate) fn mark_atoms(&self, marks: &mut AtomMarks) {
        for (name, value) in &self.others {
            marks.atom(*name);
            marks.cells(value.cells());
        }
    }
}

const READ_ONLY: [&str; 8] = [
    "bounded",
    "max_integer",
    "min_integer",
    "max_tagged_integer",
    "min_tagged_integer",
    "integer_rounding_function",
    "max_arity",
    "dialect",
];
const CHANGEABLE: [&str; 6] = [
    "double_quotes",
    "unknown",
    "occurs_check",
    "argv",
    "char_conversion",
    "debug",
];

fn value_of(m: &mut Machine, flag: Atom) -> Option<Cell> {
    if let Some((_, value)) = m.flags.others.iter().find(|(name, _)| *name == flag) {
        return Some(m.heap.restore(value));
    }
    Some(match m.atoms.text(flag) {
        "bounded" | "char_conversion" | "debug" => Cell::FALSE,
        "max_integer" => m.heap.number(&Number::Integer(i64::MAX)),
        "min_integer" => m.heap.number(&Number::Integer(i64::MIN)),
        "max_tagged_integer" => Cell::integer(Cell::MAX_INTEGER),
        "min_tagged_integer" => Cell::integer(Cell::MIN_INTEGER),
        "integer_rounding_function" => m.atom("toward_zero"),
        "max_arity" => m.atom("unbounded"),
        "dialect" => m.atom("swi"),
        "double_quotes" => m.atom(m.flags.double_quotes.name()),
        "unknown" => m.atom(UNKNOWN_NAMES[m.flags.unknown as usize].1),
        "occurs_check" => Cell::boolean(m.flags.occurs_check),
        "argv" => m.heap.list(
            m.settings
                .arguments
                .iter()
                .map(|argument| m.atoms.intern(argument).into()),
        ),
        _ => return None,
    })
}

fn current(m: &mut Machine, [flag, value]: [Cell; 2]) -> Outcome {
    let mut names: Vec<Atom> = Vec::new();
    if flag.is_variable() {
        names.extend(
            READ_ONLY
                .iter()
                .chain(&CHANGEABLE)
                .map(|name| m.atoms.intern(name)),
        );
        names.retain(|&name| m.flags.others.iter().all(|(other, _)| *other != name));
        names.extend(m.flags.others.iter().map(|(name, _)| *name));
    } else {
        names.push(m.atom_of(flag)?);
    }
    let solutions = names
        .into_iter()
        .filter_map(|name| value_of(m, name).map(|own| m.heap.cons(name.into(), own)))
        .collect();
    let wanted = m.heap.cons(flag, value);
    Ok(m.unify_each(wanted, solutions))
}

fn set(m: &mut Machine, [flag, value]: [Cell; 2]) -> Outcome {
    let name = m.atom_of(flag)?;
    if value.is_variable() {
        return Err(instantiation_error());
    }
    let choice = m.name_of(value).unwrap_or_default();
    match m.atoms.text(name) {
        name if READ_ONLY.contains(&name) => return Err(permission_error("modify", "flag", flag)),
        "double_quotes" => {
            m.flags.double_quotes =
                TextKind::named(choice).ok_or_else(|| domain_error("double_quotes", value))?
        }
        "unknown" => {
            let known = UNKNOWN_NAMES.iter().find(|(_, name)| *name == choice);
            m.flags.unknown = known.ok_or_else(|| domain_error("unknown", value))?.0;
        }
        "occurs_check" => m.set_occurs_check(choice == "error" || m.boolean(value)?),
        _ => {
            m.flags.others.retain(|(other, _)| *other != name);
            m.flags
                .others
                .push((name, m.heap.store(&[value], Attributes::Drop)));
        }
    }
    Ok(true)
}

impl Machine {
    /// Clauses are compiled for one setting or the other.
    pub(crate) fn set_occurs_check(&mut self, wanted: bool) {
        if std::mem::replace(&mut self.flags.occurs_check, wanted) != wanted {
            self.program.discard_all_code();
        }
    }
}
