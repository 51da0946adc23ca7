//! Prolog flags. A value that the engine cannot honour is an error, and is not silently ignored.
//!
//! `live` has the flags that the engine acts on, `inert` those of SWI-Prolog whose effect is fixed
//! here, and `stored` the values that are only kept, such as a program's own flags.

mod inert;
mod live;
mod stored;

use std::time::Duration;

use super::write_options::AttributeStyle;
use crate::exception::{
    Outcome, domain_error, existence_error, instantiation_error, permission_error,
};
use crate::program::strip_module;
use crate::settings::Settings;
use crate::subsystems::Machine;
use crate::term::{Atom, AtomMarks, Cell};
use crate::text::WriteOptions;
use stored::{FlagType, StoredFlag};

builtins! {
    "set_prolog_flag(+Flag, +Value)"
        "Changes a flag, such as double_quotes, unknown or occurs_check."
        => set;
    "current_prolog_flag(?Flag, ?Value)" "The flag has this value." => current;
    "create_prolog_flag(+Flag, +Value, +Options)"
        "Makes a flag of the program's own, with the options type(Type), access(read_only) and \
         keep(true)."
        => create;
}

#[derive(Clone)]
pub(crate) struct Flags {
    pub(crate) iso: bool,
    /// Whether a loaded text has spelled `'[|]'`, and so expects that as the name of a list.
    pub(crate) names_lists_as_swi: bool,
    /// How the values in an answer are written.
    pub(crate) answer_options: WriteOptions,
    pub(super) write_attributes: AttributeStyle,
    /// The uptime at which the first of the alarms is due. It is kept here to be rolled back with
    /// the clauses that describe them.
    pub(super) next_alarm: Option<Duration>,
    /// The highest memory limit that the flag `stack_limit` can set.
    pub(crate) memory_ceiling: usize,
    /// The values that `statistics/2` last gave for `runtime`, `walltime` and `real_time`, from
    /// which it computes the time since the previous call.
    pub(super) clock_totals: [i64; 3],
    stored: Vec<StoredFlag>,
}

impl Flags {
    pub(crate) fn new(settings: &Settings) -> Self {
        Flags {
            iso: settings.iso,
            names_lists_as_swi: false,
            answer_options: WriteOptions::VALUE,
            write_attributes: AttributeStyle::Ignore,
            next_alarm: None,
            memory_ceiling: match settings.may_raise_memory_limit {
                true => (isize::MAX as usize / 4).max(settings.memory_limit),
                false => settings.memory_limit,
            },
            clock_totals: [0; 3],
            stored: Vec::new(),
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.stored.iter().map(StoredFlag::bytes).sum()
    }

    pub(crate) fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.stored.iter().for_each(|flag| flag.mark_atoms(marks));
    }
}

impl Machine {
    /// Sets the flag `iso`, and the copies of it that arithmetic and the standard order consult.
    pub(crate) fn set_iso(&mut self, wanted: bool) {
        (self.subsystems.flags.iso, self.evaluator.iso, self.heap.iso) = (wanted, wanted, wanted);
    }
}

fn value_of(m: &mut Machine, module: Atom, flag: Atom) -> Option<Cell> {
    stored::value(m, flag)
        .or_else(|| live::value(m, module, flag))
        .or_else(|| inert::value(m, flag))
}

/// The module that a flag is meant for, and its name. In ISO mode, a flag that does not exist is an
/// error.
fn flag_name(m: &mut Machine, flag: Cell) -> Outcome<(Atom, Atom)> {
    let (module, flag) = strip_module(&m.heap, m.source_module(), flag);
    let name = m.atom_of(flag)?;
    if m.subsystems.flags.iso && value_of(m, module, name).is_none() {
        return Err(domain_error("prolog_flag", flag));
    }
    Ok((module, name))
}

fn current(m: &mut Machine, [flag, value]: [Cell; 2]) -> Outcome {
    let (module, flag) = strip_module(&m.heap, m.source_module(), flag);
    if !flag.is_variable() {
        let name = flag_name(m, flag)?.1;
        return Ok(value_of(m, module, name).is_some_and(|own| m.unify(value, own)));
    }
    let built_in = live::names().chain(inert::names());
    let mut names: Vec<Atom> = built_in.map(|name| m.atoms.intern(name)).collect();
    // A built-in flag may have a stored value too, and must be listed only once.
    let stored = &m.subsystems.flags.stored;
    names.retain(|&name| stored.iter().all(|other| other.name != name));
    names.extend(stored.iter().map(|other| other.name));
    let solutions = names
        .into_iter()
        .filter_map(|name| Some((name.into(), value_of(m, module, name)?)))
        .collect();
    Ok(m.unify_each_pair([flag, value], solutions))
}

fn set(m: &mut Machine, [flag, value]: [Cell; 2]) -> Outcome {
    if value.is_variable() {
        return Err(instantiation_error());
    }
    let (module, name) = flag_name(m, flag)?;
    if live::READ_ONLY.contains(&m.atoms.text(name)) || stored::is_read_only(m, name) {
        return Err(permission_error("modify", "flag", flag));
    }
    if m.flag_is("user_flags", "error") && value_of(m, module, name).is_none() {
        return Err(existence_error("prolog_flag", flag));
    }
    match change(m, module, name, value) {
        Err(_) if m.subsystems.flags.iso => {
            Err(domain_error("flag_value", m.term("+", &[flag, value])))
        }
        changed => changed.map(|()| true),
    }
}

fn change(m: &mut Machine, module: Atom, name: Atom, value: Cell) -> Outcome<()> {
    if live::change(m, module, name, value)? || inert::change(m, name, value)? {
        return Ok(());
    }
    let kind = stored::type_of(m, name).unwrap_or_else(|| FlagType::of(m, value));
    stored::put(m, name, value, kind, false)
}

fn create(m: &mut Machine, [flag, value, options]: [Cell; 3]) -> Outcome {
    let (module, name) = (m.source_module(), m.atom_of(flag)?);
    let (mut keeps, mut is_read_only, mut kind) = (false, false, None);
    for (option, setting) in m.options(options, "prolog_flag_option")? {
        match (&*option, m.name_of(setting).unwrap_or_default()) {
            ("keep", _) => keeps = m.boolean(setting)?,
            ("access", access @ ("read_only" | "read_write")) => {
                is_read_only = access == "read_only"
            }
            ("access", _) => return Err(domain_error("prolog_flag_access", setting)),
            ("type", _) => kind = Some(FlagType::named(m, setting)?),
            _ => {
                let option = m.atoms.intern(&option);
                return Err(domain_error(
                    "prolog_flag_option",
                    m.heap.compound(option, &[setting]),
                ));
            }
        }
    }
    let text = m.atoms.text(name);
    let is_built_in = live::names().any(|own| own == text) || inert::is_known(text);
    match value_of(m, module, name) {
        Some(_) if is_built_in && keeps => Ok(true),
        _ if is_built_in => set(m, [flag, value]),
        Some(_) if !keeps && stored::is_read_only(m, name) => {
            Err(permission_error("modify", "flag", flag))
        }
        earlier => {
            let value = earlier.filter(|_| keeps).unwrap_or(value);
            let kind = kind.or_else(|| stored::type_of(m, name));
            let kind = kind.unwrap_or_else(|| FlagType::of(m, value));
            stored::put(m, name, value, kind, is_read_only).map(|()| true)
        }
    }
}
