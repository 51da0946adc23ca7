//! The flags that describe the engine, or that it acts on.

use resolvent_grammar::SyntaxFlags;

use super::stored::{self, FlagType};
use crate::builtins::write_options::AttributeStyle;
use crate::bytecode::MAX_PREDICATE_ARITY;
use crate::exception::{Outcome, domain_error, permission_error};
use crate::host::Platform;
use crate::machine::OccursCheck;
use crate::rules::{DIALECT_VERSION, Unknown, portable_name};
use crate::settings::Settings;
use crate::subsystems::Machine;
use crate::term::{Atom, Cell, Number};
use crate::text::WriteOptions;

pub(super) const READ_ONLY: &[&str] = &[
    "bounded",
    "max_integer",
    "min_integer",
    "max_tagged_integer",
    "min_tagged_integer",
    "integer_rounding_function",
    "max_arity",
    "max_procedure_arity",
    "max_char_code",
    "float_max",
    "float_min",
    "dialect",
    "version",
    "version_data",
    "resolvent",
    "address_bits",
    "os_argv",
    "path_sep",
    "cpu_count",
    "pid",
    "threads",
    "unix",
    "apple",
    "windows",
];
const CHANGEABLE: &[&str] = &[
    "unknown",
    "occurs_check",
    "iso",
    "prefer_rationals",
    "float_overflow",
    "float_undefined",
    "float_zero_div",
    "max_rational_size",
    "max_rational_size_action",
    "write_attributes",
    "answer_write_options",
    "print_write_options",
    "argv",
    "char_conversion",
    "debugger_write_options",
    "determinism_error",
    "encoding",
    "on_error",
    "on_warning",
    "stack_limit",
    "table_space",
    "tmp_dir",
    "user_flags",
    "warn_override_implicit_import",
];

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    let tables = READ_ONLY
        .iter()
        .chain(&SyntaxFlags::NAMES)
        .chain(CHANGEABLE);
    tables.copied()
}

/// The value of a flag in this file. For one that is kept as a term, this is the default that it
/// has until it is set.
pub(super) fn value(m: &mut Machine, module: Atom, flag: Atom) -> Option<Cell> {
    if let Some(value) = m.subsystems.syntaxes.flags(module).get(m.atoms.text(flag)) {
        return Some(m.atom(value));
    }

    let preferences = m.evaluator.preferences;
    let or_error = |is_on: bool, name: &'static str| if is_on { name } else { "error" };
    Some(match m.atoms.text(flag) {
        "char_conversion" if m.subsystems.flags.iso => m.atom("off"),
        "bounded" | "char_conversion" | "threads" => Cell::FALSE,
        "unix" if m.host.platform() == Platform::Unix => Cell::TRUE,
        "apple" if cfg!(target_vendor = "apple") => Cell::TRUE,
        "windows" if m.host.platform() == Platform::Windows => Cell::TRUE,
        "max_integer" => m.heap.number(&Number::Integer(i64::MAX)),
        "min_integer" => m.heap.number(&Number::Integer(i64::MIN)),
        "max_tagged_integer" => Cell::integer(Cell::MAX_INTEGER),
        "min_tagged_integer" => Cell::integer(Cell::MIN_INTEGER),
        "max_char_code" => Cell::integer(char::MAX as i64),
        "float_max" => m.heap.float(f64::MAX),
        "float_min" => m.heap.float(f64::MIN_POSITIVE),
        "integer_rounding_function" => m.atom("toward_zero"),
        "max_arity" if m.subsystems.flags.iso => Cell::count(Cell::MAX_ARITY),
        "max_arity" => m.atom("unbounded"),
        "max_procedure_arity" => Cell::count(MAX_PREDICATE_ARITY),
        "dialect" => m.atom("swi"),
        "version" => Cell::count(DIALECT_VERSION),
        "version_data" => {
            let [major, minor, patch] =
                [10000, 100, 1].map(|unit| Cell::count(DIALECT_VERSION / unit % 100));
            m.term("swi", &[major, minor, patch, Cell::NIL])
        }
        "resolvent" => m.atom(env!("CARGO_PKG_VERSION")),
        "address_bits" => Cell::count(usize::BITS as usize),
        "path_sep" if m.host.platform() == Platform::Windows => Atom::SEMICOLON.into(),
        "path_sep" => Atom::COLON.into(),
        "os_argv" => {
            let arguments = m.settings.arguments.iter().map(String::as_str);
            let words = ["resolvent", "--"].into_iter().chain(arguments);
            m.heap.list(
                words
                    .map(|word| m.atoms.intern(word).into())
                    .collect::<Vec<_>>(),
            )
        }
        "tmp_dir" => {
            let named = ["TMPDIR", "TEMP"]
                .into_iter()
                .find_map(|it| m.host.variable(it).ok()?);
            m.atom(&portable_name(named.as_deref().unwrap_or("/tmp").as_ref()))
        }
        "debugger_write_options" => {
            let (depth, spacing) = (Cell::integer(10), m.atom("next_argument"));
            let layout = [m.term("max_depth", &[depth]), m.term("spacing", &[spacing])];
            let flags = true_options(m, &["quoted", "portray"]);
            let options: Vec<Cell> = m.heap.items(flags).chain(layout).collect();
            m.heap.list(options)
        }
        "cpu_count" => Cell::integer(1),
        "pid" => Cell::integer(m.host.process_id().ok()?.into()),
        "encoding" => m.atom(m.subsystems.streams.default_encoding.name()),
        "stack_limit" | "table_space" => m.heap.number(&Number::Integer(
            m.settings.memory_limit.try_into().unwrap_or(i64::MAX),
        )),
        "unknown" => m.atom(m.unknown_in(module).name()),
        "occurs_check" => match m.occurs_check {
            OccursCheck::Error => Atom::ERROR.into(),
            mode => Cell::boolean(mode == OccursCheck::Fail),
        },
        "iso" => Cell::boolean(m.subsystems.flags.iso),
        "prefer_rationals" => Cell::boolean(preferences.rationals),
        "float_overflow" => m.atom(or_error(preferences.overflow_is_infinite, "infinity")),
        "float_undefined" => m.atom(or_error(preferences.not_a_number, "nan")),
        "float_zero_div" => m.atom(or_error(preferences.zero_division_is_infinite, "infinity")),
        "max_rational_size" => Cell::count(preferences.max_rational_size?),
        "max_rational_size_action" => {
            m.atom(or_error(preferences.large_rational_is_float, "float"))
        }
        "write_attributes" => m.atom(m.subsystems.flags.write_attributes.name()),
        "determinism_error" => Atom::ERROR.into(),
        "on_error" | "on_warning" => m.atom("print"),
        "user_flags" => m.atom("silent"),
        "warn_override_implicit_import" => Cell::TRUE,
        "answer_write_options" => true_options(m, &["quoted", "numbervars"]),
        "print_write_options" => true_options(m, &["portray", "numbervars", "quoted"]),
        "argv" => m.heap.list(
            m.settings
                .arguments
                .iter()
                .map(|argument| m.atoms.intern(argument).into()),
        ),
        _ => return None,
    })
}

/// The list `[Name(true), ...]`.
fn true_options(m: &mut Machine, names: &[&str]) -> Cell {
    let options: Vec<Cell> = names.iter().map(|it| m.term(it, &[Cell::TRUE])).collect();
    m.heap.list(options)
}

/// Sets a flag. Gives false if the flag is not one of those in this file.
pub(super) fn change(m: &mut Machine, module: Atom, flag: Atom, value: Cell) -> Outcome {
    let text = m.atoms.text(flag);
    let Some(&name) = SyntaxFlags::NAMES
        .iter()
        .chain(CHANGEABLE)
        .find(|&&name| name == text)
    else {
        return Ok(false);
    };
    let choice = m.name_of(value).unwrap_or_default();
    let is_not_error = |other: &str| match choice {
        "error" => Ok(false),
        _ if choice == other => Ok(true),
        _ => Err(domain_error(name, value)),
    };
    match name {
        _ if SyntaxFlags::NAMES.contains(&name) => {
            let flags = m.subsystems.syntaxes.flags(module).with(name, choice);
            let flags = flags.ok_or_else(|| domain_error(name, value))?;
            m.subsystems.syntaxes.set_flags(module, flags);
        }
        "unknown" => {
            let unknown = Unknown::from_name(choice).ok_or_else(|| domain_error(name, value))?;
            m.subsystems.syntaxes.set_unknown(module, unknown);
        }
        "occurs_check" => {
            m.occurs_check = match choice {
                "error" => OccursCheck::Error,
                _ if m.boolean(value)? => OccursCheck::Fail,
                _ => OccursCheck::Off,
            };
            if m.occurs_check != OccursCheck::Off {
                m.compile_for_occurs_check(true);
            }
        }
        "iso" => m.set_iso(m.boolean(value)?),
        "encoding" => m.subsystems.streams.default_encoding = m.encoding(value)?,
        "prefer_rationals" => m.evaluator.preferences.rationals = m.boolean(value)?,
        "float_overflow" => {
            m.evaluator.preferences.overflow_is_infinite = is_not_error("infinity")?
        }
        "float_undefined" => m.evaluator.preferences.not_a_number = is_not_error("nan")?,
        "float_zero_div" => {
            m.evaluator.preferences.zero_division_is_infinite = is_not_error("infinity")?
        }
        "max_rational_size" if choice == "infinite" => {
            m.evaluator.preferences.max_rational_size = None
        }
        "max_rational_size" => m.evaluator.preferences.max_rational_size = Some(m.natural(value)?),
        "max_rational_size_action" => {
            m.evaluator.preferences.large_rational_is_float = is_not_error("float")?
        }
        "write_attributes" => {
            m.subsystems.flags.write_attributes = m.choice(value, name, AttributeStyle::NAMED)?
        }
        _ => {
            let kind = apply_stored(m, name, value)?;
            stored::put(m, flag, value, kind, false)?;
        }
    }
    Ok(true)
}

/// Acts on a flag that is also kept as a term, and gives its type.
fn apply_stored(m: &mut Machine, name: &'static str, value: Cell) -> Outcome<FlagType> {
    let one_of = |names: &[&str]| FlagType::OneOf(names.iter().map(|&it| it.to_owned()).collect());
    Ok(match name {
        "determinism_error" => one_of(&["error", "warning", "silent"]),
        "on_error" | "on_warning" => one_of(&["print", "status", "halt"]),
        "user_flags" => one_of(&["silent", "error"]),
        "tmp_dir" => FlagType::Atom,
        "warn_override_implicit_import" => FlagType::Boolean,
        "char_conversion" => {
            let conversions = m.system_predicate("$converted", 2);
            if m.boolean(value)? && m.program[conversions].clauses.len() > 0 {
                return Err(permission_error("modify", "flag", m.atom(name))
                    .because("the reader cannot convert characters"));
            }
            FlagType::Boolean
        }
        "stack_limit" => {
            let bytes = within_ceiling(m, name, value)?;
            m.limit_stacks(bytes, m.subsystems.flags.memory_ceiling);
            FlagType::Integer
        }
        "table_space" => {
            let bytes = within_ceiling(m, name, value)?;
            if bytes
                < m.settings
                    .memory_limit
                    .min(Settings::default().memory_limit)
            {
                return Err(domain_error("flag_value", value).because(
                    "tables share the memory limit, and cannot have a lower one of their own",
                ));
            }
            m.settings.memory_limit = m.settings.memory_limit.max(bytes);
            FlagType::Integer
        }
        "answer_write_options" => {
            m.subsystems.flags.answer_options = answer_options(m, value)?;
            FlagType::Term
        }
        "print_write_options" => {
            m.text_with_options(Cell::NIL, value)?;
            FlagType::Term
        }
        _ => {
            m.list_items(value)?;
            FlagType::Term
        }
    })
}

/// The bytes that a flag asks for, if they are within the ceiling on the memory limit.
fn within_ceiling(m: &mut Machine, name: &str, value: Cell) -> Outcome<usize> {
    let bytes = m.natural(value)?;
    if bytes > m.subsystems.flags.memory_ceiling {
        let reason = format!(
            "this run may use no more than {} MB",
            m.subsystems.flags.memory_ceiling >> 20
        );
        return Err(permission_error("modify", "flag", m.atom(name)).because(reason));
    }
    Ok(bytes)
}

/// Reads the value of the flag `answer_write_options`. Answers stay quoted and keep their
/// operators, since they are recorded and read back.
fn answer_options(m: &mut Machine, list: Cell) -> Outcome<WriteOptions> {
    let mut options = WriteOptions::VALUE;
    for ((name, value), option) in m
        .options(list, "write_option")?
        .into_iter()
        .zip(m.list_items(list)?)
    {
        match (&*name, m.name_of(value).unwrap_or_default()) {
            ("max_depth", _) => options.max_depth = Some(m.natural(value)?).filter(|&it| it > 0),
            ("spacing", spacing @ ("standard" | "next_argument")) => {
                options.spaced = spacing == "next_argument"
            }
            ("numbervars", _) => options.number_variables = m.boolean(value)?,
            ("quoted", "true") | ("ignore_ops", "false") | ("attributes", "portray" | "ignore") => {
            }
            ("portray" | "portrayed", "false") => {}
            // Without a portray/1, this option has no effect.
            ("portray" | "portrayed", "true") => {
                if m.has_portray() {
                    return Err(domain_error("answer_write_option", option)
                        .because("answers are not passed to portray/1"));
                }
            }
            _ => return Err(domain_error("answer_write_option", option)),
        }
    }
    Ok(options)
}
