//! Prolog flags.

use super::TextKind;
use crate::engine::Settings;
use crate::exception::{Outcome, domain_error, instantiation_error, permission_error};
use crate::machine::Machine;
use crate::term::{Atom, AtomMarks, Attributes, Cell, Number, Stored};

builtins! {
    "set_prolog_flag(+Flag, +Value)"
        "Changes a flag, such as double_quotes, unknown or occurs_check."
        => set;
    "current_prolog_flag(?Flag, ?Value)" "The flag has this value." => current;
    "create_prolog_flag(+Flag, +Value, +Options)"
        "Makes a flag of the program's own. With keep(true), one that exists keeps its value."
        => create;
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
    pub(crate) iso: bool,
    pub(crate) unknown: Unknown,
    pub(crate) double_quotes: TextKind,
    /// What `statistics/2` last gave for its three clocks.
    pub(super) laps: [i64; 3],
    /// Flags that the engine does not act on, but that a program may set and read back.
    others: Vec<(Atom, Stored)>,
}

impl Flags {
    pub(crate) fn new(settings: &Settings) -> Self {
        Flags {
            occurs_check: settings.occurs_check,
            iso: settings.iso,
            unknown: Unknown::Error,
            double_quotes: if settings.iso {
                TextKind::Codes
            } else {
                TextKind::String
            },
            laps: [0; 3],
            others: Vec::new(),
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        let values = self
            .others
            .iter()
            .map(|(_, value)| size_of_val(value.cells()));
        size_of_val(&self.others[..]) + values.sum::<usize>()
    }

    pub(crate) fn mark_atoms(&self, marks: &mut AtomMarks) {
        for (name, value) in &self.others {
            marks.atom(*name);
            marks.cells(value.cells());
        }
    }
}

/// The release of SWI-Prolog whose dialect this is, for programs that ask before they use a feature.
const DIALECT_VERSION: [i64; 3] = [9, 2, 9];

const READ_ONLY: &[&str] = &[
    "bounded",
    "max_integer",
    "min_integer",
    "max_tagged_integer",
    "min_tagged_integer",
    "integer_rounding_function",
    "max_arity",
    "max_char_code",
    "float_max",
    "float_min",
    "dialect",
    "version",
    "version_data",
    "resolvent",
    "cpu_count",
    "threads",
    "unix",
    "windows",
];
const CHANGEABLE: &[&str] = &[
    "double_quotes",
    "unknown",
    "occurs_check",
    "iso",
    "prefer_rationals",
    "float_undefined",
    "argv",
    "char_conversion",
    "debug",
    "encoding",
    "optimise",
    "stack_limit",
];

fn value_of(m: &mut Machine, flag: Atom) -> Option<Cell> {
    if let Some((_, value)) = m.flags.others.iter().find(|(name, _)| *name == flag) {
        return Some(m.heap.restore(value));
    }
    let [major, minor, patch] = DIALECT_VERSION;
    Some(match m.atoms.text(flag) {
        "char_conversion" | "debug" if m.flags.iso => m.atom("off"),
        "bounded" | "char_conversion" | "debug" | "threads" | "optimise" => Cell::FALSE,
        "unix" if cfg!(unix) => Cell::TRUE,
        "windows" if cfg!(windows) => Cell::TRUE,
        "max_integer" => m.heap.number(&Number::Integer(i64::MAX)),
        "min_integer" => m.heap.number(&Number::Integer(i64::MIN)),
        "max_tagged_integer" => Cell::integer(Cell::MAX_INTEGER),
        "min_tagged_integer" => Cell::integer(Cell::MIN_INTEGER),
        "max_char_code" => Cell::integer(char::MAX as i64),
        "float_max" => m.heap.float(f64::MAX),
        "float_min" => m.heap.float(f64::MIN_POSITIVE),
        "integer_rounding_function" => m.atom("toward_zero"),
        "max_arity" if m.flags.iso => Cell::count(Cell::MAX_ARITY),
        "max_arity" => m.atom("unbounded"),
        "dialect" => m.atom("swi"),
        "version" => Cell::integer(10000 * major + 100 * minor + patch),
        "version_data" => m.term(
            "swi",
            &[
                Cell::integer(major),
                Cell::integer(minor),
                Cell::integer(patch),
                Cell::NIL,
            ],
        ),
        "resolvent" => m.atom(env!("CARGO_PKG_VERSION")),
        "cpu_count" => Cell::integer(1),
        "encoding" => m.atom("utf8"),
        "stack_limit" => m.heap.number(&Number::Integer(
            m.settings.memory_limit.try_into().unwrap_or(i64::MAX),
        )),
        "double_quotes" => m.atom(m.flags.double_quotes.name()),
        "unknown" => m.atom(UNKNOWN_NAMES[m.flags.unknown as usize].1),
        "occurs_check" => Cell::boolean(m.flags.occurs_check),
        "iso" => Cell::boolean(m.flags.iso),
        "prefer_rationals" => Cell::boolean(m.evaluator.preferences.rationals),
        "float_undefined" => m.atom(if m.evaluator.preferences.not_a_number {
            "nan"
        } else {
            "error"
        }),
        "argv" => m.heap.list(
            m.settings
                .arguments
                .iter()
                .map(|argument| m.atoms.intern(argument).into()),
        ),
        _ => return None,
    })
}

/// To ISO, a flag that does not exist is an error.
fn flag_name(m: &mut Machine, flag: Cell) -> Outcome<Atom> {
    let name = m.atom_of(flag)?;
    if m.flags.iso && value_of(m, name).is_none() {
        return Err(domain_error("prolog_flag", flag));
    }
    Ok(name)
}

fn current(m: &mut Machine, [flag, value]: [Cell; 2]) -> Outcome {
    let mut names: Vec<Atom> = Vec::new();
    if flag.is_variable() {
        names.extend(
            READ_ONLY
                .iter()
                .chain(CHANGEABLE)
                .map(|name| m.atoms.intern(name)),
        );
        names.retain(|&name| m.flags.others.iter().all(|(other, _)| *other != name));
        names.extend(m.flags.others.iter().map(|(name, _)| *name));
    } else {
        names.push(flag_name(m, flag)?);
    }
    let solutions = names
        .into_iter()
        .filter_map(|name| Some((name.into(), value_of(m, name)?)))
        .collect();
    Ok(m.unify_each_pair([flag, value], solutions))
}

fn set(m: &mut Machine, [flag, value]: [Cell; 2]) -> Outcome {
    if value.is_variable() {
        return Err(instantiation_error());
    }
    let name = flag_name(m, flag)?;
    if READ_ONLY.contains(&m.atoms.text(name)) {
        return Err(permission_error("modify", "flag", flag));
    }
    match change(m, name, value) {
        Err(_) if m.flags.iso => Err(domain_error("flag_value", m.term("+", &[flag, value]))),
        changed => changed.map(|()| true),
    }
}

fn change(m: &mut Machine, name: Atom, mut value: Cell) -> Outcome<()> {
    let choice = m.name_of(value).unwrap_or_default();
    match m.atoms.text(name) {
        "double_quotes" => {
            m.flags.double_quotes =
                TextKind::named(choice).ok_or_else(|| domain_error("double_quotes", value))?
        }
        "unknown" => {
            let known = UNKNOWN_NAMES.iter().find(|(_, name)| *name == choice);
            m.flags.unknown = known.ok_or_else(|| domain_error("unknown", value))?.0;
        }
        "occurs_check" => m.set_occurs_check(choice == "error" || m.boolean(value)?),
        "iso" => m.set_iso(m.boolean(value)?),
        "prefer_rationals" => m.evaluator.preferences.rationals = m.boolean(value)?,
        "float_undefined" if matches!(choice, "error" | "nan") => {
            m.evaluator.preferences.not_a_number = choice == "nan"
        }
        "float_undefined" => return Err(domain_error("float_undefined", value)),
        other => {
            if matches!(other, "debug" | "char_conversion") {
                let switch = Cell::boolean(m.boolean(value)?);
                value = if m.flags.iso { value } else { switch };
            }
            m.flags.others.retain(|(other, _)| *other != name);
            let value = m.heap.store(&[value], Attributes::Drop);
            m.note_growth(size_of_val(value.cells()));
            m.flags.others.push((name, value));
        }
    }
    Ok(())
}

fn create(m: &mut Machine, [flag, value, options]: [Cell; 3]) -> Outcome {
    let (name, options) = (m.atom_of(flag)?, m.options(options, "prolog_flag_option")?);
    match value_of(m, name) {
        Some(_) if options.contains(&("keep".to_owned(), Cell::TRUE)) => Ok(true),
        Some(_) => set(m, [flag, value]),
        None => change(m, name, value).map(|()| true),
    }
}

impl Machine {
    pub(crate) fn set_iso(&mut self, wanted: bool) {
        (self.flags.iso, self.evaluator.iso, self.heap.iso) = (wanted, wanted, wanted);
    }

    /// Clauses are compiled for one setting or the other.
    pub(crate) fn set_occurs_check(&mut self, wanted: bool) {
        if std::mem::replace(&mut self.flags.occurs_check, wanted) != wanted {
            self.program.discard_all_code();
        }
    }
}
